package kernel

/*
#include "kernel.h"
extern const vidx_ops vidx_avx512vnni, vidx_avxvnni, vidx_avx512, vidx_avx2;
*/
import "C"

import "golang.org/x/sys/cpu"

// processorSets lists the sets for x86 that this processor and its operating system support, the fastest first.
func processorSets() []Set {
	if !cpu.X86.HasAVX2 || !cpu.X86.HasFMA {
		return nil
	}
	var sets []Set
	if cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VNNI {
		sets = append(sets, Set{"avx512vnni", &C.vidx_avx512vnni})
	}
	if cpu.X86.HasAVXVNNI {
		sets = append(sets, Set{"avxvnni", &C.vidx_avxvnni})
	}
	if cpu.X86.HasAVX512BW {
		sets = append(sets, Set{"avx512", &C.vidx_avx512})
	}
	return append(sets, Set{"avx2", &C.vidx_avx2})
}

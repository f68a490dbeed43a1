package kernel

/*
#include "kernel.h"
extern const vidx_ops vidx_i8mm, vidx_dotprod, vidx_neon;
*/
import "C"

import "golang.org/x/sys/cpu"

// processorSets lists the sets for Arm that this processor supports, the fastest first.
func processorSets() []Set {
	var sets []Set
	if cpu.ARM64.HasI8MM {
		sets = append(sets, Set{"i8mm", &C.vidx_i8mm})
	}
	if cpu.ARM64.HasASIMDDP {
		sets = append(sets, Set{"dotprod", &C.vidx_dotprod})
	}
	return append(sets, Set{"neon", &C.vidx_neon})
}

package kernel

// Which instruction set runs.

/*
#include "kernel.h"
extern const vidx_ops vidx_portable;
*/
import "C"

import (
	"fmt"
	"os"
	"strings"
)

// Variable is the environment variable that forces a set, for tests and benchmarks.
const Variable = "VIDX_KERNELS"

// Set is the kernels, compiled for one instruction set.
type Set struct {
	name string
	ops  *C.vidx_ops
}

// Name returns the name of the set's C file, such as "avx2".
func (s Set) Name() string {
	return s.name
}

// Available lists the sets that this processor can run, the fastest first.
func Available() []Set {
	return append(processorSets(), Set{"portable", &C.vidx_portable})
}

// Best returns the fastest set that this processor can run.
func Best() Set {
	return Available()[0]
}

// Chosen returns the set that Variable names, or the best one if it is not set.
func Chosen() (Set, error) {
	wanted := os.Getenv(Variable)
	var names []string
	for _, set := range Available() {
		if wanted == "" || wanted == set.name {
			return set, nil
		}
		names = append(names, set.name)
	}
	return Set{}, fmt.Errorf("%s is %q, but this processor runs only %s", Variable, wanted, strings.Join(names, ", "))
}

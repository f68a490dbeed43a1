package syntax

/*
#include <stddef.h>

// This is a part of tree-sitter's API, which its Go binding links in. Null stands for the C library's function.
void ts_set_allocator(void *(*)(size_t), void *(*)(size_t, size_t), void *(*)(void *, size_t), void (*)(void *));
*/
import "C"

// useCAllocator undoes a detour. The binding has tree-sitter call into Go for every allocation, only to call the C
// library from there. That takes a quarter of the time of a parse, and the binding offers no way to turn it off.
// Either way the memory is the C library's, so it does no harm if another parse is under way.
func useCAllocator() { C.ts_set_allocator(nil, nil, nil, nil) }

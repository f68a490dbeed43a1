// The kernels are written once, with the compiler's vector types. The file of an instruction set
//
//  1. defines SET, the name of its vidx_ops, and TARGET, the attribute that enables its instructions;
//  2. includes the file of its vector width, such as x86_256.h;
//  3. says how it multiplies integers;
//  4. includes this file, which compiles all the kernels.
//
// The file of a width defines LANES, includes vector.h, and goes on to define:
//
//   maximum(a, b), minimum(a, b)  of two float vectors, lane by lane
//   widen(p)                      the 2·LANES bytes at p, as 16-bit values
//   to_words(a, b)                two vectors of integers, narrowed to one of 16-bit values
//   to_bytes(a, b, c, d)          four of them, narrowed to one of signed bytes
//
// Attention and Dots multiply 16-bit values, or words. For those, a set defines:
//
//   word_sums                     the type of an accumulator, which holds LANES sums
//   add_words(s, a, b)            s plus the products of a and b; each lane sums two adjacent products
//   FOLD(s)                       the sums of an accumulator, as a vector
//
// Dense layers multiply bytes. For those, a set includes quads.h or pairs.h, or defines what they do:
//
//   ROWS, COLUMNS                 a tile has that many rows, and that many vectors of outputs
//   INPUT_MAX, INPUT_ZERO         an input is rounded to at most ±INPUT_MAX, and INPUT_ZERO is added to it
//   GROUP                         how many inputs of one row lie together; see round.h
//   add_step(…)                   adds the products of STEP inputs to the sums of a tile; see linear.h
//   tile_row(sums, t, c)          the sums of a tile's row t and column c
#include <math.h>
#include <string.h>

#include "attend.h"
#include "dots.h"
#include "norm.h"
#include "round.h"

#include "linear.h"

const vidx_ops SET = {dots, round_rows, linear, attend, norm};

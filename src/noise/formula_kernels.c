/* A formula's steps over a strip, in floats and in doubles. Each is a loop with no dependence
 * between samples, which the compiler vectorises at every level. */
#include "core/simd.h"
#include "noise/formula.h"

/* A step is so short that its loop's own work counts. Clang unrolls unasked. */
#if defined(__GNUC__) && !defined(__clang__) && LWI_LANES > 4
#define UNROLLED _Pragma("GCC unroll 4")
#else
#define UNROLLED
#endif

#define REAL float
#define OTHER double
#define WIDE 0
#define NAMED(name) LWI_KERNEL(name##_narrow)
#define MATH(name) name##f
#include "noise/formula_steps.h"

#undef REAL
#undef OTHER
#undef WIDE
#undef NAMED
#undef MATH

#define REAL double
#define OTHER float
#define WIDE 1
#define NAMED(name) LWI_KERNEL(name##_wide)
#define MATH(name) name
#include "noise/formula_steps.h"

const lwi_formula_table LWI_KERNEL(lwi_formula_kernels) = {LWI_KERNEL(run_narrow),
                                                           LWI_KERNEL(run_wide)};

/* Choosing kernels at run time.
 *
 * A file in a module's `kernel_sources` is compiled once for each SIMD level. It includes
 * core/simd.h and defines one table of function pointers:
 *
 *     const lwi_foo_table LWI_KERNEL(lwi_foo) = {...};
 *
 * Its header says LWI_DECLARE_KERNELS(lwi_foo_table, lwi_foo), and an object keeps what
 * LWI_PICK_KERNELS(lwi_foo, lwi_simd_level(context)) gave when it was made. */
#ifndef LWI_DISPATCH_H
#define LWI_DISPATCH_H

#include <world/core.h>

/* Never LW_SIMD_BEST. For a NULL context it asks the processor, which is slow. */
uint32_t lwi_simd_level(const lw_context *context);

/* The widest level that this build has and this processor runs. */
uint32_t lwi_simd_detect(void);

#define LWI_DECLARE_KERNELS(type, name)                                                            \
    extern const type name##_plain, name##_baseline, name##_avx2, name##_avx512

/* A level that the build leaves out runs another's kernels, which give the same bits. */
#ifdef LWI_HAVE_PLAIN
#define LWI_PLAIN_KERNELS(name) name##_plain
#else
#define LWI_PLAIN_KERNELS(name) name##_baseline
#endif

#ifdef LWI_HAVE_AVX2
#define LWI_AVX2_KERNELS(name) name##_avx2
#else
#define LWI_AVX2_KERNELS(name) name##_baseline
#endif

#ifdef LWI_HAVE_AVX512
#define LWI_AVX512_KERNELS(name) name##_avx512
#else
#define LWI_AVX512_KERNELS(name) LWI_AVX2_KERNELS(name)
#endif

/* NOLINTBEGIN(bugprone-branch-clone): two levels may share a table. */
#define LWI_PICK_KERNELS(name, level)                                                              \
    ((level) == LW_SIMD_AVX512  ? &LWI_AVX512_KERNELS(name)                                        \
     : (level) == LW_SIMD_AVX2  ? &LWI_AVX2_KERNELS(name)                                          \
     : (level) == LW_SIMD_PLAIN ? &LWI_PLAIN_KERNELS(name)                                         \
                                : &name##_baseline)
/* NOLINTEND(bugprone-branch-clone) */

#endif

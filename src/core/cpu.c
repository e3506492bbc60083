/* Asking the processor which SIMD level it runs. */
#include "core/dispatch.h"

#ifdef LWI_HAVE_AVX

#include <cpuid.h>
#include <stdbool.h>

/* The registers that the operating system must save: XMM and YMM; then masks and ZMM too. */
#define AVX_STATE 0x06u
#define AVX512_STATE 0xe6u

static bool has_all(unsigned features, unsigned wanted)
{
    return (features & wanted) == wanted;
}

uint32_t lwi_simd_detect(void)
{
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_AVX | bit_POPCNT))
        return LW_SIMD_BASELINE;
    unsigned state, state_high;
    __asm__ volatile("xgetbv" : "=a"(state), "=d"(state_high) : "c"(0));
    if (!has_all(state, AVX_STATE) || !__get_cpuid_count(7, 0, &a, &b, &c, &d) ||
        !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return LW_SIMD_BASELINE;
    if (!has_all(state, AVX512_STATE) ||
        !has_all(b, bit_AVX512F | bit_AVX512DQ | bit_AVX512BW | bit_AVX512VL))
        return LW_SIMD_AVX2;
    return LW_SIMD_AVX512;
}

#else

uint32_t lwi_simd_detect(void)
{
    return LW_SIMD_BASELINE;
}

#endif

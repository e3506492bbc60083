/* The random slopes at the lattice points of gradient and simplex noise. For kernels alone.
 *
 * The sixteen of either dimension are equally long, have the same variance along every direction,
 * and avoid the axes. In 2D they are evenly spread round the circle. In 3D they form two rings of
 * eight about the y axis, so that level ground sees evenly spread directions.
 *
 * Bits 28 to 30 of a hash choose from a table, and bit 31 is the sign of the y component. */
#ifndef LWI_NOISE_SLOPES_H
#define LWI_NOISE_SLOPES_H

/* Cosines of 1, 3, 5 and 7 sixteenths of pi, for slopes of a given length. */
#define LWI_C1(length) ((float)(0.9807852804032304 * (length)))
#define LWI_C3(length) ((float)(0.8314696123025452 * (length)))
#define LWI_C5(length) ((float)(0.5555702330196022 * (length)))
#define LWI_C7(length) ((float)(0.1950903220161283 * (length)))

#define LWI_ARC_X(n)                                                                               \
    {                                                                                              \
        LWI_C1(n), LWI_C3(n), LWI_C5(n), LWI_C7(n), -LWI_C7(n), -LWI_C5(n), -LWI_C3(n), -LWI_C1(n) \
    }
#define LWI_ARC_Y(n)                                                                               \
    {                                                                                              \
        LWI_C7(n), LWI_C5(n), LWI_C3(n), LWI_C1(n), LWI_C1(n), LWI_C3(n), LWI_C5(n), LWI_C7(n)     \
    }

/* The square root of 2 times the cosine and the sine of an eighth of pi. The y component is 1. */
#define LWI_LONG 1.30656296f
#define LWI_SHORT 0.5411961f

#define LWI_RING_X                                                                                 \
    {                                                                                              \
        LWI_LONG, LWI_SHORT, -LWI_SHORT, -LWI_LONG, -LWI_LONG, -LWI_SHORT, LWI_SHORT, LWI_LONG     \
    }
#define LWI_RING_Z                                                                                 \
    {                                                                                              \
        LWI_SHORT, LWI_LONG, LWI_LONG, LWI_SHORT, -LWI_SHORT, -LWI_LONG, -LWI_LONG, -LWI_SHORT     \
    }

#endif

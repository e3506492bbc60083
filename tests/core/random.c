/* The hashing random numbers. */
#include "test.h"

#include <math.h>

TEST(each_input_bit_flips_each_output_bit_half_the_time)
{
    enum {
        TRIALS = 2000
    };
    for (int bit = 0; bit < 3 * 64; bit++) {
        int flips[64] = {0};
        for (uint64_t trial = 0; trial < TRIALS; trial++) {
            /* Small counting numbers are what programs really pass. */
            uint64_t in[3] = {trial % 13, trial / 13 % 13, trial / 169};
            in[bit / 64] = 2 * in[bit / 64] << (bit % 64 < 5 ? bit % 64 : 0);
            uint64_t before = lw_random(in[0], in[1], in[2]);
            in[bit / 64] ^= (uint64_t)1 << bit % 64;
            uint64_t changed = before ^ lw_random(in[0], in[1], in[2]);
            for (int out = 0; out < 64; out++)
                flips[out] += (int)(changed >> out & 1);
        }
        for (int out = 0; out < 64; out++)
            EXPECT(fabs((double)flips[out] / TRIALS - 0.5) < 0.06, "bit %d to bit %d", bit, out);
    }
}

TEST(seed_purpose_and_index_are_not_interchangeable)
{
    enum {
        SIDE = 12,
        COUNT = SIDE * SIDE * SIDE
    };
    uint64_t draws[COUNT];
    for (uint64_t i = 0; i < COUNT; i++) {
        draws[i] = lw_random(i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE);
        for (uint64_t j = 0; j < i; j++)
            EXPECT(draws[i] != draws[j]);
    }
}

TEST(random_numbers_never_change)
{
    ck_assert_uint_eq(lw_random(1, 2, 3), 0x1d2b5e7d195f9a48u);
}

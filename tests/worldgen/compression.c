#include <math.h>
#include <string.h>

#include "formats/checksum.h"
#include "formats/deflate.h"
#include "test.h"

/* Returns the compressed size. */
static size_t round_trip(const uint8_t *bytes, size_t size)
{
    buffer packed = {0};
    char message[200] = "";
    uint8_t *back = test_alloc(size + 1, 1);
    EXPECT(deflate_zlib(bytes, size, &packed));
    EXPECT(inflate_zlib(packed.bytes, packed.size, back, size, &(report){message, sizeof message}),
           "%s", message);
    EXPECT(memcmp(bytes, back, size) == 0);
    size_t packed_size = packed.size;
    buffer_free(&packed);
    return packed_size;
}

TEST(checksums_match_their_published_check_values)
{
    EXPECT(checksum_crc32((const uint8_t *)"123456789", 9) == 0xcbf43926);
    EXPECT(checksum_adler32((const uint8_t *)"123456789", 9) == 0x091e01de);
}

TEST(any_bytes_come_back_from_deflate)
{
    for (uint64_t seed = 0; seed < 120; seed++) {
        size_t size = seed < 40 ? seed : lw_random(seed, 0, 0) % 100000;
        uint32_t alphabet = 1 + lw_random(seed, 0, 1) % 256;
        uint8_t *bytes = test_alloc(size + 1, 1);
        for (size_t at = 0; at < size;) {
            uint64_t draw = lw_random(seed, 1, at);
            size_t distance = 1 + (draw >> 8) % 40000, run = (draw >> 32) % 400;
            bytes[at++] = (uint8_t)((draw >> 48) % alphabet);
            for (; draw % 16 == 0 && distance <= at && run > 0 && at < size; run--, at++)
                bytes[at] = bytes[at - distance];
        }
        round_trip(bytes, size);
    }
}

TEST(deflate_comes_near_the_entropy_and_never_swells)
{
    enum {
        SIZE = 300000
    };
    uint8_t *bytes = test_alloc(SIZE, 1);
    EXPECT(round_trip(bytes, SIZE) < SIZE / 500);
    /* Symbol k has probability 2^-(k + 1): two bits a byte, and a tree too deep for deflate. */
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (uint8_t)__builtin_ctzll(lw_random(1, 0, i) | UINT64_C(1) << 40);
    EXPECT(round_trip(bytes, SIZE) < SIZE * 2.7 / 8);
    for (size_t i = 0; i < SIZE; i++)
        bytes[i] = (uint8_t)lw_random(2, 0, i);
    EXPECT(round_trip(bytes, SIZE) < SIZE + SIZE / 1000);
}

TEST(a_cut_or_damaged_stream_never_gives_other_bytes)
{
    uint8_t bytes[2000], back[sizeof bytes];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)(20 * sin((double)i / 9) + 30);
    buffer packed = {0};
    report why = {0};
    EXPECT(deflate_zlib(bytes, sizeof bytes, &packed));
    for (size_t size = 0; size < packed.size; size++)
        EXPECT(!inflate_zlib(packed.bytes, size, back, sizeof back, &why));
    for (size_t bit = 0; bit < 8 * packed.size; bit++) {
        packed.bytes[bit / 8] ^= 1 << bit % 8;
        EXPECT(!inflate_zlib(packed.bytes, packed.size, back, sizeof back, &why) ||
               memcmp(bytes, back, sizeof back) == 0);
        packed.bytes[bit / 8] ^= 1 << bit % 8;
    }
    buffer_free(&packed);
}

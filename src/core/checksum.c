/* Four lanes each absorb every fourth 64-bit word. Every step is a bijection of its lane, so a
 * change within one word always changes the result. */
#include "core/checksum.h"

#include "core/maths.h"
#include "core/random.h"

#define BLOCK 32

static void absorb(uint64_t *lanes, const unsigned char *bytes, size_t blocks)
{
    uint64_t state[4], word;
    memcpy(state, lanes, sizeof state);
    for (; blocks > 0; blocks--) {
        for (int lane = 0; lane < 4; lane++, bytes += sizeof word) {
            memcpy(&word, bytes, sizeof word);
            state[lane] = lwi_draw(state[lane] ^ word, 0);
        }
    }
    memcpy(lanes, state, sizeof state);
}

void lwi_checksum_add(lwi_checksum *sum, const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    size_t held = (size_t)(sum->size % BLOCK);
    if (size == 0)
        return;
    sum->size += size;
    if (held > 0) {
        size_t taken = LWI_MIN(size, BLOCK - held);
        memcpy(sum->pending + held, at, taken);
        if (held + taken < BLOCK)
            return;
        absorb(sum->lanes, sum->pending, 1);
        at += taken;
        size -= taken;
    }
    absorb(sum->lanes, at, size / BLOCK);
    memcpy(sum->pending, at + size - size % BLOCK, size % BLOCK);
}

uint64_t lwi_checksum_value(const lwi_checksum *sum)
{
    lwi_checksum last = *sum;
    size_t held = (size_t)(last.size % BLOCK);
    memset(last.pending + held, 0, BLOCK - held);
    absorb(last.lanes, last.pending, 1);
    uint64_t value = last.size;
    for (int lane = 0; lane < 4; lane++)
        value = lwi_draw(value ^ last.lanes[lane], 0);
    return value;
}

uint64_t lwi_checksum_of(const void *bytes, size_t size)
{
    lwi_checksum sum = {0};
    lwi_checksum_add(&sum, bytes, size);
    return lwi_checksum_value(&sum);
}

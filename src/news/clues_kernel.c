/* Searching and shifting a memory. Where a story belongs is as good as random, so within a run
 * nothing here branches on it. */
#include "news/clues.h"

#include "core/bits.h"
#include "core/simd.h"

static uint32_t next_match(const uint32_t *clues, uint32_t from, uint32_t count, uint32_t mask,
                           uint32_t wanted)
{
    uint32_t allowed = UINT32_MAX << from % LWI_CLUE_RUN;
    for (uint32_t run = from - from % LWI_CLUE_RUN; run < count; run += LWI_CLUE_RUN) {
        uint32_t found = 0;
        for (uint32_t i = 0; i < LWI_CLUE_RUN; i += LWI_LANES) {
            vi clue = vi_load(clues + run + i) & (vi)vu_set(mask);
            found |= vi_mask_bits(vi_equal(clue, (vi)vu_set(wanted))) << i;
        }
        if (found & allowed)
            return run + lwi_lowest_bit(found & allowed);
        allowed = UINT32_MAX;
    }
    return count;
}

/* For one run of entries that are `width` words each. */
LWI_INLINE void open_run(void *entries, int32_t width, uint32_t run, uint32_t at, uint32_t gap)
{
    const int32_t word = sizeof(int32_t), first = (int32_t)run * width;
    const vi start = vi_set((int32_t)(at + 1) * width - 1);
    const vi end = vi_set((int32_t)(gap + 1) * width);
    for (int32_t i = (int32_t)LWI_CLUE_RUN * width - LWI_LANES; i >= 0; i -= LWI_LANES) {
        char *to = (char *)entries + (ptrdiff_t)(first + i) * word;
        vi place = vi_lanes() + (first + i);
        vi moves = vi_less(start, place) & vi_less(place, end);
        vi_store(to, vi_select(moves, vi_load(to - (ptrdiff_t)width * word), vi_load(to)));
    }
}

static void open_gap(uint32_t *clues, uint64_t *memories, uint32_t at, uint32_t gap)
{
    for (uint32_t run = gap - gap % LWI_CLUE_RUN;; run -= LWI_CLUE_RUN) {
        open_run(memories, 2, run, at, gap);
        open_run(clues, 1, run, at, gap);
        if (run <= at)
            return;
    }
}

const lwi_clue_kernels LWI_KERNEL(lwi_news_clues) = {next_match, open_gap};

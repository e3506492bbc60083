/* The order in which a market's tiles go through the first round of dealing.
 *
 * A tile takes each stage as soon as all the tiles that it is linked to have taken the one before.
 * So where links are local, the stages follow each other through memory as one sweep; and where
 * they are not, each stage is a sweep of its own. Time is counted in near tiles that have proposed.
 */
#include "circuit/plan.h"
#include "core/sort.h"

static uint32_t tiles_on(const lwi_market *market, uint32_t side)
{
    return (market->sides[side].count + LWI_MARKET_TILE - 1) / LWI_MARKET_TILE;
}

void lwi_market_allocate_steps(lwi_scratch *memory, lwi_market *market)
{
    market->step_count = 2 * (tiles_on(market, LWI_NEAR) + tiles_on(market, LWI_FAR));
    /* Twice over, for sorting. */
    market->steps = lwi_scratch_alloc(memory, market->step_count, 2 * sizeof *market->steps);
}

static uint32_t first_edge(const lwi_market_side *side, uint32_t tile)
{
    return side->first[LWI_MIN(tile * LWI_MARKET_TILE, side->count)];
}

static uint64_t step_at(uint32_t time, uint32_t stage, uint32_t tile)
{
    return (uint64_t)(time * LWI_MARKET_STAGES + stage) << 32 | (tile * LWI_MARKET_STAGES + stage);
}

void lwi_market_order_steps(lwi_market *market)
{
    const lwi_market_side *near = &market->sides[LWI_NEAR], *far = &market->sides[LWI_FAR];
    uint64_t *step = market->steps, *rationed = market->steps + market->step_count;
    for (uint32_t tile = 0; tile < tiles_on(market, LWI_FAR); tile++) {
        uint32_t first = near->count, last = 0;
        for (uint32_t e = first_edge(far, tile); e < first_edge(far, tile + 1); e++) {
            first = LWI_MIN(first, market->far_edges[e].near);
            last = LWI_MAX(last, market->far_edges[e].near);
        }
        rationed[tile] = last / LWI_MARKET_TILE;
        *step++ = step_at(LWI_MIN(first, last) / LWI_MARKET_TILE, LWI_OFFER, tile);
        *step++ = step_at(last / LWI_MARKET_TILE, LWI_RATION, tile);
    }
    for (uint32_t tile = 0; tile < tiles_on(market, LWI_NEAR); tile++) {
        uint64_t answered = tile;
        for (uint32_t e = first_edge(near, tile); e < first_edge(near, tile + 1); e++)
            answered = LWI_MAX(answered, rationed[market->edges[e].far / LWI_MARKET_TILE]);
        *step++ = step_at(tile, LWI_PROPOSE, tile);
        *step++ = step_at((uint32_t)answered, LWI_PROPOSE_AGAIN, tile);
    }
    lwi_sort(market->steps, market->steps + market->step_count, market->step_count);
}

/* Clearing a market: a sweep for the first round of dealing, the later rounds, which touch few
 * ports, and a sweep that moves the fluids and the money. */
#include "circuit/dealing.h"

typedef struct step {
    uint32_t stage, begin, end;
} step;

static step step_of(const lwi_market *market, uint32_t index)
{
    uint32_t code = (uint32_t)market->steps[index], stage = code % LWI_MARKET_STAGES;
    uint32_t side = stage == LWI_OFFER || stage == LWI_RATION ? LWI_FAR : LWI_NEAR;
    uint32_t begin = code / LWI_MARKET_STAGES * LWI_MARKET_TILE;
    return (step){stage, begin, LWI_MIN(begin + LWI_MARKET_TILE, market->sides[side].count)};
}

void lwi_market_clear(lw_circuit *circuit, lwi_market *market, double dither)
{
    lwi_dealing d = {.circuit = circuit,
                     .market = *market,
                     .near = circuit->pools[market->sides[LWI_NEAR].kind].at,
                     .far = circuit->pools[market->sides[LWI_FAR].kind].at,
                     .claims = circuit->plan->claims,
                     .dither = dither};
    for (uint32_t i = 0; i < market->step_count; i++) {
        step s = step_of(market, i);
        if (s.stage == LWI_OFFER)
            lwi_market_offer(&d, s.begin, s.end);
        else if (s.stage == LWI_PROPOSE)
            lwi_market_propose(&d, s.begin, s.end);
        else if (s.stage == LWI_RATION)
            lwi_market_ration(&d, s.begin, s.end);
        else
            lwi_market_propose_again(&d, s.begin, s.end);
    }
    lwi_bargain(&d);
    for (uint32_t i = 0; i < market->step_count; i++) {
        step s = step_of(market, i);
        if (s.stage == LWI_OFFER)
            lwi_market_close(&d, s.begin, s.end);
        else if (s.stage == LWI_PROPOSE)
            lwi_market_settle(&d, s.begin, s.end);
    }
}

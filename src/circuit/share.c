/* Weighted max-min sharing by water-filling, rounded by systematic sampling. */
#include "circuit/share.h"

#define UNSETTLED (-1)

/* Fills the claims whose caps are within their fair share. Gives the weight of the others. */
static double fill_small_claims(int64_t *amount, lwi_claim *claims, size_t count, double weight)
{
    for (bool filled = true; filled && weight > 0;) {
        double level = (double)*amount / weight;
        filled = false;
        weight = 0;
        for (lwi_claim *claim = claims; claim < claims + count; claim++) {
            if (claim->share != UNSETTLED)
                continue;
            if ((double)claim->cap <= level * claim->weight) {
                claim->share = LWI_MIN(claim->cap, *amount);
                *amount -= claim->share;
                filled = true;
            } else {
                weight += claim->weight;
            }
        }
    }
    return weight;
}

static int64_t share_among_equals(int64_t amount, lwi_claim *claims, size_t count, double weight,
                                  double dither)
{
    weight = fill_small_claims(&amount, claims, count, weight);
    if (!(weight > 0))
        return amount;
    /* Rounding the running sum keeps the total exact. */
    double level = (double)amount / weight, so_far = 0;
    int64_t given = 0;
    for (lwi_claim *claim = claims; claim < claims + count; claim++) {
        if (claim->share != UNSETTLED)
            continue;
        so_far += claim->weight;
        int64_t due = so_far < weight ? (int64_t)(so_far * level + dither) : amount;
        claim->share = LWI_MIN(LWI_MIN(due, amount) - given, claim->cap);
        given += claim->share;
    }
    return amount - given;
}

int64_t lwi_share_out(int64_t amount, lwi_claim *claims, size_t count, double dither)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        if (first + 1 == count || claims[first + 1].rank != claims[first].rank) {
            claims[first].share = LWI_MIN(amount, claims[first].cap);
            amount -= claims[end++].share;
            continue;
        }
        double weight = 0;
        for (; end < count && claims[end].rank == claims[first].rank; end++) {
            bool open = claims[end].cap > 0;
            claims[end].share = open ? UNSETTLED : 0;
            weight += open ? claims[end].weight : 0;
        }
        amount = share_among_equals(amount, claims + first, end - first, weight, dither);
    }
    return amount;
}

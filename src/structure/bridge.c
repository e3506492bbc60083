/* Bridges: arches on piers, under a deck that humps from bank to bank. The deck runs along z. */
#include "structure/site.h"

#define SPAN 10.0 /* Metres, at most. */
#define PIER 0.8  /* Half of its thickness. */
#define DECK 0.8
#define PARAPET 0.5
#define STEEPEST_HUMP 0.3
#define DECKS_A_SPAN 2

typedef struct profile {
    double half_length, back, front, hump;
} profile;

static double deck_at(const profile *deck, double z)
{
    double t = z / deck->half_length;
    return lwi_lerp(deck->back, deck->front, (t + 1) / 2) + deck->hump * (1 - t * t);
}

/* A beam from one point's z to the other's. Its top joins them, and it is so deep at each. */
static void lay_beam(lwi_site *site, lwi_vec3 a, lwi_vec3 b, const double depths[2],
                     uint32_t material)
{
    double run = b.z - a.z, under_a = a.y - depths[0], under_b = b.y - depths[1];
    lwi_block_shape *beam =
        lwi_site_box(site, (lwi_vec3){a.x, LWI_MIN(under_a, under_b) - 0.1, a.z - LWI_LAP},
                     (lwi_vec3){b.x, LWI_MAX(a.y, b.y) + 0.1, b.z + LWI_LAP}, material);
    lwi_block_cut(beam, (lwi_vec3){0, run, a.y - b.y}, a);
    lwi_block_cut(beam, (lwi_vec3){0, -run, under_b - under_a}, (lwi_vec3){0, under_a, a.z});
}

static void lay_span(lwi_site *site, const profile *deck, double from, double to, uint64_t index)
{
    uint32_t stone = site->desc.stone_material;
    double x = site->desc.width / 2, middle = (from + to) / 2;
    double clear = deck_at(deck, middle) - lwi_site_ground(site, 0, middle) - DECK;
    double rise = lwi_clamp(clear, 0, (to - from) * 0.4);
    /* An ellipse in six chords, each a beam that reaches up to the deck. */
    static const double joints[] = {-1, -0.82, -0.45, 0, 0.45, 0.82, 1};
    for (size_t i = 0; i + 1 < LWI_COUNT(joints); i++) {
        lwi_vec3 ends[2];
        double depths[2];
        for (size_t j = 0; j < 2; j++) {
            double t = joints[i + j], z = middle + t * (to - from) / 2;
            ends[j] = (lwi_vec3){j ? x : -x, deck_at(deck, z), z};
            depths[j] = DECK + rise * (1 - sqrt(1 - t * t));
        }
        lay_beam(site, ends[0], ends[1], depths, stone);
    }
    for (uint64_t i = 0; i < 2 * (uint64_t)DECKS_A_SPAN; i++) {
        if (site->structure->decay >
            0.05 + 0.5 * lwi_site_chance(site, LWI_CHANCE_ROOF, 8 * index + i))
            continue;
        double side = i < DECKS_A_SPAN ? x : -x, step = (to - from) / DECKS_A_SPAN;
        double z = from + step * (double)(i % DECKS_A_SPAN);
        lay_beam(site, (lwi_vec3){side, deck_at(deck, z) + 0.9, z},
                 (lwi_vec3){side * (1 - LWI_MIN(PARAPET / x, 0.3)), deck_at(deck, z + step) + 0.9,
                            z + step},
                 (double[]){1.3, 1.3}, stone);
    }
}

static void raise_pier(lwi_site *site, const profile *deck, double z)
{
    double x = site->desc.width / 2;
    double bed = LWI_MIN(lwi_site_ground(site, -x, z), lwi_site_ground(site, x, z));
    double top = LWI_MIN(deck_at(deck, z - PIER), deck_at(deck, z + PIER)) - 0.15;
    lwi_site_box(site, (lwi_vec3){-x - 0.3, LWI_MIN(bed, top) - 2 * LWI_FOOTING, z - PIER},
                 (lwi_vec3){x + 0.3, top, z + PIER}, site->desc.stone_material);
}

void lwi_design_bridge(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    profile deck = {.half_length = desc->depth / 2};
    deck.back = lwi_site_ground(site, 0, -deck.half_length) + LWI_LAP;
    deck.front = lwi_site_ground(site, 0, deck.half_length) + LWI_LAP;
    deck.hump = lwi_clamp(desc->height - (deck.back + deck.front) / 2, 0,
                          STEEPEST_HUMP * deck.half_length / 2);
    double crown = deck_at(&deck, 0);
    lwi_site_set_floor(site, crown);
    deck.back -= crown;
    deck.front -= crown;

    /* An odd number, so that the middle of the stream is clear. */
    uint32_t spans = (uint32_t)ceil(desc->depth / SPAN) | 1;
    double span = desc->depth / spans, x = desc->width / 2;
    for (uint32_t i = 0; i < spans; i++) {
        /* A bank that is higher than the deck is cut through. */
        double z = (i - spans / 2.0) * span;
        lay_beam(site, (lwi_vec3){-x, deck_at(&deck, z) + 3.8, z},
                 (lwi_vec3){x, deck_at(&deck, z + span) + 3.8, z + span}, (double[]){3.8, 3.8},
                 LWI_HOLLOW);
    }
    for (uint32_t i = 0; i <= spans; i++) {
        double z = (i - spans / 2.0) * span, middle = z + span / 2;
        raise_pier(site, &deck, z);
        if (i == spans)
            break;
        if (site->structure->decay < 0.3 + 0.6 * lwi_site_chance(site, LWI_CHANCE_BREACH, i)) {
            lay_span(site, &deck, z, z + span, i);
            continue;
        }
        site->structure->roofless = 1;
        lwi_site_rubble(site, (lwi_vec3){0, lwi_site_ground(site, 0, middle), middle},
                        span * x * DECK, i);
    }
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, (lwi_vec3){0, deck.front, deck.half_length}, 0);
    if (!site->structure->roofless) {
        lwi_site_spot(site, LW_STRUCTURE_SPOT_FLOOR, (lwi_vec3){0, 0, 0}, 0);
        lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, (lwi_vec3){0, deck.back, -deck.half_length},
                      0);
    }
}

/* Shaping a reach of valley and channel between each node and the next. */
#include "terrain/features/network.h"

#include "core/random.h"

/* A meander's amplitude is this share of its length on level ground, and half of that at the given
 * slope. */
#define AMPLITUDE 0.33
#define HALVING_SLOPE 0.1
#define MOST_WAVES 4096.0

/* A bank's width over its height. */
#define BANK_RUN 3.0

/* A spring's width, as a share of its river's. */
#define SPRING 0.2f

/* The most that a valley's sides rise in a metre, and the most of a reach that a pool takes. */
#define STEEPEST_SIDE 0.6
#define MOST_POOL 0.7

/* Off a mouth the floor lies no deeper than this many times the channel's depth with its banks.
 * Following a deep sea's floor would drag the shore down with it. */
#define DELTA_DEPTH 2.0f

static void put_vector(float out[3], lwi_vec3 v)
{
    out[0] = lwi_tidy(v.x);
    out[1] = lwi_tidy(v.y);
    out[2] = lwi_tidy(v.z);
}

static float bank_at(const lwi_river_node *node)
{
    float bank = lwi_bank_over(node), sunk = -node->depth - bank;
    return node->flags & LWI_NODE_DROWNED
               ? lwi_clampf(node->ground - node->level, DELTA_DEPTH * sunk, sunk)
               : bank;
}

static double side_slope(const lwi_river_node *node)
{
    double rise = 0.5 * node->sides[0] + 0.5 * node->sides[1] - node->level - lwi_bank_over(node);
    return node->flags & LWI_NODE_DROWNED
               ? 0
               : lwi_clamp(rise / (0.5 * node->slopes + node->width), 0, STEEPEST_SIDE);
}

static void add_meanders(lwi_reach *reach, double span, uint64_t key)
{
    double wavelength = LWI_WAVE_WIDTHS * reach->size * (0.85 + 0.4 * lwi_uniform(key, 0));
    double waves = LWI_MIN(span / wavelength, MOST_WAVES);
    double slope = ((double)reach->level[0] - reach->level[1]) / span;
    /* A short reach has room for one slight bend at most. */
    double room = LWI_MIN(waves / 1.6, 1);
    reach->amplitude = lwi_tidy(AMPLITUDE * wavelength * room * room * room /
                                (1 + LWI_MAX(slope, 0) / HALVING_SLOPE));
    reach->waves[0] = lwi_tidy(waves);
    reach->waves[1] = lwi_tidy(waves * (0.29 + 0.3 * lwi_uniform(key, 1)));
    reach->phase[0] = (float)lwi_uniform(key, 2);
    reach->phase[1] = (float)lwi_uniform(key, 3);
    reach->ramp = (float)LWI_MAX(waves / 0.7, 2);
}

static lwi_reach reach_between(const lwi_datum *datum, const lwi_river_node *a,
                               const lwi_river_node *b, uint64_t seed)
{
    lwi_vec3 run = lwi_datum_offset(datum, a->at, b->at);
    double length = lwi_length(run);
    /* A link to another source's river keeps its own size. */
    float width = a->source == b->source ? b->width : a->width, widest = LWI_MAX(a->width, width);
    bool springs = !(a->flags & (LWI_NODE_FED | LWI_NODE_DROWNED));
    lwi_reach reach = {.from = a->at,
                       .length = (float)length,
                       .level = {a->level, b->level},
                       .half_width = {0.5f * a->width * (springs ? SPRING : 1), 0.5f * width},
                       .bank = {bank_at(a), bank_at(b)},
                       .depth = a->source == b->source ? 0.5f * (a->depth + b->depth) : a->depth,
                       .speed = a->speed,
                       .size = (float)LWI_MAX(widest, LWI_LEAST_SIZE)};
    put_vector(reach.along, lwi_scale(run, 1 / length));
    put_vector(reach.across, lwi_unit(lwi_cross(lwi_datum_up(datum, a->at), run)));
    reach.bank_width = (float)LWI_MAX(BANK_RUN * lwi_bank_over(a), 0.12 * widest);

    double end = length - LWI_MIN(b->pool, MOST_POOL * length);
    reach.start = a->pool > 0 ? (float)LWI_MIN(0.5 * widest, 0.4 * end) : 0;
    reach.per_span = (float)(1 / (end - reach.start));
    uint64_t bits[3];
    memcpy(bits, &a->at, sizeof bits);
    add_meanders(&reach, end - reach.start, lwi_draw(lwi_draw(seed ^ bits[0], bits[1]), bits[2]));
    reach.amplitude = b->pool < MOST_POOL * length ? reach.amplitude : 0;

    /* The plain holds the channel and its banks at the coarsest resolution that shows them. */
    double coarsest = LWI_FADED * reach.size;
    double plain = reach.amplitude + LWI_LEAST_HALF_WIDTH * coarsest + reach.bank_width;
    double valley = plain + LWI_MAX(0.5 * a->slopes + 0.5 * b->slopes, 2 * plain);
    reach.plain = (float)plain;
    reach.valley = (float)valley;
    reach.toe = (float)LWI_MAX(1.5 * plain, 0.1 * valley);
    reach.side = lwi_tidy(LWI_MIN(side_slope(a), side_slope(b)));
    return reach;
}

static bool has_reach(const lwi_network *network, const lwi_river_node *node)
{
    return node->next != LW_NO_INDEX && !(node->flags & LWI_NODE_JOINT) &&
           lwi_node_step(network, node) >= 1e-3;
}

/* A river that is still falling as it meets still water needs its banks until it is down. */
static bool falls_in(const lwi_network *network, const lwi_river_node *node)
{
    const lwi_river_node *next = &network->nodes[node->next];
    return (next->flags & LWI_NODE_DROWNED) && node->level > next->level;
}

static void add_reaches(const lwi_network *network, const lwi_river_node *node, uint64_t key)
{
    const lwi_datum *datum = &network->features->datum;
    lwi_rivers *rivers = &network->features->rivers;
    const lwi_river_node *next = &network->nodes[node->next];
    lwi_river_node foot = *node;
    if (falls_in(network, node)) {
        lwi_vec3 run = lwi_datum_offset(datum, node->at, next->at);
        foot.at = lwi_datum_foot(datum, lwi_add(node->at, lwi_scale(run, 0.5)));
        foot.level = foot.sides[0] = foot.sides[1] = next->level;
        foot.flags = LWI_NODE_FED;
        foot.pool = 0;
        rivers->reaches[rivers->count++] = reach_between(datum, node, &foot, key);
    }
    rivers->reaches[rivers->count++] = reach_between(datum, &foot, next, key);
}

void lwi_network_to_reaches(lwi_network *network, uint64_t seed)
{
    if (network->failed || network->count == 0)
        return;
    lwi_features *features = network->features;
    lwi_rivers *rivers = &features->rivers;
    size_t room = 0;
    for (const lwi_river_node *node = network->nodes; node < network->nodes + network->count;
         node++)
        room += has_reach(network, node) ? 1u + falls_in(network, node) : 0;
    rivers->reaches = lwi_alloc(features->context, room, sizeof *rivers->reaches);
    network->failed = !rivers->reaches;
    uint64_t key = lwi_key(seed, LWI_PURPOSE_MEANDER);
    for (uint32_t i = 0; i < network->count && !network->failed; i++) {
        const lwi_river_node *node = &network->nodes[i];
        if (has_reach(network, node))
            add_reaches(network, node, key);
    }
}

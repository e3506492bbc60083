/* Reading a planet's river lines into nodes, from the lake that they leave to beyond their mouth.
 */
#include "terrain/features/network.h"

#include "planet/region.h"

/* A line is halved, with its middle moved aside by up to this share of its length, until it is
 * no longer than both so many metres and so many widths. */
#define WANDER 0.13
#define LONGEST_STEP 4500.0
#define LONGEST_IN_WIDTHS 40.0
#define MOST_HALVINGS 6

/* Points that are nearer than this, in widths, add nothing to a river's shape. */
#define SHORTEST_IN_WIDTHS 0.4

/* Points are left out to make reaches of this many meanders, but of no more than so many cells, nor
 * round a bend of over 20 degrees. The last few points place the mouth, and are all kept. */
#define ROOMY_WAVES 2.2
#define LONGEST_IN_CELLS 2.0
#define LEAST_COSINE 0.94
#define KEPT_POINTS 5

/* A bed runs on under still water for this many nodes, to get clear of the shore's hills. */
#define DROWNED_NODES 3

/* A lake's fill from which a bed is safely inside its rim. */
#define INSIDE_RIM 1.5f

/* Halvings that find where a line crosses a region's border. */
#define BORDER_STEPS 16

/* One source's rivers. Until a river is finished, its nodes are in the source's own space. */
typedef struct tracing {
    lwi_network *network;
    const lw_planet *planet;
    const lw_surface *surface;
    const float *elevation;
    lwi_datum datum;
    uint32_t source, hint;
    uint64_t key;
} tracing;

static lwi_vec3 in_world(const tracing *t, lwi_vec3 at)
{
    return t->source ? lwi_region_to_parent(t->planet->region, at.x, at.z) : at;
}

static bool is_own(const tracing *t, lwi_vec3 at)
{
    const lwi_features *features = t->network->features;
    return t->source == features->plots.count ||
           lwi_plots_source(&features->plots, &features->datum, in_world(t, at)) <= t->source;
}

static float ground_at(tracing *t, lwi_vec3 at)
{
    lwi_stencil stencil;
    lwi_surface_stencil(t->surface, at, &t->hint, &stencil);
    return lwi_clampf(lwi_stencil_apply(&stencil, t->elevation), -LW_PLANET_MAX_HEIGHT,
                      LW_PLANET_MAX_HEIGHT);
}

/* How far the ground is under still water, or below 0 if that water does not come here. */
static float depth_at(tracing *t, lwi_vec3 at, float level, bool of_lake)
{
    lwi_lake_sample lake;
    lwi_lake_at(t->network->features, in_world(t, at), &lake);
    if (of_lake ? lake.fill < INSIDE_RIM : lake.hollow || lake.fill > 1)
        return -LW_PLANET_MAX_HEIGHT;
    return level - (float)lwi_lerp(ground_at(t, at), lake.pull.altitude, lake.pull.weight);
}

static void push(tracing *t, lwi_river_node node)
{
    lwi_network *network = t->network;
    if (network->failed || network->count == LWI_MOST_FEATURES ||
        !lwi_grow(network->features->context, &network->nodes, &network->capacity,
                  network->count + 1u, sizeof node)) {
        network->failed = true;
        return;
    }
    node.next = network->count + 1;
    network->nodes[network->count++] = node;
}

static lwi_river_node node_of(const tracing *t, const lw_river_point *point)
{
    /* The sides take up the difference between the river and the hills, which grows more slowly
     * than the cells do. No river may be large beside its planet. */
    double spacing = t->surface->spacing, radius = t->network->features->datum.radius;
    double slopes = LWI_MIN(1.2 * spacing, 28 * sqrt(spacing));
    double widest = radius > 0 ? 0.02 * radius : 1e5;
    lwi_vec3 at = lwi_vec3_at(point->position);
    lwi_river_node node = {
        .at = lwi_datum_foot(&t->datum, lwi_is_near(at) ? at : (lwi_vec3){0, 0, 0}),
        .source = t->source,
        .width = (float)lwi_clamp(point->width, 0.05, LWI_MAX(widest, 0.05)),
        .depth = lwi_clampf(point->depth, 0.02f, 1000),
        .speed = lwi_clampf(point->speed, 0.01f, 100),
        .level = lwi_clampf(point->level, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT),
        .least = -LW_PLANET_MAX_HEIGHT,
        .spacing = (float)spacing,
        .slopes = (float)slopes};
    node.flags = is_own(t, node.at) ? 0 : LWI_NODE_GONE;
    return node;
}

static lwi_river_node between(const tracing *t, const lwi_river_node *a, const lwi_river_node *b,
                              double share)
{
    lwi_river_node node = *a;
    node.at = lwi_datum_foot(&t->datum, lwi_add(a->at, lwi_scale(lwi_sub(b->at, a->at), share)));
    node.level = lwi_tidy(lwi_lerp(a->level, b->level, share));
    node.width = (float)lwi_lerp(a->width, b->width, share);
    node.depth = (float)lwi_lerp(a->depth, b->depth, share);
    node.speed = (float)lwi_lerp(a->speed, b->speed, share);
    return node;
}

/* Adds the nodes after `a`, up to `b`. */
static void wander(tracing *t, const lwi_river_node *a, const lwi_river_node *b, double share,
                   int halvings)
{
    lwi_vec3 run = lwi_sub(b->at, a->at);
    double longest = LWI_MAX(LONGEST_STEP, LONGEST_IN_WIDTHS * a->width);
    if (t->datum.radius > 0)
        longest = LWI_MIN(longest, 0.1 * t->datum.radius);
    if (halvings == 0 || lwi_length(run) <= longest) {
        push(t, *b);
        return;
    }
    lwi_river_node middle = between(t, a, b, 0.5);
    lwi_vec3 aside = lwi_cross(lwi_datum_up(&t->datum, middle.at), run);
    t->key = lwi_draw(t->key, 0);
    aside = lwi_scale(aside, share * (2 * lwi_uniform(t->key, 1) - 1));
    aside = lwi_datum_foot(&t->datum, lwi_add(middle.at, aside));
    middle.at = is_own(t, aside) ? aside : middle.at;
    wander(t, a, &middle, WANDER, halvings - 1);
    wander(t, &middle, b, WANDER, halvings - 1);
}

/* The last place on the way from `own` to `gone` that is still this source's. */
static lwi_river_node border_between(const tracing *t, const lwi_river_node *own,
                                     const lwi_river_node *gone)
{
    double share = 0, step = 0.5;
    for (int i = 0; i < BORDER_STEPS; i++, step /= 2)
        share += is_own(t, between(t, own, gone, share + step).at) ? step : 0;
    return between(t, own, gone, share);
}

static void run_to(tracing *t, const lwi_river_node *a, const lwi_river_node *b, double share)
{
    bool from_gone = a->flags & LWI_NODE_GONE, to_gone = b->flags & LWI_NODE_GONE;
    if (from_gone == to_gone) {
        wander(t, a, b, share, to_gone ? 0 : MOST_HALVINGS);
    } else if (to_gone) {
        lwi_river_node border = border_between(t, a, b);
        wander(t, a, &border, share, MOST_HALVINGS);
        push(t, *b);
    } else {
        lwi_river_node border = border_between(t, b, a);
        push(t, border);
        wander(t, &border, b, share, MOST_HALVINGS);
    }
}

/* Starts a river that leaves a lake at the lake's deepest cell beside the outlet. */
static bool leave_lake(tracing *t, uint32_t river, uint32_t outlet, lwi_river_node *first)
{
    const uint32_t *lakes = lwi_surface_layer(t->surface, "lake", LW_LAYER_U32);
    const lwi_waters *waters = &t->planet->waters;
    uint32_t best = LW_NO_CELL;
    lwi_ring ring = lwi_surface_ring(t->surface, outlet);
    for (uint32_t k = 0; lakes && k < ring.count; k++) {
        uint32_t cell = outlet + (uint32_t)ring.step[k];
        if (lakes[cell] < waters->lake_count && waters->lakes[lakes[cell]].river == river &&
            (best == LW_NO_CELL || t->elevation[cell] < t->elevation[best]))
            best = cell;
    }
    if (best == LW_NO_CELL)
        return false;
    first->level = first->least = lwi_tidy(
        lwi_clamp(waters->lakes[lakes[best]].level, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT));
    lwi_river_node start = *first;
    start.at = lwi_add(first->at, lwi_surface_offset(t->surface, first->at,
                                                     lwi_surface_position(t->surface, best)));
    start.flags = is_own(t, start.at) ? 0 : LWI_NODE_GONE;
    uint32_t from = t->network->count;
    push(t, start);
    run_to(t, &start, first, WANDER);
    for (uint32_t i = from; i + 1 < t->network->count; i++) {
        lwi_river_node *node = &t->network->nodes[i];
        if (i > from && depth_at(t, node->at, node->level, true) < 0)
            break;
        node->flags |= LWI_NODE_DROWNED;
    }
    return true;
}

static void survey(tracing *t, lwi_river_node *nodes, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        lwi_river_node *node = &nodes[i];
        lwi_vec3 run = lwi_sub(nodes[LWI_MIN(i + 1, count - 1)].at, nodes[i > 0 ? i - 1 : 0].at);
        lwi_vec3 aside = lwi_unit(lwi_cross(lwi_datum_up(&t->datum, node->at), run));
        aside = lwi_scale(aside, 0.5 * node->slopes + 2 * node->width);
        node->ground = ground_at(t, node->at);
        node->sides[0] = ground_at(t, lwi_add(node->at, aside));
        node->sides[1] = ground_at(t, lwi_sub(node->at, aside));
    }
}

/* Brings a river to the still water's level at the shore, and sinks its banks beyond that. */
static void drown(tracing *t, lwi_river_node *nodes, uint32_t count, bool in_lake)
{
    float level = nodes[count - 1].level;
    uint32_t shore = count - 2;
    while (shore > 0 && depth_at(t, nodes[shore].at, level, in_lake) > 0)
        shore--;
    if (shore + 2 < count && level - nodes[shore + 1].ground < nodes[shore].ground - level)
        shore++;
    for (uint32_t i = shore; i < count; i++) {
        nodes[i].level = nodes[i].least = level;
        if (i > shore)
            nodes[i].flags |= i > shore + DROWNED_NODES ? LWI_NODE_GONE : LWI_NODE_DROWNED;
    }
}

/* Whether a node is better left out, so that a small river has a reach long enough to wind in. */
static bool cramps_meanders(const lwi_river_node *last, const lwi_river_node *node,
                            const lw_river_point *next)
{
    double wanted = ROOMY_WAVES * LWI_WAVE_WIDTHS * LWI_MAX(node->width, LWI_LEAST_SIZE);
    lwi_vec3 run = lwi_sub(node->at, last->at), on = lwi_sub(lwi_vec3_at(next->position), node->at);
    double length = lwi_length(run), longest = LONGEST_IN_CELLS * node->spacing;
    return wanted < 1.5 * longest && length < LWI_MIN(wanted, longest) &&
           !((last->flags | node->flags) & LWI_NODE_GONE) &&
           lwi_dot(run, on) > LEAST_COSINE * length * lwi_length(on);
}

static void trace(tracing *t, uint32_t index)
{
    lwi_network *network = t->network;
    const lw_river *river = &t->planet->waters.rivers[index];
    const lw_river_point *points = t->planet->waters.river_points + river->first_point;
    uint32_t first = network->count;
    lwi_river_node last = node_of(t, points);
    if (!leave_lake(t, index, points->cell, &last))
        push(t, last);
    for (uint32_t i = 1; i < river->point_count; i++) {
        lwi_river_node node = node_of(t, &points[i]);
        bool ends = i + 1 == river->point_count;
        if (!ends && lwi_length(lwi_sub(node.at, last.at)) < SHORTEST_IN_WIDTHS * node.width)
            continue;
        if (i + KEPT_POINTS < river->point_count && cramps_meanders(&last, &node, &points[i + 1]))
            continue;
        /* Rivers that are about to meet have little room. */
        run_to(t, &last, &node, ends ? WANDER / 2 : WANDER);
        last = node;
    }
    if (network->failed)
        return;
    lwi_river_node *nodes = network->nodes + first;
    uint32_t count = network->count - first;
    survey(t, nodes, count);
    if (count > 1 && (river->mouth == LW_MOUTH_SEA || river->mouth == LW_MOUTH_LAKE))
        drown(t, nodes, count, river->mouth == LW_MOUTH_LAKE);
    for (uint32_t i = 0; i < count; i++)
        nodes[i].at = in_world(t, nodes[i].at);
    nodes[count - 1].next = LW_NO_INDEX;
    if (river->mouth == LW_MOUTH_BORDER && t->source > 0)
        nodes[count - 1].flags |= LWI_NODE_LOOSE;
}

/* The node at a river's first point, which is not its first node if it leaves a lake. */
static uint32_t head_of(const lwi_network *network, uint32_t first, uint32_t end, lwi_vec3 at)
{
    uint32_t best = first;
    double nearest = INFINITY;
    for (uint32_t i = first; i < end && nearest > 1e-6; i++) {
        lwi_vec3 offset = lwi_datum_offset(&network->features->datum, at, network->nodes[i].at);
        best = lwi_dot(offset, offset) < nearest ? i : best;
        nearest = LWI_MIN(nearest, lwi_dot(offset, offset));
    }
    return best;
}

void lwi_network_add(lwi_network *network, const lw_planet *planet, uint32_t source)
{
    const lwi_waters *waters = &planet->waters;
    tracing t = {.network = network,
                 .planet = planet,
                 .surface = planet->surface,
                 .elevation = lwi_surface_layer(planet->surface, "elevation", LW_LAYER_F32),
                 .datum = {.radius = planet->surface->radius},
                 .source = source,
                 .hint = LW_NO_CELL};
    if (!t.elevation || waters->river_count == 0 || network->failed)
        return;
    uint32_t *first =
        lwi_alloc(network->features->context, waters->river_count + 1u, sizeof *first);
    network->failed = !first;
    for (uint32_t i = 0; i < waters->river_count && !network->failed; i++) {
        first[i] = network->count;
        /* Each river has draws of its own, so that adding a region moves no other. */
        t.key = lwi_draw(lwi_key(planet->desc.seed, LWI_PURPOSE_WANDER), i);
        trace(&t, i);
        first[i + 1] = network->count;
    }
    for (uint32_t i = 0; i < waters->river_count && !network->failed; i++) {
        const lw_river *river = &waters->rivers[i];
        if (river->mouth != LW_MOUTH_RIVER || river->next <= i ||
            river->next >= waters->river_count)
            continue;
        lwi_river_node *last = &network->nodes[first[i + 1] - 1];
        last->flags |= LWI_NODE_JOINT;
        last->next = head_of(network, first[river->next], first[river->next + 1], last->at);
    }
    lwi_free(first);
}

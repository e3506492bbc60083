/* The water's level at each node: under the ground beside it where it can be, never under the
 * lakes that it touches, still where rivers meet, and never rising downstream. */
#include "terrain/features/network.h"

/* A cell's height is a mean, so its river lies lower: by this share of the cell's size, but by no
 * more than the second share of its altitude. */
#define SUNKEN 0.002
#define MOST_SUNKEN 0.2

/* The least share of its own fall that a line keeps. */
#define KEPT_FALL 0.2

/* Above a confluence the water is level for this many widths of the river below. It then regains
 * its height at twice its own slope, and this much more. */
#define POOL_WIDTHS 2.0
#define CATCH_UP 0.01

/* Rivers that meet at a sharp angle are level, and straight, until they are this many widths apart.
 * Their meanders take the second number of widths to swing out, so that much is spared. */
#define CLEAR_WIDTHS 8.0
#define SWING_WIDTHS 6.0
#define LEAST_ANGLE 0.1

/* A lake's fill from which a river counts as touching it. */
#define TOUCHING 0.7

/* A valley's sides widen by so much for each metre that the river lies off the ground, and by no
 * more than the second for each metre along it. */
#define SIDE_RUN 4.0
#define FLARE 0.4

/* Lists the nodes with each before the one that it runs into. `waiting` starts as zeros. */
static void sort_downstream(lwi_network *network, uint32_t *order, uint32_t *waiting)
{
    lwi_river_node *nodes = network->nodes;
    uint32_t count = 0;
    for (uint32_t i = 0; i < network->count; i++) {
        if (nodes[i].next != LW_NO_INDEX) {
            waiting[nodes[i].next]++;
            nodes[nodes[i].next].flags |= LWI_NODE_FED;
        }
    }
    for (uint32_t i = 0; i < network->count; i++) {
        uint32_t at = nodes[i].flags & LWI_NODE_FED ? LW_NO_INDEX : i;
        while (at != LW_NO_INDEX) {
            order[count++] = at;
            at = nodes[at].next;
            at = at != LW_NO_INDEX && --waiting[at] == 0 ? at : LW_NO_INDEX;
        }
    }
}

static void keep_lakes_in(const lwi_network *network, lwi_river_node *node)
{
    lwi_lake_sample lake;
    lwi_lake_at(network->features, node->at, &lake);
    if (!lake.hollow && node->level >= 0)
        node->least = LWI_MAX(node->least, 0);
    if (lake.fill < TOUCHING)
        return;
    node->least = LWI_MAX(node->least, lake.level);
    if (node->next != LW_NO_INDEX && lake.fill > 1) {
        lwi_river_node *next = &network->nodes[node->next];
        next->least = LWI_MAX(next->least, lake.level);
    }
}

static float wanted_level(const lwi_river_node *node)
{
    double lowest = LWI_MIN(node->ground, LWI_MIN(node->sides[0], node->sides[1]));
    double level = LWI_MIN(node->level, lowest);
    double sunken = LWI_MIN(SUNKEN * node->spacing, MOST_SUNKEN * fabs(level));
    return lwi_tidy(level - sunken - lwi_bank_over(node));
}

/* Adds a river's last node before a confluence to the arms that meet there. */
static void add_arm(const lwi_network *network, uint32_t index, lwi_river_node *meeting)
{
    const lwi_datum *datum = &network->features->datum;
    lwi_river_node *arm = &network->nodes[index];
    lwi_vec3 way = lwi_unit(lwi_datum_offset(datum, meeting->at, arm->at));
    for (uint32_t k = meeting->first_arm; k > 0; k = network->nodes[k - 1].next_arm) {
        const lwi_river_node *other = &network->nodes[k - 1];
        lwi_vec3 other_way = lwi_unit(lwi_datum_offset(datum, meeting->at, other->at));
        double sine = LWI_MAX(lwi_length(lwi_cross(way, other_way)), LEAST_ANGLE);
        double cotangent = lwi_dot(way, other_way) / sine;
        double narrower = LWI_MAX(LWI_MIN(arm->width, other->width), LWI_LEAST_SIZE);
        double pool =
            narrower * (CLEAR_WIDTHS * cotangent - SWING_WIDTHS) + meeting->width * cotangent;
        meeting->pool = (float)LWI_MAX(meeting->pool, pool);
    }
    arm->next_arm = meeting->first_arm;
    meeting->first_arm = index + 1;
}

static void pass_down(const lwi_network *network, uint32_t index, float *wanted)
{
    lwi_river_node *node = &network->nodes[index];
    if (!(node->flags & LWI_NODE_GONE))
        keep_lakes_in(network, node);
    wanted[index] = LWI_MIN(wanted[index], node->level);
    if (node->next == LW_NO_INDEX)
        return;
    lwi_river_node *next = &network->nodes[node->next];
    next->level = LWI_MIN(next->level, node->level);
    if (next->source == node->source)
        wanted[node->next] = LWI_MIN(wanted[node->next], wanted[index]);
    else
        next->slopes = (float)LWI_MIN(next->slopes, node->slopes);
    next->slopes =
        (float)LWI_MIN(next->slopes, node->slopes + FLARE * lwi_node_step(network, node));
    if (node->flags & (LWI_NODE_JOINT | LWI_NODE_LOOSE))
        next->pool = (float)LWI_MAX(next->pool, POOL_WIDTHS * next->width);
    else if (next->flags & LWI_NODE_JOINT)
        add_arm(network, index, &network->nodes[next->next]);
}

/* `graded` holds the wanted level of this node, and the final one of those below it. */
static void pass_up(const lwi_network *network, uint32_t index, float *graded)
{
    lwi_river_node *node = &network->nodes[index];
    if (node->next == LW_NO_INDEX) {
        graded[index] = LWI_MAX(graded[index], node->least);
        return;
    }
    const lwi_river_node *next = &network->nodes[node->next];
    double below = graded[node->next], fall = LWI_MAX((double)node->level - next->level, 0);
    double step = node->flags & LWI_NODE_JOINT ? 0 : lwi_node_step(network, node);
    double level = LWI_MAX(graded[index], below + KEPT_FALL * fall);
    if (step < 1e-3 || (node->flags & LWI_NODE_DROWNED)) {
        level = below;
    } else if (next->pool > 0) {
        double free_run = LWI_MAX(step - next->pool, 0);
        double steepest = 2 * LWI_MAX(fall, level - below - fall) / step + CATCH_UP;
        level = LWI_MIN(level, below + steepest * free_run);
    }
    graded[index] = LWI_MAX(lwi_tidy(level), node->least);
    node->pool = (float)LWI_MAX(node->pool, next->pool - step);
    node->slopes = (float)LWI_MIN(node->slopes, next->slopes + FLARE * step);
}

void lwi_network_grade(lwi_network *network)
{
    if (network->failed || network->count == 0)
        return;
    uint32_t count = network->count;
    lwi_scratch scratch = {.context = network->features->context};
    uint32_t *order = lwi_scratch_zero(&scratch, count, 2 * sizeof *order);
    float *levels = lwi_scratch_alloc(&scratch, count, sizeof *levels);
    network->failed = scratch.failed;
    if (!scratch.failed) {
        sort_downstream(network, order, order + count);
        for (uint32_t i = 0; i < count; i++)
            levels[i] = wanted_level(&network->nodes[i]);
        for (uint32_t i = 0; i < count; i++)
            pass_down(network, order[i], levels);
        /* Both sides of a confluence have one level, so both must keep the same lakes in. */
        for (uint32_t i = 0; i < count; i++) {
            const lwi_river_node *node = &network->nodes[i];
            if (node->flags & LWI_NODE_JOINT && node->next != LW_NO_INDEX)
                network->nodes[node->next].least =
                    LWI_MAX(network->nodes[node->next].least, node->least);
        }
        for (uint32_t i = count; i-- > 0;)
            pass_up(network, order[i], levels);
        for (uint32_t i = 0; i < count; i++) {
            lwi_river_node *node = &network->nodes[i];
            node->level = levels[i];
            double off = node->flags & LWI_NODE_DROWNED ? 0 : fabsf(node->ground - node->level);
            node->slopes += (float)LWI_MIN(SIDE_RUN * off, node->slopes);
        }
    }
    lwi_scratch_free(&scratch);
}

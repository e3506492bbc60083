/* Space colonization (Runions, Lane and Prusinkiewicz 2007).
 *
 * Each point pulls on the nearest bud within its reach, each bud that is pulled grows a step, and
 * points that a branch has come close to are taken away. Joints never move, so a point's nearest
 * can change only to a new one: each new joint visits the points in the cells about it, once. */
#include "tree/tree.h"

#include "core/memory.h"

#define MOMENTUM 0.7 /* how much a shoot keeps its heading, against a pull of 1 */
#define WANDER 0.22  /* and how much it strays, which also parts shoots that are pulled evenly */

enum {
    MOST_CELLS = 24, /* along an axis */
    MOST_SPROUTS = 3 /* from one bud, after which its points are given up */
};

typedef struct growth {
    lwi_vec3 *pulls;  /* By joint; zero between rounds. */
    uint32_t *pulled; /* The points that first pulled on each bud in this round. */
    bool *is_pulled;
    uint32_t pulled_count;
} growth;

static uint32_t cell_along(const lwi_colony *c, int axis, double at)
{
    return (uint32_t)lwi_clamp((at - c->corner[axis]) * c->cells_per_length[axis], 0,
                               c->cells[axis] - 1);
}

static uint32_t lay_out_cells(lwi_colony *c, const lwi_attractor *points)
{
    for (int axis = 0; axis < 3; axis++) {
        float least = points[0].at[axis], most = least;
        for (uint32_t i = 1; i < c->point_count; i++) {
            least = LWI_MIN(least, points[i].at[axis]);
            most = LWI_MAX(most, points[i].at[axis]);
        }
        /* Cells along x lie together in memory, so cutting them finer costs a search nothing. */
        double span = most - least + 1e-6, wanted = span / c->reach * (axis == 0 ? 3 : 1.2);
        c->corner[axis] = least;
        c->cells[axis] = (uint32_t)lwi_clamp(wanted, 1, MOST_CELLS);
        c->cells_per_length[axis] = c->cells[axis] / span;
    }
    return c->cells[0] * c->cells[1] * c->cells[2];
}

static void find_cell_starts(lwi_colony *c, const lwi_attractor *points)
{
    uint32_t cells = c->cells[0] * c->cells[1] * c->cells[2];
    memset(c->cell_starts, 0, (cells + 1) * sizeof *c->cell_starts);
    for (uint32_t i = 0; i < c->point_count; i++)
        c->cell_starts[points[i].cell + 1]++;
    for (uint32_t cell = 0; cell < cells; cell++)
        c->cell_starts[cell + 1] += c->cell_starts[cell];
}

static void sort_into_cells(lwi_colony *c, lwi_attractor *loose)
{
    for (uint32_t i = 0; i < c->point_count; i++) {
        uint32_t cell = 0;
        for (int axis = 2; axis >= 0; axis--)
            cell = cell * c->cells[axis] + cell_along(c, axis, loose[i].at[axis]);
        loose[i].cell = (uint16_t)cell;
        loose[i].square = (float)(c->reach * c->reach);
    }
    find_cell_starts(c, loose);
    for (uint32_t i = 0; i < c->point_count; i++)
        c->points[c->cell_starts[loose[i].cell]++] = loose[i];
}

static void visit_points_near(lwi_colony *c, uint32_t joint)
{
    lwi_vec3 place = c->tree->joints[joint].at;
    const float at[3] = {(float)place.x, (float)place.y, (float)place.z};
    double reach = c->reach * 1.001; /* For the rounding of floats. */
    uint32_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = cell_along(c, axis, at[axis] - reach);
        last[axis] = cell_along(c, axis, at[axis] + reach);
    }
    for (uint32_t z = first[2]; z <= last[2]; z++) {
        for (uint32_t y = first[1]; y <= last[1]; y++) {
            const uint32_t *row = c->cell_starts + (size_t)(z * c->cells[1] + y) * c->cells[0];
            lwi_attractor *end = c->points + row[last[0] + 1];
            for (lwi_attractor *point = c->points + row[first[0]]; point < end; point++) {
                /* Without a branch, which would be guessed wrong too often. */
                float square = lwi_attractor_square(point, at);
                uint32_t nearer = 0u - (square < point->square);
                point->nearest ^= (point->nearest ^ joint) & nearer;
                point->square = LWI_MIN(square, point->square);
            }
        }
    }
}

void lwi_search_cells(lwi_colony *colony, uint32_t first_new)
{
    find_cell_starts(colony, colony->points);
    for (uint32_t joint = first_new; joint < colony->tree->joint_count; joint++)
        visit_points_near(colony, joint);
}

/* Takes away the points that are reached, and sums the pull of the others. */
static void pull_buds(lwi_colony *c, growth *g)
{
    float reached = (float)(c->kill_distance * c->kill_distance);
    uint32_t kept = 0;
    g->pulled_count = 0;
    for (uint32_t i = 0; i < c->point_count; i++) {
        lwi_attractor point = c->points[i];
        if (point.nearest) {
            const lwi_joint *bud = &c->tree->joints[point.nearest];
            if (point.square < reached || bud->sprouts == MOST_SPROUTS)
                continue;
            lwi_vec3 to = lwi_sub((lwi_vec3){point.at[0], point.at[1], point.at[2]}, bud->at);
            g->pulls[point.nearest] =
                lwi_along(g->pulls[point.nearest], to, 1 / sqrtf(point.square));
            g->pulled[g->pulled_count] = kept;
            g->pulled_count += !g->is_pulled[point.nearest];
            g->is_pulled[point.nearest] = true;
        }
        c->points[kept++] = point;
    }
    c->point_count = kept;
}

static void sprout(lwi_colony *c, growth *g, const lwi_attractor *puller)
{
    lw_tree *tree = c->tree;
    lwi_joint *bud = &tree->joints[puller->nearest];
    lwi_vec3 way = lwi_unit(g->pulls[puller->nearest]);
    lwi_vec3 heading = lwi_unit(lwi_sub(bud->at, tree->joints[bud->parent].at));
    way = lwi_along(way, heading, bud->sprouts++ ? 0.3 * MOMENTUM : MOMENTUM);
    way =
        lwi_along(way, lwi_jitter(lwi_draw(tree->key, LWI_DRAW_SHOOTS), tree->joint_count), WANDER);
    lwi_vec3 at = lwi_along(bud->at, lwi_unit(way), c->step);
    tree->joints[lwi_tree_join(tree, puller->nearest, at, LW_TREE_TRUNK)].lobe =
        (uint8_t)puller->lobe;
    g->pulls[puller->nearest] = (lwi_vec3){0, 0, 0};
    g->is_pulled[puller->nearest] = false;
}

static void grow(lwi_colony *c, growth *g, lwi_search_fn *search)
{
    lw_tree *tree = c->tree;
    for (uint32_t first_new = c->first_bud; first_new < tree->joint_count;) {
        search(c, first_new);
        pull_buds(c, g);
        first_new = tree->joint_count;
        for (uint32_t i = 0; i < g->pulled_count && tree->joint_count < tree->joint_capacity; i++)
            sprout(c, g, &c->points[g->pulled[i]]);
    }
}

bool lwi_colonize(lwi_colony *colony, lwi_search_fn *search)
{
    lw_tree *tree = colony->tree;
    uint32_t count = colony->point_count;
    lwi_scratch scratch = {.context = tree->context};
    colony->points = lwi_scratch_alloc(&scratch, 2 * (size_t)count, sizeof *colony->points);
    growth g = {0};
    g.pulls = lwi_scratch_zero(&scratch, tree->joint_capacity, sizeof *g.pulls);
    g.is_pulled = lwi_scratch_zero(&scratch, tree->joint_capacity, sizeof *g.is_pulled);
    g.pulled = lwi_scratch_alloc(&scratch, count, sizeof *g.pulled);
    if (!scratch.failed) {
        lwi_crown_scatter(tree, colony->points + count, count);
        uint32_t cells = lay_out_cells(colony, colony->points + count);
        colony->cell_starts = lwi_scratch_alloc(&scratch, cells + 1, sizeof(uint32_t));
    }
    bool ok = !scratch.failed;
    if (ok) {
        sort_into_cells(colony, colony->points + count);
        for (uint32_t i = 0; i < tree->joint_count; i++)
            tree->joints[i].sprouts = 0;
        grow(colony, &g, search);
    }
    lwi_scratch_free(&scratch);
    return ok;
}

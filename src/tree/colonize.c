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
    WIDEST_VECTOR = 16,
    MOST_CELLS = 24, /* along an axis */
    MOST_SPROUTS = 3 /* from one bud, after which its points are given up */
};

typedef struct growth {
    lwi_vec3 *pulls;  /* By joint; zero between rounds. */
    uint32_t *pulled; /* The points that first pulled on each bud in this round. */
    bool *is_pulled;
    uint32_t pulled_count;
} growth;

static uint32_t cell_count(const lwi_colony *c)
{
    return c->cells[0] * c->cells[1] * c->cells[2];
}

static void lay_out_cells(lwi_colony *c, const lwi_attractor *points)
{
    for (int axis = 0; axis < 3; axis++) {
        float least = points[0].at[axis], most = least;
        for (uint32_t i = 1; i < c->point_count; i++) {
            least = LWI_MIN(least, points[i].at[axis]);
            most = LWI_MAX(most, points[i].at[axis]);
        }
        /* Cells along x lie together in memory, so cutting them finer costs a search nothing. */
        double span = most - least + 1e-6, wanted = span / c->reach * (axis == 0 ? 2 : 0.7);
        c->corner[axis] = least;
        c->cells[axis] = (uint32_t)lwi_clamp(wanted, 1, MOST_CELLS);
        c->cells_per_length[axis] = c->cells[axis] / span;
    }
}

/* Turns the count for each cell, which is in the next one's place, into where its points start. */
static void sum_cells(lwi_colony *c)
{
    for (uint32_t cell = 0, sum = 0; cell <= cell_count(c); cell++)
        c->cell_starts[cell] = sum += c->cell_starts[cell];
}

static void sort_into_cells(lwi_colony *c, lwi_attractor *loose)
{
    for (uint32_t i = 0; i < c->point_count; i++) {
        uint32_t cell = 0;
        for (int axis = 2; axis >= 0; axis--)
            cell = cell * c->cells[axis] + lwi_colony_cell(c, axis, loose[i].at[axis]);
        loose[i].cell = (uint16_t)cell;
        c->cell_starts[cell + 1]++;
    }
    sum_cells(c);
    for (uint32_t i = 0; i < c->point_count; i++) {
        uint32_t place = c->cell_starts[loose[i].cell]++;
        for (int axis = 0; axis < 3; axis++)
            c->points.at[axis][place] = loose[i].at[axis];
        c->points.square[place] = (float)(c->reach * c->reach);
        c->points.origin[place] = (uint32_t)loose[i].cell << 8 | loose[i].lobe;
    }
}

void lwi_search_cells(lwi_colony *colony, uint32_t first_new)
{
    memset(colony->cell_starts, 0, (cell_count(colony) + 1) * sizeof *colony->cell_starts);
    for (uint32_t i = 0; i < colony->point_count; i++)
        colony->cell_starts[(colony->points.origin[i] >> 8) + 1]++;
    sum_cells(colony);
    colony->tree->kernels->visit_points(colony, first_new);
}

/* Without a branch, which would be guessed wrong too often. */
static void drop_reached_points(lwi_colony *c)
{
    const lwi_attractors p = c->points;
    const lwi_joint *joints = c->tree->joints;
    float reached = (float)(c->kill_distance * c->kill_distance);
    uint32_t kept = 0, count = c->point_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t stays = (p.square[i] >= reached) & (joints[p.nearest[i]].sprouts < MOST_SPROUTS);
        for (int axis = 0; axis < 3; axis++)
            p.at[axis][kept] = p.at[axis][i];
        p.square[kept] = p.square[i];
        p.nearest[kept] = p.nearest[i];
        p.origin[kept] = p.origin[i];
        kept += stays;
    }
    c->point_count = kept;
}

static void pull_buds(const lwi_colony *c, growth *g)
{
    const lwi_attractors p = c->points;
    uint32_t pulled = 0;
    for (uint32_t i = 0; i < c->point_count; i++) {
        uint32_t bud = p.nearest[i];
        if (!bud)
            continue;
        lwi_vec3 to =
            lwi_sub((lwi_vec3){p.at[0][i], p.at[1][i], p.at[2][i]}, c->tree->joints[bud].at);
        g->pulls[bud] = lwi_along(g->pulls[bud], to, 1 / sqrtf(p.square[i]));
        g->pulled[pulled] = i;
        pulled += !g->is_pulled[bud];
        g->is_pulled[bud] = true;
    }
    g->pulled_count = pulled;
}

static void sprout(lwi_colony *c, growth *g, uint32_t puller)
{
    uint32_t parent = c->points.nearest[puller];
    lw_tree *tree = c->tree;
    lwi_joint *bud = &tree->joints[parent];
    lwi_vec3 way = lwi_unit(g->pulls[parent]);
    lwi_vec3 heading = lwi_unit(lwi_sub(bud->at, tree->joints[bud->parent].at));
    way = lwi_along(way, heading, bud->sprouts++ ? 0.3 * MOMENTUM : MOMENTUM);
    way =
        lwi_along(way, lwi_jitter(lwi_draw(tree->key, LWI_DRAW_SHOOTS), tree->joint_count), WANDER);
    lwi_vec3 at = lwi_along(bud->at, lwi_unit(way), c->step);
    tree->joints[lwi_tree_join(tree, parent, at, LW_TREE_TRUNK)].lobe =
        (uint8_t)c->points.origin[puller];
    g->pulls[parent] = (lwi_vec3){0, 0, 0};
    g->is_pulled[parent] = false;
}

static void grow(lwi_colony *c, growth *g, lwi_search_fn *search)
{
    lw_tree *tree = c->tree;
    for (uint32_t first_new = c->first_bud; first_new < tree->joint_count;) {
        search(c, first_new);
        drop_reached_points(c);
        pull_buds(c, g);
        first_new = tree->joint_count;
        for (uint32_t i = 0; i < g->pulled_count && tree->joint_count < tree->joint_capacity; i++)
            sprout(c, g, g->pulled[i]);
    }
}

bool lwi_colonize(lwi_colony *colony, lwi_search_fn *search)
{
    lw_tree *tree = colony->tree;
    uint32_t count = colony->point_count;
    lwi_scratch scratch = {.context = tree->context};
    lwi_attractor *loose = lwi_scratch_alloc(&scratch, count, sizeof *loose);
    size_t room = ((size_t)count / WIDEST_VECTOR + 1) * WIDEST_VECTOR;
    float *numbers = lwi_scratch_zero(&scratch, 4 * room, sizeof *numbers);
    uint32_t *indices = lwi_scratch_zero(&scratch, 2 * room, sizeof *indices);
    growth g = {0};
    g.pulls = lwi_scratch_zero(&scratch, tree->joint_capacity, sizeof *g.pulls);
    g.is_pulled = lwi_scratch_zero(&scratch, tree->joint_capacity, sizeof *g.is_pulled);
    g.pulled = lwi_scratch_alloc(&scratch, count, sizeof *g.pulled);
    if (!scratch.failed) {
        colony->points = (lwi_attractors){{numbers, numbers + room, numbers + 2 * room},
                                          numbers + 3 * room,
                                          indices,
                                          indices + room};
        lwi_crown_scatter(tree, loose, count);
        lay_out_cells(colony, loose);
        colony->cell_starts = lwi_scratch_zero(&scratch, cell_count(colony) + 1, sizeof(uint32_t));
    }
    bool ok = !scratch.failed;
    if (ok) {
        sort_into_cells(colony, loose);
        for (uint32_t i = 0; i < tree->joint_count; i++)
            tree->joints[i].sprouts = 0;
        grow(colony, &g, search);
    }
    lwi_scratch_free(&scratch);
    return ok;
}

/* A plant's mesh: its foliage first, and then as much wood as the level has triangles left for. */
#include "tree/sketch.h"

#include "core/error.h"

#define DEEPEST_SHADE 127 /* of 255, so that the part stays the heaviest material */
#define SPARSE 0.4        /* foliage below which a crown is too open to be drawn as a solid */

static const uint32_t most_triangles[LW_TREE_LEVELS] = {20000, 3000, 480, 64};

/* Rounds to a grid far finer than any detail, which leaves neither denormals nor minus zero. */
static float tidy(double x)
{
    return (float)((x + 0x1p12) - 0x1p12);
}

uint32_t lwi_sketch_vertex(lwi_sketch *sketch, lwi_vec3 at, lwi_finish finish)
{
    lwi_draft *draft = sketch->draft;
    if (draft->vertex_count == draft->vertex_capacity && !sketch->failed)
        sketch->failed = !lwi_draft_reserve(draft, 1, 0);
    if (sketch->failed)
        return 0;
    const lw_tree *tree = sketch->tree;
    double length = lwi_length(finish.normal);
    lwi_vec3 normal = length > 1e-12 ? lwi_scale(finish.normal, 1 / length) : LWI_TREE_UP;
    uint8_t shade = (uint8_t)(DEEPEST_SHADE * lwi_clamp(finish.shade, 0, 1));
    draft->vertices[draft->vertex_count] = (lw_vertex){
        {lwi_tidy(tree->metres * lwi_clamp(at.x, tree->least.x, tree->most.x)),
         lwi_tidy(tree->metres * lwi_clamp(at.y, tree->least.y, tree->most.y)),
         lwi_tidy(tree->metres * lwi_clamp(at.z, tree->least.z, tree->most.z))},
        {tidy(normal.x), tidy(normal.y), tidy(normal.z)},
        {finish.part, LW_TREE_SHADE, finish.part, finish.part},
        {(uint8_t)(255 - shade), shade, 0, 0},
    };
    return draft->vertex_count++;
}

void lwi_sketch_triangle(lwi_sketch *sketch, uint32_t a, uint32_t b, uint32_t c)
{
    lwi_draft *draft = sketch->draft;
    if (draft->index_count + 3 > draft->index_capacity && !sketch->failed)
        sketch->failed = !lwi_draft_reserve(draft, 0, 3);
    if (sketch->failed)
        return;
    draft->indices[draft->index_count++] = a;
    draft->indices[draft->index_count++] = b;
    draft->indices[draft->index_count++] = c;
}

void lwi_sketch_band(lwi_sketch *sketch, uint32_t lower, uint32_t upper, uint32_t count,
                     bool closed)
{
    for (uint32_t i = 0; i + !closed < count; i++) {
        uint32_t next = i + 1 < count ? i + 1 : 0;
        lwi_sketch_triangle(sketch, lower + i, lower + next, upper + next);
        lwi_sketch_triangle(sketch, lower + i, upper + next, upper + i);
    }
}

bool lwi_sketch_is_solid(const lwi_sketch *sketch)
{
    return sketch->level >= 2 && sketch->tree->lobe_count && sketch->tree->foliage >= SPARSE;
}

static void sketch_foliage(lwi_sketch *sketch)
{
    const lw_tree *tree = sketch->tree;
    if (tree->frond_width > 0)
        lwi_sketch_fronds(sketch);
    else if (lwi_sketch_is_solid(sketch))
        lwi_sketch_masses(sketch);
    else if (tree->twig_count)
        lwi_sketch_leaves(sketch);
}

lw_status lw_tree_mesh(const lw_tree *tree, uint32_t level, lw_mesh *mesh, lw_error *error)
{
    LWI_REQUIRE(tree, error);
    LWI_REQUIRE(mesh, error);
    LWI_TRY(lwi_check_range("level", level, 0, LW_TREE_LEVELS - 1, error));
    lwi_sketch sketch = {tree, level, lwi_mesh_begin(mesh, (lwi_vec3){0, 0, 0}, false), false};
    size_t likely = most_triangles[level] / (tree->points ? 1 : 8);
    sketch.failed = !lwi_draft_reserve(sketch.draft, 3 * likely / 2, 3 * likely);
    sketch_foliage(&sketch);
    lwi_sketch_wood(&sketch, most_triangles[level]);
    return sketch.failed ? lwi_fail_memory(error) : lwi_mesh_finish(mesh, 0, error);
}

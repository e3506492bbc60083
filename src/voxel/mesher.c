/* The steps from a field to a chunk's mesh, and their memory. */
#include "voxel/mesher.h"

#include "voxel/edits/edits.h"
#include "voxel/layout.h"

#define CROSSING_ARRAYS 14

/* A snap is 2^-9 of the least power of two that holds a voxel. */
#define SNAP_SHARE 0x1p-9

lwi_mesher *lwi_mesher_create(lw_context *context)
{
    lwi_mesher *mesher = lwi_alloc(context, 1, sizeof *mesher);
    if (mesher) {
        memset(mesher, 0, offsetof(lwi_mesher, probes));
        mesher->context = context;
    }
    return mesher;
}

#define EACH_ARRAY(DO)                                                                             \
    DO(crossing_room), DO(cells), DO(perimeters), DO(nearby), DO(fine_table), DO(sums[0]),         \
        DO(sums[1]), DO(contacts), DO(contact_samples), DO(fine_edges), DO(squares), DO(outlines), \
        DO(segments), DO(rim), DO(splits), DO(rings), DO(strays), DO(depths)
#define FREE(array) lwi_free(self->array.at)
#define EMPTY(array) (mesher->array.count = 0)

void lwi_mesher_destroy(void *mesher)
{
    lwi_mesher *self = mesher;
    if (self)
        EACH_ARRAY(FREE);
    lwi_free(self);
}

static void begin(lwi_mesher *mesher, const lw_chunk *chunk, lw_mesh *mesh)
{
    EACH_ARRAY(EMPTY);
    mesher->has_sliver = false;
    mesher->chunk = *chunk;
    mesher->lattice.level = chunk->level;
    mesher->size = lwi_voxel_size(mesher->voxel, chunk->level);
    int exponent;
    double fraction = frexp(mesher->size, &exponent);
    mesher->snap = ldexp(SNAP_SHARE, exponent - (fraction == 0.5));
    for (int axis = 0; axis < 3; axis++) {
        mesher->lattice.first[axis] = (int64_t)chunk->index[axis] * LW_CHUNK_SIDE;
        mesher->lattice.count[axis] = LWI_CORNERS;
        double centre = lwi_world_place(mesher, axis, LWI_SPAN / 2, 0) / mesher->snap;
        mesher->origin[axis] = floor(centre + 0.5) * mesher->snap;
        mesher->centre[axis] = (float)(centre - floor(centre + 0.5));
    }
    const double *origin = mesher->origin;
    mesher->draft = lwi_mesh_begin(mesh, (lwi_vec3){origin[0], origin[1], origin[2]}, false);
}

static lw_status sample(lwi_mesher *mesher)
{
    const lw_voxel_desc *desc = &mesher->voxel->desc;
    lw_box box = lwi_chunk_box(mesher->voxel, &mesher->chunk, 0);
    mesher->has_normals = !desc->samples || lwi_edits_in(mesher->voxel, &box);
    const float *window = mesher->has_normals ? NULL : lwi_volume_window(desc, &mesher->lattice);
    const uint32_t *count = window ? desc->sample_count : mesher->lattice.count;
    mesher->samples = window ? window : mesher->room;
    mesher->stride[0] = 1;
    mesher->stride[1] = count[0];
    mesher->stride[2] = (size_t)count[0] * count[1];
    return window ? LW_OK
                  : lwi_sample_lattice(mesher->voxel, &mesher->lattice, &mesher->probes,
                                       mesher->room, mesher->error);
}

static bool make_room_for_crossings(lwi_mesher *mesher)
{
    lwi_crossings *all = &mesher->crossings;
    all->count = all->own + (uint32_t)mesher->fine_edges.count;
    size_t stride = (all->count | (LWI_SPARE - 1)) + 1 + LWI_SPARE;
    if (!LWI_RESERVE(mesher, mesher->crossing_room, CROSSING_ARRAYS * stride))
        return false;
    void *arrays[CROSSING_ARRAYS];
    for (size_t i = 0; i < CROSSING_ARRAYS; i++) {
        arrays[i] = mesher->crossing_room.at + i * stride;
        memset(mesher->crossing_room.at + i * stride + all->count, 0, LWI_SPARE * sizeof(uint32_t));
    }
    *all = (lwi_crossings){all->count,
                           all->own,
                           {arrays[0], arrays[1], arrays[2]},
                           arrays[3],
                           {arrays[4], arrays[5]},
                           arrays[6],
                           {arrays[7], arrays[8], arrays[9]},
                           arrays[10],
                           arrays[11],
                           arrays[12],
                           arrays[13]};
    memset(all->ring, 0xff, all->count * sizeof *all->ring);
    memset(all->vertex, 0xff, all->count * sizeof *all->vertex);
    return true;
}

static void list_fine_crossings(lwi_mesher *mesher)
{
    const lwi_crossings *all = &mesher->crossings;
    for (uint32_t i = all->own; i < all->count; i++) {
        const lwi_fine_edge *edge = &mesher->fine_edges.at[i - all->own];
        for (int axis = 0; axis < 3; axis++)
            all->corner[axis][i] = edge->corner[axis];
        all->axis[i] = edge->axis;
        all->ends[0][i] = edge->ends[0];
        all->ends[1][i] = edge->ends[1];
    }
}

static lw_status find_crossings(lwi_mesher *mesher, const lwi_scan_table *scan)
{
    mesher->simple_count = scan->classify(mesher);
    if (!LWI_RESERVE(mesher, mesher->cells, mesher->simple_count + LWI_SPARE))
        return lwi_fail_memory(mesher->error);
    scan->list_cells(mesher);
    if (!lwi_outline_cells(mesher) || !make_room_for_crossings(mesher))
        return lwi_fail_memory(mesher->error);
    scan->list_crossings(mesher);
    list_fine_crossings(mesher);

    if (mesher->voxel->desc.samples)
        LWI_PICK_KERNELS(lwi_differences, mesher->voxel->simd)->find(mesher);
    return mesher->has_normals ? LWI_PICK_KERNELS(lwi_roots, mesher->voxel->simd)->find(mesher)
                               : LW_OK;
}

static bool clear_sums(lwi_mesher *mesher, size_t count)
{
    for (int half = 0; half < 2; half++) {
        if (!LWI_RESERVE(mesher, mesher->sums[half], count))
            return false;
        memset(mesher->sums[half].at + mesher->sums[half].count, 0, count * sizeof(lwi_sums));
        mesher->sums[half].count += count;
    }
    return true;
}

static bool make_room_for_mesh(lwi_mesher *mesher)
{
    size_t patches = mesher->cells.count, rings = mesher->rings.count, rim = mesher->rim.count;
    size_t vertices = patches + mesher->splits.count + rings + 3 * rim + LWI_SPARE;
    size_t triangles = 2 * ((size_t)mesher->crossings.own + rim) + 8 * rings;
    if (!clear_sums(mesher, LWI_SPARE) || !LWI_RESERVE(mesher, mesher->cells, LWI_SPARE) ||
        !LWI_RESERVE(mesher, mesher->strays, patches + LWI_SPARE) ||
        !LWI_RESERVE(mesher, mesher->depths, vertices) ||
        !lwi_draft_reserve(mesher->draft, vertices, 3 * triangles))
        return false;
    memset(mesher->cells.at + patches, 0, LWI_SPARE * sizeof *mesher->cells.at);
    memset(mesher->depths.at, 0, vertices);
    return true;
}

static lw_status contour(lwi_mesher *mesher, const lw_chunk_layout *layout)
{
    const lwi_scan_table *scan = LWI_PICK_KERNELS(lwi_scan, mesher->voxel->simd);
    const lwi_qef_table *qef = LWI_PICK_KERNELS(lwi_qef, mesher->voxel->simd);
    LWI_TRY(sample(mesher));
    LWI_TRY(lwi_sample_seams(mesher, layout));
    if (!scan->find_signs(mesher) && !mesher->contacts.count)
        return LW_OK;
    LWI_TRY(find_crossings(mesher, scan));
    if (!clear_sums(mesher, 1 + (size_t)mesher->simple_count) || !lwi_trace_patches(mesher) ||
        !make_room_for_mesh(mesher))
        return lwi_fail_memory(mesher->error);
    qef->gather(mesher);
    qef->solve(mesher);
    LWI_TRY(lwi_settle_vertices(mesher));
    lwi_draw_quads(mesher);
    lwi_draw_rim(mesher);
    lwi_mend_slivers(mesher);
    return lwi_paint_vertices(mesher);
}

lw_status lwi_mesh_chunk(lwi_mesher *mesher, const lw_voxel *voxel, const lw_chunk_layout *layout,
                         const lw_chunk *chunk, double max_error, lw_mesh *mesh, lw_error *error)
{
    mesher->voxel = voxel;
    mesher->error = error;
    begin(mesher, chunk, mesh);
    LWI_TRY(contour(mesher, layout));
    return lwi_mesh_finish(mesh, max_error * mesher->size, error);
}

lw_status lwi_check_max_error(double max_error, lw_error *error)
{
    return lwi_check_range("max_error", max_error, 0, LW_CHUNK_SIDE, error);
}

lw_status lw_voxel_mesh(const lw_voxel *voxel, const lw_chunk_layout *layout, const lw_chunk *chunk,
                        double max_error, lw_mesh *mesh, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(chunk, error);
    LWI_REQUIRE(mesh, error);
    LWI_TRY(lwi_check_max_error(max_error, error));
    LWI_TRY(lwi_check_chunk(layout, chunk, error));
    if (!mesh->workshop) {
        mesh->workshop = lwi_mesher_create(mesh->draft.context);
        mesh->close_workshop = lwi_mesher_destroy;
    }
    if (!mesh->workshop)
        return lwi_fail_memory(error);
    return lwi_mesh_chunk(mesh->workshop, voxel, layout, chunk, max_error, mesh, error);
}

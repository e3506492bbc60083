/* Meshes of the fluids, by marching cubes over a sheet. Vertices lie on the lattice's edges, so a
 * mesh ends on its chunk's faces, and a level surface meets that of any other level. */
#include "voxel/fluids/sheet.h"
#include "voxel/layout.h"

/* Points beyond a chunk's: one for normals, one for the fluid that shapes those, and the rim. */
#define MARGIN 3
/* A vertex keeps this share of its edge from either end, so that no triangle lacks area. */
#define CLEARANCE (1.0 / 512)
/* How far from solid ground a surface leaves it, toward dry air. */
#define TOE 0.05
/* Positions are multiples of a power of two near this share of a cell. */
#define PRECISION (1.0 / 4096)

typedef struct meshing {
    const lw_voxel *voxel;
    lw_error *error;
    lwi_draft *draft;
    lwi_sheet sheet;
    int64_t corner[3]; /* The chunk's first cell. */
    double quantum;    /* Metres. */
    uint32_t kind;
    uint32_t *vertices; /* For each point's three edges: a vertex plus 1, or 0. */
    struct sampling {
        lwi_bed bed;
        lwi_bed_room room;
    } * sampling;
    int64_t least[2][3], most[2][3]; /* Of the bricks that hold each kind, in the sheet's cells. */
} meshing;

static int64_t coarse_cell(int64_t cell, uint32_t level)
{
    return (cell + ((int64_t)1 << level >> 1)) >> level;
}

static void measure_brick(lwi_brick *brick, void *user)
{
    meshing *m = user;
    for (int kind = 0; kind < 2; kind++) {
        for (int axis = 0; axis < 3 && brick->held[kind]; axis++) {
            int64_t first = (int64_t)brick->key.at[axis] * LWI_BRICK_SIDE;
            int64_t least = coarse_cell(first, m->sheet.level);
            int64_t most = coarse_cell(first + LWI_BRICK_SIDE - 1, m->sheet.level);
            m->least[kind][axis] = LWI_MIN(m->least[kind][axis], least);
            m->most[kind][axis] = LWI_MAX(m->most[kind][axis], most);
        }
    }
}

/* A coarse point has the highest level among its cells. Their beds are not sampled, so water is
 * taken to lie in open cells, and lava, which coats the ground, in cells that are half closed. */
static void add_coarsely(const meshing *m, const int64_t cell[3], int32_t amount)
{
    uint32_t level = m->sheet.level;
    const int64_t coarse[3] = {coarse_cell(cell[0], level), coarse_cell(cell[1], level),
                               coarse_cell(cell[2], level)};
    lwi_sheet_point *point = lwi_sheet_at(&m->sheet, coarse, 1);
    if (!point)
        return;
    int64_t top = lwi_cell_height(m->voxel, cell) + LWI_FULL / 2;
    int32_t room = LWI_MAX((m->kind ? LWI_FULL / 2 : LWI_FULL) - amount, 0);
    int32_t own = (int32_t)(((top - room) >> level) - m->sheet.base);
    point->level = point->amount ? LWI_MAX(point->level, own) : own;
    point->amount = LWI_FULL;
}

static void add_brick(lwi_brick *brick, void *user)
{
    const meshing *m = user;
    for (uint32_t i = 0; brick->held[m->kind] && i < LWI_BRICK_CELLS; i++) {
        uint32_t cell = brick->contents.cells[i];
        if (!cell || cell >> 15 != m->kind)
            continue;
        int64_t place[3];
        lwi_cell_place(brick->key, i, place);
        lwi_sheet_point *point = m->sheet.level ? NULL : lwi_sheet_at(&m->sheet, place, 1);
        if (point)
            point->amount = cell & LWI_MOST_AMOUNT;
        else if (m->sheet.level)
            add_coarsely(m, place, (int32_t)(cell & LWI_MOST_AMOUNT));
    }
}

static lw_status bed_at(void *user, lwi_brick_key key, const lwi_bed **bed)
{
    meshing *m = user;
    const lwi_brick *brick = m->sheet.level ? NULL : lwi_find_brick(m->voxel->fluids, key);
    *bed = brick && brick->bed ? brick->bed : &m->sampling->bed;
    if (brick && brick->bed)
        return LW_OK;
    return lwi_sample_bed(m->voxel, key, m->sheet.level, &m->sampling->room, &m->sampling->bed,
                          m->error);
}

/* From the neighbours that have values. */
static lwi_vec3 slope_at(const lwi_sheet *sheet, const lwi_sheet_point *point)
{
    double slope[3];
    for (int axis = 0; axis < 3; axis++) {
        int32_t stride = lwi_sheet_stride(sheet, axis);
        const lwi_sheet_point *before = point[-stride].flags ? point - stride : point;
        const lwi_sheet_point *after = point[stride].flags ? point + stride : point;
        slope[axis] =
            ((double)after->value - before->value) / (before != point && after != point ? 2 : 1);
    }
    return (lwi_vec3){slope[0], slope[1], slope[2]};
}

static double crossing(const lwi_sheet_point *from, const lwi_sheet_point *to)
{
    const lwi_sheet_point *inside = from->value < 0 ? from : to,
                          *outside = from->value < 0 ? to : from;
    double share = inside->value / ((double)inside->value - outside->value);
    bool apart =
        outside->surface < inside->surface - LWI_RIPPLE && !(outside->flags & LWI_SHEET_SOLID);
    if ((outside->flags & LWI_SHEET_UNSETTLED || apart) && !inside->amount &&
        !(inside->flags & LWI_SHEET_RESERVOIR))
        share = LWI_MIN(share, TOE);
    share = lwi_clamp(share, CLEARANCE, 1 - CLEARANCE);
    return inside == from ? share : 1 - share;
}

static double snapped(const meshing *m, double metres)
{
    return floor(metres / m->quantum + 0.5) * m->quantum;
}

/* Room has been made. */
static uint32_t vertex_on(meshing *m, int32_t place, int axis)
{
    uint32_t *known = &m->vertices[3 * place + axis];
    if (*known)
        return *known - 1;
    const lwi_sheet *sheet = &m->sheet;
    const lwi_sheet_point *from = sheet->points + place, *to = from + lwi_sheet_stride(sheet, axis);
    double share = crossing(from, to), size = lwi_voxel_size(m->voxel, sheet->level);
    lwi_vec3 normal = lwi_unit(lwi_add(lwi_scale(slope_at(sheet, from), 1 - share),
                                       lwi_scale(slope_at(sheet, to), share)));
    double normals[3] = {normal.x, normal.y, normal.z};
    if (lwi_dot(normal, normal) < 0.5)
        normals[axis] = from->value < 0 ? 1 : -1;
    const double origin[3] = {m->draft->origin.x, m->draft->origin.y, m->draft->origin.z};
    lw_vertex *vertex = &m->draft->vertices[m->draft->vertex_count];
    *vertex = (lw_vertex){.material = {(uint8_t)(LW_FLUID_WATER + m->kind)}, .weight = {255}};
    bool from_flows = from->amount && (from->value < 0 || !to->amount);
    int64_t wet[3];
    for (int k = 0; k < 3; place /= sheet->count[k++]) {
        int64_t cell = sheet->first[k] + place % sheet->count[k];
        vertex->position[k] =
            (float)(snapped(m, ((double)cell + (k == axis ? share : 0)) * size) - origin[k]);
        vertex->normal[k] = lwi_tidy(normals[k]);
        wet[k] = (cell + (k == axis && !from_flows)) * ((int64_t)1 << sheet->level);
    }
    lwi_flow_at(m->voxel, lwi_find_brick(m->voxel->fluids, lwi_key_of(wet)), lwi_index_of(wet),
                m->draft->flow + 3 * (size_t)m->draft->vertex_count);
    *known = ++m->draft->vertex_count;
    return *known - 1;
}

/* An edge is its lower corner times 3, plus its axis. Each that is crossed gets the next round its
 * polygon. Where a face leaves a choice the fluid is joined, so that a thin stream stays whole. */
static uint32_t link_edges(uint32_t inside, uint8_t next[24])
{
    /* Counter-clockwise from outside. */
    static const uint8_t FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                        {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    uint32_t crossed = 0;
    for (int face = 0; face < 6; face++) {
        uint8_t left = 0;
        for (int i = 0; i < 8; i++) {
            uint32_t a = FACES[face][i & 3], b = FACES[face][(i + 1) & 3];
            uint8_t edge = (uint8_t)(3 * (a & b) + ((a ^ b) >> 1));
            if (inside >> a & ~inside >> b & 1) {
                left = edge;
            } else if (i >= 4 && inside >> b & ~inside >> a & 1) {
                next[edge] = left;
                crossed |= 1u << edge;
            }
        }
    }
    return crossed;
}

static bool march_cube(meshing *m, int32_t place, const int32_t offsets[8])
{
    uint32_t inside = 0, any = 0, all = UINT32_MAX;
    int wet = 0, reservoirs = 0;
    for (int i = 0; i < 8; i++) {
        const lwi_sheet_point *point = &m->sheet.points[place + offsets[i]];
        if (!point->flags)
            return true;
        inside |= (uint32_t)(point->value < 0) << i;
        any |= point->flags;
        all &= point->flags;
        wet += point->amount != 0;
        reservoirs += (point->flags & LWI_SHEET_RESERVOIR) != 0;
    }
    /* The terrain has its own mesh for a reservoir. */
    bool doubles = !m->kind && reservoirs && (!wet || !(any & LWI_SHEET_UNSETTLED));
    if (inside == 0 || inside == 255 || doubles || all & LWI_SHEET_SOLID)
        return true;
    if (!lwi_draft_reserve(m->draft, 12, 30))
        return false;
    uint8_t next[24];
    uint32_t crossed = link_edges(inside, next);
    for (uint32_t start = 0; crossed; start++) {
        uint32_t ring[12], count = 0;
        for (uint32_t edge = start; crossed >> edge & 1; edge = next[edge]) {
            crossed ^= 1u << edge;
            ring[count++] = vertex_on(m, place + offsets[edge / 3], (int)(edge % 3));
        }
        for (uint32_t i = 2; i < count; i++) {
            const uint32_t triangle[3] = {ring[0], ring[i - 1], ring[i]};
            memcpy(m->draft->indices + m->draft->index_count, triangle, sizeof triangle);
            m->draft->index_count += 3;
        }
    }
    return true;
}

static bool march(meshing *m)
{
    const lwi_sheet *sheet = &m->sheet;
    int32_t offsets[8], from[3], to[3];
    for (int i = 0; i < 8; i++)
        offsets[i] = (i & 1) + ((i >> 1 & 1) + (i >> 2) * sheet->count[1]) * sheet->count[0];
    for (int axis = 0; axis < 3; axis++) {
        int32_t corner = (int32_t)(m->corner[axis] - sheet->first[axis]);
        from[axis] = LWI_MAX(corner, 1);
        to[axis] = LWI_MIN(corner + LW_CHUNK_SIDE, sheet->count[axis] - 2);
    }
    for (int32_t z = from[2]; z < to[2]; z++) {
        for (int32_t y = from[1]; y < to[1]; y++) {
            for (int32_t x = from[0]; x < to[0]; x++) {
                if (!march_cube(m, (z * sheet->count[1] + y) * sheet->count[0] + x, offsets))
                    return false;
            }
        }
    }
    return true;
}

static lw_status mesh_kind(meshing *m, const lwi_brick_range *range, lw_mesh *mesh)
{
    lwi_sheet *sheet = &m->sheet;
    for (int axis = 0; axis < 3; axis++) {
        int64_t least = m->least[m->kind][axis], most = m->most[m->kind][axis];
        if (least > most)
            return LW_OK;
        sheet->first[axis] = LWI_MAX(least - 2, m->corner[axis] - MARGIN);
        most = LWI_MIN(most + 2, m->corner[axis] + LW_CHUNK_SIDE + MARGIN);
        if (most < sheet->first[axis])
            return LW_OK;
        sheet->count[axis] = (int32_t)(most - sheet->first[axis] + 1);
    }
    size_t count = lwi_sheet_size(sheet), map_size = 3 * count * sizeof *m->vertices;
    m->sampling =
        lwi_mesh_room(mesh, sizeof *m->sampling + count * sizeof *sheet->points + map_size);
    if (!m->sampling)
        return lwi_fail_memory(m->error);
    sheet->points = (lwi_sheet_point *)(m->sampling + 1);
    m->vertices = memset(sheet->points + count, 0, map_size);
    lwi_sheet_clear(m->voxel, sheet);
    lwi_visit_bricks(m->voxel->fluids, range, add_brick, m);
    LWI_TRY(lwi_sheet_shape(sheet, m->kind == 0, bed_at, m));
    return march(m) ? LW_OK : lwi_fail_memory(m->error);
}

lw_status lw_fluid_mesh(const lw_voxel *voxel, const lw_chunk *chunk, lw_mesh *mesh,
                        lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(chunk, error);
    LWI_REQUIRE(mesh, error);
    LWI_TRY(lwi_check_chunk(NULL, chunk, error));
    meshing m = {voxel, error, .sheet = {.level = chunk->level}};
    int exponent;
    frexp(lwi_voxel_size(voxel, chunk->level) * PRECISION, &exponent);
    m.quantum = ldexp(0.5, exponent);
    for (int axis = 0; axis < 3; axis++) {
        m.corner[axis] = (int64_t)chunk->index[axis] * LW_CHUNK_SIDE;
        m.least[0][axis] = m.least[1][axis] = INT64_MAX;
        m.most[0][axis] = m.most[1][axis] = INT64_MIN;
    }
    lw_box box = lwi_chunk_box(voxel, chunk, 0);
    m.draft = lwi_mesh_begin(
        mesh,
        (lwi_vec3){snapped(&m, box.least[0]), snapped(&m, box.least[1]), snapped(&m, box.least[2])},
        true);
    box = lwi_chunk_box(voxel, chunk, MARGIN);
    lwi_brick_range range = lwi_bricks_near(voxel, &box, 0);
    if (voxel->fluids)
        lwi_visit_bricks(voxel->fluids, &range, measure_brick, &m);
    for (; m.kind < 2; m.kind++)
        LWI_TRY(mesh_kind(&m, &range, mesh));
    return lwi_mesh_finish(mesh, 0, error);
}

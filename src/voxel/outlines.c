/* Listing the crossings round each square of a cell. A square or an edge is halved for as long as a
 * contact has a sample at its middle. */
#include "core/random.h"
#include "voxel/mesher.h"

static float density_at(const lwi_mesher *mesher, const int32_t place[3])
{
    float density = 0;
    if ((place[0] | place[1] | place[2]) % LWI_STEPS == 0)
        return lwi_own_sample(mesher, (uint32_t)place[0] / LWI_STEPS,
                              (uint32_t)place[1] / LWI_STEPS, (uint32_t)place[2] / LWI_STEPS);
    lwi_fine_sample(mesher, place, &density);
    return density;
}

/* The entry for an edge in the table of fine edges, or the free one where it belongs. */
static uint32_t *find_edge(const lwi_mesher *mesher, const lwi_fine_edge *edge)
{
    uint64_t key = edge->axis;
    for (int axis = 0; axis < 3; axis++)
        key = key << 16 | (uint32_t)edge->corner[axis];
    for (size_t at = (size_t)lwi_mix(key);; at++) {
        uint32_t *entry = &mesher->fine_table.at[at & (mesher->fine_table.count - 1)];
        if (*entry == LWI_NONE)
            return entry;
        const lwi_fine_edge *known = &mesher->fine_edges.at[*entry];
        if (known->axis == edge->axis && !memcmp(known->corner, edge->corner, sizeof edge->corner))
            return entry;
    }
}

static bool widen_table(lwi_mesher *mesher)
{
    size_t more = mesher->fine_table.count ? 3 * mesher->fine_table.count : 1024;
    if (!LWI_RESERVE(mesher, mesher->fine_table, more))
        return false;
    mesher->fine_table.count += more;
    memset(mesher->fine_table.at, 0xff, mesher->fine_table.count * sizeof *mesher->fine_table.at);
    for (uint32_t i = 0; i < mesher->fine_edges.count; i++)
        *find_edge(mesher, &mesher->fine_edges.at[i]) = i;
    return true;
}

static uint32_t own_crossing(const lwi_mesher *mesher, int axis, uint32_t x, uint32_t y, uint32_t z)
{
    uint64_t before = lwi_crossed_edges(mesher, axis, y, z) & (((uint64_t)1 << x) - 1);
    return mesher->first_crossing[axis][z][y] + lwi_count_bits(before);
}

/* The number of an edge's crossing; LWI_NONE if memory is short. */
static uint32_t crossing_on(lwi_mesher *mesher, const lwi_fine_edge *edge)
{
    if (edge->depth == 0)
        return own_crossing(mesher, edge->axis, (uint32_t)edge->corner[0] / LWI_STEPS,
                            (uint32_t)edge->corner[1] / LWI_STEPS,
                            (uint32_t)edge->corner[2] / LWI_STEPS);
    if (!LWI_RESERVE(mesher, mesher->fine_edges, 1) ||
        (2 * mesher->fine_edges.count >= mesher->fine_table.count && !widen_table(mesher)))
        return LWI_NONE;
    uint32_t *entry = find_edge(mesher, edge);
    if (*entry == LWI_NONE) {
        *entry = (uint32_t)mesher->fine_edges.count;
        mesher->fine_edges.at[mesher->fine_edges.count++] = *edge;
    }
    return mesher->crossings.own + *entry;
}

static bool walk_edge(lwi_mesher *mesher, const lwi_fine_edge *edge, bool backward)
{
    if (edge->depth < LW_CHUNK_MAX_LEVEL_STEP) {
        lwi_fine_edge halves[2] = {*edge, *edge};
        halves[0].depth = ++halves[1].depth;
        halves[1].corner[edge->axis] += LWI_STEPS >> halves[1].depth;
        if (lwi_fine_sample(mesher, halves[1].corner, &halves[1].ends[0])) {
            halves[0].ends[1] = halves[1].ends[0];
            return walk_edge(mesher, &halves[backward], backward) &&
                   walk_edge(mesher, &halves[!backward], backward);
        }
    }
    if (lwi_is_solid(edge->ends[0]) == lwi_is_solid(edge->ends[1]))
        return true;
    uint32_t crossing = crossing_on(mesher, edge);
    if (crossing == LWI_NONE || !LWI_RESERVE(mesher, mesher->perimeters, 1))
        return false;
    mesher->perimeters.at[mesher->perimeters.count++] = crossing;
    return true;
}

static bool walk_perimeter(lwi_mesher *mesher, lwi_square square)
{
    int u = (square.axis + 1) % 3, v = (square.axis + 2) % 3;
    int32_t corners[4][3], side = LWI_STEPS >> square.depth;
    float densities[4];
    for (int k = 0; k < 4; k++) {
        memcpy(corners[k], square.corner, sizeof square.corner);
        corners[k][u] += k == 1 || k == 2 ? side : 0;
        corners[k][v] += k >= 2 ? side : 0;
        densities[k] = density_at(mesher, corners[k]);
    }
    square.starts_solid = lwi_is_solid(densities[0]);
    square.first = (uint32_t)mesher->perimeters.count;
    for (int k = 0; k < 4; k++) {
        int low = k < 2 ? k : (k + 1) % 4, high = k < 2 ? k + 1 : k;
        lwi_fine_edge edge = {{corners[low][0], corners[low][1], corners[low][2]},
                              (uint16_t)(k % 2 ? v : u),
                              square.depth,
                              {densities[low], densities[high]}};
        if (!walk_edge(mesher, &edge, k >= 2))
            return false;
    }
    square.count = (uint32_t)mesher->perimeters.count - square.first;
    if (!LWI_RESERVE(mesher, mesher->squares, 1))
        return false;
    mesher->squares.at[mesher->squares.count] = square;
    mesher->squares.count += square.count > 0;
    return true;
}

/* As walk_perimeter(), from the sign bits alone, for a square that no contact touches. */
static bool walk_plain_square(lwi_mesher *mesher, lwi_square square)
{
    if (!LWI_RESERVE(mesher, mesher->perimeters, 4) || !LWI_RESERVE(mesher, mesher->squares, 1))
        return false;
    int axes[2] = {(square.axis + 1) % 3, (square.axis + 2) % 3};
    uint32_t u = 1u << 8 * axes[0], v = 1u << 8 * axes[1], lowest = 0, signs = 0;
    for (int axis = 0; axis < 3; axis++)
        lowest |= (uint32_t)square.corner[axis] / LWI_STEPS << 8 * axis;
    const uint32_t corners[4] = {lowest, lowest + u, lowest + u + v, lowest + v};
    const uint32_t starts[4] = {lowest, lowest + u, lowest + v, lowest};
    for (int k = 0; k < 4; k++)
        signs |= (uint32_t)(mesher->solid[corners[k] >> 16][corners[k] >> 8 & 255] >>
                                (corners[k] & 255) &
                            1)
                 << k;
    square.starts_solid = signs & 1;
    square.first = (uint32_t)mesher->perimeters.count;
    for (uint32_t sides = (signs ^ (signs >> 1 | signs << 3)) & 15; sides; sides &= sides - 1) {
        uint32_t k = lwi_lowest_bit(sides), at = starts[k];
        mesher->perimeters.at[square.first + square.count++] =
            own_crossing(mesher, axes[k % 2], at & 255, at >> 8 & 255, at >> 16);
    }
    mesher->perimeters.count += square.count;
    mesher->squares.at[mesher->squares.count] = square;
    mesher->squares.count += square.count > 0;
    return true;
}

static lwi_square quarter_of(lwi_square square, int which)
{
    int32_t side = LWI_STEPS >> ++square.depth;
    square.corner[(square.axis + 1) % 3] += which & 1 ? side : 0;
    square.corner[(square.axis + 2) % 3] += which & 2 ? side : 0;
    return square;
}

static bool walk_square(lwi_mesher *mesher, lwi_square square)
{
    float middle;
    if (!mesher->nearby.count)
        return walk_plain_square(mesher, square);
    if (square.depth == LW_CHUNK_MAX_LEVEL_STEP)
        return walk_perimeter(mesher, square);
    lwi_square last = quarter_of(square, 3);
    if (!lwi_fine_sample(mesher, last.corner, &middle))
        return walk_perimeter(mesher, square);
    for (int which = 0; which < 4; which++) {
        if (!walk_square(mesher, quarter_of(square, which)))
            return false;
    }
    return true;
}

static bool outline_cell(lwi_mesher *mesher, uint32_t x, uint32_t y, uint32_t z)
{
    lwi_outline outline = {x | y << 8 | z << 16, (uint32_t)mesher->squares.count, 0};
    bool rough = mesher->rough[z][y] >> x & 1;
    int32_t corner[3];
    lwi_cell_corner(outline.cell, corner);
    mesher->nearby.count = 0;
    if (rough)
        mesher->map[LWI_MAP_PLACE(x, y, z)] = 0;
    if (!LWI_RESERVE(mesher, mesher->outlines, 1) ||
        ((mesher->touched[z][y] >> x & 1) && !lwi_find_nearby(mesher, corner)))
        return false;
    uint32_t faces = rough ? 63 : 0;
    for (int face = 0; face < 6; face++)
        faces |= (uint32_t)(corner[face / 2] == face % 2 * (LWI_SPAN - LWI_STEPS)) << face;
    for (; faces; faces &= faces - 1) {
        int axis = (int)lwi_lowest_bit(faces) / 2, high = (int)lwi_lowest_bit(faces) % 2;
        lwi_square square = {
            {corner[0], corner[1], corner[2]}, .axis = (uint8_t)axis, .high = high};
        square.corner[axis] += high ? LWI_STEPS : 0;
        if (!walk_square(mesher, square))
            return false;
    }
    outline.count = (uint32_t)mesher->squares.count - outline.first;
    mesher->outlines.at[mesher->outlines.count++] = outline;
    return true;
}

bool lwi_outline_cells(lwi_mesher *mesher)
{
    const uint32_t last = LW_CHUNK_SIDE - 1;
    for (uint32_t z = 0; z <= last; z++) {
        for (uint32_t y = 0; y <= last; y++) {
            uint32_t outermost = y && z && y < last && z < last ? 1u | 1u << last : UINT32_MAX;
            uint32_t cells = mesher->rough[z][y] | (mesher->active[z][y] & outermost);
            for (; cells; cells &= cells - 1) {
                if (!outline_cell(mesher, lwi_lowest_bit(cells), y, z))
                    return false;
            }
        }
    }
    return true;
}

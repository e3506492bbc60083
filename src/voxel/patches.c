/* Pairing a square's crossings into segments, and closing a rough cell's segments into patches. */
#include "voxel/mesher.h"

/* How far each of two crossings lies from the other's plane. */
static float mismatch(const lwi_mesher *mesher, const lwi_square *square, uint32_t a, uint32_t b)
{
    float from[3], to[3], normals[2][3], off[2] = {0, 0};
    lwi_crossing_offset(mesher, a, square->corner, from);
    lwi_crossing_offset(mesher, b, square->corner, to);
    lwi_crossing_normal(mesher, a, normals[0]);
    lwi_crossing_normal(mesher, b, normals[1]);
    for (int axis = 0; axis < 3; axis++) {
        off[0] += normals[0][axis] * (to[axis] - from[axis]);
        off[1] += normals[1][axis] * (to[axis] - from[axis]);
    }
    return fabsf(off[0]) + fabsf(off[1]);
}

/* Neighbours round the square pair up, starting with the first crossing or with the second. It is
 * decided from the square alone, so the cells on both sides agree. */
static uint32_t first_paired(const lwi_mesher *mesher, const lwi_square *square)
{
    const uint32_t *round = mesher->perimeters.at + square->first;
    float total[2] = {0, 0};
    for (uint32_t i = 0; i < square->count && square->count > 2; i++)
        total[i % 2] += mismatch(mesher, square, round[i], round[(i + 1) % square->count]);
    return total[1] < total[0];
}

static bool list_segments(lwi_mesher *mesher, const lwi_outline *outline)
{
    mesher->segments.count = 0;
    for (uint32_t index = outline->first; index < outline->first + outline->count; index++) {
        const lwi_square *square = &mesher->squares.at[index];
        const uint32_t *round = mesher->perimeters.at + square->first;
        if (!LWI_RESERVE(mesher, mesher->segments, square->count / 2))
            return false;
        for (uint32_t i = first_paired(mesher, square); i < square->count; i += 2) {
            uint32_t ends[2] = {round[i], round[i + 1 < square->count ? i + 1 : 0]};
            bool enters_solid = square->starts_solid == i % 2,
                 forward = enters_solid == square->high;
            mesher->segments.at[mesher->segments.count++] =
                (lwi_segment){ends[!forward], ends[forward], index, LWI_NONE};
        }
    }
    return true;
}

/* Room for it has been made. */
static lwi_ring_of_four *ring_round(lwi_mesher *mesher, uint32_t crossing)
{
    uint32_t *place = &mesher->crossings.ring[crossing];
    if (*place == LWI_NONE) {
        *place = (uint32_t)mesher->rings.count++;
        memset(&mesher->rings.at[*place], 0xff, sizeof *mesher->rings.at);
    }
    return &mesher->rings.at[*place];
}

/* Which of the four round a crossing a cell is. */
static uint32_t quadrant(const lwi_crossings *all, uint32_t crossing, const int32_t cell[3])
{
    int u = (all->axis[crossing] + 1) % 3, v = (all->axis[crossing] + 2) % 3;
    uint32_t past_u = cell[u] >= all->corner[u][crossing];
    return cell[v] >= all->corner[v][crossing] ? 3 - past_u : past_u;
}

/* The cell below the square does this for both. */
static void split_segment(lwi_mesher *mesher, const lwi_segment *segment, const int32_t cell[3])
{
    const lwi_crossings *all = &mesher->crossings;
    for (int end = 0; end < 2; end++) {
        uint32_t crossing = end ? segment->to : segment->from, k = quadrant(all, crossing, cell);
        bool faces_u = mesher->squares.at[segment->square].axis == (all->axis[crossing] + 1) % 3;
        uint32_t face = faces_u ? (k == 0 ? 0 : 2) : (k == 1 ? 1 : 3);
        ring_round(mesher, crossing)->split[face] = (uint32_t)mesher->splits.count;
    }
    mesher->splits.at[mesher->splits.count++] = *segment;
}

static void add_plane(const lwi_mesher *mesher, uint32_t crossing, lwi_sums halves[2])
{
    static const int32_t centre[3] = {LWI_SPAN / 2, LWI_SPAN / 2, LWI_SPAN / 2};
    float place[3], normal[3], reach = 0;
    lwi_crossing_offset(mesher, crossing, centre, place);
    lwi_crossing_normal(mesher, crossing, normal);
    for (int axis = 0; axis < 3; axis++) {
        place[axis] /= LWI_STEPS;
        reach += normal[axis] * place[axis];
    }
    const float terms[16] = LWI_QEF_TERMS(normal, place, reach, 1);
    for (int i = 0; i < 16; i++)
        halves[i / 8].term[i % 8] += terms[i];
}

static void close_loop(lwi_mesher *mesher, uint32_t cell, lwi_segment *segment)
{
    const lwi_crossings *all = &mesher->crossings;
    int32_t corner[3];
    lwi_cell_corner(cell, corner);
    uint32_t patch = (uint32_t)mesher->cells.count++;
    mesher->cells.at[patch] = cell;
    lwi_sums halves[2] = {{{0}}, {{0}}};
    for (; segment->patch == LWI_NONE; segment = &mesher->segments.at[all->leaving[segment->to]]) {
        const lwi_square *square = &mesher->squares.at[segment->square];
        segment->patch = patch;
        add_plane(mesher, segment->from, halves);
        ring_round(mesher, segment->from)->patch[quadrant(all, segment->from, corner)] = patch;
        if (square->count > 2 && square->high && !lwi_on_rim(square))
            split_segment(mesher, segment, corner);
    }
    for (int half = 0; half < 2; half++)
        mesher->sums[half].at[mesher->sums[half].count++] = halves[half];
}

static bool trace_rough_cell(lwi_mesher *mesher, uint32_t cell)
{
    size_t count = mesher->segments.count;
    if (!LWI_RESERVE(mesher, mesher->cells, count) ||
        !LWI_RESERVE(mesher, mesher->sums[0], count) ||
        !LWI_RESERVE(mesher, mesher->sums[1], count) ||
        !LWI_RESERVE(mesher, mesher->rings, count) || !LWI_RESERVE(mesher, mesher->splits, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        mesher->crossings.leaving[mesher->segments.at[i].from] = i;
    for (size_t i = 0; i < count; i++) {
        if (mesher->segments.at[i].patch == LWI_NONE)
            close_loop(mesher, cell, &mesher->segments.at[i]);
    }
    return true;
}

bool lwi_trace_patches(lwi_mesher *mesher)
{
    for (size_t i = 0; i < mesher->outlines.count; i++) {
        const lwi_outline *outline = &mesher->outlines.at[i];
        uint32_t cell = outline->cell;
        uint32_t entry = mesher->map[LWI_MAP_PLACE(cell & 255, cell >> 8 & 255, cell >> 16)];
        if (!list_segments(mesher, outline) || (!entry && !trace_rough_cell(mesher, cell)) ||
            !LWI_RESERVE(mesher, mesher->rim, mesher->segments.count))
            return false;
        for (size_t k = 0; k < mesher->segments.count; k++) {
            lwi_segment segment = mesher->segments.at[k];
            segment.patch = entry ? entry - 1 : segment.patch;
            if (lwi_on_rim(&mesher->squares.at[segment.square]))
                mesher->rim.at[mesher->rim.count++] = segment;
        }
    }
    return true;
}

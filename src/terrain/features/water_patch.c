/* The triangles of a patch: two for a cell, and few for a square of open, still water.
 *
 * A square keeps every corner on its sides that a neighbour uses, so there is no T-junction. It
 * lies wholly inside the box, so the cuts that other boxes must meet are those of single cells. */
#include "terrain/features/water_patch.h"

/* Cells along the largest square's side. */
#define LARGEST 32

/* The most that a square may sag below a sphere, as a share of the resolution. */
#define SAG 0.06

/* What is known of a corner, and of the cell that starts at it. */
enum {
    STILL = 1,
    USED = 2,
    COVERED = 4
};

typedef struct tiling {
    lwi_water_clip *clip;
    lwi_water_patch *patch;
    bool mirrored;
    uint8_t marks[LWI_PATCH_CORNERS];
    uint8_t sides[LWI_PATCH_CORNERS]; /* Of the square that starts here, or 0. */
} tiling;

static bool is_still(const tiling *t, uint32_t corner)
{
    const lwi_water_vertex *vertex = &t->patch->vertices[corner];
    bool still = t->patch->wet[corner] == LWI_CORNER_WET && vertex->kind != LW_WATER_RIVER;
    for (int axis = 0; axis < 3 && still; axis++)
        still = vertex->flow[axis] == 0 && vertex->at[axis] >= t->clip->least[axis] &&
                vertex->at[axis] <= t->clip->most[axis];
    return still;
}

static bool is_open(const tiling *t, uint32_t first, uint32_t side)
{
    const lwi_water_vertex *vertices = t->patch->vertices;
    for (uint32_t row = 0; row <= side; row++) {
        for (uint32_t column = 0; column <= side; column++) {
            uint32_t corner = first + row * t->patch->columns + column;
            if (!(t->marks[corner] & STILL) || vertices[corner].level != vertices[first].level ||
                vertices[corner].kind != vertices[first].kind ||
                (row < side && column < side && (t->marks[corner] & COVERED)))
                return false;
        }
    }
    return true;
}

static bool shows_water(const tiling *t, uint32_t cell)
{
    const uint8_t *wet = t->patch->wet + cell, *below = wet + t->patch->columns;
    return wet[0] | wet[1] | below[0] | below[1];
}

static void take(tiling *t, uint32_t first, uint32_t side)
{
    uint32_t columns = t->patch->columns;
    t->sides[first] = (uint8_t)side;
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++)
            t->marks[first + row * columns + column] |= COVERED;
    for (uint32_t k = 0; k < 4; k++)
        t->marks[first + side * (k / 2 * columns + k % 2)] |= USED;
}

static void take_all(tiling *t, uint32_t side)
{
    const lwi_water_patch *p = t->patch;
    for (uint32_t row = 1; row + side + 1 < p->rows; row++) {
        for (uint32_t column = 1; column + side + 1 < p->columns; column++) {
            uint32_t cell = row * p->columns + column;
            if (!(t->marks[cell] & COVERED) &&
                (side > 1 ? is_open(t, cell, side) : shows_water(t, cell)))
                take(t, cell, side);
        }
    }
}

static void add_triangle(const tiling *t, uint32_t a, uint32_t b, uint32_t c)
{
    lwi_water_vertex *vertices = t->patch->vertices;
    lwi_add_water_triangle(t->clip, vertices + a, vertices + (t->mirrored ? c : b),
                           vertices + (t->mirrored ? b : c));
}

static void add_square(const tiling *t, uint32_t first, uint32_t side)
{
    uint32_t columns = t->patch->columns, outline[4 * LARGEST], count = 0, corner = first;
    const uint32_t steps[4] = {1, columns, 0u - 1, 0u - columns};
    for (uint32_t k = 0; k < 4 * side; corner += steps[k++ / side])
        if (t->marks[corner] & USED)
            outline[count++] = corner;
    if (count == 4) {
        add_triangle(t, outline[0], outline[1], outline[2]);
        add_triangle(t, outline[0], outline[2], outline[3]);
        return;
    }
    for (uint32_t k = 0; k < count; k++)
        add_triangle(t, first + side / 2 * (columns + 1), outline[k], outline[(k + 1) % count]);
}

void lwi_add_water_patch(lwi_water_clip *clip, lwi_water_patch *patch, bool mirrored)
{
    tiling t = {.clip = clip, .patch = patch, .mirrored = mirrored};
    for (uint32_t row = 1; row + 1 < patch->rows; row++) {
        for (uint32_t column = 1; column + 1 < patch->columns; column++) {
            uint32_t corner = row * patch->columns + column;
            bool shared =
                row == 1 || column == 1 || row + 2 == patch->rows || column + 2 == patch->columns;
            t.marks[corner] = (is_still(&t, corner) ? STILL : 0) | (shared ? USED : 0);
        }
    }
    /* The middle of a square of side s sags by s^2 / 4 R. */
    for (uint32_t side = LARGEST; side > 1; side -= side > 8 ? 4 : 2)
        if (clip->radius == 0 || side * side * clip->resolution <= 4 * SAG * clip->radius)
            take_all(&t, side);
    take_all(&t, 1);
    for (uint32_t cell = 0; cell < patch->rows * patch->columns; cell++)
        if (t.sides[cell])
            add_square(&t, cell, t.sides[cell]);
}

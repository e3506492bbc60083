/* The cube of bins that orders and finds a sphere's cells. */
#include "surface/bins.h"

/* Few enough for a search to start beside its goal, and the index costs under 2 bytes a cell. */
#define CELLS_PER_BIN 3

/* A little under 1 / sqrt(3), the least that a face's own coordinate can be. */
#define FACE_FLOOR 0.577

typedef struct spot {
    int32_t x, y;
} spot;

/* Numbers a square of `size` bins, entered at the corner bin `at` and left at the corner that lies
 * `along` from it. The curve covers a power of two, and skips what lies beyond the face. */
static void number_square(lwi_bins *bins, spot at, spot along, spot across, int32_t size,
                          uint32_t *next)
{
    spot sum = {along.x + across.x, along.y + across.y};
    int32_t side = (int32_t)bins->side, half = size / 2;
    if (LWI_MIN(at.x, at.x + sum.x * (size - 1)) >= side ||
        LWI_MIN(at.y, at.y + sum.y * (size - 1)) >= side)
        return;
    if (size == 1) {
        bins->rank[at.y * side + at.x] = (*next)++;
        return;
    }
    spot second = {at.x + across.x * half, at.y + across.y * half};
    spot third = {at.x + sum.x * half, at.y + sum.y * half};
    spot fourth = {at.x + along.x * (size - 1) + across.x * (half - 1),
                   at.y + along.y * (size - 1) + across.y * (half - 1)};
    number_square(bins, at, across, along, half, next);
    number_square(bins, second, along, across, half, next);
    number_square(bins, third, along, across, half, next);
    number_square(bins, fourth, (spot){-across.x, -across.y}, (spot){-along.x, -along.y}, half,
                  next);
}

/* The rows or columns that a ball can touch, from the slopes of its two tangents through the
 * origin. False if it misses the face. */
static bool lines_under_ball(const lwi_bins *bins, double aside, double ahead, double radius,
                             uint32_t lines[2])
{
    double least = -1, most = 1;
    if (ahead > 1.01 * radius) {
        double clearance = ahead * ahead - radius * radius;
        double spread = radius * sqrt(aside * aside + clearance);
        least = (aside * ahead - spread) / clearance;
        most = (aside * ahead + spread) / clearance;
    }
    lines[0] = lwi_bins_line(bins, lwi_clamp(least, -1, 1));
    lines[1] = lwi_bins_line(bins, lwi_clamp(most, -1, 1));
    return least <= 1 && most >= -1;
}

bool lwi_bins_init(lwi_bins *bins, uint32_t cells, lwi_scratch *blocks)
{
    uint32_t tiles = (uint32_t)ceil(sqrt(cells / (6.0 * LWI_TILE_BINS * CELLS_PER_BIN)));
    bins->side = tiles * LWI_TILE_SIDE;
    bins->count = 6 * bins->side * bins->side;
    bins->rank = lwi_scratch_alloc(blocks, bins->count / 6, sizeof *bins->rank);
    bins->start = lwi_scratch_zero(blocks, bins->count + 1, sizeof *bins->start);
    if (!bins->rank || !bins->start)
        return false;

    uint32_t size = LWI_TILE_SIDE, next = 0;
    while (size < bins->side)
        size *= 2;
    number_square(bins, (spot){0, 0}, (spot){1, 0}, (spot){0, 1}, (int32_t)size, &next);
    return true;
}

uint32_t lwi_bins_gather(const lwi_bins *bins, const lwi_vec3 *directions, lwi_vec3 centre,
                         double chord, uint32_t *cells, uint32_t capacity)
{
    const double axes[5] = {centre.x, centre.y, centre.z, centre.x, centre.y};
    double least_cosine = 1 - 0.5 * chord * chord;
    uint32_t count = 0;
    for (uint32_t face = 0; face < 6; face++) {
        uint32_t axis = face % 3, rows[2], columns[2];
        double ahead = face < 3 ? axes[axis] : -axes[axis];
        if (ahead + chord < FACE_FLOOR ||
            !lines_under_ball(bins, axes[axis + 1], ahead, chord, columns) ||
            !lines_under_ball(bins, axes[axis + 2], ahead, chord, rows))
            continue;
        /* The curve visits each aligned block of 2 by 2 bins in one go. */
        for (uint32_t row = rows[0] & ~1u; row <= rows[1]; row += 2) {
            for (uint32_t column = columns[0] & ~1u; column <= columns[1]; column += 2) {
                uint32_t square = face << LWI_FACE_SHIFT | (row * bins->side + column);
                uint32_t bin = lwi_bins_rank(bins, square) & ~3u;
                uint32_t begin = bins->start[bin], end = bins->start[bin + 4];
                if (end - begin > capacity - count)
                    return 0;
                for (uint32_t cell = begin; cell < end; cell++) {
                    cells[count] = cell;
                    count += lwi_dot(directions[cell], centre) >= least_cosine;
                }
            }
        }
    }
    return count;
}

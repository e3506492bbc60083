/* Finding the cells and edges that the surface crosses, a row of sign bits at a time. */
#include "core/simd.h"
#include "voxel/mesher.h"

static bool find_signs(lwi_mesher *mesher)
{
    uint64_t any = 0, all = UINT64_MAX;
    for (size_t z = 0; z < LWI_CORNERS; z++) {
        const float *row = mesher->samples + z * mesher->stride[2];
        for (size_t y = 0, stride = mesher->stride[1]; y < LWI_CORNERS; y++) {
            const float *samples = row + y * stride;
            uint64_t bits = (uint64_t)lwi_is_solid(samples[LW_CHUNK_SIDE]) << LW_CHUNK_SIDE;
            for (size_t x = 0; x < LW_CHUNK_SIDE; x += LWI_LANES)
                bits |= vi_mask_bits(vf_less(vf_load(samples + x), vf_set(-LWI_FAINTEST))) << x;
            mesher->solid[z][y] = bits;
            any |= bits;
            all &= bits;
        }
    }
    return any && all != ((uint64_t)1 << LWI_CORNERS) - 1;
}

/* Where `corner` differs from its three neighbours. */
LWI_INLINE uint32_t alone(uint32_t corner, uint32_t a, uint32_t b, uint32_t c)
{
    return (corner ^ a) & (corner ^ b) & (corner ^ c);
}

/* Where a face has a crossing on every side; its corners are given in order round it. */
LWI_INLINE uint32_t chequered(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return (a ^ b) & (b ^ c) & (c ^ d);
}

/* The cells that may have several patches: those with a chequered face, and those in which two
 * opposite corners stand alone. `k` holds the corners by x | y << 1 | z << 2. */
LWI_INLINE uint32_t tangled(const uint32_t k[8])
{
    return chequered(k[0], k[2], k[6], k[4]) | chequered(k[1], k[3], k[7], k[5]) |
           chequered(k[0], k[1], k[5], k[4]) | chequered(k[2], k[3], k[7], k[6]) |
           chequered(k[0], k[1], k[3], k[2]) | chequered(k[4], k[5], k[7], k[6]) |
           (alone(k[0], k[1], k[2], k[4]) & alone(k[7], k[6], k[5], k[3])) |
           (alone(k[1], k[0], k[3], k[5]) & alone(k[6], k[7], k[4], k[2])) |
           (alone(k[2], k[3], k[0], k[6]) & alone(k[5], k[4], k[7], k[1])) |
           (alone(k[3], k[2], k[1], k[7]) & alone(k[4], k[5], k[6], k[0]));
}

static void classify_slice(lwi_mesher *mesher, size_t z)
{
    uint32_t rows[2][2][LWI_CORNERS]; /* By z, then x. */
    for (size_t k = 0; k < 4; k++) {
        for (size_t y = 0; y < LWI_CORNERS; y++)
            rows[k / 2][k % 2][y] = (uint32_t)(mesher->solid[z + k / 2][y] >> k % 2);
    }
    for (size_t y = 0; y < LW_CHUNK_SIDE; y++) {
        uint32_t k[8], differ = 0;
        for (size_t corner = 0; corner < 8; corner++) {
            k[corner] = rows[corner >> 2][corner & 1][y + (corner >> 1 & 1)];
            differ |= k[corner] ^ k[0];
        }
        mesher->active[z][y] = differ;
        mesher->rough[z][y] |= tangled(k) | (differ & mesher->touched[z][y]);
    }
}

LWI_INLINE uint32_t count_crossings(lwi_mesher *mesher, int axis, uint32_t count)
{
    for (uint32_t z = 0; z < LWI_CORNERS - (uint32_t)(axis == 2); z++) {
        for (uint32_t y = 0; y < LWI_CORNERS - (uint32_t)(axis == 1); y++) {
            mesher->first_crossing[axis][z][y] = count;
            count += lwi_count_bits(lwi_crossed_edges(mesher, axis, y, z));
        }
    }
    return count;
}

static uint32_t classify(lwi_mesher *mesher)
{
    uint32_t simple = 0;
    for (size_t z = 0; z < LW_CHUNK_SIDE; z++) {
        classify_slice(mesher, z);
        for (size_t y = 0; y < LW_CHUNK_SIDE; y++)
            simple += lwi_count_bits(mesher->active[z][y] & ~mesher->rough[z][y]);
    }
    mesher->crossings.own =
        count_crossings(mesher, 2, count_crossings(mesher, 1, count_crossings(mesher, 0, 0)));
    return simple;
}

/* The rows that have any bits, gathered without a branch that could not be predicted. */
typedef struct rows {
    uint64_t bits[LWI_CORNERS * LWI_CORNERS + 1];
    uint32_t place[LWI_CORNERS * LWI_CORNERS + 1];
} rows;

LWI_INLINE size_t keep_row(rows *kept, size_t count, uint64_t bits, uint32_t place)
{
    kept->bits[count] = bits;
    kept->place[count] = place;
    return count + (bits != 0);
}

/* Writes x | its row's place for each bit. For the same reason it writes a few more than there are.
 */
LWI_INLINE uint32_t *list_bits(uint32_t *out, const rows *kept, size_t count)
{
    for (size_t row = 0; row < count; row++) {
        uint64_t bits = kept->bits[row];
        uint32_t *end = out + lwi_count_bits(bits), place = kept->place[row];
        do {
            for (int i = 0; i < 8; i++) {
                *out++ = place | lwi_lowest_bit(bits | (uint64_t)1 << 63);
                bits &= bits - 1;
            }
        } while (bits);
        out = end;
    }
    return out;
}

static void list_cells(lwi_mesher *mesher)
{
    rows kept;
    size_t count = 0;
    for (uint32_t z = 0; z < LW_CHUNK_SIDE; z++) {
        for (uint32_t y = 0; y < LW_CHUNK_SIDE; y++)
            count = keep_row(&kept, count, mesher->active[z][y] & ~mesher->rough[z][y],
                             y << 8 | z << 16);
    }
    uint32_t *cells = mesher->cells.at, *end = list_bits(cells, &kept, count);
    mesher->cells.count = (size_t)(end - cells);
    for (uint32_t i = 0; cells + i < end; i++)
        mesher->map[LWI_MAP_PLACE(cells[i] & 255, cells[i] >> 8 & 255, cells[i] >> 16)] =
            (uint16_t)(i + 1);
}

LWI_INLINE uint32_t *list_edges(const lwi_mesher *mesher, int axis, uint32_t *out, rows *kept)
{
    size_t count = 0;
    for (uint32_t z = 0; z < LWI_CORNERS - (uint32_t)(axis == 2); z++) {
        for (uint32_t y = 0; y < LWI_CORNERS - (uint32_t)(axis == 1); y++)
            count = keep_row(kept, count, lwi_crossed_edges(mesher, axis, y, z),
                             y << 8 | z << 16 | (uint32_t)axis << 24);
    }
    return list_bits(out, kept, count);
}

static void list_crossings(lwi_mesher *mesher)
{
    const lwi_crossings all = mesher->crossings;
    uint32_t *edges = all.leaving;
    rows kept;
    uint32_t *end = list_edges(mesher, 0, edges, &kept);
    end = list_edges(mesher, 2, list_edges(mesher, 1, end, &kept), &kept);
    memset(end, 0, LWI_SPARE * sizeof *edges);
    for (uint32_t i = 0; i < all.own; i += LWI_LANES) {
        vi edge = vi_load(edges + i);
        for (int axis = 0; axis < 3; axis++)
            vi_store(all.corner[axis] + i, (edge >> 8 * axis & 255) * LWI_STEPS);
        vi_store(all.axis + i, edge >> 24);
        vi_store(all.highest_cell + i,
                 LWI_MAP_PLACE(edge & 255, edge >> 8 & 255, edge >> 16 & 255));
    }
    const float *samples = mesher->samples;
    const size_t stride[3] = {1, mesher->stride[1], mesher->stride[2]};
    for (uint32_t i = 0; i < all.own; i++) {
        uint32_t edge = edges[i];
        const float *low =
            samples + (edge & 255) + (edge >> 8 & 255) * stride[1] + (edge >> 16 & 255) * stride[2];
        all.ends[0][i] = low[0];
        all.ends[1][i] = low[stride[edge >> 24]];
    }
}

const lwi_scan_table LWI_KERNEL(lwi_scan) = {find_signs, classify, list_cells, list_crossings};

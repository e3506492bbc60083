/* A patch's vertex: the point nearest to all its crossings' planes (the quadratic error function).
 *
 * Planes that are nearly parallel leave the point almost free, so it is drawn toward the crossings'
 * mean (Tikhonov's regularisation). That pull would blunt a corner, so the solution is repeated,
 * each time drawn toward the last. */
#include "core/simd.h"
#include "voxel/mesher.h"

#define PULL 0.04f /* Beside 1 for a plane, for each crossing. */
#define ROUNDS 3

/* A vertex no farther out of its cell than this, in voxels, is merely clamped to it. */
#define LEEWAY 0.03f

#define CENTRE (LW_CHUNK_SIDE / 2)

LWI_INLINE void add_sums(lwi_sums *restrict to, const lwi_sums *restrict from)
{
#if LWI_LANES <= 8
    for (int i = 0; i < 8; i += LWI_LANES)
        vf_store(to->term + i, vf_load(to->term + i) + vf_load(from->term + i));
#else
    _mm256_storeu_ps(to->term, _mm256_loadu_ps(to->term) + _mm256_loadu_ps(from->term));
#endif
}

static void gather(lwi_mesher *mesher)
{
    const lwi_crossings *all = &mesher->crossings;
    lwi_sums *first_halves = mesher->sums[0].at, *second_halves = mesher->sums[1].at;
    for (uint32_t first = 0, own = all->own; first < own; first += LWI_LANES) {
        vf share = vf_load(all->share + first), normal[3], place[3];
        vi along = vi_load(all->axis + first);
        for (int axis = 0; axis < 3; axis++) {
            normal[axis] = vf_load(all->normal[axis] + first);
            place[axis] =
                vf_from_int((vi_load(all->corner[axis] + first) >> LW_CHUNK_MAX_LEVEL_STEP) -
                            CENTRE) +
                vf_from_bits(vf_bits(share) & vi_equal(along, vi_set(axis)));
        }
        vf reach = normal[0] * place[0] + normal[1] * place[1] + normal[2] * place[2];
        vf terms[16] = LWI_QEF_TERMS(normal, place, reach, vf_set(1));
        lwi_sums rows[2][LWI_LANES];
        vf_store_octets(rows[0], terms);
        vf_store_octets(rows[1], terms + 8);
        for (uint32_t lane = 0; lane < LWI_LANES && first + lane < own; lane++) {
            uint32_t cells[4];
            lwi_cells_round(mesher, first + lane, cells);
            lwi_sums first_half = rows[0][lane], second_half = rows[1][lane];
            for (int k = 0; k < 4; k++) {
                add_sums(first_halves + cells[k], &first_half);
                add_sums(second_halves + cells[k], &second_half);
            }
        }
    }
}

/* A symmetric matrix, as xx, xy, xz, yy, yz, zz, times a vector. */
LWI_INLINE void multiply(const vf m[6], const vf v[3], vf out[3])
{
    out[0] = m[0] * v[0] + m[1] * v[1] + m[2] * v[2];
    out[1] = m[1] * v[0] + m[3] * v[1] + m[4] * v[2];
    out[2] = m[2] * v[0] + m[4] * v[1] + m[5] * v[2];
}

/* Gives the crossings' mean, and the way from it to the vertex. */
LWI_INLINE void minimise(const vf sums[16], vf mean[3], vf move[3])
{
    vf count = vf_max(sums[15], vf_set(1)), pull = PULL * count, error[3];
    for (int axis = 0; axis < 3; axis++)
        mean[axis] = sums[9 + axis] * (1 / count);
    multiply(sums, mean, error);
    vf xx = sums[0] + pull, xy = sums[1], xz = sums[2], yy = sums[3] + pull, yz = sums[4],
       zz = sums[5] + pull;
    vf inverse[6] = {yy * zz - yz * yz, xz * yz - xy * zz, xy * yz - xz * yy,
                     xx * zz - xz * xz, xy * xz - xx * yz, xx * yy - xy * xy};
    vf scale = 1 / (xx * inverse[0] + xy * inverse[1] + xz * inverse[2]);
    for (int i = 0; i < 6; i++)
        inverse[i] *= scale;
    for (int axis = 0; axis < 3; axis++) {
        error[axis] = sums[6 + axis] - error[axis];
        move[axis] = vf_set(0);
    }
    for (int round = 0; round < ROUNDS; round++) {
        vf target[3];
        for (int axis = 0; axis < 3; axis++)
            target[axis] = error[axis] + pull * move[axis];
        multiply(inverse, target, move);
    }
}

/* Stops each vertex at its cell's wall, and gives the mask of those that wanted to go well beyond.
 */
LWI_INLINE vi confine(vi cell, const vf mean[3], const vf move[3], vf place[3])
{
    vf middle[3], share = vf_set(1), half = vf_set(0.5f - LWI_CELL_MARGIN);
    vi strays = vi_set(0);
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = vf_from_int((cell >> 8 * axis & 255) - CENTRE) + 0.5f;
        vf ahead = vf_flip_sign(mean[axis] - middle[axis], (vu)vf_bits(move[axis]));
        vf way = vf_abs(move[axis]);
        vi beyond = vf_less(vf_set(0.5f + LEEWAY), ahead + way);
        share = vf_min(share,
                       vf_select(beyond, (0.5f - ahead) / vf_max(way, vf_set(LEEWAY / 2)), share));
        strays |= beyond;
    }
    for (int axis = 0; axis < 3; axis++)
        place[axis] = vf_min(vf_max(mean[axis] + share * move[axis], middle[axis] - half),
                             middle[axis] + half);
    return strays;
}

static void solve(lwi_mesher *mesher)
{
    uint32_t count = (uint32_t)mesher->cells.count;
    float snaps = (float)(mesher->size / mesher->snap), snap = (float)mesher->snap;

    for (uint32_t first = 0; first < count; first += LWI_LANES) {
        vf sums[16], mean[3], move[3], out[8];
        vf_load_octets(mesher->sums[0].at[1 + first].term, sums);
        vf_load_octets(mesher->sums[1].at[1 + first].term, sums + 8);
        minimise(sums, mean, move);
        uint32_t strays = vi_mask_bits(confine(vi_load(mesher->cells.at + first), mean, move, out));
        for (; strays && mesher->has_normals; strays &= strays - 1) {
            uint32_t lane = lwi_lowest_bit(strays);
            lwi_stray *stray = &mesher->strays.at[mesher->strays.count];
            stray->patch = first + lane;
            for (int axis = 0; axis < 3; axis++)
                stray->place[axis] = LWI_LANE(mean[axis], lane) + LWI_LANE(move[axis], lane);
            mesher->strays.count += stray->patch < count;
        }
        vf square = sums[12] * sums[12] + sums[13] * sums[13] + sums[14] * sums[14];
        vi cancelled = vf_less(square, vf_set(1e-8f));
        vf scale = 1 / vf_sqrt(vf_max(square, vf_set(1e-8f)));
        for (int axis = 0; axis < 3; axis++) {
            out[axis] =
                (((out[axis] * snaps + mesher->centre[axis]) + 0x1.8p23f) - 0x1.8p23f) * snap;
            out[3 + axis] =
                vf_select(cancelled, vf_set(axis == 1 ? 1.0f : 0.0f), sums[12 + axis] * scale);
        }
        out[6] = vf_set(0);
        out[7] = vf_from_bits(vi_set(255)); /* All of material 0. */
        vf_store_octets(mesher->draft->vertices + first, out);
    }
    mesher->draft->vertex_count = count;
}

const lwi_qef_table LWI_KERNEL(lwi_qef) = {gather, solve};

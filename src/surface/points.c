/* Blue noise on the sphere.
 *
 * A Fibonacci spiral gives an even density. Each point is then thrown far enough to erase the
 * lattice, and a few rounds of repulsion open up the close pairs that this leaves. On the spiral a
 * point's neighbours lie at fixed offsets of index that change only slowly with latitude, so the
 * repulsion needs no search and its loads are contiguous. */
#include "surface/sphere.h"

#include "core/jobs.h"
#include "core/random.h"

/* Lengths are in mean spacings. */

/* The radius of the disc over which a point is thrown. From a shorter throw, repulsion would pull
 * the points back into the lattice; a longer one leaves clumps that take more rounds to clear. */
#define THROW 0.82

typedef struct repulsion_round {
    double horizon;   /* Points farther apart than this on the spiral are taken not to meet. */
    double range;     /* Points nearer than this push each other. */
    double stiffness; /* The share of the shortfall by which each gives way. */
} repulsion_round;

/* Long ranges even out the density and close gaps; the last, short one parts close pairs. */
static const repulsion_round rounds[] = {
    {2.4, 1.5, 0.35},
    {2.7, 1.5, 0.35},
    {3.1, 1.4, 0.35},
    {4.0, 1.2, 0.35},
};
#define HORIZON 4.0 /* No round's is farther. */

#define GOLDEN_TURN 0.38196601125010515 /* (3 - sqrt(5)) / 2 */
#define PURPOSE_THROW 0x7370686572650001u

#define BLOCK 512 /* Points that share one list of offsets. */
#define GRAIN (16 * BLOCK)
#define MAX_OFFSETS 384 /* Ten million points need under 300. */

typedef struct spiral {
    lwi_sphere *sphere;
    uint64_t key;
    double jitter;
    const repulsion_round *round;
    float *from[3], *to[3];
    uint32_t *places; /* Each point's bin, then its cell. */
    /* Differences of index that are near at some latitude, and the squared chord of the turn about
     * the axis that each makes. */
    uint32_t offset_count;
    int32_t offsets[MAX_OFFSETS];
    double turns[MAX_OFFSETS];
} spiral;

static uint32_t longest_offset(uint32_t count)
{
    return (uint32_t)(HORIZON * sqrt(LWI_PI * count)) + 1;
}

static size_t round_up(size_t count)
{
    return lwi_piece_count(count, LWI_SURFACE_PAD) * LWI_SURFACE_PAD;
}

/* Floats in one coordinate's array. The margins let every offset be read from every point. */
static size_t padded_length(uint32_t count)
{
    return round_up(count) + 2 * round_up(longest_offset(count));
}

static double spiral_angle(double index)
{
    double turns = index * GOLDEN_TURN;
    return 2 * LWI_PI * (turns - floor(turns));
}

static double spiral_height(const spiral *self, double index)
{
    return 1 - (2 * index + 1) / self->sphere->count;
}

/* A point of the unit disc, by rejection. */
static void draw_in_disc(uint64_t key, size_t index, double *x, double *y)
{
    for (uint64_t bits = lwi_draw(key, index);; bits = lwi_draw(bits, 0)) {
        *x = (double)(int64_t)(bits >> 32) * 0x1p-31 - 1;
        *y = (double)(int64_t)(bits & 0xffffffffu) * 0x1p-31 - 1;
        if (*x * *x + *y * *y < 1)
            return;
    }
}

static void throw_points(void *data, size_t begin, size_t end)
{
    const spiral *self = data;
    double distance = self->jitter * THROW * self->sphere->spacing;
    double turn_cos = lwi_cos(spiral_angle(1)), turn_sin = lwi_sin(spiral_angle(1));
    double c = lwi_cos(spiral_angle((double)begin)), s = lwi_sin(spiral_angle((double)begin));
    for (size_t i = begin; i < end; i++) {
        double east, north;
        draw_in_disc(self->key, i, &east, &north);
        east *= distance;
        north *= distance;
        double up = sqrt(1 - east * east - north * north);
        double y = spiral_height(self, (int32_t)i), girth = sqrt(1 - y * y);
        double out = girth * up - y * north;
        self->to[0][i] = (float)(out * s + east * c);
        self->to[1][i] = (float)(y * up + girth * north);
        self->to[2][i] = (float)(out * c - east * s);
        double next = c * turn_cos - s * turn_sin;
        s = s * turn_cos + c * turn_sin;
        c = next;
    }
}

/* An offset m that turns by an angle a spans at least sqrt(m a / pi) spacings at any latitude. The
 * test allows twice that product, for the poles, where the estimate is poor. */
static void list_offsets(spiral *self)
{
    uint32_t longest = longest_offset(self->sphere->count);
    for (uint32_t offset = 1; offset <= longest && self->offset_count < MAX_OFFSETS; offset++) {
        double chord = 2 * lwi_sin(0.5 * spiral_angle(offset));
        if (offset * chord < 2 * LWI_PI * HORIZON * HORIZON) {
            self->offsets[self->offset_count] = (int32_t)offset;
            self->turns[self->offset_count++] = chord * chord;
        }
    }
}

/* Whether an offset can be within the horizon anywhere between two indices. */
static bool offset_is_near(const spiral *self, uint32_t k, double first, double last)
{
    double top = LWI_MIN(spiral_height(self, first), 1);
    double bottom = LWI_MAX(spiral_height(self, last), -1);
    double farthest = LWI_MAX(top, -bottom), nearest = LWI_MAX(LWI_MAX(bottom, -top), 0);
    double narrowest = 1 - farthest * farthest, widest = 1 - nearest * nearest;
    double drop = 2.0 * self->offsets[k] / self->sphere->count;
    double horizon = self->round->horizon * self->sphere->spacing;
    return drop * drop < (horizon * horizon - narrowest * self->turns[k]) * widest;
}

static void repel_points(void *data, size_t begin, size_t end)
{
    const spiral *self = data;
    int32_t offsets[2 * MAX_OFFSETS];
    lwi_repulsion round = {
        .from = {self->from[0], self->from[1], self->from[2]},
        .to = {self->to[0], self->to[1], self->to[2]},
        .offsets = offsets,
        .range = (float)(self->round->range * self->sphere->spacing),
        .stiffness = lwi_tidy(self->round->stiffness * self->jitter),
    };
    for (size_t block = begin; block < end; block += BLOCK) {
        size_t stop = LWI_MIN(block + BLOCK, end);
        round.offset_count = 0;
        for (uint32_t k = 0; k < self->offset_count; k++) {
            int32_t offset = self->offsets[k];
            if (offset_is_near(self, k, (double)block - offset, (double)stop + offset)) {
                offsets[round.offset_count++] = offset;
                offsets[round.offset_count++] = -offset;
            }
        }
        self->sphere->points->repel(&round, block, round_up(stop));
    }
}

/* Makes the points just written the ones to read, with margins far from the sphere. */
static void exchange(spiral *self)
{
    uint32_t count = self->sphere->count;
    size_t margin = round_up(longest_offset(count));
    for (int axis = 0; axis < 3; axis++) {
        float *written = self->to[axis];
        for (size_t i = 1; i <= margin; i++)
            *(written - i) = 4;
        for (size_t i = count; i < round_up(count) + margin; i++)
            written[i] = 4;
        self->to[axis] = self->from[axis];
        self->from[axis] = written;
    }
}

static void find_bins(void *data, size_t begin, size_t end)
{
    const spiral *self = data;
    const float *from[3] = {self->from[0], self->from[1], self->from[2]};
    self->sphere->points->place(self->sphere->bins, from, begin, end, self->places);
}

/* A counting sort. Filling each bin from its end leaves `start` at its beginning. */
static void number_cells(const spiral *self)
{
    const lwi_bins *bins = self->sphere->bins;
    uint32_t count = self->sphere->count;
    for (uint32_t i = 0; i < count; i++)
        bins->start[self->places[i]]++;
    for (uint32_t bin = 1; bin <= bins->count; bin++)
        bins->start[bin] += bins->start[bin - 1];
    for (uint32_t i = 0; i < count; i++)
        self->places[i] = --bins->start[self->places[i]];
}

static void store_cells(void *data, size_t begin, size_t end)
{
    const spiral *self = data;
    for (size_t i = begin; i < end; i++)
        self->sphere->directions[self->places[i]] =
            lwi_refine(self->from[0][i], self->from[1][i], self->from[2][i]);
}

size_t lwi_sphere_scatter_bytes(uint32_t count)
{
    return 6 * padded_length(count) * sizeof(float) + count * sizeof(uint32_t);
}

void lwi_sphere_scatter(lwi_sphere *sphere, uint64_t seed, double jitter)
{
    uint32_t count = sphere->count;
    spiral self = {.sphere = sphere, .key = lwi_key(seed, PURPOSE_THROW), .jitter = jitter};
    float *floats = sphere->workspace;
    size_t length = padded_length(count), margin = round_up(longest_offset(count));
    for (size_t axis = 0; axis < 3; axis++) {
        self.from[axis] = floats + axis * length + margin;
        self.to[axis] = self.from[axis] + 3 * length;
    }
    self.places = (uint32_t *)sphere->workspace + 6 * length;

    list_offsets(&self);
    lwi_parallel(sphere->context, count, GRAIN, throw_points, &self);
    exchange(&self);
    for (self.round = rounds; self.round < rounds + LWI_COUNT(rounds); self.round++) {
        lwi_parallel(sphere->context, count, GRAIN, repel_points, &self);
        exchange(&self);
    }
    lwi_parallel(sphere->context, count, GRAIN, find_bins, &self);
    number_cells(&self);
    lwi_parallel(sphere->context, count, GRAIN, store_cells, &self);
}

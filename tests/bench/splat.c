/* A tile of splats against a plain loop over each splat's pixels. */
#include "bench.h"
#include "noise/splat_flat.h"

#include <stdlib.h>

enum {
    SIDE = 1024,
    PIXELS = SIDE * SIDE,
    SPLATS = 100000,
    ROUNDS = 3
};

#define CONE_TOP 0.75f

/* In pixels. The plain loop is given the field's own splats, so that the pictures can be compared.
 */
typedef struct plain_splat {
    float x, y, radius, height;
} plain_splat;

typedef struct work {
    lw_context *context;
    lw_splat_desc desc;
    lw_splat *splat;
    plain_splat *splats;
    float *plain, *ours;
} work;

static inline __attribute__((always_inline)) void plain_loop(const work *w, uint32_t profile)
{
    memset(w->plain, 0, PIXELS * sizeof *w->plain);
    for (int i = 0; i < SPLATS; i++) {
        plain_splat s = w->splats[i];
        int left = (int)ceilf(s.x - s.radius), right = (int)floorf(s.x + s.radius);
        int top = (int)ceilf(s.y - s.radius), bottom = (int)floorf(s.y + s.radius);
        float radius2 = s.radius * s.radius, slope = 1 / (s.radius * (1 - CONE_TOP));
        for (int y = top; y <= bottom; y++) {
            float *row = w->plain + (size_t)(y & (SIDE - 1)) * SIDE, dy = (float)y - s.y;
            for (int x = left; x <= right; x++) {
                float dx = (float)x - s.x, distance2 = dx * dx + dy * dy;
                if (profile != LW_PROFILE_SQUARE && distance2 >= radius2)
                    continue;
                float share =
                    profile == LW_PROFILE_CONE ? (s.radius - sqrtf(distance2)) * slope : 1;
                row[x & (SIDE - 1)] += share < 1 ? share * s.height : s.height;
            }
        }
    }
}

static void plain_squares(void *data)
{
    plain_loop(data, LW_PROFILE_SQUARE);
}

static void plain_cylinders(void *data)
{
    plain_loop(data, LW_PROFILE_CYLINDER);
}

static void plain_cones(void *data)
{
    plain_loop(data, LW_PROFILE_CONE);
}

static void create(void *data)
{
    work *w = data;
    lw_splat_destroy(w->splat);
    bench_require(lw_splat_create(w->context, &w->desc, &w->splat, NULL) == LW_OK,
                  "lw_splat_create");
}

static void our_grid(void *data)
{
    const work *w = data;
    lw_noise_grid_desc box;
    lw_noise_grid_desc_init(&box, sizeof box);
    box.count[0] = box.count[1] = SIDE;
    bench_require(lw_splat_grid(w->splat, &box, w->ours, NULL) == LW_OK, "lw_splat_grid");
}

/* They differ only where a pixel lies within rounding of a rim. */
static void compare(const work *w)
{
    double error = 0, square = 0;
    for (int i = 0; i < PIXELS; i++) {
        double plain = (w->plain[i] * LWI_SPLAT_HEIGHT - w->splat->mean) * w->splat->scale;
        error += (plain - w->ours[i]) * (plain - w->ours[i]) / PIXELS;
        square += plain * plain / PIXELS;
    }
    bench_require(sqrt(error) < 0.005 && fabs(sqrt(square) - 1) < 0.3, "the two pictures agree");
}

static void measure(work *w, const char *name, uint32_t profile, void (*plain)(void *))
{
    w->desc.profile = profile;
    double making = bench_best(ROUNDS, create, w), theirs = INFINITY, ours = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        theirs = fmin(theirs, bench_best(1, plain, w));
        ours = fmin(ours, bench_best(ROUNDS, our_grid, w));
    }
    compare(w);
    bench_report(name, theirs / ours,
                 "100,000 splats of radius 48 to 80 on 1024^2: %.1f ms against %.0f; drawing the "
                 "splats, %.0f ms, is in neither",
                 ours * 1e3, theirs * 1e3, making * 1e3);
}

int main(void)
{
    work w = {
        .context = bench_context(1),
        .splats = bench_alloc(SPLATS, sizeof(plain_splat)),
        .plain = bench_alloc(PIXELS, sizeof(float)),
        .ours = bench_alloc(PIXELS, sizeof(float)),
    };
    lw_splat_desc_init(&w.desc, sizeof w.desc);
    w.desc.domain = LW_SPLAT_TILE;
    w.desc.extent = SIDE;
    w.desc.count = SPLATS;
    w.desc.min_radius = 48;
    w.desc.max_radius = 80;
    w.desc.size_exponent = 0;
    w.desc.cone_top = CONE_TOP;
    for (uint32_t i = 0; i < SPLATS; i++) {
        lwi_patch p = lwi_splat_on_tile(&w.desc, i);
        float pixel = (float)SIDE / LWI_SPLAT_QUANTA;
        w.splats[i] = (plain_splat){(float)p.x * pixel, (float)p.y * pixel, (float)p.radius * pixel,
                                    (float)lwi_splat_height(p.traits) / LWI_SPLAT_HEIGHT};
    }
    measure(&w, "splat.square_vs_plain", LW_PROFILE_SQUARE, plain_squares);
    measure(&w, "splat.cylinder_vs_plain", LW_PROFILE_CYLINDER, plain_cylinders);
    measure(&w, "splat.cone_vs_plain", LW_PROFILE_CONE, plain_cones);
    lw_splat_destroy(w.splat);
    lw_context_destroy(w.context);
    free(w.splats);
    free(w.plain);
    free(w.ours);
    return 0;
}

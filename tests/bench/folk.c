/* Frames of the default world, as a viewer flies into its largest town and walks about there. The
 * run takes in the morning's rush to work, an evening and a change of day. With an argument, that
 * file keeps the world between runs. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RUNS 3 /* A frame's time is its least, since each run does the very same work. */
#define RATE 60
#define SECOND ((int64_t)1000000)
#define HOUR (3600 * SECOND)
#define SOULS 2000
#define REACH 300
#define SCENE_FRAMES (150 * RATE)
#define SCENES 4
#define FRAMES (SCENES * SCENE_FRAMES)

typedef struct film {
    lw_realm *realm;
    uint64_t viewer;
    double centre[3], east[3], up[3];
    int64_t time;
    double *seconds; /* For each frame. */
    bool *crowded;
    size_t frame, outdoors;
    double listing;
} film;

static lw_archive *default_world(lw_context *context, const char *path)
{
    lw_archive *archive = NULL;
    if (path && lw_archive_read_file(context, path, &archive, NULL) == LW_OK)
        return archive;
    lw_realm *realm = NULL;
    bench_require(!lw_realm_create(context, NULL, &realm, NULL) &&
                      !lw_archive_create(context, &archive, NULL) &&
                      !lw_realm_save(realm, archive, "realm", NULL) &&
                      !(path && lw_archive_write_file(archive, path, NULL)),
                  "making the world");
    lw_realm_destroy(realm);
    return archive;
}

/* Gives the hours by which its day is later than longitude 0's. */
static double find_largest_town(film *f)
{
    lw_realm_info info;
    lw_realm_get_info(f->realm, &info, sizeof info);
    lw_realm_town *towns = bench_alloc(info.town_count, sizeof *towns), *largest = towns;
    lw_realm_list_towns(f->realm, towns, sizeof *towns, info.town_count, NULL);
    for (uint32_t i = 0; i < info.town_count; i++)
        largest = towns[i].population > largest->population ? &towns[i] : largest;
    const double *at = memcpy(f->centre, largest->position, sizeof f->centre);
    double level = hypot(at[0], at[2]), radius = hypot(level, at[1]);
    memcpy(f->east, (double[]){at[2] / level, 0, -at[0] / level}, sizeof f->east);
    for (int axis = 0; axis < 3; axis++)
        f->up[axis] = at[axis] / radius;
    f->time = info.time;
    free(towns);
    return -atan2(at[0], at[2]) * 12 / acos(-1);
}

static void move_viewer(const film *f, double east, double up)
{
    double eye[3];
    for (int axis = 0; axis < 3; axis++)
        eye[axis] = f->centre[axis] + east * f->east[axis] + up * f->up[axis];
    bench_require(!lw_realm_move_viewer(f->realm, f->viewer, eye, NULL), "moving");
}

static void advance(film *f, int64_t time)
{
    f->time = time;
    bench_require(!lw_realm_advance(f->realm, time, NULL, NULL, NULL), "advancing");
}

static void time_listing(film *f)
{
    static lw_realm_person people[2 * SOULS];
    size_t count = 0, outdoors = 0;
    double began = bench_cpu_seconds();
    bench_require(!lw_realm_list_people(f->realm, people, sizeof *people, 2 * SOULS, &count),
                  "listing people");
    double took = bench_cpu_seconds() - began;
    for (size_t i = 0; i < count; i++)
        outdoors += people[i].flags & LW_REALM_OUTDOORS;
    if (outdoors >= f->outdoors) {
        f->listing = outdoors > f->outdoors ? took : fmin(f->listing, took);
        f->outdoors = outdoors;
    }
}

/* A beat falls 100 s in. The viewer comes down from 2 km in 10 s, runs, and goes up at the end. */
static void shoot_scene(film *f, int64_t hour)
{
    int64_t start = hour - 100 * SECOND;
    advance(f, start);
    bench_require(!lw_realm_add_viewer(f->realm, (double[3]){0}, REACH, &f->viewer, NULL),
                  "adding");
    for (int frame = 1; frame <= SCENE_FRAMES; frame++, f->frame++) {
        double t = (double)frame / RATE, began = bench_cpu_seconds();
        move_viewer(f, 4 * t - 200, 2 + 200 * fmax(fmax(10 - t, t - 138), 0));
        advance(f, start + frame * SECOND / RATE);
        f->seconds[f->frame] = fmin(f->seconds[f->frame], bench_cpu_seconds() - began);
        size_t souls = 0;
        lw_realm_list_people(f->realm, NULL, 0, 0, &souls);
        f->crowded[f->frame] = souls >= SOULS;
        if (frame % (10 * RATE) == 0)
            time_listing(f);
    }
    bench_require(!lw_realm_remove_viewer(f->realm, f->viewer, NULL), "removing");
}

static void shoot(film *f)
{
    int64_t late = (int64_t)floor(find_largest_town(f) + 0.5), day = f->time + 48 * HOUR;
    const int64_t hours[SCENES] = {0, 24 + 7 + late, 24 + 12 + late, 24 + 17 + late};
    f->frame = 0;
    for (int scene = 0; scene < SCENES; scene++)
        shoot_scene(f, day + hours[scene] * HOUR);
}

static int by_size(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **arguments)
{
    lw_context *context = bench_context(1);
    lw_archive *archive = default_world(context, count > 1 ? arguments[1] : NULL);
    film f = {.seconds = bench_alloc(FRAMES, sizeof(double)), .crowded = bench_alloc(FRAMES, 1)};
    for (size_t i = 0; i < FRAMES; i++)
        f.seconds[i] = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        bench_require(!lw_realm_load(context, archive, "realm", &f.realm, NULL), "loading");
        shoot(&f);
        lw_realm_destroy(f.realm);
    }
    double worst = 0;
    size_t crowded = 0;
    for (size_t i = 0; i < FRAMES; i++) {
        worst = fmax(worst, f.seconds[i]);
        if (f.crowded[i])
            f.seconds[crowded++] = f.seconds[i];
    }
    bench_require(crowded > FRAMES / 2, "having 2,000 souls");
    qsort(f.seconds, crowded, sizeof *f.seconds, by_size);
    bench_report("realm.frame_p99_ms", 1e3 * f.seconds[crowded * 99 / 100],
                 "of %zu frames among 2,000 souls or more; listing them, with %zu outdoors, takes "
                 "%.2f ms",
                 crowded, f.outdoors, 1e3 * f.listing);
    bench_report("realm.frame_worst_ms", 1e3 * worst,
                 "of %d frames, with %d arrivals, %d beats and a change of day", FRAMES, SCENES,
                 SCENES);
    return 0;
}

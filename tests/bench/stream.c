/* A low flight over the default planet, with its water, digging as it goes.
 *
 * Arguments, for tuning: the kilometres to fly, and how many times faster than real time. */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

#define SPEED 100.0     /* m/s */
#define FRAME_RATE 60.0 /* Frames in a second of the flight. */
#define CLEARANCE 20.0  /* Metres above the ground. */
#define PACE 1.5        /* Times real time, so that 20 km take under three minutes. */
#define FRAMES_A_DIG 60
#define DIGS_AT_REST 21
#define MOST_SHOWN 16384

typedef struct flight {
    lw_terrain *terrain;
    lw_context *context; /* Of the field and the stream alone. */
    lw_voxel *voxel;
    lw_stream *stream;
    uint64_t viewer, revision;
    double start[3], heading[3], radius;
    lw_stream_item shown[MOST_SHOWN];
    size_t count;
    double uploaded; /* Bytes, this frame. */
} flight;

typedef struct series {
    double *at;
    size_t count;
} series;

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double quantile(const series *values, double share)
{
    qsort(values->at, values->count, sizeof *values->at, ascending);
    return values->at[(size_t)(share * (double)(values->count - 1))];
}

static double thread_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void sleep_until(double when)
{
    double seconds = when - bench_wall_seconds();
    if (seconds > 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
}

static void place(const flight *it, double along, double above, double out[3])
{
    double altitude;
    for (int axis = 0; axis < 3; axis++)
        out[axis] = it->start[axis] + along * it->heading[axis];
    bench_require(lw_terrain_heights(it->terrain, out, 1, 1, &altitude) == LW_OK, "no height");
    double scale = (it->radius + altitude + above) / hypot(hypot(out[0], out[1]), out[2]);
    for (int axis = 0; axis < 3; axis++)
        out[axis] *= scale;
}

static void take(flight *it, const lw_stream_batch *batch)
{
    for (uint32_t i = 0; i < batch->removed_count; i++) {
        size_t at = 0;
        while (at < it->count && it->shown[at].id != batch->removed[i].id)
            at++;
        bench_require(at < it->count, "a mesh was removed that is not shown");
        it->shown[at] = it->shown[--it->count];
    }
    for (uint32_t i = 0; i < batch->added_count; i++) {
        lw_mesh_data data;
        lw_mesh_get_data(batch->added[i].mesh, &data, sizeof data);
        it->uploaded += 32.0 * data.vertex_count + (double)data.index_count * data.index_size;
        bench_require(it->count < MOST_SHOWN, "too many meshes");
        it->shown[it->count++] = batch->added[i];
    }
    it->revision = batch->revision;
}

/* Gives the CPU time of the stream's calls. */
static double frame(flight *it, const double position[3], const double velocity[3])
{
    double spent = -thread_seconds();
    bench_require(lw_stream_move_viewer(it->stream, it->viewer, position, velocity, NULL) ==
                          LW_OK &&
                      lw_stream_update(it->stream, NULL) == LW_OK,
                  "an update failed");
    it->uploaded = 0;
    for (lw_stream_batch batch; lw_stream_poll(it->stream, &batch, sizeof batch) == LW_OK;) {
        spent += thread_seconds();
        take(it, &batch);
        spent -= thread_seconds();
    }
    return spent + thread_seconds();
}

/* The finest level that is shown within a voxel of a point of the ground. */
static double level_at(const flight *it, const double ground[3])
{
    double finest = LW_CHUNK_MAX_LEVEL;
    for (const lw_stream_item *item = it->shown; item < it->shown + it->count; item++) {
        double size = ldexp(1, item->chunk.level);
        bool holds = item->part == LW_STREAM_PART_GROUND;
        for (int axis = 0; holds && axis < 3; axis++)
            holds = fabs(ground[axis] / size - 32.0 * item->chunk.index[axis] - 16) <= 17;
        finest = holds ? fmin(finest, item->chunk.level) : finest;
    }
    return finest;
}

static uint64_t dig(flight *it, double along)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = LW_EDIT_REMOVE;
    edit.radius = 3;
    place(it, along, 0, edit.position);
    lw_voxel_info info;
    bench_require(lw_voxel_edit(it->voxel, &edit, 1, NULL, 0, NULL) == LW_OK &&
                      lw_voxel_get_info(it->voxel, &info, sizeof info) == LW_OK,
                  "no dig");
    return info.revision;
}

static lw_stream_info info_of(const flight *it)
{
    lw_stream_info info;
    lw_stream_get_info(it->stream, &info, sizeof info);
    return info;
}

static double peak_bytes(const flight *it)
{
    lw_context_info info;
    lw_context_get_info(it->context, &info, sizeof info);
    return (double)info.peak_bytes;
}

static void take_off(flight *it)
{
    it->terrain = bench_default_ground(bench_context(2), it->start);
    lw_terrain_info ground;
    lw_terrain_get_info(it->terrain, &ground, sizeof ground);
    it->radius = ground.radius;
    it->heading[0] = it->start[2] / hypot(it->start[0], it->start[2]);
    it->heading[2] = -it->start[0] / hypot(it->start[0], it->start[2]);
    it->context = bench_context(1);
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = 1, .terrain = it->terrain};
    bench_require(lw_voxel_create(it->context, &field, &it->voxel, NULL) == LW_OK, "no field");
    lw_stream_desc desc;
    lw_stream_desc_init(&desc, sizeof desc);
    desc.voxel = it->voxel;
    desc.threads = 2;
    desc.flags = LW_STREAM_WATER;
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    place(it, 0, CLEARANCE, view.position);
    bench_require(lw_stream_create(it->context, &desc, &it->stream, NULL) == LW_OK &&
                      lw_stream_add_viewer(it->stream, &view, &it->viewer, NULL) == LW_OK,
                  "no stream");
    double start = bench_wall_seconds(), cpu = bench_cpu_seconds(), first = INFINITY;
    do {
        sleep_until(bench_wall_seconds() + 1 / FRAME_RATE);
        frame(it, view.position, NULL);
        first = it->count ? fmin(first, bench_wall_seconds() - start) : first;
    } while (!info_of(it).idle);
    bench_report(
        "stream.start_seconds", bench_wall_seconds() - start,
        "to a view of %zu meshes, of %.0f made in %.1f s of CPU; a coarse one after %.2f s",
        it->count, (double)info_of(it).made, bench_cpu_seconds() - cpu, first);
}

static void dig_at_rest(flight *it)
{
    double eye[3], waits[DIGS_AT_REST];
    place(it, 0, CLEARANCE, eye);
    for (int i = 0; i < DIGS_AT_REST; i++) {
        double start = bench_wall_seconds();
        uint64_t revision = dig(it, -2.0 * i);
        for (frame(it, eye, NULL); it->revision < revision; frame(it, eye, NULL))
            sleep_until(bench_wall_seconds() + 1e-4);
        waits[i] = bench_wall_seconds() - start;
    }
    bench_report("stream.dig_ms", 1e3 * quantile(&(series){waits, DIGS_AT_REST}, 0.5),
                 "from a dig of 3 m to its batch, at rest: the median, in wall time");
}

static void fly(flight *it, double metres, double pace)
{
    size_t frames = (size_t)(metres / SPEED * FRAME_RATE), dug_at = 0, sharp = 0;
    series calls = {bench_alloc(frames, sizeof(double)), frames};
    series uploads = {bench_alloc(frames, sizeof(double)), frames};
    series levels = {bench_alloc(frames, sizeof(double)), frames};
    series waits = {bench_alloc(frames, sizeof(double)), 0};
    double velocity[3] = {SPEED * it->heading[0], 0, SPEED * it->heading[2]};
    double start = bench_wall_seconds(), cpu = bench_cpu_seconds(), early_peak = 0, backlog = 0;
    uint64_t awaited = 0, made = info_of(it).made;
    for (size_t i = 0; i < frames; i++) {
        double along = (double)i * SPEED / FRAME_RATE, eye[3], ground[3];
        place(it, along, CLEARANCE, eye);
        place(it, along, 0, ground);
        sleep_until(start + (double)i / FRAME_RATE / pace);
        if (i % FRAMES_A_DIG == 0 && !awaited) {
            awaited = dig(it, along + 10);
            dug_at = i;
        }
        calls.at[i] = frame(it, eye, velocity);
        if (awaited && it->revision >= awaited) {
            waits.at[waits.count++] = (double)(i - dug_at);
            awaited = 0;
        }
        uploads.at[i] = it->uploaded;
        levels.at[i] = level_at(it, ground);
        sharp += levels.at[i] == 0;
        backlog += info_of(it).backlog;
        early_peak = along <= 2000 ? peak_bytes(it) : early_peak;
    }
    bench_report("stream.update_p99_ms", 1e3 * quantile(&calls, 0.99),
                 "CPU time to move, update and poll: %.0f km at 100 m/s, at %.1f times real time",
                 metres / 1000, pace);
    bench_report("stream.update_worst_ms", 1e3 * quantile(&calls, 1), "of %zu frames", frames);
    bench_report("stream.memory_growth", peak_bytes(it) / early_peak,
                 "the field and the stream: %.1f MB over %.1f MB", peak_bytes(it) / 1e6,
                 early_peak / 1e6);
    bench_report("stream.sharp_share", (double)sharp / (double)frames,
                 "of frames show 1 m voxels below the viewer; at worst %.0f m; %.1f chunks wait",
                 exp2(quantile(&levels, 1)), backlog / (double)frames);
    bench_report("stream.cores", (bench_cpu_seconds() - cpu) / (metres / SPEED),
                 "CPU seconds, and %.0f meshes, for each second of the flight",
                 (double)(info_of(it).made - made) / (metres / SPEED));
    bench_report("stream.upload_p99_mb", quantile(&uploads, 0.99) / 1e6, "a frame; at most %.1f",
                 quantile(&uploads, 1) / 1e6);
    bench_report("stream.dig_frames", quantile(&waits, 0.5),
                 "from a dig to its batch, in flight: the median; %.0f for nine in ten",
                 quantile(&waits, 0.9));
    free(calls.at);
    free(uploads.at);
    free(levels.at);
    free(waits.at);
}

int main(int count, char **arguments)
{
    double kilometres = count > 1 ? strtod(arguments[1], NULL) : 20;
    double pace = count > 2 ? strtod(arguments[2], NULL) : PACE;
    bench_require(kilometres >= 0.1 && kilometres <= 1000 && pace >= 0.1, "usage");
    static flight it;
    take_off(&it);
    dig_at_rest(&it);
    fly(&it, 1000 * kilometres, pace);
    lw_stream_destroy(it.stream);
    return 0;
}

/* Finding the landmasses, and copying out their rings. */
#include "planet/landmasses.h"

#include "core/jobs.h"
#include "core/maths.h"
#include "core/sets.h"
#include "core/sort.h"

/* Small islands share a surface until it has this share of the sphere's cells, or this many. */
#define LEAST_SHARE 64
#define LEAST_CELLS 4096

typedef struct split {
    const lw_surface *sphere;
    uint32_t *mass;  /* Each cell's; LW_NO_INDEX in the open sea. */
    uint32_t *place; /* Each cell's number within its mass. */
    lwi_landmass *masses;
} split;

/* Joins each land cell to all its neighbours, so that a strait one cell wide parts nothing. */
static void join_land(const lw_surface *sphere, const uint8_t *outlet, uint32_t *root)
{
    for (uint32_t cell = 0; cell < sphere->count; cell++)
        root[cell] = outlet[cell] ? LW_NO_INDEX : cell;
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        if (outlet[cell])
            continue;
        lwi_ring ring = lwi_surface_ring(sphere, cell);
        uint32_t here = lwi_set_root(root, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            uint32_t there = root[next] == LW_NO_INDEX ? next : lwi_set_root(root, next);
            root[here] = root[there] = LWI_MIN(here, there);
            here = root[here];
        }
    }
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        if (root[cell] != LW_NO_INDEX)
            root[cell] = lwi_set_root(root, cell);
    }
}

/* Replaces each cell's root by the number of its mass, and gives their count. */
static uint32_t number_masses(const split *job, lwi_scratch *scratch)
{
    uint32_t cells = job->sphere->count, *size = job->place, roots = 0;
    memset(size, 0, cells * sizeof *size);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (job->mass[cell] != LW_NO_INDEX)
            roots += size[job->mass[cell]]++ == 0;
    }
    uint64_t *order = lwi_scratch_alloc(scratch, 2 * (size_t)roots, sizeof *order);
    if (!order)
        return 0;
    for (uint32_t cell = 0, at = 0; cell < cells; cell++) {
        if (size[cell])
            order[at++] = lwi_sort_item(-(float)size[cell], cell);
    }
    lwi_sort(order, order + roots, roots);
    uint32_t count = 0, enough = LWI_MAX(cells / LEAST_SHARE, LEAST_CELLS), held = enough;
    for (uint32_t i = 0; i < roots; i++) {
        if (held >= enough) {
            count++;
            held = 0;
        }
        held += size[(uint32_t)order[i]];
        size[(uint32_t)order[i]] = count - 1;
    }
    for (uint32_t cell = 0; cell < cells; cell++)
        job->mass[cell] = job->mass[cell] == LW_NO_INDEX ? LW_NO_INDEX : size[job->mass[cell]];
    return count;
}

/* Gives each mass one more ring of sea, for deltas to grow into. */
static void widen_fringes(const split *job, const uint8_t *outlet)
{
    uint32_t cells = job->sphere->count, *before = job->place;
    memcpy(before, job->mass, cells * sizeof *before);
    for (uint32_t cell = 0; cell < cells; cell++) {
        if (!outlet[cell] || before[cell] == LW_NO_INDEX)
            continue;
        lwi_ring ring = lwi_surface_ring(job->sphere, cell);
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            job->mass[next] = job->mass[next] == LW_NO_INDEX ? before[cell] : job->mass[next];
        }
    }
}

static void make_room(const split *job, lwi_landmass *mass, uint32_t cells, size_t sides,
                      lwi_scratch *scratch)
{
    const lw_surface *sphere = job->sphere;
    float *lengths = lwi_scratch_alloc(scratch, sides, 2 * sizeof *lengths);
    mass->cells = lwi_scratch_alloc(scratch, cells, sizeof *mass->cells);
    mass->surface = (lw_surface){
        .context = sphere->context,
        .kind = sphere->kind,
        .count = cells,
        .spacing = sphere->spacing,
        .area = sphere->area,
        .first = lwi_scratch_alloc(scratch, cells + 1, sizeof(uint32_t)),
        .step = lwi_scratch_alloc(scratch, sides, sizeof(int32_t)),
        .reach = lengths,
        .border = lengths ? lengths + sides : NULL,
        .areas = lwi_scratch_alloc(scratch, cells, sizeof(double)),
    };
}

static void copy_rings(void *data, size_t index, size_t end)
{
    (void)end;
    const split *job = data;
    const lwi_landmass *mass = &job->masses[index];
    const lw_surface *to = &mass->surface;
    uint32_t at = 0, *first = (uint32_t *)to->first;
    for (uint32_t place = 0; place < to->count; place++) {
        uint32_t cell = mass->cells[place];
        lwi_ring ring = lwi_surface_ring(job->sphere, cell);
        first[place] = at;
        ((double *)to->areas)[place] = job->sphere->areas[cell];
        for (uint32_t k = 0; k < ring.count; k++) {
            uint32_t next = cell + (uint32_t)ring.step[k];
            if (job->mass[next] != index)
                continue;
            ((int32_t *)to->step)[at] = (int32_t)job->place[next] - (int32_t)place;
            ((float *)to->reach)[at] = ring.reach[k];
            ((float *)to->border)[at++] = ring.border[k];
        }
    }
    first[to->count] = at;
}

lwi_landmass *lwi_split_land(const lw_surface *sphere, const uint8_t *outlet, uint32_t *count,
                             lwi_scratch *scratch)
{
    lwi_scratch work = {.context = sphere->context};
    split job = {sphere, lwi_scratch_alloc(&work, sphere->count, sizeof(uint32_t)),
                 lwi_scratch_alloc(&work, sphere->count, sizeof(uint32_t)), NULL};
    *count = 0;
    if (!work.failed) {
        join_land(sphere, outlet, job.mass);
        *count = number_masses(&job, &work);
    }
    struct {
        uint32_t cells, sides;
    } *totals = lwi_scratch_zero(&work, *count, sizeof *totals);
    job.masses = lwi_scratch_alloc(scratch, *count, sizeof *job.masses);
    scratch->failed |= work.failed;
    if (!scratch->failed) {
        widen_fringes(&job, outlet);
        for (uint32_t cell = 0; cell < sphere->count; cell++) {
            if (job.mass[cell] == LW_NO_INDEX)
                continue;
            job.place[cell] = totals[job.mass[cell]].cells++;
            totals[job.mass[cell]].sides += lwi_surface_ring(sphere, cell).count;
        }
        for (uint32_t i = 0; i < *count; i++)
            make_room(&job, &job.masses[i], totals[i].cells, totals[i].sides, scratch);
    }
    if (!scratch->failed) {
        for (uint32_t cell = 0; cell < sphere->count; cell++) {
            if (job.mass[cell] != LW_NO_INDEX)
                job.masses[job.mass[cell]].cells[job.place[cell]] = cell;
        }
        lwi_parallel(sphere->context, *count, 1, copy_rings, &job);
    }
    lwi_scratch_free(&work);
    *count = scratch->failed ? 0 : *count;
    return job.masses;
}

/* Builds a sphere's Voronoi mesh, from a seed or from saved points. */
#include "surface/sphere.h"

#include "core/jobs.h"
#include "surface/internal.h"

#define GRAIN 8192

/* How far a snapped unit vector's squared length may be from 1. */
#define UNIT_TOLERANCE 4e-15

typedef struct measures {
    const lwi_sphere *sphere;
    double radius;
    float *reach, *border;
    double *areas;
} measures;

static void measure_cells(void *data, size_t begin, size_t end)
{
    const measures *out = data;
    const lwi_sphere *sphere = out->sphere;
    const uint32_t *first = sphere->first;
    lwi_measure_fn *measure = sphere->count < LWI_FINE_CELLS ? sphere->voronoi->measure_coarse
                                                             : sphere->voronoi->measure_fine;
    lwi_edges edges;
    while (begin < end) {
        uint32_t base = first[begin];
        size_t stop = begin + 1;
        while (stop < end && first[stop + 1] - base <= LWI_EDGE_BATCH)
            stop++;
        uint32_t count = first[stop] - base;
        sphere->voronoi->list_edges(sphere, begin, stop, &edges);
        measure(&edges, count, out->radius, out->reach + base, out->border + base);
        for (uint32_t edge = 1; edge < count; edge++)
            edges.area[edge] += edges.area[edge - 1];
        for (double before = 0; begin < stop; begin++) {
            double through = edges.area[first[begin + 1] - base - 1];
            out->areas[begin] = (through - before) * (out->radius * out->radius);
            before = through;
        }
    }
}

/* Comparing values would pass a denormal where the host flushes those to zero. */
static bool same_bits(double a, double b)
{
    uint64_t a_bits, b_bits;
    memcpy(&a_bits, &a, sizeof a);
    memcpy(&b_bits, &b, sizeof b);
    return a_bits == b_bits;
}

static lw_status read_points(lwi_sphere *sphere, lwi_reader *reader, lw_error *error)
{
    lwi_bins *bins = sphere->bins;
    lwi_read(reader, sphere->directions, sphere->count * sizeof *sphere->directions);
    uint32_t started = 0;
    for (uint32_t cell = 0; cell < sphere->count; cell++) {
        lwi_vec3 point = sphere->directions[cell], snapped = lwi_snap(point);
        if (!(fabs(lwi_dot(point, point) - 1) < UNIT_TOLERANCE) || !same_bits(point.x, snapped.x) ||
            !same_bits(point.y, snapped.y) || !same_bits(point.z, snapped.z))
            return lwi_fail_damaged(reader, "a point is not on the sphere", error);
        uint32_t bin = lwi_bins_find(bins, point);
        if (bin + 1 < started)
            return lwi_fail_damaged(reader, "the sphere's points are out of order", error);
        while (started <= bin)
            bins->start[started++] = cell;
    }
    while (started <= bins->count)
        bins->start[started++] = sphere->count;
    return LW_OK;
}

lw_status lwi_sphere_build(lw_surface *surface, const lw_surface_desc *desc, lwi_reader *reader,
                           lw_error *error)
{
    lwi_scratch *blocks = &surface->geometry->blocks;
    uint32_t count = surface->count;
    size_t edges = 6 * (size_t)count - 12;
    uint32_t level = lwi_simd_level(surface->context);
    lwi_sphere sphere = {
        .context = surface->context,
        .points = LWI_PICK_KERNELS(lwi_points, level),
        .delaunay = LWI_PICK_KERNELS(lwi_delaunay, level),
        .voronoi = LWI_PICK_KERNELS(lwi_voronoi, level),
        .count = count,
        .spacing = sqrt(4 * LWI_PI / count),
        .bins = &surface->geometry->bins,
    };
    if (!lwi_bins_init(sphere.bins, count, blocks))
        return lwi_fail_memory(error);
    size_t bytes = 2 * edges * sizeof(float);
    bytes = LWI_MAX(bytes, lwi_sphere_scatter_bytes(count));
    bytes = LWI_MAX(bytes, lwi_sphere_triangulate_bytes(count, sphere.bins));
    sphere.workspace = lwi_scratch_alloc(blocks, bytes, 1);
    sphere.directions = lwi_scratch_alloc(blocks, count, sizeof *sphere.directions);
    sphere.first = lwi_scratch_alloc(blocks, count + 1, sizeof *sphere.first);
    sphere.step = lwi_scratch_alloc(blocks, edges, sizeof *sphere.step);
    double *areas = lwi_scratch_alloc(blocks, count, sizeof *areas);
    if (blocks->failed)
        return lwi_fail_memory(error);

    if (reader)
        LWI_TRY(read_points(&sphere, reader, error));
    else
        lwi_sphere_scatter(&sphere, desc->seed, desc->jitter);
    if (!lwi_sphere_triangulate(&sphere))
        return reader ? lwi_fail_damaged(reader, "the sphere's points are too uneven", error)
                      : lwi_fail(error, LW_ERROR_ARGUMENT,
                                 "this seed's points are too uneven to triangulate; try another");
    float *reach = sphere.workspace;
    measures out = {&sphere, desc->radius, reach, reach + edges, areas};
    lwi_parallel(surface->context, count, GRAIN, measure_cells, &out);

    surface->radius = desc->radius;
    surface->area = 4 * LWI_PI * desc->radius * desc->radius;
    surface->directions = sphere.directions;
    surface->areas = areas;
    surface->first = sphere.first;
    surface->step = sphere.step;
    surface->reach = out.reach;
    surface->border = out.border;
    return LW_OK;
}

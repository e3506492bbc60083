/* Making, copying and destroying surfaces. */
#include "core/desc.h"
#include "surface/internal.h"

/* Metres. With these, no length, reciprocal or area leaves a float's range. */
#define LEAST_LENGTH 1e-3
#define MAX_RADIUS 1e12
#define MAX_CELL_SIZE 1e9
#define MAX_ASPECT 1e3

static const lw_surface_desc defaults = {
    .size = sizeof defaults,
    .kind = LW_SURFACE_SPHERE,
    .radius = 6371000,
    .jitter = 1,
    .cell_size_x = 1,
    .cells = 200000,
    .columns = 256,
    .rows = 256,
};

/* With fewer than 3 lines a cell would meet the same neighbour on both sides. */
static lw_status check_wrap(const char *name, uint32_t lines, bool staggered, lw_error *error)
{
    if (lines < 3)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %u; it must be 3 or more to wrap", name,
                        lines);
    if (staggered && lines % 2)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "%s is %u; it must be even for these hexagons to wrap", name, lines);
    return LW_OK;
}

static lw_status check_cell_size(const lw_surface_desc *desc, lw_error *error)
{
    double x = desc->cell_size_x, z = desc->cell_size_z;
    LWI_TRY(lwi_check_range("cell_size_x", x, LEAST_LENGTH, MAX_CELL_SIZE, error));
    if (z == 0 || z == x)
        return LW_OK;
    if (desc->kind != LW_SURFACE_GRID)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "cell_size_z is %g; for hexagons it must be 0 or equal to cell_size_x", z);
    return lwi_check_range("cell_size_z", z, LWI_MAX(x / MAX_ASPECT, LEAST_LENGTH),
                           LWI_MIN(x * MAX_ASPECT, MAX_CELL_SIZE), error);
}

static lw_status check_grid(const lw_surface_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("columns", desc->columns, 1, LW_SURFACE_MAX_GRID_CELLS, error));
    LWI_TRY(lwi_check_range("rows", desc->rows, 1, LW_SURFACE_MAX_GRID_CELLS, error));
    if ((uint64_t)desc->columns * desc->rows > LW_SURFACE_MAX_GRID_CELLS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%u columns by %u rows is more than %d cells",
                        desc->columns, desc->rows, LW_SURFACE_MAX_GRID_CELLS);
    LWI_TRY(lwi_check_range("wrap", desc->wrap, 0, LW_WRAP_X | LW_WRAP_Z, error));
    if (desc->wrap & LW_WRAP_X)
        LWI_TRY(check_wrap("columns", desc->columns, desc->kind == LW_SURFACE_HEX_FLAT, error));
    if (desc->wrap & LW_WRAP_Z)
        LWI_TRY(check_wrap("rows", desc->rows, desc->kind == LW_SURFACE_HEX_POINTY, error));
    return check_cell_size(desc, error);
}

static lw_status copy_layers(const lw_surface *surface, lw_surface *copy, lw_error *error)
{
    LWI_TRY(lwi_surface_reserve_layers(copy, surface->layer_count, error));
    for (size_t i = 0; i < surface->layer_count; i++) {
        const lwi_layer *layer = &surface->layers[i];
        LWI_TRY(lw_surface_set_layer(copy, layer->name, layer->type, layer->values, surface->count,
                                     error));
    }
    return LW_OK;
}

lw_status lwi_surface_check_desc(const lw_surface_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("kind", desc->kind, LW_SURFACE_SPHERE, LW_SURFACE_HEX_FLAT, error));
    if (desc->kind != LW_SURFACE_SPHERE)
        return check_grid(desc, error);
    LWI_TRY(lwi_check_range("cells", desc->cells, LW_SURFACE_MIN_SPHERE_CELLS,
                            LW_SURFACE_MAX_SPHERE_CELLS, error));
    LWI_TRY(lwi_check_range("radius", desc->radius, LEAST_LENGTH, MAX_RADIUS, error));
    return lwi_check_range("jitter", desc->jitter, 0, 1, error);
}

lw_status lwi_surface_build(lw_context *context, const lw_surface_desc *desc, lwi_reader *reader,
                            lw_surface **surface, lw_error *error)
{
    lw_surface *made = lwi_alloc_zero(context, 1, sizeof *made);
    lwi_geometry *geometry = lwi_alloc_zero(context, 1, sizeof *geometry);
    if (!made || !geometry) {
        lwi_free(made);
        lwi_free(geometry);
        return lwi_fail_memory(error);
    }
    bool sphere = desc->kind == LW_SURFACE_SPHERE;
    geometry->blocks.context = context;
    geometry->references.value = 1;
    made->context = context;
    made->geometry = geometry;
    made->kind = desc->kind;
    made->count = sphere ? desc->cells : desc->columns * desc->rows;
    lw_status status =
        sphere ? lwi_sphere_build(made, desc, reader, error) : lwi_grid_build(made, desc, error);
    made->spacing = sqrt(made->area / made->count);
    return lwi_surface_deliver(status, made, surface);
}

void lw_surface_desc_init(lw_surface_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_surface_create(lw_context *context, const lw_surface_desc *desc, lw_surface **surface,
                            lw_error *error)
{
    LWI_REQUIRE_OUT(surface, error);
    lw_surface_desc settings = defaults;
    LWI_TRY(lwi_desc_read(&settings, sizeof settings, desc, "lw_surface_desc", error));
    LWI_TRY(lwi_surface_check_desc(&settings, error));
    return lwi_surface_build(context, &settings, NULL, surface, error);
}

lw_status lw_surface_copy(const lw_surface *surface, lw_surface **copy, lw_error *error)
{
    LWI_REQUIRE_OUT(copy, error);
    LWI_REQUIRE(surface, error);
    lw_surface *made = lwi_alloc(surface->context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    *made = *surface;
    made->layers = NULL;
    made->layer_count = made->layer_capacity = 0;
    lwi_atomic_add(&made->geometry->references, 1);
    return lwi_surface_deliver(copy_layers(surface, made, error), made, copy);
}

void lw_surface_destroy(lw_surface *surface)
{
    if (!surface)
        return;
    for (size_t i = 0; i < surface->layer_count; i++)
        lwi_free(surface->layers[i].values);
    lwi_free(surface->layers);
    if (lwi_atomic_add(&surface->geometry->references, -1) == 0) {
        lwi_scratch_free(&surface->geometry->blocks);
        lwi_free(surface->geometry);
    }
    lwi_free(surface);
}

lw_status lw_surface_get_info(const lw_surface *surface, lw_surface_info *info, size_t size)
{
    if (!surface)
        return LW_ERROR_ARGUMENT;
    lw_surface_info record = {
        .kind = surface->kind,
        .cell_count = surface->count,
        .columns = surface->columns,
        .rows = surface->rows,
        .wrap = surface->wrap,
        .layer_count = (uint32_t)surface->layer_count,
        .radius = surface->radius,
        .cell_size_x = surface->cell_size_x,
        .cell_size_z = surface->cell_size_z,
        .width = surface->width,
        .depth = surface->depth,
        .area = surface->area,
        .spacing = surface->spacing,
    };
    return lwi_record_write(info, size, &record, sizeof record);
}

/* Named layers, kept in the order of their names. */
#include "core/desc.h"
#include "surface/internal.h"

/* Where a name is, or where it would go. */
static size_t place_of(const lw_surface *surface, const char *name)
{
    size_t low = 0, high = surface->layer_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(surface->layers[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static lwi_layer *find(const lw_surface *surface, const char *name)
{
    size_t at = place_of(surface, name);
    bool found = at < surface->layer_count && strcmp(surface->layers[at].name, name) == 0;
    return found ? &surface->layers[at] : NULL;
}

static const char *type_name(uint32_t type)
{
    return type == LW_LAYER_F32   ? "LW_LAYER_F32"
           : type == LW_LAYER_U32 ? "LW_LAYER_U32"
           : type == LW_LAYER_U8  ? "LW_LAYER_U8"
                                  : "an unknown type";
}

static lw_status lend(const lw_surface *surface, const lwi_layer *layer, lw_layer *out, size_t size)
{
    if (!layer)
        return LW_ERROR_NOT_FOUND;
    lw_layer record = {layer->type, surface->count, layer->name, layer->values};
    return lwi_record_write(out, size, &record, sizeof record);
}

size_t lwi_layer_value_size(uint32_t type)
{
    return type == LW_LAYER_F32 || type == LW_LAYER_U32 ? 4 : type == LW_LAYER_U8;
}

void lwi_layer_tidy(float *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        uint32_t size = bits & 0x7fffffffu;
        bits = size < 0x00800000u ? 0 : size > 0x7f800000u ? 0x7fc00000u : bits;
        memcpy(values + i, &bits, sizeof bits);
    }
}

lw_status lwi_layer_require(const lw_surface *surface, const char *name, const lwi_layer **layer,
                            lw_error *error)
{
    LWI_REQUIRE(surface, error);
    LWI_TRY(lwi_check_name("the layer's name", name, error));
    *layer = find(surface, name);
    if (!*layer)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the surface has no layer \"%s\"", name);
    return LW_OK;
}

lw_status lwi_layer_prepare(lw_surface *surface, const char *name, uint32_t type, void **values,
                            lw_error *error)
{
    LWI_TRY(lwi_check_name("the layer's name", name, error));
    if (!lwi_layer_value_size(type))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "type is %u; it must be an LW_LAYER_ type", type);
    /* The values come first, since a list that grows moves the names that were lent. */
    void *block = lwi_alloc(surface->context, surface->count, lwi_layer_value_size(type));
    if (!block)
        return lwi_fail_memory(error);
    lw_status status = lwi_surface_reserve_layers(surface, !find(surface, name), error);
    if (status == LW_OK)
        *values = block;
    else
        lwi_free(block);
    return status;
}

const void *lwi_surface_layer(const lw_surface *surface, const char *name, uint32_t type)
{
    const lwi_layer *layer = find(surface, name);
    return layer && layer->type == type ? layer->values : NULL;
}

lw_status lwi_surface_reserve_layers(lw_surface *surface, size_t extra, lw_error *error)
{
    if (extra > LW_SURFACE_MAX_LAYERS - surface->layer_count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a surface holds at most %d layers",
                        LW_SURFACE_MAX_LAYERS);
    if (extra && !lwi_grow(surface->context, &surface->layers, &surface->layer_capacity,
                           surface->layer_count + extra, sizeof *surface->layers))
        return lwi_fail_memory(error);
    return LW_OK;
}

void lwi_surface_adopt_layer(lw_surface *surface, const char *name, uint32_t type, void *values)
{
    lwi_layer adopted = {.type = type, .values = values};
    memcpy(adopted.name, name, strlen(name) + 1);
    size_t at = place_of(surface, name);
    lwi_layer *slot = surface->layers + at;
    if (find(surface, name))
        lwi_free(slot->values);
    else
        memmove(slot + 1, slot, (surface->layer_count++ - at) * sizeof *slot);
    *slot = adopted;
}

lw_status lw_surface_set_layer(lw_surface *surface, const char *name, uint32_t type,
                               const void *values, size_t count, lw_error *error)
{
    LWI_REQUIRE(surface, error);
    if (count != surface->count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "count is %zu, but the surface has %u cells",
                        count, surface->count);
    void *block;
    LWI_TRY(lwi_layer_prepare(surface, name, type, &block, error));
    if (values)
        memcpy(block, values, count * lwi_layer_value_size(type));
    else
        memset(block, 0, count * lwi_layer_value_size(type));
    if (type == LW_LAYER_F32)
        lwi_layer_tidy(block, count);
    lwi_surface_adopt_layer(surface, name, type, block);
    return LW_OK;
}

lw_status lw_surface_remove_layer(lw_surface *surface, const char *name, lw_error *error)
{
    const lwi_layer *layer;
    LWI_TRY(lwi_layer_require(surface, name, &layer, error));
    size_t at = (size_t)(layer - surface->layers);
    lwi_free(layer->values);
    memmove(surface->layers + at, layer + 1, (--surface->layer_count - at) * sizeof *layer);
    return LW_OK;
}

lw_status lw_surface_get_layer(const lw_surface *surface, uint32_t index, lw_layer *layer,
                               size_t size)
{
    if (!surface)
        return LW_ERROR_ARGUMENT;
    return lend(surface, index < surface->layer_count ? &surface->layers[index] : NULL, layer,
                size);
}

lw_status lw_surface_find_layer(const lw_surface *surface, const char *name, lw_layer *layer,
                                size_t size)
{
    if (!surface || !name)
        return LW_ERROR_ARGUMENT;
    return lend(surface, find(surface, name), layer, size);
}

lw_status lw_surface_list_values(const lw_surface *surface, const char *name, uint32_t type,
                                 void *values, size_t capacity, size_t *count, lw_error *error)
{
    const lwi_layer *layer;
    LWI_TRY(lwi_layer_require(surface, name, &layer, error));
    if (layer->type != type)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "layer \"%s\" holds %s, not %s", name,
                        type_name(layer->type), type_name(type));
    if (count)
        *count = surface->count;
    if (values && capacity < surface->count)
        return lwi_fail(error, LW_ERROR_CAPACITY, "capacity is %zu, but the surface has %u cells",
                        capacity, surface->count);
    if (values)
        memcpy(values, layer->values, surface->count * lwi_layer_value_size(type));
    return LW_OK;
}

/* The host's calls on overlays, each of which changes all or nothing. */
#include "terrain/features/internal.h"

#include "core/desc.h"
#include "terrain/terrain.h"

static const lw_overlay_desc defaults = {.size = sizeof defaults,
                                         .flags = LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT,
                                         .width = 4,
                                         .shoulder = 4,
                                         .smoothing = 24};

void lw_overlay_desc_init(lw_overlay_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status make_overlays(lw_terrain *terrain, const lw_overlay_desc *descs, size_t count,
                               lwi_overlay **list, lw_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const lw_overlay_desc *given = (const void *)((const char *)descs + i * descs->size);
        lw_overlay_desc desc = defaults;
        lw_error cause;
        lw_status status =
            given->size == descs->size
                ? lwi_desc_read(&desc, sizeof desc, given, "lw_overlay_desc", &cause)
                : lwi_fail(&cause, LW_ERROR_ARGUMENT, "its size differs from the first one's");
        if (status == LW_OK)
            status = lwi_overlay_lay(terrain, &desc, &list[i], &cause);
        if (status != LW_OK) {
            lwi_report(error, status, "overlay %zu: %s", i, cause.message);
            return status;
        }
    }
    return LW_OK;
}

/* A merge sort. `spare` is as long as `list`. */
static void sort_by_name(lwi_overlay **list, lwi_overlay **spare, size_t count)
{
    if (count < 2)
        return;
    size_t half = count / 2, left = 0, right = half;
    sort_by_name(list, spare, half);
    sort_by_name(list + half, spare, count - half);
    memcpy(spare, list, half * sizeof(lwi_overlay *));
    for (size_t i = 0; left < half; i++) {
        bool from_left = right == count || strcmp(spare[left]->name, list[right]->name) <= 0;
        list[i] = from_left ? spare[left++] : list[right++];
    }
}

/* `list` holds `count` overlays, then room for twice as many. Puts them in order after it. */
static lw_status order_names(lwi_overlay **list, size_t count, lw_error *error)
{
    lwi_overlay **sorted = list + count;
    memcpy(sorted, list, count * sizeof(lwi_overlay *));
    sort_by_name(sorted, sorted + count, count);
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1]->name, sorted[i]->name) == 0)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "the name \"%s\" comes twice",
                            sorted[i]->name);
    }
    return LW_OK;
}

static lwi_overlay *find_overlay(const lw_terrain *terrain, const char *name)
{
    const lwi_overlays *overlays = &terrain->features->overlays;
    bool found;
    uint32_t place = lwi_overlays_place(overlays, name, &found);
    return found ? overlays->by_name[place] : NULL;
}

/* Adds an overlay's columns, from the lowest ground to the highest, to a box. */
static void add_columns(const lw_terrain *terrain, const lwi_overlay *overlay, lwi_extent *box)
{
    if (!overlay)
        return;
    const lwi_datum *datum = &terrain->features->datum;
    lw_terrain_info info;
    lw_terrain_get_info(terrain, &info, sizeof info);
    lwi_span range = lwi_span_join(overlay->altitudes, (lwi_span){info.lowest, info.highest});
    for (int end = 0; end < 2; end++) {
        double altitude =
            LWI_MAX(end ? range.high : range.low, datum->radius > 0 ? -datum->radius : -INFINITY);
        lwi_extend(box, lwi_datum_lift(datum, overlay->box.least, altitude),
                   lwi_datum_lift(datum, overlay->box.most, altitude));
    }
}

static lw_box change_of(const lw_terrain *terrain, const lwi_overlay *old, const lwi_overlay *fresh)
{
    lwi_extent box = lwi_no_extent();
    bool same =
        old && fresh && old->count == fresh->count &&
        memcmp((const char *)&old->style, (const char *)&fresh->style, sizeof old->style) == 0 &&
        memcmp((const char *)old->knots, (const char *)fresh->knots,
               old->count * sizeof(lwi_knot)) == 0;
    if (same)
        return (lw_box){{1, 1, 1}, {0, 0, 0}};
    add_columns(terrain, old, &box);
    add_columns(terrain, fresh, &box);
    return (lw_box){{box.least.x, box.least.y, box.least.z}, {box.most.x, box.most.y, box.most.z}};
}

/* Sets or removes the overlays of `list`, which is as order_names() takes it. */
static lw_status commit(lw_terrain *terrain, lwi_overlay **list, size_t count, bool sets,
                        lw_box *changes, lw_error *error)
{
    LWI_TRY(order_names(list, count, error));
    lwi_overlays *overlays = &terrain->features->overlays;
    lw_box *found = changes ? lwi_alloc(terrain->context, count, sizeof *found) : NULL;
    size_t total = overlays->count;
    for (size_t i = 0; i < count; i++) {
        const lwi_overlay *old = find_overlay(terrain, list[i]->name);
        total += old == NULL;
        if (found)
            found[i] = change_of(terrain, old, sets ? list[i] : NULL);
    }
    lw_status status =
        lwi_check_range("the number of overlays", (double)total, 0, LW_TERRAIN_MAX_OVERLAYS, error);
    uint32_t added = sets ? (uint32_t)count : 0;
    if (status == LW_OK &&
        ((changes && !found) || !lwi_overlays_change(terrain->context, overlays, list + count,
                                                     added, list + count, (uint32_t)count - added)))
        status = lwi_fail_memory(error);
    if (status == LW_OK && found)
        memcpy(changes, found, count * sizeof *found);
    lwi_free(found);
    return status;
}

lw_status lw_terrain_set_overlays(lw_terrain *terrain, const lw_overlay_desc *descs, size_t count,
                                  lw_box *changes, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(descs, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_TERRAIN_MAX_OVERLAYS, error));
    lwi_overlay **list = lwi_alloc_zero(terrain->context, count, 3 * sizeof(lwi_overlay *));
    if (!list)
        return lwi_fail_memory(error);
    terrain->features->overlays.hidden = true;
    lw_status status = make_overlays(terrain, descs, count, list, error);
    terrain->features->overlays.hidden = false;
    if (status == LW_OK)
        status = commit(terrain, list, count, true, changes, error);
    for (size_t i = 0; i < count && status != LW_OK; i++)
        lwi_overlay_free(list[i]);
    lwi_free(list);
    return status;
}

lw_status lw_terrain_remove_overlays(lw_terrain *terrain, const char *const *names, size_t count,
                                     lw_box *changes, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(names, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_TERRAIN_MAX_OVERLAYS, error));
    for (size_t i = 0; i < count; i++) {
        LWI_TRY(lwi_check_name("a name", names[i], error));
        if (!find_overlay(terrain, names[i]))
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no overlay \"%s\"", names[i]);
    }
    lwi_overlay **list = lwi_alloc(terrain->context, count, 3 * sizeof(lwi_overlay *));
    if (!list)
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        list[i] = find_overlay(terrain, names[i]);
    lw_status status = commit(terrain, list, count, false, changes, error);
    lwi_free(list);
    return status;
}

lw_status lw_terrain_list_overlays(const lw_terrain *terrain, lw_overlay *overlays, size_t size,
                                   size_t capacity, size_t *count)
{
    LWI_REQUIRE(terrain, NULL);
    const lwi_overlays *set = &terrain->features->overlays;
    if (!overlays || capacity < set->count || set->count == 0)
        return lwi_list_write(overlays, size, capacity, count, NULL, sizeof *overlays, set->count);
    for (uint32_t i = 0; i < set->count; i++) {
        const lwi_overlay_style *style = &set->by_name[i]->style;
        lw_overlay info = {"", style->shape, style->flags, style->material, style->priority};
        memcpy(info.name, set->by_name[i]->name, sizeof info.name);
        LWI_TRY(lwi_record_write((char *)overlays + i * size, size, &info, sizeof info));
    }
    if (count)
        *count = set->count;
    return LW_OK;
}

/* The host's calls on overlays: checking them, and laying them on the ground. */
#include "terrain/features/internal.h"

#include "core/desc.h"
#include "terrain/terrain.h"

/* Metres that a straight piece of a line may sink under a sphere's surface. */
#define MOST_SAG 0.01

/* The most that an area may span, and a shoulder or a width, as a share of a sphere's radius. */
#define MOST_ARC 0.25

/* Points whose ground is measured in one call. */
#define BATCH 64

static const lw_overlay_desc defaults = {.size = sizeof defaults,
                                         .flags = LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT,
                                         .width = 4,
                                         .shoulder = 4,
                                         .smoothing = 24};

void lw_overlay_desc_init(lw_overlay_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_points(const lwi_datum *datum, const lw_overlay_desc *desc, lw_error *error)
{
    bool area = desc->shape == LW_OVERLAY_AREA;
    LWI_TRY(lwi_check_range("point_count", desc->point_count, area ? 3 : 2,
                            area ? LW_MAX_AREA_POINTS : LW_MAX_LINE_POINTS, error));
    LWI_REQUIRE(desc->points, error);
    lwi_vec3 first = lwi_datum_foot(datum, lwi_vec3_at(desc->points)), last = first;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        lwi_vec3 at = lwi_vec3_at(desc->points + 3 * (size_t)i);
        if (!lwi_is_near(at) || (datum->radius > 0 && lwi_length(at) < 1e-9))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "point %u is no place on the ground", i);
        if (desc->flags & LW_OVERLAY_OWN_ALTITUDES)
            LWI_TRY(lwi_check_range("a point's altitude", lwi_datum_altitude(datum, at),
                                    -LW_MAX_HEIGHT, LW_MAX_HEIGHT, error));
        at = lwi_datum_foot(datum, at);
        double chord = lwi_length(lwi_sub(at, area ? first : last));
        if (datum->radius > 0 && chord > (area ? MOST_ARC : 1) * datum->radius)
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "point %u is too far round the planet from %s", i,
                            area ? "the first" : "the one before");
        last = at;
    }
    return LW_OK;
}

static lw_status check_desc(const lwi_datum *datum, const lw_overlay_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_name("name", desc->name, error));
    LWI_TRY(lwi_check_range("shape", desc->shape, LW_OVERLAY_LINE, LW_OVERLAY_AREA, error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, 2 * LW_OVERLAY_OWN_ALTITUDES - 1, error));
    if (!(desc->flags & (LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT)))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "flags ask neither to level nor to paint");
    if (desc->reserved || desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved fields must be 0");
    double widest = LW_MAX_OVERLAY_WIDTH;
    if (datum->radius > 0)
        widest = LWI_MIN(widest, MOST_ARC * datum->radius);
    if (desc->shape == LW_OVERLAY_LINE)
        LWI_TRY(lwi_check_range("width", desc->width, 0.01, widest, error));
    LWI_TRY(lwi_check_range("shoulder", desc->shoulder, 0.01, widest, error));
    LWI_TRY(lwi_check_range("smoothing", desc->smoothing, 0.1, 1e5, error));
    return check_points(datum, desc, error);
}

static bool follows_ground(const lw_overlay_desc *desc)
{
    return (desc->flags & LW_OVERLAY_LEVEL) && !(desc->flags & LW_OVERLAY_OWN_ALTITUDES);
}

/* Cuts a line into pieces, and gives the number of knots, or too many. `out` may be NULL. */
static uint32_t tie_knots(const lwi_datum *datum, const lw_overlay_desc *desc, lwi_knot *out)
{
    bool line = desc->shape == LW_OVERLAY_LINE, own = desc->flags & LW_OVERLAY_OWN_ALTITUDES;
    double longest = line && datum->radius > 0 ? sqrt(8 * MOST_SAG * datum->radius) : INFINITY;
    if (line && follows_ground(desc))
        longest = LWI_MIN(longest, LWI_MAX(desc->smoothing / 2, desc->width / 2));
    uint32_t count = 0;
    lwi_knot last = {{0, 0, 0}, 0};
    for (uint32_t i = 0; i < desc->point_count && count <= LW_MAX_LINE_POINTS; i++) {
        lwi_vec3 at = lwi_vec3_at(desc->points + 3 * (size_t)i);
        lwi_knot knot = {lwi_datum_foot(datum, at), own ? lwi_datum_altitude(datum, at) : 0};
        lwi_vec3 run = lwi_sub(knot.at, last.at);
        uint32_t steps =
            i == 0 ? 1
                   : (uint32_t)lwi_clamp(ceil(lwi_length(run) / longest), 1, LW_MAX_LINE_POINTS);
        for (uint32_t k = 1; out && k < steps; k++) {
            double share = (double)k / steps;
            out[count + k - 1] =
                (lwi_knot){lwi_datum_foot(datum, lwi_add(last.at, lwi_scale(run, share))),
                           lwi_lerp(last.altitude, knot.altitude, share)};
        }
        count += steps;
        if (out)
            out[count - 1] = knot;
        last = knot;
    }
    return count;
}

/* A line's ends keep the ground's own altitude, so that lines that meet there agree. */
static void smooth_line(lwi_overlay *line)
{
    lwi_knot *knots = line->knots;
    double before = knots[0].altitude;
    for (uint32_t i = 1; i + 1 < line->count; i++) {
        double behind = lwi_length(lwi_sub(knots[i].at, knots[i - 1].at));
        double ahead = lwi_length(lwi_sub(knots[i].at, knots[i + 1].at));
        double straight =
            lwi_lerp(before, knots[i + 1].altitude, behind / (behind + ahead + 1e-30));
        before = knots[i].altitude;
        knots[i].altitude = (before + straight) / 2;
    }
}

static void lay_on_ground(const lw_terrain *terrain, double smoothing, lwi_overlay *overlay)
{
    for (uint32_t first = 0; first < overlay->count; first += BATCH) {
        uint32_t count = LWI_MIN(overlay->count - first, BATCH);
        double positions[3 * BATCH], altitudes[BATCH];
        for (size_t i = 0; i < count; i++)
            memcpy(positions + 3 * i, &overlay->knots[first + i].at, sizeof(lwi_vec3));
        lw_terrain_heights(terrain, positions, count, smoothing / 4, altitudes);
        for (uint32_t i = 0; i < count; i++)
            overlay->knots[first + i].altitude =
                lwi_clamp(altitudes[i], -2.0 * LW_MAX_HEIGHT, 2.0 * LW_MAX_HEIGHT);
    }
    if (overlay->style.shape == LW_OVERLAY_LINE)
        smooth_line(overlay);
}

static lw_status make_overlay(const lw_terrain *terrain, const lw_overlay_desc *desc,
                              lwi_overlay **out, lw_error *error)
{
    const lwi_datum *datum = &terrain->features->datum;
    LWI_TRY(check_desc(datum, desc, error));
    uint32_t material = 0, count = tie_knots(datum, desc, NULL);
    if (desc->flags & LW_OVERLAY_PAINT) {
        LWI_TRY(lwi_check_name("material", desc->material, error));
        LWI_TRY(lw_terrain_find_material(terrain, desc->material, &material, error));
    }
    if (count > LW_MAX_LINE_POINTS)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the line needs over %u steps: shorten it, or raise its smoothing",
                        (unsigned)LW_MAX_LINE_POINTS);
    lwi_overlay *overlay = *out = lwi_overlay_alloc(terrain->context, count);
    if (!overlay)
        return lwi_fail_memory(error);
    memcpy(overlay->name, desc->name, strlen(desc->name) + 1);
    overlay->style = (lwi_overlay_style){desc->shape,
                                         desc->flags,
                                         material,
                                         desc->priority,
                                         desc->shape == LW_OVERLAY_LINE ? desc->width / 2 : 0,
                                         desc->shoulder};
    tie_knots(datum, desc, overlay->knots);
    if (follows_ground(desc))
        lay_on_ground(terrain, desc->smoothing, overlay);
    return lwi_overlay_derive(terrain->context, datum, overlay) ? LW_OK : lwi_fail_memory(error);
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
            status = make_overlay(terrain, &desc, &list[i], &cause);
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

static lw_terrain_change change_of(const lw_terrain *terrain, const lwi_overlay *old,
                                   const lwi_overlay *fresh)
{
    lwi_extent box = lwi_no_extent();
    bool same =
        old && fresh && old->count == fresh->count &&
        memcmp((const char *)&old->style, (const char *)&fresh->style, sizeof old->style) == 0 &&
        memcmp((const char *)old->knots, (const char *)fresh->knots,
               old->count * sizeof(lwi_knot)) == 0;
    if (same)
        return (lw_terrain_change){{1, 1, 1}, {0, 0, 0}};
    add_columns(terrain, old, &box);
    add_columns(terrain, fresh, &box);
    return (lw_terrain_change){{box.least.x, box.least.y, box.least.z},
                               {box.most.x, box.most.y, box.most.z}};
}

/* Sets or removes the overlays of `list`, which is as order_names() takes it. */
static lw_status commit(lw_terrain *terrain, lwi_overlay **list, size_t count, bool sets,
                        lw_terrain_change *changes, lw_error *error)
{
    LWI_TRY(order_names(list, count, error));
    lwi_overlays *overlays = &terrain->features->overlays;
    lw_terrain_change *found = changes ? lwi_alloc(terrain->context, count, sizeof *found) : NULL;
    size_t total = overlays->count;
    for (size_t i = 0; i < count; i++) {
        const lwi_overlay *old = find_overlay(terrain, list[i]->name);
        total += old == NULL;
        if (found)
            found[i] = change_of(terrain, old, sets ? list[i] : NULL);
    }
    lw_status status =
        lwi_check_range("the number of overlays", (double)total, 0, LW_MAX_OVERLAYS, error);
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
                                  lw_terrain_change *changes, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(descs, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_MAX_OVERLAYS, error));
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
                                     lw_terrain_change *changes, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(names, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_MAX_OVERLAYS, error));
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

lw_status lw_terrain_overlays(const lw_terrain *terrain, lw_overlay_info *overlays, size_t size,
                              size_t capacity, size_t *count)
{
    LWI_REQUIRE(terrain, NULL);
    const lwi_overlays *set = &terrain->features->overlays;
    if (!overlays || capacity < set->count || set->count == 0)
        return lwi_list_write(overlays, size, capacity, count, NULL, sizeof *overlays, set->count);
    for (uint32_t i = 0; i < set->count; i++) {
        const lwi_overlay_style *style = &set->by_name[i]->style;
        lw_overlay_info info = {"", style->shape, style->flags, style->material, style->priority};
        memcpy(info.name, set->by_name[i]->name, sizeof info.name);
        LWI_TRY(lwi_record_write((char *)overlays + i * size, size, &info, sizeof info));
    }
    if (count)
        *count = set->count;
    return LW_OK;
}

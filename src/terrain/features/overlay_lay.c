/* Checking the description of an overlay, and laying it on the ground. */
#include "terrain/features/internal.h"

#include "terrain/terrain.h"

/* Metres that a straight piece of a line may sink under a sphere's surface. */
#define MOST_SAG 0.01

/* The most that an area may span, and a shoulder or a width, as a share of a sphere's radius. */
#define MOST_ARC 0.25

/* Points whose ground is measured in one call. */
#define BATCH 64

static lw_status check_points(const lwi_datum *datum, const lw_overlay_desc *desc, lw_error *error)
{
    bool area = desc->shape == LW_OVERLAY_AREA;
    LWI_TRY(lwi_check_range("point_count", desc->point_count, area ? 3 : 2,
                            area ? LW_OVERLAY_MAX_AREA_POINTS : LW_OVERLAY_MAX_LINE_POINTS, error));
    LWI_REQUIRE(desc->points, error);
    lwi_vec3 first = lwi_datum_foot(datum, lwi_vec3_at(desc->points)), last = first;
    for (uint32_t i = 0; i < desc->point_count; i++) {
        lwi_vec3 at = lwi_vec3_at(desc->points + 3 * (size_t)i);
        if (!lwi_is_near(at) || (datum->radius > 0 && lwi_length(at) < 1e-9))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "point %u is no place on the ground", i);
        if (desc->flags & LW_OVERLAY_OWN_ALTITUDES)
            LWI_TRY(lwi_check_range("a point's altitude", lwi_datum_altitude(datum, at),
                                    -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT, error));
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
    double widest = LW_OVERLAY_MAX_WIDTH;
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
    for (uint32_t i = 0; i < desc->point_count && count <= LW_OVERLAY_MAX_LINE_POINTS; i++) {
        lwi_vec3 at = lwi_vec3_at(desc->points + 3 * (size_t)i);
        lwi_knot knot = {lwi_datum_foot(datum, at), own ? lwi_datum_altitude(datum, at) : 0};
        lwi_vec3 run = lwi_sub(knot.at, last.at);
        uint32_t steps = i == 0 ? 1
                                : (uint32_t)lwi_clamp(ceil(lwi_length(run) / longest), 1,
                                                      LW_OVERLAY_MAX_LINE_POINTS);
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
                lwi_clamp(altitudes[i], -2.0 * LW_PLANET_MAX_HEIGHT, 2.0 * LW_PLANET_MAX_HEIGHT);
    }
    if (overlay->style.shape == LW_OVERLAY_LINE)
        smooth_line(overlay);
}

lw_status lwi_overlay_lay(const lw_terrain *terrain, const lw_overlay_desc *desc, lwi_overlay **out,
                          lw_error *error)
{
    const lwi_datum *datum = &terrain->features->datum;
    LWI_TRY(check_desc(datum, desc, error));
    uint32_t material = 0, count = tie_knots(datum, desc, NULL);
    if (desc->flags & LW_OVERLAY_PAINT) {
        LWI_TRY(lwi_check_name("material", desc->material, error));
        LWI_TRY(lw_terrain_find_material(terrain, desc->material, &material, error));
    }
    if (count > LW_OVERLAY_MAX_LINE_POINTS)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the line needs over %u steps: shorten it, or raise its smoothing",
                        (unsigned)LW_OVERLAY_MAX_LINE_POINTS);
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

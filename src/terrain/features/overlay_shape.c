/* One overlay: its box and plane, and how far a point is from it. */
#include "terrain/features/internal.h"

/* A line of more pieces than this has an index of its own. */
#define FEW_PIECES 12

/* Metres over which paint thins out beyond the edge, or the resolution if that is more. */
#define FEATHER 0.5

/* The square of the distance in metres at which a piece's say in a line's altitude levels off. */
#define SOFTNESS 0.05

typedef struct pieces {
    lwi_hit hits[LWI_MOST_PIECES_NEAR];
    uint32_t count;
} pieces;

/* A point's distance beyond the edge, below 0 inside it, and the overlay's altitude there. */
typedef struct measure {
    double outside, altitude;
} measure;

/* Metres beyond the line or the outline at which all effect ends. */
static double margin_of(const lwi_overlay *overlay)
{
    return overlay->style.half_width + LWI_MAX(overlay->style.shoulder, FEATHER);
}

lwi_overlay *lwi_overlay_alloc(lw_context *context, uint32_t knots)
{
    lwi_overlay *overlay = lwi_alloc_zero(context, 1, sizeof *overlay + knots * sizeof(lwi_knot));
    if (overlay)
        overlay->count = knots;
    return overlay;
}

void lwi_overlay_free(lwi_overlay *overlay)
{
    if (overlay)
        lwi_box_tree_free(&overlay->pieces);
    lwi_free(overlay);
}

static lwi_extent piece_box(const void *data, uint32_t item, double *coarsest)
{
    const lwi_overlay *line = data;
    lwi_vec3 ends[2] = {line->knots[item].at, line->knots[item + 1].at};
    *coarsest = INFINITY;
    return lwi_widen(lwi_extent_of(ends, 2), margin_of(line));
}

static void in_plane(const lwi_overlay *area, lwi_vec3 point, double xy[2])
{
    lwi_vec3 offset = lwi_sub(point, area->centre);
    xy[0] = lwi_dot(offset, area->east);
    xy[1] = lwi_dot(offset, area->south);
}

/* Fits a plane to the knots' altitudes by least squares, and gives their greatest distance from the
 * centre. A slight bias toward level settles knots that lie in a row. */
static double fit_plane(const lwi_datum *datum, lwi_overlay *area)
{
    lwi_vec3 first = area->knots[0].at, sum = {0, 0, 0};
    double share = 1.0 / area->count, base = area->knots[0].altitude, rise = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        sum = lwi_add(sum, lwi_sub(area->knots[i].at, first));
        rise += share * (area->knots[i].altitude - base);
    }
    area->centre = lwi_add(first, lwi_scale(sum, share));
    area->altitude = base + rise;
    lwi_vec3 up = lwi_datum_up(datum, area->centre);
    area->east =
        lwi_unit(lwi_cross(up, fabs(up.z) < 0.7 ? (lwi_vec3){0, 0, 1} : (lwi_vec3){1, 0, 0}));
    area->south = lwi_cross(area->east, up);
    double xx = 0, xy = 0, yy = 0, xa = 0, ya = 0, farthest = 0;
    for (uint32_t i = 0; i < area->count; i++) {
        double at[2], altitude = area->knots[i].altitude - area->altitude;
        in_plane(area, area->knots[i].at, at);
        xx += at[0] * at[0];
        xy += at[0] * at[1];
        yy += at[1] * at[1];
        xa += at[0] * altitude;
        ya += at[1] * altitude;
        farthest = LWI_MAX(farthest, at[0] * at[0] + at[1] * at[1]);
    }
    double bias = 1e-9 * (xx + yy) + 1e-9, determinant = (xx + bias) * (yy + bias) - xy * xy;
    area->slope[0] = lwi_clamp((xa * (yy + bias) - ya * xy) / determinant, -100, 100);
    area->slope[1] = lwi_clamp((ya * (xx + bias) - xa * xy) / determinant, -100, 100);
    return sqrt(farthest);
}

static double steepness(const lwi_overlay *area)
{
    return sqrt(area->slope[0] * area->slope[0] + area->slope[1] * area->slope[1]);
}

bool lwi_overlay_derive(lw_context *context, const lwi_datum *datum, lwi_overlay *overlay)
{
    double margin = margin_of(overlay);
    overlay->box = lwi_no_extent();
    overlay->altitudes = lwi_no_span();
    for (const lwi_knot *knot = overlay->knots; knot < overlay->knots + overlay->count; knot++) {
        lwi_extend(&overlay->box, knot->at, knot->at);
        overlay->altitudes =
            lwi_span_join(overlay->altitudes, (lwi_span){knot->altitude, knot->altitude});
    }
    overlay->size = overlay->style.half_width + margin;
    if (overlay->style.shape == LW_OVERLAY_AREA) {
        double radius = fit_plane(datum, overlay), rise = steepness(overlay) * (radius + margin);
        overlay->altitudes = (lwi_span){overlay->altitude - rise, overlay->altitude + rise};
        overlay->size += radius;
        margin += lwi_datum_sag(datum, radius + margin);
    }
    overlay->box = lwi_widen(overlay->box, margin);
    if (!(overlay->style.flags & LW_OVERLAY_LEVEL))
        overlay->altitudes = lwi_no_span();
    bool long_line = overlay->style.shape == LW_OVERLAY_LINE && overlay->count > FEW_PIECES + 1;
    return lwi_box_tree_build(context, &overlay->pieces, long_line ? overlay->count - 1 : 0,
                              piece_box, overlay);
}

/* False if there are too many to list. */
static bool find_pieces(const lwi_overlay *line, const lwi_extent *box, pieces *out)
{
    out->count = 0;
    if (line->pieces.nodes) {
        uint32_t found = lwi_box_tree_find(&line->pieces, &(lwi_datum){0, 0, 0}, box, 0, out->hits,
                                           LWI_MOST_PIECES_NEAR);
        out->count = LWI_MIN(found, LWI_MOST_PIECES_NEAR);
        return found <= LWI_MOST_PIECES_NEAR;
    }
    for (uint32_t i = 0; line->style.shape == LW_OVERLAY_LINE && i + 1 < line->count; i++) {
        double coarsest;
        lwi_extent piece = piece_box(line, i, &coarsest);
        if (lwi_extents_touch(&piece, box))
            out->hits[out->count++].item = i;
    }
    return true;
}

/* The square of a point's distance from the piece that starts at a knot, and the share along it. */
static double from_piece(const lwi_knot *knot, lwi_vec3 point, double *share, double *beyond)
{
    lwi_vec3 run = lwi_sub(knot[1].at, knot->at), offset = lwi_sub(point, knot->at);
    double square = lwi_dot(run, run) + 1e-30, along = lwi_dot(offset, run) / square;
    *share = lwi_clamp(along, 0, 1);
    *beyond = (along - *share) * (along - *share) * square;
    offset = lwi_sub(offset, lwi_scale(run, *share));
    return lwi_dot(offset, offset);
}

/* Each piece has a say in the altitude, so that it does not jump between the arms of a bend. */
static measure measure_line(const lwi_overlay *line, const pieces *near, lwi_vec3 point)
{
    double margin = margin_of(line), limit = margin * margin, nearest = limit;
    double inner = line->style.half_width * line->style.half_width, total = 0, sum = 0;
    for (uint32_t i = 0; i < near->count; i++) {
        const lwi_knot *knot = &line->knots[near->hits[i].item];
        double share, beyond, square = from_piece(knot, point, &share, &beyond);
        if (!(square < limit))
            continue;
        nearest = LWI_MIN(nearest, square);
        double say = (limit - square) / (LWI_MAX(square - inner, 0) + beyond + SOFTNESS);
        total += say * say;
        sum += say * say * lwi_lerp(knot->altitude, knot[1].altitude, share);
    }
    if (!(total > 0))
        return (measure){INFINITY, 0};
    return (measure){sqrt(nearest) - line->style.half_width, sum / total};
}

/* A point is inside if a ray from it crosses the outline an odd number of times. */
static measure measure_area(const lwi_overlay *area, lwi_vec3 point)
{
    double at[2], a[2], b[2], nearest = INFINITY;
    bool inside = false;
    in_plane(area, point, at);
    in_plane(area, area->knots[area->count - 1].at, a);
    for (uint32_t i = 0; i < area->count; i++, a[0] = b[0], a[1] = b[1]) {
        in_plane(area, area->knots[i].at, b);
        double run_x = b[0] - a[0], run_y = b[1] - a[1], x = at[0] - a[0], y = at[1] - a[1];
        inside ^= (a[1] > at[1]) != (b[1] > at[1]) && (run_x * y > run_y * x) == (run_y > 0);
        double share =
            lwi_clamp((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y + 1e-30), 0, 1);
        x -= share * run_x;
        y -= share * run_y;
        nearest = LWI_MIN(x * x + y * y, nearest);
    }
    return (measure){(inside ? -sqrt(nearest) : sqrt(nearest)) - area->style.half_width,
                     area->altitude + area->slope[0] * at[0] + area->slope[1] * at[1]};
}

static double level_weight(const lwi_overlay *overlay, double outside)
{
    return outside <= 0 ? 1 : lwi_smoothstep(overlay->style.shoulder, 0, outside);
}

/* One material is all that a point holds, so the heavier of two stands for both. */
static void paint_over(lwi_paint *paint, uint32_t material, float weight)
{
    float under = paint->weight * (1 - weight);
    paint->material = weight >= under ? material : paint->material;
    paint->weight = LWI_MIN(under + weight, 1);
}

bool lwi_overlay_apply(const lwi_near_overlay *near, const lwi_datum *datum, const lwi_extent *box,
                       const lwi_vec3 *points, size_t count, double resolution, lwi_pull *pulls,
                       lwi_paint *paints)
{
    const lwi_overlay *overlay = near->overlay;
    bool is_line = overlay->style.shape == LW_OVERLAY_LINE, reached = false;
    lwi_vec3 shift = lwi_hit_shift(datum, near->hit);
    pieces list;
    lwi_extent moved = {lwi_sub(box->least, shift), lwi_sub(box->most, shift)};
    bool shared = find_pieces(overlay, &moved, &list) && list.count <= FEW_PIECES;
    double fade = lwi_fade(overlay->size, resolution);
    double feather = LWI_MAX(LWI_MIN(resolution, overlay->style.shoulder), FEATHER);
    for (size_t i = 0; i < count && (!is_line || !shared || list.count > 0); i++) {
        lwi_vec3 point = lwi_sub(points[i], shift);
        lwi_extent spot = {point, point};
        if (!lwi_extents_touch(&overlay->box, &spot))
            continue;
        if (!shared)
            find_pieces(overlay, &spot, &list);
        measure m = is_line ? measure_line(overlay, &list, point) : measure_area(overlay, point);
        double weight = fade * (pulls ? level_weight(overlay, m.outside)
                                      : lwi_smoothstep(feather, 0, m.outside));
        if (!(weight > 1e-6))
            continue;
        reached = true;
        if (pulls)
            lwi_pull_over(&pulls[i], lwi_tidy(m.altitude), (float)weight);
        else
            paint_over(&paints[i], overlay->style.material, (float)weight);
    }
    return reached;
}

static double gap_to(const lwi_overlay *overlay, lwi_vec3 point)
{
    pieces list;
    find_pieces(overlay, &(lwi_extent){point, point}, &list);
    measure m = overlay->style.shape == LW_OVERLAY_LINE ? measure_line(overlay, &list, point)
                                                        : measure_area(overlay, point);
    return m.outside < margin_of(overlay) - overlay->style.half_width ? m.outside : INFINITY;
}

void lwi_overlays_gaps(const lwi_overlays *overlays, const lwi_datum *datum, const lwi_vec3 *points,
                       size_t count, double *gaps)
{
    const uint32_t any = LW_OVERLAY_LEVEL | LW_OVERLAY_PAINT;
    lwi_near_overlay near[LWI_MOST_OVERLAYS_NEAR];
    lwi_extent box = lwi_extent_of(points, count);
    uint32_t listed;
    bool some = overlays->count && lwi_overlays_find(overlays, datum, &box, 0, any, near, &listed);
    for (size_t i = 0; i < count; i++) {
        gaps[i] = INFINITY;
        if (!some)
            continue;
        lwi_overlays_find(overlays, datum, &(lwi_extent){points[i], points[i]}, 0, any, near,
                          &listed);
        for (uint32_t k = 0; k < listed; k++) {
            double gap =
                gap_to(near[k].overlay, lwi_sub(points[i], lwi_hit_shift(datum, near[k].hit)));
            gaps[i] = LWI_MIN(gaps[i], gap);
        }
    }
}

static lwi_pull_span bound_overlay(const lwi_overlay *overlay, lwi_vec3 point, double radius)
{
    lwi_span altitude = lwi_no_span();
    double outside = INFINITY;
    if (overlay->style.shape == LW_OVERLAY_AREA) {
        measure m = measure_area(overlay, point);
        outside = m.outside;
        altitude.low = LWI_MAX(m.altitude - steepness(overlay) * radius, overlay->altitudes.low);
        altitude.high = LWI_MIN(m.altitude + steepness(overlay) * radius, overlay->altitudes.high);
    }
    pieces list;
    lwi_extent box = lwi_extent_about(point, radius);
    if (!find_pieces(overlay, &box, &list))
        return (lwi_pull_span){overlay->altitudes, {0, 1}};
    for (uint32_t i = 0; i < list.count; i++) {
        const lwi_knot *knot = &overlay->knots[list.hits[i].item];
        double share, beyond, distance = sqrt(from_piece(knot, point, &share, &beyond));
        if (distance - radius >= margin_of(overlay))
            continue;
        outside = LWI_MIN(outside, distance - overlay->style.half_width);
        double slack = radius / (lwi_length(lwi_sub(knot[1].at, knot->at)) + 1e-15);
        double first = lwi_lerp(knot->altitude, knot[1].altitude, LWI_MAX(share - slack, 0));
        double last = lwi_lerp(knot->altitude, knot[1].altitude, LWI_MIN(share + slack, 1));
        altitude = lwi_span_join(altitude, lwi_span_of(first, last));
    }
    if (altitude.low > altitude.high)
        return (lwi_pull_span){{0, 0}, {0, 0}};
    return (lwi_pull_span){
        altitude,
        {level_weight(overlay, outside + radius), level_weight(overlay, outside - radius)}};
}

lwi_pull_span lwi_overlays_bounds(const lwi_overlays *overlays, const lwi_datum *datum,
                                  lwi_vec3 point, double radius, double resolution)
{
    lwi_pull_span all = {{0, 0}, {0, 0}};
    if (overlays->count == 0 || overlays->altitudes.low > overlays->altitudes.high)
        return all;
    lwi_near_overlay near[LWI_MOST_OVERLAYS_NEAR];
    lwi_extent box = lwi_extent_about(point, radius);
    uint32_t count;
    if (lwi_overlays_find(overlays, datum, &box, 0, LW_OVERLAY_LEVEL, near, &count) > count)
        return (lwi_pull_span){overlays->altitudes, {0, 1}};
    /* A ball this large may hold the far side, where an area's own axes mislead. */
    bool vast = datum->radius > 0 && radius > 0.05 * datum->radius;
    for (uint32_t i = 0; i < count; i++) {
        const lwi_overlay *overlay = near[i].overlay;
        lwi_pull_span one =
            bound_overlay(overlay, lwi_sub(point, lwi_hit_shift(datum, near[i].hit)), radius);
        one.weight.low *= vast ? 0 : lwi_fade(overlay->size, resolution);
        lwi_pull_span_over(&all, one);
    }
    return all;
}

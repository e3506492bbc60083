/* rivers.geojson: a feature a river, cut at the date line as RFC 7946 asks. */
#include <math.h>

#include "exports.h"
#include "place.h"

static void write_projection(outputs *out, const char *projection)
{
    output_text(out, "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":\"");
    for (const char *c = projection; *c; c++) {
        if (*c == '"' || *c == '\\')
            output_text(out, "\\");
        if (*c >= ' ' && *c <= '~')
            output_bytes(out, c, 1);
    }
    output_text(out, "\"}},\n");
}

static void write_properties(outputs *out, const lw_river *river, size_t index)
{
    static const char *const MOUTHS[] = {"river", "sea", "lake", "border"};
    const struct {
        const char *name;
        float value;
    } figures[] = {{"discharge", river->discharge}, {"drained_area", river->drained_area},
                   {"length", river->length},       {"width", river->width},
                   {"depth", river->depth},         {"speed", river->speed}};
    output_format(out, "{\"id\":%zu,\"order\":%u,\"mouth\":\"%s\",\"next\":", index, river->order,
                  river->mouth < COUNT_OF(MOUTHS) ? MOUTHS[river->mouth] : "other");
    if (river->next == LW_NO_INDEX)
        output_text(out, "null");
    else
        output_integer(out, 0, river->next);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        output_format(out, ",\"%s\"", figures[i].name);
        output_float(out, ':', figures[i].value);
    }
    output_text(out, "}");
}

/* To about a millimetre. */
static void write_point(outputs *out, const map_frame *frame, const char *before, double x,
                        double y)
{
    int decimals = frame->in_degrees ? 8 : 3;
    output_text(out, before);
    output_fixed(out, '[', x, decimals);
    output_fixed(out, ',', y, decimals);
    output_text(out, "]");
}

static bool crosses_seam(const map_frame *frame, const double from[2], const double to[2])
{
    return frame->wraps && fabs(to[0] - from[0]) > frame->width / 2;
}

/* Ends the line at one edge of the map, and starts another at the opposite edge. */
static void write_crossing(outputs *out, const map_frame *frame, const double from[2],
                           const double to[2])
{
    bool eastward = to[0] < from[0];
    double leaves = frame->west + (eastward ? frame->width : 0);
    double enters = frame->west + (eastward ? 0 : frame->width);
    double before = fabs(leaves - from[0]), whole = before + fabs(to[0] - enters);
    double y = from[1] + (to[1] - from[1]) * (whole > 0 ? before / whole : 0);
    write_point(out, frame, ",", leaves, y);
    write_point(out, frame, "],[", enters, y);
}

static bool needs_cutting(const world *w, const map_frame *frame, const lw_river_point *points,
                          uint32_t count)
{
    double xy[2][2];
    for (uint32_t i = 0; frame->wraps && i < count; i++) {
        place_locate(w, frame, points[i].position, xy[i % 2]);
        if (i > 0 && crosses_seam(frame, xy[0], xy[1]))
            return true;
    }
    return false;
}

static void write_geometry(outputs *out, const world *w, const map_frame *frame,
                           const lw_river_point *points, uint32_t count)
{
    bool cut = needs_cutting(w, frame, points, count);
    output_text(out, cut ? "{\"type\":\"MultiLineString\",\"coordinates\":[["
                         : "{\"type\":\"LineString\",\"coordinates\":[");
    double xy[2][2];
    for (uint32_t i = 0; i < count; i++) {
        double *here = xy[i % 2], *last = xy[(i + 1) % 2];
        place_locate(w, frame, points[i].position, here);
        if (i > 0 && crosses_seam(frame, last, here))
            write_crossing(out, frame, last, here);
        write_point(out, frame, i > 0 ? "," : "", here[0], here[1]);
    }
    output_text(out, cut ? "]]}" : "]}");
}

bool export_geojson(const world *w, outputs *out, report *why)
{
    river_lines lines;
    bool ok = river_lines_read(w, &lines, why) && output_begin(out, "rivers", ".geojson", why);
    if (ok) {
        map_frame frame = place_frame(w);
        output_text(out, "{\"type\":\"FeatureCollection\",\"name\":\"rivers\",\n");
        if (!frame.is_wgs84)
            write_projection(out, frame.projection);
        output_text(out, "\"features\":[");
        for (size_t i = 0; i < lines.river_count && output_is_sound(out); i++) {
            const lw_river *river = &lines.rivers[i];
            output_format(out, "%s\n{\"type\":\"Feature\",\"properties\":", i > 0 ? "," : "");
            write_properties(out, river, i);
            output_text(out, ",\"geometry\":");
            write_geometry(out, w, &frame, lines.points + river->first_point, river->points);
            output_text(out, "}");
        }
        output_text(out, "\n]}\n");
        ok = output_end(out, why);
    }
    river_lines_free(&lines);
    return ok;
}

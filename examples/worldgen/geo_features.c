/* Lines are cut at the date line, as RFC 7946 asks. */
#include "geo_features.h"

#include <inttypes.h>
#include <math.h>

/* A projection's text may be in any encoding, so only a name keeps its bytes beyond ASCII. */
static void write_string(outputs *out, const char *text, bool is_utf8)
{
    output_text(out, "\"");
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '"' || *c == '\\')
            output_text(out, "\\");
        if (*c >= ' ' && (*c <= '~' || is_utf8))
            output_bytes(out, c, 1);
    }
    output_text(out, "\"");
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

static void locate(const features *f, const double position[3], double xy[2])
{
    double on_world[3] = {position[0], position[1], position[2]};
    if (f->region)
        lw_region_to_parent(f->region, position, 1, on_world, NULL);
    place_locate(f->world, &f->frame, on_world, xy);
}

static bool needs_cutting(const features *f, point_fn *point, const void *line, uint32_t count)
{
    double xy[2][2], position[3];
    for (uint32_t i = 0; f->frame.wraps && i < count; i++) {
        point(line, i, position);
        locate(f, position, xy[i % 2]);
        if (i > 0 && crosses_seam(&f->frame, xy[0], xy[1]))
            return true;
    }
    return false;
}

void feature_line(features *f, point_fn *point, const void *line, uint32_t count)
{
    bool cut = needs_cutting(f, point, line, count);
    output_text(f->out, "},\"geometry\":");
    output_text(f->out, cut ? "{\"type\":\"MultiLineString\",\"coordinates\":[["
                            : "{\"type\":\"LineString\",\"coordinates\":[");
    double xy[2][2], position[3];
    for (uint32_t i = 0; i < count; i++) {
        double *here = xy[i % 2], *last = xy[(i + 1) % 2];
        point(line, i, position);
        locate(f, position, here);
        if (i > 0 && crosses_seam(&f->frame, last, here))
            write_crossing(f->out, &f->frame, last, here);
        write_point(f->out, &f->frame, i > 0 ? "," : "", here[0], here[1]);
    }
    output_text(f->out, cut ? "]]}}" : "]}}");
}

void feature_point(features *f, const double position[3])
{
    double xy[2];
    locate(f, position, xy);
    write_point(f->out, &f->frame, "},\"geometry\":{\"type\":\"Point\",\"coordinates\":", xy[0],
                xy[1]);
    output_text(f->out, "}}");
}

void feature_begin(features *f, uint64_t id)
{
    output_format(f->out, "%s\n{\"type\":\"Feature\",\"properties\":{\"id\":%" PRIu64,
                  f->count++ > 0 ? "," : "", id);
}

void feature_number(features *f, const char *name, float value)
{
    output_format(f->out, ",\"%s\"", name);
    output_float(f->out, ':', value);
}

void feature_text(features *f, const char *name, const char *text)
{
    output_format(f->out, ",\"%s\":", name);
    write_string(f->out, text, true);
}

bool features_begin(features *f, const char *name, report *why)
{
    if (!output_begin(f->out, name, ".geojson", why))
        return false;
    f->frame = place_frame(f->world);
    f->count = 0;
    output_format(f->out, "{\"type\":\"FeatureCollection\",\"name\":\"%s\",\n", name);
    if (!f->frame.is_wgs84) {
        output_text(f->out, "\"crs\":{\"type\":\"name\",\"properties\":{\"name\":");
        write_string(f->out, f->frame.projection, false);
        output_text(f->out, "}},\n");
    }
    output_text(f->out, "\"features\":[");
    return true;
}

bool features_end(features *f, report *why)
{
    output_text(f->out, "\n]}\n");
    return output_end(f->out, why);
}

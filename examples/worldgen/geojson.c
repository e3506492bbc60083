/* The features of each GeoJSON file: rivers, roads and towns. */
#include <inttypes.h>
#include <string.h>

#include "exports.h"
#include "geo_features.h"
#include "region.h"

typedef struct way_line {
    const people *people;
    const lw_settlement_way *way;
} way_line;

static void point_of_river(const void *line, uint32_t index, double position[3])
{
    memcpy(position, ((const lw_river_point *)line)[index].position, 3 * sizeof *position);
}

static void point_of_way(const void *line, uint32_t index, double position[3])
{
    const way_line *l = line;
    way_point(l->people, l->way, index, position);
}

static void write_integer(features *f, const char *name, uint64_t value, bool is_known)
{
    output_format(f->out, is_known ? ",\"%s\":%" PRIu64 : ",\"%s\":null", name, value);
}

static void write_river(features *f, const river_lines *lines, size_t index)
{
    static const char *const MOUTHS[] = {"river", "sea", "lake", "border"};
    const lw_river *river = &lines->rivers[index];
    feature_begin(f, index);
    write_integer(f, "order", river->order, true);
    feature_text(f, "mouth", river->mouth < COUNT_OF(MOUTHS) ? MOUTHS[river->mouth] : "other");
    write_integer(f, "next", river->next, river->next != LW_NO_INDEX);
    feature_number(f, "discharge", river->discharge);
    feature_number(f, "drained_area", river->drained_area);
    feature_number(f, "length", river->length);
    feature_number(f, "width", river->width);
    feature_number(f, "depth", river->depth);
    feature_number(f, "speed", river->speed);
    feature_line(f, point_of_river, lines->points + river->first_point, river->point_count);
}

static bool write_rivers(features f, const world *source, const char *name, report *why)
{
    river_lines lines;
    bool ok = river_lines_read(source, &lines, why) && features_begin(&f, name, why);
    for (size_t i = 0; ok && i < lines.river_count && output_is_sound(f.out); i++)
        write_river(&f, &lines, i);
    river_lines_free(&lines);
    return ok && features_end(&f, why);
}

bool export_geojson(const world *w, outputs *out, report *why)
{
    world region;
    return write_rivers((features){.out = out, .world = w}, w, "rivers", why) &&
           (!region_as_world(w, &region) ||
            write_rivers((features){.out = out, .world = w, .region = region.planet}, &region,
                         "region_rivers", why));
}

static void write_way(features *f, const people *p, size_t index)
{
    const lw_settlement_way *way = &p->ways[index];
    feature_begin(f, index);
    feature_text(f, "kind", way_name(way->kind));
    feature_text(f, "grade", way_name(way->grade));
    feature_number(f, "length", way->length);
    feature_number(f, "traffic", way->traffic);
    feature_line(f, point_of_way, &(way_line){p, way}, way_points(way));
}

static void write_flags(features *f, const char *prefix, const char *(*name_of)(uint32_t),
                        uint32_t bits)
{
    for (uint32_t bit = 0; name_of(bit); bit++)
        output_format(f->out, ",\"%s%s\":%s", prefix, name_of(bit),
                      bits >> bit & 1 ? "true" : "false");
}

static void write_town(features *f, const people *p, const lw_settlement_town *town)
{
    feature_begin(f, people_town_number(p, town->id));
    feature_text(f, "name", town->name);
    write_integer(f, "population", town->population, true);
    feature_text(f, "rank", rank_name(town->rank));
    write_flags(f, "", feature_name, town->features);
    write_flags(f, "at_", site_name, town->site);
    write_integer(f, "founded", town->founded, true);
    write_integer(f, "ended", town->ended, town->rank == LW_RANK_RUIN);
    write_integer(f, "wave", town->wave, true);
    write_integer(f, "parent", people_town_number(p, town->parent), town->parent != 0);
    write_integer(f, "trades_at", people_town_number(p, town->market), town->market != 0);
    write_integer(f, "peak_population", town->peak_population, true);
    feature_number(f, "food", town->food);
    feature_number(f, "traffic", town->traffic);
    feature_point(f, town->position);
}

static bool write_towns(features *f, const people *p, const char *name, size_t first, size_t end,
                        report *why)
{
    if (!features_begin(f, name, why))
        return false;
    for (size_t i = first; i < end && output_is_sound(f->out); i++)
        write_town(f, p, &p->towns[i]);
    return features_end(f, why);
}

bool export_people_geojson(const world *w, const people *p, outputs *out, report *why)
{
    world region;
    features f = {
        .out = out, .world = w, .region = region_as_world(w, &region) ? region.planet : NULL};
    if (!features_begin(&f, "roads", why))
        return false;
    for (size_t i = 0; i < p->way_count && output_is_sound(out); i++)
        write_way(&f, p, i);
    return features_end(&f, why) && write_towns(&f, p, "towns", 0, p->info.living_count, why) &&
           write_towns(&f, p, "ruins", p->info.living_count, p->town_count, why);
}

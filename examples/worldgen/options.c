#include "options.h"

#include <stdio.h>
#include <string.h>

#include "life.h"
#include "render/render.h"
#include "scalar.h"
#include "stages.h"

#define MAX_MAP_SIDE 32768u
#define MAX_MAP_PIXELS (1u << 27)
#define MAX_VIEW_PIXELS (1u << 24)
#define MAX_SHARDS 1000000u
#define VIEW_EYE_HEIGHT 30 /* metres: above where trees would be */

enum {
    GENERATED = SOURCE_PLANET | SOURCE_ISLAND | SOURCE_HEX,
    IMPORTED = SOURCE_HEIGHTMAP | SOURCE_GLOBE,
    FLAT = SOURCE_ISLAND | SOURCE_HEX | SOURCE_HEIGHTMAP,
    ROUND = SOURCE_PLANET | SOURCE_GLOBE,
    NEW = GENERATED | IMPORTED,
    ANY = NEW | SOURCE_SAVE
};

/* clang-format off */
typedef enum option_id {
    SEED, CELLS, RADIUS, ISLAND, HEX, WRAP, CELL_SIZE, LOAD,
    HEIGHTMAP, GLOBE, HEIGHT_SCALE, HEIGHT_OFFSET, NO_DATA, FLIP, PACKED_RGB, RAW_SIZE, RAW_BITS,
    RAW_ORDER,
    EROSION, OCEAN, PLATES, GUIDE, WETNESS, LATITUDE, TILT, YEAR, SUNLIGHT, SPIN, UNTIL,
    REGION, REGION_SIZE, REGION_CELL, YEARS, RULES, PRINT_RULES, DAYS,
    VIEW, VIEW_HEADING, VIEW_HEIGHT, VIEW_SIZE,
    OUT, LAYERS, MAP_SIZE, EXPORT,
    BAKE, BAKE_VOXEL, SHARD,
    THREADS, SIMD, HELP, VERSION,
    OPTION_COUNT
} option_id;

typedef struct option {
    const char *name;
    const char *value; /* NULL for a switch */
    unsigned suits;    /* SOURCE_ bits */
    const char *help;
} option;

static const option OPTIONS[OPTION_COUNT] = {
    [SEED] = {"--seed", "N", NEW, "any 64-bit number (0)"},
    [CELLS] = {"--cells", "N", ROUND, "a planet's cells (200000)"},
    [RADIUS] = {"--radius", "METRES", ROUND | SOURCE_HEX, "a planet's radius (6371000)"},
    [ISLAND] = {"--island", "WxH", SOURCE_ISLAND, "a flat island instead"},
    [HEX] = {"--hex", "WxH", SOURCE_HEX, "a map of hexagons instead, from pole to pole"},
    [WRAP] = {"--wrap", NULL, SOURCE_HEX, "join a hex map's east to its west"},
    [CELL_SIZE] = {"--cell-size", "X[,Y]", FLAT, "a flat world's cells, in metres (30, or the file's)"},
    [LOAD] = {"--load", "FILE", SOURCE_SAVE, "go on from a save"},
    [HEIGHTMAP] = {"--heightmap", "FILE", IMPORTED, "GeoTIFF, PNG, PGM, ESRI ASCII, .hgt, .raw or .r16"},
    [GLOBE] = {"--globe", NULL, IMPORTED, "the file is an equirectangular planet"},
    [HEIGHT_SCALE] = {"--height-scale", "F", IMPORTED, "metres a unit of the file (1)"},
    [HEIGHT_OFFSET] = {"--height-offset", "METRES", IMPORTED, "added to each height (0); the sea is at 0"},
    [NO_DATA] = {"--no-data", "auto|fill|sea", IMPORTED, "what cells without data become (auto)"},
    [FLIP] = {"--flip", NULL, IMPORTED, "the file's first row is south"},
    [PACKED_RGB] = {"--packed-rgb", NULL, IMPORTED, "a sample is 65536 red + 256 green + blue"},
    [RAW_SIZE] = {"--raw-size", "WxH", IMPORTED, "a headerless file's size (square)"},
    [RAW_BITS] = {"--raw-bits", "8|16|32", IMPORTED, "its depth; 32 is float (worked out)"},
    [RAW_ORDER] = {"--raw-order", "little|big", IMPORTED, "its byte order (worked out)"},
    [EROSION] = {"--erosion", "F", ANY, "strength, 0 to 10 (1; 0 for a heightmap)"},
    [OCEAN] = {"--ocean", "F", GENERATED, "the share of the world that is sea (0.71; island 0.5)"},
    [PLATES] = {"--plates", "N", GENERATED, "tectonic plates, 1 to 1000 (14)"},
    [GUIDE] = {"--guide", "FILE", GENERATED, "a rough picture of the world: white land, black sea"},
    [WETNESS] = {"--wetness", "F", NEW, "multiplies the rain, 0 to 10 (1)"},
    [LATITUDE] = {"--latitude", "NORTH[,SOUTH]", FLAT, "a flat world's edges, in degrees"},
    [TILT] = {"--tilt", "DEGREES", NEW, "of the axis, 0 to 90 (23.4)"},
    [YEAR] = {"--year", "DAYS", NEW, "the year's length (365.24)"},
    [SUNLIGHT] = {"--sunlight", "F", NEW, "beside Earth's, 0.1 to 3 (1)"},
    [SPIN] = {"--spin", "1|-1", NEW, "-1 makes the sun rise in the west (1)"},
    [UNTIL] = {"--until", "STAGE", ANY, "stop after water, climate, settlement or life (life)"},
    [REGION] = {"--region", "LAT,LON|auto|none", ANY, "where to refine and settle (auto on a large planet)"},
    [REGION_SIZE] = {"--region-size", "WxH", ANY, "its cells (512x512; fewer under 200000 --cells)"},
    [REGION_CELL] = {"--region-cell", "METRES", ANY, "their size (400)"},
    [VIEW] = {"--view", "LAT,LON|auto|none", ANY, "where view.png is seen from; X,Z if flat (auto)"},
    [VIEW_HEADING] = {"--view-heading", "DEGREES", ANY, "from north toward east (the best)"},
    [VIEW_HEIGHT] = {"--view-height", "METRES", ANY, "above the ground (30)"},
    [VIEW_SIZE] = {"--view-size", "WxH", ANY, "its pixels (1280x720; fewer under a small --map-size)"},
    [YEARS] = {"--years", "N", ANY, "years of history (500); with --load, further years (0)"},
    [RULES] = {"--rules", "FILE", ANY, "the land's states and rules, as JSON (the built-in ones)"},
    [PRINT_RULES] = {"--print-rules", NULL, ANY, "print the built-in rules"},
    [DAYS] = {"--days", "N", ANY, "days of life (30); with --load, further days (0)"},
    [OUT] = {"--out", "DIR", ANY, "where to write (out)"},
    [LAYERS] = {"--layers", "A,B", ANY, "write each layer as A.png and A.asc"},
    [MAP_SIZE] = {"--map-size", "WxH", ANY, "pixels of map.png, and of a planet's layers"},
    [EXPORT] = {"--export", "A,B", ANY, "any of cells, heightmap, geojson and gltf"},
    [BAKE] = {"--bake", NULL, SOURCE_SAVE, "write a save's ground as glTF tiles, and nothing else"},
    [BAKE_VOXEL] = {"--bake-voxel", "METRES", SOURCE_SAVE, "their voxels (so that 2048 or fewer span it)"},
    [SHARD] = {"--shard", "K/N", SOURCE_SAVE, "only share K of N, counted from 1"},
    [THREADS] = {"--threads", "N", ANY, "default: one a core; changes no result"},
    [SIMD] = {"--simd", "LEVEL", ANY, "plain, baseline, avx2 or avx512; changes no result"},
    [HELP] = {"--help", NULL, ANY, "print this"},
    [VERSION] = {"--version", NULL, ANY, "print the version"},
};

static const char *const HEADINGS[OPTION_COUNT] = {
    [SEED] = "The world", [HEIGHTMAP] = "Your own relief", [EROSION] = "Land, water and climate",
    [REGION] = "A region", [YEARS] = "Settlement and life", [VIEW] = "The view from the ground",
    [OUT] = "Output", [BAKE] = "Baking", [THREADS] = "Running",
};
/* clang-format on */

static bool read_exports(argument a, uint32_t *exports)
{
    name_list names = {0};
    if (!value_names(a, &names))
        return false;
    for (int i = 0; i < names.count; i++) {
        uint32_t index;
        a.value = names.items[i];
        if (!value_choice(a, "cells|heightmap|geojson|gltf", &index))
            return false;
        *exports |= 1u << index;
    }
    return true;
}

static bool read_latitudes(argument a, options *o)
{
    double edges[2];
    if (!value_pair(a, -90, 90, edges))
        return false;
    o->planet.north_latitude = radians(edges[0]);
    o->planet.south_latitude = radians(edges[1]);
    return edges[0] >= edges[1] ||
           FAIL(a.why, "--latitude is \"%s\"; the north edge comes first", a.value);
}

static bool read_region(argument a, region_options *region)
{
    region->choice = strcmp(a.value, "none") == 0   ? REGION_NONE
                     : strcmp(a.value, "auto") == 0 ? REGION_BEST
                                                    : REGION_AT_PLACE;
    if (region->choice != REGION_AT_PLACE)
        return true;
    double place[2];
    if (!strchr(a.value, ',') || !value_pair(a, -360, 360, place) || place[0] < -90 ||
        place[0] > 90)
        return FAIL(a.why,
                    "--region is \"%.60s\"; it must be auto, none, or LAT,LON in degrees, "
                    "with LAT from -90 to 90",
                    a.value);
    region->place[0] = radians(place[0]);
    region->place[1] = radians(place[1]);
    return true;
}

static bool read_view(option_id id, argument a, view_options *view)
{
    if (id == VIEW_HEIGHT)
        return value_number(a, 1, 100000, &view->height);
    if (id == VIEW_SIZE)
        return value_extent(a, 1, MAX_PICTURE_SIDE, MAX_VIEW_PIXELS, &view->size);
    if (id == VIEW_HEADING) {
        view->heading_given = value_number(a, -360, 360, &view->heading);
        view->heading = radians(view->heading);
        return view->heading_given;
    }
    view->choice = strcmp(a.value, "none") == 0   ? VIEW_NONE
                   : strcmp(a.value, "auto") == 0 ? VIEW_BEST
                                                  : VIEW_AT_PLACE;
    return view->choice != VIEW_AT_PLACE ||
           (strchr(a.value, ',') && value_pair(a, -1e9, 1e9, view->place)) ||
           FAIL(a.why,
                "--view is \"%.60s\"; it must be auto, none, LAT,LON in degrees, or on a flat "
                "world X,Z in metres",
                a.value);
}

static bool read_orbit(option_id id, argument a, lw_planet_desc *planet)
{
    if (id == YEAR)
        return value_number(a, 10, 100000, &planet->year_days);
    if (id == SUNLIGHT)
        return value_number(a, 0.1, 3, &planet->sunlight);
    if (id == SPIN) {
        uint32_t backward = 0;
        bool ok = value_choice(a, OPTIONS[id].value, &backward);
        planet->spin = backward ? -1 : 1;
        return ok;
    }
    double tilt = 0;
    bool ok = value_number(a, 0, 90, &tilt);
    planet->tilt = radians(tilt);
    return ok;
}

static bool read_shard(argument a, bake_options *bake)
{
    char first[16] = "";
    size_t length = strcspn(a.value, "/");
    bool ok = a.value[length] && length < sizeof first;
    memcpy(first, a.value, ok ? length : 0);
    return (ok &&
            value_count((argument){a.name, a.value + length + 1, a.why}, 1, MAX_SHARDS,
                        &bake->shards) &&
            value_count((argument){a.name, first, a.why}, 1, bake->shards, &bake->shard)) ||
           FAIL(a.why, "--shard is \"%.60s\"; it must be K/N, with K from 1 to N and N up to %u",
                a.value, MAX_SHARDS);
}

static bool read_path(argument a, const char **path)
{
    *path = a.value;
    return a.value[0] || FAIL(a.why, "%s is empty; it must be a path", a.name);
}

static bool read_heightmap_option(option_id id, argument a, heightmap_options *h)
{
    uint32_t index = 0;
    extent size = {0, 0};
    bool ok = true;
    if (id == HEIGHT_SCALE) {
        ok = value_number(a, -LW_PLANET_MAX_HEIGHT, LW_PLANET_MAX_HEIGHT, &h->scale) &&
             (h->scale != 0 || FAIL(a.why, "--height-scale is 0, which would leave no relief"));
    } else if (id == HEIGHT_OFFSET) {
        ok = value_number(a, -1e9, 1e9, &h->offset);
    } else if (id == NO_DATA) {
        ok = value_choice(a, OPTIONS[id].value, &index);
        h->no_data = (no_data_rule)index;
    } else if (id == RAW_SIZE) {
        ok = value_extent(a, 1, HEIGHTMAP_MAX_SIDE, HEIGHTMAP_MAX_CELLS, &size);
        h->raw_columns = size.width;
        h->raw_rows = size.height;
    } else if (id == RAW_BITS) {
        ok = value_choice(a, OPTIONS[id].value, &index);
        h->raw_bits = 8u << index;
    } else if (id == RAW_ORDER) {
        ok = value_choice(a, OPTIONS[id].value, &index);
        h->raw_order = index ? BYTE_ORDER_BIG : BYTE_ORDER_LITTLE;
    }
    return ok;
}

static bool read_value(option_id id, argument a, options *o)
{
    switch (id) {
    case SEED:
        return value_seed(a, &o->planet.seed);
    case CELLS:
        return value_count(a, LW_SURFACE_MIN_SPHERE_CELLS, LW_SURFACE_MAX_SPHERE_CELLS,
                           &o->planet.cells);
    case RADIUS:
        return value_number(a, 100, 1e9, &o->planet.radius);
    case ISLAND:
    case HEX:
        return value_extent(a, 3, HEIGHTMAP_MAX_SIDE, HEIGHTMAP_MAX_CELLS, &o->grid);
    case CELL_SIZE:
        return value_pair(a, 0.001, 1e9, o->cell_size);
    case LOAD:
    case HEIGHTMAP:
        return read_path(a, &o->input);
    case EROSION:
        return value_number(a, 0, 10, &o->planet.erosion);
    case OCEAN:
        return value_number(a, 0, 1, &o->planet.ocean_fraction);
    case WETNESS:
        return value_number(a, 0, 10, &o->planet.wetness);
    case LATITUDE:
        return read_latitudes(a, o);
    case PLATES:
        return value_count(a, 1, LW_PLANET_MAX_PLATES, &o->planet.plates);
    case GUIDE:
        return read_path(a, &o->guide);
    case TILT:
    case YEAR:
    case SUNLIGHT:
    case SPIN:
        return read_orbit(id, a, &o->planet);
    case REGION:
        return read_region(a, &o->region);
    case REGION_SIZE:
        return value_extent(a, LW_REGION_MIN_SIDE, LW_REGION_MAX_SIDE, HEIGHTMAP_MAX_CELLS,
                            &o->region.size);
    case REGION_CELL:
        return value_number(a, 0.01, 1e9, &o->region.cell_size);
    case VIEW:
    case VIEW_HEADING:
    case VIEW_HEIGHT:
    case VIEW_SIZE:
        return read_view(id, a, &o->view);
    case UNTIL:
        return stages_find_goal(a, &o->last_stage);
    case YEARS:
        return value_count(a, 0, LW_SETTLEMENT_MAX_YEARS, &o->years);
    case DAYS:
        return value_count(a, 0, MAX_DAYS, &o->days);
    case RULES:
        return read_path(a, &o->rules);
    case OUT:
        return read_path(a, &o->out);
    case LAYERS:
        return value_names(a, &o->layers);
    case MAP_SIZE:
        return value_extent(a, 1, MAX_MAP_SIDE, MAX_MAP_PIXELS, &o->map_size);
    case EXPORT:
        return read_exports(a, &o->exports);
    case BAKE_VOXEL:
        return value_number(a, 0.001, 1e6, &o->bake.voxel_size);
    case SHARD:
        return read_shard(a, &o->bake);
    case THREADS:
        return value_count(a, 1, LW_MAX_THREADS, &o->context.threads);
    case SIMD:
        return value_choice(a, "best|plain|baseline|avx2|avx512", &o->context.simd);
    default:
        return read_heightmap_option(id, a, &o->heightmap);
    }
}

static option_id find_option(const char *text, size_t length)
{
    if (strcmp(text, "-h") == 0)
        return HELP;
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (strlen(OPTIONS[id].name) == length && memcmp(OPTIONS[id].name, text, length) == 0)
            return id;
    return OPTION_COUNT;
}

/* Reads "--name", "--name value" or "--name=value", and leaves `at` on its last word. */
static bool read_option(int count, char **arguments, int *at, bool *given, options *o, report *why)
{
    const char *text = arguments[*at];
    size_t length = strcspn(text, "=");
    option_id id = find_option(text, length);
    if (id == OPTION_COUNT)
        return FAIL(why, "\"%.60s\" is not an option; --help lists them", text);
    argument a = {OPTIONS[id].name, text[length] ? text + length + 1 : NULL, why};
    given[id] = true;

    if (!OPTIONS[id].value)
        return !a.value || FAIL(why, "%s takes no value", a.name);
    if (!a.value && *at + 1 < count && strncmp(arguments[*at + 1], "--", 2) != 0)
        a.value = arguments[++*at];
    if (!a.value)
        return FAIL(why, "%s needs a value: %s %s", a.name, a.name, OPTIONS[id].value);
    return read_value(id, a, o);
}

/* An option that would be ignored is refused, since the user expected something of it. */
static bool resolve_source(const bool *given, options *o, report *why)
{
    static const struct {
        option_id chosen_by;
        world_source source;
        const char *words;
    } SOURCES[] = {
        {LOAD, SOURCE_SAVE, "a saved world (--load)"},
        {GLOBE, SOURCE_GLOBE, "a heightmap of a planet (--globe)"},
        {HEIGHTMAP, SOURCE_HEIGHTMAP, "a flat heightmap (--heightmap without --globe)"},
        {HEX, SOURCE_HEX, "a hex map (--hex)"},
        {ISLAND, SOURCE_ISLAND, "an island (--island)"},
        {CELLS, SOURCE_PLANET, "a generated planet"},
    };
    size_t s = 0;
    while (s + 1 < COUNT_OF(SOURCES) && !given[SOURCES[s].chosen_by])
        s++;
    o->source = SOURCES[s].source;
    if (o->source == SOURCE_GLOBE && !given[HEIGHTMAP])
        return FAIL(why, "--globe needs --heightmap FILE");
    for (option_id id = 0; id < OPTION_COUNT; id++)
        if (given[id] && !(OPTIONS[id].suits & o->source))
            return FAIL(why, "%s does not apply to %s", OPTIONS[id].name, SOURCES[s].words);
    if (o->source == SOURCE_HEX && given[RADIUS] && given[CELL_SIZE])
        return FAIL(why, "--radius and --cell-size both set the size of a hexagon; give one");
    if (o->source == SOURCE_ISLAND && !given[OCEAN])
        o->planet.ocean_fraction = 0.5;
    return true;
}

static bool resolve_region(const bool *given, options *o, report *why)
{
    bool shaped = given[REGION_SIZE] || given[REGION_CELL];
    if (o->region.choice == REGION_NONE)
        return !shaped ||
               FAIL(why, "--region-size and --region-cell do not apply to --region none");
    if (shaped && !given[REGION])
        o->region.choice = REGION_BEST;
    return o->region.choice == REGION_IF_LARGE || o->last_stage >= LW_STAGE_BIOMES ||
           FAIL(why, "a region is made after the climate, so it does not apply to --until water");
}

static bool resolve_view(const bool *given, options *o, report *why)
{
    bool shaped = given[VIEW_HEADING] || given[VIEW_HEIGHT] || given[VIEW_SIZE];
    if (!given[VIEW])
        o->view.choice = shaped || o->last_stage >= LW_STAGE_BIOMES ? VIEW_BEST : VIEW_NONE;
    if (given[VIEW_HEADING] && o->view.choice != VIEW_AT_PLACE)
        return FAIL(why, "--view-heading needs a place from --view");
    return !shaped || o->view.choice != VIEW_NONE ||
           FAIL(why, "--view-height and --view-size do not apply to --view none");
}

static bool resolve_history(const bool *given, const options *o, report *why)
{
    if (given[DAYS] && o->last_stage < STAGE_LIFE)
        return FAIL(why, "--days does not apply before --until life");
    return o->last_stage >= STAGE_SETTLEMENT || !(given[YEARS] || given[RULES]) ||
           FAIL(why, "%s does not apply before --until settlement",
                OPTIONS[given[YEARS] ? YEARS : RULES].name);
}

static bool resolve_bake(const bool *given, options *o, report *why)
{
    o->bake.wanted = given[BAKE];
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        if (given[id] && given[BAKE] && id < BAKE && id != LOAD && id != OUT)
            return FAIL(why, "%s does not apply to --bake", OPTIONS[id].name);
        if (given[id] && !given[BAKE] && (id == BAKE_VOXEL || id == SHARD))
            return FAIL(why, "%s needs --bake", OPTIONS[id].name);
    }
    return true;
}

bool options_parse(int count, char **arguments, options *o, report *why)
{
    bool given[OPTION_COUNT] = {false};
    *o = (options){.out = "out",
                   .last_stage = STAGE_LIFE,
                   .view = {.height = VIEW_EYE_HEIGHT},
                   .bake = {.shard = 1, .shards = 1}};
    lw_context_desc_init(&o->context, sizeof o->context);
    lw_planet_desc_init(&o->planet, sizeof o->planet);
    for (int at = 1; at < count && !given[HELP] && !given[VERSION]; at++)
        if (!read_option(count, arguments, &at, given, o, why))
            return false;
    o->help = given[HELP];
    o->version = given[VERSION];
    o->print_rules = given[PRINT_RULES];
    o->years_given = given[YEARS];
    o->days_given = given[DAYS];
    o->wrap = given[WRAP];
    o->erosion_given = given[EROSION];
    o->latitude_given = given[LATITUDE];
    o->heightmap.flip = given[FLIP];
    o->heightmap.packed_rgb = given[PACKED_RGB];
    return o->help || o->version || o->print_rules ||
           (resolve_source(given, o, why) && resolve_bake(given, o, why) &&
            resolve_region(given, o, why) && resolve_view(given, o, why) &&
            resolve_history(given, o, why));
}

void options_print_help(void)
{
    enum {
        HELP_COLUMN = 30
    };
    puts("Usage: worldgen [OPTION...]\n\n"
         "Makes land, water, climate, biomes and living towns from a seed or a heightmap. It "
         "writes\n"
         "map.png, a planet's globe.png and region.png, view.png, chronicle.txt, the save\n"
         "world.lw and summary.json.");
    for (option_id id = 0; id < OPTION_COUNT; id++) {
        const option *entry = &OPTIONS[id];
        if (HEADINGS[id])
            printf("\n%s:\n", HEADINGS[id]);

        int used = printf("  %s %s", entry->name, entry->value ? entry->value : "");
        printf("%*s%s\n", HELP_COLUMN - used, "", entry->help);
    }
}

/* The command line. */
#ifndef WORLDGEN_OPTIONS_H
#define WORLDGEN_OPTIONS_H

#include <world/world.h>

#include "formats/heightmap.h"
#include "values.h"

/** Where the world comes from. They are bits, so that an option can name those that it suits. */
typedef enum world_source {
    SOURCE_PLANET = 1,
    SOURCE_ISLAND = 2,
    SOURCE_HEX = 4,
    SOURCE_HEIGHTMAP = 8,
    SOURCE_GLOBE = 16,
    SOURCE_SAVE = 32
} world_source;

enum {
    EXPORT_CELLS = 1,
    EXPORT_HEIGHTMAP = 2,
    EXPORT_GEOJSON = 4,
    EXPORT_GLTF = 8
};

typedef enum region_choice {
    REGION_IF_LARGE,
    REGION_NONE,
    REGION_BEST,
    REGION_AT_PLACE
} region_choice;

typedef struct region_options {
    region_choice choice;
    double place[2];  /**< Latitude and longitude, in radians. */
    extent size;      /**< 0 if not given. */
    double cell_size; /**< Metres; 0 if not given. */
} region_options;

typedef enum view_choice {
    VIEW_NONE,
    VIEW_BEST,
    VIEW_AT_PLACE
} view_choice;

typedef struct view_options {
    view_choice choice;
    double place[2]; /**< Latitude and longitude in degrees, or on a flat world x and z. */
    double heading;  /**< Radians from north toward east. */
    bool heading_given;
    double height; /**< Metres above the ground. */
    extent size;   /**< 0 if not given. */
} view_options;

typedef struct bake_options {
    bool wanted;
    double voxel_size;      /**< Metres; 0 if not given. */
    uint32_t shard, shards; /**< The first counts from 1. */
} bake_options;

typedef struct options {
    bool help, version, print_rules;
    const char *out;
    world_source source;
    const char *input; /**< The heightmap or the save. */
    const char *guide; /**< NULL if not given. */

    lw_context_desc context;
    lw_planet_desc planet;
    bool erosion_given, latitude_given;
    uint32_t last_stage; /**< An LW_STAGE_, STAGE_SETTLEMENT or STAGE_LIFE. */

    uint32_t years, days;
    bool years_given, days_given;
    const char *rules; /**< A path; NULL if not given. */

    extent grid;         /**< Of an island or a hex map. */
    double cell_size[2]; /**< Metres; 0 if not given. */
    bool wrap;
    heightmap_options heightmap;
    region_options region;
    view_options view;
    bake_options bake;

    extent map_size; /**< 0 if not given. */
    name_list layers;
    uint32_t exports; /**< EXPORT_ bits. */
} options;

/** The options keep pointers into `arguments`. */
bool options_parse(int count, char **arguments, options *o, report *why);

void options_print_help(void);

#endif

/* libworld planet: plates, erosion, climate, water and biomes, on any surface.
 *
 *     lw_planet_create(context, &desc, &planet, &error);
 *     lw_planet_run(planet, LW_STAGE_LAND, LW_STAGE_BIOMES, NULL, NULL, &error);
 *
 * Stages talk to each other only through the layers of the planet's surface, which are floats
 * unless marked. Between stages a host may read, replace or add any layer, and then run the later
 * stages again. For a heightmap of your own, set `relief` and start at LW_STAGE_EROSION.
 *
 * A name with _MM is twelve layers, _01 to _12. Month 7 is the north's midsummer, as on Earth.
 * LW_PLANET_YEARLY_ONLY leaves them out.
 *
 * LW_STAGE_LAND reads any `guide`, from -1 for sea to 1 for land, and writes
 *     relief          m        the ground before erosion; the sea is at 0
 *     uplift          m        how far the rock rises during erosion of strength 1
 *     hardness                 how well the rock resists water; 1 is ordinary
 *     rock_age                 millions of years
 *     volcanism                0 to 1
 *     plate           uint32   the plate's index
 * LW_STAGE_EROSION reads relief, and any uplift, hardness, inflow, past_rainfall and
 * past_temperature, and writes
 *     elevation       m        the ground, and the floor of seas and lakes
 *     sediment        m        what water and creep have laid down
 * LW_STAGE_CLIMATE reads elevation, and writes
 *     temperature     deg C    the year's mean; temperature_MM is a month's
 *     rainfall        mm       in a year, snow included; rainfall_MM is in a month
 *     potential_evaporation    mm a year, from open water
 *     wind_east       m/s      the year's mean near the ground, with wind_north
 *     current_east    m/s      the same for the sea's surface, with current_north
 *     sea_ice                  the share of the year for which the sea is frozen
 * LW_STAGE_WATER reads elevation, rainfall, potential_evaporation, any months, and any `inflow`
 * in m^3/s from beyond the map, and writes
 *     filled          m        elevation with every depression filled to its spill point
 *     water_level     m        the surface of the sea, a lake or a river; otherwise the ground
 *     water           uint8    an LW_WATER_ kind
 *     lake            uint32   the lake's index, or LW_NO_INDEX
 *     receiver        uint32   the cell that this one drains to; itself at an outlet
 *     drained_area    m^2      upstream, the cell's own included
 *     discharge       m^3/s    the year's mean; discharge_MM is a month's, if there are months
 *     evaporation     mm       what land and lakes really give up in a year
 * LW_STAGE_BIOMES reads the climate with its months, the water and any land layers, and writes
 *     koppen          uint8    an LW_KOPPEN_ class, at sea too
 *     biome           uint8    an LW_BIOME_
 *     snow                     the share of the year for which snow lies; 1 on an ice cap
 *     soil_depth      m        sediment and weathered rock
 *     fertility                0 to 1
 *     marsh                    the share of the ground that is waterlogged
 *     forest                   the share that trees cover
 *     stone           uint8    an LW_STONE_
 *     ore             uint8    an LW_ORE_
 *
 * The sea is ground below 0 that reaches the border or is large; a small inland hollow is land or
 * a lake, as is any cell that a uint8 layer `landlocked` marks. Water leaves by the sea, by a
 * border that does not wrap, or from a closed lake.
 *
 * Calls on a const planet are safe from many threads at once; any other needs it to itself. */
#ifndef LW_PLANET_H
#define LW_PLANET_H

#include "surface.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_planet lw_planet;

/** Stages, in the order in which they run. The gaps leave room for more. */
enum {
    LW_STAGE_LAND = 10,
    LW_STAGE_EROSION = 20,
    LW_STAGE_CLIMATE = 30,
    LW_STAGE_WATER = 40,
    LW_STAGE_BIOMES = 50
};

/** What LW_STAGE_LAND makes. */
enum {
    LW_PLANET_SHAPE_CONTINENTS = 0, /**< A whole world; a flat surface is a map of it. */
    LW_PLANET_SHAPE_ISLAND = 1      /**< Land in the middle of a flat surface. */
};

/** Bits of a planet's `flags`. */
enum {
    /** The climate and water stages write no months, and remove any of theirs that are there. The
     * yearly layers, lakes and rivers keep every bit. The biomes stage needs months, so clear this
     * and run again from LW_STAGE_CLIMATE to go on. */
    LW_PLANET_YEARLY_ONLY = 1
};

/** Values of the `water` layer. */
enum {
    LW_WATER_NONE = 0,
    LW_WATER_SEA = 1,
    LW_WATER_LAKE = 2,
    LW_WATER_RIVER = 3
};

/** Koppen-Geiger classes, by the rules of Kottek and others (2006). */
enum {
    LW_KOPPEN_AF = 1,
    LW_KOPPEN_AM = 2,
    LW_KOPPEN_AS = 3,
    LW_KOPPEN_AW = 4,
    LW_KOPPEN_BWH = 5,
    LW_KOPPEN_BWK = 6,
    LW_KOPPEN_BSH = 7,
    LW_KOPPEN_BSK = 8,
    LW_KOPPEN_CSA = 9,
    LW_KOPPEN_CSB = 10,
    LW_KOPPEN_CSC = 11,
    LW_KOPPEN_CWA = 12,
    LW_KOPPEN_CWB = 13,
    LW_KOPPEN_CWC = 14,
    LW_KOPPEN_CFA = 15,
    LW_KOPPEN_CFB = 16,
    LW_KOPPEN_CFC = 17,
    LW_KOPPEN_DSA = 18,
    LW_KOPPEN_DSB = 19,
    LW_KOPPEN_DSC = 20,
    LW_KOPPEN_DSD = 21,
    LW_KOPPEN_DWA = 22,
    LW_KOPPEN_DWB = 23,
    LW_KOPPEN_DWC = 24,
    LW_KOPPEN_DWD = 25,
    LW_KOPPEN_DFA = 26,
    LW_KOPPEN_DFB = 27,
    LW_KOPPEN_DFC = 28,
    LW_KOPPEN_DFD = 29,
    LW_KOPPEN_ET = 30,
    LW_KOPPEN_EF = 31
};

/** Values of the `biome` layer. */
enum {
    LW_BIOME_SEA = 0,
    LW_BIOME_SEA_ICE = 1,
    LW_BIOME_LAKE = 2,
    LW_BIOME_ICE_CAP = 3,
    LW_BIOME_TUNDRA = 4,
    LW_BIOME_ALPINE = 5,
    LW_BIOME_BOREAL_FOREST = 6,
    LW_BIOME_TEMPERATE_FOREST = 7,
    LW_BIOME_TEMPERATE_RAINFOREST = 8,
    LW_BIOME_SHRUBLAND = 9,
    LW_BIOME_GRASSLAND = 10,
    LW_BIOME_COLD_DESERT = 11,
    LW_BIOME_HOT_DESERT = 12,
    LW_BIOME_SAVANNA = 13,
    LW_BIOME_DRY_FOREST = 14,
    LW_BIOME_RAINFOREST = 15,
    LW_BIOME_MARSH = 16
};

/** The rock under the soil. */
enum {
    LW_STONE_GRANITE = 0,
    LW_STONE_BASALT = 1,
    LW_STONE_ANDESITE = 2,
    LW_STONE_GNEISS = 3,
    LW_STONE_SLATE = 4,
    LW_STONE_MARBLE = 5,
    LW_STONE_LIMESTONE = 6,
    LW_STONE_SANDSTONE = 7,
    LW_STONE_SHALE = 8
};

/** What is worth mining. */
enum {
    LW_ORE_NONE = 0,
    LW_ORE_IRON = 1,
    LW_ORE_COPPER = 2,
    LW_ORE_TIN = 3,
    LW_ORE_LEAD = 4,
    LW_ORE_SILVER = 5,
    LW_ORE_GOLD = 6,
    LW_ORE_COAL = 7,
    LW_ORE_SALT = 8,
    LW_ORE_BAUXITE = 9
};

#define LW_MONTHS 12
#define LW_PLANET_MAX_PLATES 1000
#define LW_NO_INDEX 4294967295u
#define LW_PLANET_MAX_HEIGHT                                                                       \
    1000000 /**< Metres above or below the sea, in any layer that is read. */

typedef struct lw_planet_desc {
    uint32_t size;
    uint32_t cells; /**< Of the sphere, without `surface`: 100 to 10 million; default 200,000. */
    uint64_t seed;  /**< Default 0. */
    double radius;  /**< Metres, likewise: from 100 to 10^9; default 6,371,000. */
    double ocean_fraction; /**< Of the area, before erosion: from 0 to 1; default 0.71. */
    /** Multiplies the heights, which already suit the world's size: 0.01 to 10; default 1. */
    double height_scale;
    /** Strength, from 0, which leaves every height as it is, to 10; default 1. */
    double erosion;
    /** Multiplies the rain: from 0 to 10; default 1. */
    double wetness;
    /** The latitudes of a flat surface's edges, in radians; default 0.7 for both. */
    double north_latitude;
    double south_latitude; /**< Likewise. */
    /** The least flow that counts as a river, in m^3/s. The default, 0, suits the cell size. */
    double river_discharge;
    /** A hollow that overflows is a lake if it is this deep, in metres, and covers three cells.
     * From 0, which makes every hollow a lake, to LW_PLANET_MAX_HEIGHT; default 2. */
    double lake_depth;
    /** The axis's lean from upright, in radians: from 0 to pi / 2; default 0.409, Earth's. */
    double tilt;
    /** The year's length in Earth's days, from 10 to 100,000; default 365.2422. Rain and
     * evaporation stay rates, in mm for each of Earth's years or twelfth of one. */
    double year_days;
    /** The sun's strength beside Earth's, from 0.1 to 3; default 1. */
    double sunlight;
    /** 1, the default, if the sun rises in the east; -1 if it rises in the west. */
    int32_t spin;
    uint32_t plates;        /**< From 1 to LW_PLANET_MAX_PLATES; default 14. */
    uint32_t shape;         /**< An LW_PLANET_SHAPE_; default LW_PLANET_SHAPE_CONTINENTS. */
    uint32_t erosion_steps; /**< How finely erosion's time is cut: 1 to 10,000; default 40. */
    uint64_t flags;         /**< LW_PLANET_ bits; default 0. */
    /** The cells to use, which are copied with their layers. The default, NULL, makes a sphere. */
    const lw_surface *surface;
    const void *reserved_pointer; /**< NULL. */
} lw_planet_desc;

/** The world's main figures. Each is 0 until its stage has run. */
typedef struct lw_planet_info {
    uint32_t last_stage; /**< The LW_STAGE_ that finished most recently. */
    uint32_t lake_count;
    uint32_t river_count;
    uint32_t river_point_count;
    double land_fraction; /**< Of the area: all that is not sea. */
    double rain;          /**< m^3/s on land and lakes, with any inflow; the sum of the next two. */
    double evaporation;   /**< m^3/s from land and lakes. */
    double outflow;       /**< m^3/s into the sea and over the border. */
    double uplifted;      /**< m^3 of rock raised during erosion. */
    double eroded;        /**< m^3 that water and landslides took up; the sum of the next two. */
    double deposited;     /**< m^3 laid down on plains, in lakes and as deltas. */
    double exported;      /**< m^3 lost to the deep sea and over the border. */
} lw_planet_info;

typedef struct lw_lake {
    uint32_t deepest_cell;
    uint32_t outlet_cell; /**< The shore cell over which it spills; LW_NO_CELL if it is closed. */
    uint32_t river;       /**< The river that leaves it, or LW_NO_INDEX. */
    uint32_t cell_count;
    double level;       /**< Metres. */
    double depth;       /**< Metres, at the deepest cell. */
    double area;        /**< m^2. */
    double volume;      /**< m^3. */
    double inflow;      /**< m^3/s, with the rain on it; the sum of the next two. */
    double evaporation; /**< m^3/s. */
    double outflow;     /**< m^3/s. */
} lw_lake;

/** Where a river ends. */
enum {
    LW_MOUTH_RIVER = 0,
    LW_MOUTH_SEA = 1,
    LW_MOUTH_LAKE = 2,
    LW_MOUTH_BORDER = 3
};

/** A stretch of river with no tributary inside it. It starts at a spring, a confluence or a lake's
 * outlet, and its last cell is the confluence, sea, lake or border cell that it runs into. The
 * rivers are listed upstream first, and the flow is that just above the mouth. */
typedef struct lw_river {
    uint32_t mouth;      /**< An LW_MOUTH_ kind. */
    uint32_t next;       /**< The index of the river or lake that it joins, or LW_NO_INDEX. */
    uint32_t order;      /**< Strahler's, from 1. */
    uint32_t first_cell; /**< Its run in lw_planet_list_river_cells(). */
    uint32_t cell_count;
    uint32_t first_point; /**< Its run in lw_planet_list_river_points(). */
    uint32_t point_count;
    float discharge;    /**< m^3/s. */
    float drained_area; /**< m^2. */
    float length;       /**< Metres, along the smooth line. */
    float width;        /**< Metres. */
    float depth;        /**< Metres, the mean across the channel. */
    float speed;        /**< m/s. */
} lw_river;

/** A point of a river's smooth line. Rivers that join share the position of the point. */
typedef struct lw_river_point {
    /** On the surface: at the sphere's radius, or at y = 0. A line that crosses a flat surface's
     * seam runs on past the edge instead of jumping, and the next river starts back inside. */
    double position[3];
    float level;     /**< Metres: the water's surface, which never rises downstream. */
    float discharge; /**< m^3/s. */
    float width;     /**< Metres. */
    float depth;     /**< Metres. */
    float speed;     /**< m/s. */
    uint32_t cell;   /**< The cell of the river's chain that this part of the line stands for. */
} lw_river_point;

LW_API void lw_planet_desc_init(lw_planet_desc *desc, size_t size);

/** Makes a planet on which no stage has run. */
LW_API lw_status lw_planet_create(lw_context *context, const lw_planet_desc *desc,
                                  lw_planet **planet, lw_error *error);

LW_API void lw_planet_destroy(lw_planet *planet);

/** Runs the stages from `first` to `last`. If one fails or is cancelled, those before it stand and
 * it changes nothing. `progress` may be NULL; its task is the stage's name, such as "erosion". */
LW_API lw_status lw_planet_run(lw_planet *planet, uint32_t first, uint32_t last,
                               lw_progress_fn progress, void *user, lw_error *error);

/** Fills `desc`, which is `size` bytes long, with the planet's settings; its pointers are NULL. */
LW_API lw_status lw_planet_get_desc(const lw_planet *planet, lw_planet_desc *desc, size_t size);

/** Changes the settings for later runs. `cells`, `radius` and `surface` are not read. */
LW_API lw_status lw_planet_set_desc(lw_planet *planet, const lw_planet_desc *desc, lw_error *error);

/** The planet's own surface, which lasts as long as the planet does. */
LW_API const lw_surface *lw_planet_surface(const lw_planet *planet);

/** The same, for setting layers. */
LW_API lw_surface *lw_planet_edit_surface(lw_planet *planet);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_planet_get_info(const lw_planet *planet, lw_planet_info *info, size_t size);

/** Copies out the lakes, as records of `size` bytes each. */
LW_API lw_status lw_planet_list_lakes(const lw_planet *planet, lw_lake *lakes, size_t size,
                                      size_t capacity, size_t *count);

/** Copies out the rivers, as records of `size` bytes each. */
LW_API lw_status lw_planet_list_rivers(const lw_planet *planet, lw_river *rivers, size_t size,
                                       size_t capacity, size_t *count);

/** Copies out every river's chain of cells, each from its source to its mouth. */
LW_API lw_status lw_planet_list_river_cells(const lw_planet *planet, uint32_t *cells,
                                            size_t capacity, size_t *count);

/** Copies out every river's smooth line likewise, as records of `size` bytes each. */
LW_API lw_status lw_planet_list_river_points(const lw_planet *planet, lw_river_point *points,
                                             size_t size, size_t capacity, size_t *count);

/** Puts the settings, the surface with its layers, the lakes, the rivers and the regions in an
 * archive. A region that is saved alone loads as a flat planet with no parent. */
LW_API lw_status lw_planet_save(const lw_planet *planet, lw_archive *archive, const char *name,
                                lw_error *error);

LW_API lw_status lw_planet_load(lw_context *context, const lw_archive *archive, const char *name,
                                lw_planet **planet, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_planet_hash(const lw_planet *planet);

/** Drainage alone, with no planet or climate: every depression fills and spills. Each array has a
 * value a cell, as the layer of that name does, and any of the three results may be NULL. Where
 * there is neither sea nor border, the lowest cell is the outlet. */
LW_API lw_status lw_planet_drain(const lw_surface *surface, const float *elevation, float *filled,
                                 uint32_t *receiver, float *drained_area, lw_error *error);

/* ---- Regions ----
 *
 * A region is a part of a planet, refined to a square grid with north up at its centre. It is an
 * lw_planet itself, which its parent owns, saves and hashes. Its land and climate stages read the
 * parent, and it changes only when its own stages are run: after changing the parent, run them
 * again. Its land stage also writes `inflow`, and for its erosion and water
 *     ruggedness      m        how far valleys are to lie below the mean ground
 *     held_level      m        of the parent's lakes and rivers; elsewhere -LW_PLANET_MAX_HEIGHT
 *     landlocked      uint8    1 where low ground is no sea, even if it reaches the border
 *
 * A region's own calls follow a planet's thread rule, and also read its parent. */

#define LW_PLANET_MAX_REGIONS 65536
#define LW_REGION_MIN_SIDE 8
#define LW_REGION_MAX_SIDE 16384

/** A region's side is at most a sphere's radius, or a flat parent's side less two cells. */
typedef struct lw_region_desc {
    uint32_t size;
    uint32_t columns;       /**< From LW_REGION_MIN_SIDE to LW_REGION_MAX_SIDE; default 512. */
    uint32_t rows;          /**< Likewise. */
    uint32_t erosion_steps; /**< From 1 to 10,000; default 24. */
    /** A position on the parent. The default, 0, is latitude and longitude 0 on a sphere. A region
     * that would reach over a flat parent's edge is moved in. */
    double centre[3];
    /** Metres, from 0.01 to the parent's spacing. The default, 0, means 400, or a quarter of that
     * spacing if that is less. */
    double cell_size;
    double erosion; /**< Strength, from 0 to 10; default 1. */
} lw_region_desc;

LW_API void lw_region_desc_init(lw_region_desc *desc, size_t size);

/** Gives the best `centre`, three doubles, for a region of that size: mild and fertile, with a
 * coast, a large river and hills. The biomes stage must have run. */
LW_API lw_status lw_planet_suggest_region(const lw_planet *planet, const lw_region_desc *desc,
                                          double *centre, lw_error *error);

/** Makes a region, runs all its stages, and lists it last. The planet's water stage must have run.
 * If the planet has no months, nor has the region, and its last stage is LW_STAGE_WATER.
 * `region` may be NULL. The handle lasts until the region is removed or its parent destroyed, and
 * lw_planet_destroy() ignores it. A region can have no regions. */
LW_API lw_status lw_planet_add_region(lw_planet *planet, const lw_region_desc *desc,
                                      lw_progress_fn progress, void *user, lw_planet **region,
                                      lw_error *error);

/** Destroys a region; those after it move up the list. */
LW_API lw_status lw_planet_remove_region(lw_planet *planet, uint32_t index, lw_error *error);

/** How many it has; 0 for NULL. */
LW_API uint32_t lw_planet_region_count(const lw_planet *planet);

/** NULL beyond the last. */
LW_API const lw_planet *lw_planet_region(const lw_planet *planet, uint32_t index);

/** The same, for changing it. */
LW_API lw_planet *lw_planet_edit_region(lw_planet *planet, uint32_t index);

/** Fills `desc`, which is `size` bytes long, with where the region lies and its settings. */
LW_API lw_status lw_region_get_desc(const lw_planet *region, lw_region_desc *desc, size_t size);

/** Turns `count` positions on a region, or beyond its border, into positions on its parent's
 * surface. On a sphere the projection is stereographic, so it keeps angles. `out` may be
 * `positions`. */
LW_API lw_status lw_region_to_parent(const lw_planet *region, const double *positions, size_t count,
                                     double *out, lw_error *error);

/** The reverse. Heights are ignored, and y is 0 in the result. */
LW_API lw_status lw_region_from_parent(const lw_planet *region, const double *positions,
                                       size_t count, double *out, lw_error *error);

#ifdef __cplusplus
}
#endif

#endif

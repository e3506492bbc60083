/* libworld realm: one living world to create, step, question and save.
 *
 *     lw_realm_create(context, &desc, &realm, &error);
 *     lw_realm_add_viewer(realm, position, 300, &viewer, &error);
 *     lw_realm_advance(realm, time, NULL, NULL, &error);
 *
 * A realm owns a handle of each module, and holds only the wiring between them. Its towns are
 * cities of the circuit and markets of the news, and near a viewer their people are souls.
 *
 * Towns, viewers and people have ids, which survive a save; 0 is none, and the id of something
 * removed gives LW_ERROR_NOT_FOUND. Amounts of goods and money are in the circuit's millionths.
 * Times are game microseconds. */
#ifndef LW_REALM_H
#define LW_REALM_H

#include "ai.h"
#include "circuit.h"
#include "flora.h"
#include "news.h"
#include "settlement.h"
#include "sky.h"
#include "structure.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_realm lw_realm;

#define LW_REALM_MAX_TOWNS 1048576
#define LW_REALM_MAX_POPULATION 100000000 /**< Of one town, as it is added. */

/* ---- The realm ---- */

/** The pieces of wiring, as bits for `without`. */
enum {
    LW_REALM_FACILITIES = 1, /**< A town gets the facilities that suit its land and its age. */
    LW_REALM_HARVEST = 2,    /**< The weather sets what farms yield. */
    LW_REALM_ROADS = 4,      /**< Goods and migrants move between towns only along roads. */
    LW_REALM_PRICE_NEWS = 8, /**< Innkeepers see their market's prices. */
    LW_REALM_LIFE_NEWS = 16, /**< Deaths, marriages and rulers become news. */
    LW_REALM_MERCHANTS = 32, /**< Each market has merchants, who carry news. */
    LW_REALM_TRADE = 64,     /**< They buy and sell the circuit's goods. */
    LW_REALM_SOULS = 128,    /**< Near a viewer, people become souls. */
    LW_REALM_HEARSAY = 256,  /**< What a soul has heard is an input to its desires. */
    LW_REALM_GROUND = 512,   /**< Roads, streets and fields mark the ground and clear the flora. */
    LW_REALM_BUILDINGS = 1024, /**< Bridges are built, and so are towns and ruins near a viewer. */
    LW_REALM_BRIDGES = 2048    /**< A bridge that is broken cuts its road. */
};

/** Bits for a realm's `flags`. */
enum {
    /** It has no planet, ground or towns. The host adds its own, on a flat map. */
    LW_REALM_EMPTY = 1
};

typedef struct lw_realm_desc {
    uint32_t size;
    uint32_t flags;   /**< Default 0. */
    uint32_t without; /**< The wiring that is switched off; default 0. */
    /** Of settlement, up to LW_MAX_SETTLEMENT_YEARS; default 500. Life starts as they end. */
    uint32_t years;
    uint64_t seed;      /**< For all that it makes, the planet included; default 0. */
    double voxel_size;  /**< Metres, as in lw_voxel_desc; default 0.25. */
    int64_t day_length; /**< As in lw_calendar_desc; default 24 hours. */
    /** Likewise. The default, 0, is as many days as the planet's year has, or Earth's. */
    int64_t year_length;
    /** The planet to make. The default, NULL, is the default one. */
    const lw_planet_desc *planet_desc;
    /** The region to settle; one with a `centre` of 0 is placed where it is best. With the default,
     * NULL, a planet that is too coarse to settle whole gets the usual one. */
    const lw_region_desc *region_desc;
    /** Or a planet of the host's making, whose biomes stage has run. If the call succeeds, the
     * realm owns it. Its newest region is settled, or with none all of it. Default NULL. */
    lw_planet *planet;
    /** Likewise the settlement of that, which is run no further. Default NULL. */
    lw_settlement *settlement;
    /** Hears each stage's task, and last "life". Default NULL. */
    lw_progress_fn progress;
    void *user;
} lw_realm_desc;

typedef struct lw_realm_info {
    int64_t time;
    int64_t start;                   /**< The time at which life began. */
    int64_t day_length, year_length; /**< Its calendar's. */
    double radius;                   /**< Metres to a planet's sea; 0 on a flat map. */
    uint32_t without;
    uint32_t town_count; /**< With the ruins. */
    double voxel_size;   /**< Metres, as in its descriptor. */
} lw_realm_info;

/** The modules' own handles, which last as long as the realm. Those from `planet` to `flora` are
 * NULL in an empty realm. A host may use each as its own header says, between the realm's calls,
 * except to destroy or advance it, or to remove what the realm has put there, roads apart. */
typedef struct lw_realm_modules {
    const lw_planet *planet;
    const lw_settlement *settlement; /**< Its positions are on the region, if there is one. */
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_flora *flora;
    lw_sky *sky;
    lw_sky_weather *weather;
    lw_roads *roads; /**< Between towns. A line's kind is an LW_WAY_ kind. */
    lw_circuit *circuit;
    lw_news *news;
    lw_ai *ai;
    lw_traffic *traffic; /**< In the streets of the towns that have souls. */
} lw_realm_modules;

LW_API void lw_realm_desc_init(lw_realm_desc *desc, size_t size);

LW_API lw_status lw_realm_create(lw_context *context, const lw_realm_desc *desc, lw_realm **realm,
                                 lw_error *error);

LW_API void lw_realm_destroy(lw_realm *realm);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_info(const lw_realm *realm, lw_realm_info *info, size_t size);

/** Fills `modules`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_modules(lw_realm *realm, lw_realm_modules *modules, size_t size);

/** Replaces `without`. What a piece has already made stays, except that souls become fluid. */
LW_API lw_status lw_realm_set_wiring(lw_realm *realm, uint32_t without, lw_error *error);

/** Goes on to `time`, which is not before the realm's. How a span is cut into calls changes
 * nothing. If it fails or is cancelled it stops early, and another call goes on as if it had not.
 * `progress` may be NULL; its task is "life". */
LW_API lw_status lw_realm_advance(lw_realm *realm, int64_t time, lw_progress_fn progress,
                                  void *user, lw_error *error);

/** Puts the realm in the section `name`, of up to 50 bytes, and each module in one whose name is
 * that, a dot and the module's. If it fails, the archive may hold some of them. */
LW_API lw_status lw_realm_save(const lw_realm *realm, lw_archive *archive, const char *name,
                               lw_error *error);

/** Callbacks that the host had given to any module must be bound again. */
LW_API lw_status lw_realm_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_realm **realm, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_realm_hash(const lw_realm *realm);

/** Wall-clock seconds spent in each system since timing was switched on. */
typedef struct lw_realm_timings {
    double economy, news, souls, ground, fluids;
} lw_realm_timings;

/** 1 starts timing from zero, and 0 stops it. It is off at first, and is not saved. */
LW_API lw_status lw_realm_set_timing(lw_realm *realm, uint32_t on);

/** Fills `timings`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_timings(const lw_realm *realm, lw_realm_timings *timings,
                                      size_t size);

/* ---- Towns and places ---- */

/** A town of the host's own. */
typedef struct lw_realm_town_desc {
    uint32_t size;
    uint32_t population; /**< From 1 to LW_REALM_MAX_POPULATION; default 1,000. */
    uint64_t key;        /**< The host's own; default 0. */
    /** A node of the realm's roads that no other town has. The default, 0, adds one. */
    uint64_t node;
    double position[3]; /**< Metres, within 10^12; default 0. With a `node` it is the node's. */
    /** People whom its own land feeds in an ordinary year, for each who lives there: from 0 to 100;
     * default 1.1. */
    double food;
    double pasture; /**< The share of that which comes from herds, from 0 to 1; default 0.2. */
    double age;     /**< Years since it was founded, up to 10^6; default 200. */
    /** LW_TOWN_ bits; default a market, a temple, a mill and an inn. */
    uint32_t features;
    uint32_t reserved; /**< 0. */
    const char *name;  /**< Required: up to LW_MAX_NAME bytes, which are copied. */
    /** Its position is not read. The default, NULL, is the planet's there, or else temperate. */
    const lw_sky_place_desc *climate;
} lw_realm_town_desc;

typedef struct lw_realm_town {
    uint64_t id, key;
    uint64_t record; /**< Its id in the settlement, or 0 for one of the host's. */
    uint64_t market; /**< The town where it trades, which may be itself; 0 for a ruin. */
    uint64_t node;   /**< In the roads; 0 for a ruin, as the next two are. */
    uint64_t city;   /**< Its block in the circuit. A village shares its market's. */
    uint64_t place;  /**< Its subject in the news. */
    double position[3];
    double radius;       /**< Metres within which its buildings stand. */
    uint32_t population; /**< Now, souls included. */
    uint32_t features;   /**< LW_TOWN_ bits. */
    char name[LW_MAX_NAME + 1];
} lw_realm_town;

LW_API void lw_realm_town_desc_init(lw_realm_town_desc *desc, size_t size);

/** Adds a town. Join it to others through the realm's roads. A stream that shows the realm's ground
 * must be held meanwhile. `id` may be NULL. */
LW_API lw_status lw_realm_add_town(lw_realm *realm, const lw_realm_town_desc *desc, uint64_t *id,
                                   lw_error *error);

/** Fills `town`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_town(const lw_realm *realm, uint64_t id, lw_realm_town *town,
                                   size_t size);

/** Copies out every town and ruin, oldest first, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_towns(const lw_realm *realm, lw_realm_town *towns, size_t size,
                                     size_t capacity, size_t *count);

/** A town's streets and plots, which last as long as the realm. NULL if there is no such town, or
 * it found no ground to build on. */
LW_API const lw_structure_town *lw_realm_town_plan(const lw_realm *realm, uint64_t id);

/** What is at a place now. Without a planet, all up to `biome` is 0. */
typedef struct lw_realm_place {
    double ground[3]; /**< The position on the terrain, straight above or below. */
    double altitude;  /**< Of that, in metres. */
    double water_depth;
    double latitude, longitude; /**< Radians. */
    uint32_t biome;             /**< An LW_BIOME_. */
    uint32_t land;              /**< An LW_LAND_ kind; LW_LAND_WILD where nothing is settled. */
    uint64_t town;              /**< The nearest that is living, or 0. */
    double town_distance;       /**< Metres in a straight line. */
    float temperature;          /**< Degrees C. */
    float rain;                 /**< mm an hour. */
} lw_realm_place;

/** Describes `count` positions, as records of `size` bytes each. */
LW_API lw_status lw_realm_places(const lw_realm *realm, const double *positions, size_t count,
                                 lw_realm_place *places, size_t size, lw_error *error);

/** Fills `climate`, which is `size` bytes long, for the weather's own calls at a position. */
LW_API lw_status lw_realm_get_climate(const lw_realm *realm, const double *position,
                                      lw_sky_place_desc *climate, size_t size, lw_error *error);

/** Fills `view`, which is `size` bytes long, for the sky as it now is from a position. */
LW_API lw_status lw_realm_get_sky_view(const lw_realm *realm, const double *position,
                                       lw_sky_view_desc *view, size_t size, lw_error *error);

#ifdef __cplusplus
}
#endif

#include "realm_folk.h"
#include "realm_life.h"
#include "realm_works.h"

#endif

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
    /** Of settlement, up to LW_SETTLEMENT_MAX_YEARS; default 500. Life starts as they end. */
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
    void *user; /**< For that; default NULL. */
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
    const lw_sky_climate_desc *climate;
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
 * must be held meanwhile. `id` may be NULL. If memory runs out it takes back what it did, but the
 * ids that it used are spent, so the hash may differ. */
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
LW_API const lw_structure_plan *lw_realm_town_plan(const lw_realm *realm, uint64_t id);

/** What is at a place now. Without a planet, all up to `biome` is 0. */
typedef struct lw_realm_place {
    double ground[3];           /**< The position on the terrain, straight above or below. */
    double altitude;            /**< Of that, in metres. */
    double water_depth;         /**< Metres. */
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
                                      lw_sky_climate_desc *climate, size_t size, lw_error *error);

/** Fills `view`, which is `size` bytes long, for the sky as it now is from a position. */
LW_API lw_status lw_realm_get_sky_view(const lw_realm *realm, const double *position,
                                       lw_sky_view_desc *view, size_t size, lw_error *error);

/* ---- Life ----
 *
 * A market town and the villages that trade at it are one city of the circuit. Goods pass between
 * cities only with merchants. A deed or a flagged event is lw_news_report() on the realm's news, at
 * a town's `place`. The realm polls the news's journeys itself. */

/** The realm's fluids and types of facility, as static JSON texts for lw_circuit_read_json(); NULL
 * beyond the last. */
LW_API const char *lw_realm_built_in_economy(uint32_t index);

typedef struct lw_realm_facility_desc {
    uint32_t size;
    uint32_t built;     /**< 1 works at once; the default, 0, takes its type's days to build. */
    uint64_t town;      /**< Required: one that is no ruin. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t owner;     /**< As in lw_circuit_block_desc. */
    double position[3]; /**< Metres, within 10^12. The default, all 0, is the town's. */
    double scale;       /**< As in lw_circuit_block_desc; default 1. */
    double filled;      /**< Likewise; default 0. */
    /** The share of its yield that follows its town's harvest, from 0 to 1. The default, -1, is 1
     * for a "farm", 0.5 for a "pasture" and 0 for the rest. */
    double exposure;
    const char *type;             /**< One of the circuit's. Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_realm_facility_desc;

LW_API void lw_realm_facility_desc_init(lw_realm_facility_desc *desc, size_t size);

/** Builds a facility, with its town's seasons, and links it. `block`, which may be NULL, gets its
 * id in the circuit, where the host may change or remove it. It fails as lw_realm_add_town() does.
 */
LW_API lw_status lw_realm_add_facility(lw_realm *realm, const lw_realm_facility_desc *desc,
                                       uint64_t *block, lw_error *error);

/** How a town is faring. All is 0 for a ruin. */
typedef struct lw_realm_fortune {
    /** Coins for a person's food for a day, at its market when that last opened; 0 if not sold. */
    double grain_price, bread_price;
    double harvest;            /**< What the weather has made of its farms' yield; 1 is ordinary. */
    double fed;                /**< As in lw_circuit_census, for its city. */
    double employment;         /**< Likewise. */
    uint64_t ruler, innkeeper; /**< Subjects in the news, or 0. A village has its market's ruler. */
} lw_realm_fortune;

/** Fills `fortune`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_fortune(const lw_realm *realm, uint64_t town,
                                      lw_realm_fortune *fortune, size_t size);

/** The subject in the news that stands for a fluid whose price is told: "grain", "food", which
 * people call bread, "cloth", "tools" or "wares". 0 for any other. */
LW_API uint64_t lw_realm_good(const lw_realm *realm, const char *fluid);

/** One good that one merchant carries. It left the circuit as taken, and will return as added. */
typedef struct lw_realm_cargo {
    uint64_t merchant; /**< A subject in the news. */
    uint64_t account;  /**< Their purse, which is a block of the circuit. */
    uint64_t town;     /**< Their home. */
    int64_t amount;    /**< Above 0. */
    const char *fluid; /**< Static. */
    const void *reserved_pointer;
} lw_realm_cargo;

/** Copies out all that is on the road, as records of `size` bytes each. Trade leaves unchanged the
 * sum of a fluid's cargoes and its balance's `added`, less its `taken`. */
LW_API lw_status lw_realm_list_cargoes(const lw_realm *realm, lw_realm_cargo *cargoes, size_t size,
                                       size_t capacity, size_t *count);

#define LW_REALM_MAX_ANSWERS 32

/** Copies out, as sentences a line each, up to `most` things that a subject of the news has to
 * tell. `count`, which may be NULL, includes the terminator. A call that only counts, or finds too
 * little room, teaches the listener nothing.
 *
 * @param listener  A subject who learns them, or 0.
 * @param most      More than LW_REALM_MAX_ANSWERS counts as that.
 * @param phrases   NULL for English.
 */
LW_API lw_status lw_realm_ask(lw_realm *realm, uint64_t speaker, uint64_t listener, uint32_t most,
                              const lw_news_phrases *phrases, char *text, size_t capacity,
                              size_t *count, lw_error *error);

/* ---- The annals ---- */

#define LW_REALM_MAX_HAPPENINGS 4096 /**< The newest so many are kept. */
#define LW_REALM_SENTENCE_SIZE 256   /**< Bytes, with the terminator. */

/** Kinds of happening, and what each one's `amount` is. */
enum {
    LW_REALM_DROUGHT = 0,   /**< The season's rain over the climate's. */
    LW_REALM_DEARTH = 1,    /**< The price of grain over its usual price. */
    LW_REALM_FAMINE = 2,    /**< The share of their needs that people meet. */
    LW_REALM_RELIEF = 3,    /**< A famine ends. People who died of it. */
    LW_REALM_NEW_RULER = 4, /**< Years that the last one ruled. */
    LW_REALM_ROAD_CUT = 5,  /**< To `other`; 0 if no way is left, or else how many times longer. */
    LW_REALM_ROAD_MENDED = 6, /**< To `other`; days that it was cut. */
    LW_REALM_GREAT_TRADE = 7  /**< From `other`, in a dearth; days' food for one person. */
};

typedef struct lw_realm_happening {
    uint64_t number; /**< From 1, with no gaps, so that a host can tell what is new. */
    int64_t time;
    uint64_t town, other; /**< Market towns; `other` may be 0. */
    uint64_t item;        /**< In the news, for as long as anyone knows it; or 0. */
    double amount;        /**< As its kind says. */
    uint32_t kind;
    uint32_t reserved;
    char sentence[LW_REALM_SENTENCE_SIZE]; /**< English, in the past tense, with no date. */
} lw_realm_happening;

/** Copies out the happenings whose numbers are above `after`, oldest first, as records of `size`
 * bytes each. */
LW_API lw_status lw_realm_list_happenings(const lw_realm *realm, uint64_t after,
                                          lw_realm_happening *happenings, size_t size,
                                          size_t capacity, size_t *count);

/* ---- Viewers ----
 *
 * A town's people are a fluid of the circuit. Those whose homes are within a viewer's reach are
 * taken out of it and become souls, who walk the streets, work, buy bread and gossip. When the
 * viewer has gone they are put back, with all that they hold. */

#define LW_REALM_MAX_VIEWERS 4096
#define LW_REALM_MAX_REACH 1e6     /**< Metres. */
#define LW_REALM_MAX_SOULS 1048576 /**< At once. */

typedef struct lw_realm_viewer {
    uint64_t id;
    uint64_t subject; /**< A player in the news, who can be an actor in a deed. */
    uint64_t soul;    /**< In the AI, as a target for desires; 0 until the next tick. */
    double position[3];
    double reach; /**< Metres. */
} lw_realm_viewer;

/** Adds a viewer. From then on the people whose homes are within `reach` metres become souls, the
 * nearest first and a few dozen in each tick of 1/16 s. They stay until their homes are a quarter
 * farther off. `reach` is from 0 to LW_REALM_MAX_REACH, and `viewer` may be NULL. */
LW_API lw_status lw_realm_add_viewer(lw_realm *realm, const double *position, double reach,
                                     uint64_t *viewer, lw_error *error);

/** Likewise for an LW_NEWS_PLAYER of the host's that no other viewer has. It outlasts the viewer,
 * and so keeps its name and its reputation from one visit to the next. */
LW_API lw_status lw_realm_add_viewer_as(lw_realm *realm, uint64_t player, const double *position,
                                        double reach, uint64_t *viewer, lw_error *error);

/** Takes effect at the next tick. */
LW_API lw_status lw_realm_move_viewer(lw_realm *realm, uint64_t viewer, const double *position,
                                      lw_error *error);

/** The people who were souls for it become fluid over the next ticks. */
LW_API lw_status lw_realm_remove_viewer(lw_realm *realm, uint64_t viewer, lw_error *error);

/** Fills `viewer`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_viewer(const lw_realm *realm, uint64_t id, lw_realm_viewer *viewer,
                                     size_t size);

/** Copies out every viewer, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_viewers(const lw_realm *realm, lw_realm_viewer *viewers, size_t size,
                                       size_t capacity, size_t *count);

/** Bounds the people who are souls at once, from 0 to LW_REALM_MAX_SOULS; at first 2,048. Where
 * more live within reach, the homes nearest to a viewer are taken. */
LW_API lw_status lw_realm_set_max_souls(lw_realm *realm, uint32_t count, lw_error *error);

/* ---- People ---- */

#define LW_REALM_ANY_PLOT 0xffffffffu

/** Bits for a person's `flags`. */
enum {
    LW_REALM_OUTDOORS = 1,
    LW_REALM_MET = 2 /**< They keep their id, memories and attitudes when no viewer is near. */
};

typedef struct lw_realm_person {
    uint64_t id;
    /** The host's own; for others, a number that is the same whenever they are a soul. */
    uint64_t key;
    uint64_t town;
    uint64_t soul;      /**< In the AI, or 0 while no viewer is near. Its key is `id`. */
    uint64_t subject;   /**< In the news. Its key is `id`. */
    double position[3]; /**< Of their feet; indoors, of the door. */
    double heading[3];  /**< Of length 1. */
    double speed;       /**< Metres a second. */
    uint32_t flags;
    uint32_t gender; /**< An LW_NEWS_ gender. */
    /** Indexes of plots in their town's plan. They are the same for one who keeps house. */
    uint32_t home, work;
    char name[LW_MAX_NAME + 1];
} lw_realm_person;

/** A person of the host's own. */
typedef struct lw_realm_person_desc {
    uint32_t size;
    uint32_t gender; /**< Default LW_NEWS_UNGENDERED. */
    uint64_t town;   /**< Required: a living one that has a plan. */
    uint64_t key;    /**< The host's own; default 0. */
    /** Plots that are no wall or lamp. The default, LW_REALM_ANY_PLOT, draws one. */
    uint32_t home, work;
    double significance;          /**< As in lw_news_subject_desc; default 1. */
    const char *name;             /**< Required: up to LW_MAX_NAME bytes, which are copied. */
    const void *reserved_pointer; /**< NULL. */
} lw_realm_person_desc;

LW_API void lw_realm_person_desc_init(lw_realm_person_desc *desc, size_t size);

/** Adds one to a town's people, who counts as met. `id` may be NULL. */
LW_API lw_status lw_realm_add_person(lw_realm *realm, const lw_realm_person_desc *desc,
                                     uint64_t *id, lw_error *error);

/** Takes a person out of the world, with no word of it. The town keeps what they held. */
LW_API lw_status lw_realm_remove_person(lw_realm *realm, uint64_t person, lw_error *error);

/** Likewise, and reports a "killing", or with no killer a "death".
 *
 * @param killer  A subject of the news, such as a viewer's, or 0.
 * @param radius  The souls and viewers within so many metres of the person see it: 0 to 10^6.
 * @param item    Gets the news item, or 0 if nobody saw it. May be NULL.
 */
LW_API lw_status lw_realm_kill(lw_realm *realm, uint64_t person, uint64_t killer, double radius,
                               uint64_t *item, lw_error *error);

/** Copies out everyone who is a soul or has been met, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_people(const lw_realm *realm, lw_realm_person *people, size_t size,
                                      size_t capacity, size_t *count);

/** Fills `person`, which is `size` bytes long. */
LW_API lw_status lw_realm_get_person(const lw_realm *realm, uint64_t id, lw_realm_person *person,
                                     size_t size);

/** Has a viewer meet a person, who is LW_REALM_MET from then on. Ask their subject for news with
 * lw_realm_ask(), and their soul why they act with lw_ai_explain(). */
LW_API lw_status lw_realm_meet(lw_realm *realm, uint64_t viewer, uint64_t person, lw_error *error);

/* ---- Shops ---- */

/** The group in the news that may be told a shop's price, so that such talk does not crowd the
 * markets' prices out of merchants' heads. People and the realm's own players are in it. */
#define LW_REALM_TOWNSFOLK 0x80000000u

/** Where souls buy bread. A shop opens with its first customer, and closes with its town. */
typedef struct lw_realm_shop {
    uint64_t town;
    uint64_t soul;  /**< In the AI. */
    uint64_t place; /**< In the news: a "price" of `good` there is word of what it asks. */
    uint64_t good;  /**< Bread, in the news. */
    double door[3];
    double price;  /**< Of a loaf, which feeds a person for a day. */
    int64_t stock; /**< An amount of loaves. */
    uint32_t plot;
    uint32_t reserved;
} lw_realm_shop;

/** Copies out the shops that are open, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_shops(const lw_realm *realm, lw_realm_shop *shops, size_t size,
                                     size_t capacity, size_t *count);

/** The inputs, kinds and desires that the realm gives its AI, as static JSON texts; NULL
 * beyond the last. Any of the desires may be defined again. */
LW_API const char *lw_realm_built_in_souls(uint32_t index);

/* ---- The balance ---- */

/** Where all of one fluid is, or all money. Always, modulo 2^64,
 *
 *     circuit + souls + cargo = added + made - consumed */
typedef struct lw_realm_balance {
    uint64_t circuit; /**< In its ports or accounts, which include the merchants' purses. */
    uint64_t souls;   /**< People who are souls, or what they and their shops hold. */
    uint64_t cargo;   /**< On merchants' carts. */
    /** What towns and facilities started with, and what the host has since put in, less what it has
     * taken out. No viewer, soul or merchant changes it. */
    uint64_t added;
    uint64_t made, consumed; /**< By blocks and by souls. People are made by being born. */
    const char *name;        /**< As in lw_circuit_balance. */
    const void *reserved_pointer;
} lw_realm_balance;

/** Copies out the balance of money, then of each fluid, as records of `size` bytes each. Everything
 * is counted afresh. */
LW_API lw_status lw_realm_list_balances(const lw_realm *realm, lw_realm_balance *balances,
                                        size_t size, size_t capacity, size_t *count);

/* ---- Buildings ----
 *
 * What stands on a town's plots, and each bridge, is built as edits of the realm's field once it is
 * within a viewer's reach. Undo leaves those edits in place. A plot stays empty if the host has
 * edited it first, or if a way runs over it. A realm with no terrain builds nothing. */

/** Builds at once all that is to stand within `reach` metres of a position, as a viewer there would
 * have it built over some seconds. If it fails, another call goes on from where it stopped. */
LW_API lw_status lw_realm_build_near(lw_realm *realm, const double *position, double reach,
                                     lw_error *error);

/** Designs what stands on a plot of a town's plan, whether or not it has been built, for the host
 * to destroy. Its mesh can stand in for the voxels from afar. LW_ERROR_NOT_FOUND if there is no
 * such plot, or it stays empty.
 *
 * @param altered  NULL, or where to put 1 if it has been built and an edit has touched it since.
 */
LW_API lw_status lw_realm_design_plot(const lw_realm *realm, uint64_t town, uint32_t plot,
                                      lw_structure **structure, uint32_t *altered, lw_error *error);

/** A street's lantern, or the light in a building's lowest room. */
typedef struct lw_realm_light {
    double position[3];
    uint64_t town;
    uint32_t plot;
    uint32_t use; /**< The plot's LW_STRUCTURE_USE_. */
} lw_realm_light;

/** Copies out the lights within `reach` metres of a position, nearest first, as records of `size`
 * bytes each. They shine whether or not their plots have been built yet. Ruins have none, and a
 * lamp that has been knocked down has none. */
LW_API lw_status lw_realm_list_lights(const lw_realm *realm, const double *position, double reach,
                                      lw_realm_light *lights, size_t size, size_t capacity,
                                      size_t *count);

/* ---- Bridges ----
 *
 * Each is one line of the realm's roads, of kind LW_WAY_BRIDGE. A bridge is built just before any
 * edit that touches it, so it can be broken with no viewer near. At the realm's next tick or hour,
 * a gap of a metre right across its deck removes the line, and a deck made whole brings it back
 * with a new id. */

typedef struct lw_realm_bridge {
    uint64_t line;     /**< In the roads, or 0 while it is broken. */
    double ends[2][3]; /**< Of its deck. */
    uint64_t nodes[2]; /**< At those ends. */
    double width;      /**< Metres. */
    uint32_t built;    /**< 1 once it is in the field. */
    uint32_t reserved;
} lw_realm_bridge;

/** Bits for the `flags` of lw_realm_add_bridge(). */
enum {
    LW_REALM_WHOLE_LINE = 1 /**< It runs straight between the line's nodes, 4 to 500 m apart. */
};

/** Bridges a line of the realm's roads wherever it crosses a river of the terrain. The line is
 * replaced by its spans and the stretches between, which keep its key and share its time.
 * LW_ERROR_NOT_FOUND if it crosses none in less than 500 m. */
LW_API lw_status lw_realm_add_bridge(lw_realm *realm, uint64_t line, uint32_t flags,
                                     lw_error *error);

/** Copies out the bridges, oldest first, as records of `size` bytes each. */
LW_API lw_status lw_realm_list_bridges(const lw_realm *realm, lw_realm_bridge *bridges, size_t size,
                                       size_t capacity, size_t *count);

/** As lw_realm_design_plot(), for the bridge of that index in lw_realm_list_bridges(). The design
 * is of the whole bridge, even while it is broken: `altered` is then 1. */
LW_API lw_status lw_realm_design_bridge(const lw_realm *realm, uint32_t bridge,
                                        lw_structure **structure, uint32_t *altered,
                                        lw_error *error);

#ifdef __cplusplus
}
#endif

#endif

/* libworld ai: souls that score their desires, act on the best, and can say why.
 *
 * A soul is anything that chooses: a person, an animal, a shop. It has inputs, which are numbers,
 * goods and links, and it has the desires of its kind. Every few ticks it scores them and takes the
 * best, whose actions then run one after another. The library carries out most actions itself, and
 * the host the rest: it reads them from the events and reports how they ended.
 *
 * Inputs, kinds and desires are content. Each has a name, and defining a name again replaces it, at
 * any time. Content counts in the calendar's hours and seconds, which are 24ths and 86,400ths of a
 * day. All other times are game microseconds.
 *
 * Souls have ids, which survive a save; 0 is none, and the id of one removed gives
 * LW_ERROR_NOT_FOUND. An id's low 32 bits are a small index, unique among living souls, for arrays
 * of the host's. Where souls contend for something in one tick, the lowest index gets it.
 *
 * Texts and arrays that are passed in are copied. The texts in records that are handed out are the
 * library's, and last until content is next defined. */
#ifndef LW_AI_H
#define LW_AI_H

#include "roads.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ==== Travel and flocks ====
 *
 * Travel. An lw_traffic moves travellers between buildings, along a network of roads that it
 * borrows. A journey is: leave, walk to the vehicle, unpark, drive, park, walk, enter; or it is all
 * on foot. Vehicles keep their distance and take turns at junctions. Every journey ends in exactly
 * one outcome, which waits to be polled. The host may change the roads between any two calls, and
 * travellers then plan again.
 *
 * Flocks. An lw_flock steers birds by separation, alignment, cohesion, a goal and the ground.
 *
 * Both take steps of a fixed length, at its multiples, so how the host cuts up a span changes
 * nothing. Poses are those of the very time last advanced to, and so are smooth between steps.
 *
 * Times are game microseconds. Ids survive a save; 0 is none, and the id of something removed gives
 * LW_ERROR_NOT_FOUND. An id's low 32 bits are a small index, unique among the living of its sort.
 * An array of descriptors has the first one's `size` as its stride, and each call does all that it
 * is asked, or nothing. */

/* ---- Travel ---- */

typedef struct lw_traffic lw_traffic;

#define LW_TRAFFIC_MAX_COUNT 16777216 /**< Of each: buildings, parking, vehicles, travellers. */

typedef struct lw_traffic_desc {
    uint32_t size;
    /** The most routes found in one step, from 1; default 16. Other travellers wait their turn. */
    uint32_t routes_per_step;
    int64_t time; /**< At the start, within LW_MAX_TIME; default 0. */
    int64_t step; /**< From a millisecond to 10 s; default 0.25 s. */
    /** To park or to unpark, during which a vehicle blocks its lane. Up to an hour; default 2 s. */
    int64_t parking_time;
    /** A vehicle that has waited so long to enter a full street pulls over until its own has
     * thinned, which undoes gridlock. From a second to a day; default 30 s. */
    int64_t patience;
    /** Metres from the middle of a road to the middle of a lane: positive to drive on the right,
     * negative on the left. From -100 to 100; default 1.75. */
    double lane_offset;
    /** Likewise to where people walk and vehicles pull over; default 4.5. */
    double side_offset;
    /** Metres from a node at which vehicles wait their turn, from 0 to 100; default 5. */
    double junction_radius;
    double gap;          /**< Metres between standing vehicles, from 0.1 to 100; default 2. */
    double acceleration; /**< Metres a second squared, from 0.01 to 100; default 2. */
    double braking;      /**< Likewise; default 3. */
    /** Whatever was on a line that is gone takes the nearest line within so many metres, or has no
     * route. From 0.001 to 1e6; default 30. */
    double reach;
    /** Required. It is borrowed: it must outlive the traffic, and may change between calls. */
    const lw_roads *roads;
    const void *reserved_pointer; /**< NULL. */
} lw_traffic_desc;

typedef struct lw_traffic_info {
    int64_t time;
    uint32_t building_count, parking_count, vehicle_count, traveller_count;
    uint32_t journey_count;  /**< Under way. */
    uint32_t planning_count; /**< Of those, the ones that wait for a route. */
    uint32_t driving_count;  /**< Vehicles in a lane. */
    uint32_t reserved_count; /**< Parking places that are kept for a vehicle on its way. */
    uint64_t outcome_count;  /**< Waiting to be polled. */
    uint64_t pull_overs;     /**< How often a vehicle has run out of patience. */
} lw_traffic_info;

LW_API void lw_traffic_desc_init(lw_traffic_desc *desc, size_t size);

/** Makes traffic with nobody in it. */
LW_API lw_status lw_traffic_create(lw_context *context, const lw_traffic_desc *desc,
                                   lw_traffic **traffic, lw_error *error);

LW_API void lw_traffic_destroy(lw_traffic *traffic);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_traffic_get_info(const lw_traffic *traffic, lw_traffic_info *info, size_t size);

/** Saves all but the roads, which the host saves at the same moment. */
LW_API lw_status lw_traffic_save(const lw_traffic *traffic, lw_archive *archive, const char *name,
                                 lw_error *error);

/** `roads` are those that it was saved with, or a loaded copy, and must outlive it. */
LW_API lw_status lw_traffic_load(lw_context *context, const lw_roads *roads,
                                 const lw_archive *archive, const char *name, lw_traffic **traffic,
                                 lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_traffic_hash(const lw_traffic *traffic);

/* Positions are metres, within LW_ROADS_MAX_COORDINATE. */

typedef struct lw_traffic_building_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;      /**< The host's own; default 0. */
    double door[3];    /**< Metres; default 0. */
    /** Where the path from the door meets a road. The default, an id of 0, is the nearest point. */
    lw_roads_place place;
} lw_traffic_building_desc;

/** Room for one vehicle. */
typedef struct lw_traffic_parking_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;      /**< The host's own; default 0. */
    /** Whose visitors may take it. The default, 0, leaves it to trips that name it. */
    uint64_t building;
    double position[3];   /**< Metres; default 0. */
    lw_roads_place place; /**< Where it is driven into from; by default the nearest street. */
} lw_traffic_parking_desc;

typedef struct lw_traffic_vehicle_desc {
    uint32_t size;
    uint32_t reserved;  /**< 0. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t parking;   /**< A free place to stand in; or 0, the default, to use `position`. */
    double position[3]; /**< Metres; default 0. It sets out by the nearest road. */
    double length;      /**< Metres, from 0.1 to 100; default 4.5. */
    /** Metres a second, from 0.01 to 1000; default 40. It also keeps to each line's own pace. */
    double speed;
} lw_traffic_vehicle_desc;

typedef struct lw_traffic_traveller_desc {
    uint32_t size;
    uint32_t reserved;  /**< 0. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t building;  /**< To be inside; or 0, the default, to stand at `position`. */
    double position[3]; /**< Metres; default 0. It sets out by the nearest road. */
    double speed;       /**< On foot, in metres a second, from 0.01 to 1000; default 1.4. */
} lw_traffic_traveller_desc;

LW_API void lw_traffic_building_desc_init(lw_traffic_building_desc *desc, size_t size);
LW_API void lw_traffic_parking_desc_init(lw_traffic_parking_desc *desc, size_t size);
LW_API void lw_traffic_vehicle_desc_init(lw_traffic_vehicle_desc *desc, size_t size);
LW_API void lw_traffic_traveller_desc_init(lw_traffic_traveller_desc *desc, size_t size);

/** `ids` has room for `count`, or is NULL. */
LW_API lw_status lw_traffic_add_buildings(lw_traffic *traffic,
                                          const lw_traffic_building_desc *buildings, size_t count,
                                          uint64_t *ids, lw_error *error);

/** Likewise. */
LW_API lw_status lw_traffic_add_parking(lw_traffic *traffic, const lw_traffic_parking_desc *places,
                                        size_t count, uint64_t *ids, lw_error *error);

/** Likewise. */
LW_API lw_status lw_traffic_add_vehicles(lw_traffic *traffic,
                                         const lw_traffic_vehicle_desc *vehicles, size_t count,
                                         uint64_t *ids, lw_error *error);

/** Likewise. */
LW_API lw_status lw_traffic_add_travellers(lw_traffic *traffic,
                                           const lw_traffic_traveller_desc *travellers,
                                           size_t count, uint64_t *ids, lw_error *error);

/** Removes things of the four sorts, in any mix. A building takes its parking places with it, and
 * leaves those inside standing at its door. A journey that still needed one of them ends at once
 * with LW_TRAFFIC_REMOVED. */
LW_API lw_status lw_traffic_remove(lw_traffic *traffic, const uint64_t *ids, size_t count,
                                   lw_error *error);

/** Bits for a trip's `flags`. */
enum {
    /** Go on foot if the vehicle is in use, has nowhere to park, or turns out to have no route. */
    LW_TRAFFIC_OR_WALK = 1
};

/** "Go to this building." This record is final. */
typedef struct lw_traffic_trip {
    uint64_t traveller, building;
    uint64_t vehicle;  /**< 0 to go on foot. One already parked at the goal is left there. */
    uint64_t parking;  /**< 0 for the building's oldest free place. Unread with no vehicle. */
    uint64_t key;      /**< The host's own, which comes back in the outcome. */
    uint32_t flags;    /**< LW_TRAFFIC_OR_WALK, or 0. */
    uint32_t reserved; /**< 0. */
} lw_traffic_trip;

/** How a journey ended. Unless it arrived, the traveller stays where it had got to, a vehicle that
 * was in a lane stands at the roadside, and nothing is left reserved. */
enum {
    LW_TRAFFIC_ARRIVED = 1,
    LW_TRAFFIC_CANCELLED = 2,
    LW_TRAFFIC_NO_ROUTE = 3,
    LW_TRAFFIC_NO_PARKING = 4,
    LW_TRAFFIC_VEHICLE_IN_USE = 5,
    LW_TRAFFIC_REMOVED = 6 /**< The traveller, its vehicle, its parking place or its goal was. */
};

/** This record is final. */
typedef struct lw_traffic_outcome {
    uint64_t traveller, building; /**< The trip's; they may since have been removed. */
    uint64_t key;                 /**< The trip's. */
    int64_t time;
    uint32_t result; /**< LW_TRAFFIC_ARRIVED, or why not. */
    uint32_t reserved;
} lw_traffic_outcome;

/** Starts journeys, in order, each cancelling any that its traveller is on. The vehicle and the
 * parking place are reserved now, so of two who want the last one the first gets it, and the other
 * an outcome at once. A traveller who is already inside arrives at once. */
LW_API lw_status lw_traffic_send(lw_traffic *traffic, const lw_traffic_trip *trips, size_t count,
                                 lw_error *error);

/** Ends these travellers' journeys. One that is on none is left as it is. */
LW_API lw_status lw_traffic_cancel(lw_traffic *traffic, const uint64_t *travellers, size_t count,
                                   lw_error *error);

/** Goes on to `time`, which is not before the last. Only vehicles in a lane cost anything in a
 * step, and steps in which nothing happens are skipped. If memory is short it stops at a step, and
 * another call goes on as if it had not. */
LW_API lw_status lw_traffic_advance(lw_traffic *traffic, int64_t time, lw_error *error);

/** Takes up to `capacity` outcomes, in the order in which they came about, and gives how many. */
LW_API lw_status lw_traffic_poll_outcomes(lw_traffic *traffic, lw_traffic_outcome *outcomes,
                                          size_t capacity, size_t *count);

/** What a traveller or a vehicle is doing. */
enum {
    LW_TRAFFIC_INSIDE = 0,   /**< A traveller in a building; its position is the door. */
    LW_TRAFFIC_STANDING = 1, /**< Out of doors on no journey; a vehicle with nobody in it. */
    LW_TRAFFIC_WAITING = 2,  /**< Out of doors, for a route or for a gap in the traffic. */
    LW_TRAFFIC_LEAVING = 3,  /**< From a door to the roadside. */
    LW_TRAFFIC_WALKING_TO_VEHICLE = 4,
    LW_TRAFFIC_UNPARKING = 5,
    LW_TRAFFIC_DRIVING = 6,
    LW_TRAFFIC_PARKING = 7,
    LW_TRAFFIC_WALKING = 8,
    LW_TRAFFIC_ENTERING = 9 /**< From the roadside to the door. */
};

typedef struct lw_traffic_pose {
    uint64_t id, key;
    /** The building that a traveller is inside, the vehicle that it is aboard, or the parking place
     * that a vehicle stands in; otherwise 0. */
    uint64_t within;
    uint64_t goal;      /**< The building that it is bound for, or 0. */
    double position[3]; /**< Of its middle, on the ground. */
    double heading[3];  /**< Of length 1. */
    double speed;       /**< Metres a second. */
    uint32_t stage;     /**< LW_TRAFFIC_INSIDE, or another of that list. */
    uint32_t reserved;
} lw_traffic_pose;

/** The poses, `size` bytes each, of `count` travellers and vehicles in any mix. */
LW_API lw_status lw_traffic_poses(const lw_traffic *traffic, const uint64_t *ids, size_t count,
                                  lw_traffic_pose *poses, size_t size);

/** Copies out every traveller's pose, `size` bytes each, in the order of their indexes. */
LW_API lw_status lw_traffic_list_travellers(const lw_traffic *traffic, lw_traffic_pose *poses,
                                            size_t size, size_t capacity, size_t *count);

/** Likewise every vehicle's. */
LW_API lw_status lw_traffic_list_vehicles(const lw_traffic *traffic, lw_traffic_pose *poses,
                                          size_t size, size_t capacity, size_t *count);

/** A building or a parking place. */
typedef struct lw_traffic_site {
    uint64_t id, key;
    uint64_t building;     /**< The one that a parking place serves, or 0. */
    uint64_t vehicle;      /**< The one that stands in a parking place or has reserved it, or 0. */
    double position[3];    /**< A building's is its door. */
    uint32_t free_parking; /**< Of a building's places; for a parking place, 1 if it is free. */
    uint32_t reserved;
} lw_traffic_site;

/** Fills `site`, which is `size` bytes long. */
LW_API lw_status lw_traffic_get_site(const lw_traffic *traffic, uint64_t id, lw_traffic_site *site,
                                     size_t size);

/** Copies out every building's record and then every parking place's, `size` bytes each. */
LW_API lw_status lw_traffic_list_sites(const lw_traffic *traffic, lw_traffic_site *sites,
                                       size_t size, size_t capacity, size_t *count);

/* ---- Flocks ---- */

typedef struct lw_flock lw_flock;

#define LW_FLOCK_MAX_BIRDS 4194304

/** Lengths are metres from 0.01 to 1e4, and strengths are from 0 to 1000. */
typedef struct lw_flock_desc {
    uint32_t size;
    uint32_t round; /**< 1 if up is away from the origin. Default 0: it is +Y. */
    int64_t time;   /**< At the start, within LW_MAX_TIME; default 0. */
    int64_t step;   /**< From a millisecond to a second; default 0.05 s. */
    double sight;   /**< Birds nearer than this are neighbours; default 6. */
    double spacing; /**< Those nearer than this push apart. At most `sight`; default 3. */
    /** The push of a neighbour at half the spacing, in metres a second squared; default 8. */
    double separation;
    /** Acceleration for each metre a second off the neighbours' mean velocity; default 1. */
    double alignment;
    double cohesion;  /**< Acceleration for each metre off the neighbours' middle; default 0.3. */
    double min_speed; /**< Metres a second, from 0 to `max_speed`; default 6. */
    double max_speed; /**< From 0.01 to 1000; default 14. */
    double acceleration; /**< The most, in metres a second squared, from 0.01 to 1e4; default 20. */
    double clearance;    /**< Birds climb when they are less high above the ground; default 10. */
    /** Each bird asks for the ground once in so many steps, from 1 to 1000; default 4. */
    uint32_t ground_interval;
    uint32_t reserved; /**< 0. */
} lw_flock_desc;

typedef struct lw_flock_info {
    int64_t time;
    uint32_t bird_count;
    uint32_t reserved;
} lw_flock_info;

/** This record is final. */
typedef struct lw_flock_bird {
    uint64_t id;        /**< Unread when adding. */
    uint64_t key;       /**< The host's own. */
    double position[3]; /**< Metres, within 1e9. */
    double velocity[3]; /**< Metres a second, within 1000. */
} lw_flock_bird;

/** Gives the ground's height at each of `count` positions (x, y, z): its Y, or on a planet its
 * distance from the origin. NaN is no ground. It is called at most once a step, on the calling
 * thread, and the arrays last for the call. Return non-zero to fail. */
typedef int32_t (*lw_flock_ground_fn)(void *user, const double *positions, size_t count,
                                      double *heights);

LW_API void lw_flock_desc_init(lw_flock_desc *desc, size_t size);

/** Makes a flock with no birds and no goal. */
LW_API lw_status lw_flock_create(lw_context *context, const lw_flock_desc *desc, lw_flock **flock,
                                 lw_error *error);

LW_API void lw_flock_destroy(lw_flock *flock);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_flock_get_info(const lw_flock *flock, lw_flock_info *info, size_t size);

/** `ids` has room for `count`, or is NULL. */
LW_API lw_status lw_flock_add_birds(lw_flock *flock, const lw_flock_bird *birds, size_t count,
                                    uint64_t *ids, lw_error *error);

/** Each must be in the flock. */
LW_API lw_status lw_flock_remove_birds(lw_flock *flock, const uint64_t *ids, size_t count,
                                       lw_error *error);

/** Draws the birds to a position (x, y, z), about which they wheel.
 *
 * @param radius  Metres, from 0 to 1e9. The pull grows from nothing at the goal to its whole here.
 * @param pull    Metres a second squared, from -1000 to 1000. 0 is no goal, and less drives away.
 */
LW_API lw_status lw_flock_set_goal(lw_flock *flock, const double *position, double radius,
                                   double pull, lw_error *error);

/** Goes on to `time`, which is not before the last. `ground` may be NULL, for none. If it fails,
 * the flock stops before that step. */
LW_API lw_status lw_flock_advance(lw_flock *flock, int64_t time, lw_flock_ground_fn ground,
                                  void *user, lw_error *error);

/** Copies out every bird, in the order of their indexes. */
LW_API lw_status lw_flock_list_birds(const lw_flock *flock, lw_flock_bird *birds, size_t capacity,
                                     size_t *count);

LW_API lw_status lw_flock_save(const lw_flock *flock, lw_archive *archive, const char *name,
                               lw_error *error);

LW_API lw_status lw_flock_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_flock **flock, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_flock_hash(const lw_flock *flock);

/* ==== Souls ==== */

typedef struct lw_ai lw_ai;

#define LW_AI_MAX_SOULS 67108864
#define LW_AI_MAX_INPUTS 4096
#define LW_AI_MAX_KINDS 256
#define LW_AI_MAX_DESIRES 4096
#define LW_AI_MAX_CONSIDERATIONS 32         /**< Of one desire. */
#define LW_AI_MAX_ACTIONS 32                /**< Of one desire. */
#define LW_AI_MAX_RESERVATIONS 4            /**< Of those actions. */
#define LW_AI_MAX_POINTS 16                 /**< Of one curve. */
#define LW_AI_MAX_CHOICES 8                 /**< Desires that a soul draws among. */
#define LW_AI_MAX_AMOUNT 1000000000         /**< Of a good in one action, and of a price. */
#define LW_AI_MAX_GOODS 1000000000000000000 /**< Of one good, among all souls. */

/* ---- The population ---- */

typedef struct lw_ai_desc {
    uint32_t size;
    uint32_t period; /**< Ticks between a soul's decisions, from 1 to 65536; default 8. */
    uint64_t seed;   /**< Default 0. */
    int64_t time;    /**< When it starts; default 0. */
    int64_t tick;    /**< The fixed step, from 1 to 10^12 microseconds; default 250,000. */
    /** The calendar's, from one second to 2^56 microseconds; default 24 hours. */
    int64_t day_length;
    uint32_t history; /**< Recent choices kept for each soul, from 0 to 256; default 4. */
    /** 1 keeps only the events of the host's actions, and failures. Default 0: all of them. */
    uint32_t quiet;
    /** Metres after which the map repeats along X and along Z, for "distance": from 0, the
     * default, which is never, to 10^12. With traffic, those of its roads are used. */
    double wrap_x, wrap_z;
    /** Carries souls between its buildings. It stays the host's and must outlive the
     * population, which advances it and takes all its outcomes. The default, NULL, leaves
     * moving to the host. */
    lw_traffic *traffic;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_desc;

typedef struct lw_ai_info {
    int64_t time; /**< Of the last tick. */
    uint32_t soul_count;
    uint32_t index_count; /**< Every soul's index is below this. */
} lw_ai_info;

LW_API void lw_ai_desc_init(lw_ai_desc *desc, size_t size);

/** Makes a population with no souls and no content. */
LW_API lw_status lw_ai_create(lw_context *context, const lw_ai_desc *desc, lw_ai **ai,
                              lw_error *error);

LW_API void lw_ai_destroy(lw_ai *ai);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_info(const lw_ai *ai, lw_ai_info *info, size_t size);

/** Runs every tick that ends by `time`, which must not be before the last tick, and brings the
 * traffic to `time` itself. After a failure another call goes on as if there had been none. */
LW_API lw_status lw_ai_advance(lw_ai *ai, int64_t time, lw_error *error);

/** Saves all but the traffic, which the host saves at the same moment, and the events that the next
 * advance would drop. */
LW_API lw_status lw_ai_save(const lw_ai *ai, lw_archive *archive, const char *name,
                            lw_error *error);

/** `traffic` is a loaded copy of what it was saved with, or NULL if it had none. Callbacks must be
 * bound again before the next tick. */
LW_API lw_status lw_ai_load(lw_context *context, lw_traffic *traffic, const lw_archive *archive,
                            const char *name, lw_ai **ai, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_ai_hash(const lw_ai *ai);

/* ---- Content ---- */

/** Types of input. Three inputs always exist: "hour", from 0 up to 24; "indoors", 1 for a soul in
 * a building and otherwise 0; and "distance", the metres from a soul to its target. */
enum {
    LW_AI_INPUT_SOUL = 0,  /**< A number for each soul. With a `drift` it is a need. */
    LW_AI_INPUT_WORLD = 1, /**< One number for all. */
    LW_AI_INPUT_PAIR = 2,  /**< A number that a soul has about a target. */
    /** A whole number of things that each soul holds. It reads as those that are free, or reserved
     * by the soul that is choosing. */
    LW_AI_INPUT_GOOD = 3,
    /** The id of a building, a vehicle or another soul. It reads as 1, or 0 if it is unset. */
    LW_AI_INPUT_LINK = 4
};

/** Its numbers are from -10^9 to 10^9. */
typedef struct lw_ai_input_desc {
    uint32_t size;
    uint32_t type;  /**< An LW_AI_INPUT_ type, which cannot change; default LW_AI_INPUT_SOUL. */
    double initial; /**< A number's value until it is set; default 0. */
    /** Each soul starts with up to this much more, drawn by its key, or by its id if that is 0.
     * Default 0. */
    double spread;
    double drift;                 /**< A soul's number changes by this much an hour; default 0. */
    double least, most;           /**< Drift and actions keep it within these; default 0 and 1. */
    const char *name;             /**< Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_ai_input_desc;

typedef struct lw_ai_kind_desc {
    uint32_t size;
    /** A soul draws by score among this many of the best desires of the winning tier, and keeps its
     * desire while that is among them. From 1, the default, to LW_AI_MAX_CHOICES. */
    uint32_t choices;
    double cutoff;    /**< Those below this share of the best are left out: 0 to 1; default 0.75. */
    const char *name; /**< Required. */
    const void *reserved_pointer; /**< NULL. */
} lw_ai_kind_desc;

/** Curves, each from 0 to 1. In the first four, x is how far the input has come from `from` to
 * `to`, held from 0 to 1. */
enum {
    LW_AI_CURVE_LINEAR = 0,   /**< x */
    LW_AI_CURVE_POWER = 1,    /**< x ^ exponent */
    LW_AI_CURVE_LOGISTIC = 2, /**< 1 / (1 + e ^ (steepness * (middle - x))) */
    LW_AI_CURVE_BELL = 3,     /**< e ^ -((x - middle) / width)^2 */
    LW_AI_CURVE_STEP = 4,     /**< 1 where the input is `from` or more. */
    LW_AI_CURVE_POINTS = 5,   /**< Straight between `points`, and level beyond them. */
    /** 1 from the hour `from` to the hour `to`, which may be past midnight, and falling to 0 at
     * `width` hours outside them. */
    LW_AI_CURVE_WINDOW = 6
};

/** An input through a curve. An input that is NaN gives 0, whatever the curve. */
typedef struct lw_ai_consideration_desc {
    uint32_t size;
    uint32_t curve;       /**< An LW_AI_CURVE_; default LW_AI_CURVE_LINEAR. */
    uint32_t of_target;   /**< 1 reads the target's input. Default 0: the soul's own. */
    uint32_t point_count; /**< From 2 to LW_AI_MAX_POINTS for LW_AI_CURVE_POINTS; default 0. */
    double from, to;      /**< From -10^9 to 10^9, in either order; default 0 and 1. */
    double exponent;      /**< From 1/64 to 64; default 2. */
    double steepness;     /**< From -1000 to 1000; default 10. */
    double middle;        /**< From 0 to 1; default 0.5. */
    double width;         /**< From 0.0001 to 24; default 0.25. */
    double low, high;   /**< What the curve's 0 and 1 become, each from 0 to 1; default 0 and 1. */
    const char *input;  /**< Required: an input's name. */
    const char *offset; /**< A number of the soul's to subtract from the input; default NULL. */
    /** Pairs of an input, rising, and a response from 0 to 1; default NULL. */
    const double *points;
    const void *reserved_pointer; /**< NULL. */
} lw_ai_consideration_desc;

/** Types of action. The other party is the soul that `link` names, or else the desire's target.
 * Only waiting, going and the host's actions take time. */
enum {
    LW_AI_ACTION_HOST = 0, /**< The host's own, which runs until lw_ai_report() ends it. */
    LW_AI_ACTION_WAIT = 1, /**< For `seconds`; if that is 0, until another desire wins. */
    /** To the building that `link` names, or to the one that the other party is in. For a soul that
     * the host moves, it runs until lw_ai_report() ends it. */
    LW_AI_ACTION_GO = 2,
    LW_AI_ACTION_CHANGE = 3, /**< Adds `amount` to the soul's number `input`. */
    /** Sets aside `amount` of the target's good `input`, until the soul takes or buys that good
     * from it or the desire ends. */
    LW_AI_ACTION_RESERVE = 4,
    LW_AI_ACTION_TAKE = 5, /**< Takes `amount` of the good `input` from the other party. */
    LW_AI_ACTION_GIVE = 6, /**< Gives it to the other party. */
    /** Takes it, and pays for each the other party's number `price`, rounded, in `money`. */
    LW_AI_ACTION_BUY = 7,
    LW_AI_ACTION_MAKE = 8, /**< Makes it from nothing. */
    LW_AI_ACTION_USE = 9   /**< Uses it up. */
};

/** Bits for an action's `flags`. */
enum {
    LW_AI_FIRM = 1,     /**< No other desire interrupts it. */
    LW_AI_OPTIONAL = 2, /**< If it fails, the next action follows all the same. */
    LW_AI_PARTIAL = 4,  /**< Less than `amount` of a good will do, down to 1. */
    /** It goes on foot if its vehicle is gone or in use, or has no route or nowhere to park. */
    LW_AI_OR_WALK = 8
};

typedef struct lw_ai_action_desc {
    uint32_t size;
    uint32_t type;     /**< An LW_AI_ACTION_ type; default LW_AI_ACTION_HOST. */
    uint32_t flags;    /**< Default 0. */
    uint32_t reserved; /**< 0. */
    double seconds;    /**< From 0, the default, to 10^9. */
    /** Of a good, a whole number from 1 to LW_AI_MAX_AMOUNT; or a change. Default 1. */
    double amount;
    const char *name;         /**< For events and explanations. The default, NULL, is its type's. */
    const char *input, *link; /**< Names of inputs; default NULL. */
    const char *price, *money; /**< Likewise; default "price" and "money". */
    const char *vehicle;       /**< A link to a vehicle of the traffic's to go in; default NULL. */
} lw_ai_action_desc;

/** How a desire's considerations combine. With none, they give 1. */
enum {
    /** The product, in which each of n responses r first becomes r + r (1 - r) (1 - 1/n), so that a
     * desire is not marked down for having many. */
    LW_AI_COMBINE_PRODUCT = 0,
    LW_AI_COMBINE_SUM = 1,
    LW_AI_COMBINE_LEAST = 2,
    LW_AI_COMBINE_GREATEST = 3
};

/** Its score is its combined considerations, times its callback's answer, times its weight. A
 * desire with `targets`, `among` or both scores each target and keeps the best, or the one with the
 * lowest index among equals; with no target to score, it scores 0. */
typedef struct lw_ai_desire_desc {
    uint32_t size;
    uint32_t combine; /**< An LW_AI_COMBINE_; default LW_AI_COMBINE_PRODUCT. */
    uint32_t tier;    /**< 0, the default, to 255. Any score above 0 beats all of lower tiers. */
    /** 1 starts the actions again a tick after the last is done or, if a firm one has kept the soul
     * from another desire, once it has decided again. Default 0. */
    uint32_t repeat;
    double weight;    /**< From 0 to 10^6; default 1. */
    double threshold; /**< A score below this is 0. From 0, the default, to 10^6. */
    /** While it runs, the score for its target is greater by this share: 0 to 1000; default
     * 0.25. */
    double momentum;
    /** Seconds that it scores 0 once done or cancelled: 0, the default, to 10^9. */
    double cooldown;
    double retry;                             /**< Likewise once it has failed. */
    uint32_t kind_count, consideration_count; /**< Each up to its LW_AI_MAX_; default 0. */
    uint32_t action_count;    /**< With none, the default, it runs until another desire wins. */
    uint32_t reserved;        /**< 0. */
    const char *name;         /**< Required. */
    const char *const *kinds; /**< The names of the kinds of soul that have it; default NULL. */
    const char *targets;      /**< A kind, whose souls are its targets; default NULL. */
    /** A link, or a pair input: its targets are only the souls that the soul has this set for.
     * Default NULL. */
    const char *among;
    const char *callback; /**< A name given to lw_ai_bind(); default NULL. */
    /** Its stride is the first one's `size`; default NULL. */
    const lw_ai_consideration_desc *considerations;
    const lw_ai_action_desc *actions; /**< Likewise. */
    const void *reserved_pointer;     /**< NULL. */
} lw_ai_desire_desc;

/** Scores a desire for `count` souls, on the thread that advances or explains. It may call the
 * const functions, except those that explain. Return non-zero to fail.
 *
 * @param scores   Zeros, to fill with numbers from 0 to 10^6. NaN counts as 0.
 * @param targets  Zeros. A soul's id put here becomes the only target.
 */
typedef int32_t (*lw_ai_score_fn)(void *user, const lw_ai *ai, const uint64_t *souls, size_t count,
                                  float *scores, uint64_t *targets);

LW_API void lw_ai_input_desc_init(lw_ai_input_desc *desc, size_t size);
LW_API void lw_ai_kind_desc_init(lw_ai_kind_desc *desc, size_t size);
LW_API void lw_ai_consideration_desc_init(lw_ai_consideration_desc *desc, size_t size);
LW_API void lw_ai_action_desc_init(lw_ai_action_desc *desc, size_t size);
LW_API void lw_ai_desire_desc_init(lw_ai_desire_desc *desc, size_t size);

/** Replacing an input keeps its values. */
LW_API lw_status lw_ai_define_input(lw_ai *ai, const lw_ai_input_desc *desc, lw_error *error);

/** Adds a kind of soul, or replaces the one of that name. */
LW_API lw_status lw_ai_define_kind(lw_ai *ai, const lw_ai_kind_desc *desc, lw_error *error);

/** Living souls of its kinds get it at once. Replacing a desire cancels it wherever it runs. Of
 * desires that score the same, the one first defined wins. */
LW_API lw_status lw_ai_define_desire(lw_ai *ai, const lw_ai_desire_desc *desc, lw_error *error);

/** Defines all that a text of `size` bytes holds, or nothing. Keys are the descriptors' fields:
 *
 *     {"inputs": [{"name": "fear", "type": "pair"}],
 *      "kinds": [{"name": "deer", "choices": 2}],
 *      "desires": [{"name": "flee", "kinds": ["deer"], "tier": 1, "among": "fear",
 *                   "considerations": [{"input": "fear", "curve": "power"},
 *                                      {"input": "distance", "from": 50, "to": 10}],
 *                   "actions": [{"type": "host", "name": "run", "firm": true}]}]}
 */
LW_API lw_status lw_ai_read_json(lw_ai *ai, const char *text, size_t size, lw_error *error);

/** Static JSON texts for lw_ai_read_json(), in order; NULL beyond the last. They have the kinds
 * "townsperson", "shop" and "bakery". */
LW_API const char *lw_ai_built_in(uint32_t index);

/** Gives a callback's name its function, or takes it away with NULL. Some desire must have named
 * it. A tick that needs a callback without a function gives LW_ERROR_NOT_FOUND. */
LW_API lw_status lw_ai_bind(lw_ai *ai, const char *name, lw_ai_score_fn score, void *user,
                            lw_error *error);

/* ---- Souls. Each call does all that it is asked, or nothing. ---- */

typedef struct lw_ai_soul_desc {
    uint32_t size;
    uint32_t reserved;  /**< 0. */
    uint64_t key;       /**< The host's own; default 0. */
    uint64_t building;  /**< The one that it starts in; default 0, none. */
    double position[3]; /**< Metres, up to LW_ROADS_MAX_COORDINATE either way; default 0. */
    /** On foot, in metres a second, from 0.01 to 1000; default 1.4. With 0, or without traffic, the
     * host moves it. In a building of the traffic's, its position is the door. */
    double speed;
    const char *kind; /**< The default, NULL, has no desires: a store, or a mere target. */
    const void *reserved_pointer; /**< NULL. */
} lw_ai_soul_desc;

typedef struct lw_ai_soul {
    uint64_t id, key;
    uint64_t building;    /**< The one that it is in, or 0. */
    uint64_t target;      /**< Of its desire, or 0. */
    uint64_t destination; /**< The building that it is going to, or 0. */
    uint64_t traveller;   /**< Its id in the traffic, for its pose; 0 until it first sets out. */
    double position[3];
    uint32_t action_type; /**< An LW_AI_ACTION_ type, if it has an action. */
    uint32_t ticket;      /**< Of an action that waits for lw_ai_report(); otherwise 0. */
    const char *kind, *desire, *action; /**< Each NULL if it has none. */
    const void *reserved_pointer;
} lw_ai_soul;

/** Where a good has come from and gone: held = made + added - consumed - taken, modulo 2^64. */
typedef struct lw_ai_balance {
    uint64_t held;
    uint64_t reserved;       /**< Of those held. */
    uint64_t added, taken;   /**< By the host. What a removed soul held counts as taken. */
    uint64_t made, consumed; /**< By actions. */
} lw_ai_balance;

LW_API void lw_ai_soul_desc_init(lw_ai_soul_desc *desc, size_t size);

/** Adds an array of souls, whose stride is the first one's `size`. `ids` may be NULL. */
LW_API lw_status lw_ai_add_souls(lw_ai *ai, const lw_ai_soul_desc *souls, size_t count,
                                 uint64_t *ids, lw_error *error);

/** Their actions fail, and so do the desires that have them as targets. */
LW_API lw_status lw_ai_remove_souls(lw_ai *ai, const uint64_t *souls, size_t count,
                                    lw_error *error);

/** Removes buildings: the host's own, or the traffic's, which this takes out of the traffic too.
 * Souls inside or on their way there fail in what they were doing, and links to them are unset. */
LW_API lw_status lw_ai_remove_buildings(lw_ai *ai, const uint64_t *buildings, size_t count,
                                        lw_error *error);

/** Puts souls at once where they would be at this hour: each in the building of its best desire
 * that begins by going somewhere. Call it for new souls, once their inputs are set. Whatever they
 * were doing is cancelled, and their vehicles stay where they are. */
LW_API lw_status lw_ai_place_souls(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);

/** Gives souls a desire if `has` is 1, whatever their kind, and takes it away if it is 0. */
LW_API lw_status lw_ai_set_desire(lw_ai *ai, const char *desire, const uint64_t *souls,
                                  size_t count, uint32_t has, lw_error *error);

/** Fills `soul`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_soul(const lw_ai *ai, uint64_t id, lw_ai_soul *soul, size_t size);

/** Copies out every soul's record, `size` bytes each, in the order of their indexes. */
LW_API lw_status lw_ai_list_souls(const lw_ai *ai, lw_ai_soul *souls, size_t size, size_t capacity,
                                  size_t *count);

/** Sets a number for each of `count` souls. With NULL for `souls`, value i is for the soul with
 * index i, and `count` is at most `index_count`; that is fastest. An input of the world takes NULL
 * and one value. */
LW_API lw_status lw_ai_set_inputs(lw_ai *ai, const char *input, const uint64_t *souls,
                                  const float *values, size_t count, lw_error *error);

/** Reads them likewise. An index without a soul gives 0. */
LW_API lw_status lw_ai_get_inputs(const lw_ai *ai, const char *input, const uint64_t *souls,
                                  size_t count, float *values, lw_error *error);

/** Sets what souls[i] has about targets[i] under a pair input, or unsets it if `values` is NULL.
 * It is forgotten when the target is removed. */
LW_API lw_status lw_ai_set_pairs(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *targets, const float *values, size_t count,
                                 lw_error *error);

/** Reads them likewise. */
LW_API lw_status lw_ai_get_pairs(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *targets, size_t count, float *values,
                                 lw_error *error);

/** Sets a link of each soul to an id, or 0. A soul that it names must be living. A building of the
 * host's own is any number from 1 up to 2^56. */
LW_API lw_status lw_ai_set_links(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const uint64_t *links, size_t count, lw_error *error);

/** Reads them likewise. */
LW_API lw_status lw_ai_get_links(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 size_t count, uint64_t *links, lw_error *error);

/** Puts so much of a good into each soul's hands, or takes it out where the amount is negative. It
 * refuses to take what a soul lacks or another has reserved. */
LW_API lw_status lw_ai_add_goods(lw_ai *ai, const char *input, const uint64_t *souls,
                                 const int64_t *amounts, size_t count, lw_error *error);

/** What each soul holds, and how much of that is reserved. Either array may be NULL. */
LW_API lw_status lw_ai_get_goods(const lw_ai *ai, const char *input, const uint64_t *souls,
                                 size_t count, int64_t *held, int64_t *reserved, lw_error *error);

/** Fills `balance`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_balance(const lw_ai *ai, const char *input, lw_ai_balance *balance,
                                   size_t size, lw_error *error);

/** Says where souls now are, as x, y, z for each. It refuses those that the traffic moves. */
LW_API lw_status lw_ai_set_positions(lw_ai *ai, const uint64_t *souls, const double *positions,
                                     size_t count, lw_error *error);

/* ---- Actions ---- */

/** The life of an action, and of a desire. */
enum {
    LW_AI_RUNNING = 0,
    LW_AI_DONE = 1,
    LW_AI_FAILED = 2,
    LW_AI_CANCELLED = 3
};

/** Why it failed or was cancelled. */
enum {
    LW_AI_CAUSE_NONE = 0,
    LW_AI_CAUSE_OUTSCORED = 1, /**< Another desire or target won, or its score fell to 0. */
    LW_AI_CAUSE_HOST = 2,      /**< The host reported it, cancelled it or replaced the desire. */
    LW_AI_CAUSE_TAKEN = 3,     /**< Someone else got the goods, the vehicle or the parking. */
    LW_AI_CAUSE_LACKING = 4,   /**< The soul itself has too little. */
    LW_AI_CAUSE_GONE = 5,      /**< The soul, its target, vehicle or building was removed. */
    LW_AI_CAUSE_UNSET = 6,     /**< It has no such link, or the other party no building or price. */
    LW_AI_CAUSE_NO_ROUTE = 7,
    LW_AI_CAUSE_FULL = 8 /**< There would be more than LW_AI_MAX_GOODS. */
};

/** An action has started or ended. One that takes no time only ends. */
typedef struct lw_ai_event {
    uint64_t soul, key;
    uint64_t target;   /**< The other party, or 0. */
    uint64_t building; /**< Where it goes, or 0. */
    int64_t time;
    int64_t amount; /**< Of the good that it moved, reserved, made or used. */
    uint32_t type;  /**< An LW_AI_ACTION_ type. */
    uint32_t state; /**< LW_AI_RUNNING, LW_AI_DONE, LW_AI_FAILED or LW_AI_CANCELLED. */
    uint32_t cause; /**< An LW_AI_CAUSE_. */
    /** Not 0 for an action that the host carries out: it starts on LW_AI_RUNNING, and stops on any
     * other state. */
    uint32_t ticket;
    const char *desire, *action;
} lw_ai_event;

/** How an action of the host's ended. This record is final. */
typedef struct lw_ai_outcome {
    uint64_t soul;
    uint32_t ticket;
    uint32_t state; /**< LW_AI_DONE, LW_AI_FAILED or LW_AI_CANCELLED. */
} lw_ai_outcome;

/** Copies out the events, `size` bytes each, oldest first. An advance drops those that were there
 * when the one before it succeeded, so reading once after each gives every event once. Their order
 * is the same for any thread count. */
LW_API lw_status lw_ai_list_events(const lw_ai *ai, lw_ai_event *events, size_t size,
                                   size_t capacity, size_t *count);

/** Ends actions of the host's, as of the next tick. An outcome for one that has already ended, or
 * whose soul is gone, is ignored. */
LW_API lw_status lw_ai_report(lw_ai *ai, const lw_ai_outcome *outcomes, size_t count,
                              lw_error *error);

/** Cancels what souls are doing, even if it is firm. */
LW_API lw_status lw_ai_cancel(lw_ai *ai, const uint64_t *souls, size_t count, lw_error *error);

/* ---- Why? ---- */

/** Bits for a score's `flags`. */
enum {
    LW_AI_SCORE_RUNNING = 1,   /**< The soul is following this desire. */
    LW_AI_SCORE_BEST = 2,      /**< It scores best now. */
    LW_AI_SCORE_COOLING = 4,   /**< It scores 0 until `ready`. */
    LW_AI_SCORE_NO_TARGET = 8, /**< It has no target to score. */
    LW_AI_SCORE_NAN = 16       /**< One of its inputs, or its callback's answer, is NaN. */
};

/** How a soul rates one of its desires now. */
typedef struct lw_ai_score {
    uint64_t target; /**< The best, or 0. */
    int64_t ready;   /**< When its cooldown ends; 0 if it is not cooling. */
    float combined;  /**< Its considerations together. */
    float answer;    /**< Its callback's, or 1. */
    float weight, threshold;
    float momentum; /**< The share that was added; 0 unless it runs for this target. */
    float score;    /**< What is compared. */
    uint32_t tier;
    uint32_t flags;               /**< LW_AI_SCORE_ bits. */
    uint32_t consideration_count; /**< Its reasons. */
    uint32_t reserved;
    const char *desire;
    const void *reserved_pointer;
} lw_ai_score;

/** One consideration behind a score. */
typedef struct lw_ai_reason {
    float value;    /**< The input, less its offset. NaN if it needs a target and has none. */
    float response; /**< What the curve makes of it. */
    uint32_t curve; /**< An LW_AI_CURVE_. */
    uint32_t of_target;
    const char *desire, *input;
    const char *offset; /**< NULL if it has none. */
    const void *reserved_pointer;
} lw_ai_reason;

/** A desire that a soul took up. */
typedef struct lw_ai_choice {
    int64_t time;
    uint64_t target;
    float score;
    uint32_t state, cause; /**< What came of it. */
    uint32_t reserved;
    const char *desire;
    const void *reserved_pointer;
} lw_ai_choice;

/** Wall-clock seconds spent in each system since timing was switched on. */
typedef struct lw_ai_timings {
    uint64_t ticks;
    double callbacks, scoring, actions, needs, travel;
} lw_ai_timings;

/** Copies out a record of `size` bytes for each desire of a soul, in the order of definition. */
LW_API lw_status lw_ai_list_scores(const lw_ai *ai, uint64_t soul, lw_ai_score *scores, size_t size,
                                   size_t capacity, size_t *count, lw_error *error);

/** Likewise for each consideration of those desires, one desire after another. */
LW_API lw_status lw_ai_list_reasons(const lw_ai *ai, uint64_t soul, lw_ai_reason *reasons,
                                    size_t size, size_t capacity, size_t *count, lw_error *error);

/** Likewise for its recent choices, oldest first. */
LW_API lw_status lw_ai_list_choices(const lw_ai *ai, uint64_t soul, lw_ai_choice *choices,
                                    size_t size, size_t capacity, size_t *count, lw_error *error);

/** Copies out all three as lines of text. The count includes the terminator. */
LW_API lw_status lw_ai_explain(const lw_ai *ai, uint64_t soul, char *text, size_t capacity,
                               size_t *count, lw_error *error);

/** 1 starts timing from zero, and 0 stops it. It is off at first, and is not saved. */
LW_API lw_status lw_ai_set_timing(lw_ai *ai, uint32_t on);

/** Fills `timings`, which is `size` bytes long. */
LW_API lw_status lw_ai_get_timings(const lw_ai *ai, lw_ai_timings *timings, size_t size);

#ifdef __cplusplus
}
#endif

#endif

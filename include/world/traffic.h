/* libworld travel and flocks.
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
#ifndef LW_TRAFFIC_H
#define LW_TRAFFIC_H

#include "roads.h"

#ifdef __cplusplus
extern "C" {
#endif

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

/** Makes traffic with nobody in it. `roads` stays the host's, and must outlive it. */
LW_API lw_status lw_traffic_create(lw_context *context, const lw_roads *roads,
                                   const lw_traffic_desc *desc, lw_traffic **traffic,
                                   lw_error *error);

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

/* Positions are metres, within LW_ROADS_MAX_COORDINATE, and default to the origin. Keys are the
 * host's own, and default to 0. */

typedef struct lw_traffic_building_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;
    double door[3];
    /** Where the path from the door meets a road. The default, an id of 0, is the nearest point. */
    lw_roads_place place;
} lw_traffic_building_desc;

/** Room for one vehicle. */
typedef struct lw_traffic_parking_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;
    /** Whose visitors may take it. The default, 0, leaves it to trips that name it. */
    uint64_t building;
    double position[3];
    lw_roads_place place; /**< Where it is driven into from; by default the nearest point. */
} lw_traffic_parking_desc;

typedef struct lw_traffic_vehicle_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;
    uint64_t parking;   /**< A free place to stand in; or 0, the default, to use `position`. */
    double position[3]; /**< It sets out by the nearest road. */
    double length;      /**< Metres, from 0.1 to 100; default 4.5. */
    /** Metres a second, from 0.01 to 1000; default 40. It also keeps to each line's own pace. */
    double speed;
} lw_traffic_vehicle_desc;

typedef struct lw_traffic_traveller_desc {
    uint32_t size;
    uint32_t reserved; /**< 0. */
    uint64_t key;
    uint64_t building;  /**< To be inside; or 0, the default, to stand at `position`. */
    double position[3]; /**< It sets out by the nearest road. */
    double speed;       /**< On foot, in metres a second, from 0.01 to 1000; default 1.4. */
} lw_traffic_traveller_desc;

LW_API void lw_traffic_building_desc_init(lw_traffic_building_desc *desc, size_t size);
LW_API void lw_traffic_parking_desc_init(lw_traffic_parking_desc *desc, size_t size);
LW_API void lw_traffic_vehicle_desc_init(lw_traffic_vehicle_desc *desc, size_t size);
LW_API void lw_traffic_traveller_desc_init(lw_traffic_traveller_desc *desc, size_t size);

/** In these four, `ids` has room for `count`, or is NULL. */
LW_API lw_status lw_traffic_add_buildings(lw_traffic *traffic,
                                          const lw_traffic_building_desc *buildings, size_t count,
                                          uint64_t *ids, lw_error *error);
LW_API lw_status lw_traffic_add_parking(lw_traffic *traffic, const lw_traffic_parking_desc *places,
                                        size_t count, uint64_t *ids, lw_error *error);
LW_API lw_status lw_traffic_add_vehicles(lw_traffic *traffic,
                                         const lw_traffic_vehicle_desc *vehicles, size_t count,
                                         uint64_t *ids, lw_error *error);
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
    LW_TRAFFIC_OR_WALK = 1 /**< Go on foot if the vehicle is in use or there is nowhere to park. */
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
LW_API lw_status lw_traffic_poll(lw_traffic *traffic, lw_traffic_outcome *outcomes, size_t capacity,
                                 size_t *count);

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
    uint32_t planet; /**< 1 if up is away from the origin. Default 0: it is +Y. */
    int64_t time;    /**< At the start, within LW_MAX_TIME; default 0. */
    int64_t step;    /**< From a millisecond to a second; default 0.05 s. */
    double sight;    /**< Birds nearer than this are neighbours; default 6. */
    double spacing;  /**< Those nearer than this push apart. At most `sight`; default 3. */
    /** The push of a neighbour at half the spacing, in metres a second squared; default 8. */
    double separation;
    /** Acceleration for each metre a second off the neighbours' mean velocity; default 1. */
    double alignment;
    double cohesion;    /**< Acceleration for each metre off the neighbours' middle; default 0.3. */
    double least_speed; /**< Metres a second, from 0 to `most_speed`; default 6. */
    double most_speed;  /**< From 0.01 to 1000; default 14. */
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
LW_API lw_status lw_flock_add(lw_flock *flock, const lw_flock_bird *birds, size_t count,
                              uint64_t *ids, lw_error *error);

LW_API lw_status lw_flock_remove(lw_flock *flock, const uint64_t *ids, size_t count,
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

#ifdef __cplusplus
}
#endif

#endif

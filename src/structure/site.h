/* A structure in the making, and the parts that its kinds share. After a failure, which `status`
 * keeps, every call here does nothing. */
#ifndef LWI_SITE_H
#define LWI_SITE_H

#include "structure/structure.h"

#define LWI_LAP 0.05     /* Metres by which blocks overlap. */
#define LWI_FOOTING 0.8  /* Metres that masonry goes into the ground. */
#define LWI_RISER 0.3    /* The highest step, in metres. */
#define LWI_HEADROOM 2.3 /* Metres, under a lintel. */
#define LWI_MOST_OPENINGS 160

typedef struct lwi_site {
    lw_structure *structure;
    lw_structure_desc desc; /* With every default settled. */
    const lw_voxel *voxel;
    lw_status status;
    lw_error *error;
    uint64_t key;
    uint32_t rubble_material;
    uint32_t walls;       /* Raised so far; each decays in its own way. */
    lwi_block_shape idle; /* Stands in for a block after a failure. */
} lwi_site;

void lwi_design_house(lwi_site *site);
void lwi_design_temple(lwi_site *site);
void lwi_design_pyramid(lwi_site *site);
void lwi_design_wall(lwi_site *site);
void lwi_design_bridge(lwi_site *site);
void lwi_design_lamp(lwi_site *site);

/* ---- site.c ---- */

/* From 0 up to 1, and the same at any age. */
double lwi_site_chance(const lwi_site *site, uint64_t purpose, uint64_t index);

/* The y of the ground. */
double lwi_site_ground(lwi_site *site, double x, double z);

typedef struct lwi_relief {
    double lowest, mean, highest;
} lwi_relief;

lwi_relief lwi_site_relief(lwi_site *site, double half_x, double half_z);

/* Moves the frame so that what was at this y is at 0. It comes before any block. */
void lwi_site_set_floor(lwi_site *site, double y);

/* A box between two opposite corners. The pointer lasts until the next block. */
lwi_block_shape *lwi_site_box(lwi_site *site, lwi_vec3 a, lwi_vec3 b, uint32_t material);

/* Takes off what lies beyond a plane through `point`, of a block that is not yet turned. */
void lwi_block_cut(lwi_block_shape *block, lwi_vec3 normal, lwi_vec3 point);

/* Turns a block about its middle: about the upright, and then about its own x. */
void lwi_block_turn(lwi_block_shape *block, double yaw, double pitch);

/* Such a box, of which `a` is the lower corner. Its sides draw in by so much for each metre up. */
lwi_block_shape *lwi_site_taper(lwi_site *site, lwi_vec3 a, lwi_vec3 b, double batter_x,
                                double batter_z, uint32_t material);

void lwi_site_spot(lwi_site *site, uint32_t kind, lwi_vec3 at, double growth);

/* ---- stairs.c ---- */

/* Steps that go down from the middle of an edge, along an axis, until they meet the ground. Gives
 * their foot. */
lwi_vec3 lwi_site_steps(lwi_site *site, lwi_vec3 edge, lwi_vec3 way, double width, double tread);

/* A stair between two floors, which runs along x beside a wall and through a well. */
typedef struct lwi_flight {
    double below, above; /* The floors. */
    double side;         /* The z of the wall. It climbs toward +x if that is positive. */
    double width;
    uint32_t material;
} lwi_flight;

/* The half length along x of a room that has space for a flight and its landings. */
double lwi_flight_room(double rise);

void lwi_site_flight(lwi_site *site, const lwi_flight *flight);

/* The spots along a flight, from the middle of one floor to that of the other. */
void lwi_site_walk_flight(lwi_site *site, const lwi_flight *flight, bool upward);

/* ---- masonry.c ---- */

typedef struct lwi_opening {
    double at, width, sill, lintel;
} lwi_opening;

/* A wall on a floor. It is centred on x = 0, or on z = 0 if it runs along z. */
typedef struct lwi_wall {
    bool along_z;
    double outside; /* The other coordinate of its outer face. */
    double length, thickness, floor, height;
    double gable; /* Metres that its middle rises above `height` when there is no roof. */
    uint32_t material, opening_count;
    lwi_opening openings[LWI_MOST_OPENINGS];
} lwi_wall;

/* `wear` is from 0, for a whole wall, to 1. */
void lwi_site_wall(lwi_site *site, const lwi_wall *wall, double wear);

/* A roof over a rectangle about the middle, with its ridge along the longer side. */
typedef struct lwi_roof {
    double half_x, half_z, eaves;
    double pitch; /* Rise over run. */
    uint32_t shape, material, gable_material;
} lwi_roof;

/* Lays what is left of it, before the walls are raised. Gives the wear of those walls, which is 0
 * for as long as any of it shelters them. */
double lwi_site_roof(lwi_site *site, const lwi_roof *roof);

/* ---- ruin.c ---- */

/* The part of a wall's height that still stands, so many metres along it. */
double lwi_site_standing(const lwi_site *site, uint32_t wall, double along, double wear);

/* Heaps up what fell at a point, with a few whole stones beside it. */
void lwi_site_rubble(lwi_site *site, lwi_vec3 at, double volume, uint64_t index);

/* Roots plants on whatever is uppermost. It comes last. */
void lwi_site_overgrow(lwi_site *site);

/* Purposes of chance. */
enum {
    LWI_CHANCE_WALL = 0x100, /* And the wall's number. */
    LWI_CHANCE_ROOF = 1,
    LWI_CHANCE_HEAP,
    LWI_CHANCE_RUBBLE,
    LWI_CHANCE_PLANT,
    LWI_CHANCE_BREACH
};

#endif

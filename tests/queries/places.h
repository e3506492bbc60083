/* Level ground to build on, flat or at 45 N 45 E on a planet, in coordinates of its own: y is up.
 */
#ifndef PLACES_H
#define PLACES_H

#include "test.h"
#include "voxel/queries/queries.h"

#define V(x, y, z) ((lwi_vec3){x, y, z})
#define FRAME (1.0 / 60)

/* Radii: flat, small and Earth's. */
extern const double WORLDS[3];

typedef struct place {
    lw_voxel *voxel;
    lw_terrain *terrain;
    lw_formula *formula;
    double radius, turn[4];
    lwi_vec3 origin;
    lw_mover_desc build;
    const lw_collider *colliders;
    size_t collider_count;
    int grazes_allowed; /* Frames in which a splinter may poke into the outer half of a character.
                         */
} place;

place *level_place(double radius, double voxel_size);
place *formula_place(const char *text, double voxel_size);
/* An endless plain of one type, with the origin on its ground. */
place *terrain_place(const char *type);
void leave(place *p);

lwi_vec3 turned(const double turn[4], lwi_vec3 v);
lwi_vec3 unturned(const double turn[4], lwi_vec3 v);
lwi_vec3 to_world(const place *p, lwi_vec3 own);
lwi_vec3 to_own(const place *p, const double world[3]);

/* From `least` up to `most`; each call moves `state` on. */
double draw(uint64_t *state, double least, double most);
lwi_vec3 draw_point(uint64_t *state, double reach);
void draw_turn(uint64_t *state, double turn[4]);

/* `turn` may be NULL. A sphere takes its radius from `half.x`. */
void put(place *p, uint32_t action, uint32_t brush, lwi_vec3 centre, lwi_vec3 half,
         const double *turn);
void put_box(place *p, uint32_t action, lwi_vec3 least, lwi_vec3 most);
/* A thick slab whose face goes through `on`, with the normal `normal`. */
void put_slab(place *p, lwi_vec3 on, lwi_vec3 normal);
void put_random(place *p, uint64_t *state, lwi_vec3 near, double reach);

bool is_solid(const place *p, lwi_vec3 world);
/* By brute force: whether any of so many points, spread over a capsule's skin and axis, is solid.
 */
bool capsule_is_solid(const place *p, lwi_vec3 a, lwi_vec3 b, double radius, int points);

lw_voxel_hit shoot(const place *p, lwi_vec3 origin, lwi_vec3 direction, double length);
lw_voxel_hit sweep(const place *p, lwi_vec3 a, lwi_vec3 b, double radius, lwi_vec3 direction,
                   double length);

lw_character stand(place *p, lwi_vec3 own);
/* Fails the test if the character is ever in solid. Gives all the states that it had. */
uint32_t walk(place *p, lw_character *who, lwi_vec3 velocity, int frames);

#endif

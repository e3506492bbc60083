/* Grounds and floras to test, and plain lists of their plants. */
#ifndef WOODS_H
#define WOODS_H

#include "core/maths.h"
#include "core/vec3.h"
#include "test.h"

#include <world/flora.h>

/* Of level ground, and of the middle of its map. */
#define LEVEL 50.0
#define MIDDLE 3000.0

typedef struct wood {
    lw_terrain *terrain;
    lw_voxel *voxel;
    lw_flora *flora;
    lw_flora_stand *list;
    double radius;
} wood;

typedef struct plants {
    const lw_flora_plant *at;
    size_t count;
} plants;

/* A rainforest's climate, on a plane or on a ball of that radius. With a `detail` of 0 it is level.
 */
lw_terrain *hot_ground(double radius, double detail);

/* It takes over the terrain, which is NULL in a copy. With `json` it has those species alone. */
wood wood_on(lw_terrain *terrain, const char *json);
wood wood_copy(const wood *original);
void wood_end(wood *place);

lw_box box_at(lwi_vec3 centre, double reach);

/* These last until the test ends. */
plants plants_listed(const lw_flora_stand *list);
plants plants_in(const wood *place, lw_box box);
plants plants_seen(const wood *place, lw_box box, double distance);

lwi_vec3 root_of(const lw_flora_plant *plant);
lwi_vec3 turned(const float rotation[4], lwi_vec3 vector);
/* Metres between roots, as at the sea's level. */
double apart(const wood *place, const lw_flora_plant *a, const lw_flora_plant *b);

uint32_t species_named(const wood *place, const char *name);
lw_flora_species_desc species_of(const wood *place, const lw_flora_plant *plant);
const lw_flora_plant *plant_with(plants all, uint64_t id);
const lw_flora_plant *first_of(const wood *place, plants all, const char *name);

/* The same for the same plants in any order. */
uint64_t sum_of(plants all);

/* Every pair keeps the spacing that the header promises; gives how many come within a tenth of it.
 */
size_t expect_spaced(const wood *place, plants all);

void edit_ball(const wood *place, uint32_t action, lwi_vec3 centre, double radius,
               uint32_t material);

#endif

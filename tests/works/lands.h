/* Lands to build on, and ways to look at what stands there. */
#ifndef WORKS_LANDS_H
#define WORKS_LANDS_H

#include "../life/country.h"
#include "core/vec3.h"

#define TICK 62500

/* Settled, with all their wiring. */
lw_realm *island(lw_context *context, uint32_t side, uint32_t without);
lw_realm *small_planet(uint32_t cells, double radius);

/* Nobody lives there. A river runs along z = VALLEY_AXIS toward the sea at x = 0. */
#define VALLEY_AXIS 3000.0
lw_realm *valley(lw_context *context, uint32_t without, double latitude);

/* A town on each side of the valley's river, and a line between them. */
typedef struct banks {
    lw_realm *realm;
    uint64_t towns[2], line;
} banks;

banks two_banks(lw_context *context, uint32_t without, uint32_t population);

static inline lwi_vec3 vec(const double *xyz)
{
    return (lwi_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline double apart(lwi_vec3 a, lwi_vec3 b)
{
    return lwi_length(lwi_sub(a, b));
}

lwi_vec3 up_at(const lw_realm *realm, lwi_vec3 at);
lwi_vec3 above(const lw_realm *realm, lwi_vec3 at, double metres);
lwi_vec3 ground_at(const lw_realm *realm, lwi_vec3 at);

/* These last until the test ends. */
lw_realm_town *towns_in(const lw_realm *realm, size_t *count);
lw_realm_bridge *bridges_in(const lw_realm *realm, size_t *count);
lw_roads_line *lines_in(lw_realm *realm, size_t *count);
lw_structure_plot *plots_in(const lw_realm *realm, uint64_t town, size_t *count);

/* Within so many metres along each axis, until the test ends. */
lw_flora_plant *plants_about(lw_realm *realm, lwi_vec3 at, double reach, size_t *count);
lw_flora_species_desc species_of(lw_realm *realm, const lw_flora_plant *plant);

/* Whether the terrain's heaviest material on the ground there has that name. */
bool is_made_of(lw_realm *realm, lwi_vec3 at, const char *material);
uint32_t water_at(lw_realm *realm, lwi_vec3 at);
bool is_solid(lw_realm *realm, lwi_vec3 at);

/* Whether the field is higher there than the terrain, by more than a metre. */
bool is_built_on(lw_realm *realm, lwi_vec3 at);

void edit_ball(lw_realm *realm, uint32_t action, lwi_vec3 at, double radius);
void build_near(lw_realm *realm, lwi_vec3 at, double reach);

/* Walks straight there, and never jumps. False if it does not arrive at that height. */
bool walk_to(lw_realm *realm, lw_character *who, lwi_vec3 goal);

#endif

/* One plane of the environment: modifiers, which are volumes over discs, and integrators, which
 * sum them over other discs. Both stay geometry, and the sums are in closed form.
 *
 * Discs lie in the ground, and only the straight distance between centres counts. So a plane serves
 * a planet too, and a flat map gives every centre the same height. Each modifier and integrator has
 * a small index, which lasts until it is removed and survives a save. */
#ifndef LWI_PLANE_H
#define LWI_PLANE_H

#include "core/serial.h"

typedef struct lwi_plane lwi_plane;

/* Limits, which lwi_plane_check_disc() and its callers enforce. */
#define LWI_PLANE_MAX_COUNT 67108864
#define LWI_PLANE_MAX_COORDINATE 1e12
#define LWI_PLANE_MIN_RADIUS 0.01
#define LWI_PLANE_MAX_RADIUS 1e7
#define LWI_PLANE_MAX_HEIGHT 1e30

/* A modifier's value at t radii from its centre, as a part of its height. */
enum {
    LWI_PROFILE_FLAT, /* 1 */
    LWI_PROFILE_DOME, /* 1 - t^2 */
    LWI_PROFILE_BELL, /* (1 - t^2)^2 */
    LWI_PROFILE_COUNT
};

typedef struct lwi_disc {
    double centre[3];
    double radius;
} lwi_disc;

lw_status lwi_plane_check_disc(const lwi_disc *disc, lw_error *error);

/* The integral of a modifier of height 1, in square metres. */
double lwi_profile_volume(uint32_t profile, double radius);

/* The part of that which lies within an integrator: what one pair adds, for each unit of height. */
double lwi_profile_overlap(uint32_t profile, double radius, double integrator_radius,
                           double distance);

/* NULL if memory is short. The map repeats after `wrap_x` and `wrap_z` metres, or never if 0. */
lwi_plane *lwi_plane_create(lw_context *context, double wrap_x, double wrap_z);
void lwi_plane_destroy(lwi_plane *plane);

/* Makes room for so many more, so that no change or refresh can fail. */
bool lwi_plane_reserve(lwi_plane *plane, size_t modifiers, size_t integrators);

uint32_t lwi_plane_add_modifier(lwi_plane *plane, const lwi_disc *disc, uint32_t profile,
                                double height);
void lwi_plane_remove_modifier(lwi_plane *plane, uint32_t modifier);

/* Cheap, and free if the height is as it was. It is held to the limit, and NaN counts as 0. Threads
 * may set different modifiers at once. */
void lwi_plane_set_height(lwi_plane *plane, uint32_t modifier, double height);
double lwi_plane_height(const lwi_plane *plane, uint32_t modifier);

/* It is due at the next refresh, and then whenever (beat + phase) % period is 0. */
uint32_t lwi_plane_add_integrator(lwi_plane *plane, const lwi_disc *disc, uint32_t period,
                                  uint32_t phase);
void lwi_plane_remove_integrator(lwi_plane *plane, uint32_t integrator);

/* Each integrator's sum at its last refresh, by index: value times square metres. The array lasts
 * until the next lwi_plane_reserve(). */
const double *lwi_plane_integrals(const lwi_plane *plane);

/* NULL for an index at which nothing lives, so a loader can check its own with these. */
const lwi_disc *lwi_plane_modifier_disc(const lwi_plane *plane, uint32_t modifier);
const lwi_disc *lwi_plane_integrator_disc(const lwi_plane *plane, uint32_t integrator);

/* Brings the integrators that are due up to date, in parallel. Gives how many it summed again,
 * which is no part of the state: it skips those under which nothing changed. */
size_t lwi_plane_refresh(lwi_plane *plane, uint64_t beat);

/* The plane's value now at each position (x, y, z), and its sum now over a disc. From when
 * modifiers come or go until the next refresh, each call makes an index of its own, and gives false
 * if memory is short. */
bool lwi_plane_sample(const lwi_plane *plane, const double *positions, size_t count,
                      double *values);
bool lwi_plane_integrate(const lwi_plane *plane, const lwi_disc *disc, double *integral);

void lwi_plane_write(lwi_writer *writer, const lwi_plane *plane);

/* Fills a new plane. The caller destroys it even on failure. */
lw_status lwi_plane_read(lwi_reader *reader, lwi_plane *plane, lw_error *error);

#endif

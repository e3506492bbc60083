/* What the heavens and the weather share: frames, and the checks on what hosts pass. */
#ifndef LWI_SKY_COMMON_H
#define LWI_SKY_COMMON_H

#include "core/desc.h"
#include "core/error.h"
#include "core/maths.h"
#include "core/vec3.h"

#include <stdbool.h>
#include <world/sky.h>

#define LWI_TURN (2 * LWI_PI)
#define LWI_SECOND INT64_C(1000000)
#define LWI_EARTH_DAY (86400 * LWI_SECOND)
#define LWI_EARTH_YEAR INT64_C(31556926080000)
#define LWI_EARTH_RADIUS 6371000.0
#define LWI_MAX_LONGITUDE 1000

/* Checks a field of the descriptor `desc`, in a function that has an `error`. */
#define LWI_SKY_CHECK(field, least, most)                                                          \
    LWI_TRY(lwi_check_range(#field, (double)desc->field, least, most, error))

/* The images of x, y and z. For a place they are east, up and south. */
typedef struct lwi_axes {
    lwi_vec3 x, y, z;
} lwi_axes;

#define LWI_PLAIN_AXES ((lwi_axes){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})

static inline lwi_vec3 lwi_out_of(const lwi_axes *axes, lwi_vec3 v)
{
    return lwi_add(lwi_add(lwi_scale(axes->x, v.x), lwi_scale(axes->y, v.y)),
                   lwi_scale(axes->z, v.z));
}

static inline lwi_vec3 lwi_into(const lwi_axes *axes, lwi_vec3 v)
{
    return (lwi_vec3){lwi_dot(axes->x, v), lwi_dot(axes->y, v), lwi_dot(axes->z, v)};
}

/* East, up and south on any sphere whose pole is +Y, with longitude 0 at +Z. */
static inline lwi_axes lwi_axes_at(double latitude, double longitude)
{
    double rise = lwi_sin(latitude), girth = lwi_cos(latitude);
    double sine = lwi_sin(longitude), cosine = lwi_cos(longitude);
    return (lwi_axes){{cosine, 0, -sine},
                      {girth * sine, rise, girth * cosine},
                      {rise * sine, -girth, rise * cosine}};
}

static inline void lwi_store_floats(float *out, lwi_vec3 v)
{
    out[0] = lwi_tidy(v.x);
    out[1] = lwi_tidy(v.y);
    out[2] = lwi_tidy(v.z);
}

/* How much of the period in hand has gone. */
static inline int64_t lwi_time_into(int64_t time, int64_t period)
{
    int64_t rest = time % period;
    return rest < 0 ? rest + period : rest;
}

static inline double lwi_share_of(int64_t time, int64_t period)
{
    return (double)lwi_time_into(time, period) / (double)period;
}

static inline lw_status lwi_sky_check_time(const char *name, int64_t time, lw_error *error)
{
    if (time < -LW_MAX_TIME || time > LW_MAX_TIME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is %lld; it must be within 2^62 of 0", name,
                        (long long)time);
    return LW_OK;
}

static inline lw_status lwi_sky_check_record(const void *record, size_t size, lw_error *error)
{
    if (!record || size == 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the record to fill is NULL, or its size is 0");
    return LW_OK;
}

/* Gives the count of a list that is to be copied out, and refuses a buffer that is too small. */
lw_status lwi_sky_check_list(const void *out, size_t size, size_t capacity, size_t *count,
                             size_t needed, lw_error *error);

/* The calendar and the spin, which both descriptors have. */
lw_status lwi_sky_check_turning(int64_t day_length, int64_t year_length, int32_t spin,
                                lw_error *error);

/* Turns a refusal of what a save holds into LW_ERROR_DAMAGED. */
struct lwi_reader;
lw_status lwi_sky_blame_save(const struct lwi_reader *reader, lw_status status, lw_error *error);

#endif

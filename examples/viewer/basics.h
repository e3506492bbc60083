/* What all of the viewer uses: failure, memory, lists and vectors. */
#ifndef VIEWER_BASICS_H
#define VIEWER_BASICS_H

#include <stdlib.h>
#include <string.h>
#include <world/world.h>

#include "formats/report.h"
#include "render/vector.h"
#include "worldgen/platform.h"

#define MICROSECONDS 1e6 /**< In a second. */

/** Says why on one line, and exits. */
_Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1, 2);

/** Makes a call of the library's, which may be passed `&error`, and gives up if it fails. */
#define MUST(call)                                                                                 \
    do {                                                                                           \
        lw_error error = {0};                                                                      \
        must_succeed(call, &error, #call);                                                         \
    } while (0)

void must_succeed(lw_status status, const lw_error *error, const char *call);

/** Zeros; never NULL. */
void *zeros(size_t count, size_t size);

/** An array that grows. It starts as all zeros; free its `items`. */
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): it is a type. */                       \
        size_t count, capacity;                                                                    \
    }

void *list_grown(void *items, size_t *capacity, size_t count, size_t size);

#define RESERVE(list, room)                                                                        \
    ((list).items = list_grown((list).items, &(list).capacity, room, sizeof *(list).items))

/** The place for one more item. */
#define PUSH(list) (*(RESERVE(list, (list).count + 1), &(list).items[(list).count++]))

/** A vector as the library takes it. */
#define XYZ(v) ((const double[3]){(v).x, (v).y, (v).z})

static inline vec vec_at(const double *v)
{
    return (vec){v[0], v[1], v[2]};
}

static inline void vec_put(double *out, vec v)
{
    out[0] = v.x, out[1] = v.y, out[2] = v.z;
}

static inline void vec_put_floats(float *out, vec v)
{
    out[0] = (float)v.x, out[1] = (float)v.y, out[2] = (float)v.z;
}

static inline double vec_distance(vec a, vec b)
{
    return vec_length(vec_sub(a, b));
}

/** The part of `v` that is square to `axis`, which is of length 1. */
static inline vec vec_across(vec v, vec axis)
{
    return vec_step(v, axis, -vec_dot(v, axis));
}

/** From 0 up to 1. */
static inline double chance(uint64_t seed, uint64_t index)
{
    return (double)(lw_random(seed, 0, index) >> 11) * 0x1p-53;
}

#endif

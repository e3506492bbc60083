/* What the host has changed: felled plants, placed plants and clearings, by id and by place.
 *
 * A mark that is taken away stays as a dead one, so that replicas can be told. */
#ifndef LWI_FLORA_MARKS_H
#define LWI_FLORA_MARKS_H

#include "core/ids.h"
#include "terrain/features/datum.h"

#include <world/flora.h>

/* An id is a kind, and so many bits of a draw, a serial number or a clearing's key. */
#define LWI_MARK_BITS 56
#define LWI_MARK_MASK ((UINT64_C(1) << LWI_MARK_BITS) - 1)

static inline uint64_t lwi_mark_id(uint64_t kind, uint64_t number)
{
    return kind << LWI_MARK_BITS | number;
}

static inline uint32_t lwi_mark_kind(uint64_t id)
{
    return (uint32_t)(id >> LWI_MARK_BITS);
}

typedef struct lwi_mark {
    uint64_t id, revision;
    uint32_t lives;
    uint32_t next; /* One more than the next mark in its bucket of cells, or 0. */
    uint64_t cell;
    lwi_vec3 centre; /* Of a ball that holds its place on the datum. */
    double radius;
    union {
        /* Its `position` is its root. Of a felled one nothing else is kept. */
        lw_flora_plant plant;
        lw_flora_clearing clearing;
    } as;
} lwi_mark;

typedef struct lwi_mark_list {
    lwi_mark *at;
    size_t count, capacity;
} lwi_mark_list;

/* Starts with only its datum. */
typedef struct lwi_marks {
    lwi_datum datum;
    lwi_mark_list all;
    uint32_t *by_id, *by_cell; /* Each is `buckets` long, and both are one block. */
    size_t buckets;
    uint32_t levels;    /* A bit for each size of cell that is in use. */
    uint32_t living[3]; /* By kind, from LWI_ID_WILD_PLANT. */
    uint64_t serial;    /* Of the last plant that was placed. */
    uint64_t hash;      /* The sum of the living ones'. */
} lwi_marks;

static inline uint32_t lwi_marks_living(const lwi_marks *marks, uint32_t kind)
{
    return marks->living[kind - LWI_ID_WILD_PLANT];
}

void lwi_marks_free(lwi_marks *marks);

/* Makes sure that so many more can be put. */
lw_status lwi_marks_reserve(lw_context *context, lwi_marks *marks, size_t extra, lw_error *error);

/* In place of any with its id. Room has been reserved. It gives the copy, with its ball. */
const lwi_mark *lwi_marks_put(lwi_marks *marks, const lwi_mark *mark);

/* NULL unless it lives. */
const lwi_mark *lwi_marks_find(const lwi_marks *marks, uint64_t id);

/* Fills `out` with copies of the placed plants or the clearings that may reach into a ball on the
 * datum, in no order. False if memory is short. */
bool lwi_marks_near(lw_context *context, const lwi_marks *marks, uint32_t kind, lwi_vec3 centre,
                    double radius, lwi_mark_list *out);

/* The state of a living mark, as it is hashed and saved; gives its length. */
size_t lwi_mark_state(const lwi_mark *mark, const void **bytes);

#endif

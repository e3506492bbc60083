/* Ids with a kind and a generation, each with a key of the host's.
 *
 * A table hands out small indexes, and the module keeps its things in arrays of its own, at least
 * lwi_ids_room() long. An id is a kind (8 bits), a generation (24) and an index (32). */
#ifndef LWI_IDS_H
#define LWI_IDS_H

#include "core/serial.h"

#define LWI_NO_INDEX UINT32_MAX

/* One for each sort of thing in the library, so that none is taken for another. Saves hold them. */
enum {
    LWI_ID_ROAD_NODE = 0x10,
    LWI_ID_ROAD_LINE = 0x11,
    LWI_ID_AI_SOUL = 0x40,
    LWI_ID_REALM_TOWN = 0x70,
    LWI_ID_REALM_VIEWER = 0x74,
    LWI_ID_REALM_PERSON = 0x75,
    LWI_ID_CIRCUIT_BLOCK = 0x20,
    LWI_ID_CIRCUIT_LINK = 0x21,
    LWI_ID_CIRCUIT_MODIFIER = 0x22,
    LWI_ID_CIRCUIT_INTEGRATOR = 0x23,
    LWI_ID_TRAFFIC_BUILDING = 0x48,
    LWI_ID_TRAFFIC_PARKING = 0x49,
    LWI_ID_TRAFFIC_VEHICLE = 0x4a,
    LWI_ID_TRAFFIC_TRAVELLER = 0x4b,
    LWI_ID_FLOCK_BIRD = 0x4c,
    LWI_ID_NEWS_SUBJECT = 0x30,
    LWI_ID_NEWS_ITEM = 0x31,
    LWI_ID_SKY_FORCING = 0x60,
    LWI_ID_WILD_PLANT = 0x50,
    LWI_ID_PLACED_PLANT = 0x51,
    LWI_ID_CLEARING = 0x52,
};

typedef struct lwi_id_slot {
    uint64_t key;
    uint32_t generation; /* Odd while the thing lives. */
    uint32_t next_free;  /* One more than the next free index, or 0. */
} lwi_id_slot;

/* Starts with only its kind, and lwi_free() takes `slots`. */
typedef struct lwi_ids {
    uint32_t kind;
    uint32_t used; /* Every index is below this. */
    uint32_t living;
    uint32_t first_free, free_count;
    lwi_id_slot *slots;
    size_t capacity;
} lwi_ids;

/* A bound on the indexes once `extra` more are taken. */
static inline size_t lwi_ids_room(const lwi_ids *ids, size_t extra)
{
    return ids->used + (extra > ids->free_count ? extra - ids->free_count : 0);
}

/* Makes sure that so many can be taken. */
bool lwi_ids_reserve(lw_context *context, lwi_ids *ids, size_t extra);

/* Gives a new thing's index. Room has been reserved. */
uint32_t lwi_ids_take(lwi_ids *ids, uint64_t key);

void lwi_ids_release(lwi_ids *ids, uint32_t index);

static inline bool lwi_ids_lives(const lwi_ids *ids, uint32_t index)
{
    return index < ids->used && ids->slots[index].generation & 1;
}

static inline uint64_t lwi_id_at(const lwi_ids *ids, uint32_t index)
{
    return (uint64_t)(ids->kind << 24 | ids->slots[index].generation) << 32 | index;
}

/* The id that the next thing taken will have. */
static inline uint64_t lwi_ids_next(const lwi_ids *ids)
{
    uint32_t index = ids->first_free ? ids->first_free - 1 : ids->used;
    uint32_t generation = ids->first_free ? ids->slots[index].generation : 0;
    return (uint64_t)(ids->kind << 24 | (generation + 1)) << 32 | index;
}

/* The index of a living thing of this table, or LWI_NO_INDEX. */
static inline uint32_t lwi_ids_find(const lwi_ids *ids, uint64_t id)
{
    uint32_t index = (uint32_t)id;
    return lwi_ids_lives(ids, index) && lwi_id_at(ids, index) == id ? index : LWI_NO_INDEX;
}

/* A table that is read back hands out the same ids as the one that was written. */
void lwi_ids_write(lwi_writer *writer, const lwi_ids *ids);

/* Fills an empty table, of at most `most` living things. The caller frees it even on failure. */
lw_status lwi_ids_read(lw_context *context, lwi_reader *reader, lwi_ids *ids, uint32_t most,
                       lw_error *error);

#endif

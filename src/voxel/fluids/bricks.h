/* The fluids' state: bricks of cells in a hash table.
 *
 * A brick may exist only to cache its bed, or to record that it was emptied. No result may depend
 * on whether such a one is there. */
#ifndef LWI_FLUID_BRICKS_H
#define LWI_FLUID_BRICKS_H

#include "voxel/fluids/bed.h"
#include "voxel/fluids/fluids.h"

/* A cell is its amount, with this bit if that is lava. An empty one is 0. */
#define LWI_LAVA 0x8000
#define LWI_MOST_AMOUNT 0x7fff

/* Lava moves in one step of so many. */
#define LWI_LAVA_PERIOD 4
/* Steps without a change before a brick sleeps: every sort of step has then had its turn. */
#define LWI_RESTLESS (LWI_LAVA_PERIOD + 1)
/* The flow of a voxel in a step. */
#define LWI_FASTEST 127

#define LWI_MOST_SPRINGS 1048576
#define LWI_MOST_SPRING_RATE (1024 * LWI_FULL)
/* Beyond so many, boxes that wait to be surveyed are merged. */
#define LWI_MOST_UNSURVEYED 4096
#define LWI_LAST_STEP (INT64_MAX / LW_FLUID_STEP - 1)
#define LWI_NEVER UINT64_MAX

typedef struct lwi_contents {
    uint16_t cells[LWI_BRICK_CELLS];
    int8_t flow[8][3]; /* For each octant. */
} lwi_contents;

typedef struct lwi_brick {
    lwi_brick_key key;
    uint32_t entry;                   /* Its place in the journal plus 1, or 0. */
    lwi_bed *bed;                     /* NULL until it is needed. */
    struct lwi_brick *next[LWI_WAYS]; /* Likewise. */
    uint64_t used;                    /* The step at which its bed was last known to be needed. */

    uint32_t restless;        /* Steps until it sleeps. It is in `awake` unless this is 0. */
    uint32_t drawn;           /* From reservoirs, since the count last started. */
    uint64_t still_since;     /* The step at which it last changed, if it holds lava. */
    uint64_t revision, stamp; /* Of its last change; 0 if it has had none. */
    uint64_t hash;
    uint32_t held[2]; /* Water and lava. */
    lwi_contents contents;
} lwi_brick;

/* Bricks from `least` to `most`, both included. */
typedef struct lwi_brick_range {
    int32_t least[3], most[3];
} lwi_brick_range;

typedef struct lwi_vent {
    int64_t cell[3];
    uint64_t left;
    uint64_t rate; /* Each time that lava moves. */
} lwi_vent;

/* Lists of what a step has still to do. */
typedef struct lwi_agenda {
    lwi_vent *vents;
    size_t vent_count, vent_capacity;
    lwi_brick_range *unsurveyed; /* Where edits may have opened a reservoir. */
    size_t unsurveyed_count, unsurveyed_capacity;
} lwi_agenda;

struct lwi_fluids {
    lw_context *context;
    lw_fluid_desc settings;
    lw_fluid_balance balances[2]; /* Water and lava. */
    uint64_t step;
    uint32_t spare_time;  /* Microseconds toward the next step. */
    uint64_t oldest_lava; /* No lava has been still since before this step. */
    lwi_agenda agenda;

    lwi_brick **bricks, **awake; /* Both have room for all. */
    size_t brick_count, brick_capacity, awake_count, awake_capacity;
    lwi_brick **table; /* Open addressing, at most half full. */
    size_t table_size;
    uint64_t hash; /* The sum of the bricks'. */

    uint64_t stamp; /* Rises with each change of a brick. */
    /* Bricks that were emptied up to this revision, and this stamp, may have been forgotten. */
    uint64_t forgotten_revision, forgotten_stamp;

    size_t bed_count, swept_count;
    uint64_t swept_step, swept_stamp;
    struct lwi_work *work; /* NULL until fluid is moved. */
};

extern const lw_fluid_desc lwi_fluid_defaults;

lw_status lwi_check_fluid_settings(const lw_fluid_desc *settings, lw_error *error);

/* Makes `voxel->fluids` if it is NULL. */
lw_status lwi_need_fluids(lw_voxel *voxel, lw_error *error);

bool lwi_agenda_reserve(lw_context *context, lwi_agenda *agenda, size_t vents, size_t unsurveyed);

lwi_brick *lwi_find_brick(const lwi_fluids *fluids, lwi_brick_key key);
/* Makes it if it is missing; NULL if memory is short. */
lwi_brick *lwi_need_brick(lwi_fluids *fluids, lwi_brick_key key);

/* The bricks that have a cell within `margin` voxels of a box. */
lwi_brick_range lwi_bricks_near(const lw_voxel *voxel, const lw_box *box, double margin);
lw_box lwi_range_box(const lw_voxel *voxel, const lwi_brick_range *range);
void lwi_visit_bricks(const lwi_fluids *fluids, const lwi_brick_range *range,
                      void (*visit)(lwi_brick *brick, void *user), void *user);

/* Takes note of a brick's new contents. */
void lwi_publish_brick(lwi_fluids *fluids, lwi_brick *brick, uint64_t revision);
void lwi_wake_brick(lwi_fluids *fluids, lwi_brick *brick);
/* Takes those that have gone to sleep out of `awake`. */
void lwi_drop_sleepers(lwi_fluids *fluids);
void lwi_drop_bed(lwi_fluids *fluids, lwi_brick *brick);
/* Now and then frees the beds and bricks that are no longer needed. */
void lwi_sweep_bricks(lwi_fluids *fluids);

/* Metres a second. */
void lwi_flow_at(const lw_voxel *voxel, const lwi_brick *brick, uint32_t index, float flow[3]);

static inline bool lwi_is_wet(const lwi_brick *brick)
{
    return brick->held[0] || brick->held[1];
}

static inline uint32_t lwi_octant_of(uint32_t index)
{
    return (index >> 2 & 1) | (index >> 4 & 2) | (index >> 6 & 4);
}

static inline lwi_brick_range lwi_range_of(lwi_brick_key key, int32_t margin)
{
    return (lwi_brick_range){{key.at[0] - margin, key.at[1] - margin, key.at[2] - margin},
                             {key.at[0] + margin, key.at[1] + margin, key.at[2] + margin}};
}

static inline bool lwi_range_holds(const lwi_brick_range *range, lwi_brick_key key)
{
    bool holds = true;
    for (int axis = 0; axis < 3; axis++)
        holds &= (key.at[axis] >= range->least[axis]) & (key.at[axis] <= range->most[axis]);
    return holds;
}

#define LWI_ALL_BRICKS lwi_range_of((lwi_brick_key){{0}}, LWI_MOST_KEY)

#endif

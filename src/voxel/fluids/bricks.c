/* The table of bricks. */
#include "voxel/fluids/bricks.h"

#include "core/checksum.h"
#include "core/memory.h"
#include "core/random.h"

/* A bed is kept for so many steps after its last use: 16 seconds. */
#define BED_LIFE 256
/* Emptied bricks that are always remembered, for copies and meshes that lag. */
#define KEPT_EMPTIES 1024

static uint64_t key_hash(lwi_brick_key key)
{
    return lwi_draw((uint64_t)(uint32_t)key.at[0] << 32 | (uint32_t)key.at[1], (uint32_t)key.at[2]);
}

static lwi_brick **slot_of(const lwi_fluids *fluids, lwi_brick_key key)
{
    size_t mask = fluids->table_size - 1, at = (size_t)key_hash(key) & mask;
    while (fluids->table[at] && memcmp(&fluids->table[at]->key, &key, sizeof key) != 0)
        at = (at + 1) & mask;
    return &fluids->table[at];
}

lwi_brick *lwi_find_brick(const lwi_fluids *fluids, lwi_brick_key key)
{
    return fluids && fluids->table ? *slot_of(fluids, key) : NULL;
}

static void fill_table(lwi_fluids *fluids)
{
    memset(fluids->table, 0, fluids->table_size * sizeof(lwi_brick *));
    for (size_t i = 0; i < fluids->brick_count; i++)
        *slot_of(fluids, fluids->bricks[i]->key) = fluids->bricks[i];
}

static bool make_room(lwi_fluids *fluids)
{
    size_t count = fluids->brick_count + 1, size = LWI_MAX(2 * fluids->table_size, 64);
    if (2 * count <= fluids->table_size)
        return true;
    lw_context *context = fluids->context;
    if (!lwi_grow(context, &fluids->bricks, &fluids->brick_capacity, size / 2,
                  sizeof(lwi_brick *)) ||
        !lwi_grow(context, &fluids->awake, &fluids->awake_capacity, size / 2, sizeof(lwi_brick *)))
        return false;
    lwi_brick **table = lwi_alloc(context, size, sizeof(lwi_brick *));
    if (!table)
        return false;
    lwi_free(fluids->table);
    fluids->table = table;
    fluids->table_size = size;
    fill_table(fluids);
    return true;
}

lwi_brick *lwi_need_brick(lwi_fluids *fluids, lwi_brick_key key)
{
    lwi_brick *brick = lwi_find_brick(fluids, key);
    if (brick || !make_room(fluids))
        return brick;
    brick = lwi_alloc_zero(fluids->context, 1, sizeof *brick);
    if (!brick)
        return NULL;
    brick->key = key;
    fluids->bricks[fluids->brick_count++] = brick;
    *slot_of(fluids, key) = brick;
    return brick;
}

static int32_t key_near(double voxels)
{
    return (int32_t)lwi_clamp(floor((voxels + 0.5) / LWI_BRICK_SIDE), -LWI_MOST_KEY, LWI_MOST_KEY);
}

lwi_brick_range lwi_bricks_near(const lw_voxel *voxel, const lw_box *box, double margin)
{
    lwi_brick_range range;
    for (int axis = 0; axis < 3; axis++) {
        range.least[axis] = key_near(box->least[axis] / voxel->desc.voxel_size - margin);
        range.most[axis] = key_near(box->most[axis] / voxel->desc.voxel_size + margin);
    }
    return range;
}

lw_box lwi_range_box(const lw_voxel *voxel, const lwi_brick_range *range)
{
    lw_box box;
    double size = voxel->desc.voxel_size;
    for (int axis = 0; axis < 3; axis++) {
        box.least[axis] = ((double)range->least[axis] * LWI_BRICK_SIDE - 0.5) * size;
        box.most[axis] = (((double)range->most[axis] + 1) * LWI_BRICK_SIDE - 0.5) * size;
    }
    return box;
}

void lwi_visit_bricks(const lwi_fluids *fluids, const lwi_brick_range *range,
                      void (*visit)(lwi_brick *brick, void *user), void *user)
{
    double volume = 1;
    for (int axis = 0; axis < 3; axis++)
        volume *= fabs((double)range->most[axis] - range->least[axis]) + 1;
    if (volume > (double)fluids->brick_count) {
        for (size_t i = 0; i < fluids->brick_count; i++) {
            if (lwi_range_holds(range, fluids->bricks[i]->key))
                visit(fluids->bricks[i], user);
        }
        return;
    }
    for (int32_t z = range->least[2]; z <= range->most[2]; z++) {
        for (int32_t y = range->least[1]; y <= range->most[1]; y++) {
            for (int32_t x = range->least[0]; x <= range->most[0]; x++) {
                lwi_brick *brick = lwi_find_brick(fluids, (lwi_brick_key){{x, y, z}});
                if (brick)
                    visit(brick, user);
            }
        }
    }
}

void lwi_publish_brick(lwi_fluids *fluids, lwi_brick *brick, uint64_t revision)
{
    uint32_t all = 0, lava = 0;
    for (int i = 0; i < LWI_BRICK_CELLS; i++) {
        uint32_t cell = brick->contents.cells[i];
        all += cell & LWI_MOST_AMOUNT;
        lava += (cell >> 15) * (cell & LWI_MOST_AMOUNT);
    }
    const uint32_t held[2] = {all - lava, lava};
    for (int kind = 0; kind < 2; kind++) {
        fluids->balances[kind].held += (uint64_t)held[kind] - brick->held[kind];
        brick->held[kind] = held[kind];
    }
    fluids->hash -= brick->hash;
    brick->hash = all ? lwi_draw(key_hash(brick->key),
                                 lwi_checksum_of(&brick->contents, sizeof brick->contents))
                      : 0;
    fluids->hash += brick->hash;
    brick->revision = revision;
    brick->stamp = ++fluids->stamp;
}

void lwi_wake_brick(lwi_fluids *fluids, lwi_brick *brick)
{
    if (!brick->restless)
        fluids->awake[fluids->awake_count++] = brick;
    brick->restless = LWI_RESTLESS;
}

void lwi_drop_sleepers(lwi_fluids *fluids)
{
    size_t kept = 0;
    for (size_t i = 0; i < fluids->awake_count; i++) {
        if (fluids->awake[i]->restless)
            fluids->awake[kept++] = fluids->awake[i];
    }
    fluids->awake_count = kept;
}

void lwi_drop_bed(lwi_fluids *fluids, lwi_brick *brick)
{
    fluids->bed_count -= brick->bed != NULL;
    lwi_free(brick->bed);
    brick->bed = NULL;
}

static bool is_spare(const lwi_brick *brick)
{
    return !lwi_is_wet(brick) && !brick->restless && !brick->drawn && !brick->bed;
}

void lwi_sweep_bricks(lwi_fluids *fluids)
{
    if (!(fluids->bed_count && fluids->step - fluids->swept_step >= BED_LIFE) &&
        fluids->brick_count <= 2 * fluids->swept_count + KEPT_EMPTIES)
        return;
    size_t empties = 0, kept = 0;
    for (size_t i = 0; i < fluids->brick_count; i++) {
        lwi_brick *brick = fluids->bricks[i];
        if (fluids->step - brick->used >= BED_LIFE && !brick->restless)
            lwi_drop_bed(fluids, brick);
        memset(brick->next, 0, sizeof brick->next);
        empties += is_spare(brick) && brick->stamp;
    }
    uint64_t forgotten = empties > KEPT_EMPTIES ? fluids->swept_stamp : 0;
    for (size_t i = 0; i < fluids->brick_count; i++) {
        lwi_brick *brick = fluids->bricks[i];
        if (!is_spare(brick) || brick->stamp > forgotten) {
            fluids->bricks[kept++] = brick;
            continue;
        }
        fluids->forgotten_revision = LWI_MAX(fluids->forgotten_revision, brick->revision);
        fluids->forgotten_stamp = LWI_MAX(fluids->forgotten_stamp, brick->stamp);
        lwi_free(brick);
    }
    fluids->brick_count = fluids->swept_count = kept;
    fluids->swept_step = fluids->step;
    fluids->swept_stamp = fluids->stamp;
    fill_table(fluids);
}

void lwi_flow_at(const lw_voxel *voxel, const lwi_brick *brick, uint32_t index, float flow[3])
{
    double unit = voxel->desc.voxel_size * (1e6 / LW_FLUID_STEP) / LWI_FASTEST;
    for (int axis = 0; axis < 3; axis++)
        flow[axis] = brick ? (float)(brick->contents.flow[lwi_octant_of(index)][axis] * unit) : 0;
}

/* Lava turning to rock: one stamp for each brick, in the shape that its mesh had. */
#include "core/memory.h"
#include "voxel/edits/shape.h"
#include "voxel/fluids/sheet.h"
#include "voxel/fluids/work.h"

/* Points about the lava: one that the rock may reach, and one that it does not. */
#define MARGIN 2
#define MOST_SIDE (LWI_BRICK_SIDE + 2 * MARGIN)
/* A stamp's value for one voxel. */
#define STAMP_UNIT 4096
/* The values, in voxels, of air far from the rock; and the least for rock sunk in the ground, where
 * more would bulge out of a slope. */
#define CLEAR 1.0f
#define SUNK (-0.25f)
/* At the next brick's lava, so that the two rocks will overlap and leave no void. */
#define BARELY_CLEAR 0.01f
/* Less lava than this leaves no rock when it is quenched; more leaves at least its cell's centre.
 */
#define LEAST_CLINKER (LWI_FULL / 8)

typedef struct casting {
    lwi_scratch scratch;
    lwi_sheet_point *points;
    lw_edit_desc *edits;
    size_t count, capacity;
} casting;

static uint64_t cooling_steps(const lwi_fluids *fluids)
{
    return ((uint64_t)fluids->settings.cooling_time + LW_FLUID_STEP - 1) / LW_FLUID_STEP;
}

uint64_t lwi_next_cooling(const lwi_fluids *fluids)
{
    return fluids->oldest_lava == LWI_NEVER || !fluids->settings.cooling_time
               ? LWI_NEVER
               : fluids->oldest_lava + cooling_steps(fluids);
}

/* Whether a brick has lava that has been still for the cooling time, divided by `divisor`. */
static bool has_lain(const lwi_fluids *fluids, const lwi_brick *brick, uint64_t divisor)
{
    return brick->held[1] && (fluids->step - brick->still_since) * divisor >= cooling_steps(fluids);
}

static bool touches_water(lwi_work *work, lwi_cell cell)
{
    bool touches = lwi_traits(cell) & LWI_RESERVOIR;
    for (uint32_t way = 0; way < LWI_WAYS && !touches; way++) {
        lwi_cell next = lwi_beside(work, cell, way);
        touches = lwi_amount(next) && !lwi_kind(next) && lwi_is_open(cell, next);
    }
    return touches;
}

static lw_status bed_at(void *user, lwi_brick_key key, const lwi_bed **bed)
{
    lwi_work *work = user;
    *bed = lwi_open_brick(work, key)->bed;
    return work->status;
}

static uint32_t rock_material(const lw_voxel *voxel)
{
    uint32_t material = voxel->fluids->settings.rock_material, id;
    if (material == LW_SOURCE_MATERIAL && voxel->desc.terrain &&
        lw_terrain_find_material(voxel->desc.terrain, "cooled_lava", &id, NULL) == LW_OK)
        return id;
    return material;
}

/* Whether a point's cell has turned to rock in this step, or is about to. */
static bool sets_too(const lwi_work *work, const lwi_sheet *sheet, size_t point)
{
    int64_t place[3];
    for (int axis = 0; axis < 3; point /= (size_t)sheet->count[axis++])
        place[axis] = sheet->first[axis] + (int64_t)(point % (size_t)sheet->count[axis]);
    const lwi_brick *brick = lwi_find_brick(work->fluids, lwi_key_of(place));
    uint32_t index = lwi_index_of(place);
    if (brick && brick->contents.cells[index] & LWI_LAVA)
        return has_lain(work->fluids, brick, 2);
    return brick && brick->entry && work->journal[brick->entry - 1].before.cells[index] & LWI_LAVA;
}

static lw_status add_stamp(const lwi_work *work, casting *c, const lwi_sheet *sheet, bool quenched)
{
    const lw_voxel *voxel = work->voxel;
    size_t count = lwi_sheet_size(sheet);
    lw_clip *clip = lwi_scratch_alloc(&c->scratch, 1, sizeof *clip + count * sizeof *clip->data);
    if (!clip || !lwi_grow(voxel->context, &c->edits, &c->capacity, c->count + 1, sizeof *c->edits))
        return lwi_fail_memory(work->error);
    double size = voxel->desc.voxel_size;
    *clip = (lw_clip){{.kind = LWI_STAMP,
                       .material = (uint16_t)rock_material(voxel),
                       .unit = {1, 1, 1},
                       .gain = size / STAMP_UNIT},
                      (uint16_t *)(clip + 1)};
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const lwi_sheet_point *point = &sheet->points[i];
        float value = point->flags ? LWI_MIN(point->value, CLEAR) : CLEAR;
        if (!point->amount && !quenched && point->flags & LWI_SHEET_UNSETTLED &&
            sets_too(work, sheet, i))
            value = BARELY_CLEAR;
        else if (!point->amount)
            value = LWI_MAX(value, SUNK);
        else if (quenched && point->amount >= LEAST_CLINKER)
            value = LWI_MIN(value, SUNK);
        any |= value < 0;
        clip->data[i] = (uint16_t)(int16_t)(value * STAMP_UNIT);
    }
    lw_edit_desc *edit = &c->edits[c->count];
    lw_edit_desc_init(edit, sizeof *edit);
    edit->action = LW_EDIT_PASTE_SOLID;
    edit->rotation[3] = 1;
    edit->clip = clip;
    for (int axis = 0; axis < 3; axis++) {
        double half = (sheet->count[axis] - 1) / 2.0;
        clip->figure.counts[axis] = (uint8_t)sheet->count[axis];
        clip->figure.size[axis] = half * size;
        edit->position[axis] = ((double)sheet->first[axis] + half) * size;
    }
    c->count += any && lwi_check_position(voxel, "", edit->position, NULL) == LW_OK;
    return LW_OK;
}

/* Turns the cells in the queue, which are of one brick, to rock. */
static lw_status cast_rock(lwi_work *work, casting *c, bool quenched)
{
    if (!c->points)
        c->points =
            lwi_scratch_alloc(&c->scratch, MOST_SIDE * MOST_SIDE * MOST_SIDE, sizeof *c->points);
    if (!c->points)
        return lwi_fail_memory(work->error);
    lwi_sheet sheet = {.points = c->points};
    lwi_brick_key key = work->queue.at[0].brick->key;
    lwi_cell_place(key, 0, sheet.first);
    for (int axis = 0; axis < 3; axis++) {
        int32_t least = LWI_BRICK_SIDE, most = 0;
        for (size_t i = 0; i < work->queue.count; i++) {
            int32_t along = (int32_t)(work->queue.at[i].index >> 3 * axis & 7);
            least = LWI_MIN(least, along);
            most = LWI_MAX(most, along);
        }
        sheet.first[axis] += least - MARGIN;
        sheet.count[axis] = most - least + 1 + 2 * MARGIN;
    }
    lwi_sheet_clear(work->voxel, &sheet);
    for (size_t i = 0; i < work->queue.count; i++) {
        lwi_cell cell = work->queue.at[i];
        int64_t place[3];
        lwi_cell_place(key, cell.index, place);
        lwi_sheet_point *point = lwi_sheet_at(&sheet, place, 1);
        if (point)
            point->amount = (uint16_t)lwi_amount(cell);
        work->fluids->balances[1].cooled += (uint64_t)lwi_amount(cell);
        lwi_change_amount(work, cell, 1, -lwi_amount(cell));
    }
    LWI_TRY(lwi_sheet_shape(&sheet, false, bed_at, work));
    LWI_TRY(work->status);
    return add_stamp(work, c, &sheet, quenched);
}

static void cool_brick(lwi_work *work, casting *c, lwi_brick *brick, bool quenched)
{
    work->queue.count = 0;
    for (uint32_t i = 0; i < LWI_BRICK_CELLS; i++) {
        lwi_cell cell = {brick, i, 0};
        if (lwi_kind(cell) && (!quenched || touches_water(work, cell)))
            lwi_push_cell(work, &work->queue, cell);
    }
    if (work->queue.count && work->status == LW_OK)
        work->status = cast_rock(work, c, quenched);
}

/* Lists the bricks whose lava is due, in the order of their keys, and finds the next that will be.
 */
static void find_due(lwi_work *work)
{
    lwi_fluids *fluids = work->fluids;
    lwi_cells *due = &work->gathered;
    bool any = false;
    for (size_t i = 0; i < fluids->brick_count; i++)
        any |= has_lain(fluids, fluids->bricks[i], 1);
    fluids->oldest_lava = LWI_NEVER;
    for (size_t i = 0; i < fluids->brick_count; i++) {
        lwi_brick *brick = fluids->bricks[i];
        if (!brick->held[1])
            continue;
        /* What is half way there goes too, so that a pool sets as one. */
        if (any && has_lain(fluids, brick, 2))
            lwi_push_cell(work, due, (lwi_cell){brick, 0, 0});
        else
            fluids->oldest_lava = LWI_MIN(fluids->oldest_lava, brick->still_since);
    }
    lwi_sort_by_brick(work, due);
}

void lwi_cool_lava(lwi_work *work)
{
    lwi_fluids *fluids = work->fluids;
    bool any = fluids->balances[1].held || fluids->balances[1].erupted != work->balances[1].erupted;
    bool is_due = fluids->step >= lwi_next_cooling(fluids);
    if (work->status != LW_OK || (!any && !is_due))
        return;
    casting c = {.scratch = {.context = fluids->context}};
    for (size_t i = 0, changed = work->entry_count; i < changed; i++)
        cool_brick(work, &c, work->journal[i].brick, true);
    for (size_t i = 0; i < fluids->awake_count; i++) {
        if (fluids->awake[i]->held[1] && !fluids->awake[i]->entry)
            cool_brick(work, &c, fluids->awake[i], true);
    }
    work->gathered.count = 0;
    if (is_due)
        find_due(work);
    for (size_t i = 0; i < work->gathered.count; i++)
        cool_brick(work, &c, lwi_open_brick(work, work->gathered.at[i].brick->key), false);
    if (c.count && work->status == LW_OK)
        work->status = lwi_voxel_deposit(work->voxel, c.edits, c.count, work->error);
    lwi_free(c.edits);
    lwi_scratch_free(&c.scratch);
}

/* The fluids' life, settings and queries, and what they do when the ground changes. */
#include "core/checksum.h"
#include "core/desc.h"
#include "core/memory.h"
#include "voxel/edits/edits.h"
#include "voxel/fluids/work.h"

/* An eruption gives its lava in so many of lava's moves, 30 seconds, if its rate allows. */
#define ERUPTION_MOVES 120
/* Voxels within which a change of the ground can change a cell's capacity, or its neighbour's. */
#define DISTURBED 2

const lw_fluid_desc lwi_fluid_defaults = {sizeof(lw_fluid_desc), LW_SOURCE_MATERIAL, 20000000, 16,
                                          1 << 22};

void lw_fluid_desc_init(lw_fluid_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &lwi_fluid_defaults, sizeof lwi_fluid_defaults);
}

lw_status lwi_check_fluid_settings(const lw_fluid_desc *settings, lw_error *error)
{
    LWI_TRY(
        lwi_check_range("rock_material", settings->rock_material, 0, LW_SOURCE_MATERIAL, error));
    LWI_TRY(lwi_check_range("cooling_time", (double)settings->cooling_time, 0, 1e18, error));
    return lwi_check_range("refills", settings->refills, 0, 1000, error);
}

lw_status lwi_need_fluids(lw_voxel *voxel, lw_error *error)
{
    if (voxel->fluids)
        return LW_OK;
    voxel->fluids = lwi_alloc(voxel->context, 1, sizeof *voxel->fluids);
    if (!voxel->fluids)
        return lwi_fail_memory(error);
    *voxel->fluids = (lwi_fluids){voxel->context, lwi_fluid_defaults, .oldest_lava = LWI_NEVER};
    return LW_OK;
}

void lwi_fluids_destroy(lwi_fluids *fluids)
{
    if (!fluids)
        return;
    for (size_t i = 0; i < fluids->brick_count; i++) {
        lwi_free(fluids->bricks[i]->bed);
        lwi_free(fluids->bricks[i]);
    }
    lwi_work_destroy(fluids->work);
    lwi_free(fluids->agenda.vents);
    lwi_free(fluids->agenda.unsurveyed);
    lwi_free(fluids->bricks);
    lwi_free(fluids->awake);
    lwi_free(fluids->table);
    lwi_free(fluids);
}

lw_status lw_fluid_configure(lw_voxel *voxel, const lw_fluid_desc *desc, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    lw_fluid_desc settings = lwi_fluid_defaults;
    LWI_TRY(lwi_desc_read(&settings, sizeof settings, desc, "lw_fluid_desc", error));
    LWI_TRY(lwi_check_fluid_settings(&settings, error));
    LWI_TRY(lwi_need_fluids(voxel, error));
    settings.size = sizeof settings;
    voxel->fluids->settings = settings;
    lwi_voxel_advance(voxel);
    return LW_OK;
}

bool lwi_agenda_reserve(lw_context *context, lwi_agenda *agenda, size_t vents, size_t unsurveyed)
{
    return (!vents ||
            lwi_grow(context, &agenda->vents, &agenda->vent_capacity, vents, sizeof(lwi_vent))) &&
           (!unsurveyed || lwi_grow(context, &agenda->unsurveyed, &agenda->unsurveyed_capacity,
                                    unsurveyed, sizeof(lwi_brick_range)));
}

static void disturb_brick(lwi_brick *brick, void *fluids)
{
    lwi_drop_bed(fluids, brick);
    if (lwi_is_wet(brick))
        lwi_wake_brick(fluids, brick);
    brick->drawn = 0;
}

static void plan_survey(lwi_agenda *agenda, const lwi_brick_range *range)
{
    size_t count = agenda->unsurveyed_count;
    if (count && memcmp(&agenda->unsurveyed[count - 1], range, sizeof *range) == 0)
        return;
    if (count < LWI_MOST_UNSURVEYED) {
        agenda->unsurveyed[agenda->unsurveyed_count++] = *range;
        return;
    }
    lwi_brick_range *last = &agenda->unsurveyed[count - 1];
    for (int axis = 0; axis < 3; axis++) {
        last->least[axis] = LWI_MIN(last->least[axis], range->least[axis]);
        last->most[axis] = LWI_MAX(last->most[axis], range->most[axis]);
    }
}

static void open_vent(lw_voxel *voxel, const lwi_spring *spring)
{
    double size = voxel->desc.voxel_size;
    lwi_vent vent = {.left = (uint64_t)lwi_clamp(
                         spring->volume / (size * size * size) * LWI_FULL + 0.5, 0, 0x1p53)};
    if (!vent.left || lwi_check_position(voxel, "", spring->position, NULL) != LW_OK)
        return;
    lwi_nearest_cell(voxel, spring->position, vent.cell);
    vent.rate = LWI_MIN(LWI_MAX(vent.left / ERUPTION_MOVES + 1, LWI_FULL), LWI_MOST_SPRING_RATE);
    voxel->fluids->agenda.vents[voxel->fluids->agenda.vent_count++] = vent;
}

lw_status lwi_fluids_disturb(lw_voxel *voxel, const lw_box *boxes, size_t box_count,
                             const lwi_spring *springs, size_t spring_count, lw_error *error)
{
    /* Neither lava's rock nor a building opens a way for a reservoir. */
    bool surveys = voxel->has_waters && !voxel->depositing;
    if (!voxel->fluids && !surveys && !spring_count)
        return LW_OK;
    LWI_TRY(lwi_need_fluids(voxel, error));
    lwi_agenda *agenda = &voxel->fluids->agenda;
    LWI_TRY(lwi_check_range("the number of eruptions", (double)(agenda->vent_count + spring_count),
                            0, LWI_MOST_SPRINGS, error));
    if (!lwi_agenda_reserve(voxel->context, agenda, agenda->vent_count + spring_count,
                            surveys ? agenda->unsurveyed_count + box_count : 0))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < box_count; i++) {
        if (!lwi_box_is_sound(&boxes[i]))
            continue;
        lwi_brick_range range = lwi_bricks_near(voxel, &boxes[i], DISTURBED);
        lwi_visit_bricks(voxel->fluids, &range, disturb_brick, voxel->fluids);
        if (surveys && agenda->unsurveyed)
            plan_survey(agenda, &range);
    }
    for (size_t i = 0; i < spring_count; i++)
        open_vent(voxel, &springs[i]);
    return LW_OK;
}

static uint64_t books_hash(const lw_fluid_desc *settings, const lw_fluid_balance balances[2])
{
    lwi_checksum sum = {0};
    lwi_checksum_add(&sum, settings, sizeof *settings);
    lwi_checksum_add(&sum, balances, 2 * sizeof *balances);
    return lwi_checksum_value(&sum);
}

/* It leaves out the clock and what sleeps, which change without a revision. */
uint64_t lwi_fluids_hash(const lw_voxel *voxel)
{
    static const lw_fluid_balance NONE[2] = {{0}};
    const lwi_fluids *fluids = voxel->fluids;
    return fluids ? fluids->hash + books_hash(&fluids->settings, fluids->balances) -
                        books_hash(&lwi_fluid_defaults, NONE)
                  : 0;
}

lw_status lw_fluid_sample(const lw_voxel *voxel, const double *positions, size_t count,
                          lw_fluid_cell *cells, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(positions, error);
    LWI_REQUIRE(cells, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_check_position(voxel, "a position", positions + 3 * i, error));
    for (size_t i = 0; i < count; i++) {
        int64_t place[3];
        lwi_nearest_cell(voxel, positions + 3 * i, place);
        const lwi_brick *brick = lwi_find_brick(voxel->fluids, lwi_key_of(place));
        uint32_t index = lwi_index_of(place), cell = brick ? brick->contents.cells[index] : 0;
        cells[i].kind = cell ? LW_FLUID_WATER + (cell >> 15) : 0;
        cells[i].amount = cell & LWI_MOST_AMOUNT;
        lwi_flow_at(voxel, cell ? brick : NULL, index, cells[i].flow);
    }
    return LW_OK;
}

lw_status lw_fluid_get_info(const lw_voxel *voxel, lw_fluid_info *info, size_t size)
{
    LWI_REQUIRE(voxel, NULL);
    const lwi_fluids *fluids = voxel->fluids;
    lw_fluid_info record = {0};
    if (fluids) {
        const lwi_agenda *agenda = &fluids->agenda;
        record = (lw_fluid_info){
            fluids->balances[0], fluids->balances[1],
            (int64_t)(fluids->step * LW_FLUID_STEP + fluids->spare_time),
            (uint32_t)(fluids->awake_count + agenda->unsurveyed_count + agenda->vent_count),
            (uint32_t)agenda->vent_count};
    }
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_fluid_list_changes(const lw_voxel *voxel, uint64_t *cursor, lw_box *boxes,
                                size_t capacity, size_t *count)
{
    static const lwi_fluids NONE = {0};
    const lwi_fluids *fluids = voxel && voxel->fluids ? voxel->fluids : &NONE;
    if (!voxel || !cursor || *cursor > fluids->stamp)
        return LW_ERROR_ARGUMENT;
    bool lost = *cursor < fluids->forgotten_stamp;
    size_t needed = lost, bricks = lost || *cursor == fluids->stamp ? 0 : fluids->brick_count;
    for (size_t i = 0; i < bricks; i++)
        needed += fluids->bricks[i]->stamp > *cursor;
    if (count)
        *count = needed;
    if (!boxes || capacity < needed)
        return boxes ? LW_ERROR_CAPACITY : LW_OK;
    if (lost)
        *boxes = LWI_EVERYWHERE;
    for (size_t i = 0; i < bricks; i++) {
        lwi_brick_range range = lwi_range_of(fluids->bricks[i]->key, 0);
        if (fluids->bricks[i]->stamp > *cursor)
            *boxes++ = lwi_range_box(voxel, &range);
    }
    *cursor = fluids->stamp;
    return LW_OK;
}

/* Finding where edits have opened the terrain's waters. A step does a bounded share of it. */
#include "voxel/edits/ledger.h"
#include "voxel/fluids/work.h"

/* What a step may spend. A box costs 1, and sampling a brick far more. */
#define BUDGET 1024
#define BRICK_COST 64
/* Voxels from a dug cell within which the source must have its surface. */
#define REACH 2

static bool may_have_inlets(const lw_voxel *voxel, const lwi_brick_range *range)
{
    lw_voxel field = *voxel;
    field.edits = voxel->ledger->confirmed;
    lw_box box = lwi_box_grown(lwi_range_box(voxel, range), REACH * voxel->desc.voxel_size);
    if (!(lwi_edits_in(&field, &box) & LWI_REMOVES))
        return false;
    float low = -1, high = 1;
    lw_terrain_bounds(voxel->desc.terrain, &box, voxel->desc.voxel_size, &low, &high);
    return low <= 0 && high >= 0;
}

static void wake_if_dug(lwi_work *work, lwi_brick *brick)
{
    uint32_t traits = 0;
    for (int i = 0; i < LWI_BRICK_CELLS; i++)
        traits |= brick->bed->traits[i];
    lwi_entry *entry = traits & LWI_DUG ? lwi_entry_of(work, brick) : NULL;
    if (entry)
        entry->wakes = true;
}

void lwi_survey_shores(lwi_work *work)
{
    lwi_agenda *agenda = &work->fluids->agenda;
    if (!work->voxel->has_waters)
        agenda->unsurveyed_count = 0;
    for (int spent = 0; spent < BUDGET && agenda->unsurveyed_count; spent++) {
        lwi_brick_range range = agenda->unsurveyed[--agenda->unsurveyed_count];
        if (!may_have_inlets(work->voxel, &range))
            continue;
        int64_t longest = 0;
        int cut = 0;
        for (int axis = 0; axis < 3; axis++) {
            int64_t length = (int64_t)range.most[axis] - range.least[axis];
            cut = length > longest ? axis : cut;
            longest = LWI_MAX(longest, length);
        }
        if (longest == 0) {
            lwi_brick_key key = {{range.least[0], range.least[1], range.least[2]}};
            wake_if_dug(work, lwi_open_brick(work, key));
            spent += BRICK_COST;
            continue;
        }
        if (!lwi_work_grow(work, &agenda->unsurveyed, &agenda->unsurveyed_capacity,
                           agenda->unsurveyed_count + 2, sizeof range))
            return;
        lwi_brick_range *halves = agenda->unsurveyed + agenda->unsurveyed_count;
        halves[0] = halves[1] = range;
        halves[0].most[cut] = (int32_t)(range.least[cut] + longest / 2);
        halves[1].least[cut] = halves[0].most[cut] + 1;
        agenda->unsurveyed_count += 2;
    }
}

/* Whether each bridge can still be crossed, and its line with it. The verdict follows from the
 * field alone, so a deck that is inspected needlessly, as after a load, changes nothing. */
#include "realm/works/works.h"
#include "voxel/field.h"

/* Metres. */
#define PACE 0.5 /* Between the places along a deck at which a footing is sought. */
#define LANE 0.6 /* Likewise across it. */
#define PARAPET 0.7
#define STEP_UP 1.5
#define STEP_DOWN 0.7

#define STRIDE 2 /* Paces running with no footing, which no cart can pass. */

static lw_status find_footing(const lw_voxel *field, lwi_vec3 middle, lwi_vec3 across, lwi_vec3 up,
                              double width, bool *found, lw_error *error)
{
    int lanes = (int)((width / 2 - PARAPET) / LANE);
    *found = false;
    for (int i = 0; i <= 2 * lanes && !*found; i++) {
        int lane = i % 2 ? (i + 1) / 2 : -i / 2;
        lwi_vec3 from =
            lwi_add(lwi_add(middle, lwi_scale(across, LANE * lane)), lwi_scale(up, STEP_UP));
        lw_ray ray = {{from.x, from.y, from.z}, {-up.x, -up.y, -up.z}, STEP_UP + STEP_DOWN};
        lw_voxel_hit hit;
        LWI_TRY(lw_voxel_cast_rays(field, &ray, 1, 0, &hit, error));
        *found = hit.kind != LW_HIT_NOTHING;
    }
    return LW_OK;
}

/* A deck is a parabola through its ends and its crown. */
static lw_status is_whole(const lw_realm *realm, const lwi_bridge *bridge, bool *whole,
                          lw_error *error)
{
    lw_voxel field = lwi_works_confirmed(realm);
    lwi_vec3 half = lwi_scale(lwi_sub(bridge->ends[1], bridge->ends[0]), 0.5);
    lwi_vec3 middle = lwi_add(bridge->ends[0], half), hump = lwi_sub(bridge->crown, middle);
    lwi_vec3 up = lwi_datum_up(&realm->works->datum, middle),
             across = lwi_unit(lwi_cross(up, half));
    int paces = (int)lwi_clamp(ceil(lwi_length(half) / PACE), 1, LWI_LONGEST_BRIDGE / PACE);
    int missing = 0;
    for (int i = -paces; i <= paces && missing < STRIDE; i++) {
        double t = (double)i / paces;
        lwi_vec3 at = lwi_add(lwi_add(middle, lwi_scale(half, t)), lwi_scale(hump, 1 - t * t));
        bool found;
        LWI_TRY(find_footing(&field, at, across, up, bridge->width, &found, error));
        missing = found ? 0 : missing + 1;
    }
    *whole = missing < STRIDE;
    return LW_OK;
}

/* A line that the host has taken away is not the realm's to bring back. */
static lw_status cut(lw_realm *realm, lwi_bridge *bridge, lw_error *error)
{
    lw_roads_line line;
    if (lw_roads_get_line(realm->roads, bridge->line, &line, sizeof line) == LW_OK) {
        LWI_TRY(lw_roads_remove(realm->roads, &bridge->line, 1, error));
        bridge->key = line.key;
        bridge->time = line.time;
        bridge->flags = line.flags;
    }
    bridge->line = 0;
    return LW_OK;
}

static lw_status mend(lw_realm *realm, lwi_bridge *bridge, lw_error *error)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.kind = LW_WAY_BRIDGE;
    line.from = bridge->nodes[0];
    line.to = bridge->nodes[1];
    line.key = bridge->key;
    line.time = bridge->time;
    line.flags = bridge->flags;
    /* The host may have removed one of its nodes. */
    if (lw_roads_add_lines(realm->roads, &line, 1, &bridge->line, NULL) == LW_ERROR_MEMORY)
        return lwi_fail_memory(error);
    bridge->time = 0;
    return LW_OK;
}

static lw_status inspect(lw_realm *realm, lwi_bridge *bridge, lw_error *error)
{
    bool whole;
    LWI_TRY(is_whole(realm, bridge, &whole, error));
    if (!whole && bridge->line)
        return cut(realm, bridge, error);
    return whole && !bridge->line && bridge->time ? mend(realm, bridge, error) : LW_OK;
}

static lw_status inspect_changed(lw_realm *realm, const lw_box *boxes, size_t count,
                                 lw_error *error)
{
    lwi_works *works = realm->works;
    for (uint32_t i = 0; i < works->bridge_count; i++) {
        if (works->bridges[i].state != (LWI_WORK_BUILT | LWI_WORK_TOUCHED))
            continue;
        lw_box own = lwi_work_box(realm, (lwi_work){LWI_WORK_BRIDGES, i});
        bool changed = works->inspects_all;
        for (size_t k = 0; k < count && !changed; k++)
            changed = lwi_boxes_meet(&own, &boxes[k]);
        if (changed)
            LWI_TRY(inspect(realm, &works->bridges[i], error));
    }
    return LW_OK;
}

lw_status lwi_works_inspect_decks(lw_realm *realm, lw_error *error)
{
    lwi_works *works = realm->works;
    uint64_t cursor = works->cursor;
    size_t count = 0;
    LWI_TRY(lw_voxel_list_changes(realm->voxel, &cursor, NULL, 0, &count));
    if (count == 0 && !works->inspects_all)
        return LW_OK;
    lw_box *boxes = lwi_alloc(realm->context, count, sizeof *boxes);
    if (!boxes)
        return lwi_fail_memory(error);
    lw_voxel_list_changes(realm->voxel, &cursor, boxes, count, NULL);
    lw_status status = inspect_changed(realm, boxes, count, error);
    lwi_free(boxes);
    LWI_TRY(status);
    works->cursor = cursor;
    works->inspects_all = false;
    return LW_OK;
}

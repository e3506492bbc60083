/* The lights near a position, from the plans alone. */
#include "core/desc.h"
#include "core/sort.h"
#include "realm/works/works.h"

/* Metres: a lantern's place, below the top of its post and before it; and a room's light. */
#define LANTERN_DROP 0.2
#define LANTERN_ARM 0.45
#define ROOM_LIGHT 2.2

typedef struct light_list {
    const lw_realm *realm;
    lwi_vec3 position;
    double reach;
    lw_realm_light *at; /* NULL while they are only counted. */
    size_t count;
} light_list;

static lwi_vec3 light_of(const lw_realm *realm, lwi_work work)
{
    const lw_structure_plot *plot = &realm->towns[work.town].plan->plots[work.index];
    lwi_footprint base = lwi_works_footprint(realm, work.town, work.index);
    if (plot->use != LW_STRUCTURE_USE_LAMP)
        return lwi_add(base.middle, lwi_scale(base.up, ROOM_LIGHT));
    return lwi_add(lwi_add(base.middle, lwi_scale(base.front, base.half_depth + LANTERN_ARM)),
                   lwi_scale(base.up, plot->height - plot->width - LANTERN_DROP));
}

/* A lantern must still be there, and a room must still have a roof. */
static bool survives(const lw_realm *realm, uint32_t use, lwi_vec3 light)
{
    lwi_vec3 up = lwi_datum_up(&realm->works->datum, light);
    lw_ray ray = {{light.x, light.y, light.z},
                  {up.x, up.y, up.z},
                  use == LW_STRUCTURE_USE_LAMP ? 1 : LWI_LARGEST_PLOT};
    lw_voxel_hit hit;
    return lw_voxel_cast_rays(realm->voxel, &ray, 1, 0, &hit, NULL) == LW_OK &&
           hit.kind != LW_HIT_NOTHING;
}

static void add_light(light_list *list, lwi_work work)
{
    const lw_realm *realm = list->realm;
    const lw_structure_plot *plot = &realm->towns[work.town].plan->plots[work.index];
    uint32_t state = lwi_work_state(realm->works, work);
    if (plot->use == LW_STRUCTURE_USE_WALL || state & LWI_WORK_VACANT ||
        lwi_realm_distance(realm, list->position, lwi_vec3_at(plot->position)) >
            list->reach + plot->height + ROOM_LIGHT)
        return;
    lwi_vec3 at = light_of(realm, work);
    if (lwi_realm_distance(realm, list->position, at) > list->reach ||
        (state & LWI_WORK_BUILT ? state & LWI_WORK_TOUCHED && !survives(realm, plot->use, at)
                                : lwi_work_is_disturbed(realm, work)))
        return;
    if (list->at)
        list->at[list->count] = (lw_realm_light){
            {at.x, at.y, at.z}, lwi_id_at(&realm->town_ids, work.town), work.index, plot->use};
    list->count++;
}

static void find_lights(light_list *list)
{
    const lw_realm *realm = list->realm;
    list->count = 0;
    for (uint32_t i = 0; realm->works && i < realm->works->town_count; i++) {
        const lwi_realm_town *town = &realm->towns[i];
        if (!town->plan || town->facts.abandoned > 0 ||
            lwi_realm_distance(realm, list->position, town->facts.position) >
                list->reach + 2 * town->plan->info.radius)
            continue;
        for (uint32_t plot = 0; plot < town->plan->plot_count; plot++) {
            lwi_work work = {i, plot};
            if (lwi_realm_wired(realm, LW_REALM_BUILDINGS) ||
                lwi_work_state(realm->works, work) & LWI_WORK_BUILT)
                add_light(list, work);
        }
    }
}

static lw_status copy_nearest_first(light_list *list, lw_realm_light *lights, size_t size)
{
    size_t count = list->count;
    list->at = lwi_alloc(list->realm->context, count, sizeof *list->at + 2 * sizeof(uint64_t));
    if (!list->at)
        return LW_ERROR_MEMORY;
    uint64_t *order = (uint64_t *)(list->at + count);
    find_lights(list);
    for (uint32_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_vec3_at(list->at[i].position);
        order[i] = lwi_sort_item((float)lwi_realm_distance(list->realm, list->position, at), i);
    }
    lwi_sort(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        lwi_record_write((char *)lights + i * size, size, &list->at[(uint32_t)order[i]],
                         sizeof *lights);
    lwi_free(list->at);
    return LW_OK;
}

lw_status lw_realm_list_lights(const lw_realm *realm, const double *position, double reach,
                               lw_realm_light *lights, size_t size, size_t capacity, size_t *count)
{
    if (!realm || !(reach >= 0) || (lights && !size))
        return LW_ERROR_ARGUMENT;
    LWI_TRY(lwi_realm_check_position("position", position, NULL));
    light_list list = {realm, lwi_vec3_at(position), .reach = reach};
    find_lights(&list);
    if (count)
        *count = list.count;
    if (lights && capacity < list.count)
        return LW_ERROR_CAPACITY;
    return lights && list.count ? copy_nearest_first(&list, lights, size) : LW_OK;
}

/* Handing out poses and sites in bulk. */
#include "core/desc.h"
#include "core/jobs.h"
#include "traffic/state.h"

#define POSES_A_JOB 1024
#define BATCH 32u /* Poses whose memory is fetched at once. */
#define CACHE_LINE 64

static void fetch(const void *record, size_t size)
{
    for (size_t at = 0; at < size; at += CACHE_LINE)
        LWI_PREFETCH((const char *)record + at);
    LWI_PREFETCH((const char *)record + size - 1);
}

/* A place on a route; the route is NULL for one who is on none. */
typedef struct whereabouts {
    const lwi_route *route;
    double metres;
} whereabouts;

static whereabouts whereabouts_of(const lw_traffic *traffic, uint64_t id)
{
    uint32_t vehicle = (uint32_t)id;
    if (lwi_sort_of(id) == LWI_TRAVELLERS) {
        const lwi_traveller *traveller = &traffic->travellers[(uint32_t)id];
        if (traveller->route.count)
            return (whereabouts){&traveller->route, lwi_walker_metres(traffic, traveller)};
        if (!traveller->aboard)
            return (whereabouts){NULL, 0};
        vehicle = traveller->vehicle;
    }
    const lwi_car *car = &traffic->cars[vehicle];
    return (whereabouts){car->slot == LWI_NOBODY ? NULL : &car->route, car->rear};
}

/* A pose follows a chain of pointers, and most of its time would go on waiting for each link. So a
 * batch fetches a link for all its poses at once. */
static void write_batch(const lw_traffic *traffic, const uint64_t *ids, size_t count, char *out,
                        size_t size)
{
    whereabouts places[BATCH];
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        places[placed] = whereabouts_of(traffic, ids[i]);
        placed += places[placed].route != NULL;
    }
    for (size_t i = 0; i < placed; i++) {
        const lwi_route *route = places[i].route;
        fetch(&route->legs[lwi_likely_leg(route, places[i].metres)], sizeof(lwi_leg));
    }
    for (size_t i = 0; i < placed; i++) {
        const lwi_route *route = places[i].route;
        const lwi_street *street =
            lwi_street_of(traffic, route->legs[lwi_leg_at(route, places[i].metres)].lane);
        fetch(street, offsetof(lwi_street, lanes));
        fetch(street->pieces, sizeof(lwi_piece));
    }
    for (size_t i = 0; i < count; i++)
        lwi_write_pose(traffic, lwi_sort_of(ids[i]), (uint32_t)ids[i], out + i * size, size);
}

typedef struct crowd {
    const lw_traffic *traffic;
    const uint64_t *ids;
    char *poses;
    size_t size;
} crowd;

static void pose_crowd(void *data, size_t begin, size_t end)
{
    const crowd *work = data;
    for (size_t i = begin; i < end; i += BATCH)
        write_batch(work->traffic, work->ids + i, LWI_MIN(end - i, BATCH),
                    work->poses + i * work->size, work->size);
}

lw_status lw_traffic_poses(const lw_traffic *traffic, const uint64_t *ids, size_t count,
                           lw_traffic_pose *poses, size_t size)
{
    if (!traffic || (count && (!ids || !poses || size == 0)))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        uint32_t sort = lwi_sort_of(ids[i]);
        if ((sort != LWI_VEHICLES && sort != LWI_TRAVELLERS) ||
            lwi_ids_find(&traffic->ids[sort], ids[i]) == LWI_NOBODY)
            return LW_ERROR_NOT_FOUND;
    }
    lwi_parallel(traffic->context, count, POSES_A_JOB, pose_crowd,
                 &(crowd){traffic, ids, (char *)poses, size});
    return LW_OK;
}

static lw_traffic_site site_record(const lw_traffic *traffic, uint32_t sort, uint32_t index)
{
    lw_traffic_site site = {.id = lwi_thing_id(traffic, sort, index),
                            .key = traffic->ids[sort].slots[index].key};
    if (sort == LWI_PARKING_PLACES) {
        const lwi_parking *place = &traffic->parking[index];
        site.building = lwi_thing_id(traffic, LWI_BUILDINGS, place->building);
        site.vehicle = lwi_thing_id(traffic, LWI_VEHICLES, place->vehicle);
        site.free_parking = place->vehicle == LWI_NOBODY;
        lwi_point_write(site.position, place->spot.position);
        return site;
    }
    const lwi_building *building = &traffic->buildings[index];
    for (uint32_t i = building->first_parking; i != LWI_NOBODY; i = traffic->parking[i].next)
        site.free_parking += traffic->parking[i].vehicle == LWI_NOBODY;
    lwi_point_write(site.position, building->door.position);
    return site;
}

lw_status lw_traffic_get_site(const lw_traffic *traffic, uint64_t id, lw_traffic_site *site,
                              size_t size)
{
    if (!traffic)
        return LW_ERROR_ARGUMENT;
    uint32_t sort = lwi_sort_of(id);
    if (sort > LWI_PARKING_PLACES || lwi_ids_find(&traffic->ids[sort], id) == LWI_NOBODY)
        return LW_ERROR_NOT_FOUND;
    lw_traffic_site record = site_record(traffic, sort, (uint32_t)id);
    return lwi_record_write(site, size, &record, sizeof record);
}

/* Each gives the end of what it wrote. */
static char *write_sites(const lw_traffic *traffic, uint32_t sort, char *out, size_t size)
{
    for (uint32_t i = 0; i < traffic->ids[sort].used; i++) {
        if (!lwi_ids_lives(&traffic->ids[sort], i))
            continue;
        lw_traffic_site site = site_record(traffic, sort, i);
        (void)lwi_record_write(out, size, &site, sizeof site);
        out += size;
    }
    return out;
}

static char *write_poses(const lw_traffic *traffic, uint32_t sort, char *out, size_t size)
{
    for (uint32_t i = 0; i < traffic->ids[sort].used;) {
        uint64_t ids[BATCH];
        size_t count = 0;
        for (; i < traffic->ids[sort].used && count < BATCH; i++) {
            if (lwi_ids_lives(&traffic->ids[sort], i))
                ids[count++] = lwi_thing_id(traffic, sort, i);
        }
        write_batch(traffic, ids, count, out, size);
        out += count * size;
    }
    return out;
}

/* Everything of the sorts from `first` to `last`. */
static lw_status list(const lw_traffic *traffic, uint32_t first, uint32_t last, char *out,
                      size_t size, size_t capacity, size_t *count)
{
    if (!traffic || (out && size == 0))
        return LW_ERROR_ARGUMENT;
    size_t needed = 0;
    for (uint32_t sort = first; sort <= last; sort++)
        needed += traffic->ids[sort].living;
    if (count)
        *count = needed;
    if (!out)
        return LW_OK;
    if (capacity < needed)
        return LW_ERROR_CAPACITY;
    for (uint32_t sort = first; sort <= last; sort++)
        out = (sort > LWI_PARKING_PLACES ? write_poses : write_sites)(traffic, sort, out, size);
    return LW_OK;
}

lw_status lw_traffic_list_travellers(const lw_traffic *traffic, lw_traffic_pose *poses, size_t size,
                                     size_t capacity, size_t *count)
{
    return list(traffic, LWI_TRAVELLERS, LWI_TRAVELLERS, (char *)poses, size, capacity, count);
}

lw_status lw_traffic_list_vehicles(const lw_traffic *traffic, lw_traffic_pose *poses, size_t size,
                                   size_t capacity, size_t *count)
{
    return list(traffic, LWI_VEHICLES, LWI_VEHICLES, (char *)poses, size, capacity, count);
}

lw_status lw_traffic_list_sites(const lw_traffic *traffic, lw_traffic_site *sites, size_t size,
                                size_t capacity, size_t *count)
{
    return list(traffic, LWI_BUILDINGS, LWI_PARKING_PLACES, (char *)sites, size, capacity, count);
}

/* Adding things. All are drafted and checked first, and then put in. */
#include "core/desc.h"
#include "traffic/state.h"

static const lw_traffic_building_desc building_defaults = {.size = sizeof building_defaults};
static const lw_traffic_parking_desc parking_defaults = {.size = sizeof parking_defaults};
static const lw_traffic_vehicle_desc vehicle_defaults = {
    .size = sizeof vehicle_defaults, .length = 4.5, .speed = 40};
static const lw_traffic_traveller_desc traveller_defaults = {.size = sizeof traveller_defaults,
                                                             .speed = 1.4};

static const char *const array_names[LWI_SORTS] = {"buildings", "places", "vehicles", "travellers"};

typedef struct draft {
    uint64_t key;
    lwi_anchor anchor;
    uint32_t host; /* The building or the parking place that it belongs to or is in. */
    double length, speed;
} draft;

/* One of the caller's descriptors. */
typedef struct item {
    lw_traffic *traffic;
    const void *desc;
    const char *name;
    size_t at;
    uint32_t manner; /* Of those that will use its road. */
    lw_error *error;
} item;

static lw_status find_anchor(const item *in, const double *position, lw_roads_place place,
                             lwi_anchor *anchor)
{
    const lw_roads *roads = in->traffic->roads;
    const char *fault = lwi_point_fault(&roads->desc, lwi_point_read(position));
    if (fault)
        return lwi_fail(in->error, LW_ERROR_ARGUMENT, "%s[%zu] %s", in->name, in->at, fault);
    lw_roads_hit hit = {.place = place};
    if (place.id) {
        lwi_stop stop;
        LWI_TRY(lwi_roads_find_stop(roads, &place, in->name, in->at, &stop, in->error));
        LWI_TRY(lw_roads_positions(roads, &place, 1, hit.position));
        if (lwi_ids_find(&roads->node_ids, place.id) != LWI_NO_INDEX)
            hit.place.fraction = 0;
    } else if (lwi_roads_nearest_for(roads, in->manner, position, INFINITY, &hit) != LW_OK) {
        return lwi_fail_memory(in->error);
    } else if (!hit.place.id) {
        return lwi_fail(in->error, LW_ERROR_NOT_FOUND, "%s[%zu] needs a road, and there is none",
                        in->name, in->at);
    }
    *anchor = (lwi_anchor){lwi_point_wrap(&roads->desc, lwi_point_read(position)), hit.place,
                           lwi_point_read(hit.position)};
    return LW_OK;
}

static lw_status find_host(const item *in, uint32_t sort, uint64_t id, draft *out)
{
    return id ? lwi_traffic_find(in->traffic, sort, id, in->name, in->at, &out->host, in->error)
              : LW_OK;
}

static lw_status draft_building(const item *in, draft *out)
{
    lw_traffic_building_desc desc = building_defaults;
    LWI_TRY(lwi_desc_read(&desc, sizeof desc, in->desc, "lw_traffic_building_desc", in->error));
    LWI_TRY(lwi_check_range("reserved", desc.reserved, 0, 0, in->error));
    out->key = desc.key;
    return find_anchor(in, desc.door, desc.place, &out->anchor);
}

static lw_status draft_parking(const item *in, draft *out)
{
    lw_traffic_parking_desc desc = parking_defaults;
    LWI_TRY(lwi_desc_read(&desc, sizeof desc, in->desc, "lw_traffic_parking_desc", in->error));
    LWI_TRY(lwi_check_range("reserved", desc.reserved, 0, 0, in->error));
    LWI_TRY(find_host(in, LWI_BUILDINGS, desc.building, out));
    out->key = desc.key;
    return find_anchor(in, desc.position, desc.place, &out->anchor);
}

/* It marks its parking place as taken, against the rest of the batch. */
static lw_status draft_vehicle(const item *in, draft *out)
{
    lw_traffic_vehicle_desc desc = vehicle_defaults;
    LWI_TRY(lwi_desc_read(&desc, sizeof desc, in->desc, "lw_traffic_vehicle_desc", in->error));
    LWI_TRY(lwi_check_range("reserved", desc.reserved, 0, 0, in->error));
    LWI_TRY(lwi_check_range("length", desc.length, 0.1, 100, in->error));
    LWI_TRY(lwi_check_range("speed", desc.speed, 0.01, 1000, in->error));
    LWI_TRY(find_host(in, LWI_PARKING_PLACES, desc.parking, out));
    out->key = desc.key;
    out->length = desc.length;
    out->speed = desc.speed;
    if (out->host == LWI_NOBODY)
        return find_anchor(in, desc.position, (lw_roads_place){0}, &out->anchor);
    lwi_parking *place = &in->traffic->parking[out->host];
    if (place->vehicle != LWI_NOBODY)
        return lwi_fail(in->error, LW_ERROR_ARGUMENT, "the parking place of vehicles[%zu] is taken",
                        in->at);
    place->vehicle = 0;
    out->anchor = place->spot;
    return LW_OK;
}

static lw_status draft_traveller(const item *in, draft *out)
{
    lw_traffic_traveller_desc desc = traveller_defaults;
    LWI_TRY(lwi_desc_read(&desc, sizeof desc, in->desc, "lw_traffic_traveller_desc", in->error));
    LWI_TRY(lwi_check_range("reserved", desc.reserved, 0, 0, in->error));
    LWI_TRY(lwi_check_range("speed", desc.speed, 0.01, 1000, in->error));
    LWI_TRY(find_host(in, LWI_BUILDINGS, desc.building, out));
    out->key = desc.key;
    out->speed = desc.speed;
    if (out->host == LWI_NOBODY)
        return find_anchor(in, desc.position, (lw_roads_place){0}, &out->anchor);
    out->anchor = in->traffic->buildings[out->host].door;
    return LW_OK;
}

/* Along the road, as if it had just pulled in. */
static lwi_vec3 first_heading(const lw_traffic *traffic, const lwi_anchor *spot)
{
    lwi_vec3 to_road = lwi_way_to(traffic, spot->position, spot->road);
    return lwi_scale(lwi_right_of(traffic, spot->position, to_road),
                     traffic->desc.lane_offset < 0 ? -1 : 1);
}

void lwi_parking_enlist(lw_traffic *traffic, uint32_t parking, uint32_t building)
{
    lwi_building *owner = &traffic->buildings[building];
    traffic->parking[parking].building = building;
    traffic->parking[parking].previous = owner->last_parking;
    if (owner->last_parking == LWI_NOBODY)
        owner->first_parking = parking;
    else
        traffic->parking[owner->last_parking].next = parking;
    owner->last_parking = parking;
}

static void put(lw_traffic *traffic, uint32_t sort, uint32_t index, const draft *from)
{
    if (sort == LWI_BUILDINGS) {
        traffic->buildings[index] = (lwi_building){from->anchor, LWI_NOBODY, LWI_NOBODY, 0};
    } else if (sort == LWI_PARKING_PLACES) {
        traffic->parking[index] =
            (lwi_parking){from->anchor, LWI_NOBODY, LWI_NOBODY, LWI_NOBODY, LWI_NOBODY};
        if (from->host != LWI_NOBODY)
            lwi_parking_enlist(traffic, index, from->host);
    } else if (sort == LWI_VEHICLES) {
        traffic->vehicles[index] =
            (lwi_vehicle){from->anchor, first_heading(traffic, &from->anchor),
                          .parking = from->host, .driver = LWI_NOBODY};
        traffic->cars[index] =
            (lwi_car){.length = from->length, .top_speed = from->speed, .slot = LWI_NOBODY};
        if (from->host != LWI_NOBODY)
            traffic->parking[from->host].vehicle = index;
    } else {
        traffic->travellers[index] =
            (lwi_traveller){.spot = from->anchor,
                            .heading = first_heading(traffic, &from->anchor),
                            .speed = from->speed,
                            .inside = lwi_thing_id(traffic, LWI_BUILDINGS, from->host),
                            .vehicle = LWI_NOBODY,
                            .parking = LWI_NOBODY,
                            .slots = {LWI_NOBODY, LWI_NOBODY}};
    }
}

static lw_status draft_one(const item *in, uint32_t sort, uint32_t stride, draft *out)
{
    static lw_status (*const drafters[LWI_SORTS])(const item *, draft *) = {
        draft_building, draft_parking, draft_vehicle, draft_traveller};
    uint32_t size;
    memcpy(&size, in->desc, sizeof size);
    if (size != stride)
        return lwi_fail(in->error, LW_ERROR_ARGUMENT, "%s[%zu].size is %u, but the first's is %u",
                        in->name, in->at, size, stride);
    *out = (draft){.host = LWI_NOBODY};
    return drafters[sort](in, out);
}

static lw_status add(lw_traffic *traffic, uint32_t sort, const void *descs, size_t count,
                     uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    if (count == 0)
        return LW_OK;
    if (!descs)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is NULL", array_names[sort]);
    LWI_TRY(lwi_traffic_reserve(traffic, sort, count, error));
    draft *drafts = lwi_alloc(traffic->context, count, sizeof *drafts);
    if (!drafts)
        return lwi_fail_memory(error);
    uint32_t stride;
    memcpy(&stride, descs, sizeof stride);
    lw_status status = LW_OK;
    uint32_t manner =
        sort == LWI_VEHICLES || sort == LWI_PARKING_PLACES ? LWI_BY_VEHICLE : LWI_ON_FOOT;
    size_t drafted = 0;
    for (; drafted < count; drafted++) {
        item in = {
            traffic, (const char *)descs + drafted * stride, array_names[sort], drafted, manner,
            error};
        status = draft_one(&in, sort, stride, &drafts[drafted]);
        if (status != LW_OK)
            break;
    }
    for (size_t i = 0; i < drafted; i++) {
        if (status == LW_OK) {
            uint32_t index = lwi_ids_take(&traffic->ids[sort], drafts[i].key);
            put(traffic, sort, index, &drafts[i]);
            if (ids)
                ids[i] = lwi_thing_id(traffic, sort, index);
        } else if (sort == LWI_VEHICLES && drafts[i].host != LWI_NOBODY) {
            traffic->parking[drafts[i].host].vehicle = LWI_NOBODY;
        }
    }
    lwi_free(drafts);
    return status;
}

void lw_traffic_building_desc_init(lw_traffic_building_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &building_defaults, sizeof building_defaults);
}

void lw_traffic_parking_desc_init(lw_traffic_parking_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &parking_defaults, sizeof parking_defaults);
}

void lw_traffic_vehicle_desc_init(lw_traffic_vehicle_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &vehicle_defaults, sizeof vehicle_defaults);
}

void lw_traffic_traveller_desc_init(lw_traffic_traveller_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &traveller_defaults, sizeof traveller_defaults);
}

lw_status lw_traffic_add_buildings(lw_traffic *traffic, const lw_traffic_building_desc *buildings,
                                   size_t count, uint64_t *ids, lw_error *error)
{
    return add(traffic, LWI_BUILDINGS, buildings, count, ids, error);
}

lw_status lw_traffic_add_parking(lw_traffic *traffic, const lw_traffic_parking_desc *places,
                                 size_t count, uint64_t *ids, lw_error *error)
{
    return add(traffic, LWI_PARKING_PLACES, places, count, ids, error);
}

lw_status lw_traffic_add_vehicles(lw_traffic *traffic, const lw_traffic_vehicle_desc *vehicles,
                                  size_t count, uint64_t *ids, lw_error *error)
{
    return add(traffic, LWI_VEHICLES, vehicles, count, ids, error);
}

lw_status lw_traffic_add_travellers(lw_traffic *traffic,
                                    const lw_traffic_traveller_desc *travellers, size_t count,
                                    uint64_t *ids, lw_error *error)
{
    return add(traffic, LWI_TRAVELLERS, travellers, count, ids, error);
}

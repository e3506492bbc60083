/* Removing things, and ending the journeys that needed them. */
#include "traffic/state.h"

static void remove_parking(lw_traffic *traffic, uint32_t index)
{
    const lwi_parking *place = &traffic->parking[index];
    if (place->vehicle != LWI_NOBODY) {
        lwi_vehicle *vehicle = &traffic->vehicles[place->vehicle];
        if (vehicle->parking == index)
            vehicle->parking = LWI_NOBODY;
        else
            lwi_end_journey(traffic, vehicle->driver, LW_TRAFFIC_REMOVED);
    }
    if (place->building != LWI_NOBODY) {
        lwi_building *owner = &traffic->buildings[place->building];
        *(place->previous == LWI_NOBODY ? &owner->first_parking
                                        : &traffic->parking[place->previous].next) = place->next;
        *(place->next == LWI_NOBODY ? &owner->last_parking
                                    : &traffic->parking[place->next].previous) = place->previous;
    }
    lwi_ids_release(&traffic->ids[LWI_PARKING_PLACES], index);
}

/* Gives how many travellers are still on their way to it. */
static uint32_t remove_building(lw_traffic *traffic, uint32_t index)
{
    const lwi_building *building = &traffic->buildings[index];
    while (building->first_parking != LWI_NOBODY)
        remove_parking(traffic, building->first_parking);
    lwi_ids_release(&traffic->ids[LWI_BUILDINGS], index);
    return building->expected;
}

static void remove_vehicle(lw_traffic *traffic, uint32_t index)
{
    const lwi_vehicle *vehicle = &traffic->vehicles[index];
    if (vehicle->driver != LWI_NOBODY)
        lwi_end_journey(traffic, vehicle->driver, LW_TRAFFIC_REMOVED);
    if (vehicle->parking != LWI_NOBODY)
        traffic->parking[vehicle->parking].vehicle = LWI_NOBODY;
    lwi_ids_release(&traffic->ids[LWI_VEHICLES], index);
}

static void remove_traveller(lw_traffic *traffic, uint32_t index)
{
    lwi_end_journey(traffic, index, LW_TRAFFIC_REMOVED);
    lwi_ids_release(&traffic->ids[LWI_TRAVELLERS], index);
}

/* One pass serves all the buildings of a call. */
static void end_aimless_journeys(lw_traffic *traffic)
{
    for (uint32_t i = 0; i < traffic->ids[LWI_TRAVELLERS].used; i++) {
        uint64_t goal = traffic->travellers[i].goal;
        if (goal && lwi_ids_find(&traffic->ids[LWI_BUILDINGS], goal) == LWI_NOBODY)
            lwi_end_journey(traffic, i, LW_TRAFFIC_REMOVED);
    }
}

lw_status lw_traffic_remove(lw_traffic *traffic, const uint64_t *ids, size_t count, lw_error *error)
{
    LWI_REQUIRE(traffic, error);
    if (count)
        LWI_REQUIRE(ids, error);
    for (size_t i = 0; i < count; i++) {
        uint32_t sort = lwi_sort_of(ids[i]), index;
        if (sort == LWI_SORTS)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "ids[%zu] is not an id of traffic's", i);
        LWI_TRY(lwi_traffic_find(traffic, sort, ids[i], "ids", i, &index, error));
    }
    bool expected = false;
    for (size_t i = 0; i < count; i++) {
        uint32_t sort = lwi_sort_of(ids[i]), index = lwi_ids_find(&traffic->ids[sort], ids[i]);
        if (index == LWI_NOBODY)
            continue; /* It came twice, or went with its building. */
        if (sort == LWI_BUILDINGS)
            expected |= remove_building(traffic, index) > 0;
        else if (sort == LWI_PARKING_PLACES)
            remove_parking(traffic, index);
        else if (sort == LWI_VEHICLES)
            remove_vehicle(traffic, index);
        else
            remove_traveller(traffic, index);
    }
    if (expected)
        end_aimless_journeys(traffic);
    return LW_OK;
}

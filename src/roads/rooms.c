/* Lending working rooms to queries. */
#include "roads/room.h"

lwi_room *lwi_room_take(const lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    lwi_mutex_lock(&cache->lock);
    lwi_room *room = cache->rooms;
    if (room)
        cache->rooms = room->next;
    lwi_mutex_unlock(&cache->lock);
    if (!room)
        room = lwi_alloc_zero(roads->context, 1, sizeof *room);
    if (room)
        room->roads = roads;
    return room;
}

void lwi_room_return(lwi_room *room)
{
    if (!room)
        return;
    lwi_roads_cache *cache = room->roads->cache;
    lwi_mutex_lock(&cache->lock);
    room->next = cache->rooms;
    cache->rooms = room;
    lwi_mutex_unlock(&cache->lock);
}

bool lwi_rooms_prepare(lw_roads *roads)
{
    return roads != NULL;
}

void lwi_rooms_destroy(lwi_roads_cache *cache)
{
    for (lwi_room *room = cache->rooms, *next; room; room = next) {
        next = room->next;
        lwi_free(room->labels);
        lwi_free(room->heap);
        lwi_free(room->legs);
        lwi_free(room);
    }
}

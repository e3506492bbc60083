/* Lending working rooms to queries, and choosing when to repair the hierarchy.
 *
 * While it is out of date, queries search plainly and count their work. The one that finds that
 * this has come to the price of a repair makes the repair, and the others search on meanwhile. So a
 * host that seldom asks never pays for a hierarchy, and no query waits for another. */
#include "roads/backlog.h"
#include "roads/hierarchy.h"
#include "roads/room.h"

/* Below so many nodes a plain search is as quick. */
#define FEW_NODES 128

/* Prices, in plain searches of the whole network: of a new hierarchy, and of a repair for each
 * square root of the nodes touched, since their ways up the tree soon merge. */
#define BUILDING_PRICE 30
#define REPAIR_PRICE 0.08

/* Each refusal doubles the price of trying again, up to so many times. */
#define MOST_REFUSALS 10

static bool is_ready(const lwi_roads_cache *cache)
{
    return cache->hierarchy && cache->touched_nodes.count == 0;
}

/* The nodes that plain searches have yet to settle before a repair pays. */
static double allowance(const lw_roads *roads)
{
    const lwi_roads_cache *cache = roads->cache;
    if (cache->repairing || is_ready(cache) ||
        (!cache->hierarchy && roads->node_ids.living < FEW_NODES))
        return LWI_NEVER;
    double price = cache->hierarchy ? REPAIR_PRICE * sqrt(cache->touched_nodes.count)
                                    : BUILDING_PRICE * (double)(1u << cache->refusals);
    return price * roads->node_ids.living - (double)cache->plain_work;
}

/* The lock is held before and after, but not during the work. */
static lw_status repair(const lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    lwi_hierarchy *hierarchy = cache->hierarchy;
    cache->hierarchy = NULL;
    cache->repairing = true;
    lwi_mutex_unlock(&cache->lock);
    lw_status status = lwi_hierarchy_repair(roads, &hierarchy);
    lwi_mutex_lock(&cache->lock);
    cache->hierarchy = hierarchy;
    cache->repairing = false;
    cache->plain_work = 0;
    cache->refusals = hierarchy ? 0 : LWI_MIN(cache->refusals + 1, MOST_REFUSALS);
    lwi_backlog_clear(&cache->touched_nodes);
    return status;
}

/* Under the lock. */
static void choose_search(lwi_room *room)
{
    lwi_roads_cache *cache = room->roads->cache;
    bool usual = room->manner == LWI_ANYHOW;
    /* If it fails, a plain search gives the same answer. */
    if (usual && allowance(room->roads) <= 0)
        repair(room->roads);
    room->hierarchy = usual && is_ready(cache) ? cache->hierarchy : NULL;
    room->allowance = usual ? allowance(room->roads) : LWI_NEVER;
    room->settled = 0;
}

lwi_room *lwi_room_take(const lw_roads *roads, uint32_t manner)
{
    lwi_roads_cache *cache = roads->cache;
    lwi_mutex_lock(&cache->lock);
    lwi_room *room = cache->rooms ? cache->rooms : lwi_alloc_zero(roads->context, 1, sizeof *room);
    if (room) {
        cache->rooms = room->next;
        room->roads = roads;
        room->manner = manner;
        choose_search(room);
    }
    lwi_mutex_unlock(&cache->lock);
    return room;
}

static void count_work(const lwi_room *room)
{
    if (room->manner == LWI_ANYHOW && !is_ready(room->roads->cache))
        room->roads->cache->plain_work += room->settled;
}

void lwi_room_reconsider(lwi_room *room)
{
    lwi_mutex_lock(&room->roads->cache->lock);
    count_work(room);
    choose_search(room);
    lwi_mutex_unlock(&room->roads->cache->lock);
}

void lwi_room_return(lwi_room *room)
{
    if (!room)
        return;
    lwi_roads_cache *cache = room->roads->cache;
    lwi_mutex_lock(&cache->lock);
    count_work(room);
    room->next = cache->rooms;
    cache->rooms = room;
    lwi_mutex_unlock(&cache->lock);
}

bool lwi_rooms_prepare(lw_roads *roads)
{
    lwi_mutex_lock(&roads->cache->lock);
    lw_status status = is_ready(roads->cache) ? LW_OK : repair(roads);
    lwi_mutex_unlock(&roads->cache->lock);
    return status != LW_ERROR_MEMORY;
}

void lwi_rooms_destroy(lwi_roads_cache *cache)
{
    lwi_hierarchy_destroy(cache->hierarchy);
    for (lwi_room *room = cache->rooms, *next; room; room = next) {
        next = room->next;
        lwi_free(room->labels);
        lwi_free(room->heap);
        lwi_free(room->rows);
        lwi_free(room->trails);
        lwi_free(room->stages);
        lwi_free(room->visits);
        lwi_free(room->passages);
        lwi_free(room->legs);
        lwi_free(room);
    }
}

/* The set of overlays, by name and by place. */
#include "terrain/features/internal.h"

/* All are indexed again once the recent slots are this many times the root of the settled, which
 * makes a run of single changes cheapest. */
#define RECENT_SHARE 2.0

static lwi_extent slot_box(const void *data, uint32_t item, double *coarsest)
{
    const lwi_overlay *overlay = ((lwi_overlay *const *)data)[item];
    *coarsest = overlay ? LWI_FADED * overlay->size : 0;
    return overlay ? overlay->box : lwi_no_extent();
}

uint32_t lwi_overlays_place(const lwi_overlays *overlays, const char *name, bool *found)
{
    uint32_t low = 0, high = overlays->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (strcmp(overlays->by_name[middle]->name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *found = low < overlays->count && strcmp(overlays->by_name[low]->name, name) == 0;
    return low;
}

static lwi_overlay *namesake(const lwi_overlays *overlays, const lwi_overlay *overlay)
{
    bool found;
    uint32_t place = lwi_overlays_place(overlays, overlay->name, &found);
    return found ? overlays->by_name[place] : NULL;
}

/* Empties the slots of the overlays that have these names, or fills them again. */
static void vacate(lwi_overlays *overlays, lwi_overlay *const *list, uint32_t count, bool undo)
{
    for (uint32_t i = 0; i < count; i++) {
        lwi_overlay *old = namesake(overlays, list[i]);
        if (old)
            overlays->slots[old->slot] = undo ? old : NULL;
    }
}

static bool index_all(lw_context *context, lwi_overlays *overlays, uint32_t slot_count)
{
    lwi_overlay **packed = lwi_alloc(context, slot_count, sizeof(lwi_overlay *));
    uint32_t count = 0;
    for (uint32_t i = 0; packed && i < slot_count; i++) {
        if (overlays->slots[i])
            packed[count++] = overlays->slots[i];
    }
    lwi_box_tree tree;
    if (!packed || !lwi_box_tree_build(context, &tree, count, slot_box, packed)) {
        lwi_free(packed);
        return false;
    }
    lwi_box_tree_free(&overlays->settled);
    lwi_box_tree_free(&overlays->recent);
    lwi_free(overlays->slots);
    overlays->settled = tree;
    overlays->slots = packed;
    overlays->slot_capacity = slot_count;
    overlays->slot_count = overlays->settled_count = count;
    overlays->altitudes = lwi_no_span();
    for (uint32_t i = 0; i < count; i++) {
        packed[i]->slot = i;
        overlays->altitudes = lwi_span_join(overlays->altitudes, packed[i]->altitudes);
    }
    return true;
}

static bool index_recent(lw_context *context, lwi_overlays *overlays, uint32_t slot_count)
{
    lwi_box_tree tree;
    if (!lwi_box_tree_build(context, &tree, slot_count - overlays->settled_count, slot_box,
                            overlays->slots + overlays->settled_count))
        return false;
    lwi_box_tree_free(&overlays->recent);
    overlays->recent = tree;
    for (; overlays->slot_count < slot_count; overlays->slot_count++) {
        lwi_overlay *overlay = overlays->slots[overlays->slot_count];
        overlay->slot = overlays->slot_count;
        overlays->altitudes = lwi_span_join(overlays->altitudes, overlay->altitudes);
    }
    return true;
}

/* `removed` is in the order of names. */
static void drop_names(lwi_overlays *overlays, lwi_overlay *const *removed, uint32_t count)
{
    uint32_t kept = 0, next = 0;
    for (uint32_t i = 0; count > 0 && i < overlays->count; i++) {
        if (next < count && overlays->by_name[i] == removed[next])
            lwi_overlay_free(removed[next++]);
        else
            overlays->by_name[kept++] = overlays->by_name[i];
    }
    overlays->count -= count;
}

/* Merges from the end, so that each old name moves once. */
static void add_names(lwi_overlays *overlays, lwi_overlay *const *added, uint32_t count)
{
    uint32_t fresh = 0, total = overlays->count;
    for (uint32_t i = 0; i < count; i++)
        fresh += namesake(overlays, added[i]) == NULL;
    total += fresh;
    for (uint32_t i = count; i-- > 0;) {
        bool found;
        uint32_t place = lwi_overlays_place(overlays, added[i]->name, &found);
        lwi_overlay **after = overlays->by_name + place + found;
        if (fresh > 0)
            memmove(after + fresh, after,
                    (overlays->count - place - found) * sizeof(lwi_overlay *));
        if (found)
            lwi_overlay_free(overlays->by_name[place]);
        fresh -= !found;
        overlays->by_name[place + fresh] = added[i];
        overlays->count = place;
    }
    overlays->count = total;
}

bool lwi_overlays_change(lw_context *context, lwi_overlays *overlays, lwi_overlay *const *added,
                         uint32_t added_count, lwi_overlay *const *removed, uint32_t removed_count)
{
    uint32_t slot_count = overlays->slot_count + added_count;
    if (added_count + removed_count == 0)
        return true;
    if (!lwi_grow(context, &overlays->slots, &overlays->slot_capacity, slot_count,
                  sizeof(lwi_overlay *)) ||
        !lwi_grow(context, &overlays->by_name, &overlays->name_capacity,
                  overlays->count + added_count, sizeof(lwi_overlay *)))
        return false;
    for (uint32_t i = 0; i < added_count; i++)
        overlays->slots[overlays->slot_count + i] = added[i];
    vacate(overlays, added, added_count, false);
    vacate(overlays, removed, removed_count, false);
    uint32_t stale = slot_count - overlays->settled_count + removed_count +
                     (overlays->slot_count - overlays->count);
    bool indexed = stale > RECENT_SHARE * sqrt(overlays->settled_count)
                       ? index_all(context, overlays, slot_count)
                       : index_recent(context, overlays, slot_count);
    if (!indexed) {
        vacate(overlays, added, added_count, true);
        vacate(overlays, removed, removed_count, true);
        return false;
    }
    drop_names(overlays, removed, removed_count);
    add_names(overlays, added, added_count);
    return true;
}

void lwi_overlays_drop(lwi_overlays *overlays, const char *name)
{
    bool found;
    uint32_t place = lwi_overlays_place(overlays, name, &found);
    if (!found)
        return;
    lwi_overlay *overlay = overlays->by_name[place];
    overlays->slots[overlay->slot] = NULL;
    drop_names(overlays, &overlay, 1);
}

void lwi_overlays_free(lwi_overlays *overlays)
{
    for (uint32_t i = 0; i < overlays->count; i++)
        lwi_overlay_free(overlays->by_name[i]);
    lwi_free(overlays->slots);
    lwi_free(overlays->by_name);
    lwi_box_tree_free(&overlays->settled);
    lwi_box_tree_free(&overlays->recent);
}

static bool lies_over(const lwi_overlay *a, const lwi_overlay *b)
{
    return a->style.priority != b->style.priority ? a->style.priority > b->style.priority
                                                  : strcmp(a->name, b->name) > 0;
}

/* Keeps the list in order, and drops its lowest when it is full. */
static void insert(lwi_near_overlay *near, uint32_t *count, lwi_near_overlay item)
{
    if (*count == LWI_MOST_OVERLAYS_NEAR) {
        if (lies_over(near->overlay, item.overlay))
            return;
        memmove(near, near + 1, --*count * sizeof *near);
    }
    uint32_t place = (*count)++;
    for (; place > 0 && lies_over(near[place - 1].overlay, item.overlay); place--)
        near[place] = near[place - 1];
    near[place] = item;
}

uint32_t lwi_overlays_find(const lwi_overlays *overlays, const lwi_datum *datum,
                           const lwi_extent *box, double resolution, uint32_t flag,
                           lwi_near_overlay *near, uint32_t *listed)
{
    enum {
        CAPACITY = 4 * LWI_MOST_OVERLAYS_NEAR
    };
    lwi_hit hits[CAPACITY];
    uint32_t total = 0;
    *listed = 0;
    for (int recent = 0; recent < 2 && !overlays->hidden; recent++) {
        uint32_t found = lwi_box_tree_find(recent ? &overlays->recent : &overlays->settled, datum,
                                           box, resolution, hits, CAPACITY);
        total += found > CAPACITY ? found : 0;
        /* A list with gaps serves only a single point, which cannot be split. */
        if (found > CAPACITY && lwi_length(lwi_sub(box->most, box->least)) > 0)
            break;
        for (uint32_t i = 0; i < LWI_MIN(found, CAPACITY); i++) {
            const lwi_overlay *overlay =
                overlays->slots[hits[i].item + (recent ? overlays->settled_count : 0)];
            if (overlay && (overlay->style.flags & flag)) {
                insert(near, listed, (lwi_near_overlay){overlay, hits[i]});
                total++;
            }
        }
    }
    return total;
}

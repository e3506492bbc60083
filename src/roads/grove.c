/* Growing the trees of spans.
 *
 * A tree never changes. New lines make a new tree, which swallows those that are not much larger
 * (Bentley and Saxe 1980), so a span is rebuilt only a logarithmic number of times. */
#include "roads/grove.h"

#include "core/sort.h"
#include "roads/backlog.h"

typedef struct planting {
    const lw_roads *roads;
    lwi_tree_span *gathered;
    lwi_bounds *bounds; /* Of each that was gathered. */
    uint64_t *order, *spare;
    lwi_span_tree tree;
} planting;

static void widen(lwi_bounds *box, const lwi_bounds *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = LWI_MIN(box->low[axis], other->low[axis]);
        box->high[axis] = LWI_MAX(box->high[axis], other->high[axis]);
    }
}

static lwi_bounds span_bounds(const lw_roads *roads, const lwi_tree_span *which)
{
    lwi_span span = lwi_line_span(roads, &roads->lines[(uint32_t)which->line], which->span);
    double a[3], b[3];
    lwi_point_write(a, lwi_span_point(&roads->desc, &span, 0));
    lwi_point_write(b, lwi_span_point(&roads->desc, &span, 1));
    /* A curve strays from its chord by at most an eighth of its second derivative. */
    double bulge =
        span.angle * (span.angle * (span.radius + fabs(span.rise)) + 2 * fabs(span.rise)) / 8;
    lwi_bounds box;
    for (int axis = 0; axis < 3; axis++) {
        double rounding = 1e-14 * (fabs(a[axis]) + fabs(b[axis]) + span.radius);
        box.low[axis] = LWI_MIN(a[axis], b[axis]) - bulge - rounding;
        box.high[axis] = LWI_MAX(a[axis], b[axis]) + bulge + rounding;
    }
    return box;
}

static void plant(planting *work, size_t box_index, size_t begin, size_t end)
{
    uint64_t *order = work->order;
    lwi_bounds box = work->bounds[(uint32_t)order[begin]];
    for (size_t i = begin + 1; i < end; i++)
        widen(&box, &work->bounds[(uint32_t)order[i]]);
    work->tree.boxes[box_index] = box;
    if (end - begin <= LWI_LEAF_SPANS) {
        for (size_t i = begin; i < end; i++)
            work->tree.spans[i] = work->gathered[(uint32_t)order[i]];
        return;
    }
    int longest = 0;
    for (int axis = 1; axis < 3; axis++) {
        if (box.high[axis] - box.low[axis] > box.high[longest] - box.low[longest])
            longest = axis;
    }
    for (size_t i = begin; i < end; i++) {
        const lwi_bounds *own = &work->bounds[(uint32_t)order[i]];
        double middle = (own->low[longest] + own->high[longest]) / 2 - box.low[longest];
        order[i] = lwi_sort_item((float)middle, (uint32_t)order[i]);
    }
    lwi_sort(order + begin, work->spare, end - begin);
    size_t half = begin + (end - begin) / 2;
    plant(work, 2 * box_index, begin, half);
    plant(work, 2 * box_index + 1, half, end);
}

/* Lists the new lines' spans, or with a NULL `out` only counts them. */
static uint64_t gather_new(const lw_roads *roads, lwi_tree_span *out)
{
    const lwi_backlog *backlog = &roads->cache->new_lines;
    uint64_t count = 0;
    for (uint32_t line = lwi_backlog_first(backlog); line != LWI_NO_INDEX;
         line = lwi_backlog_next(backlog, line)) {
        if (!lwi_ids_lives(&roads->line_ids, line))
            continue;
        for (uint32_t span = 0; out && span <= roads->lines[line].bend_count; span++)
            out[count + span] = (lwi_tree_span){lwi_id_at(&roads->line_ids, line), span};
        count += roads->lines[line].bend_count + 1;
    }
    return count;
}

static void fell(lwi_grove *grove, uint32_t kept)
{
    while (grove->tree_count > kept) {
        lwi_span_tree *tree = &grove->trees[--grove->tree_count];
        grove->spans -= tree->count;
        lwi_free(tree->spans);
        lwi_free(tree->boxes);
    }
}

/* Makes one tree of the new lines and of all trees after the first `kept`. */
static void replant(planting *work, lwi_grove *grove, uint32_t kept)
{
    const lw_roads *roads = work->roads;
    size_t count = (size_t)gather_new(roads, work->gathered);
    for (uint32_t i = kept; i < grove->tree_count; i++) {
        const lwi_span_tree *old = &grove->trees[i];
        for (size_t j = 0; j < old->count; j++) {
            if (lwi_ids_find(&roads->line_ids, old->spans[j].line) != LWI_NO_INDEX)
                work->gathered[count++] = old->spans[j];
            else
                grove->dead_spans--;
        }
    }
    fell(grove, kept);
    for (size_t i = 0; i < count; i++) {
        work->bounds[i] = span_bounds(roads, &work->gathered[i]);
        work->order[i] = i;
    }
    work->tree.count = count;
    if (count)
        plant(work, 1, 0, count);
    grove->trees[grove->tree_count++] = work->tree;
    grove->spans += count;
}

static bool is_mostly_dead(const lwi_grove *grove)
{
    return grove->dead_spans > grove->spans / 2;
}

static bool take_in(const lw_roads *roads, lwi_grove *grove)
{
    uint64_t total = gather_new(roads, NULL);
    uint32_t kept = grove->tree_count;
    while (kept && (is_mostly_dead(grove) || grove->trees[kept - 1].count / 2 <= total))
        total += grove->trees[--kept].count;
    if (total == 0)
        return true;
    if (total > UINT32_MAX / 4)
        return false;
    size_t count = (size_t)total, leaves = 1;
    while (leaves * LWI_LEAF_SPANS < count)
        leaves *= 2;

    lwi_scratch scratch = {.context = roads->context};
    planting work = {.roads = roads};
    work.gathered = lwi_scratch_alloc(&scratch, count, sizeof *work.gathered);
    work.bounds = lwi_scratch_alloc(&scratch, count, sizeof *work.bounds);
    work.order = lwi_scratch_alloc(&scratch, 2 * count, sizeof *work.order);
    work.tree.spans = lwi_scratch_alloc(&scratch, count, sizeof *work.tree.spans);
    work.tree.boxes = lwi_scratch_alloc(&scratch, 2 * leaves, sizeof *work.tree.boxes);
    bool allocated = !scratch.failed;
    if (allocated) {
        work.spare = work.order + count;
        lwi_scratch_keep(&scratch, work.tree.spans);
        lwi_scratch_keep(&scratch, work.tree.boxes);
        replant(&work, grove, kept);
    }
    lwi_scratch_free(&scratch);
    return allocated;
}

bool lwi_grove_refresh(const lw_roads *roads)
{
    lwi_roads_cache *cache = roads->cache;
    if (!lwi_atomic_load(&cache->grove_stale))
        return true;
    lwi_mutex_lock(&cache->lock);
    bool fresh = !lwi_atomic_load(&cache->grove_stale);
    if (!cache->grove)
        cache->grove = lwi_alloc_zero(roads->context, 1, sizeof *cache->grove);
    if (!fresh && cache->grove && take_in(roads, cache->grove)) {
        lwi_backlog_clear(&cache->new_lines);
        lwi_flag_set(&cache->grove_stale, false);
        fresh = true;
    }
    lwi_mutex_unlock(&cache->lock);
    return fresh;
}

void lwi_grove_note_removal(lw_roads *roads, const lwi_line *line)
{
    lwi_roads_cache *cache = roads->cache;
    if (!cache->grove || cache->new_lines.next[line - roads->lines])
        return;
    cache->grove->dead_spans += line->bend_count + 1;
    if (is_mostly_dead(cache->grove))
        lwi_flag_set(&cache->grove_stale, true);
}

void lwi_grove_destroy(lwi_grove *grove)
{
    if (grove)
        fell(grove, 0);
    lwi_free(grove);
}

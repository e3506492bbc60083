/* An R-tree, packed from the top down. A node's children are found by its place alone. */
#include "terrain/features/box_tree.h"

#include "core/memory.h"
#include "core/random.h"

#define FAN LWI_TREE_FAN

/* A box that spans more copies of a wrapping map than this counts as holding too many items. */
#define MOST_TURNS 8

typedef struct entry {
    float least[3], most[3], coarsest;
    uint32_t item;
} entry;

typedef struct search {
    const lwi_box_tree *tree;
    entry box;
    lwi_hit copy, *hits;
    uint32_t count, capacity;
} search;

/* Rounding keeps order, so boxes that touch as doubles touch as floats. */
static float narrow(double x)
{
    return (float)lwi_clamp(x, -1e30, 1e30);
}

static entry entry_of(lwi_extent box, double coarsest)
{
    return (entry){{narrow(box.least.x), narrow(box.least.y), narrow(box.least.z)},
                   {narrow(box.most.x), narrow(box.most.y), narrow(box.most.z)},
                   narrow(coarsest),
                   0};
}

/* Twice the middle of a box along an axis. */
static float middle(const entry *box, int axis)
{
    return box->least[axis] + box->most[axis];
}

/* The axis along which a sample of the boxes lies furthest apart. */
static int longest_axis(const entry *entries, size_t count)
{
    int longest = 0;
    float spreads[3];
    for (int axis = 0; axis < 3; axis++) {
        float low = middle(entries, axis), high = low;
        for (size_t i = 0; i < count; i += 1 + count / FAN) {
            low = LWI_MIN(middle(&entries[i], axis), low);
            high = LWI_MAX(middle(&entries[i], axis), high);
        }
        spreads[axis] = high - low;
        longest = spreads[axis] > spreads[longest] ? axis : longest;
    }
    return longest;
}

/* Puts the `rank` lowest boxes first (Hoare 1961). */
static void select_lowest(entry *entries, ptrdiff_t count, ptrdiff_t rank, int axis)
{
    ptrdiff_t low = 0, high = count - 1;
    for (uint64_t round = 0; low < high; round++) {
        ptrdiff_t i = low, j = high;
        float pivot = middle(&entries[low + (ptrdiff_t)lwi_below((uint64_t)count, round,
                                                                 (uint32_t)(high - low + 1))],
                             axis);
        while (i <= j) {
            while (middle(&entries[i], axis) < pivot)
                i++;
            while (middle(&entries[j], axis) > pivot)
                j--;
            if (i <= j) {
                entry spare = entries[i];
                entries[i++] = entries[j];
                entries[j--] = spare;
            }
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
}

/* Halves the boxes again and again, each time between two whole nodes. */
static void arrange(entry *entries, size_t count)
{
    if (count <= FAN)
        return;
    size_t half = FAN;
    while (2 * half < count)
        half *= 2;
    select_lowest(entries, (ptrdiff_t)count, (ptrdiff_t)half, longest_axis(entries, count));
    arrange(entries, half);
    arrange(entries + half, count - half);
}

static void put(lwi_tree_node *level, uint32_t place, const entry *box)
{
    lwi_tree_node *node = &level[place / FAN];
    for (int axis = 0; axis < 3; axis++) {
        node->least[axis][place % FAN] = box->least[axis];
        node->most[axis][place % FAN] = box->most[axis];
    }
    node->coarsest[place % FAN] = box->coarsest;
}

static entry cover(const lwi_tree_node *node)
{
    entry box = entry_of(lwi_no_extent(), 0);
    for (int k = 0; k < FAN && node->coarsest[k] > 0; k++) {
        for (int axis = 0; axis < 3; axis++) {
            box.least[axis] = LWI_MIN(box.least[axis], node->least[axis][k]);
            box.most[axis] = LWI_MAX(box.most[axis], node->most[axis][k]);
        }
        box.coarsest = LWI_MAX(box.coarsest, node->coarsest[k]);
    }
    return box;
}

bool lwi_box_tree_build(lw_context *context, lwi_box_tree *tree, uint32_t count, lwi_item_fn *item,
                        const void *data)
{
    *tree = (lwi_box_tree){0};
    if (count == 0)
        return true;
    lwi_box_tree made = {.whole = lwi_no_extent()};
    uint32_t nodes = 0, width = count;
    do {
        made.first[made.levels++] = nodes;
        width = (width - 1) / FAN + 1;
        nodes += width;
    } while (width > 1);
    entry *entries = lwi_alloc(context, count, sizeof *entries);
    if (entries)
        made.nodes = lwi_alloc_zero(context, nodes, sizeof *made.nodes + FAN * sizeof *made.items);
    if (!made.nodes) {
        lwi_free(entries);
        return false;
    }
    made.items = (uint32_t *)(made.nodes + nodes);

    for (uint32_t i = 0; i < count; i++) {
        double coarsest = INFINITY;
        lwi_extent box = item(data, i, &coarsest);
        lwi_extend(&made.whole, box.least, box.most);
        entries[i] = entry_of(box, LWI_MAX(coarsest, 1e-9));
        entries[i].item = i;
    }
    arrange(entries, count);
    for (uint32_t i = 0; i < count; i++) {
        made.items[i] = entries[i].item;
        put(made.nodes, i, &entries[i]);
    }
    for (uint32_t level = 1; level < made.levels; level++) {
        for (uint32_t i = made.first[level - 1]; i < made.first[level]; i++) {
            entry box = cover(&made.nodes[i]);
            put(made.nodes + made.first[level], i - made.first[level - 1], &box);
        }
    }
    lwi_free(entries);
    *tree = made;
    return true;
}

void lwi_box_tree_free(lwi_box_tree *tree)
{
    lwi_free(tree->nodes);
    *tree = (lwi_box_tree){0};
}

/* A bit for each child that touches the box. It has no branch, so compilers vectorise it. */
static uint32_t touching(const lwi_tree_node *node, entry box)
{
    static const uint32_t bits[FAN] = {1,   2,   4,    8,    16,   32,   64,    128,
                                       256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint32_t mask = 0;
#pragma GCC unroll 1
    for (int k = 0; k < FAN; k++) {
        uint32_t touches = (node->least[0][k] <= box.most[0]) & (node->most[0][k] >= box.least[0]) &
                           (node->least[1][k] <= box.most[1]) & (node->most[1][k] >= box.least[1]) &
                           (node->least[2][k] <= box.most[2]) & (node->most[2][k] >= box.least[2]) &
                           (node->coarsest[k] > box.coarsest);
        mask |= (0 - touches) & bits[k];
    }
    return mask;
}

static void descend(search *s, uint32_t level, uint32_t node)
{
    uint32_t mask = touching(&s->tree->nodes[s->tree->first[level] + node], s->box);
    for (; mask && s->count <= s->capacity; mask &= mask - 1) {
        /* A power of two's exponent is its bit's place. */
        uint32_t child = node * FAN + (lwi_float_bits((float)(mask & (0 - mask))) >> 23) - 127;
        if (level > 0) {
            descend(s, level - 1, child);
        } else if (s->count++ < s->capacity) {
            s->copy.item = s->tree->items[child];
            s->hits[s->count - 1] = s->copy;
        }
    }
}

/* How many copies of the map along one axis may touch a range, and the first of them. */
static int copies(double period, double nearest, double farthest, double *first)
{
    *first = period > 0 ? ceil(nearest / period) : 0;
    if (!(fabs(*first) < 1e7))
        return farthest - nearest > MOST_TURNS * period ? MOST_TURNS + 1 : 0;
    return period > 0 ? (int)lwi_clamp(floor(farthest / period) - *first + 1, 0, MOST_TURNS + 1)
                      : 1;
}

uint32_t lwi_box_tree_find(const lwi_box_tree *tree, const lwi_datum *datum, const lwi_extent *box,
                           double resolution, lwi_hit *hits, uint32_t capacity)
{
    if (!tree->nodes)
        return 0;
    search s = {.tree = tree, .hits = hits, .capacity = capacity};
    if (datum->period_x == 0 && datum->period_z == 0) {
        if (lwi_extents_touch(&tree->whole, box)) {
            s.box = entry_of(*box, LWI_MAX(resolution, 0));
            descend(&s, tree->levels - 1, 0);
        }
        return s.count;
    }
    lwi_vec3 nearest = lwi_sub(box->least, tree->whole.most);
    lwi_vec3 farthest = lwi_sub(box->most, tree->whole.least);
    double first_x, first_z;
    int along_x = copies(datum->period_x, nearest.x, farthest.x, &first_x);
    int along_z = copies(datum->period_z, nearest.z, farthest.z, &first_z);
    if (along_x > MOST_TURNS || along_z > MOST_TURNS) {
        for (uint32_t i = 0; i < capacity; i++)
            hits[i] = (lwi_hit){0, 0, 0};
        return capacity + 1;
    }
    for (int z = 0; z < along_z; z++) {
        for (int x = 0; x < along_x; x++) {
            s.copy = (lwi_hit){0, (float)(first_x + x), (float)(first_z + z)};
            lwi_vec3 shift = lwi_hit_shift(datum, s.copy);
            s.box = entry_of((lwi_extent){lwi_sub(box->least, shift), lwi_sub(box->most, shift)},
                             LWI_MAX(resolution, 0));
            descend(&s, tree->levels - 1, 0);
        }
    }
    return s.count;
}

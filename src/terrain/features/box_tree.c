/* A packed R-tree (Kamel and Faloutsos 1993). A node's children are found by its place alone. */
#include "terrain/features/box_tree.h"

#include "core/memory.h"
#include "core/sort.h"

#define FAN LWI_TREE_FAN

/* A box that spans more copies of a wrapping map than this counts as holding too many items. */
#define MOST_TURNS 8

typedef struct entry {
    float least[3], most[3], coarsest;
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
                   narrow(coarsest)};
}

static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

/* Thirty of the sixty bits of a box's place along the curve. */
static uint64_t morton(const entry *box, const entry *whole, double scale, int shift)
{
    uint32_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        double at = (0.5 * box->least[axis] + 0.5 * box->most[axis] - whole->least[axis]) * scale;
        code |= spread((uint32_t)lwi_clamp(at, 0, 0xfffff) >> shift & 1023) << axis;
    }
    return code;
}

static void sort_entries(const lwi_box_tree *tree, const entry *entries, uint64_t *order,
                         uint32_t count)
{
    lwi_vec3 span = lwi_sub(tree->whole.most, tree->whole.least);
    double scale = 0xfffff / LWI_MAX(LWI_MAX(span.x, span.y), LWI_MAX(span.z, 1e-9));
    entry whole = entry_of(tree->whole, 0);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i;
    for (int shift = 0; shift <= 10 && count > FAN; shift += 10) {
        for (uint32_t i = 0; i < count; i++) {
            uint32_t item = (uint32_t)order[i];
            order[i] = morton(&entries[item], &whole, scale, shift) << 32 | item;
        }
        lwi_sort(order, order + count, count);
    }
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
    uint64_t *order = lwi_alloc(context, count, 2 * sizeof *order + sizeof(entry));
    if (order)
        made.nodes = lwi_alloc_zero(context, nodes, sizeof *made.nodes + FAN * sizeof *made.items);
    if (!made.nodes) {
        lwi_free(order);
        return false;
    }
    made.items = (uint32_t *)(made.nodes + nodes);
    entry *entries = (entry *)(order + 2 * (size_t)count);
    for (uint32_t i = 0; i < count; i++) {
        double coarsest = INFINITY;
        lwi_extent box = item(data, i, &coarsest);
        lwi_extend(&made.whole, box.least, box.most);
        entries[i] = entry_of(box, LWI_MAX(coarsest, 1e-9));
    }
    sort_entries(&made, entries, order, count);
    for (uint32_t i = 0; i < count; i++) {
        made.items[i] = (uint32_t)order[i];
        put(made.nodes, i, &entries[made.items[i]]);
    }
    for (uint32_t level = 1; level < made.levels; level++) {
        for (uint32_t i = made.first[level - 1]; i < made.first[level]; i++) {
            entry box = cover(&made.nodes[i]);
            put(made.nodes + made.first[level], i - made.first[level - 1], &box);
        }
    }
    lwi_free(order);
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
    search s = {.tree = tree, .hits = hits, .capacity = capacity};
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

/* The tree over a plane's modifiers. It is made anew when any come or go. */
#include "circuit/plane_state.h"
#include "core/memory.h"
#include "core/sort.h"

/* A coordinate has 30 bits of sixteenths of a metre, which span five Earths before they repeat. */
#define STEPS_A_METRE 16
#define WORDS 3
#define BITS_A_WORD 10

/* A key tells apart squares of 512 m, and repeats after 524 km. */
#define KEY_SHIFT 13

/* A node's unused children lie here, beyond any reach, and its square is still a float. */
#define NOWHERE 1e18f

static size_t nodes_over(size_t children)
{
    return (children + LWI_PLANE_FAN - 1) / LWI_PLANE_FAN;
}

bool lwi_plane_index_reserve(lw_context *context, lwi_plane_index *index, size_t modifiers)
{
    size_t nodes = modifiers ? modifiers / (LWI_PLANE_FAN - 1) + LWI_PLANE_LEVELS : 0;
    return lwi_grow(context, &index->nodes, &index->node_capacity, nodes, sizeof *index->nodes) &&
           lwi_grow(context, &index->order, &index->order_capacity, modifiers,
                    sizeof *index->order) &&
           lwi_grow(context, &index->keys, &index->key_capacity, 2 * modifiers,
                    sizeof *index->keys);
}

void lwi_plane_index_free(lwi_plane_index *index)
{
    lwi_free(index->nodes);
    lwi_free(index->order);
    lwi_free(index->keys);
}

float lwi_disc_reach(const lwi_disc *disc)
{
    const double *at = disc->centre;
    return (float)(disc->radius + 1e-6 * disc->radius +
                   2e-7 * (fabs(at[0]) + fabs(at[1]) + fabs(at[2])));
}

/* Ten bits, each followed by two zeros. */
static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000ffu;
    bits = (bits | bits << 8) & 0x0300f00fu;
    bits = (bits | bits << 4) & 0x030c30c3u;
    return (bits | bits << 2) & 0x09249249u;
}

static uint64_t morton_word(const double *centre, int shift)
{
    uint32_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t steps = (uint64_t)(int64_t)(centre[axis] * STEPS_A_METRE);
        code |= spread(steps >> shift & ((1u << BITS_A_WORD) - 1)) << axis;
    }
    return code;
}

uint32_t lwi_disc_key(const lwi_disc *disc)
{
    return (uint32_t)morton_word(disc->centre, KEY_SHIFT);
}

static void sort_modifiers(const lwi_plane *plane, lwi_plane_index *index)
{
    size_t count = 0;
    for (uint32_t i = 0; i < plane->modifier_ids.used; i++) {
        if (lwi_ids_lives(&plane->modifier_ids, i))
            index->keys[count++] = i;
    }
    for (int word = 0; word < WORDS; word++) {
        for (size_t i = 0; i < count; i++) {
            uint32_t modifier = (uint32_t)index->keys[i];
            index->keys[i] = morton_word(plane->modifiers[modifier].disc.centre, word * BITS_A_WORD)
                                 << 32 |
                             modifier;
        }
        lwi_sort(index->keys, index->keys + count, count);
    }
    for (size_t i = 0; i < count; i++)
        index->order[i] = (uint32_t)index->keys[i];
}

/* `disc` is NULL for an unused child. */
static void hold_disc(lwi_plane_node *leaf, size_t child, const lwi_disc *disc)
{
    for (int axis = 0; axis < 3; axis++)
        leaf->discs.centre[axis][child] = disc ? lwi_tidy(disc->centre[axis]) : NOWHERE;
    leaf->discs.reach[child] = disc ? lwi_disc_reach(disc) : 0;
}

static void hold_nothing(lwi_plane_node *node, size_t child)
{
    for (int axis = 0; axis < 3; axis++) {
        node->boxes.least[axis][child] = NOWHERE;
        node->boxes.most[axis][child] = -NOWHERE;
    }
}

static void hold_node(lwi_plane_node *node, size_t child, const lwi_plane_node *below, bool is_leaf)
{
    for (int axis = 0; axis < 3; axis++) {
        float *least = &node->boxes.least[axis][child], *most = &node->boxes.most[axis][child];
        for (int i = 0; i < LWI_PLANE_FAN; i++) {
            if (!is_leaf) {
                *least = LWI_MIN(*least, below->boxes.least[axis][i]);
                *most = LWI_MAX(*most, below->boxes.most[axis][i]);
            } else if (below->discs.reach[i] > 0) {
                *least = LWI_MIN(*least, below->discs.centre[axis][i] - below->discs.reach[i]);
                *most = LWI_MAX(*most, below->discs.centre[axis][i] + below->discs.reach[i]);
            }
        }
    }
}

void lwi_plane_index_build(const lwi_plane *plane, lwi_plane_index *index)
{
    size_t children = plane->modifier_ids.living, first = 0;
    index->levels = 0;
    if (!children)
        return;
    sort_modifiers(plane, index);
    do {
        uint32_t level = index->levels++;
        size_t nodes = nodes_over(children);
        index->first[level] = (uint32_t)first;
        for (size_t i = 0; i < nodes * LWI_PLANE_FAN; i++) {
            lwi_plane_node *node = &index->nodes[first + i / LWI_PLANE_FAN];
            size_t child = i % LWI_PLANE_FAN;
            if (level == 0) {
                hold_disc(node, child,
                          i < children ? &plane->modifiers[index->order[i]].disc : NULL);
                continue;
            }
            hold_nothing(node, child);
            if (i < children)
                hold_node(node, child, &index->nodes[index->first[level - 1] + i], level == 1);
        }
        first += nodes;
        children = nodes;
    } while (children > 1);
}

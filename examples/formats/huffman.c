#include "huffman.h"

#include <string.h>

const uint8_t huffman_header_order[HEADER_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                      11, 4,  12, 3, 13, 2, 14, 1, 15};

void huffman_fixed_lengths(uint8_t literals[FIXED_LITERAL_SYMBOLS],
                           uint8_t distances[FIXED_DISTANCE_SYMBOLS])
{
    memset(literals, 8, FIXED_LITERAL_SYMBOLS);
    memset(literals + 144, 9, 256 - 144);
    memset(literals + 256, 7, 280 - 256);
    memset(distances, 5, FIXED_DISTANCE_SYMBOLS);
}

/* Lists the symbols in use, rarest first. Unused ones make up the two that a tree needs. */
static uint32_t sort_by_count(const uint32_t *counts, uint32_t symbols, uint16_t *order)
{
    uint32_t in_use = 0, listed = 0;
    for (uint32_t s = 0; s < symbols; s++)
        in_use += counts[s] > 0;
    for (uint32_t s = 0; s < symbols; s++) {
        if (counts[s] == 0 && in_use++ >= 2)
            continue;
        uint32_t at = listed++;
        for (; at > 0 && counts[order[at - 1]] > counts[s]; at--)
            order[at] = order[at - 1];
        order[at] = (uint16_t)s;
    }
    return listed;
}

/* Huffman's algorithm on two queues, the sorted leaves and the nodes made so far. Gives each
 * leaf's depth and returns the greatest. */
static uint32_t tree_depths(uint32_t *weight, uint32_t leaves, uint16_t *depth)
{
    uint16_t parent[2 * FIXED_LITERAL_SYMBOLS] = {0};
    uint32_t leaf = 0, inner = leaves, root = 2 * leaves - 2, deepest = 0;
    for (uint32_t node = leaves; node <= root; node++) {
        weight[node] = 0;
        for (int side = 0; side < 2; side++) {
            int take_leaf = leaf < leaves && (inner == node || weight[leaf] <= weight[inner]);
            uint32_t child = take_leaf ? leaf++ : inner++;
            weight[node] += weight[child];
            parent[child] = (uint16_t)node;
        }
    }
    depth[root] = 0;
    for (uint32_t node = root; node-- > 0;) {
        depth[node] = (uint16_t)(depth[parent[node]] + 1);
        deepest = depth[node] > deepest ? depth[node] : deepest;
    }
    return deepest;
}

void huffman_choose_lengths(const uint32_t *counts, uint32_t symbols, uint32_t max_bits,
                            uint8_t *lengths)
{
    uint16_t order[FIXED_LITERAL_SYMBOLS] = {0}, depth[2 * FIXED_LITERAL_SYMBOLS] = {0};
    uint32_t weight[2 * FIXED_LITERAL_SYMBOLS] = {0};
    uint32_t leaves = sort_by_count(counts, symbols, order);
    /* A tree that is too deep is flattened by treating the rarest symbols as less rare. */
    for (uint32_t least = 1;; least *= 2) {
        for (uint32_t i = 0; i < leaves; i++)
            weight[i] = counts[order[i]] > least ? counts[order[i]] : least;
        if (tree_depths(weight, leaves, depth) <= max_bits)
            break;
    }
    memset(lengths, 0, symbols);
    for (uint32_t i = 0; i < leaves; i++)
        lengths[order[i]] = (uint8_t)depth[i];
}

void huffman_assign_codes(const uint8_t *lengths, uint32_t symbols, uint16_t *codes)
{
    uint32_t count[MAX_CODE_BITS + 1] = {0}, next[MAX_CODE_BITS + 1] = {0};
    for (uint32_t s = 0; s < symbols; s++)
        count[lengths[s]]++;
    for (uint32_t bits = 2; bits <= MAX_CODE_BITS; bits++)
        next[bits] = (next[bits - 1] + count[bits - 1]) << 1;
    for (uint32_t s = 0; s < symbols; s++) {
        uint32_t code = next[lengths[s]]++, reversed = 0;
        for (uint32_t bit = 0; bit < lengths[s]; bit++)
            reversed = reversed << 1 | (code >> bit & 1);
        codes[s] = (uint16_t)reversed;
    }
}

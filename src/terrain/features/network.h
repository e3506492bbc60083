/* The rivers of a planet and its regions as one graph, from which the reaches are made. */
#ifndef LWI_NETWORK_H
#define LWI_NETWORK_H

#include "terrain/features/internal.h"

/* Metres. A narrower brook meanders and fades as if it were this wide, so that it still shows
 * between samples a metre apart. */
#define LWI_LEAST_SIZE 1.4

/* Meanders are 10 to 14 widths long (Leopold and Wolman 1960), and somewhat more here, where they
 * cannot loop back. */
#define LWI_WAVE_WIDTHS 14.0

enum {
    LWI_NODE_JOINT = 1,   /* A river's last node, at the same place as the next one's first. */
    LWI_NODE_LOOSE = 2,   /* Its river runs on into the waters of another source. */
    LWI_NODE_DROWNED = 4, /* In a lake or the sea. */
    LWI_NODE_GONE = 8,    /* Another source has this place. */
    LWI_NODE_FED = 16     /* Another node runs into it. */
};

/* Lengths are in metres. */
typedef struct lwi_river_node {
    lwi_vec3 at;
    uint32_t next; /* Downstream, or LW_NO_INDEX. */
    uint32_t source, flags;
    /* Lists the last nodes before a confluence: 1 + the first's index there, then 1 + the next's.
     */
    uint32_t first_arm, next_arm;
    float width, depth, speed;
    float level;    /* The line's own, until the network is graded. */
    float least;    /* The level of any lake or sea that it must not fall below. */
    float ground;   /* The coarse ground's altitude here. */
    float sides[2]; /* The same half way up each of the valley's sides. */
    float spacing;  /* Of its source's cells. */
    float slopes;   /* How wide the valley's sides are. */
    float pool;     /* How far upstream the water stays at this level. */
} lwi_river_node;

typedef struct lwi_network {
    lwi_features *features;
    lwi_river_node *nodes;
    uint32_t count;
    size_t capacity;
    bool failed; /* Memory was short. */
} lwi_network;

/* The steps, in order. `planet` is the source's own: the planet, or its region. */
void lwi_network_add(lwi_network *network, const lw_planet *planet, uint32_t source);
void lwi_network_join(lwi_network *network);
void lwi_network_grade(lwi_network *network);
void lwi_network_to_reaches(lwi_network *network, uint64_t seed);

/* The flood plain's height over the water. A channel is full at about a third over its mean. */
static inline float lwi_bank_over(const lwi_river_node *node)
{
    return 0.25f + 0.35f * node->depth;
}

static inline double lwi_node_step(const lwi_network *network, const lwi_river_node *node)
{
    return lwi_length(
        lwi_datum_offset(&network->features->datum, node->at, network->nodes[node->next].at));
}

#endif

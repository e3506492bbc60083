/* Random networks under random changes, and plain answers to hold the library's against. */
#ifndef MODEL_H
#define MODEL_H

#include "test.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <world/roads.h>

#define SECOND INT64_C(1000000)
#define NEVER (INT64_MAX / 4)

enum {
    TIED = 1,
    ONE_WAYS = 2,
    TANGLED = 4,
    BENT = 8
};

typedef struct model {
    lw_roads *roads;
    uint64_t seed, draws;
    unsigned style;
    /* As of the last model_look(). */
    lw_roads_node *nodes;
    lw_roads_line *lines;
    size_t node_count, line_count;
    uint32_t indexes;       /* Every node's index is below this. */
    uint32_t *first, *next; /* Lists of line ends, each 2 * line + side + 1, by node index. */
} model;

/* A jittered square of so many nodes a side, 100 m apart, with some lines missing. It has loops,
 * parallel lines and nodes at one position. A TANGLED one has as many lines again, to anywhere. */
model model_make(lw_context *context, uint64_t seed, uint32_t side, unsigned style);
void model_free(model *net);
void model_look(model *net);

double model_chance(model *net);
size_t model_pick(model *net, size_t count);
lw_roads_place model_place(model *net);

/* Makes a few changes of one random sort, and looks. */
void model_change(model *net);

/* Dijkstra's times from each node to a place, by node index. For free(). */
int64_t *model_times_to(const model *net, lw_roads_place goal);
int64_t model_time(const model *net, lw_roads_place from, lw_roads_place to, const int64_t *times);

/* The library's route has Dijkstra's time, is unbroken, and settles ties as documented. */
void model_check_route(const model *net, lw_roads_place from, lw_roads_place to,
                       const int64_t *times);

lw_roads *make_roads(const lw_roads_desc *desc);
uint64_t add_node(lw_roads *roads, double x, double y, double z);
lw_roads_line_desc line_between(uint64_t from, uint64_t to);
uint64_t add_line(lw_roads *roads, lw_roads_line_desc desc);
lw_roads_line get_line(const lw_roads *roads, uint64_t id);
lw_roads *reloaded(const lw_roads *roads);

static inline double gap(const double *a, const double *b)
{
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

#endif

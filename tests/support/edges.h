/* Whether triangles join: their edges, matched by the exact positions of their ends. */
#ifndef TEST_EDGES_H
#define TEST_EDGES_H

#include <stdlib.h>

#include "test.h"

/* An array of these has each triangle's three in a row. */
typedef struct test_edge {
    double from[3], to[3];
} test_edge;

static inline int test_edge_order(const void *a, const void *b)
{
    const test_edge *first = a, *second = b;
    for (int i = 0; i < 3; i++) {
        if (first->from[i] != second->from[i])
            return first->from[i] < second->from[i] ? -1 : 1;
        if (first->to[i] != second->to[i])
            return first->to[i] < second->to[i] ? -1 : 1;
    }
    return 0;
}

/* Expects no edge twice, and gives those that no triangle runs the other way. It sorts `edges`. */
static inline test_edge *test_open_edges(test_edge *edges, size_t count, size_t *open_count)
{
    test_edge *open = test_alloc(count, sizeof *open);
    qsort(edges, count, sizeof *edges, test_edge_order);
    *open_count = 0;
    for (size_t i = 0; i < count; i++) {
        const double *a = edges[i].from, *b = edges[i].to;
        test_edge back = {{b[0], b[1], b[2]}, {a[0], a[1], a[2]}};
        EXPECT(i == 0 || test_edge_order(&edges[i - 1], &edges[i]) != 0,
               "two triangles run along the edge from %g, %g, %g", a[0], a[1], a[2]);
        if (!bsearch(&back, edges, count, sizeof *edges, test_edge_order))
            open[(*open_count)++] = edges[i];
    }
    return open;
}

#endif

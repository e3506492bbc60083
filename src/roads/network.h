/* The network's fields.
 *
 * Times are counted in ticks of a millisecond. They are whole numbers held in doubles, whose sums
 * are exact below 2^53, and whose infinity stands for no way at all. */
#ifndef LWI_ROADS_NETWORK_H
#define LWI_ROADS_NETWORK_H

#include "core/error.h"
#include "core/ids.h"
#include "core/maths.h"
#include "core/memory.h"
#include "core/thread.h"
#include "core/vec3.h"

#include <world/roads.h>

#define LWI_TICK 1000 /* Microseconds. */
#define LWI_NEVER ((double)INFINITY)
#define LWI_LINE_FLAGS (LW_ROADS_ONE_WAY | LW_ROADS_FOOTPATH)

typedef struct lwi_node {
    lwi_vec3 position;
    uint32_t first_end, last_end; /* A list of line ends, each 2 * line + side; oldest first. */
    uint32_t degree;
    uint32_t circuit;     /* A label. */
    uint32_t next_queued; /* While circuits are being traced. */
} lwi_node;

typedef struct lwi_line {
    uint32_t node[2];
    uint32_t next_end[2], previous_end[2];
    double ticks, length;
    uint32_t flags, kind;
    uint32_t bend_count, cell_count;
    /* One block, or NULL: the bends' x, y, z, then their metres from the start, then the cells. */
    double *shape;
} lwi_line;

typedef struct lwi_circuit {
    uint32_t size;  /* Nodes. */
    uint32_t first; /* Its lowest node; or, in a free label, the next free one. */
} lwi_circuit;

/* Indexes that wait for an index to catch up with them, each listed once. */
typedef struct lwi_backlog {
    uint32_t *next; /* For each index; 0 if it is not listed. See backlog.h. */
    size_t capacity, known;
    uint32_t first, count;
} lwi_backlog;

/* What queries may change, though they hold the network const. A change to the network has it to
 * itself, so whatever is up to date stays so for as long as any query runs. */
typedef struct lwi_roads_cache {
    lwi_mutex lock;

    lwi_circuit *circuits; /* By label; as many as there are nodes. */
    size_t circuit_capacity;
    uint32_t labels_used, free_label;
    uint64_t circuit_effort; /* Steps spent on keeping them since anyone asked. */
    lwi_atomic circuits_stale, circuits_asked;

    struct lwi_grove *grove; /* For what is near; NULL until it is needed. */
    lwi_backlog new_lines;
    lwi_atomic grove_stale;

    struct lwi_hierarchy *hierarchy; /* For routes; NULL until it pays. */
    lwi_backlog touched_nodes;
    bool repairing;
    uint32_t refusals;      /* Times running that a hierarchy could not be had. */
    uint64_t plain_work;    /* Nodes settled by plain searches since the last repair. */
    struct lwi_room *rooms; /* Those that no query is using. */
} lwi_roads_cache;

struct lw_roads {
    lw_context *context;
    lw_roads_desc desc;
    lwi_ids node_ids, line_ids;
    lwi_node *nodes;
    lwi_line *lines;
    size_t node_capacity, line_capacity;
    double total_ticks;
    uint64_t revision, layout_revision;
    lwi_roads_cache *cache;
};

/* A place, with its id looked up. One at the very end of a line is that end's node. */
typedef struct lwi_stop {
    uint32_t node, line; /* One of them is LWI_NO_INDEX. */
    double fraction;
} lwi_stop;

/* A way out of a node, with all that a route needs to know of its line. */
typedef struct lwi_arc {
    double ticks, length;
    uint64_t line;
    uint32_t node;     /* Where it leads. */
    uint16_t side;     /* Of the line, where it starts. */
    uint16_t in_front; /* In a hierarchy, the place of `node`; or LWI_BELOW. */
} lwi_arc;

static inline uint32_t lwi_next_end(const lw_roads *roads, uint32_t end)
{
    return roads->lines[end >> 1].next_end[end & 1];
}

/* The node at the other end of the line. */
static inline uint32_t lwi_far_node(const lw_roads *roads, uint32_t end)
{
    return roads->lines[end >> 1].node[~end & 1];
}

static inline lwi_arc lwi_arc_from(const lw_roads *roads, uint32_t end)
{
    const lwi_line *line = &roads->lines[end >> 1];
    return (lwi_arc){line->ticks,
                     line->length,
                     lwi_id_at(&roads->line_ids, end >> 1),
                     lwi_far_node(roads, end),
                     end & 1,
                     0};
}

/* Whether a line can be travelled from this side of it. */
static inline bool lwi_line_leaves(const lwi_line *line, uint32_t side)
{
    return side == 0 || !(line->flags & LW_ROADS_ONE_WAY);
}

/* Who is travelling. The hierarchy knows only the first, so the others search plainly. */
enum {
    LWI_ANYHOW,
    LWI_BY_VEHICLE, /* Never on a footpath. */
    LWI_ON_FOOT     /* Either way along any line, and never faster than a walk. */
};

#define LWI_WALKING_PACE (1000 / 1.4) /* Ticks a metre. */
/* Ticks. So many more for each line of the largest network still add up exactly. */
#define LWI_LONGEST_WALK 1e8

/* A line with the time and the flags that it has for one who travels so. */
static inline lwi_line lwi_line_for(const lwi_line *line, uint32_t manner)
{
    lwi_line seen = *line;
    if (manner == LWI_BY_VEHICLE && line->flags & LW_ROADS_FOOTPATH)
        seen.ticks = LWI_NEVER;
    if (manner == LWI_ON_FOOT) {
        double walk = LWI_MIN(ceil(LWI_WALKING_PACE * line->length), LWI_LONGEST_WALK);
        seen.ticks = LWI_MAX(line->ticks, walk);
        seen.flags = 0;
    }
    return seen;
}

static inline double *lwi_line_marks(const lwi_line *line)
{
    return line->shape + 3 * (size_t)line->bend_count;
}

static inline uint32_t *lwi_line_cells(const lwi_line *line)
{
    return (uint32_t *)(line->shape + 4 * (size_t)line->bend_count);
}

/* Ticks from the line's start to a point on it. */
static inline double lwi_ticks_at(const lwi_line *line, double fraction)
{
    return floor(fraction * line->ticks + 0.5);
}

static inline int64_t lwi_ticks_time(double ticks)
{
    return ticks < LWI_NEVER ? (int64_t)ticks * LWI_TICK : LW_ROADS_NO_ROUTE;
}

/* Whether a line is taken before another that is just as good. */
static inline bool lwi_line_precedes(const lw_roads *roads, uint32_t a, uint32_t b)
{
    const lwi_ids *ids = &roads->line_ids;
    uint64_t key_a = ids->slots[a].key, key_b = ids->slots[b].key;
    return key_a != key_b ? key_a < key_b : lwi_id_at(ids, a) < lwi_id_at(ids, b);
}

/* network.c. Once room is reserved, nothing else here can fail. */
lw_status lwi_roads_reserve(lw_roads *roads, size_t nodes, size_t lines, lw_error *error);
uint32_t lwi_roads_put_node(lw_roads *roads, lwi_vec3 position, uint64_t key);
/* The line takes over the draft's shape. */
uint32_t lwi_roads_put_line(lw_roads *roads, const lwi_line *draft, uint64_t key);
void lwi_roads_attach_end(lw_roads *roads, uint32_t end);
void lwi_roads_drop_line(lw_roads *roads, uint32_t index);
void lwi_roads_drop_node(lw_roads *roads, uint32_t index);
void lwi_roads_touch_line(lw_roads *roads, const lwi_line *line);

/* reading.c. `name` and `at` say which of the caller's places it is. */
lw_status lwi_roads_find_stop(const lw_roads *roads, const lw_roads_place *place, const char *name,
                              size_t at, lwi_stop *stop, lw_error *error);

/* pairs.c. As lw_roads_route(). A vehicle's ends must not be on footpaths. */
lw_status lwi_roads_route_for(const lw_roads *roads, uint32_t manner, const lw_roads_place *from,
                              const lw_roads_place *to, lw_roads_leg *legs, size_t capacity,
                              size_t *count, int64_t *time, lw_error *error);

/* nearest.c. As lw_roads_nearest() for one position, among the lines that are open to a manner. */
lw_status lwi_roads_nearest_for(const lw_roads *roads, uint32_t manner, const double *position,
                                double reach, lw_roads_hit *hit);

/* changes.c */
lw_status lwi_roads_check_total(const lw_roads *roads, double more_ticks, lw_error *error);

/* circuits.c. A join comes before its line is attached, and a cut after it is detached. */
void lwi_circuits_add_node(lw_roads *roads, uint32_t node);
void lwi_circuits_drop_node(lw_roads *roads, uint32_t node);
void lwi_circuits_join(lw_roads *roads, uint32_t a, uint32_t b);
void lwi_circuits_cut(lw_roads *roads, uint32_t a, uint32_t b);
void lwi_circuits_refresh(const lw_roads *roads);
/* True only if it is known, at no cost, that two nodes are in different circuits. */
bool lwi_circuits_part(const lw_roads *roads, uint32_t a, uint32_t b);

/* Sets a flag that other threads read. */
static inline void lwi_flag_set(lwi_atomic *flag, bool value)
{
    if (lwi_atomic_load(flag) != value)
        lwi_atomic_swap_if(flag, !value, value);
}

#endif

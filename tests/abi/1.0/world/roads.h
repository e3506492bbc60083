/* libworld roads: a network of nodes and lines, its circuits and its fastest routes.
 *
 * A line is a polyline between two nodes, with a travel time. Lines meet only at nodes, so two that
 * merely cross are a bridge. A circuit is a connected part of the network, whichever way its lines
 * run. A place is a node, or a point on a line.
 *
 * Nodes and lines have ids, which survive a save; 0 is none, and the id of something removed gives
 * LW_ERROR_NOT_FOUND. An id's low 32 bits are a small index, unique among living nodes or among
 * living lines, for arrays of the host's.
 *
 * Times are game microseconds. A line's time is rounded to whole milliseconds, and is at least one,
 * so sums are exact. Among equally fast routes, the one taken leaves each node by the line with the
 * lowest key, then the lowest id.
 *
 * Changes are cheap. The indexes behind the queries catch up when a query needs them, which never
 * alters an answer, so a query on a const handle may allocate and may give LW_ERROR_MEMORY. */
#ifndef LW_ROADS_H
#define LW_ROADS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_roads lw_roads;

#define LW_ROADS_MAX_COUNT 67108864                 /**< Nodes, and lines. */
#define LW_ROADS_MAX_POINTS 1048576                 /**< Bends, and cells, of one line. */
#define LW_ROADS_MAX_COORDINATE 1e12                /**< Metres, either way. */
#define LW_ROADS_MAX_LINE_TIME 1000000000000000     /**< 31 years. */
#define LW_ROADS_MAX_TOTAL_TIME 2000000000000000000 /**< Of all lines together: 63,000 years. */
#define LW_ROADS_NO_ROUTE (-1) /**< The time between places that no route joins. */

/* ---- The network ---- */

typedef struct lw_roads_desc {
    uint32_t size;
    /** 1 for roads round a planet whose centre is the origin: lines follow great circles between
     * their points, which must be less than a quarter turn apart. Default 0: they run straight. */
    uint32_t round;
    /** Metres after which a flat map repeats along X and along Z; the default, 0, is never. A line
     * goes the shorter way between its points, and points on it are given from 0 up to this. */
    double wrap_x, wrap_z;
} lw_roads_desc;

typedef struct lw_roads_info {
    uint32_t node_count, line_count;
    uint64_t revision;        /**< Rises with every change. */
    uint64_t layout_revision; /**< Rises when a node or line comes or goes; circuits may differ. */
} lw_roads_info;

LW_API void lw_roads_desc_init(lw_roads_desc *desc, size_t size);

/** Makes an empty network. */
LW_API lw_status lw_roads_create(lw_context *context, const lw_roads_desc *desc, lw_roads **roads,
                                 lw_error *error);

LW_API void lw_roads_destroy(lw_roads *roads);

/** Fills `info`, which is `size` bytes long. */
LW_API lw_status lw_roads_get_info(const lw_roads *roads, lw_roads_info *info, size_t size);

/** Brings every index up to date now, so that no later query pauses to do it. Never required. */
LW_API lw_status lw_roads_prepare(lw_roads *roads, lw_error *error);

LW_API lw_status lw_roads_save(const lw_roads *roads, lw_archive *archive, const char *name,
                               lw_error *error);

LW_API lw_status lw_roads_load(lw_context *context, const lw_archive *archive, const char *name,
                               lw_roads **roads, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_roads_hash(const lw_roads *roads);

/* ---- Changes. Each call does all that it is asked, or nothing. ---- */

/** A node, or a point on a line. This record is final. */
typedef struct lw_roads_place {
    uint64_t id;     /**< A node's or a line's. */
    double fraction; /**< Of a line's length, from 0 at `from` to 1 at `to`. Unread for a node. */
} lw_roads_place;

/** Bits for a line's `flags`. */
enum {
    LW_ROADS_ONE_WAY = 1, /**< It can be travelled only from `from` to `to`. */
    LW_ROADS_FOOTPATH = 2 /**< An lw_traffic keeps its vehicles off it. No query here minds it. */
};

typedef struct lw_roads_line_desc {
    uint32_t size;
    uint32_t kind;       /**< The host's own: path, bridge, sea lane. Default 0. */
    uint64_t from, to;   /**< Required: nodes, which may be the same. */
    uint64_t key;        /**< The host's own; default 0. */
    double speed;        /**< Metres a second, above 0; default 1.4, a walk. */
    int64_t time;        /**< From end to end. The default, 0, takes it from `speed`. */
    uint32_t flags;      /**< LW_ROADS_ bits; default 0. */
    uint32_t bend_count; /**< Up to LW_ROADS_MAX_POINTS; default 0. */
    uint32_t cell_count; /**< Likewise. */
    uint32_t reserved;   /**< 0. */
    const double *bends; /**< The points between the two nodes, as x, y, z; default none. */
    /** The cells that it runs through, both ends included; default none. With bend_count + 2 of
     * them, each lies at its point. Otherwise they are spread evenly along the line. */
    const uint32_t *cells;
} lw_roads_line_desc;

/** A line's new pace. Give `time`, or leave it 0 and give `speed`. This record is final. */
typedef struct lw_roads_change {
    uint64_t line;
    double speed; /**< Metres a second. */
    int64_t time;
    uint32_t kind, flags; /**< These replace the line's too. */
} lw_roads_change;

/** What a split leaves. This record is final. */
typedef struct lw_roads_junction {
    uint64_t node;
    uint64_t before, after; /**< The lines from the old `from`, and to the old `to`. */
} lw_roads_junction;

/** Adds `count` nodes.
 *
 * @param positions  x, y, z for each.
 * @param keys       One for each, or NULL for zeros.
 * @param ids        Room for `count`, or NULL.
 */
LW_API lw_status lw_roads_add_nodes(lw_roads *roads, const double *positions, const uint64_t *keys,
                                    size_t count, uint64_t *ids, lw_error *error);

LW_API void lw_roads_line_desc_init(lw_roads_line_desc *desc, size_t size);

/** Adds an array of lines, whose stride is the first one's `size`. `ids` may be NULL. */
LW_API lw_status lw_roads_add_lines(lw_roads *roads, const lw_roads_line_desc *lines, size_t count,
                                    uint64_t *ids, lw_error *error);

/** Removes lines and nodes, in any mix. A node takes its lines with it. */
LW_API lw_status lw_roads_remove(lw_roads *roads, const uint64_t *ids, size_t count,
                                 lw_error *error);

/** Gives lines a new time, kind and flags. They keep their ids. */
LW_API lw_status lw_roads_change_lines(lw_roads *roads, const lw_roads_change *changes,
                                       size_t count, lw_error *error);

/** Puts a new node at each place, which must lie between the ends of a line; no line may come
 * twice. Two new lines replace the old one. They keep its key, kind and flags, and share its time
 * and its cells; the cell at the node is in both.
 *
 * @param keys       For the new nodes, or NULL for zeros.
 * @param junctions  Room for `count`, or NULL.
 */
LW_API lw_status lw_roads_split(lw_roads *roads, const lw_roads_place *places, const uint64_t *keys,
                                size_t count, lw_roads_junction *junctions, lw_error *error);

/* ---- Reading ---- */

typedef struct lw_roads_node {
    uint64_t id, key;
    double position[3];
    uint32_t degree; /**< The ends of lines that meet here. */
    uint32_t reserved;
} lw_roads_node;

/** The pointers are the network's, and last as long as the line. */
typedef struct lw_roads_line {
    uint64_t id, key;
    uint64_t from, to;
    double length; /**< Metres. */
    int64_t time;
    uint32_t kind, flags;
    uint32_t bend_count, cell_count;
    const double *bends;
    const uint32_t *cells;
} lw_roads_line;

/** Fills `node`, which is `size` bytes long. */
LW_API lw_status lw_roads_get_node(const lw_roads *roads, uint64_t id, lw_roads_node *node,
                                   size_t size);

/** Fills `line`, which is `size` bytes long. */
LW_API lw_status lw_roads_get_line(const lw_roads *roads, uint64_t id, lw_roads_line *line,
                                   size_t size);

/** Copies out every node's record, `size` bytes each, in the order of their indexes. */
LW_API lw_status lw_roads_list_nodes(const lw_roads *roads, lw_roads_node *nodes, size_t size,
                                     size_t capacity, size_t *count);

/** Likewise every line's. */
LW_API lw_status lw_roads_list_lines(const lw_roads *roads, lw_roads_line *lines, size_t size,
                                     size_t capacity, size_t *count);

/** Copies out the ids of the lines at a node, oldest first. A loop comes twice. */
LW_API lw_status lw_roads_list_lines_at(const lw_roads *roads, uint64_t node, uint64_t *lines,
                                        size_t capacity, size_t *count);

/* ---- What is near, and what is joined ---- */

/** The point on a line that is nearest to a position. This record is final. */
typedef struct lw_roads_hit {
    lw_roads_place place; /**< All of the record is 0 if no line is within reach. */
    double position[3];
    double distance; /**< Metres, in a straight line. */
} lw_roads_hit;

/** Finds the nearest point on any line for each position (x, y, z), within `reach` metres, which
 * may be infinite. Of lines equally near, it takes the lowest key, then the lowest id. */
LW_API lw_status lw_roads_nearest(const lw_roads *roads, const double *positions, size_t count,
                                  double reach, lw_roads_hit *hits);

/** The circuit of a node or a line, in constant time; 0 if there is no such thing. A circuit is
 * named by the id of its node with the lowest index, so a change of layout may rename it. */
LW_API uint64_t lw_roads_circuit(const lw_roads *roads, uint64_t id);

/** Likewise for `count` ids. */
LW_API lw_status lw_roads_circuits(const lw_roads *roads, const uint64_t *ids, size_t count,
                                   uint64_t *circuits);

/** The circuit of the nearest line within `reach` of each position, or 0. Two positions share a
 * circuit if they get the same one, and it is not 0. */
LW_API lw_status lw_roads_circuits_near(const lw_roads *roads, const double *positions,
                                        size_t count, double reach, uint64_t *circuits);

/* ---- Routes ---- */

/** A route is an array of legs, each along one line. It is plain data, which the host keeps. This
 * record is final. */
typedef struct lw_roads_leg {
    uint64_t line;
    double from, to; /**< Fractions of the line; 1 and 0 for all of it, backwards. */
    double distance; /**< Metres from the route's start to this leg's end. */
    int64_t time;    /**< Likewise. */
} lw_roads_leg;

/** Where a traveller is. This record is final. */
typedef struct lw_roads_pose {
    lw_roads_place place;
    double position[3];
    double heading[3]; /**< Of length 1, or 0 on a line that has no length. */
    double distance;   /**< From the route's start. */
    int64_t time;      /**< Likewise. */
    uint64_t leg;      /**< Its index in the route. */
} lw_roads_pose;

/** The least time from from[i] to to[i] for each pair, or LW_ROADS_NO_ROUTE. */
LW_API lw_status lw_roads_times(const lw_roads *roads, const lw_roads_place *from,
                                const lw_roads_place *to, size_t count, int64_t *times,
                                lw_error *error);

/** Likewise from every `from` to every `to`, into times[i * to_count + j]. Much faster than as
 * many pairs. */
LW_API lw_status lw_roads_time_table(const lw_roads *roads, const lw_roads_place *from,
                                     size_t from_count, const lw_roads_place *to, size_t to_count,
                                     int64_t *times, lw_error *error);

/** Copies out the legs of the fastest route. There are none from a place to itself, and none, with
 * a time of LW_ROADS_NO_ROUTE, where no route exists. `count` and `time` may be NULL. */
LW_API lw_status lw_roads_route(const lw_roads *roads, const lw_roads_place *from,
                                const lw_roads_place *to, lw_roads_leg *legs, size_t capacity,
                                size_t *count, int64_t *time, lw_error *error);

/** Likewise for `count` pairs, one route after another in `legs`.
 *
 * @param starts  Room for count + 1. Route i is the legs from starts[i] up to starts[i + 1], and
 *                starts[count] is the capacity needed.
 * @param times   Room for `count`, or NULL.
 */
LW_API lw_status lw_roads_routes(const lw_roads *roads, const lw_roads_place *from,
                                 const lw_roads_place *to, size_t count, lw_roads_leg *legs,
                                 size_t capacity, size_t *starts, int64_t *times, lw_error *error);

/** How many of a route's first legs can still be travelled: their lines exist and run that way. */
LW_API size_t lw_roads_open_legs(const lw_roads *roads, const lw_roads_leg *legs, size_t leg_count);

/** Copies out a route's chain of cells, in which none comes twice running. */
LW_API lw_status lw_roads_list_route_cells(const lw_roads *roads, const lw_roads_leg *legs,
                                           size_t leg_count, uint32_t *cells, size_t capacity,
                                           size_t *count);

/** The pose so many metres along a route of at least one leg, held to its two ends. It gives
 * LW_ERROR_NOT_FOUND if the line there is gone. */
LW_API lw_status lw_roads_pose_at_distance(const lw_roads *roads, const lw_roads_leg *legs,
                                           size_t leg_count, double distance, lw_roads_pose *pose);

/** Likewise so long after setting out, at the pace that the lines had when the route was found. */
LW_API lw_status lw_roads_pose_at_time(const lw_roads *roads, const lw_roads_leg *legs,
                                       size_t leg_count, int64_t time, lw_roads_pose *pose);

/** The poses of `count` travellers, where traveller i has gone for times[i] along the legs from
 * starts[i] up to starts[i + 1]. One with no legs, or whose line is gone, gets a pose of zeros. */
LW_API lw_status lw_roads_poses(const lw_roads *roads, const lw_roads_leg *legs,
                                const size_t *starts, const int64_t *times, size_t count,
                                lw_roads_pose *poses);

/** The position (x, y, z) of each place. */
LW_API lw_status lw_roads_positions(const lw_roads *roads, const lw_roads_place *places,
                                    size_t count, double *positions);

#ifdef __cplusplus
}
#endif

#endif

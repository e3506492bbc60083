/* Moving the nodes off the lattice of cells: a town's to its square, and others to dry ground. */
#include "core/jobs.h"
#include "core/random.h"
#include "realm/works/ways.h"

/* Shares of the spacing of cells. */
#define JITTER 0.2
#define RING 0.14 /* Between the rings on which a better place is sought. */

#define RINGS 5
#define RING_PLACES 8
#define MOST_LINES 16
#define MOST_TOWNS 16
#define RIVER_BERTH 20.0 /* Metres: room for a bridge's approach. */

typedef struct placing {
    const lwi_surveyor *survey;
    const lw_roads_node *nodes;
    lwi_junction *junctions;
} placing;

/* The one that a point is deepest in, among the living or among the ruins. */
static uint32_t town_at(const lwi_surveyor *survey, lwi_vec3 point, bool ruin)
{
    lwi_hit hits[MOST_TOWNS];
    uint32_t found = lwi_box_tree_find(&survey->towns, survey->datum, &(lwi_extent){point, point},
                                       0, hits, MOST_TOWNS);
    uint32_t best = LWI_NO_INDEX;
    double deepest = 0;
    for (uint32_t i = 0; i < LWI_MIN(found, MOST_TOWNS); i++) {
        const lwi_realm_town *town = &survey->realm->towns[hits[i].item];
        lwi_vec3 square = lwi_datum_foot(survey->datum, town->facts.position);
        double depth = town->plan->info.radius - lwi_realm_distance(survey->realm, square, point);
        if ((town->facts.abandoned > 0) == ruin && depth > deepest) {
            deepest = depth;
            best = hits[i].item;
        }
    }
    return best;
}

static bool is_fit(const lwi_surveyor *survey, lwi_vec3 point)
{
    lwi_belts belts;
    lw_water_sample water;
    lwi_belts_near(survey->realm, point, RIVER_BERTH, &belts);
    return belts.count == 0 && town_at(survey, point, true) == LWI_NO_INDEX &&
           town_at(survey, point, false) == LWI_NO_INDEX &&
           lw_terrain_water(survey->realm->terrain, (const double *)&point, 1, 0, &water) ==
               LW_OK &&
           water.kind == LW_WATER_NONE;
}

/* Half way to the mean of the next points along its lines by land. */
static lwi_vec3 relaxed(const lwi_surveyor *survey, const lw_roads_node *node)
{
    const lw_roads *roads = survey->realm->roads;
    lwi_vec3 at = lwi_datum_foot(survey->datum, lwi_vec3_at(node->position)), sum = {0, 0, 0};
    uint64_t lines[MOST_LINES];
    size_t count = 0;
    if (lw_roads_list_lines_at(roads, node->id, lines, MOST_LINES, &count) != LW_OK || count == 0)
        return at;
    for (size_t i = 0; i < count; i++) {
        lw_roads_line line;
        lw_roads_node other;
        if (lw_roads_get_line(roads, lines[i], &line, sizeof line) || line.kind == LW_WAY_SEA_LANE)
            continue;
        bool leaves = line.from == node->id;
        lw_roads_get_node(roads, leaves ? line.to : line.from, &other, sizeof other);
        const double *next = line.bend_count
                                 ? line.bends + (leaves ? 0 : 3 * ((size_t)line.bend_count - 1))
                                 : other.position;
        sum =
            lwi_add(sum, lwi_datum_offset(survey->datum, at, lwi_works_foot(survey->realm, next)));
    }
    return lwi_step(survey->datum, at, sum, 0.5 / (double)count);
}

static lwi_vec3 aside(const lwi_surveyor *survey, lwi_vec3 at, double turns, double share)
{
    lwi_compass compass = lwi_compass_of(lwi_datum_up(survey->datum, at));
    return lwi_step(survey->datum, at, lwi_compass_way(&compass, 2 * LWI_PI * turns),
                    share * survey->spacing);
}

static lwi_junction on_square(const lwi_surveyor *survey, uint32_t town)
{
    return (lwi_junction){lwi_datum_foot(survey->datum, survey->realm->towns[town].facts.position),
                          town, 0};
}

/* One that lies among a town's houses is taken to be its square. */
static lwi_junction place(const lwi_surveyor *survey, const lw_roads_node *node)
{
    uint64_t key = lwi_draw(survey->key, node->id);
    double turns = lwi_uniform(key, 0);
    lwi_vec3 at = aside(survey, relaxed(survey, node), turns, JITTER * lwi_uniform(key, 1));
    uint32_t town = town_at(survey, at, false);
    if (town != LWI_NO_INDEX)
        return on_square(survey, town);
    for (int i = RING_PLACES - 1; i < (RINGS + 1) * RING_PLACES; i++) {
        int ring = i / RING_PLACES;
        lwi_vec3 other = aside(survey, at, turns + (double)i / RING_PLACES, RING * ring);
        if (is_fit(survey, other))
            return (lwi_junction){other, LWI_NO_INDEX, 0};
    }
    return (lwi_junction){at, LWI_NO_INDEX, 0};
}

static void place_some(void *data, size_t begin, size_t end)
{
    const placing *job = data;
    for (size_t i = begin; i < end; i++)
        job->junctions[(uint32_t)job->nodes[i].id] = place(job->survey, &job->nodes[i]);
}

void lwi_ways_place_junctions(const lwi_surveyor *survey, const lw_roads_node *nodes,
                              size_t node_count, lwi_junction *junctions)
{
    const lw_realm *realm = survey->realm;
    lwi_parallel(realm->context, node_count, 64, place_some, &(placing){survey, nodes, junctions});
    for (uint32_t town = 0; town < realm->town_ids.used; town++) {
        if (realm->towns[town].facts.node && realm->towns[town].plan)
            junctions[(uint32_t)realm->towns[town].facts.node] = on_square(survey, town);
    }
}

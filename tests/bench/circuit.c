/* The circuit: a beat of plain blocks, a beat of the built-in economy, and a plane's refresh. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "../circuit/towns.h"
#include "bench.h"

#define REACH 1024
#define BATCH 1000
#define DISCS 20000

static lw_error error;

static void require(lw_status status)
{
    bench_require(status == LW_OK, error.message);
}

static double chance(uint64_t purpose, uint64_t index)
{
    return (double)(lw_random(8, purpose, index) >> 11) * 0x1p-53;
}

static void step(void *circuit)
{
    require(lw_circuit_step(circuit, 1, &error));
}

static void require_balance(const lw_circuit *circuit)
{
    lw_circuit_balance all[32];
    size_t count;
    require(lw_circuit_list_balances(circuit, all, sizeof *all, 32, &count));
    for (const lw_circuit_balance *b = all; b < all + count; b++)
        bench_require(b->held[0] == b->made[0] + b->added[0] - b->consumed[0] - b->taken[0],
                      "the circuit does not balance");
}

/* ---- Plain blocks ---- */

/* Sizes and links are random, so some ports are short and some have more than they can place. */
static const char works[] =
    "{\"fluids\": [{\"name\": \"goods\", \"price\": 1}, {\"name\": \"people\"}],"
    " \"types\": [{\"name\": \"works\", \"ports\": ["
    "  {\"kind\": \"pull input\", \"fluid\": \"goods\", \"rate\": 24},"
    "  {\"kind\": \"pull output\", \"fluid\": \"goods\", \"rate\": 48, \"days\": 1},"
    "  {\"kind\": \"push input\", \"fluid\": \"people\", \"rate\": 24, \"days\": 1},"
    "  {\"kind\": \"push output\", \"fluid\": \"people\", \"rate\": 24, \"days\": 1}]}]}";

static void link_works(lw_circuit *circuit, const uint64_t *ids, uint32_t count)
{
    lw_circuit_link_desc *links = bench_alloc(4 * BATCH, sizeof *links);
    for (uint32_t i = 0; i < 4 * count; i++) {
        lw_circuit_link_desc *link = &links[i % (4 * BATCH)];
        uint32_t offset = (uint32_t)(chance(1, i) * (2 * REACH + 1));
        uint64_t self = ids[i / 4], other = ids[(i / 4 + count + offset - REACH) % count];
        bool pulls = i % 4 < 2;
        lw_circuit_link_desc_init(link, sizeof *link);
        link->from = pulls ? other : self;
        link->to = pulls ? self : other;
        link->to_rank = pulls ? i % 2 : 0;
        link->output = pulls ? "goods" : "people";
        if ((i + 1) % (4 * BATCH) == 0)
            require(lw_circuit_add_links(circuit, links, 4 * BATCH, NULL, &error));
    }
    free(links);
}

static double time_works(lw_context *context, uint32_t count, double *busy)
{
    lw_circuit *circuit;
    require(lw_circuit_create(context, NULL, &circuit, &error));
    require(lw_circuit_read_json(circuit, works, strlen(works), &error));
    uint64_t *ids = bench_alloc(count, sizeof *ids);
    for (uint32_t i = 0; i < count; i++) {
        lw_circuit_block_desc desc;
        lw_circuit_block_desc_init(&desc, sizeof desc);
        desc.type = "works";
        desc.scale = 0.5 + chance(0, i);
        desc.filled = 0.5;
        desc.money = 1000 * (int64_t)LW_CIRCUIT_UNIT;
        require(lw_circuit_add_blocks(circuit, &desc, 1, &ids[i], &error));
    }
    link_works(circuit, ids, count);
    require(lw_circuit_step(circuit, 10, &error));
    double seconds = bench_best(8, step, circuit);
    require_balance(circuit);
    *busy = 0;
    for (uint32_t i = 0; i < count; i++) {
        lw_circuit_block block;
        require(lw_circuit_get_block(circuit, ids[i], &block, sizeof block));
        *busy += block.activity / count;
    }
    free(ids);
    lw_circuit_destroy(circuit);
    return seconds;
}

static void measure_blocks(lw_context *context)
{
    double busy, small = time_works(context, 100000, &busy);
    double large = time_works(context, 1000000, &busy);
    bench_require(busy > 0.5, "the blocks are idle");
    bench_report("circuit.ns_per_block", large * 1e3, "%.0f ms a beat, %.0f%% of capacity in use",
                 large * 1e3, busy * 100);
    bench_report("circuit.growth", large / small, "%.1f ms for 100,000 blocks", small * 1e3);
}

/* ---- The built-in economy ---- */

enum {
    CITIES = 30,
    STREETS = 15, /* Each way, in one city. */
    PERIOD = 240  /* Beats in which every integrator is refreshed. */
};

#define CITY_WIDTH 12000.0
#define CITY_SPACING 40000.0

/* Parallel streets on a spine, which goes on to the city before. */
static void lay_streets(lw_roads *roads, const town_plan *plan, uint64_t *spine)
{
    for (uint32_t i = 0; i < STREETS; i++) {
        double x = plan->x + CITY_WIDTH * ((double)i / (STREETS - 1) - 0.5);
        double points[9] = {x, 0, 0, x, 0, -CITY_WIDTH / 2, x, 0, CITY_WIDTH / 2};
        uint64_t nodes[3];
        require(lw_roads_add_nodes(roads, points, NULL, 3, nodes, &error));
        for (uint32_t end = *spine ? 0 : 1; end < 3; end++) {
            lw_roads_line_desc line;
            lw_roads_line_desc_init(&line, sizeof line);
            line.from = nodes[0];
            line.to = end ? nodes[end] : *spine;
            require(lw_roads_add_lines(roads, &line, 1, NULL, &error));
        }
        *spine = nodes[0];
    }
}

static void step_period(void *circuit)
{
    require(lw_circuit_step(circuit, PERIOD, &error));
}

static void measure_world(lw_context *context)
{
    lw_circuit *circuit;
    lw_roads *roads;
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.street_reach = 0;
    require(lw_circuit_create(context, &desc, &circuit, &error));
    require(lw_roads_create(context, NULL, &roads, &error));
    lw_circuit_block_desc world;
    lw_circuit_block_desc_init(&world, sizeof world);
    world.type = "world";
    town_plan plan = {.width = CITY_WIDTH, .people = 2.01e6, .homes = 83, .copies = 30};
    require(lw_circuit_add_blocks(circuit, &world, 1, &plan.world, &error));
    uint64_t cities[CITIES], spine = 0;
    for (uint32_t i = 0; i < CITIES; i++) {
        plan.seed = i;
        plan.x = i * CITY_SPACING;
        require(town_found(circuit, &plan, &cities[i], &error));
        lay_streets(roads, &plan, &spine);
    }
    require(lw_circuit_set_roads(circuit, roads));
    require(lw_circuit_connect(circuit, NULL, &error));
    require(lw_circuit_step(circuit, 24, &error));
    double seconds = bench_best(2, step_period, circuit) / PERIOD, people = 0;
    require_balance(circuit);
    for (uint32_t i = 0; i < CITIES; i++) {
        lw_circuit_census census;
        require(lw_circuit_get_census(circuit, cities[i], NULL, &census, sizeof census));
        bench_require(census.employment > 0.8 && census.fed > 0.9, "a city is not working");
        people += (double)census.people / LW_CIRCUIT_UNIT;
    }
    lw_circuit_info info;
    require(lw_circuit_get_info(circuit, &info, sizeof info));
    bench_report("circuit.world_beat_ms", seconds * 1e3, "%u blocks, %u links, %.1f million people",
                 info.block_count, info.link_count, people / 1e6);
    lw_circuit_destroy(circuit);
    lw_roads_destroy(roads);
}

/* ---- A plane ---- */

#define PLANE_WIDTH 100000.0

typedef struct discs {
    lw_circuit *circuit;
    lw_circuit_modifier_desc modifiers[DISCS];
    lw_circuit_integrator_desc integrators[DISCS];
    uint64_t modifier_ids[DISCS], integrator_ids[DISCS];
    double x[DISCS], z[DISCS], radii[DISCS], strengths[DISCS];
    double sums[DISCS], plain[DISCS];
} discs;

/* The area that two discs share. */
static double lens(double a, double b, double distance)
{
    const double pi = 3.14159265358979323846;
    if (distance <= fabs(a - b))
        return pi * fmin(a, b) * fmin(a, b);
    double x = (distance * distance + a * a - b * b) / (2 * distance);
    return a * a * acos(x / a) + b * b * acos((distance - x) / b) - distance * sqrt(a * a - x * x);
}

static void sum_every_pair(void *data)
{
    discs *d = data;
    for (uint32_t i = 0; i < DISCS; i++) {
        const lw_circuit_integrator_desc *at = &d->integrators[i];
        double sum = 0;
        for (uint32_t m = 0; m < DISCS; m++) {
            double x = d->x[m] - at->position[0], z = d->z[m] - at->position[2], r = d->radii[m];
            if (x * x + z * z < (r + at->radius) * (r + at->radius))
                sum += d->strengths[m] * lens(r, at->radius, sqrt(x * x + z * z)) / lens(r, r, 0);
        }
        d->plain[i] = sum;
    }
}

/* Every modifier changes, so no integrator can rest. */
static void refresh(void *data)
{
    discs *d = data;
    for (uint32_t i = 0; i < DISCS; i++)
        d->strengths[i] += 1;
    require(lw_circuit_adjust(d->circuit, LW_CIRCUIT_STRENGTH, d->modifier_ids, d->strengths, DISCS,
                              &error));
    step(d->circuit);
    require(lw_circuit_integrals(d->circuit, d->integrator_ids, DISCS, d->sums));
}

static void measure_planes(lw_context *context)
{
    discs *d = bench_alloc(1, sizeof *d);
    require(lw_circuit_create(context, NULL, &d->circuit, &error));
    for (uint32_t i = 0; i < DISCS; i++) {
        lw_circuit_modifier_desc *m = &d->modifiers[i];
        lw_circuit_integrator_desc *s = &d->integrators[i];
        lw_circuit_modifier_desc_init(m, sizeof *m);
        lw_circuit_integrator_desc_init(s, sizeof *s);
        m->plane = s->plane = "pollution";
        m->profile = LW_CIRCUIT_FLAT;
        m->position[0] = d->x[i] = chance(2, i) * PLANE_WIDTH;
        m->position[2] = d->z[i] = chance(3, i) * PLANE_WIDTH;
        m->radius = d->radii[i] = 200 + 1300 * chance(4, i);
        s->position[0] = chance(5, i) * PLANE_WIDTH;
        s->position[2] = chance(6, i) * PLANE_WIDTH;
        s->radius = 100 + 400 * chance(7, i);
    }
    require(lw_circuit_add_modifiers(d->circuit, d->modifiers, DISCS, d->modifier_ids, &error));
    require(
        lw_circuit_add_integrators(d->circuit, d->integrators, DISCS, d->integrator_ids, &error));
    double ours = bench_best(8, refresh, d), plain = bench_best(2, sum_every_pair, d);
    for (uint32_t i = 0; i < DISCS; i++)
        bench_require(fabs(d->sums[i] - d->plain[i]) < 1e-4, "an integral is wrong");
    bench_report("circuit.planes_vs_plain", plain / ours, "%.2f ms against %.0f ms", ours * 1e3,
                 plain * 1e3);
    lw_circuit_destroy(d->circuit);
    free(d);
}

int main(int count, char **words)
{
    const char *only = count > 1 ? words[1] : NULL;
    lw_context *context = bench_context(1);
    if (!only || strcmp(only, "blocks") == 0)
        measure_blocks(context);
    if (!only || strcmp(only, "world") == 0)
        measure_world(context);
    if (!only || strcmp(only, "planes") == 0)
        measure_planes(context);
    lw_context_destroy(context);
    return 0;
}

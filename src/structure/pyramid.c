/* Stepped pyramids. A stair climbs the front to a shrine. From there flights lead down through a
 * stack of chambers, and a passage leaves the lowest at the back. */
#include "structure/site.h"

#define STOREY 4.4 /* The most metres between chambers. */
#define CEILING 0.7
#define CHAMBER_X 3.6 /* Half of its sides. */
#define CHAMBER_Z 2.6
#define SHRINE_WALL 1.0
#define SHRINE_HEIGHT 3.8
#define BATTER 0.2
#define STEEPEST_TREAD 0.28
#define FLIGHT_WIDTH 1.4
#define BREACH_SPACING 7 /* Metres along a terrace's edge. */

typedef struct outline {
    double base[2], summit[2]; /* Half sides along x and z. */
    double rise;               /* Of a terrace. */
    double stair;              /* Half of its width. */
} outline;

/* The half side at the top of a terrace, which counts from 0. */
static double edge_of(const lwi_site *site, const outline *shape, int axis, uint32_t terrace)
{
    double lowest = shape->base[axis] - BATTER * shape->rise;
    lowest = LWI_MAX(lowest, shape->summit[axis]);
    return lwi_lerp(lowest, shape->summit[axis], terrace / LWI_MAX(site->desc.storeys - 1.0, 1));
}

static void lay_terraces(lwi_site *site, const outline *shape, double bottom)
{
    for (uint32_t i = 0; i < site->desc.storeys; i++) {
        double top = (i + 1) * shape->rise, foot = i ? i * shape->rise - LWI_LAP : bottom;
        double x = edge_of(site, shape, 0, i), z = edge_of(site, shape, 1, i);
        double spread = BATTER * (top - foot);
        lwi_site_taper(site, (lwi_vec3){-x - spread, foot, -z - spread},
                       (lwi_vec3){x + spread, top, z + spread}, BATTER, BATTER,
                       site->desc.stone_material);
    }
}

/* The facing slumps from an edge, and lies against the foot of its terrace. */
static void slump(lwi_site *site, const outline *shape, uint32_t terrace, int side, int place)
{
    int axis = side / 2;
    uint64_t index = ((uint64_t)terrace * 4 + (uint64_t)side) * 64 + (uint64_t)place;
    double chance[4], decay = site->structure->decay;
    for (uint64_t i = 0; i < LWI_COUNT(chance); i++)
        chance[i] = lwi_site_chance(site, LWI_CHANCE_BREACH, 4 * index + i);
    double reach = edge_of(site, shape, 1 - axis, terrace), sign = side % 2 ? -1 : 1;
    double along = (place + chance[0]) * BREACH_SPACING - reach;
    double size = LWI_MIN(shape->rise, 4) * (decay - 0.7 * chance[1]);
    if (size < 0.4 || along > reach || (axis == 1 && fabs(along) < shape->stair + 2 * size + 1))
        return;
    double out = sign * edge_of(site, shape, axis, terrace), top = (terrace + 1) * shape->rise;
    lwi_vec3 at = axis ? (lwi_vec3){along, top, out} : (lwi_vec3){out, top, along};
    lwi_vec3 half = {size * (0.8 + chance[2]), size / 2, size};
    lwi_block_turn(lwi_site_box(site, lwi_sub(at, half), lwi_add(at, half), LWI_HOLLOW),
                   (axis ? 0 : LWI_PI / 2) + 0.7 * (chance[3] - 0.5), sign * 0.75);
    at.y = terrace ? top - shape->rise : lwi_site_ground(site, at.x, at.z);
    *(axis ? &at.z : &at.x) += sign * BATTER * shape->rise;
    lwi_site_rubble(site, at, half.x * size * size, (uint64_t)1 << 32 | index);
}

static void raise_shrine(lwi_site *site, double summit)
{
    uint32_t stone = site->desc.stone_material;
    double x = CHAMBER_X + SHRINE_WALL, z = CHAMBER_Z + SHRINE_WALL, eaves = summit + SHRINE_HEIGHT;
    lwi_roof roof = {x, z, eaves, 1, LW_STRUCTURE_FLAT, stone, stone};
    double wear = lwi_site_roof(site, &roof);
    /* The crest is the first thing to fall. */
    if (site->structure->decay < 0.1) {
        lwi_site_taper(site, (lwi_vec3){-x, eaves + 0.3, -z}, (lwi_vec3){x, eaves + 2, z}, 0.5, 0.5,
                       stone);
        lwi_site_taper(site, (lwi_vec3){-0.7 * x, eaves + 1, -0.7 * z},
                       (lwi_vec3){0.7 * x, eaves + 6, 0}, 0.12, 0.12, stone);
    }
    for (int side = 0; side < 4; side++) {
        bool along_z = side >= 2;
        lwi_wall wall = {.along_z = along_z,
                         .outside = (side % 2 ? -1 : 1) * (along_z ? x : z),
                         .length = 2 * (along_z ? z : x),
                         .thickness = SHRINE_WALL,
                         .floor = summit,
                         .height = SHRINE_HEIGHT,
                         .material = stone,
                         .opening_count = side == 0,
                         .openings = {{0, 1.8, 0, LWI_HEADROOM + 0.3}}};
        lwi_site_wall(site, &wall, wear);
    }
}

/* The uppermost flight keeps to the back, away from the shrine's door. */
static lwi_flight flight_below(const lwi_site *site, int floors, int level)
{
    double storey = site->desc.height / floors;
    return (lwi_flight){(level - 1) * storey, level * storey,
                        (floors - level) % 2 ? CHAMBER_Z : -CHAMBER_Z, FLIGHT_WIDTH,
                        site->desc.stone_material};
}

static void hollow_out(lwi_site *site, const outline *shape)
{
    double height = site->desc.height;
    int floors = (int)ceil(height / STOREY);
    /* Rubble must not choke the way down. */
    lwi_site_box(site, (lwi_vec3){-CHAMBER_X, height, -CHAMBER_Z},
                 (lwi_vec3){CHAMBER_X, height + LWI_HEADROOM, CHAMBER_Z}, LWI_HOLLOW);
    for (int level = 0; level < floors; level++) {
        lwi_site_box(site, (lwi_vec3){-CHAMBER_X, level * height / floors, -CHAMBER_Z},
                     (lwi_vec3){CHAMBER_X, (level + 1) * height / floors - CEILING, CHAMBER_Z},
                     LWI_HOLLOW);
    }
    for (int level = floors; level > 0; level--) {
        lwi_flight flight = flight_below(site, floors, level);
        lwi_site_flight(site, &flight);
        lwi_site_walk_flight(site, &flight, false);
    }
    /* It leaves from a landing, which no flight covers. */
    double x = CHAMBER_X - 0.7, z = -shape->base[1] - 0.5;
    lwi_site_box(site, (lwi_vec3){x - 0.7, 0, z - 2}, (lwi_vec3){x + 0.7, LWI_HEADROOM, 0},
                 LWI_HOLLOW);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_WAY, (lwi_vec3){x, 0, 0}, 0);
    lwi_vec3 foot = lwi_site_steps(site, (lwi_vec3){x, 0, z + 0.5}, (lwi_vec3){0, 0, -1}, 2, 0.35);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, foot, 0);
}

void lwi_design_pyramid(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    double height = desc->height;
    outline shape = {{desc->width / 2, desc->depth / 2},
                     {LWI_MAX(desc->width / 7, CHAMBER_X + SHRINE_WALL + 1.8),
                      LWI_MAX(desc->depth / 7, CHAMBER_Z + SHRINE_WALL + 2.4)},
                     height / desc->storeys,
                     LWI_MAX(desc->width / 14, 2)};
    lwi_relief relief = lwi_site_relief(site, shape.base[0], shape.base[1]);
    double exit = lwi_site_ground(site, CHAMBER_X - 0.7, -shape.base[1] - 0.5);
    double floor = LWI_MAX(LWI_MAX(relief.mean, exit + 0.15), relief.highest - height / 2);
    lwi_site_set_floor(site, floor);
    lay_terraces(site, &shape, relief.lowest - floor - 2 * LWI_FOOTING);
    for (uint32_t terrace = 0; terrace < desc->storeys; terrace++) {
        for (int i = 0; i < 4 * 32; i++)
            slump(site, &shape, terrace, i / 32, i % 32);
    }

    /* The stair stands a metre proud of the terraces' edges, however shallow their slope. */
    double inset = (edge_of(site, &shape, 1, 0) - edge_of(site, &shape, 1, desc->storeys - 1)) /
                   LWI_MAX(height - shape.rise, 1);
    lwi_vec3 head = {0, height, edge_of(site, &shape, 1, desc->storeys - 1) + 1};
    lwi_site_box(site, (lwi_vec3){-shape.stair, 0, head.z - 1.5},
                 (lwi_vec3){shape.stair, height, head.z}, desc->stone_material);
    lwi_vec3 foot = lwi_site_steps(site, head, (lwi_vec3){0, 0, 1}, 2 * shape.stair,
                                   LWI_MAX(inset * LWI_RISER, STEEPEST_TREAD));
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, foot, 0);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_WAY, head, 0);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_FLOOR, (lwi_vec3){0, height, 0}, 0);
    raise_shrine(site, height);
    hollow_out(site, &shape);
}

#include "townscape.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "life.h"
#include "region.h"

#define FARMLAND_REACH 4000.0 /* metres from the eye, beyond which no tree is drawn */
#define CELL_DISC 0.6         /* the radius of a cell's clearing, over the root of its area */
#define GRASS_HEIGHT 1.2f     /* metres: plants up to this stay on farmland and in ruins */
#define YARD 2.5              /* metres kept clear about a building */
#define OVERGROWN 60          /* years after which a ruin's streets and yards are gone */

enum {
    MOST_PEOPLE = 3000,     /* that are housed, which bounds the time and the size of terrain.glb */
    MOST_BUILDINGS = 20000, /* of a realm's */
    FIRST_PLOT_KEY = LW_SETTLEMENT_MAX_CELLS /* A cell's clearing has its index for a key. */
};

static vec in_world(const townscape *t, const double position[3])
{
    double at[3] = {position[0], position[1], position[2]};
    world region;
    if (region_as_world(t->world, &region))
        lw_region_to_parent(region.planet, at, 1, at, NULL);
    return at_altitude(world_is_round(t->world) ? t->world->shape.radius : 0,
                       (vec){at[0], at[1], at[2]}, 0);
}

static vec cell_in_world(const townscape *t, uint32_t cell)
{
    double at[3] = {0, 0, 0};
    lw_surface_positions(t->people.surface, cell, 1, at);
    return in_world(t, at);
}

static uint32_t years_abandoned(const townscape *t)
{
    return t->town->population ? 0 : t->people.info.year - t->town->ended + 1;
}

bool townscape_read(const world *w, townscape *t, report *why)
{
    t->world = w;
    if (!w->settlement)
        return true;
    if (!people_read(w->settlement, &t->people, why))
        return false;
    t->places = calloc(t->people.town_count + 1, sizeof *t->places);
    for (size_t i = 0; t->places && i < t->people.town_count; i++)
        t->places[i] = in_world(t, t->people.towns[i].position);
    return t->places || FAIL(why, "out of memory for the towns");
}

/* A place a few cells along each way that ends at the town. */
static uint32_t find_roads(const townscape *t, const lw_settlement_town *town,
                           vec roads[LW_STRUCTURE_MAX_ROADS])
{
    uint32_t count = 0;
    for (size_t i = 0; i < t->people.way_count && count < LW_STRUCTURE_MAX_ROADS; i++) {
        const lw_settlement_way *way = &t->people.ways[i];
        const uint32_t *cells = t->people.way_cells + way->first_cell;
        uint32_t last = way->cell_count - 1, out = last < 3 ? last : 3;
        if (way->kind != LW_WAY_SEA_LANE && (cells[0] == town->cell || cells[last] == town->cell))
            roads[count++] = cell_in_world(t, cells[cells[0] == town->cell ? out : last - out]);
    }
    return count;
}

static bool borrow_plan(townscape *t, report *why)
{
    size_t count = 0;
    lw_realm_town *towns = life_towns(t->world->realm, &count, why);
    bool ok = towns != NULL;
    for (size_t i = 0; ok && i < count; i++)
        if (towns[i].record == t->town->id)
            t->plan = lw_realm_town_plan(t->world->realm, towns[i].id);
    free(towns);
    return ok;
}

static bool make_plan(townscape *t, vec place, const lw_terrain *terrain, report *why)
{
    const lw_settlement_town *record = t->town;
    vec roads[LW_STRUCTURE_MAX_ROADS];
    lw_structure_plan_desc desc;
    lw_structure_plan_desc_init(&desc, sizeof desc);
    desc.population = (uint32_t)within(
        record->population ? record->population : record->peak_population, 1, MOST_PEOPLE);
    desc.seed = record->id;
    memcpy(desc.position, &place, sizeof desc.position);
    desc.age = years_abandoned(t);
    desc.features = record->features;
    desc.road_count = find_roads(t, record, roads);
    desc.roads = (const double *)roads;
    desc.terrain = terrain;
    lw_error error;
    lw_status status = lw_structure_plan_create(t->world->context, &desc, &t->own_plan, &error);
    t->plan = t->own_plan;
    return status == LW_OK || status == LW_ERROR_NOT_FOUND ||
           FAIL(why, "%s: %s", record->name, error.message);
}

bool townscape_plan(townscape *t, size_t town, const lw_terrain *terrain, report *why)
{
    t->town = &t->people.towns[town];
    bool ok = t->world->realm ? borrow_plan(t, why) : make_plan(t, t->places[town], terrain, why);
    if (!t->plan) {
        t->town = NULL;
        return ok;
    }
    lw_structure_plan_info info;
    lw_structure_plan_get_info(t->plan, &info, sizeof info);
    memcpy(&t->centre, info.centre, sizeof info.centre);
    t->radius = info.radius;
    return true;
}

static bool lay_streets(const townscape *t, lw_terrain *terrain, lw_error *error)
{
    size_t count = 0;
    lw_structure_plan_list_streets(t->plan, NULL, 0, &count);
    lw_structure_street *streets = calloc(count + 1, sizeof *streets);
    lw_overlay_desc *overlays = calloc(count + 1, sizeof *overlays);
    char(*names)[32] = calloc(count + 1, sizeof *names);
    bool ok = streets && overlays && names &&
              !lw_structure_plan_list_streets(t->plan, streets, count, NULL);
    for (size_t i = 0; i < count && ok; i++) {
        snprintf(names[i], sizeof *names, "street %u", (unsigned)i);
        lw_overlay_desc_init(&overlays[i], sizeof *overlays);
        overlays[i].flags = LW_OVERLAY_PAINT;
        overlays[i].name = names[i];
        overlays[i].material = "road";
        overlays[i].width = streets[i].width;
        overlays[i].shoulder = 1.5;
        overlays[i].points = (const double *)streets[i].ends;
        overlays[i].point_count = 2;
    }
    ok = ok && (count == 0 || !lw_terrain_set_overlays(terrain, overlays, count, NULL, error));
    free(streets);
    free(overlays);
    free(names);
    return ok;
}

/* Takes a design into room that has been reserved. A site may stay empty, as over a cave's mouth.
 */
static bool keep(townscape *t, lw_status status, lw_structure *building)
{
    if (status == LW_OK)
        buffer_append(&t->buildings, &building, sizeof(lw_structure *));
    return status == LW_OK || status == LW_ERROR_NOT_FOUND;
}

typedef struct near_plot {
    double distance;
    uint64_t town;
    uint32_t plot;
} near_plot;

static int by_distance(const void *a, const void *b)
{
    const near_plot *one = a, *other = b;
    if (one->distance != other->distance)
        return one->distance < other->distance ? -1 : 1;
    return one->town != other->town  ? (one->town < other->town ? -1 : 1)
           : one->plot < other->plot ? -1
                                     : 1;
}

static void list_near_plots(const lw_realm *realm, uint64_t town, vec eye, buffer *plots)
{
    const lw_structure_plan *plan = lw_realm_town_plan(realm, town);
    lw_structure_desc desc;
    for (uint32_t i = 0; !lw_structure_plan_get_building(plan, i, &desc, sizeof desc); i++) {
        vec at = {desc.position[0], desc.position[1], desc.position[2]};
        near_plot found = {vec_length(vec_sub(at, eye)), town, i};
        if (found.distance < FARMLAND_REACH)
            buffer_append(plots, &found, sizeof found);
    }
}

static bool design_near(townscape *t, vec eye, report *why)
{
    const lw_realm *realm = t->world->realm;
    size_t count = 0;
    buffer plots = {0};
    lw_realm_town *towns = life_towns(realm, &count, why);
    for (size_t i = 0; towns && i < count; i++)
        list_near_plots(realm, towns[i].id, eye, &plots);
    near_plot *nearest = (near_plot *)plots.bytes;
    count = plots.size / sizeof *nearest;
    if (count > 0)
        qsort(nearest, count, sizeof *nearest, by_distance);
    lw_error error = {.message = "out of memory"};
    bool ok = towns && !plots.failed &&
              buffer_reserve(&t->buildings, MOST_BUILDINGS * sizeof(lw_structure *));
    for (size_t i = 0; ok && i < count && i < MOST_BUILDINGS; i++) {
        lw_structure *building = NULL;
        lw_status status =
            lw_realm_design_plot(realm, nearest[i].town, nearest[i].plot, &building, NULL, &error);
        ok = keep(t, status, building);
    }
    free(towns);
    buffer_free(&plots);
    return ok || FAIL(why, "buildings: %s", error.message);
}

static bool design_bridges(townscape *t, vec eye, report *why)
{
    const lw_realm *realm = t->world->realm;
    size_t count = 0;
    lw_realm_list_bridges(realm, NULL, 0, 0, &count);
    lw_realm_bridge *bridges = calloc(count + 1, sizeof *bridges);
    lw_error error = {.message = "out of memory"};
    bool ok = bridges && !lw_realm_list_bridges(realm, bridges, sizeof *bridges, count, NULL) &&
              buffer_reserve(&t->buildings, (count + 1) * sizeof(lw_structure *));
    for (uint32_t i = 0; ok && i < count; i++) {
        vec at = {bridges[i].ends[0][0], bridges[i].ends[0][1], bridges[i].ends[0][2]};
        if (!bridges[i].line || vec_length(vec_sub(at, eye)) > FARMLAND_REACH)
            continue;
        lw_structure *bridge = NULL;
        lw_status status = lw_realm_design_bridge(realm, i, &bridge, NULL, &error);
        ok = keep(t, status, bridge);
    }
    free(bridges);
    return ok || FAIL(why, "bridges: %s", error.message);
}

bool townscape_build(townscape *t, lw_terrain *terrain, vec eye, report *why)
{
    if (t->world->realm)
        return design_bridges(t, eye, why) && design_near(t, eye, why);
    if (!t->plan)
        return true;
    lw_error error = {.message = "out of memory"};
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = 0.5, .terrain = terrain};
    lw_voxel *voxel = NULL;
    size_t count = 0;
    lw_structure_plan_list_plots(t->plan, NULL, sizeof(lw_structure_plot), 0, &count);
    bool ok = (years_abandoned(t) > OVERGROWN || lay_streets(t, terrain, &error)) &&
              buffer_reserve(&t->buildings, (count + 1) * sizeof(lw_structure *)) &&
              !lw_voxel_create(t->world->context, &field, &voxel, &error);
    for (uint32_t i = 0; i < count && ok; i++) {
        lw_structure_desc desc;
        lw_structure *building = NULL;
        lw_structure_plan_get_building(t->plan, i, &desc, sizeof desc);
        lw_status status = lw_structure_design(voxel, &desc, &building, &error);
        ok = keep(t, status, building);
    }
    lw_voxel_destroy(voxel);
    return ok || FAIL(why, "%s: %s", t->town->name, error.message);
}

static size_t building_count(const townscape *t)
{
    return t->buildings.size / sizeof(lw_structure *);
}

static lw_structure *building_at(const townscape *t, size_t index)
{
    return ((lw_structure *const *)t->buildings.bytes)[index];
}

static void add_disc(buffer *clearings, uint64_t key, vec centre, double radius, float spares)
{
    const lw_flora_clearing disc = {
        key, {{centre.x, centre.y, centre.z}, {centre.x, centre.y, centre.z}}, radius, spares, 0};
    buffer_append(clearings, &disc, sizeof disc);
}

static void clear_farmland(const townscape *t, vec eye, buffer *clearings)
{
    const people *p = &t->people;
    eye = at_altitude(world_is_round(t->world) ? t->world->shape.radius : 0, eye, 0);
    for (uint32_t cell = 0; cell < p->shape.cell_count; cell++) {
        uint32_t land = p->states[p->cells[cell]].land;
        if (land < LW_LAND_PASTURE || land > LW_LAND_BUILDING)
            continue;
        double area = 0;
        lw_surface_areas(p->surface, cell, 1, &area);
        vec centre = cell_in_world(t, cell);
        double radius = CELL_DISC * sqrt(area);
        /* Copses are left where the discs do not meet; uneven ones keep those off a lattice. */
        radius = lesser(radius * (0.7 + 0.5 * (double)(lw_random(0, 0, cell) % 256) / 256),
                        FARMLAND_REACH);
        if (vec_length(vec_sub(centre, eye)) < FARMLAND_REACH + radius)
            add_disc(clearings, cell, centre, radius, GRASS_HEIGHT);
    }
}

bool townscape_clear(const townscape *t, vec eye, lw_flora *flora, report *why)
{
    buffer clearings = {0};
    clear_farmland(t, eye, &clearings);
    size_t count = 0;
    if (t->plan)
        lw_structure_plan_list_plots(t->plan, NULL, sizeof(lw_structure_plot), 0, &count);
    for (uint32_t i = 0; i < count; i++) {
        lw_structure_desc desc;
        lw_structure_plan_get_building(t->plan, i, &desc, sizeof desc);
        bool is_wild = desc.age > OVERGROWN;
        add_disc(&clearings, FIRST_PLOT_KEY + i,
                 (vec){desc.position[0], desc.position[1], desc.position[2]},
                 hypot(desc.width, desc.depth) / 2 + (is_wild ? 0 : YARD),
                 is_wild ? GRASS_HEIGHT : 0);
    }
    lw_error error = {.message = "out of memory"};
    bool ok = !clearings.failed &&
              (clearings.size == 0 ||
               !lw_flora_set_clearings(flora, (const lw_flora_clearing *)clearings.bytes,
                                       clearings.size / sizeof(lw_flora_clearing), &error));
    buffer_free(&clearings);
    return ok || FAIL(why, "clearings: %s", error.message);
}

bool townscape_add_to_scene(const townscape *t, size_t most, scene *out, report *why)
{
    lw_error error = {.message = "out of memory"};
    lw_mesh *mesh = NULL;
    lw_mesh_data data;
    bool ok = !lw_mesh_create(t->world->context, NULL, &mesh, &error);
    for (size_t i = 0; i < building_count(t) && i < most && ok; i++)
        ok = !lw_structure_mesh(building_at(t, i), mesh, &error) &&
             !lw_mesh_get_data(mesh, &data, sizeof data) && scene_add(out, &data, PART_BUILDING);
    lw_mesh_destroy(mesh);
    return ok || FAIL(why, "buildings: %s", error.message);
}

void townscape_free(townscape *t)
{
    for (size_t i = 0; i < building_count(t); i++)
        lw_structure_destroy(building_at(t, i));
    buffer_free(&t->buildings);
    lw_structure_plan_destroy(t->own_plan);
    free(t->places);
    people_free(&t->people);
}

#include "sections.h"

#include "scenario.h"

#include <string.h>

#define MOMENT 130000 /* Microseconds: two of a realm's ticks. */
#define DAY INT64_C(86400000000)

enum {
    ROOM = 64
};

typedef struct visit {
    lw_context *context;
    const lw_archive *archive;
    const char *name;
    lw_realm *sound;
    lw_realm_modules modules;
    lw_realm_town town;
    uint64_t *digest;
    lw_error *error;
} visit;

static const double POINTS[] = {0.5, -3, 12, 700, 41.25, -900, -0.1, 0.2, 0.3};

static void fold(const visit *v, uint64_t hash)
{
    scenario_fold(v->digest, &hash, sizeof hash);
}

static lw_status open_noise(const visit *v)
{
    lw_noise *noise;
    float values[3] = {0};
    STEP(lw_noise_load(v->context, v->archive, v->name, &noise, v->error));
    lw_noise_points(noise, POINTS, 3, values);
    scenario_fold(v->digest, values, sizeof values);
    lw_noise_destroy(noise);
    return LW_OK;
}

static lw_status open_splat(const visit *v)
{
    lw_splat *splat;
    float values[3] = {0};
    STEP(lw_splat_load(v->context, v->archive, v->name, &splat, v->error));
    lw_splat_points(splat, POINTS, 3, values);
    scenario_fold(v->digest, values, sizeof values);
    lw_splat_destroy(splat);
    return LW_OK;
}

static lw_status open_formula(const visit *v)
{
    lw_formula *formula;
    float values[3] = {0};
    STEP(lw_formula_load(v->context, NULL, 0, v->archive, v->name, &formula, v->error));
    lw_formula_points(formula, POINTS, 3, values);
    scenario_fold(v->digest, values, sizeof values);
    lw_formula_destroy(formula);
    return LW_OK;
}

static void fold_surface(const visit *v, const lw_surface *surface)
{
    uint32_t cells[3] = {0};
    fold(v, lw_surface_hash(surface));
    lw_surface_locate(surface, POINTS, 3, cells, NULL);
    scenario_fold(v->digest, cells, sizeof cells);
}

static lw_status open_surface(const visit *v)
{
    lw_surface *surface;
    STEP(lw_surface_load(v->context, v->archive, v->name, &surface, v->error));
    fold_surface(v, surface);
    lw_surface_destroy(surface);
    return LW_OK;
}

static lw_status open_planet(const visit *v)
{
    lw_planet *planet;
    STEP(lw_planet_load(v->context, v->archive, v->name, &planet, v->error));
    fold(v, lw_planet_hash(planet));
    fold_surface(v, lw_planet_surface(planet));
    lw_terrain_desc desc;
    lw_terrain_desc_init(&desc, sizeof desc);
    desc.planet = planet;
    desc.flags = LW_TERRAIN_EMPTY;
    lw_terrain *terrain;
    lw_terrain_create(v->context, &desc, &terrain, NULL);
    lw_terrain_destroy(terrain);
    lw_planet_run(planet, LW_STAGE_WATER, LW_STAGE_BIOMES, NULL, NULL, NULL);
    lw_planet_destroy(planet);
    return LW_OK;
}

static lw_status open_terrain(const visit *v)
{
    lw_terrain *terrain;
    STEP(lw_terrain_load(v->context, v->archive, v->name, &terrain, v->error));
    fold(v, lw_terrain_hash(terrain));
    for (int i = 0; i < 8; i++) {
        const double *town = v->town.position;
        const double at[] = {town[0] + 40 * i * i, town[1], town[2] - 25 * i * i};
        double height = 0;
        lw_material_mix mix = {0};
        lw_water_sample water = {0};
        lw_terrain_heights(terrain, at, 1, 0, &height);
        lw_terrain_mixes(terrain, at, NULL, 1, 0, &mix);
        lw_terrain_water(terrain, at, 1, 0, &water);
        scenario_fold(v->digest, &height, sizeof height);
        scenario_fold(v->digest, &mix, sizeof mix);
        scenario_fold(v->digest, &water, sizeof water);
    }
    lw_terrain_destroy(terrain);
    return LW_OK;
}

static lw_status open_voxel(const visit *v)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.terrain = v->modules.terrain;
    desc.voxel_size = 0.25;
    lw_voxel *voxel;
    STEP(lw_voxel_load(v->context, &desc, v->archive, v->name, &voxel, v->error));
    float density = 0;
    lw_fluid_info fluids;
    lw_voxel_sample(voxel, v->town.position, 1, &density, NULL, NULL);
    fold(v, lw_voxel_hash(voxel));
    scenario_fold(v->digest, &density, sizeof density);
    lw_fluid_get_info(voxel, &fluids, sizeof fluids);
    if (fluids.time < LW_MAX_TIME)
        lw_fluid_advance(voxel, fluids.time + MOMENT, NULL);
    lw_voxel_destroy(voxel);
    return LW_OK;
}

static lw_status open_flora(const visit *v)
{
    lw_flora_desc desc = {.size = sizeof desc, .voxel = v->modules.voxel};
    lw_flora *flora;
    STEP(lw_flora_load(v->context, &desc, v->archive, v->name, &flora, v->error));
    const double *at = v->town.position;
    lw_box box = {{at[0] - 6, at[1] - 6, at[2] - 6}, {at[0] + 6, at[1] + 6, at[2] + 6}};
    lw_flora_stand *stand;
    size_t count = 0;
    if (!lw_flora_stand_create(v->context, &stand, NULL) &&
        !lw_flora_in_box(flora, &box, NULL, stand, NULL)) {
        const lw_flora_plant *plants = lw_flora_stand_plants(stand, &count);
        scenario_fold(v->digest, plants, count * sizeof *plants);
    }
    fold(v, lw_flora_hash(flora));
    lw_flora_stand_destroy(stand);
    lw_flora_destroy(flora);
    return LW_OK;
}

static lw_status open_structure(const visit *v)
{
    lw_structure *structure;
    lw_mesh *mesh;
    STEP(lw_structure_load(v->context, v->archive, v->name, &structure, v->error));
    fold(v, lw_structure_hash(structure));
    if (!lw_mesh_create(v->context, NULL, &mesh, NULL))
        lw_structure_mesh(structure, mesh, NULL);
    lw_mesh_destroy(mesh);
    lw_structure_destroy(structure);
    return LW_OK;
}

static lw_status open_plan(const visit *v)
{
    lw_structure_plan *plan;
    lw_structure_desc building;
    STEP(lw_structure_plan_load(v->context, v->archive, v->name, &plan, v->error));
    fold(v, lw_structure_plan_hash(plan));
    lw_structure_plan_get_building(plan, 1, &building, sizeof building);
    lw_structure_plan_destroy(plan);
    return LW_OK;
}

static lw_status open_sky(const visit *v)
{
    lw_sky *sky;
    lw_sky_light light;
    lw_sky_view_desc view;
    lw_sky_view_desc_init(&view, sizeof view);
    STEP(lw_sky_load(v->context, v->archive, v->name, &sky, v->error));
    fold(v, lw_sky_hash(sky));
    lw_sky_get_light(sky, &view, &light, sizeof light, NULL);
    lw_sky_destroy(sky);
    return LW_OK;
}

static lw_status open_weather(const visit *v)
{
    lw_sky_weather *weather;
    lw_sky_weather_sample sample;
    lw_sky_climate_desc climate;
    lw_realm_get_climate(v->sound, v->town.position, &climate, sizeof climate, NULL);
    STEP(lw_sky_weather_load(v->context, v->archive, v->name, &weather, v->error));
    fold(v, lw_sky_weather_hash(weather));
    lw_sky_weather_samples(weather, &climate, 1, DAY, &sample, sizeof sample, NULL);
    lw_sky_weather_destroy(weather);
    return LW_OK;
}

static lw_status open_roads(const visit *v)
{
    lw_roads *roads;
    lw_roads_hit ends[2] = {0};
    lw_roads_leg legs[ROOM];
    STEP(lw_roads_load(v->context, v->archive, v->name, &roads, v->error));
    fold(v, lw_roads_hash(roads));
    lw_roads_nearest(roads, POINTS, 2, 1e9, ends);
    lw_roads_route(roads, &ends[0].place, &ends[1].place, legs, ROOM, NULL, NULL, NULL);
    lw_roads_destroy(roads);
    return LW_OK;
}

static lw_status open_automaton(const visit *v)
{
    lw_automaton *automaton;
    STEP(lw_automaton_load(v->context, v->archive, v->name, &automaton, v->error));
    fold(v, lw_automaton_hash(automaton));
    lw_automaton_step(automaton, NULL);
    lw_automaton_destroy(automaton);
    return LW_OK;
}

static lw_status open_settlement(const visit *v)
{
    lw_settlement *settlement;
    STEP(lw_settlement_load(v->context, v->archive, v->name, &settlement, v->error));
    fold(v, lw_settlement_hash(settlement));
    lw_settlement_run(settlement, 10, NULL, NULL, NULL);
    lw_settlement_destroy(settlement);
    return LW_OK;
}

static lw_status open_circuit(const visit *v)
{
    lw_circuit *circuit;
    size_t count;
    STEP(lw_circuit_load(v->context, v->archive, v->name, &circuit, v->error));
    fold(v, lw_circuit_hash(circuit));
    lw_circuit_set_roads(circuit, v->modules.roads);
    lw_circuit_step(circuit, 2, NULL);
    lw_circuit_write_graphviz(circuit, 0, NULL, 0, &count, NULL);
    lw_circuit_destroy(circuit);
    return LW_OK;
}

static lw_status open_news(const visit *v)
{
    lw_news *news;
    lw_news_info info;
    STEP(lw_news_load(v->context, v->modules.roads, v->archive, v->name, &news, v->error));
    fold(v, lw_news_hash(news));
    lw_news_get_info(news, &info, sizeof info);
    lw_news_advance(news, info.time + DAY / 500, NULL);
    lw_news_destroy(news);
    return LW_OK;
}

static lw_status open_flock(const visit *v)
{
    lw_flock *flock;
    lw_flock_info info;
    STEP(lw_flock_load(v->context, v->archive, v->name, &flock, v->error));
    fold(v, lw_flock_hash(flock));
    lw_flock_get_info(flock, &info, sizeof info);
    lw_flock_advance(flock, info.time + MOMENT, NULL, NULL, NULL);
    lw_flock_destroy(flock);
    return LW_OK;
}

static lw_status open_traffic(const visit *v, const lw_roads *streets)
{
    lw_traffic *traffic;
    lw_traffic_info info;
    lw_traffic_pose poses[ROOM];
    STEP(lw_traffic_load(v->context, streets, v->archive, v->name, &traffic, v->error));
    fold(v, lw_traffic_hash(traffic));
    lw_traffic_get_info(traffic, &info, sizeof info);
    lw_traffic_advance(traffic, info.time + 20 * MOMENT, NULL);
    lw_traffic_list_travellers(traffic, poses, sizeof *poses, ROOM, NULL);
    lw_traffic_destroy(traffic);
    return LW_OK;
}

static lw_status open_souls(const visit *v, const lw_roads *streets)
{
    lw_traffic *traffic;
    lw_ai *ai;
    lw_ai_info info;
    lw_ai_soul souls[ROOM] = {0};
    size_t count;
    STEP(lw_traffic_load(v->context, streets, v->archive, "realm.traffic", &traffic, v->error));
    lw_status status = lw_ai_load(v->context, traffic, v->archive, v->name, &ai, v->error);
    fold(v, lw_ai_hash(ai));
    lw_traffic_info clock;
    lw_traffic_get_info(traffic, &clock, sizeof clock);
    if (!lw_ai_get_info(ai, &info, sizeof info) && info.time > clock.time - 8 * MOMENT)
        lw_ai_advance(ai, clock.time + 4 * MOMENT, NULL);
    lw_ai_list_souls(ai, souls, sizeof *souls, ROOM, NULL);
    lw_ai_explain(ai, souls[1].id, NULL, 0, &count, NULL);
    lw_ai_destroy(ai);
    lw_traffic_destroy(traffic);
    return status;
}

static lw_status open_in_streets(const visit *v)
{
    lw_roads *streets;
    STEP(lw_roads_load(v->context, v->archive, "realm.streets", &streets, v->error));
    lw_status status =
        strstr(v->name, "traffic") ? open_traffic(v, streets) : open_souls(v, streets);
    lw_roads_destroy(streets);
    return status;
}

static lw_status open_realm(const visit *v)
{
    lw_realm *realm;
    lw_realm_info info, sound;
    lw_realm_person people[ROOM];
    STEP(lw_realm_load(v->context, v->archive, v->name, &realm, v->error));
    fold(v, lw_realm_hash(realm));
    lw_realm_get_info(realm, &info, sizeof info);
    lw_realm_get_info(v->sound, &sound, sizeof sound);
    if (info.time == sound.time)
        lw_realm_advance(realm, info.time + MOMENT, NULL, NULL, NULL);
    lw_realm_list_people(realm, people, sizeof *people, ROOM, NULL);
    lw_realm_destroy(realm);
    return LW_OK;
}

static const struct {
    char tag[5];
    lw_status (*open)(const visit *v);
} OPENERS[] = {{"NOIS", open_noise},      {"SPLT", open_splat},      {"FORM", open_formula},
               {"SURF", open_surface},    {"PLAN", open_planet},     {"TERR", open_terrain},
               {"VOXL", open_voxel},      {"FLOR", open_flora},      {"STRU", open_structure},
               {"PLOT", open_plan},       {"SKY ", open_sky},        {"WTHR", open_weather},
               {"ROAD", open_roads},      {"AUTO", open_automaton},  {"SETL", open_settlement},
               {"CIRC", open_circuit},    {"NEWS", open_news},       {"FLOK", open_flock},
               {"TRAF", open_in_streets}, {"SOUL", open_in_streets}, {"REAL", open_realm}};

lw_status section_open(lw_context *context, const lw_archive *archive, const char *name,
                       lw_realm *sound, uint64_t *digest, lw_error *error)
{
    visit v = {context,          archive,       name, sound, .town = whole_world_capital(sound),
               .digest = digest, .error = error};
    lw_archive_section section;
    STEP(lw_realm_get_modules(sound, &v.modules, sizeof v.modules));
    STEP(lw_archive_find_section(archive, name, &section, sizeof section));
    for (size_t i = 0; i < sizeof OPENERS / sizeof *OPENERS; i++)
        if (memcmp(section.tag, OPENERS[i].tag, 4) == 0)
            return OPENERS[i].open(&v);
    scenario_fold(digest, section.bytes, (size_t)section.size);
    return memcmp(section.tag, "HOST", 4) == 0 ? LW_OK : LW_ERROR_UNSUPPORTED;
}

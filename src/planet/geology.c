/* The stone under each cell and the ore in it.
 *
 * The land is a patchwork of formations. Each draws its stone from what its setting makes: lava
 * near volcanoes, the roots of mountains where rock has risen or is very old, and beds of sediment
 * elsewhere. Ores lie in districts, each in the stone and climate that form it. */
#include "planet/biomes.h"

#include "core/jobs.h"
#include "core/maths.h"
#include "core/random.h"

#include <world/noise.h>

#define BLOCK 256

/* A formation's width: this share of the map's, within these metres, and at least three cells. */
#define FORMATION_SHARE 0.04
#define LEAST_FORMATION 500.0
#define MOST_FORMATION 300e3

/* One formation in this many is a mining district, and one of its cells in this many has ore. */
#define DISTRICTS 3
#define DEPOSITS 12

/* Millions of years in which a range wears down to a shield. */
#define SHIELD_AGE 2500.0

typedef struct geology {
    const lwi_biomes *biomes;
    lw_noise *formations;
    uint64_t key;
    float highest; /* m; of the uplift if there is any, or else of the ground. */
} geology;

static const float *risen(const lwi_biomes *biomes)
{
    return biomes->uplift ? biomes->uplift : biomes->elevation;
}

static uint8_t stone_of(const geology *job, uint32_t cell, uint64_t formation)
{
    const lwi_biomes *biomes = job->biomes;
    double setting = lwi_uniform(formation, 0), pick = lwi_uniform(formation, 1);
    double mountain = lwi_smoothstep(0.05, 0.5, risen(biomes)[cell] / job->highest);
    double lava = biomes->volcanism ? lwi_smoothstep(0.05, 0.6, biomes->volcanism[cell]) : 0.03;
    double shield =
        biomes->rock_age ? 0.7 * lwi_smoothstep(0, SHIELD_AGE, biomes->rock_age[cell]) : 0.2;
    if (setting < lava)
        return pick < 0.2 + 0.6 * mountain ? LW_STONE_ANDESITE : LW_STONE_BASALT;
    if (setting < lava + (1 - lava) * 0.8 * mountain)
        return pick < 0.35   ? LW_STONE_GRANITE
               : pick < 0.6  ? LW_STONE_SLATE
               : pick < 0.85 ? LW_STONE_GNEISS
                             : LW_STONE_MARBLE;
    if (lwi_uniform(formation, 2) < shield)
        return pick < 0.5 ? LW_STONE_GRANITE : LW_STONE_GNEISS;
    return pick < 0.4 ? LW_STONE_SHALE : pick < 0.72 ? LW_STONE_SANDSTONE : LW_STONE_LIMESTONE;
}

static uint8_t ore_of(const geology *job, uint32_t cell, uint64_t formation)
{
    static const uint8_t hosted[][4] = {
        [LW_STONE_GRANITE] = {LW_ORE_TIN, LW_ORE_TIN, LW_ORE_COPPER, LW_ORE_GOLD},
        [LW_STONE_BASALT] = {LW_ORE_IRON, LW_ORE_COPPER, LW_ORE_NONE, LW_ORE_NONE},
        [LW_STONE_ANDESITE] = {LW_ORE_COPPER, LW_ORE_COPPER, LW_ORE_SILVER, LW_ORE_GOLD},
        [LW_STONE_GNEISS] = {LW_ORE_IRON, LW_ORE_IRON, LW_ORE_IRON, LW_ORE_GOLD},
        [LW_STONE_SLATE] = {LW_ORE_GOLD, LW_ORE_SILVER, LW_ORE_LEAD, LW_ORE_TIN},
        [LW_STONE_MARBLE] = {LW_ORE_LEAD, LW_ORE_SILVER, LW_ORE_IRON, LW_ORE_COPPER},
        [LW_STONE_LIMESTONE] = {LW_ORE_LEAD, LW_ORE_IRON, LW_ORE_SALT, LW_ORE_NONE},
        [LW_STONE_SANDSTONE] = {LW_ORE_COAL, LW_ORE_IRON, LW_ORE_COPPER, LW_ORE_NONE},
        [LW_STONE_SHALE] = {LW_ORE_COAL, LW_ORE_COAL, LW_ORE_SALT, LW_ORE_NONE},
    };
    const lwi_biomes *biomes = job->biomes;
    if (lwi_below(formation, 3, DISTRICTS) != 0 || lwi_below(job->key, cell, DEPOSITS) != 0)
        return LW_ORE_NONE;
    uint8_t stone = biomes->stone[cell], biome = biomes->biome[cell];
    bool from_climate = lwi_below(formation, 4, 2) == 0;
    if (from_climate && biome == LW_BIOME_RAINFOREST && stone != LW_STONE_SANDSTONE)
        return LW_ORE_BAUXITE;
    if (from_climate && stone >= LW_STONE_LIMESTONE &&
        (biome == LW_BIOME_HOT_DESERT || biome == LW_BIOME_COLD_DESERT))
        return LW_ORE_SALT;
    return hosted[stone][lwi_below(formation, 5, 4)];
}

/* Shelves gather lime where they are warm and mud where they are not. The rest is ocean crust. */
static uint8_t sea_floor_of(const lwi_biomes *biomes, uint32_t cell, float highest)
{
    if (biomes->elevation[cell] < -0.1f * highest)
        return LW_STONE_BASALT;
    return biomes->seasons.year_temperature[cell] > 20 ? LW_STONE_LIMESTONE : LW_STONE_SHALE;
}

static void lay_cells(void *data, size_t begin, size_t end)
{
    const geology *job = data;
    const lwi_biomes *biomes = job->biomes;
    for (uint32_t cell = (uint32_t)begin; cell < end;) {
        lwi_vec3 places[BLOCK];
        uint32_t cells[BLOCK], count = 0;
        float values[BLOCK];
        for (; cell < end && count < BLOCK; cell++) {
            if (biomes->water[cell] == LW_WATER_SEA) {
                biomes->stone[cell] = sea_floor_of(biomes, cell, job->highest);
                biomes->ore[cell] = LW_ORE_NONE;
                continue;
            }
            places[count] = lwi_surface_position(biomes->stage->surface, cell);
            cells[count++] = cell;
        }
        lw_noise_points(job->formations, (const double *)places, count, values);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t formation = lwi_draw(~job->key, lwi_float_bits(values[i]));
            biomes->stone[cells[i]] = stone_of(job, cells[i], formation);
            biomes->ore[cells[i]] = ore_of(job, cells[i], formation);
        }
    }
}

lw_status lwi_lay_rock(lwi_biomes *biomes)
{
    const lwi_stage *stage = biomes->stage;
    const lw_surface *surface = stage->surface;
    geology job = {biomes, NULL, lwi_key(stage->desc->seed, LWI_PURPOSE_GEOLOGY), 1};
    for (uint32_t cell = 0; cell < surface->count; cell++)
        job.highest = LWI_MAX(job.highest, risen(biomes)[cell]);

    lw_noise_desc desc;
    lw_noise_desc_init(&desc, sizeof desc);
    desc.seed = job.key;
    desc.family = LW_FAMILY_CELLULAR;
    desc.cell_result = LW_NOISE_CELL_VALUE;
    double width =
        lwi_clamp(FORMATION_SHARE * sqrt(surface->area), LEAST_FORMATION, MOST_FORMATION);
    desc.scale = LWI_MAX(width, 3 * surface->spacing);
    desc.warp = 0.7 * desc.scale;
    desc.warp_octaves = 3;
    desc.period[0] = surface->wrap & LW_WRAP_X ? surface->width : 0;
    desc.period[2] = surface->wrap & LW_WRAP_Z ? surface->depth : 0;
    LWI_TRY(lw_noise_create(surface->context, &desc, &job.formations, stage->error));
    lwi_parallel(surface->context, surface->count, LWI_CELL_GRAIN, lay_cells, &job);
    lw_noise_destroy(job.formations);
    return LW_OK;
}

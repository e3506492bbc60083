/* What age does: how much stands, where the rest lies, and what grows on it. */
#include "structure/site.h"

#define BREACH_WIDTH 4.0  /* Metres, between a wall's strong and weak places. */
#define REPOSE 0.6        /* The slope of rubble. */
#define LEAST_HEAP 0.3    /* Cubic metres. */
#define LONGEST_SKIRT 1.6 /* Metres. */
#define MOST_STONES 3     /* To a heap. */
#define SOIL_YEARS 8      /* Before anything can root. */
#define TREE_YEARS 150    /* For a plant to be half grown. */
#define PLANT_AREA 7      /* Square metres to a plant, in the end. */
#define MOST_PLANTS 400

double lwi_site_standing(const lwi_site *site, uint32_t wall, double along, double wear)
{
    uint64_t purpose = LWI_CHANCE_WALL + wall, knot = (uint64_t)(along / BREACH_WIDTH);
    double broad =
        lwi_lerp(lwi_site_chance(site, purpose, knot), lwi_site_chance(site, purpose, knot + 1),
                 lwi_smoothstep(0, 1, along / BREACH_WIDTH - (double)knot));
    double fine = lwi_site_chance(site, purpose, UINT32_MAX + (uint64_t)(along * 8));
    /* The weakest places are down when the wear is a half, and the strongest only at the end. */
    double weakness = 0.85 * broad + 0.15 * fine;
    return lwi_pow(1 - wear, 0.15 + 3.5 * weakness * weakness);
}

/* What a thing that falls at x and z comes to rest on, if it misses all above `ceiling`. */
static double bed_at(lwi_site *site, double x, double z, double ceiling)
{
    double ground = lwi_site_ground(site, x, z), top = ground;
    lwi_structure_top(site->structure, x, z, &top);
    return top <= ceiling ? LWI_MAX(top, ground) : NAN;
}

static void tumble_stone(lwi_site *site, lwi_vec3 heap, double spread, uint64_t draw)
{
    double chance[5];
    for (uint64_t i = 0; i < LWI_COUNT(chance); i++)
        chance[i] = lwi_site_chance(site, LWI_CHANCE_RUBBLE, draw + i);
    double turn = 2 * LWI_PI * chance[0], far = spread * (0.3 + 0.9 * chance[1]);
    lwi_vec3 at = {heap.x + far * lwi_cos(turn), 0, heap.z + far * lwi_sin(turn)};
    at.y = bed_at(site, at.x, at.z, heap.y);
    if (isnan(at.y))
        return;
    lwi_vec3 half = lwi_scale((lwi_vec3){0.45, 0.27, 0.3}, 0.8 + 0.5 * chance[2]);
    at.y += half.y / 3;
    lwi_block_turn(
        lwi_site_box(site, lwi_sub(at, half), lwi_add(at, half), site->desc.stone_material),
        LWI_PI * chance[3], chance[4] - 0.5);
}

/* How far a heap's sides must go on down to meet the ground, unless it lies on a ledge. */
static double skirt_of(lwi_site *site, lwi_vec3 at, double spread)
{
    double least = 0.3 + 0.1 * spread, skirt = least;
    for (int i = 0; i < 4; i++) {
        double reach = (i & 1 ? 1 : -1) * (spread + 1);
        double ground =
            lwi_site_ground(site, at.x + (i & 2 ? reach : 0), at.z + (i & 2 ? 0 : reach));
        skirt = LWI_MAX(skirt, at.y - ground + 0.25);
    }
    return skirt < least + LONGEST_SKIRT ? skirt : least;
}

void lwi_site_rubble(lwi_site *site, lwi_vec3 at, double volume, uint64_t index)
{
    if (volume < LEAST_HEAP)
        return;
    /* About a square pyramid of that volume, but lopsided and blunt. */
    double spread = lwi_pow(0.75 * volume / REPOSE, 1.0 / 3), skirt = skirt_of(site, at, spread);
    double half = 1.5 * (spread + skirt / REPOSE);
    lwi_vec3 peak = {at.x, at.y + spread * REPOSE, at.z};
    lwi_block_shape *heap = lwi_site_box(
        site, (lwi_vec3){at.x - half, at.y - skirt, at.z - half},
        (lwi_vec3){at.x + half, at.y + 0.75 * spread * REPOSE, at.z + half}, site->rubble_material);
    for (uint64_t i = 0; i < LWI_BLOCK_CUTS; i++) {
        double turn =
            ((double)i + 0.4 * lwi_site_chance(site, LWI_CHANCE_HEAP, index << 4 | i)) * LWI_PI / 2;
        double slope =
            REPOSE * (0.85 + 0.5 * lwi_site_chance(site, LWI_CHANCE_HEAP, index << 4 | 4 | i));
        lwi_block_cut(heap, (lwi_vec3){slope * lwi_cos(turn), 1, slope * lwi_sin(turn)}, peak);
    }
    lwi_block_turn(heap, LWI_PI * lwi_site_chance(site, LWI_CHANCE_HEAP, index << 4 | 8), 0);
    for (uint64_t i = 0; i < MOST_STONES && (double)i * 3 * LEAST_HEAP < volume; i++)
        tumble_stone(site, peak, spread + 0.3, (index * MOST_STONES + i) << 3);
}

void lwi_site_overgrow(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    double years = desc->age - SOIL_YEARS;
    double places = LWI_MIN(desc->width * desc->depth / PLANT_AREA, MOST_PLANTS);
    for (uint32_t i = 0; i < places && years > 0 && site->status == LW_OK; i++) {
        double chance[4];
        for (uint64_t j = 0; j < LWI_COUNT(chance); j++)
            chance[j] = lwi_site_chance(site, LWI_CHANCE_PLANT, 4 * (uint64_t)i + j);
        if (chance[0] > 2 * site->structure->decay)
            continue;
        lwi_vec3 at = {desc->width * (chance[1] - 0.5), 0, desc->depth * (chance[2] - 0.5)};
        const lwi_block_shape *bed = lwi_structure_top(site->structure, at.x, at.z, &at.y);
        if (!bed || (bed->material == desc->roof_material && bed->cut_count &&
                     !site->structure->roofless && desc->kind != LW_STRUCTURE_PYRAMID))
            continue;
        /* Where the ground covers it, wild plants grow. */
        if (at.y < lwi_site_ground(site, at.x, at.z))
            continue;
        /* Most stay small, for want of soil. */
        double vigour = chance[3] * chance[3] * chance[3];
        lwi_site_spot(site, LW_STRUCTURE_SPOT_PLANT, at, vigour * years / (years + TREE_YEARS));
    }
}

/* What grows on each parcel. A parcel is farmed whole or not at all, so the discs do not show. */
#include "core/random.h"
#include "terrain/features/internal.h"

/* Metres. */
#define STRAY                                                                                      \
    60.0 /* By which a parcel looks aside for its farm, so that no lattice of them shows. */
#define CROFT 35.0 /* From a yard, within which a parcel's middle makes it a paddock. */
#define HALF_HEDGE 1.5
#define HEADLAND 1.0 /* Of grass beside a border. */
#define YARD_BOX 24.0
#define PATTERN_SIZE 70.0 /* The resolution from which parcels blur into their mean. */

#define MOST_HITS 128
#define COPSE_SHARE 0.03

static double distance_to(const lwi_features *features, lwi_hit hit, lwi_vec3 point)
{
    lwi_vec3 centre = lwi_vec3_at(features->farms.farms[hit.item].centre);
    return lwi_length(lwi_sub(lwi_sub(point, lwi_hit_shift(&features->datum, hit)), centre));
}

static uint32_t sown(uint64_t parcel, uint32_t use)
{
    double draw = lwi_uniform(parcel, 10);
    if (draw < COPSE_SHARE)
        return LW_CROP_NONE;
    if (use != LW_FARM_FIELDS)
        return LW_CROP_GRASS;
    return draw < 0.45   ? LW_CROP_GRAIN
           : draw < 0.67 ? LW_CROP_GREENS
           : draw < 0.82 ? LW_CROP_PLOUGHED
                         : LW_CROP_GRASS;
}

static uint32_t find_crop(const lwi_features *features, const lwi_parcel *parcel)
{
    const lwi_farms *farms = &features->farms;
    lwi_vec3 aside = {lwi_uniform(parcel->key, 11) - 0.5, lwi_uniform(parcel->key, 12) - 0.5,
                      lwi_uniform(parcel->key, 13) - 0.5};
    lwi_vec3 at =
        lwi_datum_foot(&features->datum, lwi_add(parcel->middle, lwi_scale(aside, 2 * STRAY)));
    lwi_extent box = lwi_extent_about(parcel->middle, CROFT);
    lwi_extend(&box, at, at);
    lwi_hit hits[MOST_HITS];
    uint32_t count = lwi_box_tree_find(&farms->tree, &features->datum, &box, 0, hits, MOST_HITS);
    uint32_t best = UINT32_MAX;
    double nearest = INFINITY;
    bool by_yard = false;
    for (uint32_t i = 0; i < LWI_MIN(count, MOST_HITS); i++) {
        if (hits[i].item >= farms->count)
            continue;
        const lw_terrain_farm *farm = &farms->farms[hits[i].item];
        if (farm->use == LW_FARM_YARD) {
            by_yard |= distance_to(features, hits[i], parcel->middle) < farm->radius + CROFT;
            continue;
        }
        double distance = distance_to(features, hits[i], at);
        if (distance < farm->radius &&
            (distance < nearest || (distance == nearest && hits[i].item < best))) {
            nearest = distance;
            best = hits[i].item;
        }
    }
    return best == UINT32_MAX ? LW_CROP_NONE
           : by_yard          ? LW_CROP_GRASS
                              : sown(parcel->key, farms->farms[best].use);
}

static void find_yards(lwi_farm_cursor *cursor, lwi_vec3 point, double reach)
{
    const lwi_features *features = cursor->features;
    cursor->has_yards = true;
    cursor->yard_box = lwi_extent_about(point, reach);
    cursor->yard_count = lwi_box_tree_find(&features->farms.tree, &features->datum,
                                           &cursor->yard_box, 0, cursor->yards, LWI_YARDS_KEPT);
}

/* Metres within the edge of a yard; below 0 outside all. */
static double within_yard(lwi_farm_cursor *cursor, lwi_vec3 point)
{
    const lwi_farms *farms = &cursor->features->farms;
    if (!cursor->has_yards || !lwi_extents_touch(&cursor->yard_box, &(lwi_extent){point, point}))
        find_yards(cursor, point, YARD_BOX);
    if (cursor->yard_count > LWI_YARDS_KEPT)
        find_yards(cursor, point, 0);
    double deepest = -1;
    for (uint32_t i = 0; i < LWI_MIN(cursor->yard_count, LWI_YARDS_KEPT); i++) {
        lwi_hit hit = cursor->yards[i];
        if (hit.item >= farms->count || farms->farms[hit.item].use != LW_FARM_YARD)
            continue;
        double depth = farms->farms[hit.item].radius - distance_to(cursor->features, hit, point);
        deepest = depth > 0 ? LWI_MAX(deepest, depth) : deepest;
    }
    return deepest;
}

static uint32_t crop_of(lwi_farm_cursor *cursor, const lwi_parcel *parcel)
{
    if (cursor->parcel != (parcel->key | 1))
        cursor->crop = find_crop(cursor->features, parcel);
    cursor->parcel = parcel->key | 1;
    return cursor->crop;
}

bool lwi_farms_reach(const lwi_features *features, lwi_extent box)
{
    if (features->farms.count == 0)
        return false;
    lwi_hit hit;
    box = lwi_widen(box, LWI_PARCEL_REACH);
    return lwi_box_tree_find(&features->farms.tree, &features->datum, &box, 0, &hit, 1) > 0;
}

uint32_t lwi_crop_at(lwi_farm_cursor *cursor, lwi_vec3 point)
{
    if (cursor->features->farms.count == 0)
        return LW_CROP_NONE;
    if (within_yard(cursor, point) > 0)
        return LW_CROP_YARD;
    lwi_parcel parcel = lwi_parcel_at(cursor, point);
    uint32_t crop = crop_of(cursor, &parcel);
    return crop == LW_CROP_NONE                      ? crop
           : parcel.to_hedge < HALF_HEDGE            ? LW_CROP_HEDGE
           : parcel.to_hedge < HALF_HEDGE + HEADLAND ? LW_CROP_GRASS
                                                     : crop;
}

lwi_farm_paint lwi_farm_paint_at(lwi_farm_cursor *cursor, lwi_vec3 point, double resolution)
{
    const uint32_t *materials = cursor->features->farms.materials;
    double soft = lwi_clamp(resolution / 2, 0.3, 20);
    double yard = lwi_smoothstep(0, 4, within_yard(cursor, point));
    lwi_parcel parcel = lwi_parcel_at(cursor, point);
    uint32_t crop = crop_of(cursor, &parcel);
    if (crop == LW_CROP_NONE)
        return (lwi_farm_paint){.cleared = yard};

    /* No two parcels are quite alike: the wild grass shows through each by its own share. */
    double shade = lwi_uniform(parcel.key, 14), sharp = lwi_fade(PATTERN_SIZE, resolution);
    double cover = crop == LW_CROP_GRASS ? 0.9 * shade * shade : 1 - 0.4 * shade;
    cover *= lwi_smoothstep(0.4 - soft, 0.4 + soft, parcel.to_border) * (1 - yard);
    double hedge = lwi_smoothstep(HALF_HEDGE + soft, HALF_HEDGE - soft, parcel.to_hedge) *
                   lwi_fade(8 * HALF_HEDGE, resolution) * (1 - yard);
    if (sharp < 1)
        return (lwi_farm_paint){1,
                                {cover * sharp, (crop == LW_CROP_GRASS ? 0.1 : 0.45) * (1 - sharp)},
                                {materials[crop], materials[LW_CROP_GRAIN]}};
    return (lwi_farm_paint){
        1, {cover * (1 - hedge), hedge}, {materials[crop], materials[LW_CROP_HEDGE]}};
}

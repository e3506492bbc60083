/* From a seed to settled land. */
#include "core/desc.h"
#include "core/maths.h"
#include "realm/create.h"

/* Metres. A smaller planet's own cells are fine enough to settle. */
#define LARGE_RADIUS 500e3
#define FINE_SPACING 1600.0

/* A region's usual side is less on a planet of few cells, so that a preview is quick. */
#define USUAL_PLANET 200000.0
#define LEAST_SIDE 32.0
#define USUAL_CELL 400.0

static lw_status make_planet(lw_realm *realm, const lw_realm_desc *desc, lw_error *error)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    LWI_TRY(lwi_desc_read(&planet, sizeof planet, desc->planet_desc, "lw_planet_desc", error));
    planet.seed = desc->seed;
    planet.flags &= ~(uint64_t)LW_PLANET_YEARLY_ONLY;
    lw_layer relief;
    bool has_relief = planet.surface && lw_surface_find_layer(planet.surface, "relief", &relief,
                                                              sizeof relief) == LW_OK;
    LWI_TRY(lw_planet_create(realm->context, &planet, &realm->planet, error));
    return lw_planet_run(realm->planet, has_relief ? LW_STAGE_EROSION : LW_STAGE_LAND,
                         LW_STAGE_BIOMES, desc->progress, desc->user, error);
}

static lw_status make_region(lw_realm *realm, const lw_realm_desc *desc, lw_error *error)
{
    lw_surface_info shape;
    lw_region_desc region;
    LWI_TRY(lw_surface_get_info(lw_planet_surface(realm->planet), &shape, sizeof shape));
    lw_region_desc_init(&region, sizeof region);
    if (!desc->region_desc) {
        if (shape.kind != LW_SURFACE_SPHERE || shape.radius < LARGE_RADIUS ||
            shape.spacing <= FINE_SPACING)
            return LW_OK;
        double side = lwi_clamp(region.columns * sqrt(shape.cell_count / USUAL_PLANET), LEAST_SIDE,
                                region.columns);
        side = LWI_MIN(side, shape.radius / LWI_MIN(USUAL_CELL, shape.spacing / 4));
        region.columns = region.rows = (uint32_t)side;
    }
    LWI_TRY(lwi_desc_read(&region, sizeof region, desc->region_desc, "lw_region_desc", error));
    if (region.centre[0] == 0 && region.centre[1] == 0 && region.centre[2] == 0) {
        double centre[3];
        LWI_TRY(lw_planet_suggest_region(realm->planet, &region, centre, error));
        memcpy(region.centre, centre, sizeof centre);
    }
    return lw_planet_add_region(realm->planet, &region, desc->progress, desc->user, NULL, error);
}

/* The settlement's cells may be merged ones, but they cover the same ground. */
static lw_status check_settlement(const lw_realm *realm, lw_error *error)
{
    lw_surface_info own, land;
    LWI_TRY(lw_surface_get_info(lw_settlement_surface(realm->settlement), &own, sizeof own));
    LWI_TRY(lw_surface_get_info(lw_planet_surface(lwi_realm_settled(realm)), &land, sizeof land));
    if ((own.kind == LW_SURFACE_SPHERE) != (land.kind == LW_SURFACE_SPHERE) ||
        fabs(own.area - land.area) > 0.25 * land.area)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "settlement is not of the planet's newest region, or of the planet");
    return LW_OK;
}

lw_status lwi_realm_make_land(lw_realm *realm, const lw_realm_desc *desc, lw_error *error)
{
    realm->planet = desc->planet;
    realm->settlement = desc->settlement;
    if (!realm->planet) {
        LWI_TRY(make_planet(realm, desc, error));
        LWI_TRY(make_region(realm, desc, error));
    }
    realm->facts.region = lw_planet_region_count(realm->planet);
    lw_planet_info info;
    LWI_TRY(lw_planet_get_info(lwi_realm_settled(realm), &info, sizeof info));
    if (info.last_stage < LW_STAGE_BIOMES)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "planet has not run its biomes stage");
    if (realm->settlement)
        return check_settlement(realm, error);

    lw_settlement_desc people;
    lw_settlement_desc_init(&people, sizeof people);
    people.seed = desc->seed;
    people.surface = lw_planet_surface(lwi_realm_settled(realm));
    LWI_TRY(lw_settlement_create(realm->context, &people, &realm->settlement, error));
    return lw_settlement_run(realm->settlement, desc->years, desc->progress, desc->user, error);
}

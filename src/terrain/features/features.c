/* Making the features of a planet or a surface. */
#include "terrain/features/network.h"

#include "planet/region.h"

static bool copy_plots(lwi_features *features, const lw_planet *planet)
{
    lwi_plots *plots = &features->plots;
    if (!planet || planet->region_count == 0)
        return true;
    plots->plots = lwi_alloc(features->context, planet->region_count, sizeof *plots->plots);
    if (!plots->plots)
        return false;
    for (; plots->count < planet->region_count; plots->count++) {
        const lw_planet *region = planet->regions[plots->count];
        const lwi_region *place = region->region;
        plots->plots[plots->count] =
            (lwi_plot){place->centre,     place->east,       place->south,
                       place->half_width, place->half_depth, region->surface->spacing};
    }
    return lwi_plots_index(features->context, &features->datum, plots);
}

static bool add_lakes(lwi_features *features, const lw_planet *planet, const lw_surface *surface)
{
    bool added = !surface || lwi_lakes_add(features, surface, planet, 0);
    for (uint32_t i = 0; added && planet && i < planet->region_count; i++)
        added = lwi_lakes_add(features, planet->regions[i]->surface, planet->regions[i], i + 1);
    return added && lwi_lakes_index(features->context, &features->lakes);
}

static bool add_rivers(lwi_features *features, const lw_planet *planet)
{
    lwi_network network = {.features = features};
    if (planet) {
        lwi_network_add(&network, planet, 0);
        for (uint32_t i = 0; i < planet->region_count; i++)
            lwi_network_add(&network, planet->regions[i], i + 1);
        lwi_network_join(&network);
        lwi_network_grade(&network);
        lwi_network_to_reaches(&network, planet->desc.seed);
        lwi_free(network.nodes);
    }
    return !network.failed &&
           lwi_rivers_index(features->context, &features->datum, &features->rivers);
}

lw_status lwi_features_create(lw_context *context, const lw_planet *planet,
                              const lw_surface *surface, lwi_features **features, lw_error *error)
{
    lwi_features *made = lwi_alloc_zero(context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    made->context = context;
    surface = planet ? planet->surface : surface;
    if (surface) {
        made->has_sea = true;
        made->datum = (lwi_datum){surface->radius, surface->wrap & LW_WRAP_X ? surface->width : 0,
                                  surface->wrap & LW_WRAP_Z ? surface->depth : 0};
    }
    if (!copy_plots(made, planet) || !add_lakes(made, planet, surface) ||
        !add_rivers(made, planet)) {
        lwi_features_destroy(made);
        return lwi_fail_memory(error);
    }
    *features = made;
    return LW_OK;
}

void lwi_features_destroy(lwi_features *features)
{
    if (!features)
        return;
    lwi_free(features->plots.plots);
    lwi_box_tree_free(&features->plots.tree);
    lwi_free(features->lakes.discs);
    lwi_box_tree_free(&features->lakes.tree);
    lwi_free(features->rivers.reaches);
    lwi_box_tree_free(&features->rivers.tree);
    lwi_overlays_free(&features->overlays);
    lwi_farms_free(&features->farms);
    lwi_free(features);
}

/* The works as a part of the realm: taking in towns, and the tick. */
#include "realm/works/works.h"

#include "terrain/features/internal.h"
#include "terrain/terrain.h"

lw_status lwi_works_create(lw_realm *realm, lw_error *error)
{
    if (!realm->terrain)
        return LW_OK;
    realm->works = lwi_alloc(realm->context, 1, sizeof *realm->works);
    if (!realm->works)
        return lwi_fail_memory(error);
    *realm->works = (lwi_works){.facts.job.town = LWI_NO_INDEX,
                                .datum = realm->terrain->features->datum,
                                .inspects_all = true};
    lwi_works_watch(realm);
    return LW_OK;
}

void lwi_works_destroy(lw_realm *realm)
{
    lwi_works *works = realm->works;
    if (!works)
        return;
    lw_structure_destroy(works->design);
    lwi_free(works->towns);
    lwi_free(works->plots);
    lwi_free(works->bridges);
    lwi_free(works);
}

bool lwi_works_list_plots(lw_realm *realm, uint32_t first)
{
    lwi_works *works = realm->works;
    uint32_t count = realm->town_ids.used;
    size_t total = works->plot_count;
    for (uint32_t town = first; town < count; town++)
        total += lwi_works_plot_count(realm, town);
    if (!lwi_grow(realm->context, &works->towns, &works->town_capacity, count,
                  sizeof *works->towns) ||
        !lwi_grow(realm->context, &works->plots, &works->plot_capacity, total + 1, 1))
        return false;
    memset(works->plots + works->plot_count, 0, total - works->plot_count);
    for (uint32_t town = first; town < count; town++) {
        size_t plots = lwi_works_plot_count(realm, town);
        works->towns[town] = (lwi_town_works){works->plot_count, (uint32_t)plots};
        works->plot_count += plots;
    }
    works->town_count = count;
    return true;
}

/* Edits that were made before a town came are the host's, or another town's. */
static void heed_earlier_edits(lw_realm *realm, uint32_t town)
{
    lwi_works *works = realm->works;
    uint8_t *states = works->plots + works->towns[town].first_plot;
    for (uint32_t plot = 0; plot < lwi_works_plot_count(realm, town); plot++) {
        states[plot] = LWI_WORK_TOUCHED;
        if (!lwi_work_is_disturbed(realm, (lwi_work){town, plot}))
            states[plot] = 0;
    }
}

static lw_status mark_ground(lw_realm *realm, uint32_t first, lw_error *error)
{
    lwi_works *works = realm->works;
    bool marks = lwi_realm_wired(realm, LW_REALM_GROUND);
    if (!works->facts.has_ways && (marks || lwi_realm_wired(realm, LW_REALM_BUILDINGS)))
        LWI_TRY(lwi_works_lay_ways(realm, error));
    if (!marks)
        return LW_OK;
    LWI_TRY(lwi_works_lay_streets(realm, first, error));
    return lwi_works_lay_farms(realm, first, error);
}

lw_status lwi_works_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    lwi_works *works = realm->works;
    if (!works)
        return LW_OK;
    if (!lwi_works_list_plots(realm, first))
        return lwi_fail_memory(error);
    works->farms_before = realm->terrain->features->farms.count;
    lw_status status = mark_ground(realm, first, error);
    if (status != LW_OK) {
        lwi_works_drop_towns(realm, first);
        return status;
    }
    for (uint32_t town = first; works->facts.has_ways && town < works->town_count; town++)
        heed_earlier_edits(realm, town);
    works->facts.has_ways = 1;
    return LW_OK;
}

/* The ways stay: if the settlement's towns are dropped, so is the realm. */
void lwi_works_drop_towns(lw_realm *realm, uint32_t first)
{
    lwi_works *works = realm->works;
    if (!works || first >= works->town_count)
        return;
    for (uint32_t town = first; town < works->town_count; town++)
        lwi_works_drop_streets(realm, town);
    realm->terrain->features->farms.count = works->farms_before;
    works->plot_count = works->towns[first].first_plot;
    works->town_count = first;
}

lw_status lwi_works_tick(lw_realm *realm, lw_error *error)
{
    if (!realm->works)
        return LW_OK;
    if (lwi_realm_wired(realm, LW_REALM_BRIDGES))
        LWI_TRY(lwi_works_inspect_decks(realm, error));
    return lwi_realm_wired(realm, LW_REALM_BUILDINGS) ? lwi_works_build_some(realm, error) : LW_OK;
}

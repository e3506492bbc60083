/* Designs for the host, which draws them from afar. */
#include "realm/works/works.h"

lw_status lwi_works_design(const lw_realm *realm, lwi_work work, lw_structure **structure,
                           lw_error *error)
{
    return work.town == LWI_WORK_BRIDGES
               ? lwi_works_design_bridge(realm, work.index, structure, error)
               : lwi_works_design_plot(realm, work, structure, error);
}

bool lwi_work_stays_empty(const lw_realm *realm, lwi_work work)
{
    uint32_t state = lwi_work_state(realm->works, work);
    lwi_work job = realm->works->facts.job;
    if (state & LWI_WORK_BUILT || (job.town == work.town && job.index == work.index))
        return false;
    return state & LWI_WORK_VACANT || lwi_work_is_disturbed(realm, work) ||
           (work.town != LWI_WORK_BRIDGES && lwi_works_is_taken(realm, work.town, work.index));
}

static lw_status hand_out(const lw_realm *realm, lwi_work work, lw_structure **structure,
                          uint32_t *altered, lw_error *error)
{
    if (lwi_work_stays_empty(realm, work)) {
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "%s %u stays empty",
                        work.town == LWI_WORK_BRIDGES ? "the site of bridge" : "plot",
                        (unsigned)work.index);
    }
    LWI_TRY(lwi_works_design(realm, work, structure, error));
    if (altered)
        *altered = lwi_work_state(realm->works, work) == (LWI_WORK_BUILT | LWI_WORK_TOUCHED);
    return LW_OK;
}

lw_status lw_realm_design_plot(const lw_realm *realm, uint64_t town, uint32_t plot,
                               lw_structure **structure, uint32_t *altered, lw_error *error)
{
    LWI_REQUIRE_OUT(structure, error);
    LWI_REQUIRE(realm, error);
    lwi_work work = {lwi_ids_find(&realm->town_ids, town), plot};
    if (!realm->works)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the realm has no ground to build on");
    if (work.town == LWI_NO_INDEX || plot >= lwi_works_plot_count(realm, work.town))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no such town or plot");
    return hand_out(realm, work, structure, altered, error);
}

lw_status lw_realm_design_bridge(const lw_realm *realm, uint32_t bridge, lw_structure **structure,
                                 uint32_t *altered, lw_error *error)
{
    LWI_REQUIRE_OUT(structure, error);
    LWI_REQUIRE(realm, error);
    if (!realm->works || bridge >= realm->works->bridge_count)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no bridge %u", (unsigned)bridge);
    return hand_out(realm, (lwi_work){LWI_WORK_BRIDGES, bridge}, structure, altered, error);
}

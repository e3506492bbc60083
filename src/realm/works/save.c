/* The works in a save. */
#include "realm/works/works.h"

#define STATES (LWI_WORK_SETTLED | LWI_WORK_TOUCHED)

void lwi_works_write(lwi_writer *writer, const lw_realm *realm)
{
    const lwi_works *works = realm->works;
    if (!works)
        return;
    lwi_write(writer, &works->facts, sizeof works->facts);
    lwi_write(writer, works->plots, works->plot_count);
    lwi_write_u32(writer, works->bridge_count);
    lwi_write(writer, works->bridges, works->bridge_count * sizeof *works->bridges);
}

static bool bridge_is_sound(const lwi_bridge *bridge)
{
    /* A deck is longer than its span by its rise. */
    return bridge->state <= STATES && bridge->time >= 0 && lwi_is_near(bridge->ends[0]) &&
           lwi_is_near(bridge->crown) &&
           lwi_length(lwi_sub(bridge->ends[1], bridge->ends[0])) <= 4 * LW_PLANET_MAX_HEIGHT &&
           bridge->width >= 2 && bridge->width <= 30;
}

static bool job_is_sound(const lw_realm *realm)
{
    const lwi_works *works = realm->works;
    lwi_work job = works->facts.job;
    if (job.town == LWI_NO_INDEX)
        return works->facts.laid == 0;
    size_t count = job.town == LWI_WORK_BRIDGES   ? works->bridge_count
                   : job.town < works->town_count ? lwi_works_plot_count(realm, job.town)
                                                  : 0;
    return job.index < count && !(lwi_work_state(works, job) & LWI_WORK_SETTLED);
}

lw_status lwi_works_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    LWI_TRY(lwi_works_create(realm, error));
    lwi_works *works = realm->works;
    if (!works)
        return LW_OK;
    if (!lwi_works_list_plots(realm, 0))
        return lwi_fail_memory(error);
    lwi_read(reader, &works->facts, sizeof works->facts);
    lwi_read(reader, works->plots, works->plot_count);
    uint32_t count = lwi_read_u32(reader);
    if (count > LW_ROADS_MAX_COUNT || !lwi_reader_has(reader, count, sizeof *works->bridges))
        return lwi_fail_damaged(reader, "its bridges are cut short", error);
    works->bridges = lwi_alloc(realm->context, count, sizeof *works->bridges);
    if (!works->bridges)
        return lwi_fail_memory(error);
    works->bridge_capacity = works->bridge_count = count;
    lwi_read(reader, works->bridges, count * sizeof *works->bridges);

    bool sound = works->facts.has_ways == 1 && job_is_sound(realm);
    for (uint32_t i = 0; i < count; i++)
        sound &= bridge_is_sound(&works->bridges[i]);
    for (uint32_t town = 0; town < works->town_count; town++) {
        const uint8_t *states = works->plots + works->towns[town].first_plot;
        for (size_t plot = lwi_works_plot_count(realm, town); plot-- > 0;) {
            sound &= states[plot] <= STATES;
            works->towns[town].left -= (states[plot] & LWI_WORK_SETTLED) != 0;
        }
    }
    return sound ? LW_OK : lwi_fail_damaged(reader, "a building or bridge is out of range", error);
}

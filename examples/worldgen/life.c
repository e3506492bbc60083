#include "life.h"

#include <stdlib.h>
#include <string.h>

static bool remakes_the_past(const options *o)
{
    return o->erosion_given || o->rules || (o->years_given && o->years > 0) ||
           o->region.choice == REGION_BEST || o->region.choice == REGION_AT_PLACE;
}

/* The settlement goes back under the name that it has in a save without life. */
static bool load_the_past(world *w, report *why)
{
    lw_error error;
    bool ok = succeeded(lw_planet_load(w->context, w->archive, REALM_SECTION ".planet", &w->planet,
                                       &error),
                        &error, why) &&
              succeeded(lw_settlement_load(w->context, w->archive, REALM_SECTION ".settlement",
                                           &w->settlement, &error),
                        &error, why) &&
              settle_save(w, w->archive, why);
    lw_settlement_destroy(w->settlement);
    w->settlement = NULL;
    w->lost_its_life = true;
    return ok;
}

bool life_load(world *w, const options *o, report *why)
{
    lw_archive_section section;
    if (lw_archive_find_section(w->archive, REALM_SECTION, &section, sizeof section) != LW_OK ||
        memcmp(section.tag, "HOST", sizeof section.tag) == 0)
        return true;
    if (remakes_the_past(o))
        return load_the_past(w, why);
    lw_error error;
    lw_realm_modules modules;
    if (!succeeded(lw_realm_load(w->context, w->archive, REALM_SECTION, &w->realm, &error), &error,
                   why))
        return false;
    lw_realm_get_modules(w->realm, &modules, sizeof modules);
    /* All that worldgen changes of these is to lend the surface some layers while it writes them.
     */
    w->planet = (lw_planet *)modules.planet;
    w->settlement = (lw_settlement *)modules.settlement;
    return w->planet || FAIL(why, "its realm has no planet, so there is nothing to map");
}

/* Making the realm and living in it share one bar. */
static int32_t report_founding(void *user, const char *task, float fraction)
{
    return progress_report(user, task, fraction / 2);
}

static int32_t report_living(void *user, const char *task, float fraction)
{
    return progress_report(user, task, (1 + fraction) / 2);
}

bool life_run(world *w, const options *o, progress *p, report *why)
{
    if (o->last_stage < STAGE_LIFE)
        return true;
    progress_begin(p, "life");
    uint32_t days = o->days_given ? o->days : w->realm ? 0 : USUAL_DAYS;
    lw_planet_desc planet;
    lw_planet_get_desc(w->planet, &planet, sizeof planet);
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = planet.seed;
    desc.planet = w->planet;
    desc.settlement = w->settlement;
    desc.progress = report_founding;
    desc.user = p;
    lw_error error;
    if (!w->realm && lw_realm_create(w->context, &desc, &w->realm, &error) != LW_OK)
        return FAIL(why, "life: %s", error.message);
    lw_realm_info info;
    lw_realm_get_info(w->realm, &info, sizeof info);
    if (days > (LW_MAX_TIME - info.time) / info.day_length)
        return FAIL(why, "--days is %u, which would run past the end of the calendar", days);
    return lw_realm_advance(w->realm, info.time + days * info.day_length, report_living, p,
                            &error) == LW_OK ||
           FAIL(why, "life: %s", error.message);
}

double life_days(const lw_realm *realm)
{
    lw_realm_info info = {.day_length = 1};
    lw_realm_get_info(realm, &info, sizeof info);
    return (double)(info.time - info.start) / (double)info.day_length;
}

lw_realm_town *life_towns(const lw_realm *realm, size_t *count, report *why)
{
    lw_realm_list_towns(realm, NULL, 0, 0, count);
    lw_realm_town *towns = calloc(*count + 1, sizeof *towns);
    if (towns)
        lw_realm_list_towns(realm, towns, sizeof *towns, *count, count);
    else
        report_write(why, "out of memory for the towns");
    return towns;
}

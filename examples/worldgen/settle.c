#include "settle.h"

#include <stdio.h>
#include <string.h>

#include "formats/file.h"
#include "region.h"

#define SECTION "settlement"
#define MAX_RULES_BYTES (16u << 20)

/* The whole world's is "settlement", and the first region's "settlement_1". */
static const char *section_name(const world *w, char name[LW_MAX_NAME + 1])
{
    uint32_t regions = lw_planet_region_count(w->planet);
    snprintf(name, LW_MAX_NAME + 1, regions > 0 ? SECTION "_%u" : SECTION, regions);
    return name;
}

static bool belongs_to(const char *section, const char *name)
{
    size_t length = strlen(name);
    return strncmp(section, name, length) == 0 && (!section[length] || section[length] == '.');
}

static bool land_was_remade(const world *w)
{
    return w->first_stage <= LW_STAGE_WATER;
}

bool settle_outdates(const world *w, const char *section)
{
    char name[LW_MAX_NAME + 1];
    if (land_was_remade(w))
        return belongs_to(section, SECTION) || strncmp(section, SECTION "_", sizeof SECTION) == 0;
    return w->settlement && belongs_to(section, section_name(w, name));
}

static bool is_saved(const world *w, const char *name)
{
    lw_archive_section section;
    for (uint32_t i = 0;
         w->archive && lw_archive_get_section(w->archive, i, &section, sizeof section) == LW_OK;
         i++)
        if (belongs_to(section.name, name))
            return true;
    return false;
}

static bool read_rules(const char *path, buffer *text, report *why)
{
    if (!file_read_all(path, MAX_RULES_BYTES, text, why))
        return false;
    if (text->size > 0 && memchr(text->bytes, 0, text->size))
        return FAIL(why, "it is not UTF-8 text");
    buffer_append(text, "", 1);
    return !text->failed || FAIL(why, "out of memory");
}

bool settle_create(const world *w, const lw_surface *surface, const options *o,
                   lw_settlement **settlement, report *why)
{
    lw_planet_desc planet;
    lw_planet_get_desc(w->planet, &planet, sizeof planet);
    lw_settlement_desc desc;
    lw_settlement_desc_init(&desc, sizeof desc);
    desc.seed = planet.seed;
    buffer rules = {0};
    bool ok = !o->rules || read_rules(o->rules, &rules, why);
    desc.rules = (const char *)rules.bytes;
    lw_error error;
    desc.surface = surface;
    ok = ok && succeeded(lw_settlement_create(w->context, &desc, settlement, &error), &error, why);
    if (!ok)
        report_prefix(why, o->rules ? o->rules : "settlement");
    buffer_free(&rules);
    return ok;
}

bool settle_run(world *w, const options *o, progress *p, report *why)
{
    char name[LW_MAX_NAME + 1];
    bool resumed = !land_was_remade(w) && !o->rules && is_saved(w, section_name(w, name));
    if (!resumed && o->last_stage < STAGE_SETTLEMENT)
        return true;
    progress_begin(p, "settlement");
    lw_error error;
    world region;
    const lw_surface *surface = region_as_world(w, &region) ? region.surface : w->surface;
    if (resumed &&
        lw_settlement_load(w->context, w->archive, name, &w->settlement, &error) != LW_OK)
        return FAIL(why, "%s: %s", o->input, error.message);
    if (!resumed && !settle_create(w, surface, o, &w->settlement, why))
        return false;
    uint32_t years = o->years_given ? o->years : resumed ? 0 : USUAL_YEARS;
    return lw_settlement_run(w->settlement, years, progress_report, p, &error) == LW_OK ||
           FAIL(why, "settlement: %s", error.message);
}

bool settle_save(const world *w, lw_archive *archive, report *why)
{
    lw_error error;
    char name[LW_MAX_NAME + 1];
    return !w->settlement ||
           succeeded(lw_settlement_save(w->settlement, archive, section_name(w, name), &error),
                     &error, why);
}

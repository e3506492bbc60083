#include "stages.h"

#include <string.h>

#include "life.h"
#include "region.h"

typedef struct stage {
    const char *name;
    uint32_t number;
} stage;

static const stage STAGES[] = {
    {"land", LW_STAGE_LAND},   {"erosion", LW_STAGE_EROSION}, {"climate", LW_STAGE_CLIMATE},
    {"water", LW_STAGE_WATER}, {"biomes", LW_STAGE_BIOMES},
};

/* Each with the stage that completes it. */
static const stage GOALS[] = {
    {"water", LW_STAGE_WATER},
    {"climate", LW_STAGE_BIOMES},
    {"settlement", STAGE_SETTLEMENT},
    {"life", STAGE_LIFE},
};

bool stages_find_goal(argument a, uint32_t *last_stage)
{
    for (size_t i = 0; i < COUNT_OF(GOALS); i++) {
        if (strcmp(a.value, GOALS[i].name) == 0) {
            *last_stage = GOALS[i].number;
            return true;
        }
    }
    return FAIL(a.why,
                "%s is \"%.60s\", which is no stage; there are water, climate, settlement and life",
                a.name, a.value);
}

static bool has_layer(const lw_surface *surface, const char *name)
{
    lw_layer layer;
    return surface && lw_surface_find_layer(surface, name, &layer, sizeof layer) == LW_OK;
}

static void list_layers(const lw_surface *surface, const lw_surface *skipped, buffer *names)
{
    lw_layer layer;
    for (uint32_t i = 0; lw_surface_get_layer(surface, i, &layer, sizeof layer) == LW_OK; i++) {
        if (!has_layer(skipped, layer.name)) {
            buffer_append(names, ", ", names->size ? 2 : 0);
            buffer_append(names, layer.name, strlen(layer.name));
        }
    }
}

static bool check_layer(const lw_surface *present, const lw_surface *coming, const char *name,
                        report *why)
{
    if (has_layer(present, name) || has_layer(coming, name))
        return true;
    buffer names = {0};
    list_layers(coming, NULL, &names);
    list_layers(present, coming, &names);
    report_write(why, "--layers: there is no layer \"%s\"; there are %.*s", name, (int)names.size,
                 names.size ? (const char *)names.bytes : "");
    buffer_free(&names);
    return false;
}

static bool check_settled(const world *w, const options *o, const char *name, report *why)
{
    if (o->last_stage < STAGE_SETTLEMENT)
        return FAIL(why, "--layers: there is no layer \"%s\" before the stage settlement", name);
    return !region_is_expected(w, o) ||
           FAIL(why,
                "--layers: there is no layer \"%s\" where only a region is settled; "
                "--region none settles the whole world",
                name);
}

/* Rivers need only the year's climate, which takes far less memory than its months. */
static uint64_t flags_for(uint64_t flags, const options *o)
{
    return o->last_stage <= LW_STAGE_WATER ? flags | LW_PLANET_YEARLY_ONLY
                                           : flags & ~(uint64_t)LW_PLANET_YEARLY_ONLY;
}

/* A save that has no months goes back to its climate for them, and one that has them keeps them. */
static bool choose_months(world *w, const options *o, report *why)
{
    lw_planet_desc desc;
    lw_planet_get_desc(w->planet, &desc, sizeof desc);
    if (w->first_stage > LW_STAGE_CLIMATE) {
        if (!(desc.flags & LW_PLANET_YEARLY_ONLY) || o->last_stage <= LW_STAGE_WATER)
            return true;
        w->first_stage = LW_STAGE_CLIMATE;
    }
    desc.flags = flags_for(desc.flags, o);
    lw_error error;
    return succeeded(lw_planet_set_desc(w->planet, &desc, &error), &error, why);
}

/* The same stages, rehearsed on the smallest planet, show which layers they write, and so
 * which a rule may name. */
bool stages_rehearse(const world *w, const options *o, report *why)
{
    if (o->layers.count == 0 && !o->rules)
        return true;
    lw_error error;
    lw_planet *trial = NULL;
    lw_planet_desc desc;
    lw_planet_desc_init(&desc, sizeof desc);
    desc.cells = LW_SURFACE_MIN_SPHERE_CELLS;
    desc.flags = flags_for(0, o);
    bool ok = succeeded(lw_planet_create(NULL, &desc, &trial, &error), &error, why);
    if (ok) {
        lw_status status = LW_OK;
        uint32_t first = STAGES[0].number;
        uint32_t last = o->last_stage < LW_STAGE_BIOMES ? o->last_stage : LW_STAGE_BIOMES;
        if (w->first_stage > first) {
            first = LW_STAGE_EROSION;
            status = lw_surface_set_layer(lw_planet_edit_surface(trial), "relief", LW_LAYER_F32,
                                          NULL, desc.cells, &error);
        }
        ok = succeeded(status, &error, why) &&
             succeeded(lw_planet_run(trial, first, last, NULL, NULL, &error), &error, why);
    }
    for (int i = 0; ok && i < o->layers.count; i++)
        ok = settle_has_layer(o->layers.items[i]) && !has_layer(w->surface, o->layers.items[i])
                 ? check_settled(w, o, o->layers.items[i], why)
                 : check_layer(w->surface, lw_planet_surface(trial), o->layers.items[i], why);
    /* A save may hold layers that no stage writes, and is as quick to try itself. */
    lw_settlement *people = NULL;
    ok = ok && (!o->rules || o->source == SOURCE_SAVE ||
                settle_create(w, lw_planet_surface(trial), o, &people, why));
    lw_settlement_destroy(people);
    lw_planet_destroy(trial);
    return ok;
}

bool stages_run(world *w, const options *o, progress *p, report *why)
{
    if (!choose_months(w, o, why))
        return false;
    for (size_t i = 0; i < COUNT_OF(STAGES); i++) {
        uint32_t number = STAGES[i].number;
        if (number < w->first_stage || number > o->last_stage)
            continue;
        lw_error error;
        progress_begin(p, STAGES[i].name);
        if (lw_planet_run(w->planet, number, number, progress_report, p, &error) != LW_OK)
            return FAIL(why, "%s: %s", STAGES[i].name, error.message);
    }
    if (!w->realm && (!region_make(w, o, p, why) || !settle_run(w, o, p, why)))
        return false;
    if (!life_run(w, o, p, why))
        return false;
    lw_context_info memory = {0};
    lw_context_get_info(w->context, &memory, sizeof memory);
    w->peak_bytes = memory.peak_bytes;
    return true;
}

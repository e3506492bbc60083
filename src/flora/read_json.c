/* Species and soils from JSON. */
#include "core/json.h"
#include "flora/flora.h"

static const char *const forms[] = {"broadleaf", "evergreen", "giant", "shrub",  "palm",
                                    "fern",      "grass",     "vine",  "cactus", NULL};

/* In the order of their bits. */
static const char *const flag_keys[] = {"bears_weight", "in_sea",   "in_lakes",  "in_rivers",
                                        "floats",       "in_grain", "in_greens", "in_hedges"};

typedef struct entry {
    lw_flora_species_desc desc; /* First, so that the traits' offsets hold. */
    const lwi_json_value *spacings;
    double variants[LW_FLORA_PARTS];
    uint32_t flags[LWI_COUNT(flag_keys)];
} entry;

static const lwi_json_field other_fields[] = {
    {"name", LWI_FIELD_TEXT, offsetof(entry, desc.name), .required = true},
    {"form", LWI_FIELD_CHOICE, offsetof(entry, desc.form), .choices = forms},
    {"repeats", LWI_FIELD_U32, offsetof(entry, desc.repeats), .required = false},
    {"variants", LWI_FIELD_DOUBLES, offsetof(entry, variants), .count = LW_FLORA_PARTS},
    {"spacings", LWI_FIELD_OBJECT, offsetof(entry, spacings), .required = false}};

#define FIELDS (LWI_COUNT(other_fields) + LWI_COUNT(flag_keys) + LWI_TRAITS)

static void list_fields(lwi_json_field fields[FIELDS])
{
    memcpy(fields, other_fields, sizeof other_fields);
    fields += LWI_COUNT(other_fields);
    for (size_t i = 0; i < LWI_COUNT(flag_keys); i++)
        *fields++ =
            (lwi_json_field){flag_keys[i], LWI_FIELD_FLAG,
                             offsetof(entry, flags) + i * sizeof(uint32_t), .required = false};
    for (const lwi_trait *trait = lwi_traits; trait < lwi_traits + LWI_TRAITS; trait++)
        *fields++ =
            (lwi_json_field){trait->name, trait->count > 1 ? LWI_FIELD_DOUBLES : LWI_FIELD_DOUBLE,
                             trait->offset, .count = trait->count};
}

/* A number is the least, and a pair the least and the most. */
static lw_status read_spacing(const lwi_json *json, const lwi_json_value *value,
                              lw_flora_spacing *rule)
{
    *rule = (lw_flora_spacing){.least = value->number, .other = value->key};
    if (value->kind == LWI_JSON_NUMBER)
        return LW_OK;
    if (value->kind != LWI_JSON_ARRAY || value->count != 2)
        return lwi_json_fail(json, value, "a spacing is a number, or [least, most]");
    const lwi_json_value *least = lwi_json_first(value), *most = lwi_json_next(least);
    LWI_TRY(lwi_json_expect(json, least, LWI_JSON_NUMBER));
    LWI_TRY(lwi_json_expect(json, most, LWI_JSON_NUMBER));
    rule->least = least->number;
    rule->most = most->number;
    return LW_OK;
}

/* It takes its spacings' room from `*rules`. */
static lw_status read_species(const lwi_json *json, const lwi_json_value *object,
                              lw_flora_spacing **rules, lw_flora_species_desc *desc)
{
    lwi_json_field fields[FIELDS];
    list_fields(fields);
    entry read = {.desc = lwi_default_species};
    for (int part = 0; part < LW_FLORA_PARTS; part++)
        read.variants[part] = read.desc.variants[part];
    LWI_TRY(lwi_json_read(json, object, fields, FIELDS, &read));
    *desc = read.desc;
    for (size_t i = 0; i < LWI_COUNT(flag_keys); i++)
        desc->flags |= read.flags[i] << i;
    for (int part = 0; part < LW_FLORA_PARTS; part++) {
        desc->variants[part] = (uint32_t)lwi_clamp(read.variants[part], 0, UINT32_MAX);
        if (desc->variants[part] != read.variants[part])
            return lwi_json_fail(json, lwi_json_find(object, "variants"),
                                 "variants are whole numbers, from 0");
    }
    desc->spacings = *rules;
    for (const lwi_json_value *rule = lwi_json_first(read.spacings); rule;
         rule = lwi_json_next(rule)) {
        LWI_TRY(read_spacing(json, rule, (*rules)++));
        desc->spacing_count++;
    }
    return lwi_json_locate(json, object, lwi_check_species(desc, json->error));
}

static size_t count_spacings(const lwi_json_value *species)
{
    size_t count = 0;
    for (const lwi_json_value *one = lwi_json_first(species); one; one = lwi_json_next(one)) {
        const lwi_json_value *rules =
            one->kind == LWI_JSON_OBJECT ? lwi_json_find(one, "spacings") : NULL;
        count += rules ? rules->count : 0;
    }
    return count;
}

static lw_status read_root(lw_flora *flora, const lwi_json *json, lwi_scratch *scratch)
{
    struct root {
        const lwi_json_value *species, *soils;
    } root = {0};
    static const lwi_json_field fields[] = {
        {"species", LWI_FIELD_ARRAY, offsetof(struct root, species), .required = false},
        {"soils", LWI_FIELD_OBJECT, offsetof(struct root, soils), .required = false}};
    LWI_TRY(lwi_json_read(json, json->root, fields, LWI_COUNT(fields), &root));
    if (root.species && root.species->count > LW_FLORA_MAX_SPECIES)
        return lwi_json_fail(json, root.species, "there are at most %d species",
                             LW_FLORA_MAX_SPECIES);
    if (root.soils && root.soils->count > LW_FLORA_MAX_SOILS)
        return lwi_json_fail(json, root.soils, "there are at most %d soils", LW_FLORA_MAX_SOILS);
    lw_flora_species_desc *species =
        lwi_scratch_alloc(scratch, root.species ? root.species->count : 0, sizeof *species);
    lwi_soil *soils = lwi_scratch_alloc(scratch, root.soils ? root.soils->count : 0, sizeof *soils);
    lw_flora_spacing *rules =
        lwi_scratch_alloc(scratch, count_spacings(root.species), sizeof *rules);
    if (scratch->failed)
        return lwi_fail_memory(json->error);

    lwi_flora_draft draft = {.species = species, .soils = soils};
    for (const lwi_json_value *one = lwi_json_first(root.species); one; one = lwi_json_next(one))
        LWI_TRY(read_species(json, one, &rules, &species[draft.species_count++]));
    for (const lwi_json_value *one = lwi_json_first(root.soils); one; one = lwi_json_next(one)) {
        LWI_TRY(lwi_json_expect(json, one, LWI_JSON_NUMBER));
        LWI_TRY(lwi_json_locate(
            json, one,
            lwi_make_soil(one->key, one->number, &soils[draft.soil_count++], json->error)));
    }
    lw_status status = lwi_flora_adopt(flora, &draft, json->error);
    const lwi_json_value *at_fault = lwi_json_first(root.species);
    for (size_t i = 0; at_fault && i < draft.fault; i++)
        at_fault = lwi_json_next(at_fault);
    return status == LW_ERROR_MEMORY
               ? status
               : lwi_json_locate(json, at_fault ? at_fault : json->root, status);
}

lw_status lw_flora_read_json(lw_flora *flora, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(text, error);
    lwi_json json;
    LWI_TRY(lwi_json_parse(flora->context, text, size, &json, error));
    lwi_scratch scratch = {.context = flora->context};
    lw_status status = read_root(flora, &json, &scratch);
    lwi_scratch_free(&scratch);
    lwi_json_free(&json);
    return status;
}

/* Merging new species and soils with the old into one block. */
#include "flora/content.h"

#include "core/checksum.h"
#include "core/memory.h"
#include "core/random.h"

typedef struct merger {
    const lw_flora_species_desc *species[LW_FLORA_MAX_SPECIES];
    const lwi_soil *soils[LW_FLORA_MAX_SOILS];
    uint32_t species_count, soil_count;
} merger;

static lw_status merge_species(merger *all, const lw_flora_species_desc *desc, lw_error *error)
{
    uint32_t at = 0;
    while (at < all->species_count && strcmp(all->species[at]->name, desc->name) != 0)
        at++;
    if (at == LW_FLORA_MAX_SPECIES)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there are at most %d species",
                        LW_FLORA_MAX_SPECIES);
    all->species[at] = desc;
    all->species_count += at == all->species_count;
    return LW_OK;
}

static lw_status merge_soil(merger *all, const lwi_soil *soil, lw_error *error)
{
    uint32_t at = 0;
    while (at < all->soil_count && strcmp(all->soils[at]->material, soil->material) != 0)
        at++;
    if (at == LW_FLORA_MAX_SOILS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there are at most %d soils", LW_FLORA_MAX_SOILS);
    all->soils[at] = soil;
    all->soil_count += at == all->soil_count;
    return LW_OK;
}

static lw_status merge(merger *all, const lwi_flora_content *old, lwi_flora_draft *draft,
                       lw_error *error)
{
    for (; old && all->species_count < old->species_count; all->species_count++)
        all->species[all->species_count] = &old->species[all->species_count].desc;
    for (; old && all->soil_count < old->soil_count; all->soil_count++)
        all->soils[all->soil_count] = &old->soils[all->soil_count];
    for (draft->fault = 0; draft->fault < draft->species_count; draft->fault++)
        LWI_TRY(merge_species(all, &draft->species[draft->fault], error));
    for (size_t i = 0; i < draft->soil_count; i++)
        LWI_TRY(merge_soil(all, &draft->soils[i], error));
    return LW_OK;
}

/* `rules` and `others` get room for every species' spacings. */
static lwi_flora_content *allocate(lw_context *context, const merger *all, lw_flora_spacing **rules,
                                   uint32_t **others)
{
    size_t count = all->species_count, rule_count = 0;
    for (size_t i = 0; i < count; i++)
        rule_count += all->species[i]->spacing_count;
    lwi_flora_content *content = lwi_alloc_zero(
        context, 1,
        sizeof *content + count * (sizeof(lwi_species) + count * (sizeof(double) + sizeof(float))) +
            all->soil_count * sizeof(lwi_soil) + rule_count * (sizeof **rules + sizeof **others));
    if (!content)
        return NULL;
    content->species_count = all->species_count;
    content->soil_count = all->soil_count;
    content->species = (lwi_species *)(content + 1);
    content->soils = (lwi_soil *)(content->species + count);
    content->least = (double *)(content->soils + all->soil_count);
    *rules = (lw_flora_spacing *)(content->least + count * count);
    *others = (uint32_t *)(*rules + rule_count);
    content->squares = (float *)(*others + rule_count);
    return content;
}

static void copy_in(lwi_flora_content *content, const merger *all, uint64_t seed)
{
    for (uint32_t i = 0; i < all->soil_count; i++)
        content->soils[i] = *all->soils[i];
    for (uint32_t i = 0; i < all->species_count; i++) {
        lwi_species *species = &content->species[i];
        size_t length = strlen(all->species[i]->name);
        species->desc = *all->species[i];
        memcpy(species->name, species->desc.name, length + 1);
        species->desc.name = species->name;
        species->key = lwi_key(seed, lwi_checksum_of(species->name, length));
    }
}

static lw_status copy_spacings(lwi_flora_content *content, lw_flora_spacing *rules,
                               uint32_t *others, uint32_t *fault, lw_error *error)
{
    for (*fault = 0; *fault < content->species_count; ++*fault) {
        lwi_species *species = &content->species[*fault];
        const lw_flora_spacing *given = species->desc.spacings;
        species->desc.spacings = rules;
        species->others = others;
        for (uint32_t i = 0; i < species->desc.spacing_count; i++, rules++, others++) {
            *others = lwi_species_named(content, given[i].other);
            if (*others == content->species_count)
                return lwi_fail(error, LW_ERROR_NOT_FOUND,
                                "species \"%s\" has a spacing from \"%s\", which is no species",
                                species->name, given[i].other);
            *rules = given[i];
            rules->other = content->species[*others].name;
        }
    }
    return LW_OK;
}

uint32_t lwi_species_named(const lwi_flora_content *content, const char *name)
{
    uint32_t at = 0;
    while (at < content->species_count && strcmp(content->species[at].name, name) != 0)
        at++;
    return at;
}

float lwi_fertility_of(const lwi_flora_content *content, const char *material)
{
    for (uint32_t i = 0; i < content->soil_count; i++) {
        if (!strcmp(content->soils[i].material, material))
            return lwi_tidy(content->soils[i].fertility);
    }
    return 1;
}

lw_status lwi_flora_content_make(lw_context *context, uint64_t seed, const lwi_flora_content *old,
                                 lwi_flora_draft *draft, lwi_flora_content **made, lw_error *error)
{
    merger all = {.species_count = 0};
    LWI_TRY(merge(&all, old, draft, error));
    lw_flora_spacing *rules;
    uint32_t *others, fault;
    lwi_flora_content *content = allocate(context, &all, &rules, &others);
    if (!content)
        return lwi_fail_memory(error);
    copy_in(content, &all, seed);
    lw_status status = copy_spacings(content, rules, others, &fault, error);
    if (status == LW_OK)
        status = lwi_relate_species(content, &fault, error);
    if (status != LW_OK) {
        for (size_t i = 0; i < draft->species_count; i++)
            draft->fault = &draft->species[i] == all.species[fault] ? i : draft->fault;
        lwi_free(content);
        return status;
    }
    content->hash = lwi_hash_object(lwi_flora_content_write, content);
    *made = content;
    return LW_OK;
}

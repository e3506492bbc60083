/* A species' numbers: their defaults and their limits. */
#include "flora/content.h"

#include "core/desc.h"

#define BOUNDLESS 1e9
#define ANY                                                                                        \
    {                                                                                              \
        -BOUNDLESS, -BOUNDLESS, BOUNDLESS, BOUNDLESS                                               \
    }
#define MOST_METRES 100 /* Of a spacing or an offset. */
#define MOST_SEEDS_A_HOST 64
#define MOST_REPEATS 15
#define MOST_VARIANTS 256

const lw_flora_species_desc lwi_default_species = {
    .size = sizeof(lw_flora_species_desc),
    .temperature = ANY,
    .rainfall = ANY,
    .forest = ANY,
    .altitude = ANY,
    .slope = ANY,
    .above_water = ANY,
    .soil = ANY,
    .density = 100,
    .clump_size = 50,
    .spacing = 2,
    .scale = {0.8, 1.2},
    .turn = LWI_PI,
    .tilt = 0.04,
    .variants = {0, 4, 0},
    .stiffness = {1, 0.9, 0.7},
    .colours = {{0.3, 0.24, 0.18}, {0.36, 0.29, 0.22}, {0.24, 0.42, 0.16}},
    .visible_distance = 500,
    .shade = 0.8,
    .height = 10,
    .crown_radius = 3,
    .foliage = 1};

#define NUMBERS(field, count) #field, offsetof(lw_flora_species_desc, field), count
#define PART_COLOUR(name, part)                                                                    \
    name, offsetof(lw_flora_species_desc, colours) + (part) * sizeof(double[3]), 3

/* Saves hold them in this order. */
const lwi_trait lwi_traits[LWI_TRAITS] = {
    {NUMBERS(temperature, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(rainfall, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(forest, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(altitude, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(slope, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(above_water, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(soil, 4), true, -BOUNDLESS, BOUNDLESS},
    {NUMBERS(density, 1), false, 0, 160000},
    {NUMBERS(clumping, 1), false, 0, 1},
    {NUMBERS(clump_size, 1), false, 1, 1e5},
    {NUMBERS(spacing, 1), false, 0, MOST_METRES},
    {NUMBERS(scale, 2), true, 0.01, 100},
    {NUMBERS(turn, 1), false, 0, LWI_PI},
    {NUMBERS(tilt, 1), false, 0, 1.5},
    {NUMBERS(slope_tilt, 1), false, 0, 1},
    {NUMBERS(min_offset, 3), false, -MOST_METRES, MOST_METRES},
    {NUMBERS(max_offset, 3), false, -MOST_METRES, MOST_METRES},
    {NUMBERS(repeat_step, 3), false, -MOST_METRES, MOST_METRES},
    {NUMBERS(stiffness, LW_FLORA_PARTS), false, 0, 1},
    {PART_COLOUR("roots_colour", LW_TREE_ROOTS), false, 0, 1},
    {PART_COLOUR("trunk_colour", LW_TREE_TRUNK), false, 0, 1},
    {PART_COLOUR("crown_colour", LW_TREE_CROWN), false, 0, 1},
    {NUMBERS(visible_distance, 1), false, 1, 1e5},
    {NUMBERS(collision_radius, 1), false, 0, 25},
    {NUMBERS(shade, 1), false, 0, 0.99},
    {NUMBERS(height, 1), false, 0.01, 200},
    {NUMBERS(crown_radius, 1), false, 0, 800},
    {NUMBERS(trunk_height, 1), false, 0, 180},
    {NUMBERS(trunk_radius, 1), false, 0, 50},
    {NUMBERS(foliage, 1), false, 0, 2}};

static lw_status check_trait(const lw_flora_species_desc *desc, const lwi_trait *trait,
                             lw_error *error)
{
    const double *values = (const double *)((const char *)desc + trait->offset);
    for (uint32_t i = 0; i < trait->count; i++) {
        LWI_TRY(lwi_check_range(trait->name, values[i], trait->least, trait->most, error));
        if (trait->rising && i > 0 && values[i] < values[i - 1])
            return lwi_fail(error, LW_ERROR_ARGUMENT, "%s must not fall, but has %g after %g",
                            trait->name, values[i], values[i - 1]);
    }
    return LW_OK;
}

static lw_status check_shape(const lw_flora_species_desc *desc, lw_error *error)
{
    double height = desc->height;
    LWI_TRY(lwi_check_range("form", desc->form, 0, LW_TREE_CACTUS, error));
    LWI_TRY(lwi_check_range("crown_radius", desc->crown_radius, 0.02 * height, 4 * height, error));
    LWI_TRY(lwi_check_range("trunk_height", desc->trunk_height, 0, 0.9 * height, error));
    LWI_TRY(lwi_check_range("trunk_radius", desc->trunk_radius, 0, height / 4, error));
    for (int part = 0; part < LW_FLORA_PARTS; part++)
        LWI_TRY(lwi_check_range("variants", desc->variants[part], part == LW_TREE_TRUNK,
                                MOST_VARIANTS, error));
    for (int axis = 0; axis < 3; axis++)
        LWI_TRY(lwi_check_range("max_offset", desc->max_offset[axis], desc->min_offset[axis],
                                MOST_METRES, error));
    return lwi_check_range("repeats", desc->repeats, 0, MOST_REPEATS, error);
}

static lw_status check_spacings(const lw_flora_species_desc *desc, lw_error *error)
{
    const lw_flora_spacing *spacings = desc->spacings;
    LWI_TRY(lwi_check_range("spacing_count", desc->spacing_count, 0, LW_FLORA_MAX_SPECIES, error));
    if (desc->spacing_count)
        LWI_REQUIRE(spacings, error);
    for (uint32_t i = 0; i < desc->spacing_count; i++) {
        const lw_flora_spacing *rule = &spacings[i];
        LWI_TRY(lwi_check_name("a spacing's other species", rule->other, error));
        LWI_TRY(lwi_check_range("a spacing's least", rule->least, 0, MOST_METRES, error));
        if (rule->reserved_pointer)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "a spacing's reserved must be NULL");
        if (rule->most != 0) {
            LWI_TRY(
                lwi_check_range("a spacing's most", rule->most, rule->least, MOST_METRES, error));
            LWI_TRY(lwi_check_range("density, with hosts,", desc->density, 0, MOST_SEEDS_A_HOST,
                                    error));
        }
        for (uint32_t k = 0; k < i; k++) {
            if (!strcmp(spacings[k].other, rule->other))
                return lwi_fail(error, LW_ERROR_ARGUMENT, "two spacings name \"%s\"", rule->other);
        }
    }
    return LW_OK;
}

static lw_status check_all(const lw_flora_species_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, 2 * LW_FLORA_IN_HEDGES - 1, error));
    for (size_t i = 0; i < LWI_TRAITS; i++)
        LWI_TRY(check_trait(desc, &lwi_traits[i], error));
    LWI_TRY(check_shape(desc, error));
    return check_spacings(desc, error);
}

lw_status lwi_check_species(const lw_flora_species_desc *desc, lw_error *error)
{
    lw_error cause;
    LWI_TRY(lwi_check_name("a species' name", desc->name, error));
    if (check_all(desc, &cause) != LW_OK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "species \"%s\": %s", desc->name, cause.message);
    return LW_OK;
}

lw_status lwi_make_soil(const char *material, double fertility, lwi_soil *soil, lw_error *error)
{
    LWI_TRY(lwi_check_name("a soil's material", material, error));
    LWI_TRY(lwi_check_range("fertility", fertility, 0, 1, error));
    *soil = (lwi_soil){.fertility = fertility};
    memcpy(soil->material, material, strlen(material) + 1);
    return LW_OK;
}

void lw_flora_species_desc_init(lw_flora_species_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &lwi_default_species, sizeof lwi_default_species);
}

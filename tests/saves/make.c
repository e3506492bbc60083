/* Writes a small save with every module in it, and prints what tests/saves/released.c expects of
 * it. A release that changes the format adds one:   make_save 1.1.lw > 1.1.txt */
#include "sections.h"

#include <stdio.h>
#include <string.h>

static const char LIFE[] =
    "{\"states\": [{\"name\": \"dead\"}, {\"name\": \"alive\", \"traits\": {\"food\": 2}}],"
    " \"layers\": [\"soil\"], \"globals\": {\"year\": 1},"
    " \"rules\": [{\"name\": \"seed\", \"from\": \"dead\", \"to\": \"alive\", \"chance\": 0.3},"
    "             {\"name\": \"crowd\", \"from\": \"alive\", \"to\": \"dead\","
    "              \"when\": [{\"count\": \"alive\", \"least\": 3}]}]}";

/* What a realm does not hold. */
typedef struct extras {
    lw_noise *noise;
    lw_splat *splat;
    lw_formula *formula;
    lw_surface *surface;
    lw_automaton *automaton;
    lw_structure *structure;
    lw_flock *flock;
} extras;

static lw_status save_fields(extras *e, lw_archive *archive, lw_error *error)
{
    lw_noise_desc noise;
    lw_noise_desc_init(&noise, sizeof noise);
    noise.octaves = 4;
    noise.scale = 30;
    STEP(lw_noise_create(NULL, &noise, &e->noise, error));
    STEP(lw_noise_save(e->noise, archive, "noise", error));
    lw_splat_desc splat;
    lw_splat_desc_init(&splat, sizeof splat);
    splat.count = 60;
    STEP(lw_splat_create(NULL, &splat, &e->splat, error));
    STEP(lw_splat_save(e->splat, archive, "splat", error));
    lw_formula_input_desc map;
    lw_formula_input_desc_init(&map, sizeof map);
    map.name = "map";
    map.kind = LW_FORMULA_INPUT_TILE;
    map.columns = map.rows = 2;
    map.samples = (const float[]){1, 2, 4, 8};
    lw_formula_desc formula;
    lw_formula_desc_init(&formula, sizeof formula);
    formula.text = "map + 9 * ridged(scale=40) - cellular(scale=7) - y / 100";
    formula.inputs = &map;
    formula.input_count = 1;
    STEP(lw_formula_create(NULL, &formula, &e->formula, error));
    return lw_formula_save(e->formula, archive, "formula", error);
}

static lw_status save_cells(extras *e, lw_archive *archive, lw_error *error)
{
    lw_surface_desc hexagons;
    lw_surface_desc_init(&hexagons, sizeof hexagons);
    hexagons.kind = LW_SURFACE_HEX_POINTY;
    hexagons.columns = hexagons.rows = 4;
    STEP(lw_surface_create(NULL, &hexagons, &e->surface, error));
    STEP(lw_surface_set_layer(e->surface, "owner", LW_LAYER_U8, "abcdefghijklmnop", 16, error));
    STEP(lw_surface_save(e->surface, archive, "surface", error));
    lw_automaton_desc board = {.size = sizeof board, .surface = e->surface};
    STEP(lw_automaton_create(NULL, &board, &e->automaton, error));
    STEP(lw_automaton_read_json(e->automaton, LIFE, strlen(LIFE), error));
    STEP(lw_automaton_step(e->automaton, error));
    return lw_automaton_save(e->automaton, archive, "automaton", error);
}

static lw_status save_town(const lw_realm *realm, extras *e, lw_archive *archive, lw_error *error)
{
    uint64_t town = whole_world_capital(realm).id;
    STEP(lw_structure_plan_save(lw_realm_town_plan(realm, town), archive, "plan", error));
    for (uint32_t plot = 0; !e->structure && plot < 9; plot++)
        lw_realm_design_plot(realm, town, plot, &e->structure, NULL, NULL);
    STEP(lw_structure_save(e->structure, archive, "structure", error));
    const lw_flock_bird birds[] = {{0, 1, {0, 20, 0}, {6, 0, 0}}, {0, 2, {2, 21, 1}, {5, 1, 2}}};
    STEP(lw_flock_create(NULL, NULL, &e->flock, error));
    STEP(lw_flock_add_birds(e->flock, birds, 2, NULL, error));
    STEP(lw_flock_advance(e->flock, 320000, NULL, NULL, error));
    return lw_flock_save(e->flock, archive, "flock", error);
}

static lw_status print_digests(const lw_archive *archive, lw_realm *realm, lw_error *error)
{
    for (uint32_t i = 0; i < lw_archive_section_count(archive); i++) {
        lw_archive_section section;
        uint64_t digest = 0;
        STEP(lw_archive_get_section(archive, i, &section, sizeof section));
        STEP(section_open(NULL, archive, section.name, realm, &digest, error));
        printf("%s %016llx\n", section.name, (unsigned long long)digest);
    }
    return LW_OK;
}

/* Fewer stars keep it small. */
static lw_status make(const char *path, lw_realm **realm, lw_archive **archive, extras *e,
                      lw_error *error)
{
    const lw_sky_catalogue_star stars[] = {{1.77f, -0.29f, -1.46f, 0}, {4.87f, 0.68f, 0.03f, 0}};
    lw_realm_modules modules;
    STEP(whole_world_create(NULL, realm, error));
    STEP(lw_realm_get_modules(*realm, &modules, sizeof modules));
    STEP(lw_sky_set_stars(modules.sky, stars, 2, error));
    STEP(lw_archive_create(NULL, archive, error));
    STEP(lw_realm_save(*realm, *archive, "realm", error));
    STEP(lw_archive_put(*archive, "host", 7, "the game's own", 14, error));
    STEP(save_fields(e, *archive, error));
    STEP(save_cells(e, *archive, error));
    STEP(save_town(*realm, e, *archive, error));
    STEP(lw_archive_write_file(*archive, path, error));
    return print_digests(*archive, *realm, error);
}

int main(int count, char **arguments)
{
    lw_error error = {.message = "usage: make_save FILE"};
    lw_realm *realm = NULL;
    lw_archive *archive = NULL;
    extras e = {0};
    int failed = count != 2 || make(arguments[1], &realm, &archive, &e, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_noise_destroy(e.noise);
    lw_splat_destroy(e.splat);
    lw_formula_destroy(e.formula);
    lw_surface_destroy(e.surface);
    lw_automaton_destroy(e.automaton);
    lw_structure_destroy(e.structure);
    lw_flock_destroy(e.flock);
    lw_archive_destroy(archive);
    lw_realm_destroy(realm);
    return failed;
}

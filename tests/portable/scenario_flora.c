/* A few trees with their vines and some turf, changed, saved and sent. */
#include "scenario.h"

#include <string.h>

static const char species[] =
    "{\"species\": [{\"name\": \"tree\", \"density\": 200, \"collision_radius\": 0.3},"
    " {\"name\": \"vine\", \"density\": 1, \"repeats\": 1, \"spacings\": {\"tree\": [0.3, 0.4]}},"
    " {\"name\": \"turf\", \"density\": 3000, \"spacing\": 0.8, \"clumping\": 0.5, \"height\": 1,"
    " \"visible_distance\": 50}]}";

static lw_status fold_plants(const lw_flora *flora, lw_flora_stand *list, uint64_t *hash,
                             lw_error *error)
{
    const lw_box box = {{-9, -999, -9}, {9, 999, 9}};
    lw_status status = lw_flora_in_box(flora, &box, NULL, list, error);
    size_t count;
    const lw_flora_plant *plants = lw_flora_stand_plants(list, &count);
    scenario_fold(hash, plants, count * sizeof *plants);
    return status;
}

static lw_status change(lw_flora *flora, lw_flora_stand *list, uint64_t *hash, lw_error *error)
{
    const lw_flora_plant *first = lw_flora_stand_plants(list, NULL);
    const lw_flora_clearing path = {1, {{-9, 0, 0}, {9, 0, 2}}, 1, 0, 0};
    const lw_flora_scatter_desc scatter = {sizeof scatter,     3,
                                           .radius = 8,        .reach = 999,
                                           .species_count = 1, .species = (const uint32_t[]){0}};
    float results[4 * LW_FLORA_PARTS + 1] = {0};
    lw_status status =
        lw_flora_sway(flora, first, 1, (const double[]){3, 0, 4}, 1234567, results + 1, error);
    status = status ? status : lw_flora_light(flora, first->position, 1, NULL, results, error);
    scenario_fold(hash, results, sizeof results);
    status = status ? status : lw_flora_remove(flora, first, 1, error);
    status = status ? status : lw_flora_set_clearings(flora, &path, 1, error);
    return status ? status : lw_flora_scatter(flora, &scatter, list, error);
}

typedef struct replica {
    lw_flora *flora;
    lw_status status;
    lw_error error;
} replica;

static int32_t deliver(void *user, const void *bytes, size_t size)
{
    replica *copy = user;
    copy->status = lw_flora_apply_differences(copy->flora, bytes, size, NULL, &copy->error);
    return 0;
}

lw_status scenario_flora(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_terrain_desc ground;
    lw_terrain_desc_init(&ground, sizeof ground);
    ground.flags = LW_TERRAIN_EMPTY;
    lw_terrain *terrain = NULL;
    lw_flora *flora = NULL;
    lw_flora_stand *list = NULL;
    lw_archive *archive = NULL;
    replica copy = {0};
    lw_status status = lw_terrain_create(context, &ground, &terrain, error);
    lw_flora_desc desc = {sizeof desc, LW_FLORA_EMPTY, 3, terrain, NULL};
    status = status ? status : lw_flora_create(context, &desc, &flora, error);
    status = status ? status : lw_flora_read_json(flora, species, strlen(species), error);
    status = status ? status : lw_archive_create(context, &archive, error);
    status = status ? status : lw_flora_save(flora, archive, "flora", error);
    status = status ? status : lw_flora_load(context, &desc, archive, "flora", &copy.flora, error);
    status = status ? status : lw_flora_stand_create(context, &list, error);
    status = status ? status : fold_plants(flora, list, hash, error);
    status = status ? status : change(flora, list, hash, error);
    status = status ? status : lw_flora_write_differences(flora, 0, deliver, &copy, error);
    if (status == LW_OK && copy.status != LW_OK) {
        status = copy.status;
        *error = copy.error;
    }
    status = status ? status : fold_plants(copy.flora, list, hash, error);
    scenario_fold(hash, &(uint64_t){lw_flora_hash(copy.flora)}, sizeof(uint64_t));
    lw_archive_destroy(archive);
    lw_flora_stand_destroy(list);
    lw_flora_destroy(copy.flora);
    lw_flora_destroy(flora);
    lw_terrain_destroy(terrain);
    return status;
}

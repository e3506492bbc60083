/* Every kind of edit, a bake and an undo; then a prediction, a message, a save and a store. */
#include "scenario.h"

#include <string.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        lw_status tried = (call);                                                                  \
        if (tried != LW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

typedef struct site {
    lw_context *context;
    lw_voxel_desc desc;
    lw_voxel *server, *client, *loaded;
    lw_clip *clip;
    lw_archive *archive; /* Also the store. */
    lw_status status;    /* Of a callback. */
    lw_error *error;
} site;

static int32_t slope(void *user, const double *positions, size_t count, float *values)
{
    (void)user;
    for (size_t i = 0; i < count; i++)
        values[i] = (float)(positions[3 * i + 1] + 0.25 * positions[3 * i] - 25);
    return 0;
}

static int32_t put(void *user, const char *name, const void *bytes, size_t size)
{
    site *it = user;
    if (bytes)
        it->status = lw_archive_put(it->archive, name, 1, bytes, size, it->error);
    return it->status;
}

static int32_t get(void *user, const char *name, lw_write_fn write, void *write_user)
{
    lw_archive_section file;
    return lw_archive_find_section(((site *)user)->archive, name, &file, sizeof file) == LW_OK &&
           write(write_user, file.bytes, (size_t)file.size);
}

static int32_t deliver(void *user, const void *bytes, size_t size)
{
    site *it = user;
    it->status = lw_voxel_apply_differences(it->client, bytes, size, NULL, it->error);
    return 0;
}

static lw_status edit_all(site *it, uint64_t *hash)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    memcpy(edit.position, (double[]){20.3, 20, 20.1}, sizeof edit.position);
    edit.rotation[0] = edit.rotation[3] = edit.height = edit.radius = 0.7;
    edit.material = 3;
    edit.point_count = 2;
    edit.points = (double[]){20, 20, 20, 21, 20.5, 20};
    TRY(lw_voxel_copy(it->server, &edit, &it->clip, it->error));
    edit.clip = it->clip;
    lw_edit_report report;
    for (edit.action = 0; edit.action < LW_EDIT_PASTE_SOLID; edit.action++) {
        edit.brush = 1 + edit.action % 3;
        TRY(lw_voxel_edit(it->server, &edit, 1, edit.action == LW_EDIT_REMOVE ? &report : NULL,
                          sizeof report, it->error));
    }
    scenario_fold(hash, &report, sizeof report);
    TRY(lw_voxel_undo(it->server, it->error));
    uint64_t prediction;
    TRY(lw_voxel_predict(it->client, &edit, 1, &prediction, it->error));
    TRY(lw_voxel_write_differences(it->server, NULL, 0, deliver, it, it->error));
    TRY(it->status);
    return lw_voxel_take_back(it->client, prediction, it->error);
}

static lw_status fold_look(const lw_voxel *voxel, uint64_t *hash, lw_error *error)
{
    double positions[3 * 200];
    float densities[200];
    lw_material_mix mixes[200];
    for (uint64_t i = 0; i < 3 * 200; i++)
        positions[i] = 17.5 + (double)(lw_random(1, 1, i) % 4000) / 1000;
    TRY(lw_voxel_sample(voxel, positions, 200, densities, mixes, error));
    uint64_t state = lw_voxel_hash(voxel);
    scenario_fold(hash, &state, sizeof state);
    scenario_fold(hash, densities, sizeof densities);
    scenario_fold(hash, mixes, sizeof mixes);
    return LW_OK;
}

/* Enough specks in one tile for it to be baked. */
static lw_status crowd(site *it)
{
    lw_edit_desc specks[33];
    for (uint32_t i = 0; i < 33; i++) {
        lw_edit_desc_init(&specks[i], sizeof *specks);
        specks[i].action = i % 3;
        specks[i].material = i;
        specks[i].radius = 0.2 + 0.01 * (i % 7);
        for (uint32_t axis = 0; axis < 3; axis++)
            specks[i].position[axis] = 17.8 + (double)(lw_random(2, i, axis) % 400) / 1000;
    }
    return lw_voxel_edit(it->loaded, specks, 33, NULL, 0, it->error);
}

static lw_status run(site *it, uint64_t *hash)
{
    lw_store_desc store = {sizeof store, .put = put, .get = get, .user = it};
    TRY(lw_archive_create(it->context, &it->archive, it->error));
    TRY(lw_voxel_create(it->context, &it->desc, &it->server, it->error));
    TRY(lw_voxel_open(it->context, &it->desc, &store, &it->client, it->error));
    TRY(edit_all(it, hash));
    lw_status flushed = lw_voxel_flush(it->client, it->error);
    if (it->status != LW_OK && it->error)
        it->error->status = it->status;
    TRY(it->status ? it->status : flushed);
    lw_voxel_destroy(it->client);
    it->client = NULL;
    TRY(lw_voxel_open(it->context, &it->desc, &store, &it->client, it->error));
    TRY(lw_voxel_save(it->client, it->archive, "edits", it->error));
    TRY(lw_voxel_load(it->context, &it->desc, it->archive, "edits", &it->loaded, it->error));
    TRY(crowd(it));
    return fold_look(it->loaded, hash, it->error);
}

lw_status scenario_edits(lw_context *context, uint64_t *hash, lw_error *error)
{
    site it = {context,
               {.size = sizeof it.desc, .voxel_size = 1, .undo_depth = 2, .density = slope},
               .error = error};
    lw_status status = run(&it, hash);
    lw_voxel_destroy(it.server);
    lw_voxel_destroy(it.client);
    lw_voxel_destroy(it.loaded);
    lw_clip_destroy(it.clip);
    lw_archive_destroy(it.archive);
    return status;
}

/* A server that digs and pours, and two replicas: one that predicts its own dig, and one that joins
 * late. All three end with one hash, and none makes a mesh. */
#include <inttypes.h>
#include <stdio.h>
#include <world/world.h>

#define TICKS 40
#define TICK 100000 /* microseconds */

typedef struct client {
    lw_voxel *voxel;
    uint64_t since; /* The server keeps this for each client. */
    size_t bytes;
    lw_error error;
} client;

/* Stands for the network. */
static int32_t send_to(void *user, const void *bytes, size_t size)
{
    client *to = user;
    to->bytes += size;
    return lw_voxel_apply_differences(to->voxel, bytes, size, NULL, &to->error);
}

static lw_status update(const lw_voxel *server, client *to, lw_error *error)
{
    lw_status status = lw_voxel_write_differences(server, NULL, to->since, send_to, to, error);
    if (status == LW_ERROR_CALLBACK)
        *error = to->error;
    lw_voxel_info info;
    lw_voxel_get_info(server, &info, sizeof info);
    to->since = info.revision;
    return status;
}

static int play(lw_voxel *server, client *early, client *late, lw_error *error)
{
    for (int tick = 0; tick < TICKS; tick++) {
        lw_edit_desc dig;
        lw_edit_desc_init(&dig, sizeof dig);
        dig.action = tick == 0 ? LW_EDIT_EXPLODE : LW_EDIT_REMOVE;
        dig.radius = tick == 0 ? 5 : 2;
        dig.position[0] = tick / 2.0;
        dig.position[1] = -1;
        uint64_t guess;
        if (lw_voxel_predict(early->voxel, &dig, 1, &guess, error) ||
            lw_voxel_edit(server, &dig, 1, NULL, 0, error) ||
            lw_fluid_pour(server, LW_FLUID_WATER, (double[3]){0, 1, 0}, 5 * LW_FLUID_FULL, NULL,
                          error) ||
            lw_fluid_advance(server, (int64_t)(tick + 1) * TICK, error) ||
            update(server, early, error) || lw_voxel_take_back(early->voxel, guess, error) ||
            (tick >= TICKS / 2 && update(server, late, error)))
            return 1;
    }
    return 0;
}

int main(void)
{
    lw_formula_desc source;
    lw_formula_desc_init(&source, sizeof source);
    source.text = "y - 2 * fbm(octaves=3, scale=40)";
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);

    lw_error error;
    lw_formula *ground = NULL;
    lw_voxel *server = NULL;
    client early = {0}, late = {0};
    lw_status status = lw_formula_create(NULL, &source, &ground, &error);
    desc.formula = ground;
    int failed = status || lw_voxel_create(NULL, &desc, &server, &error) ||
                 lw_voxel_create(NULL, &desc, &early.voxel, &error) ||
                 lw_voxel_create(NULL, &desc, &late.voxel, &error) ||
                 play(server, &early, &late, &error);
    if (failed) {
        fprintf(stderr, "%s\n", error.message);
    } else {
        uint64_t hash = lw_voxel_hash(server);
        printf("server %016" PRIx64 "\n", hash);
        printf("early  %016" PRIx64 " from %zu bytes\n", lw_voxel_hash(early.voxel), early.bytes);
        printf("late   %016" PRIx64 " from %zu bytes\n", lw_voxel_hash(late.voxel), late.bytes);
        failed = lw_voxel_hash(early.voxel) != hash || lw_voxel_hash(late.voxel) != hash;
    }
    lw_voxel_destroy(server);
    lw_voxel_destroy(early.voxel);
    lw_voxel_destroy(late.voxel);
    lw_formula_destroy(ground);
    return failed;
}

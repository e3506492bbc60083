/* Sets a character on hills, walks it past a tree, and digs the ground from under it. */
#include <stdio.h>
#include <world/world.h>

static lw_status play(lw_voxel *voxel, lw_error *error)
{
    lw_voxel_hit ground;
    lw_status status =
        lw_voxel_ground_below(voxel, (double[]){0, 50, 0}, 1, 100, 0, &ground, error);
    if (status != LW_OK)
        return status;
    lw_character player = {.position = {0, ground.position[1], 0}};
    lw_collider trunk = {LW_COLLIDER_CAPSULE, .position = {4, 0, 0.1}, .half_size = {0, 9, 0},
                         .radius = 0.4};
    lw_edit_desc pit;
    lw_edit_desc_init(&pit, sizeof pit);
    pit.action = LW_EDIT_REMOVE;
    pit.radius = 3;

    for (int frame = 1; frame <= 300 && status == LW_OK; frame++) {
        player.walk[0] = frame < 180 ? 3 : 0;
        player.jump = frame == 110 ? 4 : 0;
        status = lw_voxel_move(voxel, NULL, &trunk, 1, 1.0 / 60, &player, sizeof player, 1, error);
        if (frame == 200 && status == LW_OK) {
            for (int axis = 0; axis < 3; axis++)
                pit.position[axis] = player.position[axis];
            status = lw_voxel_edit(voxel, &pit, 1, NULL, 0, error);
        }
        if (frame % 20 == 0)
            printf("%5.2f %5.2f %5.2f  %s%s\n", player.position[0], player.position[1],
                   player.position[2],
                   player.state & LW_CHARACTER_GROUNDED ? "on the ground" : "in the air",
                   player.touched_count ? ", against the tree" : "");
    }
    return status;
}

int main(void)
{
    lw_formula_desc source;
    lw_formula_desc_init(&source, sizeof source);
    source.text = "y - 4 * fbm(octaves=3, scale=40)";
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);

    lw_error error;
    lw_formula *formula = NULL;
    lw_voxel *voxel = NULL;
    lw_status status = lw_formula_create(NULL, &source, &formula, &error);
    desc.formula = formula;
    int failed = status || lw_voxel_create(NULL, &desc, &voxel, &error) || play(voxel, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_voxel_destroy(voxel);
    lw_formula_destroy(formula);
    return failed;
}

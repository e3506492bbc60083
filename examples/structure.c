/* Plans a village on a plain, builds it, and says what stands there. */
#include <stdio.h>
#include <world/world.h>

#define MOST_PLOTS 256

static lw_status build_village(const lw_terrain *terrain, lw_voxel *voxel, lw_error *error)
{
    lw_structure_plan_desc record;
    lw_structure_plan_desc_init(&record, sizeof record);
    record.population = 120;
    record.features = LW_STRUCTURE_USE_TEMPLE | LW_STRUCTURE_USE_INN;
    record.terrain = terrain;

    static lw_structure_plot plots[MOST_PLOTS];
    lw_structure *buildings[MOST_PLOTS] = {0};
    lw_structure_plan *town = NULL;
    size_t count = 0;
    lw_status status = lw_structure_plan_create(NULL, &record, &town, error);
    if (status == LW_OK)
        status = lw_structure_plan_list_plots(town, plots, sizeof *plots, MOST_PLOTS, &count);
    for (uint32_t i = 0; i < count && status == LW_OK; i++) {
        lw_structure_desc desc;
        lw_structure_plan_get_building(town, i, &desc, sizeof desc);
        status = lw_structure_design(voxel, &desc, &buildings[i], error);
        static const char *const kinds[] = {"house", "temple", "pyramid", "wall", "bridge", "lamp"};
        printf("%-6s %4.1f by %4.1f m on street %u, for %u people\n", kinds[desc.kind], desc.width,
               desc.depth, plots[i].street, plots[i].people);
    }
    /* All are designed first, so that none takes its neighbour for the ground. */
    if (status == LW_OK)
        status = lw_structure_build(voxel, buildings, count, error);
    for (size_t i = 0; i < MOST_PLOTS; i++)
        lw_structure_destroy(buildings[i]);
    lw_structure_plan_destroy(town);
    return status;
}

int main(void)
{
    lw_error error = {.message = "too many plots"};
    lw_terrain *terrain = NULL;
    lw_voxel *voxel = NULL;
    lw_status status = lw_terrain_create(NULL, NULL, &terrain, &error);
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.terrain = terrain;
    desc.voxel_size = 0.25;
    int failed = status || lw_voxel_create(NULL, &desc, &voxel, &error) ||
                 build_village(terrain, voxel, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);
    lw_voxel_destroy(voxel);
    lw_terrain_destroy(terrain);
    return failed;
}

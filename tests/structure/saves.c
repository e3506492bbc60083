/* Saves that have been tampered with, behind their checksums. */
#include "core/archive.h"
#include "ground.h"

#include <math.h>

/* Each tries a save, and gives whether it was refused. */
static bool try_structure(const lw_archive *archive)
{
    lw_structure *loaded = NULL;
    lw_status status = lw_structure_load(NULL, archive, "s", &loaded, NULL);
    EXPECT(status == (loaded ? LW_OK : LW_ERROR_DAMAGED));
    if (!loaded)
        return true;
    lw_mesh *mesh;
    lw_mesh_data data;
    EXPECT_OK(lw_mesh_create(NULL, NULL, &mesh, &test_error));
    EXPECT_OK(lw_structure_mesh(loaded, mesh, &test_error));
    EXPECT_OK(lw_mesh_get_data(mesh, &data, sizeof data));
    for (size_t i = 0; i < 3 * (size_t)data.vertex_count; i++)
        EXPECT(fabsf(data.vertices[i / 3].position[i % 3]) < 1e6f);
    lw_mesh_destroy(mesh);
    lw_structure_destroy(loaded);
    return false;
}

static bool try_town(const lw_archive *archive)
{
    lw_structure_plan *loaded = NULL;
    lw_status status = lw_structure_plan_load(NULL, archive, "s", &loaded, NULL);
    EXPECT(status == (loaded ? LW_OK : LW_ERROR_DAMAGED));
    if (!loaded)
        return true;
    lw_structure_plot plots[16];
    size_t count, streets;
    EXPECT_OK(lw_structure_plan_list_streets(loaded, NULL, 0, &streets));
    EXPECT_OK(lw_structure_plan_list_plots(loaded, plots, sizeof *plots, 16, &count));
    for (size_t i = 0; i < count; i++) {
        const lw_structure_plot *plot = &plots[i];
        EXPECT(plot->street < streets && plot->people <= LW_STRUCTURE_MAX_POPULATION);
        EXPECT(plot->width > 0 && plot->depth > 0 && plot->height > 0);
        EXPECT(plot->width + plot->depth + plot->height < 1e4);
        for (int axis = 0; axis < 3; axis++)
            EXPECT(fabs(plot->position[axis]) < 1e14 && fabs(plot->door[axis]) < 1e14);
        EXPECT((plot->use & (plot->use - 1)) == 0 && plot->flags < 2 * LW_STRUCTURE_THATCH);
    }
    lw_structure_plan_destroy(loaded);
    return false;
}

static void tamper(lw_archive *archive, bool (*refuses)(const lw_archive *))
{
    static const uint8_t flips[] = {0x01, 0x20, 0xff};
    lwi_section *section = &archive->sections[0];
    EXPECT(!refuses(archive));
    for (size_t i = 0; i < 3 * section->size; i++) {
        section->bytes[i / 3] ^= flips[i % 3];
        refuses(archive);
        section->bytes[i / 3] ^= flips[i % 3];
    }
    for (section->size--; section->size > 0; section->size--)
        EXPECT(refuses(archive));
    lw_archive_destroy(archive);
}

TEST(a_damaged_structure_is_refused_or_sound)
{
    ground land = ground_of("y", 1, 0);
    lw_structure_desc desc = structure_of(LW_STRUCTURE_WALL, 0, 1);
    desc.width = 3;
    desc.flags = LW_STRUCTURE_GATE;
    lw_structure *wall;
    lw_archive *archive;
    EXPECT_OK(lw_structure_design(land.voxel, &desc, &wall, &test_error));
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_structure_save(wall, archive, "s", &test_error));
    tamper(archive, try_structure);
    lw_structure_destroy(wall);
    ground_free(&land);
}

TEST(a_damaged_town_is_refused_or_sound)
{
    lw_structure_plan *town;
    lw_archive *archive;
    lw_structure_plan_desc desc = {sizeof desc, .population = 10};
    EXPECT_OK(lw_structure_plan_create(NULL, &desc, &town, &test_error));
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_structure_plan_save(town, archive, "s", &test_error));
    tamper(archive, try_town);
    lw_structure_plan_destroy(town);
}

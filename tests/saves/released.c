/* Every released save opens whole. The files never change: a new format migrates them. */
#include "sections.h"
#include "test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const RELEASES[] = {"1.0"};

static lw_archive *open_release(const char *release, lw_realm **realm)
{
    char path[1024];
    lw_archive *archive;
    snprintf(path, sizeof path, "%s/%s.lw", SAVES_PATH, release);
    EXPECT_OK(lw_archive_read_file(NULL, path, &archive, &test_error));
    EXPECT_OK(lw_realm_load(NULL, archive, "realm", realm, &test_error));
    return archive;
}

TEST(each_section_of_a_released_save_is_as_it_was_written)
{
    for (size_t i = 0; i < sizeof RELEASES / sizeof *RELEASES; i++) {
        lw_realm *realm;
        lw_archive *archive = open_release(RELEASES[i], &realm);
        char path[1024];
        snprintf(path, sizeof path, "%s/%s.txt", SAVES_PATH, RELEASES[i]);
        uint32_t count = 0;
        for (char *name = strtok(test_read_file(path, NULL), " \r\n"); name;
             name = strtok(NULL, " \r\n"), count++) {
            uint64_t digest = 0;
            EXPECT_OK(section_open(NULL, archive, name, realm, &digest, &test_error));
            EXPECT(digest == strtoull(strtok(NULL, " \r\n"), NULL, 16), "%s of %s", name,
                   RELEASES[i]);
        }
        EXPECT(count == lw_archive_section_count(archive));
        lw_archive_destroy(archive);
        lw_realm_destroy(realm);
    }
}

TEST(the_world_of_a_released_save_goes_on)
{
    lw_realm *realm;
    lw_archive *archive = open_release(RELEASES[0], &realm);
    lw_realm_modules modules;
    lw_realm_info info;
    lw_realm_viewer viewer;
    lw_fluid_info fluids;
    size_t souls;
    EXPECT_OK(lw_realm_get_modules(realm, &modules, sizeof modules));
    EXPECT_OK(lw_realm_get_info(realm, &info, sizeof info));
    EXPECT_OK(lw_realm_list_people(realm, NULL, 0, 0, &souls));
    EXPECT_OK(lw_fluid_get_info(modules.voxel, &fluids, sizeof fluids));
    EXPECT(souls > 0 && fluids.water.held > 0 && fluids.water.poured == 9 * LW_FLUID_FULL);
    uint32_t people = whole_world_capital(realm).population;
    EXPECT_OK(lw_realm_list_viewers(realm, &viewer, sizeof viewer, 1, NULL));
    EXPECT_OK(lw_realm_remove_viewer(realm, viewer.id, &test_error));
    EXPECT_OK(lw_realm_advance(realm, info.time + 10 * info.day_length, NULL, NULL, &test_error));
    EXPECT(people > 10 && abs((int)(whole_world_capital(realm).population - people)) < 5);
    lw_archive_destroy(archive);
    lw_realm_destroy(realm);
}

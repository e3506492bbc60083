/* Pits dug at random by the rivers and lakes of whole worlds. */
#include "../features/worlds.h"
#include "sites.h"

LONG_TEST(pits_under_rivers_and_lakes_fill_and_come_to_rest)
{
    for (world_kind kind = HEIGHTMAP; kind < WORLD_KINDS; kind += kind == HEIGHTMAP ? 2 : 1) {
        world w = make_world(kind, 1, 1);
        lw_terrain_info info;
        lw_terrain_get_info(w.terrain, &info, sizeof info);
        int pits = 0;
        for (uint64_t key = 0; key < 2000 && pits < 6; key++) {
            double size;
            lwi_vec3 place = by_the_water(&w, lwi_mix(key), &size);
            double bed = height_at(&w, place, 1);
            if (water_at(&w, place, 1).level < bed + 0.5)
                continue;
            site s = {.radius = info.radius, .up = lwi_unit(place)};
            s.middle = info.radius > 0 ? (lwi_vec3){0} : place;
            lw_voxel_desc_init(&s.desc, sizeof s.desc);
            s.desc.terrain = w.terrain;
            EXPECT_OK(lw_voxel_create(NULL, &s.desc, &s.voxel, &test_error));
            float density; /* A natural cave there is part of the lake, and holds no cells. */
            EXPECT_OK(
                lw_voxel_sample(s.voxel, at(&s, 0, bed - 5, 0), 1, &density, NULL, &test_error));
            put_ball(&s, LW_EDIT_REMOVE, at(&s, 0, bed - 2, 0), 5);
            settle(s.voxel, 200);
            EXPECT(amount_near(s.voxel, at(&s, 0, bed - 5, 0), 0) == LW_FLUID_FULL ||
                       density > -0.5f,
                   "%s, %d", w.name, pits);
            lw_voxel_destroy(s.voxel);
            pits++;
        }
        EXPECT(pits == 6);
        free_world(&w);
    }
}

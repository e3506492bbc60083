/* Lava: eruptions, and cooling. */
#include "sites.h"

#define ROCK 9

static void configure(const site *s, int64_t cooling_time)
{
    lw_fluid_desc desc;
    lw_fluid_desc_init(&desc, sizeof desc);
    desc.rock_material = ROCK;
    desc.cooling_time = cooling_time;
    EXPECT_OK(lw_fluid_configure(s->voxel, &desc, &test_error));
}

static bool is_rock(const site *s, const double *position)
{
    float density;
    lw_material_mix mix;
    EXPECT_OK(lw_voxel_sample(s->voxel, position, 1, &density, &mix, &test_error));
    return density < 0 && mix.material[0] == ROCK;
}

TEST(still_lava_becomes_rock_up_to_its_level)
{
    for (int which = 0; which < SITES; which++) {
        site *s = make_site(which, 0);
        configure(s, 100 * SECOND);
        put_cylinder(s, LW_EDIT_REMOVE, at(s, 0, 0, 0), 5, 12);
        pour(s, LW_FLUID_LAVA, at(s, 0, -4, 0), 250);
        settle(s->voxel, 30);
        EXPECT(info_of(s->voxel).lava.cooled == 0);
        EXPECT_OK(test_pass_fluids(s->voxel, 1000 * SECOND, &test_error));
        EXPECT(info_of(s->voxel).lava.cooled == 250 * LW_FLUID_FULL);
        double level = -6 + 250 / (LWI_PI * 25);
        for (int east = -3; east <= 3; east++)
            EXPECT(is_rock(s, at(s, east, level - 0.6, 1)) &&
                       !is_rock(s, at(s, east, level + 0.4, 1)),
                   "%d at site %d", east, which);
        lw_voxel_destroy(s->voxel);
    }
}

TEST(lava_is_slower_than_water)
{
    uint64_t arrived[2];
    for (uint32_t kind = 0; kind < 2; kind++) {
        site *s = make_site(0, 0);
        pour(s, LW_FLUID_WATER + kind, at(s, 0, 1, 0), 80);
        EXPECT_OK(test_pass_fluids(s->voxel, SECOND, &test_error));
        arrived[kind] = amount_near(s->voxel, at(s, 11, 0, 0), 3);
        lw_voxel_destroy(s->voxel);
    }
    EXPECT(arrived[0] > 0 && arrived[1] == 0);
}

TEST(water_turns_lava_to_rock_at_once_and_none_is_lost)
{
    site *s = make_site(1, 0);
    configure(s, 0);
    put_cylinder(s, LW_EDIT_REMOVE, at(s, 0, 0, 0), 5, 12);
    pour(s, LW_FLUID_WATER, at(s, 0, -4, 0), 150);
    settle(s->voxel, 8);
    pour(s, LW_FLUID_LAVA, at(s, 0, -2, 0), 3);
    EXPECT_OK(test_pass_fluids(s->voxel, 2 * SECOND, &test_error));
    lw_fluid_info info = info_of(s->voxel);
    EXPECT(info.lava.cooled >= LW_FLUID_FULL && info.water.held == 150 * LW_FLUID_FULL);
    settle(s->voxel, 10);
    int rocks = 0;
    for (int i = 0; i < 343; i++) {
        int east = i % 7 - 3, north = i / 7 % 7 - 3, down = i / 49;
        rocks += is_rock(s, at(s, 0.5 * east, -2.5 - 0.5 * down, 0.5 * north));
    }
    EXPECT(rocks > 0);
    lw_voxel_destroy(s->voxel);
}

static void erupt(int which, double radius, double lava)
{
    site *s = make_site(which, 0);
    configure(s, 20 * SECOND);
    lw_edit_desc cone = {sizeof cone, LW_EDIT_ERUPT, .radius = radius, .height = radius / 2,
                         .lava = lava};
    memcpy(cone.position, at(s, 0, GROUND, 0), sizeof cone.position);
    EXPECT_OK(lw_voxel_edit(s->voxel, &cone, 1, NULL, 0, &test_error));
    EXPECT_OK(test_pass_fluids(s->voxel, 10 * SECOND, &test_error));
    lw_fluid_info info = info_of(s->voxel);
    EXPECT(info.eruption_count == 1 && info.lava.held > 0 &&
           (double)info.lava.held < lava * LW_FLUID_FULL / 2);
    settle(s->voxel, 10 * (int)radius);
    soup all = fluid_near(s->voxel, cone.position, radius, 0);
    double low, high;
    visible_levels(s, &all, &low, &high);
    EXPECT(low < radius / 4 && all.vertices[0].material[0] == LW_FLUID_LAVA, "%g", low);
    soup_free(&all);
    EXPECT_OK(test_pass_fluids(s->voxel, 300 * SECOND, &test_error));
    info = info_of(s->voxel);
    EXPECT(info.lava.cooled == (uint64_t)lava * LW_FLUID_FULL && info.moving_count == 0);
    lw_voxel_destroy(s->voxel);
}

TEST(an_eruption_wells_up_runs_down_and_cools)
{
    erupt(1, 12, 150);
}

LONG_TEST(a_large_eruption_does_so_anywhere)
{
    for (int which = 0; which < SITES; which++)
        erupt(which, 30, 2000);
}

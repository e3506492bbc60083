/* Plans of towns, held against every pair of their parts. */
#include "ground.h"

#include <math.h>
#include <string.h>
#include <world/settlement.h>

/* A settlement's features are handed to the planner as they are. */
#define SAME_BIT(use, feature) ((int)LW_STRUCTURE_USE_##use == (int)LW_TOWN_##feature)
_Static_assert(SAME_BIT(MARKET, MARKET) && SAME_BIT(TEMPLE, TEMPLE) && SAME_BIT(MILL, MILL) &&
                   SAME_BIT(WALL, WALLS) && SAME_BIT(INN, INN),
               "a use is not its feature");

typedef struct plan {
    lw_structure_plan *town;
    lw_structure_plan_info info;
    lw_structure_street *streets;
    lw_structure_plot *plots;
    size_t street_count, plot_count;
} plan;

static plan plan_of(const lw_structure_plan_desc *desc)
{
    plan p = {0};
    EXPECT_OK(lw_structure_plan_create(NULL, desc, &p.town, &test_error));
    EXPECT_OK(lw_structure_plan_get_info(p.town, &p.info, sizeof p.info));
    EXPECT_OK(lw_structure_plan_list_streets(p.town, NULL, 0, &p.street_count));
    EXPECT_OK(lw_structure_plan_list_plots(p.town, NULL, 0, 0, &p.plot_count));
    p.streets = test_alloc(p.street_count, sizeof *p.streets);
    p.plots = test_alloc(p.plot_count, sizeof *p.plots);
    EXPECT_OK(lw_structure_plan_list_streets(p.town, p.streets, p.street_count, NULL));
    EXPECT_OK(lw_structure_plan_list_plots(p.town, p.plots, sizeof *p.plots, p.plot_count, NULL));
    return p;
}

static bool holds(const lw_structure_plot *plot, double x, double z, double margin)
{
    x -= plot->position[0];
    z -= plot->position[2];
    return fabs(x) + fabs(z) < 40 &&
           fabs(x * cos(plot->heading) + z * sin(plot->heading)) < plot->width / 2 + margin &&
           fabs(x * sin(plot->heading) - z * cos(plot->heading)) < plot->depth / 2 + margin;
}

static double along(const lw_structure_street *street, int axis, double fraction)
{
    return street->ends[0][axis] + fraction * (street->ends[1][axis] - street->ends[0][axis]);
}

static void expect_clear(const plan *p, const lw_structure_plot *plot)
{
    for (size_t i = 0; i < 8 * p->street_count && !(plot->flags & LW_STRUCTURE_GATE); i++) {
        const lw_structure_street *street = &p->streets[i / 8];
        double fraction = (double)(i % 8) / 7;
        EXPECT(!holds(plot, along(street, 0, fraction), along(street, 2, fraction),
                      0.35 * street->width));
    }
    for (size_t i = 0; i < 4 * p->plot_count && plot->use != LW_STRUCTURE_USE_WALL; i++) {
        const lw_structure_plot *other = &p->plots[i / 4];
        if (other == plot || fabs(other->position[0] - plot->position[0]) > 40)
            continue;
        double across = (i & 1 ? 0.5 : -0.5) * other->width,
               back = (i & 2 ? 0.5 : -0.5) * other->depth;
        double c = cos(other->heading), s = sin(other->heading);
        EXPECT(!holds(plot, other->position[0] + across * c + back * s,
                      other->position[2] + across * s - back * c, 0.1));
    }
}

static void expect_sound(const plan *p, const lw_structure_plan_desc *desc)
{
    uint32_t reached = 1, people = 0, uses = 0;
    for (size_t i = 0; i < p->street_count; i++) {
        EXPECT(p->streets[i].corners[0] < reached && p->streets[i].corners[1] <= reached);
        reached += p->streets[i].corners[1] == reached;
    }
    EXPECT(reached == p->info.corner_count);
    for (size_t i = 0; i < p->plot_count; i++) {
        const lw_structure_plot *plot = &p->plots[i];
        const lw_structure_street *street = &p->streets[plot->street];
        people += plot->people;
        uses |= plot->use;
        expect_clear(p, plot);
        double x = along(street, 0, plot->fraction) - plot->position[0];
        double z = along(street, 2, plot->fraction) - plot->position[2];
        double ahead = x * sin(plot->heading) - z * cos(plot->heading);
        EXPECT(plot->use == LW_STRUCTURE_USE_WALL ||
               (ahead > plot->depth / 2 && ahead < plot->depth / 2 + 6));
    }
    EXPECT(people == p->info.housed && people == desc->population, "%u of %u", people,
           desc->population);
    EXPECT((uses & 255) == (desc->features & 203) &&
               !(uses & LW_STRUCTURE_USE_LAMP) == (desc->age > 0),
           "uses %x for %u", uses, desc->population);
}

TEST(a_town_houses_everyone_on_joined_streets_and_nothing_overlaps)
{
    static const uint32_t populations[] = {1, 30, 200, 900, 4000};
    for (uint32_t i = 0; i < 15; i++) {
        lw_structure_plan_desc desc = {.size = sizeof desc,
                                       .population = populations[i % 5],
                                       .seed = i,
                                       .age = i == 7 ? 50 : 0,
                                       .features = i % 2 ? 255 : 0};
        plan p = plan_of(&desc);
        expect_sound(&p, &desc);
        lw_structure_plan_destroy(p.town);
    }
}

TEST(a_main_street_heads_for_each_road)
{
    const double roads[] = {5000, 0, 100, -3000, 0, 4000, -200, 0, -9000};
    lw_structure_plan_desc desc = {.size = sizeof desc,
                                   .population = 2500,
                                   .features = LW_STRUCTURE_USE_WALL,
                                   .road_count = 3,
                                   .roads = roads};
    plan p = plan_of(&desc);
    for (size_t road = 0; road < 3; road++) {
        const double *end = p.info.centre, *far = roads + 3 * road;
        for (size_t i = 0; i < p.street_count; i++)
            end = p.streets[i].road == road + 1 ? p.streets[i].ends[1] : end;
        EXPECT(end[0] * far[0] + end[2] * far[2] >
               0.95 * hypot(end[0], end[2]) * hypot(far[0], far[2]));
        EXPECT(hypot(end[0], end[2]) > 0.6 * p.info.radius);
    }
    lw_structure_plan_destroy(p.town);
}

/* A slope that goes into the sea at about x = 2000. */
static lw_terrain *coast(void)
{
    lw_surface *surface = test_flat_surface(LW_SURFACE_GRID, 40, 40, 100, 0);
    float heights[40 * 40];
    for (int i = 0; i < 40 * 40; i++)
        heights[i] = 8.0f * (float)(i % 40 - 20);
    EXPECT_OK(lw_surface_set_layer(surface, "elevation", LW_LAYER_F32, heights,
                                   sizeof heights / sizeof *heights, &test_error));
    lw_terrain *terrain = NULL;
    lw_terrain_desc desc = {.size = sizeof desc, .detail = 0.5, .surface = surface};
    EXPECT_OK(lw_terrain_create(NULL, &desc, &terrain, &test_error));
    lw_surface_destroy(surface);
    return terrain;
}

TEST(a_town_by_the_sea_stays_dry_and_every_plot_can_be_built)
{
    lw_terrain *terrain = coast();
    lw_structure_plan_desc desc = {.size = sizeof desc,
                                   .population = 800,
                                   .position = {1900, 0, 2000},
                                   .features = 255,
                                   .terrain = terrain};
    plan p = plan_of(&desc);
    expect_sound(&p, &desc);
    lw_voxel *voxel = NULL;
    lw_voxel_desc field = {.size = sizeof field, .voxel_size = 0.5, .terrain = terrain};
    EXPECT_OK(lw_voxel_create(NULL, &field, &voxel, &test_error));
    for (uint32_t i = 0; i < p.plot_count; i++) {
        lw_structure_desc building;
        lw_structure *structure = NULL;
        EXPECT(p.plots[i].position[1] > 0);
        EXPECT_OK(lw_structure_plan_get_building(p.town, i, &building, sizeof building));
        EXPECT_OK(lw_structure_design(voxel, &building, &structure, &test_error));
        lw_structure_destroy(structure);
    }
    lw_structure_plan *other = NULL;
    desc.position[0] = 300;
    EXPECT_ERROR(lw_structure_plan_create(NULL, &desc, &other, &test_error), LW_ERROR_NOT_FOUND,
                 "dry");
    desc.population = 0;
    EXPECT_ERROR(lw_structure_plan_create(NULL, &desc, &other, &test_error), LW_ERROR_ARGUMENT,
                 "population");

    lw_archive *archive = NULL;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_structure_plan_save(p.town, archive, "port", &test_error));
    EXPECT_OK(lw_structure_plan_load(NULL, archive, "port", &other, &test_error));
    EXPECT(lw_structure_plan_hash(other) == lw_structure_plan_hash(p.town));
    lw_archive_destroy(archive);
    lw_structure_plan_destroy(other);
    lw_structure_plan_destroy(p.town);
    lw_voxel_destroy(voxel);
    lw_terrain_destroy(terrain);
}

LONG_TEST(a_city_of_a_million_is_housed)
{
    lw_structure_plan_desc desc = {
        .size = sizeof desc, .population = LW_STRUCTURE_MAX_POPULATION, .features = 255};
    plan p = plan_of(&desc);
    EXPECT(p.info.housed == desc.population);
    lw_structure_plan_destroy(p.town);
}

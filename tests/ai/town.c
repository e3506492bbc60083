/* A town of the built-in people, on a grid of streets. */
#include "fixtures.h"

enum {
    SIDE = 5,    /* Junctions along the town. */
    BLOCK = 200, /* Metres between them. */
    PLANET_RADIUS = 7700
};

typedef struct surveyor {
    town *town;
    bool on_planet;
    uint64_t plots;
} surveyor;

/* On a planet the town lies on the equator, where up is +X. */
static void locate(const surveyor *s, double east, double north, double position[3])
{
    const double r = PLANET_RADIUS, scale = r / sqrt(r * r + east * east + north * north);
    position[0] = s->on_planet ? r * scale : east;
    position[1] = s->on_planet ? north * scale : 0;
    position[2] = s->on_planet ? east * scale : north;
}

static void lay_streets(const surveyor *s)
{
    uint64_t nodes[SIDE][SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            double position[3];
            locate(s, column * BLOCK, row * BLOCK, position);
            lw_roads_line_desc line;
            lw_roads_line_desc_init(&line, sizeof line);
            line.speed = 10;
            EXPECT_OK(lw_roads_add_nodes(s->town->roads, position, NULL, 1, &line.to, &test_error));
            nodes[row][column] = line.to;
            uint64_t before[2] = {row ? nodes[row - 1][column] : 0,
                                  column ? nodes[row][column - 1] : 0};
            for (int i = 0; i < 2; i++) {
                line.from = before[i];
                EXPECT_OK(
                    lw_roads_add_lines(s->town->roads, &line, line.from != 0, NULL, &test_error));
            }
        }
    }
}

/* A building beside some street. It gives the last of its parking places, if asked. */
static uint64_t build(surveyor *s, size_t parking_count, uint64_t *parking)
{
    double along = BLOCK * (floor((SIDE - 1) * test_chance(1, s->plots)) + 0.15 +
                            0.7 * test_chance(2, s->plots));
    double street = BLOCK * floor(SIDE * test_chance(3, s->plots));
    bool runs_east = s->plots++ % 2;
    lw_traffic_building_desc building;
    lw_traffic_building_desc_init(&building, sizeof building);
    locate(s, runs_east ? along : street + 12, runs_east ? street + 12 : along, building.door);
    lw_traffic_parking_desc place;
    lw_traffic_parking_desc_init(&place, sizeof place);
    EXPECT_OK(
        lw_traffic_add_buildings(s->town->traffic, &building, 1, &place.building, &test_error));
    for (size_t i = 0; i < parking_count; i++) {
        double x = along + 3 * (double)(i % 8), y = street + 7;
        locate(s, runs_east ? x : y, runs_east ? y : x, place.position);
        EXPECT_OK(lw_traffic_add_parking(s->town->traffic, &place, 1, parking, &test_error));
    }
    return place.building;
}

static uint64_t settle(const town *t, const char *kind, uint64_t building, uint64_t key)
{
    lw_ai_soul_desc desc;
    lw_ai_soul_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.building = building;
    desc.key = key;
    uint64_t id;
    EXPECT_OK(lw_ai_add_souls(t->ai, &desc, 1, &id, &test_error));
    return id;
}

static void add_person(surveyor *s, size_t i, uint64_t workplace)
{
    town *t = s->town;
    lw_traffic_vehicle_desc car;
    lw_traffic_vehicle_desc_init(&car, sizeof car);
    t->homes[i] = build(s, i % 2, &car.parking);
    t->workplaces[i] = workplace;
    EXPECT_OK(lw_traffic_add_vehicles(t->traffic, &car, i % 2, &t->vehicles[i], &test_error));
    uint64_t person = t->people[i] = settle(t, "townsperson", t->homes[i], i + 1);
    set_link(t->ai, "home", person, t->homes[i]);
    set_link(t->ai, "workplace", person, workplace);
    set_link(t->ai, "vehicle", person, t->vehicles[i]);
    set_link(t->ai, "employer", person, t->bakery);
    give(t->ai, "money", person, 200);
    give(t->ai, "bread", person, 2 + (int64_t)(i % 6));
}

static void populate(surveyor *s)
{
    town *t = s->town;
    int64_t count = (int64_t)t->count;
    uint64_t workplaces[TOWN_WORKPLACES];
    for (size_t i = 0; i < TOWN_WORKPLACES; i++)
        workplaces[i] = build(s, t->count / TOWN_WORKPLACES + 1, NULL);
    t->bakery = settle(t, "bakery", workplaces[0], 0);
    give(t->ai, "money", t->bakery, 500 * count);
    for (size_t i = 0; i < TOWN_SHOPS; i++) {
        t->shops[i] = settle(t, "shop", build(s, 4, NULL), 0);
        set_link(t->ai, "supplier", t->shops[i], t->bakery);
        give(t->ai, "money", t->shops[i], 9000);
    }
    for (size_t i = 0; i < t->count; i++)
        add_person(s, i, workplaces[i / 2 % TOWN_WORKPLACES]);
}

town make_town(lw_context *context, size_t people, int64_t start, int64_t tick, bool on_planet)
{
    uint64_t *ids = test_alloc(4 * people, sizeof *ids);
    town t = {.count = people,
              .people = ids,
              .homes = ids + people,
              .workplaces = ids + 2 * people,
              .vehicles = ids + 3 * people};
    surveyor s = {&t, on_planet, 0};
    lw_roads_desc roads = {.size = sizeof roads, .round = on_planet};
    EXPECT_OK(lw_roads_create(context, &roads, &t.roads, &test_error));
    lay_streets(&s);
    lw_traffic_desc traffic;
    lw_traffic_desc_init(&traffic, sizeof traffic);
    traffic.time = start;
    traffic.roads = t.roads;
    EXPECT_OK(lw_traffic_create(context, &traffic, &t.traffic, &test_error));
    lw_ai_desc desc;
    lw_ai_desc_init(&desc, sizeof desc);
    desc.time = start;
    desc.tick = tick;
    desc.traffic = t.traffic;
    EXPECT_OK(lw_ai_create(context, &desc, &t.ai, &test_error));
    const char *content = lw_ai_built_in(0);
    EXPECT_OK(lw_ai_read_json(t.ai, content, strlen(content), &test_error));
    populate(&s);
    return t;
}

town copy_town(const town *t)
{
    town copy = *t;
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_roads_save(t->roads, archive, "roads", &test_error));
    EXPECT_OK(lw_traffic_save(t->traffic, archive, "traffic", &test_error));
    EXPECT_OK(lw_ai_save(t->ai, archive, "souls", &test_error));
    EXPECT_OK(lw_roads_load(NULL, archive, "roads", &copy.roads, &test_error));
    EXPECT_OK(lw_traffic_load(NULL, copy.roads, archive, "traffic", &copy.traffic, &test_error));
    EXPECT_ERROR(lw_ai_load(NULL, NULL, archive, "souls", &copy.ai, &test_error), LW_ERROR_ARGUMENT,
                 "saved with traffic");
    EXPECT_OK(lw_ai_load(NULL, copy.traffic, archive, "souls", &copy.ai, &test_error));
    lw_archive_destroy(archive);
    return copy;
}

void free_town(town *t)
{
    lw_ai_destroy(t->ai);
    lw_traffic_destroy(t->traffic);
    lw_roads_destroy(t->roads);
}

/* Towns whose roads keep changing, and their saves. */
#include "town.h"

static void change_a_road(town *place, uint64_t draw)
{
    double extent = (place->plan.side - 1) * place->plan.block, position[3];
    double x = test_chance(draw, 0) * extent, z = test_chance(draw, 1) * extent;
    lw_roads_hit hit;
    lw_roads_line old;
    town_point(place, x, z, position);
    EXPECT_OK(lw_roads_nearest(place->roads, position, 1, INFINITY, &hit));
    EXPECT_OK(lw_roads_get_line(place->roads, hit.place.id, &old, sizeof old));
    double chance = test_chance(draw, 2), speed = 3 + 12 * test_chance(draw, 3);
    if (chance < 0.3) {
        hit.place.fraction = 0.01 + 0.98 * test_chance(draw, 3);
        EXPECT_OK(lw_roads_split(place->roads, &hit.place, NULL, 1, NULL, &test_error));
    } else if (chance < 0.7) {
        lw_roads_change change = {old.id, speed, 0, 0, chance < 0.35 ? LW_ROADS_ONE_WAY : 0};
        EXPECT_OK(lw_roads_change_lines(place->roads, &change, 1, &test_error));
    } else {
        lw_roads_line_desc again = {
            .size = sizeof again, .from = old.to, .to = old.from, .speed = speed};
        EXPECT_OK(lw_roads_remove(place->roads, &old.id, 1, &test_error));
        EXPECT_OK(lw_roads_add_lines(place->roads, &again, chance < 0.97, NULL, &test_error));
    }
}

/* A disturbed town is also saved and loaded, and has its time cut up finely. */
static uint64_t live_through_upheaval(town_plan plan, bool disturbed)
{
    town place = town_make(NULL, plan);
    uint32_t sent = plan.people, outcomes = 0;
    town_send_all(&place, true);
    for (uint64_t round = 0; round < 60; round++, sent++) {
        uint64_t draw = lw_random(plan.seed, 9, round);
        uint32_t person = (uint32_t)(draw % plan.people);
        change_a_road(&place, draw);
        town_send(&place, person, round % 2 ? place.homes[person] : place.works[person]);
        if (disturbed && round % 3 == 0)
            town_reload(&place);
        for (int i = 0; i < 10 && disturbed; i++) {
            town_pass(&place, 310000);
            town_check_overlaps(&place);
        }
        town_pass(&place, disturbed ? 0 : 3100000);
    }
    town_settle(&place, HOUR, disturbed);
    for (uint32_t i = 0; i <= LW_TRAFFIC_REMOVED; i++)
        outcomes += place.results[i];
    EXPECT(outcomes == sent && place.results[LW_TRAFFIC_ARRIVED] > plan.people / 3);
    EXPECT(town_info(&place).reserved_count == 0);
    uint64_t hash = lw_traffic_hash(place.traffic);
    town_free(&place);
    return hash;
}

static void compare_upheavals(uint32_t first, uint32_t count)
{
    static const uint32_t layouts[] = {0, TOWN_PLANET, TOWN_WRAPS | TOWN_CHOPPED, TOWN_LORRIES};
    for (uint32_t i = first; i < first + count; i++) {
        town_plan plan = {4, 70, 60, 45, 8, layouts[i % 4], i, 0};
        EXPECT(live_through_upheaval(plan, true) == live_through_upheaval(plan, false), "seed %u",
               i);
    }
}

TEST(saves_in_mid_journey_go_on_identically_while_the_roads_change)
{
    compare_upheavals(0, 4);
}

LONG_TEST(saves_go_on_identically_in_many_changing_towns)
{
    compare_upheavals(4, 200);
}

static bool load_and_use(const town *place, lw_archive *archive, const lw_archive_section *section)
{
    lw_traffic *traffic;
    EXPECT_OK(lwi_archive_store(archive, "changed", "TRAF", 1, write_section, section, NULL));
    lw_status status = lw_traffic_load(NULL, place->roads, archive, "changed", &traffic, NULL);
    if (status != LW_OK) {
        EXPECT(status == LW_ERROR_DAMAGED && !traffic);
        return false;
    }
    lw_traffic_info info;
    EXPECT_OK(lw_traffic_get_info(traffic, &info, sizeof info));
    for (int64_t i = 0; i < 3; i++) {
        EXPECT_OK(lw_traffic_advance(traffic, info.time + i * i * 3 * SECOND, &test_error));
        EXPECT_OK(lw_traffic_list_travellers(traffic, place->poses, sizeof *place->poses,
                                             place->plan.people, NULL));
    }
    (void)lw_traffic_remove(traffic, place->works, 1, NULL);
    lw_traffic_destroy(traffic);
    return true;
}

static void damage_saves(size_t stride, int64_t when)
{
    town place = town_make(NULL, (town_plan){2, 60, 8, 6, 2, TOWN_CHOPPED, 3, 0});
    town_send_all(&place, true);
    town_pass(&place, when);
    if (when / SECOND % 2)
        change_a_road(&place, (uint64_t)when);
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_traffic_save(place.traffic, archive, "traffic", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "traffic", &section, sizeof section));
    unsigned char *bytes = test_alloc((size_t)section.size, 1);
    section.bytes = memcpy(bytes, section.bytes, (size_t)section.size);
    EXPECT(load_and_use(&place, archive, &section));
    size_t refused = 0;
    for (size_t at = 0; at < section.size; at += stride) {
        unsigned char flip = (unsigned char)(1 << lw_random((uint64_t)when, 0, at) % 4 * 7 / 4);
        bytes[at] ^= flip;
        refused += !load_and_use(&place, archive, &section);
        bytes[at] ^= flip;
    }
    section.size--;
    EXPECT(refused > 0 && !load_and_use(&place, archive, &section));
    lw_archive_destroy(archive);
    town_free(&place);
}

TEST(a_damaged_save_is_refused_or_is_traffic_that_runs)
{
    damage_saves(11, 19 * SECOND);
}

LONG_TEST(every_byte_of_a_save_may_be_damaged)
{
    for (int64_t when = 12; when < 40; when += 3)
        damage_saves(1, when * SECOND);
}

typedef struct ration {
    uint32_t count, period; /* Every so many allocations fail; 0 is none. */
} ration;

static void *allocate(void *user, size_t size)
{
    ration *memory = user;
    return memory->period && ++memory->count % memory->period == 0 ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

TEST(an_advance_that_runs_out_of_memory_goes_on_as_if_it_had_not)
{
    uint64_t hashes[2];
    for (uint32_t short_of_memory = 0; short_of_memory < 2; short_of_memory++) {
        ration memory = {0};
        lw_context *context;
        lw_context_desc desc = {.size = sizeof desc,
                                .threads = 1,
                                .allocate = allocate,
                                .release = release,
                                .allocator_user = &memory};
        EXPECT_OK(lw_context_create(&desc, &context, &test_error));
        town place = town_make(context, (town_plan){3, 70, 40, 30, 4, 0, 2, 0});
        EXPECT_OK(lw_roads_prepare(place.roads, &test_error));
        town_send_all(&place, true);
        memory.period = 13 * short_of_memory;
        uint32_t failures = 0;
        while (lw_traffic_advance(place.traffic, MINUTE, NULL) == LW_ERROR_MEMORY)
            EXPECT(++failures < 1000);
        EXPECT((failures > 3) == short_of_memory);
        hashes[short_of_memory] = lw_traffic_hash(place.traffic);
        town_free(&place);
        lw_context_destroy(context);
    }
    EXPECT(hashes[0] == hashes[1]);
}

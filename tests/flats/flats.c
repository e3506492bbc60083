/* Flats, for a host that paints them at a fixed rate. */
#include "core/vec3.h"
#include "test.h"

#include <string.h>
#include <world/stream.h>

#define SECOND 1000000

static lwi_vec3 vec(const double *at)
{
    return (lwi_vec3){at[0], at[1], at[2]};
}

static lw_flats *flats_on(double radius)
{
    lw_flats_desc desc;
    lw_flats_desc_init(&desc, sizeof desc);
    desc.radius = radius;
    lw_flats *flats = NULL;
    EXPECT_OK(lw_flats_create(NULL, &desc, &flats, &test_error));
    return flats;
}

static void move(lw_flats *flats, lwi_vec3 at, lwi_vec3 way, int64_t time)
{
    EXPECT_OK(lw_flats_move(flats, (double[]){at.x, at.y, at.z}, (double[]){way.x, way.y, way.z},
                            time, &test_error));
}

/* `stock` is the id of what the host holds in each slot. Gives how many it painted. */
static int paint(lw_flats *flats, uint64_t stock[120], int most)
{
    int count = 0;
    for (lw_flat flat; count < most && !lw_flats_next(flats, &flat, sizeof flat); count++) {
        EXPECT(flat.slot < 120);
        stock[flat.slot] = flat.id;
        EXPECT_OK(lw_flats_painted(flats, flat.id));
    }
    return count;
}

/* Each six go all round one eye, and between them they show every distance beyond the inner's. */
static void expect_whole_view(const lw_flats *flats, const uint64_t stock[120], lwi_vec3 viewer)
{
    lw_flat shown[LW_FLATS_SHOWN];
    size_t count = 0;
    EXPECT_OK(lw_flats_list_shown(flats, shown, sizeof *shown, LW_FLATS_SHOWN, &count));
    EXPECT(count == LW_FLATS_SHOWN, "only %zu flats", count);
    for (size_t i = 0; i < count; i++) {
        const lw_flat *next = &shown[i / 6 * 6 + (i + 1) % 6];
        EXPECT(stock[shown[i].slot] == shown[i].id && shown[i].outer == (i < 6));
        EXPECT(lwi_length(lwi_sub(vec(shown[i].eye), vec(next->eye))) == 0);
        EXPECT(fabs(lwi_dot(vec(shown[i].forward), vec(next->forward)) - 0.5) < 1e-9);
        EXPECT(fabs(lwi_dot(vec(shown[i].forward), vec(shown[i].up))) < 1e-9);
    }
    EXPECT(lwi_length(lwi_sub(vec(shown[6].eye), viewer)) < 100 / sqrt(3) + 7);
    EXPECT(shown[0].nearest + lwi_length(lwi_sub(vec(shown[0].eye), vec(shown[6].eye))) <
           shown[6].farthest + 13);
}

/* An hour at 7 m/s with sudden turns, while the host paints five flats a second. */
static void run(double radius, uint64_t seed)
{
    lw_flats *flats = flats_on(radius);
    uint64_t stock[120] = {0};
    lwi_vec3 at = radius > 0 ? (lwi_vec3){0, radius + 2, 0} : (lwi_vec3){-7e5, 2, 300};
    lwi_vec3 way = {1, 0, 0};
    move(flats, at, way, 0);
    paint(flats, stock, 1000);
    for (uint64_t step = 1; step <= 18000; step++) {
        lwi_vec3 up = radius > 0 ? lwi_unit(at) : (lwi_vec3){0, 1, 0};
        double turn = test_chance(seed, step) < 0.01 ? 6.28 * test_chance(seed + 1, step) : 0;
        way = lwi_unit(lwi_sub(way, lwi_scale(up, lwi_dot(way, up))));
        way = lwi_add(lwi_scale(way, cos(turn)), lwi_scale(lwi_cross(up, way), sin(turn)));
        at = lwi_add(at, lwi_scale(way, 7.0 / 5));
        at = radius > 0 ? lwi_scale(lwi_unit(at), radius + 2) : at;
        move(flats, at, lwi_scale(way, 7), (int64_t)step * SECOND / 5);
        expect_whole_view(flats, stock, at);
        paint(flats, stock, 1);
    }
    lw_flats_destroy(flats);
}

TEST(a_runner_never_lacks_a_flat)
{
    run(0, 1);
    run(7700, 3);
    run(6371000, 5);
}

TEST(flats_come_here_then_ahead_then_beside_then_old)
{
    lw_flats *flats = flats_on(0);
    lw_flat flat;
    uint32_t counts[4] = {0}, last = 0;
    move(flats, (lwi_vec3){0}, (lwi_vec3){2, 0, 0}, 0);
    while (lw_flats_next(flats, &flat, sizeof flat) == LW_OK) {
        EXPECT(flat.urgency >= last && !flat.is_painted);
        EXPECT(flat.urgency != LW_FLATS_AHEAD || (flat.eye[0] == 100 && flat.eye[2] == 0));
        EXPECT(counts[0] > 0 || flat.forward[0] > 0.99);
        counts[last = flat.urgency]++;
        EXPECT_OK(lw_flats_painted(flats, flat.id));
    }
    EXPECT(counts[LW_FLATS_HERE] == 12 && counts[LW_FLATS_AHEAD] == 6 &&
           counts[LW_FLATS_BESIDE] == 30);
    uint64_t stock[120];
    move(flats, (lwi_vec3){0}, (lwi_vec3){0}, 299 * SECOND);
    EXPECT(paint(flats, stock, 1000) == 0);
    move(flats, (lwi_vec3){0}, (lwi_vec3){0}, 301 * SECOND);
    EXPECT(!lw_flats_next(flats, &flat, sizeof flat) && flat.urgency == LW_FLATS_OLD);
    EXPECT(paint(flats, stock, 1000) == 48);
    EXPECT_OK(lw_flats_expire(flats));
    EXPECT(paint(flats, stock, 1000) == 48);
    lw_flats_destroy(flats);
}

TEST(turning_back_finds_the_flats_in_stock_until_they_are_crowded_out)
{
    lw_flats *flats = flats_on(0);
    uint64_t stock[120];
    lw_flat first;
    move(flats, (lwi_vec3){0}, (lwi_vec3){0}, 0);
    EXPECT_OK(lw_flats_next(flats, &first, sizeof first));
    static const double visits[] = {0, 100, 200, 0, 3000, 6000, 9000, 0};
    for (size_t i = 0; i < 8; i++) {
        move(flats, (lwi_vec3){visits[i], 0, 0}, (lwi_vec3){0}, 0);
        EXPECT((paint(flats, stock, 1000) == 0) == (i == 3));
    }
    EXPECT(lw_flats_painted(flats, first.id) == LW_ERROR_NOT_FOUND);
    EXPECT_ERROR(lw_flats_move(flats, (double[]){0, NAN, 0}, NULL, 0, &test_error),
                 LW_ERROR_ARGUMENT, "position");
    expect_whole_view(flats, stock, (lwi_vec3){0});
    lw_flats_destroy(flats);
}

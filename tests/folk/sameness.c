/* People stay who they are, and a realm goes on alike however it is stepped, saved or starved of
 * memory. */
#include "borough.h"

#include <stdlib.h>

static bool is_same(const lw_realm_person *a, const lw_realm_person *b)
{
    return a->key == b->key && a->town == b->town && a->home == b->home && a->work == b->work &&
           a->gender == b->gender && strcmp(a->name, b->name) == 0;
}

static void expect_remembered(const borough *b, const lw_realm_person *met, uint64_t item)
{
    lw_realm_person person = person_of(b, met->id);
    EXPECT(is_same(&person, met) && person.subject == met->subject && person.flags & LW_REALM_MET);
    size_t known = 0;
    float attitude = 0;
    EXPECT_OK(lw_news_trace(b->modules.news, person.subject, item, NULL, 0, 0, &known));
    EXPECT_OK(
        lw_news_attitudes(b->modules.news, &person.subject, 1, viewer_of(b).subject, &attitude));
    EXPECT(known == 1 && attitude > 0.1f);
}

TEST(someone_met_is_the_same_after_the_viewer_has_left_and_after_a_save)
{
    borough b = make_borough(NULL, 80, HOUR / 4);
    visit(&b, 500);
    crowd all = people_of(&b);
    lw_realm_person met = all.at[17], stranger = all.at[18];
    EXPECT_OK(lw_realm_meet(b.realm, b.viewer, met.id, &test_error));
    lw_news_event_desc deed;
    lw_news_event_desc_init(&deed, sizeof deed);
    deed.kind = "rescue";
    deed.actors[0] = viewer_of(&b).subject;
    deed.actors[1] = stranger.subject;
    deed.witnesses = &met.subject;
    deed.witness_count = 1;
    uint64_t item;
    EXPECT_OK(lw_news_report(b.modules.news, &deed, &item, &test_error));

    move_to(&b, far_away);
    pass(&b, HOUR / 2);
    EXPECT(count_people(&b) == 1 && person_of(&b, met.id).soul == 0 && is_deserted(&b));
    EXPECT(lw_realm_get_person(b.realm, stranger.id, all.at, sizeof met) == LW_ERROR_NOT_FOUND);
    expect_remembered(&b, &met, item);

    borough loaded = copy_borough(NULL, &b);
    move_to(&loaded, b.town.position);
    settle(&loaded);
    expect_remembered(&loaded, &met, item);
    EXPECT(person_of(&loaded, met.id).soul != 0);
    size_t doubles = 0, strangers = 0;
    all = people_of(&loaded);
    for (size_t i = 0; i < all.count; i++) {
        doubles += all.at[i].key == met.key;
        strangers += is_same(&all.at[i], &stranger);
    }
    EXPECT(doubles == 1 && strangers == 1 && all.count == population_of(&loaded));
    lw_realm_destroy(loaded.realm);
    lw_realm_destroy(b.realm);
}

TEST(the_dead_leave_the_counts_and_do_not_come_back)
{
    borough b = make_borough(NULL, 80, DAY);
    visit(&b, 500);
    crowd all = people_of(&b);
    uint32_t population = population_of(&b);
    uint64_t people = balance_of(&b, "people").added, money = balance_of(&b, "money").added;
    EXPECT_OK(lw_realm_meet(b.realm, b.viewer, all.at[1].id, &test_error));
    EXPECT_OK(lw_realm_remove_person(b.realm, all.at[0].id, &test_error));
    EXPECT(population_of(&b) == population - 1 && count_people(&b) == all.count - 1);
    move_to(&b, far_away);
    settle(&b);
    EXPECT_OK(lw_realm_kill(b.realm, all.at[1].id, 0, 10, NULL, &test_error));
    move_to(&b, b.town.position);
    settle(&b);
    crowd later = people_of(&b);
    EXPECT(later.count == all.count - 2 && population_of(&b) == population - 2);
    for (size_t i = 0; i < later.count; i++)
        EXPECT(later.at[i].key != all.at[0].key && later.at[i].key != all.at[1].key);
    EXPECT(balance_of(&b, "people").added == people - 2 * (uint64_t)LW_CIRCUIT_UNIT);
    EXPECT(balance_of(&b, "money").added == money);
    lw_realm_destroy(b.realm);
}

static size_t count_outdoors(const borough *b)
{
    crowd all = people_of(b);
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++)
        count += all.at[i].flags & LW_REALM_OUTDOORS && all.at[i].speed > 1;
    return count;
}

static void stroll(const borough *b, int leg)
{
    move_to(b, leg == 3 ? far_away : (double[]){40.0 * leg, 0, 0});
}

THREAD_TEST(a_save_among_walking_souls_goes_on_alike_and_so_do_frames_and_threads)
{
    lw_context *threads = test_context(3, LW_SIMD_BASELINE);
    borough whole = make_borough(NULL, 500, 2 * HOUR);
    wait_for(&whole, 9.5);
    visit(&whole, 90);
    pass(&whole, 100 * SECOND + 12345);
    EXPECT(count_outdoors(&whole) > 10);
    borough framed = copy_borough(threads, &whole), saved = copy_borough(NULL, &whole);
    for (int leg = 0; leg < 5; leg++) {
        int64_t span = leg % 2 ? 7 * TICK : 20 * SECOND, start = now(&whole);
        stroll(&whole, leg);
        stroll(&framed, leg);
        stroll(&saved, leg);
        pass(&whole, span);
        for (int64_t frame = 1; now(&framed) < start + span; frame++) {
            int64_t done = frame * SECOND / 60;
            pass(&framed, start + (done < span ? done : span) - now(&framed));
        }
        pass(&saved, 3 * TICK);
        borough again = copy_borough(NULL, &saved);
        lw_realm_destroy(saved.realm);
        saved = again;
        pass(&saved, span - 3 * TICK);
        EXPECT(lw_realm_hash(framed.realm) == lw_realm_hash(whole.realm), "leg %d", leg);
        EXPECT(lw_realm_hash(saved.realm) == lw_realm_hash(whole.realm), "leg %d", leg);
    }
    lw_realm_destroy(whole.realm);
    lw_realm_destroy(framed.realm);
    lw_realm_destroy(saved.realm);
    lw_context_destroy(threads);
}

/* Fails one allocation in `period`, while that is not 0. */
typedef struct miser {
    uint64_t calls, period, failures;
} miser;

static void *grudge(void *user, size_t size)
{
    miser *m = user;
    bool fails = m->period && test_chance(m->period, m->calls++) * (double)m->period < 1;
    m->failures += fails;
    return fails ? NULL : malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    (void)user;
    (void)size;
    free(block);
}

static void persist(const borough *b, int64_t time)
{
    lw_status status;
    while ((status = lw_realm_advance(b->realm, time, NULL, NULL, &test_error)) == LW_ERROR_MEMORY)
        continue;
    EXPECT_OK(status);
}

static void starve(uint64_t period)
{
    miser m = {0};
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 1;
    desc.allocate = grudge;
    desc.release = release;
    desc.allocator_user = &m;
    lw_context *context;
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    borough plain = make_borough(NULL, 150, HOUR / 2);
    wait_for(&plain, 9.9);
    EXPECT_OK(lw_realm_add_viewer(plain.realm, far_away, 80, &plain.viewer, &test_error));
    borough starved = copy_borough(context, &plain);
    for (int leg = 0; leg < 5; leg++) {
        stroll(&plain, leg);
        stroll(&starved, leg);
        pass(&plain, leg ? 5 * SECOND : 150 * SECOND);
        m.period = period;
        persist(&starved, now(&plain));
        m.period = 0;
        EXPECT(lw_realm_hash(starved.realm) == lw_realm_hash(plain.realm), "1 in %d, leg %d",
               (int)period, leg);
    }
    EXPECT(m.failures > 20);
    lw_realm_destroy(plain.realm);
    lw_realm_destroy(starved.realm);
    lw_context_destroy(context);
}

TEST(after_failed_allocations_souls_go_on_as_if_there_had_been_none)
{
    starve(3);
    starve(7);
}

LONG_TEST(souls_go_on_alike_whichever_allocations_fail)
{
    for (uint64_t period = 2; period < 40; period++)
        starve(period);
}

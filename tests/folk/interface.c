/* The host's own people and players, and its mistakes. */
#include "borough.h"
#include "core/serial.h"

static lw_realm_person_desc miller(const borough *b)
{
    lw_realm_person_desc desc;
    lw_realm_person_desc_init(&desc, sizeof desc);
    desc.town = b->town.id;
    desc.key = 42;
    desc.name = "Hob the Miller";
    return desc;
}

TEST(a_person_of_the_hosts_joins_the_town_and_wakes_with_their_home)
{
    borough b = make_borough(NULL, 60, DAY);
    uint32_t population = population_of(&b);
    lw_realm_person_desc desc = miller(&b);
    desc.home = 5;
    desc.work = 0;
    uint64_t hob, latecomer;
    EXPECT_OK(lw_realm_add_person(b.realm, &desc, &hob, &test_error));
    lw_realm_person asleep = person_of(&b, hob);
    EXPECT(asleep.key == 42 && asleep.home == 5 && asleep.work == 0 && asleep.soul == 0);
    EXPECT(asleep.flags == LW_REALM_MET && strcmp(asleep.name, desc.name) == 0);
    lw_news_subject subject;
    EXPECT_OK(lw_news_get_subject(b.modules.news, asleep.subject, &subject, sizeof subject));
    EXPECT(subject.key == hob && strcmp(subject.name, desc.name) == 0);

    visit(&b, 500);
    EXPECT(soul_of(&b, person_of(&b, hob).soul).key == hob && count_people(&b) == population + 1);
    desc = miller(&b);
    EXPECT_OK(lw_realm_add_person(b.realm, &desc, &latecomer, &test_error));
    pass(&b, SECOND);
    EXPECT(person_of(&b, latecomer).soul && population_of(&b) == population + 2);
    lw_realm_destroy(b.realm);
}

TEST(a_player_of_the_hosts_outlasts_its_viewer)
{
    borough b = make_borough(NULL, 20, DAY);
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = LW_NEWS_PLAYER;
    uint64_t player;
    lw_error *e = &test_error;
    EXPECT_OK(lw_news_add_subjects(b.modules.news, &desc, 1, &player, e));
    for (int round = 0; round < 2; round++) {
        EXPECT_OK(lw_realm_add_viewer_as(b.realm, player, b.town.position, 100, &b.viewer, e));
        EXPECT_ERROR(lw_realm_add_viewer_as(b.realm, player, far_away, 100, NULL, e),
                     LW_ERROR_ARGUMENT, "already");
        settle(&b);
        EXPECT(viewer_of(&b).subject == player && count_people(&b) > 0);
        EXPECT_OK(lw_realm_remove_viewer(b.realm, b.viewer, e));
    }
    lw_realm_destroy(b.realm);
}

TEST(bad_calls_are_refused_with_their_cause_and_change_nothing)
{
    borough b = make_borough(NULL, 20, DAY);
    visit(&b, 100);
    lw_realm *realm = b.realm;
    lw_error *e = &test_error;
    uint64_t hash = lw_realm_hash(realm), person = people_of(&b).at[0].id;
    const double nowhere[3] = {0, NAN, 0};
    const lw_status bad = LW_ERROR_ARGUMENT, missing = LW_ERROR_NOT_FOUND;
    EXPECT_ERROR(lw_realm_add_viewer(NULL, far_away, 1, NULL, e), bad, "realm");
    EXPECT_ERROR(lw_realm_add_viewer(realm, NULL, 1, NULL, e), bad, "position");
    EXPECT_ERROR(lw_realm_add_viewer(realm, far_away, -1, NULL, e), bad, "reach");
    EXPECT_ERROR(lw_realm_add_viewer_as(realm, b.town.place, far_away, 1, NULL, e), missing,
                 "player");
    EXPECT_ERROR(lw_realm_move_viewer(realm, b.viewer, nowhere, e), bad, "position");
    EXPECT_ERROR(lw_realm_move_viewer(realm, person, far_away, e), missing, "viewer");
    EXPECT_ERROR(lw_realm_remove_viewer(realm, 0, e), missing, "viewer");
    EXPECT_ERROR(lw_realm_set_max_souls(realm, UINT32_MAX, e), bad, "most");
    EXPECT_ERROR(lw_realm_meet(realm, person, person, e), missing, "viewer");
    EXPECT_ERROR(lw_realm_meet(realm, b.viewer, b.viewer, e), missing, "person");
    EXPECT_ERROR(lw_realm_remove_person(realm, b.town.id, e), missing, "person");
    EXPECT_ERROR(lw_realm_kill(realm, person, 0, NAN, NULL, e), bad, "radius");
    EXPECT_ERROR(lw_realm_kill(realm, person, b.viewer, 5, NULL, e), missing, "actor");

    lw_realm_person_desc descs[5] = {miller(&b), miller(&b), miller(&b), miller(&b), miller(&b)};
    descs[0].name = NULL;
    descs[1].town = person;
    descs[2].home = 1000;
    descs[3].work = 1000;
    descs[4].gender = 9;
    static const char *const causes[] = {"name", "town", "home", "work", "gender"};
    for (int i = 0; i < 5; i++)
        EXPECT_ERROR(lw_realm_add_person(realm, &descs[i], NULL, e), i == 1 ? missing : bad,
                     causes[i]);

    lw_realm_person one;
    size_t count;
    EXPECT(lw_realm_list_people(realm, &one, sizeof one, 1, &count) == LW_ERROR_CAPACITY &&
           count > 1);
    EXPECT(lw_realm_hash(realm) == hash);
    lw_realm_destroy(realm);
}

/* Folk are the last of the realm's section. */
static void damage_save(size_t stride)
{
    borough b = make_borough(NULL, 12, DAY);
    wait_for(&b, 10);
    visit(&b, 100);
    crowd all = people_of(&b);
    EXPECT_OK(lw_realm_meet(b.realm, b.viewer, all.at[1].id, &test_error));
    EXPECT_OK(lw_realm_remove_person(b.realm, all.at[0].id, &test_error));
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_realm_save(b.realm, archive, "realm", &test_error));
    lwi_reader whole;
    EXPECT_OK(lwi_archive_open(archive, "realm", "REAL", UINT32_MAX, &whole, &test_error));
    unsigned char *bytes = (unsigned char *)whole.at + whole.left;
    size_t refused = 0, tried = 0;
    for (size_t back = 1; back < 3000; back += stride, tried++) {
        unsigned char *byte = bytes - back, flip = back % 2 ? 0xc0 : 0x21;
        borough loaded = b;
        *byte ^= flip;
        lw_status status = lw_realm_load(NULL, archive, "realm", &loaded.realm, NULL);
        *byte ^= flip;
        refused += status != LW_OK;
        for (int leg = 0; status == LW_OK && leg < 3; leg++) {
            lw_realm_person people[32];
            lw_realm_move_viewer(loaded.realm, b.viewer, leg == 1 ? far_away : b.town.position,
                                 NULL);
            lw_realm_advance(loaded.realm, now(&loaded) + 2 * SECOND, NULL, NULL, NULL);
            lw_realm_list_people(loaded.realm, people, sizeof *people, 32, NULL);
        }
        if (status == LW_OK)
            lw_realm_destroy(loaded.realm);
    }
    EXPECT(refused > tried / 8 && refused < tried, "%zu of %zu", refused, tried);
    lw_archive_destroy(archive);
    lw_realm_destroy(b.realm);
}

TEST(a_damaged_save_is_refused_or_runs_safely)
{
    damage_save(101);
}

LONG_TEST(a_thousand_damaged_saves_do_no_harm)
{
    damage_save(3);
}

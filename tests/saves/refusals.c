/* Each allocation of each call that changes a living world is refused, in a forked child. The call
 * must give an error, change nothing, and do as it would have when it is made again. */
#include "sections.h"
#include "test.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct trial {
    lw_realm *realm;
    lw_realm_modules m;
    lw_realm_town town;
    lw_realm_person person;
    lw_realm_info info;
    uint64_t viewer;
    const char *call;
    uint64_t wanted; /* The state after the call; 0 while that is being found. */
    bool armed, refused;
    size_t held, refusals;
} trial;

static void *allocate(void *user, size_t size)
{
    trial *t = user;
    if (t->armed) {
        int status = 0;
        pid_t child = fork();
        t->refused = child == 0;
        t->armed = !t->refused;
        if (t->refused)
            return NULL;
        static const char *const FAULTS[] = {"crashes", "gives another error", "changes the world",
                                             "goes wrong afterwards", "leaks"};
        EXPECT(child > 0 && waitpid(child, &status, 0) == child && status == 0,
               "%s %s at refusal %zu", t->call, FAULTS[WEXITSTATUS(status) % 5], t->refusals);
        t->refusals++;
    }
    t->held += size;
    return malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    ((trial *)user)->held -= size;
    free(block);
}

static lw_status dig(trial *t)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = LW_EDIT_EXPLODE;
    edit.radius = 0.6;
    memcpy(edit.position, t->town.position, sizeof edit.position);
    return lw_voxel_edit(t->m.voxel, &edit, 1, NULL, 0, NULL);
}

static lw_status pour(trial *t)
{
    return lw_fluid_pour(t->m.voxel, LW_FLUID_LAVA, t->town.position, LW_FLUID_FULL, NULL, NULL);
}

static lw_status pave(trial *t)
{
    const double *at = t->town.position;
    lw_overlay_desc path;
    lw_overlay_desc_init(&path, sizeof path);
    path.name = "path";
    path.material = "road";
    path.points = (const double[]){at[0], at[1], at[2], at[0] + 30, at[1], at[2] + 9};
    path.point_count = 2;
    return lw_terrain_set_overlays(t->m.terrain, &path, 1, NULL, NULL);
}

static lw_status define_terrain(trial *t)
{
    const char *text =
        "{\"types\": [{\"name\": \"down\", \"occurs\": \"0\", \"height\": \"fbm(scale=90)\"}]}";
    return lw_terrain_read_json(t->m.terrain, text, strlen(text), NULL);
}

static lw_status define_flora(trial *t)
{
    const char *text = "{\"species\": [{\"name\": \"yew\", \"density\": 1}]}";
    return lw_flora_read_json(t->m.flora, text, strlen(text), NULL);
}

static lw_status plant(trial *t)
{
    lw_flora_plant tree = {.species = 1};
    memcpy(tree.position, t->person.position, sizeof tree.position);
    return lw_flora_place(t->m.flora, &tree, 1, NULL, NULL);
}

static lw_status read_stars(trial *t)
{
    const char *text = "right_ascension_deg,declination_deg,magnitude\n10,20,1\n30,40,2\n";
    return lw_sky_read_stars_csv(t->m.sky, text, strlen(text), NULL);
}

static lw_status force_weather(trial *t)
{
    return lw_sky_weather_add_forcing(t->m.weather, NULL, NULL, NULL);
}

static lw_status lay_road(trial *t)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = line.to = t->town.node;
    line.bends = t->person.position;
    line.bend_count = 1;
    return lw_roads_add_lines(t->m.roads, &line, 1, NULL, NULL);
}

static lw_status define_economy(trial *t)
{
    const char *text =
        "{\"planes\": [\"awe\"], \"fluids\": [{\"name\": \"salt\"}], \"types\": [{\"name\": "
        "\"pan\", \"ports\": [{\"fluid\": \"salt\", \"kind\": \"pull output\", \"rate\": 1}]}]}";
    return lw_circuit_read_json(t->m.circuit, text, strlen(text), NULL);
}

static lw_status connect(trial *t)
{
    return lw_circuit_connect(t->m.circuit, NULL, NULL);
}

static lw_status define_news(trial *t)
{
    const char *text = "{\"kinds\": [{\"name\": \"omen\"}]}";
    return lw_news_read_json(t->m.news, text, strlen(text), NULL);
}

static lw_status add_subject(trial *t)
{
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.name = "Wat";
    desc.role = LW_NEWS_MERCHANT;
    desc.home = t->town.place;
    return lw_news_add_subjects(t->m.news, &desc, 1, NULL, NULL);
}

static lw_status report(trial *t)
{
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.place = t->town.place;
    event.text = "the well is dry";
    event.radius = 50;
    return lw_news_report(t->m.news, &event, NULL, NULL);
}

static lw_status define_souls(trial *t)
{
    const char *text = lw_realm_built_in_souls(0);
    return lw_ai_read_json(t->m.ai, text, strlen(text), NULL);
}

static lw_status add_souls(trial *t)
{
    lw_ai_soul_desc souls[70];
    for (size_t i = 0; i < sizeof souls / sizeof *souls; i++)
        lw_ai_soul_desc_init(&souls[i], sizeof *souls);
    return lw_ai_add_souls(t->m.ai, souls, sizeof souls / sizeof *souls, NULL, NULL);
}

static lw_status add_town(trial *t)
{
    lw_realm_town_desc desc;
    lw_realm_town_desc_init(&desc, sizeof desc);
    desc.name = "Newby";
    desc.population = 20;
    memcpy(desc.position, t->town.position, sizeof desc.position);
    desc.position[0] += 150;
    return lw_realm_add_town(t->realm, &desc, NULL, NULL);
}

static lw_status add_facility(trial *t)
{
    lw_realm_facility_desc desc;
    lw_realm_facility_desc_init(&desc, sizeof desc);
    desc.town = t->town.id;
    desc.type = "farm";
    return lw_realm_add_facility(t->realm, &desc, NULL, NULL);
}

static lw_status add_person(trial *t)
{
    lw_realm_person_desc desc;
    lw_realm_person_desc_init(&desc, sizeof desc);
    desc.town = t->town.id;
    desc.name = "Maud";
    return lw_realm_add_person(t->realm, &desc, NULL, NULL);
}

static lw_status add_viewer(trial *t)
{
    return lw_realm_add_viewer(t->realm, t->town.position, 10, NULL, NULL);
}

static lw_status kill_someone(trial *t)
{
    return lw_realm_kill(t->realm, t->person.id, 0, 30, NULL, NULL);
}

static lw_status advance(trial *t)
{
    return lw_realm_advance(t->realm, t->info.time + 130000, NULL, NULL, NULL);
}

typedef struct call {
    const char *name;
    lw_status (*make)(trial *t);
} call;

#define CALL(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }

static lw_context *load(trial *t, const lw_archive *archive)
{
    lw_context_desc desc = {.size = sizeof desc,
                            .threads = 1,
                            .allocate = allocate,
                            .release = release,
                            .allocator_user = t};
    lw_context *context;
    lw_realm_person people[32];
    EXPECT_OK(lw_context_create(&desc, &context, &test_error));
    EXPECT_OK(lw_realm_load(context, archive, "realm", &t->realm, &test_error));
    EXPECT_OK(lw_realm_get_modules(t->realm, &t->m, sizeof t->m));
    EXPECT_OK(lw_realm_get_info(t->realm, &t->info, sizeof t->info));
    EXPECT_OK(lw_realm_list_people(t->realm, people, sizeof *people, 32, NULL));
    t->town = whole_world_capital(t->realm);
    t->person = people[0];
    return context;
}

static void fold_count(uint64_t *digest, size_t count)
{
    *digest = lw_random(*digest, 0, count);
}

/* Two calls take back their work in several modules, which spends ids and so changes the hash. */
static uint64_t state_of(const trial *t, const call *c)
{
    if (c->make != add_town && c->make != add_facility)
        return lw_realm_hash(t->realm);
    lw_realm_balance balances[64];
    lw_circuit_info circuit;
    lw_news_info news;
    lw_roads_info roads;
    size_t counts[4] = {0};
    lw_circuit_get_info(t->m.circuit, &circuit, sizeof circuit);
    lw_news_get_info(t->m.news, &news, sizeof news);
    lw_roads_get_info(t->m.roads, &roads, sizeof roads);
    lw_realm_list_balances(t->realm, balances, sizeof *balances, 64, &counts[0]);
    lw_realm_list_towns(t->realm, NULL, 0, 0, &counts[1]);
    lw_terrain_list_overlays(t->m.terrain, NULL, 0, 0, &counts[2]);
    lw_terrain_list_farms(t->m.terrain, NULL, 0, &counts[3]);
    uint64_t digest = 0;
    for (size_t i = 0; i < counts[0]; i++)
        fold_count(&digest, balances[i].circuit);
    const size_t all[] = {counts[1],           counts[2],          counts[3],
                          circuit.block_count, circuit.link_count, news.subject_count,
                          roads.node_count};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        fold_count(&digest, all[i]);
    return digest;
}

/* What a child makes of its refusal, as an index of FAULTS. An advance may stop part of the way. */
static int judge(trial *t, const call *c, lw_status status, uint64_t before, lw_context *context)
{
    if (status != LW_OK && status != LW_ERROR_MEMORY)
        return 1;
    if (status != LW_OK && c->make != advance && state_of(t, c) != before)
        return 2;
    /* One that succeeds all the same may have left some work for the next tick. */
    if (status == LW_OK ? advance(t) != LW_OK : c->make(t) != LW_OK || state_of(t, c) != t->wanted)
        return 3;
    lw_realm_destroy(t->realm);
    lw_context_destroy(context);
    return t->held ? 4 : 0;
}

static size_t refuse_each(const call *c, const lw_archive *archive)
{
    trial t = {.call = c->name};
    for (int pass = 0; pass < 2; pass++) {
        lw_context *context = load(&t, archive);
        uint64_t before = state_of(&t, c);
        t.armed = pass == 1;
        lw_status status = c->make(&t);
        t.armed = false;
        if (t.refused)
            _exit(judge(&t, c, status, before, context));
        t.wanted = state_of(&t, c);
        EXPECT(status == LW_OK && t.wanted != before, "%s: %s", c->name, lw_status_name(status));
        lw_realm_destroy(t.realm);
        lw_context_destroy(context);
    }
    return t.refusals;
}

static void refuse_all(const call *calls, size_t count)
{
    lw_archive *archive;
    size_t refusals = 0;
    EXPECT_OK(lw_archive_read_file(NULL, SAVES_PATH "/1.0.lw", &archive, &test_error));
    for (size_t i = 0; i < count; i++)
        refusals += refuse_each(&calls[i], archive);
    EXPECT(refusals > count);
    lw_archive_destroy(archive);
}

TEST(a_modules_call_that_finds_no_memory_changes_nothing)
{
    static const call CALLS[] = {
        CALL(dig),          CALL(pour),           CALL(pave),         CALL(define_terrain),
        CALL(define_flora), CALL(plant),          CALL(read_stars),   CALL(force_weather),
        CALL(lay_road),     CALL(define_economy), CALL(connect),      CALL(define_news),
        CALL(add_subject),  CALL(report),         CALL(define_souls), CALL(add_souls)};
    refuse_all(CALLS, sizeof CALLS / sizeof *CALLS);
}

TEST(a_realms_call_that_finds_no_memory_changes_nothing)
{
    static const call CALLS[] = {CALL(advance),    CALL(add_viewer),   CALL(kill_someone),
                                 CALL(add_person), CALL(add_facility), CALL(add_town)};
    refuse_all(CALLS, sizeof CALLS / sizeof *CALLS);
}

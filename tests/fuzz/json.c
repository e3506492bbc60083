/* Every reader of content. A text that is refused must change nothing; one that is taken is used.
 */
#include "fuzz.h"

#include <stdbool.h>

static lw_terrain *plain;
static lw_surface *cells;

#define READ(module, handle)                                                                       \
    uint64_t hash = lw_##module##_hash(handle);                                                    \
    bool taken = lw_##module##_read_json(handle, text, size, NULL) == LW_OK;                       \
    REQUIRE(taken || lw_##module##_hash(handle) == hash)

static void read_terrain(const char *text, size_t size)
{
    lw_terrain_desc desc = {.size = sizeof desc, .flags = LW_TERRAIN_EMPTY, .detail = 1};
    const char *materials = lw_terrain_built_in(0);
    lw_terrain *terrain;
    REQUIRE(!lw_terrain_create(fuzz_context(), &desc, &terrain, NULL) &&
            !lw_terrain_read_json(terrain, materials, strlen(materials), NULL));
    READ(terrain, terrain);
    const double at[] = {3, 1, 4};
    float density, low, high;
    lw_material_mix mix;
    REQUIRE(!lw_terrain_density(terrain, at, 1, 0, &density) &&
            !lw_terrain_mixes(terrain, at, NULL, 1, 0, &mix) &&
            !lw_terrain_bounds(terrain, &(lw_box){{2, 0, 3}, {4, 2, 5}}, 0, &low, &high));
    REQUIRE(low <= density && density <= high);
    lw_terrain_destroy(terrain);
}

static void read_flora(const char *text, size_t size)
{
    lw_flora_desc desc = {.size = sizeof desc, .flags = LW_FLORA_EMPTY, .terrain = plain};
    lw_flora *flora;
    lw_flora_stand *stand;
    REQUIRE(!lw_flora_create(fuzz_context(), &desc, &flora, NULL) &&
            !lw_flora_stand_create(fuzz_context(), &stand, NULL));
    READ(flora, flora);
    lw_flora_in_box(flora, &(lw_box){{0, -9, 0}, {2, 9, 2}}, NULL, stand, NULL);
    lw_flora_stand_destroy(stand);
    lw_flora_destroy(flora);
}

static void read_rules(const char *text, size_t size)
{
    char *rules = fuzz_copy(text, size, 1);
    lw_settlement_desc desc = {
        .size = sizeof desc, .newcomers = 50, .rules = rules, .surface = cells};
    lw_settlement *settlement;
    if (lw_settlement_create(fuzz_context(), &desc, &settlement, NULL) == LW_OK) {
        lw_settlement_run(settlement, 11, NULL, NULL, NULL);
        READ(settlement, settlement);
    }
    lw_settlement_destroy(settlement);
    free(rules);
}

static void read_economy(const char *text, size_t size)
{
    static const char *const TYPES[] = {
        "world", "city", "farm", "mill", "homes", "lower class home", "grocery"};
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.flags = LW_CIRCUIT_EMPTY;
    lw_circuit *circuit;
    REQUIRE(!lw_circuit_create(fuzz_context(), &desc, &circuit, NULL));
    READ(circuit, circuit);
    lw_circuit_block_desc block;
    lw_circuit_block_desc_init(&block, sizeof block);
    block.filled = 1;
    for (size_t i = 0; taken && i < sizeof TYPES / sizeof *TYPES; i++) {
        uint64_t id = 0;
        block.type = TYPES[i];
        lw_circuit_add_blocks(circuit, &block, 1, &id, NULL);
        block.parent = i < 2 ? id : block.parent;
    }
    lw_circuit_connect(circuit, NULL, NULL);
    lw_circuit_step(circuit, 3, NULL);
    lw_circuit_destroy(circuit);
}

static void say_a_killing(lw_news *news, const lw_news_phrases *phrases)
{
    lw_news_subject_desc person;
    lw_news_subject_desc_init(&person, sizeof person);
    person.name = "Ann";
    lw_news_event_desc deed;
    lw_news_event_desc_init(&deed, sizeof deed);
    deed.kind = "killing";
    deed.witnesses = deed.actors;
    deed.witness_count = 1;
    lw_news_account account;
    char sentence[400];
    if (!lw_news_add_subjects(news, &person, 1, &deed.actors[0], NULL) &&
        !lw_news_add_subjects(news, &person, 1, &deed.actors[1], NULL) &&
        !lw_news_report(news, &deed, NULL, NULL) &&
        !lw_news_recall(news, deed.actors[0], NULL, &account, sizeof account, 1, NULL, NULL))
        lw_news_say(news, phrases, &account, sizeof account, 0, 0, sentence, sizeof sentence, NULL,
                    NULL);
}

static void read_news(const char *text, size_t size)
{
    lw_news *news;
    lw_news_phrases *phrases;
    REQUIRE(!lw_news_create(fuzz_context(), NULL, &news, NULL));
    READ(news, news);
    lw_news_phrases_create(fuzz_context(), text, size, &phrases, NULL);
    say_a_killing(news, phrases);
    lw_news_phrases_destroy(phrases);
    lw_news_destroy(news);
}

static void read_souls(const char *text, size_t size)
{
    static const char *const KINDS[] = {"townsperson", "shop", "bakery", "person"};
    lw_ai *ai;
    REQUIRE(!lw_ai_create(fuzz_context(), NULL, &ai, NULL));
    READ(ai, ai);
    lw_ai_soul_desc soul;
    lw_ai_soul_desc_init(&soul, sizeof soul);
    uint64_t id = 0;
    for (size_t i = 0; taken && i < sizeof KINDS / sizeof *KINDS; i++) {
        soul.kind = KINDS[i];
        lw_ai_add_souls(ai, &soul, 1, &id, NULL);
        lw_ai_explain(ai, id, NULL, 0, &(size_t){0}, NULL);
    }
    lw_ai_advance(ai, 3000000, NULL);
    lw_ai_destroy(ai);
}

static void read_stars(const char *text, size_t size)
{
    lw_sky_desc desc;
    lw_sky_desc_init(&desc, sizeof desc);
    desc.stars = desc.planets = desc.moons = 0;
    static lw_sky *sky;
    REQUIRE(sky || !lw_sky_create(NULL, &desc, &sky, NULL));
    uint64_t hash = lw_sky_hash(sky);
    REQUIRE(!lw_sky_read_stars_csv(sky, text, size, NULL) || lw_sky_hash(sky) == hash);
}

static const char *some_stars(uint32_t index)
{
    return index ? NULL
                 : "name,right_ascension_hours,declination_deg,magnitude,colour_index\n\"A, "
                   "B\",6.75,-16.7,-1.46,0\n";
}

static const char *small_souls(uint32_t index)
{
    return index ? NULL
                 : "{\"inputs\": [{\"name\": \"fear\", \"drift\": 1}], /* all */ \"kinds\": "
                   "[{\"name\": \"shop\"}], \"desires\": "
                   "[{\"name\": \"fl\\u00e9e\", \"kinds\": [\"shop\"], \"considerations\": "
                   "[{\"input\": \"fear\", \"low\": 1e-1}],}]}";
}

static const struct {
    void (*read)(const char *text, size_t size);
    const char *(*seeds)(uint32_t index);
} READERS[] = {{read_terrain, lw_terrain_built_in},
               {read_flora, lw_flora_built_in},
               {read_rules, lw_settlement_built_in},
               {read_economy, lw_circuit_built_in},
               {read_economy, lw_realm_built_in_economy},
               {read_news, lw_news_built_in},
               {read_news, lw_news_phrases_built_in},
               {read_souls, lw_ai_built_in},
               {read_souls, lw_realm_built_in_souls},
               {read_souls, small_souls},
               {read_stars, some_stars}};

enum {
    READER_COUNT = sizeof READERS / sizeof *READERS
};

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    lw_terrain_desc terrain = {.size = sizeof terrain, .only_type = "plains"};
    lw_surface_desc grid = {
        .size = sizeof grid, .kind = LW_SURFACE_GRID, .cell_size_x = 500, .columns = 6, .rows = 6};
    REQUIRE(!lw_terrain_create(NULL, &terrain, &plain, NULL) &&
            !lw_surface_create(NULL, &grid, &cells, NULL));
    for (int kind = 0; kind < READER_COUNT; kind++)
        for (uint32_t i = 0; READERS[kind].seeds(i); i++)
            fuzz_seed(kind, READERS[kind].seeds(i), strlen(READERS[kind].seeds(i)));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint64_t held = fuzz_held();
    if (size > 0)
        READERS[bytes[0] % READER_COUNT].read((const char *)bytes + 1, size - 1);
    REQUIRE(fuzz_held() == held);
    return 0;
}

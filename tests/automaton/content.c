/* States and rules as data: the loader, patches and refusals. */
#include "plain.h"

#include "settlement/automaton/automaton.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CELLS 100

static const char farm[] =
    "{'layers': ['soil', 'road'], 'globals': {'drought': 0.5},"
    " 'states': [{'name': 'grass', 'colour': '#88aA5f', 'groups': ['open', 'wild']},"
    "            {'name': 'wood', 'groups': 'wild', 'traits': {'timber': 3}},"
    "            {'name': 'field', 'groups': 'open', 'traits': {'food': 2, 'timber': -1}}],"
    " 'rules': [{'name': 'plough', 'from': ['wild', '!wood'], 'to': 'field', 'chance': 0.25,"
    "            'priority': 2, 'when': ["
    "    {'count': 'field wood', 'radius': 2, 'shape': 'diamond', 'most': 9, 'times': true},"
    "    {'layer': 'road', 'least': 1}, {'global': 'drought', 'most': 0},"
    "    {'age': true, 'least': 5}, {'layer': 'soil', 'ramp': [1, 0.2]}]}]}";

static lw_automaton *make(const char *text)
{
    return make_automaton(make_surface(NULL, LW_SURFACE_GRID, 10, 10, 0), 0, text);
}

static lw_status add_state(lw_automaton *automaton, const char *name, const char *groups,
                           uint32_t colour)
{
    lw_automaton_state_desc desc = {sizeof desc, colour, name, groups};
    return lw_automaton_define_state(automaton, &desc, NULL, &test_error);
}

static void expect_set(const lw_automaton *automaton, const char *set, const char *wanted)
{
    uint8_t members[8];
    size_t count;
    EXPECT_OK(lwi_automaton_members(automaton, set, members, 8, &count, &test_error));
    EXPECT(count == strlen(wanted));
    for (size_t i = 0; i < count; i++)
        EXPECT(members[i] == wanted[i] - '0', "%s", set);
}

TEST(a_text_gives_what_the_same_calls_do)
{
    lw_automaton *loaded = make(farm), *built = make("{}");
    EXPECT_OK(lw_automaton_set_layer(built, "soil", NULL, CELLS, &test_error));
    EXPECT_OK(lw_automaton_set_layer(built, "road", NULL, CELLS, &test_error));
    EXPECT_OK(lw_automaton_set_global(built, "drought", 0.5, &test_error));
    EXPECT_OK(add_state(built, "grass", "open wild", 0x88aa5f));
    EXPECT_OK(add_state(built, "wood", " wild ", 0));
    EXPECT_OK(add_state(built, "field", "open", 0));
    EXPECT_OK(lw_automaton_set_trait(built, 1, "timber", 3, &test_error));
    EXPECT_OK(lw_automaton_set_trait(built, 2, "food", 2, &test_error));
    EXPECT_OK(lw_automaton_set_trait(built, 2, "timber", -1, &test_error));
    lw_automaton_condition conditions[] = {
        {LW_AUTOMATON_COUNT, LW_AUTOMATON_TIMES, 2, LW_AUTOMATON_DIAMOND, -INFINITY, 9,
         .name = "wood field"},
        {LW_AUTOMATON_LAYER, .low = 1, .high = INFINITY, .name = "road"},
        {LW_AUTOMATON_GLOBAL, .low = -INFINITY, .high = 0, .name = "drought"},
        {LW_AUTOMATON_AGE, .low = 5, .high = INFINITY},
        {LW_AUTOMATON_LAYER, LW_AUTOMATON_RAMP, .low = 1, .high = 0.2, .name = "soil"}};
    lw_automaton_rule_desc rule = {sizeof rule,  5,       0.25,      2, "plough",
                                   "wild !wood", "field", conditions};
    EXPECT(lw_automaton_hash(built) != lw_automaton_hash(loaded));
    EXPECT_OK(lw_automaton_define_rule(built, &rule, NULL, &test_error));
    EXPECT(lw_automaton_hash(built) == lw_automaton_hash(loaded));
    lw_automaton_destroy(loaded);
    lw_automaton_destroy(built);
}

TEST(what_was_loaded_can_be_read_back)
{
    lw_automaton *automaton = make(farm);
    lw_automaton_info info;
    lw_automaton_state state;
    lw_automaton_rule rule;
    uint32_t index;
    double timber[3];
    EXPECT_OK(lw_automaton_get_info(automaton, &info, sizeof info));
    EXPECT(info.cell_count == CELLS && info.state_count == 3 && info.rule_count == 1 &&
           info.layer_count == 2);
    EXPECT_OK(lw_automaton_find_state(automaton, "grass", &index, &test_error));
    EXPECT_OK(lw_automaton_get_state(automaton, index, &state, sizeof state));
    EXPECT(state.colour == 0x88aa5f && strcmp(state.name, "grass") == 0);
    EXPECT_OK(lw_automaton_find_rule(automaton, "plough", &index, &test_error));
    EXPECT_OK(lw_automaton_get_rule(automaton, index, &rule, sizeof rule));
    EXPECT(rule.to == 2 && rule.chance == 0.25 && rule.priority == 2 && rule.condition_count == 5);
    EXPECT_OK(lw_automaton_list_traits(automaton, "timber", timber, 3, NULL, &test_error));
    EXPECT(timber[0] == 0 && timber[1] == 3 && timber[2] == -1);
    expect_set(automaton, "open", "101");
    expect_set(automaton, "!open *", "010");
    expect_set(automaton, "wild field !grass", "011");
    EXPECT(lw_automaton_get_state(automaton, 3, &state, sizeof state) == LW_ERROR_NOT_FOUND);
    EXPECT(lw_automaton_get_rule(automaton, 1, &rule, sizeof rule) == LW_ERROR_NOT_FOUND);
    lw_automaton_destroy(automaton);
}

TEST(a_patch_replaces_by_name_and_a_new_member_of_a_group_obeys_its_old_rules)
{
    lw_automaton *automaton = make(farm);
    float road[CELLS] = {4};
    double value[4];
    EXPECT_OK(lw_automaton_set_layer(automaton, "road", road, CELLS, &test_error));
    EXPECT_OK(read_text(automaton, "{'layers': ['road'], 'globals': {'drought': 9}, 'rules':"
                                   "[{'name': 'plough', 'from': 'wild', 'to': 'field'}],"
                                   "'states': [{'name': 'wood'}]}"));
    EXPECT_OK(lw_automaton_step(automaton, &test_error));
    EXPECT_OK(add_state(automaton, "bruy\xc3\xa8re", "wild", 0));
    EXPECT_OK(lw_automaton_set_cells(automaton, NULL, (uint8_t[]){1, 3}, 2, &test_error));
    EXPECT_OK(lw_automaton_step(automaton, &test_error));
    lw_automaton_change change;
    EXPECT(lwi_automaton_next_change(automaton, 0, &change));
    EXPECT(change.cell == 1 && change.from == 3 && change.to == 2 && change.rule == 0);
    EXPECT(!lwi_automaton_next_change(automaton, 2, &change));
    EXPECT_OK(lw_automaton_list_traits(automaton, "timber", value, 4, NULL, &test_error));
    EXPECT(value[1] == 0 && value[2] == -1);
    EXPECT_OK(lw_automaton_get_global(automaton, "drought", value, &test_error));
    EXPECT(value[0] == 0.5 && lwi_automaton_layer(automaton, "road")[0] == 4);
    lw_automaton_destroy(automaton);
}

TEST(a_layer_of_any_type_is_imported)
{
    lw_automaton *automaton = make("{}");
    lw_surface *surface = make_surface(NULL, LW_SURFACE_SPHERE, CELLS, 0, 0);
    const void *sources[] = {(float[CELLS]){0, 200}, (uint32_t[CELLS]){0, 200},
                             (uint8_t[CELLS]){0, 200}};
    for (uint32_t type = LW_LAYER_F32; type <= LW_LAYER_U8; type++) {
        float values[CELLS];
        EXPECT_OK(lw_automaton_set_layer(automaton, "x", NULL, CELLS, &test_error));
        EXPECT_OK(lw_surface_set_layer(surface, "x", type, sources[type - 1], CELLS, &test_error));
        EXPECT_OK(lwi_automaton_import_layer(automaton, surface, "x", &test_error));
        EXPECT_OK(lw_automaton_list_values(automaton, "x", values, CELLS, NULL, &test_error));
        EXPECT(values[0] == 0 && values[1] == 200);
    }
    EXPECT_ERROR(lwi_automaton_import_layer(automaton, surface, "y", &test_error),
                 LW_ERROR_NOT_FOUND, "no layer");
    lw_surface_destroy(surface);
    lw_automaton_destroy(automaton);
}

#define RULE(rest) "'rules': [{'name': 'r', 'from': 'new', 'to': 'wood',\n" rest "}]"
#define WHEN(condition) RULE("'when': [" condition "]")

TEST(a_faulty_text_is_refused_at_its_fault_and_changes_nothing)
{
    static const struct {
        const char *text, *words;
        uint32_t column;
    } faults[] = {
        {"\n'rulez': []", "\"rules\"", 1},
        {"'globals': {'a': 1,\n'a': 2}", "twice", 6},
        {"'globals': {\n'a': '1'}", "number", 6},
        {"'rules': [{'name': 'r', 'to': 'wood', 'from':\n['open', 'wil']}]", "\"wild\"", 10},
        {"'rules': [{'name': 'r', 'to': 'wood', 'from':\n[]}]", "empty", 1},
        {"'rules': [{'name': 'r', 'from': 'wood', 'to':\n'open'}]", "unknown state", 1},
        {"'rules': [\n{'name': 'r', 'from': '*', 'to': 'new', 'chance': 2}]", "chance is 2", 1},
        {"'rules': [\n{'name': 'a b', 'from': '*', 'to': 'new'}]", "no name", 1},
        {"'rules': [{'name': 'r', 'from': '*', 'to': 'new'},"
         "{'from': '*', 'to': 'new', 'name':\n'r'}]",
         "twice", 1},
        {WHEN("{'layer': 'soyl', 'least': 1}"), "\"soil\"", 10},
        {WHEN("{'global': 'soil', 'least': 1}"), "unknown global", 10},
        {WHEN("{'count': 'wood', 'radius': 4, 'least': 1}"), "radius is 4", 10},
        {WHEN("{'count': 7, 'least': 1}"), "must be text", 20},
        {WHEN("{'count': 'wood'}"), "either", 10},
        {WHEN("{'count': 'wood', 'age': true, 'least': 1}"), "one of", 10},
        {WHEN("{'age': true, 'least': 2, 'most': 1}"), "nothing lies", 10},
        {WHEN("{'age': true, 'ramp': [1, 1]}"), "starts and ends", 10},
        {WHEN("{'age': true, 'least': 1, 'ramp': [1, 2]}"), "either", 10},
        {WHEN("{'age': true, 'times': true}"), "only a count", 10},
        {WHEN("{'age': true, 'least': 1, 'radius': 2}"), "only a count", 10},
    };
    lw_automaton *automaton = make(farm);
    uint64_t hash = lw_automaton_hash(automaton);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "{'layers': ['rain'], 'states': [{'name': 'new', 'groups': 'g'}], %s}",
                 faults[i].text);
        EXPECT(read_text(automaton, text) != LW_OK, "%s", text);
        EXPECT(strstr(test_error.message, faults[i].words) && test_error.line == 2 &&
                   test_error.column == faults[i].column,
               "%s: %s", text, test_error.message);
        EXPECT(lw_automaton_hash(automaton) == hash);
    }
    EXPECT_ERROR(read_text(automaton, "{'states': [{'name': 'a', 'colour': '#12345'}]}"),
                 LW_ERROR_ARGUMENT, "#rrggbb");
    lw_automaton_destroy(automaton);
}

TEST(a_faulty_call_is_refused_and_changes_nothing)
{
    lw_automaton *a = make(farm);
    lw_error *e = &test_error;
    uint64_t hash = lw_automaton_hash(a);
    uint32_t cells[] = {0, CELLS};
    float values[] = {1, 1};
    lw_automaton_rule_desc rule = {sizeof rule, 1, 1, 0, "plough", "*", "wood", NULL};
    EXPECT_ERROR(add_state(a, "open", "fresh", 0), LW_ERROR_ARGUMENT, "both");
    EXPECT_ERROR(add_state(a, "self", "self", 0), LW_ERROR_ARGUMENT, "both");
    EXPECT_ERROR(add_state(a, "bog", "fresh wood", 0), LW_ERROR_ARGUMENT, "both");
    EXPECT_ERROR(add_state(a, "!bog", NULL, 0), LW_ERROR_ARGUMENT, "no name");
    EXPECT_ERROR(add_state(a, "bog", "Wild", 0), LW_ERROR_ARGUMENT, "too like");
    EXPECT_ERROR(add_state(a, "bog", "wild.", 0), LW_ERROR_ARGUMENT, "too like");
    EXPECT_ERROR(add_state(a, NULL, NULL, 0), LW_ERROR_ARGUMENT, "NULL");
    EXPECT_ERROR(add_state(a, "bog", NULL, 1 << 24), LW_ERROR_ARGUMENT, "colour");
    EXPECT_ERROR(lw_automaton_define_rule(a, &rule, NULL, e), LW_ERROR_ARGUMENT, "conditions");
    rule.condition_count = LW_AUTOMATON_MAX_CONDITIONS + 1;
    EXPECT_ERROR(lw_automaton_define_rule(a, &rule, NULL, e), LW_ERROR_ARGUMENT, "condition_count");
    EXPECT_ERROR(lw_automaton_set_cells(a, cells, (uint8_t[]){1, 1}, 2, e), LW_ERROR_ARGUMENT,
                 "no cell 100");
    EXPECT_ERROR(lw_automaton_set_cells(a, NULL, (uint8_t[]){1, 3}, 2, e), LW_ERROR_ARGUMENT,
                 "no state 3");
    EXPECT_ERROR(lw_automaton_update_layer(a, "road", cells, values, 2, e), LW_ERROR_ARGUMENT,
                 "no cell 100");
    EXPECT_ERROR(lw_automaton_set_layer(a, "rain", values, 2, e), LW_ERROR_ARGUMENT, "2 values");
    EXPECT_ERROR(lw_automaton_list_values(a, "road", values, 2, NULL, e), LW_ERROR_CAPACITY, "100");
    EXPECT_ERROR(lw_automaton_set_global(a, "heat", NAN, e), LW_ERROR_ARGUMENT, "global");
    EXPECT_ERROR(lw_automaton_set_trait(a, 3, "food", 1, e), LW_ERROR_NOT_FOUND, "no state 3");
    EXPECT(lw_automaton_ages(a, CELLS - 1, 2, cells) == LW_ERROR_ARGUMENT);
    EXPECT(lw_automaton_hash(a) == hash);
    lw_automaton_destroy(a);
}

TEST(an_empty_automaton_steps_and_a_full_one_takes_no_more_states)
{
    lw_automaton *automaton = make("{}");
    EXPECT_OK(lw_automaton_step(automaton, &test_error));
    for (int i = 0; i < LW_AUTOMATON_MAX_STATES; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        EXPECT(add_state(automaton, name, NULL, 0) == LW_OK);
    }
    EXPECT_ERROR(add_state(automaton, "more", NULL, 0), LW_ERROR_ARGUMENT, "at most 255 states");
    EXPECT_OK(add_state(automaton, "7", NULL, 1));
    lw_automaton_destroy(automaton);
}

/* States and rules from JSON. */
#include "settlement/automaton/internal.h"

typedef const lwi_json_value *node;

typedef struct loader {
    lw_automaton *automaton;
    lwi_book *book;
    const lwi_json *json;
    lw_error *error;
} loader;

#define TRY_AT(l, value, call) LWI_TRY(lwi_json_locate((l)->json, value, call))

/* Names come as one string or as an array of them. These two walk either, or NULL. */
static node first_name(node names)
{
    return !names || names->kind == LWI_JSON_ARRAY ? lwi_json_first(names) : names;
}

static node next_name(node names, node name)
{
    return name == names ? NULL : lwi_json_next(name);
}

static lw_status read_set(const loader *l, node names, lwi_state_set *set)
{
    if (!first_name(names))
        return lwi_json_fail(l->json, names, "a set of states is empty");
    for (node name = first_name(names); name; name = next_name(names, name)) {
        LWI_TRY(lwi_json_expect(l->json, name, LWI_JSON_STRING));
        TRY_AT(l, name, lwi_book_parse_set(l->book, name->text, set, l->error));
    }
    return LW_OK;
}

static lw_status read_colour(const loader *l, node value, uint32_t *colour)
{
    static const char digits[] = "0123456789abcdefABCDEF";
    const char *text = value->kind == LWI_JSON_STRING ? value->text : "";
    if (text[0] != '#' || strspn(text + 1, digits) != 6 || text[7] != 0)
        return lwi_json_fail(l->json, value, "a colour is written as \"#rrggbb\"");
    for (int i = 1; i <= 6; i++) {
        uint32_t digit = (uint32_t)(strchr(digits, text[i]) - digits);
        *colour = *colour << 4 | (digit < 16 ? digit : digit - 6);
    }
    return LW_OK;
}

/* A member of an object whose keys are the user's own. */
static lw_status expect_number(const loader *l, node object, node member)
{
    if (lwi_json_find(object, member->key) != member)
        return lwi_json_fail(l->json, member, "\"%s\" is given twice", member->key);
    return lwi_json_expect(l->json, member, LWI_JSON_NUMBER);
}

/* Within one text, a name used twice is a slip, and would silently lose the first item. */
static lw_status claim(const loader *l, node object, uint8_t *claimed, uint32_t index)
{
    node name = lwi_json_find(object, "name");
    if (claimed[index]++)
        return lwi_json_fail(l->json, name, "\"%s\" is given twice", name->text);
    return LW_OK;
}

static lw_status read_state(const loader *l, node object, uint8_t *claimed)
{
    struct entry {
        const char *name;
        node colour, groups, traits;
    } entry = {0};
    static const lwi_json_field fields[] = {
        {"name", LWI_FIELD_TEXT, offsetof(struct entry, name), .required = true},
        {"colour", LWI_FIELD_ANY, offsetof(struct entry, colour), .required = false},
        {"groups", LWI_FIELD_ANY, offsetof(struct entry, groups), .required = false},
        {"traits", LWI_FIELD_OBJECT, offsetof(struct entry, traits), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    lw_automaton_state_desc desc = {.size = sizeof desc, .name = entry.name};
    if (entry.colour)
        LWI_TRY(read_colour(l, entry.colour, &desc.colour));
    uint32_t index = 0;
    TRY_AT(l, object, lw_automaton_define_state(l->automaton, &desc, &index, l->error));
    LWI_TRY(claim(l, object, claimed, index));
    lwi_book_state *state = lwi_book_item(l->book, LWI_SHELF_STATES, index);
    for (node name = first_name(entry.groups); name; name = next_name(entry.groups, name)) {
        LWI_TRY(lwi_json_expect(l->json, name, LWI_JSON_STRING));
        TRY_AT(l, name, lwi_book_join_groups(l->book, name->text, &state->groups, l->error));
    }
    for (node trait = lwi_json_first(entry.traits); trait; trait = lwi_json_next(trait)) {
        LWI_TRY(expect_number(l, entry.traits, trait));
        TRY_AT(l, trait,
               lw_automaton_set_trait(l->automaton, index, trait->key, trait->number, l->error));
    }
    return LW_OK;
}

typedef struct condition_entry {
    lw_automaton_condition made;
    node count;
    const char *layer, *global;
    uint32_t age, times;
    double ramp[2];
} condition_entry;

/* Works out the measure and the use from which keys are there. */
static lw_status settle_condition(const loader *l, node object, condition_entry *entry)
{
    lw_automaton_condition *made = &entry->made;
    if (!!entry->count + !!entry->layer + !!entry->global + entry->age != 1)
        return lwi_json_fail(l->json, object,
                             "a condition has one of \"count\", \"layer\", \"global\" and \"age\"");
    made->measure = entry->count    ? LW_AUTOMATON_COUNT
                    : entry->layer  ? LW_AUTOMATON_LAYER
                    : entry->global ? LW_AUTOMATON_GLOBAL
                                    : LW_AUTOMATON_AGE;
    made->name = entry->layer ? entry->layer : entry->global;
    made->use = entry->times ? LW_AUTOMATON_TIMES : LW_AUTOMATON_WITHIN;
    if (!entry->count && (lwi_json_find(object, "radius") || lwi_json_find(object, "shape")))
        return lwi_json_fail(l->json, object, "only a count has a radius or a shape");
    bool bounded = lwi_json_find(object, "least") || lwi_json_find(object, "most") || entry->times;
    if (bounded == (lwi_json_find(object, "ramp") != NULL))
        return lwi_json_fail(
            l->json, object,
            "a condition has either \"ramp\", or \"least\", \"most\" or \"times\"");
    if (!bounded) {
        made->use = LW_AUTOMATON_RAMP;
        made->low = entry->ramp[0];
        made->high = entry->ramp[1];
    }
    return LW_OK;
}

static lw_status read_condition(const loader *l, node object, lwi_book_condition *condition)
{
    static const char *const shapes[] = {"round", "square", "diamond", NULL};
    static const lwi_json_field fields[] = {
        {"count", LWI_FIELD_ANY, offsetof(condition_entry, count), .required = false},
        {"layer", LWI_FIELD_TEXT, offsetof(condition_entry, layer), .required = false},
        {"global", LWI_FIELD_TEXT, offsetof(condition_entry, global), .required = false},
        {"age", LWI_FIELD_FLAG, offsetof(condition_entry, age), .required = false},
        {"radius", LWI_FIELD_U32, offsetof(condition_entry, made.radius), .required = false},
        {"shape", LWI_FIELD_CHOICE, offsetof(condition_entry, made.shape), .choices = shapes},
        {"least", LWI_FIELD_DOUBLE, offsetof(condition_entry, made.low), .required = false},
        {"most", LWI_FIELD_DOUBLE, offsetof(condition_entry, made.high), .required = false},
        {"times", LWI_FIELD_FLAG, offsetof(condition_entry, times), .required = false},
        {"ramp", LWI_FIELD_DOUBLES, offsetof(condition_entry, ramp), .count = 2}};
    condition_entry entry = {.made = {.radius = 1, .low = -INFINITY, .high = INFINITY}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    LWI_TRY(settle_condition(l, object, &entry));
    TRY_AT(l, object, lwi_book_make_condition(l->book, &entry.made, condition, l->error));
    return entry.count ? read_set(l, entry.count, &condition->set) : LW_OK;
}

static lw_status read_rule(const loader *l, node object, uint8_t *claimed)
{
    struct entry {
        const char *name, *to;
        node from, when;
        double chance, priority;
    } entry = {.chance = 1};
    static const lwi_json_field fields[] = {
        {"name", LWI_FIELD_TEXT, offsetof(struct entry, name), .required = true},
        {"from", LWI_FIELD_ANY, offsetof(struct entry, from), .required = true},
        {"to", LWI_FIELD_TEXT, offsetof(struct entry, to), .required = true},
        {"when", LWI_FIELD_ARRAY, offsetof(struct entry, when), .required = false},
        {"chance", LWI_FIELD_DOUBLE, offsetof(struct entry, chance), .required = false},
        {"priority", LWI_FIELD_DOUBLE, offsetof(struct entry, priority), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    lwi_book_rule rule = {.chance = entry.chance, .priority = entry.priority};
    LWI_TRY(read_set(l, entry.from, &rule.from));
    TRY_AT(l, lwi_json_find(object, "to"),
           lwi_book_find(l->book, LWI_SHELF_STATES, entry.to, &rule.to, l->error));
    for (node when = lwi_json_first(entry.when); when; when = lwi_json_next(when)) {
        if (rule.condition_count == LW_AUTOMATON_MAX_CONDITIONS)
            return lwi_json_fail(l->json, when, "a rule has at most %d conditions",
                                 LW_AUTOMATON_MAX_CONDITIONS);
        LWI_TRY(read_condition(l, when, &rule.conditions[rule.condition_count++]));
    }
    uint32_t index = 0;
    TRY_AT(l, object, lwi_book_add_rule(l->book, entry.name, &rule, &index, l->error));
    return claim(l, object, claimed, index);
}

static lw_status read_inputs(const loader *l, node layers, node globals)
{
    for (node name = lwi_json_first(layers); name; name = lwi_json_next(name)) {
        float *values;
        LWI_TRY(lwi_json_expect(l->json, name, LWI_JSON_STRING));
        TRY_AT(l, name, lwi_automaton_enter_layer(l->automaton, name->text, &values, l->error));
    }
    for (node global = lwi_json_first(globals); global; global = lwi_json_next(global)) {
        LWI_TRY(expect_number(l, globals, global));
        double value = global->number;
        (void)lw_automaton_get_global(l->automaton, global->key, &value, NULL);
        TRY_AT(l, global, lw_automaton_set_global(l->automaton, global->key, value, l->error));
    }
    return LW_OK;
}

static lw_status read_book(const loader *l, node object)
{
    struct entry {
        node layers, globals, states, rules;
    } entry = {0};
    static const lwi_json_field fields[] = {
        {"layers", LWI_FIELD_ARRAY, offsetof(struct entry, layers), .required = false},
        {"globals", LWI_FIELD_OBJECT, offsetof(struct entry, globals), .required = false},
        {"states", LWI_FIELD_ARRAY, offsetof(struct entry, states), .required = false},
        {"rules", LWI_FIELD_ARRAY, offsetof(struct entry, rules), .required = false}};
    LWI_TRY(lwi_json_read(l->json, object, fields, LWI_COUNT(fields), &entry));
    LWI_TRY(read_inputs(l, entry.layers, entry.globals));
    uint8_t states[LW_AUTOMATON_MAX_STATES] = {0}, rules[LW_AUTOMATON_MAX_RULES] = {0};
    for (node state = lwi_json_first(entry.states); state; state = lwi_json_next(state))
        LWI_TRY(read_state(l, state, states));
    for (node rule = lwi_json_first(entry.rules); rule; rule = lwi_json_next(rule))
        LWI_TRY(read_rule(l, rule, rules));
    return LW_OK;
}

lw_status lwi_automaton_read_object(lw_automaton *automaton, const lwi_json *json,
                                    const lwi_json_value *object)
{
    /* The text goes into a copy of the book, so that a failure leaves even lent names alone. */
    lwi_book old = automaton->book, draft;
    LWI_TRY(lwi_book_copy(&old, &draft, json->error));
    bool current = automaton->plan.current;
    automaton->book = draft;
    lw_status status = read_book(&(loader){automaton, &automaton->book, json, json->error}, object);
    lwi_book_free(status == LW_OK ? &old : &automaton->book,
                  lwi_book_count(&old, LWI_SHELF_LAYERS));
    if (status != LW_OK)
        automaton->book = old;
    automaton->plan.current = current && status != LW_OK;
    return status;
}

lw_status lw_automaton_read_json(lw_automaton *automaton, const char *text, size_t size,
                                 lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(text, error);
    lwi_json json;
    LWI_TRY(lwi_json_parse(automaton->context, text, size, &json, error));
    lw_status status = lwi_automaton_read_object(automaton, &json, json.root);
    lwi_json_free(&json);
    return status;
}

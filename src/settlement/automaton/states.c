/* States, with their groups and traits, and sets of them. */
#include "core/desc.h"
#include "settlement/automaton/internal.h"

#define WHITE 0xffffff

static const lw_automaton_state_desc defaults = {.size = sizeof defaults};

/* Takes the next word from `*text`; it is empty at the end. */
static lwi_word next_word(const char **text)
{
    *text += strspn(*text, " ");
    lwi_word word = {*text, strcspn(*text, " ")};
    *text += word.length;
    return word;
}

static bool has(const lwi_book *book, lwi_shelf_kind kind, lwi_word name)
{
    return lwi_book_search(book, kind, name) < lwi_book_count(book, kind);
}

static lw_status refuse_clash(lwi_word name, lw_error *error)
{
    return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%.*s\" cannot name both a state and a group",
                    (int)name.length, name.at);
}

static lw_status refuse_unknown(const lwi_book *book, lwi_word name, lw_error *error)
{
    lwi_suggestion suggestion = {.wrong = name};
    for (lwi_shelf_kind kind = LWI_SHELF_GROUPS; kind <= LWI_SHELF_STATES; kind++) {
        for (uint32_t i = 0; i < lwi_book_count(book, kind); i++)
            lwi_suggest(&suggestion, lwi_word_of(lwi_book_item(book, kind, i)));
    }
    lwi_report_unknown(error, "state or group", &suggestion);
    if (error)
        error->status = LW_ERROR_NOT_FOUND;
    return LW_ERROR_NOT_FOUND;
}

lw_status lwi_book_parse_set(const lwi_book *book, const char *text, lwi_state_set *set,
                             lw_error *error)
{
    lwi_word word = next_word(&text);
    if (word.length == 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a set of states is empty");
    for (; word.length > 0; word = next_word(&text)) {
        bool dropped = word.at[0] == '!';
        lwi_word name = {word.at + dropped, word.length - dropped};
        if (lwi_word_is(word, "*"))
            memset(&set->states[0], 0xff, sizeof set->states[0]);
        else if (has(book, LWI_SHELF_STATES, name))
            lwi_add_member(&set->states[dropped], lwi_book_search(book, LWI_SHELF_STATES, name));
        else if (has(book, LWI_SHELF_GROUPS, name))
            lwi_add_member(&set->groups[dropped], lwi_book_search(book, LWI_SHELF_GROUPS, name));
        else
            return refuse_unknown(book, name, error);
    }
    return LW_OK;
}

lwi_members lwi_book_resolve_set(const lwi_book *book, const lwi_state_set *set)
{
    lwi_members members = {{0}};
    for (uint32_t index = 0; index < lwi_book_count(book, LWI_SHELF_STATES); index++) {
        const lwi_book_state *state = lwi_book_item(book, LWI_SHELF_STATES, index);
        bool named[2];
        for (int side = 0; side < 2; side++) {
            named[side] = lwi_is_member(&set->states[side], index);
            for (size_t i = 0; i < LWI_COUNT(members.bits); i++)
                named[side] |= (set->groups[side].bits[i] & state->groups.bits[i]) != 0;
        }
        if (named[0] && !named[1])
            lwi_add_member(&members, index);
    }
    return members;
}

lw_status lwi_book_join_groups(lwi_book *book, const char *text, lwi_members *groups,
                               lw_error *error)
{
    for (lwi_word word = next_word(&text); word.length > 0; word = next_word(&text)) {
        if (has(book, LWI_SHELF_STATES, word))
            return refuse_clash(word, error);
        uint32_t group;
        LWI_TRY(lwi_book_enter(book, LWI_SHELF_GROUPS, word, &group, error));
        lwi_add_member(groups, group);
    }
    return LW_OK;
}

/* On failure it may leave new groups behind. */
static lw_status enter_state(lwi_book *book, const lw_automaton_state_desc *desc, uint32_t *index,
                             lw_error *error)
{
    lwi_word name = lwi_word_of(desc->name);
    lwi_members groups = {{0}};
    LWI_TRY(lwi_book_join_groups(book, desc->groups ? desc->groups : "", &groups, error));
    if (has(book, LWI_SHELF_GROUPS, name))
        return refuse_clash(name, error);
    LWI_TRY(lwi_book_enter(book, LWI_SHELF_STATES, name, index, error));
    lwi_book_state *state = lwi_book_item(book, LWI_SHELF_STATES, *index);
    state->colour = desc->colour;
    state->groups = groups;
    for (uint32_t i = 0; i < lwi_book_count(book, LWI_SHELF_TRAITS); i++)
        ((lwi_book_trait *)lwi_book_item(book, LWI_SHELF_TRAITS, i))->values[*index] = 0;
    return LW_OK;
}

void lw_automaton_state_desc_init(lw_automaton_state_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_automaton_define_state(lw_automaton *automaton, const lw_automaton_state_desc *desc,
                                    uint32_t *index, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    lw_automaton_state_desc state = defaults;
    LWI_TRY(lwi_desc_read(&state, sizeof state, desc, "lw_automaton_state_desc", error));
    LWI_REQUIRE(state.name, error);
    LWI_TRY(lwi_check_range("colour", state.colour, 0, WHITE, error));
    uint32_t entered, groups = lwi_book_count(&automaton->book, LWI_SHELF_GROUPS);
    lw_status status = enter_state(&automaton->book, &state, &entered, error);
    if (status != LW_OK) {
        automaton->book.shelves[LWI_SHELF_GROUPS].count = groups;
        return status;
    }
    automaton->plan.current = false;
    if (index)
        *index = entered;
    return LW_OK;
}

lw_status lw_automaton_find_state(const lw_automaton *automaton, const char *name, uint32_t *index,
                                  lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(index, error);
    return lwi_book_find(&automaton->book, LWI_SHELF_STATES, name, index, error);
}

lw_status lw_automaton_get_state(const lw_automaton *automaton, uint32_t index,
                                 lw_automaton_state *info, size_t size)
{
    LWI_REQUIRE(automaton, NULL);
    if (index >= lwi_book_count(&automaton->book, LWI_SHELF_STATES))
        return LW_ERROR_NOT_FOUND;
    const lwi_book_state *state = lwi_book_item(&automaton->book, LWI_SHELF_STATES, index);
    lw_automaton_state made = {.colour = (uint32_t)state->colour, .name = state->name};
    return lwi_record_write(info, size, &made, sizeof made);
}

/* Hands out an item for each state. */
static lw_status write_by_state(const lwi_book *book, const void *items, size_t size, void *out,
                                size_t capacity, size_t *count, lw_error *error)
{
    uint32_t states = lwi_book_count(book, LWI_SHELF_STATES);
    if (lwi_list_write(out, size, capacity, count, items, size, states) != LW_OK)
        return lwi_fail(error, LW_ERROR_CAPACITY, "capacity is %zu; there are %u states", capacity,
                        states);
    return LW_OK;
}

lw_status lwi_automaton_members(const lw_automaton *automaton, const char *states, uint8_t *members,
                                size_t capacity, size_t *count, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(states, error);
    lwi_state_set set = {0};
    LWI_TRY(lwi_book_parse_set(&automaton->book, states, &set, error));
    lwi_members resolved = lwi_book_resolve_set(&automaton->book, &set);
    uint8_t bytes[LW_AUTOMATON_MAX_STATES];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = lwi_is_member(&resolved, i);
    return write_by_state(&automaton->book, bytes, 1, members, capacity, count, error);
}

lw_status lw_automaton_set_trait(lw_automaton *automaton, uint32_t state, const char *name,
                                 double value, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    LWI_REQUIRE(name, error);
    if (state >= lwi_book_count(&automaton->book, LWI_SHELF_STATES))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no state %u", state);
    LWI_TRY(lwi_book_check_number("a trait", value, error));
    uint32_t index;
    LWI_TRY(lwi_book_enter(&automaton->book, LWI_SHELF_TRAITS, lwi_word_of(name), &index, error));
    lwi_book_trait *trait = lwi_book_item(&automaton->book, LWI_SHELF_TRAITS, index);
    trait->values[state] = lwi_book_number(value);
    return LW_OK;
}

lw_status lw_automaton_list_traits(const lw_automaton *automaton, const char *name, double *values,
                                   size_t capacity, size_t *count, lw_error *error)
{
    LWI_REQUIRE(automaton, error);
    uint32_t index;
    LWI_TRY(lwi_book_find(&automaton->book, LWI_SHELF_TRAITS, name, &index, error));
    const lwi_book_trait *trait = lwi_book_item(&automaton->book, LWI_SHELF_TRAITS, index);
    return write_by_state(&automaton->book, trait->values, sizeof *values, values, capacity, count,
                          error);
}

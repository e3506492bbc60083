/* The book's shelves: lists of named items, which only grow. */
#include "core/memory.h"
#include "settlement/automaton/book.h"

static const struct {
    const char *noun;
    size_t size;
    uint32_t limit;
} kinds[LWI_SHELF_COUNT] = {
    [LWI_SHELF_GROUPS] = {"group", LW_MAX_NAME + 1, LW_AUTOMATON_MAX_NAMES},
    [LWI_SHELF_STATES] = {"state", sizeof(lwi_book_state), LW_AUTOMATON_MAX_STATES},
    [LWI_SHELF_TRAITS] = {"trait", sizeof(lwi_book_trait), LW_AUTOMATON_MAX_NAMES},
    [LWI_SHELF_GLOBALS] = {"global", sizeof(lwi_book_global), LW_AUTOMATON_MAX_NAMES},
    [LWI_SHELF_LAYERS] = {"layer", sizeof(lwi_book_layer), LW_AUTOMATON_MAX_NAMES},
    [LWI_SHELF_RULES] = {"rule", sizeof(lwi_book_rule), LW_AUTOMATON_MAX_RULES},
};

static bool is_name(lwi_word name)
{
    for (size_t i = 0; i < name.length; i++) {
        char c = name.at[i];
        bool beyond_ascii = (unsigned char)c >= 0x80;
        bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || beyond_ascii;
        if (!letter && !lwi_is_digit(c) && c != '_' && c != '-' && c != '.' && c != ':')
            return false;
    }
    return name.length >= 1 && name.length <= LW_MAX_NAME;
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static bool looks_alike(lwi_word a, lwi_word b)
{
    a.length -= a.at[a.length - 1] == '.';
    b.length -= b.at[b.length - 1] == '.';
    size_t same = 0;
    while (same < a.length && same < b.length && lower(a.at[same]) == lower(b.at[same]))
        same++;
    return same == a.length && same == b.length;
}

/* Groups and traits are made by being named, so a slip would otherwise split one in silence. */
static lw_status check_distinct(const lwi_book *book, lwi_shelf_kind kind, lwi_word name,
                                lw_error *error)
{
    for (uint32_t i = 0; i < lwi_book_count(book, kind); i++) {
        const char *old = lwi_book_item(book, kind, i);
        if (looks_alike(name, lwi_word_of(old)))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%.*s\" is too like the %s \"%s\"",
                            (int)name.length, name.at, kinds[kind].noun, old);
    }
    return LW_OK;
}

size_t lwi_book_item_size(lwi_shelf_kind kind)
{
    return kinds[kind].size;
}

uint32_t lwi_book_search(const lwi_book *book, lwi_shelf_kind kind, lwi_word name)
{
    uint32_t index = 0;
    while (index < lwi_book_count(book, kind) &&
           !lwi_word_is(name, lwi_book_item(book, kind, index)))
        index++;
    return index;
}

lw_status lwi_book_find(const lwi_book *book, lwi_shelf_kind kind, const char *name,
                        uint32_t *index, lw_error *error)
{
    if (!name)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the name of a %s is NULL", kinds[kind].noun);
    lwi_suggestion suggestion = {.wrong = lwi_word_of(name)};
    uint32_t found = lwi_book_search(book, kind, suggestion.wrong);
    if (found < lwi_book_count(book, kind)) {
        *index = found;
        return LW_OK;
    }
    for (uint32_t i = 0; i < found; i++)
        lwi_suggest(&suggestion, lwi_word_of(lwi_book_item(book, kind, i)));
    lwi_report_unknown(error, kinds[kind].noun, &suggestion);
    if (error)
        error->status = LW_ERROR_NOT_FOUND;
    return LW_ERROR_NOT_FOUND;
}

lw_status lwi_book_enter(lwi_book *book, lwi_shelf_kind kind, lwi_word name, uint32_t *index,
                         lw_error *error)
{
    if (!is_name(name))
        return lwi_fail(
            error, LW_ERROR_ARGUMENT,
            "\"%.*s\" is no name for a %s; use 1 to %d bytes of letters, digits and _-.:",
            (int)LWI_MIN(name.length, 2 * (size_t)LW_MAX_NAME), name.at, kinds[kind].noun,
            LW_MAX_NAME);
    uint32_t found = lwi_book_search(book, kind, name);
    if (found == lwi_book_count(book, kind)) {
        LWI_TRY(check_distinct(book, kind, name, error));
        if (found == kinds[kind].limit)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "an automaton has at most %u %ss",
                            kinds[kind].limit, kinds[kind].noun);
        if (!lwi_grow(book->context, &book->shelves[kind].items, &book->shelves[kind].capacity,
                      found + 1, kinds[kind].size))
            return lwi_fail_memory(error);
        void *item = lwi_book_item(book, kind, book->shelves[kind].count++);
        memset(item, 0, kinds[kind].size);
        memcpy(item, name.at, name.length);
    }
    *index = found;
    return LW_OK;
}

lw_status lwi_book_copy(const lwi_book *book, lwi_book *copy, lw_error *error)
{
    *copy = (lwi_book){.context = book->context};
    for (int kind = 0; kind < LWI_SHELF_COUNT; kind++) {
        size_t count = book->shelves[kind].count;
        if (count == 0)
            continue;
        if (!lwi_grow(book->context, &copy->shelves[kind].items, &copy->shelves[kind].capacity,
                      count, kinds[kind].size)) {
            lwi_book_free(copy, LW_AUTOMATON_MAX_NAMES);
            return lwi_fail_memory(error);
        }
        memcpy(copy->shelves[kind].items, book->shelves[kind].items, count * kinds[kind].size);
        copy->shelves[kind].count = count;
    }
    return LW_OK;
}

void lwi_book_free(lwi_book *book, size_t shared)
{
    for (size_t i = shared; i < lwi_book_count(book, LWI_SHELF_LAYERS); i++)
        lwi_free(((lwi_book_layer *)lwi_book_item(book, LWI_SHELF_LAYERS, i))->values);
    for (int kind = 0; kind < LWI_SHELF_COUNT; kind++)
        lwi_free(book->shelves[kind].items);
}

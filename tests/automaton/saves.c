/* Saving and loading. */
#include "core/serial.h"
#include "plain.h"

#include <string.h>

static const char woods[] =
    "{'layers': ['wet'], 'globals': {'heat': 0.7},"
    " 'states': [{'name': 'bare'}, {'name': 'tree', 'groups': 'fuel', 'traits': {'timber': 1}},"
    "            {'name': 'fire'}],"
    " 'rules': [{'name': 'sprout', 'from': 'bare', 'to': 'tree', 'chance': 0.3,"
    "            'when': [{'age': true, 'least': 2}, {'layer': 'wet', 'most': 0.8}]},"
    "           {'name': 'strike', 'from': 'fuel', 'to': 'fire', 'chance': 0.05,"
    "            'when': [{'global': 'heat', 'ramp': [0, 1]}]},"
    "           {'name': 'spread', 'from': 'fuel', 'to': 'fire', 'chance': 0.2,"
    "            'when': [{'count': 'fire', 'radius': 2, 'times': true}]},"
    "           {'name': 'burn', 'from': 'fire', 'to': 'bare'}]}";

static lw_automaton *make_woods(uint32_t kind, uint32_t columns, uint32_t rows)
{
    lw_automaton *automaton = make_automaton(make_surface(NULL, kind, columns, rows, 0), 5, woods);
    float wet[200];
    for (uint32_t cell = 0; cell < columns * rows; cell++)
        wet[cell] = (float)test_chance(1, cell);
    EXPECT_OK(lw_automaton_set_layer(automaton, "wet", wet, (size_t)columns * rows, &test_error));
    for (int i = 0; i < 10; i++)
        EXPECT_OK(lw_automaton_step(automaton, &test_error));
    return automaton;
}

TEST(saving_loading_and_stepping_equals_stepping)
{
    for (uint32_t kind = LW_SURFACE_SPHERE; kind <= LW_SURFACE_HEX_FLAT; kind++) {
        lw_automaton *first = make_woods(kind, kind ? 20 : 200, kind ? 10 : 1), *second = NULL;
        lw_archive *archive;
        EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
        EXPECT_OK(lw_automaton_save(first, archive, "woods", &test_error));
        EXPECT_OK(lw_automaton_load(NULL, archive, "woods", &second, &test_error));
        for (int i = 0; i < 10; i++) {
            size_t changes;
            EXPECT_OK(lw_automaton_step(first, &test_error));
            EXPECT(lw_automaton_hash(first) != lw_automaton_hash(second));
            EXPECT_OK(lw_automaton_step(second, &test_error));
            EXPECT(lw_automaton_hash(first) == lw_automaton_hash(second));
            EXPECT(!lw_automaton_list_changes(second, NULL, 0, &changes) && changes > 0);
            EXPECT(memcmp(lw_automaton_cells(first), lw_automaton_cells(second), 200) == 0);
        }
        lw_archive_destroy(archive);
        lw_automaton_destroy(first);
        lw_automaton_destroy(second);
    }
}

typedef struct bytes {
    unsigned char *at;
    size_t size;
} bytes;

static void write_bytes(lwi_writer *writer, const void *object)
{
    lwi_write(writer, ((const bytes *)object)->at, ((const bytes *)object)->size);
}

/* Loads a section whose checksum is right whatever it holds, and steps what loads. */
static lw_status try_section(lw_archive *archive, bytes section)
{
    lw_automaton *automaton = NULL;
    EXPECT(lwi_archive_store(archive, "a", "AUTO", 1, write_bytes, &section, NULL) == LW_OK);
    lw_status status = lw_automaton_load(NULL, archive, "a", &automaton, NULL);
    EXPECT(status != LW_OK || lw_automaton_step(automaton, NULL) == LW_OK);
    lw_automaton_destroy(automaton);
    return status;
}

static void try_damage(size_t stride)
{
    lw_automaton *automaton = make_woods(LW_SURFACE_GRID, 5, 4);
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_automaton_save(automaton, archive, "a", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "a", &section, sizeof section));
    bytes copy = {test_alloc((size_t)section.size, 1), (size_t)section.size};
    memcpy(copy.at, section.bytes, copy.size);
    EXPECT_OK(try_section(archive, copy));
    size_t refused = 0;
    for (size_t at = 0; at < copy.size; at += stride) {
        EXPECT(try_section(archive, (bytes){copy.at, at}) == LW_ERROR_DAMAGED, "cut at %zu", at);
        copy.at[at] ^= 0xc1;
        refused += try_section(archive, copy) != LW_OK;
        copy.at[at] ^= 0xc1;
    }
    EXPECT(refused > 0);
    lw_archive_destroy(archive);
    lw_automaton_destroy(automaton);
}

TEST(a_damaged_save_is_refused_or_still_steps)
{
    try_damage(7);
}

LONG_TEST(a_save_with_any_byte_damaged_is_refused_or_still_steps)
{
    try_damage(1);
}

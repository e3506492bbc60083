/* Names for towns. A name is a stem and an ending. Each wave has its own sounds for stems, and the
 * ending often tells of the site, so a map shows who came when and why. */
#include "settlement/settlement.h"

#include <stdio.h>

/* After so many names that were taken, stems get another syllable; after twice as many, a number.
 */
#define TRIES 12

typedef struct tongue {
    const char *onsets, *vowels, *codas, *endings;
    const char *ford, *confluence, *harbour, *pass, *lake;
} tongue;

/* Each list is words between spaces. */
static const tongue tongues[] = {
    {"B Br C Cr D Dr G Gl K L M N P R T Tr", "a e i o a e y", "n r l rn ll nn m dr",
     "ock an wen dun mor ach eth ick avon ros", "rith rid", "aber mer", "porth", "bolch drum",
     "lyn loch"},
    {"Ash B Bl Br Ch D F H Cl M N R S St W Wh Th", "a e i o ea u", "d l n r ck ld m t rl",
     "ton ham ley bury field worth stead wick den cote", "ford", "mouth meet", "haven hithe",
     "gate ridge", "mere"},
    {"Gr H K Sk Sv Th R V Br Fl T Sl", "a e o u i au", "l m n r sk ld g nd",
     "by thorpe toft dale garth holm thwaite stad", "wath", "mot", "vik ness", "skard fell",
     "tarn vatn"},
    {"B Ch Cl F L M P R S V Gr J", "a e o ai au i ou", "l r n ss v nt rr m",
     "ville court mont ay erre elle ac igny", "gue pont", "conde", "port havre", "col", "lac"},
};

/* Appends one word of a list. */
static char *append_any(char *at, const char *list, uint64_t key, uint64_t index)
{
    uint32_t count = 1;
    for (const char *letter = list; *letter; letter++)
        count += *letter == ' ';
    for (uint32_t skip = lwi_below(key, index, count); skip > 0; list++)
        skip -= *list == ' ';
    while (*list && *list != ' ')
        *at++ = *list++;
    return at;
}

static const char *endings_for(const tongue *speech, uint32_t site, uint64_t key)
{
    if (lwi_below(key, 0, 3) == 0)
        return speech->endings;
    return site & LW_SITE_HARBOUR      ? speech->harbour
           : site & LW_SITE_FORD       ? speech->ford
           : site & LW_SITE_CONFLUENCE ? speech->confluence
           : site & LW_SITE_PASS       ? speech->pass
           : site & LW_SITE_LAKE       ? speech->lake
                                       : speech->endings;
}

static bool is_vowel(char letter)
{
    return strchr("aeiouy", letter) != NULL;
}

static void compose(const tongue *speech, uint32_t site, uint64_t key, bool longer, char *name)
{
    char ending[8] = "";
    append_any(ending, endings_for(speech, site, key), key, 1);
    memset(name, 0, LW_TOWN_NAME_SIZE);
    char *at = append_any(name, speech->onsets, key, 2);
    for (uint32_t syllable = 0; syllable <= longer; syllable++) {
        at = append_any(at, speech->vowels, key, 3 + 2 * syllable);
        at = append_any(at, speech->codas, key, 4 + 2 * syllable);
    }
    /* A vowel parts consonants that would be hard to say together. */
    if (!is_vowel(ending[0]) && (at[-1] == ending[0] || !is_vowel(at[-2])))
        *at++ = 'e';
    memcpy(at, ending, strlen(ending) + 1);
}

/* Where a name is in the table, or would go. */
static size_t find_place(const lw_settlement *s, const char *name)
{
    uint64_t hash = 0;
    for (const char *letter = name; *letter; letter++)
        hash = lwi_draw(hash, (unsigned char)*letter);
    size_t at = (size_t)(hash % s->name_capacity);
    while (s->name_table[at] != LWI_NO_TOWN && strcmp(s->towns[s->name_table[at]].name, name) != 0)
        at = (at + 1) % s->name_capacity;
    return at;
}

bool lwi_name_is_taken(const lw_settlement *s, const char *name)
{
    return s->name_capacity && s->name_table[find_place(s, name)] != LWI_NO_TOWN;
}

void lwi_name_enter(lw_settlement *s, uint32_t town)
{
    s->name_table[find_place(s, s->towns[town].name)] = town;
}

lw_status lwi_names_reserve(lw_settlement *s, size_t towns, lw_error *error)
{
    if (2 * towns < s->name_capacity)
        return LW_OK;
    size_t capacity = 4 * towns + 1;
    uint32_t *table = lwi_alloc(s->context, capacity, sizeof *table);
    if (!table)
        return lwi_fail_memory(error);
    lwi_free(s->name_table);
    s->name_table = memset(table, 0xff, capacity * sizeof *table);
    s->name_capacity = capacity;
    for (uint32_t town = 0; town < s->town_count; town++)
        lwi_name_enter(s, town);
    return LW_OK;
}

void lwi_name_invent(const lw_settlement *s, uint32_t town, char *name)
{
    const lwi_town *place = &s->towns[town];
    uint64_t key = lwi_key(s->seed, LWI_FOR_NAMES);
    const tongue *speech = &tongues[(key + place->wave) % LWI_COUNT(tongues)];
    for (uint32_t attempt = 0; attempt == 0 || lwi_name_is_taken(s, name); attempt++) {
        compose(speech, s->site[place->cell], lwi_draw(lwi_draw(key, town), attempt),
                attempt >= TRIES, name);
        size_t length = strlen(name);
        if (attempt >= 2 * TRIES)
            snprintf(name + length, LW_TOWN_NAME_SIZE - length, " %u", (unsigned)town);
    }
}

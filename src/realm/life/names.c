/* Names for people: a given name, and a family's, which is a trade or is made like a place's. */
#include "realm/life/life.h"
#include "realm/life/stake.h"

#include <stdio.h>

typedef char word[10];

static const word men[] = {
    "Adam",   "Aldric",   "Alan",    "Baldwin", "Bennet", "Bran",    "Cedric",  "Colin",
    "Conrad", "Drogo",    "Dunstan", "Edmund",  "Edric",  "Elias",   "Everard", "Fulk",
    "Gareth", "Giles",    "Godwin",  "Hamon",   "Harald", "Hugh",    "Ivo",     "Jocelyn",
    "John",   "Ketil",    "Lambert", "Leofric", "Martin", "Miles",   "Nicol",   "Odo",
    "Osbert", "Owen",     "Piers",   "Ralph",   "Robert", "Roger",   "Simon",   "Sweyn",
    "Thomas", "Thurstan", "Ulric",   "Walter",  "Warin",  "William", "Wulfric", "Yorath"};

static const word women[] = {
    "Ada",     "Agnes",  "Aldith",  "Alice",  "Amabel",  "Astrid",  "Avice", "Beatrice",
    "Branwen", "Cecily", "Clarice", "Denise", "Edith",   "Elaine",  "Ellen", "Emma",
    "Eva",     "Felice", "Freya",   "Gisela", "Godiva",  "Gunhild", "Gwen",  "Hawise",
    "Helga",   "Hilda",  "Ida",     "Ingrid", "Isabel",  "Isolde",  "Joan",  "Juliana",
    "Lettice", "Mabel",  "Margery", "Maud",   "Mildred", "Muriel",  "Nest",  "Olive",
    "Petra",   "Rohese", "Rose",    "Sabina", "Sibyl",   "Thora",   "Una",   "Winifred"};

static const word callings[] = {"Baker",   "Barker", "Brewer",   "Carter",   "Chandler", "Cooper",
                                "Dyer",    "Fisher", "Fletcher", "Fowler",   "Fuller",   "Glover",
                                "Hayward", "Mason",  "Mercer",   "Miller",   "Potter",   "Reeve",
                                "Salter",  "Sawyer", "Shepherd", "Thatcher", "Turner",   "Webster"};

static const word stems[] = {"Ash",   "Black", "Brad", "Brook", "Cold", "Crow", "Fair",  "Fern",
                             "Green", "Hart",  "Haw",  "Holm",  "King", "Lang", "Lind",  "Marsh",
                             "Mor",   "Nor",   "Oak",  "Red",   "Rush", "Stan", "Thorn", "Whit"};

static const word endings[] = {"bourne", "by",  "combe", "croft", "dale", "den",  "field", "ford",
                               "grove",  "ley", "low",   "shaw",  "ton",  "well", "wood",  "worth"};

#define ANY(words, key, index) (words)[lwi_below(key, index, LWI_COUNT(words))]

void lwi_life_full_name(uint64_t key, uint64_t house, uint32_t gender, char name[LW_MAX_NAME + 1])
{
    const char *given = gender == LW_NEWS_FEMININE ? ANY(women, key, 0) : ANY(men, key, 0);
    bool trade = lwi_below(house, 1, 4) == 0;
    const char *stem = trade ? ANY(callings, house, 2) : ANY(stems, house, 2);
    const char *ending = trade ? "" : ANY(endings, house, 3);
    /* Harton and Marshaw, not Hartton and Marshshaw. */
    size_t length = strlen(stem);
    ending += strncmp(stem + length - 2, ending, 2) == 0 ? 2 : stem[length - 1] == ending[0];
    memset(name, 0, LW_MAX_NAME + 1);
    snprintf(name, LW_MAX_NAME + 1, "%.9s %.9s%.9s", given, stem, ending);
}

void lwi_life_name(uint64_t key, uint32_t gender, char name[LW_MAX_NAME + 1])
{
    lwi_life_full_name(key, key, gender, name);
}

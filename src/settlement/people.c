/* A year in the life of each town's people: births up to what the place can keep, moves to the
 * market town, luck, the harvest, and the wish for more fields. */
#include "settlement/settlement.h"

/* A year's growth where there is room, and the most that a place loses by want of it. */
#define BIRTH_RATE 0.03
#define STEEPEST_DECLINE 0.05

/* The share of a village that moves to its market town in a year, while that has a living for it.
 */
#define MIGRATION 0.004

/* Luck is a random walk with steps of up to this much, which forgets over so many years. */
#define FORTUNE_STEP 0.18
#define FORTUNE_YEARS 120.0

/* People who live off each passing trip. */
#define WAYSIDE_LIVING 0.012f

/* People whom a place keeps by hunting and gathering alone. */
#define FORAGERS 14.0f

/* Fields go out by FIELD_STEP metres of effort a year, up to about an hour's walk, while the food
 * is less than WANT times the people. They are given up beyond PLENTY times. */
#define FIELD_STEP 45.0f
#define FARTHEST_FIELD 1700.0
#define WANT 1.6f
#define PLENTY 2.4f

/* Metres of effort for each root of the people: the most that they can work, however hungry they
 * are, and what founders mark out at once. */
#define WORKED_REACH 250.0
#define FIRST_REACH 60.0

/* How far a year's weather moves the harvest, over a whole catchment. */
#define WEATHER_SWING 0.45

static float food_of(const lw_settlement *s, uint32_t town)
{
    return (float)((double)s->estates[town].food / LWI_PORTIONS);
}

/* How many the town can keep in an ordinary year. */
static float livelihood_of(const lw_settlement *s, uint32_t town)
{
    const lwi_town *place = &s->towns[town];
    float income = (float)((double)s->estates[town].income / LWI_PORTIONS);
    float traffic = lwi_clampf(s->layers[LWI_TRAFFIC][place->cell], 0, 1e9f);
    return FORAGERS + food_of(s, town) + income + place->trade + WAYSIDE_LIVING * traffic;
}

/* From -1 to 1, and most often near 0. */
static double swing(uint64_t key, uint64_t index)
{
    uint64_t bits = lwi_draw(key, index);
    return ((double)(bits >> 32) - (double)(bits & UINT32_MAX)) * 0x1p-32;
}

static void move_to_market(lw_settlement *s, lwi_town *place, uint32_t market)
{
    lwi_town *target = &s->towns[market];
    if (target == place || target->people >= livelihood_of(s, market))
        return;
    float movers = (float)(MIGRATION * place->people);
    place->people -= movers;
    target->people = lwi_clampf(target->people + movers, 1, LWI_MOST_PEOPLE);
}

float lwi_first_field_reach(float people)
{
    return (float)LWI_MIN(FARTHEST_FIELD, FIRST_REACH * sqrtf(people));
}

static void plan_fields(lwi_town *place, float food)
{
    float change = food < WANT * place->people     ? FIELD_STEP
                   : food > PLENTY * place->people ? -FIELD_STEP
                                                   : 0;
    double farthest = LWI_MIN(FARTHEST_FIELD, WORKED_REACH * sqrtf(place->people));
    place->field_reach = lwi_clampf(place->field_reach + change, 0, (float)farthest);
}

void lwi_people_live(lw_settlement *s)
{
    uint64_t luck = lwi_draw(lwi_key(s->seed, LWI_FOR_FORTUNE), s->year);
    uint64_t weather = lwi_draw(lwi_key(s->seed, LWI_FOR_WEATHER), s->year);
    for (uint32_t town = 0; town < s->town_count; town++) {
        if (!lwi_town_lives(s, town))
            continue;
        lwi_town *place = &s->towns[town];
        uint32_t market = s->catchments[place->cell].town;
        double livelihood = livelihood_of(s, town);
        double growth = LWI_MAX(BIRTH_RATE * (1 - place->people / livelihood), -STEEPEST_DECLINE);
        place->people = (float)(place->people * (1 + growth));
        if (lwi_has_market(s, market))
            move_to_market(s, place, market);
        place->people = lwi_clampf(place->people, 1, LWI_MOST_PEOPLE);
        place->peak = LWI_MAX(place->peak, place->people);
        place->fortune =
            lwi_tidy(place->fortune * (1 - 1 / FORTUNE_YEARS) + FORTUNE_STEP * swing(luck, town));
        plan_fields(place, food_of(s, town));
        double season = 0.5 * (swing(weather, UINT64_MAX - 1) + swing(weather, market));
        s->layers[LWI_HARVEST][place->cell] =
            lwi_tidy(livelihood * (1 + 2 * WEATHER_SWING * season) / place->people);
        lwi_outlook_of_town(s, town);
    }
}

void lwi_people_count(lw_settlement *s)
{
    for (uint32_t town = 0; town < s->town_count; town++)
        if (lwi_town_lives(s, town))
            s->census[s->census_count++] =
                (lwi_headcount){town, lwi_headcount_of(s->towns[town].people)};
}

/* Who lives where, and what their habits are. It all follows from the seed and the town's plan, so
 * a stranger too has the same name, home and work at every visit. */
#include "realm/folk/folk.h"

#define PURPOSE_NATIVES 0x666f6c6b
#define WORKING_SHARE 0.6
#define CONVIVIAL_SHARE 0.2 /* Who spend their evenings out. */
#define HOURS_APART 2.0     /* Between the earliest riser and the latest. */
#define SLOWEST 1.1         /* Metres a second. */
#define FASTEST 1.6
#define MOST_MEALS 4 /* In a larder. */

/* A person takes the nearest of so many places that are drawn, which keeps most walks to a few
 * minutes in a town of any size. */
#define WORK_DRAWS 16
#define ERRAND_DRAWS 6
#define FRIEND_DRAWS 16

/* Indexes of the draws on a person's nature. */
enum {
    GENDER,
    NAME,
    WORKS,
    WORK,
    HOME,
    FRIEND,
    ERRAND,
    CONVIVIAL,
    HAUNT,
    OFFSET,
    SPEED,
    LARDER
};

static double gap_squared(const lwi_quarter *quarter, uint32_t a, uint32_t b)
{
    lwi_vec3 gap =
        lwi_sub(lwi_folk_point(quarter->plots[a].door), lwi_folk_point(quarter->plots[b].door));
    return lwi_dot(gap, gap);
}

/* Draws among `count` plots, or with NULL among the first so many. It avoids `home` if it can. */
static uint32_t draw_near(const lwi_quarter *quarter, const uint32_t *plots, uint32_t count,
                          uint32_t home, uint32_t draws, uint64_t key)
{
    uint32_t nearest = home;
    double least = INFINITY;
    for (uint32_t i = 0; i < LWI_MIN(draws, (count + 7) / 8); i++) {
        uint32_t drawn = lwi_below(key, i, count), plot = plots ? plots[drawn] : drawn;
        double gap = gap_squared(quarter, plot, home);
        if (plot != home && gap < least) {
            least = gap;
            nearest = plot;
        }
    }
    return nearest;
}

/* A workplace; or in a hamlet that has none, a neighbour's. */
static uint32_t draw_business(const lwi_quarter *quarter, uint32_t home, uint32_t draws,
                              uint64_t key)
{
    return quarter->workplace_count
               ? draw_near(quarter, quarter->workplaces, quarter->workplace_count, home, draws, key)
               : draw_near(quarter, NULL, quarter->plot_count, home, draws, key);
}

uint32_t lwi_folk_draw_work(const lwi_quarter *quarter, uint64_t nature, uint32_t home)
{
    return lwi_uniform(nature, WORKS) < WORKING_SHARE
               ? draw_business(quarter, home, WORK_DRAWS, lwi_draw(nature, WORK))
               : home;
}

uint32_t lwi_folk_draw_home(const lwi_quarter *quarter, uint64_t nature)
{
    uint32_t count = quarter->plot_count, plot = lwi_below(nature, HOME, count);
    for (uint32_t i = 0; i < count && quarter->plots[plot].use != LW_STRUCTURE_USE_HOME; i++)
        plot = (plot + 1) % count;
    return plot;
}

lwi_person lwi_folk_native(const lw_realm *realm, const lwi_quarter *quarter, uint32_t home,
                           uint32_t seat)
{
    const lwi_folk *folk = realm->folk;
    uint32_t town = quarter->facts.town;
    uint64_t deaths = 0;
    for (uint32_t i = 0; i < folk->grave_count; i++) {
        const lwi_grave *grave = &folk->graves[i];
        deaths += grave->home == home && grave->seat == seat && grave->town == town;
    }
    uint64_t house =
        lwi_draw(lwi_key(realm->facts.seed, PURPOSE_NATIVES), (uint64_t)town << 32 | home);
    uint64_t nature = lwi_draw(house, deaths * LWI_MOST_SEATS + seat);
    lwi_person person = {.state = LWI_PERSON_CALLED,
                         .town = town,
                         .home = home,
                         .seat = seat,
                         .work = lwi_folk_draw_work(quarter, nature, home),
                         .gender =
                             lwi_below(nature, GENDER, 2) ? LW_NEWS_FEMININE : LW_NEWS_MASCULINE,
                         .nature = nature,
                         .door = lwi_folk_point(quarter->plots[home].door)};
    lwi_life_name(lwi_draw(nature, NAME), person.gender, person.name);
    return person;
}

/* Half go to the inn, if there is one, and the rest to some house. */
static uint32_t draw_haunt(const lwi_quarter *quarter, const lwi_person *person)
{
    double conviviality = lwi_uniform(person->nature, CONVIVIAL);
    if (conviviality >= CONVIVIAL_SHARE)
        return LWI_NO_INDEX;
    return quarter->inn != LWI_NO_INDEX && conviviality < CONVIVIAL_SHARE / 2
               ? quarter->inn
               : draw_near(quarter, NULL, quarter->plot_count, person->home, FRIEND_DRAWS,
                           lwi_draw(person->nature, HAUNT));
}

lwi_habits lwi_folk_habits(const lwi_quarter *quarter, const lwi_person *person)
{
    uint64_t nature = person->nature;
    uint32_t home = person->home;
    bool goes_to_work = person->work != home && person->work < quarter->plot_count;
    return (lwi_habits){.plots = {[LWI_HOME] = home,
                                  [LWI_WORKPLACE] = goes_to_work ? person->work : LWI_NO_INDEX,
                                  [LWI_FRIEND] = draw_near(quarter, NULL, quarter->plot_count, home,
                                                           FRIEND_DRAWS, lwi_draw(nature, FRIEND)),
                                  [LWI_ERRAND] = draw_business(quarter, home, ERRAND_DRAWS,
                                                               lwi_draw(nature, ERRAND)),
                                  [LWI_HAUNT] = draw_haunt(quarter, person)},
                        .offset = quarter->late + HOURS_APART * (lwi_uniform(nature, OFFSET) - 0.5),
                        .speed = lwi_lerp(SLOWEST, FASTEST, lwi_uniform(nature, SPEED)),
                        .larder = 1 + lwi_below(nature, LARDER, MOST_MEALS)};
}

void lwi_folk_usual_shops(const lwi_quarter *quarter, uint32_t home,
                          uint32_t shops[LWI_USUAL_SHOPS])
{
    double gaps[LWI_USUAL_SHOPS] = {INFINITY, INFINITY};
    shops[0] = shops[1] = 0;
    for (uint32_t i = 0; i < quarter->shop_count; i++) {
        double gap = gap_squared(quarter, quarter->shop_plots[i], home);
        int worse = gaps[1] > gaps[0];
        if (gap < gaps[worse]) {
            gaps[worse] = gap;
            shops[worse] = i;
        }
    }
}

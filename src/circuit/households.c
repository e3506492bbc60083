/* The controller of one class in one city: it shops, finds work, and sends people to homes and to
 * other cities. Shopping follows the linear expenditure system (Stone 1954): needs come first, and
 * what is left is spent in fixed shares. */
#include "circuit/functions.h"

/* How long hunger and the lack of work take to tell. */
#define HARDSHIP_DAYS 30

/* The most of a budget that goes on needs, since even the poorest buy a little else. */
#define NEEDS_SHARE 0.9

/* Births fall once fewer than this share of places are free. */
#define ROOM_FOR_CHILDREN 0.25

/* A year, for each person with no home. */
#define HOMELESS_MIGRATION 4

/* A full city still draws people as if this share of its places were free. */
#define HOPEFUL_SHARE 0.001

/* What amenities add to a city's welfare if they delight everyone. */
#define AMENITY_BONUS 0.1

/* Gives the share of the worst-met need. */
static double eat(const lwi_turn *turn, double people)
{
    const lwi_block_type *type = turn->type;
    double met = 1, spent = 0;
    for (uint32_t p = LWI_CLASS_NEEDS; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        double need = type->ports[p].rate * people * turn->days;
        if ((double)port->stock < need * met) {
            met = (double)port->stock / need;
            turn->block->limit = LW_CIRCUIT_LIMIT_INPUT;
            turn->block->limit_port = (uint8_t)p;
        }
        spent += (double)port->flow * port->price;
        lwi_consume(turn, p, port->stock);
    }
    lwi_pay(turn->circuit, turn->index, turn->block->parent, spent * type->tax);
    return met;
}

static bool is_on_sale(const lwi_port *port)
{
    return port->hindrance <= LWI_HINDERED_BY_MONEY;
}

static void go_shopping(const lwi_turn *turn, double people)
{
    const lwi_block_type *type = turn->type;
    double budget = (double)turn->circuit->money[turn->index] / LWI_SPENDING_DAYS;
    double needs = 0, shares = 0;
    for (uint32_t p = LWI_CLASS_NEEDS; p < type->port_count; p++) {
        if (is_on_sale(turn->ports[p])) {
            needs += type->ports[p].rate * people * turn->ports[p]->price;
            shares += type->ports[p].share;
        }
    }
    double afforded = needs > NEEDS_SHARE * budget ? NEEDS_SHARE * budget / needs : 1;
    double spare = shares > 0 && people > 0 ? (budget - needs * afforded) / shares : 0;
    for (uint32_t p = LWI_CLASS_NEEDS; p < type->port_count; p++) {
        lwi_port *port = turn->ports[p];
        double want = type->ports[p].rate * people * afforded;
        if (port->price > 0)
            want += spare * type->ports[p].share / port->price;
        port->limit = lwi_round(turn, want * turn->days, LW_CIRCUIT_MAX_AMOUNT);
    }
}

static void look_for_work(const lwi_turn *turn, double people)
{
    lwi_port *labour = turn->ports[LWI_CLASS_LABOUR];
    lwi_books *books = turn->books;
    if (labour->limit > 0) {
        double hired = LWI_MIN((double)labour->flow / (double)labour->limit, 1);
        books->employment = lwi_relax(turn, books->employment, hired, HARDSHIP_DAYS);
        turn->block->activity = lwi_port_number(hired);
    }
    const lwi_port_spec *spec = &turn->type->ports[LWI_CLASS_LABOUR];
    lwi_consume(turn, LWI_CLASS_LABOUR, labour->stock);
    labour->limit = lwi_round(turn, spec->rate * people * turn->days, LW_CIRCUIT_MAX_AMOUNT);
    lwi_make(turn, LWI_CLASS_LABOUR, labour->limit, lwi_port_number(spec->quality));
}

/* About 1 where all have work and food. */
static double welfare_of(const lwi_turn *turn)
{
    const lwi_books *books = turn->books;
    double amenity = turn->circuit->affairs[turn->block->parent].books.amenity;
    return (0.1 + 0.9 * books->employment * books->fed) * (1 + AMENITY_BONUS * amenity);
}

static void set_rates(const lwi_turn *turn, lwi_class *class, double welfare)
{
    const lwi_block_type *type = turn->type;
    double years = turn->days / turn->circuit->year_days;
    double fed = LWI_MIN(turn->books->fed, 1), hunger = 1 - fed;
    double vacancy = class->places > class->people ? 1 - class->people / class->places : 0;
    double room = LWI_MIN(vacancy / ROOM_FOR_CHILDREN, 1);
    class->births = type->births * years * room * fed * LWI_MIN(welfare, 1);
    class->deaths = (type->deaths + type->starvation * hunger * hunger) * years;
    class->moves = type->moves * years;
    class->migration = type->migration * years / (welfare * welfare);
}

static void move_people(const lwi_turn *turn, const lwi_class *class, double welfare)
{
    lwi_port *movers = turn->ports[LWI_CLASS_MOVERS], *seekers = turn->ports[LWI_CLASS_SEEKERS];
    lwi_port *immigrants = turn->ports[LWI_CLASS_IMMIGRANTS];
    lwi_port *emigrants = turn->ports[LWI_CLASS_EMIGRANTS];
    int64_t *records = turn->circuit->affairs[turn->index].records;
    lwi_add_record(&records[LWI_ARRIVALS], immigrants->flow);
    lwi_add_record(&records[LWI_DEPARTURES], emigrants->flow);

    double homeless = (double)seekers->stock, years = turn->days / turn->circuit->year_days;
    int64_t dead = lwi_round(turn, homeless * class->deaths, seekers->stock);
    lwi_consume(turn, LWI_CLASS_SEEKERS, dead);
    lwi_add_record(&records[LWI_DEATHS], dead);
    lwi_decant(emigrants, seekers, emigrants->stock);
    lwi_decant(movers, seekers, movers->stock);
    double leaving = class->people * class->migration + homeless * HOMELESS_MIGRATION * years;
    lwi_decant(seekers, emigrants, lwi_round(turn, leaving, seekers->stock));
    lwi_decant(immigrants, seekers, immigrants->stock);

    double vacancies = LWI_MAX(class->places - class->people, 0) + HOPEFUL_SHARE * class->places;
    double pull = welfare * welfare;
    immigrants->weight = lwi_port_weight(vacancies / LWI_UNIT * pull * pull);
}

void lwi_run_households(lwi_turn *turn, lwi_class *class)
{
    /* Before its first beat it had ordered nothing. */
    bool has_ordered = turn->ports[LWI_CLASS_LABOUR]->limit > 0;
    turn->block->limit = LW_CIRCUIT_LIMIT_NONE;
    turn->block->limit_port = 0;
    double met = eat(turn, has_ordered ? class->people : 0);
    turn->books->fed = lwi_relax(turn, turn->books->fed, met, HARDSHIP_DAYS);
    look_for_work(turn, class->people);
    go_shopping(turn, class->people);
    double welfare = welfare_of(turn);
    set_rates(turn, class, welfare);
    move_people(turn, class, welfare);
}

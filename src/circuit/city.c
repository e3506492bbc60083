/* A city's beat. It takes a census, and pays what the census shows to be due: each claim on one
 * purse gets the same share, so none is favoured. Then its households and homes have their turns.
 */
#include "circuit/functions.h"

/* The going wage follows what is paid with this time constant. */
#define WAGE_DAYS 180

/* Rent takes at most this share of what households spend. */
#define RENT_SHARE 0.4

/* A busy firm is topped up to this share of its capital, with this time constant. */
#define BACKED_SHARE 0.75
#define BACKING_DAYS 5

typedef struct census {
    lw_circuit *circuit;
    uint32_t city;
    lwi_class *classes;
    double wage, days;
    double people, shareholders, amenity;
    double wages_paid, pay_worked;
    double grants; /* That are asked for. */
} census;

static bool works(const lw_circuit *circuit, uint32_t block)
{
    return circuit->blocks[block].state == LW_CIRCUIT_WORKING;
}

/* The class that a home or households belong to. */
static lwi_class *class_of(const census *c, uint32_t block)
{
    return &c->classes[lwi_type_of(c->circuit, block)->ports[0].fluid];
}

static double rent_of(const census *c, uint32_t home)
{
    const lw_circuit *circuit = c->circuit;
    return lwi_type_of(circuit, home)->rent * circuit->affairs[home].books.markup * c->wage *
           (double)lwi_port_at(circuit, home, LWI_HOME_RESIDENTS)->stock * c->days;
}

static bool is_due_to_reopen(const lw_circuit *circuit, uint32_t block)
{
    double wait = lwi_type_of(circuit, block)->reopen_days;
    return circuit->blocks[block].state == LW_CIRCUIT_BANKRUPT && wait > 0 &&
           !circuit->affairs[block].closed && circuit->affairs[block].books.days >= wait;
}

static double grant_for(const lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    const lwi_affairs *affairs = &circuit->affairs[block];
    double capital = affairs->books.capital, money = (double)circuit->money[block];
    if (!works(circuit, block))
        return is_due_to_reopen(circuit, block) ? lwi_bounded(capital - money) : 0;
    if (type->civic)
        return lwi_bounded(capital - money);
    /* As the city takes the profits of firms with no owner, so it backs those that are busy. */
    bool backed = type->market && type->function <= LW_CIRCUIT_WAREHOUSE &&
                  affairs->owner == LWI_NO_INDEX && affairs->books.effort == 1;
    return backed
               ? lwi_bounded((BACKED_SHARE * capital - money) * circuit->beat_days / BACKING_DAYS)
               : 0;
}

/* A store's first output, by which shoppers judge it; or LWI_NO_INDEX. */
static uint32_t window_of(const lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    for (uint32_t p = 0; type->function == LW_CIRCUIT_STORE && p < type->port_count; p++) {
        if (!lwi_is_input(type->roles[p].kind))
            return p;
    }
    return LWI_NO_INDEX;
}

static void count_people(census *c, uint32_t block, uint32_t ports)
{
    double people = 0;
    for (uint32_t p = 0; p < ports; p++)
        people += (double)lwi_port_at(c->circuit, block, p)->stock;
    class_of(c, block)->people += people;
    c->people += people;
}

static void count_home(census *c, uint32_t home)
{
    const lw_circuit *circuit = c->circuit;
    const lwi_circuit_block *block = &circuit->blocks[home];
    lwi_class *class = class_of(c, home);
    count_people(c, home, LWI_HOME_LEAVERS + 1);
    if (!works(circuit, home))
        return;
    double places = lwi_type_of(circuit, home)->ports[0].rate * block->scale * LWI_UNIT;
    class->places += places;
    class->appeal += places * lwi_home_appeal(block, &circuit->affairs[home].books);
    class->rent += rent_of(c, home);
}

static void count_workplace(census *c, uint32_t block)
{
    const lw_circuit *circuit = c->circuit;
    const lwi_block_type *type = lwi_type_of(circuit, block);
    double scale = circuit->blocks[block].scale;
    c->amenity += type->amenity * scale * circuit->blocks[block].activity * LWI_UNIT;
    for (uint32_t p = 0; p < type->port_count && !type->civic; p++) {
        if (type->roles[p].kind == LW_CIRCUIT_PUSH_INPUT && type->roles[p].pay > 0) {
            const lwi_port *jobs = lwi_port_at(circuit, block, p);
            c->wages_paid += (double)jobs->flow * jobs->price;
            c->pay_worked += (double)jobs->flow * type->roles[p].pay;
        }
    }
    uint32_t window = window_of(circuit, block);
    if (window != LWI_NO_INDEX) {
        const lwi_port *port = lwi_port_at(circuit, block, window);
        double *sums = circuit->plan->prices[type->ports[window].fluid];
        sums[0] += type->ports[window].rate * scale;
        sums[1] += type->ports[window].rate * scale * port->price / LWI_MAX(port->quality, 1e-3);
    }
}

static void take_census(census *c)
{
    const lw_circuit *circuit = c->circuit;
    for (uint32_t f = 0; f < circuit->content.fluid_count; f++) {
        c->classes[f] = (lwi_class){.households = LWI_NO_INDEX};
        circuit->plan->prices[f][0] = circuit->plan->prices[f][1] = 0;
    }
    LWI_EACH_MEMBER(circuit, c->city, member) {
        c->grants += grant_for(circuit, member);
        if (lwi_block_is(circuit, member, LW_CIRCUIT_HOME)) {
            count_home(c, member);
        } else if (lwi_block_is(circuit, member, LW_CIRCUIT_HOUSEHOLDS)) {
            class_of(c, member)->households = member;
            count_people(c, member, LWI_CLASS_LABOUR);
        } else if (works(circuit, member)) {
            count_workplace(c, member);
        }
    }
}

static void weigh_classes(census *c)
{
    const lw_circuit *circuit = c->circuit;
    for (lwi_class *class = c->classes; class < c->classes + circuit->content.fluid_count;
         class ++) {
        if (class->households == LWI_NO_INDEX)
            continue;
        double savings = (double)circuit->money[class->households];
        double most = RENT_SHARE * savings * c->days / LWI_SPENDING_DAYS;
        class->rent = class->rent > most ? most / class->rent : 1;
        class->appeal = class->places > 0 ? class->appeal / class->places : 1;
        c->shareholders += class->people * lwi_type_of(circuit, class->households)->dividend;
    }
}

/* `surplus` is shared among the households. */
static void run_classes(const census *c, lwi_turn *turn, double surplus)
{
    lw_circuit *circuit = c->circuit;
    for (lwi_class *class = c->classes; class < c->classes + circuit->content.fluid_count;
         class ++) {
        if (class->households == LWI_NO_INDEX)
            continue;
        lwi_turn_to(turn, class->households);
        if (c->shareholders > 0)
            lwi_pay(circuit, c->city, class->households,
                    surplus * class->people * turn->type->dividend / c->shareholders);
        lwi_run_households(turn, class);
        lwi_run_block(turn);
    }
}

static void brief_store(const census *c, uint32_t store, uint32_t window)
{
    const lw_circuit *circuit = c->circuit;
    const lwi_block_type *type = lwi_type_of(circuit, store);
    const double *sums = circuit->plan->prices[type->ports[window].fluid];
    lwi_books *books = &circuit->affairs[store].books;
    if (!(sums[0] > 0))
        return;
    double share = type->ports[window].rate * circuit->blocks[store].scale / sums[0];
    books->going_price = lwi_bounded(sums[1] / sums[0]);
    books->passers_by = lwi_bounded(type->bargains * c->people / LWI_UNIT * share);
}

static void serve_member(const census *c, lwi_turn *turn, uint32_t member, double granted)
{
    lw_circuit *circuit = c->circuit;
    double grant = grant_for(circuit, member);
    if (grant > 0)
        lwi_pay(circuit, c->city, member, grant * granted);
    if (is_due_to_reopen(circuit, member)) {
        lwi_turn_to(turn, member);
        lwi_set_block_state(turn, LW_CIRCUIT_WORKING);
    }
    uint32_t window = window_of(circuit, member);
    if (window != LWI_NO_INDEX)
        brief_store(c, member, window);
    if (!lwi_block_is(circuit, member, LW_CIRCUIT_HOME))
        return;
    const lwi_class *class = class_of(c, member);
    bool has_class = class->households != LWI_NO_INDEX;
    if (has_class && works(circuit, member))
        lwi_pay(circuit, class->households, member, rent_of(c, member) * class->rent);
    lwi_turn_to(turn, member);
    turn->class = has_class ? class : NULL;
    lwi_run_block(turn);
}

void lwi_run_city(lwi_turn *turn)
{
    lw_circuit *circuit = turn->circuit;
    lwi_books *books = turn->books;
    census c = {.circuit = circuit,
                .city = turn->index,
                .classes = circuit->plan->classes,
                .wage = books->wage,
                .days = turn->days};
    take_census(&c);
    weigh_classes(&c);
    if (c.pay_worked > 0)
        books->wage = lwi_relax(turn, books->wage, c.wages_paid / c.pay_worked, WAGE_DAYS);
    books->amenity = c.people > c.amenity ? lwi_bounded(c.amenity / c.people) : c.amenity > 0;
    lwi_run_block(turn);

    double treasury = (double)circuit->money[c.city];
    double granted = c.grants > treasury ? treasury / c.grants : 1;
    run_classes(&c, turn, (treasury - c.grants * granted) * c.days / LWI_SPENDING_DAYS);
    LWI_EACH_MEMBER(circuit, c.city, member)
        serve_member(&c, turn, member, granted);
}

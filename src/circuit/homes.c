/* Homes. People leave one at a rate inverse to its appeal, and come as the square of it. */
#include "circuit/functions.h"

/* Those for whom there is no place leave over so many days. */
#define CROWDING_DAYS 30

/* Days of expenses that a landlord keeps. */
#define RESERVE_DAYS 60

static double places_of(const lwi_turn *turn)
{
    return turn->type->ports[LWI_HOME_RESIDENTS].rate * turn->block->scale * LWI_UNIT;
}

static void live_and_die(const lwi_turn *turn, const lwi_class *class)
{
    lwi_port *home = turn->ports[LWI_HOME_RESIDENTS];
    int64_t *records = turn->circuit->affairs[class->households].records;
    double residents = (double)home->stock, frailty = 1 / (turn->books->health + 1e-6);
    int64_t born = lwi_round(turn, residents * class->births, lwi_room(home));
    int64_t dead = lwi_round(turn, residents * class->deaths * frailty, home->stock);
    lwi_make(turn, LWI_HOME_RESIDENTS, born, home->quality);
    lwi_consume(turn, LWI_HOME_RESIDENTS, dead);
    lwi_add_record(&records[LWI_BIRTHS], born);
    lwi_add_record(&records[LWI_DEATHS], dead);
}

void lwi_run_home(lwi_turn *turn)
{
    const lwi_class *class = turn->class;
    lwi_port *home = turn->ports[LWI_HOME_RESIDENTS], *door = turn->ports[LWI_HOME_LEAVERS];
    /* Those whom no link took have nowhere else to be. */
    lwi_decant(door, home, door->stock);
    double residents = (double)home->stock, places = places_of(turn);
    double leaving = LWI_MAX(residents - places, 0) * turn->days / CROWDING_DAYS;
    if (class) {
        double discontent = class->appeal / lwi_home_appeal(turn->block, turn->books);
        leaving += residents * (class->moves * discontent + class->migration);
        live_and_die(turn, class);
    }
    lwi_decant(home, door, lwi_round(turn, leaving, home->stock));
    turn->block->activity = lwi_port_number(residents < places ? residents / places : 1);
    turn->block->limit = residents < places ? LW_CIRCUIT_LIMIT_INPUT : LW_CIRCUIT_LIMIT_NONE;
    turn->block->limit_port = LWI_HOME_RESIDENTS;
}

void lwi_plan_home(lwi_turn *turn)
{
    lwi_port *home = turn->ports[LWI_HOME_RESIDENTS], *door = turn->ports[LWI_HOME_LEAVERS];
    double appeal = lwi_home_appeal(turn->block, turn->books);
    home->limit = lwi_amount(places_of(turn) - (double)home->stock, LW_CIRCUIT_MAX_AMOUNT);
    home->weight = lwi_port_weight((double)home->limit / LWI_UNIT * appeal * appeal);
    door->limit = door->stock;
    turn->books->capital = lwi_bounded(RESERVE_DAYS * lwi_daily_expenses(turn) *
                                       lwi_going_wage(turn) * turn->block->scale * LWI_UNIT);
}

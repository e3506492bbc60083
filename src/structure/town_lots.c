/* Buildings take their places along the streets, from the square outward; then the wall and the
 * lamps. */
#include "core/random.h"
#include "structure/town.h"

#define SETBACK 1.8      /* Metres from a street's edge to a door. */
#define LOT_GAP 1.2      /* Metres between buildings, whose eaves then clear each other. */
#define LONGEST_SIDE 26  /* Metres, of any lot. */
#define STEEPEST_LOT 0.3 /* Its fall over its diagonal. */
#define HOMES_A_WORKSHOP 14
#define WALL_RUN 18 /* Metres of wall that are straight. */
#define GATE_RUN 14

static void corners_of(const lwi_lot *lot, double margin, lwi_flat corners[4])
{
    for (int i = 0; i < 4; i++) {
        double across = (i == 1 || i == 2 ? 1 : -1) * (lot->plot.width / 2 + margin);
        double forward = (i >= 2 ? 1 : -1) * (lot->plot.depth / 2 + margin);
        corners[i] = lwi_flat_step(lwi_flat_step(lot->at, lwi_flat_left(lot->front), across),
                                   lot->front, forward);
    }
}

static double half_span(const lwi_lot *lot, lwi_flat axis)
{
    return (lot->plot.width * fabs(lwi_flat_dot(lwi_flat_left(lot->front), axis)) +
            lot->plot.depth * fabs(lwi_flat_dot(lot->front, axis))) /
           2;
}

static bool lots_meet(const lwi_lot *a, const lwi_lot *b, double gap)
{
    lwi_flat apart = lwi_flat_step(b->at, a->at, -1);
    double reach = (a->plot.width + a->plot.depth + b->plot.width + b->plot.depth) / 2 + 2 * gap;
    if (lwi_flat_dot(apart, apart) > reach * reach)
        return false;
    const lwi_flat axes[] = {a->front, lwi_flat_left(a->front), b->front, lwi_flat_left(b->front)};
    for (size_t i = 0; i < LWI_COUNT(axes); i++) {
        if (fabs(lwi_flat_dot(apart, axes[i])) >
            half_span(a, axes[i]) + half_span(b, axes[i]) + gap)
            return false;
    }
    return true;
}

static bool is_clear(const lwi_planner *plan, const lwi_lot *lot, double street_gap, double lot_gap)
{
    lwi_town_scan scan = {lot->at, .reach = LWI_LONGEST_STREET / 2.0 + LONGEST_SIDE};
    for (const lwi_town_cell *cell; (cell = lwi_town_next_cell(plan, &scan));) {
        for (uint32_t i = cell->lot; i; i = plan->lots[i - 1].next) {
            if (lots_meet(lot, &plan->lots[i - 1], lot_gap))
                return false;
        }
        for (uint32_t i = cell->street; i; i = plan->streets[i - 1].next) {
            if (i <= plan->street_count && lots_meet(lot, &plan->streets[i - 1].paving, street_gap))
                return false;
        }
    }
    return true;
}

static bool is_firm(lwi_planner *plan, const lwi_lot *lot, double steepest)
{
    lwi_flat points[5] = {[4] = lot->at};
    double altitudes[5], lowest = INFINITY, highest = -INFINITY;
    corners_of(lot, 0.5, points);
    if (!lwi_town_survey(plan, points, LWI_COUNT(points), altitudes))
        return false;
    for (size_t i = 0; i < LWI_COUNT(points); i++) {
        lowest = LWI_MIN(lowest, altitudes[i]);
        highest = LWI_MAX(highest, altitudes[i]);
    }
    return highest - lowest <= steepest * lwi_flat_length(lwi_flat_step(points[0], points[2], -1));
}

static void add_lot(lwi_planner *plan, lwi_lot lot)
{
    if (!lwi_town_room(plan, &plan->lots, &plan->lot_capacity, plan->lot_count, sizeof lot))
        return;
    lwi_town_cell *cell = lwi_town_cell_at(plan, lot.at);
    lot.next = cell->lot;
    plan->lots[plan->lot_count++] = lot;
    cell->lot = (uint32_t)plan->lot_count;
}

/* `crowding` is from 0, among gardens, to 1 in the heart of a city. */
static lw_structure_plot size_up(const lwi_planner *plan, uint32_t use, double crowding,
                                 uint64_t key)
{
    double city = plan->urbanity;
    if (use == LW_STRUCTURE_USE_TEMPLE)
        return (lw_structure_plot){
            .width = 9 + 5 * city, .depth = 13 + 9 * city, .height = 4.5 + 3 * city, .use = use};
    if (use == LW_STRUCTURE_USE_MARKET)
        return (lw_structure_plot){
            .width = 12 + 6 * city, .depth = 9 + 2 * city, .height = 4.5, .use = use};
    if (use == LW_STRUCTURE_USE_INN || use == LW_STRUCTURE_USE_MILL)
        return (lw_structure_plot){
            .width = use == LW_STRUCTURE_USE_INN ? 13 : 8, .depth = 8, .height = 6, .use = use};
    uint32_t storeys = 1 + (uint32_t)(crowding * 1.9 + 0.95 * lwi_uniform(key, 0) * sqrt(crowding));
    storeys = use == LW_STRUCTURE_USE_HOME ? storeys : 1;
    lw_structure_plot plot = {.width = 6.8 + 3.2 * lwi_uniform(key, 1),
                              .depth = 5.2 + (1.5 + 4 * crowding) * lwi_uniform(key, 2),
                              .height = 2.8 * storeys + 0.01,
                              .use = use,
                              .flags =
                                  lwi_uniform(key, 3) > 2.5 * crowding ? LW_STRUCTURE_THATCH : 0};
    /* Ten square metres of floor to a person. */
    if (use == LW_STRUCTURE_USE_HOME)
        plot.people = (uint32_t)(plot.width * plot.depth * storeys / 10 + 0.5);
    plot.people = LWI_MIN(plot.people, plan->desc.population - plan->housed);
    return plot;
}

typedef struct frontage {
    uint32_t street;
    lwi_flat start, way, out;
    double length, reached;
} frontage;

static bool try_building(lwi_planner *plan, frontage *row, lw_structure_plot plot)
{
    double along = row->reached + plot.width / 2;
    double out = plan->streets[row->street].width / 2 + SETBACK + plot.depth / 2;
    lwi_lot lot = {lwi_flat_step(lwi_flat_step(row->start, row->way, along), row->out, out),
                   {-row->out.x, -row->out.y},
                   .plot = plot};
    double far = lwi_flat_length(lot.at);
    double reach = far > 0 ? half_span(&lot, (lwi_flat){lot.at.x / far, lot.at.y / far}) : 0;
    double square = plan->desc.features & LW_STRUCTURE_USE_MARKET ? 12 + 10 * plan->urbanity : 8;
    if (along > row->length || far - reach < square ||
        (plan->wall > 0 && fabs(far - plan->wall) < reach + 4.5) ||
        !is_firm(plan, &lot, STEEPEST_LOT) || !is_clear(plan, &lot, 0.8, LOT_GAP))
        return false;
    lot.plot.street = row->street;
    lot.plot.fraction = along / row->length;
    add_lot(plan, lot);
    plan->housed += plot.people;
    row->reached += plot.width + LOT_GAP + 0.05;
    return true;
}

/* The mill waits for the outskirts. */
static uint32_t next_public_use(const lwi_planner *plan, uint32_t wanted)
{
    uint32_t central = wanted & ~(uint32_t)LW_STRUCTURE_USE_MILL;
    if (central)
        return central & (~central + 1);
    return plan->housed > 0.8 * plan->desc.population ? wanted : 0;
}

static void fill_row(lwi_planner *plan, frontage *row, uint32_t *wanted, uint64_t key)
{
    double remoteness = lwi_flat_length(row->start) / plan->radius;
    double crowding = plan->urbanity * lwi_clamp(1.15 - 0.75 * remoteness, 0.1, 1);
    for (uint64_t i = 0; row->reached < row->length && plan->status == LW_OK; i++) {
        uint64_t draw = lwi_draw(key, i);
        uint32_t use = next_public_use(plan, *wanted);
        if (use && try_building(plan, row, size_up(plan, use, crowding, draw))) {
            *wanted &= ~use;
            continue;
        }
        bool workshop = plan->lot_count % HOMES_A_WORKSHOP == HOMES_A_WORKSHOP - 1;
        use = workshop ? LW_STRUCTURE_USE_WORKSHOP : LW_STRUCTURE_USE_HOME;
        if (plan->housed < plan->desc.population &&
            try_building(plan, row, size_up(plan, use, crowding, draw)))
            row->reached += 9 * lwi_uniform(draw, 4) * (1 - lwi_smoothstep(0, 0.4, crowding));
        else
            row->reached += 2;
    }
}

size_t lwi_town_place_buildings(lwi_planner *plan)
{
    for (size_t i = 0; i < plan->lot_count; i++)
        lwi_town_cell_at(plan, plan->lots[i].at)->lot = 0;
    plan->lot_count = plan->housed = 0;
    uint32_t wanted = plan->desc.features & (LW_STRUCTURE_USE_MARKET | LW_STRUCTURE_USE_TEMPLE |
                                             LW_STRUCTURE_USE_MILL | LW_STRUCTURE_USE_INN);
    for (uint32_t i = 0; i < plan->street_count; i++) {
        const lwi_street *street = &plan->streets[i];
        lwi_lot paving = street->paving;
        for (int side = 0; side < 2; side++) {
            frontage row = {
                i,
                plan->corners[street->corners[0]].at,
                paving.front,
                lwi_flat_step((lwi_flat){0}, lwi_flat_left(paving.front), side ? 1 : -1),
                paving.plot.depth - street->width,
                0.5};
            fill_row(plan, &row, &wanted, lwi_draw(~plan->key, 2 * (uint64_t)i + (uint64_t)side));
        }
        if (!wanted && plan->housed == plan->desc.population)
            return i + 1;
    }
    return plan->street_count + 1;
}

static lwi_lot wall_between(const lwi_planner *plan, double from, double to)
{
    lwi_flat out = lwi_flat_way((from + to) / 2);
    double thickness = 1.5 + plan->urbanity;
    return (lwi_lot){lwi_flat_step((lwi_flat){0}, out, plan->wall * lwi_cos((to - from) / 2)), out,
                     .plot = {.width = (2 * plan->wall + thickness) * lwi_sin((to - from) / 2),
                              .depth = thickness,
                              .height = 4.5 + 3 * plan->urbanity,
                              .use = LW_STRUCTURE_USE_WALL}};
}

/* Where a street passes the wall, if it does. */
static bool find_gate(const lwi_planner *plan, const lwi_street *street, lwi_lot *gate)
{
    lwi_flat a = plan->corners[street->corners[0]].at, b = plan->corners[street->corners[1]].at;
    if ((lwi_flat_length(a) < plan->wall) == (lwi_flat_length(b) < plan->wall))
        return false;
    lwi_flat inner = lwi_flat_length(a) < plan->wall ? a : b, way = street->paving.front;
    way = lwi_flat_step((lwi_flat){0}, way, lwi_flat_length(a) < plan->wall ? 1 : -1);
    double along = lwi_flat_dot(inner, way);
    along = sqrt(along * along + plan->wall * plan->wall - lwi_flat_dot(inner, inner)) - along;
    *gate = wall_between(plan, 0, GATE_RUN / plan->wall);
    gate->at = lwi_flat_step(inner, way, along);
    gate->front = way;
    gate->plot.depth *= 2;
    gate->plot.height += 2;
    gate->plot.flags = LW_STRUCTURE_GATE;
    return true;
}

static void wall_arc(lwi_planner *plan, double from, double to)
{
    int runs = (int)ceil((to - from) * plan->wall / WALL_RUN);
    for (int i = 0; i < runs && (to - from) * plan->wall > 2.5; i++) {
        lwi_lot lot = wall_between(plan, lwi_lerp(from, to, (double)i / runs),
                                   lwi_lerp(from, to, (i + 1.0) / runs));
        if (is_clear(plan, &lot, 0, -INFINITY) && is_firm(plan, &lot, 1))
            add_lot(plan, lot);
    }
}

void lwi_town_place_walls(lwi_planner *plan)
{
    double angles[2 * LW_STRUCTURE_MAX_ROADS], half_gate = (GATE_RUN / 2.0 - 2) / plan->wall;
    size_t gates = 0;
    for (size_t i = 0; i < plan->street_count && gates < LWI_COUNT(angles); i++) {
        lwi_lot gate;
        if (!find_gate(plan, &plan->streets[i], &gate))
            continue;
        add_lot(plan, gate);
        double angle = lwi_atan2(gate.at.y, gate.at.x);
        size_t at = gates++;
        for (; at > 0 && angles[at - 1] > angle; at--)
            angles[at] = angles[at - 1];
        angles[at] = angle;
    }
    for (size_t i = 0; i < gates; i++)
        wall_arc(plan, angles[i] + half_gate,
                 (i + 1 < gates ? angles[i + 1] : angles[0] + 2 * LWI_PI) - half_gate);
    if (!gates)
        wall_arc(plan, 0, 2 * LWI_PI);
}

/* One to each street that has a building, on its verge. */
void lwi_town_place_lamps(lwi_planner *plan)
{
    size_t buildings = plan->lot_count;
    for (size_t i = 0; i < buildings; i++) {
        uint32_t index = plan->lots[i].plot.street;
        if (plan->lots[i].plot.use == LW_STRUCTURE_USE_WALL ||
            (i > 0 && plan->lots[i - 1].plot.street == index))
            continue;
        const lwi_street *street = &plan->streets[index];
        lwi_lot paving = street->paving;
        double along = plan->lots[i].plot.fraction * (paving.plot.depth - street->width) +
                       plan->lots[i].plot.width / 2;
        lwi_lot lamp = {
            lwi_flat_step(plan->corners[street->corners[0]].at, paving.front, along),
            plan->lots[i].front,
            .plot = {.width = 0.2,
                     .depth = 0.2,
                     .height = 3.2,
                     .fraction = LWI_MIN(along / (paving.plot.depth - street->width), 1),
                     .street = index,
                     .use = LW_STRUCTURE_USE_LAMP}};
        lamp.at = lwi_flat_step(lamp.at, lamp.front, -street->width / 2 - 0.4);
        if (is_clear(plan, &lamp, 0.1, 0.3) && is_firm(plan, &lamp, 1))
            add_lot(plan, lamp);
    }
}

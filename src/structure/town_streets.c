/* Streets grow outward from the square. Each takes the easiest of a few ways on, joins a corner
 * that it comes near, and sends out lanes to either side. */
#include "core/random.h"
#include "structure/town.h"

#define BLOCK 38.0     /* Metres between corners. */
#define JOINING 21.0   /* Metres within which a street makes for a corner. */
#define LEAST_GAP 17.0 /* Metres between streets: room for a row of houses. */
#define SHARPEST 0.6   /* The cosine of the least angle between streets that meet. */
#define LANE_GRADE 0.22
#define MAIN_GRADE 0.32
#define MAIN_PULL 0.6 /* A place on a main street counts as this much less remote. */

static void add_shoot(lwi_planner *plan, lwi_shoot shoot)
{
    if (!lwi_town_room(plan, &plan->shoots, &plan->shoot_capacity, plan->shoot_count, sizeof shoot))
        return;
    size_t at = plan->shoot_count++;
    for (; at > 0 && plan->shoots[(at - 1) / 2].remoteness > shoot.remoteness; at = (at - 1) / 2)
        plan->shoots[at] = plan->shoots[(at - 1) / 2];
    plan->shoots[at] = shoot;
}

static lwi_shoot take_shoot(lwi_planner *plan)
{
    lwi_shoot *heap = plan->shoots, first = heap[0], last = heap[--plan->shoot_count];
    size_t at = 0;
    for (size_t child = 1; child < plan->shoot_count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < plan->shoot_count && heap[child + 1].remoteness < heap[child].remoteness;
        if (heap[child].remoteness >= last.remoteness)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static void add_corner(lwi_planner *plan, lwi_flat at, double altitude)
{
    if (!lwi_town_room(plan, &plan->corners, &plan->corner_capacity, plan->corner_count,
                       sizeof *plan->corners))
        return;
    lwi_town_cell *cell = lwi_town_cell_at(plan, at);
    plan->corners[plan->corner_count++] = (lwi_corner){at, altitude, cell->corner};
    cell->corner = (uint32_t)plan->corner_count;
}

void lwi_town_start_streets(lwi_planner *plan, double altitude)
{
    add_corner(plan, (lwi_flat){0, 0}, altitude);
    uint32_t roads = plan->desc.road_count;
    for (uint32_t i = 0; i < roads; i++)
        add_shoot(plan, (lwi_shoot){-1.0 * (roads - i), plan->road_angles[i], 0, i + 1});
    for (uint32_t i = 1; i < 4; i++)
        add_shoot(plan, (lwi_shoot){BLOCK + i, plan->road_angles[0] + i * LWI_PI / 2, 0, 0});
}

typedef struct stretch {
    uint32_t from, to; /* `to` is the next corner's index if it is new. */
    lwi_flat start, end;
    double altitude, cost;
} stretch;

static void join_nearest(const lwi_planner *plan, stretch *way)
{
    lwi_town_scan scan = {way->end, .reach = JOINING};
    double nearest = JOINING;
    for (const lwi_town_cell *cell; (cell = lwi_town_next_cell(plan, &scan));) {
        for (uint32_t i = cell->corner; i; i = plan->corners[i - 1].next) {
            double gap = lwi_flat_length(lwi_flat_step(plan->corners[i - 1].at, scan.at, -1));
            if (gap < nearest) {
                nearest = gap;
                way->to = i - 1;
                way->end = plan->corners[i - 1].at;
            }
        }
    }
}

static bool crowds(const lwi_planner *plan, const stretch *way, const lwi_street *street)
{
    lwi_flat ends[2] = {plan->corners[street->corners[0]].at, plan->corners[street->corners[1]].at};
    for (int i = 0; i < 2; i++) {
        if (street->corners[i] != way->from && street->corners[i] != way->to)
            continue;
        lwi_flat own =
            lwi_flat_step(street->corners[i] == way->from ? way->end : way->start, ends[i], -1);
        lwi_flat other = lwi_flat_step(ends[1 - i], ends[i], -1);
        return lwi_flat_dot(own, other) > SHARPEST * lwi_flat_length(own) * lwi_flat_length(other);
    }
    return lwi_segment_gap(way->start, way->end, ends[0], ends[1]) < LEAST_GAP;
}

static lwi_flat middle_of(const stretch *way)
{
    return (lwi_flat){(way->start.x + way->end.x) / 2, (way->start.y + way->end.y) / 2};
}

static bool has_room(const lwi_planner *plan, const stretch *way, uint32_t road)
{
    /* Only main streets pass the wall, and they have no corner in its gate. */
    double inner = lwi_flat_length(way->start) - plan->wall;
    double outer = lwi_flat_length(way->end) - plan->wall;
    if (plan->wall > 0 && (fabs(outer) < (road ? 5 : 10) || (!road && inner * outer < 0)))
        return false;
    lwi_town_scan scan = {middle_of(way), .reach = LWI_LONGEST_STREET + LEAST_GAP};
    for (const lwi_town_cell *cell; (cell = lwi_town_next_cell(plan, &scan));) {
        for (uint32_t i = cell->street; i; i = plan->streets[i - 1].next) {
            if (crowds(plan, way, &plan->streets[i - 1]))
                return false;
        }
    }
    return true;
}

/* The steepest grade along it; infinite if it is wet. */
static double grade_of(lwi_planner *plan, stretch *way)
{
    lwi_flat points[LWI_SURVEY_POINTS], run = lwi_flat_step(way->end, way->start, -1);
    double altitudes[LWI_SURVEY_POINTS], last = plan->corners[way->from].altitude, steepest = 0;
    for (int i = 0; i < LWI_SURVEY_POINTS; i++)
        points[i] = lwi_flat_step(way->start, run, (i + 1.0) / LWI_SURVEY_POINTS);
    if (!lwi_town_survey(plan, points, LWI_SURVEY_POINTS, altitudes))
        return INFINITY;
    for (int i = 1; i < LWI_SURVEY_POINTS; i += 2) {
        steepest = LWI_MAX(steepest, fabs(altitudes[i] - last));
        last = altitudes[i];
    }
    way->altitude = last;
    return steepest * LWI_SURVEY_POINTS / 2 / lwi_flat_length(run);
}

static stretch best_way(lwi_planner *plan, const lwi_shoot *shoot, uint64_t key)
{
    static const double turns[] = {0, 0.25, -0.25, 0.55, -0.55, 0.9, -0.9};
    double wander = (lwi_uniform(key, 0) - 0.5) * lwi_lerp(0.5, 0.25, plan->urbanity);
    double length = BLOCK * (0.9 + 0.2 * lwi_uniform(key, 1));
    stretch best = {.cost = INFINITY};
    for (size_t i = 0; i < (shoot->road ? 2 * LWI_COUNT(turns) : 3); i++) {
        double turn = turns[i % LWI_COUNT(turns)], dislike = 0.25 * fabs(turn);
        if (dislike >= best.cost)
            continue;
        stretch way = {shoot->corner, (uint32_t)plan->corner_count,
                       .start = plan->corners[shoot->corner].at};
        /* A main street also tries a longer stride, which may clear the wall. */
        way.end = lwi_flat_step(way.start, lwi_flat_way(shoot->angle + wander + turn),
                                i < LWI_COUNT(turns) ? length : 1.35 * length);
        if (i < LWI_COUNT(turns))
            join_nearest(plan, &way);
        if (!has_room(plan, &way, shoot->road))
            continue;
        double grade = grade_of(plan, &way);
        way.cost = grade + dislike + (i < LWI_COUNT(turns) ? 0 : 0.05);
        if (grade <= (shoot->road ? MAIN_GRADE : LANE_GRADE) && way.cost < best.cost)
            best = way;
    }
    return best;
}

static void sprout(lwi_planner *plan, const stretch *way, uint32_t road, uint64_t key)
{
    lwi_flat run = lwi_flat_step(way->end, way->start, -1), at = way->end;
    double angle = lwi_atan2(run.y, run.x), onward = angle;
    if (road) {
        lwi_flat aim =
            lwi_flat_step(lwi_flat_way(angle), lwi_flat_way(plan->road_angles[road - 1]), 1.1);
        onward = lwi_atan2(aim.y, aim.x);
    }
    for (int side = -1; side <= 1; side++) {
        double heading = side ? angle + side * LWI_PI / 2 : onward;
        double far = lwi_flat_length(lwi_flat_step(at, lwi_flat_way(heading), BLOCK / 2));
        /* Where there is room, people would rather live along the road than behind it. */
        double reluctance =
            side ? lwi_uniform(key, 3 + side) * lwi_lerp(1.5, 0.3, plan->urbanity) : 0;
        bool pulled = road && !side;
        if (plan->wall > 0 && far > plan->wall)
            reluctance += 0.4;
        add_shoot(plan, (lwi_shoot){far * (reluctance + (pulled ? MAIN_PULL : 1)), heading, way->to,
                                    pulled ? road : 0});
    }
}

static void lay_street(lwi_planner *plan, const stretch *way, uint32_t road)
{
    lwi_flat run = lwi_flat_step(way->end, way->start, -1);
    double length = lwi_flat_length(run), width = (road ? 4.5 : 3) + 2 * plan->urbanity;
    lwi_lot paving = {middle_of(way),
                      {run.x / length, run.y / length},
                      .plot = {.width = width, .depth = length + width}};
    lwi_town_cell *cell = lwi_town_cell_at(plan, paving.at);
    plan->streets[plan->street_count++] =
        (lwi_street){{way->from, way->to}, road, cell->street, width, paving};
    cell->street = (uint32_t)plan->street_count;
}

void lwi_town_grow_streets(lwi_planner *plan, size_t count)
{
    while (plan->street_count < count && plan->shoot_count &&
           lwi_town_room(plan, &plan->streets, &plan->street_capacity, plan->street_count,
                         sizeof *plan->streets)) {
        lwi_shoot shoot = take_shoot(plan);
        uint64_t key = lwi_draw(plan->key, (uint64_t)plan->street_count << 24 ^ plan->shoot_count);
        stretch way = best_way(plan, &shoot, key);
        if (isinf(way.cost))
            continue;
        if (way.to == plan->corner_count) {
            add_corner(plan, way.end, way.altitude);
            sprout(plan, &way, shoot.road, key);
        }
        if (plan->status != LW_OK)
            return;
        lay_street(plan, &way, shoot.road);
    }
}

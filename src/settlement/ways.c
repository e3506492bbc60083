/* Ways worn by use, as in the active walker model of Helbing, Keltsch and Molnar (1997).
 *
 * Trips wear the steps between cells, wear makes a step easier, and an easier step draws the next
 * trips. So routes that run near each other merge. */
#include "settlement/settlement.h"

/* Trips a year that make each grade, and a bridge. Half as many keep one up. */
static const float grade_trips[] = {0, 12, 500, 3000};
#define BRIDGE_TRIPS 1500.0f
#define UPKEEP 0.5f

/* The share of its wear that a way keeps from one survey to the next. */
#define MEMORY 0.5f

/* By grade: what is left of the ground's effort, and the added effort of a metre of marsh. */
static const double grade_ease[] = {1, 0.72, 0.55, 0.4};
static const double marsh_effort[] = {4, 4, 1.2, 0.6};
#define CAUSEWAY_MARSH 0.25f

/* The gradient that doubles a laden cart's effort, and that beyond which a way zigzags. */
#define HARD_GRADIENT 0.09
#define ZIGZAG_GRADIENT 0.25

#define BRIDGE_EASE 0.08
#define SAILING_EFFORT 0.4 /* For each metre; ships keep to a known lane, at LANE_EASE of it. */
#define LANE_EASE 0.8
#define LOADING_EFFORT 1200.0 /* Metres. */
#define FROZEN_SEA (-8.0f)    /* The year's mean, in deg C. */

/* Metres a second on a level road, and under sail. */
#define WALKING_SPEED 1.4
#define SAILING_SPEED 2.5

uint32_t lwi_slot_back(const lw_settlement *s, uint32_t from, uint32_t to)
{
    lwi_ring ring = lwi_surface_ring(s->surface, to);
    uint32_t slot = 0;
    while (slot + 1 < ring.count && to + (uint32_t)ring.step[slot] != from)
        slot++;
    return slot;
}

static bool is_port(const lw_settlement *s, uint32_t cell)
{
    return (s->meanings[s->states[cell]].features & LW_TOWN_PORT) && !lwi_is_open_water(s, cell);
}

static bool is_navigable(const lw_settlement *s, uint32_t cell)
{
    return s->ground.water[cell] == LWI_SEA && s->ground.temperature[cell] > FROZEN_SEA;
}

/* A square grid's diagonal must not slip between two cells of a river, or of an isthmus. */
static bool cuts_a_corner(const lw_settlement *s, uint32_t cell, lwi_ring ring, uint32_t slot)
{
    if (s->surface->kind != LW_SURFACE_GRID || ring.border[slot] > 0)
        return false;
    const uint8_t *water = s->ground.water;
    uint32_t other = cell + (uint32_t)ring.step[slot], columns = s->surface->columns;
    uint32_t row = lwi_surface_row(s->surface, cell), far_row = lwi_surface_row(s->surface, other);
    uint32_t across = (far_row - row) * columns;
    uint8_t left = water[cell + across], right = water[other - across];
    if (water[cell] == LWI_SEA && water[other] == LWI_SEA)
        return left != LWI_SEA && right != LWI_SEA;
    return left != LWI_DRY && right != LWI_DRY;
}

static double fording(const lw_settlement *s, uint32_t cell, uint32_t grade)
{
    return s->fording[cell] * (grade && s->bridged[cell] ? BRIDGE_EASE : grade_ease[grade]);
}

/* In metres. */
static double walking_effort(const lw_settlement *s, uint32_t from, uint32_t to, double length,
                             uint32_t grade)
{
    const lwi_ground *ground = &s->ground;
    double rise = fabs((double)ground->elevation[from] - ground->elevation[to]);
    double gradient = rise * s->slope_scale / (length * s->stretch);
    double climb = gradient * LWI_MIN(gradient, ZIGZAG_GRADIENT) / (HARD_GRADIENT * HARD_GRADIENT);
    double footing = 0.5 * ((double)s->footing[from] + s->footing[to]);
    double marsh = 0.5 * ((double)ground->marsh[from] + ground->marsh[to]);
    double effort = (footing + climb) * grade_ease[grade] + marsh * marsh * marsh_effort[grade];
    /* Wading along a river is never eased, or it would become one long bridge. */
    bool wades = ground->water[from] == LWI_RIVER && ground->water[to] == LWI_RIVER;
    return length * (effort + (wades ? 0.7 : 0)) +
           0.5 * (fording(s, from, grade) + fording(s, to, grade));
}

static uint16_t price(const lw_settlement *s, uint32_t cell, lwi_ring ring, uint32_t slot)
{
    uint32_t other = cell + (uint32_t)ring.step[slot];
    uint32_t grade = lwi_roads_feed_back(s) ? s->grade[(size_t)cell * s->slots + slot] : 0;
    double length = 1 / (ring.reach[slot] * s->stretch), effort;
    if (cuts_a_corner(s, cell, ring, slot))
        return LWI_NO_STEP;
    if (!lwi_is_open_water(s, cell) && !lwi_is_open_water(s, other))
        effort = walking_effort(s, cell, other, length, grade);
    else if (is_navigable(s, cell) && is_navigable(s, other))
        effort = length * SAILING_EFFORT * (grade ? LANE_EASE : 1) * 0.5 *
                 ((double)s->footing[cell] + s->footing[other]);
    else if ((is_navigable(s, cell) && is_port(s, other)) ||
             (is_port(s, cell) && is_navigable(s, other)))
        effort = LOADING_EFFORT;
    else
        return LWI_NO_STEP;
    return (uint16_t)lwi_clamp(effort / s->effort_metres + 0.5, LWI_LEAST_STEP, LWI_MOST_STEP);
}

static void price_step(lw_settlement *s, uint32_t cell, lwi_ring ring, uint32_t slot)
{
    uint32_t other = cell + (uint32_t)ring.step[slot];
    uint16_t effort = price(s, cell, ring, slot);
    s->step_effort[(size_t)cell * s->slots + slot] = effort;
    s->step_effort[(size_t)other * s->slots + lwi_slot_back(s, cell, other)] = effort;
}

void lwi_ways_price_cell(lw_settlement *s, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    for (uint32_t slot = 0; slot < ring.count; slot++)
        price_step(s, cell, ring, slot);
}

void lwi_ways_price_all(lw_settlement *s)
{
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        for (uint32_t slot = 0; slot < ring.count; slot++)
            if (ring.step[slot] > 0)
                price_step(s, cell, ring, slot);
    }
}

uint32_t lwi_way_kind(const lw_settlement *s, uint32_t from, uint32_t to, uint32_t grade)
{
    const lwi_ground *ground = &s->ground;
    if (lwi_is_open_water(s, from) || lwi_is_open_water(s, to))
        return LW_WAY_SEA_LANE;
    if (ground->water[from] == LWI_RIVER || ground->water[to] == LWI_RIVER)
        return s->bridged[from] || s->bridged[to] ? LW_WAY_BRIDGE : LW_WAY_FORD;
    bool boggy = ground->marsh[from] + ground->marsh[to] > 2 * CAUSEWAY_MARSH;
    return boggy && grade >= LW_WAY_TRACK ? LW_WAY_CAUSEWAY : grade;
}

double lwi_way_speed(const lw_settlement *s, uint32_t cell, uint32_t slot)
{
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    uint32_t other = cell + (uint32_t)ring.step[slot];
    if (lwi_is_open_water(s, cell) || lwi_is_open_water(s, other))
        return SAILING_SPEED;
    double length = 1 / (ring.reach[slot] * s->stretch);
    double effort =
        walking_effort(s, cell, other, length, s->grade[(size_t)cell * s->slots + slot]);
    /* Effort counts a load's trouble as well as the time, which grows more slowly. */
    return WALKING_SPEED * sqrt(lwi_clamp(length * grade_ease[LW_WAY_ROAD] / effort, 0.01, 1));
}

void lwi_ways_fade(lw_settlement *s)
{
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        if (!s->trodden[cell])
            continue;
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        float *wear = s->wear + (size_t)cell * s->slots;
        for (uint32_t k = 0; k < ring.count; k++) {
            /* The sea keeps no trace. */
            bool at_sea =
                lwi_is_open_water(s, cell) || lwi_is_open_water(s, cell + (uint32_t)ring.step[k]);
            wear[k] = at_sea || wear[k] < 1 ? 0 : wear[k] * MEMORY;
        }
    }
}

void lwi_ways_tread(lw_settlement *s, uint32_t cell, uint32_t slot, float trips)
{
    uint32_t other = cell + (uint32_t)lwi_surface_ring(s->surface, cell).step[slot];
    bool at_sea = lwi_is_open_water(s, cell) || lwi_is_open_water(s, other);
    float *wear = &s->wear[(size_t)cell * s->slots + slot];
    *wear += at_sea ? trips : trips * (1 - MEMORY);
    s->wear[(size_t)other * s->slots + lwi_slot_back(s, cell, other)] = *wear;
    s->trodden[cell] = s->trodden[other] = 1;
}

/* The first step of the easiest route to the cell's town; LWI_MAX_RING at the route's end. */
static uint32_t step_home(const lw_settlement *s, const lwi_reach *reach, uint32_t cell,
                          lwi_ring ring)
{
    const uint16_t *steps = s->step_effort + (size_t)cell * s->slots;
    uint32_t best = LWI_MAX_RING, least = LWI_UNREACHED;
    for (uint32_t k = 0; k < ring.count; k++) {
        lwi_reach there = reach[cell + (uint32_t)ring.step[k]];
        if (there.town == reach[cell].town && there.effort < reach[cell].effort &&
            steps[k] != LWI_NO_STEP && there.effort + steps[k] < least) {
            least = there.effort + steps[k];
            best = k;
        }
    }
    return best;
}

bool lwi_ways_tread_home(lw_settlement *s, const lwi_reach *reach, uint32_t cell, float trips)
{
    for (bool sails = false;;) {
        sails |= lwi_is_open_water(s, cell);
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        uint32_t slot = step_home(s, reach, cell, ring);
        if (slot == LWI_MAX_RING)
            return sails;
        lwi_ways_tread(s, cell, slot, trips);
        cell += (uint32_t)ring.step[slot];
    }
}

static void regrade_step(lw_settlement *s, uint32_t cell, lwi_ring ring, uint32_t slot)
{
    size_t at = (size_t)cell * s->slots + slot;
    uint8_t grade = s->grade[at];
    while (grade < LW_WAY_ROAD && s->wear[at] >= grade_trips[grade + 1])
        grade++;
    while (grade > 0 && s->wear[at] < UPKEEP * grade_trips[grade])
        grade--;
    if (grade == s->grade[at])
        return;
    uint32_t other = cell + (uint32_t)ring.step[slot];
    s->grade[at] = s->grade[(size_t)other * s->slots + lwi_slot_back(s, cell, other)] = grade;
    price_step(s, cell, ring, slot);
    s->network_is_stale = true;
}

void lwi_ways_blaze(lw_settlement *s, uint32_t cell)
{
    for (;;) {
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        uint32_t slot = step_home(s, s->lands, cell, ring);
        if (slot == LWI_MAX_RING)
            return;
        lwi_ways_tread(s, cell, slot, grade_trips[LW_WAY_PATH] / (1 - MEMORY));
        regrade_step(s, cell, ring, slot);
        cell += (uint32_t)ring.step[slot];
    }
}

static void keep_bridge(lw_settlement *s, uint32_t cell, float traffic)
{
    bool wanted = traffic >= BRIDGE_TRIPS * (s->bridged[cell] ? UPKEEP : 1);
    if (wanted == s->bridged[cell])
        return;
    s->bridged[cell] = wanted;
    lwi_ways_price_cell(s, cell);
    /* A plank over a brook is no news. */
    if (wanted && (s->site[cell] & LW_SITE_RIVER))
        lwi_event_add(s, LW_SETTLEMENT_EVENT_BRIDGE, s->lands[cell].town, 0)->cell = cell;
}

void lwi_ways_regrade(lw_settlement *s)
{
    for (uint32_t cell = 0; cell < s->surface->count; cell++) {
        if (!s->trodden[cell])
            continue;
        lwi_ring ring = lwi_surface_ring(s->surface, cell);
        float traffic = 0;
        for (uint32_t slot = 0; slot < ring.count; slot++) {
            regrade_step(s, cell, ring, slot);
            traffic += 0.5f * s->wear[(size_t)cell * s->slots + slot];
        }
        s->trodden[cell] = traffic > 0;
        s->layers[LWI_TRAFFIC][cell] = lwi_roads_feed_back(s) ? traffic : 0;
        if (s->ground.water[cell] == LWI_RIVER)
            keep_bridge(s, cell, traffic);
    }
    s->network_is_stale = true;
}

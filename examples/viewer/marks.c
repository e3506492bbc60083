#include "marks.h"

#define SEARCH_POINTS 40000
#define SEARCH_SPACING 45.0 /* metres between them, so that they reach 5 km */
#define GOLDEN_ANGLE 2.399963229728653
#define FOREST_RADIUS 120.0 /* metres all round that must be wooded */

static bool outranks(const lw_realm_town *a, const lw_realm_town *b)
{
    return a->population > b->population || (a->population == b->population && a < b);
}

const lw_realm_town *town_of_rank(const realm *r, size_t rank)
{
    const lw_realm_town *last = NULL;
    for (size_t place = 0; place <= rank; place++) {
        const lw_realm_town *best = NULL;
        for (const lw_realm_town *t = r->towns.items; t < r->towns.items + r->towns.count; t++)
            if (t->population && (!last || outranks(last, t)) && (!best || outranks(t, best)))
                best = t;
        if (!best)
            return NULL;
        last = best;
    }
    return last;
}

vec first_mark(const realm *r)
{
    const lw_realm_town *town = town_of_rank(r, 0);
    lw_terrain_info info = {0};
    MUST(lw_terrain_get_info(r->has.terrain, &info, sizeof info));
    return realm_surface(r, town ? vec_at(town->position)
                                 : (vec){info.width / 2, 0, info.depth / 2 + info.radius});
}

static uint32_t water_at(const realm *r, vec position)
{
    lw_water_sample water = {0};
    MUST(lw_terrain_water(r->has.terrain, XYZ(position), 1, 0, &water));
    return water.kind;
}

static bool is_river(const realm *r, vec position)
{
    return water_at(r, position) == LW_WATER_RIVER;
}

static bool is_shore(const realm *r, vec position)
{
    uint32_t kind = water_at(r, position);
    return kind == LW_WATER_SEA || kind == LW_WATER_LAKE;
}

static bool is_forest(const realm *r, vec position)
{
    compass c = realm_compass(r, position);
    for (int i = 0; i < 7; i++) {
        vec near = vec_step(position, compass_direction(c, i, 0), i ? FOREST_RADIUS : 0);
        float light = 1;
        near = realm_surface(r, near);
        MUST(lw_flora_light(r->has.flora, XYZ(near), 1, NULL, &light, &error));
        if (light > 0.8f)
            return false;
    }
    return true;
}

/* Looks outward along a sunflower's spiral. */
static bool search(const realm *r, bool (*suits)(const realm *, vec), vec *mark)
{
    compass c = realm_compass(r, *mark);
    for (int i = 0; i < SEARCH_POINTS; i++) {
        vec position =
            vec_step(*mark, compass_direction(c, i * GOLDEN_ANGLE, 0),
                     SEARCH_SPACING * sqrt(i / HALF_TURN) * (1 + 4.0 * i / SEARCH_POINTS));
        if (suits(r, position)) {
            *mark = realm_surface(r, position);
            return true;
        }
    }
    return false;
}

static bool find_bridge(const realm *r, vec *mark)
{
    size_t count = 0;
    MUST(lw_realm_list_bridges(r->handle, NULL, sizeof(lw_realm_bridge), 0, &count));
    lw_realm_bridge *bridges = zeros(count, sizeof *bridges);
    MUST(lw_realm_list_bridges(r->handle, bridges, sizeof *bridges, count, &count));
    vec from = *mark;
    for (size_t i = 0; i < count; i++) {
        vec middle = vec_mix(vec_at(bridges[i].ends[0]), vec_at(bridges[i].ends[1]), 0.5);
        if (i == 0 || vec_distance(middle, from) < vec_distance(*mark, from))
            *mark = middle;
    }
    free(bridges);
    return count > 0;
}

static bool find_town(const realm *r, const char *name, vec *mark)
{
    vec from = *mark;
    bool found = false, ruin = strcmp(name, "ruin") == 0;
    for (const lw_realm_town *t = r->towns.items; t < r->towns.items + r->towns.count; t++) {
        if ((ruin ? t->market == 0 : strcmp(t->name, name) == 0) &&
            (!found || vec_distance(vec_at(t->position), from) < vec_distance(*mark, from))) {
            *mark = realm_surface(r, vec_at(t->position));
            found = true;
        }
    }
    return found;
}

bool find_mark(const realm *r, const char *what, vec *mark)
{
    if (strcmp(what, "forest") == 0)
        return search(r, is_forest, mark);
    if (strcmp(what, "river") == 0)
        return search(r, is_river, mark);
    if (strcmp(what, "shore") == 0)
        return search(r, is_shore, mark);
    return strcmp(what, "bridge") == 0 ? find_bridge(r, mark) : find_town(r, what, mark);
}

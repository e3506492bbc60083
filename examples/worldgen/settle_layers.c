/* The settlement as layers on the world's own cells, which may be finer than those it runs on. */
#include <stdlib.h>
#include <string.h>

#include "people.h"
#include "settle.h"

enum {
    LAND_STATE,
    LAND_USE,
    WAY,
    TOWN,
    TOWN_RANK,
    POPULATION,
    LAYER_COUNT
};

static const struct {
    const char *name;
    uint32_t type;
} LAYERS[LAYER_COUNT] = {
    {"land_state", LW_LAYER_U8}, {"land_use", LW_LAYER_U8},  {"way", LW_LAYER_U8},
    {"town", LW_LAYER_U32},      {"town_rank", LW_LAYER_U8}, {"population", LW_LAYER_F32},
};

bool settle_has_layer(const char *name)
{
    for (int i = 0; i < LAYER_COUNT; i++)
        if (strcmp(name, LAYERS[i].name) == 0)
            return true;
    return false;
}

/* Where ways meet, a cell has the last kind in the order of the LW_WAY_ numbers; but a bridge, a
 * ford or a causeway ends on dry ground, and a sea lane in its port. */
static void mark_ways(const people *p, uint8_t *kinds)
{
    const uint8_t *water = surface_layer(p->surface, "water", LW_LAYER_U8);
    for (const lw_settlement_way *way = p->ways; way < p->ways + p->way_count; way++) {
        for (uint32_t i = 0; i < way->cell_count; i++) {
            uint32_t cell = p->way_cells[way->first_cell + i], kind = way->kind;
            bool is_end = i == 0 || i + 1 == way->cell_count;
            uint8_t wet = water ? water[cell] : LW_WATER_NONE;
            if (is_end && kind == LW_WAY_SEA_LANE && wet != LW_WATER_SEA && wet != LW_WATER_LAKE)
                continue;
            if (is_end && kind > LW_WAY_ROAD && wet == LW_WATER_NONE)
                kind = way->grade;
            kinds[cell] = kind > kinds[cell] ? (uint8_t)kind : kinds[cell];
        }
    }
}

static void fill_cells(const world *w, const people *p, int layer, const uint8_t *kinds,
                       uint8_t *values)
{
    for (uint32_t i = 0; i < w->shape.cell_count; i++) {
        uint32_t cell = i;
        if (p->shape.cell_count != w->shape.cell_count) {
            double position[3];
            lw_surface_positions(w->surface, i, 1, position);
            lw_surface_locate(p->surface, position, 1, &cell, NULL);
        }
        uint8_t state = p->cells[cell];
        values[i] = layer == WAY        ? kinds[cell]
                    : layer == LAND_USE ? (uint8_t)p->states[state].land
                                        : state;
    }
}

/* A town is in one cell only, so that the people add up. */
static void fill_towns(const world *w, const people *p, int layer, void *values)
{
    for (const lw_settlement_town *town = p->towns; town < p->towns + p->info.living_count;
         town++) {
        uint32_t cell = 0;
        lw_surface_locate(w->surface, town->position, 1, &cell, NULL);
        if (layer == TOWN)
            ((uint32_t *)values)[cell] = people_town_number(p, town->id);
        else if (layer == TOWN_RANK)
            ((uint8_t *)values)[cell] = (uint8_t)town->rank;
        else
            ((float *)values)[cell] += (float)town->population;
    }
}

static bool add_layer(world *w, const people *p, int layer, const uint8_t *kinds, report *why)
{
    void *values = calloc(w->shape.cell_count, sizeof(uint32_t));
    if (!values)
        return FAIL(why, "out of memory for the layer %s", LAYERS[layer].name);
    if (layer < TOWN)
        fill_cells(w, p, layer, kinds, values);
    else
        fill_towns(w, p, layer, values);
    lw_error error;
    lw_status status =
        lw_surface_set_layer(lw_planet_edit_surface(w->planet), LAYERS[layer].name,
                             LAYERS[layer].type, values, w->shape.cell_count, &error);
    free(values);
    return succeeded(status, &error, why);
}

bool settle_add_layers(world *w, uint32_t *added, report *why)
{
    *added = 0;
    if (!world_is_settled(w))
        return true;
    people p;
    bool ok = people_read(w->settlement, &p, why);
    uint8_t *kinds = calloc(p.shape.cell_count, 1);
    ok = ok && (kinds || FAIL(why, "out of memory for the roads"));
    if (ok)
        mark_ways(&p, kinds);
    for (int i = 0; ok && i < LAYER_COUNT; i++) {
        lw_layer own;
        if (lw_surface_find_layer(w->surface, LAYERS[i].name, &own, sizeof own) == LW_OK)
            continue;
        ok = add_layer(w, &p, i, kinds, why);
        *added |= (uint32_t)ok << i;
    }
    free(kinds);
    people_free(&p);
    return ok;
}

void settle_remove_layers(world *w, uint32_t added)
{
    for (int i = 0; i < LAYER_COUNT; i++)
        if (added >> i & 1)
            lw_surface_remove_layer(lw_planet_edit_surface(w->planet), LAYERS[i].name, NULL);
}

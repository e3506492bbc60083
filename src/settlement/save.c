/* A settlement's section of a save. What follows from the ground, and the network that follows from
 * the worn steps, are worked out again on loading. */
#include "settlement/settlement.h"

#define TAG "SETL"
#define VERSION 1

/* Bounds on what a save may claim, far beyond what any history reaches. */
#define MOST_AMOUNT 1e20f
#define MOST_FORTUNE 20.0f
#define MOST_EFFORT 1000000000u

static void write_ways(lwi_writer *writer, const lw_settlement *s)
{
    lwi_write(writer, s->trodden, s->surface->count);
    lwi_write(writer, s->bridged, s->surface->count);
    for (size_t cell = 0; cell < s->surface->count; cell++)
        if (s->trodden[cell]) {
            lwi_write(writer, s->wear + cell * s->slots, s->slots * sizeof *s->wear);
            lwi_write(writer, s->grade + cell * s->slots, s->slots);
        }
}

static void write_object(lwi_writer *writer, const void *object)
{
    const lw_settlement *s = object;
    lwi_write_u64(writer, s->seed);
    lwi_write_u32(writer, s->flags);
    lwi_write_u32(writer, s->year);
    lwi_write_f64(writer, s->newcomers);
    lwi_surface_write(writer, s->surface);
    lwi_automaton_write(writer, s->automaton);
    lwi_write_u32(writer, s->town_count);
    lwi_write(writer, s->towns, s->town_count * sizeof *s->towns);
    lwi_write_u64(writer, s->event_count);
    lwi_write(writer, s->events, s->event_count * sizeof *s->events);
    lwi_write_u64(writer, s->census_count);
    lwi_write(writer, s->census, s->census_count * sizeof *s->census);
    lwi_write(writer, s->lands, s->surface->count * sizeof *s->lands);
    lwi_write(writer, s->catchments, s->surface->count * sizeof *s->catchments);
    write_ways(writer, s);
}

static bool within(float value, float least, float most)
{
    return value >= least && value <= most;
}

static bool town_is_sound(const lw_settlement *s, const lwi_town *town, uint32_t count)
{
    bool lives = town->rank != LW_RANK_RUIN;
    return town->cell < s->surface->count && !lwi_is_open_water(s, town->cell) &&
           !lwi_town_lives(s, s->town_at[town->cell]) && !town->name[LW_TOWN_NAME_SIZE - 1] &&
           !lwi_name_is_taken(s, town->name) && town->rank <= LW_RANK_CITY &&
           (town->parent == LWI_NO_TOWN || town->parent < count) &&
           (town->partner == LWI_NO_TOWN || town->partner < count) &&
           (town->features | town->own_features) < (lives ? 1u << LWI_FEATURES : 1) &&
           within(town->people, lives, LWI_MOST_PEOPLE) && within(town->peak, 0, LWI_MOST_PEOPLE) &&
           within(town->fortune, -MOST_FORTUNE, MOST_FORTUNE) &&
           within(town->field_reach, 0, MOST_AMOUNT) && within(town->trade, 0, MOST_AMOUNT) &&
           within(town->customers, 0, MOST_AMOUNT);
}

static lw_status read_towns(lwi_reader *reader, lw_settlement *s, lw_error *error)
{
    uint32_t count = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, count, sizeof *s->towns))
        return lwi_fail_damaged(reader, "the towns are cut short", error);
    LWI_TRY(lwi_towns_reserve(s, count, error));
    lwi_read(reader, s->towns, count * sizeof *s->towns);
    for (uint32_t town = 0; town < count; town++) {
        if (!town_is_sound(s, &s->towns[town], count))
            return lwi_fail_damaged(reader, "a town's record is impossible", error);
        s->town_at[s->towns[town].cell] = s->town_count++;
        lwi_name_enter(s, town);
    }
    return LW_OK;
}

static lw_status read_history(lwi_reader *reader, lw_settlement *s, lw_error *error)
{
    uint64_t events = lwi_read_u64(reader);
    if (!lwi_reader_has(reader, events, sizeof *s->events))
        return lwi_fail_damaged(reader, "the events are cut short", error);
    if (!lwi_grow(s->context, &s->events, &s->event_capacity, (size_t)events, sizeof *s->events))
        return lwi_fail_memory(error);
    s->event_count = (size_t)events;
    lwi_read(reader, s->events, s->event_count * sizeof *s->events);
    uint64_t heads = lwi_read_u64(reader);
    if (!lwi_reader_has(reader, heads, sizeof *s->census))
        return lwi_fail_damaged(reader, "the census is cut short", error);
    if (!lwi_grow(s->context, &s->census, &s->census_capacity, (size_t)heads, sizeof *s->census))
        return lwi_fail_memory(error);
    s->census_count = (size_t)heads;
    lwi_read(reader, s->census, s->census_count * sizeof *s->census);
    return LW_OK;
}

static bool read_reach(lwi_reader *reader, const lw_settlement *s, lwi_reach *reach)
{
    lwi_read(reader, reach, s->surface->count * sizeof *reach);
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        if (reach[cell].town == LWI_NO_TOWN
                ? reach[cell].effort != LWI_UNREACHED
                : reach[cell].town >= s->town_count || reach[cell].effort > MOST_EFFORT)
            return false;
    return true;
}

/* Tracing the network relies on each step being the same from both its ends. */
static bool step_is_sound(const lw_settlement *s, uint32_t cell, uint32_t slot)
{
    size_t at = (size_t)cell * s->slots + slot;
    lwi_ring ring = lwi_surface_ring(s->surface, cell);
    if (slot >= ring.count)
        return !s->grade[at] && s->wear[at] == 0;
    uint32_t other = cell + (uint32_t)ring.step[slot];
    size_t back = (size_t)other * s->slots + lwi_slot_back(s, cell, other);
    return s->grade[at] <= LW_WAY_ROAD && s->grade[at] == s->grade[back] &&
           within(s->wear[at], 0, MOST_AMOUNT) && s->wear[at] == s->wear[back] &&
           (s->wear[at] > 0 || !s->grade[at]);
}

static bool read_ways(lwi_reader *reader, lw_settlement *s)
{
    lwi_read(reader, s->trodden, s->surface->count);
    lwi_read(reader, s->bridged, s->surface->count);
    for (size_t cell = 0; cell < s->surface->count; cell++)
        if (s->trodden[cell]) {
            lwi_read(reader, s->wear + cell * s->slots, s->slots * sizeof *s->wear);
            lwi_read(reader, s->grade + cell * s->slots, s->slots);
        }
    for (uint32_t cell = 0; cell < s->surface->count; cell++)
        for (uint32_t slot = 0; s->trodden[cell] && slot < s->slots; slot++)
            if (!step_is_sound(s, cell, slot))
                return false;
    return true;
}

static lw_status read_land(lwi_reader *reader, lw_settlement *s, lw_error *error)
{
    LWI_TRY(lwi_surface_read(s->context, reader, &s->surface, error));
    LWI_TRY(lwi_automaton_read(s->context, reader, &s->automaton, error));
    if (lwi_automaton_surface(s->automaton)->count != s->surface->count ||
        s->surface->count > LW_SETTLEMENT_MAX_CELLS)
        return lwi_fail_damaged(reader, "the rules run on other cells", error);
    lw_error cause;
    if (lwi_rules_bind(s, &cause) != LW_OK)
        return lwi_fail_damaged(reader, cause.message, error);
    return lwi_settlement_equip(s, error);
}

static lw_status read_object(lwi_reader *reader, lw_settlement *s, lw_error *error)
{
    s->seed = lwi_read_u64(reader);
    s->flags = lwi_read_u32(reader);
    s->year = lwi_read_u32(reader);
    s->newcomers = lwi_read_f64(reader);
    if (s->flags > LW_SETTLEMENT_NO_ROAD_FEEDBACK || s->year > LW_SETTLEMENT_MAX_YEARS ||
        !(s->newcomers >= 0 && s->newcomers <= 100))
        return lwi_fail_damaged(reader, "a setting is out of range", error);
    LWI_TRY(read_land(reader, s, error));
    LWI_TRY(read_towns(reader, s, error));
    LWI_TRY(read_history(reader, s, error));
    if (!read_reach(reader, s, s->lands) || !read_reach(reader, s, s->catchments))
        return lwi_fail_damaged(reader, "a cell belongs to no town", error);
    if (!read_ways(reader, s))
        return lwi_fail_damaged(reader, "a way is impossible", error);
    LWI_TRY(lwi_reader_finish(reader, error));
    lwi_estates_count(s);
    lwi_ways_price_all(s);
    return lwi_network_rebuild(s, LW_NO_CELL, error);
}

lw_status lw_settlement_save(const lw_settlement *settlement, lw_archive *archive, const char *name,
                             lw_error *error)
{
    LWI_REQUIRE(settlement, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_object, settlement, error);
}

lw_status lw_settlement_load(lw_context *context, const lw_archive *archive, const char *name,
                             lw_settlement **settlement, lw_error *error)
{
    LWI_REQUIRE_OUT(settlement, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_settlement *s = lwi_alloc_zero(context, 1, sizeof *s);
    if (!s)
        return lwi_fail_memory(error);
    s->context = context;
    lw_status status = read_object(&reader, s, error);
    if (status == LW_OK)
        *settlement = s;
    else
        lw_settlement_destroy(s);
    return status;
}

uint64_t lw_settlement_hash(const lw_settlement *settlement)
{
    return settlement ? lwi_hash_object(write_object, settlement) : 0;
}

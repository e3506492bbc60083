/* Loading a circuit, which trusts nothing in the save. A check that fails gives
 * LW_ERROR_ARGUMENT, which becomes LW_ERROR_DAMAGED at the end. */
#include "circuit/save.h"
#include "core/sort.h"

#define SOUND(condition)                                                                           \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return LW_ERROR_ARGUMENT;                                                              \
    } while (0)

static bool is_name(const lwi_circuit_name name)
{
    return name[0] && !name[LW_MAX_NAME];
}

static bool within(double value, double most)
{
    return value >= 0 && value <= most;
}

static bool is_amount(int64_t amount)
{
    return amount >= 0 && amount <= LW_CIRCUIT_MAX_AMOUNT;
}

static bool is_block_or_none(const lw_circuit *circuit, uint32_t block)
{
    return block == LWI_NO_INDEX || lwi_ids_lives(&circuit->block_ids, block);
}

static lw_status read_type(lwi_reader *reader, lwi_revision *draft)
{
    lwi_block_type type = {0};
    lwi_read(reader, &type, LWI_SAVED_TYPE);
    SOUND(is_name(type.name) && type.port_count <= LW_CIRCUIT_MAX_PORTS &&
          type.modifier_count <= LW_CIRCUIT_MAX_PORTS &&
          type.integrator_count <= LW_CIRCUIT_MAX_PORTS && type.part_count <= LW_CIRCUIT_MAX_PORTS);
    lwi_read(reader, type.ports, type.port_count * sizeof *type.ports);
    lwi_read(reader, type.modifiers, type.modifier_count * sizeof *type.modifiers);
    lwi_read(reader, type.integrators, type.integrator_count * sizeof *type.integrators);
    for (uint32_t p = 0; p < type.port_count; p++)
        SOUND(is_name(type.ports[p].name));
    return lwi_revise_type(draft, &type);
}

/* A name that came twice would leave a table short. */
static lw_status read_content(lwi_reader *reader, lwi_revision *draft)
{
    lwi_circuit_content *content = &draft->content;
    for (uint32_t i = 0, count = lwi_read_u32(reader); i < count; i++) {
        lwi_circuit_name name = {0};
        lwi_read_text(reader, name, sizeof name);
        LWI_TRY(lwi_revise_plane(draft, name));
        SOUND(content->plane_count == i + 1);
        LWI_TRY(lwi_plane_read(reader, content->planes[i].plane, NULL));
    }
    for (uint32_t i = 0, count = lwi_read_u32(reader); i < count; i++) {
        lwi_circuit_fluid fluid;
        lwi_read(reader, &fluid, sizeof fluid);
        SOUND(is_name(fluid.name));
        LWI_TRY(lwi_revise_fluid(draft, &fluid));
        SOUND(content->fluid_count == i + 1);
    }
    for (uint32_t i = 0, count = lwi_read_u32(reader); i < count; i++) {
        LWI_TRY(read_type(reader, draft));
        SOUND(content->type_count == i + 1);
    }
    SOUND(content->type_count && content->types[0].function == LW_CIRCUIT_ACCOUNT);
    return LW_OK;
}

static lw_status check_block(const lw_circuit *circuit, const lwi_circuit_block *block)
{
    SOUND(block->type < circuit->content.type_count && is_block_or_none(circuit, block->parent));
    const lwi_block_type *type = &circuit->content.types[block->type];
    SOUND(within(block->scale, LW_CIRCUIT_MAX_NUMBER) && within(block->condition, 1) &&
          within(block->weather, LW_CIRCUIT_MAX_NUMBER) &&
          within(block->yield, LW_CIRCUIT_MAX_NUMBER) && within(block->activity, 1) &&
          within(block->season_shift, 1));
    SOUND(block->state <= (lwi_is_facility(type->function) ? LW_CIRCUIT_BANKRUPT : 0) &&
          block->limit <= LW_CIRCUIT_LIMIT_STATE);
    SOUND(block->limit_port < type->port_count ||
          (block->limit != LW_CIRCUIT_LIMIT_INPUT && block->limit != LW_CIRCUIT_LIMIT_OUTPUT));
    return LW_OK;
}

static lw_status check_affairs(const lw_circuit *circuit, const lwi_affairs *affairs)
{
    double books[sizeof affairs->books / sizeof(double)];
    memcpy(books, &affairs->books, sizeof books);
    for (size_t i = 0; i < LWI_COUNT(books); i++)
        SOUND(within(books[i], LWI_MAX_WEIGHT));
    for (size_t i = 0; i < LWI_RECORDS; i++)
        SOUND(affairs->records[i] >= 0 && affairs->records[i] <= LW_CIRCUIT_MAX_MONEY);
    SOUND(affairs->books.upkeep <= 1 && is_block_or_none(circuit, affairs->owner));
    lwi_disc disc = {{affairs->position[0], affairs->position[1], affairs->position[2]}, 1};
    LWI_TRY(lwi_plane_check_disc(&disc, NULL));
    return lwi_check_owner(circuit, affairs->owner, NULL);
}

static lw_status read_holdings(lwi_reader *reader, lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    LWI_TRY(lwi_check_parent(circuit, type->function, circuit->blocks[block].parent, NULL));
    lwi_place_block(circuit, block);
    lwi_read(reader, &circuit->affairs[block], LWI_SAVED_AFFAIRS);
    LWI_TRY(check_affairs(circuit, &circuit->affairs[block]));
    uint64_t money = lwi_read_u64(reader);
    SOUND(money <= LW_CIRCUIT_MAX_MONEY);
    circuit->money[block] = (int64_t)money;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port *port = lwi_port_at(circuit, block, p);
        lwi_read(reader, port, sizeof *port);
        SOUND(is_amount(port->stock) && is_amount(port->limit) && is_amount(port->flow) &&
              within(port->memory, LWI_MAX_WEIGHT) && within(port->price, LW_CIRCUIT_MAX_NUMBER) &&
              within(port->quality, LW_CIRCUIT_MAX_NUMBER) &&
              within(port->weight, (float)LWI_MAX_WEIGHT));
    }
    lwi_read(reader, circuit->discs + circuit->affairs[block].first_disc,
             (type->modifier_count + type->integrator_count) * sizeof *circuit->discs);
    return LW_OK;
}

static lw_status read_blocks(lwi_reader *reader, lw_circuit *circuit)
{
    lwi_ids *ids = &circuit->block_ids;
    uint32_t counts[LW_CIRCUIT_MAX_NAMES] = {0};
    LWI_TRY(lwi_ids_read(circuit->context, reader, ids, LW_CIRCUIT_MAX_COUNT, NULL));
    SOUND(lwi_reader_has(reader, ids->living, LWI_SAVED_BLOCK + LWI_SAVED_AFFAIRS));
    if (!lwi_reserve_blocks(circuit, ids->used))
        return LW_ERROR_MEMORY;
    for (uint32_t b = 0; b < ids->used; b++) {
        if (!lwi_ids_lives(ids, b))
            continue;
        lwi_read(reader, &circuit->blocks[b], LWI_SAVED_BLOCK);
        LWI_TRY(check_block(circuit, &circuit->blocks[b]));
        counts[circuit->blocks[b].type]++;
    }
    if (!lwi_reserve_pools(circuit, counts))
        return LW_ERROR_MEMORY;
    for (uint32_t b = 0; b < ids->used; b++) {
        if (lwi_ids_lives(ids, b))
            LWI_TRY(read_holdings(reader, circuit, b));
    }
    lwi_list_members(circuit);
    return LW_OK;
}

static lw_status read_links(lwi_reader *reader, lw_circuit *circuit)
{
    lwi_ids *ids = &circuit->link_ids;
    LWI_TRY(lwi_ids_read(circuit->context, reader, ids, LW_CIRCUIT_MAX_COUNT, NULL));
    LWI_TRY(lwi_reserve_links(circuit, 0, NULL));
    for (uint32_t l = 0; l < ids->used; l++) {
        if (!lwi_ids_lives(ids, l))
            continue;
        lwi_link link = {0};
        lwi_read(reader, &link, LWI_SAVED_LINK);
        SOUND(is_amount(link.flow) && lwi_ids_lives(&circuit->block_ids, link.block[0]) &&
              lwi_ids_lives(&circuit->block_ids, link.block[1]));
        LWI_TRY(lwi_check_link(circuit, &link, NULL));
        lwi_store_link(circuit, l, &link);
    }
    return LW_OK;
}

static lw_status read_discs(lwi_reader *reader, lw_circuit *circuit, lwi_loose_discs *discs)
{
    LWI_TRY(lwi_ids_read(circuit->context, reader, &discs->ids, LW_CIRCUIT_MAX_COUNT, NULL));
    if (!lwi_grow(circuit->context, &discs->at, &discs->capacity, discs->ids.used,
                  sizeof *discs->at))
        return LW_ERROR_MEMORY;
    for (uint32_t i = 0; i < discs->ids.used; i++) {
        lwi_loose_disc *disc = &discs->at[i];
        if (!lwi_ids_lives(&discs->ids, i))
            continue;
        lwi_read(reader, disc, sizeof *disc);
        SOUND(disc->plane < circuit->content.plane_count && disc->profile < LWI_PROFILE_COUNT &&
              is_block_or_none(circuit, disc->block));
    }
    return LW_OK;
}

/* Every use of a disc, as its index above its plane and kind. */
typedef struct disc_uses {
    const lw_circuit *circuit;
    uint64_t *items;
    size_t count;
    bool sound;
} disc_uses;

static void note_use(disc_uses *uses, uint32_t plane, bool modifier, uint32_t index)
{
    const lwi_plane *p = uses->circuit->content.planes[plane].plane;
    uses->sound &= (modifier ? lwi_plane_modifier_disc(p, index)
                             : lwi_plane_integrator_disc(p, index)) != NULL;
    uses->items[uses->count++] = (uint64_t)(2 * plane + modifier) << 32 | index;
}

static void note_uses(disc_uses *uses)
{
    const lw_circuit *circuit = uses->circuit;
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (!lwi_ids_lives(&circuit->block_ids, b))
            continue;
        const lwi_block_type *type = lwi_type_of(circuit, b);
        const uint32_t *disc = circuit->discs + circuit->affairs[b].first_disc;
        for (uint32_t i = 0; i < type->modifier_count; i++)
            note_use(uses, type->modifiers[i].plane, true, *disc++);
        for (uint32_t i = 0; i < type->integrator_count; i++)
            note_use(uses, type->integrators[i].plane, false, *disc++);
    }
    for (uint32_t modifier = 0; modifier < 2; modifier++) {
        const lwi_loose_discs *discs = modifier ? &circuit->modifiers : &circuit->integrators;
        for (uint32_t i = 0; i < discs->ids.used; i++) {
            if (lwi_ids_lives(&discs->ids, i))
                note_use(uses, discs->at[i].plane, modifier, discs->at[i].index);
        }
    }
}

/* Each disc must exist, and have one holder, who will remove it once. */
static lw_status check_discs(const lw_circuit *circuit)
{
    size_t count =
        circuit->discs_used + circuit->modifiers.ids.living + circuit->integrators.ids.living;
    disc_uses uses = {circuit, lwi_alloc(circuit->context, count, 2 * sizeof(uint64_t)), 0, true};
    if (!uses.items)
        return LW_ERROR_MEMORY;
    note_uses(&uses);
    for (uint32_t half = 0; half < 2; half++) {
        for (size_t i = 0; i < uses.count; i++)
            uses.items[i] = uses.items[i] << 32 | uses.items[i] >> 32;
        lwi_sort(uses.items, uses.items + count, uses.count);
    }
    for (size_t i = 1; i < uses.count; i++)
        uses.sound &= uses.items[i] != uses.items[i - 1];
    lwi_free(uses.items);
    return uses.sound ? LW_OK : LW_ERROR_ARGUMENT;
}

static lw_status check_balance(const lw_circuit *circuit)
{
    uint64_t held[LW_CIRCUIT_MAX_NAMES + 1][2] = {{0}};
    lwi_count_holdings(circuit, held);
    SOUND(held[0][1] == 0 && held[0][0] <= LW_CIRCUIT_MAX_MONEY && !circuit->money_tally.made[0]);
    for (uint32_t i = 0; i <= circuit->content.fluid_count; i++) {
        const lwi_tally *t = i ? &circuit->content.fluids[i - 1].tally : &circuit->money_tally;
        SOUND(held[i][0] == t->made[0] + t->added[0] - t->consumed[0] - t->taken[0]);
    }
    return LW_OK;
}

/* Says in `fault` what it was reading. */
static lw_status read_circuit(lwi_reader *reader, lw_circuit *circuit, const char **fault)
{
    circuit->beat = lwi_read_u64(reader);
    circuit->has_roads = lwi_read_u32(reader) != 0;
    lwi_read(reader, &circuit->money_tally, sizeof circuit->money_tally);
    lwi_revision draft;
    *fault = "its content is not valid";
    LWI_TRY(lwi_revise_begin(&draft, circuit, NULL));
    LWI_TRY(lwi_revise_finish(&draft, read_content(reader, &draft)));
    *fault = "a block is not valid";
    LWI_TRY(read_blocks(reader, circuit));
    *fault = "a link is not valid";
    LWI_TRY(read_links(reader, circuit));
    *fault = "a modifier or an integrator is not valid";
    LWI_TRY(read_discs(reader, circuit, &circuit->modifiers));
    LWI_TRY(read_discs(reader, circuit, &circuit->integrators));
    LWI_TRY(check_discs(circuit));
    *fault = "it does not balance";
    LWI_TRY(check_balance(circuit));
    *fault = "its length is wrong";
    return lwi_reader_finish(reader, NULL);
}

lw_status lw_circuit_load(lw_context *context, const lw_archive *archive, const char *name,
                          lw_circuit **circuit, lw_error *error)
{
    LWI_REQUIRE_OUT(circuit, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, LWI_CIRCUIT_TAG, LWI_CIRCUIT_VERSION, &reader, error));
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    lwi_read(&reader, (char *)&desc + sizeof desc.size, LWI_SAVED_DESC);
    const char *fault = "its calendar or its map is not valid";
    lw_circuit *loaded = NULL;
    lw_status status = lwi_circuit_new(context, &desc, &loaded, NULL);
    if (status == LW_OK)
        status = read_circuit(&reader, loaded, &fault);
    if (status == LW_OK) {
        *circuit = loaded;
        return LW_OK;
    }
    lw_circuit_destroy(loaded);
    return status == LW_ERROR_MEMORY ? lwi_fail_memory(error)
                                     : lwi_fail_damaged(&reader, fault, error);
}

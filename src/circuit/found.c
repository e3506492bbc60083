/* Adding blocks, with what they start with. */
#include "circuit/functions.h"
#include "core/random.h"

typedef struct newcomer {
    lw_circuit_block_desc desc;
    uint32_t type, parent, owner;
} newcomer;

void lw_circuit_block_desc_init(lw_circuit_block_desc *desc, size_t size)
{
    static const lw_circuit_block_desc defaults = {.built = 1, .scale = 1, .money = -1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status read_newcomer(const lw_circuit *circuit, const lw_circuit_block_desc *blocks,
                               size_t i, newcomer *n, lw_error *error)
{
    lw_circuit_block_desc *d = &n->desc;
    lw_circuit_block_desc_init(d, sizeof *d);
    LWI_TRY(lwi_circuit_read_item(d, sizeof *d, blocks, i, "lw_circuit_block_desc", error));
    LWI_TRY(lwi_find_block_type(&circuit->content, d->type, &n->type, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "parent", d->parent, &n->parent, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "owner", d->owner, &n->owner, error));
    LWI_TRY(lwi_check_parent(circuit, circuit->content.types[n->type].function, n->parent, error));
    LWI_TRY(lwi_check_owner(circuit, n->owner, error));
    LWI_TRY(lwi_check_range("built", d->built, 0, 1, error));
    LWI_TRY(lwi_check_number("scale", d->scale, error));
    LWI_TRY(lwi_check_range("filled", d->filled, 0, 1, error));
    LWI_TRY(lwi_check_range("season_shift", d->season_shift, 0, 1, error));
    if (d->money < -1)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "money is %lld; it must be -1 or more",
                        (long long)d->money);
    lwi_disc disc = {{d->position[0], d->position[1], d->position[2]}, 1};
    return lwi_plane_check_disc(&disc, error);
}

static bool reserve_planes(lw_circuit *circuit, const uint32_t *counts)
{
    const lwi_circuit_content *content = &circuit->content;
    for (uint32_t plane = 0; plane < content->plane_count; plane++) {
        uint64_t modifiers = 0, integrators = 0;
        for (uint32_t t = 0; t < content->type_count; t++) {
            const lwi_block_type *type = &content->types[t];
            for (uint32_t i = 0; counts[t] && i < type->modifier_count; i++)
                modifiers += type->modifiers[i].plane == plane ? counts[t] : 0;
            for (uint32_t i = 0; counts[t] && i < type->integrator_count; i++)
                integrators += type->integrators[i].plane == plane ? counts[t] : 0;
        }
        if (modifiers + integrators && !lwi_plane_reserve(content->planes[plane].plane,
                                                          (size_t)modifiers, (size_t)integrators))
            return false;
    }
    return true;
}

/* Gives in `money` what the descriptors state outright. */
static lw_status make_room(lw_circuit *circuit, const lw_circuit_block_desc *blocks, size_t count,
                           int64_t *money, lw_error *error)
{
    uint32_t counts[LW_CIRCUIT_MAX_NAMES] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) {
        newcomer n;
        LWI_TRY(read_newcomer(circuit, blocks, i, &n, error));
        const lwi_block_type *type = &circuit->content.types[n.type];
        counts[n.type]++;
        for (uint32_t part = 0; part < type->part_count; part++)
            counts[type->parts[part]]++;
        total += 1 + type->part_count;
        if (total > LW_CIRCUIT_MAX_COUNT - circuit->block_ids.living)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "there can be no more than %d blocks",
                            LW_CIRCUIT_MAX_COUNT);
        if (n.desc.money > LW_CIRCUIT_MAX_MONEY - lwi_money_supply(circuit) - *money)
            return lwi_fail(error, LW_ERROR_CAPACITY, "the world would have too much money");
        *money += LWI_MAX(n.desc.money, 0);
    }
    if (!lwi_ids_reserve(circuit->context, &circuit->block_ids, total) ||
        !lwi_reserve_blocks(circuit, lwi_ids_room(&circuit->block_ids, total)) ||
        !lwi_reserve_pools(circuit, counts) || !reserve_planes(circuit, counts))
        return lwi_fail_memory(error);
    return LW_OK;
}

static uint32_t phase_at(const double position[3])
{
    uint64_t hash = 0, bits;
    for (uint32_t axis = 0; axis < 3; axis++) {
        memcpy(&bits, &position[axis], sizeof bits);
        hash = lwi_draw(hash, bits);
    }
    return (uint32_t)hash;
}

static void join_parent(lw_circuit *circuit, uint32_t block, uint32_t parent)
{
    uint32_t *before = &circuit->affairs[parent].first_member;
    while (*before != LWI_NO_INDEX && *before > block)
        before = &circuit->affairs[*before].next_member;
    circuit->affairs[block].next_member = *before;
    *before = block;
}

static uint32_t store_block(lw_circuit *circuit, const newcomer *n)
{
    const lw_circuit_block_desc *d = &n->desc;
    uint32_t index = lwi_ids_take(&circuit->block_ids, d->key);
    circuit->blocks[index] = (lwi_circuit_block){.scale = lwi_bounded(d->scale),
                                                 .condition = 1,
                                                 .weather = 1,
                                                 .yield = 1,
                                                 .season_shift = lwi_port_number(d->season_shift),
                                                 .type = n->type,
                                                 .parent = n->parent,
                                                 .phase = phase_at(d->position),
                                                 .fresh = 1};
    circuit->affairs[index] =
        (lwi_affairs){.position = {d->position[0], d->position[1], d->position[2]},
                      .books = {.upkeep = 1,
                                .markup = 1,
                                .advertising = 1,
                                .progress = 1,
                                .effort = 1,
                                .usual = 1,
                                .appeal = 1,
                                .health = 1,
                                .market_share = 1,
                                .wage = 1,
                                .employment = 1,
                                .fed = 1},
                      .owner = n->owner,
                      .first_member = LWI_NO_INDEX,
                      .next_member = LWI_NO_INDEX};
    circuit->money[index] = 0;
    lwi_place_block(circuit, index);
    if (n->parent != LWI_NO_INDEX)
        join_parent(circuit, index, n->parent);
    return index;
}

static double usual_stock(const lwi_turn *turn, uint32_t p)
{
    const lwi_block_type *type = turn->type;
    const lwi_port_spec *spec = &type->ports[p];
    if (type->function == LW_CIRCUIT_HOME)
        return p == LWI_HOME_RESIDENTS ? spec->rate * turn->block->scale * LWI_UNIT : 0;
    if (!lwi_is_facility(type->function) || type->roles[p].pay > 0)
        return 0;
    return lwi_is_input(spec->kind) ? spec->rate * spec->days * turn->block->scale * LWI_UNIT
                                    : lwi_target_stock(turn, p);
}

static void open_ports(const lwi_turn *turn, double filled)
{
    const lwi_block_type *type = turn->type;
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *spec = &type->ports[p];
        double price = type->roles[p].price;
        /* Only people and what is relayed pass without limit; the rest is planned. */
        bool unlimited = type->function == LW_CIRCUIT_RELAY ||
                         (type->function == LW_CIRCUIT_HOUSEHOLDS && p < LWI_CLASS_LABOUR);
        *turn->ports[p] = (lwi_port){
            .stock = lwi_amount(usual_stock(turn, p) * filled + 0.5, LW_CIRCUIT_MAX_AMOUNT),
            .limit = unlimited ? LW_CIRCUIT_MAX_AMOUNT : 0,
            .memory = type->function == LW_CIRCUIT_WAREHOUSE ? lwi_bounded(price) : 1,
            .price = lwi_port_number(price),
            .quality = lwi_port_number(spec->quality),
            .weight = lwi_conductance(spec->resistance)};
        lwi_tally_add(lwi_tally_of(turn, p)->added, turn->ports[p]->stock);
    }
}

/* `allowance` is what may still be added without passing the world's limit. */
static void endow(lw_circuit *circuit, uint32_t block, double money, int64_t *allowance)
{
    int64_t amount = lwi_amount(money, *allowance);
    *allowance -= amount;
    lwi_move_money(circuit, LWI_NO_INDEX, block, amount);
}

/* Residents bring what they would earn while they spent it. */
static void bring_savings(const lwi_turn *turn, int64_t *allowance)
{
    lw_circuit *circuit = turn->circuit;
    uint32_t households =
        lwi_households_of(circuit, turn->block->parent, turn->type->ports[0].fluid);
    if (households == LWI_NO_INDEX)
        return;
    const lwi_block_type *type = lwi_type_of(circuit, households);
    double income = type->ports[LWI_CLASS_LABOUR].rate * type->roles[LWI_CLASS_LABOUR].pay;
    double people = (double)turn->ports[LWI_HOME_RESIDENTS]->stock;
    endow(circuit, households, people * income * lwi_going_wage(turn) * LWI_SPENDING_DAYS,
          allowance);
}

static uint32_t add_block(lw_circuit *circuit, const newcomer *n, int64_t *allowance)
{
    lwi_turn turn;
    uint32_t index = store_block(circuit, n);
    lwi_begin_turn(&turn, circuit, index);
    open_ports(&turn, n->desc.filled);
    lwi_set_block_state(&turn, LW_CIRCUIT_WORKING);
    lwi_plan_block(&turn);
    if (n->desc.money < 0) {
        endow(circuit, index, turn.books->capital, allowance);
    } else {
        lwi_move_money(circuit, LWI_NO_INDEX, index, n->desc.money);
    }
    if (turn.type->function == LW_CIRCUIT_HOME && n->desc.filled > 0)
        bring_savings(&turn, allowance);
    if (!n->desc.built && turn.type->build_days > 0 && lwi_is_facility(turn.type->function)) {
        turn.books->progress = 0;
        lwi_set_block_state(&turn, LW_CIRCUIT_BUILDING);
    }
    lwi_plan_block(&turn);
    lwi_place_discs(&turn);
    return index;
}

static void add_parts(lw_circuit *circuit, const newcomer *whole, uint32_t city, int64_t *allowance)
{
    const lwi_block_type *type = &circuit->content.types[whole->type];
    newcomer part = {whole->desc, 0, city, LWI_NO_INDEX};
    part.desc.money = -1;
    for (uint32_t i = 0; i < type->part_count; i++) {
        part.type = type->parts[i];
        add_block(circuit, &part, allowance);
    }
}

lw_status lw_circuit_add_blocks(lw_circuit *circuit, const lw_circuit_block_desc *blocks,
                                size_t count, uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    int64_t stated = 0;
    LWI_TRY(make_room(circuit, blocks, count, &stated, error));
    int64_t allowance = LW_CIRCUIT_MAX_MONEY - lwi_money_supply(circuit) - stated;
    for (size_t i = 0; i < count; i++) {
        newcomer n;
        LWI_TRY(read_newcomer(circuit, blocks, i, &n, error));
        uint32_t index = add_block(circuit, &n, &allowance);
        add_parts(circuit, &n, index, &allowance);
        if (ids)
            ids[i] = lwi_id_at(&circuit->block_ids, index);
    }
    return LW_OK;
}

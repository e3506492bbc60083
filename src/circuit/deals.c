/* The host's dealings in fluids. A deal is shared among all who sell the fluid at a place, and
 * each one's price moves along its curve as the deal goes on, so no round trip makes money. */
#include "circuit/functions.h"

/* So many need no memory, so a deal with one block cannot run out of it. */
#define FEW_STALLS LW_CIRCUIT_MAX_PORTS

/* A port that takes part. */
typedef struct stall {
    uint32_t block, port;
    int64_t stock, money;
    lwi_price_curve curve;
} stall;

typedef struct counter {
    const lw_circuit *circuit;
    uint32_t place, fluid;
    lwi_scratch scratch;
    stall *stalls;
    lwi_claim *claims;
    size_t count;
    stall few_stalls[FEW_STALLS];
    lwi_claim few_claims[FEW_STALLS];
} counter;

typedef bool stall_test(const lwi_block_type *type, uint32_t port);

static bool any_port(const lwi_block_type *type, uint32_t port)
{
    return port < type->port_count;
}

static bool sells(const lwi_block_type *type, uint32_t port)
{
    return type->ports[port].kind == LW_CIRCUIT_PULL_OUTPUT;
}

static bool sells_wholesale(const lwi_block_type *type, uint32_t port)
{
    return sells(type, port) && type->function != LW_CIRCUIT_STORE;
}

static bool keeps(const lwi_block_type *type, uint32_t port)
{
    return type->function == LW_CIRCUIT_HOME ? port == LWI_HOME_RESIDENTS : sells(type, port);
}

static void gather_block(counter *c, uint32_t block, stall_test *test)
{
    const lwi_block_type *type = lwi_type_of(c->circuit, block);
    if (c->circuit->blocks[block].state != LW_CIRCUIT_WORKING && test != any_port)
        return;
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (type->ports[p].fluid != c->fluid || !test(type, p))
            continue;
        if (c->stalls)
            c->stalls[c->count] = (stall){
                .block = block, .port = p, .stock = lwi_port_at(c->circuit, block, p)->stock};
        c->count++;
    }
}

static size_t gather(counter *c, stall_test *test)
{
    c->count = 0;
    gather_block(c, c->place, test);
    if (lwi_block_is(c->circuit, c->place, LW_CIRCUIT_CITY)) {
        LWI_EACH_MEMBER(c->circuit, c->place, member)
            gather_block(c, member, test);
    }
    return c->count;
}

/* Lists the ports that pass the first test, or if none does, the second. */
static lw_status open_counter(counter *c, uint64_t place, const char *fluid, stall_test *first,
                              stall_test *second, lw_error *error)
{
    LWI_TRY(lwi_find_block(c->circuit, "place", place, &c->place, error));
    LWI_TRY(lwi_find_fluid(&c->circuit->content, fluid, &c->fluid, error));
    stall_test *test = gather(c, first) ? first : second;
    if (!gather(c, test))
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "nothing there deals in \"%s\"", fluid);
    c->scratch.context = c->circuit->context;
    bool few = c->count <= FEW_STALLS;
    c->stalls = few ? c->few_stalls : lwi_scratch_alloc(&c->scratch, c->count, sizeof *c->stalls);
    c->claims = few ? c->few_claims : lwi_scratch_zero(&c->scratch, c->count, sizeof *c->claims);
    if (c->scratch.failed)
        return lwi_fail_memory(error);
    gather(c, test);
    return LW_OK;
}

static double size_of(const counter *c, const stall *s)
{
    const lwi_port_spec *spec = &lwi_type_of(c->circuit, s->block)->ports[s->port];
    return spec->rate * LWI_MAX(spec->days, 1) * c->circuit->blocks[s->block].scale + 1e-9;
}

/* Moves each stall's share in or out. */
static void move_goods(lw_circuit *circuit, const counter *c, bool in, double quality)
{
    lwi_tally *tally = &circuit->content.fluids[c->fluid].tally;
    for (size_t i = 0; i < c->count; i++) {
        lwi_turn turn;
        lwi_begin_turn(&turn, circuit, c->stalls[i].block);
        lwi_port *port = turn.ports[c->stalls[i].port];
        if (in)
            lwi_pour(port, c->claims[i].share, lwi_port_number(quality));
        else
            port->stock -= c->claims[i].share;
        lwi_tally_add(in ? tally->added : tally->taken, c->claims[i].share);
        lwi_plan_block(&turn);
    }
}

lw_status lw_circuit_add_fluid(lw_circuit *circuit, uint64_t place, const char *fluid,
                               int64_t amount, double quality, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    LWI_TRY(lwi_check_number("quality", quality, error));
    LWI_TRY(lwi_check_range("amount", (double)amount, -LW_CIRCUIT_MAX_AMOUNT, LW_CIRCUIT_MAX_AMOUNT,
                            error));
    bool in = amount > 0;
    counter c = {.circuit = circuit};
    lw_status status = open_counter(&c, place, fluid, in ? keeps : any_port, any_port, error);
    for (size_t i = 0; status == LW_OK && i < c.count; i++) {
        const stall *s = &c.stalls[i];
        /* People go back to where there is room, so taking and returning them changes little. */
        double room = (double)lwi_port_at(circuit, s->block, s->port)->limit / LWI_UNIT + 1e-9;
        double size = lwi_block_is(circuit, s->block, LW_CIRCUIT_HOME) ? room : size_of(&c, s);
        c.claims[i].cap = in ? LW_CIRCUIT_MAX_AMOUNT - s->stock : s->stock;
        c.claims[i].weight = in ? size : (double)s->stock;
    }
    if (status == LW_OK && lwi_share_out(in ? amount : -amount, c.claims, c.count, 0.5) > 0)
        status = lwi_fail(error, LW_ERROR_CAPACITY, "that place %s \"%s\"",
                          in ? "cannot hold so much" : "has too little", fluid);
    if (status == LW_OK)
        move_goods(circuit, &c, in, quality);
    lwi_scratch_free(&c.scratch);
    return status;
}

/* ---- Buying and selling ---- */

void lw_circuit_order_desc_init(lw_circuit_order_desc *desc, size_t size)
{
    static const lw_circuit_order_desc defaults = {.quality = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* The integral of the price while a stall's stock changes by `change`. */
static double worth_of(const stall *s, double change)
{
    const lwi_price_curve *curve = &s->curve;
    /* The mean of an inverse square is the geometric mean of its ends. */
    double scarcity = sqrt(lwi_scarcity((double)s->stock, curve->target) *
                           lwi_scarcity((double)s->stock + change, curve->target));
    return fabs(change) * (curve->base + curve->premium * scarcity);
}

static double money_for(const counter *c, const lw_circuit_order_desc *order, const stall *s,
                        int64_t amount)
{
    return order->sell ? floor(worth_of(s, (double)amount) * (1 - c->circuit->desc.spread))
                       : ceil(worth_of(s, -(double)amount));
}

static bool is_agreed(const counter *c, const lw_circuit_order_desc *order, const stall *s,
                      int64_t amount)
{
    double last = lwi_price_on(&s->curve, (double)(s->stock + (order->sell ? amount : -amount)));
    if (!order->sell)
        return order->limit == 0 || last <= order->limit;
    return last * (1 - c->circuit->desc.spread) >= order->limit &&
           money_for(c, order, s, amount) <= (double)c->circuit->money[s->block];
}

/* The most that one stall would deal. */
static int64_t most_agreed(const counter *c, const lw_circuit_order_desc *order, const stall *s)
{
    int64_t low = 0, high = order->sell ? LWI_MAX(s->curve.capacity - s->stock, 0) : s->stock;
    high = LWI_MIN(high, order->amount);
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (is_agreed(c, order, s, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Shares out `amount`, and gives whether the money for it is within `budget`. */
static bool try_amount(counter *c, const lw_circuit_order_desc *order, int64_t amount,
                       int64_t budget, lw_circuit_deal *deal)
{
    deal->amount = amount - lwi_share_out(amount, c->claims, c->count, 0.5);
    deal->money = 0;
    for (size_t i = 0; i < c->count; i++) {
        stall *s = &c->stalls[i];
        s->money = lwi_amount(money_for(c, order, s, c->claims[i].share),
                              order->sell ? c->circuit->money[s->block] : LW_CIRCUIT_MAX_MONEY);
        if (s->money > budget - deal->money || s->money == LW_CIRCUIT_MAX_MONEY)
            return false;
        deal->money += s->money;
    }
    return true;
}

static void survey(counter *c, const lw_circuit_order_desc *order, lw_circuit_deal *deal)
{
    double sizes = 0, bought = 0, qualities = 0;
    *deal = (lw_circuit_deal){0};
    for (size_t i = 0; i < c->count; i++) {
        stall *s = &c->stalls[i];
        lwi_turn turn;
        lwi_begin_turn(&turn, c->circuit, s->block);
        s->curve = lwi_price_curve_of(&turn, s->port);
        /* In this proportion every price moves alike. */
        double depth = s->curve.target + 3 * (double)s->stock, size = size_of(c, s);
        c->claims[i] = (lwi_claim){.cap = most_agreed(c, order, s), .weight = depth + 1};
        sizes += size;
        /* A harmonic mean, since buyers shun a seller who is far dearer than the rest. */
        bought += size / (lwi_price_on(&s->curve, (double)s->stock) + 1e-40);
        qualities += size * turn.ports[s->port]->quality;
        lwi_add_record(&deal->stock, s->stock);
    }
    deal->price = lwi_bounded(sizes / bought * (order->sell ? 1 - c->circuit->desc.spread : 1));
    deal->quality = order->sell ? order->quality : lwi_bounded(qualities / sizes);
}

static void haggle(counter *c, const lw_circuit_order_desc *order, int64_t budget,
                   lw_circuit_deal *deal)
{
    survey(c, order, deal);
    if (try_amount(c, order, order->amount, budget, deal))
        return;
    int64_t low = 0, high = order->amount - 1;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (try_amount(c, order, middle, budget, deal))
            low = middle;
        else
            high = middle - 1;
    }
    try_amount(c, order, low, budget, deal);
}

/* Summed over the amounts. */
static double quality_dealt(const counter *c)
{
    double sum = 0;
    for (size_t i = 0; i < c->count; i++)
        sum += (double)c->claims[i].share *
               lwi_port_at(c->circuit, c->stalls[i].block, c->stalls[i].port)->quality;
    return sum;
}

static lw_status strike_deal(counter *c, const lw_circuit_order_desc *given,
                             lw_circuit_order_desc *order, lw_circuit_deal *deal, lw_error *error)
{
    const lw_circuit *circuit = c->circuit;
    uint32_t account;
    lw_circuit_order_desc_init(order, sizeof *order);
    LWI_TRY(lwi_desc_read(order, sizeof *order, given, "lw_circuit_order_desc", error));
    LWI_TRY(lwi_check_range("sell", order->sell, 0, 1, error));
    LWI_TRY(lwi_check_range("amount", (double)order->amount, 0, LW_CIRCUIT_MAX_AMOUNT, error));
    LWI_TRY(lwi_check_number("limit", order->limit, error));
    LWI_TRY(lwi_check_number("quality", order->quality, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "account", order->account, &account, error));
    LWI_TRY(open_counter(c, order->place, order->fluid, sells_wholesale, sells, error));
    int64_t budget = order->sell      ? LW_CIRCUIT_MAX_MONEY
                     : order->account ? circuit->money[account]
                                      : LW_CIRCUIT_MAX_MONEY - lwi_money_supply(circuit);
    haggle(c, order, budget, deal);
    if (!order->sell && deal->amount > 0)
        deal->quality = lwi_bounded(quality_dealt(c) / (double)deal->amount);
    return LW_OK;
}

lw_status lw_circuit_quote(const lw_circuit *circuit, const lw_circuit_order_desc *order,
                           lw_circuit_deal *deal, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    LWI_REQUIRE(deal, error);
    counter c = {.circuit = circuit};
    lw_circuit_order_desc read;
    lw_status status = strike_deal(&c, order, &read, deal, error);
    lwi_scratch_free(&c.scratch);
    return status;
}

static void move_payments(lw_circuit *circuit, const counter *c, const lw_circuit_order_desc *order,
                          lw_circuit_deal *deal)
{
    uint32_t account = order->account ? (uint32_t)order->account : LWI_NO_INDEX;
    deal->money = 0;
    for (const stall *s = c->stalls; s < c->stalls + c->count; s++) {
        /* A block with two stalls may have promised the same money twice. */
        int64_t money = order->sell ? LWI_MIN(s->money, circuit->money[s->block]) : s->money;
        lwi_move_money(circuit, order->sell ? s->block : account, order->sell ? account : s->block,
                       money);
        deal->money += money;
    }
}

lw_status lw_circuit_trade(lw_circuit *circuit, const lw_circuit_order_desc *order,
                           lw_circuit_deal *deal, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    counter c = {.circuit = circuit};
    lw_circuit_order_desc read;
    lw_circuit_deal struck;
    lw_status status = strike_deal(&c, order, &read, &struck, error);
    if (status == LW_OK) {
        move_payments(circuit, &c, &read, &struck);
        move_goods(circuit, &c, read.sell, read.quality);
        if (deal)
            *deal = struck;
    }
    lwi_scratch_free(&c.scratch);
    return status;
}

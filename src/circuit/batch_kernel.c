/* The steps of recipe.c for a batch of plain recipes: port by port, with a block in each lane.
 * Amounts go up to 2^52, so doubles hold them exactly. */
#include "circuit/batch.h"
#include "core/simd_doubles.h"

#define EACH_VECTOR(batch, i) for (size_t i = 0; (i) < (batch)->padded; (i) += LWI_DOUBLE_LANES)

/* A limit and its port, as one number. */
#define CAUSE(limit, port) ((limit) + 256.0 * (port))

/* Ports are asked for so many ahead, where those of a later batch usually lie. */
#define PORTS_AHEAD (2 * LWI_RECIPE_BATCH)

typedef double lanes[LWI_RECIPE_BATCH];

typedef struct batch {
    const lwi_turn *turn;
    size_t count, padded; /* The last block fills the lanes between them. */
    lwi_circuit_block *blocks[LWI_RECIPE_BATCH];
    lwi_port *ports[LW_CIRCUIT_MAX_PORTS][LWI_RECIPE_BATCH];
    lanes scale, condition, full, output, run, cause, quality;
    lanes stocks[LW_CIRCUIT_MAX_PORTS];
    int64_t used[LW_CIRCUIT_MAX_PORTS][LWI_RECIPE_BATCH];
} batch;

static void gather(batch *b, const uint32_t *indexes)
{
    const lwi_turn *turn = b->turn;
    for (size_t i = 0; i < b->padded; i++) {
        lwi_circuit_block *block = &turn->circuit->blocks[indexes[LWI_MIN(i, b->count - 1)]];
        double full = lwi_full_beat(turn, block);
        b->blocks[i] = block;
        b->scale[i] = block->scale;
        b->full[i] = full;
        b->output[i] = full * lwi_yield_now(turn, block);
        b->condition[i] = block->condition;
    }
    for (uint32_t p = 0; p < turn->type->port_count; p++) {
        size_t kind = turn->type->roles[p].kind;
        lwi_port *ports = turn->circuit->pools[kind].at + turn->type->roles[p].slot;
        for (size_t i = 0; i < b->padded; i++) {
            b->ports[p][i] = &ports[b->blocks[i]->first[kind]];
            b->stocks[p][i] = (double)b->ports[p][i]->stock;
        }
    }
    EACH_VECTOR(b, i)
    {
        vd_store(b->run + i, vd_if_less(vd_set(0), vd_load(b->full + i), vd_set(1), vd_set(0)));
        vd_store(b->cause + i,
                 vd_if_less(vd_load(b->condition + i), vd_set(LWI_WORN_CONDITION),
                            vd_set(LW_CIRCUIT_LIMIT_CONDITION), vd_set(LW_CIRCUIT_LIMIT_NONE)));
        vd_store(b->quality + i, vd_set(0));
    }
}

/* As lwi_port_number(), but for the rounding to a float. */
LWI_INLINE vd port_number(vd x)
{
    vd most = vd_set(LW_CIRCUIT_MAX_NUMBER);
    return vd_if_less(vd_set(1 / LWI_MAX_WEIGHT), x, vd_min(x, most), vd_set(0));
}

LWI_INLINE void hold_back(batch *b, size_t i, vd share, vd cause)
{
    vd run = vd_load(b->run + i);
    vd_store(b->cause + i, vd_if_less(share, run, cause, vd_load(b->cause + i)));
    vd_store(b->run + i, vd_min(share, run));
}

static void allow_for_outputs(batch *b)
{
    const lwi_block_type *type = b->turn->type;
    const vd zero = vd_set(0), one = vd_set(1);
    EACH_VECTOR(b, i)
    {
        vd most = -one, roomiest = zero;
        for (uint32_t p = 0; p < type->port_count; p++) {
            const lwi_port_spec *spec = &type->ports[p];
            if (lwi_is_input(spec->kind))
                continue;
            vd full = spec->rate * vd_load(b->output + i);
            vd shelf = spec->rate * spec->days * vd_load(b->scale + i) * LWI_UNIT;
            vd share = 1 + (shelf - vd_load(b->stocks[p] + i)) / vd_if_less(zero, full, full, one);
            share = vd_if_less(zero, full, vd_max(share, zero), -one);
            roomiest = vd_if_less(most, share, vd_set(CAUSE(LW_CIRCUIT_LIMIT_OUTPUT, p)), roomiest);
            most = vd_max(share, most);
        }
        hold_back(b, i, vd_if_less(most, zero, one, most), roomiest);
    }
}

static void allow_for_input(batch *b, uint32_t p)
{
    const vd zero = vd_set(0), one = vd_set(1), cause = vd_set(CAUSE(LW_CIRCUIT_LIMIT_INPUT, p));
    double rate = b->turn->type->ports[p].rate;
    EACH_VECTOR(b, i)
    {
        vd need = rate * vd_load(b->full + i), stock = vd_load(b->stocks[p] + i);
        vd share = vd_if_less(stock, need, stock / vd_if_less(stock, need, need, one), one);
        vd forgiven = vd_if_less(zero, stock, stock + 1, zero);
        hold_back(b, i, vd_if_less(need * vd_load(b->run + i), forgiven, one, share), cause);
    }
}

/* Also orders for the next beat. */
static void use_input(batch *b, uint32_t p)
{
    const lwi_turn *turn = b->turn;
    const lwi_port_spec *spec = &turn->type->ports[p];
    double cover = 1 + spec->days / turn->days, dither = turn->dither;
    lanes used, order;
    EACH_VECTOR(b, i)
    {
        vd full = vd_load(b->full + i), stock = vd_load(b->stocks[p] + i);
        vd use = vd_min(spec->rate * (full * vd_load(b->run + i)) + dither, stock);
        vd nearest = vd_round(use);
        use = vd_if_less(use, nearest, nearest - 1, nearest);
        vd want = spec->rate * full * cover - (stock - use);
        vd_store(used + i, use);
        vd_store(order + i, vd_clamp(want + dither, 0, (double)LW_CIRCUIT_MAX_AMOUNT));
    }
    for (size_t i = 0, count = LWI_MIN(b->count, b->padded); i < count; i++) {
        lwi_port *port = b->ports[p][i];
        LWI_PREFETCH_AHEAD(port, PORTS_AHEAD);
        b->used[p][i] = (int64_t)used[i];
        port->stock -= b->used[p][i];
        port->limit = (int64_t)order[i];
        b->quality[i] += port->quality;
    }
}

static void make_output(batch *b, uint32_t p, double inputs)
{
    const lwi_turn *turn = b->turn;
    const lwi_port_spec *spec = &turn->type->ports[p];
    lanes made, quality;
    EACH_VECTOR(b, i)
    {
        vd amount = spec->rate * vd_load(b->output + i) * vd_load(b->run + i) + turn->dither;
        vd room = (double)LW_CIRCUIT_MAX_AMOUNT - vd_load(b->stocks[p] + i);
        vd worth = spec->quality * (inputs > 0 ? vd_load(b->quality + i) / inputs : vd_set(1));
        vd_store(made + i, vd_min(amount, room));
        vd_store(quality + i, port_number(worth));
    }
    uint32_t twin = turn->type->roles[p].twin;
    int64_t total = 0;
    for (size_t i = 0, count = LWI_MIN(b->count, b->padded); i < count; i++) {
        lwi_port *port = b->ports[p][i];
        LWI_PREFETCH_AHEAD(port, PORTS_AHEAD);
        int64_t amount = (int64_t)made[i];
        if ((float)quality[i] == port->quality)
            port->stock += amount;
        else
            lwi_pour(port, amount, (float)quality[i]);
        port->limit = port->stock;
        if (twin != LWI_NO_INDEX) {
            int64_t passed = LWI_MIN(amount, b->used[twin][i]);
            b->used[twin][i] -= passed;
            amount -= passed;
        }
        total += amount;
    }
    lwi_tally_add(lwi_tally_of(turn, p)->made, total);
}

static void tally_input(const batch *b, uint32_t p)
{
    int64_t total = 0;
    for (size_t i = 0, count = LWI_MIN(b->count, b->padded); i < count; i++)
        total += b->used[p][i];
    lwi_tally_add(lwi_tally_of(b->turn, p)->consumed, total);
}

static void report(const batch *b)
{
    lanes activity;
    EACH_VECTOR(b, i)
    vd_store(activity + i, port_number(vd_load(b->run + i) * vd_load(b->condition + i)));
    for (size_t i = 0, count = LWI_MIN(b->count, b->padded); i < count; i++) {
        lwi_circuit_block *block = b->blocks[i];
        LWI_PREFETCH_AHEAD(block, PORTS_AHEAD);
        int32_t cause = (int32_t)b->cause[i];
        block->limit = (uint8_t)cause;
        block->limit_port = (uint8_t)(cause >> 8);
        block->activity = (float)activity[i];
    }
}

static void run(const lwi_turn *turn, const uint32_t *blocks, size_t count)
{
    const lwi_block_type *type = turn->type;
    uint32_t ports[2][LW_CIRCUIT_MAX_PORTS], *outputs = ports[0], *inputs = ports[1];
    uint32_t counts[2] = {0};
    for (uint32_t p = 0; p < type->port_count; p++) {
        bool input = lwi_is_input(type->roles[p].kind);
        ports[input][counts[input]++] = p;
    }
    batch b;
    b.turn = turn;
    b.count = count;
    b.padded = (count + LWI_DOUBLE_LANES - 1) / LWI_DOUBLE_LANES * LWI_DOUBLE_LANES;
    gather(&b, blocks);
    allow_for_outputs(&b);
    for (uint32_t i = 0; i < counts[1]; i++)
        allow_for_input(&b, inputs[i]);
    for (uint32_t i = 0; i < counts[1]; i++)
        use_input(&b, inputs[i]);
    for (uint32_t i = 0; i < counts[0]; i++)
        make_output(&b, outputs[i], counts[1]);
    for (uint32_t i = 0; i < counts[1]; i++)
        tally_input(&b, inputs[i]);
    report(&b);
}

const lwi_recipe_kernels LWI_KERNEL(lwi_recipe_batches) = {run};

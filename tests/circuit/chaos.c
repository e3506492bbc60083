/* Random circuits under random changes. The test keeps its own count of what the host did. */
#include "rig.h"

#define SLOTS 40
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct chaos {
    lw_circuit *circuit;
    uint64_t seed, draws;
    uint64_t blocks[SLOTS], city, world;
    size_t done[10]; /* Changes that succeeded, by kind. */
} chaos;

static const char *const types[] = {"field",     "eater",   "quern", "silo",    "spring",
                                    "drain",     "pipe",    "wild",  "farm",    "mill",
                                    "warehouse", "grocery", "park",  "account", "lower class home"};
static const char *const fluids[] = {"corn", "water", "grain", "food", "lower class"};

static uint32_t pick(chaos *c, size_t count)
{
    return (uint32_t)(lw_random(c->seed, 0, c->draws++) % count);
}

/* Mostly ordinary, now and then tiny or huge. */
static double magnitude(chaos *c)
{
    static const double scales[] = {0, 1e-7, 1e15, 1e9, 1, 1, 1, 1, 1, 1, 1, 1, 9, 9, 9, 99};
    double scale = scales[pick(c, COUNT(scales))];
    return scale * test_chance(c->seed, c->draws++);
}

static int32_t run_wild(void *user, const uint64_t *blocks, size_t count, lw_circuit_port *ports,
                        uint32_t port_count)
{
    (void)user;
    for (size_t i = 0; i < count * port_count; i++) {
        uint64_t bits = lw_random(blocks[i / port_count], i, (uint64_t)ports[i].stock);
        ports[i].stock = (int64_t)bits >> bits % 64;
        ports[i].limit = (int64_t)(bits << 8) >> bits % 61;
        ports[i].price = bits % 7 ? (double)(bits % 5) - 1 : NAN;
        ports[i].resistance = bits % 11 ? (double)(bits % 3) : INFINITY;
    }
    return 0;
}

static lw_status replace_block(chaos *c, uint64_t *slot)
{
    if (*slot)
        lw_circuit_remove(c->circuit, slot, 1, NULL);
    const char *type = types[pick(c, COUNT(types))];
    lw_circuit_block_desc desc = block_desc(type, magnitude(c));
    desc.parent =
        pick(c, 3) && strcmp(type, "pipe") != 0 && strcmp(type, "account") != 0 ? c->city : 0;
    desc.filled = pick(c, 2);
    desc.built = pick(c, 8) > 0;
    desc.money = pick(c, 1000) * UNIT;
    desc.position[0] = pick(c, 2000);
    return lw_circuit_add_blocks(c->circuit, &desc, 1, slot, NULL);
}

static lw_status link_to_any(chaos *c, uint64_t from)
{
    lw_status status = LW_ERROR_ARGUMENT;
    for (int tries = 0; tries < 20 && status != LW_OK; tries++) {
        lw_circuit_link_desc link = link_desc(from, c->blocks[pick(c, SLOTS)]);
        link.from_rank = pick(c, 3);
        link.to_rank = pick(c, 3);
        link.transport = pick(c, 3) ? 0 : magnitude(c);
        link.max_price = pick(c, 5) ? INFINITY : magnitude(c);
        status = lw_circuit_add_links(c->circuit, &link, 1, NULL, NULL);
    }
    return status;
}

static lw_status unlink_one(chaos *c, uint64_t block)
{
    lw_circuit_link links[64];
    size_t count = 0;
    if (lw_circuit_list_links(c->circuit, block, links, sizeof *links, 64, &count) != LW_OK ||
        !count)
        return LW_ERROR_NOT_FOUND;
    return lw_circuit_remove(c->circuit, &links[pick(c, count)].id, 1, NULL);
}

/* The fluid that the host moves must be what the circuit then holds more or less of. */
static lw_status deal(chaos *c, uint64_t place, bool paid)
{
    const char *fluid = fluids[pick(c, COUNT(fluids))];
    uint32_t in = pick(c, 2);
    lw_circuit_deal done = {.amount = (int64_t)fmin(magnitude(c) * UNIT, LW_CIRCUIT_MAX_AMOUNT)};
    lw_circuit_order_desc order = order_for(place, fluid, done.amount, in);
    order.account = c->blocks[pick(c, SLOTS)];
    uint64_t before = balance_of(c->circuit, fluid).held[0];
    lw_status status = paid ? lw_circuit_trade(c->circuit, &order, &done, NULL)
                            : lw_circuit_add_fluid(c->circuit, place, fluid,
                                                   in ? done.amount : -done.amount, 2, NULL);
    int64_t change = status != LW_OK ? 0 : in ? done.amount : -done.amount;
    EXPECT(balance_of(c->circuit, fluid).held[0] == before + (uint64_t)change);
    return status;
}

static lw_status change(chaos *c, uint32_t kind)
{
    uint64_t *slot = &c->blocks[pick(c, SLOTS)];
    double value = magnitude(c);
    switch (kind) {
    case 0:
        return replace_block(c, slot);
    case 1:
    case 2:
        return link_to_any(c, *slot);
    case 3:
        return unlink_one(c, *slot);
    case 4:
    case 5:
        return deal(c, pick(c, 2) ? *slot : c->city, kind == 4);
    case 6:
        return lw_circuit_adjust(c->circuit, pick(c, LW_CIRCUIT_STRENGTH), slot, &value, 1, NULL);
    case 7:
        return lw_circuit_pay(c->circuit, 0, *slot, (int64_t)fmin(value * UNIT, 1e15), NULL);
    case 8:
        return lw_circuit_set_port(c->circuit, *slot, fluids[pick(c, 2)], value, pick(c, 3), NULL);
    default:
        if (pick(c, 40) == 0 && lw_circuit_remove(c->circuit, &c->city, 1, NULL) == LW_OK)
            c->city = add_at(c->circuit, "city", 1, c->world, 0, 0);
        return lw_circuit_connect(c->circuit, NULL, NULL);
    }
}

/* Counts through the records of single blocks, and not through the balance's own count. */
static void expect_holdings(const chaos *c)
{
    static lw_circuit_block blocks[2 * SLOTS];
    size_t count, ports;
    uint64_t money = 0, corn = 0;
    EXPECT_OK(lw_circuit_list_blocks(c->circuit, 0, blocks, sizeof *blocks, COUNT(blocks), &count));
    for (size_t i = 0; i < count; i++) {
        EXPECT(blocks[i].money >= 0);
        money += (uint64_t)blocks[i].money;
        EXPECT_OK(lw_circuit_list_ports(c->circuit, blocks[i].id, NULL, 0, &ports));
        for (uint32_t p = 0; p < ports; p++) {
            lw_circuit_port port = port_of(c->circuit, blocks[i].id, p);
            EXPECT(port.stock >= 0 && port.stock <= LW_CIRCUIT_MAX_AMOUNT && port.flow >= 0);
            corn += strcmp(port.fluid, "corn") == 0 ? (uint64_t)port.stock : 0;
        }
    }
    EXPECT(money == balance_of(c->circuit, "money").held[0]);
    EXPECT(corn == balance_of(c->circuit, "corn").held[0]);
}

/* Gives the last hash. With `saving`, it goes on from a save every so often. */
static uint64_t run_chaos(uint64_t seed, uint32_t beats, bool saving)
{
    chaos c = {.circuit = rig(seed % 2 ? 1 : 24), .seed = seed};
    read_json(c.circuit,
              "{\"types\": [{\"name\": \"wild\", \"function\": \"callback\", \"ports\": ["
              "{\"fluid\": \"corn\"}, {\"kind\": \"pull output\", \"fluid\": \"corn\"},"
              "{\"kind\": \"push input\", \"fluid\": \"water\"},"
              "{\"kind\": \"push output\", \"fluid\": \"water\"}]}]}");
    c.world = add(c.circuit, "world", 1);
    c.city = add_at(c.circuit, "city", 1, c.world, 0, 0);
    for (uint32_t i = 0; i < SLOTS; i++)
        replace_block(&c, &c.blocks[i]);
    for (uint32_t beat = 0; beat < beats; beat++) {
        uint32_t kind = pick(&c, COUNT(c.done));
        c.done[kind] += change(&c, kind) == LW_OK;
        if (saving && beat % 97 == 0) {
            lw_circuit *copy = copy_by_saving(c.circuit);
            lw_circuit_destroy(c.circuit);
            c.circuit = copy;
        }
        EXPECT_OK(lw_circuit_bind(c.circuit, "wild", run_wild, NULL, &test_error));
        step(c.circuit, 1);
        expect_balance(c.circuit);
        if (beat % 50 == 0)
            expect_holdings(&c);
    }
    for (size_t kind = 0; kind < COUNT(c.done); kind++)
        EXPECT(c.done[kind] > beats / 500, "changes of kind %d hardly ever succeed", (int)kind);
    uint64_t hash = lw_circuit_hash(c.circuit);
    lw_circuit_destroy(c.circuit);
    return hash;
}

TEST(everything_balances_over_ten_thousand_beats_of_random_changes)
{
    run_chaos(0, 10000, false);
}

TEST(saving_loading_and_stepping_equals_stepping)
{
    EXPECT(run_chaos(1, 2000, true) == run_chaos(1, 2000, false));
}

LONG_TEST(many_random_circuits_balance_and_survive_saves)
{
    for (uint64_t seed = 2; seed < 14; seed++)
        EXPECT(run_chaos(seed, 10000, true) == run_chaos(seed, 10000, false));
}

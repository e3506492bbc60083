#include "rig.h"

#define MOST 128

/* Each handles one unit a day at size 1. */
static const char types[] =
    "{\"fluids\": [{\"name\": \"corn\"}, {\"name\": \"flour\"}, {\"name\": \"water\"}],"
    " \"types\": ["
    "  {\"name\": \"field\", \"ports\": [{\"kind\": \"pull output\", \"fluid\": \"corn\", "
    "\"rate\": 1}]},"
    "  {\"name\": \"eater\", \"ports\": [{\"fluid\": \"corn\", \"rate\": 1}]},"
    "  {\"name\": \"quern\", \"ports\": [{\"fluid\": \"corn\", \"rate\": 1},"
    "    {\"kind\": \"pull output\", \"fluid\": \"flour\", \"rate\": 0.5, \"days\": 3}]},"
    "  {\"name\": \"silo\", \"function\": \"warehouse\", \"ports\": [{\"fluid\": \"corn\", "
    "\"rate\": 10},"
    "    {\"kind\": \"pull output\", \"fluid\": \"corn\", \"rate\": 1, \"days\": 400}]},"
    "  {\"name\": \"spring\", \"ports\": [{\"kind\": \"push output\", \"fluid\": \"water\", "
    "\"rate\": 1}]},"
    "  {\"name\": \"drain\", \"ports\": [{\"kind\": \"push input\", \"fluid\": \"water\", "
    "\"rate\": 1}]},"
    "  {\"name\": \"pipe\", \"function\": \"relay\", \"ports\": ["
    "    {\"kind\": \"push input\", \"fluid\": \"water\"},"
    "    {\"kind\": \"push output\", \"fluid\": \"water\"}]}]}";

lw_circuit *rig(int hours)
{
    return rig_in(NULL, hours);
}

lw_circuit *rig_in(lw_context *context, int hours)
{
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.beat_length *= hours;
    lw_circuit *circuit;
    EXPECT_OK(lw_circuit_create(context, &desc, &circuit, &test_error));
    read_json(circuit, types);
    return circuit;
}

void read_json(lw_circuit *circuit, const char *text)
{
    EXPECT_OK(lw_circuit_read_json(circuit, text, strlen(text), &test_error));
}

void step(lw_circuit *circuit, uint32_t beats)
{
    EXPECT_OK(lw_circuit_step(circuit, beats, &test_error));
}

lw_circuit_block_desc block_desc(const char *type, double scale)
{
    lw_circuit_block_desc desc;
    lw_circuit_block_desc_init(&desc, sizeof desc);
    desc.type = type;
    desc.scale = scale;
    return desc;
}

uint64_t add_desc(lw_circuit *circuit, lw_circuit_block_desc desc)
{
    uint64_t id;
    EXPECT_OK(lw_circuit_add_blocks(circuit, &desc, 1, &id, &test_error));
    return id;
}

uint64_t add(lw_circuit *circuit, const char *type, double scale)
{
    return add_desc(circuit, block_desc(type, scale));
}

uint64_t add_at(lw_circuit *circuit, const char *type, double scale, uint64_t city, double x,
                double z)
{
    lw_circuit_block_desc desc = block_desc(type, scale);
    desc.parent = city;
    desc.filled = 1;
    desc.position[0] = x;
    desc.position[2] = z;
    return add_desc(circuit, desc);
}

uint64_t add_town(lw_circuit *circuit, town_plan plan)
{
    uint64_t city;
    plan.homes += !plan.homes;
    plan.copies += !plan.copies;
    plan.width = plan.width > 0 ? plan.width : 3000;
    EXPECT_OK(town_found(circuit, &plan, &city, &test_error));
    return city;
}

uint64_t find(const lw_circuit *circuit, uint64_t city, const char *type)
{
    static lw_circuit_block blocks[MOST];
    size_t count, i = 0;
    EXPECT_OK(lw_circuit_list_blocks(circuit, city, blocks, sizeof *blocks, MOST, &count));
    while (i < count && strcmp(blocks[i].type, type) != 0)
        i++;
    EXPECT(i < count, "no %s", type);
    return blocks[i].id;
}

lw_circuit_link_desc link_desc(uint64_t from, uint64_t to)
{
    lw_circuit_link_desc desc;
    lw_circuit_link_desc_init(&desc, sizeof desc);
    desc.from = from;
    desc.to = to;
    return desc;
}

uint64_t join_desc(lw_circuit *circuit, lw_circuit_link_desc desc)
{
    uint64_t id;
    EXPECT_OK(lw_circuit_add_links(circuit, &desc, 1, &id, &test_error));
    return id;
}

uint64_t join(lw_circuit *circuit, uint64_t from, uint64_t to, uint32_t from_rank, uint32_t to_rank)
{
    lw_circuit_link_desc desc = link_desc(from, to);
    desc.from_rank = from_rank;
    desc.to_rank = to_rank;
    return join_desc(circuit, desc);
}

void connect_all(lw_circuit *circuit, uint32_t neighbours)
{
    lw_circuit_connect_desc desc;
    lw_circuit_connect_desc_init(&desc, sizeof desc);
    desc.neighbours = neighbours;
    EXPECT_OK(lw_circuit_connect(circuit, &desc, &test_error));
}

void set(lw_circuit *circuit, uint32_t setting, uint64_t id, double value)
{
    EXPECT_OK(lw_circuit_adjust(circuit, setting, &id, &value, 1, &test_error));
}

lw_circuit_block block_of(const lw_circuit *circuit, uint64_t id)
{
    lw_circuit_block block;
    EXPECT_OK(lw_circuit_get_block(circuit, id, &block, sizeof block));
    return block;
}

lw_circuit_port port_of(const lw_circuit *circuit, uint64_t id, uint32_t port)
{
    lw_circuit_port ports[LW_CIRCUIT_MAX_PORTS];
    size_t count;
    EXPECT_OK(lw_circuit_list_ports(circuit, id, ports, LW_CIRCUIT_MAX_PORTS, &count));
    EXPECT(port < count);
    return ports[port];
}

int64_t flow_of(const lw_circuit *circuit, uint64_t link)
{
    lw_circuit_link record;
    EXPECT_OK(lw_circuit_get_link(circuit, link, &record, sizeof record));
    return record.flow;
}

lw_circuit_census census_of(const lw_circuit *circuit, uint64_t city)
{
    lw_circuit_census census;
    EXPECT_OK(lw_circuit_get_census(circuit, city, NULL, &census, sizeof census));
    return census;
}

lw_circuit_order_desc order_for(uint64_t place, const char *fluid, int64_t amount, uint32_t sell)
{
    lw_circuit_order_desc order;
    lw_circuit_order_desc_init(&order, sizeof order);
    order.place = place;
    order.fluid = fluid;
    order.amount = amount;
    order.sell = sell;
    return order;
}

double price_of(const lw_circuit *circuit, uint64_t place, const char *fluid)
{
    lw_circuit_order_desc order = order_for(place, fluid, 0, 0);
    lw_circuit_deal deal;
    EXPECT_OK(lw_circuit_quote(circuit, &order, &deal, &test_error));
    return deal.price;
}

lw_circuit_balance balance_of(const lw_circuit *circuit, const char *name)
{
    lw_circuit_balance all[MOST];
    size_t count, i = 0;
    EXPECT_OK(lw_circuit_list_balances(circuit, all, sizeof *all, MOST, &count));
    while (i < count && strcmp(all[i].name, name) != 0)
        i++;
    EXPECT(i < count);
    return all[i];
}

static void add_wide(uint64_t sum[2], const uint64_t term[2])
{
    sum[0] += term[0];
    sum[1] += term[1] + (sum[0] < term[0]);
}

void expect_balance(const lw_circuit *circuit)
{
    lw_circuit_balance all[MOST];
    size_t count;
    EXPECT_OK(lw_circuit_list_balances(circuit, all, sizeof *all, MOST, &count));
    for (lw_circuit_balance *b = all; b < all + count; b++) {
        add_wide(b->held, b->consumed);
        add_wide(b->held, b->taken);
        add_wide(b->made, b->added);
        EXPECT(b->held[0] == b->made[0] && b->held[1] == b->made[1], "%s", b->name);
    }
}

lw_circuit *copy_by_saving(const lw_circuit *circuit)
{
    lw_archive *archive;
    lw_circuit *copy;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_circuit_save(circuit, archive, "economy", &test_error));
    EXPECT_OK(lw_circuit_load(NULL, archive, "economy", &copy, &test_error));
    lw_archive_destroy(archive);
    return copy;
}

/* Content, callbacks, discs, Graphviz, bad input and damaged saves. */
#include "rig.h"

#include "core/serial.h"

TEST(bad_content_is_refused_with_its_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"{\"planes\": [\"new\"], \"types\": [{\"name\": \"a\", \"ports\": [{\"fluid\": "
         "\"cron\"}]}]}",
         "corn"},
        {"{\"fluids\": [{\"name\": \"a\", \"decay\": 2}]}", "decay is 2"},
        {"{\"fluids\": [{\"name\": \"money\"}]}", "money"},
        {"{\"fluids\": [{\"name\": \"corn\", \"pay\": 1}]}", "labour"},
        {"{\"types\": [{\"name\": \"a\", \"waer\": 1}]}", "wear"},
        {"{\"types\": [{\"name\": \"a\", \"function\": \"home\"}]}", "push input"},
        {"{\"types\": [{\"name\": \"a\", \"function\": \"households\"}]}", "labour"},
        {"{\"types\": [{\"name\": \"a\", \"function\": \"relay\", \"ports\": [{\"fluid\": "
         "\"corn\"}]}]}",
         "one output"},
        {"{\"types\": [{\"name\": \"a\", \"ports\": [{\"fluid\": \"corn\"}, {\"fluid\": "
         "\"corn\"}]}]}",
         "two ports"},
        {"{\"types\": [{\"name\": \"a\", \"ports\": [{\"fluid\": \"labour\"}]}]}", "must push"},
        {"{\"types\": [{\"name\": \"a\", \"modifiers\": [{\"plane\": \"crime\", \"radius\": 0}]}]}",
         "radius"},
        {"{\"types\": [{\"name\": \"a\", \"function\": \"city\", \"parts\": [\"farm\"]}]}",
         "households"},
        {"{\"types\": [{\"name\": \"field\"}]}", "in use"},
        {"{\"types\": [{\"name\": \"account\"}]}", "in use"},
    };
    lw_circuit *c = rig(1);
    add(c, "field", 1);
    uint64_t hash = lw_circuit_hash(c);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lw_status status = lw_circuit_read_json(c, cases[i][0], strlen(cases[i][0]), &test_error);
        EXPECT(status != LW_OK && strstr(test_error.message, cases[i][1]), "%s",
               test_error.message);
        EXPECT(lw_circuit_hash(c) == hash);
    }
    lw_circuit_destroy(c);
}

TEST(bad_calls_are_refused_and_change_nothing)
{
    lw_circuit *c = rig(1);
    uint64_t field = add(c, "field", 1), drain = add(c, "drain", 1), gone = add(c, "eater", 1);
    EXPECT_OK(lw_circuit_remove(c, &gone, 1, &test_error));
    uint64_t hash = lw_circuit_hash(c), ids[] = {field, gone};
    lw_circuit_block_desc blocks[] = {block_desc("field", 1), block_desc("field", NAN)};
    EXPECT_ERROR(lw_circuit_add_blocks(c, blocks, 2, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "scale");
    blocks[0].parent = field;
    EXPECT_ERROR(lw_circuit_add_blocks(c, blocks, 1, NULL, &test_error), LW_ERROR_ARGUMENT, "city");
    blocks[0] = block_desc("feild", 1);
    EXPECT_ERROR(lw_circuit_add_blocks(c, blocks, 1, NULL, &test_error), LW_ERROR_NOT_FOUND,
                 "field");
    lw_circuit_link_desc link = link_desc(field, drain);
    EXPECT_ERROR(lw_circuit_add_links(c, &link, 1, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "same fluid");
    EXPECT_ERROR(lw_circuit_remove(c, ids, 2, &test_error), LW_ERROR_NOT_FOUND, "ids[1]");
    EXPECT_ERROR(lw_circuit_adjust(c, LW_CIRCUIT_WEATHER, ids, (double[]){2, 2}, 2, &test_error),
                 LW_ERROR_NOT_FOUND, "no block");
    EXPECT_ERROR(lw_circuit_set_owner(c, field, drain, &test_error), LW_ERROR_ARGUMENT, "account");
    EXPECT_ERROR(lw_circuit_pay(c, field, drain, 1, &test_error), LW_ERROR_CAPACITY, "only 0");
    EXPECT_ERROR(lw_circuit_add_fluid(c, field, "water", 1, 1, &test_error), LW_ERROR_NOT_FOUND,
                 "water");
    EXPECT_ERROR(lw_circuit_advance(c, INT64_MAX, NULL, NULL, &test_error), LW_ERROR_ARGUMENT,
                 "TIME");
    EXPECT(lw_circuit_hash(c) == hash);
    lw_circuit_destroy(c);
}

TEST(how_the_host_cuts_up_time_changes_nothing)
{
    const int64_t minute = 60000000;
    lw_circuit *whole = rig(1);
    add_town(whole, (town_plan){.people = 1000});
    connect_all(whole, 0);
    lw_circuit *cut = copy_by_saving(whole);
    step(whole, 37);
    for (int64_t time = 0; time <= 37 * 61 * minute; time += 37 * minute)
        EXPECT_OK(lw_circuit_advance(cut, time, NULL, NULL, &test_error));
    EXPECT(lw_circuit_hash(cut) == lw_circuit_hash(whole));
    lw_circuit_destroy(whole);
    lw_circuit_destroy(cut);
}

TEST(a_type_can_be_patched_while_its_blocks_live)
{
    lw_circuit *c = rig(24);
    uint64_t field = add(c, "field", 1);
    lw_circuit_port_desc port;
    lw_circuit_type_desc type;
    lw_circuit_port_desc_init(&port, sizeof port);
    lw_circuit_type_desc_init(&type, sizeof type);
    port.kind = LW_CIRCUIT_PULL_OUTPUT;
    port.fluid = "corn";
    port.rate = 7;
    type.name = "field";
    type.ports = &port;
    type.port_count = 1;
    EXPECT_OK(lw_circuit_define_type(c, &type, &test_error));
    step(c, 1);
    EXPECT(port_of(c, field, 0).stock == 7 * UNIT);
    lw_circuit_destroy(c);
}

static int32_t grind(void *user, const uint64_t *blocks, size_t count, lw_circuit_port *ports,
                     uint32_t port_count)
{
    (void)blocks;
    EXPECT(count == 2 && port_count == 2);
    for (size_t i = 0; i < count; i++) {
        ports[2 * i + 1].stock += 3 * ports[2 * i].stock;
        ports[2 * i].stock = 0;
    }
    return *(int32_t *)user;
}

TEST(a_callback_computes_a_batch_and_its_failure_ends_the_run_at_a_whole_beat)
{
    lw_circuit *c = rig(24);
    read_json(c, "{\"types\": [{\"name\": \"own\", \"function\": \"callback\", \"ports\": ["
                 "{\"fluid\": \"corn\", \"rate\": 1}, {\"kind\": \"pull output\", \"fluid\": "
                 "\"flour\"}]}]}");
    uint64_t field = add(c, "field", 10);
    for (int i = 1; i <= 2; i++) {
        uint64_t own = add(c, "own", i);
        join(c, field, own, 0, 0);
        set(c, LW_CIRCUIT_OPEN, own, 0);
        set(c, LW_CIRCUIT_OPEN, own, 1);
    }
    EXPECT_ERROR(lw_circuit_step(c, 1, &test_error), LW_ERROR_ARGUMENT, "lw_circuit_bind");
    int32_t result = 0;
    EXPECT_OK(lw_circuit_bind(c, "own", grind, &result, &test_error));
    step(c, 3);
    result = 1;
    EXPECT_ERROR(lw_circuit_step(c, 5, &test_error), LW_ERROR_CALLBACK, "own");
    lw_circuit_info info;
    EXPECT_OK(lw_circuit_get_info(c, &info, sizeof info));
    EXPECT(info.beat == 4 && balance_of(c, "flour").made[0] == 18 * UNIT);
    expect_balance(c);
    lw_circuit_destroy(c);
}

TEST(an_integrator_equals_a_sum_of_samples_and_refreshes_at_its_own_rate)
{
    enum {
        SIDE = 200
    };
    lw_circuit *c = rig(1);
    lw_circuit_modifier_desc modifiers[3];
    uint64_t ids[3], integrator, block = add(c, "field", 1);
    for (uint32_t i = 0; i < 3; i++) {
        lw_circuit_modifier_desc_init(&modifiers[i], sizeof *modifiers);
        modifiers[i].plane = "crime";
        modifiers[i].profile = i;
        modifiers[i].strength = i == 1 ? -30 : 100;
        modifiers[i].position[0] = 200.0 * i + 150;
        modifiers[i].block = block;
    }
    lw_circuit_integrator_desc desc;
    lw_circuit_integrator_desc_init(&desc, sizeof desc);
    desc.plane = "crime";
    desc.radius = 400;
    desc.period = 5;
    EXPECT_OK(lw_circuit_add_modifiers(c, modifiers, 3, ids, &test_error));
    EXPECT_OK(lw_circuit_add_integrators(c, &desc, 1, &integrator, &test_error));
    step(c, 1);
    double sum, samples = 0, later;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        double point[3] = {4.0 * (i % SIDE) - 398, 0, 4.0 * row - 398}, value;
        EXPECT_OK(lw_circuit_sample(c, "crime", point, 1, &value, &test_error));
        samples += hypot(point[0], point[2]) < 400 ? 16 * value : 0;
    }
    EXPECT_OK(lw_circuit_integrals(c, &integrator, 1, &sum));
    EXPECT(fabs(sum / samples - 1) < 0.003, "%g against %g", sum, samples);
    EXPECT_OK(lw_circuit_remove(c, &block, 1, &test_error));
    for (int beat = 1; beat <= 5; beat++) {
        step(c, 1);
        EXPECT_OK(lw_circuit_integrals(c, &integrator, 1, &later));
        EXPECT(later == (beat < 5 ? sum : 0));
    }
    lw_circuit_destroy(c);
}

TEST(graphviz_shows_flows_and_keeps_names_as_text)
{
    lw_circuit *c = rig(24);
    read_json(c, "{\"types\": [{\"name\": \"a\\\"]; \\\\N&\\n\", \"ports\": [{\"fluid\": \"corn\", "
                 "\"rate\": 1.05}]}]}");
    uint64_t field = add(c, "field", 2);
    join(c, field, add(c, "a\"]; \\N&\n", 1), 0, 0);
    step(c, 2);
    char text[300];
    size_t count;
    EXPECT_OK(lw_circuit_write_graphviz(c, 0, text, sizeof text, &count, &test_error));
    EXPECT(count == strlen(text) + 1 && strstr(text, "b0 -> b1 [label=\"corn 1.050\"];"), "%s",
           text);
    EXPECT(strstr(text, "b1 [label=\"a\\\"]; \\\\N&amp; \", shape=box];"), "%s", text);
    EXPECT_ERROR(lw_circuit_write_graphviz(c, 0, text, count - 1, NULL, &test_error),
                 LW_ERROR_CAPACITY, "bytes");
    lw_circuit_destroy(c);
}

typedef struct raw_section {
    const void *bytes;
    size_t size;
} raw_section;

static void write_raw(lwi_writer *writer, const void *object)
{
    const raw_section *raw = object;
    lwi_write(writer, raw->bytes, raw->size);
}

/* Gives whether it loaded. One that does must still run, balance and come apart. */
static bool survives(const unsigned char *bytes, size_t size, uint64_t city)
{
    lw_archive *archive;
    lw_circuit *c;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    const raw_section raw = {bytes, size};
    EXPECT_OK(lwi_archive_store(archive, "c", "CIRC", 1, write_raw, &raw, &test_error));
    lw_status status = lw_circuit_load(NULL, archive, "c", &c, &test_error);
    lw_archive_destroy(archive);
    EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED);
    if (status != LW_OK)
        return false;
    lw_circuit_step(c, 2, NULL);
    lw_circuit_remove(c, &city, 1, NULL);
    lw_circuit_balance money = balance_of(c, "money");
    EXPECT(money.held[0] == money.added[0] - money.taken[0] - money.consumed[0]);
    lw_circuit_destroy(c);
    return true;
}

static void damage_saves(size_t stride)
{
    lw_circuit *c = rig(1);
    uint64_t city = add_town(c, (town_plan){.people = 1000});
    connect_all(c, 0);
    step(c, 3);
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_circuit_save(c, archive, "c", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "c", &section, sizeof section));
    size_t size = (size_t)section.size, refused = 0;
    unsigned char *bytes = memcpy(test_alloc(size, 1), section.bytes, size);
    EXPECT(survives(bytes, size, city));
    for (size_t at = 0; at < size; at += stride) {
        unsigned char flip = (unsigned char)(1u << lw_random(0, 0, at) % 8);
        bytes[at] ^= flip;
        refused += !survives(bytes, size, city);
        bytes[at] ^= flip;
        EXPECT(at % 8 || !survives(bytes, at, city));
    }
    EXPECT(refused > size / stride / 20);
    lw_archive_destroy(archive);
    lw_circuit_destroy(c);
}

TEST(a_damaged_save_is_refused_or_harmless)
{
    damage_saves(151);
}

LONG_TEST(no_byte_of_a_save_is_trusted)
{
    damage_saves(1);
}

TEST(planes_are_named_once_each_in_the_order_that_they_were_set)
{
    lw_circuit *c = rig(1);
    uint32_t count = 0;
    while (lw_circuit_plane_name(c, count))
        count++;
    for (int again = 0; again < 2; again++)
        EXPECT_OK(lw_circuit_define_plane(c, "birdsong", &test_error));
    const char *name = lw_circuit_plane_name(c, count);
    EXPECT(name && strcmp(name, "birdsong") == 0, "the new plane is not the last");
    EXPECT(!lw_circuit_plane_name(c, count + 1), "it is named twice");
    EXPECT(!lw_circuit_plane_name(NULL, 0), "no circuit has a plane");
    lw_circuit_destroy(c);
}

/* Blocks in their hundreds, which run in batches and deal tile by tile, against the same alone. */
#include "rig.h"

enum {
    TWINS = 75, /* Two batches and a part of one. */
    WEB = 24,
    WEB_LINKS = 120,
    COPIES = 45
};

#define WORKS_PORTS                                                                                \
    "\"season\": [0,1,2,3,0,1,1,1,1,1,1,1], \"ports\": ["                                          \
    "{\"fluid\": \"corn\", \"rate\": 3, \"days\": 2},"                                             \
    "{\"kind\": \"pull output\", \"fluid\": \"corn\", \"rate\": 2.5, \"days\": 1},"                \
    "{\"kind\": \"push output\", \"fluid\": \"flour\", \"rate\": 0.7, \"quality\": 3},"            \
    "{\"kind\": \"push input\", \"fluid\": \"water\", \"rate\": 1}]"

/* An integrator that affects nothing still keeps a type out of batches. */
static const char *const works[2] = {
    "{\"types\": [{\"name\": \"works\", " WORKS_PORTS "}]}",
    "{\"types\": [{\"name\": \"works\", \"integrators\": [{\"plane\": \"crime\"}], " WORKS_PORTS
    "}]}"};

static lw_circuit *make_works(lw_context *context, const char *type, uint64_t ids[TWINS])
{
    static const double sizes[] = {0, 1e-6, 1e15, 1, 1, 1, 9};
    lw_circuit *c = rig_in(context, 7);
    read_json(c, type);
    for (uint32_t i = 0; i < TWINS; i++) {
        lw_circuit_block_desc desc = block_desc("works", sizes[i % 7] * test_chance(1, i));
        desc.filled = test_chance(2, i);
        desc.season_shift = test_chance(3, i);
        desc.money = 0;
        ids[i] = add_desc(c, desc);
        set(c, LW_CIRCUIT_CONDITION, ids[i], i % 4 ? 1 : test_chance(4, i));
        set(c, LW_CIRCUIT_WEATHER, ids[i], i % 5 * 0.5);
        set(c, LW_CIRCUIT_OPEN, ids[i], i % 11 > 0);
        join(c, add(c, "spring", desc.scale * test_chance(5, i)), ids[i], 0, 0);
        join(c, i % 2 ? ids[i - 1] : add(c, "field", 9 * test_chance(6, i)), ids[i], 0, 0);
    }
    return c;
}

static void expect_same_block(lw_circuit *const c[2], uint64_t id)
{
    lw_circuit_block a = block_of(c[0], id), b = block_of(c[1], id);
    EXPECT(a.activity == b.activity && a.limit == b.limit && a.limit_port == b.limit_port);
    for (uint32_t p = 0; p < 4; p++) {
        lw_circuit_port x = port_of(c[0], id, p), y = port_of(c[1], id, p);
        EXPECT(x.stock == y.stock && x.limit == y.limit && x.quality == y.quality);
    }
}

TEST(recipes_in_a_batch_do_what_they_do_one_by_one_at_every_level)
{
    for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX512; level++) {
        lw_context *context = test_context(1, level);
        if (!context)
            continue;
        uint64_t ids[TWINS];
        lw_circuit *c[2] = {make_works(context, works[0], ids), make_works(context, works[1], ids)};
        for (int beat = 0; beat < 20; beat++) {
            step(c[0], 1);
            step(c[1], 1);
            for (uint32_t i = 0; i < TWINS; i++)
                expect_same_block(c, ids[i]);
        }
        lw_circuit_balance corn[2] = {balance_of(c[0], "corn"), balance_of(c[1], "corn")};
        EXPECT(corn[0].made[0] == corn[1].made[0] && corn[0].consumed[0] == corn[1].consumed[0]);
        expect_balance(c[0]);
        lw_circuit_destroy(c[0]);
        lw_circuit_destroy(c[1]);
        lw_context_destroy(context);
    }
}

/* Copies of one web, in `groups` that each have their blocks shuffled together. */
static lw_circuit *make_webs(uint32_t groups, uint32_t copies, uint64_t (*links)[WEB_LINKS])
{
    static uint64_t ids[COPIES][WEB];
    lw_circuit *c = rig(24);
    read_json(c, "{\"types\": [{\"name\": \"works\", \"ports\": ["
                 "{\"fluid\": \"corn\", \"rate\": 1, \"days\": 2},"
                 "{\"kind\": \"pull output\", \"fluid\": \"corn\", \"rate\": 2, \"price\": 1},"
                 "{\"kind\": \"push input\", \"fluid\": \"water\", \"rate\": 1, \"days\": 2},"
                 "{\"kind\": \"push output\", \"fluid\": \"water\", \"rate\": 2}]}]}");
    for (uint32_t n = 0; n < groups * copies * WEB; n++) {
        uint32_t copy = n / (copies * WEB) * copies + n % copies, i = n / copies % WEB;
        lw_circuit_block_desc desc = block_desc("works", 0.2 + test_chance(1, i));
        desc.filled = test_chance(2, i);
        desc.money = i * UNIT;
        ids[copy][i] = add_desc(c, desc);
    }
    for (uint32_t n = 0; n < groups * copies * WEB_LINKS; n++) {
        uint64_t *web = ids[n / WEB_LINKS], bits = lw_random(3, 0, n % WEB_LINKS);
        lw_circuit_link_desc link = link_desc(web[bits % WEB], web[(bits >> 16) % WEB]);
        link.output = n % 2 ? "corn" : "water";
        link.from_rank = (bits >> 32) % 5 == 0;
        link.to_rank = (bits >> 48) % 5 == 0;
        links[n / WEB_LINKS][n % WEB_LINKS] = join_desc(c, link);
    }
    step(c, 3);
    return c;
}

TEST(a_web_among_many_has_the_flows_that_it_has_alone)
{
    static uint64_t own[1][WEB_LINKS], links[COPIES][WEB_LINKS];
    lw_circuit *alone = make_webs(1, 1, own);
    const uint32_t groups[] = {1, 3, COPIES};
    for (int g = 0; g < 3; g++) {
        lw_circuit *c = make_webs(groups[g], COPIES / groups[g], links);
        uint32_t busy = 0;
        for (uint32_t n = 0; n < COPIES * WEB_LINKS; n++) {
            int64_t flow = flow_of(c, links[n / WEB_LINKS][n % WEB_LINKS]);
            EXPECT(flow == flow_of(alone, own[0][n % WEB_LINKS]), "link %u", n);
            busy += flow > 0;
        }
        EXPECT(busy > COPIES * WEB_LINKS / 3);
        expect_balance(c);
        lw_circuit_destroy(c);
    }
    lw_circuit_destroy(alone);
}

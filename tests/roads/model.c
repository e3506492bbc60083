/* Making and changing random networks. */
#include "model.h"

lw_roads *make_roads(const lw_roads_desc *desc)
{
    lw_roads *roads;
    EXPECT_OK(lw_roads_create(NULL, desc, &roads, &test_error));
    return roads;
}

uint64_t add_node(lw_roads *roads, double x, double y, double z)
{
    uint64_t id;
    EXPECT_OK(lw_roads_add_nodes(roads, (double[]){x, y, z}, NULL, 1, &id, &test_error));
    return id;
}

lw_roads_line_desc line_between(uint64_t from, uint64_t to)
{
    lw_roads_line_desc desc;
    lw_roads_line_desc_init(&desc, sizeof desc);
    desc.from = from;
    desc.to = to;
    return desc;
}

uint64_t add_line(lw_roads *roads, lw_roads_line_desc desc)
{
    uint64_t id;
    EXPECT_OK(lw_roads_add_lines(roads, &desc, 1, &id, &test_error));
    return id;
}

lw_roads_line get_line(const lw_roads *roads, uint64_t id)
{
    lw_roads_line line;
    EXPECT(lw_roads_get_line(roads, id, &line, sizeof line) == LW_OK);
    return line;
}

lw_roads *reloaded(const lw_roads *roads)
{
    lw_archive *archive;
    lw_roads *copy;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_roads_save(roads, archive, "roads", &test_error));
    EXPECT_OK(lw_roads_load(NULL, archive, "roads", &copy, &test_error));
    lw_archive_destroy(archive);
    return copy;
}

double model_chance(model *net)
{
    return test_chance(net->seed, net->draws++);
}

size_t model_pick(model *net, size_t count)
{
    return (size_t)(model_chance(net) * (double)count);
}

static void forget(model *net)
{
    free(net->nodes);
    free(net->lines);
    free(net->first);
    free(net->next);
}

void model_free(model *net)
{
    forget(net);
    lw_roads_destroy(net->roads);
}

void model_look(model *net)
{
    forget(net);
    lw_roads_info info;
    EXPECT_OK(lw_roads_get_info(net->roads, &info, sizeof info));
    net->nodes = malloc((info.node_count + 1) * sizeof *net->nodes);
    net->lines = malloc((info.line_count + 1) * sizeof *net->lines);
    EXPECT_OK(lw_roads_list_nodes(net->roads, net->nodes, sizeof *net->nodes, info.node_count,
                                  &net->node_count));
    EXPECT_OK(lw_roads_list_lines(net->roads, net->lines, sizeof *net->lines, info.line_count,
                                  &net->line_count));
    net->indexes = (uint32_t)net->nodes[net->node_count - 1].id + 1;
    net->first = calloc(net->indexes, sizeof *net->first);
    net->next = calloc(2 * net->line_count + 1, sizeof *net->next);
    for (uint32_t end = 0; end < 2 * net->line_count; end++) {
        uint32_t node = (uint32_t)(end & 1 ? net->lines[end / 2].to : net->lines[end / 2].from);
        net->next[end + 1] = net->first[node];
        net->first[node] = end + 1;
    }
}

static lw_roads_change random_pace(model *net, uint64_t line)
{
    lw_roads_change pace = {.line = line, .speed = 1 + 30 * pow(model_chance(net), 4)};
    if (net->style & TIED)
        pace.time = (1 + (int64_t)model_pick(net, 2)) * 1000;
    if (net->style & ONE_WAYS && model_chance(net) < 0.1)
        pace.flags = LW_ROADS_ONE_WAY;
    return pace;
}

static void join(model *net, uint64_t from, uint64_t to)
{
    bool reversed = model_chance(net) < 0.5;
    lw_roads_line_desc desc = line_between(reversed ? to : from, reversed ? from : to);
    lw_roads_change pace = random_pace(net, 0);
    desc.speed = pace.speed;
    desc.time = pace.time;
    desc.flags = pace.flags;
    desc.key = model_pick(net, 4);

    double bends[4][3];
    lw_roads_node start;
    EXPECT(lw_roads_get_node(net->roads, desc.from, &start, sizeof start) == LW_OK);
    desc.bend_count = net->style & BENT ? (uint32_t)model_pick(net, 5) : 0;
    desc.bends = bends[0];
    for (uint32_t i = 0; i < 3 * desc.bend_count; i++)
        bends[i / 3][i % 3] = start.position[i % 3] + 80 * model_chance(net) - 40;
    add_line(net->roads, desc);
}

model model_make(lw_context *context, uint64_t seed, uint32_t side, unsigned style)
{
    model net = {.seed = seed, .style = style};
    EXPECT_OK(lw_roads_create(context, NULL, &net.roads, &test_error));
    size_t count = (size_t)side * side;
    uint64_t *ids = malloc(count * sizeof *ids);
    double x = 0, z = 0;
    for (size_t i = 0; i < count; i++) {
        size_t column = i % side, row = i / side;
        if (model_chance(&net) > 0.03) {
            x = 100 * ((double)column + 0.7 * model_chance(&net));
            z = 100 * ((double)row + 0.7 * model_chance(&net));
        }
        ids[i] = add_node(net.roads, x, 0, z);
        for (double odds = 0.7; column && model_chance(&net) < odds; odds /= 20)
            join(&net, ids[i], ids[i - 1]);
        if (row && model_chance(&net) < 0.7)
            join(&net, ids[i], ids[i - side]);
        if (model_chance(&net) < 0.03)
            join(&net, ids[i], ids[i]);
        if (style & TANGLED)
            join(&net, ids[i], ids[model_pick(&net, i + 1)]);
    }
    free(ids);
    model_look(&net);
    return net;
}

lw_roads_place model_place(model *net)
{
    double sort = model_chance(net);
    if (sort < 0.4 || net->line_count == 0)
        return (lw_roads_place){net->nodes[model_pick(net, net->node_count)].id, 0};
    double fraction = sort < 0.5 ? (double)model_pick(net, 3) / 2 : model_chance(net);
    return (lw_roads_place){net->lines[model_pick(net, net->line_count)].id, fraction};
}

/* A trail of new nodes, which may start at an old one and may end at another. */
static void blaze(model *net)
{
    const lw_roads_node *start = &net->nodes[model_pick(net, net->node_count)];
    uint64_t last = model_chance(net) < 0.7 ? start->id : 0;
    double x = start->position[0], z = start->position[2];
    for (size_t left = 1 + model_pick(net, 12); left; left--) {
        x += 100 * model_chance(net) - 30;
        z += 100 * model_chance(net) - 50;
        uint64_t node = add_node(net->roads, x, 0, z);
        if (last)
            join(net, last, node);
        last = node;
    }
    if (model_chance(net) < 0.5)
        join(net, last, net->nodes[model_pick(net, net->node_count)].id);
}

void model_change(model *net)
{
    size_t sort = net->line_count ? model_pick(net, 7) : 0, count = 1 + model_pick(net, 3);
    uint64_t nodes[4], lines[3] = {0};
    for (size_t i = 0; i < 4; i++)
        nodes[i] = net->nodes[model_pick(net, net->node_count)].id;
    for (size_t i = 0; i < 3 && net->line_count; i++)
        lines[i] = net->lines[model_pick(net, net->line_count)].id;
    if (sort == 0 || net->node_count < 4) {
        blaze(net);
    } else if (sort == 1) {
        join(net, nodes[0], nodes[1]);
    } else if (sort == 2 || sort == 3) {
        EXPECT_OK(lw_roads_remove(net->roads, sort == 2 ? nodes : lines, count, &test_error));
    } else if (sort == 4) {
        lw_roads_place place = {lines[0], 0.01 + 0.98 * model_chance(net)};
        EXPECT_OK(lw_roads_split(net->roads, &place, NULL, 1, NULL, &test_error));
    } else {
        lw_roads_change changes[3];
        for (size_t i = 0; i < count; i++)
            changes[i] = random_pace(net, lines[i]);
        EXPECT_OK(lw_roads_change_lines(net->roads, changes, count, &test_error));
    }
    model_look(net);
}

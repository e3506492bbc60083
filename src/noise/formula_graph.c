/* Building a formula's graph. */
#include "noise/formula_graph.h"

#include "core/random.h"

static bool same(const lwi_node *a, const lwi_node *b)
{
    return a->value == b->value && a->op == b->op && a->index == b->index &&
           memcmp(a->operand, b->operand, sizeof a->operand) == 0;
}

static lwi_ref intern(lwi_graph *graph, lwi_node node)
{
    uint64_t hash;
    memcpy(&hash, &node.value, sizeof hash);
    hash = lwi_draw(hash, (uint64_t)node.op << 16 | node.index);
    for (int k = 0; k < 3; k++)
        hash = lwi_draw(hash, node.operand[k]);
    uint16_t *bucket;
    for (; *(bucket = &graph->buckets[hash % LWI_GRAPH_BUCKETS]) != 0; hash++) {
        if (same(&graph->nodes[*bucket - 1], &node))
            return (lwi_ref)(*bucket - 1);
    }
    graph->full |= graph->count == LW_FORMULA_MAX_STEPS;
    if (graph->full)
        return LWI_REF_ZERO;
    graph->nodes[graph->count++] = node;
    *bucket = (uint16_t)graph->count;
    return (lwi_ref)(graph->count - 1);
}

static bool is_constant(const lwi_graph *graph, lwi_ref ref, double value)
{
    return graph->nodes[ref].op == LWI_OP_CONSTANT && graph->nodes[ref].value == value;
}

static lwi_ref fold(lwi_graph *graph, const lwi_node *node)
{
    const void *operands[3];
    for (int k = 0; k < 3; k++)
        operands[k] = &graph->nodes[node->operand[k]].value;
    double value = 0;
    lwi_step step = {.op = (uint8_t)node->op, .wide = true, .index = node->index};
    lwi_run_step(graph->formula, &step, operands, &value, 1);
    return lwi_graph_constant(graph, value);
}

void lwi_graph_init(lwi_graph *graph, lw_formula *formula)
{
    graph->formula = formula;
    lwi_graph_constant(graph, 0);
    for (uint32_t axis = 0; axis < 3; axis++)
        lwi_graph_add(graph, LWI_OP_VARIABLE, axis, 0, 0, 0);
}

lwi_ref lwi_graph_constant(lwi_graph *graph, double value)
{
    return intern(graph, (lwi_node){.value = lwi_limit(value), .op = LWI_OP_CONSTANT});
}

lwi_ref lwi_graph_add(lwi_graph *graph, uint32_t op, uint32_t index, lwi_ref a, lwi_ref b,
                      lwi_ref c)
{
    bool commutes = op == LWI_OP_ADD || op == LWI_OP_MULTIPLY;
    lwi_node node = {0,
                     {commutes ? LWI_MIN(a, b) : a, commutes ? LWI_MAX(a, b) : b, c},
                     (uint16_t)op,
                     (uint16_t)index};
    bool constant = op > LWI_OP_INPUT;
    for (int k = 0; k < 3; k++)
        constant &= graph->nodes[node.operand[k]].op == LWI_OP_CONSTANT;
    if (constant)
        return fold(graph, &node);

    /* Moving or scaling by nothing leaves a field on the grid's fast path. */
    double neutral = op == LWI_OP_MULTIPLY || op == LWI_OP_DIVIDE;
    if (op >= LWI_OP_ADD && op <= LWI_OP_DIVIDE && is_constant(graph, b, neutral))
        return a;
    if (commutes && is_constant(graph, a, neutral))
        return b;
    /* A square's bounds are tighter than a product's. */
    if (op == LWI_OP_MULTIPLY && a == b)
        node = (lwi_node){.operand = {a}, .op = LWI_OP_SQUARE};
    return intern(graph, node);
}

void lwi_graph_mark(lwi_graph *graph, lwi_ref root)
{
    memset(graph->marks, 0, root * sizeof *graph->marks);
    graph->marks[root] = 1;
    for (uint32_t ref = root; ref > 0; ref--) {
        const lwi_node *node = &graph->nodes[ref];
        for (uint32_t k = 0; graph->marks[ref] && k < lwi_operand_count(node->op); k++)
            graph->marks[node->operand[k]] = 1;
    }
}

lwi_ref lwi_graph_move(lwi_graph *graph, lwi_ref root, const lwi_ref position[3])
{
    /* Each mark is replaced in its turn by the moved node. */
    lwi_ref *moved = graph->marks;
    lwi_graph_mark(graph, root);
    moved[LWI_REF_ZERO] = LWI_REF_ZERO;
    for (uint32_t ref = LWI_REF_X; ref <= root; ref++) {
        lwi_node node = graph->nodes[ref];
        if (!moved[ref])
            continue;
        if (node.op <= LWI_OP_VARIABLE)
            moved[ref] = ref <= LWI_REF_Z ? position[node.index] : (lwi_ref)ref;
        else
            moved[ref] = lwi_graph_add(graph, node.op, node.index, moved[node.operand[0]],
                                       moved[node.operand[1]], moved[node.operand[2]]);
    }
    return moved[root];
}

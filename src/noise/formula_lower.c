/* From a graph to steps: each gets a width, the conversions and limits it needs, and a slot. */
#include "noise/formula_graph.h"

#include "core/error.h"
#include "core/memory.h"

/* A node can give a step, its limit and its conversion. */
#define MAX_STEPS (3 * LW_FORMULA_MAX_STEPS)

/* Until slots are given out, a step's operands are the indices of earlier steps. */
typedef struct lowering {
    const lwi_graph *graph;
    lwi_step steps[MAX_STEPS];
    lwi_interval ranges[MAX_STEPS]; /* Over all of space. */
    uint16_t last_use[MAX_STEPS];
    uint32_t count;
    uint16_t step_of[LW_FORMULA_MAX_STEPS][2]; /* A node's step in each width, plus one. */
    bool wide[LW_FORMULA_MAX_STEPS];
} lowering;

static uint16_t emit(lowering *work, lwi_step step)
{
    lwi_interval operands[3] = {{0, 0}}, range = {-LWI_LIMIT, LWI_LIMIT};
    for (uint32_t k = 0; k < lwi_operand_count(step.op); k++) {
        operands[k] = work->ranges[step.operand[k]];
        step.upright |= work->steps[step.operand[k]].upright;
    }
    if (step.op == LWI_OP_CONSTANT)
        range = (lwi_interval){step.value, step.value};
    else if (step.op != LWI_OP_VARIABLE)
        range = lwi_step_bounds(work->graph->formula, &step, operands);
    uint16_t index = (uint16_t)work->count++;
    work->steps[index] = step;
    work->ranges[index] = (lwi_interval){lwi_limit(range.low), lwi_limit(range.high)};
    return index;
}

/* Only these can pass the limit in floats; the other steps see to it themselves. */
static bool may_overflow(const lowering *work, uint16_t index)
{
    const lwi_step *step = &work->steps[index];
    bool grows = step->op == LWI_OP_SQUARE ||
                 (step->op >= LWI_OP_ADD && step->op <= LWI_OP_MULTIPLY) ||
                 step->op == LWI_OP_MIX || step->op == LWI_OP_SMOOTH_MIN;
    return grows && !step->wide &&
           LWI_MAX(-work->ranges[index].low, work->ranges[index].high) >= LWI_LIMIT;
}

/* The step that holds a node, which has been lowered or is a constant, in the given width. */
static uint16_t step_for(lowering *work, lwi_ref ref, bool wide)
{
    const lwi_node *node = &work->graph->nodes[ref];
    uint16_t *known = work->step_of[ref];
    if (known[wide] == 0) {
        lwi_step step = {
            .op = LWI_OP_CONVERT, .wide = wide, .operand = {(uint16_t)(known[!wide] - 1)}};
        if (node->op == LWI_OP_CONSTANT)
            step = (lwi_step){.op = LWI_OP_CONSTANT,
                              .wide = wide,
                              .value = wide ? node->value : (float)node->value};
        known[wide] = (uint16_t)(emit(work, step) + 1);
    }
    return (uint16_t)(known[wide] - 1);
}

static void lower_node(lowering *work, lwi_ref ref)
{
    const lw_formula *formula = work->graph->formula;
    const lwi_node *node = &work->graph->nodes[ref];
    uint32_t operands = lwi_operand_count(node->op);
    bool field = lwi_op_samples_field(node->op);
    lwi_step step = {.op = (uint8_t)node->op,
                     .wide = node->op == LWI_OP_VARIABLE,
                     .upright = ref == LWI_REF_Y,
                     .index = node->index};
    for (uint32_t k = 0; k < operands && !field; k++)
        step.wide |= work->wide[node->operand[k]];
    for (uint32_t k = 0; k < operands; k++)
        step.operand[k] = step_for(work, node->operand[k], step.wide || field);
    if (field && node->op != LWI_OP_INPUT) {
        const lwi_field *used = &formula->fields[node->index];
        step.direct = node->operand[0] == LWI_REF_X && node->operand[2] == LWI_REF_Z &&
                      (used->flat || (used->noise && node->operand[1] == LWI_REF_Y));
    }
    uint16_t index = emit(work, step);
    if (may_overflow(work, index))
        index = emit(work, (lwi_step){.op = LWI_OP_LIMIT, .operand = {index}});
    work->wide[ref] = step.wide;
    work->step_of[ref][step.wide] = (uint16_t)(index + 1);
}

static void note_uses(lowering *work)
{
    for (uint32_t i = 0; i < work->count; i++) {
        lwi_step *step = &work->steps[i];
        step->idle = step->op == LWI_OP_VARIABLE;
        for (uint32_t k = 0; k < lwi_operand_count(step->op); k++) {
            lwi_step *used = &work->steps[step->operand[k]];
            work->last_use[step->operand[k]] = (uint16_t)i;
            used->idle &= step->direct;
            used->shared |= step->upright && !used->upright;
        }
    }
    lwi_step *result = &work->steps[work->count - 1];
    result->shared = !result->upright;
}

/* Constants take the first slots, for good. A step's slot is never one of its operands'. */
static uint32_t give_slots(lowering *work)
{
    uint16_t spare[LWI_MAX_SLOTS + 1];
    uint32_t slots = 0, spares = 0;
    for (uint32_t i = 0; i < work->count; i++) {
        if (work->steps[i].op == LWI_OP_CONSTANT)
            work->steps[i].slot = (uint16_t)slots++;
    }
    for (uint32_t i = 0; i < work->count && slots <= LWI_MAX_SLOTS; i++) {
        lwi_step *step = &work->steps[i];
        if (step->op != LWI_OP_CONSTANT)
            step->slot = spares > 0 ? spare[--spares] : (uint16_t)slots++;
        for (uint32_t k = 0; k < lwi_operand_count(step->op); k++) {
            uint16_t used = step->operand[k];
            step->operand[k] = work->steps[used].slot;
            if (work->last_use[used] == i && work->steps[used].op != LWI_OP_CONSTANT) {
                spare[spares++] = work->steps[used].slot;
                work->last_use[used] = 0;
            }
        }
    }
    return slots;
}

static lw_status lower(lowering *work, lwi_graph *graph, lwi_ref root, lw_error *error)
{
    lw_formula *formula = graph->formula;
    lwi_graph_mark(graph, root);
    for (uint32_t ref = 0; ref <= root; ref++) {
        if (graph->marks[ref] && graph->nodes[ref].op != LWI_OP_CONSTANT)
            lower_node(work, (lwi_ref)ref);
    }
    step_for(work, root, false);
    note_uses(work);
    formula->slot_count = give_slots(work);
    if (formula->slot_count > LWI_MAX_SLOTS)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the formula holds more than %d numbers and results at once",
                        LWI_MAX_SLOTS);
    formula->steps = lwi_alloc(formula->context, work->count, sizeof(lwi_step));
    if (!formula->steps)
        return lwi_fail_memory(error);
    formula->step_count = work->count;
    memcpy(formula->steps, work->steps, work->count * sizeof(lwi_step));
    return LW_OK;
}

lw_status lwi_graph_lower(lwi_graph *graph, lwi_ref root, lw_error *error)
{
    lowering *work = lwi_alloc_zero(graph->formula->context, 1, sizeof *work);
    if (!work)
        return lwi_fail_memory(error);
    work->graph = graph;
    lw_status status = lower(work, graph, root, error);
    lwi_free(work);
    return status;
}

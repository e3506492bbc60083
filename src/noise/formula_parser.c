/* A formula's grammar, by recursive descent. */
#include "noise/formula_parser.h"

#include "core/memory.h"

#define MAX_LIST 4096
#define MAX_LISTS 1024

static lwi_ref combine(lwi_parser *parser, uint32_t op, lwi_ref a, lwi_ref b)
{
    return lwi_graph_add(&parser->graph, op, 0, a, b, LWI_REF_ZERO);
}

static lwi_ref look_up(lwi_parser *parser, lwi_word name)
{
    for (uint32_t i = parser->binding_count; i-- > 0;) {
        if (lwi_words_match(parser->bindings[i].name, name))
            return parser->bindings[i].ref;
    }
    lwi_suggestion suggestion = {.wrong = name};
    for (uint32_t i = parser->binding_count; i-- > 0;)
        lwi_suggest(&suggestion, parser->bindings[i].name);
    lwi_suggest_function(&suggestion);
    if (lwi_words_match(suggestion.best, name))
        lwi_tokens_fail(&parser->tokens, name.at, "%.*s is a function, and needs brackets",
                        (int)name.length, name.at);
    lwi_tokens_fail_unknown(&parser->tokens, "name", &suggestion);
    return LWI_REF_ZERO;
}

static lwi_ref parse_term(lwi_parser *parser)
{
    const char *start = parser->tokens.at;
    double value;
    size_t length = lwi_read_number(start, &value);
    if (length > 0) {
        parser->tokens.at += length;
        lwi_skip_space(&parser->tokens);
        if (value > LW_FORMULA_MAX_VALUE)
            lwi_tokens_fail(&parser->tokens, start, "%g is beyond the limit of %g", value,
                            LW_FORMULA_MAX_VALUE);
        return lwi_graph_constant(&parser->graph, value);
    }
    if (lwi_accept(&parser->tokens, "(")) {
        lwi_ref inside = lwi_parse_expression(parser);
        lwi_expect(&parser->tokens, ")");
        return inside;
    }
    lwi_word name = lwi_accept_name(&parser->tokens);
    if (name.length == 0) {
        lwi_fail_expected(&parser->tokens, "a number, a name or \"(\"");
        return LWI_REF_ZERO;
    }
    return lwi_accept(&parser->tokens, "(") ? lwi_parse_call(parser, name) : look_up(parser, name);
}

static lwi_ref parse_signed(lwi_parser *parser)
{
    bool negative = false;
    while (*parser->tokens.at == '-' || *parser->tokens.at == '+') {
        negative ^= *parser->tokens.at++ == '-';
        lwi_skip_space(&parser->tokens);
    }
    lwi_ref term = parse_term(parser);
    return negative ? combine(parser, LWI_OP_SUBTRACT, LWI_REF_ZERO, term) : term;
}

static lwi_ref parse_product(lwi_parser *parser)
{
    lwi_ref product = parse_signed(parser);
    for (bool times;
         (times = lwi_accept(&parser->tokens, "*")) || lwi_accept(&parser->tokens, "/");)
        product =
            combine(parser, times ? LWI_OP_MULTIPLY : LWI_OP_DIVIDE, product, parse_signed(parser));
    return product;
}

static lwi_ref parse_sum(lwi_parser *parser)
{
    lwi_ref sum = parse_product(parser);
    for (bool plus; (plus = lwi_accept(&parser->tokens, "+")) || lwi_accept(&parser->tokens, "-");)
        sum = combine(parser, plus ? LWI_OP_ADD : LWI_OP_SUBTRACT, sum, parse_product(parser));
    return sum;
}

static lwi_ref parse_comparison(lwi_parser *parser)
{
    static const char *const symbols[] = {"<=", ">=", "<", ">"};
    lwi_ref left = parse_sum(parser);
    for (int i = 0; i < 4; i++) {
        if (!lwi_accept(&parser->tokens, symbols[i]))
            continue;
        /* a <= b is 1 - (b < a). */
        bool inclusive = i < 2, swapped = i == 0 || i == 3;
        lwi_ref right = parse_sum(parser);
        lwi_ref less = combine(parser, LWI_OP_LESS, swapped ? right : left, swapped ? left : right);
        return inclusive
                   ? combine(parser, LWI_OP_SUBTRACT, lwi_graph_constant(&parser->graph, 1), less)
                   : less;
    }
    return left;
}

lwi_ref lwi_parse_expression(lwi_parser *parser)
{
    const char *start = parser->tokens.at;
    /* The built-in functions' own text adds a few levels, which the user does not pay for. */
    if (parser->depth > LW_FORMULA_MAX_DEPTH && !parser->tokens.call)
        lwi_tokens_fail(&parser->tokens, start, "the formula is nested more than %d deep",
                        LW_FORMULA_MAX_DEPTH);
    if (parser->tokens.status != LW_OK)
        return LWI_REF_ZERO;
    parser->depth++;
    lwi_ref ref = parse_comparison(parser);
    parser->depth--;
    if (parser->graph.full)
        lwi_tokens_fail(&parser->tokens, start,
                        "the formula has more than %d numbers and operations",
                        LW_FORMULA_MAX_STEPS);
    return ref;
}

double lwi_parse_constant(lwi_parser *parser, const char *what)
{
    const char *start = parser->tokens.at;
    const lwi_node *node = &parser->graph.nodes[lwi_parse_expression(parser)];
    if (node->op != LWI_OP_CONSTANT)
        lwi_tokens_fail(&parser->tokens, start, "%s must not depend on the position", what);
    return node->value;
}

static uint32_t keep_list(lwi_parser *parser, lwi_list list)
{
    lw_formula *formula = parser->graph.formula;
    size_t index = 0;
    for (; index < formula->list_count && parser->tokens.status == LW_OK; index++) {
        const lwi_list *known = &formula->lists[index];
        if (known->count == list.count &&
            memcmp(known->values, list.values, list.count * sizeof(double)) == 0)
            break;
    }
    if (index == MAX_LISTS)
        lwi_tokens_fail(&parser->tokens, parser->tokens.at, "the formula has more than %d lists",
                        MAX_LISTS);
    if (parser->tokens.status == LW_OK &&
        !lwi_grow(formula->context, &formula->lists, &formula->list_capacity, index + 1,
                  sizeof list))
        lwi_tokens_fail_memory(&parser->tokens);
    if (parser->tokens.status == LW_OK && index == formula->list_count)
        formula->lists[formula->list_count++] = list;
    else
        lwi_free(list.values);
    return (uint32_t)index;
}

uint32_t lwi_parse_list(lwi_parser *parser)
{
    lwi_list list = {0};
    size_t capacity = 0;
    lwi_expect(&parser->tokens, "[");
    do {
        if (list.count == MAX_LIST)
            lwi_tokens_fail(&parser->tokens, parser->tokens.at, "a list has at most %d numbers",
                            MAX_LIST);
        if (!lwi_grow(parser->graph.formula->context, &list.values, &capacity, list.count + 1,
                      sizeof(double))) {
            lwi_tokens_fail_memory(&parser->tokens);
            lwi_free(list.values);
            return 0;
        }
        list.values[list.count++] = lwi_parse_constant(parser, "a number in a list");
    } while (lwi_accept(&parser->tokens, ",") && *parser->tokens.at != ']');
    lwi_expect(&parser->tokens, "]");
    return keep_list(parser, list);
}

void lwi_bind(lwi_parser *parser, lwi_word name, lwi_ref ref)
{
    if (parser->binding_count == LWI_MAX_BINDINGS)
        lwi_tokens_fail(&parser->tokens, name.at, "the formula has more than %d names",
                        LWI_MAX_BINDINGS);
    else
        parser->bindings[parser->binding_count++] = (lwi_binding){name, ref};
}

lwi_ref lwi_parse_body(lwi_parser *parser)
{
    while (lwi_accept(&parser->tokens, "let")) {
        lwi_word name = lwi_accept_name(&parser->tokens);
        if (name.length == 0)
            lwi_fail_expected(&parser->tokens, "a name");
        lwi_expect(&parser->tokens, "=");
        lwi_bind(parser, name, lwi_parse_expression(parser));
        lwi_expect(&parser->tokens, ";");
    }
    lwi_ref result = lwi_parse_expression(parser);
    lwi_accept(&parser->tokens, ";");
    if (*parser->tokens.at)
        lwi_fail_expected(&parser->tokens, "an operator or the end");
    return result;
}

static void bind_given_names(lwi_parser *parser, const char *const *variables)
{
    static const char *const axes[] = {"x", "y", "z"};
    lwi_graph *graph = &parser->graph;
    const lw_formula *formula = graph->formula;
    for (int axis = 0; axis < 3; axis++)
        lwi_bind(parser, lwi_word_of(axes[axis]), (lwi_ref)(LWI_REF_X + axis));
    lwi_bind(parser, lwi_word_of("pi"), lwi_graph_constant(graph, LWI_PI));
    for (uint32_t i = 0; variables && variables[i]; i++)
        lwi_bind(parser, lwi_word_of(variables[i]),
                 lwi_graph_add(graph, LWI_OP_VARIABLE, 3 + i, 0, 0, 0));
    for (uint32_t i = 0; i < formula->input_count; i++) {
        const lwi_input *input = &formula->inputs[i];
        lwi_ref height = lwi_input_is_flat(input) ? LWI_REF_X : LWI_REF_Y;
        lwi_bind(parser, lwi_word_of(input->name),
                 input->desc.kind == LW_FORMULA_INPUT_VALUE
                     ? lwi_graph_constant(graph, input->desc.value)
                     : lwi_graph_add(graph, LWI_OP_INPUT, i, LWI_REF_X, height, LWI_REF_Z));
    }
}

lw_status lwi_formula_compile(lw_formula *formula, const char *const *variables, lw_error *error)
{
    lwi_parser *parser = lwi_alloc_zero(formula->context, 1, sizeof *parser);
    if (!parser)
        return lwi_fail_memory(error);
    lwi_graph_init(&parser->graph, formula);
    bind_given_names(parser, variables);
    parser->tokens.text = formula->text;
    parser->tokens.at = lwi_skip_mark(formula->text);
    lwi_skip_space(&parser->tokens);
    lwi_ref root = lwi_parse_body(parser);

    lw_status status = parser->tokens.status;
    if (status == LW_OK)
        status = lwi_graph_lower(&parser->graph, root, error);
    else if (error)
        *error = parser->tokens.error;
    lwi_free(parser->keys);
    lwi_free(parser);
    return status;
}

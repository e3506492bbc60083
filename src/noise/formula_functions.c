/* A formula's functions. Most are written in the language itself, with their arguments as _1, _2
 * and so on, and with x, y and z as _x, _y and _z, which a user's names cannot hide. */
#include "noise/formula_parser.h"

#define MAX_ARGUMENTS 8

/* Functions that are no single step, and have no text either. */
enum {
    OP_TEXT = LWI_OP_CONSTANT,
    OP_AT = LWI_OP_VARIABLE
};

typedef struct function {
    const char *name;
    uint8_t arguments; /* 0 for two or more, which are taken in pairs. */
    uint8_t op;
    const char *text;
} function;

/* Functions of one name stand together, with the fewest arguments first. */
static const function functions[] = {
    {"abs", 1, LWI_OP_ABS, NULL},
    {"sqrt", 1, LWI_OP_SQRT, NULL},
    {"floor", 1, LWI_OP_FLOOR, NULL},
    {"fract", 1, LWI_OP_FRACT, NULL},
    {"sin", 1, LWI_OP_SIN, NULL},
    {"cos", 1, LWI_OP_COS, NULL},
    {"exp", 1, LWI_OP_EXP, NULL},
    {"log", 1, LWI_OP_LOG, NULL},
    {"pow", 2, LWI_OP_POWER, NULL},
    {"atan2", 2, LWI_OP_ATAN2, NULL},
    {"min", 0, LWI_OP_MIN, NULL},
    {"max", 0, LWI_OP_MAX, NULL},
    {"mix", 3, LWI_OP_MIX, NULL},
    {"select", 3, LWI_OP_SELECT, NULL},
    {"smooth_min", 3, LWI_OP_SMOOTH_MIN, NULL},
    {"smooth_max", 3, OP_TEXT, "-smooth_min(-_1, -_2, _3)"},
    {"mod", 2, OP_TEXT, "fract(_1 / _2) * _2"},
    {"clamp", 3, OP_TEXT, "min(max(_1, _2), _3)"},
    {"remap", 5, OP_TEXT, "mix(_4, _5, (_1 - _2) / (_3 - _2))"},
    {"smoothstep", 1, LWI_OP_SMOOTH, NULL},
    {"smoothstep", 3, OP_TEXT, "smoothstep((_3 - _1) * (1 / (_2 - _1)))"},
    {"terrace", 2, LWI_OP_TERRACE, NULL},
    {"terrace", 3, OP_TEXT, "terrace(_1 * (1 / _3), _2) * _3"},
    {"curve", 1, LWI_OP_CURVE, NULL},
    {"smooth_curve", 1, LWI_OP_SMOOTH_CURVE, NULL},

    {"at", 4, OP_AT, NULL},
    {"translate", 4, OP_TEXT, "at(_1, _x - _2, _y - _3, _z - _4)"},
    {"scale", 2, OP_TEXT, "scale(_1, _2, _2, _2)"},
    {"scale", 4, OP_TEXT, "at(_1, _x / _2, _y / _3, _z / _4)"},
    {"rotate_x", 2, OP_TEXT,
     "let c = cos(_2); let s = sin(_2); at(_1, _x, c * _y + s * _z, c * _z - s * _y)"},
    {"rotate_y", 2, OP_TEXT,
     "let c = cos(_2); let s = sin(_2); at(_1, c * _x - s * _z, _y, c * _z + s * _x)"},
    {"rotate_z", 2, OP_TEXT,
     "let c = cos(_2); let s = sin(_2); at(_1, c * _x + s * _y, c * _y - s * _x, _z)"},

    {"length", 2, OP_TEXT, "sqrt(_1 * _1 + _2 * _2)"},
    {"length", 3, OP_TEXT, "sqrt(_1 * _1 + _3 * _3 + _2 * _2)"},
    {"distance", 2, OP_TEXT, "length(_x - _1, _z - _2)"},
    {"distance", 3, OP_TEXT, "length(_x - _1, _y - _2, _z - _3)"},
    {"sphere", 1, OP_TEXT, "length(_x, _y, _z) - _1"},
    {"torus", 2, OP_TEXT, "length(length(_x, _z) - _1, _y) - _2"},
    {"box", 3, OP_TEXT,
     "let a = abs(_x) - _1; let b = abs(_y) - _2; let c = abs(_z) - _3;"
     "length(max(a, 0), max(b, 0), max(c, 0)) + min(max(a, c, b), 0)"},
    {"cylinder", 2, OP_TEXT,
     "let a = length(_x, _z) - _1; let b = abs(_y) - _2;"
     "length(max(a, 0), max(b, 0)) + min(max(a, b), 0)"},
    {"segment", 6, OP_TEXT,
     "let a = _4 - _1; let b = _5 - _2; let c = _6 - _3;"
     "let p = _x - _1; let q = _y - _2; let r = _z - _3;"
     "let t = clamp((p * a + r * c + q * b) / (a * a + b * b + c * c), 0, 1);"
     "length(p - t * a, q - t * b, r - t * c)"},
};

static lwi_ref expand(lwi_parser *parser, const function *called, lwi_word name,
                      const lwi_ref *arguments)
{
    static const char *const names[] = {"_x", "_y", "_z", "_1", "_2", "_3", "_4", "_5", "_6"};
    const char *resume = parser->tokens.at, *call = parser->tokens.call;
    uint32_t bindings = parser->binding_count;
    parser->tokens.call = call ? call : name.at;
    parser->tokens.at = called->text;
    for (int i = 0; i < 3 + called->arguments; i++)
        lwi_bind(parser, lwi_word_of(names[i]),
                 i < 3 ? (lwi_ref)(LWI_REF_X + i) : arguments[i - 3]);
    lwi_ref result = lwi_parse_body(parser);
    parser->binding_count = bindings;
    parser->tokens.call = call;
    parser->tokens.at = parser->tokens.status == LW_OK ? resume : "";
    return result;
}

static lwi_ref parse_curve(lwi_parser *parser, uint32_t op)
{
    lwi_ref input = lwi_parse_expression(parser);
    lwi_expect(&parser->tokens, ",");
    const char *start = parser->tokens.at;
    uint32_t index = lwi_parse_list(parser);
    lwi_expect(&parser->tokens, ")");
    if (parser->tokens.status != LW_OK)
        return LWI_REF_ZERO;
    const lwi_list *list = &parser->graph.formula->lists[index];
    bool rises = list->count >= 4 && list->count % 2 == 0;
    for (uint32_t i = 2; rises && i < list->count; i += 2)
        rises = list->values[i] > list->values[i - 2];
    if (rises)
        return lwi_graph_add(&parser->graph, op, index, input, 0, 0);
    lwi_tokens_fail(
        &parser->tokens, start,
        "a curve is two or more pairs of an input and an output, with the inputs rising");
    return LWI_REF_ZERO;
}

static lwi_ref parse_pairs(lwi_parser *parser, uint32_t op)
{
    lwi_ref result = lwi_parse_expression(parser);
    lwi_expect(&parser->tokens, ",");
    do
        result = lwi_graph_add(&parser->graph, op, 0, result, lwi_parse_expression(parser), 0);
    while (lwi_accept(&parser->tokens, ","));
    lwi_expect(&parser->tokens, ")");
    return result;
}

/* `first` is the first function of its name. */
static lwi_ref parse_arguments(lwi_parser *parser, const function *first, lwi_word name)
{
    lwi_ref arguments[MAX_ARGUMENTS] = {0};
    uint32_t count = 0;
    for (bool more = *parser->tokens.at != ')'; more;
         more = lwi_accept(&parser->tokens, ","), count++)
        arguments[LWI_MIN(count, MAX_ARGUMENTS - 1)] = lwi_parse_expression(parser);
    lwi_expect(&parser->tokens, ")");

    bool two_forms =
        first + 1 < functions + LWI_COUNT(functions) && lwi_word_is(name, first[1].name);
    const function *called = two_forms && count != first->arguments ? first + 1 : first;
    if (count != called->arguments && two_forms)
        lwi_tokens_fail(&parser->tokens, name.at, "%s takes %d or %d arguments, not %u",
                        first->name, first->arguments, called->arguments, count);
    else if (count != called->arguments)
        lwi_tokens_fail(&parser->tokens, name.at, "%s takes %d argument%s, not %u", first->name,
                        first->arguments, first->arguments > 1 ? "s" : "", count);
    if (parser->tokens.status != LW_OK)
        return LWI_REF_ZERO;
    if (called->op == OP_TEXT)
        return expand(parser, called, name, arguments);
    if (called->op == OP_AT)
        return lwi_graph_move(&parser->graph, arguments[0], arguments + 1);
    return lwi_graph_add(&parser->graph, called->op, 0, arguments[0], arguments[1], arguments[2]);
}

lwi_ref lwi_parse_call(lwi_parser *parser, lwi_word name)
{
    for (const function *known = functions; known < functions + LWI_COUNT(functions); known++) {
        if (!lwi_word_is(name, known->name))
            continue;
        if (known->op == LWI_OP_CURVE || known->op == LWI_OP_SMOOTH_CURVE)
            return parse_curve(parser, known->op);
        return known->arguments == 0 ? parse_pairs(parser, known->op)
                                     : parse_arguments(parser, known, name);
    }
    lwi_ref field = LWI_REF_ZERO;
    if (!lwi_parse_field(parser, name, &field)) {
        lwi_suggestion suggestion = {.wrong = name};
        lwi_suggest_function(&suggestion);
        lwi_tokens_fail_unknown(&parser->tokens, "function", &suggestion);
    }
    return field;
}

void lwi_suggest_function(lwi_suggestion *suggestion)
{
    lwi_suggest_field(suggestion);
    for (size_t i = 0; i < LWI_COUNT(functions); i++)
        lwi_suggest(suggestion, lwi_word_of(functions[i].name));
}

/* The grammar of a type's formulas, compiled in one pass. Temporaries are a stack. */
#include "terrain/compiler.h"

#include "core/memory.h"
#include "terrain/estimate.h"

#define MAX_DEPTH 32
#define MAX_OPERATIONS 4096

/* Shorter factors than this are quicker to work out than to test for. */
#define WORTH_SKIPPING 2

#define FAR (4 * LW_TERRAIN_MAX_COORDINATE)
#define HIGH (100.0 * LW_PLANET_MAX_HEIGHT)

const lwi_terrain_input lwi_terrain_inputs[LWI_INPUTS] = {
    [LWI_GROUND] = {"ground", -HIGH, HIGH},
    [LWI_RUGGEDNESS] = {"ruggedness", 0, 1},
    [LWI_ROOM] = {"room", 0, 4},
    [LWI_INCLINE] = {"incline", 0, 1},
    [LWI_TEMPERATURE] = {"temperature", -HIGH, 100},
    [LWI_RAINFALL] = {"rainfall", 0, 5100},
    [LWI_VOLCANISM] = {"volcanism", 0, 1},
    [LWI_ROCK_AGE] = {"rock_age", 0, 4080},
    [LWI_SNOW] = {"snow", 0, 1},
    [LWI_FOREST] = {"forest", 0, 1},
    [LWI_STONE] = {"stone", 0, 255},
    [LWI_ORE] = {"ore", 0, 255},
    [LWI_DOWNWIND] = {"downwind", -FAR, FAR},
    [LWI_ALTITUDE] = {"altitude", -FAR, FAR},
    [LWI_DENSITY] = {"density", -FAR, FAR},
    [LWI_SLOPE] = {"slope", 0, 100},
    [LWI_DEPTH] = {"depth", 0, FAR},
    [LWI_WET] = {"wet", 0, 1},
    [LWI_ABOVE_WATER] = {"above_water", -FAR, FAR}};

static void append(lwi_compiler *c, lwi_operation operation)
{
    lwi_type *type = c->type;
    if (type->operation_count == MAX_OPERATIONS)
        lwi_tokens_fail(&c->tokens, c->tokens.at, "a type has at most %d operations",
                        MAX_OPERATIONS);
    if (c->tokens.status != LW_OK)
        return;
    if (lwi_grow(c->setting->context, &type->operations, &type->operation_capacity,
                 type->operation_count + 1, sizeof operation))
        type->operations[type->operation_count++] = operation;
    else
        lwi_tokens_fail_memory(&c->tokens);
}

lwi_term lwi_emit_operation(lwi_compiler *c, lwi_operation operation)
{
    if (operation.to >= LWI_REGISTERS)
        lwi_tokens_fail(&c->tokens, c->tokens.at, "the formula is too deep; split it with lets");
    append(c, operation);
    if (c->tokens.status != LW_OK)
        return lwi_constant_term(0);
    c->top = operation.to + 1;
    return (lwi_term){1, 0, operation.to};
}

lwi_term lwi_emit(lwi_compiler *c, lwi_action action, uint32_t to, lwi_term a, lwi_term b)
{
    bool fixed_a = lwi_term_is_constant(a), fixed_b = lwi_term_is_constant(b);
    if (action == LWI_DO_DIVIDE && fixed_b && b.offset != 0)
        return lwi_term_map(a, 1 / b.offset, 0);
    if (action == LWI_DO_ADD && (fixed_a || fixed_b))
        return fixed_a ? lwi_term_map(b, 1, a.offset) : lwi_term_map(a, 1, b.offset);
    if (action == LWI_DO_MULTIPLY && (fixed_a || fixed_b))
        return fixed_a ? lwi_term_map(b, a.offset, 0) : lwi_term_map(a, b.offset, 0);
    if (fixed_a && fixed_b && action != LWI_DO_DIVIDE && action != LWI_DO_WAVE)
        return lwi_constant_term(action == LWI_DO_MAX
                                     ? LWI_MAX(a.offset, b.offset)
                                     : lwi_constant_result(action, a.offset, b.offset));
    return lwi_emit_operation(c, (lwi_operation){.action = action, .to = to, .a = a, .b = b});
}

void lwi_compile_use(lwi_compiler *c, uint32_t inputs, lwi_word word)
{
    c->code.inputs |= inputs;
    uint32_t refused = inputs & ~c->allowed;
    if (refused)
        lwi_tokens_fail(&c->tokens, word.at, "\"%.*s\" is known only to %s", (int)word.length,
                        word.at,
                        refused & ~LWI_UPRIGHT_INPUTS    ? "paint"
                        : refused & LWI_BIT(LWI_DENSITY) ? "a shape's density"
                                                         : "paint and to a shape's density");
}

static lwi_term compile_name(lwi_compiler *c, lwi_word name)
{
    lwi_suggestion suggestion = {.wrong = name};
    const lwi_type *type = c->type;
    for (uint32_t i = 0, let = 0; let < type->let_count; i++) {
        if (type->parts[i].source.kind != LW_TERRAIN_PART_LET)
            continue;
        if (lwi_word_is(name, type->parts[i].source.name)) {
            lwi_compile_use(c, type->lets[let].inputs, name);
            c->code.lets |= LWI_BIT(let) | type->lets[let].lets;
            return (lwi_term){1, 0, LWI_FIRST_LET + let};
        }
        lwi_suggest(&suggestion, lwi_word_of(type->parts[i].source.name));
        let++;
    }
    for (uint32_t input = 0; input < LWI_INPUTS; input++) {
        if (lwi_word_is(name, lwi_terrain_inputs[input].name)) {
            lwi_compile_use(c, LWI_BIT(input), name);
            return (lwi_term){1, 0, input};
        }
        lwi_suggest(&suggestion, lwi_word_of(lwi_terrain_inputs[input].name));
    }
    if (c->setting->cell > 0 && lwi_word_is(name, "cell"))
        return lwi_constant_term(c->setting->cell);
    lwi_tokens_fail_unknown(&c->tokens, "name", &suggestion);
    return lwi_constant_term(0);
}

static lwi_term compile_primary(lwi_compiler *c)
{
    lwi_tokens *tokens = &c->tokens;
    double number = 0;
    size_t length = lwi_read_number(tokens->at, &number);
    if (length) {
        tokens->at += length;
        lwi_skip_space(tokens);
        return lwi_constant_term(number);
    }
    lwi_word name = lwi_accept_name(tokens);
    if (lwi_accept(tokens, "(")) {
        lwi_term inner = name.length ? lwi_compile_call(c, name) : lwi_compile_sum(c);
        lwi_expect(tokens, ")");
        return inner;
    }
    if (name.length)
        return compile_name(c, name);
    lwi_fail_expected(tokens, "a value");
    return lwi_constant_term(0);
}

static lwi_term compile_factor(lwi_compiler *c)
{
    double sign = 1;
    while (lwi_accept(&c->tokens, "-"))
        sign = -sign;
    return lwi_term_map(compile_primary(c), sign, 0);
}

/* A product skips its right side where its left is 0, so masks make what they hide free. */
static lwi_term compile_right_factor(lwi_compiler *c, uint32_t to, lwi_term left)
{
    lwi_type *type = c->type;
    uint32_t at = type->operation_count;
    append(c, (lwi_operation){.action = LWI_DO_SKIP, .to = to, .a = left, .b = left});
    lwi_term right = compile_factor(c);
    lwi_term product = lwi_emit(c, LWI_DO_MULTIPLY, to, left, right);
    if (c->tokens.status != LW_OK)
        return product;
    lwi_operation *skip = &type->operations[at];
    skip->count = type->operation_count - at - 1;
    if (skip->count < WORTH_SKIPPING || lwi_term_is_constant(left) || lwi_term_is_constant(right)) {
        type->operation_count--;
        memmove(skip, skip + 1, skip->count * sizeof *skip);
    }
    return product;
}

static lwi_term compile_product(lwi_compiler *c)
{
    uint32_t to = c->top;
    lwi_term value = compile_factor(c);
    for (;;) {
        if (lwi_accept(&c->tokens, "*"))
            value = compile_right_factor(c, to, value);
        else if (lwi_accept(&c->tokens, "/"))
            value = lwi_emit(c, LWI_DO_DIVIDE, to, value, compile_factor(c));
        else
            return value;
    }
}

lwi_term lwi_compile_sum(lwi_compiler *c)
{
    if (++c->depth > MAX_DEPTH)
        lwi_tokens_fail(&c->tokens, c->tokens.at, "brackets are over %d deep", MAX_DEPTH);
    uint32_t to = c->top;
    lwi_term value = compile_product(c);
    for (;;) {
        double sign = lwi_accept(&c->tokens, "+") ? 1 : lwi_accept(&c->tokens, "-") ? -1 : 0;
        if (sign == 0)
            break;
        value = lwi_emit(c, LWI_DO_ADD, to, value, lwi_term_map(compile_product(c), sign, 0));
    }
    c->depth--;
    return value;
}

lw_status lwi_type_compile(const lwi_setting *setting, lwi_type *type, const char *text,
                           uint32_t allowed, uint32_t to, lwi_code *code)
{
    lwi_compiler c = {.tokens = {.text = text, .at = text},
                      .setting = setting,
                      .type = type,
                      .code = {.first = type->operation_count},
                      .allowed = allowed,
                      .top = LWI_FIRST_TEMPORARY};
    lwi_skip_space(&c.tokens);
    lwi_term value = lwi_compile_sum(&c);
    if (*c.tokens.at)
        lwi_fail_expected(&c.tokens, "an operator");
    append(&c,
           (lwi_operation){.action = LWI_DO_ADD, .to = to, .a = value, .b = lwi_constant_term(0)});
    c.code.count = type->operation_count - c.code.first;
    const char *danger = c.tokens.status == LW_OK ? lwi_find_danger(type, &c.code) : NULL;
    if (danger)
        lwi_tokens_fail(&c.tokens, text, "%s", danger);
    if (c.tokens.status == LW_OK)
        *code = c.code;
    else if (setting->error)
        *setting->error = c.tokens.error;
    return c.tokens.status;
}

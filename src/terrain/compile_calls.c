/* The functions of a type's formulas. Most are made of a few plainer operations. */
#include "terrain/compiler.h"

#define MAX_ARGUMENTS 3
#define MAX_STEEPNESS 1000

typedef struct call {
    lwi_compiler *compiler;
    lwi_word name;
    uint32_t to;
    lwi_term arguments[MAX_ARGUMENTS];
} call;

static lwi_term negate(lwi_term term)
{
    return lwi_term_map(term, -1, 0);
}

/* An operation whose result is kept beside the arguments. */
static lwi_term aside(const call *c, lwi_action action, lwi_term a, lwi_term b)
{
    return lwi_emit(c->compiler, action, c->compiler->top, a, b);
}

/* The last operation, whose result takes their place. */
static lwi_term finish(const call *c, lwi_action action, lwi_term a, lwi_term b)
{
    return lwi_emit(c->compiler, action, c->to, a, b);
}

static double constant_argument(const call *c, int index, const char *what, double least,
                                double most)
{
    lwi_term term = c->arguments[index];
    if (lwi_term_is_constant(term) && term.offset >= least && term.offset <= most)
        return term.offset;
    lwi_tokens_fail(&c->compiler->tokens, c->name.at,
                    "the %s of %.*s must be a number from %g to %g", what, (int)c->name.length,
                    c->name.at, least, most);
    return least;
}

static lwi_term call_abs(const call *c)
{
    return finish(c, LWI_DO_ABS, c->arguments[0], lwi_constant_term(0));
}

static lwi_term call_sqrt(const call *c)
{
    return finish(c, LWI_DO_SQRT, c->arguments[0], lwi_constant_term(0));
}

static lwi_term call_max(const call *c)
{
    return finish(c, LWI_DO_MAX, c->arguments[0], c->arguments[1]);
}

static lwi_term call_min(const call *c)
{
    return negate(finish(c, LWI_DO_MAX, negate(c->arguments[0]), negate(c->arguments[1])));
}

static lwi_term call_clamp(const call *c)
{
    lwi_term raised = aside(c, LWI_DO_MAX, c->arguments[0], c->arguments[1]);
    return negate(finish(c, LWI_DO_MAX, negate(raised), negate(c->arguments[2])));
}

static lwi_term call_mix(const call *c)
{
    lwi_term span = aside(c, LWI_DO_ADD, c->arguments[1], negate(c->arguments[0]));
    return finish(c, LWI_DO_ADD, c->arguments[0], aside(c, LWI_DO_MULTIPLY, span, c->arguments[2]));
}

static lwi_term call_smoothstep(const call *c)
{
    lwi_term span = aside(c, LWI_DO_ADD, c->arguments[1], negate(c->arguments[0]));
    lwi_term beyond = aside(c, LWI_DO_ADD, c->arguments[2], negate(c->arguments[0]));
    return finish(c, LWI_DO_STEP, aside(c, LWI_DO_DIVIDE, beyond, span), lwi_constant_term(0));
}

static lwi_term call_length(const call *c)
{
    lwi_term first = aside(c, LWI_DO_MULTIPLY, c->arguments[0], c->arguments[0]);
    lwi_term second = aside(c, LWI_DO_MULTIPLY, c->arguments[1], c->arguments[1]);
    return finish(c, LWI_DO_SQRT, aside(c, LWI_DO_ADD, first, second), lwi_constant_term(0));
}

/* 1 where two whole numbers are equal, otherwise 0. */
static lwi_term call_is(const call *c)
{
    lwi_term apart = aside(c, LWI_DO_ADD, c->arguments[0], negate(c->arguments[1]));
    apart = aside(c, LWI_DO_ABS, apart, lwi_constant_term(0));
    return finish(c, LWI_DO_MAX, lwi_term_map(apart, -1, 1), lwi_constant_term(0));
}

static lwi_term call_terrace(const call *c)
{
    double steepness = constant_argument(c, 1, "steepness", 1, MAX_STEEPNESS);
    double height = constant_argument(c, 2, "height", 1e-6, LW_PLANET_MAX_HEIGHT);
    lwi_term steps = lwi_term_map(c->arguments[0], 1 / height, 0);
    return lwi_term_map(finish(c, LWI_DO_TERRACE, steps, lwi_constant_term(steepness)), height, 0);
}

static lwi_term call_wave(const call *c)
{
    double period = constant_argument(c, 1, "period", 1e-3, LW_TERRAIN_MAX_COORDINATE);
    return finish(c, LWI_DO_WAVE, lwi_term_map(c->arguments[0], 1 / period, 0),
                  lwi_constant_term(period));
}

static lwi_term compile_near(lwi_compiler *c, lwi_word function)
{
    lwi_compile_use(c, LWI_USES_NEAR, function);
    const lwi_content *content = c->setting->content;
    lwi_suggestion suggestion = {.wrong = lwi_accept_name(&c->tokens)};
    lwi_term none = lwi_constant_term(0);
    if (!suggestion.wrong.length)
        lwi_fail_expected(&c->tokens, "the name of a type");
    for (uint32_t i = 0; c->tokens.status == LW_OK && i < content->type_count; i++) {
        if (lwi_word_is(suggestion.wrong, content->type_names[i]))
            return lwi_emit_operation(c, (lwi_operation){LWI_DO_NEAR, c->top, i, 0, none, none});
        lwi_suggest(&suggestion, lwi_word_of(content->type_names[i]));
    }
    lwi_tokens_fail_unknown(&c->tokens, "type", &suggestion);
    return none;
}

static const struct {
    const char *name;
    int arguments;
    lwi_term (*compile)(const call *);
} functions[] = {{"abs", 1, call_abs},
                 {"sqrt", 1, call_sqrt},
                 {"min", 2, call_min},
                 {"max", 2, call_max},
                 {"clamp", 3, call_clamp},
                 {"mix", 3, call_mix},
                 {"length", 2, call_length},
                 {"smoothstep", 3, call_smoothstep},
                 {"terrace", 3, call_terrace},
                 {"wave", 2, call_wave},
                 {"is", 2, call_is}};

lwi_term lwi_compile_call(lwi_compiler *compiler, lwi_word name)
{
    static const char *const noises[] = {"fbm", "billow", "ridged"};
    lwi_suggestion suggestion = {.wrong = name};
    for (uint32_t i = 0; i < LWI_COUNT(noises); i++) {
        if (lwi_word_is(name, noises[i]))
            return lwi_compile_noise(compiler, (lwi_action)(LWI_DO_FBM + i));
        lwi_suggest(&suggestion, lwi_word_of(noises[i]));
    }
    if (lwi_word_is(name, "near"))
        return compile_near(compiler, name);
    lwi_suggest(&suggestion, lwi_word_of("near"));
    for (size_t i = 0; i < LWI_COUNT(functions); i++) {
        if (!lwi_word_is(name, functions[i].name)) {
            lwi_suggest(&suggestion, lwi_word_of(functions[i].name));
            continue;
        }
        call c = {.compiler = compiler, .name = name, .to = compiler->top};
        for (int argument = 0; argument < functions[i].arguments; argument++) {
            if (argument > 0)
                lwi_expect(&compiler->tokens, ",");
            c.arguments[argument] = lwi_compile_sum(compiler);
        }
        return functions[i].compile(&c);
    }
    lwi_tokens_fail_unknown(&compiler->tokens, "function", &suggestion);
    return lwi_constant_term(0);
}

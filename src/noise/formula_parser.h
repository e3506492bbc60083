/* Reading a formula's text into a graph. After the first mistake, every call does nothing. */
#ifndef LWI_FORMULA_PARSER_H
#define LWI_FORMULA_PARSER_H

#include "core/error.h"
#include "core/text.h"
#include "noise/formula_graph.h"

#define LWI_MAX_BINDINGS 2048

typedef struct lwi_binding {
    lwi_word name;
    lwi_ref ref;
} lwi_binding;

typedef struct lwi_parser {
    lwi_graph graph;
    const char *at;   /* The next token, past any space. */
    const char *call; /* While a built-in function's own text is read: the call in the user's. */
    uint32_t depth;
    lwi_binding bindings[LWI_MAX_BINDINGS];
    uint32_t binding_count;
    lw_status status;
    lw_error error;
    struct lwi_field_key *keys; /* What each of the formula's fields was made from. */
    size_t key_capacity;
} lwi_parser;

/* Fails at `at` with what has been reported to `parser->error`. */
void lwi_parser_stop(lwi_parser *parser, const char *at);

#define lwi_parser_fail(parser, at, ...)                                                           \
    ((parser)->status == LW_OK ? (lwi_report(&(parser)->error, LW_ERROR_ARGUMENT, __VA_ARGS__),    \
                                  lwi_parser_stop(parser, at))                                     \
                               : (void)0)

void lwi_parser_fail_unknown(lwi_parser *parser, const char *what,
                             const lwi_suggestion *suggestion);
void lwi_parser_fail_memory(lwi_parser *parser);

/* Tokens. */
bool lwi_accept(lwi_parser *parser, const char *symbol);
void lwi_expect(lwi_parser *parser, const char *symbol);
/* Of no length if a name is not next. */
lwi_word lwi_accept_name(lwi_parser *parser);
void lwi_fail_expected(lwi_parser *parser, const char *what);
void lwi_skip_space(lwi_parser *parser);

void lwi_bind(lwi_parser *parser, lwi_word name, lwi_ref ref);

/* Any number of "let name = expression;", then an expression. */
lwi_ref lwi_parse_body(lwi_parser *parser);
lwi_ref lwi_parse_expression(lwi_parser *parser);
double lwi_parse_constant(lwi_parser *parser, const char *what);
/* Gives its index among the formula's lists. */
uint32_t lwi_parse_list(lwi_parser *parser);

/* These read from after the opening bracket. The second gives false if it knows no such field. */
lwi_ref lwi_parse_call(lwi_parser *parser, lwi_word name);
bool lwi_parse_field(lwi_parser *parser, lwi_word name, lwi_ref *ref);
void lwi_suggest_function(lwi_suggestion *suggestion);
void lwi_suggest_field(lwi_suggestion *suggestion);

/* Compiles the formula's text into its steps. */
lw_status lwi_formula_compile(lw_formula *formula, const char *const *variables, lw_error *error);

#endif

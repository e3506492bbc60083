/* Reading a formula's text into a graph. After the first mistake, every call does nothing. */
#ifndef LWI_FORMULA_PARSER_H
#define LWI_FORMULA_PARSER_H

#include "noise/formula_graph.h"
#include "noise/tokens.h"

#define LWI_MAX_BINDINGS 2048

typedef struct lwi_binding {
    lwi_word name;
    lwi_ref ref;
} lwi_binding;

typedef struct lwi_parser {
    lwi_graph graph;
    lwi_tokens tokens;
    uint32_t depth;
    lwi_binding bindings[LWI_MAX_BINDINGS];
    uint32_t binding_count;
    struct lwi_field_key *keys; /* What each of the formula's fields was made from. */
    size_t key_capacity;
} lwi_parser;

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

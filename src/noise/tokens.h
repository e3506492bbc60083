/* A formula's text as tokens. After the first mistake the text seems to end. */
#ifndef LWI_TOKENS_H
#define LWI_TOKENS_H

#include "core/error.h"
#include "core/text.h"

typedef struct lwi_tokens {
    const char *text;
    const char *at;   /* The next token, past any space. */
    const char *call; /* While a built-in function's own text is read: the call in the user's. */
    lw_status status;
    lw_error error;
} lwi_tokens;

/* Fails at `at` with what has been reported to `tokens->error`. */
void lwi_tokens_stop(lwi_tokens *tokens, const char *at);

#define lwi_tokens_fail(tokens, at, ...)                                                           \
    ((tokens)->status == LW_OK ? (lwi_report(&(tokens)->error, LW_ERROR_ARGUMENT, __VA_ARGS__),    \
                                  lwi_tokens_stop(tokens, at))                                     \
                               : (void)0)

void lwi_tokens_fail_unknown(lwi_tokens *tokens, const char *what,
                             const lwi_suggestion *suggestion);
void lwi_tokens_fail_memory(lwi_tokens *tokens);

bool lwi_accept(lwi_tokens *tokens, const char *symbol);
void lwi_expect(lwi_tokens *tokens, const char *symbol);
/* Of no length if a name is not next. */
lwi_word lwi_accept_name(lwi_tokens *tokens);
void lwi_fail_expected(lwi_tokens *tokens, const char *what);
void lwi_skip_space(lwi_tokens *tokens);

#endif

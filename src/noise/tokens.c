/* A formula's tokens, and mistakes at them. */
#include "noise/tokens.h"

#include "core/maths.h"

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (is_letter(at[length]) || (length > 0 && lwi_is_digit(at[length])))
        length++;
    return length;
}

void lwi_tokens_stop(lwi_tokens *tokens, const char *at)
{
    tokens->status = tokens->error.status;
    if (tokens->status != LW_ERROR_MEMORY)
        lwi_locate_error(&tokens->error, tokens->text, tokens->call ? tokens->call : at);
    tokens->at = "";
}

void lwi_tokens_fail_unknown(lwi_tokens *tokens, const char *what, const lwi_suggestion *suggestion)
{
    if (tokens->status != LW_OK)
        return;
    lwi_report_unknown(&tokens->error, what, suggestion);
    lwi_tokens_stop(tokens, suggestion->wrong.at);
}

void lwi_tokens_fail_memory(lwi_tokens *tokens)
{
    if (tokens->status == LW_OK)
        tokens->status = lwi_fail_memory(&tokens->error);
    tokens->at = "";
}

void lwi_fail_expected(lwi_tokens *tokens, const char *what)
{
    const char *at = tokens->at;
    size_t length = LWI_MAX(name_length(at), 1);
    while (*at && ((unsigned char)at[length] & 0xc0) == 0x80)
        length++;
    if (*at)
        lwi_tokens_fail(tokens, at, "expected %s, but found \"%.*s\"", what,
                        (int)LWI_MIN(length, LW_MAX_NAME), at);
    else
        lwi_tokens_fail(tokens, at, "expected %s, but the formula ends", what);
}

void lwi_skip_space(lwi_tokens *tokens)
{
    for (const char *before = NULL; before != tokens->at;) {
        before = tokens->at;
        tokens->at += strspn(tokens->at, " \t\r\n");
        if (strncmp(tokens->at, "\xc2\xa0", 2) == 0) /* A no-break space, as pasted from a page. */
            tokens->at += 2;
        else if (*tokens->at == '#' || strncmp(tokens->at, "//", 2) == 0)
            tokens->at += strcspn(tokens->at, "\r\n");
    }
}

bool lwi_accept(lwi_tokens *tokens, const char *symbol)
{
    size_t length = strlen(symbol);
    if (strncmp(tokens->at, symbol, length) != 0 ||
        (is_letter(*symbol) && name_length(tokens->at) != length))
        return false;
    tokens->at += length;
    lwi_skip_space(tokens);
    return true;
}

void lwi_expect(lwi_tokens *tokens, const char *symbol)
{
    if (!lwi_accept(tokens, symbol))
        lwi_fail_expected(tokens, (char[]){'"', *symbol, '"', '\0'});
}

lwi_word lwi_accept_name(lwi_tokens *tokens)
{
    lwi_word name = {tokens->at, name_length(tokens->at)};
    tokens->at += name.length;
    lwi_skip_space(tokens);
    return name;
}

/* A formula's tokens, and mistakes at them. */
#include "noise/formula_parser.h"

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

void lwi_parser_stop(lwi_parser *parser, const char *at)
{
    parser->status = parser->error.status;
    if (parser->status != LW_ERROR_MEMORY)
        lwi_locate_error(&parser->error, parser->graph.formula->text,
                         parser->call ? parser->call : at);
    parser->at = "";
}

void lwi_parser_fail_unknown(lwi_parser *parser, const char *what, const lwi_suggestion *suggestion)
{
    if (parser->status != LW_OK)
        return;
    lwi_report_unknown(&parser->error, what, suggestion);
    lwi_parser_stop(parser, suggestion->wrong.at);
}

void lwi_parser_fail_memory(lwi_parser *parser)
{
    if (parser->status == LW_OK)
        parser->status = lwi_fail_memory(&parser->error);
    parser->at = "";
}

void lwi_fail_expected(lwi_parser *parser, const char *what)
{
    const char *at = parser->at;
    size_t length = LWI_MAX(name_length(at), 1);
    while (*at && ((unsigned char)at[length] & 0xc0) == 0x80)
        length++;
    if (*at)
        lwi_parser_fail(parser, at, "expected %s, but found \"%.*s\"", what,
                        (int)LWI_MIN(length, LW_MAX_NAME), at);
    else
        lwi_parser_fail(parser, at, "expected %s, but the formula ends", what);
}

void lwi_skip_space(lwi_parser *parser)
{
    for (const char *before = NULL; before != parser->at;) {
        before = parser->at;
        parser->at += strspn(parser->at, " \t\r\n");
        if (strncmp(parser->at, "\xc2\xa0", 2) == 0) /* A no-break space, as pasted from a page. */
            parser->at += 2;
        else if (*parser->at == '#' || strncmp(parser->at, "//", 2) == 0)
            parser->at += strcspn(parser->at, "\r\n");
    }
}

bool lwi_accept(lwi_parser *parser, const char *symbol)
{
    size_t length = strlen(symbol);
    if (strncmp(parser->at, symbol, length) != 0 ||
        (is_letter(*symbol) && name_length(parser->at) != length))
        return false;
    parser->at += length;
    lwi_skip_space(parser);
    return true;
}

void lwi_expect(lwi_parser *parser, const char *symbol)
{
    if (!lwi_accept(parser, symbol))
        lwi_fail_expected(parser, (char[]){'"', *symbol, '"', '\0'});
}

lwi_word lwi_accept_name(lwi_parser *parser)
{
    lwi_word name = {parser->at, name_length(parser->at)};
    parser->at += name.length;
    lwi_skip_space(parser);
    return name;
}

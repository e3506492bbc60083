#include "text.h"

#include <string.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    END_OF_DOS_FILE = 0x1a
};

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG
} encoding;

/* Without a mark, UTF-16 shows in the zero byte of its first character. */
static encoding detect_encoding(const uint8_t *bytes, size_t size)
{
    if (size >= 2 && (read_little_u16(bytes) == BYTE_ORDER_MARK || (bytes[0] && !bytes[1])))
        return UTF16_LITTLE;
    if (size >= 2 && (read_big_u16(bytes) == BYTE_ORDER_MARK || (!bytes[0] && bytes[1])))
        return UTF16_BIG;
    return UTF8;
}

/* A byte that starts no UTF-8 sequence is taken as Latin-1. */
static uint32_t next_character(const uint8_t *bytes, size_t size, size_t *at, encoding form)
{
    const uint8_t *c = bytes + *at;
    size_t left = size - *at;
    if (form != UTF8 && left >= 2) {
        *at += 2;
        return form == UTF16_BIG ? read_big_u16(c) : read_little_u16(c);
    }
    if (c[0] >> 5 == 6 && left >= 2 && c[1] >> 6 == 2) {
        *at += 2;
        return (c[0] & 31u) << 6 | (c[1] & 63u);
    }
    if (c[0] >> 4 == 14 && left >= 3 && c[1] >> 6 == 2 && c[2] >> 6 == 2) {
        *at += 3;
        return (c[0] & 15u) << 12 | (c[1] & 63u) << 6 | (c[2] & 63u);
    }
    *at += 1;
    return c[0];
}

static uint8_t plain_form(uint32_t c)
{
    enum {
        NO_BREAK_SPACE = 0xa0,
        NARROW_NO_BREAK_SPACE = 0x202f,
        MINUS_SIGN = 0x2212
    };
    if (c == NO_BREAK_SPACE || c == NARROW_NO_BREAK_SPACE || c == END_OF_DOS_FILE)
        return ' ';
    if (c == MINUS_SIGN)
        return '-';
    if (c == '\r')
        return '\n';
    return c > 0 && c < 127 ? (uint8_t)c : '?';
}

bool text_to_ascii(const uint8_t *bytes, size_t size, buffer *out)
{
    if (!buffer_reserve(out, size))
        return false;
    encoding form = detect_encoding(bytes, size);
    uint32_t previous = 0;
    for (size_t at = 0; at < size;) {
        uint32_t c = next_character(bytes, size, &at, form);
        if (c != BYTE_ORDER_MARK && !(c == '\n' && previous == '\r'))
            out->bytes[out->size++] = plain_form(c);
        previous = c;
    }
    return true;
}

scanner scanner_start(const uint8_t *bytes, size_t size)
{
    return (scanner){.at = (const char *)bytes, .end = (const char *)bytes + size, .line = 1};
}

static inline bool separates(const scanner *s, char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r') || c == '"' || c == ';' || c == '=' || c == ':' ||
           c == '#' || (c == ',' && s->commas_separate);
}

word scanner_next(scanner *s)
{
    for (bool comment = false; s->at < s->end && (comment || separates(s, *s->at)); s->at++) {
        comment = *s->at == '#' || (comment && *s->at != '\n' && *s->at != '\r');
        s->line += *s->at == '\n';
    }
    const char *start = s->at;
    while (s->at < s->end && !separates(s, *s->at))
        s->at++;
    return (word){start, (size_t)(s->at - start), s->line};
}

bool word_is(word w, const char *lower_case)
{
    if (w.length != strlen(lower_case))
        return false;
    for (size_t i = 0; i < w.length; i++) {
        int c = (unsigned char)w.text[i];
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != lower_case[i])
            return false;
    }
    return true;
}

bool text_is(const char *text, const char *lower_case)
{
    return word_is((word){text, strlen(text), 0}, lower_case);
}

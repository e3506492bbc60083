/* The encodings of RFC 3629 and RFC 2781. */
#include "core/unicode.h"

#include "core/memory.h"

#include <string.h>

size_t lwi_utf8_length(const char *text)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *at = (const unsigned char *)text;
    if (at[0] < 0x80)
        return 1;
    if (at[0] < 0xc0 || at[0] > 0xf4)
        return 0;
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fu);
    }
    return code < least[length] || code > 0x10ffff || code >> 11 == 0x1b ? 0 : length;
}

size_t lwi_utf8_put(char *out, uint32_t code)
{
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length; i-- > 1; code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(length == 1 ? code : (0xf00u >> length | code) & 0xff);
    return length;
}

uint32_t lwi_join_surrogates(uint32_t high, uint32_t low)
{
    bool pair = high >> 10 == 0x36 && low >> 10 == 0x37;
    return pair ? 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff)) : 0;
}

static uint32_t unit_at(const unsigned char *bytes, size_t index, bool big)
{
    return (uint32_t)bytes[2 * index + !big] << 8 | bytes[2 * index + big];
}

char *lwi_copy_as_utf8(lw_context *context, const char *bytes, size_t *size)
{
    const unsigned char *from = (const unsigned char *)bytes;
    bool big = *size >= 2 && unit_at(from, 0, true) == 0xfeff;
    bool wide = big || (*size >= 2 && unit_at(from, 0, false) == 0xfeff);
    char *copy = lwi_alloc(context, *size / 2 + 1, wide ? 3 : 2);
    if (!copy)
        return NULL;
    size_t units = *size / 2;
    if (wide)
        *size = 0;
    else if (*size)
        memcpy(copy, bytes, *size);
    for (size_t i = 1; wide && i < units; i++) {
        uint32_t code = unit_at(from, i, big);
        uint32_t joined = i + 1 < units ? lwi_join_surrogates(code, unit_at(from, i + 1, big)) : 0;
        *size += lwi_utf8_put(copy + *size, joined ? joined : code);
        i += joined != 0;
    }
    copy[*size] = '\0';
    return copy;
}

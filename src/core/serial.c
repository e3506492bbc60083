/* The writer and the reader of a section's content. */
#include "core/serial.h"

#include "core/archive.h"
#include "core/checksum.h"
#include "core/error.h"
#include "core/memory.h"

#include <string.h>

/* With neither `bytes` nor `sum` it only measures. */
struct lwi_writer {
    unsigned char *bytes;
    lwi_checksum *sum;
    uint64_t size;
};

void lwi_write(lwi_writer *writer, const void *bytes, size_t size)
{
    if (writer->bytes && size > 0)
        memcpy(writer->bytes + writer->size, bytes, size);
    if (writer->sum)
        lwi_checksum_add(writer->sum, bytes, size);
    writer->size += size;
}

#define DEFINE_SCALAR(suffix, type)                                                                \
    void lwi_write_##suffix(lwi_writer *writer, type value)                                        \
    {                                                                                              \
        lwi_write(writer, &value, sizeof value);                                                   \
    }                                                                                              \
    type lwi_read_##suffix(lwi_reader *reader)                                                     \
    {                                                                                              \
        type value;                                                                                \
        lwi_read(reader, &value, sizeof value);                                                    \
        return value;                                                                              \
    }

DEFINE_SCALAR(u32, uint32_t)
DEFINE_SCALAR(u64, uint64_t)
DEFINE_SCALAR(f32, float)
DEFINE_SCALAR(f64, double)

void lwi_write_text(lwi_writer *writer, const char *text)
{
    size_t length = strlen(text);
    lwi_write_u32(writer, (uint32_t)length);
    lwi_write(writer, text, length);
}

lw_status lwi_archive_store(lw_archive *archive, const char *name, const char *tag,
                            uint32_t version, lwi_write_object_fn write, const void *object,
                            lw_error *error)
{
    LWI_REQUIRE(archive, error);
    LWI_TRY(lwi_check_name("the section's name", name, error));
    lwi_writer measure = {0};
    write(&measure, object);
    size_t size = (size_t)measure.size;
    lwi_writer fill = {.bytes = size == measure.size ? lwi_alloc(archive->context, size, 1) : NULL};
    if (fill.bytes)
        write(&fill, object);
    return lwi_archive_adopt(archive, name, tag, version, fill.bytes, size, error);
}

uint64_t lwi_hash_object(lwi_write_object_fn write, const void *object)
{
    lwi_checksum sum = {0};
    write(&(lwi_writer){.sum = &sum}, object);
    return lwi_checksum_value(&sum);
}

lw_status lwi_archive_open(const lw_archive *archive, const char *name, const char *tag,
                           uint32_t newest, lwi_reader *reader, lw_error *error)
{
    LWI_REQUIRE(archive, error);
    LWI_TRY(lwi_check_name("the section's name", name, error));
    const lwi_section *section = lwi_archive_find(archive, name);
    if (!section)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "the save has no section \"%s\"", name);
    if (memcmp(section->tag, tag, sizeof section->tag) != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "section \"%s\" holds %.*s, not %s", name, 4,
                        section->tag, tag);
    if (section->version > newest)
        return lwi_fail(
            error, LW_ERROR_UNSUPPORTED,
            "section \"%s\" has version %u, from a newer libworld; this one reads up to %u", name,
            section->version, newest);
    *reader = (lwi_reader){section->bytes, section->size, section->name, section->version, false};
    return LW_OK;
}

void lwi_bytes_add(lwi_bytes *to, const void *bytes, size_t size)
{
    to->failed = to->failed || size > SIZE_MAX - to->size ||
                 !lwi_grow(to->context, &to->at, &to->capacity, to->size + size, 1);
    if (to->failed || size == 0)
        return;
    memcpy(to->at + to->size, bytes, size);
    to->size += size;
}

bool lwi_reader_has(lwi_reader *reader, uint64_t count, size_t size)
{
    if (size != 0 && count > reader->left / size)
        reader->failed = true;
    return !reader->failed;
}

void lwi_read(lwi_reader *reader, void *bytes, size_t size)
{
    if (size == 0)
        return;
    if (!lwi_reader_has(reader, size, 1)) {
        memset(bytes, 0, size);
        return;
    }
    memcpy(bytes, reader->at, size);
    reader->at += size;
    reader->left -= size;
}

void lwi_read_text(lwi_reader *reader, char *text, size_t capacity)
{
    size_t length = lwi_read_u32(reader);
    if (length >= capacity) {
        reader->failed = true;
        length = 0;
    }
    lwi_read(reader, text, length);
    text[length] = '\0';
    if (strlen(text) != length)
        reader->failed = true;
}

void lwi_add_whole(lwi_bytes *out, uint64_t number)
{
    unsigned char bytes[10];
    size_t count = 0;
    for (; number > 127; number >>= 7)
        bytes[count++] = (unsigned char)(number | 128);
    bytes[count++] = (unsigned char)number;
    lwi_bytes_add(out, bytes, count);
}

uint64_t lwi_read_whole(lwi_reader *reader)
{
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        unsigned char byte;
        lwi_read(reader, &byte, 1);
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
    reader->failed = true;
    return 0;
}

lw_status lwi_reader_finish(const lwi_reader *reader, lw_error *error)
{
    if (reader->failed || reader->left > 0)
        return lwi_fail_damaged(reader, "its length does not fit its content", error);
    return LW_OK;
}

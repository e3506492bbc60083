/* The bytes of a save, as docs/saves.md lays them out. */
#include "core/archive.h"

#include "core/checksum.h"
#include "core/error.h"
#include "core/file.h"
#include "core/maths.h"
#include "core/memory.h"

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "libworld runs on little-endian processors only"
#endif

#define FORMAT_VERSION 1

/* A stream's length is unknown, so a section's stated size is trusted only this far ahead of the
 * bytes that have really come. */
#define READ_AHEAD ((size_t)1 << 24)

/* The high bit and the line ends show a transfer that took the file for text. */
static const unsigned char magic[8] = {0x89, 'L', 'W', 'S', '\r', '\n', 0x1a, '\n'};

typedef struct file_header {
    unsigned char magic[8];
    uint32_t version, sections;
    uint64_t checksum; /* Of the fields above. */
} file_header;

typedef struct section_header {
    char name[LW_MAX_NAME + 1];
    char tag[4];
    uint32_t version;
    uint64_t size, content_checksum;
    uint64_t checksum; /* Of the fields above. */
} section_header;

#define CHECKSUM_OF(header) lwi_checksum_of(&(header), sizeof(header) - sizeof((header).checksum))

typedef struct source {
    lw_read_fn read;
    void *user;
    bool bounded; /* Whether `left` is known. */
    uint64_t left;
} source;

static bool write_all(const lw_archive *archive, lw_write_fn write, void *user)
{
    file_header file = {.version = FORMAT_VERSION, .sections = (uint32_t)archive->count};
    memcpy(file.magic, magic, sizeof magic);
    file.checksum = CHECKSUM_OF(file);
    if (write(user, &file, sizeof file) != 0)
        return false;
    for (size_t i = 0; i < archive->count; i++) {
        const lwi_section *section = &archive->sections[i];
        section_header header = {.version = section->version, .size = section->size};
        memcpy(header.name, section->name, sizeof header.name);
        memcpy(header.tag, section->tag, sizeof header.tag);
        header.content_checksum = lwi_checksum_of(section->bytes, section->size);
        header.checksum = CHECKSUM_OF(header);
        if (write(user, &header, sizeof header) != 0 ||
            (section->size > 0 && write(user, section->bytes, section->size) != 0))
            return false;
    }
    return true;
}

static int32_t write_to_memory(void *user, const void *bytes, size_t size)
{
    unsigned char **at = user;
    memcpy(*at, bytes, size);
    *at += size;
    return 0;
}

static int32_t read_from_memory(void *user, void *bytes, size_t size)
{
    const unsigned char **at = user;
    memcpy(bytes, *at, size);
    *at += size;
    return 0;
}

static bool take(source *from, void *bytes, size_t size)
{
    if (from->bounded && size > from->left)
        return false;
    from->left -= size;
    return from->read(from->user, bytes, size) == 0;
}

static lw_status read_content(lw_context *context, source *from, const section_header *header,
                              unsigned char **bytes, lw_error *error)
{
    size_t held = 0, capacity = 0;
    bool whole = !from->bounded || header->size <= from->left;
    while (whole && held < header->size) {
        uint64_t next = header->size - held;
        if (!from->bounded)
            next = LWI_MIN(next, LWI_MAX(held, READ_AHEAD));
        if (next > SIZE_MAX - held || !lwi_grow(context, bytes, &capacity, held + (size_t)next, 1))
            return lwi_fail_memory(error);
        whole = take(from, *bytes + held, (size_t)next);
        held += (size_t)next;
    }
    if (!whole)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is cut short, in section \"%s\"",
                        header->name);
    if (lwi_checksum_of(*bytes, held) != header->content_checksum)
        return lwi_fail(error, LW_ERROR_DAMAGED,
                        "the save is damaged: section \"%s\" fails its checksum", header->name);
    if (!*bytes)
        *bytes = lwi_alloc(context, 0, 1);
    return LW_OK;
}

static lw_status read_section(lw_archive *archive, source *from, lw_error *error)
{
    section_header header;
    if (!take(from, &header, sizeof header))
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is cut short, after %zu sections",
                        archive->count);
    const char *previous = archive->count > 0 ? archive->sections[archive->count - 1].name : "";
    if (header.checksum != CHECKSUM_OF(header) || header.name[LW_MAX_NAME] != '\0' ||
        strcmp(previous, header.name) >= 0)
        return lwi_fail(error, LW_ERROR_DAMAGED,
                        "the save is damaged, in the header of section %zu", archive->count + 1);
    unsigned char *bytes = NULL;
    lw_status status = read_content(archive->context, from, &header, &bytes, error);
    if (status != LW_OK) {
        lwi_free(bytes);
        return status;
    }
    return lwi_archive_adopt(archive, header.name, header.tag, header.version, bytes,
                             (size_t)header.size, error);
}

static lw_status read_sections(lw_archive *archive, source *from, lw_error *error)
{
    file_header file;
    if (!take(from, file.magic, sizeof magic))
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is empty or cut short");
    if (memcmp(file.magic, magic, sizeof magic) != 0)
        return lwi_fail(error, LW_ERROR_DAMAGED, "this is not a libworld save");
    if (!take(from, (char *)&file + sizeof magic, sizeof file - sizeof magic))
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is cut short, in its header");
    if (file.checksum != CHECKSUM_OF(file) || file.version == 0)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is damaged, in its header");
    if (file.version > FORMAT_VERSION)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "the save has format %u, from a newer libworld; this one reads up to %d",
                        file.version, FORMAT_VERSION);
    if (file.sections > LW_MAX_SECTIONS)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is damaged: it claims %u sections",
                        file.sections);
    for (uint32_t i = 0; i < file.sections; i++)
        LWI_TRY(read_section(archive, from, error));
    if (from->bounded && from->left > 0)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the save is damaged: %llu bytes follow its end",
                        (unsigned long long)from->left);
    return LW_OK;
}

static lw_status read_all(lw_context *context, source from, lw_archive **archive, lw_error *error)
{
    LWI_TRY(lw_archive_create(context, archive, error));
    lw_status status = read_sections(*archive, &from, error);
    if (status != LW_OK) {
        lw_archive_destroy(*archive);
        *archive = NULL;
    }
    return status;
}

lw_status lw_archive_write_memory(const lw_archive *archive, void *bytes, size_t capacity,
                                  size_t *count)
{
    LWI_REQUIRE(archive, NULL);
    size_t needed = sizeof(file_header);
    for (size_t i = 0; i < archive->count; i++)
        needed += sizeof(section_header) + archive->sections[i].size;
    if (count)
        *count = needed;
    if (!bytes)
        return LW_OK;
    if (capacity < needed)
        return LW_ERROR_CAPACITY;
    unsigned char *at = bytes;
    write_all(archive, write_to_memory, &at);
    return LW_OK;
}

lw_status lw_archive_write_callback(const lw_archive *archive, lw_write_fn write, void *user,
                                    lw_error *error)
{
    LWI_REQUIRE(archive, error);
    LWI_REQUIRE(write, error);
    if (!write_all(archive, write, user))
        return lwi_fail(error, LW_ERROR_CALLBACK, "the write callback failed");
    return LW_OK;
}

lw_status lw_archive_write_file(const lw_archive *archive, const char *path, lw_error *error)
{
    LWI_REQUIRE(archive, error);
    LWI_REQUIRE(path, error);
    lwi_file file;
    LWI_TRY(lwi_file_begin(&file, path, error));
    write_all(archive, lwi_file_write, &file);
    return lwi_file_commit(&file, error);
}

lw_status lw_archive_read_memory(lw_context *context, const void *bytes, size_t size,
                                 lw_archive **archive, lw_error *error)
{
    LWI_REQUIRE_OUT(archive, error);
    if (size > 0)
        LWI_REQUIRE(bytes, error);
    const unsigned char *at = bytes;
    return read_all(context, (source){read_from_memory, &at, true, size}, archive, error);
}

lw_status lw_archive_read_callback(lw_context *context, lw_read_fn read, void *user,
                                   lw_archive **archive, lw_error *error)
{
    LWI_REQUIRE_OUT(archive, error);
    LWI_REQUIRE(read, error);
    return read_all(context, (source){read, user, false, 0}, archive, error);
}

lw_status lw_archive_read_file(lw_context *context, const char *path, lw_archive **archive,
                               lw_error *error)
{
    LWI_REQUIRE_OUT(archive, error);
    LWI_REQUIRE(path, error);
    lwi_file file;
    LWI_TRY(lwi_file_open(&file, path, error));
    lw_status status =
        read_all(context, (source){lwi_file_read, &file, file.regular, file.size}, archive, error);
    /* Only a failed read leaves a fault to report, and then no archive was made. */
    LWI_TRY(lwi_file_close(&file, error));
    if (status != LW_OK && error)
        lwi_report(error, status, "%s: %s", path, error->message);
    return status;
}

/* An archive's list of sections. */
#include "core/archive.h"

#include "core/desc.h"
#include "core/error.h"
#include "core/memory.h"

#include <string.h>

/* The index of the first section whose name is not before `name`. */
static size_t place_of(const lw_archive *archive, const char *name)
{
    size_t low = 0, high = archive->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(archive->sections[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static lw_status describe(const lwi_section *from, lw_archive_section *section, size_t size)
{
    if (!from)
        return LW_ERROR_NOT_FOUND;
    lw_archive_section record = {
        .size = from->size, .version = from->version, .name = from->name, .bytes = from->bytes};
    memcpy(record.tag, from->tag, sizeof record.tag);
    return lwi_record_write(section, size, &record, sizeof record);
}

static lw_status open_gap(lw_archive *archive, size_t place, lw_error *error)
{
    if (archive->count == LW_MAX_SECTIONS)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an archive holds at most %d sections",
                        LW_MAX_SECTIONS);
    if (!lwi_grow(archive->context, &archive->sections, &archive->capacity, archive->count + 1,
                  sizeof(lwi_section)))
        return lwi_fail_memory(error);
    memmove(archive->sections + place + 1, archive->sections + place,
            (archive->count++ - place) * sizeof(lwi_section));
    archive->sections[place].bytes = NULL;
    return LW_OK;
}

const lwi_section *lwi_archive_find(const lw_archive *archive, const char *name)
{
    size_t place = place_of(archive, name);
    bool found = place < archive->count && strcmp(archive->sections[place].name, name) == 0;
    return found ? &archive->sections[place] : NULL;
}

lw_status lwi_archive_adopt(lw_archive *archive, const char *name, const char *tag,
                            uint32_t version, unsigned char *bytes, size_t size, lw_error *error)
{
    if (!bytes)
        return lwi_fail_memory(error);
    /* Copied first: the name may be one of this archive's own, which are about to move. */
    lwi_section section = {.version = version, .size = size, .bytes = bytes};
    memcpy(section.name, name, strlen(name) + 1);
    memcpy(section.tag, tag, sizeof section.tag);

    size_t place = place_of(archive, name);
    lw_status status = lwi_archive_find(archive, name) ? LW_OK : open_gap(archive, place, error);
    if (status != LW_OK) {
        lwi_free(bytes);
        return status;
    }
    lwi_free(archive->sections[place].bytes);
    archive->sections[place] = section;
    return LW_OK;
}

lw_status lw_archive_create(lw_context *context, lw_archive **archive, lw_error *error)
{
    LWI_REQUIRE_OUT(archive, error);
    *archive = lwi_alloc_zero(context, 1, sizeof **archive);
    if (!*archive)
        return lwi_fail_memory(error);
    (*archive)->context = context;
    return LW_OK;
}

void lw_archive_destroy(lw_archive *archive)
{
    if (!archive)
        return;
    for (size_t i = 0; i < archive->count; i++)
        lwi_free(archive->sections[i].bytes);
    lwi_free(archive->sections);
    lwi_free(archive);
}

lw_status lw_archive_put(lw_archive *archive, const char *name, uint32_t version, const void *bytes,
                         size_t size, lw_error *error)
{
    LWI_REQUIRE(archive, error);
    if (size > 0)
        LWI_REQUIRE(bytes, error);
    LWI_TRY(lwi_check_name("the section's name", name, error));
    unsigned char *copy = lwi_alloc(archive->context, size, 1);
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return lwi_archive_adopt(archive, name, "HOST", version, copy, size, error);
}

uint32_t lw_archive_section_count(const lw_archive *archive)
{
    return archive ? (uint32_t)archive->count : 0;
}

lw_status lw_archive_get_section(const lw_archive *archive, uint32_t index,
                                 lw_archive_section *section, size_t size)
{
    LWI_REQUIRE(archive, NULL);
    return describe(index < archive->count ? &archive->sections[index] : NULL, section, size);
}

lw_status lw_archive_find_section(const lw_archive *archive, const char *name,
                                  lw_archive_section *section, size_t size)
{
    LWI_REQUIRE(archive, NULL);
    LWI_REQUIRE(name, NULL);
    return describe(lwi_archive_find(archive, name), section, size);
}

/* An input takes the place of one section of the released save, so no checksum is in its way. One
 * whose first byte picks no section is read as a whole file. */
#include "fuzz.h"

#include "core/archive.h"
#include "sections.h"

static lw_archive *archive;
static lw_realm *sound;

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    REQUIRE(!lw_archive_read_file(NULL, SAVES_PATH "/1.0.lw", &archive, NULL) &&
            !lw_realm_load(NULL, archive, "realm", &sound, NULL));
    for (size_t i = 0; i < archive->count; i++)
        fuzz_seed((int)i, archive->sections[i].bytes, archive->sections[i].size);
    lw_archive *small;
    uint8_t file[256];
    size_t size;
    REQUIRE(!lw_archive_create(NULL, &small, NULL) &&
            !lw_archive_put(small, "a", 1, "abc", 3, NULL) &&
            !lw_archive_write_memory(small, file, sizeof file, &size));
    fuzz_seed((int)archive->count, file, size);
    lw_archive_destroy(small);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    uint64_t held = fuzz_held(), digest = 0;
    lw_error error = {0};
    if (size == 0)
        return 0;
    if (bytes[0] >= archive->count) {
        lw_archive *read;
        lw_archive_read_memory(fuzz_context(), bytes + 1, size - 1, &read, &error);
        lw_archive_destroy(read);
    } else {
        lwi_section *section = &archive->sections[bytes[0]], kept = *section;
        section->bytes = fuzz_copy(bytes + 1, size - 1, 0);
        section->size = size - 1;
        lw_status status = section_open(fuzz_context(), archive, kept.name, sound, &digest, &error);
        REQUIRE(status == LW_OK || error.message[0]);
        /* Modules that are each sound may still not fit each other. */
        if (status == LW_OK && strncmp(kept.name, "realm.", 6) == 0 && digest % 8 == 0)
            section_open(fuzz_context(), archive, "realm", sound, &digest, &error);
        free(section->bytes);
        *section = kept;
    }
    REQUIRE(fuzz_held() == held);
    return 0;
}

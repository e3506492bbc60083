/* The save container: what it keeps, and what it refuses. */
#define _XOPEN_SOURCE 700
#include "test.h"

#include "core/checksum.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static lw_archive *sample_archive(void)
{
    lw_archive *archive;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_archive_put(archive, "quests", 1, "old", 3, &test_error));
    EXPECT_OK(lw_archive_put(archive, "empty", 0, NULL, 0, &test_error));
    EXPECT_OK(lw_archive_put(archive, "quests", 2, "a text that is longer than one block", 36,
                             &test_error));
    return archive;
}

static void expect_sample_and_destroy(lw_archive *archive)
{
    lw_archive_section section;
    EXPECT(lw_archive_section_count(archive) == 2);
    EXPECT_OK(lw_archive_get_section(archive, 0, &section, sizeof section));
    EXPECT(strcmp(section.name, "empty") == 0 && section.size == 0);
    EXPECT_OK(lw_archive_find_section(archive, "quests", &section, sizeof section));
    EXPECT(section.version == 2 && section.size == 36 && memcmp(section.bytes, "a text", 6) == 0);
    EXPECT(lw_archive_find_section(archive, "other", &section, sizeof section) ==
           LW_ERROR_NOT_FOUND);
    lw_archive_destroy(archive);
}

static unsigned char *sample_bytes(size_t *size)
{
    lw_archive *archive = sample_archive();
    EXPECT_OK(lw_archive_write_memory(archive, NULL, 0, size));
    unsigned char *bytes = test_alloc(*size + 1, 1);
    EXPECT(lw_archive_write_memory(archive, bytes, *size - 1, NULL) == LW_ERROR_CAPACITY);
    EXPECT_OK(lw_archive_write_memory(archive, bytes, *size, NULL));
    lw_archive_destroy(archive);
    return bytes;
}

static int32_t write_stream(void *user, const void *bytes, size_t size)
{
    return fwrite(bytes, 1, size, user) != size;
}

static int32_t read_stream(void *user, void *bytes, size_t size)
{
    return fread(bytes, 1, size, user) != size;
}

TEST(a_save_comes_back_from_memory_a_stream_and_a_file)
{
    size_t size, file_size;
    const unsigned char *bytes = sample_bytes(&size);
    lw_archive *archive = sample_archive(), *back;
    EXPECT_OK(lw_archive_read_memory(NULL, bytes, size, &back, &test_error));
    expect_sample_and_destroy(back);

    const char *path = test_scratch_path("w\xc3\xb6rld.lw");
    EXPECT_OK(lw_archive_write_file(archive, path, &test_error));
    EXPECT(memcmp(test_read_file(path, &file_size), bytes, size) == 0 && file_size == size);
    EXPECT_OK(lw_archive_read_file(NULL, path, &back, &test_error));
    expect_sample_and_destroy(back);

    FILE *stream = fopen(path, "w+b");
    EXPECT_OK(lw_archive_write_callback(archive, write_stream, stream, &test_error));
    fputc('!', stream);
    rewind(stream);
    EXPECT_OK(lw_archive_read_callback(NULL, read_stream, stream, &back, &test_error));
    EXPECT(fgetc(stream) == '!');
    fclose(stream);
    expect_sample_and_destroy(back);
    lw_archive_destroy(archive);
}

TEST(every_cut_and_every_flipped_bit_is_refused)
{
    size_t size;
    unsigned char *bytes = sample_bytes(&size);
    lw_archive *archive;
    for (size_t cut = 0; cut < size; cut++)
        EXPECT_ERROR(lw_archive_read_memory(NULL, bytes, cut, &archive, &test_error),
                     LW_ERROR_DAMAGED, "cut short");
    EXPECT_ERROR(lw_archive_read_memory(NULL, bytes, size + 1, &archive, &test_error),
                 LW_ERROR_DAMAGED, "follow its end");
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        EXPECT_ERROR(lw_archive_read_memory(NULL, bytes, size, &archive, &test_error),
                     LW_ERROR_DAMAGED, bit < 64 ? "not a libworld save" : "damaged");
        EXPECT(!archive);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
}

TEST(a_newer_format_is_refused_as_newer)
{
    size_t size;
    unsigned char *bytes = sample_bytes(&size);
    bytes[8] = 2;
    uint64_t checksum = lwi_checksum_of(bytes, 16);
    memcpy(bytes + 16, &checksum, sizeof checksum);
    lw_archive *archive;
    EXPECT_ERROR(lw_archive_read_memory(NULL, bytes, size, &archive, &test_error),
                 LW_ERROR_UNSUPPORTED, "newer libworld");
}

TEST(the_checksum_does_not_depend_on_how_bytes_are_cut)
{
    size_t size;
    const unsigned char *bytes = sample_bytes(&size);
    for (size_t piece = 1; piece < 70; piece++) {
        lwi_checksum sum = {0};
        for (size_t at = 0; at < size; at += piece)
            lwi_checksum_add(&sum, bytes + at, at + piece < size ? piece : size - at);
        EXPECT(lwi_checksum_value(&sum) == lwi_checksum_of(bytes, size));
    }
}

TEST(a_full_disk_leaves_the_earlier_save_and_nothing_else)
{
    const char *path = test_scratch_path("world.lw");
    lw_archive *archive = sample_archive();
    EXPECT_OK(lw_archive_write_file(archive, path, &test_error));
    EXPECT_OK(lw_archive_put(archive, "large", 1, test_alloc(1 << 20, 1), 1 << 20, &test_error));

    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 19, before.rlim_max});
    lw_status status = lw_archive_write_file(archive, path, &test_error);
    setrlimit(RLIMIT_FSIZE, &before);
    EXPECT_ERROR(status, LW_ERROR_IO, "too large for the disk");
    EXPECT(access(test_scratch_path("world.lw.0.tmp"), F_OK) != 0);
    lw_archive_destroy(archive);

    EXPECT_OK(lw_archive_read_file(NULL, path, &archive, &test_error));
    expect_sample_and_destroy(archive);
}

TEST(a_bad_path_or_name_is_named)
{
    lw_archive *archive = sample_archive(), *back;
    EXPECT_ERROR(lw_archive_write_file(archive, test_scratch_path("no/a.lw"), &test_error),
                 LW_ERROR_IO, "no/a.lw: no such file or folder");
    EXPECT_ERROR(lw_archive_read_file(NULL, test_scratch_path("."), &back, &test_error),
                 LW_ERROR_IO, "it is a folder");
    EXPECT_ERROR(lw_archive_put(archive, "", 0, NULL, 0, &test_error), LW_ERROR_ARGUMENT,
                 "name is empty");
    expect_sample_and_destroy(archive);
}

/* What tests share: assertions, memory and files. */
#define _XOPEN_SOURCE 700
#include "test.h"

#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

lw_error test_error;

static void **blocks;
static size_t block_count;
static const char *scratch_folder;

static const char *join(const char *folder, const char *name)
{
    size_t size = strlen(folder) + strlen(name) + 2;
    char *path = test_alloc(size, 1);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void test_clean_up(void)
{
    if (scratch_folder)
        nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    scratch_folder = NULL;
    while (block_count > 0)
        free(blocks[--block_count]);
    free(blocks);
    blocks = NULL;
}

void test_fail(const char *file, int line, const char *condition, const char *format, ...)
{
    char detail[1024];
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(detail, sizeof detail, format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    _ck_assert_failed(file, line, condition, "%s: %s", condition, detail);
    abort();
}

void test_expect_status(const char *file, int line, const char *call, lw_status got,
                        lw_status wanted, const char *words)
{
    if (got != wanted || !strstr(test_error.message, words))
        test_fail(file, line, call, "gave %s \"%s\", not %s \"%s\"", lw_status_name(got),
                  test_error.message, lw_status_name(wanted), words);
    test_error.message[0] = '\0';
}

void *test_alloc(size_t count, size_t size)
{
    void **grown = realloc(blocks, (block_count + 1) * sizeof *blocks);
    EXPECT(grown);
    blocks = grown;
    void *block = calloc(count > 0 ? count : 1, size);
    EXPECT(block);
    return blocks[block_count++] = block;
}

const char *test_data_path(const char *name)
{
    const char *folder = getenv("LW_REFERENCE_DATA");
    EXPECT(folder, "only a DATA_TEST may read the reference data");
    return join(folder, name);
}

const char *test_scratch_path(const char *name)
{
    if (!scratch_folder) {
        const char *parent = getenv("TMPDIR");
        scratch_folder = mkdtemp((char *)join(parent ? parent : "/tmp", "libworld-test-XXXXXX"));
        EXPECT(scratch_folder);
    }
    return join(scratch_folder, name);
}

void *test_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    EXPECT(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    size_t length = (size_t)ftell(file);
    rewind(file);
    void *bytes = test_alloc(length + 1, 1);
    EXPECT(fread(bytes, 1, length, file) == length, "cannot read %s", path);
    fclose(file);
    if (size)
        *size = length;
    return bytes;
}

lw_context *test_context(uint32_t threads, uint32_t simd)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = threads;
    desc.simd = simd;
    lw_context *context;
    lw_status status = lw_context_create(&desc, &context, NULL);
    EXPECT(status == LW_OK || status == LW_ERROR_UNSUPPORTED);
    return context;
}

double test_chance(uint64_t seed, uint64_t index)
{
    return (double)(lw_random(seed, 1, index) >> 11) * 0x1p-53;
}

lw_surface *test_flat_surface(uint32_t kind, uint32_t columns, uint32_t rows, double cell_size,
                              uint32_t wrap)
{
    lw_surface_desc desc;
    lw_surface_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.columns = columns;
    desc.rows = rows;
    desc.cell_size_x = cell_size;
    desc.wrap = wrap;
    lw_surface *surface;
    EXPECT_OK(lw_surface_create(NULL, &desc, &surface, &test_error));
    return surface;
}

lw_status test_pass_news(lw_news *news, int64_t span, lw_error *error)
{
    lw_news_info info;
    EXPECT_OK(lw_news_get_info(news, &info, sizeof info));
    return lw_news_advance(news, info.time + span, error);
}

lw_status test_pass_fluids(lw_voxel *voxel, int64_t span, lw_error *error)
{
    lw_fluid_info info;
    EXPECT_OK(lw_fluid_get_info(voxel, &info, sizeof info));
    return lw_fluid_advance(voxel, info.time + span, error);
}

/* Prints each scenario's hash, and a whole world's. Builds for other platforms must print the same.
 *   --flush-to-zero   sets that first, where the processor has it
 *   --decimal-comma   takes the environment's locale, which must have one
 * The world goes through a file in the working folder, whose name is not ASCII. */
#include "scenario.h"
#include "whole_world.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

#define SAVE_PATH "w\xc3\xb6rld-\xe4\xb8\x96\xe7\x95\x8c.lw"

static void print(const char *name, uint64_t hash)
{
    printf("%s %08x%08x\n", name, (unsigned)(hash >> 32), (unsigned)hash);
}

static lw_status print_world(lw_context *context, lw_error *error)
{
    lw_realm *made = NULL, *loaded = NULL;
    lw_archive *written = NULL, *read = NULL;
    int failed = whole_world_create(context, &made, error) ||
                 lw_archive_create(context, &written, error) ||
                 lw_realm_save(made, written, "realm", error) ||
                 lw_archive_write_file(written, SAVE_PATH, error) ||
                 lw_archive_read_file(context, SAVE_PATH, &read, error) ||
                 lw_realm_load(context, read, "realm", &loaded, error);
    print("world", lw_realm_hash(loaded));
    lw_realm_destroy(made);
    lw_realm_destroy(loaded);
    lw_archive_destroy(written);
    lw_archive_destroy(read);
    return failed ? error->status : LW_OK;
}

static int obey(const char *option)
{
    if (strcmp(option, "--flush-to-zero") == 0)
        return scenario_flush_to_zero();
    return strcmp(option, "--decimal-comma") == 0 && setlocale(LC_ALL, "") &&
           *localeconv()->decimal_point == ',';
}

int main(int argc, char **argv)
{
    if (argc > 1 && !obey(argv[1])) {
        fprintf(stderr, "fingerprint: cannot do %s here\n", argv[1]);
        return 2;
    }
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = 3;
    lw_context *context;
    lw_error error;
    lw_status status = lw_context_create(&desc, &context, &error);
    for (const scenario *next = scenarios; next->name && status == LW_OK; next++) {
        uint64_t hash = 0;
        status = next->run(context, &hash, &error);
        print(next->name, hash);
    }
    if (status == LW_OK)
        status = print_world(context, &error);
    if (status != LW_OK)
        fprintf(stderr, "%s\n", error.message);
    lw_context_destroy(context);
    return status != LW_OK;
}

/* Prints each scenario's hash. Builds for other platforms must print the same. */
#include "scenario.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    if (argc > 1 && (strcmp(argv[1], "--flush-to-zero") != 0 || !scenario_flush_to_zero())) {
        fprintf(stderr, "usage: fingerprint [--flush-to-zero], where the processor has it\n");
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
        printf("%s %08x%08x\n", next->name, (unsigned)(hash >> 32), (unsigned)hash);
    }
    if (status != LW_OK)
        fprintf(stderr, "%s\n", error.message);
    lw_context_destroy(context);
    return status != LW_OK;
}

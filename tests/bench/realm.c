/* The default world, made from its seed and loaded from its save. */
#include "bench.h"

#include <math.h>
#include <stdio.h>

#define RUNS 2

typedef struct trial {
    lw_context *context;
    lw_realm *realm;
    char path[4096];
} trial;

static void create(void *data)
{
    trial *t = data;
    bench_require(!lw_realm_create(t->context, NULL, &t->realm, NULL), "creating");
}

static void load(void *data)
{
    trial *t = data;
    lw_archive *archive = NULL;
    bench_require(!lw_archive_read_file(t->context, t->path, &archive, NULL) &&
                      !lw_realm_load(t->context, archive, "realm", &t->realm, NULL),
                  "loading");
    lw_archive_destroy(archive);
}

static double save(const trial *t)
{
    lw_archive *archive = NULL;
    size_t size = 0;
    bench_require(!lw_archive_create(t->context, &archive, NULL) &&
                      !lw_realm_save(t->realm, archive, "realm", NULL) &&
                      !lw_archive_write_memory(archive, NULL, 0, &size) &&
                      !lw_archive_write_file(archive, t->path, NULL),
                  "saving");
    lw_archive_destroy(archive);
    return (double)size;
}

int main(int count, char **arguments)
{
    (void)count;
    trial t = {.context = bench_context(2)};
    snprintf(t.path, sizeof t.path, "%s.lw", arguments[0]);
    double wall = INFINITY;
    for (int run = 0; run < RUNS; run++) {
        lw_realm_destroy(t.realm);
        double began = bench_wall_seconds();
        create(&t);
        wall = fmin(wall, bench_wall_seconds() - began);
    }
    lw_realm_info info;
    lw_realm_get_info(t.realm, &info, sizeof info);
    bench_report("realm.default_seconds", wall, "%u towns and ruins; wall time on two threads",
                 info.town_count);
    uint64_t hash = lw_realm_hash(t.realm);
    double bytes = save(&t), loading = INFINITY;
    lw_realm_destroy(t.realm);

    t.context = bench_context(1);
    double creating = bench_best(1, create, &t);
    for (int run = 0; run <= RUNS; run++) {
        bench_require(lw_realm_hash(t.realm) == hash, "giving the same world");
        lw_realm_destroy(t.realm);
        loading = fmin(loading, bench_best(1, load, &t));
    }
    remove(t.path);
    bench_report("realm.load_vs_create", creating / loading,
                 "%.2f s from a file of %.0f MB, against %.1f s", loading, bytes / 1e6, creating);
    return 0;
}

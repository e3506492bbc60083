/* --bake and --shard. */
#include <dirent.h>
#include <stdio.h>
#include <string.h>

#include "program.h"

#define BAKE "--load out/world.lw --bake --bake-voxel 32 "

/* Gives the number of tiles in a folder. Each of its files must be the same in `other`. */
static int tiles_within(const char *folder, const char *other)
{
    DIR *listing = opendir(test_scratch_path(folder));
    EXPECT(listing, "%s", folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strspn(entry->d_name, ".") == strlen(entry->d_name))
            continue;
        char a[300], b[300];
        snprintf(a, sizeof a, "%s/%s", folder, entry->d_name);
        snprintf(b, sizeof b, "%s/%s", other, entry->d_name);
        expect_same_file(a, b);
        count += strstr(a, ".glb") != NULL;
    }
    closedir(listing);
    return count;
}

TEST(shards_together_are_one_bake_byte_for_byte)
{
    run("--island 40x40 --cell-size 200 --map-size 16x16 --until climate");
    run(BAKE "--out whole");
    EXPECT(strstr(read_text("whole/bake.json"), "\"voxel_size\": 32, \"tile_size\": 4096"));
    /* The island is two tiles wide, and reaches above the sea and below it. */
    int all = tiles_within("whole", "whole"), shared = 0;
    EXPECT(all == 8 && exists("whole/tile_1_-1_1.glb") && exists("whole/tile_0_0_1.glb"), "%d",
           all);
    for (int shard = 1; shard <= 3; shard++) {
        char folder[16];
        snprintf(folder, sizeof folder, "shard%d", shard);
        run(BAKE "--shard %d/3 --out %s --threads %d", shard, folder, shard);
        int own = tiles_within(folder, "whole");
        EXPECT(own < all);
        shared += own;
    }
    EXPECT(shared == all);
    run(BAKE "--shard 2/3 --out whole");
    EXPECT(tiles_within("whole", "whole") == all && tiles_within("shard2", "whole") > 0);
}

TEST(a_bake_refuses_what_it_would_ignore)
{
    expect_failure(run_limited(0, "--bake"), "--bake does not apply");
    expect_failure(run_limited(0, "--load x.lw --shard 1/2"), "--shard needs --bake");
    expect_failure(run_limited(0, "--load x.lw --bake --days 3"),
                   "--days does not apply to --bake");
    static const char *const SHARDS[] = {"0/3", "4/3", "3", "1/0", "1/2/3", "-1/2", "a/b"};
    for (size_t i = 0; i < COUNT_OF(SHARDS); i++) {
        char arguments[64];
        snprintf(arguments, sizeof arguments, "--load x.lw --bake --shard %s", SHARDS[i]);
        expect_failure(run_limited(0, arguments), "--shard is");
    }
}

/* Bad input and a full disk: one line, and the output folder as it was. */
#define _XOPEN_SOURCE 700
#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "formats/checksum.h"
#include "program.h"

/* Changes if any file in the folder, hidden or not, comes, goes or changes. */
static uint64_t fingerprint(void)
{
    uint64_t sum = 0;
    DIR *folder = opendir(test_scratch_path("out"));
    EXPECT(folder);
    for (struct dirent *entry; (entry = readdir(folder));) {
        char name[300];
        struct stat status;
        snprintf(name, sizeof name, "out/%s", entry->d_name);
        EXPECT(stat(test_scratch_path(name), &status) == 0);
        size_t size = 0;
        const uint8_t *bytes =
            S_ISREG(status.st_mode) ? test_read_file(test_scratch_path(name), &size) : NULL;
        sum += lw_random(checksum_crc32((uint8_t *)name, strlen(name)), checksum_crc32(bytes, size),
                         size);
    }
    closedir(folder);
    return sum;
}

TEST(a_bad_option_is_named_and_nothing_is_written)
{
    static const char *const CASES[][2] = {
        {"--cells 0", "--cells is \"0\""},
        {"--cells 1099511627776", "from 100 to 10000000"},
        {"--cells 200.5", "whole number"},
        {"--radius nan", "--radius is \"nan\""},
        {"--radius 6,371", "--radius"},
        {"--erosion inf", "--erosion"},
        {"--erosion -1", "from 0 to 10"},
        {"--island 0x64", "--island"},
        {"--island 1099511627776x2", "--island"},
        {"--island 60000x60000", "in all"},
        {"--island 64", "WxH"},
        {"--island 64x64 --cell-size 0", "--cell-size"},
        {"--island 64x64 --cell-size 1,1e6", "cell_size"},
        {"--hex 8x8 --cell-size 1,2", "regular"},
        {"--map-size 0x0", "--map-size"},
        {"--seed 18446744073709551616", "64 bits"},
        {"--seed", "needs a value"},
        {"--seed --cells 100", "needs a value"},
        {"--threads 0", "--threads"},
        {"--simd mmx", "avx2"},
        {"--wrap=1", "takes no value"},
        {"--colour", "\"--colour\" is not an option"},
        {"--island 64x64 --hex 8x8", "--island does not apply"},
        {"--island 64x64 --cells 500", "--cells does not apply"},
        {"--load a.lw --seed 1", "--seed does not apply"},
        {"--globe", "needs --heightmap"},
        {"--layers elevation,altitude", "no layer \"altitude\""},
        {"--layers a,,b", "--layers"},
        {"--export stl", "geojson"},
        {"--until death", "no stage"},
        {"--until never", "no stage"},
        {"--region 91,0", "LAT from -90 to 90"},
        {"--region 45", "LAT,LON"},
        {"--region 0,0 --until water", "--until water"},
        {"--region none --region-cell 30", "do not apply"},
        {"--region-size 4x4", "--region-size"},
        {"--cells 100 --region-size 9000x8 --region-cell 1000", "room for a region"},
        {"--tilt 91", "--tilt"},
        {"--year 1", "--year"},
        {"--sunlight 0", "--sunlight"},
        {"--spin 0", "--spin"},
        {"--plates 0", "--plates"},
        {"--cells 100 --guide absent.png", "absent.png"},
        {"--years -1", "--years"},
        {"--years 10 --until climate", "--years does not apply"},
        {"--days 10 --until settlement", "--days"},
        {"--rules absent.json", "absent.json"},
        {"--layers way --until climate", "before the stage settlement"},
        {"--cells 100 --layers way --years 1", "only a region"},
        {"--heightmap absent.png", "absent.png: cannot open"},
        {"--heightmap .", "folder"},
        {"--load absent.lw", "absent.lw"},
        {"--out stdout/maps", "a file has that name"},
    };
    for (size_t i = 0; i < COUNT_OF(CASES); i++) {
        expect_failure(run_limited(0, CASES[i][0]), CASES[i][1]);
        EXPECT(!exists("out"), "%s", CASES[i][0]);
    }
}

TEST(a_cut_or_damaged_input_leaves_the_earlier_output_intact)
{
    static const char *const INPUTS[][2] = {{"out/world.lw", "--load bad"},
                                            {"out/heightmap.png", "--heightmap bad"}};
    run(SMALL_ISLAND " --export heightmap");
    uint64_t before = fingerprint();
    for (size_t i = 0; i < COUNT_OF(INPUTS); i++) {
        size_t size;
        uint8_t *bytes = test_read_file(test_scratch_path(INPUTS[i][0]), &size);
        for (size_t at = 0; at < size; at += size / 7) {
            write_bytes("bad", bytes, at);
            expect_failure(run_limited(0, INPUTS[i][1]), "bad");
            bytes[at] ^= 0x10;
            write_bytes("bad", bytes, size);
            bytes[at] ^= 0x10;
            expect_failure(run_limited(0, INPUTS[i][1]), "bad");
        }
    }
    expect_failure(run_limited(0, "--heightmap out/heightmap.png --height-scale 1000"), "limit");
    EXPECT(fingerprint() == before);
}

TEST(a_full_disk_leaves_the_earlier_output_intact)
{
    static const char AGAIN[] =
        SMALL_PLANET " --seed 1 --layers rainfall --export cells,heightmap,geojson";
    run(SMALL_PLANET " --layers rainfall --region none");
    uint64_t before = fingerprint();
    /* Each limit lets more of the files through before one fails. */
    for (size_t limit = 1000; limit < 300000; limit *= 4) {
        expect_failure(run_limited(limit, AGAIN), "cannot write out/");
        EXPECT(fingerprint() == before, "at %zu bytes", limit);
    }
    expect_failure(run_limited(50000, "--load out/world.lw --map-size 8x4 --region none"),
                   "out/world.lw");
    EXPECT(fingerprint() == before);
    expect_failure(run_limited(1000, SMALL_PLANET " --out new/deeper"), "cannot write");
    EXPECT(!exists("new"));
}

TEST(a_folder_in_an_output_s_way_changes_no_other_output)
{
    run(SMALL_ISLAND);
    EXPECT(mkdir(test_scratch_path("out/cells.csv"), 0777) == 0);
    uint64_t before = fingerprint();
    expect_failure(run_limited(0, SMALL_ISLAND " --seed 1 --export cells"), "out/cells.csv");
    EXPECT(fingerprint() == before);
}

/* The life stage, as a user runs it. */
#include "program.h"

#include <string.h>

#define COAST "--island 40x40 --cell-size 600 --years 250"
#define LIVING " --map-size 16x16 --until life"

TEST(further_days_on_a_save_equal_one_longer_run)
{
    run(COAST LIVING " --days 40 --threads 1 --simd plain --out whole");
    run(COAST " --map-size 16x16 --until settlement --out part");
    run("--load part/world.lw" LIVING " --days 15 --out part");
    EXPECT(strcmp(summary_text("whole", "hash"), summary_text("part", "hash")) != 0);
    run("--load part/world.lw" LIVING " --days 25 --threads 3 --out part");
    ck_assert_str_eq(summary_text("whole", "hash"), summary_text("part", "hash"));
    expect_same_file("whole/world.lw", "part/world.lw");
    expect_same_file("whole/chronicle.txt", "part/chronicle.txt");
    EXPECT(summary_number("part", "days") == 40);
    double settled = summary_number("part", "population");
    EXPECT(settled > 500 && summary_number("part", "living_population") > 0.97 * settled);
    const char *talk = strstr(read_text("part/chronicle.txt"), "WHAT PEOPLE SAY");
    EXPECT(talk && strstr(talk, "keeps the") && strstr(talk, "  \""));

    /* Drawing a save again, and viewing it, change nothing. */
    run("--load part/world.lw" LIVING " --view auto --view-size 32x18 --out again");
    expect_same_file("whole/world.lw", "again/world.lw");
}

TEST(life_starts_again_when_its_past_changes)
{
    run(COAST LIVING " --days 2 --out part");
    outcome more = run("--load part/world.lw" LIVING " --years 10 --days 3 --out part");
    EXPECT(strstr(more.err, "left behind"));
    run("--island 40x40 --cell-size 600 --years 260" LIVING " --days 3 --out whole");
    expect_same_file("whole/world.lw", "part/world.lw");
}

TEST(an_empty_world_lives_too)
{
    run("--hex 8x8 --wrap --ocean 1" LIVING " --years 5");
    EXPECT(summary_number("out", "days") == 30 && summary_number("out", "living_population") == 0);
}

/* Star catalogues as people save them. */
#include "fixtures.h"

#define HEADER "declination_deg,right_ascension_hours,magnitude\n"

static lw_status read_text(lw_sky *sky, const char *text)
{
    return lw_sky_read_stars_csv(sky, text, strlen(text), &test_error);
}

TEST(every_spelling_of_a_catalogue_gives_the_same_stars)
{
    static const char *const spellings[] = {
        "\xef\xbb\xbf"
        "declination_deg,right_ascension_hours,magnitude\r\n30,6,2.5\r\n-45.5,12,-1",
        "sep=;\nMy stars\n\nDeclination (deg);RA hours;Mag\n30;6;2,5\n;;\n-45,5;12;-1\n",
        "name,magnitude,ra_deg,dec_deg,\n\"A, \"\"the\"\"\nfirst\",\"2.5\", 90 ,+30\n# "
        "Note\nB's,\xe2\x88\x92"
        "1,1.8E+02,-45.5,\n",
        "dec_deg\tra_hours\tmag\tcolour_index\r30\t6\t2.5\t\r-45.5\t12\t-1\t0.6\r",
        "dec_deg  ra_hours  mag\n  30  6  2.5\n-45.5   12 -1\n",
        HEADER "deg,h,mag\n30,6,2.5\n" HEADER "-45.5,12,-1\n",
    };
    lw_sky *sky = make_sky(NULL);
    EXPECT_OK(read_text(sky, HEADER "30,6,2.5\n-45.5,12,-1\n"));
    lw_sky_star stars[2];
    EXPECT_OK(lw_sky_list_stars(sky, NULL, 9, stars, sizeof *stars, 2, NULL, &test_error));
    EXPECT(stars[0].magnitude == -1 && stars[0].index == 1 && stars[1].magnitude == 2.5f);
    EXPECT_NEAR(stars[1].direction[0], sqrt(0.75), 1e-6);
    EXPECT_NEAR(stars[1].direction[1], 0.5, 1e-6);
    uint64_t hash = lw_sky_hash(sky);
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        EXPECT_OK(read_text(sky, HEADER "90,24,0"));
        EXPECT(lw_sky_hash(sky) != hash);
        EXPECT_OK(read_text(sky, spellings[i]));
        EXPECT(lw_sky_hash(sky) == hash, "spelling %zu", i);
    }
    lw_sky_destroy(sky);
}

TEST(a_bad_catalogue_is_refused_with_its_place_and_changes_nothing)
{
    static const char *const bad[][2] = {
        {"", "no header"},
        {"30,6,2.5\n", "no header"},
        {HEADER, "no stars"},
        {"dec_deg,mag\n1,2\n", "no column right_ascension_hours"},
        {"dec_deg,mag,ra_deg,mag\n", "magnitude twice"},
        {HEADER "1,2,3\n1,25,3\n", "line 3, column 3: right_ascension_hours is 25"},
        {HEADER "1,2\n", "line 2, column 1: this row has no magnitude"},
        {HEADER "1,5,2,5,3,5\n", "6 values"},
        {HEADER "1,06:45:09,3\n", "not a decimal number"},
        {HEADER "#N/A,2,3\n", "not a decimal number"},
        {HEADER "1,2,nan\n", "not a decimal number"},
        {HEADER "1,2,1e999\n", "magnitude is"},
        {HEADER "1,2,\"3\n4,5,6\n", "never closed"},
    };
    lw_sky *sky = make_sky(NULL);
    uint64_t hash = lw_sky_hash(sky);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        EXPECT_ERROR(read_text(sky, bad[i][0]), LW_ERROR_ARGUMENT, bad[i][1]);
    EXPECT_ERROR(lw_sky_read_stars_csv(sky, "PK\0\0", 4, &test_error), LW_ERROR_ARGUMENT,
                 "not text");
    EXPECT(lw_sky_hash(sky) == hash);
    lw_sky_destroy(sky);
}

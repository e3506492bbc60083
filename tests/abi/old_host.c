/* A game that was built against the 1.0 headers, and is run with today's library. It is compiled
 * with the frozen copies beside it, and like them it never changes.   old_host SAVE */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <world/world.h>

#define EXPECT(test) ((test) ? (void)0 : fail(#test))

static lw_error error;

static void fail(const char *test)
{
    fprintf(stderr, "old_host: not so: %s (%s)\n", test, error.message);
    exit(1);
}

static void use_core_and_noise(void)
{
    struct {
        lw_calendar_desc desc;
        uint64_t after;
    } calendar = {.after = 7};
    lw_date date;
    lw_calendar_desc_init(&calendar.desc, sizeof calendar.desc);
    EXPECT(calendar.after == 7 && calendar.desc.day_length == 86400000000);
    EXPECT(!lw_calendar_date(&calendar.desc, 400 * calendar.desc.day_length, &date, &error));
    EXPECT(date.year == 1 && date.month == 1 && date.day_of_year == 35);

    lw_formula_desc desc;
    lw_formula *formula;
    lw_formula_desc_init(&desc, sizeof desc);
    desc.text = "40 * fbm(octaves=5, scale=300) + ridged(family=simplex) - y";
    EXPECT(!lw_formula_create(NULL, &desc, &formula, &error));
    EXPECT(lw_formula_point(formula, 10.5, 2.25, -70.75) == -0x1.88ba32p+1f);
    lw_formula_destroy(formula);
}

static void dig(lw_voxel *field, const double *position)
{
    static lw_edit_report report;
    lw_edit_desc edits[2];
    lw_voxel_hit before, after;
    for (int i = 0; i < 2; i++) {
        lw_edit_desc_init(&edits[i], sizeof *edits);
        edits[i].action = LW_EDIT_REMOVE;
        edits[i].radius = 2 + i;
        memcpy(edits[i].position, position, sizeof edits->position);
    }
    EXPECT(!lw_voxel_ground_below(field, position, 1, 50, 0, &before, &error));
    EXPECT(!lw_voxel_edit(field, edits, 2, &report, sizeof report, &error) && report.revision > 0);
    EXPECT(!lw_voxel_ground_below(field, position, 1, 50, 0, &after, &error));
    EXPECT(before.distance < 1.5 && after.distance > 2.9 && after.distance < 3.1);
}

static void play(const char *path)
{
    lw_archive *archive;
    lw_realm *realm;
    lw_realm_info info;
    lw_realm_modules modules;
    lw_realm_viewer viewer;
    lw_realm_person people[32];
    size_t count;
    char talk[1024];
    EXPECT(!lw_archive_read_file(NULL, path, &archive, &error));
    EXPECT(!lw_realm_load(NULL, archive, "realm", &realm, &error));
    EXPECT(!lw_realm_get_info(realm, &info, sizeof info) && info.radius == 2500);
    EXPECT(!lw_realm_get_modules(realm, &modules, sizeof modules));
    EXPECT(!lw_realm_advance(realm, info.time + 200000, NULL, NULL, &error));
    EXPECT(!lw_realm_list_viewers(realm, &viewer, sizeof viewer, 1, NULL) && viewer.reach == 25);
    EXPECT(!lw_realm_list_people(realm, people, sizeof *people, 32, &count) && count > 1);
    EXPECT(people[count - 1].town == people[0].town && strchr(people[count - 1].name, ' '));
    lw_realm_fortune fortune;
    EXPECT(!lw_realm_get_fortune(realm, people[0].town, &fortune, sizeof fortune));
    EXPECT(!lw_realm_ask(realm, fortune.innkeeper, 0, 8, NULL, talk, sizeof talk, NULL, &error));
    EXPECT(strstr(talk, "dug up the square"));
    dig(modules.voxel, viewer.position);
    lw_realm_destroy(realm);
    lw_archive_destroy(archive);
}

int main(int count, char **arguments)
{
    EXPECT(count == 2);
    use_core_and_noise();
    play(arguments[1]);
    return 0;
}

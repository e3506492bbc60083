/* Saves whose works are damaged. */
#include "core/serial.h"
#include "lands.h"
#include "realm/works/works.h"

typedef struct damaged {
    lw_archive *archive;
    unsigned char *facts, *plots, *bridge; /* In the archive. */
    lwi_vec3 deck;
} damaged;

/* Of two hamlets and the bridge between them, which has been built and chipped. */
static damaged make_save(void)
{
    banks land = two_banks(NULL, LW_REALM_SOULS | LW_REALM_GROUND, 10);
    EXPECT_OK(lw_realm_add_bridge(land.realm, land.line, 0, &test_error));
    const lwi_works *works = land.realm->works;
    damaged save = {.deck = works->bridges[0].ends[0]};
    edit_ball(land.realm, LW_EDIT_REMOVE, save.deck, 0.5);
    EXPECT_OK(lw_archive_create(NULL, &save.archive, &test_error));
    EXPECT_OK(lw_realm_save(land.realm, save.archive, "realm", &test_error));
    lwi_reader whole;
    EXPECT_OK(lwi_archive_open(save.archive, "realm", "REAL", UINT32_MAX, &whole, &test_error));
    const char *first = (const char *)works->bridges;
    size_t at = 0;
    while (memcmp((const char *)whole.at + at, first, sizeof(lwi_bridge)) != 0)
        EXPECT(++at + sizeof(lwi_bridge) <= whole.left);
    save.bridge = (unsigned char *)whole.at + at;
    save.plots = save.bridge - sizeof(uint32_t) - works->plot_count;
    save.facts = save.plots - sizeof works->facts;
    lw_realm_destroy(land.realm);
    return save;
}

static lw_status load_with(const damaged *save, unsigned char *byte, unsigned char flip)
{
    lw_realm *realm = NULL;
    *byte ^= flip;
    lw_status status = lw_realm_load(NULL, save->archive, "realm", &realm, &test_error);
    *byte ^= flip;
    if (status != LW_OK)
        return status;
    lw_structure *structure = NULL;
    lw_realm_design_bridge(realm, 0, &structure, NULL, NULL);
    lw_structure_destroy(structure);
    pass(realm, HOUR);
    edit_ball(realm, LW_EDIT_REMOVE, save->deck, 6);
    pass(realm, HOUR);
    EXPECT_OK(lw_voxel_undo(modules_of(realm).voxel, &test_error));
    pass(realm, HOUR);
    build_near(realm, save->deck, 2000);
    lw_realm_destroy(realm);
    return LW_OK;
}

TEST(works_that_are_out_of_range_are_refused)
{
    damaged save = make_save();
    unsigned char *const bytes[] = {save.facts + offsetof(lwi_works_facts, job.town),
                                    save.facts + offsetof(lwi_works_facts, laid),
                                    save.facts + offsetof(lwi_works_facts, has_ways),
                                    save.plots,
                                    save.bridge - 1,
                                    save.bridge + offsetof(lwi_bridge, state),
                                    save.bridge + offsetof(lwi_bridge, time) + 7,
                                    save.bridge + offsetof(lwi_bridge, ends[1].x) + 7,
                                    save.bridge + offsetof(lwi_bridge, crown.z) + 7,
                                    save.bridge + offsetof(lwi_bridge, width) + 7};
    for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++)
        EXPECT(load_with(&save, bytes[i], 0x90) == LW_ERROR_DAMAGED, "byte %zu", i);
    EXPECT_OK(load_with(&save, save.plots, 0));
    lw_archive_destroy(save.archive);
}

LONG_TEST(no_damaged_byte_of_the_works_does_harm)
{
    damaged save = make_save();
    for (unsigned char *byte = save.facts; byte < save.bridge + sizeof(lwi_bridge); byte++) {
        for (int high = 0; high < 2; high++) {
            lw_status status = load_with(&save, byte, high ? 0xc0 : 0x03);
            EXPECT(status == LW_OK || status == LW_ERROR_DAMAGED, "%s", test_error.message);
        }
    }
    lw_archive_destroy(save.archive);
}

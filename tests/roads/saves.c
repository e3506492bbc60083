/* Saves whose checksums are right and whose content is not, and the ids that saves hold. */
#include "core/ids.h"
#include "core/memory.h"
#include "model.h"

static void write_section(lwi_writer *writer, const void *object)
{
    const lw_archive_section *section = object;
    lwi_write(writer, section->bytes, (size_t)section->size);
}

static lw_status load_and_use(lw_archive *archive, const lw_archive_section *section)
{
    EXPECT_OK(lwi_archive_store(archive, "changed", "ROAD", 1, write_section, section, NULL));
    model net = {.seed = 1};
    lw_status status = lw_roads_load(NULL, archive, "changed", &net.roads, &test_error);
    if (status != LW_OK) {
        EXPECT(status == LW_ERROR_DAMAGED && !net.roads);
        return status;
    }
    model_look(&net);
    model_change(&net);
    EXPECT_OK(lw_roads_prepare(net.roads, &test_error));
    lw_roads_place to = model_place(&net);
    int64_t *times = model_times_to(&net, to);
    model_check_route(&net, model_place(&net), to, times);
    free(times);
    model_free(&net);
    return status;
}

TEST(a_damaged_save_is_refused_or_is_a_sound_network)
{
    model net = model_make(NULL, 4, 3, BENT | TIED);
    EXPECT_OK(lw_roads_remove(net.roads, &net.nodes[0].id, 1, &test_error));
    lw_archive *archive;
    lw_archive_section section;
    EXPECT_OK(lw_archive_create(NULL, &archive, &test_error));
    EXPECT_OK(lw_roads_save(net.roads, archive, "roads", &test_error));
    EXPECT_OK(lw_archive_find_section(archive, "roads", &section, sizeof section));
    size_t size = (size_t)section.size, refused = 0;
    unsigned char *bytes = memcpy(test_alloc(size, 1), section.bytes, size);
    section.bytes = bytes;
    for (size_t at = 0; at < size; at++) {
        unsigned char flip = (unsigned char)(1 << at / 4 % 8);
        section.size = at;
        EXPECT(load_and_use(archive, &section) != LW_OK);
        section.size = size;
        bytes[at] ^= flip;
        refused += load_and_use(archive, &section) != LW_OK;
        bytes[at] ^= flip;
    }
    EXPECT(refused > size / 10 && refused < size);
    lw_archive_destroy(archive);
    model_free(&net);
}

LONG_TEST(an_index_is_retired_before_its_ids_could_repeat)
{
    lwi_ids ids = {.kind = LWI_ID_ROAD_NODE};
    EXPECT(lwi_ids_reserve(NULL, &ids, 2));
    uint64_t last = 0;
    while (lwi_ids_take(&ids, 0) == 0) {
        EXPECT(lwi_id_at(&ids, 0) > last && lwi_id_at(&ids, 0) >> 56 == LWI_ID_ROAD_NODE);
        last = lwi_id_at(&ids, 0);
        lwi_ids_release(&ids, 0);
    }
    EXPECT(lwi_ids_find(&ids, last) == LWI_NO_INDEX && ids.living == 1 && ids.free_count == 0);
    lwi_free(ids.slots);
}

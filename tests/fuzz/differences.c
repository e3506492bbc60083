/* Messages to a replica of a field or of a flora. Each gets its length and checksum mended, unless
 * its first byte says not to. */
#include "fuzz.h"

#include "core/checksum.h"

enum {
    FOR_FLORA = 1,
    AFTER_SNAPSHOT = 2,
    UNMENDED = 4
};

typedef struct message {
    uint8_t bytes[1 << 16];
    size_t size;
} message;

static lw_formula *hills;
static lw_terrain *plain;
static message snapshots[2];

static int32_t take(void *user, const void *bytes, size_t size)
{
    message *m = user;
    REQUIRE(size <= sizeof m->bytes);
    memcpy(m->bytes, bytes, m->size = size);
    return 0;
}

static lw_voxel *new_field(void)
{
    lw_voxel_desc desc;
    lw_voxel_desc_init(&desc, sizeof desc);
    desc.formula = hills;
    lw_voxel *field;
    REQUIRE(!lw_voxel_create(fuzz_context(), &desc, &field, NULL));
    return field;
}

static lw_flora *new_flora(void)
{
    static const char SPECIES[] = "{\"species\": [{\"name\": \"yew\"}]}";
    lw_flora_desc desc = {.size = sizeof desc, .flags = LW_FLORA_EMPTY, .terrain = plain};
    lw_flora *flora;
    REQUIRE(!lw_flora_create(fuzz_context(), &desc, &flora, NULL) &&
            !lw_flora_read_json(flora, SPECIES, strlen(SPECIES), NULL));
    return flora;
}

static void seed_field(void)
{
    static message later;
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.points = (const double[]){0, 0, 0, 3, 1, 2};
    edit.point_count = 2;
    edit.formula = "sphere(1) + gradient()";
    edit.lava = 2;
    for (uint32_t i = 0; i <= LW_EDIT_ERUPT + LW_BRUSH_FORMULA; i++) {
        lw_voxel *field = new_field();
        lw_voxel_info info;
        REQUIRE(!lw_fluid_pour(field, LW_FLUID_WATER, edit.position, LW_FLUID_FULL, NULL, NULL) &&
                !lw_voxel_write_differences(field, NULL, 0, take, &snapshots[0], NULL) &&
                !lw_voxel_get_info(field, &info, sizeof info));
        edit.action = i <= LW_EDIT_ERUPT ? i : i % 2;
        edit.brush = i <= LW_EDIT_ERUPT ? LW_BRUSH_SPHERE : i - LW_EDIT_ERUPT;
        edit.strength = 0.5;
        REQUIRE(!lw_voxel_edit(field, &edit, 1, NULL, 0, NULL) &&
                !lw_fluid_advance(field, 2 * LW_FLUID_STEP, NULL));
        uint64_t since = i % 2 ? info.revision : 0;
        const lw_box *region = i % 3 ? NULL : &(lw_box){{-9, -9, -9}, {9, 9, 9}};
        REQUIRE(!lw_voxel_write_differences(field, region, since, take, &later, NULL));
        fuzz_seed(since ? AFTER_SNAPSHOT : 0, later.bytes, later.size);
        lw_voxel_destroy(field);
    }
}

static void seed_flora(void)
{
    static message later;
    lw_flora *flora = new_flora();
    lw_flora_plant tree = {.position = {1, 0, 2}};
    lw_flora_clearing yard = {.key = 1, .half_width = 4};
    REQUIRE(!lw_flora_place(flora, &tree, 1, &tree.id, NULL) &&
            !lw_flora_write_differences(flora, 0, take, &snapshots[1], NULL) &&
            !lw_flora_remove(flora, &tree, 1, NULL) &&
            !lw_flora_set_clearings(flora, &yard, 1, NULL) &&
            !lw_flora_write_differences(flora, 1, take, &later, NULL));
    fuzz_seed(FOR_FLORA, snapshots[1].bytes, snapshots[1].size);
    fuzz_seed(FOR_FLORA | AFTER_SNAPSHOT, later.bytes, later.size);
    lw_flora_destroy(flora);
}

int LLVMFuzzerInitialize(int *count, char ***arguments)
{
    (void)count, (void)arguments;
    lw_formula_desc formula = {.size = sizeof formula, .dimensions = 3, .text = "y - x / 9"};
    lw_terrain_desc terrain = {.size = sizeof terrain, .flags = LW_TERRAIN_EMPTY};
    REQUIRE(!lw_formula_create(NULL, &formula, &hills, NULL) &&
            !lw_terrain_create(NULL, &terrain, &plain, NULL));
    seed_field();
    seed_flora();
    return 0;
}

static void try_field(const uint8_t *bytes, size_t size, int kind)
{
    lw_voxel *field = new_field();
    if (kind & AFTER_SNAPSHOT)
        REQUIRE(
            !lw_voxel_apply_differences(field, snapshots[0].bytes, snapshots[0].size, NULL, NULL));
    uint64_t hash = lw_voxel_hash(field);
    lw_mesh *mesh = NULL;
    lw_fluid_info info;
    lw_voxel_hit hit;
    if (lw_voxel_apply_differences(field, bytes, size, NULL, NULL) != LW_OK) {
        REQUIRE(lw_voxel_hash(field) == hash);
    } else if (lw_mesh_create(fuzz_context(), NULL, &mesh, NULL) == LW_OK) {
        lw_voxel_ground_below(field, (const double[]){0.3, 5, 0.2}, 1, 9, LW_QUERY_MATERIALS, &hit,
                              NULL);
        if (lw_voxel_hash(field) % 8 == 0)
            lw_voxel_mesh(field, NULL, &(lw_chunk){0}, 0, mesh, NULL);
        lw_fluid_get_info(field, &info, sizeof info);
        if (info.time < LW_MAX_TIME)
            lw_fluid_advance(field, info.time + LW_FLUID_STEP, NULL);
    }
    lw_mesh_destroy(mesh);
    lw_voxel_destroy(field);
}

static void try_flora(const uint8_t *bytes, size_t size, int kind)
{
    lw_flora *flora = new_flora();
    if (kind & AFTER_SNAPSHOT)
        REQUIRE(
            !lw_flora_apply_differences(flora, snapshots[1].bytes, snapshots[1].size, NULL, NULL));
    uint64_t hash = lw_flora_hash(flora);
    lw_flora_stand *stand = NULL;
    if (lw_flora_apply_differences(flora, bytes, size, NULL, NULL) != LW_OK)
        REQUIRE(lw_flora_hash(flora) == hash);
    else if (lw_flora_stand_create(fuzz_context(), &stand, NULL) == LW_OK)
        lw_flora_in_box(flora, &(lw_box){{-5, -5, -5}, {5, 5, 5}}, NULL, stand, NULL);
    lw_flora_stand_destroy(stand);
    lw_flora_destroy(flora);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (size-- == 0)
        return 0;
    uint64_t held = fuzz_held();
    uint8_t *copy = fuzz_copy(bytes + 1, size, 0);
    if (size >= 24 && !(bytes[0] & UNMENDED)) {
        uint64_t length = bytes[0] & FOR_FLORA ? size : size - 24;
        memcpy(copy + 8, &length, sizeof length);
        uint64_t sum = lwi_checksum_of(copy, size - 8);
        memcpy(copy + size - 8, &sum, sizeof sum);
    }
    (bytes[0] & FOR_FLORA ? try_flora : try_field)(copy, size, bytes[0]);
    free(copy);
    REQUIRE(fuzz_held() == held);
    return 0;
}

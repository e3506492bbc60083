/* Making a structure from its description, and reading it. */
#include "core/desc.h"
#include "core/memory.h"
#include "core/random.h"
#include "structure/site.h"
#include "voxel/field.h"

#define MOST_STOREYS 32
#define LOWEST_STOREY 2.6 /* Metres. */

static const struct kind {
    void (*design)(lwi_site *site);
    double sizes[3][3]; /* The least, default and greatest width, depth and height. */
    double lasts;       /* Years until it is half decayed. */
} kinds[] = {
    [LW_STRUCTURE_HOUSE] = {lwi_design_house, {{4, 8, 40}, {4, 6, 40}, {2.6, 3, 30}}, 120},
    [LW_STRUCTURE_TEMPLE] = {lwi_design_temple, {{8, 12, 60}, {10, 20, 100}, {4, 6, 20}}, 600},
    [LW_STRUCTURE_PYRAMID] = {lwi_design_pyramid,
                              {{24, 44, 200}, {24, 44, 200}, {7, 22, 100}},
                              900},
    [LW_STRUCTURE_WALL] = {lwi_design_wall, {{2, 30, 200}, {0.5, 2, 10}, {1, 6, 30}}, 400},
    [LW_STRUCTURE_BRIDGE] = {lwi_design_bridge, {{2, 5, 30}, {4, 30, 500}, {0.5, 3, 100}}, 400},
    [LW_STRUCTURE_LAMP] = {lwi_design_lamp, {{0.1, 0.2, 1}, {0.1, 0.2, 1}, {1, 3, 12}}, 15},
};

static const lw_structure_desc defaults = {.size = sizeof defaults,
                                           .stone_material = LW_SOURCE_MATERIAL,
                                           .wall_material = LW_SOURCE_MATERIAL,
                                           .roof_material = LW_SOURCE_MATERIAL,
                                           .floor_material = LW_SOURCE_MATERIAL};

void lw_structure_desc_init(lw_structure_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status settle_sizes(lw_structure_desc *desc, lw_error *error)
{
    static const char *const names[] = {"width", "depth", "height"};
    double *sizes[] = {&desc->width, &desc->depth, &desc->height};
    bool house = desc->kind == LW_STRUCTURE_HOUSE;
    if (house && desc->height == 0)
        desc->height = 3.0 * desc->storeys;
    for (int i = 0; i < 3; i++) {
        const double *range = kinds[desc->kind].sizes[i];
        *sizes[i] = *sizes[i] == 0 ? range[1] : *sizes[i];
        LWI_TRY(lwi_check_range(names[i], *sizes[i], range[0], range[2], error));
    }
    if (desc->storeys == 0)
        desc->storeys = (uint32_t)LWI_MAX(desc->height / (house ? 2.8 : 3.3), 1);
    return lwi_check_range("storeys", desc->storeys, desc->kind == LW_STRUCTURE_PYRAMID ? 2 : 1,
                           house ? floor(desc->height / LOWEST_STOREY) : MOST_STOREYS, error);
}

static uint32_t material_named(const lw_voxel *voxel, const char *name, uint32_t otherwise)
{
    uint32_t id = otherwise;
    if (voxel->desc.terrain && lw_terrain_find_material(voxel->desc.terrain, name, &id, NULL))
        id = otherwise;
    return id;
}

static lw_status settle_materials(lwi_site *site)
{
    lw_structure_desc *desc = &site->desc;
    const struct {
        const char *field, *name;
        uint32_t *id;
    } uses[] = {
        {"stone_material", "masonry", &desc->stone_material},
        {"wall_material", "plaster", &desc->wall_material},
        {"roof_material", desc->flags & LW_STRUCTURE_THATCH ? "thatch" : "roof_tile",
         &desc->roof_material},
        {"floor_material", "timber", &desc->floor_material},
    };
    site->rubble_material = desc->stone_material == LW_SOURCE_MATERIAL
                                ? material_named(site->voxel, "rubble", 0)
                                : desc->stone_material;
    for (size_t i = 0; i < LWI_COUNT(uses); i++) {
        LWI_TRY(lwi_check_range(uses[i].field, *uses[i].id, 0, LW_SOURCE_MATERIAL, site->error));
        if (*uses[i].id == LW_SOURCE_MATERIAL)
            *uses[i].id = material_named(site->voxel, uses[i].name, 0);
    }
    return LW_OK;
}

static lw_status read_desc(lwi_site *site, const lw_structure_desc *given)
{
    lw_structure_desc *desc = &site->desc;
    lw_error *error = site->error;
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_structure_desc", error));
    LWI_TRY(lwi_check_range("kind", desc->kind, 0, LW_STRUCTURE_LAMP, error));
    LWI_TRY(
        lwi_check_range("flags", desc->flags, 0, LW_STRUCTURE_GATE | LW_STRUCTURE_THATCH, error));
    LWI_TRY(lwi_check_range("reserved", desc->reserved, 0, 0, error));
    LWI_TRY(lwi_check_range("roof", desc->roof, 0, LW_STRUCTURE_FLAT, error));
    LWI_TRY(lwi_check_range("heading", desc->heading, -1000, 1000, error));
    LWI_TRY(lwi_check_range("age", desc->age, 0, LWI_MAX_STRUCTURE_AGE, error));
    LWI_TRY(lwi_check_position(site->voxel, "position", desc->position, error));
    desc->age = desc->age > 1e-30 ? desc->age : 0;
    LWI_TRY(settle_sizes(desc, error));
    return settle_materials(site);
}

static lwi_pose pose_of(const lwi_site *site)
{
    const double *at = site->desc.position;
    lwi_vec3 origin = {at[0], at[1], at[2]};
    lwi_compass compass = lwi_compass_of(lwi_voxel_up(site->voxel, origin));
    lwi_vec3 front = lwi_compass_way(&compass, site->desc.heading);
    return (lwi_pose){origin, {lwi_cross(compass.up, front), compass.up, front}};
}

lw_status lw_structure_design(const lw_voxel *voxel, const lw_structure_desc *desc,
                              lw_structure **structure, lw_error *error)
{
    LWI_REQUIRE_OUT(structure, error);
    LWI_REQUIRE(voxel, error);
    lwi_site site = {.desc = defaults, .voxel = voxel, .error = error};
    LWI_TRY(read_desc(&site, desc));
    site.structure = lwi_alloc(voxel->context, 1, sizeof *site.structure);
    if (!site.structure)
        return lwi_fail_memory(error);
    const struct kind *kind = &kinds[site.desc.kind];
    *site.structure = (lw_structure){.context = voxel->context,
                                     .pose = pose_of(&site),
                                     .decay = site.desc.age / (site.desc.age + kind->lasts),
                                     .voxel_size = voxel->desc.voxel_size,
                                     .kind = site.desc.kind};
    site.key = lwi_key(site.desc.seed, site.desc.kind);
    kind->design(&site);
    lwi_site_overgrow(&site);
    if (site.status == LW_OK)
        site.status = lwi_structure_write_edits(site.structure, error);
    if (site.status == LW_OK)
        *structure = site.structure;
    else
        lw_structure_destroy(site.structure);
    return site.status;
}

void lw_structure_destroy(lw_structure *structure)
{
    if (!structure)
        return;
    lwi_free(structure->blocks);
    lwi_free(structure->spots);
    lwi_free(structure->edits);
    lwi_free(structure);
}

lw_status lw_structure_get_info(const lw_structure *structure, lw_structure_info *info, size_t size)
{
    if (!structure)
        return LW_ERROR_ARGUMENT;
    lwi_vec3 at = structure->pose.origin;
    lw_structure_info record = {.box = {{at.x, at.y, at.z}, {at.x, at.y, at.z}},
                                .floor = {at.x, at.y, at.z},
                                .decay = structure->decay,
                                .kind = structure->kind,
                                .roofless = structure->roofless};
    for (size_t i = 0; i < structure->block_count; i++) {
        lw_box box = lwi_block_box(&structure->blocks[i], &structure->pose);
        for (int axis = 0; axis < 3; axis++) {
            record.box.least[axis] = LWI_MIN(record.box.least[axis], box.least[axis]);
            record.box.most[axis] = LWI_MAX(record.box.most[axis], box.most[axis]);
        }
    }
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_structure_list_spots(const lw_structure *structure, lw_structure_spot *spots,
                                  size_t capacity, size_t *count)
{
    if (!structure)
        return LW_ERROR_ARGUMENT;
    return lwi_list_write(spots, sizeof *spots, capacity, count, structure->spots, sizeof *spots,
                          structure->spot_count);
}

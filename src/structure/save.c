/* A structure in an archive. It holds the blocks, so later designs do not change it. */
#include "core/memory.h"
#include "core/serial.h"
#include "structure/structure.h"

#define TAG "STRU"
#define VERSION 1
#define LARGEST_PART 1e4 /* Metres. */

static void write_structure(lwi_writer *writer, const void *object)
{
    const lw_structure *structure = object;
    lwi_write(writer, &structure->pose, sizeof structure->pose);
    lwi_write_f64(writer, structure->decay);
    lwi_write_f64(writer, structure->voxel_size);
    lwi_write_u32(writer, structure->kind);
    lwi_write_u32(writer, structure->roofless);
    lwi_write_u32(writer, (uint32_t)structure->block_count);
    lwi_write_u32(writer, (uint32_t)structure->spot_count);
    lwi_write(writer, structure->blocks, structure->block_count * sizeof *structure->blocks);
    if (structure->spot_count)
        lwi_write(writer, structure->spots, structure->spot_count * sizeof *structure->spots);
}

static bool is_unit(lwi_vec3 way)
{
    return fabs(lwi_dot(way, way) - 1) < 1e-9;
}

static bool pose_is_sound(const lwi_pose *pose, double reach)
{
    return lwi_length(pose->origin) < reach && is_unit(pose->axes[0]) && is_unit(pose->axes[1]) &&
           is_unit(pose->axes[2]) &&
           lwi_dot(lwi_cross(pose->axes[0], pose->axes[1]), pose->axes[2]) > 1 - 1e-9;
}

static bool block_is_sound(const lwi_block_shape *block)
{
    bool sound = pose_is_sound(&block->pose, LARGEST_PART) && block->material <= LWI_HOLLOW &&
                 block->cut_count <= LWI_BLOCK_CUTS;
    for (int axis = 0; axis < 3; axis++)
        sound = sound && block->half[axis] >= 0 && block->half[axis] < LARGEST_PART;
    for (uint32_t i = 0; sound && i < block->cut_count; i++)
        sound = is_unit(block->cuts[i].normal) && fabs(block->cuts[i].offset) < LARGEST_PART;
    return sound;
}

static bool is_sound(const lw_structure *structure)
{
    bool sound = pose_is_sound(&structure->pose, 1e15) && structure->decay >= 0 &&
                 structure->decay <= 1 && structure->voxel_size > 0 &&
                 structure->voxel_size <= LARGEST_PART && structure->kind <= LW_STRUCTURE_LAMP &&
                 structure->roofless <= 1;
    for (size_t i = 0; i < structure->block_count; i++)
        sound = sound && block_is_sound(&structure->blocks[i]);
    for (size_t i = 0; i < structure->spot_count; i++) {
        const lw_structure_spot *spot = &structure->spots[i];
        sound = sound && isfinite(spot->position[0] + spot->position[1] + spot->position[2]) &&
                spot->kind <= LW_STRUCTURE_SPOT_PLANT && spot->growth >= 0 && spot->growth <= 1;
    }
    return sound;
}

static lw_status read_structure(lwi_reader *reader, lw_structure *structure, lw_error *error)
{
    lwi_read(reader, &structure->pose, sizeof structure->pose);
    structure->decay = lwi_read_f64(reader);
    structure->voxel_size = lwi_read_f64(reader);
    structure->kind = lwi_read_u32(reader);
    structure->roofless = lwi_read_u32(reader);
    size_t blocks = structure->block_count = lwi_read_u32(reader);
    size_t spots = structure->spot_count = lwi_read_u32(reader);
    if (blocks > LWI_MAX_BLOCKS || spots > LWI_MAX_BLOCKS)
        return lwi_fail_damaged(reader, "it has too many parts", error);
    structure->blocks = lwi_alloc(structure->context, blocks, sizeof *structure->blocks);
    structure->spots = lwi_alloc(structure->context, spots, sizeof *structure->spots);
    if (!structure->blocks || !structure->spots)
        return lwi_fail_memory(error);
    lwi_read(reader, structure->blocks, blocks * sizeof *structure->blocks);
    lwi_read(reader, structure->spots, spots * sizeof *structure->spots);
    LWI_TRY(lwi_reader_finish(reader, error));
    if (!is_sound(structure))
        return lwi_fail_damaged(reader, "a part is out of range", error);
    return lwi_structure_write_edits(structure, error);
}

lw_status lw_structure_save(const lw_structure *structure, lw_archive *archive, const char *name,
                            lw_error *error)
{
    LWI_REQUIRE(structure, error);
    return lwi_archive_store(archive, name, TAG, VERSION, write_structure, structure, error);
}

lw_status lw_structure_load(lw_context *context, const lw_archive *archive, const char *name,
                            lw_structure **structure, lw_error *error)
{
    LWI_REQUIRE_OUT(structure, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_structure *loaded = lwi_alloc_zero(context, 1, sizeof *loaded);
    if (!loaded)
        return lwi_fail_memory(error);
    loaded->context = context;
    lw_status status = read_structure(&reader, loaded, error);
    if (status == LW_OK)
        *structure = loaded;
    else
        lw_structure_destroy(loaded);
    return status;
}

uint64_t lw_structure_hash(const lw_structure *structure)
{
    return structure ? lwi_hash_object(write_structure, structure) : 0;
}

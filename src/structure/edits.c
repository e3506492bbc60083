/* Blocks as edits of a field. */
#include "core/desc.h"
#include "core/memory.h"
#include "structure/structure.h"
#include "voxel/field.h"

#include <stdio.h>

#define CUT_TEXT 64 /* Bytes that hold one cut's term. */
#define FORMULA_TEXT (16 + LWI_BLOCK_CUTS * CUT_TEXT)

/* Whole millionths, which no locale prints otherwise. */
static long long millionths(double x)
{
    return (long long)floor(x * 1e6 + 0.5);
}

static void write_cuts(const lwi_block_shape *block, char *text)
{
    int at = snprintf(text, FORMULA_TEXT, "1e-6*max(-1e12");
    for (uint32_t i = 0; i < block->cut_count; i++) {
        const lwi_face *cut = &block->cuts[i];
        at += snprintf(text + at, CUT_TEXT, ",%lld*x%+lld*y%+lld*z%+lld", millionths(cut->normal.x),
                       millionths(cut->normal.y), millionths(cut->normal.z),
                       millionths(-cut->offset));
    }
    memcpy(text + at, ")", 2);
}

/* Each row is the quaternion times one of its own parts, so the longest is the best conditioned. */
static void write_rotation(lwi_vec3 x, lwi_vec3 y, lwi_vec3 z, double rotation[4])
{
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 0;
    for (int i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    memcpy(rotation, rows[best], sizeof rows[best]);
}

static void write_edit(const lw_structure *structure, const lwi_block_shape *block,
                       lw_edit_desc *edit)
{
    const lwi_pose *pose = &structure->pose;
    lw_edit_desc_init(edit, sizeof *edit);
    edit->action = block->material == LWI_HOLLOW ? LW_EDIT_REMOVE : LW_EDIT_ADD;
    edit->brush = block->cut_count ? LW_BRUSH_FORMULA : LW_BRUSH_BOX;
    edit->material = block->material;
    lwi_vec3 centre = lwi_pose_point(pose, block->pose.origin);
    memcpy(edit->position, &centre, sizeof edit->position);
    write_rotation(lwi_pose_way(pose, block->pose.axes[0]), lwi_pose_way(pose, block->pose.axes[1]),
                   lwi_pose_way(pose, block->pose.axes[2]), edit->rotation);
    /* A field refuses a brush of under a hundredth of a voxel. */
    for (int axis = 0; axis < 3; axis++)
        edit->half_size[axis] = LWI_MAX(block->half[axis], structure->voxel_size / 64);
}

lw_status lwi_structure_write_edits(lw_structure *structure, lw_error *error)
{
    size_t count = structure->block_count, formulas = 0;
    for (size_t i = 0; i < count; i++)
        formulas += structure->blocks[i].cut_count > 0;
    structure->edits = lwi_alloc(structure->context, 1,
                                 count * sizeof *structure->edits + formulas * FORMULA_TEXT);
    if (!structure->edits)
        return lwi_fail_memory(error);
    char *text = (char *)(structure->edits + count);
    for (size_t i = 0; i < count; i++) {
        write_edit(structure, &structure->blocks[i], &structure->edits[i]);
        if (structure->blocks[i].cut_count) {
            write_cuts(&structure->blocks[i], text);
            structure->edits[i].formula = text;
            text += FORMULA_TEXT;
        }
    }
    return LW_OK;
}

lw_status lw_structure_list_edits(const lw_structure *structure, lw_edit_desc *edits, size_t size,
                                  size_t capacity, size_t *count)
{
    if (!structure)
        return LW_ERROR_ARGUMENT;
    LWI_TRY(lwi_list_write(edits, size, capacity, count, structure->edits, sizeof *edits,
                           structure->block_count));
    uint32_t stated = (uint32_t)size;
    for (size_t i = 0; edits && size >= sizeof stated && i < structure->block_count; i++)
        memcpy((char *)edits + i * size, &stated, sizeof stated);
    return LW_OK;
}

lw_status lw_structure_build(lw_voxel *voxel, lw_structure *const *structures, size_t count,
                             lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (count)
        LWI_REQUIRE(structures, error);
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(structures[i], error);
        total += structures[i]->block_count;
        LWI_TRY(lwi_check_range("the number of edits", (double)total, 0, LW_EDIT_MAX_COUNT, error));
    }
    lw_edit_desc *edits = lwi_alloc(voxel->context, total, sizeof *edits), *next = edits;
    if (!edits)
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; next += structures[i++]->block_count)
        memcpy(next, structures[i]->edits, structures[i]->block_count * sizeof *edits);
    lw_status status = total ? lw_voxel_edit(voxel, edits, total, NULL, 0, error) : LW_OK;
    lwi_free(edits);
    return status;
}

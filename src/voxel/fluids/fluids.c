/* A field that holds no fluid. */
#include "voxel/fluids/fluids.h"

void lwi_fluids_destroy(lwi_fluids *fluids)
{
    (void)fluids;
}
lw_status lwi_fluids_disturb(lw_voxel *voxel, const lw_box *boxes, size_t box_count,
                             const lwi_spring *springs, size_t spring_count, lw_error *error)
{
    (void)voxel, (void)boxes, (void)box_count, (void)springs;
    return spring_count ? lwi_fail(error, LW_ERROR_UNSUPPORTED, "there is no lava yet") : LW_OK;
}
uint64_t lwi_fluids_hash(const lw_voxel *voxel)
{
    (void)voxel;
    return 0;
}
void lwi_fluids_write(const lw_voxel *voxel, const lw_box *region, uint64_t since, lwi_bytes *out)
{
    (void)voxel, (void)region, (void)since, (void)out;
}
lw_status lwi_fluids_read(lw_voxel *voxel, const lw_box *region, uint64_t since, uint64_t revision,
                          lwi_reader *reader, lw_error *error)
{
    (void)voxel, (void)region, (void)since, (void)revision;
    return lwi_reader_finish(reader, error);
}

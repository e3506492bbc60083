/* The ground under a structure, and the laying of its blocks. */
#include "structure/site.h"

#include "core/memory.h"
#include "core/random.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"
#include "voxel/field.h"

#define GROUND_REACH 20   /* Metres above and below, beyond what a slope of 1 in 1 could add. */
#define DEEPEST_GORGE 200 /* Metres. */
#define SURVEY_SPACING 4  /* Metres. */
#define SURVEY_STEPS 12

double lwi_site_chance(const lwi_site *site, uint64_t purpose, uint64_t index)
{
    return lwi_uniform(lwi_draw(site->key, purpose), index);
}

/* A terrain that has no edits tells its height for a fraction of the cost of a ray. False if that
 * is not its answer, as in a cave. */
static bool sound_terrain(const lwi_site *site, double x, double z, double above, double *y)
{
    const lw_terrain *terrain = site->voxel->desc.terrain;
    const lwi_pose *pose = &site->structure->pose;
    lwi_vec3 at = lwi_pose_point(pose, (lwi_vec3){x, 0, z});
    double altitude;
    if (!terrain || site->voxel->edits || site->voxel->round != (terrain->radius > 0) ||
        lw_terrain_heights(terrain, (const double *)&at, 1, 0, &altitude) != LW_OK)
        return false;
    const lwi_datum *datum = &terrain->features->datum;
    lwi_vec3 ground = lwi_datum_lift(datum, lwi_datum_foot(datum, at), altitude);
    *y = lwi_dot(lwi_sub(ground, at), pose->axes[1]);
    return fabs(*y) < above;
}

double lwi_site_ground(lwi_site *site, double x, double z)
{
    const lwi_pose *pose = &site->structure->pose;
    double above = GROUND_REACH + sqrt(x * x + z * z), y;
    if (sound_terrain(site, x, z, above, &y))
        return y;
    lwi_vec3 from = lwi_pose_point(pose, (lwi_vec3){x, above, z}), up = pose->axes[1];
    lw_ray ray = {{from.x, from.y, from.z}, {-up.x, -up.y, -up.z}, 2 * above + DEEPEST_GORGE};
    lw_voxel_hit hit = {.distance = above};
    if (site->status == LW_OK)
        site->status = lw_voxel_cast_rays(site->voxel, &ray, 1, 0, &hit, site->error);
    if (site->status == LW_OK && hit.kind != LW_HIT_SURFACE) {
        site->status = lwi_fail(site->error, LW_ERROR_NOT_FOUND, "position is %s the ground",
                                hit.kind == LW_HIT_INSIDE ? "deep in" : "far above");
    }
    return site->status == LW_OK ? above - hit.distance : 0;
}

lwi_relief lwi_site_relief(lwi_site *site, double half_x, double half_z)
{
    int across = (int)lwi_clamp(ceil(2 * half_x / SURVEY_SPACING), 2, SURVEY_STEPS);
    int back = (int)lwi_clamp(ceil(2 * half_z / SURVEY_SPACING), 2, SURVEY_STEPS);
    lwi_relief relief = {INFINITY, 0, -INFINITY};
    for (int i = 0; i <= across; i++) {
        for (int j = 0; j <= back; j++) {
            double y = lwi_site_ground(site, half_x * (2.0 * i / across - 1),
                                       half_z * (2.0 * j / back - 1));
            relief.lowest = LWI_MIN(relief.lowest, y);
            relief.highest = LWI_MAX(relief.highest, y);
            relief.mean += y / ((across + 1) * (back + 1));
        }
    }
    return relief;
}

void lwi_site_set_floor(lwi_site *site, double y)
{
    lwi_pose *pose = &site->structure->pose;
    pose->origin = lwi_pose_point(pose, (lwi_vec3){0, y, 0});
}

static bool make_room(lwi_site *site, void *array, size_t *capacity, size_t count, size_t size)
{
    if (site->status == LW_OK && count == LWI_MAX_BLOCKS) {
        site->status = lwi_fail(site->error, LW_ERROR_ARGUMENT,
                                "the structure would have over %d parts", LWI_MAX_BLOCKS);
    }
    if (site->status == LW_OK &&
        !lwi_grow(site->structure->context, array, capacity, LWI_MAX(count + 1, 32), size))
        site->status = lwi_fail_memory(site->error);
    return site->status == LW_OK;
}

lwi_block_shape *lwi_site_box(lwi_site *site, lwi_vec3 a, lwi_vec3 b, uint32_t material)
{
    lw_structure *out = site->structure;
    lwi_block_shape *block = &site->idle;
    if (make_room(site, &out->blocks, &out->block_capacity, out->block_count, sizeof *block))
        block = &out->blocks[out->block_count++];
    *block = (lwi_block_shape){
        .pose = {lwi_scale(lwi_add(a, b), 0.5), {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
        .half = {fabs(b.x - a.x) / 2, fabs(b.y - a.y) / 2, fabs(b.z - a.z) / 2},
        .material = material};
    return block;
}

void lwi_block_cut(lwi_block_shape *block, lwi_vec3 normal, lwi_vec3 point)
{
    normal = lwi_unit(normal);
    block->cuts[block->cut_count++] =
        (lwi_face){normal, lwi_dot(normal, lwi_sub(point, block->pose.origin))};
}

void lwi_block_turn(lwi_block_shape *block, double yaw, double pitch)
{
    lwi_vec3 *axes = block->pose.axes;
    axes[0] = (lwi_vec3){lwi_cos(yaw), 0, -lwi_sin(yaw)};
    axes[1] =
        (lwi_vec3){lwi_sin(yaw) * lwi_sin(pitch), lwi_cos(pitch), lwi_cos(yaw) * lwi_sin(pitch)};
    axes[2] = lwi_cross(axes[0], axes[1]);
}

lwi_block_shape *lwi_site_taper(lwi_site *site, lwi_vec3 a, lwi_vec3 b, double batter_x,
                                double batter_z, uint32_t material)
{
    lwi_block_shape *block = lwi_site_box(site, a, b, material);
    lwi_vec3 far = {b.x, a.y, b.z};
    if (batter_x > 0) {
        lwi_block_cut(block, (lwi_vec3){-1, batter_x, 0}, a);
        lwi_block_cut(block, (lwi_vec3){1, batter_x, 0}, far);
    }
    if (batter_z > 0) {
        lwi_block_cut(block, (lwi_vec3){0, batter_z, -1}, a);
        lwi_block_cut(block, (lwi_vec3){0, batter_z, 1}, far);
    }
    return block;
}

void lwi_site_spot(lwi_site *site, uint32_t kind, lwi_vec3 at, double growth)
{
    lw_structure *out = site->structure;
    at = lwi_pose_point(&out->pose, at);
    if (make_room(site, &out->spots, &out->spot_capacity, out->spot_count, sizeof *out->spots))
        out->spots[out->spot_count++] =
            (lw_structure_spot){{at.x, at.y, at.z}, kind, lwi_tidy(growth)};
}

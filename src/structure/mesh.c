/* A structure's solid as flat faces: each block's faces, less what the other blocks hide. */
#include "core/mesh.h"
#include "core/memory.h"
#include "structure/structure.h"
#include "voxel/boxes.h"

#define MOST_CORNERS 24
#define FLUSH 1e-7  /* Metres within which a corner lies on a plane. */
#define SLIVER 1e-6 /* Square metres. */

typedef struct polygon {
    lwi_vec3 corners[MOST_CORNERS];
    uint32_t count;
    size_t next; /* The next block to hold it against. */
} polygon;

typedef struct solid {
    lwi_face faces[LWI_BLOCK_FACES];
    uint32_t count;
    lw_box box;
} solid;

typedef struct carver {
    const lw_structure *structure;
    solid *solids;
    polygon *waiting;
    size_t waiting_count, waiting_capacity;
    lwi_draft *draft;
    bool failed;
    /* The face in hand: whose it is, of whose material, and which way it looks. */
    size_t block, owner;
    lwi_vec3 normal;
} carver;

static void add_corner(polygon *shape, lwi_vec3 corner)
{
    if (shape->count < MOST_CORNERS)
        shape->corners[shape->count++] = corner;
}

/* Leaves what is within the face, and gives what is beyond it. Where the two are flush,
 * `flush_is_within` decides. */
static void split(polygon *shape, const lwi_face *face, bool flush_is_within, polygon *beyond)
{
    double gaps[MOST_CORNERS];
    uint32_t count = shape->count;
    bool any_within = false, any_beyond = false;
    for (uint32_t i = 0; i < count; i++) {
        double gap = lwi_dot(face->normal, shape->corners[i]) - face->offset;
        gaps[i] = fabs(gap) > FLUSH ? gap : 0;
        any_within |= gaps[i] < 0;
        any_beyond |= gaps[i] > 0;
    }
    beyond->count = 0;
    if (!any_beyond && (any_within || flush_is_within))
        return;
    polygon whole = *shape;
    shape->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t next = (i + 1) % count;
        lwi_vec3 at = whole.corners[i];
        if (gaps[i] <= 0 && any_within)
            add_corner(shape, at);
        if (gaps[i] >= 0)
            add_corner(beyond, at);
        if (gaps[i] * gaps[next] < 0) {
            at = lwi_add(
                at, lwi_scale(lwi_sub(whole.corners[next], at), gaps[i] / (gaps[i] - gaps[next])));
            add_corner(shape, at);
            add_corner(beyond, at);
        }
    }
}

static void keep_within(polygon *shape, const solid *block, uint32_t except, bool flush_is_within)
{
    polygon beyond;
    for (uint32_t i = 0; i < block->count && shape->count; i++) {
        if (i != except)
            split(shape, &block->faces[i], flush_is_within, &beyond);
    }
}

static void put_off(carver *work, const polygon *shape, size_t next)
{
    if (shape->count < 3)
        return;
    work->failed |= !lwi_grow(work->draft->context, &work->waiting, &work->waiting_capacity,
                              LWI_MAX(work->waiting_count + 1, 32), sizeof *shape);
    if (work->failed)
        return;
    work->waiting[work->waiting_count] = *shape;
    work->waiting[work->waiting_count++].next = next;
}

static double area_of(const polygon *shape)
{
    lwi_vec3 sum = {0};
    for (uint32_t i = 2; i < shape->count; i++)
        sum = lwi_add(sum, lwi_cross(lwi_sub(shape->corners[i - 1], shape->corners[0]),
                                     lwi_sub(shape->corners[i], shape->corners[0])));
    return lwi_length(sum) / 2;
}

static void emit(carver *work, const polygon *shape)
{
    lwi_draft *draft = work->draft;
    const lwi_pose *pose = &work->structure->pose;
    if (area_of(shape) < SLIVER)
        return;
    work->failed |= !lwi_draft_reserve(draft, shape->count, 3 * (size_t)shape->count);
    if (work->failed)
        return;
    lwi_vec3 normal = lwi_pose_way(pose, work->normal);
    uint32_t first = draft->vertex_count;
    for (uint32_t i = 0; i < shape->count; i++) {
        lwi_vec3 at = lwi_pose_way(pose, shape->corners[i]);
        draft->vertices[draft->vertex_count++] =
            (lw_vertex){{lwi_tidy(at.x), lwi_tidy(at.y), lwi_tidy(at.z)},
                        {lwi_tidy(normal.x), lwi_tidy(normal.y), lwi_tidy(normal.z)},
                        {(uint8_t)work->structure->blocks[work->owner].material},
                        {255}};
        for (uint32_t j = 0; j < 3 && i >= 2; j++)
            draft->indices[draft->index_count++] = j ? first + i + j - 2 : first;
    }
}

static bool is_hollow(const carver *work, size_t block)
{
    return work->structure->blocks[block].material == LWI_HOLLOW;
}

static bool boxes_touch(const lw_box *a, const lw_box *b)
{
    for (int axis = 0; axis < 3; axis++) {
        if (a->least[axis] > b->most[axis] + FLUSH || b->least[axis] > a->most[axis] + FLUSH)
            return false;
    }
    return true;
}

/* Whether a block takes any of a polygon. One that is flush with it and looks the same way takes it
 * if it came later; one that looks the other way covers it if it is solid, and bares it if not. */
static bool take_from(carver *work, polygon *shape, size_t block)
{
    const solid *other = &work->solids[block];
    polygon rest = *shape, beyond[LWI_BLOCK_FACES];
    uint32_t cuts = 0;
    for (uint32_t i = 0; i < other->count && rest.count; i++) {
        bool same_way = lwi_dot(other->faces[i].normal, work->normal) > 0;
        bool flush_is_within = same_way ? block > work->owner
                               : is_hollow(work, block)
                                   ? block > work->block && is_hollow(work, work->block)
                                   : true;
        split(&rest, &other->faces[i], flush_is_within, &beyond[cuts++]);
    }
    if (area_of(&rest) < SLIVER)
        return false;
    for (uint32_t i = 0; i < cuts; i++)
        put_off(work, &beyond[i], block + 1);
    return true;
}

/* Solids that came before the owner hide a face only if nothing has been hollowed there since. */
static size_t first_to_hide(const carver *work, const lw_box *box)
{
    size_t first = work->owner;
    if (work->block != work->owner)
        return first;
    while (first > 0 &&
           !(is_hollow(work, first - 1) && boxes_touch(box, &work->solids[first - 1].box)))
        first--;
    return first;
}

static void carve(carver *work, const polygon *face)
{
    lw_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < 3 * face->count; i++) {
        lwi_vec3 at = face->corners[i / 3];
        double x = i % 3 == 0 ? at.x : i % 3 == 1 ? at.y : at.z;
        box.least[i % 3] = LWI_MIN(box.least[i % 3], x);
        box.most[i % 3] = LWI_MAX(box.most[i % 3], x);
    }
    put_off(work, face, first_to_hide(work, &box));
    while (work->waiting_count && !work->failed) {
        polygon shape = work->waiting[--work->waiting_count];
        size_t block = shape.next, count = work->structure->block_count;
        while (block < count &&
               (block == work->block || block == work->owner ||
                !boxes_touch(&box, &work->solids[block].box) || !take_from(work, &shape, block)))
            block++;
        if (block == count)
            emit(work, &shape);
    }
}

/* Counter-clockwise seen from where `normal` points. */
static polygon face_of(const carver *work, uint32_t index)
{
    const lwi_block_shape *block = &work->structure->blocks[work->block];
    const lwi_face *face = &work->solids[work->block].faces[index];
    lwi_compass across = lwi_compass_of(work->normal);
    lwi_vec3 middle = block->pose.origin;
    middle = lwi_add(middle, lwi_scale(face->normal, face->offset - lwi_dot(face->normal, middle)));
    double reach = block->half[0] + block->half[1] + block->half[2];
    polygon shape = {.count = 4};
    for (int i = 0; i < 4; i++) {
        shape.corners[i] =
            lwi_add(middle, lwi_add(lwi_scale(across.east, i == 1 || i == 2 ? reach : -reach),
                                    lwi_scale(across.north, i >= 2 ? reach : -reach)));
    }
    keep_within(&shape, &work->solids[work->block], index, true);
    return shape;
}

/* A hollow's faces show where they run through the solids before it. */
static void carve_block(carver *work)
{
    const solid *own = &work->solids[work->block];
    bool hollow = is_hollow(work, work->block);
    for (uint32_t i = 0; i < own->count; i++) {
        work->normal = lwi_scale(own->faces[i].normal, hollow ? -1 : 1);
        polygon face = face_of(work, i);
        for (work->owner = hollow ? 0 : work->block; work->owner <= work->block; work->owner++) {
            if (is_hollow(work, work->owner) ||
                !boxes_touch(&own->box, &work->solids[work->owner].box))
                continue;
            polygon part = face;
            if (hollow)
                keep_within(&part, &work->solids[work->owner], LWI_BLOCK_FACES, false);
            if (part.count >= 3)
                carve(work, &part);
        }
    }
}

lw_status lw_structure_mesh(const lw_structure *structure, lw_mesh *mesh, lw_error *error)
{
    static const lwi_pose unmoved = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    LWI_REQUIRE(structure, error);
    LWI_REQUIRE(mesh, error);
    carver work = {.structure = structure,
                   .solids = lwi_mesh_room(mesh, (structure->block_count + 1) * sizeof(solid)),
                   .draft = lwi_mesh_begin(mesh, structure->pose.origin, false)};
    if (!work.solids)
        return lwi_fail_memory(error);
    for (size_t i = 0; i < structure->block_count; i++) {
        work.solids[i].count = lwi_block_faces(&structure->blocks[i], work.solids[i].faces);
        work.solids[i].box = lwi_block_box(&structure->blocks[i], &unmoved);
    }
    for (; work.block < structure->block_count && !work.failed; work.block++)
        carve_block(&work);
    lwi_free(work.waiting);
    return work.failed ? lwi_fail_memory(error) : lwi_mesh_finish(mesh, 0, error);
}

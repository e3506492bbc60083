/* Making a piece, and keeping it for a while after it is shown. */
#include "stream/scene.h"
#include "voxel/mesher.h"

#include <world/voxel.h>

/* The stock is searched from end to end, and pieces with no mesh take few bytes. */
#define MOST_IN_STOCK 1024

void lwi_workshop_destroy(lwi_workshop *shop)
{
    if (!shop)
        return;
    lwi_mesher_destroy(shop->mesher);
    lw_mesh_destroy(shop->mesh);
    lw_flora_stand_destroy(shop->plants);
    lwi_free(shop->chunks.at);
    lwi_free(shop);
}

static lwi_workshop *create_workshop(const lwi_scene *scene)
{
    lwi_workshop *shop = lwi_alloc_zero(scene->context, 1, sizeof *shop);
    if (shop)
        shop->mesher = lwi_mesher_create(scene->context);
    if (shop && shop->mesher &&
        lw_mesh_create(scene->context, &scene->form, &shop->mesh, NULL) == LW_OK)
        return shop;
    lwi_workshop_destroy(shop);
    return NULL;
}

typedef struct gathering {
    lw_context *context;
    lwi_workshop *shop;
    const lwi_twig *centre;
} gathering;

static lw_status gather(void *data, lwi_twig *leaf)
{
    gathering *near = data;
    lwi_workshop *shop = near->shop;
    if (leaf != near->centre && leaf->chunk.level >= near->centre->chunk.level)
        return LW_OK;
    if (!LWI_ROOM_FOR_ONE(near->context, shop->chunks))
        return LW_ERROR_MEMORY;
    shop->chunks.at[shop->chunks.count] = leaf->chunk;
    shop->chunks.at[shop->chunks.count++].content = LW_CHUNK_EMPTY;
    return LW_OK;
}

/* A layout of the chunk and the finer ones that touch it gives the same mesh as the whole would. */
static lw_status mesh_ground(lwi_scene *scene, const lwi_job *job, lwi_workshop *shop,
                             lw_error *error)
{
    const lw_chunk *chunk = &job->twig->chunk;
    lw_chunk_layout *layout = NULL;
    if (job->seams) {
        shop->chunks.count = 0;
        if (lwi_each_leaf_at(scene, chunk, gather, &(gathering){scene->context, shop, job->twig}))
            return lwi_fail_memory(error);
        LWI_TRY(lw_chunk_layout_create(scene->context, shop->chunks.at, shop->chunks.count, &layout,
                                       error));
    }
    lw_status status = lwi_mesh_chunk(shop->mesher, &scene->field, layout, chunk,
                                      scene->desc.max_error, shop->mesh, error);
    lw_chunk_layout_destroy(layout);
    return status;
}

static lw_status mesh_part(lwi_scene *scene, const lwi_job *job, lwi_workshop *shop,
                           lw_error *error)
{
    const lw_chunk *chunk = &job->twig->chunk;
    if (job->part == LW_STREAM_PART_GROUND)
        return mesh_ground(scene, job, shop, error);
    if (job->part == LW_STREAM_PART_FLUID)
        return lw_fluid_mesh(&scene->field, chunk, shop->mesh, error);
    lw_box box = lwi_chunk_box(&scene->field, chunk, 0);
    return lw_terrain_water_mesh(scene->field.desc.terrain, &box,
                                 lwi_voxel_size(&scene->field, chunk->level), shop->mesh, error);
}

static lwi_piece *create_piece(lw_context *context, const lw_chunk *chunk, uint32_t part,
                               const lw_mesh *mesh)
{
    size_t mesh_bytes = mesh->shown.index_count ? lwi_mesh_frozen_size(mesh) : 0;
    lwi_piece *piece = lwi_alloc(context, 1, sizeof *piece + mesh_bytes);
    if (!piece)
        return NULL;
    *piece = (lwi_piece){
        .item = {.chunk = *chunk, .part = part}, .bytes = sizeof *piece + mesh_bytes, .owners = 1};
    if (mesh_bytes)
        piece->item.mesh = lwi_mesh_freeze(mesh, piece + 1);
    piece->hash = lw_mesh_hash(piece->item.mesh);
    return piece;
}

lw_status lwi_do_job(lwi_scene *scene, lwi_job *job, lwi_workshop **shop, lw_error *error)
{
    if (!*shop)
        *shop = create_workshop(scene);
    if (!*shop)
        return lwi_fail_memory(error);
    if (job->part == LW_STREAM_PART_PLANTS)
        return lwi_do_plant_job(scene, job, *shop, error);
    LWI_TRY(mesh_part(scene, job, *shop, error));
    job->piece = create_piece(scene->context, &job->twig->chunk, job->part, (*shop)->mesh);
    if (!job->piece)
        return lwi_fail_memory(error);
    job->piece->seams = job->seams;
    return LW_OK;
}

void lwi_piece_release(lwi_piece *piece)
{
    if (piece && --piece->owners == 0)
        lwi_free(piece);
}

void lwi_stock_put(lwi_scene *scene, lwi_piece *piece)
{
    /* Most chunks have no water or plants, which is soon found again; and fluid moves on. */
    uint32_t part = piece->item.part;
    if (piece->stale || part == LW_STREAM_PART_FLUID ||
        (part != LW_STREAM_PART_GROUND && !lwi_piece_shows(piece))) {
        lwi_piece_release(piece);
        return;
    }
    piece->next = scene->stock;
    scene->stock = piece;
    scene->stock_bytes += piece->bytes;
}

static lwi_piece *unlink_piece(lwi_scene *scene, lwi_piece **link)
{
    lwi_piece *piece = *link;
    *link = piece->next;
    scene->stock_bytes -= piece->bytes;
    return piece;
}

lwi_piece *lwi_stock_take(lwi_scene *scene, const lwi_job *job)
{
    const lw_chunk *chunk = &job->twig->chunk;
    for (lwi_piece **link = &scene->stock; *link; link = &(*link)->next) {
        const lw_stream_item *item = &(*link)->item;
        if ((*link)->seams == job->seams && item->part == job->part &&
            item->chunk.level == chunk->level &&
            !memcmp(item->chunk.index, chunk->index, sizeof chunk->index)) {
            scene->reused++;
            return unlink_piece(scene, link);
        }
    }
    return NULL;
}

void lwi_stock_trim(lwi_scene *scene, uint64_t bytes, const lw_box *changes, size_t count)
{
    uint64_t kept_bytes = 0;
    size_t kept = 0;
    for (lwi_piece **link = &scene->stock; *link;) {
        kept_bytes += (*link)->bytes;
        bool keeps = kept_bytes <= bytes && kept < MOST_IN_STOCK;
        lw_box reach = lwi_chunk_reach(scene, &(*link)->item.chunk);
        for (size_t i = 0; keeps && i < count; i++)
            keeps = !lwi_boxes_meet(&changes[i], &reach);
        kept += keeps;
        if (keeps)
            link = &(*link)->next;
        else
            lwi_piece_release(unlink_piece(scene, link));
    }
}

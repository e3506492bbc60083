/* The plants of a chunk, as a piece. */
#include "core/checksum.h"
#include "flora/flora.h"
#include "stream/scene.h"

/* Under the usual view, a chunk that could be finer is at least so many of its own sides away. */
#define USUAL_SPLIT 1.5

/* Metres across a finest chunk beyond which it too holds only what is seen from afar. */
#define WIDEST_WHOLE 512

lw_status lwi_do_plant_job(lwi_scene *scene, lwi_job *job, lwi_workshop *shop, lw_error *error)
{
    const lw_chunk *chunk = &job->twig->chunk;
    double side = lwi_twig_side(scene, job->twig);
    lw_flora_query_desc query = {.size = sizeof query};
    if (chunk->level > 0 || side > WIDEST_WHOLE) {
        query.distance = USUAL_SPLIT * side;
        query.resolution = side / LW_CHUNK_SIDE;
    }
    if (!shop->plants)
        LWI_TRY(lw_flora_stand_create(scene->context, &shop->plants, error));
    lw_box box = lwi_chunk_box(&scene->field, chunk, 0);
    LWI_TRY(lwi_flora_in_box(scene->desc.flora, &scene->field, &box, &query, shop->plants, error));
    size_t count;
    const lw_flora_plant *plants = lw_flora_stand_plants(shop->plants, &count);
    size_t bytes = count * sizeof *plants;
    lwi_piece *piece = job->piece = lwi_alloc(scene->context, 1, sizeof *piece + bytes);
    if (!piece)
        return lwi_fail_memory(error);
    *piece = (lwi_piece){
        .item = {.chunk = *chunk, .part = LW_STREAM_PART_PLANTS, .plant_count = (uint32_t)count},
        .bytes = sizeof *piece + bytes,
        .owners = 1};
    if (count) {
        piece->item.plants = memcpy(piece + 1, plants, bytes);
        piece->hash = lwi_checksum_of(plants, bytes);
    }
    return LW_OK;
}

lw_status lwi_note_regrowth(lwi_scene *scene, const lw_box *changes, size_t count, lw_error *error)
{
    lwi_box_list *regrowth = &scene->regrowth;
    if (!scene->desc.flora)
        return LW_OK;
    if (!lwi_box_list_room(scene->context, regrowth, count))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        regrowth->at[regrowth->count++] =
            lwi_box_grown(changes[i], lwi_flora_reach(scene->desc.flora));
    return LW_OK;
}

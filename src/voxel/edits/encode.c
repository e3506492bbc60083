/* Writing the tree. */
#include "core/checksum.h"
#include "core/memory.h"
#include "core/random.h"
#include "voxel/edits/codec.h"
#include "voxel/edits/store.h"

typedef struct known_shape {
    uint64_t key;
    uint64_t number; /* From 1; 0 for a free place. */
} known_shape;

typedef struct encoder {
    const lw_voxel *voxel;
    const lwi_extract *part;
    lwi_bytes *out;
    known_shape *known;
    size_t known_count, known_places;
    lw_error *error;
} encoder;

void lwi_begin_envelope(lwi_bytes *out, const char *tag)
{
    const uint32_t words[3] = {LWI_EDITS_VERSION, 0, 0};
    lwi_bytes_add(out, tag, 4);
    lwi_bytes_add(out, words, sizeof words);
}

void lwi_seal_envelope(lwi_bytes *out)
{
    if (out->failed)
        return;
    uint64_t length = out->size - 16;
    memcpy(out->at + 8, &length, sizeof length);
    uint64_t sum = lwi_checksum_of(out->at, out->size);
    lwi_bytes_add(out, &sum, sizeof sum);
}

static known_shape *find_known(const encoder *job, uint64_t key)
{
    for (size_t at = (size_t)key;; at++) {
        known_shape *entry = &job->known[at & (job->known_places - 1)];
        if (!entry->number || entry->key == key)
            return entry;
    }
}

static bool make_room(encoder *job)
{
    if (2 * job->known_count < job->known_places)
        return true;
    encoder wider = {.known_places = job->known_places ? 4 * job->known_places : 64};
    wider.known = lwi_alloc_zero(job->voxel->context, wider.known_places, sizeof *wider.known);
    if (!wider.known)
        return false;
    for (size_t i = 0; i < job->known_places; i++) {
        if (job->known[i].number)
            *find_known(&wider, job->known[i].key) = job->known[i];
    }
    lwi_free(job->known);
    job->known = wider.known;
    job->known_places = wider.known_places;
    return true;
}

/* A sphere needs no axes, and only a formula or a stamp has units. */
static void encode_shape(encoder *job, const lwi_shape *shape)
{
    job->out->failed |= !make_room(job);
    if (job->out->failed)
        return;
    uint64_t key = lwi_draw(shape->hash, shape->revision);
    known_shape *entry = find_known(job, key);
    lwi_add_whole(job->out, entry->number);
    if (entry->number)
        return;
    *entry = (known_shape){key, ++job->known_count};
    uint8_t kind = shape->figure.kind;
    size_t size = kind == LWI_SPHERE   ? offsetof(lwi_figure, axes)
                  : kind < LWI_FORMULA ? offsetof(lwi_figure, unit)
                                       : sizeof(lwi_figure);
    lwi_add_whole(job->out, size);
    lwi_bytes_add(job->out, &shape->figure, size);
    lwi_add_whole(job->out, shape->revision);
    lwi_add_whole(job->out, shape->data_size);
    lwi_bytes_add(job->out, shape->data, shape->data_size);
}

static void encode_leaf(encoder *job, const lwi_node *leaf, bool whole)
{
    size_t first = 0;
    while (!whole && first < leaf->count && leaf->items[first].shape->revision <= job->part->since)
        first++;
    if (whole)
        lwi_add_whole(job->out, leaf->baked != NULL);
    if (whole && leaf->baked) {
        lwi_bytes_add(job->out, &leaf->baked->form, sizeof leaf->baked->form);
        lwi_bytes_add(job->out, leaf->baked->samples, leaf->baked->sample_count * sizeof(int16_t));
    }
    lwi_add_whole(job->out, leaf->count - first);
    for (size_t i = first; i < leaf->count; i++)
        encode_shape(job, leaf->items[i].shape);
}

static lw_status encode(encoder *job, const lwi_node *node, lwi_cube cube, bool whole);

static lw_status encode_page(encoder *job, const lwi_node *node, lwi_cube cube, bool whole)
{
    if (job->part->pages_by_name) {
        lwi_add_whole(job->out, lwi_page_serial(node->page));
        lwi_bytes_add(job->out, &node->hash, sizeof node->hash);
        lwi_add_whole(job->out, node->actions);
        return LW_OK;
    }
    lwi_node *content;
    LWI_TRY(lwi_open_page(job->voxel, node, cube, &content, job->error));
    lw_status status = encode(job, content, lwi_inside_page(cube), whole);
    lwi_node_release(content);
    return status;
}

static lw_status encode(encoder *job, const lwi_node *node, lwi_cube cube, bool whole)
{
    lw_box box = lwi_cube_box(job->voxel, cube);
    bool outside = !lwi_boxes_meet(&box, &job->part->region);
    if (outside || !node || (!whole && node->revision <= job->part->since)) {
        lwi_add_whole(job->out, outside || node ? LWI_TAG_KEPT : LWI_TAG_EMPTY);
        return LW_OK;
    }
    whole |= node->remade > job->part->since;
    lwi_add_whole(job->out, node->kind == LWI_BRANCH ? LWI_TAG_BRANCH
                            : node->kind == LWI_PAGE ? LWI_TAG_PAGE
                            : whole                  ? LWI_TAG_LEAF
                                                     : LWI_TAG_APPENDED);
    lwi_add_whole(job->out, node->revision);
    lwi_add_whole(job->out, node->remade);
    if (node->kind == LWI_PAGE)
        return encode_page(job, node, cube, whole);
    if (node->kind == LWI_LEAF)
        encode_leaf(job, node, whole);
    for (int i = 0; node->kind == LWI_BRANCH && i < 8; i++)
        LWI_TRY(encode(job, node->items[i].child, lwi_child_cube(cube, i), whole));
    return LW_OK;
}

lw_status lwi_encode(const lw_voxel *voxel, const lwi_node *node, const lwi_extract *part,
                     lwi_bytes *out, lw_error *error)
{
    encoder job = {voxel, part, out, .error = error};
    lw_status status = encode(&job, node, part->cube, part->since == 0);
    lwi_free(job.known);
    return status == LW_OK && out->failed ? lwi_fail_memory(error) : status;
}

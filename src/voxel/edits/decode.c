/* Reading the tree, on top of what a copy has. Nothing in the bytes is trusted. */
#include "core/checksum.h"
#include "voxel/edits/codec.h"
#include "voxel/edits/store.h"

#define ENVELOPE_HEAD 16
#define ENVELOPE_TAIL 8

typedef struct decoder {
    lwi_change *change;
    const lwi_extract *part;
    lwi_reader *reader;
    lwi_shapes known;
} decoder;

lw_status lwi_open_envelope(const void *bytes, size_t size, const char *tag, const char *what,
                            lwi_reader *reader, size_t *used, lw_error *error)
{
    *reader = (lwi_reader){bytes, size, what, 0, false};
    char found[4];
    lwi_read(reader, found, sizeof found);
    if (!reader->failed && memcmp(found, tag, sizeof found) != 0)
        return lwi_fail(error, LW_ERROR_DAMAGED, "%s does not begin as it should", what);
    reader->version = lwi_read_u32(reader);
    uint64_t length = lwi_read_u64(reader), sum;
    if (reader->failed || reader->left < ENVELOPE_TAIL || length > reader->left - ENVELOPE_TAIL)
        return lwi_fail(error, LW_ERROR_DAMAGED, "%s is cut short", what);
    reader->left = (size_t)length;
    memcpy(&sum, reader->at + length, sizeof sum);
    if (sum != lwi_checksum_of(bytes, ENVELOPE_HEAD + reader->left))
        return lwi_fail(error, LW_ERROR_DAMAGED, "%s fails its checksum", what);
    if (reader->version > LWI_EDITS_VERSION)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED, "%s has version %u, from a newer libworld",
                        what, reader->version);
    *used = ENVELOPE_HEAD + reader->left + ENVELOPE_TAIL;
    return LW_OK;
}

/* Gives whether all is still well. */
static bool require(decoder *job, bool holds)
{
    if (job->change->status == LW_OK && (!holds || job->reader->failed))
        job->change->status =
            lwi_fail(job->change->error, LW_ERROR_DAMAGED,
                     "the edits in %s are malformed, or do not fit this copy", job->reader->name);
    return job->change->status == LW_OK;
}

/* The bytes stay the reader's. */
static const void *take_bytes(decoder *job, uint64_t count, size_t size)
{
    const unsigned char *bytes = job->reader->at;
    if (!require(job, lwi_reader_has(job->reader, count, size)))
        return NULL;
    job->reader->at += count * size;
    job->reader->left -= (size_t)count * size;
    return bytes;
}

/* The share stays the decoder's. */
static lwi_shape *decode_shape(decoder *job)
{
    lwi_change *change = job->change;
    uint64_t number = lwi_read_whole(job->reader);
    if (number)
        return require(job, number <= job->known.count) ? job->known.at[number - 1] : NULL;
    lwi_figure figure = {.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .unit = {1, 1, 1}, .gain = 1};
    uint64_t size = lwi_read_whole(job->reader);
    if (!require(job, size == offsetof(lwi_figure, axes) || size == offsetof(lwi_figure, unit) ||
                          size == sizeof figure))
        return NULL;
    lwi_read(job->reader, &figure, (size_t)size);
    uint64_t revision = lwi_read_whole(job->reader), data_size = lwi_read_whole(job->reader);
    const void *data = take_bytes(job, data_size, 1);
    lwi_shape *shape;
    if (!require(job, revision <= change->revision))
        return NULL;
    lw_status status =
        lwi_shape_create(change->voxel, &figure, data, (size_t)data_size, revision, &shape, NULL);
    if (status == LW_ERROR_MEMORY)
        change->status = lwi_fail_memory(change->error);
    if (!require(job, status == LW_OK))
        return NULL;
    change->status = lwi_shapes_add(change->voxel->context, &job->known, shape, change->error);
    return change->status == LW_OK ? shape : NULL;
}

static lwi_baked *decode_baked(decoder *job, lwi_cube cube)
{
    lwi_baked_form form;
    lwi_read(job->reader, &form, sizeof form);
    size_t count = lwi_baked_sample_count(&form);
    const void *samples = take_bytes(job, count, sizeof(int16_t));
    if (!require(job, count > 0 && cube.scale == LWI_TILE_SCALE))
        return NULL;
    lwi_baked *baked = lwi_baked_create(job->change->voxel->context, &form, samples);
    if (!baked)
        job->change->status = lwi_fail_memory(job->change->error);
    return baked;
}

/* With `before`, the shapes are appended to that leaf, which may have some of them already. */
static lwi_node *decode_leaf(decoder *job, const lwi_node *before, lwi_cube cube, uint64_t remade)
{
    lwi_baked *baked = !before && lwi_read_whole(job->reader) ? decode_baked(job, cube) : NULL;
    lwi_shape *shapes[LWI_MOST_SHAPES];
    size_t count = 0;
    for (; before && count < before->count &&
           before->items[count].shape->revision <= job->part->since;
         count++)
        shapes[count] = before->items[count].shape;
    uint64_t more = lwi_read_whole(job->reader);
    for (uint64_t i = 0;
         require(job, more <= LWI_MOST_SHAPES) && i < more && require(job, count < LWI_MOST_SHAPES);
         i++)
        shapes[count++] = decode_shape(job);
    lwi_node *leaf =
        lwi_make_leaf(job->change, before ? before->baked : baked, shapes, count, remade);
    lwi_baked_release(baked);
    return leaf;
}

static lwi_node *decode_page_name(decoder *job, uint64_t remade)
{
    uint64_t serial = lwi_read_whole(job->reader), hash = lwi_read_u64(job->reader);
    uint64_t actions = lwi_read_whole(job->reader);
    require(job, serial > 0 && actions <= (LWI_ADDS | LWI_REMOVES | LWI_PAINTS));
    lwi_node *node = lwi_make_absent_page(job->change, remade);
    if (node) {
        node->hash = hash;
        node->actions = (uint8_t)actions;
        lwi_page_name(node->page, serial);
    }
    return node;
}

static lwi_node *decode(decoder *job, lwi_node *before, lwi_cube cube);

static lwi_node *decode_content(decoder *job, uint64_t tag, lwi_node *before, lwi_cube cube,
                                uint64_t remade)
{
    lwi_change *change = job->change;
    if (tag == LWI_TAG_PAGE && job->part->pages_by_name)
        return decode_page_name(job, remade);
    if (tag == LWI_TAG_PAGE) {
        lwi_node *old = lwi_page_content(change, before, cube);
        lwi_node *content = decode(job, old, lwi_inside_page(cube));
        lwi_node_release(old);
        return lwi_make_page(change, content, remade);
    }
    if (tag == LWI_TAG_LEAF)
        return decode_leaf(job, NULL, cube, remade);
    if (tag == LWI_TAG_APPENDED)
        return require(job, before && before->kind == LWI_LEAF)
                   ? decode_leaf(job, before, cube, remade)
                   : NULL;
    lwi_node *children[8] = {NULL};
    for (int i = 0; i < 8 && require(job, cube.scale > LWI_TILE_SCALE); i++) {
        lwi_node *old = lwi_part_of(change, before, cube, i);
        children[i] = decode(job, old, lwi_child_cube(cube, i));
        lwi_node_release(old);
    }
    return lwi_make_branch(change, children, remade);
}

static lwi_node *decode(decoder *job, lwi_node *before, lwi_cube cube)
{
    uint64_t tag = lwi_read_whole(job->reader);
    if (!require(job, tag <= LWI_TAG_PAGE) || tag <= LWI_TAG_KEPT)
        return tag == LWI_TAG_KEPT ? lwi_node_share(before) : NULL;
    uint64_t revision = lwi_read_whole(job->reader), remade = lwi_read_whole(job->reader);
    if (!require(job, remade <= revision && revision <= job->change->revision &&
                          (tag == LWI_TAG_PAGE) == lwi_wants_page(cube)))
        return NULL;
    lwi_node *node = decode_content(job, tag, before, cube, remade);
    if (node)
        node->revision = revision;
    return node;
}

lwi_node *lwi_decode(lwi_change *change, lwi_node *before, const lwi_extract *part,
                     lwi_reader *reader)
{
    decoder job = {change, part, reader, {0}};
    lwi_node *node = decode(&job, before, part->cube);
    lwi_shapes_free(&job.known);
    if (require(&job, true))
        return node;
    lwi_node_release(node);
    return NULL;
}

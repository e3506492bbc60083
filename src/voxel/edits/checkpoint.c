/* Flushing a field to its store, and opening one from it. */
#include "core/memory.h"
#include "core/random.h"
#include "voxel/edits/codec.h"
#include "voxel/edits/ledger.h"
#include "voxel/edits/store.h"

#define ROOT_TAG "LWVR"

struct lwi_checkpoint {
    lw_voxel field; /* A snapshot without the predictions. */
    lwi_store *store;
    uint64_t stamp;
    lwi_bytes state;
};

static lw_status write_page(const lwi_checkpoint *point, const lwi_node *node, lwi_cube cube,
                            lw_error *error)
{
    lwi_store *store = point->store;
    lwi_bytes out = {.context = store->context};
    lwi_begin_envelope(&out, LWI_PAGE_TAG);
    lw_status status =
        lwi_encode(&point->field, node->page->content,
                   &(lwi_extract){LWI_EVERYWHERE, 0, lwi_inside_page(cube), false}, &out, error);
    lwi_seal_envelope(&out);
    if (status == LW_OK)
        status = lwi_store_put(store, store->last_serial + 1, &out, error);
    if (status == LW_OK)
        lwi_page_name(node->page, ++store->last_serial);
    lwi_free(out.at);
    return status;
}

static lw_status write_pages(const lwi_checkpoint *point, const lwi_node *node, lwi_cube cube,
                             lw_error *error)
{
    if (node && node->kind == LWI_PAGE && !lwi_page_serial(node->page))
        return write_page(point, node, cube, error);
    for (int i = 0; node && node->kind == LWI_BRANCH && i < 8; i++)
        LWI_TRY(write_pages(point, node->items[i].child, lwi_child_cube(cube, i), error));
    return LW_OK;
}

/* The root lists every page that has a file, so that those that only undo needed can be deleted
 * when the store is next opened. */
static void list_files(lwi_store *store, lwi_bytes *out)
{
    const lwi_page *rings[] = {&store->present, &store->absent, &store->dead};
    lwi_mutex_lock(&store->lock);
    for (int i = 0; i < 3; i++) {
        for (const lwi_page *page = rings[i]->next; page != rings[i]; page = page->next)
            lwi_add_whole(out, page->serial);
    }
    lwi_mutex_unlock(&store->lock);
    lwi_add_whole(out, 0);
}

static lw_status write_all(const lwi_checkpoint *point, lwi_bytes *out, lw_error *error)
{
    lwi_store *store = point->store;
    LWI_TRY(write_pages(point, point->field.edits, LWI_ROOT_CUBE, error));
    lwi_begin_envelope(out, ROOT_TAG);
    LWI_TRY(lwi_write_tree(&point->field, point->field.edits, true, out, error));
    list_files(store, out);
    lwi_bytes_add(out, point->state.at, point->state.size);
    lwi_seal_envelope(out);
    LWI_TRY(lwi_store_put(store, 0, out, error));
    lwi_node_release(store->saved_root);
    store->saved_root = lwi_node_share(point->field.edits);
    lwi_mutex_lock(&store->lock);
    store->saved_revision = point->field.revision;
    store->saved_stamp = point->stamp;
    lwi_mutex_unlock(&store->lock);
    lwi_store_sweep(store);
    return LW_OK;
}

static bool is_saved(lwi_store *store, uint64_t stamp)
{
    lwi_mutex_lock(&store->lock);
    bool saved = stamp <= store->saved_stamp;
    lwi_mutex_unlock(&store->lock);
    return saved;
}

lw_status lwi_checkpoint_write(const lwi_checkpoint *checkpoint, lw_error *error)
{
    lwi_store *store = checkpoint->store;
    lwi_bytes out = {.context = store->context};
    lwi_mutex_lock(&store->writing);
    lw_status status =
        is_saved(store, checkpoint->stamp) ? LW_OK : write_all(checkpoint, &out, error);
    lwi_mutex_unlock(&store->writing);
    lwi_free(out.at);
    return status;
}

lw_status lwi_checkpoint_take(const lw_voxel *voxel, lwi_checkpoint **checkpoint, lw_error *error)
{
    const lwi_ledger *ledger = voxel->ledger;
    *checkpoint = NULL;
    if (!ledger->store || is_saved(ledger->store, ledger->stamp))
        return LW_OK;
    lwi_checkpoint *made = lwi_alloc(voxel->context, 1, sizeof *made);
    if (!made)
        return lwi_fail_memory(error);
    lw_voxel confirmed = *voxel;
    confirmed.edits = ledger->confirmed;
    *made = (lwi_checkpoint){
        lwi_voxel_snapshot(&confirmed), ledger->store, ledger->stamp, {.context = voxel->context}};
    lwi_write_state(voxel, &made->state);
    if (made->state.failed) {
        lwi_checkpoint_free(made);
        return lwi_fail_memory(error);
    }
    *checkpoint = made;
    return LW_OK;
}

void lwi_checkpoint_free(lwi_checkpoint *checkpoint)
{
    if (!checkpoint)
        return;
    lwi_voxel_release(&checkpoint->field);
    lwi_free(checkpoint->state.at);
    lwi_free(checkpoint);
}

lw_status lw_voxel_flush(lw_voxel *voxel, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (!voxel->ledger->store)
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the field has no store; make it with lw_voxel_open()");
    lwi_checkpoint *checkpoint;
    LWI_TRY(lwi_checkpoint_take(voxel, &checkpoint, error));
    lw_status status = checkpoint ? lwi_checkpoint_write(checkpoint, error) : LW_OK;
    lwi_checkpoint_free(checkpoint);
    return status;
}

/* A serial's entry in a table, or the free one where it belongs. */
static uint64_t *find_serial(uint64_t *table, size_t places, uint64_t serial)
{
    size_t at = (size_t)(lwi_mix(serial) % places);
    while (table[at] && table[at] != serial)
        at = (at + 1) % places;
    return &table[at];
}

/* Marks for deletion each listed file that the tree does not name. */
static lw_status read_files(lwi_store *store, lwi_reader *reader, lw_error *error)
{
    size_t places = 2;
    for (const lwi_page *page = store->absent.next; page != &store->absent; page = page->next)
        places += 2;
    uint64_t *named = lwi_alloc_zero(store->context, places, sizeof *named);
    if (!named)
        return lwi_fail_memory(error);
    for (const lwi_page *page = store->absent.next; page != &store->absent; page = page->next) {
        *find_serial(named, places, page->serial) = page->serial;
        store->last_serial = LWI_MAX(store->last_serial, page->serial);
    }
    lw_status status = LW_OK;
    for (uint64_t serial; status == LW_OK && (serial = lwi_read_whole(reader)) != 0;) {
        store->last_serial = LWI_MAX(store->last_serial, serial);
        status = *find_serial(named, places, serial) ? LW_OK : lwi_store_bury(store, serial, error);
    }
    lwi_free(named);
    return status == LW_OK && store->last_serial > INT64_MAX
               ? lwi_fail_damaged(reader, "a page's name is malformed", error)
               : status;
}

static lw_status attach(lw_voxel *voxel, const lw_store_desc *desc, lwi_bytes *root,
                        lw_error *error)
{
    LWI_TRY(lwi_store_create(voxel->context, desc, &voxel->ledger->store, error));
    lwi_store *store = voxel->ledger->store;
    voxel->thread_safe &= store->desc.folder || (store->desc.flags & LW_VOXEL_THREAD_SAFE);
    LWI_TRY(lwi_store_get(store, 0, root, error));
    if (root->size == 0)
        return LW_OK;
    lwi_reader reader;
    size_t used;
    LWI_TRY(lwi_open_envelope(root->at, root->size, ROOT_TAG, "the store's root", &reader, &used,
                              error));
    LWI_TRY(lwi_read_tree(voxel, true, &reader, error));
    LWI_TRY(read_files(store, &reader, error));
    store->saved_root = lwi_node_share(voxel->edits);
    store->saved_revision = voxel->revision;
    return lwi_read_state(voxel, &reader, error);
}

lw_status lw_voxel_open(lw_context *context, const lw_voxel_desc *desc, const lw_store_desc *store,
                        lw_voxel **voxel, lw_error *error)
{
    LWI_REQUIRE_OUT(voxel, error);
    LWI_REQUIRE(store, error);
    lw_voxel *made;
    LWI_TRY(lw_voxel_create(context, desc, &made, error));
    lwi_bytes root = {.context = context};
    lw_status status = attach(made, store, &root, error);
    lwi_free(root.at);
    if (status == LW_OK)
        *voxel = made;
    else
        lw_voxel_destroy(made);
    return status;
}

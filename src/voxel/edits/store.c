/* Moving pages between memory and the store. */
#include "voxel/edits/store.h"

#include "core/desc.h"
#include "core/file.h"
#include "core/memory.h"
#include "voxel/edits/codec.h"

#include <stdio.h>

#define NAME_SIZE 32

static const lw_store_desc defaults = {.size = sizeof defaults, .memory = 64 << 20};

static void unlink_page(lwi_page *page)
{
    page->next->previous = page->previous;
    page->previous->next = page->next;
}

static void link_page(lwi_page *ring, lwi_page *page)
{
    page->next = ring->next;
    page->previous = ring;
    ring->next = page->next->previous = page;
}

/* Drops the pages that were used longest ago, one at a time so as not to free under the lock. */
static void keep_within_budget(lwi_store *store)
{
    for (lwi_node *content = NULL;; lwi_node_release(content)) {
        lwi_mutex_lock(&store->lock);
        lwi_page *page = store->present.previous;
        /* The newest stays, or a page larger than the budget would be read for every sample. */
        bool over = store->present_bytes > store->desc.memory && page != store->present.next;
        if (over) {
            content = page->content;
            page->content = NULL;
            store->present_bytes -= page->bytes;
            unlink_page(page);
            link_page(&store->absent, page);
        }
        lwi_mutex_unlock(&store->lock);
        if (!over)
            return;
    }
}

uint64_t lwi_page_serial(lwi_page *page)
{
    lwi_mutex_lock(&page->store->lock);
    uint64_t serial = page->serial;
    lwi_mutex_unlock(&page->store->lock);
    return serial;
}

/* About the memory that a node holds. A shape that several leaves share counts in part for each. */
static size_t weigh(const lwi_node *node)
{
    if (!node)
        return 0;
    size_t bytes = 256 + (node->baked ? sizeof(lwi_baked) + 2 * node->baked->sample_count : 0);
    for (size_t i = 0; i < node->count; i++)
        bytes += 64 + node->items[i].shape->data_size / 8;
    for (int i = 0; node->kind == LWI_BRANCH && i < 8; i++)
        bytes += weigh(node->items[i].child);
    return bytes;
}

void lwi_page_name(lwi_page *page, uint64_t serial)
{
    lwi_store *store = page->store;
    size_t bytes = weigh(page->content);
    lwi_mutex_lock(&store->lock);
    page->serial = serial;
    page->bytes = bytes;
    store->present_bytes += bytes;
    link_page(page->content ? &store->present : &store->absent, page);
    lwi_mutex_unlock(&store->lock);
    keep_within_budget(store);
}

void lwi_page_free(lwi_page *page)
{
    if (!page)
        return;
    lwi_store *store = page->store;
    if (store)
        lwi_mutex_lock(&store->lock);
    lwi_node *content = page->content;
    bool stored = store && page->serial;
    if (stored) {
        store->present_bytes -= content ? page->bytes : 0;
        unlink_page(page);
        link_page(&store->dead, page);
    }
    if (store)
        lwi_mutex_unlock(&store->lock);
    lwi_node_release(content);
    if (!stored)
        lwi_free(page);
}

/* A share of a page's content if that is in memory; otherwise NULL. */
static lwi_node *peek(const lwi_node *node)
{
    lwi_page *page = node->page;
    if (!page->store)
        return lwi_node_share(page->content);
    lwi_mutex_lock(&page->store->lock);
    lwi_node *content = lwi_node_share(page->content);
    if (content && page->serial) {
        unlink_page(page);
        link_page(&page->store->present, page);
    }
    lwi_mutex_unlock(&page->store->lock);
    return content;
}

static lw_status read_page(const lw_voxel *voxel, const lwi_node *node, lwi_cube cube,
                           lwi_bytes *bytes, lwi_node **content, lw_error *error)
{
    uint64_t serial = lwi_page_serial(node->page);
    LWI_TRY(lwi_store_get(node->page->store, serial, bytes, error));
    char what[2 * NAME_SIZE];
    snprintf(what, sizeof what, "the store's page-%llu", (unsigned long long)serial);
    if (bytes->size == 0)
        return lwi_fail(error, LW_ERROR_DAMAGED, "%s is missing", what);
    lwi_reader reader;
    size_t used;
    LWI_TRY(lwi_open_envelope(bytes->at, bytes->size, LWI_PAGE_TAG, what, &reader, &used, error));
    lwi_change change = {voxel, node->page->store, INT64_MAX, LW_OK, error};
    *content = lwi_decode(&change, NULL,
                          &(lwi_extract){LWI_EVERYWHERE, 0, lwi_inside_page(cube), false}, &reader);
    if (change.status != LW_OK || (*content && (*content)->hash == node->hash))
        return change.status;
    lwi_node_release(*content);
    *content = NULL;
    return lwi_fail(error, LW_ERROR_DAMAGED, "%s is not the one that its root names", what);
}

lw_status lwi_open_page(const lw_voxel *voxel, const lwi_node *node, lwi_cube cube,
                        lwi_node **content, lw_error *error)
{
    *content = peek(node);
    if (*content)
        return LW_OK;
    lwi_page *page = node->page;
    lwi_store *store = page->store;
    lwi_bytes bytes = {.context = voxel->context};
    lw_status status = read_page(voxel, node, cube, &bytes, content, error);
    lwi_free(bytes.at);
    LWI_TRY(status);
    size_t weight = weigh(*content);
    lwi_mutex_lock(&store->lock);
    if (!page->content) {
        page->content = lwi_node_share(*content);
        page->bytes = weight;
        store->present_bytes += weight;
        unlink_page(page);
        link_page(&store->present, page);
    }
    lwi_mutex_unlock(&store->lock);
    keep_within_budget(store);
    return LW_OK;
}

lw_status lwi_store_bury(lwi_store *store, uint64_t serial, lw_error *error)
{
    lwi_page *page = lwi_alloc_zero(store->context, 1, sizeof *page);
    if (!page)
        return lwi_fail_memory(error);
    page->serial = serial;
    link_page(&store->dead, page);
    return LW_OK;
}

void lwi_store_sweep(lwi_store *store)
{
    for (;;) {
        lwi_mutex_lock(&store->lock);
        lwi_page *page = store->dead.next;
        if (page != &store->dead)
            unlink_page(page);
        lwi_mutex_unlock(&store->lock);
        if (page == &store->dead)
            return;
        lwi_store_put(store, page->serial, NULL, NULL);
        lwi_free(page);
    }
}

void lwi_store_figures(lwi_store *store, lw_voxel_info *info)
{
    if (!store)
        return;
    lwi_mutex_lock(&store->lock);
    info->saved_revision = store->saved_revision;
    info->paged_bytes = store->present_bytes;
    lwi_mutex_unlock(&store->lock);
}

static lw_status check(const lw_store_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_VOXEL_THREAD_SAFE, error));
    if (desc->folder ? desc->put || desc->get : !desc->put || !desc->get)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a store needs a folder, or both put and get");
    if (!desc->folder)
        return LW_OK;
    LWI_TRY(lwi_check_range("the folder's length", (double)strlen(desc->folder), 1,
                            LWI_MAX_PATH - 2 * NAME_SIZE, error));
    return lwi_make_folder(desc->folder, error);
}

lw_status lwi_store_create(lw_context *context, const lw_store_desc *desc, lwi_store **store,
                           lw_error *error)
{
    lw_store_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_store_desc", error));
    LWI_TRY(check(&read, error));
    size_t length = read.folder ? strlen(read.folder) : 0;
    lwi_store *made = lwi_alloc_zero(context, 1, sizeof *made + length + 1);
    if (!made)
        return lwi_fail_memory(error);
    if (read.folder)
        read.folder = memcpy(made->folder, read.folder, length + 1);
    made->context = context;
    made->desc = read;
    lwi_page *rings[] = {&made->present, &made->absent, &made->dead};
    lwi_mutex *locks[] = {&made->transfer, &made->writing, &made->lock};
    for (int i = 0; i < 3; i++) {
        rings[i]->next = rings[i]->previous = rings[i];
        lwi_mutex_init(locks[i]);
    }
    *store = made;
    return LW_OK;
}

void lwi_store_destroy(lwi_store *store)
{
    if (!store)
        return;
    lwi_node_release(store->saved_root);
    for (lwi_page *page = store->dead.next, *next; page != &store->dead; page = next) {
        next = page->next;
        lwi_free(page);
    }
    lwi_mutex_destroy(&store->transfer);
    lwi_mutex_destroy(&store->writing);
    lwi_mutex_destroy(&store->lock);
    lwi_free(store);
}

void lw_store_desc_init(lw_store_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

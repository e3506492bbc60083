/* A store of pages: the host's callbacks, or a folder.
 *
 * A page is written once, under a new serial. The file `root` holds the tree above the pages and
 * the fluids, and is replaced last, so it only ever names pages that are whole. A page's file is
 * deleted when no node is left that could ask for it, which includes the nodes of the root that was
 * last written. */
#ifndef LWI_STORE_H
#define LWI_STORE_H

#include "voxel/edits/tree.h"

typedef struct lwi_store {
    lw_context *context;
    lw_store_desc desc;

    /* Held round each call of the callbacks. */
    lwi_mutex transfer;

    /* Held while a checkpoint is written; it guards these two. */
    lwi_mutex writing;
    lwi_node *saved_root;
    uint64_t last_serial;

    /* Guards the rest, and each page's fields. Nothing slow is done under it. */
    lwi_mutex lock;
    /* Rings of pages that have serials: those in memory, the most recently used first; those that
     * are not; and those that no node has any more. */
    lwi_page present, absent, dead;
    uint64_t present_bytes, saved_revision, saved_stamp;

    char folder[];
} lwi_store;

lw_status lwi_store_create(lw_context *context, const lw_store_desc *desc, lwi_store **store,
                           lw_error *error);
/* After every node of the field has gone. */
void lwi_store_destroy(lwi_store *store);
/* The store may be NULL. */
void lwi_store_figures(lwi_store *store, lw_voxel_info *info);

/* Serial 0 is the root. Getting what is not there leaves `out` empty; putting NULL deletes. */
lw_status lwi_store_get(lwi_store *store, uint64_t serial, lwi_bytes *out, lw_error *error);
lw_status lwi_store_put(lwi_store *store, uint64_t serial, const lwi_bytes *bytes, lw_error *error);

/* Marks a file for deletion, before any other thread has the store; and deletes all such. */
lw_status lwi_store_bury(lwi_store *store, uint64_t serial, lw_error *error);
void lwi_store_sweep(lwi_store *store);

uint64_t lwi_page_serial(lwi_page *page);
/* The page is in the store from now on. */
void lwi_page_name(lwi_page *page, uint64_t serial);
/* Takes NULL. */
void lwi_page_free(lwi_page *page);

#define LWI_PAGE_TAG "LWVP"

#endif

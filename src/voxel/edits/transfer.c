/* A store's files, in a folder or through the host's callbacks. */
#include "core/file.h"
#include "core/memory.h"
#include "voxel/edits/store.h"

#include <stdio.h>

/* The name alone for the callbacks, and the whole path for a folder. */
static void name_file(const lwi_store *store, uint64_t serial, char path[LWI_MAX_PATH])
{
    const char *folder = store->desc.folder ? store->folder : "", *slash = *folder ? "/" : "";
    if (serial)
        snprintf(path, LWI_MAX_PATH, "%s%spage-%llu", folder, slash, (unsigned long long)serial);
    else
        snprintf(path, LWI_MAX_PATH, "%s%sroot", folder, slash);
}

static int32_t gather(void *user, const void *bytes, size_t size)
{
    lwi_bytes *out = user;
    lwi_bytes_add(out, bytes, size);
    return out->failed;
}

static lw_status read_file(const char *path, lwi_bytes *out, lw_error *error)
{
    lwi_file file;
    lw_error cause;
    if (lwi_file_open(&file, path, &cause) != LW_OK)
        return lwi_file_is_missing(&file) ? LW_OK
                                          : lwi_fail(error, LW_ERROR_IO, "%s", cause.message);
    /* A spare byte lets an empty file be told from a missing one. */
    out->failed = file.size >= SIZE_MAX ||
                  !lwi_grow(out->context, &out->at, &out->capacity, (size_t)file.size + 1, 1);
    if (!out->failed) {
        out->size = LWI_MAX((size_t)file.size, 1);
        memset(out->at, 0, out->size);
        lwi_file_read(&file, out->at, out->size);
    }
    return lwi_file_close(&file, error);
}

lw_status lwi_store_get(lwi_store *store, uint64_t serial, lwi_bytes *out, lw_error *error)
{
    char path[LWI_MAX_PATH];
    name_file(store, serial, path);
    lw_status status = LW_OK;
    if (store->desc.folder) {
        status = read_file(path, out, error);
    } else {
        lwi_mutex_lock(&store->transfer);
        if (store->desc.get(store->desc.user, path, gather, out))
            status = lwi_fail(error, LW_ERROR_IO, "the store cannot give %s", path);
        lwi_mutex_unlock(&store->transfer);
    }
    return out->failed ? lwi_fail_memory(error) : status;
}

lw_status lwi_store_put(lwi_store *store, uint64_t serial, const lwi_bytes *bytes, lw_error *error)
{
    char path[LWI_MAX_PATH];
    name_file(store, serial, path);
    if (bytes && bytes->failed)
        return lwi_fail_memory(error);
    if (!store->desc.folder) {
        lwi_mutex_lock(&store->transfer);
        int32_t failed = store->desc.put(store->desc.user, path, bytes ? bytes->at : NULL,
                                         bytes ? bytes->size : 0);
        lwi_mutex_unlock(&store->transfer);
        return failed ? lwi_fail(error, LW_ERROR_IO, "the store cannot keep %s", path) : LW_OK;
    }
    /* No one else writes here, so a temporary file is what a crash left. */
    lwi_file_remove_leftover(path);
    if (!bytes) {
        lwi_file_remove(path);
        return LW_OK;
    }
    lwi_file file;
    LWI_TRY(lwi_file_begin(&file, path, error));
    lwi_file_write(&file, bytes->at, bytes->size);
    return lwi_file_commit(&file, error);
}

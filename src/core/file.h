/* Files with UTF-8 paths, replaced whole or not at all. */
#ifndef LWI_FILE_H
#define LWI_FILE_H

#include <stdbool.h>
#include <world/core.h>

#define LWI_MAX_PATH 4096

typedef struct lwi_file {
    const char *path;
    int descriptor;
    int fault;    /* The first errno. */
    bool regular; /* Whether `size` means anything; a pipe has none. */
    uint64_t size;
    char temporary[LWI_MAX_PATH + 32];
} lwi_file;

lw_status lwi_file_open(lwi_file *file, const char *path, lw_error *error);
/* An lw_read_fn. */
int32_t lwi_file_read(void *file, void *bytes, size_t size);
/* Reports a read that failed for any cause but the file's end. */
lw_status lwi_file_close(lwi_file *file, lw_error *error);

/* Starts a temporary file beside `path`. */
lw_status lwi_file_begin(lwi_file *file, const char *path, lw_error *error);
/* An lw_write_fn. */
int32_t lwi_file_write(void *file, const void *bytes, size_t size);
/* Syncs and renames it; or, if any write failed, removes it and reports why. */
lw_status lwi_file_commit(lwi_file *file, lw_error *error);

/* Neither minds if it has been done already. A folder's parent must exist. */
lw_status lwi_make_folder(const char *path, lw_error *error);
void lwi_file_remove(const char *path);
/* Removes the temporary file that a lone writer of `path` leaves if it is killed. */
void lwi_file_remove_leftover(const char *path);

/* After lwi_file_open() has failed: whether that was because there is no such file. */
bool lwi_file_is_missing(const lwi_file *file);

#endif

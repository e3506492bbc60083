/* Files through descriptors, since stdio would allocate behind the context's back. */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#include "core/file.h"

#include "core/error.h"
#include "core/maths.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>

/* What one read or write may move on every system. */
#define MAX_TRANSFER ((size_t)1 << 30)

/* Temporary names that other writers, or crashed ones, may be holding. */
#define MAX_TEMPORARIES 1000
#define TEMPORARY_NAME "%s.%d.tmp"

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <direct.h>
#include <io.h>
#include <windows.h>

typedef struct _stat64 file_status;
typedef wchar_t wide_path[LWI_MAX_PATH + 32];
#define get_status _fstat64
#define sync_file _commit

static bool widen(const char *path, wide_path wide)
{
    errno = EINVAL;
    return MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LWI_MAX_PATH + 32);
}

static int open_path(const char *path, int flags)
{
    wide_path wide;
    return widen(path, wide) ? _wopen(wide, flags | O_BINARY | O_NOINHERIT, _S_IREAD | _S_IWRITE)
                             : -1;
}

void lwi_file_remove(const char *path)
{
    wide_path wide;
    if (widen(path, wide))
        DeleteFileW(wide);
}

static int make_folder(const char *path)
{
    wide_path wide;
    return widen(path, wide) ? _wmkdir(wide) : -1;
}

static bool move_into_place(lwi_file *file)
{
    wide_path from, to;
    if (!widen(file->temporary, from) || !widen(file->path, to))
        return false;
    errno = EACCES;
    return MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

#include <unistd.h>

typedef struct stat file_status;
#define get_status fstat
#define sync_file fsync
#define make_folder(path) mkdir(path, 0777)

static int open_path(const char *path, int flags)
{
    return open(path, flags | O_CLOEXEC, 0666);
}

void lwi_file_remove(const char *path)
{
    unlink(path);
}

static bool move_into_place(lwi_file *file)
{
    if (rename(file->temporary, file->path) != 0)
        return false;
    /* The new name lasts through a power cut once its folder is synced. Not every file system
     * allows that, and the file is whole either way. */
    char *slash = strrchr(file->temporary, '/');
    if (slash)
        slash[1] = '\0';
    int folder = open_path(slash ? file->temporary : ".", O_RDONLY);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

#endif

/* strerror() follows the locale and need not be thread-safe. */
static lw_status report_fault(const lwi_file *file, const char *verb, lw_error *error)
{
    static const struct {
        int fault;
        const char *cause;
    } causes[] = {
        {ENOENT, "no such file or folder"},
        {ENOTDIR, "part of the path is not a folder"},
        {EISDIR, "it is a folder"},
        {EACCES, "permission denied"},
        {EPERM, "permission denied"},
        {EROFS, "the disk is read-only"},
        {ENOSPC, "the disk is full"},
#ifdef EDQUOT
        {EDQUOT, "the disk quota is full"},
#endif
        {EFBIG, "the file is too large for the disk or its limit"},
        {ENAMETOOLONG, "the path is too long"},
        {EMFILE, "too many files are open"},
        {EIO, "the device failed"},
    };
    for (size_t i = 0; i < LWI_COUNT(causes); i++) {
        if (causes[i].fault == file->fault)
            return lwi_fail(error, LW_ERROR_IO, "cannot %s %.*s: %s", verb, 400, file->path,
                            causes[i].cause);
    }
    return lwi_fail(error, LW_ERROR_IO, "cannot %s %.*s: system error %d", verb, 400, file->path,
                    file->fault);
}

static void note_fault(lwi_file *file, bool failed)
{
    if (failed && file->fault == 0)
        file->fault = errno ? errno : EIO;
}

lw_status lwi_file_open(lwi_file *file, const char *path, lw_error *error)
{
    *file = (lwi_file){.path = path, .descriptor = open_path(path, O_RDONLY)};
    note_fault(file, file->descriptor < 0);
    if (file->fault)
        return report_fault(file, "read", error);
    file_status status;
    if (get_status(file->descriptor, &status) == 0) {
        file->regular = (status.st_mode & S_IFMT) == S_IFREG;
        file->size = (uint64_t)status.st_size;
    }
    return LW_OK;
}

int32_t lwi_file_read(void *file, void *bytes, size_t size)
{
    lwi_file *from = file;
    for (size_t done = 0; done < size;) {
        int64_t moved = read(from->descriptor, (char *)bytes + done,
                             (unsigned)LWI_MIN(size - done, MAX_TRANSFER));
        if (moved < 0 && errno == EINTR)
            continue;
        note_fault(from, moved < 0);
        if (moved <= 0)
            return 1;
        done += (size_t)moved;
    }
    return 0;
}

lw_status lwi_file_close(lwi_file *file, lw_error *error)
{
    close(file->descriptor);
    return file->fault ? report_fault(file, "read", error) : LW_OK;
}

lw_status lwi_file_begin(lwi_file *file, const char *path, lw_error *error)
{
    *file = (lwi_file){.path = path, .descriptor = -1};
    file->fault = strlen(path) < LWI_MAX_PATH ? EEXIST : ENAMETOOLONG;
    for (int i = 0; i < MAX_TEMPORARIES && file->fault == EEXIST; i++) {
        snprintf(file->temporary, sizeof file->temporary, TEMPORARY_NAME, path, i);
        file->descriptor = open_path(file->temporary, O_WRONLY | O_CREAT | O_EXCL);
        file->fault = file->descriptor < 0 ? errno : 0;
    }
    return file->fault ? report_fault(file, "write", error) : LW_OK;
}

int32_t lwi_file_write(void *file, const void *bytes, size_t size)
{
    lwi_file *to = file;
    for (size_t done = 0; done < size;) {
        int64_t moved = write(to->descriptor, (const char *)bytes + done,
                              (unsigned)LWI_MIN(size - done, MAX_TRANSFER));
        if (moved < 0 && errno == EINTR)
            continue;
        note_fault(to, moved <= 0);
        if (moved <= 0)
            return 1;
        done += (size_t)moved;
    }
    return 0;
}

lw_status lwi_file_commit(lwi_file *file, lw_error *error)
{
    note_fault(file, !file->fault && sync_file(file->descriptor) != 0);
    note_fault(file, close(file->descriptor) != 0);
    note_fault(file, !file->fault && !move_into_place(file));
    if (!file->fault)
        return LW_OK;
    lwi_file_remove(file->temporary);
    return report_fault(file, "write", error);
}

lw_status lwi_make_folder(const char *path, lw_error *error)
{
    lwi_file folder = {.path = path};
    note_fault(&folder, make_folder(path) != 0);
    return folder.fault && folder.fault != EEXIST ? report_fault(&folder, "make", error) : LW_OK;
}

void lwi_file_remove_leftover(const char *path)
{
    char temporary[LWI_MAX_PATH + 32];
    snprintf(temporary, sizeof temporary, TEMPORARY_NAME, path, 0);
    lwi_file_remove(temporary);
}

bool lwi_file_is_missing(const lwi_file *file)
{
    return file->fault == ENOENT;
}

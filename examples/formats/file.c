#define _POSIX_C_SOURCE 200809L
#include "file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <windows.h>

enum {
    MAX_WIDE_PATH = 4096
};

static bool widen(const char *path, wchar_t wide[MAX_WIDE_PATH])
{
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, MAX_WIDE_PATH) > 0)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

FILE *file_open(const char *path, bool write)
{
    wchar_t wide[MAX_WIDE_PATH];
    return widen(path, wide) ? _wfopen(wide, write ? L"wb" : L"rb") : NULL;
}

bool file_sync(FILE *file)
{
    return fflush(file) == 0 && _commit(_fileno(file)) == 0;
}

bool file_rename(const char *from, const char *to)
{
    wchar_t wide_from[MAX_WIDE_PATH], wide_to[MAX_WIDE_PATH];
    if (!widen(from, wide_from) || !widen(to, wide_to))
        return false;
    errno = EACCES;
    return MoveFileExW(wide_from, wide_to, MOVEFILE_REPLACE_EXISTING) != 0;
}

bool file_remove(const char *path)
{
    wchar_t wide[MAX_WIDE_PATH];
    return widen(path, wide) && _wremove(wide) == 0;
}

bool folder_exists(const char *path)
{
    wchar_t wide[MAX_WIDE_PATH];
    DWORD attributes = widen(path, wide) ? GetFileAttributesW(wide) : INVALID_FILE_ATTRIBUTES;
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY);
}

bool folder_create(const char *path)
{
    wchar_t wide[MAX_WIDE_PATH];
    return widen(path, wide) && _wmkdir(wide) == 0;
}

bool folder_remove(const char *path)
{
    wchar_t wide[MAX_WIDE_PATH];
    return widen(path, wide) && _wrmdir(wide) == 0;
}
#else
#include <unistd.h>

FILE *file_open(const char *path, bool write)
{
    return fopen(path, write ? "wb" : "rb");
}

bool file_sync(FILE *file)
{
    /* Some file systems cannot sync, and say so with EINVAL. */
    return fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
}

bool file_rename(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool file_remove(const char *path)
{
    return unlink(path) == 0;
}

bool folder_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_create(const char *path)
{
    return mkdir(path, 0777) == 0;
}

bool folder_remove(const char *path)
{
    return rmdir(path) == 0;
}
#endif

static bool read_stream(FILE *file, size_t limit, buffer *out, report *why)
{
    enum {
        PIECE = 1 << 16
    };
    /* A pipe has no length, so the limit is checked again while reading. */
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    bool too_long = length > 0 && (unsigned long)length > limit;
    for (size_t start = out->size, got = PIECE; got == PIECE && !too_long;) {
        if (!buffer_reserve(out, PIECE))
            return FAIL(why, "out of memory");
        got = fread(out->bytes + out->size, 1, PIECE, file);
        out->size += got;
        too_long = out->size - start > limit;
    }
    if (too_long)
        return FAIL(why, "the file is larger than the limit of %zu bytes", limit);
    return !ferror(file) || FAIL(why, "cannot read it: %s", strerror(errno));
}

bool file_read_all(const char *path, size_t limit, buffer *out, report *why)
{
    if (folder_exists(path))
        return FAIL(why, "it is a folder, not a file");
    FILE *file = file_open(path, false);
    if (!file)
        return FAIL(why, "cannot open it: %s", strerror(errno));
    bool ok = read_stream(file, limit, out, why);
    fclose(file);
    return ok;
}

const char *path_name(const char *path)
{
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool file_write_all(const char *path, const void *bytes, size_t size)
{
    FILE *file = file_open(path, true);
    bool ok = file && fwrite(bytes, 1, size, file) == size;
    ok = file && fclose(file) == 0 && ok;
    if (!ok)
        fprintf(stderr, "cannot write %s\n", path);
    return ok;
}

/* Files and folders by UTF-8 path, on POSIX and Windows. A call that fails sets errno. */
#ifndef FORMATS_FILE_H
#define FORMATS_FILE_H

#include <stdio.h>

#include "buffer.h"
#include "report.h"

/** Opens in binary mode, to read or to write afresh. */
FILE *file_open(const char *path, bool write);

/** Returns once what was written is on the disk. */
bool file_sync(FILE *file);

/** Renames a file, replacing any that has the new name. */
bool file_rename(const char *from, const char *to);

bool file_remove(const char *path);
bool folder_exists(const char *path);
bool folder_create(const char *path);

/** Removes a folder if it is empty. */
bool folder_remove(const char *path);

/** Appends a whole file of at most `limit` bytes to `out`. */
bool file_read_all(const char *path, size_t limit, buffer *out, report *why);

/** Writes a whole file, or says on stderr that it cannot. */
bool file_write_all(const char *path, const void *bytes, size_t size);

/** The part of a path after its last separator. */
const char *path_name(const char *path);

/** From the name's last dot on, or the empty end of the path. */
const char *path_extension(const char *path);

#endif

/* Turning objects into a save's sections and back.
 *
 * A module writes one function that lists an object's state. The same function serves to measure
 * the section, to fill it, and to hash the object without a copy. */
#ifndef LWI_SERIAL_H
#define LWI_SERIAL_H

#include <stdbool.h>
#include <world/core.h>

typedef struct lwi_writer lwi_writer;
typedef void (*lwi_write_object_fn)(lwi_writer *writer, const void *object);

/* Arrays of numbers go as they are, since only little-endian targets are built. A struct may go
 * whole only if it has no padding, pointer or size_t. */
void lwi_write(lwi_writer *writer, const void *bytes, size_t size);
void lwi_write_u32(lwi_writer *writer, uint32_t value);
void lwi_write_u64(lwi_writer *writer, uint64_t value);
void lwi_write_f32(lwi_writer *writer, float value);
void lwi_write_f64(lwi_writer *writer, double value);
/* A 32-bit length, then the bytes. */
void lwi_write_text(lwi_writer *writer, const char *text);

/* Puts an object in an archive, in place of any section of that name. `tag` is four letters. */
lw_status lwi_archive_store(lw_archive *archive, const char *name, const char *tag,
                            uint32_t version, lwi_write_object_fn write, const void *object,
                            lw_error *error);

uint64_t lwi_hash_object(lwi_write_object_fn write, const void *object);

/* Bytes gathered in memory, for what cannot be listed twice. When memory is short it sets `failed`
 * and takes no more. It starts with only its context, and lwi_free() takes `at`. */
typedef struct lwi_bytes {
    lw_context *context;
    unsigned char *at;
    size_t size, capacity;
    bool failed;
} lwi_bytes;

void lwi_bytes_add(lwi_bytes *to, const void *bytes, size_t size);
/* A whole number, seven bits to a byte. */
void lwi_add_whole(lwi_bytes *out, uint64_t number);

/* Reading past the end gives zeros and sets `failed`, so a loader reads on and tests once. A
 * checksum proves nothing about a crafted file: check every count and index that is read. */
typedef struct lwi_reader {
    const unsigned char *at;
    size_t left;
    const char *name;
    uint32_t version;
    bool failed;
} lwi_reader;

/* Opens a section, and refuses one with another tag or a version beyond `newest`. */
lw_status lwi_archive_open(const lw_archive *archive, const char *name, const char *tag,
                           uint32_t newest, lwi_reader *reader, lw_error *error);

/* Whether so many items remain; ask before allocating for them. Sets `failed` if not. */
bool lwi_reader_has(lwi_reader *reader, uint64_t count, size_t size);
void lwi_read(lwi_reader *reader, void *bytes, size_t size);
uint32_t lwi_read_u32(lwi_reader *reader);
uint64_t lwi_read_u64(lwi_reader *reader);
uint64_t lwi_read_whole(lwi_reader *reader);
float lwi_read_f32(lwi_reader *reader);
double lwi_read_f64(lwi_reader *reader);
/* Fails on a text that does not fit with its terminator. */
void lwi_read_text(lwi_reader *reader, char *text, size_t capacity);

/* Reports LW_ERROR_DAMAGED, with the section's name and `cause`. */
#define lwi_fail_damaged(reader, cause, error)                                                     \
    lwi_fail(error, LW_ERROR_DAMAGED, "section \"%s\" of the save is damaged: %s", (reader)->name, \
             cause)

/* LW_OK if the section was read exactly to its end. */
lw_status lwi_reader_finish(const lwi_reader *reader, lw_error *error);

#endif

/* libworld core: what every module shares. These rules hold in every header, unless a call says
 * otherwise.
 *
 * Descriptors. Call the `_init` function with the struct's size, then change the fields you care
 * about. A NULL descriptor means the defaults. An array of them has the first one's `size` as its
 * stride. Any other struct is either final, or passed with its size.
 *
 * Errors. A call that can fail returns lw_status and changes nothing when it does; a handle that it
 * was to make is then NULL. Its lw_error, which may be NULL, is written only on failure.
 *
 * Pointers. What is passed in is read during the call and copied if need be, unless it is said to
 * be borrowed. What is handed out in a record or as a result belongs to the handle that it came
 * from, and lasts until that next changes. A handle that a call makes is the host's to destroy.
 *
 * Threads. Calls that take a const handle, or none, are safe from any number of threads at once. A
 * call that takes a mutable handle needs it to itself. A context may be shared freely. Callbacks
 * run on the calling thread, and may make only const calls.
 *
 * Copies. A call that copies out a list takes the buffer's capacity and gives the count needed.
 * With a NULL buffer it only counts; with too small a one it gives LW_ERROR_CAPACITY.
 *
 * Units are metres and radians, right-handed with Y up. A position is three doubles. Times are
 * game microseconds. Text and paths are UTF-8. */
#ifndef LW_CORE_H
#define LW_CORE_H

#include <stddef.h>
#include <stdint.h>

/* A DLL takes its exports from libworld.def. */
#if defined(__GNUC__) && !defined(_WIN32)
#define LW_API __attribute__((visibility("default")))
#else
#define LW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version ---- */

#define LW_VERSION_MAJOR 1
#define LW_VERSION_MINOR 0
#define LW_VERSION_PATCH 0

/** The running library's version as "major.minor.patch". The text is static. */
LW_API const char *lw_version(void);

/** Rises whenever a seed starts to give a different world. Noise values never change. */
LW_API uint32_t lw_generator_revision(void);

/* ---- Errors ---- */

typedef int32_t lw_status;

enum {
    LW_OK = 0,
    LW_ERROR_ARGUMENT = 1,    /**< A value is missing, malformed or beyond its limit. */
    LW_ERROR_MEMORY = 2,      /**< The allocator or the context's memory limit said no. */
    LW_ERROR_CANCELLED = 3,   /**< The progress callback asked to stop. */
    LW_ERROR_IO = 4,          /**< A file could not be read or written. */
    LW_ERROR_DAMAGED = 5,     /**< A save is cut short, corrupt, or not a save. */
    LW_ERROR_UNSUPPORTED = 6, /**< It needs a newer library or another processor. */
    LW_ERROR_NOT_FOUND = 7,   /**< Nothing has that name, index or position. */
    LW_ERROR_CAPACITY = 8,    /**< The caller's buffer is too small. */
    LW_ERROR_CALLBACK = 9     /**< A callback of the host's reported failure. */
};

/** Why a call failed. This record is final. */
typedef struct lw_error {
    lw_status status;
    uint32_t line;     /**< From 1 where the fault lies in a text, otherwise 0. */
    uint32_t column;   /**< Likewise, in characters. */
    char message[500]; /**< One line that names the cause; always terminated. */
} lw_error;

/** A few words for a status, such as "out of memory". The text is static. */
LW_API const char *lw_status_name(lw_status status);

/** Hears how far a long call has come, on the calling thread. Return non-zero to cancel.
 *
 * @param task      A short name for the work in hand, valid during the callback.
 * @param fraction  From 0 to 1 within that task.
 */
typedef int32_t (*lw_progress_fn)(void *user, const char *task, float fraction);

/* ---- Context ---- */

/** Holds the allocator, the memory limit, the threads and the SIMD level. Wherever a context is
 * taken, NULL means malloc, the calling thread and the best SIMD level. */
typedef struct lw_context lw_context;

/** Instruction sets. All of them give the same bits. */
enum {
    LW_SIMD_BEST = 0,     /**< The widest that the processor runs. */
    LW_SIMD_PLAIN = 1,    /**< One lane of plain C. */
    LW_SIMD_BASELINE = 2, /**< SSE2, NEON or WebAssembly SIMD. */
    LW_SIMD_AVX2 = 3,
    LW_SIMD_AVX512 = 4
};

#define LW_MAX_THREADS 1024

/** Gives `size` bytes of any alignment, or NULL. Called from any thread. */
typedef void *(*lw_allocate_fn)(void *user, size_t size);

/** Takes back a block, with the size that it was asked for. Called from any thread. */
typedef void (*lw_release_fn)(void *user, void *block, size_t size);

/** One piece of parallel work. */
typedef void (*lw_job_fn)(void *data, uint32_t index);

/** The host's job system. It calls job(data, i) once for each i below `count`, in any order and
 * on any threads, and returns when all have finished. Called from any thread, but never from
 * inside one of its own jobs. */
typedef void (*lw_run_jobs_fn)(void *user, lw_job_fn job, void *data, uint32_t count);

typedef struct lw_context_desc {
    uint32_t size;
    /** Threads that work on a call, the caller's included, up to LW_MAX_THREADS. The default, 0,
     * is one a core. Where the system starts fewer, the context works with those. */
    uint32_t threads;
    uint32_t simd;                /**< An LW_SIMD_ level; default LW_SIMD_BEST. */
    uint32_t reserved;            /**< 0. */
    uint64_t memory_limit;        /**< Bytes held at once; the default, 0, is no limit. */
    lw_allocate_fn allocate;      /**< Default NULL, for malloc. Set both this and `release`. */
    lw_release_fn release;        /**< Default NULL, for free. */
    void *allocator_user;         /**< For those two; default NULL. */
    lw_run_jobs_fn run_jobs;      /**< Default NULL. When set, the context starts no thread. */
    void *jobs_user;              /**< For that; default NULL. */
    const void *reserved_pointer; /**< NULL. */
} lw_context_desc;

typedef struct lw_context_info {
    uint32_t thread_count; /**< Threads in use; 0 with the host's job system. */
    uint32_t simd;         /**< The level in use; never LW_SIMD_BEST. */
    uint64_t bytes;        /**< Held now by everything made with this context. */
    uint64_t peak_bytes;   /**< The most that was ever held. */
} lw_context_info;

LW_API void lw_context_desc_init(lw_context_desc *desc, size_t size);

/** Makes a context, which must outlive everything that is made with it. */
LW_API lw_status lw_context_create(const lw_context_desc *desc, lw_context **context,
                                   lw_error *error);

/** Stops the threads and frees the context. NULL is fine, as it is for every `_destroy`. */
LW_API void lw_context_destroy(lw_context *context);

/** Fills `info`, which is `size` bytes long. A NULL context counts no bytes. */
LW_API lw_status lw_context_get_info(const lw_context *context, lw_context_info *info, size_t size);

/* ---- Random numbers ---- */

/** 64 random bits that depend on the three arguments alone, and never change between releases.
 * Give each use its own `purpose`, and count the draws with `index`. */
LW_API uint64_t lw_random(uint64_t seed, uint64_t purpose, uint64_t index);

/* ---- Calendar ---- */

/** The lengths of a world's day and year. Time is in game microseconds; 0 is the midnight that
 * begins year 0. Each year begins at the last midnight before or at its orbit's start, so a year
 * that is not a whole number of days gets leap days. The months share a year's days evenly. */
typedef struct lw_calendar_desc {
    uint32_t size;
    uint32_t months;    /**< In a year: from 1 to 1000, and no more than its days; default 12. */
    int64_t day_length; /**< Microseconds, from one second to 2^56; default 24 hours. */
    /** Microseconds, from a day to 2^31 days or 2^60; default 365.2422 days. */
    int64_t year_length;
} lw_calendar_desc;

/** A moment on a calendar. Everything counts from 0. This record is final. */
typedef struct lw_date {
    int64_t year;
    int64_t time_of_day; /**< Microseconds since midnight. */
    uint32_t month;
    uint32_t day; /**< Of the month. */
    uint32_t day_of_year;
    uint32_t days_in_month;
    double year_fraction; /**< How far the orbit has come, from 0 up to 1. */
    double day_fraction;  /**< From 0 up to 1; noon is 0.5. */
} lw_date;

/** Times run from -LW_MAX_TIME to LW_MAX_TIME, which is 146,000 of Earth's years. */
#define LW_MAX_TIME 4611686018427387904

LW_API void lw_calendar_desc_init(lw_calendar_desc *desc, size_t size);

/** The date at a time. */
LW_API lw_status lw_calendar_date(const lw_calendar_desc *calendar, int64_t time, lw_date *date,
                                  lw_error *error);

/** The time at a date, of which it reads `year`, `month`, `day` and `time_of_day`. */
LW_API lw_status lw_calendar_time(const lw_calendar_desc *calendar, const lw_date *date,
                                  int64_t *time, lw_error *error);

/* ---- JSON ---- */

/** Limits on any JSON text. It may have comments and trailing commas, and be UTF-8, or UTF-16 with
 * a byte-order mark. An unknown key is an error, and every error has its line and column. */
#define LW_MAX_JSON_BYTES 67108864
#define LW_MAX_JSON_DEPTH 64

/* ---- Boxes and meshes ---- */

/** A box along the world's axes, in metres. This record is final. */
typedef struct lw_box {
    double least[3];
    double most[3];
} lw_box;

/** Indexed triangles, ready to upload. Other modules fill a mesh, each time in place of what it
 * held. It keeps its memory, so use one again and again, and one for each thread. */
typedef struct lw_mesh lw_mesh;

/** This record is final. */
typedef struct lw_vertex {
    float position[3];   /**< Metres from the mesh's origin. */
    float normal[3];     /**< Of length 1, pointing out of the solid. */
    uint8_t material[4]; /**< Ids; the heaviest first, unless LW_MESH_SHARED_MATERIALS is set. */
    uint8_t weight[4];   /**< They sum to 255. */
} lw_vertex;

/** Bits for a mesh's `flags`. */
enum {
    /** Triangles run clockwise seen from outside, and not counter-clockwise. */
    LW_MESH_CLOCKWISE = 1,
    /** A triangle's three vertices list the same four materials in the same order, so that a shader
     * can interpolate the weights. Vertices are repeated where the list changes. */
    LW_MESH_SHARED_MATERIALS = 2
};

typedef struct lw_mesh_desc {
    uint32_t size;
    uint32_t flags; /**< LW_MESH_ bits; default 0. */
    /** Bytes in an index: 4, the default; or 2, which a mesh of more than 65,535 vertices
     * overrides. */
    uint32_t index_size;
    uint32_t reserved; /**< 0. */
    /** Where triangles meet at more than this many radians, each side gets its own vertex and
     * normal. From 0 to pi; the default, 0, splits none. */
    double crease_angle;
} lw_mesh_desc;

/** What a mesh holds. The pointers are the mesh's, and last until it is filled or destroyed. */
typedef struct lw_mesh_data {
    double origin[3]; /**< Metres, in the world. */
    uint32_t vertex_count;
    uint32_t index_count; /**< Three for each triangle. */
    uint32_t index_size;  /**< 2 or 4 bytes. */
    uint32_t reserved;
    const lw_vertex *vertices;
    const void *indices;
    const float *flow; /**< For fluids, each vertex's velocity as x, y, z in m/s; otherwise NULL. */
    const void *reserved_pointer;
} lw_mesh_data;

LW_API void lw_mesh_desc_init(lw_mesh_desc *desc, size_t size);

/** Makes an empty mesh. */
LW_API lw_status lw_mesh_create(lw_context *context, const lw_mesh_desc *desc, lw_mesh **mesh,
                                lw_error *error);

LW_API void lw_mesh_destroy(lw_mesh *mesh);

/** Fills `data`, which is `size` bytes long. */
LW_API lw_status lw_mesh_get_data(const lw_mesh *mesh, lw_mesh_data *data, size_t size);

/** A hash of the origin, the vertices and the indices; 0 for NULL. */
LW_API uint64_t lw_mesh_hash(const lw_mesh *mesh);

/* ---- Saves ---- */

/** A save in memory: named sections, each with a version and a checksum. A module's `_save` puts
 * a copy of an object in under a name, and its `_load` makes an object from it. An archive shares
 * nothing with those objects, so another thread can write it out while they change. */
typedef struct lw_archive lw_archive;

#define LW_MAX_NAME 63 /**< Bytes in the name of a section or a layer. */
#define LW_MAX_SECTIONS 65536

/** Takes the next `size` bytes of a save. Return non-zero to fail. */
typedef int32_t (*lw_write_fn)(void *user, const void *bytes, size_t size);

/** Gives exactly the next `size` bytes of a save. Return non-zero if there are not so many. */
typedef int32_t (*lw_read_fn)(void *user, void *bytes, size_t size);

/** One section. Its pointers are the archive's, and hold until that is changed or destroyed. */
typedef struct lw_archive_section {
    uint64_t size; /**< Bytes. */
    uint32_t version;
    char tag[4]; /**< What it holds, not terminated: "HOST" for the host's own. */
    const char *name;
    const void *bytes;
} lw_archive_section;

/** Makes an empty archive. */
LW_API lw_status lw_archive_create(lw_context *context, lw_archive **archive, lw_error *error);

LW_API void lw_archive_destroy(lw_archive *archive);

/** Copies in a section of the host's own. It replaces any section of the same name. */
LW_API lw_status lw_archive_put(lw_archive *archive, const char *name, uint32_t version,
                                const void *bytes, size_t size, lw_error *error);

/** How many it holds; 0 for NULL. */
LW_API uint32_t lw_archive_section_count(const lw_archive *archive);

/** Fills `section`, which is `size` bytes long. Sections are in the order of their names. */
LW_API lw_status lw_archive_get_section(const lw_archive *archive, uint32_t index,
                                        lw_archive_section *section, size_t size);

/** Likewise, by name. */
LW_API lw_status lw_archive_find_section(const lw_archive *archive, const char *name,
                                         lw_archive_section *section, size_t size);

/** Copies out the save's bytes. */
LW_API lw_status lw_archive_write_memory(const lw_archive *archive, void *bytes, size_t capacity,
                                         size_t *count);

/** Hands the save's bytes to `write`, in pieces, on the calling thread. */
LW_API lw_status lw_archive_write_callback(const lw_archive *archive, lw_write_fn write, void *user,
                                           lw_error *error);

/** Writes a file beside `path`, syncs it and renames it, so that `path` always holds either the
 * earlier save or the whole new one. */
LW_API lw_status lw_archive_write_file(const lw_archive *archive, const char *path,
                                       lw_error *error);

/** Makes an archive from a copy of a save's bytes, having verified every checksum. */
LW_API lw_status lw_archive_read_memory(lw_context *context, const void *bytes, size_t size,
                                        lw_archive **archive, lw_error *error);

/** Likewise from a stream, of which it reads the save's bytes and no more. */
LW_API lw_status lw_archive_read_callback(lw_context *context, lw_read_fn read, void *user,
                                          lw_archive **archive, lw_error *error);

/** Likewise from a file. */
LW_API lw_status lw_archive_read_file(lw_context *context, const char *path, lw_archive **archive,
                                      lw_error *error);

#ifdef __cplusplus
}
#endif

#endif

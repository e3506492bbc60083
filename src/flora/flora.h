/* A flora's fields. */
#ifndef LWI_FLORA_H
#define LWI_FLORA_H

#include "core/memory.h"
#include "core/thread.h"
#include "flora/content.h"
#include "flora/marks.h"
#include "flora/thinning.h"
#include "voxel/field.h"

/* The version of all that decides where wild plants stand. A save names its own. */
#define LWI_PLACEMENT 1

#define LWI_FLORA_LOG 1024
#define LWI_LAST_REVISION (UINT64_C(1) << 62)

struct lw_flora {
    lw_context *context;
    const lw_terrain *terrain;
    const lw_voxel *voxel; /* Or NULL. */
    const lwi_thinning_kernels *kernels;
    lwi_datum datum;
    uint64_t seed, revision;
    lw_noise *patches; /* Of clumps and glades. */
    lwi_flora_content *content;
    uint32_t
        materials; /* That the terrain had when the content was set, and each one's fertility. */
    float fertility[LW_TERRAIN_MAX_MATERIALS];

    /* A stream's threads read the marks while the host changes them. Both hold this briefly. */
    lwi_mutex lock;
    lwi_marks marks;

    uint64_t logged;
    lw_box log[LWI_FLORA_LOG];
};

static inline lwi_mutex *lwi_flora_lock(const lw_flora *flora)
{
    return (lwi_mutex *)&flora->lock;
}

/* ---- flora.c ---- */

/* With no content. The caller destroys `*flora` even on failure. */
lw_status lwi_flora_begin(lw_context *context, const lw_flora_desc *desc, const uint64_t *seed,
                          lw_flora **flora, lw_error *error);

lw_status lwi_flora_adopt(lw_flora *flora, lwi_flora_draft *draft, lw_error *error);

lw_status lwi_flora_check_position(const char *name, const double *position, lw_error *error);
lw_status lwi_flora_check_species(const lw_flora *flora, uint32_t species, lw_error *error);

/* ---- log.c ---- */

void lwi_flora_log(lw_flora *flora, lw_box box);
void lwi_flora_log_mark(lw_flora *flora, const lwi_mark *mark);

/* Metres from a change to the ground within which a plant's root must be to feel it. */
double lwi_flora_reach(const lw_flora *flora);

/* ---- changes.c ---- */

/* Whether a mark holds only what the calls that make it would accept. */
lw_status lwi_check_mark(const lw_flora *flora, const lwi_mark *mark, lw_error *error);

/* Puts all of the marks or none, and logs them. */
lw_status lwi_flora_put(lw_flora *flora, const lwi_mark *marks, size_t count, lw_error *error);

/* Likewise, as the next revision. */
lw_status lwi_flora_commit(lw_flora *flora, lwi_mark *marks, size_t count, lw_error *error);

/* ---- save.c ---- */

/* A hash of all but the marks. */
uint64_t lwi_flora_rules_hash(const lw_flora *flora);

/* ---- differences.c ---- */

/* The marks that have changed since a revision, as saves and messages hold them. */
typedef void lwi_bytes_fn(void *to, const void *bytes, size_t size);
void lwi_marks_write(const lwi_marks *marks, uint64_t since, lwi_bytes_fn *write, void *to);

/* Reads those of a revision after `since` and up to `revision`. The caller frees `out->at`. */
lw_status lwi_marks_read(const lw_flora *flora, lwi_reader *reader, uint64_t since,
                         uint64_t revision, lwi_mark_list *out, lw_error *error);

/* ---- search.c ---- */

/* lw_flora_in_box() with a snapshot of the field, or NULL, in place of the flora's own. */
lw_status lwi_flora_in_box(const lw_flora *flora, const lw_voxel *field, const lw_box *box,
                           const lw_flora_query_desc *query, lw_flora_stand *list, lw_error *error);

#endif

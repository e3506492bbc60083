/* The tree as bytes: for differences, saves, and a store's pages and root.
 *
 * A node is a tag, and for the last four tags two revisions and then its content. A shape is
 * written in full the first time, and afterwards as its number. Whole numbers go seven bits to a
 * byte. */
#ifndef LWI_CODEC_H
#define LWI_CODEC_H

#include "voxel/edits/tree.h"

#define LWI_EDITS_VERSION 1

enum {
    LWI_TAG_EMPTY,
    LWI_TAG_KEPT,     /* The copy's own will do: it has not changed, or lies outside the region. */
    LWI_TAG_BRANCH,   /* Eight nodes. */
    LWI_TAG_LEAF,     /* A byte for whether it is baked, the baked tile, a count, and the shapes. */
    LWI_TAG_APPENDED, /* A count and the shapes that a leaf has gained. */
    LWI_TAG_PAGE      /* A node; or in a store's root, its serial, hash and actions. */
};

/* What is written or read. */
typedef struct lwi_extract {
    lw_box region;
    uint64_t since;
    lwi_cube cube;
    bool pages_by_name;
} lwi_extract;

lw_status lwi_encode(const lw_voxel *voxel, const lwi_node *node, const lwi_extract *part,
                     lwi_bytes *out, lw_error *error);

/* Gives what `before` becomes; `change->revision` is the newest that the bytes may name. */
lwi_node *lwi_decode(lwi_change *change, lwi_node *before, const lwi_extract *part,
                     lwi_reader *reader);

/* A message or a store's file is a four-letter tag, a version, a 64-bit length, the content and a
 * checksum of all that. */
void lwi_begin_envelope(lwi_bytes *out, const char *tag);
void lwi_seal_envelope(lwi_bytes *out);
/* `what` names it in errors. The reader covers the content, and `used` gets the whole length. */
lw_status lwi_open_envelope(const void *bytes, size_t size, const char *tag, const char *what,
                            lwi_reader *reader, size_t *used, lw_error *error);

/* A whole field is these two parts in turn: the voxels' size, the revision and the tree; and what
 * the copy has been sent, with the fluids. They are read into a new field, to the reader's end. */
lw_status lwi_write_tree(const lw_voxel *voxel, const lwi_node *root, bool pages_by_name,
                         lwi_bytes *out, lw_error *error);
lw_status lwi_read_tree(lw_voxel *voxel, bool pages_by_name, lwi_reader *reader, lw_error *error);
void lwi_write_state(const lw_voxel *voxel, lwi_bytes *out);
lw_status lwi_read_state(lw_voxel *voxel, lwi_reader *reader, lw_error *error);

#endif

/* Ground to edit, random edits, and what they should come to. */
#ifndef SITE_H
#define SITE_H

#include "soup.h"

/* Level ground at y = 0, of material 1 above y = -2 and of 2 below. */
lw_voxel_desc plain_desc(void);
lw_voxel *plain(void);

lwi_vec3 random_place(uint64_t seed, double reach);

lw_edit_desc edit_at(uint32_t action, lwi_vec3 position, double radius);
void make(lw_voxel *voxel, lw_edit_desc edit);

/* An addition, a removal or paint, with a sphere, a turned box or a turned cylinder. */
lw_edit_desc random_edit(uint64_t seed, double reach, double size);

/* The signed distance from such an edit's brush, worked out here; and the plain's density after
 * them. */
double brush_distance(const lw_edit_desc *edit, lwi_vec3 at);
double true_density(const lw_edit_desc *edits, size_t count, lwi_vec3 at);

float density_at(const lw_voxel *voxel, lwi_vec3 at);
uint8_t material_at(const lw_voxel *voxel, lwi_vec3 at);
lw_voxel_info info_of(const lw_voxel *voxel);

/* A hash of densities and materials at many places within `reach` of the origin. */
uint64_t look_of(const lw_voxel *voxel, double reach);

/* It lasts until the test ends. */
typedef struct message {
    unsigned char *bytes;
    size_t size;
} message;

message differences(const lw_voxel *voxel, const lw_box *region, uint64_t since);
lw_status deliver(lw_voxel *voxel, message sent);

#endif

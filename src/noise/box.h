/* The box of samples that every kind of field fills. */
#ifndef LWI_NOISE_BOX_H
#define LWI_NOISE_BOX_H

#include <stdbool.h>
#include <world/noise.h>

/* Checks the caller's box, and makes it one sample deep for two dimensions. */
lw_status lwi_read_box(const lw_noise_grid_desc *box, uint32_t dimensions, lw_noise_grid_desc *out,
                       lw_error *error);

static inline bool lwi_box_is_empty(const lw_noise_grid_desc *box)
{
    return box->count[0] == 0 || box->count[1] == 0 || box->count[2] == 0;
}

#endif

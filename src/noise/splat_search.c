/* Finding the flat splats that touch a window. */
#include "noise/splat_flat.h"

static int64_t cell_of(int64_t quantum, int64_t side)
{
    return quantum / side - (quantum % side < 0);
}

void lwi_splat_search(const lw_splat *splat, const lwi_window *window, lwi_patches_fn *take,
                      void *user)
{
    lwi_search search;
    search.splat = splat;
    search.window = *window;
    search.take = take;
    search.user = user;
    search.count = 0;
    for (uint32_t i = 0; i < splat->flat.class_count; i++) {
        const lwi_size_class *sizes = &splat->flat.classes[i];
        int64_t reach = sizes->reach + (int64_t)splat->flat.cluster_radius;
        int64_t first = cell_of(window->least[0] - reach, sizes->cell);
        int64_t last = cell_of(window->most[0] + reach, sizes->cell);
        int64_t last_row = cell_of(window->most[1] + reach, sizes->cell);
        for (int64_t row = cell_of(window->least[1] - reach, sizes->cell); row <= last_row; row++) {
            if (splat->desc.domain == LW_SPLAT_TILE)
                lwi_search_tile_row(&search, sizes, first, last, row);
            else
                lwi_search_plane_row(&search, sizes, first, last, row);
        }
    }
    if (search.count)
        take(user, search.found, search.count);
}

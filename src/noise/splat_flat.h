/* Splats on the tile and the plane. */
#ifndef LWI_SPLAT_FLAT_H
#define LWI_SPLAT_FLAT_H

#include "noise/splat.h"

/* Splats that a search hands over at once. */
#define LWI_SEARCH_BATCH 64

/* Quanta. Further out, a coordinate counts as this. */
#define LWI_FARTHEST_QUANTUM 0x1p52

/* These draw and measure the splats. False if memory runs out. */
bool lwi_splat_make_tile(lw_splat *splat);
bool lwi_splat_make_plane(lw_splat *splat);

/* Splat number `index` of a tile, before the guide has turned it. */
lwi_patch lwi_splat_on_tile(const lw_splat_desc *desc, uint32_t index);

/* Hands over every splat whose square touches a window, which is at most LWI_WIDEST_WINDOW across.
 * A tile's splat comes once for each of its images. */
void lwi_splat_search(const lw_splat *splat, const lwi_window *window, lwi_patches_fn *take,
                      void *user);

/* Never falls as `metres` grows, on which windows and the marks of a grid rely. */
static inline int64_t lwi_splat_quantum(const lw_splat *splat, double metres)
{
    double quanta = metres * splat->flat.quanta_per_metre + 0.5;
    quanta = lwi_clamp(quanta, -LWI_FARTHEST_QUANTUM, LWI_FARTHEST_QUANTUM);
    int64_t whole = (int64_t)quanta;
    return whole - ((double)whole > quanta);
}

static inline int64_t lwi_window_side(const lwi_window *window, int axis)
{
    return window->most[axis] - window->least[axis];
}

static inline bool lwi_window_fits(const lwi_window *window)
{
    return LWI_MAX(lwi_window_side(window, 0), lwi_window_side(window, 1)) <= LWI_WIDEST_WINDOW;
}

/* How many splats a search of a window with these sides is expected to look at. It also passes
 * over about three cells of each class in vain. */
static inline double lwi_splat_search_cost(const lw_splat *splat, double width, double height)
{
    const lwi_splat_flat *flat = &splat->flat;
    return 12 * flat->class_count +
           flat->density * (width * height + 2 * flat->radius_mean * (width + height) +
                            4 * flat->radius_mean_square);
}

/* Never changes more than once along a row or a column, since rounding keeps order. */
static inline bool lwi_fault_raises(const lwi_fault *fault, double x, double y)
{
    return fault->normal[0] * x + fault->normal[1] * y > fault->offset;
}

/* 1 if a fault raises all of a window, -1 if it lowers all of it, and 0 if it crosses. */
static inline int lwi_fault_side(const lwi_fault *fault, const lwi_window *window)
{
    const int64_t *corners[2] = {window->least, window->most};
    bool x = fault->normal[0] < 0, y = fault->normal[1] < 0;
    if (lwi_fault_raises(fault, (double)corners[x][0], (double)corners[y][1]))
        return 1;
    return lwi_fault_raises(fault, (double)corners[!x][0], (double)corners[!y][1]) ? 0 : -1;
}

/* ---- For the two domains' own use ---- */

typedef struct lwi_search {
    const lw_splat *splat;
    lwi_window window;
    lwi_patches_fn *take;
    void *user;
    uint32_t count;
    lwi_patch found[LWI_SEARCH_BATCH];
} lwi_search;

/* These offer the splats of a row of cells, from column `first` to `last`. */
void lwi_search_tile_row(lwi_search *search, const lwi_size_class *sizes, int64_t first,
                         int64_t last, int64_t row);
void lwi_search_plane_row(lwi_search *search, const lwi_size_class *sizes, int64_t first,
                          int64_t last, int64_t row);

static inline bool lwi_search_reaches(const lwi_search *search, int64_t x, int64_t y, int64_t reach)
{
    const lwi_window *w = &search->window;
    return (x + reach > w->least[0]) & (x - reach < w->most[0]) & (y + reach > w->least[1]) &
           (y - reach < w->most[1]);
}

static inline void lwi_search_offer(lwi_search *search, int64_t x, int64_t y, int32_t radius,
                                    uint32_t traits)
{
    /* Written whether or not it is kept, since that is too even a chance to branch on. */
    search->found[search->count] =
        (lwi_patch){(int32_t)(x - search->window.least[0]), (int32_t)(y - search->window.least[1]),
                    radius, traits};
    search->count += lwi_search_reaches(search, x, y, radius);
    if (search->count == LWI_SEARCH_BATCH) {
        search->take(search->user, search->found, search->count);
        search->count = 0;
    }
}

/* The share of the square of `extent` under a splat, given its squared radius in quanta. */
static inline double lwi_patch_area(const lw_splat *splat, double radius2)
{
    return (splat->profile == LW_PROFILE_SQUARE ? 4 : LWI_PI) * radius2 /
           ((double)LWI_SPLAT_QUANTA * LWI_SPLAT_QUANTA);
}

#endif

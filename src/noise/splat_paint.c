/* Painting splats onto a grid of a flat domain, a panel at a time.
 *
 * A level splat is not filled in. A cylinder marks where it starts and ends in each row, a fault
 * where it crosses, and a sum along the row turns marks into heights. A square marks its four
 * corners, and takes a sum down the columns as well. Marks are placed by the samples' own quanta,
 * so they are exact at any origin and step. */
#include "core/memory.h"
#include "noise/splat_flat.h"
#include "noise/splat_profile.h"

/* Samples along a panel. Splats on its border are handled twice, so it is large. */
#define PANEL_SIDE 1024

/* Entries before and after a ruler, and after a row: one vector at the widest level. */
#define PADDING 16

/* Quanta, further than a splat that touches a window can reach out of it. */
#define OUT_OF_REACH (4 * LWI_SPLAT_QUANTA)

/* Quanta by which rounding may carry a sloping splat past lwi_half_width(). */
#define RIM_SLACK 8

/* A panel's samples along one axis, in rising order. */
typedef struct ruler {
    int32_t *at; /* Quanta from the first. Out of reach in the padding. */
    int32_t count;
    float per_quantum; /* Samples. */
    bool reversed;     /* The box runs the other way. */
} ruler;

typedef struct panel {
    const lw_splat *splat;
    lwi_window window;
    ruler rulers[2];
    uint32_t *sums; /* With a spare row and column, for marks past the last. */
    size_t stride;
} panel;

static int64_t quantum_of(const lw_splat *splat, const lw_noise_grid_desc *box, int axis,
                          uint32_t i)
{
    return lwi_splat_quantum(splat, lwi_box_position(box, axis, i));
}

/* Takes as many samples from `first` on as a panel has room for. */
static void set_ruler(panel *p, const lw_noise_grid_desc *box, int axis, uint32_t first)
{
    ruler *r = &p->rulers[axis];
    r->reversed = box->step[axis] < 0;
    uint32_t count = LWI_MIN(box->count[axis] - first, PANEL_SIDE);
    int64_t start = quantum_of(p->splat, box, axis, first), span;
    for (;; count /= 2) {
        int64_t end = quantum_of(p->splat, box, axis, first + count - 1);
        p->window.least[axis] = LWI_MIN(start, end);
        p->window.most[axis] = LWI_MAX(start, end);
        span = lwi_window_side(&p->window, axis);
        if (span <= LWI_WIDEST_WINDOW)
            break;
    }
    for (uint32_t i = 0; i < count; i++)
        r->at[r->reversed ? count - 1 - i : i] =
            (int32_t)(quantum_of(p->splat, box, axis, first + i) - p->window.least[axis]);
    r->at[-1] = -OUT_OF_REACH;
    for (uint32_t i = count; i < count + PADDING; i++)
        r->at[i] = LWI_WIDEST_WINDOW + OUT_OF_REACH;
    r->count = (int32_t)count;
    r->per_quantum = span ? (float)(count - 1) / (float)span : 0;
}

static int32_t bisect(const ruler *r, int32_t quantum)
{
    int32_t low = 0, high = r->count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (r->at[middle] < quantum)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Where samples_before() would be if the samples were evenly spaced. */
LWI_INLINE vi guess_before(const ruler *r, vi quantum)
{
    vf guess = (vf_from_int(quantum) - 0.5f) * r->per_quantum + 1.0f;
    return vf_to_int(vf_min(vf_max(guess, vf_set(0)), vf_set((float)r->count)));
}

LWI_INLINE int32_t confirm(const ruler *r, int32_t quantum, int32_t guess)
{
    return r->at[guess - 1] < quantum && r->at[guess] >= quantum ? guess : bisect(r, quantum);
}

LWI_INLINE int32_t samples_before(const ruler *r, int32_t quantum)
{
    vi guess = guess_before(r, vi_set(quantum));
    return confirm(r, quantum, LWI_LANE(guess, 0));
}

LWI_INLINE uint32_t *row_of(const panel *p, int32_t row)
{
    return p->sums + (size_t)row * p->stride;
}

LWI_INLINE void mark_square(const panel *p, const lwi_patch *patch, int32_t top, int32_t bottom)
{
    int32_t left = samples_before(&p->rulers[0], patch->x - patch->radius + 1);
    int32_t right = samples_before(&p->rulers[0], patch->x + patch->radius);
    uint32_t height = (uint32_t)lwi_splat_height(patch->traits);
    row_of(p, top)[left] += height;
    row_of(p, top)[right] -= height;
    row_of(p, bottom)[left] -= height;
    row_of(p, bottom)[right] += height;
}

/* The columns from `left` up to `right` that a round splat covers in each of a vector of rows. */
typedef struct spans {
    int32_t left[LWI_LANES], right[LWI_LANES];             /* Quanta. */
    int32_t left_guess[LWI_LANES], right_guess[LWI_LANES]; /* Columns. */
} spans;

LWI_INLINE void find_spans(const panel *p, const lwi_patch *patch, const lwi_stamp *stamp,
                           int32_t row, int32_t slack, spans *found)
{
    vf dy = vf_from_int(vi_load(&p->rulers[1].at[row]) - patch->y);
    vi half_width = lwi_half_width(stamp, dy) + slack;
    vi right = patch->x + half_width;
    vi left = vi_select(vi_equal(half_width, vi_set(0)), right, patch->x + 1 - half_width);
    vi_store(found->left, left);
    vi_store(found->right, right);
    vi_store(found->left_guess, guess_before(&p->rulers[0], left));
    vi_store(found->right_guess, guess_before(&p->rulers[0], right));
}

LWI_INLINE void paint_round(uint32_t profile, const panel *p, const lwi_patch *patch, int32_t top,
                            int32_t bottom)
{
    const ruler *columns = &p->rulers[0];
    lwi_stamp stamp = lwi_stamp_of(profile, patch);
    uint32_t height = (uint32_t)lwi_splat_height(patch->traits);
    vi x = vi_set(patch->x);
    for (int32_t row = top; row < bottom; row += LWI_LANES) {
        spans s;
        find_spans(p, patch, &stamp, row, profile == LW_PROFILE_CYLINDER ? 0 : RIM_SLACK, &s);
        for (int32_t lane = 0; lane < LWI_MIN(bottom - row, LWI_LANES); lane++) {
            int32_t left = confirm(columns, s.left[lane], s.left_guess[lane]);
            int32_t right = confirm(columns, s.right[lane], s.right_guess[lane]);
            uint32_t *sums = row_of(p, row + lane);
            if (profile == LW_PROFILE_CYLINDER) {
                sums[left] += height;
                sums[right] -= height;
                continue;
            }
            vf dy = vf_set((float)(p->rulers[1].at[row + lane] - patch->y));
            for (int32_t i = left; i < right; i += LWI_LANES) {
                vf dx = vf_from_int(vi_load(&columns->at[i]) - x);
                lwi_add_heights(&sums[i], lwi_stamp_height(p->splat, profile, &stamp, dx, dy));
            }
        }
    }
}

LWI_INLINE void paint_patches(uint32_t profile, const panel *p, const lwi_patch *patches,
                              uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        lwi_patch patch = patches[i];
        int32_t top = samples_before(&p->rulers[1], patch.y - patch.radius + 1);
        int32_t bottom = samples_before(&p->rulers[1], patch.y + patch.radius);
        if (profile == LW_PROFILE_SQUARE)
            mark_square(p, &patch, top, bottom);
        else
            paint_round(profile, p, &patch, top, bottom);
    }
}

static void take_patches(void *user, const lwi_patch *patches, uint32_t count)
{
    /* A copy, which the compiler knows that writing a sum cannot change. */
    const panel p = *(const panel *)user;
    LWI_WITH_PROFILE(p.splat->profile, paint_patches, &p, patches, count);
}

/* Whether a sample is on the side of a fault that a row ends on. */
LWI_INLINE bool is_past(const panel *p, const lwi_fault *fault, int32_t column, double y)
{
    double x = (double)(p->window.least[0] + p->rulers[0].at[column]);
    return lwi_fault_raises(fault, x, y) != (fault->normal[0] < 0);
}

/* The crossing moves one way from row to row, so following it costs a panel's width in all. */
static void mark_fault(const panel *p, const lwi_fault *fault)
{
    uint32_t height = (uint32_t)(fault->normal[0] < 0 ? LWI_SPLAT_HEIGHT : -LWI_SPLAT_HEIGHT);
    int32_t column = 0;
    for (int32_t row = 0; row < p->rulers[1].count; row++) {
        double y = (double)(p->window.least[1] + p->rulers[1].at[row]);
        while (column > 0 && is_past(p, fault, column - 1, y))
            column--;
        while (column < p->rulers[0].count && !is_past(p, fault, column, y))
            column++;
        row_of(p, row)[0] += height;
        row_of(p, row)[column] -= 2 * height;
    }
}

static void mark_faults(const panel *p)
{
    uint32_t common = 0;
    for (uint32_t i = 0; i < p->splat->desc.count; i++) {
        const lwi_fault *fault = &p->splat->flat.faults[i];
        int side = lwi_fault_side(fault, &p->window);
        common += (uint32_t)(side * LWI_SPLAT_HEIGHT);
        if (side == 0)
            mark_fault(p, fault);
    }
    for (int32_t row = 0; row < p->rulers[1].count; row++)
        row_of(p, row)[0] += common;
}

/* Turns marks into heights, and those into values. `out` is the panel's first sample. */
static void finish_panel(const panel *p, float *out, size_t out_stride)
{
    const lw_splat *splat = p->splat;
    int32_t width = p->rulers[0].count, height = p->rulers[1].count;
    bool squares = splat->profile == LW_PROFILE_SQUARE;
    bool marked = squares || splat->profile == LW_PROFILE_CYLINDER || splat->flat.faults;
    for (int32_t row = 0; row < height; row++) {
        uint32_t *sums = row_of(p, row), running = 0;
        for (int32_t i = 0; squares && i < width; i += LWI_LANES)
            lwi_add_heights(row_of(p, row + 1) + i, (vu)vi_load(&sums[i]));
        for (int32_t i = 0; marked && i < width; i++)
            sums[i] = running += sums[i];
        float *to = out + (size_t)(p->rulers[1].reversed ? height - 1 - row : row) * out_stride;
        int32_t i = 0;
        for (; !p->rulers[0].reversed && i + LWI_LANES <= width; i += LWI_LANES)
            vf_store(&to[i], (vf_from_int(vi_load(&sums[i])) - splat->mean) * splat->scale);
        for (; i < width; i++)
            to[p->rulers[0].reversed ? width - 1 - i : i] = lwi_splat_value(splat, sums[i]);
    }
}

static bool paint(const lw_splat *splat, const lw_noise_grid_desc *box, float *out)
{
    size_t width = LWI_MIN(box->count[0], PANEL_SIDE), height = LWI_MIN(box->count[1], PANEL_SIDE);
    /* An odd number of cache lines, so that a column's marks do not compete for one set. */
    panel p = {.splat = splat, .stride = (((width + PADDING - 1) / PADDING + 1) | 1) * PADDING};
    size_t cells = p.stride * (height + 1);
    p.sums =
        lwi_alloc(splat->context, cells + width + height + (size_t)4 * PADDING, sizeof *p.sums);
    if (!p.sums)
        return false;
    p.rulers[0].at = (int32_t *)p.sums + cells + PADDING;
    p.rulers[1].at = p.rulers[0].at + width + (size_t)2 * PADDING;
    for (uint32_t y = 0; y < box->count[1]; y += (uint32_t)p.rulers[1].count) {
        set_ruler(&p, box, 1, y);
        for (uint32_t x = 0; x < box->count[0]; x += (uint32_t)p.rulers[0].count) {
            set_ruler(&p, box, 0, x);
            memset(p.sums, 0, p.stride * ((size_t)p.rulers[1].count + 1) * sizeof *p.sums);
            if (splat->flat.faults)
                mark_faults(&p);
            else
                lwi_splat_search(splat, &p.window, take_patches, &p);
            finish_panel(&p, out + (size_t)y * box->count[0] + x, box->count[0]);
        }
    }
    lwi_free(p.sums);
    return true;
}

const lwi_splat_painter LWI_KERNEL(lwi_splat_paint) = {paint};

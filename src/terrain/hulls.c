/* The least and most of a sheet's channels over any rectangle. A spline stays within them. */
#include "core/error.h"
#include "core/memory.h"
#include "terrain/sheet.h"

#include <float.h>

/* Level 0 has a hull for each square of 1 << FIRST_SHIFT texels a side. */
#define FIRST_SHIFT 2

/* A query reads up to about this many texels or hulls along an axis. */
#define MOST_READ 6

static lwi_hull empty_hull(void)
{
    lwi_hull hull;
    for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++) {
        hull.low[channel] = FLT_MAX;
        hull.high[channel] = -FLT_MAX;
    }
    return hull;
}

static void widen(lwi_hull *hull, const float *low, const float *high)
{
    for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++) {
        hull->low[channel] = LWI_MIN(hull->low[channel], low[channel]);
        hull->high[channel] = LWI_MAX(hull->high[channel], high[channel]);
    }
}

static void take_texel(lwi_hull *hull, const lwi_texel *texel)
{
    float numbers[LWI_SHAPING_CHANNELS];
    for (int channel = 0; channel < LWI_SHAPING_CHANNELS; channel++)
        numbers[channel] = (float)lwi_texel_number(texel, channel);
    widen(hull, numbers, numbers);
}

static size_t squares(const lwi_sheet *sheet, int axis, int level)
{
    return (size_t)((uint64_t)(sheet->place.size[axis] - 1) >> (FIRST_SHIFT + level)) + 1;
}

static lwi_hull *hull_at(const lwi_sheet *sheet, int level, size_t column, size_t row)
{
    return sheet->hulls + sheet->first_hull[level] + row * squares(sheet, 0, level) + column;
}

lw_status lwi_sheet_build_hulls(lw_context *context, lwi_sheet *sheet, lw_error *error)
{
    size_t count = 0, columns = sheet->place.size[0];
    for (int level = 0; level < LWI_SHEET_LEVELS; level++) {
        sheet->first_hull[level] = count;
        count += squares(sheet, 0, level) * squares(sheet, 1, level);
    }
    sheet->hulls = lwi_alloc(context, count, sizeof *sheet->hulls);
    if (!sheet->hulls)
        return lwi_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        sheet->hulls[i] = empty_hull();
    for (size_t row = 0; row < sheet->place.size[1]; row++)
        for (size_t column = 0; column < columns; column++)
            take_texel(hull_at(sheet, 0, column >> FIRST_SHIFT, row >> FIRST_SHIFT),
                       &sheet->texels[row * columns + column]);
    for (int level = 0; level + 1 < LWI_SHEET_LEVELS; level++) {
        for (size_t row = 0; row < squares(sheet, 1, level); row++) {
            for (size_t column = 0; column < squares(sheet, 0, level); column++) {
                const lwi_hull *part = hull_at(sheet, level, column, row);
                widen(hull_at(sheet, level + 1, column / 2, row / 2), part->low, part->high);
            }
        }
    }
    return LW_OK;
}

lwi_hull lwi_sheet_hull(const lwi_sheet *sheet, const uint32_t first[2], const uint32_t last[2])
{
    lwi_hull hull = empty_hull();
    uint32_t span = LWI_MAX(last[0] - first[0], last[1] - first[1]);
    int shift = span < 2 * MOST_READ ? 0 : FIRST_SHIFT;
    while (shift && span >> shift >= MOST_READ)
        shift++;
    for (size_t row = first[1] >> shift; row <= last[1] >> shift; row++) {
        for (size_t column = first[0] >> shift; column <= last[0] >> shift; column++) {
            if (shift) {
                const lwi_hull *part = hull_at(sheet, shift - FIRST_SHIFT, column, row);
                widen(&hull, part->low, part->high);
            } else {
                take_texel(&hull, &sheet->texels[row * sheet->place.size[0] + column]);
            }
        }
    }
    return hull;
}

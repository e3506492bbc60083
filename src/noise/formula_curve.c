/* Curves through a list of points. The smooth kind is a cubic that never overshoots a point: each
 * tangent is the harmonic mean of the slopes beside it (Fritsch and Butland 1984). */
#include "noise/formula.h"

static double slope_after(const double *points, size_t i)
{
    return (points[2 * i + 3] - points[2 * i + 1]) / (points[2 * i + 2] - points[2 * i]);
}

static double tangent_at(const double *points, size_t count, size_t i)
{
    if (i == 0 || i + 1 == count)
        return 0;
    double before = slope_after(points, i - 1), after = slope_after(points, i);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

double lwi_curve_at(const lwi_list *curve, bool smooth, double x)
{
    const double *points = curve->values;
    size_t count = curve->count / 2, low = 0, high = count - 1;
    if (x <= points[0] || x >= points[2 * high])
        return points[x <= points[0] ? 1 : 2 * high + 1];
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(x < points[2 * middle] ? &high : &low) = middle;
    }
    double width = points[2 * high] - points[2 * low], t = (x - points[2 * low]) / width;
    double from = points[2 * low + 1], rise = points[2 * high + 1] - from;
    if (!smooth)
        return from + rise * t;
    double leaving = tangent_at(points, count, low) * width - rise;
    double arriving = tangent_at(points, count, high) * width - rise;
    return from + rise * t + t * (1 - t) * (leaving * (1 - t) - arriving * t);
}

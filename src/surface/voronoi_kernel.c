/* Voronoi sides and areas from the chords of Delaunay triangles. Each formula gives the same bits
 * from either end of an edge. They need doubles, so they are plain loops for the compiler to
 * vectorise. */
#include "core/simd.h"
#include "surface/sphere.h"

/* The loops run over all edges at once, since one for each ring
 * would be mispredicted. */
static void list_edges(const lwi_sphere *sphere, size_t begin, size_t end,
                       lwi_edges *restrict edges)
{
    const uint32_t *first = sphere->first;
    uint32_t base = first[begin], count = first[end] - base;
    uint8_t owner[LWI_EDGE_BATCH + LWI_MAX_RING], next[LWI_EDGE_BATCH];
    for (uint32_t edge = 0; edge < LWI_EDGE_BATCH; edge++)
        next[edge] = (uint8_t)(edge + 1);
    for (size_t cell = begin; cell < end; cell++) {
        memset(owner + (first[cell] - base), (int)(cell - begin), LWI_MAX_RING);
        next[first[cell + 1] - base - 1] = (uint8_t)(first[cell] - base);
    }
    const int32_t *step = sphere->step + base;
    for (size_t edge = 0; edge < count; edge++) {
        const lwi_vec3 *centre = sphere->directions + begin + owner[edge];
        size_t after = next[edge];
        lwi_vec3 point = centre[step[edge]];
        edges->chord[edge] = edges->right_near[after] = lwi_squared_chord(point, *centre);
        edges->left_far[edge] = edges->right_far[after] =
            lwi_squared_chord(point, centre[step[after]]);
    }
    for (size_t edge = 0; edge < count; edge++)
        edges->left_near[edge] = edges->chord[next[edge]];
}

/* Arguments stay under 0.4, where the series is good to 10^-8. Most are far smaller. */
LWI_INLINE double small_atan(double x)
{
    double s = x * x, s2 = s * s;
    double low = (1 - s * (1.0 / 3)) + s2 * (1.0 / 5 - s * (1.0 / 7));
    double high = (1.0 / 9 - s * (1.0 / 11)) + s2 * (1.0 / 13 - s * (1.0 / 15));
    return x * (low + s2 * s2 * high);
}

/* The tangent of half the signed arc from an edge's middle to a triangle's circumcentre, from the
 * squared chords of its sides. Exchanging `a` and `b` changes no bit. */
LWI_INLINE double to_circumcentre(double edge, double chord, double a, double b)
{
    double cosine = a + b - edge, sine_squared = 4 * (a * b) - cosine * cosine;
    double volume = sqrt(fabs(sine_squared - a * b * edge));
    return cosine * chord / (2 * volume + sqrt(fabs((4 - edge) * sine_squared)));
}

/* Half an edge and the arc to a circumcentre are the legs of a right triangle, whose area E has
 * tan(E / 2) = the product of the tangents of half of each. */
static void measure_coarse(lwi_edges *restrict edges, uint32_t count, double radius,
                           float *restrict reach, float *restrict border)
{
    for (size_t i = 0; i < count; i++) {
        double edge = edges->chord[i], chord = sqrt(edge);
        double half = chord / (2 + sqrt(4 - edge));
        double left = to_circumcentre(edge, chord, edges->left_near[i], edges->left_far[i]);
        double right = to_circumcentre(edge, chord, edges->right_near[i], edges->right_far[i]);
        reach[i] = 1 / (float)(4 * radius * small_atan(half));
        border[i] = (float)fabs(2 * radius * (small_atan(left) + small_atan(right)));
        edges->area[i] = 2 * (small_atan(half * left) + small_atan(half * right));
    }
}

/* The tangent of the whole arc to a circumcentre is chord * cosine / sqrt(this). */
LWI_INLINE double volume_squared(double edge, double a, double b)
{
    double cosine = a + b - edge;
    return 4 * fabs((4 - edge) * (a * b) - cosine * cosine);
}

/* The same measures where all arcs are so short that two terms of each series are enough. */
static void measure_fine(lwi_edges *restrict edges, uint32_t count, double radius,
                         float *restrict reach, float *restrict border)
{
    for (size_t i = 0; i < count; i++) {
        double edge = edges->chord[i], chord = sqrt(edge);
        double left_volume = sqrt(volume_squared(edge, edges->left_near[i], edges->left_far[i]));
        double right_volume = sqrt(volume_squared(edge, edges->right_near[i], edges->right_far[i]));
        double scale = chord / (left_volume * right_volume);
        double left = (edges->left_near[i] + edges->left_far[i] - edge) * right_volume * scale;
        double right = (edges->right_near[i] + edges->right_far[i] - edge) * left_volume * scale;
        double sum = left + right, cubes = left * left * left + right * right * right;
        reach[i] = 1 / (float)(radius * chord * (1 + edge * (1.0 / 24)));
        border[i] = (float)fabs(radius * (sum - cubes * (1.0 / 3)));
        edges->area[i] = 0.25 * chord * (1 + edge * (1.0 / 16)) * (sum - 0.25 * cubes);
    }
}

const lwi_voronoi_table LWI_KERNEL(lwi_voronoi) = {list_edges, measure_coarse, measure_fine};

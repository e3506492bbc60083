/* The triangles between a chunk's rim and its patches.
 *
 * A segment of the rim may get a vertex at a bend. The chunk beyond must find the same one, so it
 * is worked out from the square alone, with the segment's ends in the order of the square's own. */
#include "voxel/mesher.h"

/* A crease crosses a segment if its ends' normals, within the square's plane, are farther apart
 * than the first cosine and not as far as the second. */
#define GENTLEST_CREASE 0.85
#define SHARPEST_CREASE (-0.95)

/* A normal that lies less than this much in the square's plane, squared, gives no line there. */
#define LEAST_LEAN 0.01

/* A segment in its square's two axes, in steps from the lowest corner. */
typedef struct chord {
    const lwi_square *square;
    int axes[2];
    double side, ends[2][2], normals[2][2];
    uint32_t depth; /* Of the finer end. */
} chord;

static chord chord_of(const lwi_mesher *mesher, const lwi_segment *segment)
{
    const lwi_square *square = &mesher->squares.at[segment->square];
    chord out = {square,
                 {(square->axis + 1) % 3, (square->axis + 2) % 3},
                 .side = LWI_STEPS >> square->depth};
    for (int end = 0; end < 2; end++) {
        uint32_t crossing = end == square->high ? segment->to : segment->from;
        float offset[3];
        lwi_crossing_offset(mesher, crossing, square->corner, offset);
        for (int k = 0; k < 2; k++) {
            out.ends[end][k] = offset[out.axes[k]];
            out.normals[end][k] = mesher->crossings.normal[out.axes[k]][crossing];
        }
        out.depth = LWI_MAX(out.depth, lwi_crossing_depth(mesher, crossing));
    }
    return out;
}

static double dot(const double a[2], const double b[2])
{
    return a[0] * b[0] + a[1] * b[1];
}

/* A segment along one side of its square might be found by the next square too, and so is bent
 * inward. */
static bool find_dent(const chord *line, double bend[2])
{
    for (int k = 0; k < 2; k++) {
        double across = line->ends[0][k];
        if (across != line->ends[1][k] || (across != 0 && across != line->side))
            continue;
        double push =
            (LWI_STEPS >> line->depth) / 8.0 + fabs(line->ends[1][!k] - line->ends[0][!k]) / 4;
        bend[k] = across == 0 ? push : across - push;
        bend[!k] = (line->ends[0][!k] + line->ends[1][!k]) / 2;
        return true;
    }
    return false;
}

/* Where the ends' tangents meet, if that is a crease nearby. */
static bool find_crease(const chord *line, double bend[2])
{
    const double *a = line->normals[0], *b = line->normals[1];
    double lean_a = dot(a, a), lean_b = dot(b, b), both = dot(a, b);
    double limit = both > 0 ? GENTLEST_CREASE : SHARPEST_CREASE;
    if (lean_a < LEAST_LEAN || lean_b < LEAST_LEAN || both * both > limit * limit * lean_a * lean_b)
        return false;
    double reach_a = dot(a, line->ends[0]), reach_b = dot(b, line->ends[1]);
    double determinant = a[0] * b[1] - a[1] * b[0];
    bend[0] = (reach_a * b[1] - reach_b * a[1]) / determinant;
    bend[1] = (reach_b * a[0] - reach_a * b[0]) / determinant;
    for (int end = 0; end < 2; end++) {
        double way[2] = {bend[0] - line->ends[end][0], bend[1] - line->ends[end][1]};
        if (dot(way, way) < line->side * line->side / 1024)
            return false;
    }
    return fabs(bend[0] - line->side / 2) < 1.5 * line->side &&
           fabs(bend[1] - line->side / 2) < 1.5 * line->side;
}

/* A crease may lie in another square, so its vertex carries its own square's place in the bits
 * below a snap. */
static void tag_crease(const lwi_mesher *mesher, const chord *line, uint32_t vertex)
{
    uint32_t depth = line->square->depth;
    double snap = mesher->snap / (1 << depth);
    for (int k = 0; k < 2; k++) {
        int axis = line->axes[k];
        float *position = &mesher->draft->vertices[vertex].position[axis];
        double world = floor((mesher->origin[axis] + *position) / (2 * snap)) * (2 * snap);
        int32_t place = line->square->corner[axis] / (LWI_STEPS >> depth) % 4;
        *position = (float)(world + (1 + 2 * place) * snap / 4 - mesher->origin[axis]);
    }
}

static uint32_t add_bend(lwi_mesher *mesher, const lwi_segment *segment)
{
    chord line = chord_of(mesher, segment);
    double bend[2], beyond[3] = {0};
    bool dented = find_dent(&line, bend);
    if (!dented &&
        (line.square->count > 2 || mesher->voxel->desc.samples || !find_crease(&line, bend)))
        return LWI_NONE;
    beyond[line.axes[0]] = bend[0];
    beyond[line.axes[1]] = bend[1];
    float normal[3];
    lwi_mean_normal(mesher, segment, normal);
    uint32_t vertex = lwi_add_shared_vertex(mesher, line.square->corner, beyond,
                                            dented ? line.depth : line.square->depth, normal);
    if (!dented)
        tag_crease(mesher, &line, vertex);
    return vertex;
}

void lwi_draw_rim(lwi_mesher *mesher)
{
    for (size_t i = 0; i < mesher->rim.count; i++) {
        const lwi_segment *segment = &mesher->rim.at[i];
        uint32_t from = lwi_crossing_vertex(mesher, segment->from),
                 bend = add_bend(mesher, segment);
        if (bend != LWI_NONE) {
            lwi_add_triangle(mesher, from, bend, segment->patch);
            from = bend;
        }
        lwi_add_triangle(mesher, from, lwi_crossing_vertex(mesher, segment->to), segment->patch);
    }
}

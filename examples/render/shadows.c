/* Cascaded shadow maps, each fitted to the points that the picture shows (Lauritzen and others
 * 2011). */
#include "frame.h"

#define LEAST_NEAR 6.0   /* metres: nearer ground than this does not get a cascade to itself */
#define LIFT 1.5         /* texels by which a point is moved off its surface, against self-shadow */
#define FACET_LIFT 0.001 /* the same as a share of its distance, as triangles grow with that */

enum {
    STRIDE = 5, /* samples between those that the maps are fitted to */
    MARGIN = 24 /* texels, for the points between them */
};

static double depth_at(const frame *f, int32_t column, int32_t row)
{
    size_t at = (size_t)row * f->ground.width + column;
    double nearness = greater(f->ground.nearness[at], f->water.nearness[at]);
    return nearness > 0 ? 1 / nearness : 0;
}

static int cascade_for(const frame *f, double depth)
{
    int index = 0;
    while (index < CASCADES - 1 && depth > f->cascades[index].far)
        index++;
    return index;
}

static void split_depths(frame *f)
{
    double least = INFINITY, most = LEAST_NEAR;
    for (int32_t row = 0; row < f->ground.height; row += STRIDE) {
        for (int32_t column = 0; column < f->ground.width; column += STRIDE) {
            double depth = depth_at(f, column, row);
            least = depth > 0 ? lesser(least, depth) : least;
            most = greater(most, depth);
        }
    }
    least = within(least, LEAST_NEAR, most);
    for (int i = 0; i < CASCADES; i++)
        f->cascades[i].far = least * pow(most / least, (i + 1.0) / CASCADES);
}

typedef struct box {
    double least[3], most[3];
} box;

static void fit_boxes(const frame *f, const vec axes[3], box boxes[CASCADES])
{
    for (int i = 0; i < CASCADES; i++)
        boxes[i] = (box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (int32_t row = 0; row < f->ground.height; row += STRIDE) {
        for (int32_t column = 0; column < f->ground.width; column += STRIDE) {
            double depth = depth_at(f, column, row);
            vec ray = frame_ray(f, (column + 0.5) / SAMPLES, (row + 0.5) / SAMPLES);
            box *b = &boxes[cascade_for(f, depth)];
            for (int axis = 0; axis < 3 && depth > 0; axis++) {
                double at = vec_dot(ray, axes[axis]) * depth;
                b->least[axis] = lesser(b->least[axis], at);
                b->most[axis] = greater(b->most[axis], at);
            }
        }
    }
}

static bool draw_cascade(const frame *f, const vec axes[3], const box *b, cascade *c)
{
    double across = b->most[0] - b->least[0], down = b->most[1] - b->least[1];
    double side = within(1.25 * greater(f->camera->width, f->camera->height), 64, 4096);
    c->texel = greater(greater(across, down), 1) / side;
    c->view = (projection){
        .eye = f->camera->eye,
        .x = {vec_scale(axes[0], 1 / c->texel), -(b->least[0] + across / 2) / c->texel},
        .y = {vec_scale(axes[1], 1 / c->texel), -(b->least[1] + down / 2) / c->texel},
        .z = {axes[2], c->far - b->least[2]},
        .w = {{0, 0, 0}, 1},
    };
    return sample_grid_create(&c->grid, (uint32_t)(across / c->texel) + 2 * MARGIN,
                              (uint32_t)(down / c->texel) + 2 * MARGIN, false) &&
           rasterise(f->world, false, &c->view, &c->grid);
}

bool shadows_cast(frame *f)
{
    vec sun = f->camera->sun;
    vec across = vec_cross(sun, fabs(vec_dot(sun, f->zenith)) < 0.999 ? f->zenith
                                : fabs(sun.x) < 0.5                   ? (vec){1, 0, 0}
                                                                      : (vec){0, 1, 0});
    const vec axes[3] = {vec_unit(across), vec_unit(vec_cross(sun, across)), sun};
    box boxes[CASCADES];
    split_depths(f);
    fit_boxes(f, axes, boxes);
    for (int i = 0; i < CASCADES; i++)
        if (boxes[i].least[0] <= boxes[i].most[0] &&
            !draw_cascade(f, axes, &boxes[i], &f->cascades[i]))
            return false;
    return true;
}

/* Filters three texels by three. Negative if the point is off the map. */
static double look_up(const cascade *c, const hit *h)
{
    vec p = vec_step(h->position, h->normal, LIFT * c->texel + FACET_LIFT * h->distance);
    double x = gauge_read(&c->view.x, p) + c->grid.width / 2.0 - 1.5;
    double y = gauge_read(&c->view.y, p) + c->grid.height / 2.0 - 1.5;
    if (!(x >= 0 && y >= 0 && x < c->grid.width - 3 && y < c->grid.height - 3))
        return -1;
    int32_t column = (int32_t)x, row = (int32_t)y;
    float u = (float)(x - column), v = (float)(y - row), lit = 0;
    float own = (float)(gauge_read(&c->view.z, p) + 2 * c->texel);
    for (int j = 0; j < 4; j++) {
        const float *at = c->grid.nearness + (size_t)(row + j) * c->grid.width + column;
        float line = (float)(at[0] < own) * (1 - u) + (float)((at[1] < own) + (at[2] < own)) +
                     (float)(at[3] < own) * u;
        lit += line * (j == 0 ? 1 - v : j == 3 ? v : 1);
    }
    return lit / 9;
}

double sun_share(const frame *f, const hit *h)
{
    for (int i = cascade_for(f, h->depth); i < CASCADES; i++) {
        double share = look_up(&f->cascades[i], h);
        if (share >= 0)
            return share;
    }
    return 1;
}

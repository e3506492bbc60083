/* Turning the host's edits into shapes. */
#include "core/desc.h"
#include "core/memory.h"
#include "voxel/edits/ledger.h"

#define SHORTEST 0.01 /* Voxels. */

/* The share of a voxel, or of its radius if less, by which a path may be straightened. */
#define STRAIGHTNESS 0.05

/* A volcano, in units of its radius and height: a hollow flank with gullies, which goes on below
 * its foot to meet sloping ground, and a crater whose floor is CRATER_FLOOR high. */
#define VOLCANO                                                                                    \
    "let out = sqrt(x * x + z * z);"                                                               \
    "let pull = 4 / (out + 0.3) - 1;"                                                              \
    "let gullies = translate(ridged(octaves=3, scale=1), -pull * x, 0.4 * y, -pull * z);"          \
    "let fall = (out * (1 - 0.06 * gullies) - 0.16) / 0.84;"                                       \
    "let flank = 1 - 0.6 * fall - 0.4 * (1 - max(1 - fall, 0) * max(1 - fall, 0));"                \
    "max(y - min(flank, 0.84 + 6.5 * out * out), -0.5 - y)"
#define CRATER_FLOOR 0.84
#define VOLCANO_REACH 1.9 /* Where the flank has fallen to -0.5. */

static const lw_edit_desc defaults = {.size = sizeof defaults,
                                      .material = LW_SOURCE_MATERIAL,
                                      .radius = 1,
                                      .height = 2,
                                      .half_size = {1, 1, 1},
                                      .strength = 1};

static void set_axes(lwi_figure *figure, double x, double y, double z, double w)
{
    double scale = 2 / (x * x + y * y + z * z + w * w);
    const double axes[3][3] = {
        {1 - scale * (y * y + z * z), scale * (x * y + z * w), scale * (x * z - y * w)},
        {scale * (x * y - z * w), 1 - scale * (x * x + z * z), scale * (y * z + x * w)},
        {scale * (x * z + y * w), scale * (y * z - x * w), 1 - scale * (x * x + y * y)},
    };
    for (int i = 0; i < 9; i++)
        figure->axes[i / 3][i % 3] = fabs(axes[i / 3][i % 3]) > 1e-15 ? axes[i / 3][i % 3] : 0;
}

/* The shortest turn that takes +y to `up`, which is of length 1. */
static void stand_upright(lwi_figure *figure, lwi_vec3 up)
{
    bool upside_down = up.y < 0 && fabs(up.x) + fabs(up.z) < 1e-9;
    double w = up.y < 0 ? (up.x * up.x + up.z * up.z) / (1 - up.y) : 1 + up.y;
    set_axes(figure, upside_down ? 1 : up.z, 0, -up.x, w);
}

void lwi_place_figure(const lw_voxel *voxel, const double position[3], const double rotation[4],
                      lwi_figure *figure)
{
    double turn[4], largest = 0;
    for (int i = 0; i < 4; i++) {
        turn[i] = fabs(rotation[i]) > 1e-30 ? rotation[i] : 0;
        largest = LWI_MAX(largest, fabs(turn[i]));
    }
    for (int axis = 0; axis < 3; axis++)
        figure->centre[axis] = fabs(position[axis]) > 1e-30 ? position[axis] : 0;
    if (largest > 0)
        set_axes(figure, turn[0], turn[1], turn[2], turn[3]);
    else
        stand_upright(figure, lwi_voxel_up(voxel, (lwi_vec3){figure->centre[0], figure->centre[1],
                                                             figure->centre[2]}));
}

static lw_status check_length(const lw_voxel *voxel, const char *name, double length,
                              lw_error *error)
{
    return lwi_check_range(name, length, SHORTEST * voxel->desc.voxel_size,
                           LW_EDIT_MAX_BRUSH * voxel->desc.voxel_size, error);
}

/* Only the lengths that an edit uses are checked, since the defaults need not suit the voxels. */
static lw_status check_lengths(const lw_voxel *voxel, const lw_edit_desc *edit, lw_error *error)
{
    bool brushed = edit->action <= LW_EDIT_PAINT;
    bool boxed = brushed && (edit->brush == LW_BRUSH_BOX || edit->brush == LW_BRUSH_FORMULA);
    for (int axis = 0; axis < 3 && boxed; axis++)
        LWI_TRY(check_length(voxel, "half_size", edit->half_size[axis], error));
    if (!boxed && edit->action < LW_EDIT_PASTE)
        LWI_TRY(check_length(voxel, "radius", edit->radius, error));
    if ((brushed && edit->brush == LW_BRUSH_CYLINDER) || edit->action == LW_EDIT_FLATTEN ||
        edit->action == LW_EDIT_ERUPT)
        LWI_TRY(check_length(voxel, "height", edit->height, error));
    return LW_OK;
}

lw_status lwi_read_edit(const lw_voxel *voxel, const void *given, lw_edit_desc *edit,
                        lwi_figure *figure, lw_error *error)
{
    *edit = defaults;
    LWI_TRY(lwi_desc_read(edit, sizeof *edit, given, "lw_edit_desc", error));
    if (edit->reserved || edit->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a reserved field is set");
    LWI_TRY(lwi_check_range("action", edit->action, 0, LW_EDIT_PASTE_SOLID, error));
    LWI_TRY(lwi_check_range("brush", edit->brush, 0, LW_BRUSH_FORMULA, error));
    LWI_TRY(lwi_check_range("material", edit->material, 0, LW_SOURCE_MATERIAL, error));
    LWI_TRY(lwi_check_range("strength", edit->strength, 0, 1, error));
    LWI_TRY(lwi_check_range("lava", edit->lava, 0, 1e15, error));
    LWI_TRY(lwi_check_position(voxel, "position", edit->position, error));
    LWI_TRY(check_lengths(voxel, edit, error));
    for (int i = 0; i < 4; i++)
        LWI_TRY(lwi_check_range("rotation", edit->rotation[i], -1e18, 1e18, error));
    double size = voxel->desc.voxel_size;
    *figure = (lwi_figure){.material = (uint16_t)edit->material,
                           .size = {size, size, size},
                           .unit = {1, 1, 1},
                           .gain = 1};
    lwi_place_figure(voxel, edit->position, edit->rotation, figure);
    return LW_OK;
}

lw_status lwi_plan_shape(lwi_plan *plan, const lwi_figure *figure, const void *data,
                         size_t data_size)
{
    lwi_change *change = &plan->change;
    lwi_figure plain = *figure;
    if (plain.action == LWI_REMOVES)
        plain.material = LW_SOURCE_MATERIAL;
    if (plain.kind == LWI_SPHERE)
        set_axes(&plain, 0, 0, 0, 1);
    lwi_shape *shape;
    LWI_TRY(lwi_shape_create(change->voxel, &plain, data, data_size, change->revision, &shape,
                             change->error));
    LWI_TRY(lwi_shapes_add(change->voxel->context, &plan->shapes, shape, change->error));
    plan->field.edits = lwi_insert_all(change, plan->field.edits, &shape, 1);
    return change->status;
}

static lw_status plan_solid(lwi_plan *plan, lwi_figure figure, lwi_shape_kind kind, double a,
                            double b, double c)
{
    figure.kind = (uint8_t)kind;
    figure.size[0] = a;
    figure.size[1] = b;
    figure.size[2] = c;
    return lwi_plan_shape(plan, &figure, NULL, 0);
}

static lwi_figure raised(lwi_figure figure, double metres)
{
    for (int axis = 0; axis < 3; axis++)
        figure.centre[axis] += metres * figure.axes[1][axis];
    return figure;
}

static lwi_vec3 point_at(const double *points, size_t index)
{
    return (lwi_vec3){points[3 * index], points[3 * index + 1], points[3 * index + 2]};
}

static bool runs_straight(const double *points, size_t first, size_t last, double tolerance,
                          double longest)
{
    lwi_vec3 from = point_at(points, first), way = lwi_sub(point_at(points, last), from);
    double square = lwi_dot(way, way);
    for (size_t i = first + 1; i < last; i++) {
        lwi_vec3 off = lwi_sub(point_at(points, i), from);
        off = lwi_sub(
            off, lwi_scale(way, square > 1e-30 ? lwi_clamp(lwi_dot(off, way) / square, 0, 1) : 0));
        if (lwi_dot(off, off) > tolerance * tolerance)
            return false;
    }
    return square <= longest * longest;
}

/* Short steps along one line become one capsule, or their wall would be crowded enough to bake. */
static size_t end_of_run(const lw_voxel *voxel, const lw_edit_desc *edit, size_t first)
{
    double size = voxel->desc.voxel_size, tolerance = STRAIGHTNESS * LWI_MIN(size, edit->radius);
    size_t steps = LWI_MIN(edit->point_count - 1 - first, 1);
    while (
        steps && first + 2 * steps < edit->point_count &&
        runs_straight(edit->points, first, first + 2 * steps, tolerance, LW_EDIT_MAX_BRUSH * size))
        steps *= 2;
    return first + steps;
}

static lw_status plan_path(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    const lw_voxel *voxel = plan->change.voxel;
    lw_error *error = plan->change.error;
    LWI_REQUIRE(edit->points, error);
    LWI_TRY(lwi_check_range("point_count", edit->point_count, 1, LW_EDIT_MAX_COUNT, error));
    for (size_t i = 0; i < edit->point_count; i++)
        LWI_TRY(lwi_check_position(voxel, "a point", edit->points + 3 * i, error));
    for (size_t first = 0, last; first == 0 || first + 1 < edit->point_count;
         first = LWI_MAX(last, 1)) {
        last = end_of_run(voxel, edit, first);
        const double *from = edit->points + 3 * first, *to = edit->points + 3 * last;
        lwi_vec3 way = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
        for (int axis = 0; axis < 3; axis++)
            figure.centre[axis] =
                fabs(from[axis] + to[axis]) > 1e-30 ? (from[axis] + to[axis]) / 2 : 0;
        double length = lwi_length(way), radius = edit->radius;
        if (length < SHORTEST * voxel->desc.voxel_size) {
            LWI_TRY(plan_solid(plan, figure, LWI_SPHERE, radius, radius, radius));
            continue;
        }
        LWI_TRY(check_length(voxel, "a step of the path", length, error));
        stand_upright(&figure, lwi_unit(way));
        LWI_TRY(plan_solid(plan, figure, LWI_CAPSULE, radius, length / 2, radius));
    }
    return LW_OK;
}

static lw_status plan_brush(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    static const uint8_t actions[] = {LWI_ADDS, LWI_REMOVES, LWI_PAINTS};
    const double *half = edit->half_size;
    figure.action = actions[edit->action];
    switch (edit->brush) {
    case LW_BRUSH_SPHERE:
        return plan_solid(plan, figure, LWI_SPHERE, edit->radius, edit->radius, edit->radius);
    case LW_BRUSH_BOX:
        return plan_solid(plan, figure, LWI_BOX, half[0], half[1], half[2]);
    case LW_BRUSH_CYLINDER:
        return plan_solid(plan, figure, LWI_FRUSTUM, edit->radius, edit->height / 2, edit->radius);
    case LW_BRUSH_PATH:
        return plan_path(plan, edit, figure);
    default:
        LWI_REQUIRE(edit->formula, plan->change.error);
        figure.kind = LWI_FORMULA;
        memcpy(figure.size, half, sizeof figure.size);
        return lwi_plan_shape(plan, &figure, edit->formula, strlen(edit->formula) + 1);
    }
}

static lw_status plan_flattening(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    double half = edit->height / 2, wide = edit->radius + edit->height;
    figure.action = LWI_REMOVES;
    LWI_TRY(plan_solid(plan, raised(figure, half), LWI_FRUSTUM, edit->radius, half, wide));
    figure.action = LWI_ADDS;
    return plan_solid(plan, raised(figure, -half), LWI_FRUSTUM, wide, half, edit->radius);
}

static lw_status plan_explosion(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    if (edit->strength > 0)
        LWI_TRY(lwi_plan_rim(plan, edit, figure));
    figure.action = LWI_REMOVES;
    return plan_solid(plan, figure, LWI_SPHERE, edit->radius, edit->radius, edit->radius);
}

static lw_status plan_eruption(lwi_plan *plan, const lw_edit_desc *edit, lwi_figure figure)
{
    double radius = edit->radius, height = edit->height;
    figure.kind = LWI_FORMULA;
    figure.action = LWI_ADDS;
    figure.unit[0] = figure.unit[2] = radius;
    figure.size[0] = figure.size[2] = VOLCANO_REACH * radius;
    figure.unit[1] = height;
    figure.size[1] = 1.1 * height;
    figure.gain = height * radius / sqrt(radius * radius + height * height);
    LWI_TRY(lwi_plan_shape(plan, &figure, VOLCANO, sizeof VOLCANO));
    if (edit->lava == 0)
        return LW_OK;
    if (!lwi_grow(plan->field.context, &plan->springs, &plan->spring_capacity,
                  plan->spring_count + 1, sizeof *plan->springs))
        return lwi_fail_memory(plan->change.error);
    lwi_spring *spring = &plan->springs[plan->spring_count++];
    figure = raised(figure, CRATER_FLOOR * height + plan->field.desc.voxel_size);
    memcpy(spring->position, figure.centre, sizeof spring->position);
    spring->volume = edit->lava;
    return LW_OK;
}

lw_status lwi_plan_edits(const lw_voxel *voxel, lwi_node *root, const lw_edit_desc *edits,
                         size_t count, lwi_plan *plan, lw_error *error)
{
    static lw_status (*const planners[])(lwi_plan *, const lw_edit_desc *, lwi_figure) = {
        plan_brush,     plan_brush,    plan_brush,     lwi_plan_smoothing, plan_flattening,
        plan_explosion, plan_eruption, lwi_plan_paste, lwi_plan_paste};
    *plan = (lwi_plan){lwi_begin_change(voxel, voxel->revision + 1, error), .field = *voxel};
    plan->field.edits = lwi_node_share(root);
    LWI_TRY(lwi_check_range("count", (double)count, 1, LW_EDIT_MAX_COUNT, error));
    LWI_REQUIRE(edits, error);
    for (size_t i = 0; i < count; i++) {
        lw_edit_desc edit;
        lwi_figure figure;
        LWI_TRY(lwi_read_edit(voxel, (const char *)edits + i * edits->size, &edit, &figure, error));
        LWI_TRY(planners[edit.action](plan, &edit, figure));
    }
    return LW_OK;
}

void lwi_plan_free(lwi_plan *plan)
{
    lwi_voxel_release(&plan->field);
    lwi_shapes_free(&plan->shapes);
    lwi_free(plan->springs);
}

void lw_edit_desc_init(lw_edit_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

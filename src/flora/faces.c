/* Between positions and the faces' coordinates. Faces are +x, -x, +y, -y, +z and -z, and the
 * coordinates of each run along the next two axes. */
#include "flora/faces.h"

#include "voxel/boxes.h"

/* Metres by which a rectangle is widened against rounding. */
#define SLACK 1e-3

/* Within a face, a direction's part along the face's own axis is at least this. */
#define LEAST_COSINE 0.577

/* Nothing grows within this share of a planet's radius of its centre. */
#define CORE 0.1

/* A step on the sphere is at most this many times as long on a face; and an arc within a face is at
 * most this many times its chord. */
#define MOST_STRETCH 3
#define ARC_TO_CHORD 1.2

lwi_spot lwi_spot_of(const lwi_datum *datum, lwi_vec3 position)
{
    if (datum->radius == 0)
        return (lwi_spot){0, {position.x, position.z}};
    lwi_vec3 up = lwi_datum_up(datum, position);
    const double p[3] = {up.x, up.y, up.z};
    uint32_t axis = 0;
    for (uint32_t other = 1; other < 3; other++)
        axis = fabs(p[other]) > fabs(p[axis]) ? other : axis;
    lwi_spot spot = {.face = 2 * axis + (p[axis] < 0)};
    for (uint32_t i = 0; i < 2; i++)
        spot.at[i] = datum->radius * LWI_MIN(p[(axis + 1 + i) % 3] / fabs(p[axis]), 1 - 1e-15);
    return spot;
}

double lwi_spot_area(const lwi_datum *datum, lwi_spot spot)
{
    if (datum->radius == 0)
        return 1;
    double square =
        1 + (spot.at[0] * spot.at[0] + spot.at[1] * spot.at[1]) / (datum->radius * datum->radius);
    return 1 / (square * sqrt(square));
}

/* False if nothing is left of it. */
static bool clip(const lwi_datum *datum, lwi_rect *rect)
{
    double edge = datum->radius > 0 ? datum->radius : LW_FLORA_MAX_COORDINATE;
    for (int i = 0; i < 2; i++) {
        rect->least[i] = LWI_MAX(rect->least[i] - SLACK, -edge);
        rect->most[i] = LWI_MIN(rect->most[i] + SLACK, edge);
    }
    return rect->least[0] < rect->most[0] && rect->least[1] < rect->most[1];
}

static bool project_box(const lwi_datum *datum, const lw_box *box, uint32_t face, lwi_rect *rect)
{
    uint32_t axis = face / 2;
    double radius = datum->radius, floor = LEAST_COSINE * CORE * radius;
    double inner = face % 2 ? -box->most[axis] : box->least[axis];
    double outer = face % 2 ? -box->least[axis] : box->most[axis];
    if (outer < floor)
        return false;
    inner = LWI_MAX(inner, floor);
    rect->face = face;
    for (uint32_t i = 0; i < 2; i++) {
        double least = box->least[(axis + 1 + i) % 3], most = box->most[(axis + 1 + i) % 3];
        rect->least[i] = radius * (least / (least < 0 ? inner : outer));
        rect->most[i] = radius * (most / (most > 0 ? inner : outer));
    }
    return clip(datum, rect);
}

uint32_t lwi_rects_of_box(const lwi_datum *datum, const lw_box *box, lwi_rect *rects)
{
    if (datum->radius == 0) {
        rects[0] = (lwi_rect){0, {box->least[0], box->least[2]}, {box->most[0], box->most[2]}};
        return clip(datum, rects);
    }
    uint32_t count = 0;
    for (uint32_t face = 0; face < LWI_FACES; face++)
        count += project_box(datum, box, face, &rects[count]);
    return count;
}

uint32_t lwi_rects_of_ball(const lwi_datum *datum, lwi_vec3 centre, double radius, lwi_rect *rects)
{
    lw_box box = lwi_box_about(centre, radius);
    return lwi_rects_of_box(datum, &box, rects);
}

static double stretch_near(double radius, const lwi_rect *rect, double margin)
{
    double stretch = 1;
    for (int i = 0; i < 2; i++) {
        double off_centre =
            (LWI_MAX(-rect->least[i], rect->most[i]) + MOST_STRETCH * margin) / radius;
        stretch += off_centre * off_centre;
    }
    return LWI_MIN(stretch, MOST_STRETCH);
}

uint32_t lwi_rects_round(const lwi_datum *datum, const lwi_rect *rect, double margin,
                         lwi_rect *rects)
{
    double radius = datum->radius, wider = margin;
    if (radius > 0)
        wider *= ARC_TO_CHORD * stretch_near(radius, rect, ARC_TO_CHORD * margin);
    bool spills = false;
    rects[0] = *rect;
    for (int i = 0; i < 2; i++) {
        rects[0].least[i] -= wider;
        rects[0].most[i] += wider;
        spills |= radius > 0 && LWI_MAX(-rects[0].least[i], rects[0].most[i]) + SLACK >= radius;
    }
    uint32_t count = clip(datum, rects);
    if (!spills)
        return count;
    lwi_vec3 centre;
    double reach = lwi_rect_ball(datum, rect, &centre) + margin;
    lw_box box = lwi_box_about(centre, reach);
    for (uint32_t face = 0; face < LWI_FACES && count < LWI_FACES; face++)
        count += face != rect->face && project_box(datum, &box, face, &rects[count]);
    return count;
}

double lwi_rect_ball(const lwi_datum *datum, const lwi_rect *rect, lwi_vec3 *centre)
{
    lwi_spot middle = {
        rect->face, {(rect->least[0] + rect->most[0]) / 2, (rect->least[1] + rect->most[1]) / 2}};
    *centre = lwi_spot_foot(datum, middle);
    double radius = 0;
    for (int corner = 0; corner < 4; corner++) {
        lwi_spot spot = {rect->face,
                         {corner & 1 ? rect->most[0] : rect->least[0],
                          corner & 2 ? rect->most[1] : rect->least[1]}};
        double away = lwi_length(lwi_sub(lwi_spot_foot(datum, spot), *centre));
        radius = LWI_MAX(radius, away);
    }
    return radius + SLACK;
}

lwi_level_frame lwi_level_frame_at(const lwi_datum *datum, lwi_vec3 position)
{
    if (datum->radius == 0)
        return (lwi_level_frame){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    lwi_vec3 up = lwi_datum_up(datum, position), east = {up.z, 0, -up.x};
    east = lwi_dot(east, east) > 1e-20 ? lwi_unit(east) : (lwi_vec3){1, 0, 0};
    return (lwi_level_frame){east, up, lwi_cross(east, up)};
}

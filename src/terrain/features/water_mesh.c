/* The water's surface in a box.
 *
 * It is one height field over a lattice that is fixed in the world: a square grid on flat ground,
 * and the six faces of a cube on a sphere. A cell is kept if water shows at any of its corners. Its
 * dry corners take that water's level, so the sheet ends inside the shore. */
#include "terrain/features/internal.h"

#include "terrain/features/water_patch.h"
#include "terrain/terrain.h"

/* Water shows if it is less than this share of the resolution inside the ground, since a mesh of
 * the ground is about that far from true. */
#define SLACK 0.25

/* Water further from the box than this many times the resolution cannot touch a cell in it. */
#define NEAR 8.0

/* Flat boxes are cut this many metres lower than asked, so that water whose level is a whole
 * number, as a box's floor often is, lies wholly in one of them. */
#define FLOOR_BIAS (1.0 / 1024)

/* A cube's face is ruled at s (EVEN + (1 - EVEN) s^2), which makes its cells nearly equal. */
#define EVEN 0.77

/* No water is nearer to a sphere's centre than this share of its radius. */
#define DEEPEST 0.25

#define LEAST_RESOLUTION 1e-3

typedef struct mesher {
    const lw_terrain *terrain;
    const lwi_datum *datum;
    lwi_water_clip clip;
    lwi_extent near;
    double resolution;
    double steps; /* From the middle of a cube's face to its edge. */
    int axis;     /* The face's normal, */
    double sign;  /* and which way that points. */
    bool all_air; /* No ground is near the box. */
    lwi_water_patch *patch;
} mesher;

static double ruling(const mesher *m, double line)
{
    double s = line / m->steps;
    return fabs(s) == 1 ? s : s * (EVEN + (1 - EVEN) * s * s);
}

/* The line, which may be fractional, at a place from -1 to 1 across a face. */
static double line_at(const mesher *m, double place)
{
    double s = place = lwi_clamp(place, -1, 1);
    for (int round = 0; round < 6; round++)
        s -= (s * (EVEN + (1 - EVEN) * s * s) - place) / (EVEN + 3 * (1 - EVEN) * s * s);
    return s * m->steps;
}

/* Columns run along the axis after the normal's, and rows along the one after that. */
static lwi_vec3 foot_at(const mesher *m, double column, double row)
{
    if (m->datum->radius == 0)
        return (lwi_vec3){row * m->resolution, 0, column * m->resolution};
    double at[3];
    at[m->axis] = m->sign;
    at[(m->axis + 1) % 3] = ruling(m, column);
    at[(m->axis + 2) % 3] = ruling(m, row);
    return lwi_datum_foot(m->datum, lwi_vec3_at(at));
}

static void set_level(const mesher *m, uint32_t corner, float level)
{
    lwi_water_vertex *vertex = &m->patch->vertices[corner];
    lwi_vec3 at = lwi_datum_lift(m->datum, m->patch->feet[corner], level);
    memcpy(vertex->at, &at, sizeof vertex->at);
    vertex->level = level;
}

static void ask(lwi_water_patch *p, uint32_t corner)
{
    p->asker[p->asked_count] = (uint16_t)corner;
    p->asked[p->asked_count++] = lwi_vec3_at(p->vertices[corner].at);
}

static void answer(const mesher *m)
{
    lwi_water_patch *p = m->patch;
    lw_terrain_density(m->terrain, (const double *)p->asked, p->asked_count, m->resolution,
                       p->densities);
}

/* Marks the corners at which water shows, and gives whether there is any. */
static bool find_wet(const mesher *m)
{
    lwi_water_patch *p = m->patch;
    uint32_t count = p->columns * p->rows;
    bool any = false;
    lwi_features_cover(m->terrain->features, p->feet, count, m->resolution, p->covers);
    memset(p->wet, LWI_CORNER_DRY, count);
    p->asked_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (p->covers[i].water.kind == LW_WATER_NONE)
            continue;
        set_level(m, i, p->covers[i].water.level);
        lwi_vec3 at = lwi_vec3_at(p->vertices[i].at);
        if (lwi_extents_touch(&m->near, &(lwi_extent){at, at}))
            ask(p, i);
    }
    if (!m->all_air)
        answer(m);
    for (uint32_t k = 0; k < p->asked_count; k++) {
        double air = m->all_air ? 1 : p->densities[k];
        p->wet[p->asker[k]] = air > 0                        ? LWI_CORNER_WET
                              : air > -SLACK * m->resolution ? LWI_CORNER_NEARLY
                                                             : LWI_CORNER_DRY;
        any |= p->wet[p->asker[k]] != LWI_CORNER_DRY;
    }
    return any;
}

/* The water beside a dry corner: a river's before a lake's, and that before the sea's. */
static const lw_water_sample *water_beside(const lwi_water_patch *p, uint32_t corner)
{
    const lw_water_sample *best = NULL;
    for (uint32_t k = 0; k < 9; k++) {
        uint32_t other = corner + k / 3 * p->columns + k % 3 - p->columns - 1;
        if (p->wet[other] && (!best || p->covers[other].water.kind > best->kind))
            best = &p->covers[other].water;
    }
    return best;
}

static bool is_river(const lwi_water_patch *p, uint32_t corner)
{
    return p->covers[corner].water.kind == LW_WATER_RIVER;
}

static lwi_vec3 normal_at(const mesher *m, uint32_t corner)
{
    const lwi_water_patch *p = m->patch;
    lwi_vec3 up = m->datum->radius > 0 ? lwi_scale(p->feet[corner], 1 / m->datum->radius)
                                       : (lwi_vec3){0, 1, 0};
    if (p->vertices[corner].kind != LW_WATER_RIVER)
        return up;
    for (uint32_t way = 0; way < 2; way++) {
        uint32_t step = way ? p->columns : 1;
        uint32_t before = is_river(p, corner - step) ? corner - step : corner;
        uint32_t after = is_river(p, corner + step) ? corner + step : corner;
        lwi_vec3 run = lwi_sub(p->feet[after], p->feet[before]);
        double rise = (double)p->covers[after].water.level - p->covers[before].water.level;
        if (is_river(p, corner) && after != before)
            up = lwi_sub(up, lwi_scale(run, rise / lwi_dot(run, run)));
    }
    return up;
}

static void make_vertex(const mesher *m, uint32_t corner)
{
    lwi_water_patch *p = m->patch;
    const lwi_cover *own = &p->covers[corner];
    const lw_water_sample *water =
        p->wet[corner] == LWI_CORNER_WET ? &own->water : water_beside(p, corner);
    if (!water)
        return;
    /* A sea that is just under a river's bank must not drag the river's edge down to itself. */
    bool is_own = p->wet[corner] && water->kind == own->water.kind;
    water = is_own ? &own->water : water;
    lwi_water_vertex *vertex = &p->vertices[corner];
    vertex->kind = water->kind;
    vertex->index = LWI_NO_CORNER;
    memcpy(vertex->flow, water->flow, sizeof vertex->flow);
    lwi_vec3 normal = normal_at(m, corner);
    vertex->normal[0] = lwi_tidy(normal.x);
    vertex->normal[1] = lwi_tidy(normal.y);
    vertex->normal[2] = lwi_tidy(normal.z);
    if (is_own || (own->water.kind == water->kind && water->kind == LW_WATER_SEA))
        return;
    bool in_valley = water->kind == LW_WATER_RIVER && own->river_level > LWI_NO_FLOOR;
    set_level(m, corner, in_valley ? own->river_level : water->level);
    ask(p, corner);
}

static void make_vertices(const mesher *m)
{
    lwi_water_patch *p = m->patch;
    p->asked_count = 0;
    for (uint32_t row = 1; row + 1 < p->rows; row++) {
        for (uint32_t column = 1; column + 1 < p->columns; column++)
            make_vertex(m, row * p->columns + column);
    }
    /* A coarse lattice can step over a narrow shore. Such an edge is tucked under the ground. */
    answer(m);
    for (uint32_t k = 0; k < p->asked_count; k++) {
        double level = p->vertices[p->asker[k]].level;
        if (p->densities[k] > 0)
            set_level(m, p->asker[k], lwi_tidy(level - p->densities[k] - SLACK * m->resolution));
    }
}

static void mesh_patch(mesher *m, double first_column, double first_row, uint32_t columns,
                       uint32_t rows)
{
    lwi_water_patch *p = m->patch;
    p->columns = columns + 3;
    p->rows = rows + 3;
    for (uint32_t row = 0; row < p->rows; row++) {
        for (uint32_t column = 0; column < p->columns; column++)
            p->feet[row * p->columns + column] =
                foot_at(m, first_column + column - 1, first_row + row - 1);
    }
    if (!find_wet(m))
        return;
    make_vertices(m);
    lwi_add_water_patch(&m->clip, p, m->sign < 0);
}

/* The lattice's lines between which the box lies, along one of the face's axes. */
static lwi_span lines_along(const mesher *m, int axis, lwi_span depth)
{
    double least = m->clip.least[axis], most = m->clip.most[axis];
    if (m->datum->radius == 0)
        return (lwi_span){floor(least / m->resolution), ceil(most / m->resolution)};
    double low = line_at(m, least / (least < 0 ? depth.low : depth.high));
    double high = line_at(m, most / (most < 0 ? depth.high : depth.low));
    return (lwi_span){LWI_MAX(floor(low), -m->steps), LWI_MIN(ceil(high), m->steps)};
}

static void mesh_face(mesher *m, int axis, double sign)
{
    m->axis = axis;
    m->sign = sign;
    lwi_span depth = lwi_span_of(sign * m->clip.least[axis], sign * m->clip.most[axis]);
    depth.low = LWI_MAX(depth.low, DEEPEST * m->datum->radius / sqrt(3));
    if (m->datum->radius > 0 && depth.low >= depth.high)
        return;
    lwi_span across = lines_along(m, (axis + 1) % 3, depth);
    lwi_span down = lines_along(m, (axis + 2) % 3, depth);
    uint32_t columns = (uint32_t)lwi_clamp(across.high - across.low, 0, 1e6);
    uint32_t rows = (uint32_t)lwi_clamp(down.high - down.low, 0, 1e6);
    for (uint32_t row = 0; row < rows && !m->clip.failed; row += LWI_PATCH) {
        for (uint32_t column = 0; column < columns; column += LWI_PATCH)
            mesh_patch(m, across.low + column, down.low + row, LWI_MIN(columns - column, LWI_PATCH),
                       LWI_MIN(rows - row, LWI_PATCH));
    }
}

static bool may_hold_water(const mesher *m, lwi_extent box)
{
    const lwi_features *features = m->terrain->features;
    lwi_vec3 half = lwi_scale(lwi_sub(box.most, box.least), 0.5), middle = lwi_add(box.least, half);
    lwi_span altitudes = {box.least.y, box.most.y};
    double reach = sqrt(half.x * half.x + half.z * half.z), radius = m->datum->radius;
    if (radius > 0) {
        lwi_vec3 away = {fabs(middle.x), fabs(middle.y), fabs(middle.z)};
        lwi_vec3 gap = lwi_sub(away, half);
        gap = (lwi_vec3){LWI_MAX(gap.x, 0), LWI_MAX(gap.y, 0), LWI_MAX(gap.z, 0)};
        altitudes = (lwi_span){lwi_length(gap) - radius, lwi_length(lwi_add(away, half)) - radius};
        reach = radius * LWI_MIN(lwi_length(half) / (lwi_length(gap) + 1e-9), 2);
    }
    return lwi_features_may_hold_water(features, lwi_datum_foot(m->datum, middle), reach,
                                       m->resolution, altitudes);
}

static lw_status check_box(const lw_terrain *terrain, const double *least, const double *most,
                           double resolution, lw_error *error)
{
    double farthest = terrain->features->datum.radius, longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("least", least[axis], -LWI_FARTHEST, LWI_FARTHEST, error));
        LWI_TRY(lwi_check_range("most", most[axis], least[axis], LWI_FARTHEST, error));
        farthest = LWI_MAX(farthest, LWI_MAX(-least[axis], most[axis]));
        longest = LWI_MAX(longest, most[axis] - least[axis]);
    }
    double finest =
        LWI_MAX(longest / LW_TERRAIN_MAX_WATER_STEPS, LWI_MAX(1e-12 * farthest, LEAST_RESOLUTION));
    return lwi_check_range("resolution", resolution, finest, LWI_FARTHEST, error);
}

static bool mesh_box(mesher *m, lwi_extent box, lw_mesh *mesh)
{
    if (!may_hold_water(m, lwi_widen(box, m->resolution)))
        return true;
    float low, high;
    lwi_extent wider = lwi_widen(box, 2 * m->resolution);
    if (lw_terrain_bounds(m->terrain,
                          &(lw_box){{wider.least.x, wider.least.y, wider.least.z},
                                    {wider.most.x, wider.most.y, wider.most.z}},
                          m->resolution, &low, &high) == LW_OK) {
        if (high < -SLACK * m->resolution)
            return true;
        m->all_air = low > 0;
    }
    m->patch = lwi_mesh_room(mesh, sizeof *m->patch);
    if (!m->patch)
        return false;
    if (m->datum->radius == 0)
        mesh_face(m, 1, 1);
    for (int face = 0; face < 6 && m->datum->radius > 0; face++)
        mesh_face(m, face / 2, face & 1 ? -1 : 1);
    return !m->clip.failed;
}

lw_status lw_terrain_water_mesh(const lw_terrain *terrain, const lw_box *box, double resolution,
                                lw_mesh *mesh, lw_error *error)
{
    LWI_REQUIRE(terrain, error);
    LWI_REQUIRE(box, error);
    LWI_REQUIRE(mesh, error);
    const double *least = box->least, *most = box->most;
    LWI_TRY(check_box(terrain, least, most, resolution, error));
    const lwi_datum *datum = &terrain->features->datum;
    lwi_extent extent = {lwi_vec3_at(least), lwi_vec3_at(most)};
    double bias = datum->radius > 0 ? 0 : FLOOR_BIAS;
    mesher m = {.terrain = terrain,
                .datum = datum,
                .clip = {.draft = lwi_mesh_begin(mesh, extent.least, true),
                         .radius = datum->radius,
                         .least = {least[0], least[1] - bias, least[2]},
                         .most = {most[0], most[1] - bias, most[2]},
                         .resolution = resolution},
                .near = lwi_widen(extent, NEAR * resolution),
                .resolution = resolution,
                .steps = LWI_MAX(ceil(0.8 * datum->radius / resolution), 8)};
    if (datum->radius > 0)
        m.clip.resolution = LWI_MIN(resolution, datum->radius / 8);
    return mesh_box(&m, extent, mesh) ? lwi_mesh_finish(mesh, 0, error) : lwi_fail_memory(error);
}

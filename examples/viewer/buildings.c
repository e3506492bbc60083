/* Towns. Far away a building is a sketch of a few faces; nearer it is its design's own mesh; and
 * only at arm's length do the voxels show it, with whatever has been done to it. */
#include "scenery.h"

#define TOWN_REACH 25000.0 /* metres within which towns are sketched */
#define DESIGN_REACH 500.0 /* metres within which buildings are designed */
#define VOXEL_REACH 24.0   /* metres within which the voxels show an altered one */
#define KEEP 1.3           /* times those reaches, beyond which they are let go */
#define WORK_SECONDS 0.003 /* of a frame */
#define STOREY 2.6         /* metres high, at least */
#define WALL 0.6           /* metres thick */

typedef struct building {
    lw_structure_desc desc;
    int first, count; /* Its vertices in the town's sketch. */
    bool designed, altered;
    uint64_t revision; /* The field's, when `altered` was asked. */
    model model;
    vec floor;
} building;

typedef struct town {
    bool sketched;
    model sketch;
    building *buildings;
    size_t count;
} town;

struct buildings {
    const realm *realm;
    town *towns;
    lw_mesh *mesh;
    const program *program;
};

buildings *buildings_create(const realm *r)
{
    buildings *b = zeros(1, sizeof *b);
    lw_mesh_desc desc;
    lw_mesh_desc_init(&desc, sizeof desc);
    desc.flags = LW_MESH_SHARED_MATERIALS;
    MUST(lw_mesh_create(r->context, &desc, &b->mesh, &error));
    b->realm = r;
    b->towns = zeros(r->towns.count, sizeof *b->towns);
    b->program = program_load("ground", true);
    return b;
}

static void forget(town *t)
{
    for (size_t i = 0; i < t->count; i++)
        model_free(&t->buildings[i].model);
    model_free(&t->sketch);
    free(t->buildings);
    memset(t, 0, sizeof *t);
}

void buildings_destroy(buildings *b)
{
    for (size_t i = 0; i < b->realm->towns.count; i++)
        forget(&b->towns[i]);
    lw_mesh_destroy(b->mesh);
    free(b->towns);
    free(b);
}

static void sketch(const realm *r, const lw_realm_town *record, town *t)
{
    const lw_structure_plan *plan = lw_realm_town_plan(r->handle, record->id);
    t->sketched = true;
    if (!plan)
        return;
    MUST(lw_structure_plan_list_plots(plan, NULL, sizeof(lw_structure_plot), 0, &t->count));
    t->buildings = zeros(t->count, sizeof *t->buildings);
    soup faces = {0};
    for (uint32_t i = 0; i < t->count; i++) {
        building *each = &t->buildings[i];
        MUST(lw_structure_plan_get_building(plan, i, &each->desc, sizeof each->desc));
        each->first = (int)faces.count;
        each->floor = vec_at(each->desc.position);
        sketch_building(&faces, r, &each->desc, vec_at(record->position));
        each->count = (int)faces.count - each->first;
    }
    t->sketch = model_of_soup(&faces, vec_at(record->position));
}

static void design(buildings *b, uint64_t town_id, uint32_t plot, building *each, uint64_t revision)
{
    lw_structure *structure = NULL;
    lw_structure_info info = {0};
    uint32_t altered = 0;
    bool first = !each->designed;
    each->designed = true;
    each->revision = revision;
    /* A plot whose ground has been blown away has nothing to show. */
    if (lw_realm_design_plot(b->realm->handle, town_id, plot, &structure, &altered, NULL) != LW_OK)
        return;
    each->altered = altered;
    if (first) {
        MUST(lw_structure_mesh(structure, b->mesh, &error));
        MUST(lw_structure_get_info(structure, &info, sizeof info));
        each->model = model_of_mesh(b->mesh);
        each->floor = vec_at(info.floor);
    }
    lw_structure_destroy(structure);
}

static bool in_fine_voxels(const building *each, vec eye)
{
    return vec_distance(each->floor, eye) < VOXEL_REACH + each->desc.width / 2;
}

static void design_near(buildings *b, size_t index, const moment *m, double reach, double until)
{
    town *t = &b->towns[index];
    lw_voxel_info field = {0};
    MUST(lw_voxel_get_info(b->realm->has.voxel, &field, sizeof field));
    for (uint32_t i = 0; i < t->count; i++) {
        building *each = &t->buildings[i];
        double distance = vec_distance(each->floor, m->eye);
        bool in_doubt =
            !each->altered && each->revision != field.revision && in_fine_voxels(each, m->eye);
        if (each->designed && distance > KEEP * DESIGN_REACH * m->detail) {
            model_free(&each->model);
            each->designed = false;
        } else if (distance < reach && (!each->designed || in_doubt) &&
                   platform_seconds() < until) {
            design(b, b->realm->towns.items[index].id, i, each, field.revision);
        }
    }
}

void buildings_update(buildings *b, const moment *m)
{
    double until = m->thorough ? INFINITY : platform_seconds() + WORK_SECONDS;
    for (size_t i = 0; i < b->realm->towns.count; i++) {
        const lw_realm_town *record = &b->realm->towns.items[i];
        town *t = &b->towns[i];
        double distance = vec_distance(vec_at(record->position), m->eye) - record->radius;
        if (t->sketched && distance > KEEP * TOWN_REACH * m->detail)
            forget(t);
        if (!t->sketched && distance < TOWN_REACH * m->detail && platform_seconds() < until)
            sketch(b->realm, record, t);
        /* The nearest are designed first. */
        for (int part = 9; part >= 1 && distance < 2 * DESIGN_REACH * m->detail; part /= 3)
            design_near(b, i, m, DESIGN_REACH * m->detail / part, until);
    }
}

/* The shader lights a room from within, and frames its walls, so it is told where they are. */
static void place(const buildings *b, const sight *s, const model *m, const building *house)
{
    float object[4][4] = {{0, 0, 0, -1}};
    vec_put_floats(object[0], vec_sub(m->origin, s->eye));
    if (house && house->desc.kind == LW_STRUCTURE_HOUSE && house->desc.age == 0) {
        compass c = realm_compass(b->realm, house->floor);
        vec front = compass_direction(c, house->desc.heading, 0), side = vec_cross(c.up, front);
        frame_ruler(object[1], s, house->floor, vec_scale(side, 2 / (house->desc.width - WALL)));
        frame_ruler(object[2], s, house->floor, vec_scale(front, 2 / (house->desc.depth - WALL)));
        object[3][0] = (float)realm_altitude(b->realm, house->floor);
        object[3][1] = (float)(house->desc.height / greater(floor(house->desc.height / STOREY), 1));
        object[3][2] = (float)chance(house->desc.seed, (uint64_t)house->first);
    }
    program_set(b->program, s->beam > 0, object[0], 4);
}

static void draw_town(const buildings *b, const town *t, const sight *s)
{
    for (size_t i = 0; i < t->count; i++) {
        const building *each = &t->buildings[i];
        if (each->model.count && sight_sees(s, each->model.centre, each->model.radius) &&
            !(each->altered && in_fine_voxels(each, s->eye))) {
            place(b, s, &each->model, each);
            model_draw(&each->model);
        }
    }
    place(b, s, &t->sketch, NULL);
    int first = 0;
    for (size_t i = 0; i < t->count; i++) {
        if (t->buildings[i].designed) {
            model_draw_part(&t->sketch, first, t->buildings[i].first - first);
            first = t->buildings[i].first + t->buildings[i].count;
        }
    }
    model_draw_part(&t->sketch, first, t->sketch.count - first);
}

void buildings_draw(const buildings *b, const sight *s)
{
    program_use(b->program, s->beam > 0);
    for (size_t i = 0; i < b->realm->towns.count; i++) {
        const lw_realm_town *record = &b->realm->towns.items[i];
        if (b->towns[i].count && sight_sees(s, vec_at(record->position), 1.5 * record->radius + 30))
            draw_town(b, &b->towns[i], s);
    }
}

void buildings_list_lamps(const buildings *b, positions *lanterns)
{
    for (const town *t = b->towns; t < b->towns + b->realm->towns.count; t++) {
        for (size_t i = 0; i < t->count; i++) {
            const building *each = &t->buildings[i];
            if (each->desc.kind != LW_STRUCTURE_LAMP || each->desc.age > 0 || each->altered)
                continue;
            /* The lantern hangs from an arm at the top of the post. */
            compass c = realm_compass(b->realm, each->floor);
            vec top = vec_step(each->floor, c.up, each->desc.height - 0.4);
            PUSH(*lanterns) = vec_step(top, compass_direction(c, each->desc.heading, 0), 0.55);
        }
    }
}

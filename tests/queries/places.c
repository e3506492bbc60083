#include "places.h"

const double WORLDS[3] = {0, 7700, 6371000};

static int32_t level_density(void *user, const double *positions, size_t count, float *out)
{
    double radius = ((const place *)user)->radius;
    for (size_t i = 0; i < count; i++) {
        lwi_vec3 at = lwi_vec3_read(positions + 3 * i);
        out[i] = (float)(radius > 0 ? lwi_length(at) - radius : at.y);
    }
    return 0;
}

static place *open_place(place *p, lw_voxel_desc desc)
{
    desc.size = sizeof desc;
    desc.user = p;
    EXPECT_OK(lw_voxel_create(NULL, &desc, &p->voxel, &test_error));
    lw_mover_desc_init(&p->build, sizeof p->build);
    p->turn[3] += p->radius == 0;
    return p;
}

static void turn_from_y(lwi_vec3 to, double turn[4])
{
    memcpy(turn, (double[]){to.z, 0, -to.x, 1 + to.y}, 4 * sizeof *turn);
}

place *level_place(double radius, double voxel_size)
{
    place *p = test_alloc(1, sizeof *p);
    lwi_vec3 up = {0.5, sqrt(0.5), 0.5};
    p->radius = radius;
    p->origin = lwi_scale(up, radius);
    if (radius > 0)
        turn_from_y(up, p->turn);
    return open_place(
        p, (lw_voxel_desc){.flags = LW_VOXEL_THREAD_SAFE | (radius > 0 ? LW_VOXEL_ROUND : 0),
                           .voxel_size = voxel_size,
                           .max_slope = 1,
                           .density = level_density});
}

place *formula_place(const char *text, double voxel_size)
{
    place *p = test_alloc(1, sizeof *p);
    lw_formula_desc source = {.size = sizeof source, .dimensions = 3, .text = text};
    EXPECT_OK(lw_formula_create(NULL, &source, &p->formula, &test_error));
    return open_place(p, (lw_voxel_desc){.voxel_size = voxel_size, .formula = p->formula});
}

place *terrain_place(const char *type)
{
    place *p = test_alloc(1, sizeof *p);
    lw_terrain_desc source;
    lw_terrain_desc_init(&source, sizeof source);
    source.only_type = type;
    EXPECT_OK(lw_terrain_create(NULL, &source, &p->terrain, &test_error));
    EXPECT_OK(lw_terrain_heights(p->terrain, (double[3]){0}, 1, 1, &p->origin.y));
    return open_place(p, (lw_voxel_desc){.voxel_size = 1, .terrain = p->terrain});
}

void leave(place *p)
{
    lw_voxel_destroy(p->voxel);
    lw_terrain_destroy(p->terrain);
    lw_formula_destroy(p->formula);
}

lwi_vec3 turned(const double turn[4], lwi_vec3 v)
{
    lwi_vec3 axis = lwi_vec3_read(turn), inner = lwi_along(lwi_cross(axis, v), v, turn[3]);
    return lwi_along(v, lwi_cross(axis, inner), 2 / (lwi_dot(axis, axis) + turn[3] * turn[3]));
}

lwi_vec3 unturned(const double turn[4], lwi_vec3 v)
{
    return turned((double[]){turn[0], turn[1], turn[2], -turn[3]}, v);
}

lwi_vec3 to_world(const place *p, lwi_vec3 own)
{
    return lwi_add(p->origin, turned(p->turn, own));
}

lwi_vec3 to_own(const place *p, const double world[3])
{
    return unturned(p->turn, lwi_sub(lwi_vec3_read(world), p->origin));
}

double draw(uint64_t *state, double least, double most)
{
    return lwi_lerp(least, most, (double)(lw_random(7, 7, (*state)++) >> 11) * 0x1p-53);
}

lwi_vec3 draw_point(uint64_t *state, double reach)
{
    double x = draw(state, -reach, reach), y = draw(state, -reach, reach);
    return V(x, y, draw(state, -reach, reach));
}

void draw_turn(uint64_t *state, double turn[4])
{
    for (int i = 0; i < 4; i++)
        turn[i] = draw(state, -1, 1);
}

void put(place *p, uint32_t action, uint32_t brush, lwi_vec3 centre, lwi_vec3 half,
         const double *turn)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = action, edit.brush = brush, edit.material = 7;
    edit.radius = half.x, edit.height = 2 * half.y;
    lwi_vec3_write(edit.position, to_world(p, centre));
    lwi_vec3_write(edit.half_size, half);
    lwi_vec3 outer = lwi_vec3_read(p->turn), inner = turn ? lwi_vec3_read(turn) : V(0, 0, 0);
    double w = turn ? turn[3] : 1;
    lwi_vec3_write(edit.rotation,
                   lwi_along(lwi_along(lwi_cross(outer, inner), outer, w), inner, p->turn[3]));
    edit.rotation[3] = p->turn[3] * w - lwi_dot(outer, inner);
    EXPECT_OK(lw_voxel_edit(p->voxel, &edit, 1, NULL, 0, &test_error));
}

void put_box(place *p, uint32_t action, lwi_vec3 least, lwi_vec3 most)
{
    put(p, action, LW_BRUSH_BOX, lwi_scale(lwi_add(least, most), 0.5),
        lwi_scale(lwi_sub(most, least), 0.5), NULL);
}

void put_slab(place *p, lwi_vec3 on, lwi_vec3 normal)
{
    double turn[4];
    turn_from_y(lwi_unit(normal), turn);
    put(p, LW_EDIT_ADD, LW_BRUSH_BOX, lwi_along(on, lwi_unit(normal), -5), V(30, 5, 30), turn);
}

void put_random(place *p, uint64_t *state, lwi_vec3 near, double reach)
{
    double turn[4];
    draw_turn(state, turn);
    uint32_t action = draw(state, 0, 1) < 0.5 ? LW_EDIT_ADD : LW_EDIT_REMOVE;
    uint32_t brush = (uint32_t)draw(state, 0, 3);
    lwi_vec3 half = lwi_add(draw_point(state, 1.2), V(1.5, 1.5, 1.5));
    lwi_vec3 centre = draw_point(state, reach);
    centre.y /= 3;
    put(p, action, brush, lwi_add(near, centre), half, draw(state, 0, 1) < 0.7 ? turn : NULL);
}

bool is_solid(const place *p, lwi_vec3 world)
{
    float density;
    EXPECT(
        !lw_voxel_sample(p->voxel, (double[]){world.x, world.y, world.z}, 1, &density, NULL, NULL));
    return density < 0;
}

bool capsule_is_solid(const place *p, lwi_vec3 a, lwi_vec3 b, double radius, int points)
{
    enum {
        MOST = 4096
    };
    static double positions[MOST][3];
    static float densities[MOST];
    double length = lwi_length(lwi_sub(b, a)), c = 1, s = 0;
    lwi_vec3 axis = length > 0 ? lwi_unit(lwi_sub(b, a)) : V(0, 1, 0), u = lwi_any_across(axis);
    lwi_vec3 v = lwi_cross(axis, u);
    for (int i = 0; i < points; i++) {
        double along = lwi_lerp(-radius, length + radius, (double)i / (points - 1));
        double beyond = along - lwi_clamp(along, 0, length), was = c;
        double out = i % 16 == 8 ? 0 : sqrt(fmax(radius * radius - beyond * beyond, 0));
        c = -0.7373688780783197 * c - 0.6754902942615238 * s; /* The golden angle. */
        s = 0.6754902942615238 * was - 0.7373688780783197 * s;
        lwi_vec3_write(positions[i],
                       lwi_along(lwi_along(lwi_along(a, axis, along), u, out * c), v, out * s));
    }
    EXPECT(!lw_voxel_sample(p->voxel, (double *)positions, (size_t)points, densities, NULL, NULL));
    bool solid = false;
    for (int i = 0; i < points; i++)
        solid |= densities[i] < 0;
    return solid;
}

lw_voxel_hit shoot(const place *p, lwi_vec3 origin, lwi_vec3 direction, double length)
{
    lw_ray ray = {.length = length};
    lwi_vec3_write(ray.origin, origin);
    lwi_vec3_write(ray.direction, direction);
    lw_voxel_hit hit;
    EXPECT(!lw_voxel_cast_rays(p->voxel, &ray, 1, LW_QUERY_MATERIALS, &hit, NULL));
    return hit;
}

lw_voxel_hit sweep(const place *p, lwi_vec3 a, lwi_vec3 b, double radius, lwi_vec3 direction,
                   double length)
{
    lw_sweep shape = {{{a.x, a.y, a.z}, {b.x, b.y, b.z}}, radius, .length = length};
    lwi_vec3_write(shape.direction, direction);
    lw_voxel_hit hit;
    EXPECT(!lw_voxel_sweep(p->voxel, &shape, 1, LW_QUERY_MATERIALS, &hit, NULL));
    return hit;
}

lw_character stand(place *p, lwi_vec3 own)
{
    lw_character who = {0};
    lwi_vec3_write(who.position, to_world(p, own));
    walk(p, &who, V(0, 0, 0), 6);
    return who;
}

uint32_t walk(place *p, lw_character *who, lwi_vec3 velocity, int frames)
{
    uint32_t states = 0;
    double radius = p->build.radius;
    lwi_vec3_write(who->walk, turned(p->turn, velocity));
    for (int i = 0; i < frames; i++) {
        EXPECT(!lw_voxel_move(p->voxel, &p->build, p->colliders, p->collider_count, FRAME, who,
                              sizeof *who, 1, NULL));
        lwi_vec3 sole = lwi_vec3_read(who->position), up = lwi_voxel_up(p->voxel, sole);
        lwi_vec3 own = to_own(p, who->position);
        lwi_vec3 a = lwi_along(sole, up, radius), b = lwi_along(sole, up, p->build.height - radius);
        if (capsule_is_solid(p, a, b, 0.9 * radius, 96))
            EXPECT(p->grazes_allowed-- > 0 && !capsule_is_solid(p, a, b, radius / 2, 1024),
                   "in solid at %g %g %g", own.x, own.y, own.z);
        states |= who->state;
    }
    return states;
}

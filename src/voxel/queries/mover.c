/* A character's step: its speed, its jump and its fall, cut into strides. */
#include "voxel/queries/mover.h"

#include "core/desc.h"

/* Shares of the radius. */
#define LONGEST_STRIDE 0.5
#define SKIN (1.0 / 64)

/* Seconds: a fall is cut this finely, so that it lands at about the right moment. */
#define LONGEST_FALL (1.0 / 30)

/* Metres a second. Less is what rounding leaves of a fall into a cleft. */
#define LEAST_RISING 1e-3

/* A touch whose normal dips by more than this is a ceiling. */
#define CEILING_RISE (-0.5)

static const lw_mover_desc defaults = {.size = sizeof defaults,
                                       .radius = 0.35,
                                       .height = 1.8,
                                       .slope_limit = 50 * LWI_DEGREE,
                                       .step_height = 0.55,
                                       .gravity = 9.81,
                                       .fall_speed = 100};

static void note_touches(const lwi_mover *m, lw_character *who)
{
    for (const lwi_touch *t = m->stance.touches; t < m->stance.touches + m->stance.count; t++) {
        if (!lwi_is_touching(m, t))
            continue;
        if (t->role == LWI_WALL)
            who->state |=
                lwi_rise(m, t) < CEILING_RISE ? LW_CHARACTER_AT_CEILING : LW_CHARACTER_AT_WALL;
        bool known =
            t->contact.collider == LWI_THE_FIELD || who->touched_count == LW_MOVER_MAX_TOUCHED;
        for (uint32_t i = 0; i < who->touched_count; i++)
            known |= who->touched[i] == (uint32_t)t->contact.collider;
        if (!known)
            who->touched[who->touched_count++] = (uint32_t)t->contact.collider;
    }
}

/* What is left of a velocity after all that it runs into. */
static lwi_vec3 deflected(const lwi_mover *m, lwi_vec3 velocity)
{
    lwi_plane planes[LWI_MOST_CONTACTS + 1];
    uint32_t count = 0;
    for (const lwi_touch *t = m->stance.touches; t < m->stance.touches + m->stance.count; t++) {
        if (lwi_is_touching(m, t) && t->role == LWI_WALL)
            planes[count++] = (lwi_plane){t->contact.normal, 0};
    }
    lwi_projection found;
    return lwi_project(planes, count, velocity, &found) ? found.point : (lwi_vec3){0, 0, 0};
}

static const lwi_touch *standing_on(const lwi_mover *m, lwi_vec3 velocity)
{
    bool rising = lwi_dot(velocity, m->up) > LEAST_RISING;
    return rising ? NULL : lwi_support(m, &m->stance);
}

/* The mean of the speeds before and after makes a jump's height the same at any frame rate. */
static lw_status fly(lwi_mover *m, lwi_vec3 walk, lwi_vec3 *velocity, double seconds)
{
    double room = LWI_MAX(m->desc.fall_speed + lwi_dot(*velocity, m->up), 0);
    lwi_vec3 after = lwi_along(*velocity, m->up, -LWI_MIN(m->desc.gravity * seconds, room));
    LWI_TRY(lwi_stride_in_air(m, lwi_scale(walk, seconds),
                              lwi_scale(lwi_add(*velocity, after), seconds / 2)));
    *velocity = deflected(m, after);
    return LW_OK;
}

static lw_status travel(lwi_mover *m, lw_character *who, lwi_vec3 *velocity, double seconds)
{
    double longest = LONGEST_STRIDE * m->desc.radius;
    for (double left = seconds; left > 0;) {
        lwi_vec3 walk = lwi_across(lwi_vec3_read(who->walk), m->up), before = m->stance.sole;
        double speed = lwi_length(walk);
        bool standing = standing_on(m, *velocity);
        if (standing) {
            *velocity = (lwi_vec3){0, 0, 0};
            if (speed * seconds < 1e-6 * m->skin)
                break;
        } else {
            speed += lwi_length(*velocity) + m->desc.gravity * LWI_MIN(left, LONGEST_FALL) / 2;
            speed = LWI_MAX(speed, longest / LONGEST_FALL);
        }
        double span = left / LWI_MAX(ceil(speed * left / longest), 1);
        left -= span;
        LWI_TRY(standing ? lwi_stride_on_ground(m, lwi_scale(walk, span))
                         : fly(m, walk, velocity, span));
        m->up = lwi_voxel_up(m->voxel, m->stance.sole);
        note_touches(m, who);
        if (standing && lwi_length(lwi_sub(m->stance.sole, before)) == 0)
            break;
    }
    return LW_OK;
}

/* Feels where the character begins, and frees it if it must. */
static lw_status begin(lwi_mover *m, lw_character *who, lwi_vec3 *velocity)
{
    m->up = lwi_voxel_up(m->voxel, lwi_vec3_read(who->position));
    LWI_TRY(lwi_feel(m, lwi_vec3_read(who->position), &m->stance));
    if (!lwi_stance_is_free(m, &m->stance)) {
        bool far, overlaps = m->stance.touches[0].contact.gap < -m->skin;
        LWI_TRY(lwi_rescue(m, &far));
        m->up = lwi_voxel_up(m->voxel, m->stance.sole);
        if (far)
            *velocity = (lwi_vec3){0, 0, 0};
        if (!lwi_stance_is_free(m, &m->stance)) {
            who->state = LW_CHARACTER_STUCK;
            return LW_OK;
        }
        who->state = overlaps ? LW_CHARACTER_FREED : 0;
    }
    /* One that has just stepped onto a ledge has it at its side, and the sole still far below. */
    double reached = LWI_MAX(m->desc.step_height, m->desc.radius);
    bool resting = lwi_length(*velocity) == 0;
    LWI_TRY(lwi_find_footholds(m, &m->stance, lwi_along(m->stance.sole, m->up, reached),
                               resting ? 0 : LWI_FLIERS_LEDGE));
    return LW_OK;
}

static lw_status move(lwi_mover *m, lw_character *character, double seconds)
{
    lw_character who = {.ground_collider = -1};
    memcpy(who.position, character->position, sizeof who.position);
    memcpy(who.walk, character->walk, sizeof who.walk);
    lwi_vec3 velocity = lwi_vec3_read(character->velocity);
    LWI_TRY(begin(m, &who, &velocity));
    if (who.state != LW_CHARACTER_STUCK) {
        if (character->jump > 0 && standing_on(m, velocity))
            velocity = lwi_along(lwi_across(velocity, m->up), m->up, character->jump);
        m->balked = false;
        LWI_TRY(travel(m, &who, &velocity, seconds));
        who.state |= m->balked ? LW_CHARACTER_AT_WALL : 0;
        note_touches(m, &who);
        const lwi_touch *ground = standing_on(m, velocity);
        if (ground) {
            who.state |= LW_CHARACTER_GROUNDED;
            who.ground_collider = ground->contact.collider;
            lwi_vec3_hand_out(who.ground_normal, ground->top_normal);
            velocity = (lwi_vec3){0, 0, 0};
        }
    }
    lwi_vec3_hand_out(who.position, m->stance.sole);
    lwi_vec3_hand_out(who.velocity, velocity);
    for (int axis = 0; axis < 3; axis++)
        who.velocity[axis] = lwi_clamp(who.velocity[axis], -LW_MOVER_MAX_SPEED, LW_MOVER_MAX_SPEED);
    memcpy(character, &who, sizeof who);
    return LW_OK;
}

static lw_status check_desc(const lw_voxel *voxel, const lw_mover_desc *desc, lw_error *error)
{
    double size = voxel->desc.voxel_size;
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, 0, error));
    LWI_TRY(lwi_check_range("radius", desc->radius, size / 100, LW_QUERY_MAX_RADIUS * size, error));
    LWI_TRY(lwi_check_range("height", desc->height, 2 * desc->radius,
                            2 * desc->radius + LW_QUERY_MAX_AXIS * size, error));
    LWI_TRY(lwi_check_range("slope_limit", desc->slope_limit, 0, 1.4, error));
    LWI_TRY(
        lwi_check_range("step_height", desc->step_height, 0, desc->height - desc->radius, error));
    LWI_TRY(lwi_check_range("gravity", desc->gravity, 0, 10000, error));
    return lwi_check_range("fall_speed", desc->fall_speed, 0, LW_MOVER_MAX_SPEED, error);
}

static lw_status check_character(const lw_voxel *voxel, const lw_character *who, lw_error *error)
{
    LWI_TRY(lwi_check_position(voxel, "position", who->position, error));
    for (int axis = 0; axis < 3; axis++) {
        LWI_TRY(lwi_check_range("velocity", who->velocity[axis], -LW_MOVER_MAX_SPEED,
                                LW_MOVER_MAX_SPEED, error));
        LWI_TRY(lwi_check_range("walk", who->walk[axis], -LW_MOVER_MAX_SPEED, LW_MOVER_MAX_SPEED,
                                error));
    }
    return lwi_check_range("jump", who->jump, 0, LW_MOVER_MAX_SPEED, error);
}

static lw_character *character_at(lw_character *characters, size_t size, size_t index)
{
    return (lw_character *)(void *)((char *)characters + size * index);
}

void lw_mover_desc_init(lw_mover_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_voxel_move(const lw_voxel *voxel, const lw_mover_desc *desc,
                        const lw_collider *colliders, size_t collider_count, double seconds,
                        lw_character *characters, size_t size, size_t count, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    if (collider_count)
        LWI_REQUIRE(colliders, error);
    if (count)
        LWI_REQUIRE(characters, error);
    if (size < sizeof *characters || size % sizeof(double))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "size is %zu; it must be that of an lw_character",
                        size);
    lwi_mover m = {.voxel = voxel, .desc = defaults, .error = error};
    LWI_TRY(lwi_desc_read(&m.desc, sizeof m.desc, desc, "lw_mover_desc", error));
    LWI_TRY(check_desc(voxel, &m.desc, error));
    LWI_TRY(lwi_check_range("seconds", seconds, 0, 1, error));
    LWI_TRY(lwi_check_range("collider_count", (double)collider_count, 0, LW_MOVER_MAX_COLLIDERS,
                            error));
    for (size_t i = 0; i < collider_count; i++)
        LWI_TRY(lwi_check_collider(voxel, &colliders[i], error));
    for (size_t i = 0; i < count; i++)
        LWI_TRY(check_character(voxel, character_at(characters, size, i), error));

    m.colliders = (lwi_colliders){colliders, (uint32_t)collider_count, .box = LWI_NOWHERE};
    /* The allowance lets a slope of just the limit be walked, whatever its normal's rounding. */
    m.least_rise = lwi_cos(m.desc.slope_limit + 0.2 * LWI_DEGREE);
    m.skin = LWI_MAX(SKIN * m.desc.radius, 8 * lwi_contact_tolerance(voxel, m.desc.radius));
    m.reach = LONGEST_STRIDE * m.desc.radius;
    for (size_t i = 0; i < count; i++)
        LWI_TRY(move(&m, character_at(characters, size, i), seconds));
    return LW_OK;
}

#include "pilot.h"

#define EYE_HEIGHT 1.65  /* metres */
#define WALK_SPEED 2.2   /* m/s */
#define JUMP_SPEED 5.0   /* m/s */
#define HURRY 3.5        /* times as fast */
#define LEAST_FLYING 8.0 /* m/s; higher up, the eye covers its own height in a second */
#define INERTIA_SECONDS 0.2
#define STEEPEST (89.5 * DEGREE)
#define CLEARANCE 0.4    /* metres that a flier keeps from anything solid */
#define ROOF_HEIGHT 60.0 /* metres above the terrain, within which a flier may hit something */
#define FARTHEST 6e7     /* metres up */
#define MOST_TRUNKS 64

vec pilot_forward(const pilot *p, const realm *r)
{
    return vec_step(vec_scale(p->ahead, cos(p->pitch)), realm_compass(r, p->eye).up, sin(p->pitch));
}

void pilot_turn(pilot *p, const realm *r, double rightward, double upward)
{
    vec right = vec_cross(p->ahead, realm_compass(r, p->eye).up);
    p->ahead = vec_step(vec_scale(p->ahead, cos(rightward)), right, sin(rightward));
    p->pitch = within(p->pitch + upward, -STEEPEST, STEEPEST);
}

static void arrive(pilot *p, const realm *r, vec eye)
{
    p->eye = eye;
    p->ahead = vec_unit(vec_across(p->ahead, realm_compass(r, eye).up));
    p->height = realm_altitude(r, eye) - realm_altitude(r, realm_surface(r, eye));
}

static void take_vantage(pilot *p, const realm *r, vantage v)
{
    compass c = realm_compass(r, v.mark);
    vec forward = compass_direction(c, v.heading, v.pitch);
    vec eye = vec_step(v.mark, forward, -v.distance);
    double lowest = realm_altitude(r, realm_surface(r, eye)) + EYE_HEIGHT;
    if (realm_altitude(r, eye) < lowest) {
        eye = realm_lift(r, eye, lowest);
        forward = v.distance > 1 ? vec_unit(vec_sub(v.mark, eye)) : forward;
    }
    /* The top of the picture says which way is ahead, even when the eye looks straight down. */
    vec top = compass_direction(c, v.heading, v.pitch + HALF_TURN / 2);
    vec up = realm_compass(r, eye).up;
    p->ahead = vec_cross(up, vec_cross(forward, top));
    p->pitch = within(asin(within(vec_dot(forward, up), -1, 1)), -STEEPEST, STEEPEST);
    arrive(p, r, eye);
}

static vantage present_vantage(const pilot *p, const realm *r)
{
    double distance = greater(p->height, 1);
    vec forward = pilot_forward(p, r), mark = vec_step(p->eye, forward, distance);
    compass c = realm_compass(r, mark);
    vec ahead = vec_cross(c.up, vec_cross(p->ahead, realm_compass(r, p->eye).up));
    return (vantage){mark, distance, atan2(vec_dot(ahead, c.east), vec_dot(ahead, c.north)),
                     asin(within(vec_dot(forward, c.up), -1, 1))};
}

void pilot_go(pilot *p, const realm *r, vantage to, double seconds)
{
    p->walking = false;
    p->velocity = (vec){0, 0, 0};
    p->flown = 0;
    p->flight = seconds;
    p->to = to;
    if (seconds > 0)
        p->from = present_vantage(p, r);
    else
        take_vantage(p, r, to);
}

/* Distance changes by the same factor in each moment, which looks like an even pace. A long way
 * across is covered while the eye is high. */
static void glide(pilot *p, const realm *r)
{
    const vantage *a = &p->from, *b = &p->to;
    double t = smooth_step(0, p->flight, p->flown), from = log(a->distance + 1);
    double to = log(b->distance + 1), across = log(vec_distance(a->mark, b->mark) + 1);
    double hop = greater(across - greater(from, to), 0), bow = 4 * t * (1 - t);
    double lean = exp(within(from - to, -30, 30) * (1 - hop / (hop + 1)));
    double moved = fabs(lean - 1) > 1e-6 ? (1 - pow(lean, -t)) / (1 - 1 / lean) : t;
    moved = hop > 0 ? smooth_step(0.15, 0.85, moved) : moved;
    double altitude = realm_altitude(r, a->mark) * (1 - moved) + realm_altitude(r, b->mark) * moved;
    vantage v = {realm_lift(r, vec_mix(a->mark, b->mark, moved), altitude),
                 exp(from + (to - from) * t + (hop > 0 ? across - (from + to) / 2 : 0) * bow) - 1,
                 a->heading + remainder(b->heading - a->heading, 2 * HALF_TURN) * t,
                 a->pitch + (b->pitch - a->pitch) * t * t};
    v.pitch += hop > 0 ? (-60 * DEGREE - v.pitch) * bow : 0;
    take_vantage(p, r, v);
}

void pilot_walk(pilot *p, const realm *r, bool walking)
{
    p->walking = walking;
    p->flight = 0;
    if (!walking)
        return;
    vec ground = realm_surface(r, p->eye), up = realm_compass(r, p->eye).up;
    vec start = p->height > ROOF_HEIGHT ? vec_step(ground, up, ROOF_HEIGHT) : p->eye;
    lw_voxel_hit hit = {0};
    MUST(lw_voxel_ground_below(r->has.voxel, XYZ(start), 1, 4 * ROOF_HEIGHT, 0, &hit, &error));
    p->body = (lw_character){0};
    vec_put(p->body.position, hit.kind == LW_HIT_SURFACE ? vec_at(hit.position) : ground);
    arrive(p, r, vec_step(vec_at(p->body.position), up, EYE_HEIGHT));
}

static void walk(pilot *p, const realm *r, const woods *w, double seconds)
{
    vec up = realm_compass(r, p->eye).up, right = vec_cross(p->ahead, up);
    vec way = vec_unit(vec_step(vec_scale(p->ahead, p->wish.z), right, p->wish.x));
    lw_collider trunks[MOST_TRUNKS];
    size_t count = woods_colliders(w, vec_at(p->body.position), trunks, MOST_TRUNKS);
    vec_put(p->body.walk, vec_scale(way, WALK_SPEED * (p->hurrying ? HURRY : 1)));
    p->body.jump = p->wish.y > 0 ? JUMP_SPEED : 0;
    MUST(lw_voxel_move(r->has.voxel, NULL, trunks, count, seconds, &p->body, sizeof p->body, 1,
                       &error));
    /* The eye follows the feet up a step softly. */
    vec eye = vec_step(vec_at(p->body.position), up, EYE_HEIGHT);
    arrive(p, r, vec_step(eye, up, vec_dot(vec_sub(p->eye, eye), up) * exp(-seconds / 0.06)));
}

/* Slides along whatever is in the way. */
static vec unobstructed(const pilot *p, const realm *r, vec step)
{
    vec eye = p->eye;
    for (int slide = 0; slide < 3 && vec_length(step) > 1e-6; slide++) {
        lw_sweep sweep = {.radius = CLEARANCE, .length = vec_length(step)};
        lw_voxel_hit hit = {0};
        vec_put(sweep.ends[0], eye);
        vec_put(sweep.ends[1], eye);
        vec_put(sweep.direction, step);
        if (lw_voxel_sweep(r->has.voxel, &sweep, 1, 0, &hit, NULL) || hit.kind != LW_HIT_SURFACE)
            return vec_add(eye, step);
        double share = hit.distance / sweep.length;
        eye = vec_step(eye, step, share);
        step = vec_across(vec_scale(step, 1 - share), vec_at(hit.normal));
    }
    return eye;
}

static void fly(pilot *p, const realm *r, double seconds)
{
    vec up = realm_compass(r, p->eye).up, right = vec_cross(p->ahead, up);
    vec way = vec_step(vec_step(vec_scale(pilot_forward(p, r), p->wish.z), right, p->wish.x), up,
                       p->wish.y);
    double speed = greater(p->height, LEAST_FLYING) * (p->hurrying ? HURRY : 1);
    vec velocity = vec_mix(vec_scale(way, speed), p->velocity, exp(-seconds / INERTIA_SECONDS));
    vec step = vec_scale(velocity, seconds);
    vec eye = p->height < ROOF_HEIGHT + vec_length(step) ? unobstructed(p, r, step)
                                                         : vec_add(p->eye, step);
    arrive(p, r, realm_altitude(r, eye) > FARTHEST ? realm_lift(r, eye, FARTHEST) : eye);
}

void pilot_move(pilot *p, const realm *r, const woods *w, double seconds)
{
    vec before = p->eye;
    if (vec_length(p->wish) > 0 && p->flown < p->flight) {
        p->flight = 0;
        p->velocity = (vec){0, 0, 0};
    }
    bool guided = p->flown < p->flight;
    if (guided) {
        p->flown += seconds;
        glide(p, r);
    } else if (p->walking) {
        walk(p, r, w, seconds);
    } else {
        fly(p, r, seconds);
    }
    bool landed = guided && p->flown >= p->flight;
    p->velocity = vec_scale(vec_sub(p->eye, before), landed || seconds <= 0 ? 0 : 1 / seconds);
}

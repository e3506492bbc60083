#include "sight.h"

#define GRAIN_PERIOD 4096.0 /* metres; as in frame.glsl */
/* Bricks and furrows are laid out on a map that moves on when the eye has come this many metres,
 * or this share of a planet's radius. */
#define SURVEY_STEP 8192.0
#define SURVEY_SHARE 0.25

sight sight_toward(vec eye, vec forward, vec up, double spread_x, double spread_y)
{
    vec right = vec_unit(vec_cross(forward, up));
    return (sight){.eye = eye,
                   .forward = forward,
                   .right = right,
                   .above = vec_cross(right, forward),
                   .spread_x = spread_x,
                   .spread_y = spread_y,
                   .farthest = INFINITY,
                   .detail = 1};
}

static bool within_spread(double aside, double ahead, double spread, double radius)
{
    double beyond = fabs(aside) - ahead * spread;
    return beyond <= 0 || beyond * beyond <= radius * radius * (1 + spread * spread);
}

bool sight_sees(const sight *s, vec centre, double radius)
{
    vec offset = vec_sub(centre, s->eye);
    double squared = vec_dot(offset, offset), most = s->farthest + radius;
    double least = greater(s->nearest - radius, 0);
    if (squared > most * most || squared < least * least)
        return false;
    if (s->beam > 0) {
        offset = vec_sub(centre, s->centre);
        return fabs(vec_dot(offset, s->right)) < s->beam + radius &&
               fabs(vec_dot(offset, s->above)) < s->beam + radius;
    }
    double ahead = vec_dot(offset, s->forward);
    return within_spread(vec_dot(offset, s->right), ahead, s->spread_x, radius) &&
           within_spread(vec_dot(offset, s->above), ahead, s->spread_y, radius);
}

vec sight_ray(const sight *s, double x, double y)
{
    return vec_unit(
        vec_step(vec_step(s->forward, s->right, x * s->spread_x), s->above, y * s->spread_y));
}

bool sight_project(const sight *s, vec position, double *x, double *y)
{
    vec offset = vec_sub(position, s->eye);
    double ahead = vec_dot(offset, s->forward);
    if (ahead <= 0)
        return false;
    *x = vec_dot(offset, s->right) / (ahead * s->spread_x);
    *y = vec_dot(offset, s->above) / (ahead * s->spread_y);
    return fabs(*x) < 1 && fabs(*y) < 1;
}

void frame_ruler(float out[4], const sight *s, vec origin, vec axis)
{
    vec_put_floats(out, axis);
    out[3] = (float)vec_dot(vec_sub(s->eye, origin), axis);
}

static void survey(frame *f, const realm *r, const sight *s)
{
    static vec origin;
    double step =
        r->info.radius > 0 ? lesser(SURVEY_STEP, SURVEY_SHARE * r->info.radius) : SURVEY_STEP;
    if (vec_distance(origin, s->eye) > step || vec_length(origin) == 0)
        origin = s->eye;
    compass c = realm_compass(r, origin);
    frame_ruler(f->survey_east, s, origin, c.east);
    frame_ruler(f->survey_north, s, origin, c.north);
}

void frame_look(frame *f, const realm *r, const sight *s, int height)
{
    compass c = realm_compass(r, s->eye);
    vec_put_floats(f->right, s->right);
    vec_put_floats(f->above, s->above);
    vec_put_floats(f->forward, s->forward);
    vec_put_floats(f->up, c.up);
    vec_put_floats(f->east, c.east);
    vec_put_floats(f->north, c.north);
    vec_put_floats(f->eye_position, s->eye);
    vec_put_floats(f->eye_wrapped, (vec){fmod(s->eye.x, GRAIN_PERIOD), fmod(s->eye.y, GRAIN_PERIOD),
                                         fmod(s->eye.z, GRAIN_PERIOD)});
    f->spread_x = (float)s->spread_x;
    f->spread_y = (float)s->spread_y;
    f->nearest = (float)s->nearest;
    f->eye_altitude = (float)realm_altitude(r, s->eye);
    f->radius = (float)r->info.radius;
    f->pixel_angle = (float)(2 * s->spread_y / height);
    survey(f, r, s);
}

void frame_send(const frame *f)
{
    static GLuint block;
    if (!block)
        gl.GenBuffers(1, &block);
    gl.BindBufferBase(GL_UNIFORM_BUFFER, 0, block);
    gl.BufferData(GL_UNIFORM_BUFFER, sizeof *f, f, GL_STREAM_DRAW);
}

/* Where the camera stands and what it sees. */
#include "render.h"

compass compass_at(double radius, vec place)
{
    if (radius == 0)
        return (compass){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    vec up = vec_unit(place);
    vec east = up.x == 0 && up.z == 0 ? (vec){1, 0, 0} : vec_unit((vec){up.z, 0, -up.x});
    return (compass){east, vec_cross(up, east), up};
}

vec compass_direction(const compass *c, double heading, double pitch)
{
    vec level = vec_step(vec_scale(c->north, cos(heading)), c->east, sin(heading));
    return vec_step(vec_scale(level, cos(pitch)), c->up, sin(pitch));
}

vec at_altitude(double radius, vec place, double altitude)
{
    return radius > 0 ? vec_scale(vec_unit(place), radius + altitude)
                      : (vec){place.x, altitude, place.z};
}

double altitude_of(double radius, vec place)
{
    return radius > 0 ? vec_length(place) - radius : place.y;
}

void shot_aim(shot *s, double radius, double heading, double pitch)
{
    compass c = compass_at(radius, s->eye);
    s->forward = compass_direction(&c, heading, pitch);
    s->right = compass_direction(&c, heading + HALF_TURN / 2, 0);
    s->up = vec_cross(s->right, s->forward);
}

double shot_focal_length(const shot *s)
{
    return greater(s->width, s->height) / 2 / tan(s->field_of_view / 2);
}

bool shot_sees(const shot *s, vec centre, double radius)
{
    vec to = vec_sub(centre, s->eye);
    double ahead = vec_dot(to, s->forward), focal = shot_focal_length(s);
    double across = s->width / 2.0 / focal, down = s->height / 2.0 / focal;
    return fabs(vec_dot(to, s->right)) - ahead * across <= radius * hypot(1, across) &&
           fabs(vec_dot(to, s->up)) - ahead * down <= radius * hypot(1, down);
}

/* The shapes of people and birds. Each has +y up and faces +z. */
#include "scenery.h"

#define SIDES 10

/* As in figure.glsl. A vertex's material is its cloth plus CLOTHS times its limb. */
enum {
    SKIN,
    HAIR,
    COAT,
    HOSE,
    LEATHER,
    LINEN,
    FEATHER,
    CLOTHS = 8
};
enum {
    BODY,
    LEFT_LEG,
    RIGHT_LEG,
    LEFT_ARM,
    RIGHT_ARM,
    WING
};

/* A level ellipse, in metres, and the cloth from there to the next. */
typedef struct ring {
    double x, y, z, half_width, half_depth;
    int cloth;
} ring;

static const ring HEAD[] = {
    {0, 1.42, 0, 0.045, 0.045, SKIN},    {0, 1.50, 0.01, 0.048, 0.055, SKIN},
    {0, 1.53, 0.02, 0.07, 0.085, SKIN},  {0, 1.62, 0.015, 0.082, 0.095, SKIN},
    {0, 1.69, 0.01, 0.065, 0.075, SKIN}, {0, 1.71, 0.01, 0, 0, SKIN}};
static const ring HAT[] = {
    {0, 1.55, -0.04, 0.07, 0.06, HAIR},   {0, 1.66, -0.01, 0.092, 0.1, LEATHER},
    {0, 1.66, 0.01, 0.16, 0.17, LEATHER}, {0, 1.69, 0.01, 0.09, 0.1, LEATHER},
    {0, 1.77, 0.01, 0.07, 0.08, LEATHER}, {0, 1.78, 0.01, 0, 0, LEATHER}};
static const ring COIF[] = {{0, 1.38, -0.09, 0.05, 0.03, HAIR},
                            {0, 1.54, -0.05, 0.09, 0.075, LINEN},
                            {0, 1.66, -0.005, 0.098, 0.11, LINEN},
                            {0, 1.72, 0, 0.07, 0.08, LINEN},
                            {0, 1.74, 0, 0, 0, LINEN}};
static const ring TUNIC[] = {{0, 0.68, 0, 0.22, 0.16, COAT},  {0, 0.99, 0, 0.165, 0.12, LEATHER},
                             {0, 1.04, 0, 0.165, 0.12, COAT}, {0, 1.28, 0.01, 0.19, 0.13, COAT},
                             {0, 1.41, 0, 0.2, 0.095, LINEN}, {0, 1.46, 0, 0.04, 0.04, LINEN}};
static const ring GOWN[] = {{0, 0.13, 0, 0.28, 0.27, COAT},   {0, 0.86, 0, 0.2, 0.16, COAT},
                            {0, 1.04, 0, 0.135, 0.1, HOSE},   {0, 1.27, 0.02, 0.165, 0.135, LINEN},
                            {0, 1.41, 0, 0.18, 0.085, LINEN}, {0, 1.45, 0, 0.04, 0.04, LINEN}};
static const ring LEG[] = {
    {0.09, 0, 0.04, 0.05, 0.125, LEATHER},     {0.09, 0.05, 0.04, 0.05, 0.115, LEATHER},
    {0.09, 0.11, -0.01, 0.042, 0.05, LEATHER}, {0.09, 0.34, -0.01, 0.06, 0.065, HOSE},
    {0.09, 0.48, 0.01, 0.055, 0.06, HOSE},     {0.085, 0.88, 0, 0.08, 0.09, HOSE}};
static const ring ARM[] = {{0.25, 0.74, 0.06, 0, 0, SKIN},
                           {0.25, 0.79, 0.055, 0.028, 0.04, SKIN},
                           {0.25, 0.87, 0.04, 0.028, 0.03, COAT},
                           {0.25, 0.88, 0.04, 0.042, 0.045, COAT},
                           {0.245, 1.12, -0.02, 0.048, 0.052, COAT},
                           {0.205, 1.37, 0, 0.058, 0.062, COAT},
                           {0.17, 1.43, 0, 0, 0, COAT}};

static vec outward(int side)
{
    double angle = 2 * HALF_TURN * side / SIDES;
    return (vec){sin(angle), 0, cos(angle)};
}

static vec on_ring(const ring *r, int side, double mirror)
{
    vec out = outward(side);
    return (vec){mirror * r->x + r->half_width * out.x, r->y, r->z + r->half_depth * out.z};
}

/* Rounds the shading of a quad from side to side, and keeps its slope. */
static void round_quad(lw_vertex *corners, int side)
{
    static const int STEPS[6] = {0, 1, 1, 0, 1, 0};
    double rise = fabsf(corners[0].normal[1]) > fabsf(corners[3].normal[1]) ? corners[0].normal[1]
                                                                            : corners[3].normal[1];
    for (int k = 0; k < 6; k++) {
        vec level = vec_scale(outward(side + STEPS[k]), sqrt(greater(1 - rise * rise, 0)));
        vec_put_floats(corners[k].normal, (vec){level.x, rise, level.z});
    }
}

static void turn(soup *s, const ring *rings, size_t count, int limb)
{
    double mirror = limb == RIGHT_LEG || limb == RIGHT_ARM ? -1 : 1;
    for (const ring *r = rings; r + 1 < rings + count; r++) {
        for (int side = 0; side < SIDES; side++) {
            soup_quad(s, on_ring(r, side, mirror), on_ring(r, side + 1, mirror),
                      on_ring(r + 1, side + 1, mirror), on_ring(r + 1, side, mirror),
                      r->cloth + CLOTHS * limb);
            round_quad(s->items + s->count - 6, side);
        }
    }
}

#define TURN(s, rings, limb) turn(s, rings, COUNT_OF(rings), limb)

model figure_of_person(bool gowned)
{
    soup s = {0};
    TURN(&s, HEAD, BODY);
    if (gowned) {
        TURN(&s, COIF, BODY);
        TURN(&s, GOWN, BODY);
    } else {
        TURN(&s, HAT, BODY);
        TURN(&s, TUNIC, BODY);
    }
    TURN(&s, LEG, LEFT_LEG);
    TURN(&s, LEG, RIGHT_LEG);
    TURN(&s, ARM, LEFT_ARM);
    TURN(&s, ARM, RIGHT_ARM);
    return model_of_soup(&s, (vec){0, 0, 0});
}

model figure_of_bird(void)
{
    soup s = {0};
    vec beak = {0, 0, 0.26}, rump = {0, 0, -0.16};
    for (int side = -1; side <= 1; side += 2) {
        vec shoulder = {0.04 * side, 0, 0.1}, hip = {0.04 * side, 0, -0.08};
        vec wrist = {0.27 * side, 0, 0.14}, elbow = {0.27 * side, 0, -0.05};
        soup_quad(&s, shoulder, wrist, elbow, hip, FEATHER + CLOTHS * WING);
        soup_triangle(&s, wrist, (vec){0.56 * side, 0, -0.08}, elbow, FEATHER + CLOTHS * WING);
        soup_quad(&s, beak, shoulder, hip, rump, FEATHER);
        soup_triangle(&s, beak, (vec){0, 0.055 * side, 0.05}, rump, FEATHER);
    }
    soup_triangle(&s, (vec){0, 0, -0.08}, (vec){0.08, 0, -0.3}, (vec){-0.08, 0, -0.3}, FEATHER);
    return model_of_soup(&s, (vec){0, 0, 0});
}

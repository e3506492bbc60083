/* What a border between two plates does, as profiles across it.
 *
 * Where they close, the less buoyant plate dives: a trench, then a range or an arc on the other,
 * or a broad range and a plateau if both are continents. Where they part, a rift opens into an
 * ocean whose floor is older the farther it has come. Widths are radians, and near Earth's. */
#include "planet/land.h"

#include "core/random.h"

/* How much of the crust's field is the plate's own buoyancy. */
#define PLATE_CRUST 0.62

/* Millions of years in which floor moves a radian from a ridge that opens at a speed of 1. */
#define SPREADING_TIME 230.0

/* The length of a ridge between transform faults, and the most by which they shift it. */
#define RIDGE_SEGMENT 0.075
#define TRANSFORM_SHIFT 0.06

typedef struct border {
    const lwi_plate *lower, *upper; /* The upper is the more buoyant. */
    uint64_t key;
    double across;  /* Radians from the border, positive on the upper plate. */
    double closing; /* The speed at which the plates meet; negative if they part. */
    double breadth;
    double vigour, scallop; /* Noise. */
} border;

static void converge(const border *at, double share, lwi_tectonics *sum)
{
    double force = share * lwi_smoothstep(0, 0.7, at->closing);
    double x = at->across / at->breadth + 0.16 * fabs(at->scallop) - 0.035;
    double height = force * lwi_clamp(0.85 + 1.5 * at->vigour, 0.15, 1.3);
    if (at->lower->buoyancy > 0) {
        double back = 0.07 + 0.2 * lwi_uniform(at->key, 0) * lwi_smoothstep(-0.3, 0.3, at->vigour);
        sum->range += height * (lwi_bell((x - 0.02) / 0.06) + 0.5 * lwi_bell((x - back) / 0.045));
        sum->plateau += force * lwi_smoothstep(0.3, 1.1, at->closing) *
                        lwi_smoothstep(-0.01, 0.05, x) *
                        lwi_smoothstep(back + 0.05, back - 0.03, x);
        sum->foreland += force * lwi_bell((x + 0.08) / 0.08);
        sum->crust += force * 0.5 * lwi_bell((x - 0.06) / 0.28);
        sum->trench += force * 0.5 * lwi_bell((x + 0.03) / 0.025);
        sum->arc += force * 0.3 * lwi_bell((x - 0.02) / 0.04);
        return;
    }
    sum->trench += force * lwi_bell(x / 0.028);
    sum->arc += force * lwi_bell((x - 0.05) / 0.04);
    if (at->upper->buoyancy > 0) {
        double back = 0.115 + 0.14 * at->vigour;
        sum->range += height * (0.8 * lwi_bell((x - 0.065) / 0.05) +
                                0.45 * lwi_bell((x - back - 0.02) / 0.045));
        sum->plateau +=
            force * 0.45 * lwi_smoothstep(0, 0.3, at->vigour) * lwi_bell((x - 0.11) / 0.09);
        sum->foreland += force * lwi_bell((x - 0.27) / 0.12);
        sum->crust +=
            force * (0.55 * lwi_bell((x - 0.1) / 0.11) - 0.7 * lwi_bell((x + 0.03) / 0.08));
    } else {
        sum->range += height * 0.5 * lwi_bell((x - 0.055) / 0.05);
        sum->crust += force * 0.3 * lwi_bell((x - 0.06) / 0.07);
    }
}

/* How far transform faults have moved the ridge, at a distance along it. */
static double transform_shift(const border *at, double along)
{
    double segments = along / (RIDGE_SEGMENT * at->breadth), whole = floor(segments);
    uint64_t index = (uint64_t)(int64_t)lwi_clamp(whole, -1e15, 1e15);
    double shift = lwi_lerp(lwi_uniform(~at->key, index), lwi_uniform(~at->key, index + 1),
                            lwi_smoothstep(0.75, 1, segments - whole));
    return TRANSFORM_SHIFT * at->breadth * (shift - 0.5);
}

/* Returns the age of the floor. */
static double diverge(const border *at, double along, double share, lwi_tectonics *sum)
{
    double opening = lwi_smoothstep(0, 0.45, -at->closing), force = share * opening;
    double x = at->across / at->breadth, maturity = lwi_uniform(at->key, 1);
    sum->crust -= force * (0.5 + 1.3 * maturity) * lwi_bell(x / (0.1 + 0.3 * maturity));
    sum->rift += force * lwi_bell(x / 0.02);
    sum->shoulder += force * lwi_bell(x / 0.11);
    double age = SPREADING_TIME * fabs(at->across + transform_shift(at, along)) /
                 (at->breadth * (0.7 - 0.3 * at->closing));
    return LWI_MIN(age, LWI_OLDEST_FLOOR);
}

void lwi_add_border(const lwi_plates *plates, const lwi_near_plate *a, const lwi_near_plate *b,
                    const lwi_land_batch *batch, uint32_t i, double share, lwi_tectonics *sum)
{
    const lwi_near_plate *upper = a->plate->buoyancy > b->plate->buoyancy ? a : b;
    const lwi_near_plate *lower = upper == a ? b : a;
    lwi_vec3 place = batch->warped[i], normal = lwi_sub(upper->centre, lower->centre);
    double shortness = 1 / sqrt(lwi_dot(normal, normal) + 0.02 * plates->spacing * plates->spacing);
    lwi_vec3 approach =
        lwi_sub(lwi_plate_velocity(lower->plate, place), lwi_plate_velocity(upper->plate, place));
    border at = {
        .lower = lower->plate,
        .upper = upper->plate,
        .key = lwi_draw(~plates->key, lower->plate->index * LW_MAX_PLATES + upper->plate->index),
        .across = 0.5 * (lower->distance - upper->distance) * shortness,
        /* Where a plate wraps round to meet itself there is no border. */
        .closing = a->plate->index == b->plate->index ? 0 : lwi_dot(approach, normal) * shortness,
        .breadth = plates->breadth,
        .vigour = batch->field[LWI_FIELD_VIGOUR][i],
        .scallop = batch->field[LWI_FIELD_SCALLOP][i],
    };
    /* A continent ends at a trench, but thins out slowly towards any other border. */
    double margin = at.breadth * lwi_lerp(0.3, 0.1, lwi_smoothstep(0, 0.7, at.closing));
    sum->crust += share * PLATE_CRUST *
                  lwi_lerp(at.lower->buoyancy, at.upper->buoyancy,
                           lwi_smoothstep(-margin, margin, at.across));
    double age = 0.55 * LWI_OLDEST_FLOOR;
    if (at.closing > 0) {
        converge(&at, share, sum);
    } else if (at.closing < 0) {
        lwi_vec3 strike = lwi_cross(lwi_sub(at.upper->lobes[0], at.lower->lobes[0]),
                                    lwi_land_up(plates->space, place));
        double along = lwi_dot(lwi_sub(place, at.lower->lobes[0]), lwi_unit(strike));
        age = lwi_lerp(age, diverge(&at, along, share, sum), lwi_smoothstep(0, 0.45, -at.closing));
    }
    sum->floor_age += share * age;
}

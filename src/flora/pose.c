/* How a plant stands: its scale, turn, tilt, variants, offset and copies, all drawn from its id. */
#include "flora/search.h"

#include "core/random.h"

/* So that a tilt drawn in a square stays within the circle of the species' own. */
#define HALF_ROOT_TWO 0.7071

static lwi_vec3 mixed(lwi_vec3 a, double of_a, lwi_vec3 b, double of_b)
{
    return lwi_add(lwi_scale(a, of_a), lwi_scale(b, of_b));
}

typedef struct quaternion {
    lwi_vec3 axis;
    double w;
} quaternion;

static quaternion product(quaternion a, quaternion b)
{
    return (quaternion){lwi_add(mixed(a.axis, b.w, b.axis, a.w), lwi_cross(a.axis, b.axis)),
                        a.w * b.w - lwi_dot(a.axis, b.axis)};
}

/* The shortest turn from a unit vector to another vector; for opposites, half a turn about `pivot`.
 * It is not of length 1. */
static quaternion arc(lwi_vec3 from, lwi_vec3 to, lwi_vec3 pivot)
{
    double length = lwi_length(to), w = length + lwi_dot(from, to);
    return w > 1e-12 * length ? (quaternion){lwi_cross(from, to), w} : (quaternion){pivot, 0};
}

static lwi_vec3 turned_by(quaternion turn, lwi_vec3 vector)
{
    quaternion back = {lwi_scale(turn.axis, -1), turn.w};
    return product(product(turn, (quaternion){vector, 0}), back).axis;
}

/* Turned about its own axis, stood upright, faced away from its host, and then tilted. */
static void orient(const lwi_species *species, const lwi_level_frame *frame, const lwi_site *site,
                   lwi_vec3 away, lw_flora_plant *plant)
{
    uint64_t draw = lwi_draw(plant->id, LWI_DRAW_TILT);
    double t = lwi_small_tangent(species->desc.turn * (2 * lwi_third_of(draw, 2) - 1) / 4);
    quaternion turn = {{0, 2 * t, 0}, 1 - t * t};
    quaternion upright = {{0, 0, 0}, 1};
    if (frame->up.y < 1) {
        upright = arc((lwi_vec3){0, 1, 0}, frame->up, (lwi_vec3){1, 0, 0});
        turn = product(upright, turn);
    }
    if (lwi_dot(away, away) > 1e-12) {
        lwi_vec3 front = turned_by(upright, (lwi_vec3){0, 0, 1});
        lwi_vec3 level = mixed(away, 1, frame->up, -lwi_dot(away, frame->up));
        turn = product(arc(lwi_unit(front), level, frame->up), turn);
    }
    double share = species->desc.slope_tilt, lean = HALF_ROOT_TWO * species->lean;
    lwi_vec3 tilt = mixed(frame->across, lean * (2 * lwi_third_of(draw, 0) - 1), frame->along,
                          lean * (2 * lwi_third_of(draw, 1) - 1));
    lwi_vec3 axis = lwi_add(mixed(frame->up, 1 - share, site->normal, share), tilt);
    turn = product(arc(frame->up, axis, frame->across), turn);
    double scale = 1 / sqrt(lwi_dot(turn.axis, turn.axis) + turn.w * turn.w);
    plant->rotation[0] = lwi_tidy(turn.axis.x * scale);
    plant->rotation[1] = lwi_tidy(turn.axis.y * scale);
    plant->rotation[2] = lwi_tidy(turn.axis.z * scale);
    plant->rotation[3] = lwi_tidy(turn.w * scale);
}

double lwi_plant_scale(const lwi_species *species, uint64_t id)
{
    return (float)lwi_lerp(species->desc.scale[0], species->desc.scale[1],
                           lwi_uniform(id, LWI_DRAW_SCALE));
}

void lwi_pose_plant(const lw_flora *flora, const lwi_site *site, lwi_vec3 away,
                    lw_flora_plant *plant)
{
    const lwi_species *species = &flora->content->species[plant->species];
    const uint32_t *variants = species->desc.variants;
    lwi_level_frame frame = lwi_level_frame_at(&flora->datum, site->root);
    orient(species, &frame, site, away, plant);
    memcpy(plant->position, &site->root, sizeof plant->position);
    plant->scale = (float)lwi_plant_scale(species, plant->id);
    plant->phase = (float)lwi_third_of(lwi_draw(plant->id, LWI_DRAW_PHASE), 0);
    uint64_t draw = lwi_draw(plant->id, LWI_DRAW_VARIANTS);
    for (int part = 0; part < LW_FLORA_PARTS; part++) {
        int drawn = variants[part] ? part : LW_TREE_TRUNK;
        plant->variant[part] = (uint8_t)(lwi_third_of(draw, drawn) * variants[drawn]);
    }
}

double lwi_plant_lift(const lwi_species *species, const lwi_site *site, double scale, double shift)
{
    if ((species->desc.flags & LW_FLORA_FLOATS) && site->water != LW_WATER_NONE)
        return -site->above_water;
    return shift -
           LWI_MIN(site->slope, 1) * (1 - species->desc.slope_tilt) * species->footing * scale;
}

lwi_vec3 lwi_plant_turn(const float rotation[4], lwi_vec3 vector)
{
    lwi_vec3 axis = {rotation[0], rotation[1], rotation[2]},
             twice = lwi_scale(lwi_cross(axis, vector), 2);
    return lwi_add(mixed(vector, 1, twice, rotation[3]), lwi_cross(axis, twice));
}

bool lwi_list_add(const lw_flora *flora, lw_flora_stand *list, const lw_flora_plant *plant,
                  double lift)
{
    const lw_flora_species_desc *desc = &flora->content->species[plant->species].desc;
    uint32_t repeats =
        desc->repeats ? lwi_below(plant->id, LWI_DRAW_REPEATS, desc->repeats + 1) : 0;
    if (!LWI_LIST_ROOM(list->context, list->found, list->found.count + repeats + 1))
        return false;
    uint64_t draw = lwi_draw(plant->id, LWI_DRAW_OFFSET);
    double offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] =
            lwi_lerp(desc->min_offset[axis], desc->max_offset[axis], lwi_third_of(draw, axis));
    lwi_vec3 root = lwi_vec3_at(plant->position), up = lwi_datum_up(&flora->datum, root);
    for (uint32_t repeat = 0; repeat <= repeats; repeat++) {
        lwi_vec3 own = mixed(lwi_vec3_at(offset), 1, lwi_vec3_at(desc->repeat_step), repeat);
        lwi_vec3 move = mixed(lwi_plant_turn(plant->rotation, own), plant->scale, up, lift);
        lw_flora_plant *copy = &list->found.at[list->found.count++];
        *copy = *plant;
        copy->repeat = (uint8_t)repeat;
        for (int axis = 0; axis < 3; axis++) {
            copy->to_root[axis] = lwi_tidy(-(axis == 0 ? move.x : axis == 1 ? move.y : move.z));
            copy->position[axis] -= copy->to_root[axis];
        }
    }
    return true;
}

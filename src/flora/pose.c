/* How a plant stands: its scale, turn, tilt, variants, offset and copies, all drawn from its id. */
#include "flora/search.h"

#include "core/random.h"

/* So that a tilt drawn in a square stays within the circle of the species' own. */
#define HALF_ROOT_TWO 0.7071

static lwi_vec3 mixed(lwi_vec3 a, double of_a, lwi_vec3 b, double of_b)
{
    return lwi_add(lwi_scale(a, of_a), lwi_scale(b, of_b));
}

/* The turn that takes the world's axes to these, which are square to each other (Shepperd 1978). */
static void quaternion_of(lwi_vec3 x, lwi_vec3 y, lwi_vec3 z, float out[4])
{
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    double scale = 0.5 / sqrt(rows[best][best]);
    for (int i = 0; i < 4; i++)
        out[i] = lwi_tidy(rows[best][i] * scale);
}

static void orient(const lwi_species *species, const lwi_level_frame *frame, const lwi_site *site,
                   lwi_vec3 away, lw_flora_plant *plant)
{
    uint64_t draw = lwi_draw(plant->id, LWI_DRAW_TILT);
    double share = species->desc.slope_tilt, lean = HALF_ROOT_TWO * species->lean;
    lwi_vec3 tilt = mixed(frame->across, lean * (2 * lwi_third_of(draw, 0) - 1), frame->along,
                          lean * (2 * lwi_third_of(draw, 1) - 1));
    lwi_vec3 axis = lwi_unit(lwi_add(mixed(frame->up, 1 - share, site->normal, share), tilt));
    lwi_vec3 side = lwi_cross(axis, away);
    if (lwi_dot(side, side) < 1e-20)
        side = lwi_cross(axis, frame->along);
    side = lwi_dot(side, side) < 1e-20 ? frame->across : lwi_unit(side);
    double angle = species->desc.turn * (2 * lwi_third_of(draw, 2) - 1);
    lwi_vec3 front = mixed(lwi_cross(side, axis), lwi_cos(angle), side, lwi_sin(angle));
    quaternion_of(lwi_cross(axis, front), axis, front, plant->rotation);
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

bool lwi_list_add(const lw_flora *flora, lw_flora_list *list, const lw_flora_plant *plant,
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
            lwi_lerp(desc->least_offset[axis], desc->most_offset[axis], lwi_third_of(draw, axis));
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

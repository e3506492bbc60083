/* Light under the canopy. A crown is an ellipsoid of even foliage, which dims a ray by the length
 * of its chord (Beer and Lambert). */
#include "flora/search.h"

#define RAY_LENGTH 200.0
#define LEAST_HEIGHT 2.0

/* Positions share one search while they are within so many metres of the first. */
#define RUN_RADIUS 48.0

/* Where a species gives no trunk height, its crown begins at this share of its height. */
static const double usual_bare_shares[] = {[LW_TREE_BROADLEAF] = 0.3,
                                           [LW_TREE_EVERGREEN] = 0.15,
                                           [LW_TREE_GIANT] = 0.6,
                                           [LW_TREE_PALM] = 0.7,
                                           [LW_TREE_CACTUS] = 0};

/* In a crown's own space it is the unit ball. */
typedef struct crown {
    lwi_vec3 centre, axis;
    double per_radius, per_half_height, reach;
    double depth; /* Optical, along a diameter. */
} crown;

typedef struct lighting {
    const lw_flora *flora;
    lw_flora_stand *list;
    LWI_LIST_OF(crown) crowns;
    lw_error *error;
} lighting;

static bool casts_shade(const lw_flora_species_desc *desc)
{
    return desc->shade > 0 && desc->height >= LEAST_HEIGHT;
}

static crown crown_of(const lw_flora_species_desc *desc, const lw_flora_plant *plant)
{
    double bare =
        desc->trunk_height > 0 ? desc->trunk_height : usual_bare_shares[desc->form] * desc->height;
    double half = plant->scale * (desc->height - bare) / 2,
           radius = plant->scale * desc->crown_radius;
    lwi_vec3 axis = lwi_plant_turn(plant->rotation, (lwi_vec3){0, 1, 0});
    return (crown){
        lwi_add(lwi_vec3_at(plant->position), lwi_scale(axis, plant->scale * bare + half)),
        axis,
        1 / radius,
        1 / half,
        LWI_MAX(radius, half),
        -lwi_log(1 - desc->shade)};
}

static lwi_vec3 into_crown(const crown *leaves, lwi_vec3 vector)
{
    double along = lwi_dot(vector, leaves->axis) * (leaves->per_half_height - leaves->per_radius);
    return lwi_add(lwi_scale(vector, leaves->per_radius), lwi_scale(leaves->axis, along));
}

static double depth_through(const crown *leaves, lwi_vec3 from, lwi_vec3 toward)
{
    lwi_vec3 offset = lwi_sub(from, leaves->centre), aside = lwi_cross(offset, toward);
    if (lwi_dot(aside, aside) > leaves->reach * leaves->reach)
        return 0;
    lwi_vec3 start = into_crown(leaves, offset), way = into_crown(leaves, toward);
    double rate = lwi_length(way), middle = -lwi_dot(start, way) / rate;
    double square = 1 - lwi_dot(start, start) + middle * middle;
    if (!(square > 0))
        return 0;
    double chord =
        LWI_MIN(middle + sqrt(square), RAY_LENGTH * rate) - LWI_MAX(middle - sqrt(square), 0);
    return leaves->depth * LWI_MAX(chord, 0) / 2;
}

/* Metres from its root that a plant's crown may reach sideways. */
static double spread_of(const lwi_species *species, double scale)
{
    const lw_flora_species_desc *desc = &species->desc;
    double moved = lwi_length(lwi_vec3_at(desc->min_offset)) +
                   lwi_length(lwi_vec3_at(desc->max_offset)) +
                   desc->repeats * lwi_length(lwi_vec3_at(desc->repeat_step));
    return scale * (desc->crown_radius + moved +
                    desc->height * LWI_MIN(species->lean + desc->slope_tilt, 1));
}

/* Finds the crowns over a ball about `first`, swept along the ray. */
static lw_status find_crowns(lighting *job, lwi_vec3 first, double radius, lwi_vec3 toward)
{
    const lw_flora *flora = job->flora;
    lwi_search search;
    lwi_search_begin(&search, flora, job->list, job->error);
    double spread = 0;
    for (uint32_t i = 0; i < flora->content->species_count; i++) {
        const lwi_species *species = &flora->content->species[i];
        search.wanted[i] = casts_shade(&species->desc);
        double own = search.wanted[i] ? spread_of(species, species->desc.scale[1]) : 0;
        spread = LWI_MAX(spread, own);
    }
    lwi_vec3 last = lwi_add(first, lwi_scale(toward, RAY_LENGTH));
    lw_box box = lwi_box_about(first, radius + spread), far = lwi_box_about(last, radius + spread);
    lwi_box_include(&box, far.least, far.most);
    search.rect_count = lwi_rects_of_box(&flora->datum, &box, search.rects);
    LWI_TRY(lwi_search_run(&search));
    size_t count = job->crowns.count = job->list->plants.count;
    if (!LWI_LIST_ROOM(flora->context, job->crowns, count))
        return lwi_fail_memory(job->error);
    for (size_t i = 0; i < count; i++) {
        const lw_flora_plant *plant = &job->list->plants.at[i];
        job->crowns.at[i] = crown_of(&flora->content->species[plant->species].desc, plant);
    }
    return LW_OK;
}

static lw_status light_all(lighting *job, const double *positions, size_t count,
                           const double *toward, float *light)
{
    const lwi_datum *datum = &job->flora->datum;
    for (size_t first = 0, end; first < count; first = end) {
        lwi_vec3 start = lwi_vec3_at(positions + 3 * first);
        double radius = 0;
        for (end = first + 1; end < count; end++) {
            double away = lwi_length(lwi_sub(lwi_vec3_at(positions + 3 * end), start));
            if (away > RUN_RADIUS)
                break;
            radius = LWI_MAX(radius, away);
        }
        lwi_vec3 way = toward ? lwi_unit(lwi_vec3_at(toward)) : (lwi_vec3){0, 0, 0};
        LWI_TRY(find_crowns(job, start, radius, way));
        for (size_t i = first; i < end; i++) {
            lwi_vec3 from = lwi_vec3_at(positions + 3 * i),
                     ray = toward ? way : lwi_datum_up(datum, from);
            /* Summed as whole numbers, so that the order of the crowns does not matter. */
            int64_t depth = 0;
            for (size_t k = 0; k < job->crowns.count; k++)
                depth += (int64_t)(depth_through(&job->crowns.at[k], from, ray) * 0x1p32);
            light[i] = lwi_tidy(lwi_exp((double)-depth * 0x1p-32));
        }
    }
    return LW_OK;
}

lw_status lw_flora_light(const lw_flora *flora, const double *positions, size_t count,
                         const double *toward, float *light, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (toward)
        LWI_TRY(lwi_check_range("the length of toward", lwi_length(lwi_vec3_at(toward)), 1e-100,
                                1e100, error));
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(positions, error);
    LWI_REQUIRE(light, error);
    for (size_t i = 0; i < count; i++)
        LWI_TRY(lwi_flora_check_position("a position", positions + 3 * i, error));
    lighting job = {.flora = flora, .error = error};
    LWI_TRY(lw_flora_stand_create(flora->context, &job.list, error));
    lw_status status = light_all(&job, positions, count, toward, light);
    lw_flora_stand_destroy(job.list);
    lwi_free(job.crowns.at);
    return status;
}

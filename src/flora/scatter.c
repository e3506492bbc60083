/* Scattering by throwing darts: each lands at random, and stays if it has room. */
#include "flora/search.h"

#include "core/desc.h"
#include "core/random.h"

#define MOST_PLANTS 65536
#define MOST_RADIUS 250
#define DARTS_A_PLANT 30
#define LEAST_BIN 2.0 /* Metres. */
#define MOST_BINS_ACROSS 256

static const lw_flora_scatter_desc defaults = {
    .size = sizeof defaults, .count = 10, .radius = 10, .reach = 100};

/* A plant that is there already, or has just landed. */
typedef struct neighbour {
    lwi_vec3 foot;
    float scale;
    uint32_t species;
    uint32_t next; /* One more than the next in its bin, or 0. */
} neighbour;

typedef struct scattering {
    lw_flora *flora;
    const lw_flora_scatter_desc *desc;
    lw_flora_stand *list;
    lw_error *error;
    lwi_vec3 centre; /* On the datum. */
    lwi_level_frame frame;
    double sights[LW_FLORA_MAX_SPECIES]; /* Metres: each one's widest spacing. */
    double half_side, bin;
    uint32_t across, *bins;
    neighbour *neighbours;
    uint32_t *hosts; /* The neighbours that others can ring. */
    lwi_mark *marks;
    uint32_t neighbour_count, host_count, mark_count;
} scattering;

static uint32_t bin_along(const scattering *job, lwi_vec3 foot, lwi_vec3 axis, double shift)
{
    double along = lwi_dot(lwi_sub(foot, job->centre), axis) + shift + job->half_side;
    return (uint32_t)lwi_clamp(along / job->bin, 0, job->across - 1);
}

static void add_neighbour(scattering *job, const lw_flora_plant *plant)
{
    lwi_vec3 foot = lwi_datum_foot(&job->flora->datum, lwi_plant_root(plant));
    uint32_t *bin = &job->bins[bin_along(job, foot, job->frame.along, 0) * job->across +
                               bin_along(job, foot, job->frame.across, 0)];
    if (job->flora->content->species[plant->species].ring > 0)
        job->hosts[job->host_count++] = job->neighbour_count;
    job->neighbours[job->neighbour_count] = (neighbour){foot, plant->scale, plant->species, *bin};
    *bin = ++job->neighbour_count;
}

static bool has_room(const scattering *job, uint32_t species, lwi_vec3 foot)
{
    double sight = job->sights[species];
    uint32_t left = bin_along(job, foot, job->frame.across, -sight),
             right = bin_along(job, foot, job->frame.across, sight);
    uint32_t last = bin_along(job, foot, job->frame.along, sight);
    for (uint32_t row = bin_along(job, foot, job->frame.along, -sight); row <= last; row++) {
        for (uint32_t bin = row * job->across + left; bin <= row * job->across + right; bin++) {
            for (uint32_t at = job->bins[bin]; at; at = job->neighbours[at - 1].next) {
                const neighbour *other = &job->neighbours[at - 1];
                if (lwi_length(lwi_sub(other->foot, foot)) <
                    lwi_least_spacing(job->flora->content, species, other->species))
                    return false;
            }
        }
    }
    return true;
}

/* Where a dart lands; false if that is outside the disc, or it finds no host. */
static bool aim(const scattering *job, const lwi_species *species, uint64_t key, lwi_vec3 *foot,
                lwi_vec3 *away)
{
    const lwi_datum *datum = &job->flora->datum;
    double radius = job->desc->radius;
    *away = (lwi_vec3){0, 0, 0};
    if (!species->has_hosts) {
        double distance = radius * sqrt(lwi_uniform(key, 1));
        *foot = lwi_ring_point(datum, job->centre, distance,
                               &(lw_flora_spacing){.least = 1, .most = 1}, lwi_draw(key, 2));
        return true;
    }
    const neighbour *host =
        job->host_count ? &job->neighbours[job->hosts[lwi_below(key, 1, job->host_count)]] : NULL;
    for (uint32_t i = 0; host && i < species->desc.spacing_count; i++) {
        if (species->others[i] != host->species || species->desc.spacings[i].most == 0)
            continue;
        *foot = lwi_ring_point(datum, host->foot, host->scale, &species->desc.spacings[i],
                               lwi_draw(key, 2));
        *away = lwi_sub(*foot, host->foot);
        return lwi_length(lwi_sub(*foot, job->centre)) <= radius;
    }
    return false;
}

static lw_status find_site(const scattering *job, lwi_vec3 foot, lwi_site *site, bool *found)
{
    const lw_flora *flora = job->flora;
    double level = lwi_datum_altitude(&flora->datum, lwi_vec3_at(job->desc->centre)),
           reach = job->desc->reach;
    if (!flora->voxel) {
        lwi_survey_room *room = &job->list->room;
        room->feet[0] = foot;
        flora->terrain->kernels->heights(flora->terrain, (const double *)&foot, 1, 0,
                                         room->altitudes);
        lwi_survey_sites(flora, room, 1);
        *site = room->sites[0];
        *found = fabs(room->altitudes[0] - level) <= reach;
        return LW_OK;
    }
    lwi_vec3 above = lwi_datum_lift(&flora->datum, foot, level + reach);
    lw_voxel_hit hit;
    LWI_TRY(lw_voxel_ground_below(flora->voxel, (const double *)&above, 1, 2 * reach, 0, &hit,
                                  job->error));
    *found = hit.kind == LW_HIT_SURFACE;
    *site = (lwi_site){.root = lwi_vec3_at(hit.position), .normal = lwi_vec3_at(hit.normal)};
    lwi_vec3 up = lwi_datum_up(&flora->datum, foot);
    double altitude = lwi_datum_altitude(&flora->datum, site->root),
           rise = lwi_dot(site->normal, up);
    site->slope = lwi_length(lwi_cross(site->normal, up)) / LWI_MAX(rise, 1e-3);
    lwi_survey_water(flora, &foot, &altitude, 1, site);
    return LW_OK;
}

static lw_status throw_dart(scattering *job, uint64_t key)
{
    const lw_flora *flora = job->flora;
    uint32_t index = job->desc->species[lwi_below(key, 0, job->desc->species_count)];
    const lwi_species *species = &flora->content->species[index];
    lwi_vec3 foot, away;
    lwi_site site;
    bool found = aim(job, species, key, &foot, &away) && has_room(job, index, foot);
    if (found)
        LWI_TRY(find_site(job, foot, &site, &found));
    if (!found || !(lwi_uniform(key, 3) < lwi_site_suits(species, &site)))
        return LW_OK;
    lwi_mark *mark = &job->marks[job->mark_count++];
    *mark = (lwi_mark){
        .id = lwi_mark_id(LWI_ID_PLACED_PLANT, flora->marks.serial + job->mark_count), .lives = 1};
    lw_flora_plant *plant = &mark->as.plant;
    *plant = (lw_flora_plant){.id = mark->id,
                              .key = job->desc->key,
                              .species = (uint16_t)index,
                              .flags = LW_FLORA_PLACED};
    lwi_pose_plant(flora, &site, away, plant);
    if ((species->desc.flags & LW_FLORA_FLOATS) && site.water != LW_WATER_NONE) {
        lwi_vec3 surface =
            lwi_add(site.root, lwi_scale(lwi_datum_up(&flora->datum, foot), -site.above_water));
        memcpy(plant->position, &surface, sizeof surface);
        plant->flags |= LW_FLORA_FIXED;
    }
    add_neighbour(job, plant);
    return LW_OK;
}

static lw_status find_neighbours(scattering *job, lwi_scratch *scratch)
{
    const lw_flora *flora = job->flora;
    lwi_search search;
    lwi_search_begin(&search, flora, job->list, job->error);
    double margin = flora->content->widest_ring;
    for (uint32_t a = 0; a < flora->content->species_count; a++) {
        search.wanted[a] = true;
        for (uint32_t b = 0; b < flora->content->species_count; b++)
            job->sights[a] = LWI_MAX(job->sights[a], lwi_least_spacing(flora->content, a, b));
    }
    for (uint32_t i = 0; i < job->desc->species_count; i++)
        margin = LWI_MAX(margin, job->sights[job->desc->species[i]]);
    job->half_side = job->desc->radius + margin;
    job->bin = LWI_MAX(2 * job->half_side / MOST_BINS_ACROSS, LEAST_BIN);
    job->across = (uint32_t)(2 * job->half_side / job->bin) + 1;
    search.rect_count = lwi_rects_of_ball(&flora->datum, job->centre, job->half_side, search.rects);
    LWI_TRY(lwi_search_run(&search));
    size_t most = job->list->plants.count + job->desc->count;
    job->bins = lwi_scratch_zero(scratch, (size_t)job->across * job->across, sizeof *job->bins);
    job->neighbours = lwi_scratch_alloc(scratch, most, sizeof *job->neighbours);
    job->hosts = lwi_scratch_alloc(scratch, most, sizeof *job->hosts);
    job->marks = lwi_scratch_alloc(scratch, job->desc->count, sizeof *job->marks);
    if (scratch->failed)
        return lwi_fail_memory(job->error);
    for (size_t i = 0; i < job->list->plants.count; i++) {
        if (job->list->plants.at[i].repeat == 0)
            add_neighbour(job, &job->list->plants.at[i]);
    }
    return LW_OK;
}

static lw_status scatter(scattering *job, lwi_scratch *scratch)
{
    job->centre = lwi_datum_foot(&job->flora->datum, lwi_vec3_at(job->desc->centre));
    job->frame = lwi_level_frame_at(&job->flora->datum, job->centre);
    LWI_TRY(find_neighbours(job, scratch));
    uint64_t key = lwi_key(job->flora->seed, job->desc->seed);
    for (uint32_t dart = 0;
         dart < DARTS_A_PLANT * job->desc->count && job->mark_count < job->desc->count; dart++)
        LWI_TRY(throw_dart(job, lwi_draw(key, dart)));
    job->list->found.count = 0;
    for (uint32_t i = 0; i < job->mark_count; i++) {
        if (!lwi_list_add(job->flora, job->list, &job->marks[i].as.plant, 0))
            return lwi_fail_memory(job->error);
    }
    LWI_TRY(lwi_list_finish(job->list, job->error));
    return lwi_flora_commit(job->flora, job->marks, job->mark_count, job->error);
}

static lw_status check(const lw_flora *flora, const lw_flora_scatter_desc *desc, lw_error *error)
{
    const uint32_t *species = desc->species;
    LWI_TRY(lwi_check_range("count", desc->count, 0, MOST_PLANTS, error));
    LWI_TRY(lwi_flora_check_position("centre", desc->centre, error));
    LWI_TRY(lwi_check_range("radius", desc->radius, 0, MOST_RADIUS, error));
    LWI_TRY(lwi_check_range("reach", desc->reach, 0.01, 1e4, error));
    LWI_TRY(lwi_check_range("species_count", desc->species_count, 1, LW_FLORA_MAX_SPECIES, error));
    LWI_REQUIRE(species, error);
    for (uint32_t i = 0; i < desc->species_count; i++)
        LWI_TRY(lwi_flora_check_species(flora, species[i], error));
    if (desc->reserved || desc->reserved_pointer)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "reserved fields must be 0");
    return LW_OK;
}

void lw_flora_scatter_desc_init(lw_flora_scatter_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_flora_scatter(lw_flora *flora, const lw_flora_scatter_desc *desc,
                           lw_flora_stand *stand, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    lw_flora_scatter_desc read = defaults;
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_flora_scatter_desc", error));
    LWI_TRY(check(flora, &read, error));
    scattering job = {.flora = flora, .desc = &read, .list = stand, .error = error};
    if (!stand)
        LWI_TRY(lw_flora_stand_create(flora->context, &job.list, error));
    lwi_scratch scratch = {.context = flora->context};
    lw_status status = scatter(&job, &scratch);
    lwi_scratch_free(&scratch);
    if (status != LW_OK)
        job.list->plants.count = 0;
    if (!stand)
        lw_flora_stand_destroy(job.list);
    return status;
}

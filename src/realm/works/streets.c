/* Streets and squares, as overlays. They only paint, so the plans' heights stay true. */
#include "realm/works/works.h"
#include "terrain/features/internal.h"
#include "terrain/terrain.h"

#include <stdio.h>

/* People, from which a town paves its square, its main streets and its lanes. */
#define PAVES_SQUARE 800
#define PAVES_MAINS 2500
#define PAVES_LANES 10000

/* Metres. */
#define WIDEST_SQUARE 16.0 /* From its middle. */
#define VERGE 1.5

typedef struct overlay_name {
    char text[32];
} overlay_name;

typedef struct paving {
    const lw_realm *realm;
    lw_overlay_desc *overlays;
    overlay_name *names;
    lwi_vec3 *points;
    uint32_t *next;  /* The street that goes on from each, or 0. */
    uint32_t *tails; /* By corner: one more than a street that ends there and has none, or 0. */
    size_t count, point_count;
} paving;

/* The square comes after the streets. */
static overlay_name name_of(uint32_t town, size_t street)
{
    overlay_name name;
    snprintf(name.text, sizeof name.text, "realm street %u.%u", (unsigned)town, (unsigned)street);
    return name;
}

static void add_point(paving *job, const double *position)
{
    job->points[job->point_count++] = lwi_vec3_at(position);
    job->overlays[job->count - 1].point_count++;
}

static void start_overlay(paving *job, overlay_name name, double width, bool paved)
{
    lw_overlay_desc *overlay = &job->overlays[job->count];
    job->names[job->count] = name;
    lw_overlay_desc_init(overlay, sizeof *overlay);
    overlay->flags = LW_OVERLAY_PAINT;
    overlay->priority = paved ? 2 : 1;
    overlay->width = width;
    overlay->shoulder = VERGE;
    overlay->name = job->names[job->count++].text;
    overlay->material = paved ? "paving" : "road";
    overlay->points = (const double *)(job->points + job->point_count);
}

static double square_radius(const lw_realm *realm, uint32_t town)
{
    const lw_structure_plan *plan = realm->towns[town].plan;
    double radius = WIDEST_SQUARE;
    for (uint32_t i = 0; i < plan->plot_count; i++) {
        const lw_structure_plot *plot = &plan->plots[i];
        lwi_vec3 gap = lwi_sub(lwi_vec3_at(plan->info.centre), lwi_vec3_at(plot->position));
        if (plot->use == LW_STRUCTURE_USE_LAMP ||
            lwi_length(gap) > radius + plot->width + plot->depth)
            continue;
        lwi_footprint base = lwi_works_footprint(realm, town, i);
        double x = LWI_MAX(fabs(lwi_dot(gap, base.across)) - base.half_width, 0);
        double z = LWI_MAX(fabs(lwi_dot(gap, base.front)) - base.half_depth, 0);
        radius = LWI_MIN(radius, sqrt(x * x + z * z));
    }
    return LWI_MAX(radius, 1);
}

/* Streets of one sort that run on from each other share an overlay. */
static void pave_town(paving *job, uint32_t town)
{
    const lw_structure_plan *plan = job->realm->towns[town].plan;
    const lw_structure_street *streets = plan->streets;
    uint32_t people = job->realm->towns[town].facts.population;
    memset(job->tails, 0, plan->info.corner_count * sizeof *job->tails);
    for (uint32_t i = 0; i < plan->street_count; i++) {
        uint32_t *tail = &job->tails[streets[i].corners[0]];
        job->next[i] = 0;
        if (*tail && streets[*tail - 1].road == streets[i].road) {
            job->next[*tail - 1] = i;
            *tail = 0;
        }
        job->tails[streets[i].corners[1]] = i + 1;
    }
    for (uint32_t i = 0; i < plan->street_count; i++) {
        if (job->next[i] == LWI_NO_INDEX)
            continue;
        start_overlay(job, name_of(town, i), streets[i].width,
                      people >= (streets[i].road ? PAVES_MAINS : PAVES_LANES));
        add_point(job, streets[i].ends[0]);
        uint32_t street = i;
        do {
            add_point(job, streets[street].ends[1]);
            uint32_t next = job->next[street];
            job->next[street] = LWI_NO_INDEX;
            street = next;
        } while (street);
    }
    start_overlay(job, name_of(town, plan->street_count), 2 * square_radius(job->realm, town),
                  people >= PAVES_SQUARE);
    add_point(job, plan->info.centre);
    add_point(job, plan->info.centre);
}

static bool has_streets(const lwi_realm_town *town)
{
    return town->plan && lwi_works_is_tended(&town->facts);
}

lw_status lwi_works_lay_streets(lw_realm *realm, uint32_t first, lw_error *error)
{
    size_t total = 0, most = 0;
    for (uint32_t town = first; town < realm->town_ids.used; town++) {
        size_t count =
            has_streets(&realm->towns[town]) ? realm->towns[town].plan->street_count + 1 : 0;
        total += count;
        most = LWI_MAX(most, count);
    }
    lwi_scratch scratch = {.context = realm->context};
    paving job = {.realm = realm};
    job.overlays = lwi_scratch_alloc(&scratch, total, sizeof *job.overlays);
    job.names = lwi_scratch_alloc(&scratch, total, sizeof *job.names);
    job.points = lwi_scratch_alloc(&scratch, total, 2 * sizeof *job.points);
    job.next = lwi_scratch_alloc(&scratch, most, sizeof *job.next);
    job.tails = lwi_scratch_alloc(&scratch, most, sizeof *job.tails);
    for (uint32_t town = first; town < realm->town_ids.used && !scratch.failed; town++) {
        if (has_streets(&realm->towns[town]))
            pave_town(&job, town);
    }
    lw_status status = scratch.failed ? lwi_fail_memory(error)
                                      : lw_terrain_set_overlays(realm->terrain, job.overlays,
                                                                job.count, NULL, error);
    lwi_scratch_free(&scratch);
    return status;
}

void lwi_works_drop_streets(lw_realm *realm, uint32_t town)
{
    const lw_structure_plan *plan = realm->towns[town].plan;
    for (size_t i = 0; plan && i <= plan->street_count; i++) {
        overlay_name name = name_of(town, i);
        lwi_overlays_drop(&realm->terrain->features->overlays, name.text);
    }
}

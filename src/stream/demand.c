/* What the viewers ask of a chunk, and how soon. */
#include "stream/scene.h"

/* Seconds ahead of a viewer at which the work is centred: a few steps' time. */
#define LOOKAHEAD 0.5
/* Detail that a viewer passes in fewer seconds than this counts for less, so that one who outruns
 * the work gets an even coarser view. */
#define BLUR 0.25
/* A sample of a step's jobs, since they are judged under the lock. */
#define JOBS_JUDGED 16
#define DIAGONAL 1.7321 /* Of a cube of side 1, rounded up. */

/* Metres. Half of a finest chunk is added to a distance, so that among the chunks that hold a
 * viewer the larger comes first. */
static double least_distance(const lwi_scene *scene)
{
    return scene->field.desc.voxel_size * LW_CHUNK_SIDE / 2;
}

lwi_verdict lwi_judge(lwi_scene *scene, const lwi_twig *twig, size_t count)
{
    lwi_viewer *viewers = scene->viewers.at;
    double side = lwi_twig_side(scene, twig);
    lwi_verdict out = {0};
    bool covered = false; /* One that was kept sees all of it. */
    for (size_t i = 0; i < count; i++) {
        const lw_voxel_view_desc *view = &viewers[i].view;
        lwi_demand own = lwi_view_demand(view, &twig->chunk, side);
        out.seen |= own.seen;
        out.split |= own.split;
        if (own.split)
            out.need = LWI_MAX(out.need, side / (own.nearest + least_distance(scene)));
        if (!own.split && (covered || !own.seen))
            continue;
        covered |= own.nearest + DIAGONAL * side < view->distance;
        if (i != out.viewers) {
            lwi_viewer other = viewers[out.viewers];
            viewers[out.viewers] = viewers[i];
            viewers[i] = other;
        }
        out.viewers++;
    }
    out.passing = out.split && side > 2 * scene->farthest;
    out.held_back = out.split && !out.passing && out.need <= scene->bar;
    out.split &= !out.held_back;
    return out;
}

/* For a viewer at rest it is about 1 where a chunk is only just worth splitting. */
double lwi_turn_to_split(const lwi_scene *scene, const lwi_twig *twig, size_t count)
{
    double side = lwi_twig_side(scene, twig), soonest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const lwi_viewer *viewer = &scene->viewers.at[i];
        double ahead[3], square = 0;
        for (int axis = 0; axis < 3; axis++) {
            ahead[axis] = viewer->view.position[axis] + LOOKAHEAD * viewer->velocity[axis];
            square += viewer->velocity[axis] * viewer->velocity[axis];
        }
        double distance = (lwi_chunk_distance(&twig->chunk, side, ahead) +
                           lwi_chunk_distance(&twig->chunk, side, viewer->view.position)) /
                              2 +
                          BLUR * sqrt(square) + least_distance(scene);
        soonest = LWI_MIN(soonest, distance / (viewer->view.split * side));
    }
    return soonest;
}

/* Likewise 1 where it is only just worth merging, and less the longer that is overdue. */
double lwi_turn_to_merge(const lwi_scene *scene, const lwi_twig *twig, size_t count)
{
    double side = lwi_twig_side(scene, twig), latest = 0;
    for (size_t i = 0; i < count; i++) {
        const lw_voxel_view_desc *view = &scene->viewers.at[i].view;
        double distance = lwi_chunk_distance(&twig->chunk, side, view->position);
        latest = LWI_MAX(latest, view->split * side / (distance + least_distance(scene)));
    }
    return LWI_MIN(latest, 1);
}

static lwi_demand demand_of(const lwi_scene *scene, const lwi_viewers *viewers,
                            const lwi_twig *twig)
{
    lwi_demand out = {0};
    for (size_t i = 0; i < viewers->count && !(out.seen && out.split); i++) {
        lwi_demand own =
            lwi_view_demand(&viewers->at[i].view, &twig->chunk, lwi_twig_side(scene, twig));
        out.seen |= own.seen;
        out.split |= own.split;
    }
    return out;
}

bool lwi_step_is_wanted(const lwi_scene *scene, const lwi_viewers *viewers)
{
    const lwi_step *step = &scene->step;
    size_t wished = 0, seen = 0, jobs = LWI_MIN(step->jobs.count, JOBS_JUDGED);
    /* A merge may be for want of memory or of surface, so a viewer's nearness does not end it. */
    for (const lwi_wish *wish = step->wishes; wish < step->wishes + step->wish_count; wish++)
        wished += wish->aim == LWI_TO_MERGE || demand_of(scene, viewers, wish->twig).split;
    for (size_t i = 0; i < jobs; i++)
        seen += demand_of(scene, viewers, step->jobs.at[i * (step->jobs.count / jobs)].twig).seen;
    return 2 * wished >= step->wish_count && 2 * seen >= jobs;
}

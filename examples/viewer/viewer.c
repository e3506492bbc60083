#include "viewer.h"

/* A clock that is faster than the world can be run gives way after this many seconds a frame. */
#define LIVING_SECONDS 0.03
#define LIVING_STEP 2e6 /* game microseconds between looks at that */

sight viewer_sight(const viewer *v)
{
    const pilot *p = &v->pilot;
    double spread = tan(v->zoom / 2);
    sight s = sight_toward(p->eye, pilot_forward(p, &v->realm), realm_compass(&v->realm, p->eye).up,
                           spread * v->width / v->height, spread);
    s.detail = v->settings.detail;
    return s;
}

static moment moment_of(viewer *v, bool thorough)
{
    const pilot *p = &v->pilot;
    return (moment){.realm = &v->realm,
                    .eye = p->eye,
                    .forward = pilot_forward(p, &v->realm),
                    .velocity = p->velocity,
                    .height = p->height,
                    .seconds = v->seconds,
                    .detail = v->settings.detail,
                    .thorough = thorough};
}

/* Adds the time since `*since` to a system's, and starts the next from now. */
static void charge(viewer *v, int system, double *since)
{
    double now = platform_seconds();
    v->timings.spent[system] += now - *since;
    *since = now;
}

void viewer_step(viewer *v, double seconds)
{
    double until = v->settings.script ? INFINITY : platform_seconds() + LIVING_SECONDS;
    int64_t left = (int64_t)(seconds * v->speed * MICROSECONDS);
    v->seconds += seconds;
    pilot_move(&v->pilot, &v->realm, v->scenery.woods, seconds);
    while (left > 0 && platform_seconds() < until) {
        int64_t span = (int64_t)lesser((double)left, LIVING_STEP);
        realm_advance(&v->realm, span);
        left -= span;
    }
    moment m = moment_of(v, false);
    crowd_update(v->scenery.crowd, &m);
}

void viewer_draw(viewer *v, bool thorough)
{
    SDL_GL_GetDrawableSize(v->window, &v->width, &v->height);
    v->width += v->width == 0;
    v->height += v->height == 0;
    moment m = moment_of(v, thorough);
    sight from = viewer_sight(v);
    double since = platform_seconds();
    land_update(v->scenery.land, &m);
    charge(v, TIME_STREAM, &since);
    scenery_prepare(&v->scenery, &m);
    charge(v, TIME_SCENERY, &since);
    painter_paint(&v->painter, &v->scenery, &m, &from, v->width, v->height,
                  (int)v->settings.samples);
    charge(v, TIME_DRAWING, &since);
    timings_count(v, thorough);
    hud_draw(v->hud, v);
}

void viewer_show(viewer *v)
{
    double since = platform_seconds();
    SDL_GL_SwapWindow(v->window);
    charge(v, TIME_DRAWING, &since);
}

/* Where a frame's time goes. */
#include <stdio.h>

#include "viewer.h"

#define PERIOD 0.5 /* seconds over which they are averaged */

static const char *const NAMES[TIME_COUNT] = {"Economy", "News",   "Souls",   "Works",
                                              "Fluids",  "Stream", "Scenery", "Drawing"};

void timings_count(viewer *v, bool now)
{
    timings *t = &v->timings;
    double seconds = platform_seconds() - t->began;
    t->frames++;
    if (seconds < PERIOD && !now)
        return;
    lw_realm_timings living = {0};
    MUST(lw_realm_get_timings(v->realm.handle, &living, sizeof living));
    MUST(lw_realm_set_timing(v->realm.handle, 1));
    t->spent[TIME_ECONOMY] = living.economy;
    t->spent[TIME_NEWS] = living.news;
    t->spent[TIME_SOULS] = living.souls;
    t->spent[TIME_WORKS] = living.ground;
    t->spent[TIME_FLUIDS] = living.fluids;
    int length =
        snprintf(t->text, sizeof t->text, "#A frame\t%.1f ms\n", 1000 * seconds / t->frames);
    for (int i = 0; i < TIME_COUNT; i++) {
        length += snprintf(t->text + length, sizeof t->text - (size_t)length, "%s\t%.2f\n",
                           NAMES[i], 1000 * t->spent[i] / t->frames);
        t->spent[i] = 0;
    }
    lw_stream_info stream = land_info(v->scenery.land);
    snprintf(t->text + length, sizeof t->text - (size_t)length,
             "#Held\nPeople\t%zu\nMeshes\t%.0f MB\nBacklog\t%u", crowd_count(v->scenery.crowd),
             (double)stream.shown_bytes / 1e6, stream.backlog);
    t->began += seconds;
    t->frames = 0;
}

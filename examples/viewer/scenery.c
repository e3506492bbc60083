#include "scenery.h"

#define SWAY_PERIOD 1024.0 /* seconds; every motion in the shaders repeats after it */

void scenery_create(scenery *s, const realm *r)
{
    textures_create(r);
    s->woods = woods_create(r);
    s->land = land_create(r, s->woods);
    s->buildings = buildings_create(r);
    s->lamps = lamps_create();
    s->crowd = crowd_create();
    s->birds = birds_create();
    s->heavens = heavens_create(r);
    s->clouds = clouds_create();
    s->overlay = overlay_create(r);
}

void scenery_destroy(scenery *s)
{
    overlay_destroy(s->overlay);
    clouds_destroy(s->clouds);
    heavens_destroy(s->heavens);
    birds_destroy(s->birds);
    crowd_destroy(s->crowd);
    lamps_destroy(s->lamps);
    buildings_destroy(s->buildings);
    land_destroy(s->land);
    woods_destroy(s->woods);
}

void scenery_prepare(scenery *s, const moment *m)
{
    frame *f = &s->frame;
    f->seconds = (float)fmod(m->seconds, SWAY_PERIOD);
    woods_update(s->woods, m);
    buildings_update(s->buildings, m);
    heavens_update(s->heavens, m, f);
    clouds_update(s->clouds, m, f);
    overlay_update(s->overlay, m);
    lamps_update(s->lamps, s->buildings, m, f->darkness > 0);
    birds_update(s->birds, m, f->darkness < 1);
}

/* What hides most goes first. */
void scenery_draw_solids(const scenery *s, const sight *from)
{
    gl.Enable(GL_CULL_FACE);
    buildings_draw(s->buildings, from);
    gl.Disable(GL_CULL_FACE);
    woods_draw(s->woods, from);
    land_draw(s->land, from);
    /* Nothing in a flat moves. */
    if (from->nearest == 0) {
        crowd_draw(s->crowd, from);
        birds_draw(s->birds, from);
    }
}

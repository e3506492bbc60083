#include "painter.h"

void painter_create(painter *p)
{
    p->light = program_load("light", false);
    p->clouds = program_load("vapour", false);
    p->air = program_load("air", false);
    p->develop = program_load("develop", false);
    p->smooth = program_load("smooth", false);
}

static void copy(const target *from, const target *to, GLbitfield what)
{
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from->frame);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to->frame);
    gl.BlitFramebuffer(0, 0, to->width, to->height, 0, 0, to->width, to->height, what, GL_NEAREST);
}

static void draw_solids(const easel *e, const scenery *s, const sight *from)
{
    target_use(&e->solids);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    scenery_draw_solids(s, from);
}

static void light_solids(const painter *p, const easel *e, const scenery *s, const sight *from)
{
    float nearest[NEAR_LAMPS][4];
    lamps_nearest(s->lamps, from, nearest);
    target_use(&e->dry);
    texture_bind(UNIT_ALBEDO, e->solids.colours[0]);
    texture_bind(UNIT_NORMAL, e->solids.colours[1]);
    texture_bind(UNIT_DEPTH, e->solids.depth);
    program_use(p->light, false);
    program_set(p->light, false, nearest[0], NEAR_LAMPS);
    gl_cover(p->light);
}

static void draw_water(const easel *e, const scenery *s, const sight *from)
{
    copy(&e->solids, &e->lit, GL_DEPTH_BUFFER_BIT);
    copy(&e->dry, &e->lit, GL_COLOR_BUFFER_BIT);
    target_use(&e->lit);
    texture_bind(UNIT_SOURCE, e->dry.colours[0]);
    land_draw_water(s->land, from);
}

static void test_depth(bool on, const sight *from)
{
    (on ? gl.Enable : gl.Disable)(GL_DEPTH_TEST);
    (on && from->nearest > 0 ? gl.Enable : gl.Disable)(GL_CLIP_DISTANCE0);
}

void painter_light(const painter *p, easel *e, scenery *s, const realm *r, const sight *from,
                   int width, int height)
{
    target_fit(&e->solids, width, height, GL_RGBA8, GL_RGBA16F, true);
    target_fit(&e->lit, width, height, GL_RGBA16F, 0, true);
    target_fit(&e->dry, width, height, GL_RGBA16F, 0, false);
    frame_look(&s->frame, r, from, height);
    clouds_place(s->clouds, from, &s->frame);
    overlay_place(s->overlay, from, &s->frame);
    shadows_place(&p->shadows, from, &s->frame);
    frame_send(&s->frame);
    test_depth(true, from);
    draw_solids(e, s, from);
    test_depth(false, from);
    light_solids(p, e, s, from);
    test_depth(true, from);
    draw_water(e, s, from);
    test_depth(false, from);
}

static void pass(const program *p, const target *into, texture_unit unit, GLuint from)
{
    target_use(into);
    texture_bind(unit, from);
    gl_cover(p);
}

static void add_air(const painter *p, const scenery *s, const sight *from)
{
    pass(p->clouds, &p->vapour, UNIT_DEPTH, p->easel.lit.depth);
    texture_bind(UNIT_VAPOUR, p->vapour.colours[0]);
    pass(p->air, &p->aired, UNIT_SOURCE, p->easel.lit.colours[0]);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_DST_ALPHA, GL_ONE);
    heavens_draw_stars(s->heavens);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    lamps_draw(s->lamps, from);
    clouds_draw_rain(s->clouds, from);
    gl.Disable(GL_BLEND);
}

void painter_paint(painter *p, scenery *s, const moment *m, const sight *from, int width,
                   int height, int samples)
{
    int fine_width = width * samples, fine_height = height * samples;
    target_fit(&p->vapour, (width + 1) / 2 * samples, (height + 1) / 2 * samples, GL_RGBA16F, 0,
               false);
    target_fit(&p->aired, fine_width, fine_height, GL_RGBA16F, 0, false);
    target_fit(&p->developed, fine_width, fine_height, GL_RGBA8, 0, false);
    shadows_cast(&p->shadows, s, m, from);
    sight real = *from;
    if (p->backdrop)
        real.farthest = backdrop_update(p->backdrop, p, s, m, height);
    painter_light(p, &p->easel, s, m->realm, &real, fine_width, fine_height);
    if (real.farthest < from->farthest)
        backdrop_draw(p->backdrop, &real);
    add_air(p, s, from);
    pass(p->develop, &p->developed, UNIT_SOURCE, p->aired.colours[0]);
    pass(p->smooth, &(target){.width = width, .height = height}, UNIT_SOURCE,
         p->developed.colours[0]);
}

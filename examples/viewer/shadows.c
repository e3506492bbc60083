/* Shadows of the sun or the moon, in four beams of growing width about what the eye looks at. */
#include "painter.h"

#define USUAL_SIDE 1536  /* texels across a beam */
#define CEILING 6000.0   /* metres above the ground, from which no shadow can be seen */
#define LEAST_TURN 0.002 /* radians. Beams that turned in every frame would shimmer. */

/* Half of each beam's width: in metres, and at least so many times the eye's height. */
static const double WIDTHS[CASCADES] = {16, 70, 330, 1700};
static const double HEIGHTS[CASCADES] = {0.7, 1.6, 3.5, 8};

static void fit_map(shadows *sh, int side)
{
    if (sh->map.frame)
        return;
    target_fit(&sh->map, 2 * side, 2 * side, 0, 0, true);
    texture_bind(UNIT_SOURCE, 0);
    texture_bind(UNIT_SHADOWS, sh->map.depth);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
}

/* Moves a point along an axis onto a whole texel, so that shadows hold still as the eye moves. */
static vec snap(vec point, vec axis, double texel)
{
    return vec_step(point, axis, -remainder(vec_dot(point, axis), texel));
}

static sight beam_of(const shadows *sh, const moment *m, const sight *from, int index)
{
    vec aside = fabs(sh->direction.y) < 0.9 ? (vec){0, 1, 0} : (vec){1, 0, 0};
    sight beam = sight_toward(from->eye, vec_scale(sh->direction, -1), aside, 1, 1);
    double width = greater(WIDTHS[index], HEIGHTS[index] * m->height);
    beam.beam = exp2(ceil(3 * log2(width)) / 3);
    beam.detail = from->detail;
    beam.farthest = 3 * beam.beam + 150;
    double texel = 4 * beam.beam / sh->map.width;
    vec centre = vec_step(from->eye, from->forward, 0.7 * beam.beam);
    beam.centre = snap(snap(centre, beam.right, texel), beam.above, texel);
    return beam;
}

void shadows_place(const shadows *sh, const sight *from, frame *f)
{
    f->cascade_count = (float)sh->count;
    f->shadow_side = (float)sh->map.width / 2;
    vec_put_floats(f->beam_right, sh->beams[0].right);
    vec_put_floats(f->beam_above, sh->beams[0].above);
    for (int i = 0; i < sh->count; i++) {
        vec_put_floats(f->beams[i], vec_sub(sh->beams[i].centre, from->eye));
        f->beams[i][3] = (float)sh->beams[i].beam;
    }
}

void shadows_cast(shadows *sh, scenery *s, const moment *m, const sight *from)
{
    frame *f = &s->frame;
    int side = (int)(USUAL_SIDE * within(m->detail, 0.4, 2));
    fit_map(sh, side);
    bool lit = vec_length(vec_of(f->light)) > 0.02 * vec_length(vec_of(f->ambient));
    sh->count = lit && m->height < CEILING && f->space < 1 ? CASCADES : 0;
    if (vec_distance(sh->direction, vec_of(f->light_direction)) > LEAST_TURN)
        sh->direction = vec_unit(vec_of(f->light_direction));
    if (!sh->count)
        return;
    for (int i = 0; i < sh->count; i++)
        sh->beams[i] = beam_of(sh, m, from, i);
    frame_look(f, m->realm, from, side);
    shadows_place(sh, from, f);
    target_use(&sh->map);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    gl.Enable(GL_DEPTH_TEST);
    for (int i = 0; i < sh->count; i++) {
        memcpy(f->beam, f->beams[i], sizeof f->beam);
        frame_send(f);
        gl.Viewport(i % 2 * side, i / 2 * side, side, side);
        scenery_draw_solids(s, &sh->beams[i]);
    }
    gl.Disable(GL_DEPTH_TEST);
}

/* Flats: the distant view as pictures, one of which is painted in a frame. They keep their depth,
 * and take the air and the sky afresh. */
#include "painter.h"

#define SLOTS 96
#define LONGEST_SIDE 640  /* pixels */
#define SPREAD 0.57735027 /* the tangent of half of a flat's 60 degrees */
#define CEILING 60.0      /* metres above the ground, beyond which the eye would see under them */
#define OVERLAP 1.35      /* what is real runs on so far into the inner flats, to hide the join */
#define OUTER_HANGING 5.0 /* times its least distance, at which an outer flat hangs */
#define INNER_HANGING 2.0
#define EYE_HEIGHT 1.7 /* metres */

struct backdrop {
    lw_flats *flats;
    target slots[SLOTS];
    vec eyes[SLOTS]; /* From which each was painted. */
    lw_flat shown[LW_FLATS_SHOWN];
    easel easel;
    const program *keep, *hang;
};

backdrop *backdrop_create(const realm *r)
{
    backdrop *b = zeros(1, sizeof *b);
    lw_flats_desc desc;
    lw_flats_desc_init(&desc, sizeof desc);
    desc.slots = SLOTS;
    desc.radius = r->info.radius;
    desc.distance = 200000;
    if (desc.radius > 0)
        desc.cell_size = lesser(desc.cell_size, desc.radius / 50);
    MUST(lw_flats_create(r->context, &desc, &b->flats, &error));
    b->keep = program_load("keep", false);
    b->hang = program_load("flat", false);
    return b;
}

void backdrop_destroy(backdrop *b)
{
    if (!b)
        return;
    for (int i = 0; i < SLOTS; i++)
        target_free(&b->slots[i]);
    target_free(&b->easel.solids);
    target_free(&b->easel.lit);
    target_free(&b->easel.dry);
    lw_flats_destroy(b->flats);
    free(b);
}

static void paint(backdrop *b, const lw_flat *flat, const painter *p, scenery *s, const moment *m,
                  int side)
{
    vec eye = vec_at(flat->eye), up = vec_at(flat->up);
    vec lowest = vec_step(realm_surface(m->realm, eye), up, EYE_HEIGHT);
    eye = vec_dot(vec_sub(eye, lowest), up) < 0 ? lowest : eye;
    sight from = sight_toward(eye, vec_at(flat->forward), up, SPREAD, SPREAD);
    from.nearest = flat->nearest;
    from.farthest = flat->farthest;
    from.detail = m->detail;
    target_fit(&b->slots[flat->slot], side, side, GL_RGBA16F, 0, false);
    painter_light(p, &b->easel, s, m->realm, &from, side, side);
    target_use(&b->slots[flat->slot]);
    texture_bind(UNIT_SOURCE, b->easel.lit.colours[0]);
    texture_bind(UNIT_DEPTH, b->easel.lit.depth);
    gl_cover(b->keep);
    b->eyes[flat->slot] = eye;
    MUST(lw_flats_painted(b->flats, flat->id));
}

double backdrop_update(backdrop *b, const painter *p, scenery *s, const moment *m, int height)
{
    if (m->height > CEILING)
        return INFINITY;
    MUST(lw_flats_move(b->flats, XYZ(m->eye), XYZ(m->velocity), m->realm->info.time, &error));
    lw_flat flat;
    for (int painted = 0; m->thorough || !painted; painted++) {
        if (lw_flats_next(b->flats, &flat, sizeof flat) != LW_OK)
            break;
        paint(b, &flat, p, s, m, height < LONGEST_SIDE ? height : LONGEST_SIDE);
        if (flat.urgency != LW_FLATS_HERE && flat.urgency != LW_FLATS_OLD)
            break;
    }
    size_t count = 0;
    MUST(lw_flats_list_shown(b->flats, b->shown, sizeof *b->shown, LW_FLATS_SHOWN, &count));
    const lw_flat *inner = &b->shown[LW_FLATS_SHOWN - 1];
    return count == LW_FLATS_SHOWN
               ? OVERLAP * inner->nearest + vec_distance(b->eyes[inner->slot], m->eye)
               : INFINITY;
}

void backdrop_draw(const backdrop *b, const sight *from)
{
    program_use(b->hang, false);
    gl.Enable(GL_DEPTH_TEST);
    for (const lw_flat *flat = b->shown; flat < b->shown + LW_FLATS_SHOWN; flat++) {
        double distance = flat->nearest * (flat->outer ? OUTER_HANGING : INNER_HANGING);
        vec forward = vec_at(flat->forward), up = vec_at(flat->up);
        float object[3][4] = {{0, 0, 0, (float)greater(from->farthest, flat->nearest)}};
        vec_put_floats(object[0],
                       vec_sub(vec_step(b->eyes[flat->slot], forward, distance), from->eye));
        vec_put_floats(object[1], vec_scale(vec_cross(forward, up), distance * SPREAD));
        vec_put_floats(object[2], vec_scale(up, distance * SPREAD));
        program_set(b->hang, false, object[0], 3);
        texture_bind(UNIT_SOURCE, b->slots[flat->slot].colours[0]);
        gl_draw_bare(GL_TRIANGLE_STRIP, 4);
    }
    gl.Disable(GL_DEPTH_TEST);
}

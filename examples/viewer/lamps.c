/* Lanterns at night. The nearest light what is round them, and all glow. */
#include "scenery.h"

#define LIST_SECONDS 0.5 /* between looks at which there are */

struct lamps {
    positions all; /* The first NEAR_LAMPS, and one more, are the nearest in order. */
    double listed;
    instances copies;
    model square;
    const program *program;
};

lamps *lamps_create(void)
{
    lamps *l = zeros(1, sizeof *l);
    soup faces = {0};
    soup_quad(&faces, (vec){-1, -1, 0}, (vec){1, -1, 0}, (vec){1, 1, 0}, (vec){-1, 1, 0}, 0);
    l->square = model_of_soup(&faces, (vec){0, 0, 0});
    l->program = program_load("glow", false);
    return l;
}

void lamps_destroy(lamps *l)
{
    free(l->all.items);
    free(l->copies.items);
    free(l);
}

static void bring_nearest_first(positions *all, vec eye)
{
    for (size_t i = 1; i < all->count; i++) {
        size_t at = i;
        if (i > NEAR_LAMPS) {
            at = NEAR_LAMPS;
            if (vec_distance(all->items[i], eye) >= vec_distance(all->items[at], eye))
                continue;
        }
        vec lamp = all->items[i];
        all->items[i] = all->items[at];
        for (; at > 0 && vec_distance(lamp, eye) < vec_distance(all->items[at - 1], eye); at--)
            all->items[at] = all->items[at - 1];
        all->items[at] = lamp;
    }
}

void lamps_update(lamps *l, const buildings *b, const moment *m, bool lit)
{
    if (!lit || m->thorough || m->seconds > l->listed + LIST_SECONDS) {
        l->all.count = 0;
        l->listed = m->seconds;
        if (lit)
            buildings_list_lamps(b, &l->all);
    }
    bring_nearest_first(&l->all, m->eye);
}

void lamps_nearest(const lamps *l, const sight *s, float nearest[NEAR_LAMPS][4])
{
    /* Each fades as it is about to lose its place to the next. */
    double next = l->all.count > NEAR_LAMPS ? vec_distance(l->all.items[NEAR_LAMPS], s->eye) : 1e9;
    memset(nearest, 0, sizeof(float[NEAR_LAMPS][4]));
    for (size_t i = 0; i < NEAR_LAMPS && i < l->all.count; i++) {
        vec offset = vec_sub(l->all.items[i], s->eye);
        vec_put_floats(nearest[i], offset);
        nearest[i][3] = (float)smooth_step(next, 0.8 * next, vec_length(offset));
    }
}

void lamps_draw(lamps *l, const sight *s)
{
    l->copies.count = 0;
    for (size_t i = 0; i < l->all.count; i++) {
        instance copy = {.scale = 1};
        vec_put_floats(copy.position, vec_sub(l->all.items[i], s->eye));
        PUSH(l->copies) = copy;
    }
    program_use(l->program, false);
    model_draw_copies(&l->square, GL_TRIANGLES, &l->copies);
}

/* The realm's people near the eye: drawing them, picking one, and hearing them out. */
#include <stdio.h>

#include "scenery.h"

#define SOUL_REACH 160.0 /* metres; also that within which the realm builds in voxels */
#define PACE_HERTZ 0.9   /* of a whole stride, with both legs */
#define CHEST 1.2        /* metres above the feet */
#define MOST_NEWS 4

struct crowd {
    const realm *realm;
    uint64_t viewer;
    LIST(lw_realm_person) people;
    double seconds;
    model figures[2];
    instances copies;
    const program *program;
};

crowd *crowd_create(void)
{
    crowd *c = zeros(1, sizeof *c);
    c->figures[0] = figure_of_person(false);
    c->figures[1] = figure_of_person(true);
    c->program = program_load("figure", true);
    return c;
}

void crowd_destroy(crowd *c)
{
    if (c->viewer)
        MUST(lw_realm_remove_viewer(c->realm->handle, c->viewer, &error));
    free(c->people.items);
    free(c->copies.items);
    free(c);
}

void crowd_update(crowd *c, const moment *m)
{
    lw_realm *handle = m->realm->handle;
    c->realm = m->realm;
    c->seconds = m->seconds;
    if (c->viewer)
        MUST(lw_realm_move_viewer(handle, c->viewer, XYZ(m->eye), &error));
    else
        MUST(lw_realm_add_viewer(handle, XYZ(m->eye), SOUL_REACH, &c->viewer, &error));
    size_t count = 0, size = sizeof *c->people.items;
    MUST(lw_realm_list_people(handle, NULL, size, 0, &count));
    RESERVE(c->people, count);
    MUST(lw_realm_list_people(handle, c->people.items, size, count, &c->people.count));
}

size_t crowd_count(const crowd *c)
{
    return c->people.count;
}

static bool is_out(const lw_realm_person *p)
{
    return p->soul && p->flags & LW_REALM_OUTDOORS;
}

static instance pose(const crowd *c, const lw_realm_person *p, const sight *s)
{
    vec feet = vec_at(p->position), up = realm_compass(c->realm, feet).up;
    double looks = chance(p->id, 0), stride = c->seconds * PACE_HERTZ + looks;
    instance copy = {
        .scale = (float)(0.9 + 0.14 * chance(p->id, 1)),
        .traits = {(float)(stride - floor(stride)), (float)lesser(p->speed, 1.5), (float)looks}};
    vec_put_floats(copy.position, vec_sub(feet, s->eye));
    instance_face(&copy, vec_across(vec_at(p->heading), up), up);
    return copy;
}

void crowd_draw(crowd *c, const sight *s)
{
    program_use(c->program, s->beam > 0);
    for (int gowned = 0; gowned < 2; gowned++) {
        c->copies.count = 0;
        for (size_t i = 0; i < c->people.count; i++) {
            const lw_realm_person *p = &c->people.items[i];
            if (is_out(p) && (p->gender == LW_NEWS_FEMININE) == gowned &&
                sight_sees(s, vec_at(p->position), 2))
                PUSH(c->copies) = pose(c, p, s);
        }
        model_draw_copies(&c->figures[gowned], GL_TRIANGLES, &c->copies);
    }
}

const lw_realm_person *crowd_pick(const crowd *c, vec from, vec direction, double angle)
{
    const lw_realm_person *best = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < c->people.count; i++) {
        const lw_realm_person *p = &c->people.items[i];
        vec feet = vec_at(p->position);
        vec offset = vec_sub(vec_step(feet, realm_compass(c->realm, feet).up, CHEST), from);
        double distance = vec_length(offset);
        double off = acos(within(vec_dot(offset, direction) / distance, -1, 1));
        if (is_out(p) && off < angle + 0.7 / distance && distance < least) {
            least = distance;
            best = p;
        }
    }
    return best;
}

static void append(char *text, size_t capacity, const char *more)
{
    size_t length = strlen(text);
    snprintf(text + length, capacity - length, "%s", more);
}

/* The desires and the last choices. What lies behind each score is shown only for the best. */
static void append_reasons(const realm *r, uint64_t soul, char *text, size_t capacity)
{
    size_t count = 0;
    MUST(lw_ai_explain(r->has.ai, soul, NULL, 0, &count, &error));
    char *lines = zeros(count, 1);
    MUST(lw_ai_explain(r->has.ai, soul, lines, count, &count, &error));
    bool best = false;
    for (char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        bool reason = strncmp(line, "    ", 4) == 0;
        best = reason ? best : *line == '*';
        if (best || !reason) {
            append(text, capacity, line);
            append(text, capacity, "\n");
        }
    }
    free(lines);
}

void crowd_interview(const crowd *c, const realm *r, uint64_t person, char *text, size_t capacity)
{
    lw_realm_person p = {0};
    lw_realm_town town = {0};
    char news[4096] = "";
    size_t count = 0;
    MUST(lw_realm_meet(r->handle, c->viewer, person, &error));
    MUST(lw_realm_get_person(r->handle, person, &p, sizeof p));
    MUST(lw_realm_get_town(r->handle, p.town, &town, sizeof town));
    if (p.subject)
        MUST(lw_realm_ask(r->handle, p.subject, 0, MOST_NEWS, NULL, news, sizeof news, &count,
                          &error));
    snprintf(text, capacity, "#%s of %s\n", p.name, town.name);
    append(text, capacity, *news ? news : "I have heard nothing worth the telling.");
    append(text, capacity, text[strlen(text) - 1] == '\n' ? "#Why\n" : "\n#Why\n");
    if (p.soul)
        append_reasons(r, p.soul, text, capacity);
}

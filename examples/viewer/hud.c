/* The words on the screen. */
#include <stdio.h>

#include "lettering.h"
#include "viewer.h"

#define LABELS 14
#define LINES_HIGH 62.0f /* capitals' heights in the window's */
#define NOTICE_SECONDS 4.0
#define LABEL_REACH 14.0 /* metres from which a town is named, for each of its people */

/* A text that is lettered again only when it changes. */
typedef struct panel {
    char *text;
    float size;
    GLuint texture;
    int width, height;
} panel;

enum {
    STATUS,
    HELP,
    TIMINGS,
    INTERVIEW,
    NOTICE,
    POINTER,
    FIRST_LABEL,
    PANELS = FIRST_LABEL + LABELS
};

struct hud {
    panel panels[PANELS];
    const program *program;
};

hud *hud_create(void)
{
    hud *h = zeros(1, sizeof *h);
    h->program = program_load("panel", false);
    return h;
}

void hud_destroy(hud *h)
{
    for (int i = 0; i < PANELS; i++)
        free(h->panels[i].text);
    free(h);
}

static void set_text(panel *p, const char *text, float size, float widest)
{
    if (p->text && p->size == size && strcmp(p->text, text) == 0)
        return;
    free(p->text);
    p->text = memcpy(zeros(strlen(text) + 1, 1), text, strlen(text) + 1);
    p->size = size;
    inking ink = letter(text, size, widest);
    p->width = ink.width;
    p->height = ink.height;
    texture_fill(&p->texture, UNIT_SOURCE, GL_R16F, ink.width, ink.height, ink.coverage);
    free(ink.coverage);
}

/* `x` and `y` run from -1 to 1. A corner panel keeps within the window, and any other stands on
 * that place. */
static void show(hud *h, const viewer *v, int index, const char *text, double x, double y)
{
    panel *p = &h->panels[index];
    float size = roundf(fmaxf((float)v->height / LINES_HIGH, 7));
    if (!*text)
        return;
    set_text(p, text, size, (float)v->width * (index == STATUS ? 0.9f : 0.36f));
    bool pinned = index >= POINTER;
    double across = (x + 1) / 2, down = (1 - y) / 2;
    double left = floor(pinned ? across * v->width - p->width / 2.0
                               : size + across * (v->width - p->width - 2.0 * size));
    double top = floor(pinned ? down * v->height - p->height
                              : size + down * (v->height - p->height - 2.0 * size));
    const float object[2][4] = {{(float)(2 * left / v->width - 1), (float)(1 - 2 * top / v->height),
                                 (float)(2 * (left + p->width) / v->width - 1),
                                 (float)(1 - 2 * (top + p->height) / v->height)},
                                {pinned ? 0.4f : 0.66f}};
    texture_bind(UNIT_SOURCE, p->texture);
    program_set(h->program, false, object[0], 2);
    gl_draw_bare(GL_TRIANGLE_STRIP, 4);
}

static void write_status(const viewer *v, char *text, size_t capacity)
{
    const realm *r = &v->realm;
    lw_calendar_desc calendar;
    lw_calendar_desc_init(&calendar, sizeof calendar);
    calendar.day_length = r->info.day_length;
    calendar.year_length = r->info.year_length;
    calendar.months = 1;
    lw_date date = {0};
    lw_realm_place place = {0};
    lw_realm_town town = {.name = "The wild"};
    MUST(lw_calendar_date(&calendar, r->info.time, &date, &error));
    MUST(lw_realm_places(r->handle, XYZ(v->pilot.eye), 1, &place, sizeof place, &error));
    if (place.town)
        MUST(lw_realm_get_town(r->handle, place.town, &town, sizeof town));
    int minutes = (int)(60 * realm_hour(r, v->pilot.eye));
    bool high = v->pilot.height >= 10000;
    char speed[32] = "", height[32] = "on foot";
    if (v->speed != 1)
        snprintf(speed, sizeof speed, " x%g", v->speed);
    if (!v->pilot.walking)
        snprintf(height, sizeof height, "%.0f %s up", v->pilot.height / (high ? 1000 : 1),
                 high ? "km" : "m");
    const char *legend = overlay_legend(v->scenery.overlay);
    snprintf(text, capacity, "%s%s%s%s%s, %s    Year %lld, day %u, %02d:%02d%s    %.0f C%s",
             *legend ? "#" : "", legend, *legend ? "\n" : "",
             place.town && place.town_distance > town.radius ? "Near " : "", town.name, height,
             (long long)date.year, date.day_of_year + 1, minutes / 60, minutes % 60, speed,
             place.temperature, v->painter.backdrop ? "    Flats" : "");
}

/* Names the towns that are large for their distance, where they do not crowd each other. */
static void show_labels(hud *h, const viewer *v, const sight *from)
{
    double shown[LABELS][2], x, y;
    int count = 0;
    for (size_t i = 0; i < v->realm.towns.count && count < LABELS; i++) {
        const lw_realm_town *town = &v->realm.towns.items[i];
        vec position = vec_at(town->position), up = realm_compass(&v->realm, position).up;
        double distance = vec_distance(position, from->eye);
        if (distance > 1500 + LABEL_REACH * town->population || !town->population ||
            distance < 2 * town->radius || distance > 12 * v->pilot.height ||
            !sight_project(from, vec_step(position, up, 40), &x, &y))
            continue;
        bool crowded = false;
        for (int k = 0; k < count; k++)
            crowded |= fabs(shown[k][0] - x) < 0.2 && fabs(shown[k][1] - y) < 0.1;
        if (crowded)
            continue;
        shown[count][0] = x;
        shown[count][1] = y;
        show(h, v, FIRST_LABEL + count++, town->name, x, y);
    }
}

static void show_interview(hud *h, const viewer *v, const sight *from)
{
    lw_realm_person person;
    double x, y;
    show(h, v, INTERVIEW, v->interview, 1, 1);
    if (lw_realm_get_person(v->realm.handle, v->person, &person, sizeof person) != LW_OK)
        return;
    vec feet = vec_at(person.position);
    if (sight_project(from, vec_step(feet, realm_compass(&v->realm, feet).up, 1.95), &x, &y))
        show(h, v, POINTER, person.name, x, y);
}

void hud_draw(hud *h, const viewer *v)
{
    char text[2000];
    sight from = viewer_sight(v);
    program_use(h->program, false);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    if (v->captions) {
        show_labels(h, v, &from);
        write_status(v, text, sizeof text);
        show(h, v, STATUS, text, -1, -1);
    }
    if (v->help) {
        input_describe(text, sizeof text);
        show(h, v, HELP, text, -1, 1);
    }
    if (v->timed)
        show(h, v, TIMINGS, v->timings.text, 1, -1);
    if (v->person)
        show_interview(h, v, &from);
    if (v->seconds < v->noticed + NOTICE_SECONDS)
        show(h, v, NOTICE, v->notice, 0, 1);
    gl.Disable(GL_BLEND);
}

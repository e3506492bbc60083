#include "commands.h"

#include <stdio.h>

#include "formats/number.h"
#include "marks.h"
#include "tools.h"
#include "viewer.h"

#define MOST_NUMBERS 4
#define LARGEST 1e8
#define SCRIPT_STEP (1.0 / 30) /* seconds */
#define FASTEST 86400.0        /* times real time */
#define MOST_DAYS 10000
#define TOUR_SECONDS 9.0
#define BUILD_REACH 60.0 /* metres within which a screenshot has all built */

/* What follows a command's name. */
typedef struct words {
    const char *name, *text;
    double number[MOST_NUMBERS];
    int count;
    report *why;
} words;

typedef struct command {
    const char *name, *form, *meaning;
    int least, most; /* Numbers that it takes; with a `most` of 0 it takes any text, or none. */
    bool (*run)(viewer *v, const words *w);
} command;

static bool choose(const words *w, const char *choices, uint32_t *index)
{
    return value_choice((argument){w->name, w->text, w->why}, choices, index);
}

/* In a script, lets that many seconds pass. */
static void play(viewer *v, double seconds)
{
    for (long left = lround(seconds / SCRIPT_STEP); v->settings.script && left > 0; left--) {
        input_take(v, false);
        if (v->leaving)
            return;
        double due = platform_seconds() + SCRIPT_STEP;
        viewer_step(v, SCRIPT_STEP);
        if (v->settings.stills)
            continue;
        viewer_draw(v, false);
        viewer_show(v);
        SDL_Delay((Uint32)(1000 * greater(due - platform_seconds(), 0)));
    }
}

static void fly_to(viewer *v, vantage to, double seconds)
{
    pilot_go(&v->pilot, &v->realm, to, seconds);
    play(v, seconds + SCRIPT_STEP);
}

static bool mark(viewer *v, const words *w)
{
    if (strcmp(w->text, "person") != 0)
        return find_mark(&v->realm, w->text, &v->mark) ||
               FAIL(w->why, "no \"%s\" is to be found", w->text);
    const lw_realm_person *p = crowd_pick(v->scenery.crowd, v->mark, (vec){0, 1, 0}, HALF_TURN);
    if (p)
        v->mark = vec_at(p->position);
    return p || FAIL(w->why, "nobody is out of doors here");
}

static bool mark_town(viewer *v, const words *w)
{
    const lw_realm_town *town =
        w->number[0] >= 1 ? town_of_rank(&v->realm, (size_t)w->number[0] - 1) : NULL;
    if (town)
        v->mark = realm_surface(&v->realm, vec_at(town->position));
    return town || FAIL(w->why, "no town has the rank %g", w->number[0]);
}

static bool mark_place(viewer *v, const words *w)
{
    const compass globe = {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}};
    double radius = v->realm.info.radius;
    vec direction = compass_direction(globe, w->number[1] * DEGREE, w->number[0] * DEGREE);
    v->mark = realm_surface(&v->realm, radius > 0 ? vec_scale(direction, radius)
                                                  : (vec){w->number[0], 0, w->number[1]});
    return true;
}

static bool shift(viewer *v, const words *w)
{
    compass c = realm_compass(&v->realm, v->mark);
    vec moved = vec_step(vec_step(v->mark, c.east, w->number[0]), c.north, w->number[1]);
    v->mark = vec_step(realm_surface(&v->realm, moved), c.up, w->number[2]);
    return true;
}

static bool look(viewer *v, const words *w)
{
    fly_to(v,
           (vantage){v->mark, greater(w->number[0], 0), w->number[1] * DEGREE,
                     within(w->number[2], -90, 89) * DEGREE},
           greater(w->number[3], 0));
    return true;
}

static bool orbit(viewer *v, const words *w)
{
    lw_terrain_info info = {0};
    MUST(lw_terrain_get_info(v->realm.has.terrain, &info, sizeof info));
    double distance = info.radius > 0 ? 1.45 * info.radius : greater(info.width, info.depth);
    fly_to(v, (vantage){v->mark, distance, 0, -89 * DEGREE}, greater(w->number[0], 0));
    return true;
}

static bool tour(viewer *v, const words *w)
{
    const lw_realm_town *town = town_of_rank(&v->realm, v->next_town++);
    if (!town) {
        v->next_town = 1;
        town = town_of_rank(&v->realm, 0);
    }
    if (!town)
        return FAIL(w->why, "this world has no towns");
    v->mark = realm_surface(&v->realm, vec_at(town->position));
    fly_to(v, (vantage){v->mark, 70, 0.5, -20 * DEGREE}, TOUR_SECONDS);
    return true;
}

static bool turn(viewer *v, const words *w)
{
    pilot_turn(&v->pilot, &v->realm, w->number[0] * DEGREE, w->number[1] * DEGREE);
    return true;
}

static bool zoom(viewer *v, const words *w)
{
    v->zoom = within(w->number[0], 5, 110) * DEGREE;
    return true;
}

static bool walk(viewer *v, const words *w)
{
    pilot_walk(&v->pilot, &v->realm, w->count > 0 || !v->pilot.walking);
    v->pilot.wish.z = 1;
    play(v, w->number[0]);
    v->pilot.wish.z = 0;
    return true;
}

static bool use(viewer *v, const words *w)
{
    uint32_t which = 0;
    sight from = viewer_sight(v);
    return value_choice((argument){"a tool", w->name, w->why}, TOOL_NAMES, &which) &&
           (tool_use(&v->realm, which, from.eye, sight_ray(&from, v->aim_x, v->aim_y)) ||
            FAIL(w->why, "there is no ground within reach"));
}

static bool undo(viewer *v, const words *w)
{
    return lw_voxel_undo(v->realm.has.voxel, NULL) == LW_OK ||
           FAIL(w->why, "there is nothing to undo");
}

static bool meet(viewer *v, const words *w)
{
    sight from = viewer_sight(v);
    const lw_realm_person *p =
        crowd_pick(v->scenery.crowd, from.eye, sight_ray(&from, v->aim_x, v->aim_y), DEGREE);
    bool parting = v->person != 0;
    v->person = p ? p->id : 0;
    if (p)
        crowd_interview(v->scenery.crowd, &v->realm, p->id, v->interview, sizeof v->interview);
    return p || parting || FAIL(w->why, "nobody is there");
}

static bool pause_for(viewer *v, const words *w)
{
    play(v, w->number[0]);
    return true;
}

static bool hour(viewer *v, const words *w)
{
    realm_advance_to_hour(&v->realm, v->mark, w->number[0]);
    viewer_step(v, SCRIPT_STEP);
    return true;
}

static bool skip(viewer *v, const words *w)
{
    double days = within(w->number[0] / 24, 0, MOST_DAYS);
    realm_advance(&v->realm, (int64_t)(days * (double)v->realm.info.day_length));
    viewer_step(v, SCRIPT_STEP);
    return true;
}

static bool speed(viewer *v, const words *w)
{
    v->speed = within(w->number[0], 0, FASTEST);
    return true;
}

static bool hasten(viewer *v, const words *w)
{
    v->speed = within(v->speed * w->number[0], 1, FASTEST);
    return true;
}

static bool weather(viewer *v, const words *w)
{
    if (!*w->text)
        v->weather = (v->weather + 1) % WEATHER_COUNT;
    else if (!choose(w, WEATHER_NAMES, &v->weather))
        return false;
    weather_force(&v->realm, v->weather, &v->forcing);
    const char *name = WEATHER_NAMES;
    for (uint32_t i = 0; i < v->weather; i++)
        name = strchr(name, '|') + 1;
    if (!*w->text)
        report_write(w->why, "Weather: %.*s", (int)strcspn(name, "|"), name);
    return true;
}

static bool lay_over(viewer *v, const words *w)
{
    return overlay_choose(v->scenery.overlay, w->text) ||
           FAIL(w->why, "there is no layer or plane \"%s\"", w->text);
}

static bool toggle(viewer *v, const words *w)
{
    bool flats = v->painter.backdrop;
    bool *flag = strcmp(w->name, "help") == 0      ? &v->help
                 : strcmp(w->name, "timings") == 0 ? &v->timed
                 : strcmp(w->name, "flats") == 0   ? &flats
                                                   : &v->captions;
    uint32_t on = !*flag;
    if (*w->text && !choose(w, "off|on", &on))
        return false;
    *flag = on;
    if (flag == &flats) {
        backdrop_destroy(v->painter.backdrop);
        v->painter.backdrop = flats ? backdrop_create(&v->realm) : NULL;
    }
    return true;
}

static bool reload(viewer *v, const words *w)
{
    (void)v;
    return programs_reload(w->why);
}

static bool shot(viewer *v, const words *w)
{
    char name[64];
    snprintf(name, sizeof name, "viewer-%lld", (long long)(v->realm.info.time / 1000));
    MUST(lw_realm_build_near(v->realm.handle, XYZ(v->pilot.eye), BUILD_REACH, &error));
    viewer_draw(v, true);
    GLenum fault = gl.GetError();
    bool written = fault == GL_NO_ERROR ? screenshot(v, *w->text ? w->text : name, w->why)
                                        : FAIL(w->why, "OpenGL reports error 0x%x", fault);
    viewer_show(v);
    if (written && !*w->text)
        report_write(w->why, "Wrote %s/%s.png", v->settings.out, name);
    return written;
}

static const command COMMANDS[] = {
    {"town", "RANK", "mark a town; 1 is the largest", 1, 1, mark_town},
    {"mark", "WHAT",
     "mark the nearest forest, river, shore, bridge, ruin or person, or a named town", 0, 0, mark},
    {"place", "LAT LON", "mark a place, in degrees; X Z on a flat world", 2, 2, mark_place},
    {"shift", "EAST NORTH [UP]", "move the mark over the ground, in metres", 2, 3, shift},
    {"look", "METRES HEADING PITCH [SECONDS]", "fly to look at the mark", 3, 4, look},
    {"orbit", "[SECONDS]", "fly to where the whole world is in sight", 0, 1, orbit},
    {"tour", "", "fly to the next largest town", 0, 0, tour},
    {"turn", "RIGHT UP", "turn the eye, in degrees", 2, 2, turn},
    {"zoom", "DEGREES", "the field of view from top to bottom (55)", 1, 1, zoom},
    {"walk", "[SECONDS]", "land and walk ahead; with no time, land or take off", 0, 1, walk},
    {"dig", "", "dig where the eye points", 0, 0, use},
    {"build", "", "lay a block of masonry there", 0, 0, use},
    {"blast", "", "blow a crater there", 0, 0, use},
    {"pour", "", "pour water there", 0, 0, use},
    {"house", "", "raise a house there", 0, 0, use},
    {"undo", "", "take back the last edit", 0, 0, undo},
    {"meet", "", "hear the person there, or take leave", 0, 0, meet},
    {"wait", "SECONDS", "let time pass", 1, 1, pause_for},
    {"hour", "HOUR", "go on to that time of day at the mark", 1, 1, hour},
    {"skip", "HOURS", "go on by so many", 1, 1, skip},
    {"speed", "TIMES", "the clock's pace; 0 stops it", 1, 1, speed},
    {"hasten", "FACTOR", "multiply that", 1, 1, hasten},
    {"weather", "[KIND]", WEATHER_NAMES, 0, 0, weather},
    {"overlay", "NAME", "a layer or a plane; or next, previous or none", 0, 0, lay_over},
    {"flats", "[on|off]", "draw the distance as flats", 0, 0, toggle},
    {"timings", "[on|off]", "show where the time goes", 0, 0, toggle},
    {"help", "[on|off]", "show the keys", 0, 0, toggle},
    {"captions", "[on|off]", "show the status line and towns' names", 0, 0, toggle},
    {"shaders", "", "read the shaders again", 0, 0, reload},
    {"shot", "[NAME]", "wait for all detail, and write NAME.png", 0, 0, shot},
};

static bool read_numbers(const command *c, words *w)
{
    for (const char *at = w->text; *at; at += strspn(at, " \t")) {
        size_t length = strcspn(at, " \t");
        if (w->count == c->most || !number_parse(at, length, &w->number[w->count]) ||
            fabs(w->number[w->count++]) > LARGEST)
            return false;
        at += length;
    }
    return w->count >= c->least;
}

bool command_run(viewer *v, const char *line, report *why)
{
    size_t length = strcspn(line, " \t");
    for (const command *c = COMMANDS; c < COMMANDS + COUNT_OF(COMMANDS); c++) {
        if (strlen(c->name) != length || strncmp(c->name, line, length) != 0)
            continue;
        words w = {c->name, line + length + strspn(line + length, " \t"), .why = why};
        if ((c->most || !*c->form) && !read_numbers(c, &w))
            return FAIL(why, "%s takes %s", c->name, *c->form ? c->form : "nothing more");
        return !v || c->run(v, &w);
    }
    return FAIL(why, "there is no command \"%.*s\"; --help lists them", (int)length, line);
}

void commands_print(void)
{
    for (const command *c = COMMANDS; c < COMMANDS + COUNT_OF(COMMANDS); c++)
        printf("  %-8s %-30s %s\n", c->name, c->form, c->meaning);
}

/* The keys and the mouse. */
#include <stdio.h>

#include "commands.h"
#include "viewer.h"

#define TURN_A_PIXEL 0.003 /* radians, at a field of view of one radian */
#define WHEEL_ZOOM 0.9

/* Those with no words share the line of the one before. */
static const struct {
    SDL_Keycode key;
    const char *command, *keys, *meaning;
} KEYS[] = {
    {0, NULL, "#Keys", ""},
    {0, NULL, "W A S D", "move; with Shift, fast"},
    {0, NULL, "Space, C", "up or jump, and down"},
    {0, NULL, "Right drag, wheel", "look round, and zoom"},
    {SDLK_t, "tour", "T", "fly to the next town"},
    {SDLK_o, "orbit 6", "O", "fly to orbit"},
    {SDLK_g, "walk", "G", "walk, or fly"},
    {0, NULL, "Click", "hear a person"},
    {SDLK_1, "dig", "1, 2, 3", "dig, build, blast"},
    {SDLK_2, "build", NULL, NULL},
    {SDLK_3, "blast", NULL, NULL},
    {SDLK_4, "pour", "4, 5, Z", "pour water, raise a house, undo"},
    {SDLK_5, "house", NULL, NULL},
    {SDLK_z, "undo", NULL, NULL},
    {SDLK_PERIOD, "hasten 4", "Comma, full stop", "slower and faster clock"},
    {SDLK_COMMA, "hasten 0.25", NULL, NULL},
    {SDLK_n, "skip 1", "N", "an hour on"},
    {SDLK_r, "weather", "R", "another weather"},
    {SDLK_l, "overlay next", "L, K, J", "next, last and no overlay"},
    {SDLK_k, "overlay previous", NULL, NULL},
    {SDLK_j, "overlay none", NULL, NULL},
    {SDLK_f, "flats", "F", "flats"},
    {SDLK_i, "timings", "I", "timings"},
    {SDLK_p, "shot", "P", "screenshot"},
    {SDLK_h, "help", "H, Tab", "this help, and captions"},
    {SDLK_TAB, "captions", NULL, NULL},
    {SDLK_F5, "shaders", "F5", "read the shaders again"},
    {0, NULL, "Esc", "leave"},
};

void input_describe(char *text, size_t capacity)
{
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(KEYS) && length < capacity; i++)
        if (KEYS[i].keys)
            length += (size_t)snprintf(text + length, capacity - length, "%s\t%s\n", KEYS[i].keys,
                                       KEYS[i].meaning);
}

/* Tools work under the pointer. Whatever a command has to say is shown for a while. */
static void obey(viewer *v, const char *command)
{
    int x, y, width, height;
    SDL_GetMouseState(&x, &y);
    SDL_GetWindowSize(v->window, &width, &height);
    bool centred = SDL_GetRelativeMouseMode();
    v->aim_x = centred ? 0 : 2.0 * x / width - 1;
    v->aim_y = centred ? 0 : 1 - 2.0 * y / height;
    v->notice[0] = 0;
    command_run(v, command, &(report){v->notice, sizeof v->notice});
    v->noticed = v->seconds;
}

static void steer(viewer *v, const SDL_Event *e)
{
    if (e->type == SDL_KEYDOWN && !e->key.repeat) {
        for (size_t i = 0; i < COUNT_OF(KEYS); i++)
            if (KEYS[i].command && KEYS[i].key == e->key.keysym.sym)
                obey(v, KEYS[i].command);
    } else if (e->type == SDL_MOUSEBUTTONDOWN && e->button.button == SDL_BUTTON_LEFT) {
        obey(v, "meet");
    } else if (e->type == SDL_MOUSEBUTTONDOWN || e->type == SDL_MOUSEBUTTONUP) {
        if (e->button.button == SDL_BUTTON_RIGHT)
            SDL_SetRelativeMouseMode(e->type == SDL_MOUSEBUTTONDOWN);
    } else if (e->type == SDL_MOUSEMOTION && e->motion.state & SDL_BUTTON_RMASK) {
        double pace = TURN_A_PIXEL * v->zoom;
        pilot_turn(&v->pilot, &v->realm, pace * e->motion.xrel, -pace * e->motion.yrel);
    } else if (e->type == SDL_MOUSEWHEEL) {
        v->zoom = within(v->zoom * pow(WHEEL_ZOOM, e->wheel.y), 5 * DEGREE, 90 * DEGREE);
    }
}

void input_take(viewer *v, bool steering)
{
    for (SDL_Event e; SDL_PollEvent(&e);) {
        v->leaving |=
            e.type == SDL_QUIT || (e.type == SDL_KEYDOWN && e.key.keysym.sym == SDLK_ESCAPE);
        if (steering)
            steer(v, &e);
    }
    if (!steering)
        return;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    v->pilot.wish = (vec){held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A],
                          held[SDL_SCANCODE_SPACE] - held[SDL_SCANCODE_C],
                          held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]};
    v->pilot.hurrying = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT];
}

/* libworld's viewer: a living world in a window, from orbit down to its streets. */
#define SDL_MAIN_HANDLED
#include "commands.h"
#include "marks.h"
#include "tools.h"
#include "viewer.h"

#define LONGEST_STEP 0.1 /* seconds; a slower frame slows the world down */
#define MORNING 10.0     /* o'clock */
#define USUAL_ZOOM (55 * DEGREE)

/* The window stays hidden until there is a world to show in it. */
static SDL_GLContext open_window(viewer *v)
{
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        give_up("cannot open a window: %s", SDL_GetError());
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!v->settings.script && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        give_up("there is no display to open a window on; only --script works without one");
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    v->width = (int)v->settings.size.width;
    v->height = (int)v->settings.size.height;
    v->window =
        SDL_CreateWindow("libworld", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, v->width,
                         v->height, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIDDEN);
    SDL_GLContext context = v->window ? SDL_GL_CreateContext(v->window) : NULL;
    if (!context)
        give_up("cannot open a window with OpenGL 3.3: %s", SDL_GetError());
    SDL_GL_SetSwapInterval(1);
    gl_start(v->settings.shaders);
    return context;
}

/* It starts in orbit over the largest town. A new world is brought on to the morning there. */
static void begin(viewer *v)
{
    report unheard = {0};
    v->speed = 1;
    v->zoom = USUAL_ZOOM;
    v->mark = first_mark(&v->realm);
    v->help = v->captions = !v->settings.script;
    v->timings.began = platform_seconds();
    if ((v->realm.info.time - v->realm.info.start) % v->realm.info.day_length == 0)
        realm_advance_to_hour(&v->realm, v->mark, MORNING);
    command_run(v, "orbit", &unheard);
    SDL_ShowWindow(v->window);
}

static void roam(viewer *v)
{
    for (double last = platform_seconds(); !v->leaving;) {
        double now = platform_seconds();
        input_take(v, true);
        viewer_step(v, lesser(now - last, LONGEST_STEP));
        viewer_draw(v, false);
        viewer_show(v);
        last = now;
    }
}

int main(int count, char **arguments)
{
    viewer *v = zeros(1, sizeof *v);
    arguments = platform_arguments(&count, arguments);
    v->settings = settings_read(count, arguments);
    if (v->settings.script)
        script_follow(NULL, v->settings.script);
    SDL_GLContext context = open_window(v);
    painter_create(&v->painter);
    v->hud = hud_create();
    realm_open(&v->realm, &v->settings);
    scenery_create(&v->scenery, &v->realm);
    begin(v);

    if (v->settings.script)
        script_follow(v, v->settings.script);
    else
        roam(v);

    hud_destroy(v->hud);
    backdrop_destroy(v->painter.backdrop);
    scenery_destroy(&v->scenery);
    weather_force(&v->realm, 0, &v->forcing);
    if (v->settings.save)
        realm_save(&v->realm, v->settings.save);
    realm_close(&v->realm);
    SDL_GL_DeleteContext(context);
    SDL_DestroyWindow(v->window);
    SDL_Quit();
    free(v);
    return EXIT_SUCCESS;
}

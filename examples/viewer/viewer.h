/* The whole program's state, and its frame. */
#ifndef VIEWER_VIEWER_H
#define VIEWER_VIEWER_H

#include "painter.h"
#include "pilot.h"

/** Where a frame's time goes: the realm's own systems, and then the viewer's. */
enum {
    TIME_ECONOMY,
    TIME_NEWS,
    TIME_SOULS,
    TIME_WORKS,
    TIME_FLUIDS,
    TIME_STREAM,
    TIME_SCENERY,
    TIME_DRAWING,
    TIME_COUNT
};

typedef struct timings {
    double spent[TIME_COUNT], began; /**< Seconds, since `began`. */
    int frames;
    char text[600];
} timings;

typedef struct hud hud;

typedef struct viewer {
    settings settings;
    SDL_Window *window;
    int width, height; /**< Its pixels. */
    realm realm;
    scenery scenery;
    painter painter;
    pilot pilot;
    hud *hud;
    timings timings;

    double seconds; /**< On the clock of what moves by itself. */
    double speed;   /**< Game seconds in each of those. */
    double zoom;    /**< Radians: the field of view from top to bottom. */
    vec mark;       /**< What `look` looks at. */
    size_t next_town;
    uint32_t weather;
    uint64_t forcing;
    double aim_x, aim_y; /**< Where tools point in the picture, from -1 to 1. */
    uint64_t person;     /**< Who is being heard, or 0. */
    char interview[6000], notice[600];
    double noticed; /**< The seconds at which the notice was given. */
    bool captions, help, timed, leaving;
} viewer;

sight viewer_sight(const viewer *v);

/** Lets time pass, and moves the eye. */
void viewer_step(viewer *v, double seconds);

/** Draws a frame, without showing it. A thorough one first waits for all its detail. */
void viewer_draw(viewer *v, bool thorough);

/** Shows the frame that was drawn. */
void viewer_show(viewer *v);

/** Takes the keys, the mouse and the window's news. Keys count only if `steering`. */
void input_take(viewer *v, bool steering);

/** What each key does, as a text for letter(). */
void input_describe(char *text, size_t capacity);

hud *hud_create(void);
void hud_destroy(hud *h);
void hud_draw(hud *h, const viewer *v);

/** Counts a frame, and now and then writes `text` anew. */
void timings_count(viewer *v, bool now);

/** Writes the frame that was drawn as NAME.png, in the settings' folder. */
bool screenshot(const viewer *v, const char *name, report *why);

/** Follows the settings' script, or with a NULL viewer only checks it. Gives up at a bad line. */
void script_follow(viewer *v, const char *path);

#endif

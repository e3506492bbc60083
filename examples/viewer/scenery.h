/* All that is drawn. Each piece is made, brought up to date in each frame, and drawn for any number
 * of sights. Textures and programs go with the context. */
#ifndef VIEWER_SCENERY_H
#define VIEWER_SCENERY_H

#include "sight.h"

/** The frame that is being prepared. */
typedef struct moment {
    realm *realm;
    vec eye, forward, velocity;
    double height;  /**< Of the eye, in metres above the ground. */
    double seconds; /**< On the clock of what moves by itself, which never speeds up. */
    double detail;
    bool thorough; /**< Nothing may be left for a later frame. */
} moment;

/** Makes the noise and the table of materials. */
void textures_create(const realm *r);

/* ---- land.c: the stream's ground and water ---- */

typedef struct land land;
typedef struct woods woods;

land *land_create(const realm *r, woods *w);
void land_destroy(land *l);
void land_update(land *l, const moment *m);
void land_draw(const land *l, const sight *s);
void land_draw_water(const land *l, const sight *s);
lw_stream_info land_info(const land *l);

/** Voxels wider than a wall make lumps of buildings. Presses any in a mesh into the ground. */
void flatten_buildings(const realm *r, const lw_mesh_data *mesh, lw_vertex *vertices,
                       double voxel_size);

/* ---- woods.c: the stream's plants ---- */

woods *woods_create(const realm *r);
void woods_destroy(woods *w);
void woods_add(woods *w, const lw_stream_item *item);
void woods_remove(woods *w, uint64_t id);
void woods_update(woods *w, const moment *m);
void woods_draw(woods *w, const sight *s);

/** Gives the number of trunks near a walker's sole, up to `capacity`. */
size_t woods_colliders(const woods *w, vec sole, lw_collider *colliders, size_t capacity);

/* ---- buildings.c: towns, from their plans ---- */

typedef struct buildings buildings;

typedef LIST(vec) positions;

buildings *buildings_create(const realm *r);
void buildings_destroy(buildings *b);
void buildings_update(buildings *b, const moment *m);
void buildings_draw(const buildings *b, const sight *s);

/** Appends where the lanterns of the towns in sight are. */
void buildings_list_lamps(const buildings *b, positions *lanterns);

/** Appends a few faces that pass for a building from far away. */
void sketch_building(soup *s, const realm *r, const lw_structure_desc *desc, vec origin);

/* ---- lamps.c ---- */

#define NEAR_LAMPS 24 /**< As in light.glsl. */

typedef struct lamps lamps;

lamps *lamps_create(void);
void lamps_destroy(lamps *l);
void lamps_update(lamps *l, const buildings *b, const moment *m, bool lit);

/** The offset from the eye and the strength of each of those that light the ground. */
void lamps_nearest(const lamps *l, const sight *s, float nearest[NEAR_LAMPS][4]);
void lamps_draw(lamps *l, const sight *s);

/* ---- crowd.c, birds.c and figures.c ---- */

typedef struct crowd crowd;

crowd *crowd_create(void);
void crowd_destroy(crowd *c);
void crowd_update(crowd *c, const moment *m);
void crowd_draw(crowd *c, const sight *s);

/** Who is out of doors and nearest to a ray, within `angle` radians of it; or NULL. */
const lw_realm_person *crowd_pick(const crowd *c, vec from, vec direction, double angle);

/** Meets someone, and writes what they have to tell and why they act. */
void crowd_interview(const crowd *c, const realm *r, uint64_t person, char *text, size_t capacity);
size_t crowd_count(const crowd *c);

typedef struct birds birds;

birds *birds_create(void);
void birds_destroy(birds *b);
void birds_update(birds *b, const moment *m, bool flying);
void birds_draw(birds *b, const sight *s);

model figure_of_person(bool gowned);
model figure_of_bird(void);

/* ---- heavens.c and clouds.c, which fill in their members of the frame ---- */

typedef struct heavens heavens;

heavens *heavens_create(const realm *r);
void heavens_destroy(heavens *h);
void heavens_update(heavens *h, const moment *m, frame *f);
void heavens_draw_stars(const heavens *h);

typedef struct clouds clouds;

clouds *clouds_create(void);
void clouds_destroy(clouds *c);
void clouds_update(clouds *c, const moment *m, frame *f);
void clouds_place(const clouds *c, const sight *s, frame *f);
void clouds_draw_rain(const clouds *c, const sight *s);
const lw_sky_weather_sample *clouds_weather(const clouds *c);

/* ---- overlay.c: a layer or a plane, in colour on the ground ---- */

typedef struct overlay overlay;

overlay *overlay_create(const realm *r);
void overlay_destroy(overlay *o);

/** A name, "next", "previous" or "none". False if there is no such layer or plane. */
bool overlay_choose(overlay *o, const char *name);
void overlay_update(overlay *o, const moment *m);
void overlay_place(const overlay *o, const sight *s, frame *f);

/** Its name and range, or an empty text. */
const char *overlay_legend(const overlay *o);

/* ---- scenery.c: all of them ---- */

typedef struct scenery {
    land *land;
    woods *woods;
    buildings *buildings;
    lamps *lamps;
    crowd *crowd;
    birds *birds;
    heavens *heavens;
    clouds *clouds;
    overlay *overlay;
    frame frame;
} scenery;

void scenery_create(scenery *s, const realm *r);
void scenery_destroy(scenery *s);

/** Brings up to date all but the land and the crowd. */
void scenery_prepare(scenery *s, const moment *m);
void scenery_draw_solids(const scenery *s, const sight *from);

#endif

/* Finding the plants of a place.
 *
 * Each species is a Poisson process of *seeds*, drawn cell by cell from a hash and thinned by the
 * climate. A seed that is too near another of higher order is lost, whatever that one's own fate
 * (Matérn's second process), so a seed's fate hangs only on those within a fixed distance. A place
 * is cut into *blocks*, each of which sows that much beyond its border.
 *
 * The ground, the overlays and the host's changes come last and only take plants away. So nothing
 * springs up where a road is laid or a tree is felled. */
#ifndef LWI_FLORA_SEARCH_H
#define LWI_FLORA_SEARCH_H

#include "flora/faces.h"
#include "flora/flora.h"
#include "terrain/terrain.h"

#define LWI_NO_HOST UINT32_MAX
#define LWI_SITES 128 /* That are surveyed together. */

typedef struct lwi_seed {
    lwi_vec3 foot; /* On the datum. */
    uint64_t id;
    double altitude;
    uint32_t host;     /* An earlier seed. */
    uint32_t sounding; /* For wanted ground cover, its node of the block's lattice. */
    uint16_t species;
    bool wanted; /* It is this block's to hand out. */
    bool hosts;  /* While choosing: one that stands rings it. */
    bool is_cover, lost;
} lwi_seed;

/* The ground where a plant may stand. */
typedef struct lwi_site {
    lwi_vec3 root, normal;
    double slope;
    double above_water; /* Metres; below 0 only in water. */
    uint32_t water;     /* The LW_WATER_ kind that covers it. */
} lwi_site;

/* The ground at a node of a block's lattice, toward the next node along each axis. */
typedef struct lwi_sounding {
    lwi_vec3 position, normal;
    double fertility;
} lwi_sounding;

typedef struct lwi_sounding_lattice {
    double step, per_step;
    double first[2];
    uint32_t count[2];
} lwi_sounding_lattice;

/* A list of the given type that only grows. */
#define LWI_LIST_OF(type)                                                                          \
    struct {                                                                                       \
        type *at;                                                                                  \
        size_t count, capacity;                                                                    \
    }

/* Makes room for so many in all; false if memory is short. */
#define LWI_LIST_ROOM(context, list, needed)                                                       \
    ((needed) <= (list).capacity ||                                                                \
     lwi_grow(context, &(list).at, &(list).capacity, needed, sizeof *(list).at))

/* A seed to be, unless it falls between clumps. */
typedef struct lwi_candidate {
    lwi_spot spot;
    uint64_t draw;
    double vigour, spare; /* Of its species there; and how much of that it does not need. */
    uint32_t host;
} lwi_candidate;

typedef struct lwi_survey_room {
    lwi_candidate candidates[LWI_SITES];
    size_t candidate_count;
    uint32_t seeds[LWI_SITES];
    lwi_vec3 feet[LWI_SITES], probes[2 * LWI_SITES];
    double altitudes[LWI_SITES], fertility[LWI_SITES], beside[2 * LWI_SITES], gaps[LWI_SITES];
    float normals[3 * LWI_SITES], values[LWI_SITES];
    lw_material_mix mixes[LWI_SITES];
    lwi_site sites[LWI_SITES];
} lwi_survey_room;

/* The result, and the working memory that made it. */
struct lw_flora_stand {
    lw_context *context;
    LWI_LIST_OF(lw_flora_plant) plants, found; /* By species; and as they were found. */
    LWI_LIST_OF(lwi_seed) seeds;
    LWI_LIST_OF(uint32_t) rivals;
    LWI_LIST_OF(uint32_t) bins, chosen;
    LWI_LIST_OF(lwi_vec3) nodes;
    LWI_LIST_OF(lwi_local_climate) climates;
    LWI_LIST_OF(uint8_t) crops; /* At the same nodes, while a farm is near. */
    LWI_LIST_OF(float) vigour;
    LWI_LIST_OF(uint64_t) order;
    LWI_LIST_OF(lwi_sounding) soundings;
    LWI_LIST_OF(uint8_t) uses; /* Of each sounding. */
    lwi_mark_list marks;
    lwi_survey_room room;
};

typedef struct lwi_search {
    const lw_flora *flora;
    const lwi_flora_content *content;
    const lw_voxel *field; /* Or NULL. */
    lw_flora_stand *list;
    lw_error *error;
    double resolution;
    bool ignores_clearings;

    /* The place: these rectangles, and within them the box, if there is one. */
    lwi_rect rects[LWI_FACES];
    uint32_t rect_count;
    const lw_box *box;
    lwi_sounding_lattice lattice; /* Of the block in hand. */

    bool wanted[LW_FLORA_MAX_SPECIES];
    bool sown[LW_FLORA_MAX_SPECIES]; /* Those that are wanted, or bear on them. */
    float fertility[LW_TERRAIN_MAX_MATERIALS];
} lwi_search;

/* What a plant's draws are for. */
enum {
    LWI_DRAW_SCALE,
    LWI_DRAW_GROUND,
    LWI_DRAW_PHASE,
    LWI_DRAW_REPEATS,
    LWI_DRAW_TILT,
    LWI_DRAW_VARIANTS,
    LWI_DRAW_OFFSET,
    LWI_DRAW_GUESTS
};

/* Part `which` of a draw, of three: from 0 up to 1. */
static inline double lwi_third_of(uint64_t draw, int which)
{
    return (double)(int32_t)(draw >> 21 * which & 0x1fffff) * 0x1p-21;
}

/* The tangent of up to an eighth of a turn, a little short. With t that of a quarter of an angle,
 * (1 - t^2, 2 t) points at half of it, so no sine is needed. */
static inline double lwi_small_tangent(double x)
{
    double square = x * x;
    return x * (1 + square * (1.0 / 3 + square * (2.0 / 15 +
                                                  square * (17.0 / 315 + square * (62.0 / 2835)))));
}

/* ---- search.c ---- */

/* With no place and no species. It empties the list. */
void lwi_search_begin(lwi_search *search, const lw_flora *flora, lw_flora_stand *list,
                      lw_error *error);

/* Fills the list with the wanted species. */
lw_status lwi_search_run(lwi_search *search);

static inline bool lwi_search_holds(const lwi_search *search, lwi_vec3 root)
{
    const lw_box *box = search->box;
    return !box ||
           ((root.x >= box->least[0]) & (root.x < box->most[0]) & (root.y >= box->least[1]) &
            (root.y < box->most[1]) & (root.z >= box->least[2]) & (root.z < box->most[2]));
}

/* Moves what was found to the list's plants. */
lw_status lwi_list_finish(lw_flora_stand *list, lw_error *error);

/* ---- list.c ---- */

/* Refuses plants from the host that are not as a search gives them. */
lw_status lwi_check_plants(const lw_flora *flora, const lw_flora_plant *plants, size_t count,
                           lw_error *error);

/* ---- sowing.c, thinning.c and rooting.c: the stages of a block ---- */

lw_status lwi_sow(lwi_search *search, const lwi_rect *block);
lw_status lwi_thin(lwi_search *search, const lwi_rect *block);
/* Adds the wanted seeds that the ground bears to what was found. */
lw_status lwi_take_root(lwi_search *search, const lwi_rect *block);

/* A point in the ring of a spacing about a host, by a draw. */
lwi_vec3 lwi_ring_point(const lwi_datum *datum, lwi_vec3 host, double host_scale,
                        const lw_flora_spacing *rule, uint64_t draw);

/* ---- sites.c ---- */

/* Fills the room's first `count` sites from its feet and their altitudes. */
void lwi_survey_sites(const lw_flora *flora, lwi_survey_room *room, size_t count);

/* Fills the water of sites whose ground is at those altitudes. */
void lwi_survey_water(const lw_flora *flora, const lwi_vec3 *feet, const double *altitudes,
                      size_t count, lwi_site *sites);

/* Fills the room's `fertility` at its first `count` sites. */
void lwi_survey_soil(const lwi_search *search, size_t count);

/* How well a site's slope and water suit a species, from 0 to 1. */
double lwi_site_suits(const lwi_species *species, const lwi_site *site);

/* ---- soundings.c ---- */

lwi_sounding_lattice lwi_lay_soundings(const lwi_datum *datum, const lwi_rect *block);

/* One of the four nodes about a spot of the block, the nearer the likelier. */
static inline uint32_t lwi_sounding_near(const lwi_sounding_lattice *lattice, lwi_spot spot,
                                         uint64_t draw)
{
    double column =
        floor(spot.at[0] * lattice->per_step + lwi_third_of(draw, 0)) - lattice->first[0];
    double row = floor(spot.at[1] * lattice->per_step + lwi_third_of(draw, 1)) - lattice->first[1];
    return (uint32_t)(int32_t)(row * lattice->count[0] + column);
}

/* Takes those that the chosen seeds need. False if memory is short. */
bool lwi_take_soundings(const lwi_search *search, const lwi_rect *block);

/* Fills the room's first `count` sites and their fertility, from its seeds. */
void lwi_sound_sites(const lwi_search *search, size_t count);

/* ---- hindrances.c ---- */

bool lwi_is_cleared(const lwi_datum *datum, const lwi_mark_list *clearings,
                    const lwi_species *species, lwi_vec3 foot);

/* Whether edits have dug from under a wild plant, built over it, or painted its ground. */
lw_status lwi_is_uprooted(const lw_voxel *field, const lwi_species *species, lwi_vec3 root,
                          bool *uprooted, lw_error *error);

/* Whether a placed plant has solid ground under it. `field` may be NULL. */
lw_status lwi_is_borne(const lw_flora *flora, const lw_voxel *field, lwi_vec3 root, bool *borne,
                       lw_error *error);

/* ---- pose.c ---- */

double lwi_plant_scale(const lwi_species *species, uint64_t id);

/* Draws the rest of a plant whose id and species are set. Its position is then its root.
 *
 * @param away  From its host, or 0. */
void lwi_pose_plant(const lw_flora *flora, const lwi_site *site, lwi_vec3 away,
                    lw_flora_plant *plant);

/* Adds a posed plant and its copies to what was found, moved by its offsets and raised by `lift`
 * metres. False if memory is short. */
bool lwi_list_add(const lw_flora *flora, lw_flora_stand *list, const lw_flora_plant *plant,
                  double lift);

/* Metres to raise a wild plant whose ground is shown `shift` higher. It sinks until the low side
 * of its foot is in the slope. */
double lwi_plant_lift(const lwi_species *species, const lwi_site *site, double scale, double shift);

lwi_vec3 lwi_plant_turn(const float rotation[4], lwi_vec3 vector);

static inline lwi_vec3 lwi_plant_root(const lw_flora_plant *plant)
{
    return lwi_add(lwi_vec3_at(plant->position),
                   (lwi_vec3){plant->to_root[0], plant->to_root[1], plant->to_root[2]});
}

#endif

/* The species and the soils, with what follows from them. One block that never changes. */
#ifndef LWI_FLORA_CONTENT_H
#define LWI_FLORA_CONTENT_H

#include "core/error.h"
#include "core/maths.h"
#include "core/serial.h"

#include <world/flora.h>

#define LWI_HECTARE 10000.0

/* Seeds are sown in square cells, LWI_SOWING_CELL << level metres wide. */
#define LWI_SOWING_CELL 16
#define LWI_SOWING_LEVELS 4

/* Metres of a plant's height within which anything built is in its way. */
#define LWI_HEADROOM 8.0

typedef struct lwi_species {
    lw_flora_species_desc desc;
    char name[LW_MAX_NAME + 1];
    const uint32_t *others; /* The species that each of its spacings names. */
    uint64_t key;           /* Of the seed and its name, so that other species do not move it. */
    bool has_hosts;
    bool is_cover;  /* So small and dense that its plants share the soundings of a lattice. */
    uint32_t rank;  /* Higher for those that are seen from farther. */
    uint32_t level; /* Of its cells. */
    double visible; /* Metres, and no more than its hosts'. */
    double seeds;   /* To a square metre, at most. */
    double lean;    /* The tangent of its tilt. */
    double footing; /* Metres: the radius of its foot, at scale 1. */
    double berth;   /* Metres that it keeps from overlays and clearings. */
    double ring;    /* Metres out to which others grow round it as a host. */
    double halo;    /* Metres beyond a block within which its seeds bear on what grows inside. */
} lwi_species;

typedef struct lwi_soil {
    char material[LW_MAX_NAME + 1];
    double fertility;
} lwi_soil;

typedef struct lwi_flora_content {
    uint32_t species_count, soil_count;
    lwi_species *species;
    lwi_soil *soils;
    double *least;  /* Metres between each two species. */
    float *squares; /* The same, as the thinning takes them. */
    double widest_ring, widest_berth;
    uint64_t hash;
} lwi_flora_content;

static inline double lwi_least_spacing(const lwi_flora_content *content, uint32_t a, uint32_t b)
{
    return content->least[(size_t)a * content->species_count + b];
}

/* How well a value suits a range of four numbers, from 0 to 1. */
static inline double lwi_thriving(const double range[4], double value)
{
    if (value >= range[1] && value <= range[2])
        return 1;
    if (!(value > range[0] && value < range[3]))
        return 0;
    return value < range[1] ? (value - range[0]) / (range[1] - range[0])
                            : (range[3] - value) / (range[3] - range[2]);
}

/* ---- traits.c ---- */

/* A run of doubles in a species' descriptor. */
typedef struct lwi_trait {
    const char *name;
    size_t offset;
    uint32_t count;
    bool rising;
    double least, most;
} lwi_trait;

#define LWI_TRAITS 30
extern const lwi_trait lwi_traits[LWI_TRAITS];
extern const lw_flora_species_desc lwi_default_species;

/* All that can be checked without the other species. */
lw_status lwi_check_species(const lw_flora_species_desc *desc, lw_error *error);
lw_status lwi_make_soil(const char *material, double fertility, lwi_soil *soil, lw_error *error);

/* ---- content.c ---- */

/* Species and soils that have been checked one by one. */
typedef struct lwi_flora_draft {
    const lw_flora_species_desc *species;
    size_t species_count;
    const lwi_soil *soils;
    size_t soil_count;
    size_t fault; /* After a failure, the index of the species at fault, if it is one of these. */
} lwi_flora_draft;

/* Makes the content that `old`, which may be NULL, becomes. Free it with lwi_free(). */
lw_status lwi_flora_content_make(lw_context *context, uint64_t seed, const lwi_flora_content *old,
                                 lwi_flora_draft *draft, lwi_flora_content **made, lw_error *error);

/* The count of species if there is none of that name. */
uint32_t lwi_species_named(const lwi_flora_content *content, const char *name);

float lwi_fertility_of(const lwi_flora_content *content, const char *material);

/* ---- relations.c ---- */

/* Works out the derived fields. On failure `fault` is the species that cannot be as it is. */
lw_status lwi_relate_species(lwi_flora_content *content, uint32_t *fault, lw_error *error);

/* ---- save.c ---- */

void lwi_flora_content_write(lwi_writer *writer, const void *object);

#endif

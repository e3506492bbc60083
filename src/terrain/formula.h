/* A terrain type, with its formulas compiled to operations on registers.
 *
 * These formulas are spelt as those of world/noise.h are. They differ in what they are for: they
 * read a value of each input for each point, fade with the resolution, and run in doubles. */
#ifndef LWI_TERRAIN_FORMULA_H
#define LWI_TERRAIN_FORMULA_H

#include "core/maths.h"
#include "core/serial.h"

#include <world/terrain.h>

#define LWI_MAX_LETS 32
#define LWI_MAX_TEMPORARIES 16

/* Registers. The inputs come first, and of them the channels of a sheet. */
enum {
    LWI_GROUND,
    LWI_RUGGEDNESS,
    LWI_ROOM,
    LWI_INCLINE,
    LWI_TEMPERATURE,
    LWI_RAINFALL,
    LWI_VOLCANISM,
    LWI_ROCK_AGE,
    LWI_SNOW,
    LWI_SHAPING_CHANNELS,
    LWI_FOREST = LWI_SHAPING_CHANNELS,
    LWI_SMOOTH_CHANNELS,
    LWI_STONE = LWI_SMOOTH_CHANNELS,
    LWI_ORE,
    LWI_CHANNELS,
    LWI_DOWNWIND = LWI_CHANNELS,
    LWI_ALTITUDE,
    LWI_DENSITY,
    LWI_SLOPE,
    LWI_DEPTH,
    LWI_WET,
    LWI_ABOVE_WATER,
    LWI_INPUTS,
    LWI_ZERO = LWI_INPUTS,
    LWI_RESULT,
    LWI_FIRST_LET,
    LWI_FIRST_TEMPORARY = LWI_FIRST_LET + LWI_MAX_LETS,
    LWI_REGISTERS = LWI_FIRST_TEMPORARY + LWI_MAX_TEMPORARIES
};

/* Sets of inputs. In them, the bit after the inputs stands for near(). */
#define LWI_BIT(input) (UINT32_C(1) << (input))
#define LWI_USES_NEAR LWI_BIT(LWI_INPUTS)
#define LWI_MAP_INPUTS ((LWI_BIT(LWI_SHAPING_CHANNELS) - 1) | LWI_BIT(LWI_DOWNWIND))
#define LWI_UPRIGHT_INPUTS (LWI_BIT(LWI_ALTITUDE) | LWI_BIT(LWI_DENSITY))
#define LWI_PAINT_INPUTS ((2 * LWI_USES_NEAR - 1) & ~LWI_BIT(LWI_DENSITY))

typedef struct lwi_terrain_input {
    const char *name;
    double least, most;
} lwi_terrain_input;

extern const lwi_terrain_input lwi_terrain_inputs[LWI_INPUTS];

/* A register times `scale`, plus `offset`. Constants so cost no operation of their own. */
typedef struct lwi_term {
    double scale, offset;
    uint32_t from;
} lwi_term;

typedef enum lwi_action {
    LWI_DO_ADD,
    LWI_DO_MULTIPLY,
    LWI_DO_DIVIDE,
    LWI_DO_MAX,
    LWI_DO_ABS,
    LWI_DO_SQRT,
    LWI_DO_STEP,    /* Smoothstep from 0 to 1. */
    LWI_DO_TERRACE, /* Steps of 1, with the steepness b.offset. */
    LWI_DO_WAVE,    /* A triangle wave of period 1, which is b.offset metres long. */
    LWI_DO_NEAR,    /* How strong type `first` is beside the strongest. */
    LWI_DO_SKIP,    /* If `a` is 0 everywhere, gives 0 in place of the next `count` operations. */
    /* These sum `count` octaves from `first`, sampled `a` metres above the sea. */
    LWI_DO_FBM,
    LWI_DO_BILLOW,
    LWI_DO_RIDGED
} lwi_action;

typedef struct lwi_operation {
    lwi_action action;
    uint32_t to, first, count;
    lwi_term a, b;
} lwi_operation;

/* Gradient noise on a lattice that is turned at random, so that no axis shows. */
typedef struct lwi_terrain_octave {
    double axes[3][3], shift[3]; /* From metres to cells. */
    double wavelength, amplitude;
    uint32_t first_cell[3];
} lwi_terrain_octave;

/* An octave tends to its mean as it fades. These were measured. */
static inline double lwi_octave_mean(lwi_action action)
{
    return action == LWI_DO_BILLOW ? 0.3655 : action == LWI_DO_RIDGED ? 0.4641 : 0;
}

/* How much shows of a form so many metres across: all at three samples, none at one and a half. */
static inline double lwi_showing(double size, double resolution)
{
    return size >= 3 * resolution ? 1 : lwi_clamp(size / (1.5 * resolution) - 1, 0, 1);
}

/* One formula: a run of a type's operations, of which the last writes the result. */
typedef struct lwi_code {
    uint32_t first, count;
    uint32_t lets;   /* Those that must be worked out before it, as bits. */
    uint32_t inputs; /* Those that it reads, itself or through a let. */
} lwi_code;

typedef struct lwi_part {
    lw_terrain_part_desc source; /* Its texts lie in the type's block, and none is NULL. */
    lwi_code formula, where;
    uint32_t material;
} lwi_part;

typedef struct lwi_type {
    char name[LW_MAX_NAME + 1];
    uint32_t flags;
    lwi_code occurs, height, lets[LWI_MAX_LETS];
    uint32_t let_count;
    uint32_t upright_lets; /* Those that change with altitude. */
    lwi_operation *operations;
    lwi_terrain_octave *octaves;
    uint32_t operation_count, octave_count;
    size_t operation_capacity, octave_capacity;
    uint32_t part_count;
    lwi_part parts[];
} lwi_type;

/* The materials and types. Ids and indices never change. */
typedef struct lwi_content {
    lw_material materials[LW_TERRAIN_MAX_MATERIALS];
    lwi_type *types[LW_TERRAIN_MAX_TYPES];
    char type_names[LW_TERRAIN_MAX_TYPES][LW_MAX_NAME + 1];
    uint32_t material_count, type_count;
} lwi_content;

/* What a type's formulas are compiled against. */
typedef struct lwi_setting {
    lw_context *context;
    const lwi_content *content;
    uint64_t seed;
    double cell;        /* Metres: the constant `cell` of a sheet's relief; otherwise 0. */
    const char *faulty; /* After a failure, the caller's text that was at fault, if one was. */
    lw_error *error;
} lwi_setting;

lw_status lwi_type_create(lwi_setting *setting, const lw_terrain_type_desc *desc, lwi_type **type);
void lwi_type_destroy(lwi_type *type);
void lwi_type_write(lwi_writer *writer, const lwi_type *type);
lw_status lwi_type_read(lwi_setting *setting, lwi_reader *reader, lwi_type **type);

/* Adds the operations of `text`, which may read the inputs in `allowed` and the lets so far. */
lw_status lwi_type_compile(const lwi_setting *setting, lwi_type *type, const char *text,
                           uint32_t allowed, uint32_t to, lwi_code *code);

lw_status lwi_content_find_material(const lwi_content *content, const char *name, uint32_t *id,
                                    lw_error *error);

#endif

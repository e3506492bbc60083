/* A compiled formula.
 *
 * The parser builds a graph in which equal parts are one node (formula_graph.h). That is lowered to
 * a list of steps, each of which works on a strip of samples in a slot. What comes straight from
 * the coordinates is "wide", in doubles, so that `y - 6371000` keeps its detail; what comes only
 * from noise stays in floats, which is twice as fast.
 *
 * No slot ever holds NaN, infinity, a value beyond LWI_LIMIT or a denormal one. */
#ifndef LWI_FORMULA_H
#define LWI_FORMULA_H

#include "core/dispatch.h"
#include "core/maths.h"

#include <stdbool.h>
#include <world/noise.h>

/* The largest float within LW_FORMULA_MAX_VALUE, and the size below which a result becomes 0. */
#define LWI_LIMIT 0x1.bc16d6p59f
#define LWI_TINY 0x1p-100f

#define LWI_MAX_SLOTS 256

/* Samples in a slot: enough to hide the cost of a step, and few enough to stay in the cache. */
#define LWI_STRIP 256

typedef enum lwi_op {
    /* No operand. */
    LWI_OP_CONSTANT,
    LWI_OP_VARIABLE, /* x, y, z, then any that a module adds; `index` says which. */
    /* Three operands, which are a position. `index` is into the fields or the inputs. */
    LWI_OP_NOISE,
    LWI_OP_SPLAT,
    LWI_OP_INPUT,
    /* One operand. */
    LWI_OP_CONVERT, /* From the other width. */
    LWI_OP_LIMIT,
    LWI_OP_ABS,
    LWI_OP_SQUARE,
    LWI_OP_SQRT,
    LWI_OP_FLOOR,
    LWI_OP_FRACT,
    LWI_OP_SMOOTH, /* Clamps to 0..1 and eases both ends. */
    LWI_OP_SIN,
    LWI_OP_COS,
    LWI_OP_EXP,
    LWI_OP_LOG,
    LWI_OP_CURVE, /* `index` is into the lists, for this and the next. */
    LWI_OP_SMOOTH_CURVE,
    /* Two. */
    LWI_OP_ADD,
    LWI_OP_SUBTRACT,
    LWI_OP_MULTIPLY,
    LWI_OP_DIVIDE,
    LWI_OP_MIN,
    LWI_OP_MAX,
    LWI_OP_LESS,
    LWI_OP_POWER,
    LWI_OP_ATAN2,
    LWI_OP_TERRACE, /* In steps of 1; the second operand is the riser's steepness. */
    /* Three. */
    LWI_OP_MIX,
    LWI_OP_SELECT,
    LWI_OP_SMOOTH_MIN
} lwi_op;

static inline uint32_t lwi_operand_count(uint32_t op)
{
    return op <= LWI_OP_VARIABLE                    ? 0
           : op <= LWI_OP_INPUT || op >= LWI_OP_MIX ? 3
           : op >= LWI_OP_ADD                       ? 2
                                                    : 1;
}

static inline bool lwi_op_samples_field(uint32_t op)
{
    return op >= LWI_OP_NOISE && op <= LWI_OP_INPUT;
}

/* NaN becomes 0. */
static inline double lwi_limit(double x)
{
    return fabs(x) >= LWI_TINY ? LWI_MAX(LWI_MIN(x, LWI_LIMIT), -LWI_LIMIT) : 0;
}

/* Numbers that were written in square brackets. */
typedef struct lwi_list {
    double *values;
    uint32_t count;
} lwi_list;

/* One of the two is set. A flat one reads x and z, and its second operand is x again. */
typedef struct lwi_field {
    lw_noise *noise;
    lw_splat *splat;
    bool flat;
} lwi_field;

typedef struct lwi_input {
    lw_formula_input_desc desc; /* Its name and samples are the copies here. */
    char name[LW_MAX_NAME + 1];
    float *samples;
    float low, high;
} lwi_input;

static inline bool lwi_is_raster(uint32_t kind)
{
    return kind >= LW_FORMULA_INPUT_RASTER && kind <= LW_FORMULA_INPUT_GLOBE;
}

typedef struct lwi_step {
    uint8_t op;
    bool wide;
    bool upright; /* It depends on y. */
    bool direct;  /* A field at the position itself, which a grid can sample a block at a time. */
    bool shared;  /* Not upright, and used by a step that is, or the result. */
    bool idle;    /* A coordinate that only direct fields use, which a grid can leave out. */
    uint16_t slot, operand[3]; /* A constant's slot is its own. */
    uint16_t index;
    double value;
} lwi_step;

typedef struct lwi_formula_table {
    /* A step that is neither a leaf nor a field. `out` is none of the operands. */
    void (*narrow)(uint32_t op, const lwi_list *list, const void *const operands[3], void *out,
                   size_t count);
    void (*wide)(uint32_t op, const lwi_list *list, const void *const operands[3], void *out,
                 size_t count);
} lwi_formula_table;

LWI_DECLARE_KERNELS(lwi_formula_table, lwi_formula_kernels);

struct lw_formula {
    lw_context *context;
    const lwi_formula_table *kernels;
    char *text;
    uint64_t seed;
    uint32_t dimensions;

    lwi_input *inputs;
    lwi_field *fields;
    lwi_list *lists;
    size_t input_count, field_count, list_count, field_capacity, list_capacity;

    lwi_step *steps; /* The last gives the result, in floats. */
    uint32_t step_count, slot_count;
};

typedef struct lwi_interval {
    double low, high;
} lwi_interval;

/* Compiles a formula that also knows `variables`, a list that ends with NULL. They are numbered
 * from 3, after x, y and z. Such a formula has no grid. */
lw_status lwi_formula_create(lw_context *context, const lw_formula_desc *desc,
                             const char *const *variables, lw_formula **formula, lw_error *error);

/* Takes an array for each variable; NULL stands for zeros. False if a callback fails. It allocates
 * nothing, and takes 16 KB of stack besides what noise takes. */
bool lwi_formula_run(const lw_formula *formula, const double *const *variables, size_t count,
                     float *out);

/* Takes a range for each variable. */
lwi_interval lwi_formula_bounds(const lw_formula *formula, const lwi_interval *variables);

/* ---- Between the formula's own files ---- */

/* The bounds of one step from those of its operands; past LWI_LIMIT if the step could go there. */
lwi_interval lwi_step_bounds(const lw_formula *formula, const lwi_step *step,
                             const lwi_interval operands[3]);

/* Runs a step that has operands. */
bool lwi_run_step(const lw_formula *formula, const lwi_step *step, const void *const operands[3],
                  void *out, size_t count);

void lwi_fill_constant(const lwi_step *step, void *out, size_t count);

lw_status lwi_read_input(lw_context *context, const lw_formula_input_desc *desc, lwi_input *input,
                         lw_error *error);
bool lwi_input_is_flat(const lwi_input *input);
bool lwi_sample_input(const lwi_input *input, const double *const axes[3], size_t count,
                      float *out);
lwi_interval lwi_input_bounds(const lwi_input *input, const lwi_interval axes[3]);

/* A list of x, y, x, y... with x rising; level beyond its ends. */
double lwi_curve_at(const lwi_list *curve, bool smooth, double x);

#endif

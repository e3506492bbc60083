/* Fluids, planes and types as the circuit keeps them, with indexes in place of names. */
#ifndef LWI_CIRCUIT_CONTENT_H
#define LWI_CIRCUIT_CONTENT_H

#include "circuit/plane.h"
#include "core/desc.h"
#include "core/error.h"
#include "core/ids.h"
#include "core/maths.h"
#include "core/memory.h"

#include <world/circuit.h>

#define LWI_PORT_KINDS 4
#define LWI_SEASONS 12

/* Padded with zeros, so that it can be saved whole. */
typedef char lwi_circuit_name[LW_MAX_NAME + 1];

/* Sums of 128 bits, the low half first. */
typedef struct lwi_tally {
    uint64_t made[2], consumed[2], added[2], taken[2];
} lwi_tally;

/* Saved whole, as are the three that follow. */
typedef struct lwi_circuit_fluid {
    lwi_circuit_name name;
    double price, decay, haulage, pay;
    lwi_tally tally;
} lwi_circuit_fluid;

typedef struct lwi_port_spec {
    lwi_circuit_name name;
    uint32_t kind, fluid;
    double rate, days, price, quality, resistance, share;
} lwi_port_spec;

typedef struct lwi_modifier_spec {
    uint32_t plane, profile, source, port;
    double radius, strength;
} lwi_modifier_spec;

typedef struct lwi_integrator_spec {
    uint32_t plane, rivals;
    double radius, half, appeal, health, yield, customers;
} lwi_integrator_spec;

/* The numbers that a type shares with its descriptor and with JSON. */
/* clang-format off */
#define LWI_TYPE_NUMBERS(X)                                                                        \
    X(build_days) X(wear) X(cost) X(overhead) X(grace_days) X(reopen_days) X(amenity) X(bargains)  \
    X(rent) X(births) X(deaths) X(starvation) X(moves) X(migration) X(dividend) X(tax)
/* clang-format on */

/* What follows from a port's spec, ready for the beat. */
typedef struct lwi_port_role {
    uint32_t kind, slot; /* The slot is its place among the block's ports of that kind. */
    uint32_t twin;       /* The port on the other side with the same fluid, or LWI_NO_INDEX. */
    double pay;          /* Its fluid's. */
    double spoilage;     /* The share that is lost in a beat. */
    double price;        /* At first. */
    double cost_share;   /* Of the block's costs, that this output bears. */
} lwi_port_role;

typedef struct lwi_block_type {
    /* Saved whole, up to `ports`. */
    lwi_circuit_name name;
    uint32_t function, market, civic, period;
    uint32_t port_count, modifier_count, integrator_count, part_count;
#define LWI_DECLARE(field) double field;
    LWI_TYPE_NUMBERS(LWI_DECLARE)
#undef LWI_DECLARE
    double season[LWI_SEASONS];
    uint32_t parts[LW_CIRCUIT_MAX_PORTS];
    lwi_port_spec ports[LW_CIRCUIT_MAX_PORTS];
    lwi_modifier_spec modifiers[LW_CIRCUIT_MAX_PORTS];
    lwi_integrator_spec integrators[LW_CIRCUIT_MAX_PORTS];

    /* Derived. */
    lwi_port_role roles[LW_CIRCUIT_MAX_PORTS];
    uint32_t kind_count[LWI_PORT_KINDS];
    double payroll; /* A day's wages at size 1, in going wages. */
    bool seasonal, spoils, has_expenses;
    double harvest[LWI_SEASONS]; /* The seasons, with a mean of 1. */
    double
        carried[LWI_SEASONS + 1]; /* Years of output in store as each begins, if sales are even. */

    uint32_t block_count;
    lw_circuit_compute_fn compute;
    void *user;
} lwi_block_type;

/* The first ports of homes and of households. The needs of households follow theirs. */
enum {
    LWI_HOME_RESIDENTS,
    LWI_HOME_LEAVERS
};

enum {
    LWI_CLASS_MOVERS,
    LWI_CLASS_IMMIGRANTS,
    LWI_CLASS_SEEKERS,
    LWI_CLASS_EMIGRANTS,
    LWI_CLASS_LABOUR,
    LWI_CLASS_NEEDS
};

typedef struct lwi_named_plane {
    lwi_circuit_name name;
    lwi_plane *plane;
} lwi_named_plane;

typedef struct lwi_circuit_content {
    lwi_circuit_fluid *fluids;
    lwi_named_plane *planes;
    lwi_block_type *types;
    uint32_t fluid_count, plane_count, type_count;
    size_t fluid_capacity, plane_capacity, type_capacity;
} lwi_circuit_content;

/* Changes are made to a copy of the content, which takes its place only if all of them succeed. */
typedef struct lwi_revision {
    lw_circuit *circuit;
    lwi_circuit_content content;
    lw_error *error;
} lwi_revision;

static inline bool lwi_is_input(uint32_t kind)
{
    return kind == LW_CIRCUIT_PULL_INPUT || kind == LW_CIRCUIT_PUSH_INPUT;
}

/* Whether a block of this function is built, wears and can go bankrupt. */
static inline bool lwi_is_facility(uint32_t function)
{
    return function <= LW_CIRCUIT_HOME || function == LW_CIRCUIT_CALLBACK;
}

static inline lw_status lwi_check_number(const char *name, double value, lw_error *error)
{
    return lwi_check_range(name, value, 0, LW_CIRCUIT_MAX_NUMBER, error);
}

/* content.c. Every draft that is begun is finished, with the status of the work so far. */
lw_status lwi_revise_begin(lwi_revision *draft, lw_circuit *circuit, lw_error *error);
lw_status lwi_revise_finish(lwi_revision *draft, lw_status status);
lw_status lwi_revise_plane(lwi_revision *draft, const char *name);
lw_status lwi_revise_fluid(lwi_revision *draft, const lwi_circuit_fluid *fluid);
lw_status lwi_revise_type(lwi_revision *draft, const lwi_block_type *type);
void lwi_circuit_content_free(lwi_circuit_content *content, uint32_t planes_kept);

/* These say which name is nearest when none matches. */
lw_status lwi_find_fluid(const lwi_circuit_content *content, const char *name, uint32_t *index,
                         lw_error *error);
lw_status lwi_find_plane(const lwi_circuit_content *content, const char *name, uint32_t *index,
                         lw_error *error);
lw_status lwi_find_block_type(const lwi_circuit_content *content, const char *name, uint32_t *index,
                              lw_error *error);
lw_status lwi_copy_name(const char *what, const char *name, lwi_circuit_name out, lw_error *error);

/* describe.c */
lw_status lwi_revise_fluid_desc(lwi_revision *draft, const lw_circuit_fluid_desc *desc);
lw_status lwi_revise_type_desc(lwi_revision *draft, const lw_circuit_type_desc *desc);

/* Reads item `index` of an array of descriptors over `out`, which holds the defaults. */
lw_status lwi_circuit_read_item(void *out, size_t size, const void *array, size_t index,
                                const char *type, lw_error *error);

/* type.c */
lw_status lwi_block_type_check(const lwi_circuit_content *content, const lwi_block_type *type,
                               lw_error *error);
lw_status lwi_check_modifier(uint32_t profile, double radius, double strength, lw_error *error);
void lwi_block_type_derive(const lwi_circuit_content *content, lwi_block_type *type,
                           double beat_days);

/* Whether blocks of one type could go on as blocks of the other. */
bool lwi_block_types_fit(const lwi_block_type *a, const lwi_block_type *b);

/* The first input, or output, of that name; or LWI_NO_INDEX. */
uint32_t lwi_port_named(const lwi_block_type *type, const char *name, bool input);

#endif

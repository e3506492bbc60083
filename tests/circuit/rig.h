/* Shorthand for building small circuits and reading them in whole units. */
#ifndef RIG_H
#define RIG_H

#include "test.h"
#include "towns.h"

#include <math.h>
#include <string.h>

#define UNIT ((int64_t)LW_CIRCUIT_UNIT)
#define YEAR 365

/* A circuit with beats of so many hours, the built-in content, and the types in rig.c. */
lw_circuit *rig(int hours);
lw_circuit *rig_in(lw_context *context, int hours);
void read_json(lw_circuit *circuit, const char *text);
void step(lw_circuit *circuit, uint32_t beats);

lw_circuit_block_desc block_desc(const char *type, double scale);
uint64_t add_desc(lw_circuit *circuit, lw_circuit_block_desc desc);
uint64_t add(lw_circuit *circuit, const char *type, double scale);
/* A full one in a city, at (x, 0, z). */
uint64_t add_at(lw_circuit *circuit, const char *type, double scale, uint64_t city, double x,
                double z);
uint64_t add_town(lw_circuit *circuit, town_plan plan);
/* The first of its type in a city. */
uint64_t find(const lw_circuit *circuit, uint64_t city, const char *type);

lw_circuit_link_desc link_desc(uint64_t from, uint64_t to);
uint64_t join_desc(lw_circuit *circuit, lw_circuit_link_desc desc);
uint64_t join(lw_circuit *circuit, uint64_t from, uint64_t to, uint32_t from_rank,
              uint32_t to_rank);
void connect_all(lw_circuit *circuit, uint32_t neighbours);

void set(lw_circuit *circuit, uint32_t setting, uint64_t id, double value);
lw_circuit_block block_of(const lw_circuit *circuit, uint64_t id);
lw_circuit_port port_of(const lw_circuit *circuit, uint64_t id, uint32_t port);
int64_t flow_of(const lw_circuit *circuit, uint64_t link);
lw_circuit_census census_of(const lw_circuit *circuit, uint64_t city);
lw_circuit_order_desc order_for(uint64_t place, const char *fluid, int64_t amount, uint32_t sell);
double price_of(const lw_circuit *circuit, uint64_t place, const char *fluid);
lw_circuit_balance balance_of(const lw_circuit *circuit, const char *name);

/* In all 128 bits. */
void expect_balance(const lw_circuit *circuit);

lw_circuit *copy_by_saving(const lw_circuit *circuit);

#endif

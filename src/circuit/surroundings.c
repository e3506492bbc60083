/* The modifiers and integrators that a block has by its type. */
#include "circuit/functions.h"

/* A modifier is left alone while it is this close, so that its integrators can rest. */
#define TOLERANCE 0.01

static lwi_plane *plane_at(const lw_circuit *circuit, uint32_t plane)
{
    return circuit->content.planes[plane].plane;
}

static uint32_t *discs_of(const lw_circuit *circuit, uint32_t block)
{
    return circuit->discs + circuit->affairs[block].first_disc;
}

static double jobless_in(const lwi_turn *turn)
{
    const lwi_class *class = turn->class;
    double employment = class ? turn->circuit->affairs[class->households].books.employment : 1;
    return (double)turn->ports[LWI_HOME_RESIDENTS]->stock / LWI_UNIT * LWI_MAX(1 - employment, 0);
}

static double source_of(const lwi_turn *turn, const lwi_modifier_spec *spec)
{
    const lwi_circuit_block *block = turn->block;
    switch (spec->source) {
    case LW_CIRCUIT_BY_ACTIVITY:
        return block->scale * block->activity;
    case LW_CIRCUIT_BY_NEGLECT:
        return block->scale * (1 - block->condition);
    case LW_CIRCUIT_BY_PRESENCE:
        return block->state == LW_CIRCUIT_WORKING
                   ? block->scale * block->condition * turn->books->advertising
                   : 0;
    case LW_CIRCUIT_BY_PEOPLE:
        return turn->type->roles[spec->port].pay > 0
                   ? (double)turn->ports[spec->port]->flow / (LWI_UNIT * turn->days)
                   : (double)turn->ports[spec->port]->stock / LWI_UNIT;
    case LW_CIRCUIT_BY_JOBLESS:
        return jobless_in(turn);
    default:
        return block->scale;
    }
}

static double height_of(const lwi_turn *turn, const lwi_modifier_spec *spec)
{
    return spec->strength * source_of(turn, spec) / lwi_profile_volume(spec->profile, spec->radius);
}

void lwi_place_discs(lwi_turn *turn)
{
    const lw_circuit *circuit = turn->circuit;
    const lwi_block_type *type = turn->type;
    size_t next = circuit->affairs[turn->index].first_disc;
    lwi_disc disc;
    memcpy(disc.centre, circuit->affairs[turn->index].position, sizeof disc.centre);
    for (uint32_t i = 0; i < type->modifier_count; i++) {
        const lwi_modifier_spec *spec = &type->modifiers[i];
        disc.radius = spec->radius;
        circuit->discs[next++] = lwi_plane_add_modifier(plane_at(circuit, spec->plane), &disc,
                                                        spec->profile, height_of(turn, spec));
    }
    for (uint32_t i = 0; i < type->integrator_count; i++) {
        const lwi_integrator_spec *spec = &type->integrators[i];
        disc.radius = spec->radius;
        circuit->discs[next++] = lwi_plane_add_integrator(
            plane_at(circuit, spec->plane), &disc, type->period, turn->block->phase % type->period);
    }
}

void lwi_remove_discs(lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    size_t next = circuit->affairs[block].first_disc;
    for (uint32_t i = 0; i < type->modifier_count; i++)
        lwi_plane_remove_modifier(plane_at(circuit, type->modifiers[i].plane),
                                  circuit->discs[next++]);
    for (uint32_t i = 0; i < type->integrator_count; i++)
        lwi_plane_remove_integrator(plane_at(circuit, type->integrators[i].plane),
                                    circuit->discs[next++]);
}

void lwi_set_modifiers(lwi_turn *turn)
{
    for (uint32_t i = 0; i < turn->type->modifier_count; i++) {
        const lwi_modifier_spec *spec = &turn->type->modifiers[i];
        lwi_plane *plane = plane_at(turn->circuit, spec->plane);
        uint32_t modifier = discs_of(turn->circuit, turn->index)[i];
        double height = height_of(turn, spec);
        if (fabs(height - lwi_plane_height(plane, modifier)) > TOLERANCE * fabs(height))
            lwi_plane_set_height(plane, modifier, height);
    }
}

/* What the block's own modifiers add to one of its integrators. */
static double own_part(const lwi_turn *turn, const lwi_integrator_spec *integrator)
{
    const lwi_plane *plane = plane_at(turn->circuit, integrator->plane);
    double sum = 0;
    for (uint32_t i = 0; i < turn->type->modifier_count; i++) {
        const lwi_modifier_spec *spec = &turn->type->modifiers[i];
        if (spec->plane == integrator->plane)
            sum += lwi_plane_height(plane, discs_of(turn->circuit, turn->index)[i]) *
                   lwi_profile_overlap(spec->profile, spec->radius, integrator->radius, 0);
    }
    return sum;
}

void lwi_read_surroundings(lwi_turn *turn)
{
    const lwi_block_type *type = turn->type;
    const uint32_t *integrators = discs_of(turn->circuit, turn->index) + type->modifier_count;
    double appeal = 0, health = 0, yield = 0, customers = 0, share = 1;
    for (uint32_t i = 0; i < type->integrator_count; i++) {
        const lwi_integrator_spec *spec = &type->integrators[i];
        double sum = lwi_plane_integrals(plane_at(turn->circuit, spec->plane))[integrators[i]];
        double felt = sum / (fabs(sum) + spec->half * LWI_PI * spec->radius * spec->radius);
        appeal += spec->appeal * felt;
        health += spec->health * felt;
        yield += spec->yield * felt;
        customers += spec->customers * sum;
        if (spec->rivals && sum > 0)
            share *= lwi_clamp(own_part(turn, spec) / sum, 0, 1);
    }
    turn->books->appeal = lwi_bounded(lwi_exp(appeal));
    turn->books->health = lwi_bounded(lwi_exp(health));
    turn->books->customers = lwi_bounded(customers);
    turn->books->market_share = lwi_bounded(share);
    turn->block->yield = lwi_port_number(lwi_exp(yield));
    turn->block->fresh = 0;
}

lw_status lw_circuit_list_integrals(const lw_circuit *circuit, uint64_t block, double *sums,
                                    size_t capacity, size_t *count)
{
    LWI_REQUIRE(circuit, NULL);
    uint32_t index;
    LWI_TRY(lwi_find_block(circuit, "block", block, &index, NULL));
    const lwi_block_type *type = lwi_type_of(circuit, index);
    double found[LW_CIRCUIT_MAX_PORTS];
    for (uint32_t i = 0; i < type->integrator_count; i++) {
        const lwi_plane *plane = plane_at(circuit, type->integrators[i].plane);
        found[i] = lwi_plane_integrals(plane)[discs_of(circuit, index)[type->modifier_count + i]];
    }
    return lwi_list_write(sums, sizeof *sums, capacity, count, found, sizeof *found,
                          type->integrator_count);
}

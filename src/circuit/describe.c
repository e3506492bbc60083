/* From the descriptors of fluids and types to content. */
#include "circuit/content.h"

void lw_circuit_fluid_desc_init(lw_circuit_fluid_desc *desc, size_t size)
{
    static const lw_circuit_fluid_desc defaults = {0};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

void lw_circuit_port_desc_init(lw_circuit_port_desc *desc, size_t size)
{
    static const lw_circuit_port_desc defaults = {.price = -1, .quality = 1, .resistance = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

void lw_circuit_type_desc_init(lw_circuit_type_desc *desc, size_t size)
{
    static const lw_circuit_type_desc defaults = {.period = 24};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lwi_circuit_read_item(void *out, size_t size, const void *array, size_t index,
                                const char *type, lw_error *error)
{
    if (!array)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an array of %s is NULL", type);
    uint32_t stride;
    memcpy(&stride, array, sizeof stride);
    return lwi_desc_read(out, size, (const char *)array + index * stride, type, error);
}

lw_status lwi_revise_fluid_desc(lwi_revision *draft, const lw_circuit_fluid_desc *desc)
{
    lw_circuit_fluid_desc d = {0};
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_circuit_fluid_desc", draft->error));
    lwi_circuit_fluid fluid = {
        .price = d.price, .decay = d.decay, .haulage = d.haulage, .pay = d.pay};
    LWI_TRY(lwi_copy_name("a fluid's name", d.name, fluid.name, draft->error));
    return lwi_revise_fluid(draft, &fluid);
}

static lw_status read_port(const lwi_revision *draft, const lw_circuit_port_desc *ports, uint32_t i,
                           lwi_port_spec *port)
{
    lw_circuit_port_desc d;
    lw_circuit_port_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, ports, i, "lw_circuit_port_desc", draft->error));
    *port = (lwi_port_spec){.kind = d.kind,
                            .rate = d.rate,
                            .days = d.days,
                            .price = d.price,
                            .quality = d.quality,
                            .resistance = d.resistance,
                            .share = d.share};
    LWI_TRY(lwi_find_fluid(&draft->content, d.fluid, &port->fluid, draft->error));
    return lwi_copy_name("a port's name", d.name ? d.name : d.fluid, port->name, draft->error);
}

static uint32_t first_input(const lwi_block_type *type)
{
    uint32_t p = 0;
    while (p < type->port_count && !lwi_is_input(type->ports[p].kind))
        p++;
    return p;
}

static lw_status read_modifier(const lwi_revision *draft, const lw_circuit_modifier_desc *modifiers,
                               uint32_t i, lwi_block_type *type)
{
    lw_circuit_modifier_desc d;
    lw_circuit_modifier_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, modifiers, i, "lw_circuit_modifier_desc",
                                  draft->error));
    uint32_t port = d.port ? lwi_port_named(type, d.port, true) : first_input(type);
    type->modifiers[i] = (lwi_modifier_spec){0, d.profile, d.source, port, d.radius, d.strength};
    return lwi_find_plane(&draft->content, d.plane, &type->modifiers[i].plane, draft->error);
}

static lw_status read_integrator(const lwi_revision *draft,
                                 const lw_circuit_integrator_desc *integrators, uint32_t i,
                                 lwi_integrator_spec *spec)
{
    lw_circuit_integrator_desc d;
    lw_circuit_integrator_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, integrators, i, "lw_circuit_integrator_desc",
                                  draft->error));
    *spec = (lwi_integrator_spec){0,        d.rivals, d.radius, d.half,
                                  d.appeal, d.health, d.yield,  d.customers};
    return lwi_find_plane(&draft->content, d.plane, &spec->plane, draft->error);
}

static lw_status read_lists(const lwi_revision *draft, const lw_circuit_type_desc *d,
                            lwi_block_type *type)
{
    lw_error *error = draft->error;
    const double most = LW_CIRCUIT_MAX_PORTS;
    LWI_TRY(lwi_check_range("port_count", d->port_count, 0, most, error));
    LWI_TRY(lwi_check_range("modifier_count", d->modifier_count, 0, most, error));
    LWI_TRY(lwi_check_range("integrator_count", d->integrator_count, 0, most, error));
    LWI_TRY(lwi_check_range("part_count", d->part_count, 0, most, error));
    for (uint32_t i = 0; i < d->port_count; i++)
        LWI_TRY(read_port(draft, d->ports, i, &type->ports[i]));
    for (uint32_t i = 0; i < d->modifier_count; i++)
        LWI_TRY(read_modifier(draft, d->modifiers, i, type));
    for (uint32_t i = 0; i < d->integrator_count; i++)
        LWI_TRY(read_integrator(draft, d->integrators, i, &type->integrators[i]));
    for (uint32_t i = 0; i < d->part_count; i++) {
        LWI_REQUIRE(d->parts, error);
        LWI_TRY(lwi_find_block_type(&draft->content, d->parts[i], &type->parts[i], error));
    }
    return LW_OK;
}

lw_status lwi_revise_type_desc(lwi_revision *draft, const lw_circuit_type_desc *desc)
{
    lw_circuit_type_desc d;
    lw_circuit_type_desc_init(&d, sizeof d);
    LWI_TRY(lwi_desc_read(&d, sizeof d, desc, "lw_circuit_type_desc", draft->error));
    lwi_block_type type = {.function = d.function,
                           .market = d.market,
                           .civic = d.civic,
                           .period = d.period,
                           .port_count = d.port_count,
                           .modifier_count = d.modifier_count,
                           .integrator_count = d.integrator_count,
                           .part_count = d.part_count};
#define COPY(field) type.field = d.field;
    LWI_TYPE_NUMBERS(COPY)
    memcpy(type.season, d.season, sizeof type.season);
    LWI_TRY(lwi_copy_name("a type's name", d.name, type.name, draft->error));
    LWI_TRY(read_lists(draft, &d, &type));
    return lwi_revise_type(draft, &type);
}

lw_status lw_circuit_define_fluid(lw_circuit *circuit, const lw_circuit_fluid_desc *desc,
                                  lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    lwi_revision draft;
    LWI_TRY(lwi_revise_begin(&draft, circuit, error));
    return lwi_revise_finish(&draft, lwi_revise_fluid_desc(&draft, desc));
}

lw_status lw_circuit_define_type(lw_circuit *circuit, const lw_circuit_type_desc *desc,
                                 lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    lwi_revision draft;
    LWI_TRY(lwi_revise_begin(&draft, circuit, error));
    return lwi_revise_finish(&draft, lwi_revise_type_desc(&draft, desc));
}

/* What makes a type of block valid, and what follows from it. */
#include "circuit/content.h"

/* An effect of e^4 either way is already overwhelming. */
#define MAX_EFFECT 4

uint32_t lwi_port_named(const lwi_block_type *type, const char *name, bool input)
{
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (lwi_is_input(type->ports[p].kind) == input && strcmp(type->ports[p].name, name) == 0)
            return p;
    }
    return LWI_NO_INDEX;
}

static uint32_t twin_of(const lwi_block_type *type, uint32_t port)
{
    for (uint32_t p = 0; p < type->port_count; p++) {
        if (lwi_is_input(type->ports[p].kind) != lwi_is_input(type->ports[port].kind) &&
            type->ports[p].fluid == type->ports[port].fluid)
            return p;
    }
    return LWI_NO_INDEX;
}

static lw_status check_port(const lwi_circuit_content *content, const lwi_block_type *type,
                            uint32_t p, lw_error *error)
{
    const lwi_port_spec *port = &type->ports[p];
    LWI_TRY(lwi_check_range("kind", port->kind, 0, LWI_PORT_KINDS - 1, error));
    LWI_TRY(lwi_check_range("fluid", port->fluid, 0, content->fluid_count - 1.0, error));
    LWI_TRY(lwi_check_number("rate", port->rate, error));
    LWI_TRY(lwi_check_number("days", port->days, error));
    LWI_TRY(lwi_check_number("price", port->price == -1 ? 0 : port->price, error));
    LWI_TRY(lwi_check_number("quality", port->quality, error));
    LWI_TRY(lwi_check_range("resistance", port->resistance, 0, INFINITY, error));
    LWI_TRY(lwi_check_number("share", port->share, error));
    if (lwi_port_named(type, port->name, lwi_is_input(port->kind)) != p)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" has two ports named \"%s\"", type->name,
                        port->name);
    if (content->fluids[port->fluid].pay > 0 && port->kind < LW_CIRCUIT_PUSH_INPUT)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" is labour, so its port must push",
                        port->name);
    if (type->market && type->function <= LW_CIRCUIT_WAREHOUSE && !lwi_is_input(port->kind) &&
        !(port->days > 0 && port->rate > 0 && port->kind == LW_CIRCUIT_PULL_OUTPUT))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "\"%s\" has a market price, so it must be pulled and have a rate and days",
                        port->name);
    return LW_OK;
}

lw_status lwi_check_modifier(uint32_t profile, double radius, double strength, lw_error *error)
{
    LWI_TRY(lwi_check_range("profile", profile, 0, LWI_PROFILE_COUNT - 1, error));
    LWI_TRY(lwi_check_range("radius", radius, LWI_PLANE_MIN_RADIUS, LWI_PLANE_MAX_RADIUS, error));
    return lwi_check_range("strength", strength, -LW_CIRCUIT_MAX_NUMBER, LW_CIRCUIT_MAX_NUMBER,
                           error);
}

static lw_status check_modifier(const lwi_circuit_content *content, const lwi_block_type *type,
                                const lwi_modifier_spec *modifier, lw_error *error)
{
    LWI_TRY(lwi_check_range("plane", modifier->plane, 0, content->plane_count - 1.0, error));
    LWI_TRY(lwi_check_range("source", modifier->source, 0, LW_CIRCUIT_BY_JOBLESS, error));
    if (modifier->source == LW_CIRCUIT_BY_PEOPLE && modifier->port >= type->port_count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a modifier of \"%s\" names no input of its",
                        type->name);
    if (modifier->source == LW_CIRCUIT_BY_JOBLESS && type->function != LW_CIRCUIT_HOME)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "only a home has jobless people");
    return lwi_check_modifier(modifier->profile, modifier->radius, modifier->strength, error);
}

static lw_status check_integrator(const lwi_circuit_content *content,
                                  const lwi_integrator_spec *spec, lw_error *error)
{
    LWI_TRY(lwi_check_range("plane", spec->plane, 0, content->plane_count - 1.0, error));
    LWI_TRY(lwi_check_range("rivals", spec->rivals, 0, 1, error));
    LWI_TRY(
        lwi_check_range("radius", spec->radius, LWI_PLANE_MIN_RADIUS, LWI_PLANE_MAX_RADIUS, error));
    LWI_TRY(lwi_check_range("half", spec->half, 1e-30, LW_CIRCUIT_MAX_NUMBER, error));
    LWI_TRY(lwi_check_range("appeal", spec->appeal, -MAX_EFFECT, MAX_EFFECT, error));
    LWI_TRY(lwi_check_range("health", spec->health, -MAX_EFFECT, MAX_EFFECT, error));
    LWI_TRY(lwi_check_range("yield", spec->yield, -MAX_EFFECT, MAX_EFFECT, error));
    return lwi_check_number("customers", spec->customers, error);
}

static bool has_people_ports(const lwi_block_type *type, const uint32_t *kinds, uint32_t count)
{
    bool fits = type->port_count >= count;
    for (uint32_t p = 0; fits && p < count; p++)
        fits = type->ports[p].kind == kinds[p] && type->ports[p].fluid == type->ports[0].fluid;
    return fits;
}

static bool has_ports_of_households(const lwi_circuit_content *content, const lwi_block_type *type)
{
    static const uint32_t kinds[] = {LW_CIRCUIT_PUSH_INPUT, LW_CIRCUIT_PUSH_INPUT,
                                     LW_CIRCUIT_PUSH_OUTPUT, LW_CIRCUIT_PUSH_OUTPUT};
    const lwi_port_spec *labour = &type->ports[LWI_CLASS_LABOUR];
    bool fits = type->port_count >= LWI_CLASS_NEEDS &&
                has_people_ports(type, kinds, LWI_COUNT(kinds)) &&
                labour->kind == LW_CIRCUIT_PUSH_OUTPUT && content->fluids[labour->fluid].pay > 0;
    for (uint32_t p = LWI_CLASS_NEEDS; p < type->port_count; p++)
        fits &= type->ports[p].kind == LW_CIRCUIT_PULL_INPUT;
    return fits;
}

/* What the function asks of the ports and they lack, or NULL. */
static const char *shape_fault(const lwi_circuit_content *content, const lwi_block_type *type)
{
    static const uint32_t home[] = {LW_CIRCUIT_PUSH_INPUT, LW_CIRCUIT_PUSH_OUTPUT};
    switch (type->function) {
    case LW_CIRCUIT_HOME:
        return type->port_count == 2 && has_people_ports(type, home, 2)
                   ? NULL
                   : "a push input and then a push output, for the same people";
    case LW_CIRCUIT_HOUSEHOLDS:
        return has_ports_of_households(content, type)
                   ? NULL
                   : "two push inputs and two push outputs for the same people, a push output "
                     "for labour, and then only pull inputs";
    case LW_CIRCUIT_WAREHOUSE:
    case LW_CIRCUIT_RELAY:
        for (uint32_t p = 0; p < type->port_count; p++) {
            uint32_t twin = twin_of(type, p);
            if (twin == LWI_NO_INDEX || twin_of(type, twin) != p)
                return "one input and one output for each of its fluids";
        }
        return NULL;
    case LW_CIRCUIT_CITY:
    case LW_CIRCUIT_ACCOUNT:
        return type->port_count ? "no ports" : NULL;
    default:
        return NULL;
    }
}

static lw_status check_numbers(const lwi_block_type *type, lw_error *error)
{
    LWI_TRY(lwi_check_range("function", type->function, 0, LW_CIRCUIT_ACCOUNT, error));
    LWI_TRY(lwi_check_range("market", type->market, 0, 1, error));
    LWI_TRY(lwi_check_range("civic", type->civic, 0, 1, error));
    LWI_TRY(lwi_check_range("period", type->period, 1, UINT32_MAX, error));
#define CHECK(field) LWI_TRY(lwi_check_number(#field, type->field, error));
    LWI_TYPE_NUMBERS(CHECK)
    for (uint32_t i = 0; i < LWI_SEASONS; i++)
        LWI_TRY(lwi_check_number("season", type->season[i], error));
    if (type->part_count && type->function != LW_CIRCUIT_CITY)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "only a city has parts");
    return LW_OK;
}

lw_status lwi_block_type_check(const lwi_circuit_content *content, const lwi_block_type *type,
                               lw_error *error)
{
    LWI_TRY(check_numbers(type, error));
    for (uint32_t p = 0; p < type->port_count; p++)
        LWI_TRY(check_port(content, type, p, error));
    for (uint32_t i = 0; i < type->modifier_count; i++)
        LWI_TRY(check_modifier(content, type, &type->modifiers[i], error));
    for (uint32_t i = 0; i < type->integrator_count; i++)
        LWI_TRY(check_integrator(content, &type->integrators[i], error));
    const char *fault = shape_fault(content, type);
    if (fault)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" must have %s", type->name, fault);
    return LW_OK;
}

bool lwi_block_types_fit(const lwi_block_type *a, const lwi_block_type *b)
{
    bool fits = a->function == b->function && a->period == b->period &&
                a->port_count == b->port_count && a->modifier_count == b->modifier_count &&
                a->integrator_count == b->integrator_count;
    for (uint32_t i = 0; fits && i < a->port_count; i++)
        fits = a->ports[i].kind == b->ports[i].kind && a->ports[i].fluid == b->ports[i].fluid;
    for (uint32_t i = 0; fits && i < a->modifier_count; i++) {
        const lwi_modifier_spec *x = &a->modifiers[i], *y = &b->modifiers[i];
        fits = x->plane == y->plane && x->profile == y->profile && x->radius == y->radius;
    }
    for (uint32_t i = 0; fits && i < a->integrator_count; i++) {
        const lwi_integrator_spec *x = &a->integrators[i], *y = &b->integrators[i];
        fits = x->plane == y->plane && x->radius == y->radius;
    }
    return fits;
}

static void derive_seasons(lwi_block_type *type)
{
    double sum = 0, lowest = 0;
    for (uint32_t i = 0; i < LWI_SEASONS; i++)
        sum += type->season[i];
    type->seasonal = sum > 1e-30;
    type->carried[0] = 0;
    for (uint32_t i = 0; i < LWI_SEASONS; i++) {
        type->harvest[i] = type->seasonal ? type->season[i] / sum * LWI_SEASONS : 1;
        type->carried[i + 1] = type->carried[i] + (type->harvest[i] - 1) / LWI_SEASONS;
        lowest = LWI_MIN(lowest, type->carried[i + 1]);
    }
    for (uint32_t i = 0; i <= LWI_SEASONS; i++)
        type->carried[i] -= lowest;
}

/* Joint products bear the costs in proportion to their first worth, or else equally. */
static void share_costs(lwi_block_type *type)
{
    double worth = 0;
    for (uint32_t p = 0; p < type->port_count; p++) {
        lwi_port_role *role = &type->roles[p];
        role->cost_share = lwi_is_input(role->kind) ? 0 : type->ports[p].rate * role->price + 1e-9;
        worth += role->cost_share;
    }
    for (uint32_t p = 0; worth > 0 && p < type->port_count; p++)
        type->roles[p].cost_share /= worth;
}

void lwi_block_type_derive(const lwi_circuit_content *content, lwi_block_type *type,
                           double beat_days)
{
    memset(type->kind_count, 0, sizeof type->kind_count);
    type->payroll = 0;
    type->spoils = false;
    for (uint32_t p = 0; p < type->port_count; p++) {
        const lwi_port_spec *port = &type->ports[p];
        const lwi_circuit_fluid *fluid = &content->fluids[port->fluid];
        type->roles[p] = (lwi_port_role){.kind = port->kind,
                                         .slot = type->kind_count[port->kind]++,
                                         .twin = twin_of(type, p),
                                         .pay = fluid->pay,
                                         .spoilage = 1 - lwi_pow(1 - fluid->decay, beat_days),
                                         .price = port->price < 0 ? fluid->price : port->price};
        type->payroll += lwi_is_input(port->kind) ? port->rate * fluid->pay : 0;
        type->spoils |= fluid->decay > 0;
    }
    type->has_expenses = type->wear > 0 || type->cost > 0 || type->overhead > 0;
    derive_seasons(type);
    share_costs(type);
}

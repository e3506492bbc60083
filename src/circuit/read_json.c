/* Content from JSON, through the descriptors. */
#include "circuit/circuit.h"
#include "core/json.h"

#define FIELD(type, field, field_kind)                                                             \
    {                                                                                              \
        .key = #field, .kind = LWI_FIELD_##field_kind, .offset = offsetof(type, field)             \
    }
#define NAME(type, field)                                                                          \
    {                                                                                              \
        .key = #field, .kind = LWI_FIELD_TEXT, .offset = offsetof(type, field), .required = true   \
    }
#define CHOICE(type, field, names)                                                                 \
    {                                                                                              \
        .key = #field, .kind = LWI_FIELD_CHOICE, .offset = offsetof(type, field),                  \
        .choices = (names)                                                                         \
    }

static const char *const kinds[] = {"pull input", "pull output", "push input", "push output", NULL};
static const char *const profiles[] = {"flat", "dome", "bell", NULL};
static const char *const sources[] = {"size",   "activity", "neglect", "presence",
                                      "people", "jobless",  NULL};
static const char *const functions[] = {"recipe", "store", "warehouse", "home",    "households",
                                        "city",   "relay", "callback",  "account", NULL};

static const lwi_json_field fluid_fields[] = {
    NAME(lw_circuit_fluid_desc, name),           FIELD(lw_circuit_fluid_desc, price, DOUBLE),
    FIELD(lw_circuit_fluid_desc, decay, DOUBLE), FIELD(lw_circuit_fluid_desc, haulage, DOUBLE),
    FIELD(lw_circuit_fluid_desc, pay, DOUBLE),
};

static const lwi_json_field port_fields[] = {
    NAME(lw_circuit_port_desc, fluid),
    FIELD(lw_circuit_port_desc, name, TEXT),
    CHOICE(lw_circuit_port_desc, kind, kinds),
    FIELD(lw_circuit_port_desc, rate, DOUBLE),
    FIELD(lw_circuit_port_desc, days, DOUBLE),
    FIELD(lw_circuit_port_desc, price, DOUBLE),
    FIELD(lw_circuit_port_desc, quality, DOUBLE),
    FIELD(lw_circuit_port_desc, resistance, DOUBLE),
    FIELD(lw_circuit_port_desc, share, DOUBLE),
};

static const lwi_json_field modifier_fields[] = {
    NAME(lw_circuit_modifier_desc, plane),
    CHOICE(lw_circuit_modifier_desc, profile, profiles),
    CHOICE(lw_circuit_modifier_desc, source, sources),
    FIELD(lw_circuit_modifier_desc, port, TEXT),
    FIELD(lw_circuit_modifier_desc, radius, DOUBLE),
    FIELD(lw_circuit_modifier_desc, strength, DOUBLE),
};

static const lwi_json_field integrator_fields[] = {
    NAME(lw_circuit_integrator_desc, plane),
    FIELD(lw_circuit_integrator_desc, rivals, FLAG),
    FIELD(lw_circuit_integrator_desc, radius, DOUBLE),
    FIELD(lw_circuit_integrator_desc, half, DOUBLE),
    FIELD(lw_circuit_integrator_desc, appeal, DOUBLE),
    FIELD(lw_circuit_integrator_desc, health, DOUBLE),
    FIELD(lw_circuit_integrator_desc, yield, DOUBLE),
    FIELD(lw_circuit_integrator_desc, customers, DOUBLE),
};

typedef struct type_text {
    lw_circuit_type_desc desc; /* First, so that its fields keep their offsets. */
    const lwi_json_value *ports, *modifiers, *integrators, *parts;
} type_text;

#define NUMBER(field) FIELD(lw_circuit_type_desc, field, DOUBLE),
static const lwi_json_field type_fields[] = {NAME(lw_circuit_type_desc, name),
                                             CHOICE(lw_circuit_type_desc, function, functions),
                                             FIELD(lw_circuit_type_desc, market, FLAG),
                                             FIELD(lw_circuit_type_desc, civic, FLAG),
                                             FIELD(lw_circuit_type_desc, period, U32),
                                             {.key = "season",
                                              .kind = LWI_FIELD_DOUBLES,
                                              .offset = offsetof(lw_circuit_type_desc, season),
                                              .count = LWI_SEASONS},
                                             FIELD(type_text, ports, ARRAY),
                                             FIELD(type_text, modifiers, ARRAY),
                                             FIELD(type_text, integrators, ARRAY),
                                             FIELD(type_text, parts, ARRAY),
                                             LWI_TYPE_NUMBERS(NUMBER)};

#define LWI_EACH_ITEM(item, array)                                                                 \
    for (const lwi_json_value *(item) = lwi_json_first(array); (item); (item) = lwi_json_next(item))

typedef struct type_lists {
    lw_circuit_port_desc ports[LW_CIRCUIT_MAX_PORTS];
    lw_circuit_modifier_desc modifiers[LW_CIRCUIT_MAX_PORTS];
    lw_circuit_integrator_desc integrators[LW_CIRCUIT_MAX_PORTS];
    const char *parts[LW_CIRCUIT_MAX_PORTS];
} type_lists;

static lw_status read_lists(const lwi_json *json, type_text *text, type_lists *lists)
{
    lw_circuit_type_desc *d = &text->desc;
    const lwi_json_value *arrays[] = {text->ports, text->modifiers, text->integrators, text->parts};
    for (size_t i = 0; i < LWI_COUNT(arrays); i++) {
        if (arrays[i] && arrays[i]->count > LW_CIRCUIT_MAX_PORTS)
            return lwi_json_fail(json, arrays[i], "a type has at most %d %s", LW_CIRCUIT_MAX_PORTS,
                                 arrays[i]->key);
    }
    LWI_EACH_ITEM(item, text->ports) {
        lw_circuit_port_desc *port = &lists->ports[d->port_count++];
        lw_circuit_port_desc_init(port, sizeof *port);
        LWI_TRY(lwi_json_read(json, item, port_fields, LWI_COUNT(port_fields), port));
    }
    LWI_EACH_ITEM(item, text->modifiers) {
        lw_circuit_modifier_desc *modifier = &lists->modifiers[d->modifier_count++];
        lw_circuit_modifier_desc_init(modifier, sizeof *modifier);
        LWI_TRY(lwi_json_read(json, item, modifier_fields, LWI_COUNT(modifier_fields), modifier));
    }
    LWI_EACH_ITEM(item, text->integrators) {
        lw_circuit_integrator_desc *sum = &lists->integrators[d->integrator_count++];
        lw_circuit_integrator_desc_init(sum, sizeof *sum);
        LWI_TRY(lwi_json_read(json, item, integrator_fields, LWI_COUNT(integrator_fields), sum));
    }
    LWI_EACH_ITEM(item, text->parts) {
        LWI_TRY(lwi_json_expect(json, item, LWI_JSON_STRING));
        lists->parts[d->part_count++] = item->text;
    }
    return LW_OK;
}

static lw_status read_type(lwi_revision *draft, const lwi_json *json, const lwi_json_value *object)
{
    type_text text = {0};
    type_lists lists;
    lw_circuit_type_desc_init(&text.desc, sizeof text.desc);
    LWI_TRY(lwi_json_read(json, object, type_fields, LWI_COUNT(type_fields), &text));
    LWI_TRY(read_lists(json, &text, &lists));
    text.desc.ports = lists.ports;
    text.desc.modifiers = lists.modifiers;
    text.desc.integrators = lists.integrators;
    text.desc.parts = lists.parts;
    return lwi_json_locate(json, object, lwi_revise_type_desc(draft, &text.desc));
}

static lw_status read_content(lwi_revision *draft, const lwi_json *json)
{
    struct sections {
        const lwi_json_value *planes, *fluids, *types;
    } sections = {0};
    static const lwi_json_field fields[] = {
        FIELD(struct sections, planes, ARRAY),
        FIELD(struct sections, fluids, ARRAY),
        FIELD(struct sections, types, ARRAY),
    };
    LWI_TRY(lwi_json_read(json, json->root, fields, LWI_COUNT(fields), &sections));
    LWI_EACH_ITEM(item, sections.planes) {
        LWI_TRY(lwi_json_expect(json, item, LWI_JSON_STRING));
        LWI_TRY(lwi_json_locate(json, item, lwi_revise_plane(draft, item->text)));
    }
    LWI_EACH_ITEM(item, sections.fluids) {
        lw_circuit_fluid_desc fluid;
        lw_circuit_fluid_desc_init(&fluid, sizeof fluid);
        LWI_TRY(lwi_json_read(json, item, fluid_fields, LWI_COUNT(fluid_fields), &fluid));
        LWI_TRY(lwi_json_locate(json, item, lwi_revise_fluid_desc(draft, &fluid)));
    }
    LWI_EACH_ITEM(item, sections.types)
        LWI_TRY(read_type(draft, json, item));
    return LW_OK;
}

static lw_status read_text(lwi_revision *draft, const char *text, size_t size)
{
    lwi_json json;
    LWI_TRY(lwi_json_parse(draft->circuit->context, text, size, &json, draft->error));
    lw_status status = read_content(draft, &json);
    lwi_json_free(&json);
    return status;
}

lw_status lw_circuit_read_json(lw_circuit *circuit, const char *text, size_t size, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    LWI_REQUIRE(text, error);
    lwi_revision draft;
    LWI_TRY(lwi_revise_begin(&draft, circuit, error));
    return lwi_revise_finish(&draft, read_text(&draft, text, size));
}

/* Making and destroying a circuit. */
#include "circuit/batch.h"

#define HOUR INT64_C(3600000000)
#define MOST_BEATS_A_DAY 1440

void lw_circuit_desc_init(lw_circuit_desc *desc, size_t size)
{
    lw_calendar_desc calendar;
    lw_calendar_desc_init(&calendar, sizeof calendar);
    lw_circuit_desc defaults = {.beat_length = HOUR,
                                .day_length = calendar.day_length,
                                .year_length = calendar.year_length,
                                .road_reach = 500,
                                .street_reach = 5000,
                                .spread = 0.05};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status check_desc(const lw_circuit_desc *desc, lw_error *error)
{
    lw_calendar_desc calendar = {sizeof calendar, 1, desc->day_length, desc->year_length};
    lw_date date;
    LWI_TRY(lw_calendar_date(&calendar, desc->time, &date, error));
    int64_t shortest = desc->day_length / MOST_BEATS_A_DAY;
    LWI_TRY(lwi_check_range("beat_length", (double)desc->beat_length, (double)shortest,
                            (double)desc->day_length, error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_CIRCUIT_EMPTY, error));
    LWI_TRY(lwi_check_range("wrap_x", desc->wrap_x, 0, LWI_PLANE_MAX_COORDINATE, error));
    LWI_TRY(lwi_check_range("wrap_z", desc->wrap_z, 0, LWI_PLANE_MAX_COORDINATE, error));
    LWI_TRY(lwi_check_number("road_reach", desc->road_reach, error));
    LWI_TRY(lwi_check_number("street_reach", desc->street_reach, error));
    return lwi_check_range("spread", desc->spread, 0, 1, error);
}

lw_status lwi_circuit_new(lw_context *context, const lw_circuit_desc *desc, lw_circuit **circuit,
                          lw_error *error)
{
    LWI_TRY(check_desc(desc, error));
    *circuit = lwi_alloc(context, 1, sizeof **circuit);
    if (!*circuit)
        return lwi_fail_memory(error);
    uint32_t level = lwi_simd_level(context);
    **circuit = (lw_circuit){.context = context,
                             .kernels = LWI_PICK_KERNELS(lwi_recipe_batches, level),
                             .desc = *desc,
                             .beat_days = (double)desc->beat_length / (double)desc->day_length,
                             .year_days = (double)desc->year_length / (double)desc->day_length,
                             .block_ids.kind = LWI_ID_CIRCUIT_BLOCK,
                             .link_ids.kind = LWI_ID_CIRCUIT_LINK,
                             .modifiers.ids.kind = LWI_ID_CIRCUIT_MODIFIER,
                             .integrators.ids.kind = LWI_ID_CIRCUIT_INTEGRATOR,
                             .plan_is_stale = true};
    return LW_OK;
}

static lw_status set_first_content(lw_circuit *circuit, lw_error *error)
{
    lw_circuit_type_desc account;
    lw_circuit_type_desc_init(&account, sizeof account);
    account.name = "account";
    account.function = LW_CIRCUIT_ACCOUNT;
    LWI_TRY(lw_circuit_define_type(circuit, &account, error));
    const char *text = lw_circuit_built_in(0);
    return !(circuit->desc.flags & LW_CIRCUIT_EMPTY)
               ? lw_circuit_read_json(circuit, text, strlen(text), error)
               : LW_OK;
}

lw_status lw_circuit_create(lw_context *context, const lw_circuit_desc *desc, lw_circuit **circuit,
                            lw_error *error)
{
    LWI_REQUIRE_OUT(circuit, error);
    lw_circuit_desc read;
    lw_circuit_desc_init(&read, sizeof read);
    LWI_TRY(lwi_desc_read(&read, sizeof read, desc, "lw_circuit_desc", error));
    lw_circuit *made;
    LWI_TRY(lwi_circuit_new(context, &read, &made, error));
    lw_status status = set_first_content(made, error);
    if (status == LW_OK)
        *circuit = made;
    else
        lw_circuit_destroy(made);
    return status;
}

void lw_circuit_destroy(lw_circuit *circuit)
{
    if (!circuit)
        return;
    lwi_circuit_plan_free(circuit->plan);
    lwi_circuit_content_free(&circuit->content, 0);
    for (uint32_t kind = 0; kind < LWI_PORT_KINDS; kind++)
        lwi_free(circuit->pools[kind].at);
    void *arrays[] = {circuit->block_ids.slots, circuit->blocks,
                      circuit->affairs,         circuit->money,
                      circuit->discs,           circuit->link_ids.slots,
                      circuit->links,           circuit->modifiers.ids.slots,
                      circuit->modifiers.at,    circuit->integrators.ids.slots,
                      circuit->integrators.at,  circuit};
    for (size_t i = 0; i < LWI_COUNT(arrays); i++)
        lwi_free(arrays[i]);
}

lw_status lw_circuit_get_info(const lw_circuit *circuit, lw_circuit_info *info, size_t size)
{
    LWI_REQUIRE(circuit, NULL);
    lw_circuit_info record = {circuit->beat, circuit->desc.time, circuit->block_ids.living,
                              circuit->link_ids.living};
    return lwi_record_write(info, size, &record, sizeof record);
}

lw_status lw_circuit_set_roads(lw_circuit *circuit, const lw_roads *roads)
{
    LWI_REQUIRE(circuit, NULL);
    circuit->roads = roads;
    circuit->has_roads = roads != NULL;
    circuit->roads_are_stale = true;
    return LW_OK;
}

static double shorter_way(double gap, double wrap)
{
    return wrap > 1e-30 ? gap - wrap * floor(gap / wrap + 0.5) : gap;
}

double lwi_circuit_distance(const lw_circuit *circuit, uint32_t a, uint32_t b)
{
    const double *p = circuit->affairs[a].position, *q = circuit->affairs[b].position;
    double x = shorter_way(fabs(p[0] - q[0]), circuit->desc.wrap_x), y = p[1] - q[1];
    double z = shorter_way(fabs(p[2] - q[2]), circuit->desc.wrap_z);
    return sqrt(x * x + y * y + z * z);
}

/* The modifiers and integrators that the host adds by itself. */
#include "circuit/circuit.h"

/* Either kind, as it is about to be added. */
typedef struct request {
    lwi_loose_disc loose;
    lwi_disc disc;
    double strength;
    uint64_t key;
    uint32_t period;
} request;

typedef lw_status read_request_fn(const lw_circuit *circuit, const void *descs, size_t i,
                                  request *r, lw_error *error);

void lw_circuit_modifier_desc_init(lw_circuit_modifier_desc *desc, size_t size)
{
    static const lw_circuit_modifier_desc defaults = {
        .profile = LW_CIRCUIT_BELL, .radius = 500, .strength = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

void lw_circuit_integrator_desc_init(lw_circuit_integrator_desc *desc, size_t size)
{
    static const lw_circuit_integrator_desc defaults = {.period = 1, .radius = 100, .half = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static lw_status locate(const lw_circuit *circuit, const char *plane, uint64_t block,
                        const double position[3], request *r, lw_error *error)
{
    memcpy(r->disc.centre, position, sizeof r->disc.centre);
    LWI_TRY(lwi_find_plane(&circuit->content, plane, &r->loose.plane, error));
    LWI_TRY(lwi_find_block_or_none(circuit, "block", block, &r->loose.block, error));
    return lwi_plane_check_disc(&r->disc, error);
}

static lw_status read_modifier(const lw_circuit *circuit, const void *descs, size_t i, request *r,
                               lw_error *error)
{
    lw_circuit_modifier_desc d;
    lw_circuit_modifier_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, descs, i, "lw_circuit_modifier_desc", error));
    LWI_TRY(lwi_check_modifier(d.profile, d.radius, d.strength, error));
    *r = (request){
        .loose.profile = d.profile, .disc.radius = d.radius, .strength = d.strength, .key = d.key};
    return locate(circuit, d.plane, d.block, d.position, r, error);
}

static lw_status read_integrator(const lw_circuit *circuit, const void *descs, size_t i, request *r,
                                 lw_error *error)
{
    lw_circuit_integrator_desc d;
    lw_circuit_integrator_desc_init(&d, sizeof d);
    LWI_TRY(lwi_circuit_read_item(&d, sizeof d, descs, i, "lw_circuit_integrator_desc", error));
    LWI_TRY(lwi_check_range("period", d.period, 1, UINT32_MAX, error));
    *r = (request){.disc.radius = d.radius, .key = d.key, .period = d.period};
    return locate(circuit, d.plane, d.block, d.position, r, error);
}

static lw_status make_room(lw_circuit *circuit, lwi_loose_discs *discs, read_request_fn *read,
                           const void *descs, size_t count, lw_error *error)
{
    if (count > LW_CIRCUIT_MAX_COUNT - discs->ids.living)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "there can be no more than %d of those",
                        LW_CIRCUIT_MAX_COUNT);
    uint32_t counts[LW_CIRCUIT_MAX_NAMES] = {0};
    for (size_t i = 0; i < count; i++) {
        request r;
        LWI_TRY(read(circuit, descs, i, &r, error));
        counts[r.loose.plane]++;
    }
    bool modifiers = discs == &circuit->modifiers;
    bool ok = lwi_ids_reserve(circuit->context, &discs->ids, count) &&
              lwi_grow(circuit->context, &discs->at, &discs->capacity,
                       lwi_ids_room(&discs->ids, count), sizeof *discs->at);
    for (uint32_t p = 0; ok && p < circuit->content.plane_count; p++)
        ok = !counts[p] || lwi_plane_reserve(circuit->content.planes[p].plane,
                                             modifiers ? counts[p] : 0, modifiers ? 0 : counts[p]);
    return ok ? LW_OK : lwi_fail_memory(error);
}

static lw_status add_discs(lw_circuit *circuit, lwi_loose_discs *discs, read_request_fn *read,
                           const void *descs, size_t count, uint64_t *ids, lw_error *error)
{
    LWI_TRY(make_room(circuit, discs, read, descs, count, error));
    for (size_t i = 0; i < count; i++) {
        request r;
        LWI_TRY(read(circuit, descs, i, &r, error));
        lwi_plane *plane = circuit->content.planes[r.loose.plane].plane;
        double height = r.strength / lwi_profile_volume(r.loose.profile, r.disc.radius);
        r.loose.index = r.period ? lwi_plane_add_integrator(plane, &r.disc, r.period, 0)
                                 : lwi_plane_add_modifier(plane, &r.disc, r.loose.profile, height);
        uint32_t index = lwi_ids_take(&discs->ids, r.key);
        discs->at[index] = r.loose;
        if (ids)
            ids[i] = lwi_id_at(&discs->ids, index);
    }
    return LW_OK;
}

void lwi_remove_loose_disc(lw_circuit *circuit, lwi_loose_discs *discs, uint32_t index)
{
    lwi_plane *plane = circuit->content.planes[discs->at[index].plane].plane;
    if (discs == &circuit->modifiers)
        lwi_plane_remove_modifier(plane, discs->at[index].index);
    else
        lwi_plane_remove_integrator(plane, discs->at[index].index);
    lwi_ids_release(&discs->ids, index);
}

lw_status lw_circuit_add_modifiers(lw_circuit *circuit, const lw_circuit_modifier_desc *modifiers,
                                   size_t count, uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    return add_discs(circuit, &circuit->modifiers, read_modifier, modifiers, count, ids, error);
}

lw_status lw_circuit_add_integrators(lw_circuit *circuit,
                                     const lw_circuit_integrator_desc *integrators, size_t count,
                                     uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    return add_discs(circuit, &circuit->integrators, read_integrator, integrators, count, ids,
                     error);
}

lw_status lw_circuit_integrals(const lw_circuit *circuit, const uint64_t *ids, size_t count,
                               double *sums)
{
    if (!circuit || (count && (!ids || !sums)))
        return LW_ERROR_ARGUMENT;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = lwi_ids_find(&circuit->integrators.ids, ids[i]);
        if (index == LWI_NO_INDEX)
            return LW_ERROR_NOT_FOUND;
        const lwi_loose_disc *loose = &circuit->integrators.at[index];
        sums[i] = lwi_plane_integrals(circuit->content.planes[loose->plane].plane)[loose->index];
    }
    return LW_OK;
}

const char *lw_circuit_plane_name(const lw_circuit *circuit, uint32_t index)
{
    return circuit && index < circuit->content.plane_count ? circuit->content.planes[index].name
                                                           : NULL;
}

lw_status lw_circuit_sample(const lw_circuit *circuit, const char *plane, const double *positions,
                            size_t count, double *values, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    uint32_t index;
    LWI_TRY(lwi_find_plane(&circuit->content, plane, &index, error));
    for (size_t i = 0; i < count; i++) {
        LWI_REQUIRE(positions, error);
        LWI_REQUIRE(values, error);
        lwi_disc point = {{positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]}, 1};
        LWI_TRY(lwi_plane_check_disc(&point, error));
    }
    if (!lwi_plane_sample(circuit->content.planes[index].plane, positions, count, values))
        return lwi_fail_memory(error);
    return LW_OK;
}

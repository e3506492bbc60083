/* Saving a circuit: its content, blocks, links and discs. The plan is left out. */
#include "circuit/save.h"

static void write_content(lwi_writer *writer, const lwi_circuit_content *content)
{
    lwi_write_u32(writer, content->plane_count);
    for (uint32_t i = 0; i < content->plane_count; i++) {
        lwi_write_text(writer, content->planes[i].name);
        lwi_plane_write(writer, content->planes[i].plane);
    }
    lwi_write_u32(writer, content->fluid_count);
    for (uint32_t i = 0; i < content->fluid_count; i++)
        lwi_write(writer, &content->fluids[i], sizeof *content->fluids);
    lwi_write_u32(writer, content->type_count);
    for (uint32_t i = 0; i < content->type_count; i++) {
        const lwi_block_type *type = &content->types[i];
        lwi_write(writer, type, LWI_SAVED_TYPE);
        lwi_write(writer, type->ports, type->port_count * sizeof *type->ports);
        lwi_write(writer, type->modifiers, type->modifier_count * sizeof *type->modifiers);
        lwi_write(writer, type->integrators, type->integrator_count * sizeof *type->integrators);
    }
}

static void write_blocks(lwi_writer *writer, const lw_circuit *circuit)
{
    const lwi_ids *ids = &circuit->block_ids;
    lwi_ids_write(writer, ids);
    for (uint32_t b = 0; b < ids->used; b++) {
        if (lwi_ids_lives(ids, b))
            lwi_write(writer, &circuit->blocks[b], LWI_SAVED_BLOCK);
    }
    for (uint32_t b = 0; b < ids->used; b++) {
        if (!lwi_ids_lives(ids, b))
            continue;
        const lwi_block_type *type = lwi_type_of(circuit, b);
        lwi_write(writer, &circuit->affairs[b], LWI_SAVED_AFFAIRS);
        lwi_write_u64(writer, (uint64_t)circuit->money[b]);
        for (uint32_t p = 0; p < type->port_count; p++)
            lwi_write(writer, lwi_port_at(circuit, b, p), sizeof(lwi_port));
        lwi_write(writer, circuit->discs + circuit->affairs[b].first_disc,
                  (type->modifier_count + type->integrator_count) * sizeof *circuit->discs);
    }
}

static void write_links(lwi_writer *writer, const lw_circuit *circuit)
{
    lwi_ids_write(writer, &circuit->link_ids);
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        if (!lwi_ids_lives(&circuit->link_ids, l))
            continue;
        lwi_link link = circuit->links[l];
        link.flow = lwi_link_flow(circuit, l);
        lwi_write(writer, &link, LWI_SAVED_LINK);
    }
}

static void write_discs(lwi_writer *writer, const lwi_loose_discs *discs)
{
    lwi_ids_write(writer, &discs->ids);
    for (uint32_t i = 0; i < discs->ids.used; i++) {
        if (lwi_ids_lives(&discs->ids, i))
            lwi_write(writer, &discs->at[i], sizeof *discs->at);
    }
}

static void write_circuit(lwi_writer *writer, const void *object)
{
    const lw_circuit *circuit = object;
    lwi_write(writer, (const char *)&circuit->desc + sizeof(uint32_t), LWI_SAVED_DESC);
    lwi_write_u64(writer, circuit->beat);
    lwi_write_u32(writer, circuit->has_roads);
    lwi_write(writer, &circuit->money_tally, sizeof circuit->money_tally);
    write_content(writer, &circuit->content);
    write_blocks(writer, circuit);
    write_links(writer, circuit);
    write_discs(writer, &circuit->modifiers);
    write_discs(writer, &circuit->integrators);
}

lw_status lw_circuit_save(const lw_circuit *circuit, lw_archive *archive, const char *name,
                          lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    return lwi_archive_store(archive, name, LWI_CIRCUIT_TAG, LWI_CIRCUIT_VERSION, write_circuit,
                             circuit, error);
}

uint64_t lw_circuit_hash(const lw_circuit *circuit)
{
    return circuit ? lwi_hash_object(write_circuit, circuit) : 0;
}

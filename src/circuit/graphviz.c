/* The circuit in Graphviz's language. */
#include "circuit/circuit.h"

static void put(lwi_bytes *out, const char *text)
{
    lwi_bytes_add(out, text, strlen(text));
}

/* A name stays plain text inside a quoted label, whatever it holds. */
static void put_name(lwi_bytes *out, const char *name)
{
    for (; *name; name++) {
        if (*name == '"' || *name == '\\')
            put(out, "\\");
        if (*name == '&')
            put(out, "&amp;");
        else
            lwi_bytes_add(out, (unsigned char)*name < ' ' ? " " : name, 1);
    }
}

static void put_whole(lwi_bytes *out, uint64_t number, size_t least_digits)
{
    char digits[20];
    size_t count = 0;
    for (; number || count < least_digits; number /= 10)
        digits[sizeof digits - ++count] = (char)('0' + number % 10);
    lwi_bytes_add(out, digits + sizeof digits - count, count);
}

static void put_node(lwi_bytes *out, const char *before, uint32_t block)
{
    put(out, before);
    put(out, "b");
    put_whole(out, block, 1);
}

static void put_block(lwi_bytes *out, const lw_circuit *circuit, uint32_t block)
{
    const lwi_block_type *type = lwi_type_of(circuit, block);
    put_node(out, "  ", block);
    put(out, " [label=\"");
    put_name(out, type->name);
    put(out, lwi_is_facility(type->function) ? "\", shape=box" : "\"");
    put(out, circuit->blocks[block].state == LW_CIRCUIT_WORKING ? "];\n" : ", color=red];\n");
}

static void put_link(lwi_bytes *out, const lw_circuit *circuit, uint32_t index)
{
    const lwi_link *link = &circuit->links[index];
    const lwi_port_spec *output = &lwi_type_of(circuit, link->block[0])->ports[link->port[0]];
    uint64_t flow = (uint64_t)lwi_link_flow(circuit, index);
    put_node(out, "  ", link->block[0]);
    put_node(out, " -> ", link->block[1]);
    put(out, " [label=\"");
    put_name(out, circuit->content.fluids[output->fluid].name);
    put(out, " ");
    put_whole(out, flow / LW_CIRCUIT_UNIT, 1);
    put(out, ".");
    put_whole(out, flow % LW_CIRCUIT_UNIT / 1000, 3);
    put(out, link->pushes ? "\", style=dashed];\n" : "\"];\n");
}

static bool is_in(const lw_circuit *circuit, uint32_t block, uint32_t city)
{
    return city == LWI_NO_INDEX || lwi_city_of(circuit, block) == city;
}

static void put_graph(lwi_bytes *out, const lw_circuit *circuit, uint32_t city, uint8_t *linked)
{
    put(out, "digraph circuit {\n  rankdir=LR;\n");
    for (uint32_t l = 0; l < circuit->link_ids.used; l++) {
        const uint32_t *ends = circuit->links[l].block;
        if (lwi_ids_lives(&circuit->link_ids, l) &&
            (is_in(circuit, ends[0], city) || is_in(circuit, ends[1], city))) {
            put_link(out, circuit, l);
            linked[ends[0]] = linked[ends[1]] = 1;
        }
    }
    for (uint32_t b = 0; b < circuit->block_ids.used; b++) {
        if (lwi_ids_lives(&circuit->block_ids, b) && (linked[b] || is_in(circuit, b, city)))
            put_block(out, circuit, b);
    }
    lwi_bytes_add(out, "}\n", 3);
}

lw_status lw_circuit_write_graphviz(const lw_circuit *circuit, uint64_t city, char *text,
                                    size_t capacity, size_t *count, lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    uint32_t index;
    LWI_TRY(lwi_find_city(circuit, city, &index, error));
    uint8_t *linked = lwi_alloc_zero(circuit->context, circuit->block_ids.used, 1);
    lwi_bytes out = {.context = circuit->context, .failed = !linked};
    if (linked)
        put_graph(&out, circuit, index, linked);
    lw_status status = LW_OK;
    if (out.failed)
        status = lwi_fail_memory(error);
    else if (lwi_list_write(text, 1, capacity, count, out.at, 1, out.size) != LW_OK)
        status = lwi_fail(error, LW_ERROR_CAPACITY, "the graph needs %zu bytes", out.size);
    lwi_free(linked);
    lwi_free(out.at);
    return status;
}

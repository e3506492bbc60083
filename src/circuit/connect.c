/* Linking the blocks of cities without being told how. */
#include "circuit/circuit.h"
#include "core/sort.h"

#define MOST_PARTNERS 64

/* A seller abroad counts for this much of what its size, or the home trade's if that is less, would
 * give it. Otherwise a metropolis would swamp every market near it. */
#define IMPORT_FAVOUR 0.2

/* A port of a block in a city. */
typedef struct end {
    uint32_t block, port, city, fluid, kind, function;
    double reach; /* To the farthest of its partners. */
} end;

/* The ends of one fluid in one city. */
typedef struct bazaar {
    end *first, *last;
    uint32_t stores, wholesalers; /* Of the stores, only those that work. */
    uint32_t next_exporter;
    double output; /* The rates of its wholesalers. */
} bazaar;

typedef struct wiring {
    lw_circuit *circuit;
    lw_circuit_connect_desc desc;
    uint32_t city; /* Or LWI_NO_INDEX for all. */
    lwi_bytes links;
} wiring;

/* The few least distances so far, in order. */
typedef struct nearest {
    uint32_t count, most;
    double distances[MOST_PARTNERS];
    bazaar *places[MOST_PARTNERS];
} nearest;

void lw_circuit_connect_desc_init(lw_circuit_connect_desc *desc, size_t size)
{
    static const lw_circuit_connect_desc defaults = {
        .partners = 4, .neighbours = 2, .reach = LW_CIRCUIT_MAX_NUMBER, .haulage = 1};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void consider(nearest *n, double distance, bazaar *place)
{
    uint32_t at = n->count;
    n->count += n->count < n->most;
    for (; at > 0 && distance < n->distances[at - 1]; at--) {
        if (at < n->most) {
            n->distances[at] = n->distances[at - 1];
            n->places[at] = n->places[at - 1];
        }
    }
    if (at < n->most) {
        n->distances[at] = distance;
        n->places[at] = place;
    }
}

static bool is_wholesaler(const end *e)
{
    return e->kind == LW_CIRCUIT_PULL_OUTPUT && e->function != LW_CIRCUIT_STORE;
}

static double rate_of(const wiring *w, const end *e)
{
    return lwi_type_of(w->circuit, e->block)->ports[e->port].rate *
           w->circuit->blocks[e->block].scale;
}

/* Whether `from` should supply `to`, which has the same fluid and lies in `place`. */
static bool suits(const bazaar *place, const end *from, const end *to)
{
    if (!lwi_is_input(to->kind) || from->kind != to->kind + 1 || from->block == to->block)
        return false;
    if (from->function == to->function && from->function >= LW_CIRCUIT_WAREHOUSE &&
        from->function <= LW_CIRCUIT_HOUSEHOLDS)
        return false;
    if (to->kind == LW_CIRCUIT_PUSH_INPUT)
        return true;
    if (to->function == LW_CIRCUIT_HOUSEHOLDS)
        return !is_wholesaler(from) || !place->stores;
    return is_wholesaler(from);
}

static void add(wiring *w, const end *from, const end *to, uint32_t rank, double favour)
{
    lwi_link link = {.max_price = INFINITY,
                     .favour = lwi_port_number(favour),
                     .block = {from->block, to->block},
                     .port = {(uint8_t)from->port, (uint8_t)to->port},
                     .rank = {(uint8_t)rank, (uint8_t)rank},
                     .automatic = 1};
    bool carried_home = to->function == LW_CIRCUIT_HOUSEHOLDS && from->city == to->city;
    if (to->kind == LW_CIRCUIT_PULL_INPUT && !carried_home) {
        double km = lwi_circuit_distance(w->circuit, from->block, to->block) / 1000;
        double haulage = w->circuit->content.fluids[to->fluid].haulage * w->desc.haulage;
        link.transport = lwi_port_number(haulage * km);
    }
    lwi_bytes_add(&w->links, &link, sizeof link);
}

static double reach_of(const wiring *w, const bazaar *place, const end *e)
{
    if (e->function == LW_CIRCUIT_HOUSEHOLDS)
        return INFINITY;
    nearest n = {.most = w->desc.partners};
    for (const end *other = place->first; other <= place->last; other++) {
        if (suits(place, e, other) || suits(place, other, e))
            consider(&n, lwi_circuit_distance(w->circuit, e->block, other->block), NULL);
    }
    return n.count ? n.distances[n.count - 1] : 0;
}

/* Two ports are linked if either is among the other's nearest, so none is left out. */
static void link_locally(wiring *w, const bazaar *place)
{
    for (end *e = place->first; e <= place->last; e++)
        e->reach = reach_of(w, place, e);
    for (const end *to = place->first; to <= place->last; to++) {
        for (const end *from = place->first; from <= place->last; from++) {
            if (suits(place, from, to) &&
                lwi_circuit_distance(w->circuit, from->block, to->block) <=
                    LWI_MAX(from->reach, to->reach))
                add(w, from, to, 0, 1);
        }
    }
}

/* The sellers of a city take turns, so that its exports are spread over them. */
static void link_import(wiring *w, const bazaar *place, const end *to, bazaar *abroad)
{
    uint32_t count = (uint32_t)(abroad->last - abroad->first) + 1;
    for (uint32_t tried = 0; tried < count; tried++) {
        const end *from = &abroad->first[abroad->next_exporter++ % count];
        if (is_wholesaler(from) && suits(place, from, to)) {
            double size = rate_of(w, from), home = place->output;
            add(w, from, to, w->desc.import_rank,
                IMPORT_FAVOUR * (home > 0 && home < size ? home / size : 1));
            return;
        }
    }
}

static void link_imports(wiring *w, const bazaar *place, bazaar *all, size_t count)
{
    nearest n = {.most = w->desc.neighbours};
    for (bazaar *other = all; other < all + count && n.most; other++) {
        if (other == place || other->first->fluid != place->first->fluid || !other->wholesalers)
            continue;
        double distance = lwi_circuit_distance(w->circuit, place->first->city, other->first->city);
        if (distance <= w->desc.reach)
            consider(&n, distance, other);
    }
    for (const end *to = place->first; to <= place->last; to++) {
        for (uint32_t i = 0; i < n.count && to->kind == LW_CIRCUIT_PULL_INPUT; i++)
            link_import(w, place, to, n.places[i]);
    }
}

static void link_to_world(wiring *w, const end *border)
{
    uint32_t world = w->circuit->blocks[border->city].parent;
    if (world == LWI_NO_INDEX || (w->city != LWI_NO_INDEX && w->city != border->city))
        return;
    const lwi_block_type *type = lwi_type_of(w->circuit, world);
    for (uint32_t p = 0; p < type->port_count; p++) {
        end far = {world, p, world, type->ports[p].fluid, type->ports[p].kind, type->function, 0};
        if (far.fluid == border->fluid && far.kind == (border->kind ^ 1))
            add(w, lwi_is_input(far.kind) ? border : &far, lwi_is_input(far.kind) ? &far : border,
                0, 1);
    }
}

/* Lists the ends city by city, and links those that face the world. */
static size_t list_ends(wiring *w, end *ends)
{
    const lw_circuit *circuit = w->circuit;
    size_t count = 0;
    for (uint32_t city = 0; city < circuit->block_ids.used; city++) {
        if (!lwi_ids_lives(&circuit->block_ids, city) ||
            !lwi_block_is(circuit, city, LW_CIRCUIT_CITY))
            continue;
        LWI_EACH_MEMBER(circuit, city, member) {
            const lwi_block_type *type = lwi_type_of(circuit, member);
            for (uint32_t p = 0; p < type->port_count; p++) {
                const lwi_port_spec *spec = &type->ports[p];
                end e = {member, p, city, spec->fluid, spec->kind, type->function, 0};
                if (type->function == LW_CIRCUIT_HOUSEHOLDS &&
                    (p == LWI_CLASS_IMMIGRANTS || p == LWI_CLASS_EMIGRANTS))
                    link_to_world(w, &e);
                else
                    ends[count++] = e;
            }
        }
    }
    return count;
}

static size_t list_bazaars(const wiring *w, end *ends, size_t count, bazaar *places)
{
    size_t found = 0;
    for (end *e = ends; e < ends + count; e++) {
        if (e == ends || e->fluid != e[-1].fluid || e->city != e[-1].city)
            places[found++] = (bazaar){.first = e};
        bazaar *place = &places[found - 1];
        place->last = e;
        place->wholesalers += is_wholesaler(e);
        place->output += is_wholesaler(e) ? rate_of(w, e) : 0;
        place->stores += e->kind == LW_CIRCUIT_PULL_OUTPUT && !is_wholesaler(e) &&
                         w->circuit->blocks[e->block].state == LW_CIRCUIT_WORKING;
    }
    return found;
}

static bool find_links(wiring *w, lwi_scratch *scratch)
{
    size_t room = 0;
    for (uint32_t kind = 0; kind < LWI_PORT_KINDS; kind++)
        room += w->circuit->pools[kind].used - w->circuit->pools[kind].holes;
    end *listed = lwi_scratch_alloc(scratch, room, sizeof *listed);
    end *ends = lwi_scratch_alloc(scratch, room, sizeof *ends);
    uint64_t *order = lwi_scratch_alloc(scratch, room, 2 * sizeof *order);
    bazaar *places = lwi_scratch_alloc(scratch, room, sizeof *places);
    if (scratch->failed)
        return false;
    size_t count = list_ends(w, listed);
    for (size_t i = 0; i < count; i++)
        order[i] = (uint64_t)listed[i].fluid << 32 | i;
    lwi_sort(order, order + count, count);
    for (size_t i = 0; i < count; i++)
        ends[i] = listed[(uint32_t)order[i]];
    count = list_bazaars(w, ends, count, places);
    for (bazaar *place = places; place < places + count && !w->links.failed; place++) {
        if (w->city == LWI_NO_INDEX || w->city == place->first->city) {
            link_locally(w, place);
            link_imports(w, place, places, count);
        }
    }
    return !w->links.failed;
}

/* A link is its receiver's city's, unless that is the world. */
static bool is_replaced(const wiring *w, const lwi_link *link)
{
    uint32_t city = lwi_city_of(w->circuit, link->block[1]);
    if (city == LWI_NO_INDEX)
        city = lwi_city_of(w->circuit, link->block[0]);
    return link->automatic && (w->city == LWI_NO_INDEX || w->city == city);
}

static lw_status replace_links(wiring *w, lw_error *error)
{
    lw_circuit *circuit = w->circuit;
    size_t count = w->links.size / sizeof(lwi_link);
    LWI_TRY(lwi_reserve_links(circuit, count, error));
    for (uint32_t l = circuit->link_ids.used; l-- > 0;) {
        if (lwi_ids_lives(&circuit->link_ids, l) && is_replaced(w, &circuit->links[l]))
            lwi_ids_release(&circuit->link_ids, l);
    }
    for (size_t i = 0; i < count; i++) {
        lwi_link link;
        memcpy(&link, w->links.at + i * sizeof link, sizeof link);
        lwi_store_link(circuit, lwi_ids_take(&circuit->link_ids, 0), &link);
    }
    circuit->plan_is_stale = true;
    return LW_OK;
}

lw_status lw_circuit_connect(lw_circuit *circuit, const lw_circuit_connect_desc *desc,
                             lw_error *error)
{
    LWI_REQUIRE(circuit, error);
    wiring w = {.circuit = circuit, .links.context = circuit->context};
    lw_circuit_connect_desc_init(&w.desc, sizeof w.desc);
    LWI_TRY(lwi_desc_read(&w.desc, sizeof w.desc, desc, "lw_circuit_connect_desc", error));
    LWI_TRY(lwi_check_range("partners", w.desc.partners, 1, MOST_PARTNERS, error));
    LWI_TRY(lwi_check_range("neighbours", w.desc.neighbours, 0, MOST_PARTNERS, error));
    LWI_TRY(lwi_check_range("import_rank", w.desc.import_rank, 0, UINT8_MAX, error));
    LWI_TRY(lwi_check_number("reach", w.desc.reach, error));
    LWI_TRY(lwi_check_number("haulage", w.desc.haulage, error));
    LWI_TRY(lwi_find_city(circuit, w.desc.city, &w.city, error));
    lwi_scratch scratch = {.context = circuit->context};
    lw_status status = find_links(&w, &scratch) ? replace_links(&w, error) : lwi_fail_memory(error);
    lwi_scratch_free(&scratch);
    lwi_free(w.links.at);
    return status;
}

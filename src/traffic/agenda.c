/* Agendas: heaps of travellers, the earliest first and then the lowest index. */
#include "traffic/state.h"

static bool earlier(lwi_appointment a, lwi_appointment b)
{
    return a.due != b.due ? a.due < b.due : a.traveller < b.traveller;
}

static void put(lw_traffic *traffic, uint32_t agenda, uint32_t slot, lwi_appointment item)
{
    traffic->agendas[agenda].heap[slot] = item;
    traffic->travellers[item.traveller].slots[agenda] = slot;
}

/* Fills the hole at `slot`, moving it up or down to where `item` belongs. */
static void settle(lw_traffic *traffic, uint32_t agenda, uint32_t slot, lwi_appointment item)
{
    const lwi_appointment *heap = traffic->agendas[agenda].heap;
    uint32_t count = traffic->agendas[agenda].count;
    for (; slot > 0 && earlier(item, heap[(slot - 1) / 2]); slot = (slot - 1) / 2)
        put(traffic, agenda, slot, heap[(slot - 1) / 2]);
    for (uint32_t child; (child = 2 * slot + 1) < count; slot = child) {
        child += child + 1 < count && earlier(heap[child + 1], heap[child]);
        if (!earlier(heap[child], item))
            break;
        put(traffic, agenda, slot, heap[child]);
    }
    put(traffic, agenda, slot, item);
}

void lwi_agenda_add(lw_traffic *traffic, uint32_t agenda, uint32_t traveller, int64_t due)
{
    if (traffic->travellers[traveller].slots[agenda] == LWI_NOBODY)
        settle(traffic, agenda, traffic->agendas[agenda].count++,
               (lwi_appointment){due, traveller});
}

void lwi_agenda_drop(lw_traffic *traffic, uint32_t agenda, uint32_t traveller)
{
    lwi_agenda *list = &traffic->agendas[agenda];
    uint32_t slot = traffic->travellers[traveller].slots[agenda];
    if (slot == LWI_NOBODY)
        return;
    traffic->travellers[traveller].slots[agenda] = LWI_NOBODY;
    if (slot < --list->count)
        settle(traffic, agenda, slot, list->heap[list->count]);
}

void lwi_ask_for_route(lw_traffic *traffic, uint32_t traveller)
{
    lwi_agenda_add(traffic, LWI_PLANS, traveller, traffic->tickets++);
}

/* The table of ids. Free indexes form a stack. */
#include "core/ids.h"

#include "core/error.h"
#include "core/memory.h"

/* An index that comes to this generation is never used again, so no id is ever given twice. */
#define RETIRED 0xfffffeu

bool lwi_ids_reserve(lw_context *context, lwi_ids *ids, size_t extra)
{
    return extra < LWI_NO_INDEX - ids->used &&
           lwi_grow(context, &ids->slots, &ids->capacity, lwi_ids_room(ids, extra),
                    sizeof *ids->slots);
}

uint32_t lwi_ids_take(lwi_ids *ids, uint64_t key)
{
    uint32_t index, generation = 0;
    if (ids->first_free) {
        index = ids->first_free - 1;
        generation = ids->slots[index].generation;
        ids->first_free = ids->slots[index].next_free;
        ids->free_count--;
    } else {
        index = ids->used++;
    }
    ids->slots[index] = (lwi_id_slot){key, generation + 1, 0};
    ids->living++;
    return index;
}

void lwi_ids_release(lwi_ids *ids, uint32_t index)
{
    lwi_id_slot *slot = &ids->slots[index];
    *slot = (lwi_id_slot){0, slot->generation + 1, 0};
    ids->living--;
    if (slot->generation == RETIRED)
        return;
    slot->next_free = ids->first_free;
    ids->first_free = index + 1;
    ids->free_count++;
}

void lwi_ids_write(lwi_writer *writer, const lwi_ids *ids)
{
    lwi_write_u32(writer, ids->used);
    lwi_write_u32(writer, ids->first_free);
    if (ids->used)
        lwi_write(writer, ids->slots, ids->used * sizeof *ids->slots);
}

static bool is_free(const lwi_id_slot *slot)
{
    return !(slot->generation & 1) && slot->generation != RETIRED;
}

/* Whether the stack holds every free index, once. */
static bool free_stack_is_whole(const lwi_ids *ids)
{
    uint32_t next = ids->first_free;
    for (uint32_t i = 0; i < ids->free_count; i++) {
        if (next == 0 || next > ids->used || !is_free(&ids->slots[next - 1]))
            return false;
        next = ids->slots[next - 1].next_free;
    }
    return next == 0;
}

lw_status lwi_ids_read(lw_context *context, lwi_reader *reader, lwi_ids *ids, uint32_t most,
                       lw_error *error)
{
    uint32_t used = lwi_read_u32(reader), first_free = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, used, sizeof *ids->slots))
        return lwi_fail_damaged(reader, "its ids are cut short", error);
    if (!lwi_ids_reserve(context, ids, used))
        return lwi_fail_memory(error);
    if (used)
        lwi_read(reader, ids->slots, used * sizeof *ids->slots);
    ids->used = used;
    ids->first_free = first_free;
    bool sound = true;
    for (uint32_t i = 0; i < used; i++) {
        sound &= ids->slots[i].generation <= RETIRED;
        ids->living += ids->slots[i].generation & 1;
        ids->free_count += is_free(&ids->slots[i]);
    }
    if (!sound || ids->living > most || !free_stack_is_whole(ids))
        return lwi_fail_damaged(reader, "its ids are inconsistent", error);
    return LW_OK;
}

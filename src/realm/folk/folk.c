/* This part is not built yet: it takes the realm's calls and does nothing. */
#include "realm/realm.h"

lw_status lwi_folk_create(lw_realm *realm, lw_error *error)
{
    lw_roads_desc streets = {sizeof streets, realm->facts.radius > 0, 0, 0};
    LWI_TRY(lw_roads_create(realm->context, &streets, &realm->streets, error));
    LWI_TRY(lw_traffic_create(realm->context, realm->streets, NULL, &realm->traffic, error));
    lw_ai_desc ai;
    lw_ai_desc_init(&ai, sizeof ai);
    ai.traffic = realm->traffic;
    return lw_ai_create(realm->context, &ai, &realm->ai, error);
}

lw_status lwi_folk_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    (void)realm;
    (void)first;
    (void)error;
    return LW_OK;
}

void lwi_folk_drop_towns(lw_realm *realm, uint32_t first)
{
    (void)realm;
    (void)first;
}

void lwi_folk_write(lwi_writer *writer, const lw_realm *realm)
{
    (void)writer;
    (void)realm;
}

lw_status lwi_folk_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    (void)reader;
    (void)realm;
    (void)error;
    return LW_OK;
}

void lwi_folk_destroy(lw_realm *realm)
{
    (void)realm;
}

bool lwi_folk_are_awake(const lw_realm *realm)
{
    (void)realm;
    return false;
}

lw_status lwi_folk_advance(lw_realm *realm, int64_t time, lw_error *error)
{
    (void)realm;
    (void)time;
    (void)error;
    return LW_OK;
}

lw_status lwi_folk_tick(lw_realm *realm, lw_error *error)
{
    (void)realm;
    (void)error;
    return LW_OK;
}

lw_status lwi_folk_hour(lw_realm *realm, lw_error *error)
{
    (void)realm;
    (void)error;
    return LW_OK;
}

uint32_t lwi_folk_people(const lw_realm *realm, uint32_t town)
{
    (void)realm;
    (void)town;
    return 0;
}

bool lwi_folk_next_viewer(const lw_realm *realm, uint32_t *cursor, lwi_vec3 *position,
                          double *reach)
{
    (void)realm;
    (void)cursor;
    (void)position;
    (void)reach;
    return false;
}

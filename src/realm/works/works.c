/* This part is not built yet: it takes the realm's calls and does nothing. */
#include "realm/realm.h"

lw_status lwi_works_create(lw_realm *realm, lw_error *error)
{
    (void)realm;
    (void)error;
    return LW_OK;
}

lw_status lwi_works_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    (void)realm;
    (void)first;
    (void)error;
    return LW_OK;
}

void lwi_works_drop_towns(lw_realm *realm, uint32_t first)
{
    (void)realm;
    (void)first;
}

void lwi_works_write(lwi_writer *writer, const lw_realm *realm)
{
    (void)writer;
    (void)realm;
}

lw_status lwi_works_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    (void)reader;
    (void)realm;
    (void)error;
    return LW_OK;
}

void lwi_works_destroy(lw_realm *realm)
{
    (void)realm;
}

lw_status lwi_works_tick(lw_realm *realm, lw_error *error)
{
    (void)realm;
    (void)error;
    return LW_OK;
}

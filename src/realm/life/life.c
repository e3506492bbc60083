/* This part is not built yet: it takes the realm's calls and does nothing. */
#include "realm/realm.h"

lw_status lwi_life_create(lw_realm *realm, lw_error *error)
{
    lw_circuit_desc circuit;
    lw_circuit_desc_init(&circuit, sizeof circuit);
    circuit.time = realm->facts.start;
    LWI_TRY(lw_circuit_create(realm->context, &circuit, &realm->circuit, error));
    lw_news_desc news;
    lw_news_desc_init(&news, sizeof news);
    news.time = realm->facts.start;
    return lw_news_create(realm->context, realm->roads, &news, &realm->news, error);
}

lw_status lwi_life_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    (void)realm;
    (void)first;
    (void)error;
    return LW_OK;
}

void lwi_life_write(lwi_writer *writer, const lw_realm *realm)
{
    (void)writer;
    (void)realm;
}

lw_status lwi_life_read(lwi_reader *reader, lw_realm *realm, lw_error *error)
{
    (void)reader;
    (void)realm;
    (void)error;
    return LW_OK;
}

void lwi_life_destroy(lw_realm *realm)
{
    (void)realm;
}

lw_status lwi_life_hour(lw_realm *realm, lw_error *error)
{
    (void)realm;
    (void)error;
    return LW_OK;
}

void lwi_life_rewire(lw_realm *realm)
{
    (void)realm;
}

int64_t lwi_life_people(const lw_realm *realm, uint32_t town)
{
    return (int64_t)realm->towns[town].facts.population * LW_CIRCUIT_UNIT;
}

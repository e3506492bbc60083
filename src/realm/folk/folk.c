/* The part as the realm sees it, and the order of a tick's work. */
#include "realm/folk/folk.h"

#define MOST_SOULS 2048
#define SIDE_OFFSET 1.1 /* Metres from a street's middle. The narrowest lane is 3 m wide. */
#define PURPOSE_CHOICES 0x736f756c

bool lwi_folk_new(lw_realm *realm)
{
    realm->folk = lwi_alloc(realm->context, 1, sizeof *realm->folk);
    if (realm->folk)
        *realm->folk = (lwi_folk){.facts = {.most_souls = MOST_SOULS},
                                  .viewer_ids = {.kind = LWI_ID_REALM_VIEWER},
                                  .person_ids = {.kind = LWI_ID_REALM_PERSON}};
    return realm->folk;
}

lw_status lwi_folk_create(lw_realm *realm, lw_error *error)
{
    const lwi_realm_facts *facts = &realm->facts;
    if (!lwi_folk_new(realm))
        return lwi_fail_memory(error);
    lw_roads_desc streets = {sizeof streets, facts->radius > 0, facts->wrap_x, facts->wrap_z};
    LWI_TRY(lw_roads_create(realm->context, &streets, &realm->streets, error));
    lw_traffic_desc traffic;
    lw_traffic_desc_init(&traffic, sizeof traffic);
    traffic.time = facts->time;
    traffic.side_offset = SIDE_OFFSET;
    traffic.roads = realm->streets;
    LWI_TRY(lw_traffic_create(realm->context, &traffic, &realm->traffic, error));
    lw_ai_desc ai;
    lw_ai_desc_init(&ai, sizeof ai);
    ai.seed = lwi_key(facts->seed, PURPOSE_CHOICES);
    ai.time = facts->time;
    ai.day_length = facts->day_length;
    ai.quiet = 1;
    ai.traffic = realm->traffic;
    LWI_TRY(lw_ai_create(realm->context, &ai, &realm->ai, error));
    const char *content = lw_realm_built_in_souls(0);
    return lw_ai_read_json(realm->ai, content, strlen(content), error);
}

/* Nothing is kept for a town that sleeps. */
lw_status lwi_folk_add_towns(lw_realm *realm, uint32_t first, lw_error *error)
{
    (void)first;
    (void)error;
    realm->folk->facts.unsurveyed = 1;
    return LW_OK;
}

void lwi_folk_drop_towns(lw_realm *realm, uint32_t first)
{
    (void)realm;
    (void)first;
}

void lwi_folk_destroy(lw_realm *realm)
{
    lwi_folk *folk = realm->folk;
    if (!folk)
        return;
    for (uint32_t i = 0; i < folk->quarter_count; i++)
        lwi_scratch_free(&folk->quarters[i].memory);
    void *blocks[] = {folk->viewer_ids.slots, folk->person_ids.slots, folk->viewers, folk->people,
                      folk->quarters,         folk->graves,           folk};
    for (size_t i = 0; i < LWI_COUNT(blocks); i++)
        lwi_free(blocks[i]);
}

bool lwi_folk_are_awake(const lw_realm *realm)
{
    const lwi_folk *folk = realm->folk;
    return folk->viewer_ids.living || folk->quarter_count || folk->facts.unsettled;
}

lw_status lwi_folk_advance(lw_realm *realm, int64_t time, lw_error *error)
{
    lw_ai_info info;
    LWI_TRY(lw_ai_get_info(realm->ai, &info, sizeof info));
    return time >= info.time ? lw_ai_advance(realm->ai, time, error) : LW_OK;
}

lw_status lwi_folk_tick(lw_realm *realm, lw_error *error)
{
    static lw_status (*const phases[])(lw_realm *, lw_error *) = {
        lwi_folk_embody_viewers, lwi_folk_tend_streets, lwi_folk_survey_homes,
        lwi_folk_tend_people,    lwi_folk_tend_shops,   lwi_folk_tend_minds};
    lwi_folk_facts *facts = &realm->folk->facts;
    if (facts->wired != lwi_realm_wired(realm, LW_REALM_SOULS)) {
        facts->wired = !facts->wired;
        facts->unsurveyed = facts->unsettled = 1;
    }
    for (; facts->phase < LWI_COUNT(phases); facts->phase++) {
        LWI_TRY(phases[facts->phase](realm, error));
        facts->cursor = facts->spent = 0;
    }
    facts->phase = 0;
    return LW_OK;
}

lw_status lwi_folk_hour(lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    for (uint32_t *at = &folk->facts.hour_cursor; *at < folk->quarter_count; ++*at)
        LWI_TRY(lwi_folk_pay_wages(realm, &folk->quarters[*at], error));
    folk->facts.hour_cursor = 0;
    return LW_OK;
}

uint32_t lwi_folk_people(const lw_realm *realm, uint32_t town)
{
    const lwi_quarter *quarter = lwi_folk_quarter(realm, town);
    return quarter ? quarter->out : 0;
}

lw_status lw_realm_set_max_souls(lw_realm *realm, uint32_t count, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    LWI_TRY(lwi_check_range("most", count, 0, LW_REALM_MAX_SOULS, error));
    realm->folk->facts.most_souls = count;
    realm->folk->facts.unsurveyed = 1;
    return LW_OK;
}

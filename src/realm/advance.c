/* The realm's clock. */
#include "core/clock.h"
#include "core/desc.h"
#include "core/maths.h"
#include "realm/realm.h"

typedef lw_status wiring_fn(lw_realm *realm, lw_error *error);

/* Bits of `due`, in the order in which they act. */
enum {
    WORKS = 1,
    LIFE_HOUR = 2,
    FOLK_HOUR = 4,
    FOLK_TICK = 8
};

static double stopwatch(const lw_realm *realm)
{
    return realm->timed ? lwi_clock_seconds() : 0;
}

static lw_status act(lw_realm *realm, uint32_t bit, wiring_fn *wiring, double *seconds,
                     lw_error *error)
{
    if (!(realm->facts.due & bit))
        return LW_OK;
    double began = stopwatch(realm);
    LWI_TRY(wiring(realm, error));
    *seconds += stopwatch(realm) - began;
    realm->facts.due &= ~bit;
    return LW_OK;
}

static lw_status act_now(lw_realm *realm, lw_error *error)
{
    lw_realm_timings *spent = &realm->timings;
    LWI_TRY(act(realm, WORKS, lwi_works_tick, &spent->ground, error));
    LWI_TRY(act(realm, LIFE_HOUR, lwi_life_hour, &spent->economy, error));
    LWI_TRY(act(realm, FOLK_HOUR, lwi_folk_hour, &spent->souls, error));
    return act(realm, FOLK_TICK, lwi_folk_tick, &spent->souls, error);
}

static lw_status bring_news(lw_realm *realm, int64_t time, lw_error *error)
{
    lw_news_info info;
    LWI_TRY(lw_news_get_info(realm->news, &info, sizeof info));
    /* At its own time it may still have to finish a step that failed. */
    return time >= info.time ? lw_news_advance(realm->news, time, error) : LW_OK;
}

static lw_status bring_fluids(lw_realm *realm, int64_t time, lw_error *error)
{
    lw_fluid_info info;
    if (!realm->voxel || lw_fluid_get_info(realm->voxel, &info, sizeof info) || time <= info.time)
        return LW_OK;
    return lw_fluid_advance(realm->voxel, time, error);
}

/* After a failure some modules are ahead of the realm, and then wait for it. */
static lw_status bring_modules(lw_realm *realm, int64_t time, lw_error *error)
{
    double marks[4] = {stopwatch(realm)};
    LWI_TRY(bring_news(realm, time, error));
    marks[1] = stopwatch(realm);
    LWI_TRY(lwi_folk_advance(realm, time, error));
    marks[2] = stopwatch(realm);
    LWI_TRY(bring_fluids(realm, time, error));
    marks[3] = stopwatch(realm);
    realm->timings.news += marks[1] - marks[0];
    realm->timings.souls += marks[2] - marks[1];
    realm->timings.fluids += marks[3] - marks[2];
    return LW_OK;
}

static int64_t next_multiple(const lwi_realm_facts *facts, int64_t step)
{
    return facts->time + step - (facts->time - facts->start) % step;
}

lw_status lw_realm_advance(lw_realm *realm, int64_t time, lw_progress_fn progress, void *user,
                           lw_error *error)
{
    LWI_REQUIRE(realm, error);
    lwi_realm_facts *facts = &realm->facts;
    int64_t from = facts->time;
    LWI_TRY(lwi_check_time(time, from, error));
    const lwi_progress report = {progress, user, "life"};
    LWI_TRY(act_now(realm, error));
    while (facts->time < time) {
        int64_t hour = next_multiple(facts, lwi_realm_hour(realm));
        int64_t tick = lwi_folk_are_awake(realm) ? next_multiple(facts, LWI_REALM_TICK) : INT64_MAX;
        int64_t next = LWI_MIN(hour, tick);
        next = LWI_MIN(next, time);
        LWI_TRY(bring_modules(realm, next, error));
        facts->time = next;
        facts->due = (next == hour ? WORKS | LIFE_HOUR | FOLK_HOUR : 0) |
                     (next == tick ? WORKS | FOLK_TICK : 0);
        LWI_TRY(act_now(realm, error));
        if (next == hour)
            LWI_TRY(
                lwi_progress_report(&report, (double)(next - from) / (double)(time - from), error));
    }
    return LW_OK;
}

lw_status lw_realm_set_timing(lw_realm *realm, uint32_t on)
{
    if (!realm || on > 1)
        return LW_ERROR_ARGUMENT;
    realm->timed = on;
    if (on)
        realm->timings = (lw_realm_timings){0};
    return LW_OK;
}

lw_status lw_realm_get_timings(const lw_realm *realm, lw_realm_timings *timings, size_t size)
{
    return realm ? lwi_record_write(timings, size, &realm->timings, sizeof realm->timings)
                 : LW_ERROR_ARGUMENT;
}

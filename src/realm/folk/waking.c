/* A person's way from the circuit's fluid to a soul, and back. Each step first looks whether it has
 * been taken, so the way can be gone again after a failure, or turned back on half way. */
#include "realm/folk/folk.h"

#define WAKINGS_A_TICK 32
#define LEAST_MEANS 12 /* Meals whose price even the poorest try to keep by them. */
#define IN_SIGHT 60    /* Metres from a viewer within which nobody vanishes. */

bool lwi_folk_reserve_people(lw_realm *realm, size_t extra)
{
    lwi_folk *folk = realm->folk;
    return lwi_ids_reserve(realm->context, &folk->person_ids, extra) &&
           lwi_grow(realm->context, &folk->people, &folk->person_capacity,
                    lwi_ids_room(&folk->person_ids, extra), sizeof *folk->people);
}

static uint64_t innkeeper_at(const lw_realm *realm, uint64_t place)
{
    lw_news_subject subject = {0};
    lw_news_get_subject(realm->news, place, &subject, sizeof subject);
    return subject.innkeeper;
}

uint64_t lwi_folk_inn(const lw_realm *realm, uint32_t town)
{
    const lwi_town_facts *facts = &realm->towns[town].facts;
    return innkeeper_at(realm, facts->place) ? facts->place
                                             : realm->towns[facts->market].facts.place;
}

static lw_status send_home(lw_realm *realm, const lwi_person *person, lw_error *error)
{
    const double door[3] = {person->door.x, person->door.y, person->door.z};
    return lw_news_set_positions(realm->news, &person->subject, door, 1, error);
}

lw_status lwi_folk_introduce(lw_realm *realm, lwi_person *person, uint64_t id, double significance,
                             lw_error *error)
{
    lw_news_subject_desc subject;
    lw_news_subject_desc_init(&subject, sizeof subject);
    subject.key = id;
    subject.home = lwi_folk_inn(realm, person->town);
    subject.significance = significance;
    subject.gender = person->gender;
    subject.groups = LW_REALM_TOWNSFOLK;
    subject.name = person->name;
    LWI_TRY(lw_news_add_subjects(realm->news, &subject, 1, &person->subject, error));
    return send_home(realm, person, error);
}

/* They lend the shops something to buy stock with. */
static lw_status take_out(lw_realm *realm, lwi_quarter *quarter, lwi_person *person,
                          lw_error *error)
{
    int64_t savings = 0, meal = lwi_folk_meal_price(realm, person->town);
    LWI_TRY(lwi_life_take_person(realm, person->town, &savings, error));
    realm->folk->facts.money += (uint64_t)savings;
    int64_t lent = LWI_MIN(savings / 2, LWI_FLOAT_MEALS * meal);
    quarter->facts.purse.money += lent;
    quarter->out++;
    person->held = (lwi_stake){savings - lent, 0};
    person->means = LWI_MAX(person->held.money, LEAST_MEANS * meal);
    person->state |= LWI_PERSON_OUT;
    return LW_OK;
}

static lw_status furnish(lw_realm *realm, lwi_quarter *quarter, const lwi_habits *habits,
                         lw_error *error)
{
    uint32_t shops[LWI_USUAL_SHOPS];
    lwi_folk_usual_shops(quarter, habits->plots[LWI_HOME], shops);
    for (int i = 0; i < LWI_ROUNDS; i++)
        LWI_TRY(lwi_quarter_build(realm, quarter, habits->plots[i], error));
    for (int i = 0; i < LWI_USUAL_SHOPS; i++)
        LWI_TRY(lwi_shop_open(realm, quarter, shops[i], error));
    return LW_OK;
}

static lw_status embody(lw_realm *realm, const lwi_quarter *quarter, lwi_person *person,
                        uint64_t id, const lwi_habits *habits, lw_error *error)
{
    static const char *const links[LWI_ROUNDS] = {"home", "workplace", "friend", "errand", "haunt"};
    lw_ai_soul_desc soul;
    lw_ai_soul_desc_init(&soul, sizeof soul);
    soul.key = id;
    soul.building = quarter->buildings[person->home];
    soul.speed = habits->speed;
    soul.kind = "townsperson";
    if (!person->soul)
        LWI_TRY(lw_ai_add_souls(realm->ai, &soul, 1, &person->soul, error));
    for (int i = 0; i < LWI_ROUNDS; i++) {
        if (habits->plots[i] != LWI_NO_INDEX)
            LWI_TRY(lw_ai_set_links(realm->ai, links[i], &person->soul,
                                    &quarter->buildings[habits->plots[i]], 1, error));
    }
    float offset = lwi_tidy(habits->offset);
    LWI_TRY(lw_ai_set_inputs(realm->ai, "offset", &person->soul, &offset, 1, error));
    LWI_TRY(lwi_folk_hand(realm, person->soul, person->held.money, person->held.bread / LWI_MEAL,
                          &person->held, error));
    LWI_TRY(lwi_folk_recall_prices(realm, quarter, person, error));
    return lw_ai_place_souls(realm->ai, &person->soul, 1, error);
}

/* LW_ERROR_NOT_FOUND if the town has nobody left. */
static lw_status wake(lw_realm *realm, lwi_quarter *quarter, uint32_t index, lw_error *error)
{
    lwi_person *person = &realm->folk->people[index];
    uint64_t id = lwi_id_at(&realm->folk->person_ids, index);
    lwi_habits habits = lwi_folk_habits(quarter, person);
    if (!(person->state & LWI_PERSON_OUT))
        LWI_TRY(take_out(realm, quarter, person, error));
    if (!(person->state & LWI_PERSON_STOCKED))
        LWI_TRY(lwi_folk_buy(realm, person->town, (int64_t)habits.larder * LWI_MEAL, &person->held,
                             error));
    person->state |= LWI_PERSON_STOCKED;
    if (!person->subject)
        LWI_TRY(lwi_folk_introduce(realm, person, id, 1, error));
    /* One who has been met has gone to market all the while, and knows only what they heard. */
    if (!(person->state & (LWI_PERSON_BRIEFED | LWI_PERSON_MET)))
        LWI_TRY(lw_news_catch_up(realm->news, &person->subject, 1, error));
    person->state |= LWI_PERSON_BRIEFED;
    LWI_TRY(furnish(realm, quarter, &habits, error));
    LWI_TRY(embody(realm, quarter, person, id, &habits, error));
    person->state |= LWI_PERSON_PLACED;
    return LW_OK;
}

/* What strangers know would be lost with them, so they have a last word with the innkeeper. */
static lw_status leave_word(lw_realm *realm, lwi_person *person, lw_error *error)
{
    uint64_t innkeeper = innkeeper_at(realm, lwi_folk_inn(realm, person->town));
    if (innkeeper && lwi_is_soul(person) && !(person->state & LWI_PERSON_MET))
        LWI_TRY(lw_news_meet(realm->news, &person->subject, &innkeeper, 1, LW_NEWS_TELL, error));
    person->state &= ~(uint32_t)(LWI_PERSON_PLACED | LWI_PERSON_BRIEFED);
    return LW_OK;
}

static lw_status put_back(lw_realm *realm, lwi_person *person, lw_error *error)
{
    LWI_TRY(lwi_folk_return_bread(realm, person->town, &person->held, error));
    LWI_TRY(lwi_life_return_person(realm, person->town, person->held, error));
    realm->folk->facts.money -= (uint64_t)person->held.money;
    if (--lwi_folk_quarter(realm, person->town)->out == 0)
        realm->folk->facts.unsurveyed = 1;
    person->held = (lwi_stake){0, 0};
    person->means = 0;
    person->state &= ~(uint32_t)(LWI_PERSON_OUT | LWI_PERSON_STOCKED);
    return LW_OK;
}

lw_status lwi_folk_dismiss(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_person *person = &realm->folk->people[index];
    LWI_TRY(leave_word(realm, person, error));
    LWI_TRY(lwi_folk_end_soul(realm, &person->soul, &person->held, error));
    person->dreaded = 0;
    if (person->state & LWI_PERSON_OUT)
        LWI_TRY(put_back(realm, person, error));
    if (person->state & LWI_PERSON_DEAD)
        lwi_life_change_people(realm, person->town, false);
    else if (person->state & LWI_PERSON_MET)
        return send_home(realm, person, error);
    if (person->subject)
        lw_news_remove_subjects(realm->news, &person->subject, 1, NULL); /* It needs no memory. */
    *person = (lwi_person){0};
    lwi_ids_release(&realm->folk->person_ids, index);
    return LW_OK;
}

/* Someone whom a viewer has followed away from their home stays, while there is room. */
static bool lingers(const lw_realm *realm, const lwi_person *person, uint32_t out)
{
    const lwi_folk_facts *facts = &realm->folk->facts;
    lw_ai_soul soul;
    if (!facts->wired || out > facts->most_souls || !lwi_is_soul(person) ||
        lw_ai_get_soul(realm->ai, person->soul, &soul, sizeof soul) != LW_OK)
        return false;
    lwi_vec3 eye;
    double reach;
    for (uint32_t cursor = 0; lwi_folk_next_viewer(realm, &cursor, &eye, &reach);) {
        if (lwi_realm_distance(realm, eye, lwi_folk_point(soul.position)) <
            LWI_MIN(reach, IN_SIGHT))
            return true;
    }
    return false;
}

static uint32_t count_out(const lwi_folk *folk)
{
    uint32_t out = 0;
    for (uint32_t i = 0; i < folk->quarter_count; i++)
        out += folk->quarters[i].out;
    return out;
}

/* A stranger must leave enough of the town's people for those who have been met. */
static bool town_can_spare(const lw_realm *realm, const lwi_person *person)
{
    const lwi_folk *folk = realm->folk;
    int64_t left = lwi_life_people(realm, person->town) / LW_CIRCUIT_UNIT;
    bool may_run_out = left <= folk->person_ids.living && !(person->state & LWI_PERSON_MET);
    for (uint32_t i = 0; may_run_out && left > 0 && i < folk->person_ids.used; i++)
        left -= (folk->people[i].state & (LWI_PERSON_MET | LWI_PERSON_OUT)) == LWI_PERSON_MET &&
                folk->people[i].town == person->town;
    return left > 0;
}

static lw_status answer_call(lw_realm *realm, uint32_t index, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    const lwi_person *person = &folk->people[index];
    bool is_out = person->state & LWI_PERSON_OUT;
    if (!is_out && count_out(folk) >= folk->facts.most_souls)
        return LW_OK;
    lw_status status = is_out || town_can_spare(realm, person)
                           ? wake(realm, lwi_folk_quarter(realm, person->town), index, error)
                           : LW_ERROR_NOT_FOUND;
    if (status != LW_ERROR_NOT_FOUND || person->state & LWI_PERSON_OUT) {
        folk->facts.spent += status == LW_OK;
        return status;
    }
    folk->people[index].state &= ~(uint32_t)LWI_PERSON_CALLED;
    return lwi_folk_dismiss(realm, index, error);
}

static bool is_settled(const lwi_folk *folk, uint32_t index)
{
    uint32_t state = folk->people[index].state;
    return state & LWI_PERSON_CALLED
               ? state & LWI_PERSON_PLACED
               : state == LWI_PERSON_MET || !lwi_ids_lives(&folk->person_ids, index);
}

lw_status lwi_folk_tend_people(lw_realm *realm, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    lwi_folk_facts *facts = &folk->facts;
    if (!facts->unsettled)
        return LW_OK;
    for (; facts->cursor < folk->person_ids.used && facts->spent < WAKINGS_A_TICK;
         facts->cursor++) {
        const lwi_person *person = &folk->people[facts->cursor];
        if (is_settled(folk, facts->cursor))
            continue;
        if (person->state & LWI_PERSON_CALLED) {
            LWI_TRY(answer_call(realm, facts->cursor, error));
        } else if (!lingers(realm, person, count_out(folk))) {
            LWI_TRY(lwi_folk_dismiss(realm, facts->cursor, error));
            facts->spent++;
        }
    }
    facts->unsettled = 0;
    for (uint32_t i = 0; i < folk->person_ids.used && !facts->unsettled; i++)
        facts->unsettled = !is_settled(folk, i);
    return LW_OK;
}

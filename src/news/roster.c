/* Subjects as they come and go. */
#include "news/news.h"

#include "core/desc.h"

#define COMMON_MEMORY 32
#define CARRIER_MEMORY 128 /* Room for the prices of a dozen markets, and the gossip besides. */

void lwi_house_subject(lw_news *news, lwi_subject *subject, const char *name)
{
    size_t name_size = strlen(name) + 1, mind_size = lwi_mind_size(&subject->traits);
    subject->name = memcpy(lwi_news_pool_take(&news->names, name_size), name, name_size);
    /* With no mind, any address will do for its empty arrays. */
    subject->block =
        mind_size ? lwi_news_pool_take(&news->minds, mind_size) : (void *)subject->name;
}

void lwi_free_subject_extra(lwi_subject *subject)
{
    if (subject->extra && subject->traits.role == LW_NEWS_PLACE)
        lwi_free(((lwi_market *)subject->extra)->offers);
    lwi_free(subject->extra);
    subject->extra = NULL;
}

/* The first stand whose node is not below this one. */
static size_t stand_for(const lw_news *news, uint64_t node)
{
    size_t low = 0, high = news->stand_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (news->stands[middle].node < node)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t lwi_place_at_node(const lw_news *news, uint64_t node)
{
    size_t at = stand_for(news, node);
    return at < news->stand_count && news->stands[at].node == node ? news->stands[at].place
                                                                   : LWI_NOBODY;
}

/* Takes the inn or the node that only one subject can have, or gives it up. */
static void claim(lw_news *news, const lwi_subject *subject, uint32_t holder)
{
    lwi_market *inn = lwi_market_at(news, subject->traits.home);
    if (subject->traits.role == LW_NEWS_INNKEEPER && inn)
        inn->innkeeper = holder;
    const lwi_market *market = subject->traits.role == LW_NEWS_PLACE ? subject->extra : NULL;
    if (!market || !market->node)
        return;
    size_t at = stand_for(news, market->node);
    lwi_news_stand *stand = &news->stands[at];
    if (holder == LWI_NOBODY) {
        memmove(stand, stand + 1, (--news->stand_count - at) * sizeof *stand);
    } else {
        memmove(stand + 1, stand, (news->stand_count++ - at) * sizeof *stand);
        *stand = (lwi_news_stand){market->node, holder};
    }
}

/* Counts or uncounts the subjects that this one refers to outside its mind. */
static void each_tie(lw_news *news, const lwi_subject *subject,
                     void (*visit)(lw_news *news, uint32_t subject))
{
    visit(news, subject->traits.home);
    if (!lwi_role_travels(subject->traits.role))
        return;
    const lwi_merchant *merchant = subject->extra;
    visit(news, merchant->at);
    visit(news, merchant->destination);
    visit(news, merchant->good);
    for (uint32_t i = 0; i < merchant->stop_count; i++)
        visit(news, merchant->stops[i]);
}

static void tie(lw_news *news, uint32_t subject)
{
    lwi_mention(news, subject);
}

void lwi_enrol_subject(lw_news *news, uint32_t subject)
{
    lwi_subject *enrolled = &news->subjects[subject];
    news->mentions[subject]++;
    news->player_count += enrolled->traits.role == LW_NEWS_PLAYER;
    news->liar_count += enrolled->traits.lying > 0;
    claim(news, enrolled, subject);
    each_tie(news, enrolled, tie);
}

static lw_status check_numbers(const lw_news_subject_desc *desc, lw_error *error)
{
    LWI_TRY(lwi_check_range("role", desc->role, 0, LW_NEWS_THING, error));
    LWI_TRY(lwi_check_range("gender", desc->gender, 0, LW_NEWS_NEUTER, error));
    LWI_TRY(lwi_check_range("flags", desc->flags, 0, LW_NEWS_LOCATED - 1, error));
    LWI_TRY(lwi_check_range("significance", desc->significance, LWI_LEAST_WEIGHT, LWI_MOST_WEIGHT,
                            error));
    LWI_TRY(lwi_check_range("lying", desc->lying, 0, 1, error));
    LWI_TRY(lwi_check_range("day_share", desc->day_share, 0.001, 1, error));
    LWI_TRY(lwi_check_range("carriage", desc->carriage, 0, LW_NEWS_MAX_AMOUNT, error));
    LWI_TRY(lwi_check_range("visit_days", desc->visit_days, 0, UINT16_MAX, error));
    LWI_TRY(lwi_check_range("memory", desc->memory, 0, LW_NEWS_MAX_MEMORY, error));
    LWI_TRY(lwi_check_range("attitudes", desc->attitudes, 1, LW_NEWS_MAX_MEMORY, error));
    LWI_TRY(lwi_check_range("stop_count", desc->stop_count, 0, LW_NEWS_MAX_STOPS, error));
    return lwi_news_check_text("name", desc->name, error);
}

static lw_status draft_place(const lw_news *news, uint64_t node, lwi_subject *draft,
                             lw_error *error)
{
    if (node) {
        lw_roads_node found;
        if (!news->roads || lw_roads_get_node(news->roads, node, &found, sizeof found) != LW_OK)
            return lwi_fail(error, LW_ERROR_NOT_FOUND, "node is %llu, which the roads do not have",
                            (unsigned long long)node);
        if (lwi_place_at_node(news, node) != LWI_NOBODY)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "node %llu already has a place",
                            (unsigned long long)node);
        memcpy(draft->traits.position, found.position, sizeof found.position);
        draft->traits.flags |= LW_NEWS_LOCATED;
    }
    lwi_market *market = draft->extra = lwi_alloc(news->context, 1, sizeof *market);
    if (!market)
        return lwi_fail_memory(error);
    *market = (lwi_market){.node = node, .innkeeper = LWI_NOBODY};
    return LW_OK;
}

static lw_status draft_merchant(const lw_news *news, const lw_news_subject_desc *desc,
                                lwi_subject *draft, lw_error *error)
{
    uint64_t node = lwi_market_at(news, draft->traits.home)->node;
    if (!node)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a merchant's home must have a node");
    LWI_TRY(
        lwi_check_subjects(news, desc->stops, desc->stop_count, LWI_WANT_PLACE, "a stop", error));
    lwi_merchant *merchant = draft->extra =
        lwi_alloc(news->context, 1, sizeof *merchant + desc->stop_count * sizeof(uint32_t));
    if (!merchant)
        return lwi_fail_memory(error);
    *merchant = (lwi_merchant){.day_share = desc->day_share,
                               .carriage = lwi_news_tidy(desc->carriage),
                               .node = node,
                               .at = draft->traits.home,
                               .destination = LWI_NOBODY,
                               .good = LWI_NOBODY,
                               .stop_count = desc->stop_count};
    for (uint32_t i = 0; i < desc->stop_count; i++)
        merchant->stops[i] = (uint32_t)desc->stops[i];
    return LW_OK;
}

static lw_status draft_person(const lw_news *news, const lw_news_subject_desc *desc,
                              lwi_subject *draft, lw_error *error)
{
    lwi_traits *traits = &draft->traits;
    uint32_t usual = desc->role == LW_NEWS_PERSON ? COMMON_MEMORY : CARRIER_MEMORY;
    traits->item_room = (uint16_t)(desc->memory ? desc->memory : usual);
    traits->attitude_room = (uint16_t)desc->attitudes;
    traits->lying = lwi_tidy(desc->lying);
    if (!desc->home && (desc->role == LW_NEWS_PERSON || desc->role == LW_NEWS_PLAYER))
        return LW_OK;
    if (!desc->home)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "an innkeeper or a merchant needs a home");
    LWI_TRY(lwi_find_subject(news, desc->home, LWI_WANT_PLACE, "home", &traits->home, error));
    const lwi_subject *home = &news->subjects[traits->home];
    memcpy(traits->position, home->traits.position, sizeof traits->position);
    traits->flags |= home->traits.flags & LW_NEWS_LOCATED;
    if (desc->role == LW_NEWS_INNKEEPER && lwi_innkeeper_at(news, traits->home) != LWI_NOBODY)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "\"%s\" already has an innkeeper", home->name);
    return lwi_role_travels(desc->role) ? draft_merchant(news, desc, draft, error) : LW_OK;
}

typedef struct subject_draft {
    lwi_subject subject;
    uint64_t key;
    const char *name;
} subject_draft;

/* Builds a subject and makes its claim, so that a later one of the same call cannot. */
static lw_status draft_subject(lw_news *news, const lw_news_subject_desc *subjects, size_t index,
                               subject_draft *draft, lw_error *error)
{
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    LWI_TRY(lwi_desc_read_nth(&desc, sizeof desc, subjects, index, "lw_news_subject_desc", error));
    LWI_TRY(check_numbers(&desc, error));
    lwi_subject *subject = &draft->subject;
    draft->key = desc.key;
    draft->name = desc.name ? desc.name : "";
    subject->traits = (lwi_traits){.role = (uint8_t)desc.role,
                                   .gender = (uint8_t)desc.gender,
                                   .visit_days = (uint16_t)desc.visit_days,
                                   .home = LWI_NOBODY,
                                   .groups = desc.groups,
                                   .flags = desc.flags,
                                   .significance = (float)desc.significance,
                                   .forgotten = -INFINITY};
    if (desc.role == LW_NEWS_PLACE)
        LWI_TRY(draft_place(news, desc.node, subject, error));
    else if (lwi_is_person(subject))
        LWI_TRY(draft_person(news, &desc, subject, error));
    if (!lwi_grow(news->context, &news->stands, &news->stand_room, news->stand_count + 1,
                  sizeof *news->stands))
        return lwi_fail_memory(error);
    claim(news, subject, 0);
    return LW_OK;
}

static lw_status reserve_housing(lw_news *news, const subject_draft *drafts, size_t count,
                                 lw_error *error)
{
    uint64_t minds = 0, names = 0;
    for (size_t i = 0; i < count; i++) {
        minds += lwi_news_pool_cost(lwi_mind_size(&drafts[i].subject.traits));
        names += lwi_news_pool_cost(strlen(drafts[i].name) + 1);
    }
    bool reserved =
        lwi_news_pool_reserve(&news->minds, minds) && lwi_news_pool_reserve(&news->names, names);
    return reserved ? LW_OK : lwi_fail_memory(error);
}

static lw_status draft_subjects(lw_news *news, const lw_news_subject_desc *subjects, size_t count,
                                subject_draft *drafts, lw_error *error)
{
    size_t done = 0;
    lw_status status = LW_OK;
    while (done < count &&
           (status = draft_subject(news, subjects, done, &drafts[done], error)) == 0)
        done++;
    for (size_t i = done; i-- > 0;)
        claim(news, &drafts[i].subject, LWI_NOBODY);
    if (status == LW_OK)
        status = reserve_housing(news, drafts, count, error);
    for (size_t i = 0; status != LW_OK && i < count; i++)
        lwi_free_subject_extra(&drafts[i].subject);
    return status;
}

void lw_news_subject_desc_init(lw_news_subject_desc *desc, size_t size)
{
    const lw_news_subject_desc defaults = {
        .significance = 1, .day_share = 1.0 / 3, .carriage = 1, .visit_days = 3, .attitudes = 12};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

lw_status lw_news_add_subjects(lw_news *news, const lw_news_subject_desc *subjects, size_t count,
                               uint64_t *ids, lw_error *error)
{
    LWI_REQUIRE(news, error);
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(subjects, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_NEWS_MAX_COUNT, error));
    size_t room = lwi_ids_room(&news->subject_ids, count);
    LWI_TRY(lwi_check_range("the count of subjects", (double)room, 0, LW_NEWS_MAX_COUNT, error));
    if (!lwi_ids_reserve(news->context, &news->subject_ids, count) ||
        !lwi_grow(news->context, &news->subjects, &news->subject_room, room, sizeof(lwi_subject)) ||
        !lwi_grow(news->context, &news->mentions, &news->mention_room, room, sizeof(uint32_t)))
        return lwi_fail_memory(error);
    subject_draft *drafts = lwi_alloc_zero(news->context, count, sizeof *drafts);
    if (!drafts)
        return lwi_fail_memory(error);
    lw_status status = draft_subjects(news, subjects, count, drafts, error);
    for (size_t i = 0; status == LW_OK && i < count; i++) {
        uint32_t index = lwi_ids_take(&news->subject_ids, drafts[i].key);
        news->subjects[index] = drafts[i].subject;
        news->mentions[index] = 0;
        lwi_house_subject(news, &news->subjects[index], drafts[i].name);
        lwi_enrol_subject(news, index);
        if (ids)
            ids[i] = lwi_subject_id(news, index);
    }
    lwi_free(drafts);
    return status;
}

static void give_up_mind(lw_news *news, lwi_subject *subject)
{
    if (lwi_is_person(subject))
        lwi_news_pool_give(&news->minds, subject->block, lwi_mind_size(&subject->traits));
    subject->block = (void *)subject->name;
    subject->traits.item_room = subject->traits.attitude_room = 0;
}

static void remove_subject(lw_news *news, uint32_t index)
{
    lwi_subject *subject = &news->subjects[index];
    lwi_forget_all(news, index);
    claim(news, subject, LWI_NOBODY);
    each_tie(news, subject, lwi_unmention);
    const lwi_market *market = subject->traits.role == LW_NEWS_PLACE ? subject->extra : NULL;
    for (uint32_t i = 0; market && i < market->offer_count; i++)
        lwi_release_item(news, market->offers[i].item);
    lwi_free_subject_extra(subject);
    news->player_count -= subject->traits.role == LW_NEWS_PLAYER;
    news->liar_count -= subject->traits.lying > 0;
    news->removed_count++;
    subject->traits.home = LWI_NOBODY;
    subject->traits.flags = (subject->traits.flags & ~(uint32_t)LW_NEWS_LOCATED) | LW_NEWS_REMOVED;
    give_up_mind(news, subject);
    lwi_unmention(news, index);
}

lw_status lw_news_remove_subjects(lw_news *news, const uint64_t *ids, size_t count, lw_error *error)
{
    LWI_TRY(lwi_check_subjects(news, ids, count, LWI_WANT_PRESENT, "a subject", error));
    for (size_t i = 0; i < count; i++) {
        /* An id may come twice. */
        if (!lwi_is_removed(&news->subjects[(uint32_t)ids[i]]))
            remove_subject(news, (uint32_t)ids[i]);
    }
    return LW_OK;
}

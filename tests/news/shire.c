#include "shire.h"

shire s;

lw_news_desc usual_rules(void)
{
    lw_news_desc rules;
    lw_news_desc_init(&rules, sizeof rules);
    return rules;
}

lw_news_desc eager_rules(void)
{
    lw_news_desc rules = usual_rules();
    rules.talkativeness = rules.hearsay = 1;
    rules.curiosity = 0;
    return rules;
}

uint64_t join_towns(uint32_t from, uint32_t to, int64_t time)
{
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = s.nodes[from];
    line.to = s.nodes[to];
    line.time = time;
    uint64_t id;
    EXPECT_OK(lw_roads_add_lines(s.roads, &line, 1, &id, &test_error));
    return id;
}

void open_shire(lw_context *context, lw_news_desc rules, uint32_t towns)
{
    s = (shire){.towns = towns};
    EXPECT_OK(lw_roads_create(NULL, NULL, &s.roads, &test_error));
    rules.roads = s.roads;
    EXPECT_OK(lw_news_create(context, &rules, &s.news, &test_error));
    for (uint32_t i = 0; i < towns; i++) {
        double position[3] = {40000.0 * i, 0, 0};
        EXPECT_OK(lw_roads_add_nodes(s.roads, position, NULL, 1, &s.nodes[i], &test_error));
        s.lines[i] = i > 0 ? join_towns(i, i - 1, DAYS_ROAD) : 0;
        lw_news_subject_desc place = subject_of(LW_NEWS_PLACE, "Ashby", 0);
        place.node = s.nodes[i];
        place.key = 100 + i;
        s.places[i] = add(place);
        s.keepers[i] = add(subject_of(LW_NEWS_INNKEEPER, "Barliman", s.places[i]));
    }
}

void close_shire(void)
{
    lw_news_destroy(s.news);
    lw_roads_destroy(s.roads);
    s = (shire){0};
}

lw_news_subject_desc subject_of(uint32_t role, const char *name, uint64_t home)
{
    lw_news_subject_desc desc;
    lw_news_subject_desc_init(&desc, sizeof desc);
    desc.role = role;
    desc.name = name;
    desc.home = home;
    return desc;
}

uint64_t add(lw_news_subject_desc desc)
{
    uint64_t id;
    EXPECT_OK(lw_news_add_subjects(s.news, &desc, 1, &id, &test_error));
    return id;
}

uint64_t add_person(const char *name)
{
    return add(subject_of(LW_NEWS_PERSON, name, 0));
}

uint64_t *add_people(size_t count, lw_news_subject_desc desc)
{
    uint64_t *ids = test_alloc(count, sizeof *ids);
    for (size_t i = 0; i < count; i++)
        ids[i] = add(desc);
    return ids;
}

uint64_t add_merchant(uint32_t role, uint32_t home, uint32_t stop)
{
    lw_news_subject_desc desc = subject_of(role, "Pedlar", s.places[home]);
    desc.stops = &s.places[stop];
    desc.stop_count = stop != home;
    return add(desc);
}

lw_news_event_desc event_of(const char *kind, uint64_t a, uint64_t b, uint64_t place)
{
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = kind;
    event.actors[0] = a;
    event.actors[1] = b;
    event.place = place;
    return event;
}

uint64_t report(lw_news_event_desc event, uint64_t witness)
{
    event.witnesses = &witness;
    event.witness_count = witness != 0;
    uint64_t item;
    EXPECT_OK(lw_news_report(s.news, &event, &item, &test_error));
    return item;
}

void set_price(uint32_t town, uint64_t good, double price)
{
    EXPECT_OK(lw_news_set_prices(s.news, &(lw_news_price){s.places[town], good, price, 0}, 1,
                                 &test_error));
}

double true_price(uint32_t town)
{
    lw_news_price price = {0};
    EXPECT_OK(lw_news_list_prices(s.news, s.places[town], &price, 1, NULL));
    return price.price;
}

void set_attitude(uint64_t person, uint64_t subject, float value)
{
    EXPECT_OK(lw_news_set_attitudes(s.news, &person, &subject, &value, 1, &test_error));
}

float attitude(uint64_t person, uint64_t subject)
{
    float value;
    EXPECT_OK(lw_news_attitudes(s.news, &person, 1, subject, &value));
    return value;
}

void meet(uint64_t first, uint64_t second, uint32_t manner)
{
    EXPECT_OK(lw_news_meet(s.news, &first, &second, 1, manner, &test_error));
}

void pass_days(int days)
{
    EXPECT_OK(test_pass_news(s.news, days * DAY, &test_error));
}

lw_news_account account_of(uint64_t person, uint64_t item)
{
    lw_news_query_desc query;
    lw_news_query_desc_init(&query, sizeof query);
    query.item = item;
    lw_news_account account = {0};
    lw_status status =
        lw_news_recall(s.news, person, &query, &account, sizeof account, 1, NULL, NULL);
    EXPECT(item != 0 && (status == LW_OK || status == LW_ERROR_NOT_FOUND));
    return account;
}

bool knows(uint64_t person, uint64_t item)
{
    return account_of(person, item).item != 0;
}

lw_news_subject record_of(uint64_t subject)
{
    lw_news_subject record;
    EXPECT_OK(lw_news_get_subject(s.news, subject, &record, sizeof record));
    return record;
}

lw_news_info info_of(void)
{
    lw_news_info info;
    EXPECT_OK(lw_news_get_info(s.news, &info, sizeof info));
    return info;
}

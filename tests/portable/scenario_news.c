/* Two markets, a trader, a liar and a killing, through a save and into words. */
#include "scenario.h"

#include <string.h>

#define TRY(call)                                                                                  \
    do {                                                                                           \
        lw_status tried = (call);                                                                  \
        if (tried != LW_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

typedef struct vale {
    lw_roads *roads;
    lw_news *news, *loaded;
    lw_archive *archive;
    lw_news_phrases *phrases;
    uint64_t ids[9];
} vale;

enum {
    WEST,
    EAST,
    GRAIN,
    WEST_KEEPER,
    EAST_KEEPER,
    TRADER,
    FRED,
    JOE,
    PLAYER
};

static lw_status add_subjects(vale *v, const uint64_t *nodes, lw_error *error)
{
    static const uint32_t roles[] = {LW_NEWS_PLACE,     LW_NEWS_PLACE,     LW_NEWS_THING,
                                     LW_NEWS_INNKEEPER, LW_NEWS_INNKEEPER, LW_NEWS_TRADER,
                                     LW_NEWS_PERSON,    LW_NEWS_PERSON,    LW_NEWS_PLAYER};
    for (int i = WEST; i <= PLAYER; i++) {
        lw_news_subject_desc desc;
        lw_news_subject_desc_init(&desc, sizeof desc);
        desc.role = roles[i];
        desc.name = &"ABCDEFGHI"[i];
        desc.node = nodes[i % 2];
        desc.home = v->ids[i % 2];
        desc.lying = i == FRED ? 0.5 : 0;
        desc.stops = &v->ids[WEST];
        desc.stop_count = 1;
        TRY(lw_news_add_subjects(v->news, &desc, 1, &v->ids[i], error));
    }
    const lw_news_price prices[] = {{v->ids[WEST], v->ids[GRAIN], 7.3, 0},
                                    {v->ids[EAST], v->ids[GRAIN], 12.9, 0}};
    return lw_news_set_prices(v->news, prices, 2, error);
}

static lw_status make_vale(lw_context *context, vale *v, lw_error *error)
{
    uint64_t nodes[2];
    TRY(lw_roads_create(context, NULL, &v->roads, error));
    TRY(lw_roads_add_nodes(v->roads, (double[]){0, 0, 0, 50000, 0, 9000}, NULL, 2, nodes, error));
    lw_roads_line_desc line;
    lw_roads_line_desc_init(&line, sizeof line);
    line.from = nodes[0];
    line.to = nodes[1];
    TRY(lw_roads_add_lines(v->roads, &line, 1, NULL, error));
    lw_news_desc desc;
    lw_news_desc_init(&desc, sizeof desc);
    desc.logs = LW_NEWS_LOG_JOURNEYS;
    desc.blur = desc.scrutiny = 0.3;
    desc.bubble_meetings = 2;
    desc.roads = v->roads;
    TRY(lw_news_create(context, &desc, &v->news, error));
    return add_subjects(v, nodes, error);
}

static lw_status gossip(lw_context *context, vale *v, uint64_t *hash, lw_error *error)
{
    const int64_t week = 7 * INT64_C(86400000000);
    lw_news_event_desc event;
    lw_news_event_desc_init(&event, sizeof event);
    event.kind = "killing";
    event.actors[0] = v->ids[FRED];
    event.actors[1] = v->ids[JOE];
    event.place = v->ids[EAST];
    TRY(lw_news_report(v->news, &event, NULL, error));
    TRY(lw_news_remove_subjects(v->news, &v->ids[JOE], 1, error));
    TRY(lw_news_advance(v->news, week, error));
    TRY(lw_archive_create(context, &v->archive, error));
    TRY(lw_news_save(v->news, v->archive, "news", error));
    TRY(lw_news_load(context, v->roads, v->archive, "news", &v->loaded, error));
    TRY(lw_news_advance(v->loaded, 2 * week, error));

    TRY(lw_news_phrases_create(context, NULL, 0, &v->phrases, error));
    lw_news_account told[3];
    size_t count;
    TRY(lw_news_ask(v->loaded, v->ids[EAST_KEEPER], v->ids[PLAYER], NULL, told, sizeof *told, 3,
                    &count, error));
    for (size_t i = 0; i < count; i++) {
        char text[256];
        TRY(lw_news_say(v->loaded, v->phrases, &told[i], sizeof *told, v->ids[PLAYER], 0, text,
                        sizeof text, NULL, error));
        scenario_fold(hash, text, strlen(text));
    }
    uint64_t state = lw_news_hash(v->loaded);
    scenario_fold(hash, &state, sizeof state);
    return LW_OK;
}

lw_status scenario_news(lw_context *context, uint64_t *hash, lw_error *error)
{
    vale v = {0};
    lw_status status = make_vale(context, &v, error);
    if (status == LW_OK)
        status = gossip(context, &v, hash, error);
    lw_news_phrases_destroy(v.phrases);
    lw_archive_destroy(v.archive);
    lw_news_destroy(v.loaded);
    lw_news_destroy(v.news);
    lw_roads_destroy(v.roads);
    return status;
}

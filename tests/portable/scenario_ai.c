/* Two souls who walk to a stall for its last loaf, through every curve, with a save on the way. */
#include "scenario.h"

#include <string.h>

static const char content[] =
    "{\"inputs\": [{\"name\": \"x\", \"spread\": 1, \"drift\": 9}, {\"name\": \"loaf\", \"type\": "
    "\"good\"}, {\"name\": \"like\", \"type\": \"pair\"}],"
    " \"kinds\": [{\"name\": \"a\", \"choices\": 2}], \"desires\": ["
    " {\"name\": \"muse\", \"kinds\": [\"a\"], \"weight\": 0.1, \"considerations\": ["
    "  {\"input\": \"x\", \"curve\": \"power\", \"exponent\": 0.7},"
    "  {\"input\": \"x\", \"curve\": \"logistic\"}, {\"input\": \"x\", \"curve\": \"bell\"},"
    "  {\"input\": \"hour\", \"offset\": \"x\", \"curve\": \"window\", \"width\": 3}]},"
    " {\"name\": \"fetch\", \"kinds\": [\"a\"], \"among\": \"like\", \"retry\": 9, "
    "\"considerations\": ["
    "  {\"input\": \"loaf\", \"of_target\": true, \"curve\": \"step\", \"from\": 1},"
    "  {\"input\": \"distance\", \"curve\": \"points\", \"points\": [[0, 1], [99, 0]]}],"
    "  \"actions\": [{\"type\": \"reserve\", \"input\": \"loaf\"}, {\"type\": \"go\"},"
    "                {\"type\": \"take\", \"input\": \"loaf\"}]}]}";

#define SECOND ((int64_t)1000000)
#define STEP(call) (status = status == LW_OK ? (call) : status)

static lw_status lay_out(lw_roads *roads, lw_traffic *traffic, uint64_t *stall, lw_error *error)
{
    uint64_t ends[2] = {0, 0};
    lw_status status =
        lw_roads_add_nodes(roads, (double[]){0, 0, 0, 30, 0, 0}, NULL, 2, ends, error);
    lw_roads_line_desc line = {.size = sizeof line, .from = ends[0], .to = ends[1], .speed = 2};
    lw_traffic_building_desc building = {.size = sizeof building, .door = {20, 0, 6}};
    STEP(lw_roads_add_lines(roads, &line, 1, NULL, error));
    return STEP(lw_traffic_add_buildings(traffic, &building, 1, stall, error));
}

static lw_status populate(lw_ai *ai, uint64_t stall, uint64_t souls[3], lw_error *error)
{
    const lw_ai_soul_desc descs[3] = {{.size = sizeof *descs, .speed = 2, .kind = "a"},
                                      {.size = sizeof *descs, .speed = 2, .kind = "a"},
                                      {.size = sizeof *descs, .building = stall}};
    lw_status status = lw_ai_read_json(ai, content, strlen(content), error);
    STEP(lw_ai_add_souls(ai, descs, 3, souls, error));
    STEP(lw_ai_place_souls(ai, souls, 2, error));
    STEP(lw_ai_add_goods(ai, "loaf", souls + 2, (int64_t[]){1}, 1, error));
    return STEP(lw_ai_set_pairs(ai, "like", souls, (uint64_t[]){souls[2], souls[2]},
                                (float[]){1, 1}, 2, error));
}

lw_status scenario_ai(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_roads *roads = NULL;
    lw_archive *archive = NULL;
    lw_ai *ai = NULL, *loaded = NULL;
    uint64_t stall = 0, souls[3] = {0};
    char why[1024] = "";
    lw_ai_desc desc;
    lw_ai_desc_init(&desc, sizeof desc);
    lw_status status = lw_roads_create(context, NULL, &roads, error);
    lw_traffic_desc rules;
    lw_traffic_desc_init(&rules, sizeof rules);
    rules.roads = roads;
    STEP(lw_traffic_create(context, &rules, &desc.traffic, error));
    STEP(lay_out(roads, desc.traffic, &stall, error));
    STEP(lw_ai_create(context, &desc, &ai, error));
    STEP(populate(ai, stall, souls, error));
    STEP(lw_ai_advance(ai, 5 * SECOND, error));
    STEP(lw_archive_create(context, &archive, error));
    STEP(lw_ai_save(ai, archive, "souls", error));
    STEP(lw_ai_load(context, desc.traffic, archive, "souls", &loaded, error));
    STEP(lw_ai_advance(loaded, 30 * SECOND, error));
    STEP(lw_ai_explain(loaded, souls[0], why, sizeof why, NULL, error));
    STEP(lw_ai_remove_buildings(loaded, &stall, 1, error));
    STEP(lw_ai_remove_souls(loaded, souls, 1, error));
    uint64_t state = lw_ai_hash(loaded);
    scenario_fold(hash, &state, sizeof state);
    scenario_fold(hash, why, strlen(why));
    lw_ai_destroy(loaded);
    lw_ai_destroy(ai);
    lw_archive_destroy(archive);
    lw_traffic_destroy(desc.traffic);
    lw_roads_destroy(roads);
    return status;
}

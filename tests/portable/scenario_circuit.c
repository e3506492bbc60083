/* A village with a farm and a home: linked, run, traded with, saved, and run on. */
#include "scenario.h"

#include <string.h>

static const char content[] =
    "{\"planes\": [\"smoke\"],"
    " \"fluids\": [{\"name\": \"folk\"}, {\"name\": \"toil\", \"pay\": 1},"
    "  {\"name\": \"corn\", \"price\": 0.2, \"decay\": 0.01}],"
    " \"types\": [{\"name\": \"folk\", \"function\": \"households\", \"births\": 0.03,"
    "  \"deaths\": 0.02, \"moves\": 1, \"dividend\": 1, \"ports\": ["
    "   {\"kind\": \"push input\", \"fluid\": \"folk\"},"
    "   {\"kind\": \"push input\", \"fluid\": \"folk\", \"name\": \"in\"},"
    "   {\"kind\": \"push output\", \"fluid\": \"folk\"},"
    "   {\"kind\": \"push output\", \"fluid\": \"folk\", \"name\": \"out\"},"
    "   {\"kind\": \"push output\", \"fluid\": \"toil\", \"rate\": 0.5},"
    "   {\"fluid\": \"corn\", \"rate\": 1, \"share\": 1}]},"
    "  {\"name\": \"village\", \"function\": \"city\", \"parts\": [\"folk\"]},"
    "  {\"name\": \"hut\", \"function\": \"home\", \"rent\": 0.1, \"period\": 3, \"ports\": ["
    "   {\"kind\": \"push input\", \"fluid\": \"folk\", \"rate\": 50},"
    "   {\"kind\": \"push output\", \"fluid\": \"folk\"}],"
    "   \"integrators\": [{\"plane\": \"smoke\", \"half\": 1e-6, \"appeal\": -1}]},"
    "  {\"name\": \"farm\", \"market\": true, \"wear\": 0.1, \"cost\": 90, \"period\": 2,"
    "   \"season\": [1,0,0,0,0,0,2,2,0,0,0,0], \"ports\": ["
    "   {\"kind\": \"push input\", \"fluid\": \"toil\", \"rate\": 30},"
    "   {\"kind\": \"pull output\", \"fluid\": \"corn\", \"rate\": 130, \"days\": 30}],"
    "   \"modifiers\": [{\"plane\": \"smoke\", \"source\": \"activity\"}]}]}";

static lw_status found_village(lw_circuit *circuit, uint64_t *village, lw_error *error)
{
    lw_circuit_block_desc blocks[4];
    lw_circuit_block_desc_init(blocks, sizeof *blocks);
    blocks[0].type = "village";
    lw_status status = lw_circuit_read_json(circuit, content, strlen(content), error);
    if (status == LW_OK)
        status = lw_circuit_add_blocks(circuit, blocks, 1, village, error);
    for (int i = 0; i < 4; i++) {
        lw_circuit_block_desc_init(&blocks[i], sizeof *blocks);
        blocks[i].type = i % 2 ? "hut" : "farm";
        blocks[i].parent = *village;
        blocks[i].filled = 0.9 - 0.1 * i;
        blocks[i].position[0] = 70.0 * i * i;
    }
    if (status == LW_OK)
        status = lw_circuit_add_blocks(circuit, blocks, 4, NULL, error);
    return status == LW_OK ? lw_circuit_connect(circuit, NULL, error) : status;
}

lw_status scenario_circuit(lw_context *context, uint64_t *hash, lw_error *error)
{
    lw_circuit *circuit = NULL, *loaded = NULL;
    lw_archive *archive = NULL;
    lw_circuit_desc desc;
    lw_circuit_desc_init(&desc, sizeof desc);
    desc.flags = LW_CIRCUIT_EMPTY;
    lw_circuit_order_desc order = {.size = sizeof order, .amount = 900000000, .fluid = "corn"};
    lw_status status = lw_circuit_create(context, &desc, &circuit, error);
    if (status == LW_OK)
        status = found_village(circuit, &order.place, error);
    if (status == LW_OK)
        status = lw_circuit_step(circuit, 20, error);
    if (status == LW_OK)
        status = lw_circuit_trade(circuit, &order, NULL, error);
    if (status == LW_OK)
        status = lw_archive_create(context, &archive, error);
    if (status == LW_OK)
        status = lw_circuit_save(circuit, archive, "circuit", error);
    if (status == LW_OK)
        status = lw_circuit_load(context, archive, "circuit", &loaded, error);
    if (status == LW_OK)
        status = lw_circuit_step(loaded, 20, error);
    uint64_t state = lw_circuit_hash(loaded);
    scenario_fold(hash, &state, sizeof state);
    lw_archive_destroy(archive);
    lw_circuit_destroy(loaded);
    lw_circuit_destroy(circuit);
    return status;
}

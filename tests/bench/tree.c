/* Broadleaf trees from 5,000 attraction points. */
#include "../tree/plain.h"
#include "bench.h"

enum {
    POINTS = 5000,
    SEEDS = 4,
    ROUNDS = 15
};

typedef struct work {
    lw_context *context;
    bool plain;
    lw_mesh *mesh; /* NULL for growth alone. */
    lw_tree *trees[SEEDS];
} work;

static void grow(void *data)
{
    work *w = data;
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        lw_tree_desc desc = {.size = sizeof desc, .seed = seed, .foliage = 1, .points = POINTS};
        lw_tree **tree = &w->trees[seed];
        lw_tree_destroy(*tree);
        lw_status status = w->plain
                               ? lwi_tree_create(w->context, &desc, search_every_bud, tree, NULL)
                               : lw_tree_create(w->context, &desc, tree, NULL);
        bench_require(status == LW_OK, "no tree");
        bench_require(!w->mesh || lw_tree_mesh(*tree, 0, w->mesh, NULL) == LW_OK, "no mesh");
    }
}

static uint64_t hash_of(const lw_tree *tree, lw_mesh *mesh)
{
    bench_require(lw_tree_mesh(tree, 0, mesh, NULL) == LW_OK, "no mesh");
    return lw_mesh_hash(mesh);
}

int main(void)
{
    work ours = {.context = bench_context(1)}, plain = {.context = ours.context, .plain = true};
    double growth = bench_best(ROUNDS, grow, &ours), plain_growth = bench_best(3, grow, &plain);
    bench_require(lw_mesh_create(ours.context, NULL, &ours.mesh, NULL) == LW_OK, "no mesh");
    double whole = bench_best(ROUNDS, grow, &ours);
    lw_tree_info info;
    lw_mesh_data mesh;
    lw_tree_get_info(ours.trees[SEEDS - 1], &info, sizeof info);
    lw_mesh_get_data(ours.mesh, &mesh, sizeof mesh);
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        uint64_t hash = hash_of(ours.trees[seed], ours.mesh);
        bench_require(hash == hash_of(plain.trees[seed], ours.mesh), "the trees differ");
        lw_tree_destroy(ours.trees[seed]);
        lw_tree_destroy(plain.trees[seed]);
    }
    bench_report("flora.tree_ms", 1e3 * whole / SEEDS,
                 "a broadleaf from 5,000 points, with its finest mesh: %u nodes, %u triangles",
                 info.node_count, mesh.index_count / 3);
    bench_report("flora.tree_vs_plain", plain_growth / growth,
                 "the same growth, searching every node for every point: %.1f ms against %.2f",
                 1e3 * plain_growth / SEEDS, 1e3 * growth / SEEDS);
    lw_mesh_destroy(ours.mesh);
    lw_context_destroy(ours.context);
    return 0;
}

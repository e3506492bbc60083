/* Souls deciding, against yuka and against ten times as many.
 *
 * A round is a whole tick in which every soul scores 8 desires of 3 considerations, and those that
 * change their minds cancel one action and start another. Before each, one soul in a hundred gets
 * new inputs. yuka_peer.js does the same. */
#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SOULS = 100000,
    ROUNDS = 100,
    BURST = 10,
    DESIRES = 8,
    INPUTS = 8,
    STIRRED_ONE_IN = 100
};

static const char *const names[] = {"0", "1", "2", "3", "4", "5", "6", "7"};

typedef struct crowd {
    lw_ai *ai;
    uint32_t count, round;
    uint64_t *ids;
    float *inputs[INPUTS];
    double best; /* Seconds for a round. */
} crowd;

static float chance(uint32_t soul, uint32_t input, uint32_t round)
{
    uint32_t x = (soul * INPUTS + input + 1) * 0x9e3779b1u ^ round * 0x85ebca6bu;
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return (float)(x >> 8) / 16777216;
}

static void define_desire(lw_ai *ai, int index)
{
    lw_ai_consideration_desc parts[3];
    for (int i = 0; i < 3; i++) {
        lw_ai_consideration_desc_init(&parts[i], sizeof *parts);
        parts[i].input = names[(index + (int[]){0, 1, 3}[i]) % INPUTS];
    }
    parts[0].from = 0.125;
    parts[0].to = 0.875;
    parts[1].curve = LW_AI_CURVE_POWER;
    parts[2].from = 1;
    parts[2].to = 0;
    lw_ai_action_desc action;
    lw_ai_action_desc_init(&action, sizeof action);
    lw_ai_desire_desc desire;
    lw_ai_desire_desc_init(&desire, sizeof desire);
    desire.name = names[index];
    desire.weight = 1 + index / 64.0;
    desire.kinds = names;
    desire.considerations = parts;
    desire.actions = &action;
    desire.kind_count = desire.action_count = 1;
    desire.consideration_count = 3;
    bench_require(lw_ai_define_desire(ai, &desire, NULL) == LW_OK, "defining a desire");
}

static crowd gather(lw_context *context, uint32_t count)
{
    crowd c = {.count = count, .ids = bench_alloc(count, sizeof *c.ids), .best = INFINITY};
    lw_ai_desc desc;
    lw_ai_desc_init(&desc, sizeof desc);
    desc.period = 1;
    desc.tick = 1000000;
    lw_ai_kind_desc kind;
    lw_ai_kind_desc_init(&kind, sizeof kind);
    kind.name = names[0];
    bench_require(lw_ai_create(context, &desc, &c.ai, NULL) == LW_OK &&
                      lw_ai_define_kind(c.ai, &kind, NULL) == LW_OK,
                  "making a population");
    for (int i = 0; i < INPUTS; i++) {
        lw_ai_input_desc input;
        lw_ai_input_desc_init(&input, sizeof input);
        input.name = names[i];
        c.inputs[i] = bench_alloc(count, sizeof(float));
        bench_require(lw_ai_define_input(c.ai, &input, NULL) == LW_OK, "defining an input");
    }
    for (int i = 0; i < DESIRES; i++)
        define_desire(c.ai, i);
    lw_ai_soul_desc *souls = bench_alloc(count, sizeof *souls);
    for (uint32_t i = 0; i < count; i++) {
        lw_ai_soul_desc_init(&souls[i], sizeof *souls);
        souls[i].kind = kind.name;
    }
    bench_require(lw_ai_add_souls(c.ai, souls, count, c.ids, NULL) == LW_OK, "adding souls");
    free(souls);
    return c;
}

static void run_round(crowd *c, uint32_t stride)
{
    for (uint32_t input = 0; input < INPUTS; input++) {
        for (uint32_t soul = c->round % stride; soul < c->count; soul += stride)
            c->inputs[input][soul] = chance(soul, input, c->round);
        bench_require(
            lw_ai_set_inputs(c->ai, names[input], NULL, c->inputs[input], c->count, NULL) == LW_OK,
            "setting inputs");
    }
    double start = bench_cpu_seconds();
    bench_require(lw_ai_advance(c->ai, (int64_t)1000000 * ++c->round, NULL) == LW_OK, "a tick");
    c->best = fmin(c->best, bench_cpu_seconds() - start);
}

static void disperse(crowd *c)
{
    lw_ai_destroy(c->ai);
    free(c->ids);
    for (int i = 0; i < INPUTS; i++)
        free(c->inputs[i]);
}

/* yuka scores in doubles, and chooses even where every score is 0. */
static void check_choices(const crowd *c, const char *path)
{
    FILE *file = fopen(path, "rb");
    bench_require(file, "reading yuka's choices");
    int differing = 0;
    for (uint32_t i = 0; i < c->count; i++) {
        lw_ai_soul soul;
        int theirs = fgetc(file);
        bench_require(lw_ai_get_soul(c->ai, c->ids[i], &soul, sizeof soul) == LW_OK, "a soul");
        differing += !soul.desire || *soul.desire - '0' != theirs;
    }
    fclose(file);
    bench_require(differing <= SOULS / 10000, "the choices differ from yuka's");
}

static double time_yuka(const char *command, const char *path)
{
    char line[4096];
    snprintf(line, sizeof line, "%s %d %d '%s'", command, SOULS, ROUNDS, path);
    FILE *answer = popen(line, "r");
    bench_require(answer && fgets(line, sizeof line, answer) && pclose(answer) == 0, "no yuka");
    return strtod(line, NULL);
}

int main(int argc, char **argv)
{
    bench_require(argc == 3, "usage: bench_ai PEER_COMMAND SCRATCH_FILE");
    lw_context *context = bench_context(1);
    crowd few = gather(context, SOULS), many = gather(context, 10 * SOULS);
    /* In bursts, so that both meet the machine in the same moods and each has the cache to itself.
     */
    for (int round = 0; round < 2 * ROUNDS; round++) {
        crowd *c = round / BURST % 2 ? &many : &few;
        run_round(c, c->round ? STIRRED_ONE_IN : 1);
    }
    double yuka = time_yuka(argv[1], argv[2]);
    check_choices(&few, argv[2]);
    bench_report("ai.decide_vs_yuka", yuka / few.best,
                 "100,000 souls, 8 desires of 3 considerations: %.1f ns a soul against %.0f",
                 few.best / SOULS * 1e9, yuka / SOULS * 1e9);
    bench_report("ai.growth", many.best / few.best, "a million souls over 100,000: %.1f ms a tick",
                 many.best * 1e3);
    few.best = INFINITY;
    for (int round = 0; round < ROUNDS; round++)
        run_round(&few, 1);
    bench_report("ai.upheaval_ns", few.best / SOULS * 1e9,
                 "a soul, when all get new inputs and most change their action");
    disperse(&few);
    disperse(&many);
    lw_context_destroy(context);
    return 0;
}

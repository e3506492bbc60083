/* The vectorised choice against a plain scorer, which follows the header in doubles and libm. */
#include "fixtures.h"

enum {
    SOULS = 150,
    MARKS = 70, /* The last souls are targets: more than are scored together. */
    INPUTS = 5,
    DESIRES = 8,
    MOST_PARTS = 4
};

static const char *const input_names[INPUTS] = {"a", "b", "c", "d", "e"};
static const char *const desire_names[DESIRES] = {"0", "1", "2", "3", "4", "5", "6", "7"};

typedef struct trial {
    uint64_t seed, draws;
    lw_ai_desire_desc desires[DESIRES];
    lw_ai_consideration_desc parts[DESIRES][MOST_PARTS];
    double points[DESIRES][MOST_PARTS][8];
    float inputs[INPUTS][SOULS];
    uint64_t ids[SOULS];
} trial;

static double draw(trial *t, double least, double most)
{
    return least + (most - least) * test_chance(t->seed, t->draws++);
}

static uint32_t pick(trial *t, uint32_t count)
{
    return (uint32_t)draw(t, 0, count);
}

static void invent_part(trial *t, lw_ai_consideration_desc *c, double points[8], bool aimed)
{
    lw_ai_consideration_desc_init(c, sizeof *c);
    c->input = input_names[pick(t, INPUTS)];
    c->offset = pick(t, 4) ? NULL : input_names[pick(t, INPUTS)];
    c->of_target = aimed && pick(t, 2);
    c->curve = pick(t, LW_AI_CURVE_WINDOW + 1);
    c->from = draw(t, 0, 24);
    c->to = fmod(c->from + draw(t, 4, 20), 24);
    c->exponent = pick(t, 3) ? draw(t, 0.5, 6) : 2;
    c->steepness = draw(t, -20, 20);
    c->middle = draw(t, 0, 1);
    c->width = draw(t, 0.3, 3);
    c->low = pick(t, 2) ? draw(t, 0, 1) : 0;
    c->high = pick(t, 2) ? draw(t, 0, 1) : 1;
    c->points = points;
    c->point_count = c->curve == LW_AI_CURVE_POINTS ? 2 + pick(t, 3) : 0;
    for (size_t i = 0; i < 4; i++) {
        points[2 * i] = 6 * (double)i + draw(t, 0, 5);
        points[2 * i + 1] = draw(t, 0, 1);
    }
}

static void invent_desire(trial *t, int index)
{
    static const char *const kinds[] = {"chooser"};
    lw_ai_desire_desc *d = &t->desires[index];
    lw_ai_desire_desc_init(d, sizeof *d);
    d->name = desire_names[index];
    d->kinds = kinds;
    d->kind_count = 1;
    d->targets = pick(t, 4) ? NULL : "mark";
    d->combine = pick(t, 4);
    d->tier = pick(t, 8) == 0;
    d->weight = draw(t, 0.5, 1.5);
    d->threshold = d->tier ? 0.6 : draw(t, 0.01, 0.2);
    d->momentum = draw(t, 0, 0.5);
    d->considerations = t->parts[index];
    d->consideration_count = pick(t, 12) ? 1 + pick(t, MOST_PARTS) : 0;
    for (int i = 0; i < MOST_PARTS; i++)
        invent_part(t, &t->parts[index][i], t->points[index][i], d->targets);
}

static double plain_points(const lw_ai_consideration_desc *c, double v)
{
    const double *p = c->points;
    for (uint32_t i = 1; i < c->point_count; i++, p += 2) {
        if (v < p[2])
            return v < p[0] ? p[1] : p[1] + (p[3] - p[1]) * (v - p[0]) / (p[2] - p[0]);
    }
    return p[1];
}

static double plain_window(const lw_ai_consideration_desc *c, double v)
{
    double since = fmod(v - c->from + 240, 24), length = fmod(c->to - c->from + 24, 24);
    return since <= length ? 1 : fmax(0, 1 - fmin(since - length, 24 - since) / c->width);
}

static double plain_curve(const lw_ai_consideration_desc *c, double v)
{
    double x = fmin(1, fmax(0, (v - c->from) / (c->to - c->from)));
    switch (c->curve) {
    case LW_AI_CURVE_LINEAR:
        return x;
    case LW_AI_CURVE_POWER:
        return pow(x, c->exponent);
    case LW_AI_CURVE_LOGISTIC:
        return 1 / (1 + exp(c->steepness * (c->middle - x)));
    case LW_AI_CURVE_BELL:
        return exp(-pow((x - c->middle) / c->width, 2));
    case LW_AI_CURVE_STEP:
        return v >= c->from;
    case LW_AI_CURVE_POINTS:
        return plain_points(c, v);
    default:
        return plain_window(c, v);
    }
}

static double plain_score(const trial *t, const lw_ai_desire_desc *d, int soul, int target)
{
    double n = d->consideration_count, product = 1, sum = 0, least = 1, greatest = 0;
    for (uint32_t i = 0; i < d->consideration_count; i++) {
        const lw_ai_consideration_desc *c = &d->considerations[i];
        double v = t->inputs[*c->input - 'a'][c->of_target ? target : soul];
        v -= c->offset ? t->inputs[*c->offset - 'a'][soul] : 0;
        double r = isnan(v) ? 0 : c->low + (c->high - c->low) * plain_curve(c, v);
        product *= r + r * (1 - r) * (1 - 1 / n);
        sum += r;
        least = fmin(least, r);
        greatest = fmax(greatest, r);
    }
    double score = d->weight * (n == 0 ? 1 : (double[]){product, sum, least, greatest}[d->combine]);
    return score < d->threshold ? 0 : score;
}

typedef struct plain_choice {
    int desire, target; /* -1 for none. */
} plain_choice;

static plain_choice choice_of(const lw_ai *ai, uint64_t id)
{
    lw_ai_soul soul = soul_of(ai, id);
    return (plain_choice){soul.desire ? *soul.desire - '0' : -1,
                          soul.target ? (int)(uint32_t)soul.target : -1};
}

/* One number that orders by tier and then by score. */
static double plain_rank(const trial *t, int soul, plain_choice choice, plain_choice before)
{
    if (choice.desire < 0)
        return 0;
    const lw_ai_desire_desc *d = &t->desires[choice.desire];
    double score = plain_score(t, d, soul, choice.target);
    if (choice.desire == before.desire && choice.target == before.target)
        score *= 1 + d->momentum;
    return score > 0 ? score + 100 * d->tier : 0;
}

static plain_choice plain_best(const trial *t, int soul, plain_choice before)
{
    plain_choice best = {-1, -1};
    double best_rank = 0;
    for (int desire = 0; desire < DESIRES; desire++) {
        bool aimed = t->desires[desire].targets;
        for (int i = 0; i < (aimed ? MARKS : 1); i++) {
            plain_choice choice = {desire, aimed ? SOULS - MARKS + i : -1};
            double rank = plain_rank(t, soul, choice, before);
            if (rank > best_rank) {
                best = choice;
                best_rank = rank;
            }
        }
    }
    return best;
}

/* Gives how many chose otherwise than the plain scorer, which they may only in a near tie. */
static int run_round(trial *t, lw_ai *ai)
{
    plain_choice before[SOULS - MARKS];
    int near_ties = 0;
    for (int input = 0; input < INPUTS; input++) {
        for (int soul = 0; soul < SOULS; soul++)
            t->inputs[input][soul] = pick(t, 50) ? (float)draw(t, -4, 28) : NAN;
        EXPECT_OK(
            lw_ai_set_inputs(ai, input_names[input], NULL, t->inputs[input], SOULS, &test_error));
    }
    float promised[SOULS - MARKS];
    for (int soul = 0; soul < SOULS - MARKS; soul++) {
        before[soul] = choice_of(ai, t->ids[soul]);
        lw_ai_score scores[DESIRES];
        EXPECT_OK(lw_ai_list_scores(ai, t->ids[soul], scores, sizeof *scores, DESIRES, NULL, NULL));
        promised[soul] = 0;
        for (int i = 0; i < DESIRES; i++)
            promised[soul] += scores[i].flags & LW_AI_SCORE_BEST ? scores[i].score : 0;
    }
    pass(ai, SECOND);
    for (int soul = 0; soul < SOULS - MARKS; soul++) {
        plain_choice ours = choice_of(ai, t->ids[soul]), plain = plain_best(t, soul, before[soul]);
        double rank = plain_rank(t, soul, ours, before[soul]);
        EXPECT(fabs(rank - plain_rank(t, soul, plain, before[soul])) < 2e-5, "seed %d, soul %d",
               (int)t->seed, soul);
        EXPECT(fabs(fmod(rank, 100) - promised[soul]) < 2e-5, "%g %g", rank, promised[soul]);
        near_ties += ours.desire != plain.desire || ours.target != plain.target;
        lw_ai_choice last;
        size_t count;
        EXPECT_OK(lw_ai_list_choices(ai, t->ids[soul], &last, sizeof last, 1, &count, NULL));
        EXPECT(count == 0 || last.time < time_of(ai) || last.score == promised[soul]);
    }
    return near_ties;
}

static uint64_t run_trial(uint64_t seed, lw_context *context, int *near_ties)
{
    trial *t = test_alloc(1, sizeof *t);
    t->seed = seed;
    lw_ai_desc desc = brisk_desc();
    desc.history = 1;
    lw_ai *ai;
    EXPECT_OK(lw_ai_create(context, &desc, &ai, &test_error));
    EXPECT_OK(read_content(ai, "{'inputs': [{'name': 'a'}, {'name': 'b'}, {'name': 'c'},"
                               "            {'name': 'd'}, {'name': 'e'}],"
                               " 'kinds': [{'name': 'chooser'}, {'name': 'mark'}]}"));
    for (int soul = 0; soul < SOULS; soul++)
        t->ids[soul] = add_soul(ai, soul < SOULS - MARKS ? "chooser" : "mark");
    for (int i = 0; i < DESIRES; i++) {
        invent_desire(t, i);
        EXPECT_OK(lw_ai_define_desire(ai, &t->desires[i], &test_error));
    }
    for (int round = 0; round < 3; round++)
        *near_ties += run_round(t, ai);
    uint64_t hash = lw_ai_hash(ai);
    lw_ai_destroy(ai);
    return hash;
}

static void run_trials(int count)
{
    int near_ties = 0;
    for (int seed = 0; seed < count; seed++)
        run_trial((uint64_t)seed, NULL, &near_ties);
    EXPECT(near_ties < count * 3 * (SOULS - MARKS) / 50, "%d", near_ties);
}

TEST(the_vectorised_choice_is_a_plain_scorers)
{
    run_trials(30);
}

LONG_TEST(the_vectorised_choice_is_a_plain_scorers_for_many_seeds)
{
    run_trials(600);
}

TEST(every_simd_level_makes_the_same_choices)
{
    int near_ties = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        uint64_t hash = run_trial(seed, NULL, &near_ties);
        for (uint32_t level = LW_SIMD_PLAIN; level <= LW_SIMD_AVX2; level++) {
            lw_context *context = test_context(1, level);
            EXPECT(!context || run_trial(seed, context, &near_ties) == hash);
            lw_context_destroy(context);
        }
    }
}

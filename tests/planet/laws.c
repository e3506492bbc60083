/* Generated rivers against the laws that real ones obey. */
#include "world.h"

#include <stdio.h>
#include <stdlib.h>

#define CHANNEL_AREA 5e5

typedef struct fit {
    double n, x, y, xx, xy;
} fit;

static void add_point(fit *line, double x, double y)
{
    *line = (fit){line->n + 1, line->x + x, line->y + y, line->xx + x * x, line->xy + x * y};
}

static double slope_of(fit line)
{
    return (line.n * line.xy - line.x * line.y) / (line.n * line.xx - line.x * line.x);
}

typedef struct laws {
    double hack, bifurcation, concavity, diagonal_steps;
    double headings[16]; /* Of channels, in sixteenths of a turn. */
} laws;

typedef struct upstream {
    double length;
    uint32_t cell, order, highest;
    float area;
} upstream;

static int by_area(const void *a, const void *b)
{
    float p = ((const upstream *)a)->area, q = ((const upstream *)b)->area;
    return (p > q) - (p < q);
}

static double east_of(const world *made, uint32_t from, uint32_t to)
{
    return made->positions[3 * to] - made->positions[3 * from];
}

static double south_of(const world *made, uint32_t from, uint32_t to)
{
    return made->positions[3 * to + 2] - made->positions[3 * from + 2];
}

/* A heading's sixteenth of a turn is judged over a stretch long enough to have any. */
static void add_heading(const world *made, uint32_t cell, laws *found)
{
    uint32_t end = cell;
    while (hypot(east_of(made, cell, end), south_of(made, cell, end)) < 12 * made->shape.spacing) {
        if (made->receiver[end] == end)
            return;
        end = made->receiver[end];
    }
    double turn = atan2(south_of(made, cell, end), east_of(made, cell, end)) / (8 * atan(1));
    found->headings[(int)floor(16 * turn + 16.5) % 16]++;
}

static laws measure(const world *made)
{
    uint32_t cells = made->shape.cell_count;
    upstream *above = test_alloc(cells, sizeof *above), *sorted = test_alloc(cells, sizeof *sorted);
    for (uint32_t cell = 0; cell < cells; cell++)
        sorted[cell] = (upstream){.cell = cell, .area = made->drained_area[cell]};
    qsort(sorted, cells, sizeof *sorted, by_area);

    laws found = {0};
    fit hack = {0}, horton = {0}, flint = {0};
    double streams[32] = {0}, gradients[64] = {0}, binned[64] = {0};
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t cell = sorted[i].cell, next = made->receiver[cell];
        double east = east_of(made, cell, next), south = south_of(made, cell, next),
               step = hypot(east, south);
        if (next == cell)
            continue;
        above[next].length = fmax(above[next].length, above[cell].length + step);
        if (sorted[i].area < CHANNEL_AREA)
            continue;
        add_point(&hack, log((double)sorted[i].area), log(above[cell].length));
        found.diagonal_steps += east != 0 && south != 0;
        add_heading(made, cell, &found);

        uint32_t order = above[cell].order + (above[cell].highest != 1);
        streams[order] += above[cell].highest != 1;
        if (order >= above[next].order)
            above[next].highest = order > above[next].order ? 1 : above[next].highest + 1;
        above[next].order = order > above[next].order ? order : above[next].order;

        int bin = (int)(5 * log10((double)sorted[i].area));
        gradients[bin] += (made->level[cell] - made->level[next]) / step;
        binned[bin]++;
    }
    for (int order = 1; streams[order + 1] > 0; order++)
        add_point(&horton, order, log(streams[order]));
    for (int bin = 0; bin < 64; bin++) {
        if (gradients[bin] > 0)
            add_point(&flint, bin / 5.0, log10(gradients[bin] / binned[bin]));
    }
    found.hack = slope_of(hack);
    found.bifurcation = exp(-slope_of(horton));
    found.concavity = -slope_of(flint);
    found.diagonal_steps /= hack.n;
    return found;
}

static laws expect_lawful_island(uint64_t seed)
{
    world made = make_island(seed, 1024, 30);
    laws found = measure(&made);
    printf("island %u: Hack %.3f, bifurcation %.2f, concavity %.2f, diagonal steps %.2f\n",
           (unsigned)seed, found.hack, found.bifurcation, found.concavity, found.diagonal_steps);
    fflush(stdout);
    expect_sound_water(&made);
    lw_planet_destroy(made.planet);
    return found;
}

static void expect_laws(laws found)
{
    EXPECT(found.hack >= 0.5 && found.hack <= 0.62);
    EXPECT(found.bifurcation >= 3.5 && found.bifurcation <= 5.5);
    EXPECT(found.concavity >= 0.3 && found.concavity <= 0.7);
    EXPECT(found.diagonal_steps > 0.36 && found.diagonal_steps < 0.5);
}

HEAVY_TEST(an_island_obeys_hack_horton_and_flint)
{
    expect_laws(expect_lawful_island(0));
}

LONG_TEST(ten_islands_obey_the_laws)
{
    laws found[10];
    for (uint64_t seed = 0; seed < 10; seed++)
        found[seed] = expect_lawful_island(seed);
    for (int seed = 0; seed < 10; seed++)
        expect_laws(found[seed]);
}

/* One island has a shape of its own, so it takes many to show a bias. */
LONG_TEST(rivers_favour_no_compass_direction)
{
    double headings[16] = {0}, all = 0;
    for (uint64_t seed = 0; seed < 400; seed++) {
        world made = make_island(seed, 256, 60);
        laws found = measure(&made);
        for (int k = 0; k < 16; k++) {
            headings[k] += found.headings[k];
            all += found.headings[k];
        }
        lw_planet_destroy(made.planet);
    }
    for (int k = 0; k < 16; k++)
        printf("%.2f%c", 16 * headings[k] / all, k < 15 ? ' ' : '\n');
    fflush(stdout);
    for (int k = 0; k < 16; k++)
        EXPECT(fabs(16 * headings[k] / all - 1) < 0.2, "heading %d", k);
}

TEST_WITH(the_measures_come_near_the_published_values_on_real_ground, TEST_NEEDS_DATA | TEST_HEAVY)
{
    for (int i = 0; i < 3; i++) {
        world made = real_ground(&real_dems[i]);
        laws found = measure(&made);
        EXPECT(fabs(found.hack - real_dems[i].hack) < 0.02 &&
               fabs(found.concavity - real_dems[i].concavity) < 0.12);
        EXPECT(fabs(found.bifurcation - real_dems[i].bifurcation) < 0.5);
        lw_planet_destroy(made.planet);
    }
}

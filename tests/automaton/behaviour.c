/* What automata are known to do, and what chance must do. */
#include "plain.h"

#include <math.h>
#include <stdio.h>

#define TWO_STATES "'states': [{'name': 'off'}, {'name': 'on'}]"

static const char life[] =
    "{" TWO_STATES ", 'rules': ["
    "{'name': 'birth', 'from': 'off', 'to': 'on', 'when': [{'count': 'on', 'least': 3, 'most': "
    "3}]},"
    "{'name': 'life', 'from': 'on', 'to': 'on', 'when': [{'count': 'on', 'least': 2, 'most': 3}]},"
    "{'name': 'death', 'from': 'on', 'to': 'off'}]}";

static lw_automaton *on_grid(uint32_t side, uint32_t wrap, uint64_t seed, const char *text)
{
    return make_automaton(make_surface(NULL, LW_SURFACE_GRID, side, side, wrap), seed, text);
}

static void turn_on(lw_automaton *automaton, uint32_t cell)
{
    EXPECT_OK(lw_automaton_set_cells(automaton, &cell, (uint8_t[]){1}, 1, &test_error));
}

static void step(lw_automaton *automaton, int steps)
{
    for (int i = 0; i < steps; i++)
        EXPECT(lw_automaton_step(automaton, NULL) == LW_OK);
}

static uint32_t count_on(const lw_automaton *automaton)
{
    uint32_t census[3];
    EXPECT(lw_automaton_list_census(automaton, census, 3, NULL) == LW_OK);
    return census[1];
}

TEST(a_glider_goes_round_a_torus_at_a_quarter_of_a_cell_a_step)
{
    enum {
        SIDE = 20
    };
    static const uint32_t glider[5][2] = {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
    lw_automaton *automaton = on_grid(SIDE, LW_WRAP_X | LW_WRAP_Z, 0, life);
    for (int i = 0; i < 5; i++)
        turn_on(automaton, glider[i][1] * SIDE + glider[i][0]);
    for (uint32_t moved = 1; moved <= SIDE; moved++) {
        step(automaton, 4);
        EXPECT(count_on(automaton) == 5);
        for (int i = 0; i < 5; i++)
            EXPECT(lw_automaton_cells(
                automaton)[(glider[i][1] + moved) % SIDE * SIDE + (glider[i][0] + moved) % SIDE]);
    }
    lw_automaton_destroy(automaton);
}

/* It settles in generation 1103 with 116 cells, by when its gliders have flown under 280 cells. */
LONG_TEST(the_r_pentomino_ends_with_116_cells)
{
    enum {
        SIDE = 600,
        MIDDLE = SIDE * SIDE / 2 + SIDE / 2
    };
    static const int cells[] = {-SIDE, 1 - SIDE, -1, 0, SIDE};
    lw_automaton *automaton = on_grid(SIDE, 0, 0, life);
    for (int i = 0; i < 5; i++)
        turn_on(automaton, (uint32_t)(MIDDLE + cells[i]));
    step(automaton, 1103);
    EXPECT(count_on(automaton) == 116, "%u", count_on(automaton));
    lw_automaton_destroy(automaton);
}

/* The greatest over the least of a patch's reach in eight fans, from along an axis to a diagonal,
 * pooled over the grid's eight symmetries and over seeds. A square gives 1.35, and a disc 1. */
static double lopsidedness(int radius, const char *shape, double chance, const char *times,
                           uint32_t side, uint64_t seeds)
{
    enum {
        FANS = 8
    };
    char text[400];
    snprintf(text, sizeof text,
             "{" TWO_STATES ", 'rules': [{'name': 'grow', 'from': 'off', 'to': 'on', 'chance': %g,"
             "'when': [{'count': 'on', 'radius': %d, 'shape': '%s', 'least': 1, 'times': %s}]}]}",
             chance, radius, shape, times);
    double area[FANS] = {0}, disc[FANS] = {0}, least = INFINITY, most = 0;
    int middle = (int)side / 2;
    for (uint64_t seed = 0; seed < seeds; seed++) {
        lw_automaton *automaton = on_grid(side, 0, seed, text);
        turn_on(automaton, (uint32_t)middle * (side + 1));
        uint32_t grown = 0;
        for (size_t changes = 0; grown < side * side * 2 / 5; grown += (uint32_t)changes) {
            step(automaton, 1);
            lw_automaton_list_changes(automaton, NULL, 0, &changes);
        }
        const uint8_t *cells = lw_automaton_cells(automaton);
        for (uint32_t cell = 0; cell < side * side; cell++) {
            double x = fabs((double)(cell % side) - middle);
            double z = fabs((double)(uint32_t)(cell / side) - middle);
            int fan = (int)fmin(atan2(fmin(x, z), fmax(x, z)) / atan(1) * FANS, FANS - 1);
            area[fan] += cells[cell];
            disc[fan] += x * x + z * z < grown / (4 * atan(1));
        }
        lw_automaton_destroy(automaton);
    }
    for (int fan = 0; fan < FANS; fan++) {
        least = fmin(least, area[fan] / disc[fan]);
        most = fmax(most, area[fan] / disc[fan]);
    }
    return sqrt(most / least);
}

TEST(growth_by_chance_is_round_where_certain_growth_in_a_square_is_square)
{
    EXPECT(lopsidedness(1, "square", 1, "false", 101, 1) > 1.3);
    EXPECT(lopsidedness(1, "round", 0.05, "true", 181, 3) < 1.05);
    EXPECT(lopsidedness(3, "round", 0.02, "true", 181, 3) < 1.05);
}

LONG_TEST(growth_is_round_at_every_radius)
{
    for (int radius = 1; radius <= 3; radius++) {
        EXPECT(lopsidedness(radius, "round", 0.02, "true", 401, 4) < 1.025);
        EXPECT(lopsidedness(radius, "round", 0.1, "false", 401, 4) < 1.025);
    }
}

static void expect_binomial(double hits, double trials, double chance)
{
    EXPECT(fabs(hits - trials * chance) < 4 * sqrt(trials * chance * (1 - chance)),
           "%g of %g at %g", hits, trials, chance);
}

TEST(a_chance_comes_up_as_often_as_it_says_and_apart_from_its_neighbours)
{
    enum {
        SIDE = 256,
        CELLS = SIDE * SIDE
    };
    static const double chances[] = {0.9, 0.5, 0.3, 0.03, 0.002};
    for (size_t i = 0; i < sizeof chances / sizeof *chances; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "{" TWO_STATES ", 'layers': ['soil'], 'rules': [{'name': 'sprout', 'from': 'off',"
                 "'to': 'on', 'chance': %g, 'when': [{'layer': 'soil', 'ramp': [7, -3]}]}]}",
                 chances[i]);
        double chance = chances[i] * 0.7, beside = 0, below = 0;
        lw_automaton *automaton = on_grid(SIDE, 0, i, text);
        step(automaton, 1);
        const uint8_t *cells = lw_automaton_cells(automaton);
        for (uint32_t cell = 0; cell < CELLS / 2; cell++) {
            beside += cells[2 * (size_t)cell] && cells[2 * cell + 1];
            below += cells[cell] && cells[cell + CELLS / 2];
        }
        expect_binomial(count_on(automaton), CELLS, chance);
        expect_binomial(beside, CELLS * 0.5, chance * chance);
        expect_binomial(below, CELLS * 0.5, chance * chance);
        step(automaton, 3);
        expect_binomial(count_on(automaton), CELLS, 1 - pow(1 - chance, 4));
        lw_automaton_destroy(automaton);
    }
}

TEST(two_rules_draw_their_chances_apart)
{
    lw_automaton *automaton = on_grid(
        200, 0, 1,
        "{" TWO_STATES ", 'rules': [{'name': 'a', 'from': 'off', 'to': 'off', 'chance': 0.2},"
        "{'name': 'b', 'from': 'off', 'to': 'on', 'chance': 0.2}]}");
    step(automaton, 1);
    expect_binomial(count_on(automaton), 200 * 200, 0.8 * 0.2);
    lw_automaton_destroy(automaton);
}

TEST(neighbourhoods_have_the_sizes_that_the_manual_gives)
{
    static const struct {
        uint32_t kind, sizes[3];
        const char *shape;
    } cases[] = {{LW_SURFACE_GRID, {8, 20, 36}, "round"},
                 {LW_SURFACE_GRID, {8, 24, 48}, "square"},
                 {LW_SURFACE_GRID, {4, 12, 24}, "diamond"},
                 {LW_SURFACE_HEX_POINTY, {6, 18, 36}, "round"},
                 {LW_SURFACE_HEX_FLAT, {6, 18, 36}, "square"}};
    for (size_t i = 0; i < 3 * sizeof cases / sizeof *cases; i++) {
        char text[400];
        snprintf(text, sizeof text,
                 "{" TWO_STATES ", 'rules': [{'name': 'grow', 'from': 'off', 'to': 'on', 'when':"
                 "[{'count': 'on', 'radius': %zu, 'shape': '%s', 'least': 1}]}]}",
                 i % 3 + 1, cases[i / 3].shape);
        lw_automaton *automaton = make_automaton(
            make_surface(NULL, cases[i / 3].kind, 12, 12, LW_WRAP_X | LW_WRAP_Z), 0, text);
        turn_on(automaton, 0);
        step(automaton, 1);
        EXPECT(count_on(automaton) == 1 + cases[i / 3].sizes[i % 3]);
        lw_automaton_destroy(automaton);
    }
}

TEST(a_cell_that_waits_for_an_age_of_three_changes_in_its_fourth_step)
{
    lw_automaton *automaton = on_grid(1, 0, 0,
                                      "{" TWO_STATES ", 'rules': [{'name': 'ripen', 'from': 'off',"
                                      "'to': 'on', 'when': [{'age': true, 'least': 3}]}]}");
    step(automaton, 3);
    EXPECT(count_on(automaton) == 0);
    step(automaton, 1);
    EXPECT(count_on(automaton) == 1);
    lw_automaton_destroy(automaton);
}

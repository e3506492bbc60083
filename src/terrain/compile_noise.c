/* From a call of fbm, billow or ridged to its octaves. Saves depend on every draw here. */
#include "terrain/compiler.h"

#include "core/memory.h"
#include "core/random.h"
#include "core/vec3.h"

#define MAX_TYPE_OCTAVES 1024
#define PURPOSE_TERRAIN 0x1000

enum {
    SCALE,
    OCTAVES,
    GAIN,
    LACUNARITY,
    FINEST,
    SEED,
    SETTINGS
};

static const struct {
    const char *name;
    double usual, least, most;
} settings[SETTINGS] = {{"scale", 100, 1e-4, 1e10},   {"octaves", 1, 1, 24},
                        {"gain", 0.5, 0.01, 4},       {"lacunarity", 2, 1, 16},
                        {"finest", 0.01, 0.01, 1e10}, {"seed", 0, 0, 4294967295.0}};

static void read_argument(lwi_compiler *c, double *values, lwi_term *up)
{
    lwi_tokens *tokens = &c->tokens;
    lwi_suggestion suggestion = {.wrong = lwi_accept_name(tokens)};
    if (!suggestion.wrong.length)
        lwi_fail_expected(tokens, "a name, as in scale=100");
    lwi_expect(tokens, "=");
    const char *at = tokens->at;
    lwi_term term = lwi_compile_sum(c);
    if (lwi_word_is(suggestion.wrong, "up")) {
        *up = term;
        return;
    }
    lwi_suggest(&suggestion, lwi_word_of("up"));
    for (int i = 0; i < SETTINGS; i++) {
        if (!lwi_word_is(suggestion.wrong, settings[i].name)) {
            lwi_suggest(&suggestion, lwi_word_of(settings[i].name));
            continue;
        }
        values[i] = term.offset;
        bool whole = (i != OCTAVES && i != SEED) || values[i] == floor(values[i]);
        if (!lwi_term_is_constant(term) || !whole ||
            !(values[i] >= settings[i].least && values[i] <= settings[i].most))
            lwi_tokens_fail(tokens, at, "%s must be a %snumber from %g to %g", settings[i].name,
                            whole ? "" : "whole ", settings[i].least, settings[i].most);
        return;
    }
    lwi_tokens_fail_unknown(tokens, "argument", &suggestion);
}

/* Any turn but one that leaves a lattice plane nearly level, where flat ground would show it. */
static void draw_axes(uint64_t key, lwi_vec3 axes[3])
{
    const double most_upright = 0.85;
    uint64_t draw = 0;
    do {
        double n[6];
        for (int i = 0; i < 6; i++)
            n[i] = lwi_uniform(key, draw++) - 0.5;
        axes[0] = lwi_unit((lwi_vec3){n[0], n[1], n[2]});
        axes[1] = lwi_unit(lwi_cross(axes[0], (lwi_vec3){n[3], n[4], n[5]}));
        axes[2] = lwi_cross(axes[0], axes[1]);
    } while (fabs(axes[0].y) > most_upright || fabs(axes[1].y) > most_upright ||
             fabs(axes[2].y) > most_upright);
}

static lwi_terrain_octave draw_octave(uint64_t key, double wavelength, double amplitude)
{
    lwi_terrain_octave octave = {.wavelength = wavelength, .amplitude = amplitude};
    lwi_vec3 axes[3];
    draw_axes(lwi_draw(key, 0), axes);
    for (uint32_t axis = 0; axis < 3; axis++) {
        lwi_vec3 scaled = lwi_scale(axes[axis], 1 / wavelength);
        memcpy(octave.axes[axis], &scaled, sizeof scaled);
        octave.shift[axis] = 1 + lwi_uniform(key, 1 + axis);
        octave.first_cell[axis] = (uint32_t)(lwi_draw(key, 4 + axis) >> 32);
    }
    return octave;
}

static uint64_t noise_key(const lwi_compiler *c, const double *values)
{
    uint64_t key = lwi_key(c->setting->seed, PURPOSE_TERRAIN), scale;
    for (const char *letter = c->type->name; *letter; letter++)
        key = lwi_draw(key, (unsigned char)*letter);
    memcpy(&scale, &values[SCALE], sizeof scale);
    return lwi_draw(lwi_draw(key, scale), (uint64_t)values[SEED]);
}

lwi_term lwi_compile_noise(lwi_compiler *c, lwi_action action)
{
    lwi_type *type = c->type;
    lwi_term none = lwi_constant_term(0);
    lwi_operation operation = {.action = action, .to = c->top, .a = none, .b = none};
    double values[SETTINGS];
    for (int i = 0; i < SETTINGS; i++)
        values[i] = settings[i].usual;
    if (*c->tokens.at != ')') {
        do
            read_argument(c, values, &operation.a);
        while (lwi_accept(&c->tokens, ","));
    }
    if (type->octave_count + values[OCTAVES] > MAX_TYPE_OCTAVES)
        lwi_tokens_fail(&c->tokens, c->tokens.at, "a type has at most %d octaves",
                        MAX_TYPE_OCTAVES);
    if (c->tokens.status != LW_OK)
        return none;
    uint32_t octaves = (uint32_t)values[OCTAVES];
    if (!lwi_grow(c->setting->context, &type->octaves, &type->octave_capacity,
                  type->octave_count + octaves, sizeof *type->octaves)) {
        lwi_tokens_fail_memory(&c->tokens);
        return none;
    }

    uint64_t key = noise_key(c, values);
    double wavelength = values[SCALE], amplitude = 1, total = 0, left_out = 0;
    operation.first = type->octave_count;
    for (uint32_t i = 0; i < octaves; i++) {
        if (wavelength >= values[FINEST])
            type->octaves[type->octave_count++] =
                draw_octave(lwi_draw(key, i), wavelength, amplitude);
        else
            left_out += amplitude;
        total += amplitude;
        wavelength /= values[LACUNARITY];
        amplitude *= values[GAIN];
    }
    operation.count = type->octave_count - operation.first;
    lwi_term sum = operation.count ? lwi_emit_operation(c, operation) : none;
    return lwi_term_map(sum, 1 / total, lwi_octave_mean(action) * left_out / total);
}

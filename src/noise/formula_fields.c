/* The noise functions of a formula, whose named arguments are the fields of a descriptor. */
#include "noise/formula_parser.h"

#include "core/memory.h"
#include "core/random.h"

#define MAX_FIELDS 256

/* The splats that one formula may store, which bounds its memory and the time to compile it. */
#define MAX_SPLATS (2.0 * LW_SPLAT_MAX_COUNT)

/* What the fractals' own names give, where the families' names give one octave. */
#define FRACTAL_OCTAVES 5

/* All that a field is made from, with no padding, so that equal calls compare equal. */
typedef struct lwi_field_key {
    lw_noise_desc noise;
    lw_splat_desc splat;
    uint32_t table; /* A list's index plus one. */
    uint32_t guide; /* An input's index plus one. */
} key;

typedef enum kind {
    NUMBER, /* One or more doubles. */
    WHOLE,  /* A uint32_t. */
    SEED,
    WORD,
    TABLE,
    GUIDE
} kind;

typedef struct argument {
    const char *name;
    uint8_t kind;
    uint16_t offset;
    uint8_t copies;    /* For NUMBER: how many doubles in a row it sets. */
    const char *words; /* For WORD: in the order of their values, each ending with a space. */
} argument;

#define NOISE(name, kind, field) name, kind, offsetof(key, noise.field)
#define SPLAT(name, kind, field) name, kind, offsetof(key, splat.field)
#define PROFILES "cylinder smooth cone square table fault "

static const argument noise_arguments[] = {
    {NOISE("seed", SEED, seed), 0, NULL},
    {NOISE("scale", NUMBER, scale), 1, NULL},
    {NOISE("octaves", WHOLE, octaves), 0, NULL},
    {NOISE("dimensions", WHOLE, dimensions), 0, NULL},
    {NOISE("family", WORD, family), 0, "gradient value simplex cellular "},
    {NOISE("fractal", WORD, fractal), 0, "fbm ridged billow damped "},
    {NOISE("lacunarity", NUMBER, lacunarity), 1, NULL},
    {NOISE("gain", NUMBER, gain), 1, NULL},
    {NOISE("ridge_offset", NUMBER, ridge_offset), 1, NULL},
    {NOISE("ridge_gain", NUMBER, ridge_gain), 1, NULL},
    {NOISE("damping", NUMBER, damping), 1, NULL},
    {NOISE("cell_result", WORD, cell_result), 0, "nearest second difference value "},
    {NOISE("cell_distance", WORD, cell_distance), 0, "euclidean manhattan "},
    {NOISE("jitter", NUMBER, jitter), 1, NULL},
    {NOISE("warp", NUMBER, warp), 1, NULL},
    {NOISE("warp_scale", NUMBER, warp_scale), 1, NULL},
    {NOISE("warp_octaves", WHOLE, warp_octaves), 0, NULL},
    {NOISE("period", NUMBER, period), 3, NULL},
    {NULL, 0, 0, 0, NULL},
};

static const argument splat_arguments[] = {
    {SPLAT("seed", SEED, seed), 0, NULL},
    {SPLAT("count", WHOLE, count), 0, NULL},
    {SPLAT("domain", WORD, domain), 0, "sphere tile plane "},
    {SPLAT("profile", WORD, profile), 0, PROFILES},
    {SPLAT("radius", NUMBER, min_radius), 2, NULL},
    {SPLAT("min_radius", NUMBER, min_radius), 1, NULL},
    {SPLAT("max_radius", NUMBER, max_radius), 1, NULL},
    {SPLAT("size_exponent", NUMBER, size_exponent), 1, NULL},
    {SPLAT("extent", NUMBER, extent), 1, NULL},
    {SPLAT("cone_top", NUMBER, cone_top), 1, NULL},
    {SPLAT("fault_offset", NUMBER, fault_offset), 1, NULL},
    {SPLAT("placement", WORD, placement), 0, "uniform even clustered "},
    {SPLAT("cluster_size", WHOLE, cluster_size), 0, NULL},
    {SPLAT("cluster_spread", NUMBER, cluster_spread), 1, NULL},
    {SPLAT("warp", NUMBER, warp), 1, NULL},
    {SPLAT("warp_radius", NUMBER, warp_radius), 1, NULL},
    {SPLAT("warp_profile", WORD, warp_profile), 0, PROFILES},
    {SPLAT("guide_strength", NUMBER, guide_strength), 1, NULL},
    {"table", TABLE, offsetof(key, table), 0, NULL},
    {"guide", GUIDE, offsetof(key, guide), 0, NULL},
    {NULL, 0, 0, 0, NULL},
};

static const struct field_function {
    const char *name;
    const argument *arguments;
    uint32_t family, fractal, octaves, profile;
} functions[] = {
    {"gradient", noise_arguments, LW_FAMILY_GRADIENT, LW_FRACTAL_FBM, 1, 0},
    {"value", noise_arguments, LW_FAMILY_VALUE, LW_FRACTAL_FBM, 1, 0},
    {"simplex", noise_arguments, LW_FAMILY_SIMPLEX, LW_FRACTAL_FBM, 1, 0},
    {"cellular", noise_arguments, LW_FAMILY_CELLULAR, LW_FRACTAL_FBM, 1, 0},
    {"fbm", noise_arguments, LW_FAMILY_GRADIENT, LW_FRACTAL_FBM, FRACTAL_OCTAVES, 0},
    {"ridged", noise_arguments, LW_FAMILY_GRADIENT, LW_FRACTAL_RIDGED, FRACTAL_OCTAVES, 0},
    {"billow", noise_arguments, LW_FAMILY_GRADIENT, LW_FRACTAL_BILLOW, FRACTAL_OCTAVES, 0},
    {"damped", noise_arguments, LW_FAMILY_GRADIENT, LW_FRACTAL_DAMPED, FRACTAL_OCTAVES, 0},
    {"splat", splat_arguments, 0, 0, 0, LW_PROFILE_CYLINDER},
    {"faults", splat_arguments, 0, 0, 0, LW_PROFILE_FAULT},
};

static uint32_t parse_word(lwi_parser *parser, const argument *wanted)
{
    lwi_suggestion suggestion = {.wrong = lwi_accept_name(&parser->tokens)};
    if (suggestion.wrong.length == 0)
        lwi_tokens_fail(&parser->tokens, parser->tokens.at, "%s is one of: %.*s", wanted->name,
                        (int)strlen(wanted->words) - 1, wanted->words);
    uint32_t value = 0;
    for (const char *at = wanted->words; *at; at = strchr(at, ' ') + 1, value++) {
        lwi_word known = {at, strcspn(at, " ")};
        if (lwi_words_match(known, suggestion.wrong))
            return value;
        lwi_suggest(&suggestion, known);
    }
    lwi_tokens_fail_unknown(&parser->tokens, wanted->name, &suggestion);
    return 0;
}

static uint32_t parse_guide(lwi_parser *parser)
{
    const lw_formula *formula = parser->graph.formula;
    lwi_suggestion suggestion = {.wrong = lwi_accept_name(&parser->tokens)};
    for (uint32_t i = 0; i < formula->input_count; i++) {
        if (!formula->inputs[i].samples)
            continue;
        if (lwi_word_is(suggestion.wrong, formula->inputs[i].name))
            return i + 1;
        lwi_suggest(&suggestion, lwi_word_of(formula->inputs[i].name));
    }
    lwi_tokens_fail_unknown(&parser->tokens, "raster", &suggestion);
    return 0;
}

static uint64_t parse_whole(lwi_parser *parser, const char *name, double most)
{
    const char *start = parser->tokens.at;
    double value = lwi_parse_constant(parser, name);
    if (value >= 0 && value <= most && value == floor(value))
        return (uint64_t)value;
    lwi_tokens_fail(&parser->tokens, start, "%s is %g; it must be a whole number from 0 to %g",
                    name, value, most);
    return 0;
}

/* One number for all of an argument's places, or a list with one for each. */
static void parse_numbers(lwi_parser *parser, const argument *wanted, char *field)
{
    const char *start = parser->tokens.at;
    bool listed = wanted->copies > 1 && lwi_accept(&parser->tokens, "[");
    double value = 0;
    for (size_t i = 0; i < wanted->copies; i++) {
        if (i == 0 || (listed && lwi_accept(&parser->tokens, ",")))
            value = lwi_parse_constant(parser, wanted->name);
        else if (listed && i == 1)
            lwi_tokens_fail(&parser->tokens, start, "%s takes one number, or a list of two or more",
                            wanted->name);
        memcpy(field + i * sizeof value, &value, sizeof value);
    }
    if (listed)
        lwi_expect(&parser->tokens, "]");
}

static void parse_argument(lwi_parser *parser, const argument *arguments, key *made)
{
    lwi_suggestion suggestion = {.wrong = lwi_accept_name(&parser->tokens)};
    if (suggestion.wrong.length == 0)
        lwi_fail_expected(&parser->tokens, "a named argument, such as seed=1");
    const argument *wanted = arguments;
    for (; wanted->name && !lwi_word_is(suggestion.wrong, wanted->name); wanted++)
        lwi_suggest(&suggestion, lwi_word_of(wanted->name));
    if (!wanted->name) {
        lwi_tokens_fail_unknown(&parser->tokens, "argument", &suggestion);
        return;
    }
    lwi_expect(&parser->tokens, "=");
    char *field = (char *)made + wanted->offset;
    if (wanted->kind == NUMBER) {
        parse_numbers(parser, wanted, field);
    } else if (wanted->kind == SEED) {
        uint64_t seed = parse_whole(parser, wanted->name, 0x1p53);
        memcpy(field, &seed, sizeof seed);
    } else {
        uint32_t value = wanted->kind == WHOLE
                             ? (uint32_t)parse_whole(parser, wanted->name, UINT32_MAX)
                         : wanted->kind == WORD  ? parse_word(parser, wanted)
                         : wanted->kind == TABLE ? lwi_parse_list(parser) + 1
                                                 : parse_guide(parser);
        memcpy(field, &value, sizeof value);
    }
}

static lw_status make_splat(lwi_parser *parser, const key *made, lw_splat **splat)
{
    const lw_formula *formula = parser->graph.formula;
    lw_splat_desc desc = made->splat;
    double stored = desc.count;
    for (size_t i = 0; i < formula->field_count; i++)
        stored += formula->fields[i].splat ? parser->keys[i].splat.count : 0;
    LWI_TRY(lwi_check_range("the count of all the formula's splats", stored, 0, MAX_SPLATS,
                            &parser->tokens.error));
    float table[LW_SPLAT_MAX_TABLE];
    if (made->table) {
        const lwi_list *list = &formula->lists[made->table - 1];
        for (size_t i = 0; i < LWI_MIN(list->count, LW_SPLAT_MAX_TABLE); i++)
            table[i] = (float)list->values[i];
        desc.profile = LW_PROFILE_TABLE;
        desc.table = table;
        desc.table_count = list->count;
    }
    if (made->guide) {
        const lw_formula_input_desc *raster = &formula->inputs[made->guide - 1].desc;
        desc.guide = raster->samples;
        desc.guide_width = raster->columns;
        desc.guide_height = raster->rows;
    }
    return lw_splat_create(formula->context, &desc, splat, &parser->tokens.error);
}

/* Gives the index of the field, which equal calls share. */
static uint32_t make_field(lwi_parser *parser, const key *made, bool splats, lwi_word name)
{
    lw_formula *formula = parser->graph.formula;
    size_t index = 0;
    while (index < formula->field_count &&
           memcmp((const char *)&parser->keys[index], (const char *)made, sizeof *made) != 0)
        index++;
    if (index < formula->field_count)
        return (uint32_t)index;
    if (index == MAX_FIELDS) {
        lwi_tokens_fail(&parser->tokens, name.at, "the formula has more than %d different noises",
                        MAX_FIELDS);
        return 0;
    }
    if (!lwi_grow(formula->context, &parser->keys, &parser->key_capacity, index + 1,
                  sizeof *made) ||
        !lwi_grow(formula->context, &formula->fields, &formula->field_capacity, index + 1,
                  sizeof(lwi_field))) {
        lwi_tokens_fail_memory(&parser->tokens);
        return 0;
    }
    lwi_field field = {.flat = splats ? made->splat.domain != LW_SPLAT_SPHERE
                                      : made->noise.dimensions == 2};
    lw_status status = splats ? make_splat(parser, made, &field.splat)
                              : lw_noise_create(formula->context, &made->noise, &field.noise,
                                                &parser->tokens.error);
    if (status != LW_OK) {
        lwi_tokens_stop(&parser->tokens, name.at);
        return 0;
    }
    parser->keys[index] = *made;
    formula->fields[formula->field_count++] = field;
    return (uint32_t)index;
}

bool lwi_parse_field(lwi_parser *parser, lwi_word name, lwi_ref *ref)
{
    const struct field_function *called = functions;
    while (!lwi_word_is(name, called->name)) {
        if (++called == functions + LWI_COUNT(functions))
            return false;
    }
    const lw_formula *formula = parser->graph.formula;
    key made = {0};
    lw_noise_desc_init(&made.noise, sizeof made.noise);
    lw_splat_desc_init(&made.splat, sizeof made.splat);
    made.noise.dimensions = formula->dimensions;
    made.noise.family = called->family;
    made.noise.fractal = called->fractal;
    made.noise.octaves = called->octaves;
    made.splat.domain = formula->dimensions == 2 ? LW_SPLAT_PLANE : LW_SPLAT_SPHERE;
    made.splat.profile = called->profile;
    for (bool more = true; more && *parser->tokens.at != ')';
         more = lwi_accept(&parser->tokens, ","))
        parse_argument(parser, called->arguments, &made);
    lwi_expect(&parser->tokens, ")");

    /* With the formula's seed at 0, a call is the very field that the C interface makes. */
    made.noise.seed += lwi_mix(formula->seed);
    made.splat.seed += lwi_mix(formula->seed);
    bool splats = called->arguments == splat_arguments;
    uint32_t index = parser->tokens.status == LW_OK ? make_field(parser, &made, splats, name) : 0;
    if (parser->tokens.status == LW_OK)
        *ref = lwi_graph_add(&parser->graph, splats ? LWI_OP_SPLAT : LWI_OP_NOISE, index, LWI_REF_X,
                             formula->fields[index].flat ? LWI_REF_X : LWI_REF_Y, LWI_REF_Z);
    return true;
}

void lwi_suggest_field(lwi_suggestion *suggestion)
{
    for (size_t i = 0; i < LWI_COUNT(functions); i++)
        lwi_suggest(suggestion, lwi_word_of(functions[i].name));
}

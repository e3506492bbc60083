/* The terms between the rules and the towns: the layers and globals that rules may read, and what
 * the groups and traits of a state mean. */
#include "settlement/settlement.h"

static const char *const layer_names[LWI_RULE_LAYERS] = {
    "slope",      "fresh_water", "woodland",        "floodplain",    "water_power",
    "newcomers",  "appeal",      "settlers",        "town_distance", "tillage",
    "sprawl",     "traffic",     "market_distance", "population",    "rank",
    "has_market", "advantage",   "harvest",         "customers",     "contagion"};

static const char *const global_names[] = {"year", "wave", "arriving"};

/* In the order of LW_LAND_ from water on, of the LW_TOWN_ bits, and of LW_EVENT_ from famine on. */
static const char *const land_groups[] = {"water",    "forest",   "pasture", "field",
                                          "dwelling", "building", "ruin"};
static const char *const feature_groups[LWI_FEATURES] = {"market", "temple", "port",  "mill",
                                                         "mine",   "quarry", "walls", "inn"};
static const char *const disaster_groups[] = {"famine", "plague", "fire", "flood"};

#define MOST_YIELD 1e6 /* People a square kilometre, or a building. */

typedef uint8_t state_set[LW_AUTOMATON_MAX_STATES];

/* A group that the rules lack is empty. */
static void read_group(const lw_settlement *s, const char *name, state_set members)
{
    if (lw_automaton_read_set(s->automaton, name, members, sizeof(state_set), NULL, NULL) != LW_OK)
        memset(members, 0, sizeof(state_set));
}

static void read_groups(lw_settlement *s)
{
    state_set members;
    for (uint32_t i = 0; i < LWI_COUNT(land_groups); i++) {
        read_group(s, land_groups[i], members);
        for (uint32_t state = 0; state < s->state_count; state++)
            if (members[state])
                s->meanings[state].land = LW_LAND_WATER + i;
    }
    for (uint32_t i = 0; i < LWI_FEATURES; i++) {
        read_group(s, feature_groups[i], members);
        for (uint32_t state = 0; state < s->state_count; state++)
            s->meanings[state].features |= members[state] ? 1u << i : 0;
    }
    for (uint32_t i = 0; i < LWI_COUNT(disaster_groups); i++) {
        read_group(s, disaster_groups[i], members);
        for (uint32_t state = 0; state < s->state_count; state++)
            if (members[state])
                s->meanings[state].disaster = LW_EVENT_FAMINE + i;
    }
}

static lw_status read_trait(const lw_settlement *s, const char *name, double most, double *values,
                            lw_error *error)
{
    if (lw_automaton_read_trait(s->automaton, name, values, s->state_count, NULL, NULL) != LW_OK)
        memset(values, 0, s->state_count * sizeof *values);
    for (uint32_t state = 0; state < s->state_count; state++) {
        if (values[state] >= 0 && values[state] <= most)
            continue;
        lw_automaton_state_info info;
        LWI_TRY(lw_automaton_get_state(s->automaton, state, &info, sizeof info));
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the %s of state \"%s\" is %g; it must be from 0 to %g", name, info.name,
                        values[state], most);
    }
    return LW_OK;
}

static lw_status read_traits(lw_settlement *s, lw_error *error)
{
    double rank[LW_AUTOMATON_MAX_STATES], yield[LW_AUTOMATON_MAX_STATES];
    double income[LW_AUTOMATON_MAX_STATES], toll[LW_AUTOMATON_MAX_STATES];
    LWI_TRY(read_trait(s, "rank", LW_RANK_CITY, rank, error));
    LWI_TRY(read_trait(s, "yield", MOST_YIELD, yield, error));
    LWI_TRY(read_trait(s, "income", MOST_YIELD, income, error));
    LWI_TRY(read_trait(s, "toll", 1, toll, error));
    for (uint32_t state = 0; state < s->state_count; state++) {
        lwi_meaning *meaning = &s->meanings[state];
        meaning->rank = meaning->land == LW_LAND_DWELLING ? (uint32_t)rank[state] : 0;
        meaning->yield = lwi_tidy(yield[state]);
        meaning->income = lwi_tidy(income[state]);
        meaning->toll = lwi_tidy(toll[state]);
    }
    return LW_OK;
}

lw_status lwi_rules_bind(lw_settlement *s, lw_error *error)
{
    lw_automaton_info info;
    LWI_TRY(lw_automaton_get_info(s->automaton, &info, sizeof info));
    if (!info.states)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the rules have no states");
    s->state_count = info.states;
    s->states = lw_automaton_cells(s->automaton);
    for (uint32_t i = 0; i < LWI_RULE_LAYERS; i++) {
        s->layers[i] = lwi_automaton_layer(s->automaton, layer_names[i]);
        if (!s->layers[i])
            return lwi_fail(error, LW_ERROR_ARGUMENT, "there is no layer \"%s\"", layer_names[i]);
    }
    double value;
    for (size_t i = 0; i < LWI_COUNT(global_names); i++)
        LWI_TRY(lw_automaton_get_global(s->automaton, global_names[i], &value, error));
    read_groups(s);
    return read_traits(s, error);
}

lw_status lwi_rules_read(lw_settlement *s, const char *rules, lw_error *error)
{
    lw_automaton_desc desc;
    lw_automaton_desc_init(&desc, sizeof desc);
    desc.seed = lwi_key(s->seed, LWI_FOR_RULES);
    LWI_TRY(lw_automaton_create(s->surface, &desc, &s->automaton, error));
    for (uint32_t i = 0; i < LWI_RULE_LAYERS; i++)
        LWI_TRY(
            lw_automaton_set_layer(s->automaton, layer_names[i], NULL, s->surface->count, error));
    for (size_t i = 0; i < LWI_COUNT(global_names); i++)
        LWI_TRY(lw_automaton_set_global(s->automaton, global_names[i], 0, error));
    LWI_TRY(lw_automaton_read_json(s->automaton, rules, strlen(rules), error));
    return lwi_rules_bind(s, error);
}

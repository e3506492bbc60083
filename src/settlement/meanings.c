/* The terms between the rules and the towns: the layers and globals that rules may read, and what
 * the groups and traits of a state mean. */
#include "settlement/settlement.h"

static const char *const layer_names[LWI_RULE_LAYERS] = {
    "slope",      "fresh_water", "woodland",        "floodplain",    "water_power",
    "newcomers",  "appeal",      "settlers",        "town_distance", "tillage",
    "sprawl",     "traffic",     "market_distance", "population",    "rank",
    "has_market", "advantage",   "harvest",         "customers",     "contagion"};

static const char *const global_names[] = {"year", "wave", "arriving"};

/* In the order of LW_LAND_ from water on, of the LW_TOWN_ bits, and of LW_SETTLEMENT_EVENT_ from
 * famine on. */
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
    if (lwi_automaton_members(s->automaton, name, members, sizeof(state_set), NULL, NULL) != LW_OK)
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
                s->meanings[state].disaster = LW_SETTLEMENT_EVENT_FAMINE + i;
    }
}

static lw_status read_trait(const lw_settlement *s, const char *name, double most, double *values,
                            lw_error *error)
{
    if (lw_automaton_list_traits(s->automaton, name, values, s->state_count, NULL, NULL) != LW_OK)
        memset(values, 0, s->state_count * sizeof *values);
    for (uint32_t state = 0; state < s->state_count; state++) {
        if (values[state] >= 0 && values[state] <= most)
            continue;
        lw_automaton_state info;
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
    if (!info.state_count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the rules have no states");
    s->state_count = info.state_count;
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
    desc.surface = s->surface;
    LWI_TRY(lw_automaton_create(s->context, &desc, &s->automaton, error));
    for (uint32_t i = 0; i < LWI_RULE_LAYERS; i++)
        LWI_TRY(
            lw_automaton_set_layer(s->automaton, layer_names[i], NULL, s->surface->count, error));
    for (size_t i = 0; i < LWI_COUNT(global_names); i++)
        LWI_TRY(lw_automaton_set_global(s->automaton, global_names[i], 0, error));
    LWI_TRY(lw_automaton_read_json(s->automaton, rules, strlen(rules), error));
    return lwi_rules_bind(s, error);
}

static lw_status copy_automaton(const lw_settlement *s, lw_automaton **copy, lw_error *error)
{
    lw_archive *archive;
    LWI_TRY(lw_archive_create(s->context, &archive, error));
    lw_status status = lw_automaton_save(s->automaton, archive, "rules", error);
    if (status == LW_OK)
        status = lw_automaton_load(s->context, archive, "rules", copy, error);
    lw_archive_destroy(archive);
    return status;
}

static bool mean_the_same(const lwi_meaning *a, const lwi_meaning *b)
{
    return a->land == b->land && a->rank == b->rank && a->features == b->features &&
           a->disaster == b->disaster && a->yield == b->yield && a->income == b->income &&
           a->toll == b->toll;
}

/* `draft` shares all but its automaton with `s`. */
static lw_status patch(const lw_settlement *s, lw_settlement *draft, const char *text, size_t size,
                       lw_error *error)
{
    LWI_TRY(copy_automaton(s, &draft->automaton, error));
    LWI_TRY(lw_automaton_read_json(draft->automaton, text, size, error));
    memset(draft->meanings, 0, sizeof draft->meanings);
    LWI_TRY(lwi_rules_bind(draft, error));
    for (uint32_t state = 0; state < s->state_count; state++) {
        lw_automaton_state info;
        LWI_TRY(lw_automaton_get_state(s->automaton, state, &info, sizeof info));
        if (!mean_the_same(&s->meanings[state], &draft->meanings[state]))
            return lwi_fail(error, LW_ERROR_ARGUMENT,
                            "the state \"%s\" must keep the groups and traits that towns read",
                            info.name);
    }
    return LW_OK;
}

lw_status lw_settlement_read_json(lw_settlement *settlement, const char *text, size_t size,
                                  lw_error *error)
{
    LWI_REQUIRE(settlement, error);
    lw_settlement draft = *settlement;
    draft.automaton = NULL;
    lw_status status = patch(settlement, &draft, text, size, error);
    lw_automaton_destroy(status == LW_OK ? settlement->automaton : draft.automaton);
    if (status == LW_OK)
        *settlement = draft;
    return status;
}

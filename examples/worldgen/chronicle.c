/* chronicle.txt: each age in a paragraph and its chief events, the great towns and ruins, and then
 * the days of life. */
#include "annals.h"
#include "exports.h"
#include "gossip.h"

#define MAX_AGES 12
#define GREAT_TOWNS 10
#define GREAT_RUINS 5

static const char *joint(size_t index, size_t count)
{
    return index == 0 ? "" : index + 1 < count ? ", " : " and ";
}

static lw_settlement_town town_of(const page *p, uint64_t id)
{
    lw_settlement_town town = {0};
    lw_settlement_get_town(p->people->settlement, id, &town, sizeof town);
    return town;
}

static void tell_survey(page *p, const age *a, const age *before)
{
    char text[COUNT_TEXT_SIZE];
    say(p, "This age saw ");
    say_count(p, a->founded, "place founded", "places founded");
    say(p, " and %s abandoned.", a->abandoned ? count_text(a->abandoned, text) : "none");
    if (a->population == 0) {
        say(p, " At its end the land was empty.");
        return;
    }
    double growth = before->population ? (double)a->population / (double)before->population : 0;
    say(p, " The people %s %s",
        growth == 0     ? "came to number"
        : growth > 3    ? "multiplied, to"
        : growth > 1.8  ? "doubled or thereabouts, to"
        : growth > 1.05 ? "grew to"
        : growth > 0.95 ? "held steady at"
                        : "dwindled to",
        count_text(a->population, text));
    lw_settlement_town first = town_of(p, a->largest);
    if (a->largest == before->largest)
        say(p, ", and %s was still the greatest place", first.name);
    else if (before->largest)
        say(p, ", and %s overtook %s as the greatest place", first.name,
            town_of(p, before->largest).name);
    else
        say(p, ", and the greatest place was %s", first.name);
    say(p, ", with %s.", count_text(a->largest_population, text));
    if (a->bridges > 0) {
        say(p, " They built ");
        say_count(p, a->bridges, "bridge.", "bridges.");
    }
}

static void tell_entry(page *p, const annal *entry)
{
    const lw_settlement_event *e = &entry->event;
    char text[LW_SETTLEMENT_SENTENCE_SIZE] = "", count[COUNT_TEXT_SIZE];
    say(p, "%6u  ", e->year);
    if (entry->places <= 1) {
        lw_settlement_describe(p->people->settlement, e, sizeof *e, text, sizeof text, NULL);
        say(p, "%s%s", text, entry->is_first ? " It was the first in the land." : "");
        lw_settlement_town town = town_of(p, e->town);
        if (e->kind == LW_SETTLEMENT_EVENT_FOUNDED && town.rank >= LW_RANK_TOWN)
            say(p, " It is now a %s.", rank_name(town.rank));
    } else {
        say(p, "%s struck %u places",
            e->kind == LW_SETTLEMENT_EVENT_PLAGUE   ? "Plague"
            : e->kind == LW_SETTLEMENT_EVENT_FAMINE ? "Famine"
                                                    : "Floods",
            entry->places);
        if (entry->last_year > e->year)
            say(p, " in %u years", entry->last_year - e->year + 1);
        say(p, ", and %s died. ", count_text(entry->dead, count));
        say(p, "%s suffered most, and lost %s.", town_of(p, e->town).name,
            count_text(e->detail, count));
    }
    end_paragraph(p, 8);
}

static bool tell_ages(page *p, report *why)
{
    uint32_t years = p->people->info.year, span = years > 150 ? 100 : years > 50 ? 50 : years;
    while (span * MAX_AGES < years)
        span *= 10;
    age before = {0}, now;
    for (uint32_t first = 1; first <= years; first += span, before = now) {
        uint32_t last = years - first < span ? years : first + span - 1;
        if (!annals_select(p->people, first, last, &before, &now))
            return FAIL(why, "out of memory for the chronicle");
        if (first < last)
            output_format(p->out, "\n\nYEARS %u TO %u\n\n", first, last);
        else
            output_format(p->out, "\n\nYEAR %u\n\n", first);
        tell_survey(p, &now, &before);
        end_paragraph(p, 0);
        output_text(p->out, now.entry_count > 0 ? "\n" : "");
        for (size_t i = 0; i < now.entry_count; i++)
            tell_entry(p, &now.entries[i]);
    }
    return true;
}

static const char *site_words(uint32_t site)
{
    return site & LW_SITE_HARBOUR      ? " on a natural harbour"
           : site & LW_SITE_CONFLUENCE ? " where two rivers meet"
           : site & LW_SITE_PASS       ? " at a pass"
           : site & LW_SITE_FORD       ? " at a ford"
           : site & LW_SITE_LAKE       ? " by a lake"
           : site & LW_SITE_RIVER      ? " on a river"
                                       : "";
}

static void say_features(page *p, uint32_t features)
{
    size_t count = 0, told = 0;
    for (uint32_t bit = 0; feature_name(bit); bit++)
        count += features >> bit & 1;
    for (uint32_t bit = 0; feature_name(bit); bit++) {
        if (!(features >> bit & 1))
            continue;
        const char *article = 1u << bit == LW_TOWN_WALLS ? ""
                              : 1u << bit == LW_TOWN_INN ? "an "
                                                         : "a ";
        say(p, "%s%s%s%s", told == 0 ? " It has " : "", joint(told, count), article,
            feature_name(bit));
        told++;
    }
    say(p, "%s", count > 0 ? "." : "");
}

static void tell_town(page *p, const lw_settlement_town *t)
{
    char text[COUNT_TEXT_SIZE];
    if (t->rank == LW_RANK_RUIN)
        say(p, "%s", t->name);
    else
        say(p, "%s, a %s of %s,", t->name, rank_name(t->rank), count_text(t->population, text));
    say(p, " was founded%s in year %u by %s%s.", site_words(t->site), t->founded,
        t->parent ? "people from " : "newcomers", t->parent ? town_of(p, t->parent).name : "");
    if (t->rank != LW_RANK_RUIN)
        say_features(p, t->features);
    if (t->peak_population > 1.25 * t->population)
        say(p, " It once held %s.", count_text(t->peak_population, text));
    if (t->rank == LW_RANK_RUIN) {
        uint32_t land = p->people->states[p->people->cells[t->cell]].land;
        say(p, " It has been empty since %u%s.", t->ended,
            land == LW_LAND_FOREST     ? ", and the forest has taken it back"
            : land == LW_LAND_RUIN     ? ", and its walls can still be seen"
            : land == LW_LAND_DWELLING ? ", and others have built on its stones"
                                       : "");
    }
    end_paragraph(p, 2);
}

static void tell_towns(page *p, const char *heading, size_t first, size_t end, size_t most)
{
    if (first < end)
        output_format(p->out, "\n\n%s IN YEAR %u\n\n", heading, p->people->info.year);
    for (size_t i = first; i < end && i < first + most; i++)
        tell_town(p, &p->people->towns[i]);
}

bool export_chronicle(const people *who, lw_realm *realm, outputs *out, report *why)
{
    if (!output_begin(out, "chronicle", ".txt", why))
        return false;
    page p = {.out = out, .people = who};
    bool ok = true;
    output_text(out, "THE CHRONICLE\n\n");
    if (who->town_count == 0) {
        say(&p, "In ");
        say_count(&p, who->info.year, "year", "years");
        say(&p, ", nobody settled this land.");
        end_paragraph(&p, 0);
    } else {
        say(&p, "It tells of ");
        say_count(&p, who->info.year, "year, ", "years, ");
        say_count(&p, who->info.wave_count, "wave of newcomers and ", "waves of newcomers and ");
        say_count(&p, who->town_count, "place. ", "places. ");
        say(&p, "At its end there are ");
        say_count(&p, who->info.population, "person in ", "people in ");
        say_count(&p, who->info.living_count, "place, with ", "places, with ");
        say_count(&p, who->info.market_count, "market.", "markets.");
        end_paragraph(&p, 0);
        ok = tell_ages(&p, why);
        tell_towns(&p, "THE GREATEST PLACES", 0, who->info.living_count, GREAT_TOWNS);
        tell_towns(&p, "THE GREATEST RUINS", who->info.living_count, who->town_count, GREAT_RUINS);
        ok = ok && (!realm || tell_life(&p, realm, why));
    }
    return output_end(out, why) && ok;
}

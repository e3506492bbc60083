/* The parts of a sentence: their words, and the tags on which a template chooses. */
#include "news/phrases.h"

#include "core/unicode.h"

#define STRONG_FEELING 0.3 /* From here on a speaker shows it. */
#define LONGEST_SPEECH (SIZE_MAX / 2)

static const char *const genders[] = {"ungendered", "masculine", "feminine", "neuter"};

void lwi_utter(lwi_speech *speech, const char *bytes, size_t length)
{
    if (speech->text)
        memcpy(speech->text + speech->length, bytes, length);
    speech->length = LWI_MIN(speech->length + length, LONGEST_SPEECH);
    speech->capital &= length == 0;
}

/* For the Latin, Greek and Cyrillic letters of most European languages. */
static uint32_t capital_of(uint32_t c)
{
    if ((c >= 'a' && c <= 'z') || (c >= 0xe0 && c <= 0xfe && c != 0xf7) ||
        (c >= 0x3b1 && c <= 0x3cb && c != 0x3c2) || (c >= 0x430 && c <= 0x44f))
        return c - 0x20;
    if (c >= 0x450 && c <= 0x45f)
        return c - 0x50;
    if ((c >= 0x139 && c <= 0x148) || (c >= 0x179 && c <= 0x17e))
        return c - (c % 2 == 0);
    return c >= 0x100 && c <= 0x177 && c != 0x131 && c != 0x149 ? c - c % 2 : c;
}

void lwi_utter_phrase(lwi_speech *speech, const char *bytes, size_t length)
{
    size_t first = speech->capital && length > 0 ? lwi_utf8_length(bytes) : 0;
    if (first == 1 || first == 2) {
        const unsigned char *at = (const unsigned char *)bytes;
        uint32_t letter = first == 1 ? at[0] : (at[0] & 0x1fu) << 6 | (at[1] & 0x3fu);
        char capital[4];
        lwi_utter(speech, capital, lwi_utf8_put(capital, capital_of(letter)));
        bytes += first;
        length -= first;
    }
    lwi_utter(speech, bytes, length);
}

/* The settings of the table, each from the latest book that has it. */
static lwi_phrase_book settings_of(const lw_news_phrases *phrases)
{
    lwi_phrase_book settings = {.decimal_mark = "."};
    for (size_t i = 0; i < phrases->count; i++) {
        const lwi_phrase_book *book = &phrases->books[i];
        settings.plurals = book->plurals ? book->plurals : settings.plurals;
        settings.initials = book->initials ? book->initials : settings.initials;
        settings.decimal_mark = book->decimal_mark ? book->decimal_mark : settings.decimal_mark;
    }
    return settings;
}

/* ---- Numbers ---- */

/* As it is spoken: `digits` with a point before the last `decimals`. */
typedef struct spoken_number {
    uint64_t digits;
    uint32_t decimals;
    bool negative;
} spoken_number;

static uint64_t days_old(const lwi_speech *speech)
{
    /* Midnights are counted, so that "yesterday" means the day before this one. */
    int64_t day = speech->news->rules.day_length, then = speech->account.time % day;
    uint64_t age = (uint64_t)LWI_MAX(speech->account.age, 0);
    return (age + (uint64_t)(then < 0 ? then + day : then)) / (uint64_t)day;
}

/* To three figures or a whole number, without trailing zeros. */
static spoken_number round_amount(double amount)
{
    spoken_number number = {0};
    double scaled = fabs(amount);
    for (; scaled < 100 && number.decimals < 12; number.decimals++)
        scaled *= 10;
    number.digits = (uint64_t)(scaled + 0.5);
    for (; number.decimals > 0 && number.digits % 10 == 0; number.decimals--)
        number.digits /= 10;
    number.negative = amount < 0 && number.digits > 0;
    return number;
}

static spoken_number number_of(const lwi_speech *speech, lwi_part part)
{
    static const uint64_t days_in[] = {1, 7, 30, 365};
    if (part == LWI_PART_AMOUNT)
        return round_amount(speech->account.amount);
    if (part == LWI_PART_HANDS)
        return (spoken_number){.digits = speech->account.hands};
    return (spoken_number){.digits = days_old(speech) / days_in[part - LWI_PART_DAYS]};
}

static void utter_number(lwi_speech *speech, spoken_number number)
{
    char digits[24];
    size_t count = 0;
    for (uint64_t rest = number.digits; rest > 0 || count <= number.decimals; rest /= 10)
        digits[sizeof digits - ++count] = (char)('0' + rest % 10);
    const char *mark = settings_of(speech->phrases).decimal_mark;
    lwi_utter(speech, "-", number.negative);
    lwi_utter(speech, digits + sizeof digits - count, count - number.decimals);
    lwi_utter(speech, mark, number.decimals ? strlen(mark) : 0);
    lwi_utter(speech, digits + sizeof digits - number.decimals, number.decimals);
}

static bool number_has_tag(const lwi_speech *speech, spoken_number number, lwi_word tag)
{
    double exact;
    if (number.decimals > 0)
        return lwi_word_is(tag, "fraction");
    if (lwi_read_number(tag.at, &exact) > 0)
        return !number.negative && exact == (double)number.digits;
    const lwi_json_value *rules = settings_of(speech->phrases).plurals;
    for (const lwi_json_value *at = lwi_json_first(rules); at; at = lwi_json_next(at)) {
        lwi_plural_rule rule;
        lwi_read_plural_rule(&speech->phrases->books[0].json, at, &rule);
        uint64_t value = rule.modulo ? number.digits % rule.modulo : number.digits;
        if (value >= rule.from && (value <= rule.to || rule.to == UINT32_MAX))
            return lwi_word_is(tag, rule.tag);
    }
    return false;
}

/* ---- Words ---- */

static const char *age_in_a_word(const lwi_speech *speech)
{
    uint64_t days = days_old(speech);
    if (days < 2)
        return days ? "yesterday" : "today";
    return days < 14 ? "days" : days < 60 ? "weeks" : days < 365 ? "months" : "years";
}

/* What the host typed, for a part that is not a number. */
static const char *typed_text(const lwi_speech *speech, lwi_part part)
{
    if (part < LWI_SUBJECT_PARTS) {
        uint32_t subject = speech->subjects[part];
        return subject == LWI_NOBODY ? "" : speech->news->subjects[subject].name;
    }
    double feeling = speech->account.feeling;
    if (part == LWI_PART_FEELING)
        return feeling >= STRONG_FEELING ? "glad" : feeling <= -STRONG_FEELING ? "sad" : "calm";
    if (part == LWI_PART_AGE)
        return age_in_a_word(speech);
    const char *text = part == LWI_PART_KIND ? speech->account.kind : speech->account.text;
    return text ? text : "";
}

static const lwi_json_value *word_for(const lwi_speech *speech, lwi_part part)
{
    const lwi_json_value *word = NULL;
    for (size_t i = speech->phrases->count; !word && i-- > 0;)
        word =
            lwi_find_member(speech->phrases->books[i].words, lwi_word_of(typed_text(speech, part)));
    return word;
}

/* The table's form of a part's word, or else its plain name there, or else NULL. */
static const char *form_of(const lwi_speech *speech, lwi_part part, lwi_word form)
{
    const lwi_json_value *word = word_for(speech, part), *found = lwi_find_member(word, form);
    if (!found || found->kind != LWI_JSON_STRING)
        found = lwi_find_member(word, lwi_word_of("name"));
    return found ? found->text : NULL;
}

static bool is_number(lwi_part part)
{
    return part >= LWI_PART_AMOUNT && part <= LWI_PART_YEARS;
}

void lwi_utter_part(lwi_speech *speech, lwi_part part, lwi_word form)
{
    if (is_number(part)) {
        utter_number(speech, number_of(speech, part));
        return;
    }
    const char *translated = form_of(speech, part, form), *typed = typed_text(speech, part);
    if (translated)
        lwi_utter_phrase(speech, translated, strlen(translated));
    else
        lwi_utter(speech, typed, strlen(typed));
    if (part < LWI_SUBJECT_PARTS)
        speech->named[part] = true;
}

static bool word_has_tag(const lwi_json_value *word, lwi_word tag)
{
    const lwi_json_value *at = lwi_json_first(lwi_find_member(word, lwi_word_of("tags")));
    while (at && !lwi_word_is(tag, at->text))
        at = lwi_json_next(at);
    return at != NULL;
}

static size_t matching_prefix(const char *name, const char *prefix)
{
    size_t at = 0;
    while (prefix[at] && (name[at] == prefix[at] ||
                          (name[at] >= 'A' && name[at] <= 'Z' && name[at] + 32 == prefix[at])))
        at++;
    return prefix[at] ? 0 : at;
}

/* The tag of the longest of the table's initials that a name starts with. */
static const char *initial_tag(const lwi_speech *speech, lwi_part part)
{
    const char *name = form_of(speech, part, lwi_word_of("name")), *tag = NULL;
    name = name ? name : typed_text(speech, part);
    size_t longest = 0;
    const lwi_json_value *list = lwi_json_first(settings_of(speech->phrases).initials);
    for (; list; list = lwi_json_next(list)) {
        for (const lwi_json_value *at = lwi_json_first(list); at; at = lwi_json_next(at)) {
            size_t length = matching_prefix(name, at->text);
            tag = length > longest ? list->key : tag;
            longest = LWI_MAX(length, longest);
        }
    }
    return tag;
}

/* ---- Subjects ---- */

typedef struct agreement {
    uint32_t gender;
    bool plural;
} agreement;

/* A word that has a gender in the table takes its number from there too. */
static agreement agreement_of(const lwi_speech *speech, lwi_part part)
{
    const lwi_json_value *word = word_for(speech, part);
    bool plural = word_has_tag(word, lwi_word_of("plural"));
    for (uint32_t gender = 0; gender < LWI_COUNT(genders); gender++) {
        if (word_has_tag(word, lwi_word_of(genders[gender])))
            return (agreement){gender, plural};
    }
    const lwi_traits *traits = &speech->news->subjects[speech->subjects[part]].traits;
    return (agreement){traits->gender, plural || traits->flags & LW_NEWS_PLURAL};
}

/* Whether the subject has been named, and with `alone` nobody else whom a pronoun could mean. */
static bool was_named(const lwi_speech *speech, lwi_part part, bool alone)
{
    agreement own = agreement_of(speech, part);
    bool named = false;
    for (int i = 0; i < LWI_SUBJECT_PARTS; i++) {
        if (!speech->named[i] || speech->subjects[i] == LWI_NOBODY)
            continue;
        agreement other = agreement_of(speech, (lwi_part)i);
        if (speech->subjects[i] == speech->subjects[part])
            named = true;
        else if (alone && i != LWI_PART_PLACE && other.gender == own.gender &&
                 other.plural == own.plural)
            return false;
    }
    return named;
}

/* The place where a person is standing, as far as can be told, or LWI_NOBODY. */
static uint32_t whereabouts(const lw_news *news, uint32_t person)
{
    const lwi_subject *subject = &news->subjects[person];
    if (!lwi_role_travels(subject->traits.role) || !subject->extra)
        return subject->traits.role == LW_NEWS_PLAYER ? LWI_NOBODY : subject->traits.home;
    const lwi_merchant *merchant = subject->extra;
    return merchant->progress == 0 ? lwi_place_at_node(news, merchant->node) : LWI_NOBODY;
}

static bool subject_has_tag(const lwi_speech *speech, lwi_part part, lwi_word tag)
{
    const lw_news *news = speech->news;
    const uint32_t *cast = speech->subjects, subject = cast[part], speaker = cast[LWI_PART_SPEAKER];
    if (subject == LWI_NOBODY)
        return lwi_word_is(tag, "nobody");
    const lwi_subject *record = &news->subjects[subject];
    agreement form = agreement_of(speech, part);
    double liking = speaker == LWI_NOBODY ? 0 : lwi_attitude_to(news, speaker, subject);
    const struct {
        const char *tag;
        bool holds;
    } facts[] = {
        {genders[form.gender], true},
        {"plural", form.plural},
        {"me", subject == speaker},
        {"you", subject == cast[LWI_PART_LISTENER]},
        {"self", part != LWI_PART_A && subject == cast[LWI_PART_A]},
        {"actor", subject == cast[0] || subject == cast[1] || subject == cast[2]},
        {"named", was_named(speech, part, false)},
        {"again", was_named(speech, part, true)},
        {"person", lwi_is_person(record)},
        {"common", record->traits.flags & LW_NEWS_COMMON_NOUN},
        {"nameless", !*record->name},
        {"removed", lwi_is_removed(record)},
        {"here", speaker != LWI_NOBODY && whereabouts(news, speaker) == subject},
        {"friend", liking >= STRONG_FEELING},
        {"enemy", liking <= -STRONG_FEELING},
    };
    for (size_t i = 0; i < LWI_COUNT(facts); i++) {
        if (lwi_word_is(tag, facts[i].tag))
            return facts[i].holds;
    }
    const char *initial = initial_tag(speech, part);
    return word_has_tag(word_for(speech, part), tag) || (initial && lwi_word_is(tag, initial));
}

bool lwi_part_has_tag(const lwi_speech *speech, lwi_part part, lwi_word tag)
{
    if (part < LWI_SUBJECT_PARTS)
        return subject_has_tag(speech, part, tag);
    if (is_number(part))
        return number_has_tag(speech, number_of(speech, part), tag);
    const char *text = typed_text(speech, part);
    return lwi_word_is(tag, *text ? text : "none") || word_has_tag(word_for(speech, part), tag);
}

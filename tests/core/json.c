/* The JSON reader. */
#include "test.h"

#include "core/json.h"
#include "core/maths.h"
#include "core/text.h"

typedef struct thing {
    const char *name;
    double weight, colour[3];
    uint32_t legs, tame, diet;
    const lwi_json_value *parts;
} thing;

static const char *const diets[] = {"grass", "meat", NULL};
static const lwi_json_field fields[] = {
    {"name", LWI_FIELD_TEXT, offsetof(thing, name), .required = true},
    {"weight", LWI_FIELD_DOUBLE, offsetof(thing, weight), .required = false},
    {"colour", LWI_FIELD_DOUBLES, offsetof(thing, colour), .count = 3},
    {"legs", LWI_FIELD_U32, offsetof(thing, legs), .required = false},
    {"tame", LWI_FIELD_FLAG, offsetof(thing, tame), .required = false},
    {"diet", LWI_FIELD_CHOICE, offsetof(thing, diet), .choices = diets},
    {"parts", LWI_FIELD_ARRAY, offsetof(thing, parts), .required = false},
};

static const char wolf[] =
    "// A wolf.\r\n{ \"name\": \"W\\u00f6lf \\ud83d\\udc3a \xc3\xa9\\n\",\r\n"
    "  \"weight\": -4.5e1, /* kg */ \"colour\": [0.5, 1, 0,],\r\n"
    "  \"parts\": [[1, [2]], {}, null], \"legs\": 4, \"tame\": true,\r\n"
    "  \"diet\": \"meat\",\r\n}\r\n";

static void expect_wolf(const char *text, size_t size)
{
    lwi_json json;
    thing got = {0};
    EXPECT_OK(lwi_json_parse(NULL, text, size, &json, &test_error));
    EXPECT_OK(lwi_json_read(&json, json.root, fields, LWI_COUNT(fields), &got));
    EXPECT(strcmp(got.name, "W\xc3\xb6lf \xf0\x9f\x90\xba \xc3\xa9\n") == 0, "%s", got.name);
    EXPECT(got.weight == -45 && got.colour[0] == 0.5 && got.colour[1] == 1);
    EXPECT(got.legs == 4 && got.tame == 1 && got.diet == 1 && got.parts->count == 3);
    const lwi_json_value *second = lwi_json_next(lwi_json_first(got.parts));
    EXPECT(second->kind == LWI_JSON_OBJECT && !lwi_json_first(second));
    EXPECT(lwi_json_next(second)->kind == LWI_JSON_NULL && !lwi_json_next(lwi_json_next(second)));
    EXPECT(lwi_json_find(json.root, "legs")->number == 4 && !lwi_json_find(json.root, "wings"));
    lwi_json_free(&json);
}

TEST(json_reads_alike_in_every_encoding)
{
    expect_wolf(wolf, strlen(wolf));
    expect_wolf(wolf, sizeof wolf);
    char *text = test_alloc(2, sizeof wolf + 2);
    memcpy(text, (char[]){'\xef', '\xbb', '\xbf'}, 3);
    memcpy(text + 3, wolf, sizeof wolf);
    expect_wolf(text, strlen(text));
    for (size_t big = 0; big < 2; big++) {
        size_t size = 2;
        text[big] = '\xff';
        text[!big] = '\xfe';
        for (const char *at = wolf; *at; at++, size += 2) {
            text[size + big] = (char)(*at == '\xc3' ? *++at + 0x40 : *at);
            text[size + !big] = 0;
        }
        expect_wolf(text, size);
    }
}

static lw_status read_thing(const char *text, size_t size)
{
    lwi_json json;
    thing got;
    LWI_TRY(lwi_json_parse(NULL, text, size, &json, &test_error));
    lw_status status = lwi_json_read(&json, json.root, fields, LWI_COUNT(fields), &got);
    lwi_json_free(&json);
    return status;
}

TEST(json_errors_give_the_line_the_column_and_the_cause)
{
    static const struct {
        const char *text, *words;
    } cases[] = {
        {"", "line 1, column 1: expected a value, but the text ends"},
        {"{\r\n \"name\": \"\xc3\xa9\", \"wieght\": 1}",
         "line 2, column 15: unknown key \"wieght\""},
        {"{\"wieght\": 1}", "the nearest is \"weight\""},
        {"{\"name\": \"a\",\n\"name\": \"b\"}", "line 2, column 1: \"name\" is given twice"},
        {"{\"legs\": 4}", "needs \"name\""},
        {"{\"legs\": 4.5}", "column 10: \"legs\" is 4.5; it must be a whole number"},
        {"{\"legs\": -1}", "whole number"},
        {"{\"legs\": \"4\"}", "\"legs\" must be a number, not text"},
        {"{\"weight\": 4,5}", "a point, not a comma"},
        {"{\"weight\": NaN}", "found NaN"},
        {"{\"weight\": 1e999}", "too large"},
        {"{\"colour\": [1,000, 2]}", "no commas"},
        {"{\"colour\": [1, 2]}", "3 numbers, not 2"},
        {"{\"diet\": \"met\"}", "the nearest is \"meat\""},
        {"{\"tame\": True}", "found True"},
        {"{\xe2\x80\x9cname\xe2\x80\x9d: 1}", "straight double quotes"},
        {"{\"name\": \"caf\xe9\"}", "not UTF-8"},
        {"{\"name\": \"C:\\data\"}", "column 13: this escape"},
        {"{\"name\": \"\\ud83d\"}", "this escape"},
        {"{\"name\": \"a\n}", "column 10: this string is not closed"},
        {"{\"name\": \"a\" \"legs\": 1}", "expected a comma or }"},
        {"{\"name\": \"a\",,}", "expected a key"},
        {"{\"name\": \"a\"} x", "expected nothing more"},
        {"{ /* ", "column 3: this comment is never closed"},
        {"[]", "must be an object"},
    };
    for (size_t i = 0; i < LWI_COUNT(cases); i++)
        EXPECT_ERROR(read_thing(cases[i].text, strlen(cases[i].text)), LW_ERROR_ARGUMENT,
                     cases[i].words);
    char *deep = memset(test_alloc(100000, 1), '[', 100000);
    EXPECT_ERROR(read_thing(deep, 100000), LW_ERROR_ARGUMENT, "nested more than");
}

TEST(a_mistake_inside_a_string_is_placed_in_the_file)
{
    const char *text = "[\n  \"a\\u00e9\\n\\\"b?\"]";
    lwi_json json;
    EXPECT_OK(lwi_json_parse(NULL, text, strlen(text), &json, &test_error));
    const lwi_json_value *string = lwi_json_first(json.root);
    lwi_report(&test_error, LW_ERROR_ARGUMENT, "odd");
    lwi_locate_error(&test_error, string->text, strchr(string->text, '?'));
    EXPECT_ERROR(lwi_json_locate(&json, string, LW_ERROR_ARGUMENT), LW_ERROR_ARGUMENT,
                 "line 2, column 16: odd");
    lwi_json_free(&json);
}

TEST(json_that_is_cut_or_spoilt_is_read_or_refused_with_a_place)
{
    for (size_t size = 0; size < strlen(wolf) - 2; size++)
        EXPECT_ERROR(read_thing(wolf, size), LW_ERROR_ARGUMENT, "line ");
    for (uint64_t round = 0; round < 20000; round++) {
        char text[sizeof wolf];
        memcpy(text, wolf, sizeof text);
        for (uint64_t i = 0; i <= round % 3; i++)
            text[lw_random(round, 0, i) % sizeof text] = (char)lw_random(round, 1, i);
        EXPECT(read_thing(text, sizeof text) == LW_OK || test_error.line > 0);
    }
}

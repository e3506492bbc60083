/* Asking someone for news, in sentences. */
#include "realm/life/life.h"

typedef struct asking {
    lw_realm *realm;
    uint64_t speaker, listener;
    uint32_t most;
    const lw_news_phrases *phrases;
} asking;

/* `learner` hears the answer. Gives in `count` the bytes that it needs. */
static lw_status answer(const asking *a, uint64_t learner, char *text, size_t capacity,
                        size_t *count, lw_error *error)
{
    lw_news *news = a->realm->news;
    lw_news_account accounts[LW_REALM_MAX_ANSWERS];
    size_t told = 0, used = 0;
    LWI_TRY(lw_news_ask(news, a->speaker, learner, NULL, accounts, sizeof *accounts,
                        LWI_MIN(a->most, LW_REALM_MAX_ANSWERS), &told, error));
    for (size_t i = 0; i < told; i++) {
        size_t length = 0;
        LWI_TRY(lw_news_say(news, a->phrases, &accounts[i], sizeof *accounts, a->listener, 0,
                            text ? text + used : NULL, capacity - used, &length, error));
        used += length;
        if (text)
            text[used - 1] = '\n';
    }
    *count = used + 1;
    if (text && used == capacity)
        return lwi_fail(error, LW_ERROR_CAPACITY, "text has no room for its terminator");
    if (text)
        text[used] = 0;
    return LW_OK;
}

lw_status lw_realm_ask(lw_realm *realm, uint64_t speaker, uint64_t listener, uint32_t most,
                       const lw_news_phrases *phrases, char *text, size_t capacity, size_t *count,
                       lw_error *error)
{
    LWI_REQUIRE(realm, error);
    if (!phrases && !realm->life->english)
        LWI_TRY(lw_news_phrases_create(realm->context, NULL, 0, &realm->life->english, error));
    asking a = {realm, speaker, listener, most, phrases ? phrases : realm->life->english};
    size_t needed = 0;
    LWI_TRY(answer(&a, 0, NULL, 0, &needed, error));
    if (count)
        *count = needed;
    if (text && capacity < needed)
        return lwi_fail(error, LW_ERROR_CAPACITY, "the answer needs %zu bytes, and text has %zu",
                        needed, capacity);
    return text ? answer(&a, listener, text, capacity, count ? count : &needed, error) : LW_OK;
}

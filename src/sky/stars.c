/* The list of stars, brightest first. */
#include "sky/sky.h"

#include "core/memory.h"
#include "core/random.h"
#include "core/sort.h"

#define WHITE_INDEX 0.65 /* The sun's B-V. */
/* As on Earth: 15 stars reach magnitude 1, and each magnitude has 3.2 times as many. */
#define FIRST_MAGNITUDE_STARS 15.0
#define LOG_GROWTH 1.16
#define DISC_SHARE 0.35  /* Of stars, those that crowd toward the Milky Way. */
#define DISC_SPREAD 0.17 /* Their mean distance from its plane, in radians. */

/* Between the blue and visual bands lies a known step of the spectrum's slope, and a black body's
 * other colours follow nearly in proportion. */
static void star_light(const lwi_star *star, double *lux)
{
    double redness = LWI_MAGNITUDE * (LWI_MIN(star->colour_index, 2.5f) - WHITE_INDEX);
    lux[0] = lwi_exp(0.47 * redness);
    lux[1] = 1;
    lux[2] = lwi_exp(-0.77 * redness);
    double scale =
        LWI_MAGNITUDE_0_LUX * lwi_exp(-LWI_MAGNITUDE * star->magnitude) / lwi_luminance(lux);
    for (int c = 0; c < 3; c++)
        lux[c] *= scale;
}

static lwi_star invent_star(const lw_sky *sky, uint64_t key, uint32_t index)
{
    double rise = 2 * lwi_uniform(key, 0) - 1, latitude = lwi_asin(rise);
    if (lwi_uniform(key, 1) < DISC_SHARE)
        latitude = (rise < 0 ? 1 : -1) * DISC_SPREAD * lwi_log(LWI_MAX(fabs(rise), 1e-3));
    lwi_vec3 in_galaxy = lwi_axes_at(latitude, LWI_TURN * lwi_uniform(key, 2)).y;
    double rank = index + 0.25 + 0.75 * lwi_uniform(key, 3);
    /* Those that an eye sees are mostly hot dwarfs or orange giants. */
    double colour = (lwi_uniform(key, 4) < 0.55 ? -0.2 : 0.7) + 0.5 * lwi_uniform(key, 5) +
                    0.4 * lwi_uniform(key, 6);
    lwi_star star = {.magnitude = lwi_tidy(1 + lwi_log(rank / FIRST_MAGNITUDE_STARS) / LOG_GROWTH),
                     .colour_index = lwi_tidy(colour),
                     .index = index};
    lwi_store_floats(star.direction, lwi_out_of(&sky->galaxy, in_galaxy));
    return star;
}

lw_status lwi_sky_invent_stars(lw_sky *sky, lw_error *error)
{
    sky->stars = lwi_alloc(sky->context, sky->desc.stars, sizeof *sky->stars);
    if (!sky->stars)
        return lwi_fail_memory(error);
    sky->star_count = sky->desc.stars;
    uint64_t key = lwi_key(sky->desc.seed, LWI_SKY_STARS);
    for (uint32_t i = 0; i < sky->star_count; i++)
        sky->stars[i] = invent_star(sky, lwi_draw(key, i), i);
    return LW_OK;
}

lw_status lwi_sky_check_stars(const lw_sky *sky, lw_error *error)
{
    for (uint32_t i = 0; i < sky->star_count; i++) {
        const lwi_star *desc = &sky->stars[i];
        lwi_vec3 direction = {desc->direction[0], desc->direction[1], desc->direction[2]};
        LWI_TRY(
            lwi_check_range("a direction's length", lwi_length(direction), 0.999, 1.001, error));
        LWI_SKY_CHECK(magnitude, i ? sky->stars[i - 1].magnitude : -30, 30);
        LWI_SKY_CHECK(colour_index, -1, 6);
        LWI_SKY_CHECK(index, 0, sky->star_count - 1);
    }
    return LW_OK;
}

static lw_status check_entry(const lw_sky_catalogue_star *desc, lw_error *error)
{
    /* The limits are a float's nearest, which lie just beyond the true ones. */
    LWI_SKY_CHECK(right_ascension, 0, (float)LWI_TURN);
    LWI_SKY_CHECK(declination, (float)(-LWI_PI / 2), (float)(LWI_PI / 2));
    LWI_SKY_CHECK(magnitude, -30, 30);
    LWI_SKY_CHECK(colour_index, -1, 6);
    return LW_OK;
}

lw_status lw_sky_set_stars(lw_sky *sky, const lw_sky_catalogue_star *stars, size_t count,
                           lw_error *error)
{
    LWI_REQUIRE(sky, error);
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_SKY_MAX_STARS, error));
    if (count)
        LWI_REQUIRE(stars, error);
    for (size_t i = 0; i < count; i++)
        if (check_entry(&stars[i], error) != LW_OK)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "star %zu: %s", i,
                            error ? error->message : "");
    lwi_scratch scratch = {.context = sky->context};
    uint64_t *order = lwi_scratch_alloc(&scratch, 2 * count, sizeof *order);
    lwi_star *sorted = lwi_scratch_alloc(&scratch, count, sizeof *sorted);
    if (scratch.failed) {
        lwi_scratch_free(&scratch);
        return lwi_fail_memory(error);
    }
    for (uint32_t i = 0; i < count; i++)
        order[i] = lwi_sort_item(lwi_tidy(stars[i].magnitude), i);
    lwi_sort(order, order + count, count);
    for (size_t i = 0; i < count; i++) {
        const lw_sky_catalogue_star *star = &stars[(uint32_t)order[i]];
        sorted[i] = (lwi_star){.magnitude = lwi_tidy(star->magnitude),
                               .colour_index = lwi_tidy(star->colour_index),
                               .index = (uint32_t)order[i]};
        lwi_store_floats(sorted[i].direction,
                         lwi_axes_at(star->declination, star->right_ascension).y);
    }
    lwi_free(sky->stars);
    sky->stars = lwi_scratch_keep(&scratch, sorted);
    sky->star_count = (uint32_t)count;
    lwi_scratch_free(&scratch);
    return LW_OK;
}

static size_t count_as_bright(const lw_sky *sky, float faintest)
{
    size_t low = 0, high = sky->star_count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (sky->stars[middle].magnitude <= faintest)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* `view` may be NULL. */
static lw_sky_star see_star(const lw_sky *sky, const lwi_sky_view *view, const lwi_star *star)
{
    lw_sky_star seen = {.magnitude = star->magnitude, .index = star->index};
    lwi_vec3 direction = {star->direction[0], star->direction[1], star->direction[2]};
    lwi_rgb passing = {{1, 1, 1}};
    if (view) {
        lwi_vec3 local = lwi_into(&view->in_stars, direction);
        passing = lwi_sky_passing(sky, view, local.y);
        direction = lwi_out_of(&view->in_output, local);
    }
    lwi_store_floats(seen.direction, direction);
    double lux[3] = {0};
    if (passing.c[0] > 0)
        star_light(star, lux);
    for (int c = 0; c < 3; c++)
        seen.light[c] = lwi_tidy(lux[c] * passing.c[c]);
    return seen;
}

lw_status lw_sky_list_stars(const lw_sky *sky, const lw_sky_view_desc *view, double faintest,
                            lw_sky_star *stars, size_t size, size_t capacity, size_t *count,
                            lw_error *error)
{
    lwi_sky_view seen;
    LWI_TRY(lwi_sky_read_view(sky, view, &seen, error));
    if (isnan(faintest))
        return lwi_fail(error, LW_ERROR_ARGUMENT, "faintest is not a number");
    size_t needed = count_as_bright(sky, (float)lwi_clamp(faintest, -100, 100));
    LWI_TRY(lwi_sky_check_list(stars, size, capacity, count, needed, error));
    for (size_t i = 0; stars && i < needed; i++) {
        lw_sky_star star = see_star(sky, view ? &seen : NULL, &sky->stars[i]);
        lwi_record_write((char *)stars + i * size, size, &star, sizeof star);
    }
    return LW_OK;
}

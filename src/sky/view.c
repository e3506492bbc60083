/* How an observer stands among the frames. */
#include "sky/sky.h"

/* From an equator's frame to the ecliptic's, which share the equinox. */
static lwi_axes tilted(double tilt)
{
    double sine = lwi_sin(tilt), cosine = lwi_cos(tilt);
    return (lwi_axes){{cosine, -sine, 0}, {sine, cosine, 0}, {0, 0, 1}};
}

static lwi_axes all_out_of(const lwi_axes *frame, const lwi_axes *axes)
{
    return (lwi_axes){lwi_out_of(frame, axes->x), lwi_out_of(frame, axes->y),
                      lwi_out_of(frame, axes->z)};
}

void lwi_sky_move_view(const lw_sky *sky, lwi_sky_view *view, int64_t time)
{
    view->desc.time = time;
    lwi_attitude attitude =
        sky->desc.earth ? lwi_sky_earth_attitude(sky, time) : lwi_sky_invented_attitude(sky, time);
    double spin = sky->desc.spin;
    lwi_axes local =
        lwi_axes_at(spin * view->desc.latitude, attitude.sidereal + spin * view->desc.longitude);
    local.x = lwi_scale(local.x, spin);
    local.z = lwi_scale(local.z, spin);
    lwi_axes equator = tilted(attitude.tilt), star_equator = tilted(-attitude.star_tilt);
    view->in_ecliptic = all_out_of(&equator, &local);

    double sine = lwi_sin(attitude.precession), cosine = lwi_cos(attitude.precession);
    lwi_axes back = {{cosine, 0, sine}, {0, 1, 0}, {-sine, 0, cosine}};
    lwi_axes then = all_out_of(&back, &view->in_ecliptic);
    view->in_stars = all_out_of(&star_equator, &then);
}

lw_status lwi_sky_read_view(const lw_sky *sky, const lw_sky_view_desc *given, lwi_sky_view *view,
                            lw_error *error)
{
    LWI_REQUIRE(sky, error);
    lw_sky_view_desc *desc = &view->desc;
    lw_sky_view_desc_init(desc, sizeof *desc);
    LWI_TRY(lwi_desc_read(desc, sizeof *desc, given, "lw_sky_view_desc", error));
    LWI_SKY_CHECK(round, 0, 1);
    LWI_TRY(lwi_sky_check_time("time", desc->time, error));
    LWI_SKY_CHECK(latitude, -LWI_PI / 2, LWI_PI / 2);
    LWI_SKY_CHECK(longitude, -LWI_MAX_LONGITUDE, LWI_MAX_LONGITUDE);
    LWI_SKY_CHECK(height, 0, 1e9);
    LWI_SKY_CHECK(cloud, 0, 1);
    LWI_SKY_CHECK(cloud_depth, 0, 1000);
    view->in_output = desc->round ? lwi_axes_at(desc->latitude, desc->longitude) : LWI_PLAIN_AXES;
    view->height = desc->height / 1000;
    view->horizon = lwi_sky_air_horizon(view->height);
    view->veil = desc->cloud * (1 - lwi_exp(-desc->cloud_depth));
    lwi_sky_move_view(sky, view, desc->time);
    return LW_OK;
}

lwi_rgb lwi_sky_passing(const lw_sky *sky, const lwi_sky_view *view, double rise)
{
    lwi_rgb beam = lwi_sky_air_beam(&sky->air, view->height, rise);
    for (int c = 0; c < 3; c++)
        beam.c[c] = rise < view->horizon ? 0 : lwi_tidy(beam.c[c] * (1 - view->veil));
    return beam;
}

lw_status lwi_sky_check_directions(const float *directions, size_t count, const float *colours,
                                   lw_error *error)
{
    if (count == 0)
        return LW_OK;
    LWI_REQUIRE(directions, error);
    LWI_REQUIRE(colours, error);
    for (size_t i = 0; i < count; i++) {
        const float *at = directions + 3 * i;
        double reach = fabs((double)at[0]) + fabs((double)at[1]) + fabs((double)at[2]);
        if (!(reach > 1e-30 && reach < INFINITY))
            return lwi_fail(error, LW_ERROR_ARGUMENT, "direction %zu is zero or not finite", i);
    }
    return LW_OK;
}

void lw_sky_view_desc_init(lw_sky_view_desc *desc, size_t size)
{
    const lw_sky_view_desc defaults = {.cloud_depth = 15};
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* libworld sky: the sun, moons, planets and stars, the light that they give, and the weather.
 *
 * There are two handles, and either is useful alone. An lw_sky is Earth's heavens or an invented
 * planet's. An lw_sky_weather turns a place's climate into its weather. Neither is stepped: every
 * answer is a function of place and time, so times may be asked in any order. Queries run on the
 * calling thread and allocate nothing.
 *
 * Times are game microseconds on core's calendar, whose midnight is that of longitude 0.
 * Vectors are x east, y up and z south on a flat map. On a planet they are in its frame: +Y is
 * north, and latitude 0, longitude 0 is +Z, where east is +X.
 *
 * Colours are linear red, green and blue with sRGB's primaries: lux for light that falls on a
 * surface, and cd/m^2 for the sky's glow. Noon is 10^8 times a dark night, so the host exposes. */
#ifndef LW_SKY_H
#define LW_SKY_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The heavens ---- */

typedef struct lw_sky lw_sky;

#define LW_SKY_MAX_ORBITS 32 /**< Moons and planets together. */
#define LW_SKY_MAX_STARS 4194304
#define LW_SKY_MAX_CSV_BYTES 268435456

enum {
    LW_SKY_SUN = 0,
    LW_SKY_MOON = 1,
    LW_SKY_PLANET = 2
};

/** A moon of an invented planet, or another planet of its sun. Angles are radians, from -2 pi to
 * 2 pi, and count from where the sun stands at the March equinox. The defaults are the Moon's. */
typedef struct lw_sky_orbit_desc {
    uint32_t size;
    uint32_t kind;  /**< LW_SKY_MOON, the default, or LW_SKY_PLANET. */
    int64_t period; /**< Against the stars: from a second to LW_MAX_TIME; default 27.32 days. */
    /** A moon's semi-major axis in metres, up to 10^11, which must keep it clear of the ground;
     * default 384,400,000. A planet's follows from its period. */
    double distance;
    double radius;       /**< Metres, from 1 to 10^9; default 1,737,400. */
    double eccentricity; /**< From 0 to 0.9; default 0.055. */
    double inclination;  /**< To the home planet's orbit; default 0.09. */
    double node;         /**< The ascending node's longitude; default 0. */
    double periapsis;    /**< Its longitude; default 0. */
    double longitude;    /**< The mean longitude at time 0; default 0. */
    float albedo;        /**< Geometric, from 0.001 to 1; default 0.12. */
    float colour[3];     /**< Multiplies it: from 0.01 to 2; default 1.12, 0.98, 0.82. */
} lw_sky_orbit_desc;

/** `tilt`, `spin` and `sunlight` mean what they do in lw_planet_desc, and the seasons fall in the
 * same months, so the same values give the sun that made that planet's climate. */
typedef struct lw_sky_desc {
    uint32_t size;
    /** 1 for Earth's real sun, moon and five planets; the fields from `day_length` on are then
     * unused. Default 0: an invented planet. */
    uint32_t earth;
    uint64_t seed; /**< For what is invented; default 0. */
    /** On Earth, the Julian day (UT) at time 0: from 0 to 10^7; default 2,451,544.5, which begins
     * the year 2000. */
    double julian_day;
    double air;           /**< Its amount beside Earth's, from 0 to 4; default 1. */
    double haze;          /**< Dust beside a clear day's, from 0 to 10; default 1. */
    uint32_t stars;       /**< Made from the seed: up to LW_SKY_MAX_STARS; default 9,000. */
    uint32_t reserved;    /**< 0. */
    int64_t day_length;   /**< As in lw_calendar_desc, with the same defaults. */
    int64_t year_length;  /**< Likewise. */
    double radius;        /**< Metres, from 100 to 10^9; default 6,371,000. */
    double tilt;          /**< Radians, from 0 to pi / 2; default 0.409. */
    double sunlight;      /**< Beside Earth's, from 0.1 to 3; default 1. */
    double eccentricity;  /**< From 0, the default, to 0.9. */
    double perihelion;    /**< The share of the year gone by then, from 0, the default, to 1. */
    int32_t spin;         /**< 1, the default, if the sun rises in the east; -1 in the west. */
    uint32_t moons;       /**< Made from the seed; default 1. */
    uint32_t planets;     /**< Likewise; default 5. */
    uint32_t orbit_count; /**< Of `orbits`; default 0. */
    /** The host's own moons and planets, besides those. The stride is the first one's `size`, and
     * they are copied. Default NULL. */
    const lw_sky_orbit_desc *orbits;
    const void *reserved_pointer; /**< NULL. */
} lw_sky_desc;

LW_API void lw_sky_orbit_desc_init(lw_sky_orbit_desc *desc, size_t size);
LW_API void lw_sky_desc_init(lw_sky_desc *desc, size_t size);

LW_API lw_status lw_sky_create(lw_context *context, const lw_sky_desc *desc, lw_sky **sky,
                               lw_error *error);

LW_API void lw_sky_destroy(lw_sky *sky);

/** The save holds the orbits and the stars. */
LW_API lw_status lw_sky_save(const lw_sky *sky, lw_archive *archive, const char *name,
                             lw_error *error);

LW_API lw_status lw_sky_load(lw_context *context, const lw_archive *archive, const char *name,
                             lw_sky **sky, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_sky_hash(const lw_sky *sky);

/** Who looks at the sky. */
typedef struct lw_sky_view_desc {
    uint32_t size;
    /** 1 for vectors in the planet's frame. Default 0: x east, y up and z south. */
    uint32_t round;
    int64_t time;      /**< Default 0. */
    double latitude;   /**< Radians, from -pi / 2 to pi / 2; default 0. */
    double longitude;  /**< Radians east, from -1000 to 1000; default 0. */
    double height;     /**< Metres above the sea, from 0, the default, to 10^9. */
    float cloud;       /**< The share of the sky that is covered, from 0, the default, to 1. */
    float cloud_depth; /**< That cloud's optical depth, from 0 to 1000; default 15. */
} lw_sky_view_desc;

LW_API void lw_sky_view_desc_init(lw_sky_view_desc *desc, size_t size);

typedef struct lw_sky_body {
    uint32_t kind;        /**< LW_SKY_SUN, LW_SKY_MOON or LW_SKY_PLANET. */
    float magnitude;      /**< Above the air. */
    double direction[3];  /**< Toward it, of length 1, without refraction. */
    double altitude;      /**< Radians, likewise. */
    double azimuth;       /**< Radians from north through east, from 0 up to 2 pi. */
    double distance;      /**< Metres. */
    float refraction;     /**< Radians by which the air seems to lift it. */
    float angular_radius; /**< Radians. */
    float lit_fraction;   /**< Of its disc, from 0 to 1. */
    float phase;          /**< For a moon, 0 is new, 0.25 first quarter and 0.5 full. */
    float sunward[3];     /**< From it to the sun, of length 1: shade a sphere with this. */
    float light[3];       /**< Lux on a surface that faces it, after eclipse, air and cloud. */
} lw_sky_body;

/** Copies out the sun, then the moons, then the planets, each `size` bytes long, whether they are
 * up or not. Earth's are the sun, the moon, Mercury, Venus, Mars, Jupiter and Saturn. */
LW_API lw_status lw_sky_list_bodies(const lw_sky *sky, const lw_sky_view_desc *view,
                                    lw_sky_body *bodies, size_t size, size_t capacity,
                                    size_t *count, lw_error *error);

/** The sun's day at a place, from one local mean midnight to the next. */
typedef struct lw_sky_daylight {
    /** When the sun's top edge is seen to cross the horizon; LW_SKY_NEVER if it does not. */
    int64_t sunrise, sunset;
    int64_t length; /**< Of the time for which it is up: 0 in polar night. */
} lw_sky_daylight;

#define LW_SKY_NEVER 9223372036854775807

/** Fills `daylight`, which is `size` bytes long, for the day that holds the view's time. */
LW_API lw_status lw_sky_get_daylight(const lw_sky *sky, const lw_sky_view_desc *view,
                                     lw_sky_daylight *daylight, size_t size, lw_error *error);

/* ---- Light ---- */

/** All that lights a frame. */
typedef struct lw_sky_light {
    float sun_direction[3];
    float sun[3];            /**< Lux on a surface that faces it. */
    float moon_direction[3]; /**< Of the moon that gives most light; 0 if there is no moon. */
    float moon[3];
    float ambient[3]; /**< Lux on level ground from all the rest of the sky. */
    float zenith[3];  /**< cd/m^2. */
    float horizon[3]; /**< cd/m^2, the mean all round: the colour of distance and of fog. */
    float faintest;   /**< The magnitude of the faintest star that an eye sees overhead. */
    /** Turns the stars' frame into the view's: three columns, the images of x, y and z. */
    float star_matrix[9];
    float reserved;
} lw_sky_light;

/** Fills `light`, which is `size` bytes long. */
LW_API lw_status lw_sky_get_light(const lw_sky *sky, const lw_sky_view_desc *view,
                                  lw_sky_light *light, size_t size, lw_error *error);

/** The sky's glow in `count` directions: scattered sunlight and moonlight, and the night's own
 * glow, without any disc, star or the Milky Way. Below the horizon it is the horizon's. A call has
 * a fixed cost like that of lw_sky_get_light(), so ask for many at once.
 *
 * @param directions  x, y, z for each, of any length but 0.
 * @param colours     Room for three floats each, in cd/m^2.
 */
LW_API lw_status lw_sky_colours(const lw_sky *sky, const lw_sky_view_desc *view,
                                const float *directions, size_t count, float *colours,
                                lw_error *error);

/* ---- Stars ----
 *
 * In the stars' frame +Y is declination 90 degrees, +Z is right ascension 0, and +X is 6 hours. On
 * Earth that is the frame of J2000. A NULL view gives that frame, above the air, for a host that
 * uploads the stars once and turns them by `star_matrix`. */

typedef struct lw_sky_star {
    float direction[3]; /**< Of length 1. */
    float magnitude;    /**< Above the air. */
    float light[3];     /**< Lux, after air and cloud; 0 below the horizon. */
    uint32_t index;     /**< Its place in the catalogue as that was given, from 0. */
} lw_sky_star;

/** Copies out the stars of magnitude `faintest` or less, brightest first, each `size` bytes. */
LW_API lw_status lw_sky_list_stars(const lw_sky *sky, const lw_sky_view_desc *view, double faintest,
                                   lw_sky_star *stars, size_t size, size_t capacity, size_t *count,
                                   lw_error *error);

/** The Milky Way's glow, to add to lw_sky_colours(), whose arguments it shares. */
LW_API lw_status lw_sky_milky_way(const lw_sky *sky, const lw_sky_view_desc *view,
                                  const float *directions, size_t count, float *colours,
                                  lw_error *error);

/** A line of a catalogue. This record is final. */
typedef struct lw_sky_catalogue_star {
    float right_ascension; /**< Radians, from 0 to 2 pi. */
    float declination;     /**< Radians, from -pi / 2 to pi / 2. */
    float magnitude;       /**< From -30 to 30. */
    float colour_index;    /**< B-V, from -1 to 6; about 0.6 is white. */
} lw_sky_catalogue_star;

/** Replaces the stars with a copy of these, which may be in any order. */
LW_API lw_status lw_sky_set_stars(lw_sky *sky, const lw_sky_catalogue_star *stars, size_t count,
                                  lw_error *error);

/** Likewise from `size` bytes of CSV, whose header names the columns `declination_deg`,
 * `right_ascension_hours` or `right_ascension_deg`, `magnitude`, and `colour_index` if it has one.
 * Other columns are ignored. */
LW_API lw_status lw_sky_read_stars_csv(lw_sky *sky, const char *text, size_t size, lw_error *error);

/* ---- Weather ---- */

typedef struct lw_sky_weather lw_sky_weather;

#define LW_SKY_MONTHS 12
#define LW_SKY_MAX_COORDINATE 1e12 /**< Metres, either way. */
#define LW_SKY_MAX_FORCINGS 1024
#define LW_SKY_MAX_MAP_SIDE 8192

typedef struct lw_sky_weather_desc {
    uint32_t size;
    /** 1 on a planet whose centre is the origin. Default 0: a flat map. */
    uint32_t round;
    uint64_t seed;       /**< Default 0. */
    int64_t day_length;  /**< As in lw_calendar_desc, with the same defaults. */
    int64_t year_length; /**< Likewise. */
    double radius;       /**< A planet's, in metres: from 100 to 10^9; default 6,371,000. */
    /** Metres after which a flat map repeats along X, from 1 to 10^12, and over which it runs from
     * longitude -pi to pi. The default, 0, is never. */
    double wrap_x;
    /** Of any other flat map, for its time of day: radians, from -1000 to 1000; default 0. */
    double longitude;
    /** Multiplies the size and pace of showers, fronts and droughts, so that a small world can have
     * several at once: from 10^-6 to 100; default 1, Earth's. */
    double scale;
    /** Multiplies how much years differ: from 0 to 3; default 1. */
    double variability;
    int32_t spin;      /**< As in lw_sky_desc. */
    uint32_t reserved; /**< 0. */
} lw_sky_weather_desc;

LW_API void lw_sky_weather_desc_init(lw_sky_weather_desc *desc, size_t size);

LW_API lw_status lw_sky_weather_create(lw_context *context, const lw_sky_weather_desc *desc,
                                       lw_sky_weather **weather, lw_error *error);

LW_API void lw_sky_weather_destroy(lw_sky_weather *weather);

/** The save holds the description and the forcings. */
LW_API lw_status lw_sky_weather_save(const lw_sky_weather *weather, lw_archive *archive,
                                     const char *name, lw_error *error);

LW_API lw_status lw_sky_weather_load(lw_context *context, const lw_archive *archive,
                                     const char *name, lw_sky_weather **weather, lw_error *error);

/** A hash of all that a save holds; 0 for NULL. */
LW_API uint64_t lw_sky_weather_hash(const lw_sky_weather *weather);

/** A place and its climate, as a planet's layers `temperature_MM`, `rainfall_MM`,
 * `wind_east` and `wind_north` give it. The weather is as smooth in space as the climate
 * is, so interpolate those for a viewer that moves. Months are a twelve-month calendar's.
 * The default climate is temperate. */
typedef struct lw_sky_climate_desc {
    uint32_t size;
    uint32_t reserved;  /**< 0. */
    double position[3]; /**< Metres; default 0. Its height is ignored. */
    /** Each month's mean in degrees C, from -250 to 250; by default temperate. */
    float temperature[12];
    float rainfall[12]; /**< mm in a twelfth of one of Earth's years, from 0 to 10^6; likewise. */
    float wind_east, wind_north; /**< The year's mean in m/s, from -200 to 200; default 3 and 0. */
} lw_sky_climate_desc;

LW_API void lw_sky_climate_desc_init(lw_sky_climate_desc *desc, size_t size);

/** The cloud layers. */
enum {
    LW_SKY_HIGH = 0, /**< Cirrus. */
    LW_SKY_LOW = 1,  /**< Cumulus and rain cloud. */
    LW_SKY_MIST = 2  /**< Among the trees. */
};

/** The weather at a moment. */
typedef struct lw_sky_weather_sample {
    float temperature;    /**< Degrees C. */
    float rain;           /**< mm of water an hour, snow included. Drizzle is 0.3, a downpour 20. */
    float snow;           /**< The share of that which falls as snow, from 0 to 1. */
    float thunder;        /**< Strikes a minute within earshot, from 0 to 10. */
    float visibility;     /**< Metres, through haze, mist, rain and snow. */
    float wetness;        /**< This season's rain over the climate's; below 0.6 is a drought. */
    float wind[3];        /**< m/s, with its gusts. */
    float steady_wind[3]; /**< m/s, without them. */
    float fall[3];        /**< The velocity of drops or flakes, in m/s. */
    float cloud;          /**< With the next, all layers as one, for lw_sky_view_desc. */
    float cloud_depth;
    float cover[3];  /**< The share of the sky that each layer covers, from 0 to 1. */
    float height[3]; /**< Of each layer, in metres above the ground. */
    float drift[9];  /**< Each layer's velocity as x, y, z, in m/s. */
} lw_sky_weather_sample;

/** The weather at `count` places, whose stride is the first one's `size`. Each sample is `size`
 * bytes long. */
LW_API lw_status lw_sky_weather_samples(const lw_sky_weather *weather,
                                        const lw_sky_climate_desc *climates, size_t count,
                                        int64_t time, lw_sky_weather_sample *samples, size_t size,
                                        lw_error *error);

/** A day's totals and means, which are those of its moments. */
typedef struct lw_sky_weather_day {
    float rain;             /**< mm of water, snow included. */
    float snow;             /**< mm of that water which fell as snow. */
    float temperature;      /**< The mean, in degrees C. */
    float coldest, warmest; /**< Degrees C. */
    float wetness;          /**< The mean. */
} lw_sky_weather_day;

/** Likewise, for the calendar's day that holds `time`. */
LW_API lw_status lw_sky_weather_days(const lw_sky_weather *weather,
                                     const lw_sky_climate_desc *climates, size_t count,
                                     int64_t time, lw_sky_weather_day *days, size_t size,
                                     lw_error *error);

/** One layer's clouds over a level square that is centred on a place: 0 where the sky is clear, up
 * to 1 in the thick of a cloud. Rows run from north to south, and each from west to east. Between
 * calls a host can slide the map by the layer's `drift`.
 *
 * @param width  Of the square, in metres: from 1 to 10^7.
 * @param side   Samples along it, each at its cell's centre: from 1 to LW_SKY_MAX_MAP_SIDE.
 * @param map    Room for side x side.
 */
LW_API lw_status lw_sky_weather_cloud_map(const lw_sky_weather *weather,
                                          const lw_sky_climate_desc *climate, int64_t time,
                                          uint32_t layer, double width, uint32_t side, float *map,
                                          lw_error *error);

/** Lightning. This record is final. */
typedef struct lw_sky_strike {
    int64_t time;
    double position[3]; /**< At y = 0, or at the planet's radius. */
} lw_sky_strike;

/** Copies out, in order, the strikes within 14 km of a place from `from` up to `to`, which is at
 * most 24 hours later. Places with the same climate see the same strikes. */
LW_API lw_status lw_sky_weather_list_strikes(const lw_sky_weather *weather,
                                             const lw_sky_climate_desc *climate, int64_t from,
                                             int64_t to, lw_sky_strike *strikes, size_t capacity,
                                             size_t *count, lw_error *error);

/* ---- Forcing ---- */

/** Bits for a forcing's `flags`: the values that it sets. */
enum {
    LW_SKY_FORCE_RAIN = 1,
    LW_SKY_FORCE_CLOUD = 2,
    LW_SKY_FORCE_MIST = 4,
    LW_SKY_FORCE_WIND = 8,
    LW_SKY_FORCE_THUNDER = 16,
    LW_SKY_FORCE_TEMPERATURE = 32
};

/** The host's will over a round region for a time. The defaults change nothing. Where forcings
 * overlap, each acts on what the earlier ones left. Rain always brings its cloud, and clearing
 * the cloud stops the rain. */
typedef struct lw_sky_forcing_desc {
    uint32_t size;
    uint32_t flags;   /**< LW_SKY_FORCE_ bits; default 0. */
    uint64_t key;     /**< The host's own; default 0. */
    int64_t start;    /**< When it begins to ease in; default 0. */
    int64_t end;      /**< When it begins to ease out, not before `start`; default LW_MAX_TIME. */
    int64_t ease;     /**< How long each takes: from 1 to LW_MAX_TIME; default 10 minutes. */
    double centre[3]; /**< Metres; default 0. */
    /** Metres within which it has its full strength, up to 10^13, the default: everywhere. On a
     * planet they are measured along the ground. */
    double radius;
    double edge;       /**< Metres more over which it fades: from 1 to 10^13; default 10,000. */
    float rain_factor; /**< Multiplies the rain: from 0 to 100; default 1. A drought is 0.2. */
    float warming;     /**< Kelvins added: from -100 to 100; default 0. */
    /* Each of these counts only with its flag. */
    float rain;  /**< mm an hour, from 0 to 1000; default 0. */
    float cloud; /**< The cover of the high and low layers, from 0 to 1; default 0. */
    float mist;  /**< From 0 to 1, which is thick fog; default 0. */
    float wind_east, wind_north; /**< m/s, from -200 to 200; default 0. */
    float thunder;               /**< Strikes a minute, from 0 to 10; default 0. */
    float temperature;           /**< Degrees C, from -250 to 250; default 0. */
    uint32_t reserved;           /**< 0. */
} lw_sky_forcing_desc;

LW_API void lw_sky_forcing_desc_init(lw_sky_forcing_desc *desc, size_t size);

/** Adds a forcing. Its `id`, which may be NULL, survives a save. */
LW_API lw_status lw_sky_weather_add_forcing(lw_sky_weather *weather,
                                            const lw_sky_forcing_desc *desc, uint64_t *id,
                                            lw_error *error);

/** Has a forcing begin to ease out at `time`, unless it does sooner. */
LW_API lw_status lw_sky_weather_end_forcing(lw_sky_weather *weather, uint64_t id, int64_t time,
                                            lw_error *error);

/** Forgets a forcing, as if it had never been. One that has ended is kept until this is called. */
LW_API lw_status lw_sky_weather_remove_forcing(lw_sky_weather *weather, uint64_t id,
                                               lw_error *error);

/** Copies out the forcings' ids, oldest first. */
LW_API lw_status lw_sky_weather_list_forcings(const lw_sky_weather *weather, uint64_t *ids,
                                              size_t capacity, size_t *count);

/** Fills `desc`, which is `size` bytes long. */
LW_API lw_status lw_sky_weather_get_forcing(const lw_sky_weather *weather, uint64_t id,
                                            lw_sky_forcing_desc *desc, size_t size);

#ifdef __cplusplus
}
#endif

#endif

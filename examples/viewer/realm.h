/* The world that is shown, and its geometry, be it round or flat. */
#ifndef VIEWER_REALM_H
#define VIEWER_REALM_H

#include "settings.h"

typedef struct realm {
    lw_context *context;
    lw_realm *handle;
    lw_realm_modules has;
    lw_realm_info info;
    LIST(lw_realm_town) towns; /**< As they were at the start. */
} realm;

/** The directions at a place. */
typedef struct compass {
    vec east, north, up;
} compass;

/** Makes or loads it. */
void realm_open(realm *r, const settings *s);
void realm_save(const realm *r, const char *path);
void realm_close(realm *r);
void realm_advance(realm *r, int64_t span);

compass realm_compass(const realm *r, vec position);
double realm_altitude(const realm *r, vec position);

/** The position at that altitude, straight above or below. */
vec realm_lift(const realm *r, vec position, double altitude);

/** The same on the terrain as it was before any edit, or on its water. */
vec realm_surface(const realm *r, vec position);

/** The hour by the mean sun there, from 0 up to 24, however long the day is. */
double realm_hour(const realm *r, vec position);

/** Goes on until it is next that hour there. */
void realm_advance_to_hour(realm *r, vec position, double hour);

/** Of length 1: radians clockwise from north, and above the horizon. */
vec compass_direction(compass c, double heading, double pitch);

#endif

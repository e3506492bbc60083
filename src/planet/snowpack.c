/* A month's days scatter about its mean, so snow falls and melts gradually on both sides of
 * freezing (Reeh 1991). */
#include "planet/snowpack.h"

#include "core/maths.h"

/* K from a month's mean within which its days lie. */
#define SCATTER 6.0f

/* Millimetres of water that melt in a month for each degree above freezing: 3.5 a day. */
#define MELT 106.0f

/* Millimetres of water at which snow hides the ground. */
#define FULL_COVER 15.0f

/* Snow that melts away at all leaves the ground bare for a moment. */
#define MOST_SEASONAL_COVER 0.99f

float lwi_snowpack(const float temperature[LW_MONTHS], const float rain[LW_MONTHS],
                   float released[LW_MONTHS])
{
    float snow[LW_MONTHS], melt[LW_MONTHS], all_snow = 0, all_melt = 0;
    for (int month = 0; month < LW_MONTHS; month++) {
        float mild = lwi_clampf(0.5f + temperature[month] / (2 * SCATTER), 0, 1);
        snow[month] = rain[month] * (1 - mild);
        melt[month] = MELT * LWI_MAX(temperature[month], SCATTER * mild * mild);
        released[month] = rain[month] - snow[month];
        all_snow += snow[month];
        all_melt += melt[month];
    }
    if (all_snow >= all_melt) {
        /* The rest leaves as ice, evenly. */
        for (int month = 0; month < LW_MONTHS; month++)
            released[month] += melt[month] + (all_snow - all_melt) / LW_MONTHS;
        return 1;
    }
    if (all_snow == 0)
        return 0;

    /* The pack is gone at some time in the first year, so the second is like every other. */
    float pack = 0, cover = 0;
    for (int month = 0; month < LW_MONTHS; month++)
        pack = LWI_MAX(pack + snow[month] - melt[month], 0);
    for (int month = 0; month < LW_MONTHS; month++) {
        float melted = LWI_MIN(pack + snow[month], melt[month]), before = pack;
        pack = pack + snow[month] - melted;
        released[month] += melted;
        cover += 0.5f * (LWI_MIN(before, FULL_COVER) + LWI_MIN(pack, FULL_COVER));
    }
    return LWI_MIN(cover / (FULL_COVER * LW_MONTHS), MOST_SEASONAL_COVER);
}

/* Reading the climate's months. */
#include "planet/seasons.h"

#include "planet/runoff.h"

/* Millimetres that count as no rain, which keeps what follows far from denormal. */
#define TRACE 1e-6f

lw_status lwi_seasons_read(const lwi_stage *stage, lwi_seasons *seasons)
{
    const float most = LWI_MAX_TEMPERATURE;
    LWI_TRY(lwi_stage_input(stage, "rainfall", 0, LWI_MAX_RAIN, &seasons->year_rain));
    LWI_TRY(lwi_stage_optional(stage, "temperature", -most, most, &seasons->year_temperature));
    LWI_TRY(lwi_stage_months(stage, "rainfall", 0, LWI_MAX_RAIN, seasons->rain));
    return lwi_stage_months(stage, "temperature", -most, most, seasons->temperature);
}

void lwi_seasons_of(const lwi_seasons *seasons, uint32_t cell, float temperature[LW_MONTHS],
                    float rain[LW_MONTHS])
{
    float warmth = 0, total = 0;
    for (int month = 0; month < LW_MONTHS; month++) {
        temperature[month] = seasons->temperature[0] ? seasons->temperature[month][cell] : 0;
        rain[month] = LWI_MAX(seasons->rain[0] ? seasons->rain[month][cell] : 0, TRACE);
        warmth += temperature[month];
        total += rain[month];
    }
    float shift = seasons->year_temperature[cell] - warmth / LW_MONTHS;
    float scale = LWI_MAX(seasons->year_rain[cell], TRACE) / total;
    for (int month = 0; month < LW_MONTHS; month++) {
        temperature[month] += shift;
        rain[month] *= scale;
    }
}

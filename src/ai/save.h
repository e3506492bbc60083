/* What saving a population and loading it agree on. */
#ifndef LWI_AI_SAVE_H
#define LWI_AI_SAVE_H

#include "ai/population.h"

#define LWI_AI_SAVE_TAG "SOUL"
#define LWI_AI_SAVE_VERSION 1

/* What a save begins with. */
typedef struct lwi_ai_heading {
    uint64_t seed, ticks;
    int64_t time, tick, day_length;
    double wrap_x, wrap_z;
    uint32_t period, history, quiet, travels;
} lwi_ai_heading;

#endif

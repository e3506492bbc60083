/* Fixed steps, which fall on the multiples of their length. */
#ifndef LWI_TRAFFIC_TICKS_H
#define LWI_TRAFFIC_TICKS_H

#include "core/error.h"

#define LWI_SECOND 1000000 /* Microseconds. */

/* The last tick at or before a time. */
static inline int64_t lwi_tick_at(int64_t time, int64_t step)
{
    return time / step - (time % step < 0);
}

#endif

/* A clock for time budgets. No result may depend on it. */
#ifndef LWI_CLOCK_H
#define LWI_CLOCK_H

/* Seconds since some moment. It never runs backward. */
double lwi_clock_seconds(void);

#endif

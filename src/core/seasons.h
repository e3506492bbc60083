/* What the climate and the sky must agree on, for a planet's seasons to follow its sun. */
#ifndef LWI_SEASONS_H
#define LWI_SEASONS_H

/* The share of the year that has gone when the north's spring starts. */
#define LWI_EQUINOX 0.219

#endif

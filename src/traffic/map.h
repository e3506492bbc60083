/* What a population may know of its traffic, beyond the public calls. */
#ifndef LWI_TRAFFIC_MAP_H
#define LWI_TRAFFIC_MAP_H

#include <world/ai.h>

const lw_roads_desc *lwi_traffic_map(const lw_traffic *traffic);

#endif

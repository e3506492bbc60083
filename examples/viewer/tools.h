/* What a visitor can do to the ground and the weather. */
#ifndef VIEWER_TOOLS_H
#define VIEWER_TOOLS_H

#include "realm.h"

/** Each names its tools or weathers in order, as value_choice() takes them. */
#define TOOL_NAMES "dig|build|blast|pour|house"
#define WEATHER_NAMES "natural|clear|fair|rain|storm|snow|fog"

typedef enum tool {
    TOOL_DIG,
    TOOL_BUILD,
    TOOL_BLAST,
    TOOL_POUR,
    TOOL_HOUSE
} tool;

enum {
    WEATHER_COUNT = 7
};

/** Uses a tool where a ray meets the ground. False if it meets none within reach. */
bool tool_use(const realm *r, tool which, vec from, vec direction);

/** Replaces the forcing whose id is in `forcing`, if there is one, by that of another weather. */
void weather_force(const realm *r, uint32_t weather, uint64_t *forcing);

#endif

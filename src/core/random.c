/* The public face of the hashing random numbers. */
#include "core/random.h"

#include <world/core.h>

uint64_t lw_random(uint64_t seed, uint64_t purpose, uint64_t index)
{
    return lwi_draw(lwi_key(seed, purpose), index);
}

/* The library's version. */
#include <world/core.h>

const char *lw_version(void)
{
    return LWI_VERSION;
}

uint32_t lw_generator_revision(void)
{
    return 1;
}

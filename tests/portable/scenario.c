/* The list of scenarios, with what they share. */
#include "scenario.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

const scenario scenarios[] = {
    {"core", scenario_core},
    {"noise", scenario_noise},
    {"splat", scenario_splat},
    {"formula", scenario_formula},
    {"surface", scenario_surface},
    {"planet", scenario_planet},
    {"land", scenario_land},
    {"terrain", scenario_terrain},
    {"features", scenario_features},
    {"voxel", scenario_voxel},
    {"tiles", scenario_tiles},
    {"tree", scenario_tree},
    {"edits", scenario_edits},
    {"fluids", scenario_fluids},
    {"queries", scenario_queries},
    {"flora", scenario_flora},
    {"stream", scenario_stream},
    {"structure", scenario_structure},
    {"roads", scenario_roads},
    {"circuit", scenario_circuit},
    {"ai", scenario_ai},
    {"traffic", scenario_traffic},
    {"flock", scenario_flock},
    {"automaton", scenario_automaton},
    {"settlement", scenario_settlement},
    {"sky", scenario_sky},
    {"news", scenario_news},
    {"realm", scenario_realm},
    {NULL, NULL},
};

/* FNV-1a, so that the check does not rest on the library's own hash. */
void scenario_fold(uint64_t *hash, const void *bytes, size_t size)
{
    const unsigned char *at = bytes;
    uint64_t folded = *hash;
    for (size_t i = 0; i < size; i++)
        folded = (folded ^ at[i]) * 0x100000001b3u;
    *hash = folded;
}

int scenario_flush_to_zero(void)
{
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(control | 1 << 24));
#endif
    volatile float smallest = 0x1p-126f;
    return smallest / 2 == 0;
}

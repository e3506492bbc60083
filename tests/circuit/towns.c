#include "towns.h"

#define HOME_TYPES 3

static const char *const types[] = {"lower class home",
                                    "middle class home",
                                    "upper class home",
                                    "farm",
                                    "warehouse",
                                    "mill",
                                    "mine",
                                    "steel mill",
                                    "factory",
                                    "grocery",
                                    "shop",
                                    "restaurant",
                                    "police station",
                                    "park",
                                    "school",
                                    "hospital",
                                    "museum"};

static double chance(const town_plan *plan, uint64_t purpose, uint64_t index)
{
    return (double)(lw_random(plan->seed, purpose, index) >> 11) * 0x1p-53;
}

static double size_of(const town_plan *plan, uint32_t type)
{
    double error = 2 * chance(plan, 99, type) - 1, excess = plan->roughness - 1;
    if (type < HOME_TYPES || excess <= 0)
        return plan->people / 1000;
    return plan->people / 1000 * (error > 0 ? 1 + error * excess : 1 / (1 - error * excess));
}

lw_status town_found(lw_circuit *circuit, const town_plan *plan, uint64_t *city, lw_error *error)
{
    lw_circuit_block_desc desc;
    lw_circuit_block_desc_init(&desc, sizeof desc);
    desc.type = "city";
    desc.parent = plan->world;
    desc.position[0] = plan->x;
    desc.position[2] = plan->z;
    lw_status status = lw_circuit_add_blocks(circuit, &desc, 1, city, error);
    for (uint32_t t = 0; status == LW_OK && t < sizeof types / sizeof *types; t++) {
        uint32_t count = t < HOME_TYPES ? plan->homes : plan->copies;
        desc.type = types[t];
        desc.parent = *city;
        desc.scale = size_of(plan, t) / count;
        desc.filled = t < HOME_TYPES ? 0.87 : 1;
        for (uint32_t i = 0; status == LW_OK && i < count; i++) {
            desc.position[0] = plan->x + (chance(plan, t, 2 * i) - 0.5) * plan->width;
            desc.position[2] = plan->z + (chance(plan, t, 2 * i + 1) - 0.5) * plan->width;
            status = lw_circuit_add_blocks(circuit, &desc, 1, NULL, error);
        }
    }
    return status;
}

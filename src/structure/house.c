/* Houses: a plinth, walls with a door and windows, floors with stairs, and a roof. */
#include "structure/site.h"

#define THICKNESS 0.6
#define SLAB 0.45
#define SILL 1.0
#define WINDOW_SPACING 2.8
#define STAIR_WIDTH 1.0

static void add_openings(const lw_structure_desc *desc, lwi_wall *wall, bool front)
{
    double storey = desc->height / desc->storeys;
    int columns = (int)((wall->length - 2 * THICKNESS) / WINDOW_SPACING + 0.6);
    columns -= front && columns % 2 == 0 ? (wall->length > 7 && columns == 2 ? -1 : 1) : 0;
    wall->opening_count = 0;
    for (uint32_t level = 0; level < desc->storeys; level++) {
        for (int i = 0; i < columns; i++) {
            double at = (wall->length - 2 * THICKNESS) * ((i + 0.5) / columns - 0.5);
            double floor = level * storey;
            bool door = front && level == 0 && 2 * i + 1 == columns;
            wall->openings[wall->opening_count++] =
                door ? (lwi_opening){at, 1.2, 0, LWI_HEADROOM - 0.1}
                     : (lwi_opening){at, 0.9, floor + SILL, floor + LWI_HEADROOM - 0.15};
        }
    }
}

/* A house too small for a stair and a way past it is one tall room. */
static void lay_floors(lwi_site *site, double x, double z)
{
    const lw_structure_desc *desc = &site->desc;
    double storey = desc->height / desc->storeys;
    if (x < lwi_flight_room(storey) || z < STAIR_WIDTH + 0.5)
        return;
    for (uint32_t level = 1; level < desc->storeys; level++) {
        lwi_flight flight = {(level - 1) * storey, level * storey, level % 2 ? -z : z, STAIR_WIDTH,
                             desc->floor_material};
        lwi_site_box(site, (lwi_vec3){-x - 0.2, flight.above - SLAB, -z - 0.2},
                     (lwi_vec3){x + 0.2, flight.above, z + 0.2}, desc->floor_material);
        lwi_site_flight(site, &flight);
        lwi_site_walk_flight(site, &flight, true);
    }
}

void lwi_design_house(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    double x = desc->width / 2, z = desc->depth / 2;
    lwi_relief relief = lwi_site_relief(site, x, z);
    /* The uphill wall holds back the ground, as far as its sills. */
    double floor = LWI_MAX(lwi_site_ground(site, 0, z + 0.3), relief.highest - SILL);
    floor = LWI_MAX(floor, relief.mean) + 0.15;
    lwi_site_set_floor(site, floor);
    lwi_site_box(site, (lwi_vec3){-x - 0.1, relief.lowest - floor - LWI_FOOTING, -z - 0.1},
                 (lwi_vec3){x + 0.1, 0, z + 0.1}, desc->stone_material);
    if (relief.highest > floor - 0.5)
        lwi_site_box(site, (lwi_vec3){0.2 - x, 0, 0.2 - z},
                     (lwi_vec3){x - 0.2, desc->height - 0.3, z - 0.2}, LWI_HOLLOW);
    lwi_vec3 foot = lwi_site_steps(site, (lwi_vec3){0, 0, z + 0.1}, (lwi_vec3){0, 0, 1}, 1.6, 0.32);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, foot, 0);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_FLOOR, (lwi_vec3){0, 0, 0}, 0);

    /* A wide roof is flatter, or it would dwarf the house. */
    double span = LWI_MIN(x, z), pitch = desc->flags & LW_STRUCTURE_THATCH ? 1.1 : 0.8;
    lwi_roof roof = {x,
                     z,
                     desc->height,
                     LWI_MIN(pitch, 6 / span),
                     desc->roof,
                     desc->roof_material,
                     desc->wall_material};
    double wear = lwi_site_roof(site, &roof);
    for (int side = 0; side < 4; side++) {
        bool along_z = side >= 2, end = along_z == (x >= z);
        lwi_wall wall = {.along_z = along_z,
                         .outside = (side % 2 ? -1 : 1) * (along_z ? x : z),
                         .length = along_z ? desc->depth : desc->width,
                         .thickness = THICKNESS,
                         .height = desc->height,
                         .gable = end && desc->roof == LW_STRUCTURE_GABLED ? span * roof.pitch : 0,
                         /* Plaster goes with the roof. */
                         .material = wear > 0 ? desc->stone_material : desc->wall_material};
        add_openings(desc, &wall, side == 0);
        lwi_site_wall(site, &wall, wear);
    }
    if (wear == 0)
        lay_floors(site, x - THICKNESS, z - THICKNESS);
    if (desc->age == 0)
        lwi_site_spot(site, LW_STRUCTURE_SPOT_LIGHT, (lwi_vec3){0, 2, 0}, 0);
}

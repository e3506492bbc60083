/* Temples: a stepped platform, a porch of columns, and a hall behind it. */
#include "structure/site.h"

#define THICKNESS 0.9
#define PODIUM_STEPS 3
#define TREAD 0.45
#define COLUMN_SPACING 3.0

static void raise_column(lwi_site *site, double x, double z, double wear, uint32_t number)
{
    const lw_structure_desc *desc = &site->desc;
    double radius = LWI_MAX(desc->height / 16, 0.4), standing = desc->height;
    if (wear > 0)
        standing *= lwi_site_standing(site, 1000 + number, 0, wear);
    lwi_block_shape *shaft = lwi_site_box(
        site, (lwi_vec3){x - radius, -LWI_LAP, z - radius},
        (lwi_vec3){x + radius, LWI_MAX(standing, 0.3) + LWI_LAP, z + radius}, desc->stone_material);
    for (int i = 0; i < 4; i++) {
        lwi_vec3 out = lwi_unit((lwi_vec3){i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1});
        lwi_block_cut(shaft, out, lwi_add((lwi_vec3){x, 0, z}, lwi_scale(out, radius)));
    }
    if (wear == 0) {
        lwi_site_box(site, (lwi_vec3){x - 1.25 * radius, standing - 0.4, z - 1.25 * radius},
                     (lwi_vec3){x + 1.25 * radius, standing + LWI_LAP, z + 1.25 * radius},
                     desc->stone_material);
    } else {
        lwi_site_rubble(site, (lwi_vec3){x, 0, z},
                        1.5 * radius * radius * (desc->height - standing),
                        (uint64_t)(1000 + number) << 16);
    }
}

void lwi_design_temple(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    double edge_x = desc->width / 2, edge_z = desc->depth / 2;
    lwi_relief relief = lwi_site_relief(site, edge_x, edge_z);
    double floor =
        LWI_MAX(lwi_site_ground(site, 0, edge_z), relief.mean) + PODIUM_STEPS * LWI_RISER;
    floor = LWI_MAX(floor, relief.highest + 0.1);
    lwi_site_set_floor(site, floor);
    for (int step = 0; step < PODIUM_STEPS; step++) {
        double in = (PODIUM_STEPS - 1 - step) * TREAD;
        lwi_site_box(site,
                     (lwi_vec3){in - edge_x, relief.lowest - floor - LWI_FOOTING, in - edge_z},
                     (lwi_vec3){edge_x - in, -step * LWI_RISER, edge_z - in}, desc->stone_material);
    }
    lwi_vec3 edge = {0, (1 - PODIUM_STEPS) * LWI_RISER, edge_z};
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE,
                  lwi_site_steps(site, edge, (lwi_vec3){0, 0, 1}, edge_x, TREAD), 0);

    /* The hall stands in the middle, with a porch at each end. */
    double x = edge_x - PODIUM_STEPS * TREAD, z = edge_z - PODIUM_STEPS * TREAD;
    double hall = z - lwi_clamp(z / 3, 1.6, 6);
    lwi_roof roof = {
        x, z, desc->height, 0.4, desc->roof, desc->roof_material, desc->stone_material};
    double wear = lwi_site_roof(site, &roof);
    for (int side = 0; side < 4; side++) {
        bool along_z = side >= 2;
        lwi_wall wall = {.along_z = along_z,
                         .outside = (side % 2 ? -1 : 1) * (along_z ? x : hall),
                         .length = 2 * (along_z ? hall : x),
                         .thickness = THICKNESS,
                         .height = desc->height,
                         .material = desc->stone_material,
                         .opening_count = side == 0,
                         .openings = {{0, LWI_MIN(x / 2, 3), 0, 0.65 * desc->height}}};
        lwi_site_wall(site, &wall, wear);
    }
    /* An even number, so that none stands before the door. */
    uint32_t columns = 2 * (uint32_t)LWI_MAX(x / COLUMN_SPACING + 0.7, 1);
    for (uint32_t i = 0; i < 2 * columns; i++) {
        double along = 2.0 * (i % columns) / (columns - 1) - 1;
        raise_column(site, (x - 0.5) * along, (i < columns ? 1 : -1) * (z - 0.5), wear, i);
    }
    lwi_site_spot(site, LW_STRUCTURE_SPOT_FLOOR, (lwi_vec3){0, 0, 0}, 0);
    if (desc->age == 0)
        lwi_site_spot(site, LW_STRUCTURE_SPOT_LIGHT, (lwi_vec3){0, 2.5, 0}, 0);
}

/* Town walls, which follow the ground, and lamps. */
#include "structure/site.h"

#define BAY 3.0 /* Metres of wall that are level, with one merlon. */
#define LOWEST_BATTLEMENT 3.0
#define GATE_WIDTH 5.0

static void raise_bay(lwi_site *site, int index, double bay, double wear)
{
    const lw_structure_desc *desc = &site->desc;
    double from = index * bay - desc->width / 2, to = from + bay, z = desc->depth / 2;
    double left = lwi_site_ground(site, from, 0), right = lwi_site_ground(site, to, 0);
    double ground = (left + right) / 2, height = desc->height;
    if (wear > 0)
        height *= LWI_MAX(lwi_site_standing(site, 0, index * bay / 2, wear), 0.1);
    lwi_site_box(site, (lwi_vec3){from - LWI_LAP, LWI_MIN(left, right) - LWI_FOOTING - z, -z},
                 (lwi_vec3){to, ground + height, z}, desc->stone_material);
    if (desc->height >= LOWEST_BATTLEMENT &&
        site->structure->decay <
            0.2 * lwi_site_chance(site, LWI_CHANCE_BREACH, (uint64_t)index) + 0.02) {
        lwi_site_box(site, (lwi_vec3){from + bay / 4, ground + height - 0.2, z - LWI_MIN(z, 0.7)},
                     (lwi_vec3){to - bay / 4, ground + height + 1.1, z}, desc->stone_material);
    }
    bool in_gateway = desc->flags & LW_STRUCTURE_GATE && fabs(from + bay / 2) < GATE_WIDTH;
    for (int side = 0; side < 2 && wear > 0 && !in_gateway; side++) {
        lwi_vec3 at = {from + bay / 2, 0, side ? z : -z};
        at.y = lwi_site_ground(site, at.x, at.z);
        lwi_site_rubble(site, at, (desc->height - height) * bay * z,
                        2 * (uint64_t)index + (uint64_t)side);
    }
}

static void open_gate(lwi_site *site, double wear)
{
    const lw_structure_desc *desc = &site->desc;
    double x = LWI_MIN(GATE_WIDTH / 2, desc->width / 4), z = desc->depth / 2 + 1;
    double front = lwi_site_ground(site, 0, z), back = lwi_site_ground(site, 0, -z);
    double sill = (front + back) / 2, crown = LWI_MIN(desc->height - 1.2, 4.5);
    bool arched = wear == 0 && crown > LWI_HEADROOM + 0.5;
    double top = sill + (arched ? crown : desc->height + 2 * x + 2);
    lwi_block_shape *way = lwi_site_box(site, (lwi_vec3){-x, LWI_MIN(front, back) - 0.1, -z},
                                        (lwi_vec3){x, top, z}, LWI_HOLLOW);
    lwi_block_cut(way, (lwi_vec3){0, -2 * z, front - back}, (lwi_vec3){0, sill, 0});
    for (int side = -1; side <= 1 && arched; side += 2)
        lwi_block_cut(way, (lwi_vec3){side, 1.6, 0}, (lwi_vec3){side * x / 3, top, 0});
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, (lwi_vec3){0, front, z}, 0);
    lwi_site_spot(site, LW_STRUCTURE_SPOT_ENTRANCE, (lwi_vec3){0, back, -z}, 0);
}

void lwi_design_wall(lwi_site *site)
{
    lwi_site_set_floor(site, lwi_site_ground(site, 0, 0));
    /* The battlements go first. */
    double wear = LWI_MAX(site->structure->decay - 0.22, 0) / 0.78;
    int bays = (int)ceil(site->desc.width / (wear > 0 ? BAY / 2 : BAY));
    for (int i = 0; i < bays; i++)
        raise_bay(site, i, site->desc.width / bays, wear);
    if (site->desc.flags & LW_STRUCTURE_GATE)
        open_gate(site, wear);
}

void lwi_design_lamp(lwi_site *site)
{
    const lw_structure_desc *desc = &site->desc;
    lwi_site_set_floor(site, lwi_site_ground(site, 0, 0));
    double x = desc->width / 2, z = desc->depth / 2;
    bool fallen = site->structure->decay > 0.5;
    double top = fallen ? desc->height / 4 : desc->height;
    site->structure->roofless = fallen;
    lwi_site_box(site, (lwi_vec3){-x, -LWI_FOOTING, -z}, (lwi_vec3){x, top, z},
                 desc->floor_material);
    if (fallen)
        return;
    lwi_site_box(site, (lwi_vec3){-x, top - 2 * x, -z}, (lwi_vec3){x, top, z + 0.6},
                 desc->floor_material);
    lwi_vec3 lantern = {0, top - 2 * x - 0.2, z + 0.45}, half = {0.13, 0.2 + LWI_LAP, 0.13};
    lwi_site_box(site, lwi_sub(lantern, half), lwi_add(lantern, half), desc->wall_material);
    if (desc->age == 0)
        lwi_site_spot(site, LW_STRUCTURE_SPOT_LIGHT, lantern, 0);
}

/* A building from far away: four walls and a roof. */
#include "scenery.h"

#define FOOTING 4.0     /* metres into the ground, which coarse voxels may have lowered */
#define OVERHANG 0.4    /* metres */
#define ROOFLESS_AGE 40 /* years of neglect */

static int material_of(const realm *r, uint32_t given, const char *usual)
{
    uint32_t id = given;
    if (given == LW_SOURCE_MATERIAL && lw_terrain_find_material(r->has.terrain, usual, &id, NULL))
        id = 0;
    return (int)id;
}

/* Counter-clockwise from above. The first two lie along `along`. */
static void rectangle(vec corners[4], vec middle, vec along, vec across)
{
    corners[0] = vec_sub(vec_sub(middle, along), across);
    corners[1] = vec_sub(vec_add(middle, along), across);
    corners[2] = vec_add(vec_add(middle, along), across);
    corners[3] = vec_add(vec_sub(middle, along), across);
}

void sketch_building(soup *s, const realm *r, const lw_structure_desc *desc, vec origin)
{
    if (desc->kind == LW_STRUCTURE_LAMP)
        return;
    compass c = realm_compass(r, vec_at(desc->position));
    bool house = desc->kind == LW_STRUCTURE_HOUSE, ruin = desc->age > ROOFLESS_AGE;
    bool thatched = desc->flags & LW_STRUCTURE_THATCH, deep = desc->depth > desc->width;
    double length = greater(desc->width, desc->depth) / 2;
    double span = lesser(desc->width, desc->depth) / 2;
    vec along = compass_direction(c, desc->heading + (deep ? 0 : HALF_TURN / 2), 0);
    vec across = vec_cross(c.up, along), foot = vec_sub(vec_at(desc->position), origin);
    vec top = vec_step(foot, c.up, desc->height * (ruin ? 0.5 : 1) + 0.3);
    int wall = house && !ruin ? material_of(r, desc->wall_material, "plaster")
                              : material_of(r, desc->stone_material, "masonry");

    vec low[4], high[4], eaves[4];
    rectangle(low, vec_step(foot, c.up, -FOOTING), vec_scale(along, length),
              vec_scale(across, span));
    rectangle(high, top, vec_scale(along, length), vec_scale(across, span));
    for (int i = 0; i < 4; i++)
        soup_quad(s, low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i], wall);
    if (ruin || desc->roof == LW_STRUCTURE_FLAT || !(house || desc->kind == LW_STRUCTURE_TEMPLE)) {
        soup_quad(s, high[0], high[1], high[2], high[3], wall);
        return;
    }

    int roof = material_of(r, desc->roof_material, thatched ? "thatch" : "roof_tile");
    bool hipped = desc->roof == LW_STRUCTURE_HIPPED;
    vec peak = vec_step(top, c.up, lesser(span * (thatched ? 1.1 : 0.8), 6));
    vec ridge = vec_scale(along, hipped ? length - span : length);
    vec start = vec_sub(peak, ridge), end = vec_add(peak, ridge);
    rectangle(eaves, top, vec_scale(along, length), vec_scale(across, span + OVERHANG));
    soup_quad(s, eaves[0], eaves[1], end, start, roof);
    soup_quad(s, eaves[2], eaves[3], start, end, roof);
    soup_triangle(s, eaves[1], eaves[2], end, hipped ? roof : wall);
    soup_triangle(s, eaves[3], eaves[0], start, hipped ? roof : wall);
}

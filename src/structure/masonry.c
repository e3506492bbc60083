/* Walls and roofs, whole or fallen. */
#include "structure/site.h"

#define BAY 0.9 /* Metres of wall that fall as one. */
#define BAYS_A_HEAP 3
#define COURSE 0.25   /* Metres. */
#define OVERHANG 0.45 /* Metres. */
#define FASCIA 0.25   /* Metres: a knife edge would be ragged in voxels. */
#define FLAT_ROOF 0.6 /* Metres thick. */

static lwi_vec3 wall_point(const lwi_wall *wall, double along, double y, double inward)
{
    double across = wall->outside > 0 ? wall->outside - inward : wall->outside + inward;
    y += wall->floor;
    return wall->along_z ? (lwi_vec3){across, y, along} : (lwi_vec3){along, y, across};
}

static void lay_run(lwi_site *site, const lwi_wall *wall, double from, double to, double height)
{
    from = LWI_MAX(from - LWI_LAP, -wall->length / 2);
    lwi_site_box(site, wall_point(wall, from, -LWI_LAP, 0),
                 wall_point(wall, to, height, wall->thickness), wall->material);
}

static bool meets_opening(const lwi_wall *wall, double from, double to, double highest_sill)
{
    for (uint32_t i = 0; i < wall->opening_count; i++) {
        const lwi_opening *hole = &wall->openings[i];
        if (hole->sill <= highest_sill && from < hole->at + hole->width / 2 + 0.2 &&
            to > hole->at - hole->width / 2 - 0.2)
            return true;
    }
    return false;
}

/* No bay over an opening stands higher than the one before it, so every lintel has a jamb. */
static void lay_ruin(lwi_site *site, const lwi_wall *wall, double wear)
{
    int bays = (int)ceil(wall->length / BAY);
    double bay = wall->length / bays, start = -wall->length / 2, last = 0, fallen = 0;
    for (int i = 0; i < bays; i++) {
        double from = (i - bays / 2.0) * bay, middle = from + bay / 2;
        double whole = wall->height + wall->gable * (1 - fabs(2 * middle / wall->length));
        double standing = whole * lwi_site_standing(site, site->walls, i * bay, wear);
        double height = COURSE * LWI_MAX(floor(standing / COURSE), 1);
        if (i > 0 && meets_opening(wall, from, from + bay, INFINITY))
            height = LWI_MIN(height, last);
        if (i > 0 && height != last) {
            lay_run(site, wall, start, from, last);
            start = from;
        }
        last = height;
        fallen += (whole - height) * bay * wall->thickness;
        if (i % BAYS_A_HEAP == BAYS_A_HEAP - 1 && !meets_opening(wall, from - 2 * bay, from, 0)) {
            lwi_site_rubble(site, wall_point(wall, middle - bay, 0, wall->thickness / 2), fallen,
                            (uint64_t)site->walls << 16 | (uint64_t)i);
            fallen = 0;
        }
    }
    lay_run(site, wall, start, wall->length / 2, last);
}

void lwi_site_wall(lwi_site *site, const lwi_wall *wall, double wear)
{
    if (wear > 0)
        lay_ruin(site, wall, wear);
    else
        lay_run(site, wall, -wall->length / 2, wall->length / 2, wall->height + LWI_LAP);
    for (uint32_t i = 0; i < wall->opening_count; i++) {
        const lwi_opening *hole = &wall->openings[i];
        lwi_site_box(
            site, wall_point(wall, hole->at - hole->width / 2, hole->sill, -0.15),
            wall_point(wall, hole->at + hole->width / 2, hole->lintel, wall->thickness + 0.15),
            LWI_HOLLOW);
    }
    site->walls++;
}

static void lay_prism(lwi_site *site, const lwi_roof *roof, double ends, double sides,
                      double bottom, uint32_t material)
{
    bool along_x = roof->half_x >= roof->half_z, hipped = roof->shape == LW_STRUCTURE_HIPPED;
    double x = roof->half_x + (along_x ? ends : sides), z = roof->half_z + (along_x ? sides : ends);
    double rise = (along_x ? z : x) * roof->pitch, batter = 1 / roof->pitch;
    /* Its box has room to spare above the ridge, which would otherwise be blunted. */
    lwi_block_shape *prism = lwi_site_taper(
        site, (lwi_vec3){-x, bottom, -z}, (lwi_vec3){x, bottom + rise + FASCIA + 0.1, z},
        hipped || !along_x ? batter : 0, hipped || along_x ? batter : 0, material);
    for (uint32_t i = 0; i < prism->cut_count && sides > 0; i++)
        prism->cuts[i].offset += FASCIA * prism->cuts[i].normal.y;
}

/* The loft is solid, so a roof keeps its shape in voxels that are thicker than tiles. */
static void lay_roof(lwi_site *site, const lwi_roof *roof)
{
    double eaves = roof->eaves;
    if (roof->shape == LW_STRUCTURE_FLAT) {
        double x = roof->half_x + OVERHANG / 2, z = roof->half_z + OVERHANG / 2;
        lwi_site_box(site, (lwi_vec3){-x, eaves, -z}, (lwi_vec3){x, eaves + FLAT_ROOF, z},
                     roof->gable_material);
        return;
    }
    lay_prism(site, roof, OVERHANG, OVERHANG, eaves, roof->material);
    if (roof->shape == LW_STRUCTURE_GABLED) {
        lay_prism(site, roof, 2 * OVERHANG, 0, eaves - 2 * LWI_LAP, LWI_HOLLOW);
        lay_prism(site, roof, 0, 0, eaves, roof->gable_material);
    }
}

/* Takes away up to half of a roof, from one end, along a line that runs askew. */
static void breach_roof(lwi_site *site, const lwi_roof *roof, double gone)
{
    double end = lwi_site_chance(site, LWI_CHANCE_ROOF, 1) < 0.5 ? -1 : 1;
    double skew = lwi_site_chance(site, LWI_CHANCE_ROOF, 2) - 0.5;
    double x = roof->half_x + 2 * OVERHANG, z = roof->half_z + 2 * OVERHANG;
    lwi_block_shape *hole =
        lwi_site_box(site, (lwi_vec3){-x, roof->eaves - 0.2, -z},
                     (lwi_vec3){x, roof->eaves + LWI_MIN(x, z) * roof->pitch + 1, z}, LWI_HOLLOW);
    double at = end * (1 - gone) * LWI_MAX(roof->half_x, roof->half_z);
    if (roof->half_x >= roof->half_z)
        lwi_block_cut(hole, (lwi_vec3){-end, -0.4, skew}, (lwi_vec3){at, roof->eaves, 0});
    else
        lwi_block_cut(hole, (lwi_vec3){skew, -0.4, -end}, (lwi_vec3){0, roof->eaves, at});
}

double lwi_site_roof(lwi_site *site, const lwi_roof *roof)
{
    /* The decay at which the last of it falls. It starts to go at half of that. */
    double falls = 0.2 + 0.15 * lwi_site_chance(site, LWI_CHANCE_ROOF, 0);
    double decay = site->structure->decay;
    site->structure->roofless = decay > falls;
    if (decay > falls)
        return (decay - falls) / (1 - falls);
    lay_roof(site, roof);
    if (decay > falls / 2)
        breach_roof(site, roof, 2 * decay / falls - 1);
    return 0;
}

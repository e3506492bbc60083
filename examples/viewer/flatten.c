/* Takes buildings out of coarse ground, where their own meshes stand in for them. */
#include "scenery.h"

#define EAVES 2.5 /* metres beyond its plot that a building's roof and steps may reach */

static const char *const BUILT[] = {"masonry",   "plaster", "timber",
                                    "roof_tile", "thatch",  "rubble"};

typedef struct disc {
    vec centre;
    double radius;
} disc;

typedef LIST(disc) discs;

static void add_plots(discs *found, const lw_structure_plan *plan, disc chunk, double margin)
{
    size_t count = 0;
    MUST(lw_structure_plan_list_plots(plan, NULL, sizeof(lw_structure_plot), 0, &count));
    lw_structure_plot *plots = zeros(count, sizeof *plots);
    MUST(lw_structure_plan_list_plots(plan, plots, sizeof *plots, count, &count));
    for (size_t i = 0; i < count; i++) {
        disc plot = {vec_at(plots[i].position), hypot(plots[i].width, plots[i].depth) / 2 + margin};
        if (vec_distance(plot.centre, chunk.centre) < chunk.radius + plot.radius + plots[i].height)
            PUSH(*found) = plot;
    }
    free(plots);
}

static discs plots_near(const realm *r, disc chunk, double margin)
{
    discs found = {0};
    for (size_t i = 0; i < r->towns.count; i++) {
        const lw_realm_town *town = &r->towns.items[i];
        if (vec_distance(vec_at(town->position), chunk.centre) > town->radius + 2 * chunk.radius)
            continue;
        const lw_structure_plan *plan = lw_realm_town_plan(r->handle, town->id);
        if (plan)
            add_plots(&found, plan, chunk, margin);
    }
    return found;
}

static bool on_a_plot(const discs *plots, vec position, vec up)
{
    for (size_t i = 0; i < plots->count; i++) {
        vec offset = vec_across(vec_sub(position, plots->items[i].centre), up);
        if (vec_dot(offset, offset) < plots->items[i].radius * plots->items[i].radius)
            return true;
    }
    return false;
}

/* Gives a vertex the ground's own look. Those of a triangle must go on listing the same ids. */
static bool unbuild(lw_vertex *v, const bool *built, uint32_t earth)
{
    bool was_built = false;
    for (int k = 0; k < 4; k++) {
        was_built |= built[v->material[k]] && v->weight[k] > 0;
        v->material[k] = built[v->material[k]] ? (uint8_t)earth : v->material[k];
    }
    return was_built;
}

void flatten_buildings(const realm *r, const lw_mesh_data *mesh, lw_vertex *vertices,
                       double voxel_size)
{
    double half = voxel_size * LW_CHUNK_SIDE / 2;
    vec origin = vec_at(mesh->origin);
    discs plots = plots_near(r, (disc){vec_add(origin, (vec){half, half, half}), 2 * half},
                             EAVES + voxel_size);
    bool built[LW_TERRAIN_MAX_MATERIALS] = {0};
    uint32_t id, earth = 0;
    for (size_t i = 0; i < COUNT_OF(BUILT); i++)
        if (lw_terrain_find_material(r->has.terrain, BUILT[i], &id, NULL) == LW_OK)
            built[id] = true;
    lw_terrain_find_material(r->has.terrain, "road", &earth, NULL);
    vec up = realm_compass(r, origin).up;
    for (uint32_t i = 0; i < mesh->vertex_count && plots.count; i++) {
        vec position = vec_add(origin, vec_of(vertices[i].position));
        lw_vertex plain = vertices[i];
        bool was_built = unbuild(&plain, built, earth);
        if (!memcmp(plain.material, vertices[i].material, sizeof plain.material) ||
            !on_a_plot(&plots, position, up))
            continue;
        if (was_built) {
            double altitude = 0;
            MUST(lw_terrain_heights(r->has.terrain, XYZ(position), 1, voxel_size, &altitude));
            altitude = lesser(altitude, realm_altitude(r, position));
            vec_put_floats(plain.position, vec_sub(realm_lift(r, position, altitude), origin));
            vec_put_floats(plain.normal, up);
        }
        vertices[i] = plain;
    }
    free(plots.items);
}

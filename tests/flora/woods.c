#include "woods.h"

#include "core/checksum.h"

#define CELLS 256

lw_terrain *hot_ground(double radius, double detail)
{
    static const char *const names[] = {"elevation", "temperature", "rainfall", "forest"};
    const float means[] = {(float)LEVEL, 26, 2400, 1};
    lw_surface_desc grid;
    lw_surface_desc_init(&grid, sizeof grid);
    grid.cells = CELLS;
    grid.radius = radius;
    lw_surface *surface = radius > 0 ? NULL : test_flat_surface(LW_SURFACE_GRID, 16, 16, 400, 0);
    if (radius > 0)
        EXPECT_OK(lw_surface_create(NULL, &grid, &surface, &test_error));
    for (size_t layer = 0; layer < LWI_COUNT(names); layer++) {
        float values[CELLS];
        for (int i = 0; i < CELLS; i++)
            values[i] = means[layer];
        EXPECT_OK(
            lw_surface_set_layer(surface, names[layer], LW_LAYER_F32, values, CELLS, &test_error));
    }
    lw_terrain_desc desc = {sizeof desc, .detail = detail, .surface = surface,
                            .only_type = detail > 0 ? "old_world" : "plains"};
    lw_terrain *terrain;
    EXPECT_OK(lw_terrain_create(NULL, &desc, &terrain, &test_error));
    lw_surface_destroy(surface);
    return terrain;
}

static wood plant_wood(const lw_terrain *terrain, const char *json)
{
    wood place = {0};
    lw_terrain_info info;
    lw_terrain_get_info(terrain, &info, sizeof info);
    place.radius = info.radius;
    lw_voxel_desc field;
    lw_voxel_desc_init(&field, sizeof field);
    field.terrain = terrain;
    EXPECT_OK(lw_voxel_create(NULL, &field, &place.voxel, &test_error));
    lw_flora_desc desc = {sizeof desc, json ? LW_FLORA_EMPTY : 0, 7, .voxel = place.voxel};
    EXPECT_OK(lw_flora_create(NULL, &desc, &place.flora, &test_error));
    if (json)
        EXPECT_OK(lw_flora_read_json(place.flora, json, strlen(json), &test_error));
    EXPECT_OK(lw_flora_stand_create(NULL, &place.list, &test_error));
    return place;
}

wood wood_on(lw_terrain *terrain, const char *json)
{
    wood place = plant_wood(terrain, json);
    place.terrain = terrain;
    return place;
}

wood wood_copy(const wood *original)
{
    return plant_wood(original->terrain, NULL);
}

void wood_end(wood *place)
{
    lw_flora_stand_destroy(place->list);
    lw_flora_destroy(place->flora);
    lw_voxel_destroy(place->voxel);
    lw_terrain_destroy(place->terrain);
}

lw_box box_at(lwi_vec3 centre, double reach)
{
    return (lw_box){{centre.x - reach, centre.y - reach, centre.z - reach},
                    {centre.x + reach, centre.y + reach, centre.z + reach}};
}

plants plants_listed(const lw_flora_stand *list)
{
    size_t count;
    const lw_flora_plant *found = lw_flora_stand_plants(list, &count);
    lw_flora_plant *copy = test_alloc(count + 1, sizeof *copy);
    if (count)
        memcpy(copy, found, count * sizeof *copy);
    return (plants){copy, count};
}

plants plants_seen(const wood *place, lw_box box, double distance)
{
    lw_flora_query_desc query = {sizeof query, .distance = distance};
    EXPECT_OK(lw_flora_in_box(place->flora, &box, &query, place->list, &test_error));
    return plants_listed(place->list);
}

plants plants_in(const wood *place, lw_box box)
{
    return plants_seen(place, box, 0);
}

lwi_vec3 root_of(const lw_flora_plant *plant)
{
    return (lwi_vec3){plant->position[0] + plant->to_root[0],
                      plant->position[1] + plant->to_root[1],
                      plant->position[2] + plant->to_root[2]};
}

/* By Rodrigues' formula. */
lwi_vec3 turned(const float rotation[4], lwi_vec3 vector)
{
    lwi_vec3 part = {rotation[0], rotation[1], rotation[2]}, axis = lwi_unit(part);
    double angle = 2 * atan2(lwi_length(part), rotation[3]);
    return lwi_add(
        lwi_add(lwi_scale(vector, cos(angle)), lwi_scale(lwi_cross(axis, vector), sin(angle))),
        lwi_scale(axis, lwi_dot(axis, vector) * (1 - cos(angle))));
}

static lwi_vec3 foot_of(const wood *place, const lw_flora_plant *plant)
{
    lwi_vec3 root = root_of(plant);
    return place->radius > 0 ? lwi_scale(lwi_unit(root), place->radius)
                             : (lwi_vec3){root.x, 0, root.z};
}

double apart(const wood *place, const lw_flora_plant *a, const lw_flora_plant *b)
{
    return lwi_length(lwi_sub(foot_of(place, a), foot_of(place, b)));
}

uint32_t species_named(const wood *place, const char *name)
{
    uint32_t species;
    EXPECT_OK(lw_flora_find_species(place->flora, name, &species, &test_error));
    return species;
}

lw_flora_species_desc species_of(const wood *place, const lw_flora_plant *plant)
{
    lw_flora_species_desc desc;
    EXPECT(lw_flora_get_species(place->flora, plant->species, &desc, sizeof desc) == LW_OK);
    return desc;
}

const lw_flora_plant *plant_with(plants all, uint64_t id)
{
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].id == id)
            return &all.at[i];
    }
    return NULL;
}

const lw_flora_plant *first_of(const wood *place, plants all, const char *name)
{
    uint32_t species = species_named(place, name);
    size_t i = 0;
    while (i < all.count && all.at[i].species != species)
        i++;
    EXPECT(i < all.count, "there is no %s", name);
    return &all.at[i];
}

uint64_t sum_of(plants all)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < all.count; i++)
        sum += lwi_checksum_of(&all.at[i], sizeof *all.at);
    return sum;
}

/* Below 0 if `one` names none. */
static double named_spacing(const lw_flora_species_desc *one, const lw_flora_species_desc *other)
{
    for (const lw_flora_spacing *rule = one->spacings; rule < one->spacings + one->spacing_count;
         rule++) {
        if (!strcmp(rule->other, other->name))
            return rule->most > 0 ? 0.97 * rule->least * other->scale[0] - 0.01 : rule->least;
    }
    return -1;
}

static double promised(const wood *place, const lw_flora_plant *a, const lw_flora_plant *b)
{
    lw_flora_species_desc one = species_of(place, a), other = species_of(place, b);
    double named = fmax(named_spacing(&one, &other), named_spacing(&other, &one));
    return named >= 0 ? named
                      : fmax(fmin(one.spacing, other.spacing),
                             one.collision_radius * a->scale + other.collision_radius * b->scale);
}

size_t expect_spaced(const wood *place, plants all)
{
    lwi_vec3 *feet = test_alloc(all.count + 1, sizeof *feet);
    double *widest = test_alloc(all.count + 1, sizeof *widest);
    size_t close = 0;
    for (size_t i = 0; i < all.count; i++) {
        lw_flora_species_desc desc = species_of(place, &all.at[i]);
        feet[i] = foot_of(place, &all.at[i]);
        widest[i] = fmax(desc.spacing, 3 * desc.collision_radius);
        for (uint32_t k = 0; k < desc.spacing_count; k++)
            widest[i] = fmax(widest[i], desc.spacings[k].least);
        for (size_t k = 0; k < i; k++) {
            lwi_vec3 gap = lwi_sub(feet[i], feet[k]);
            double bound = LWI_MAX(widest[i], widest[k]);
            if (lwi_dot(gap, gap) > bound * bound || all.at[i].repeat || all.at[k].repeat)
                continue;
            double least = promised(place, &all.at[i], &all.at[k]);
            EXPECT(lwi_length(gap) >= least, "%s is %g m from species %u, not %g", desc.name,
                   lwi_length(gap), all.at[k].species, least);
            close += lwi_length(gap) < 1.1 * least;
        }
    }
    return close;
}

void edit_ball(const wood *place, uint32_t action, lwi_vec3 centre, double radius,
               uint32_t material)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = action;
    edit.radius = radius;
    edit.material = material;
    memcpy(edit.position, &centre, sizeof centre);
    EXPECT_OK(lw_voxel_edit(place->voxel, &edit, 1, NULL, 0, &test_error));
}

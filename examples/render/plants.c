/* Asks the flora for boxes that grow with their distance, and grows a model for each species,
 * variant and level of detail as it is first needed. */
#include "plants.h"

#include <stdlib.h>
#include <string.h>

#define BOX_VOXEL 2.0 /* metres, so that the nearest boxes are 64 m wide */
#define BOX_SPLIT 4.0 /* as in lw_voxel_view_desc: small boxes fit the picture closely */
#define STRETCH 1.8   /* of a species' visible distance, which is meant for a game's frame */
#define FADE 0.35     /* the last share of a species' distance, over which it thins out */

enum {
    VARIANTS = 4 /* of a species, at most */
};

/* The least pixels of height for each level but the last. */
static const double LEVEL_PIXELS[LW_TREE_LEVELS - 1] = {130, 42, 17};

typedef struct species {
    lw_flora_species_desc desc;
    double size;  /* Metres. */
    double reach; /* Metres out to which it is drawn. */
    lw_tree *trees[VARIANTS];
    uint32_t models[VARIANTS][LW_TREE_LEVELS]; /* One more than the part's index; 0 until made. */
} species;

typedef struct sighting {
    instance plant;
    float pixels;
    uint32_t order;
    uint16_t species, variant;
} sighting;

typedef struct census {
    const survey *ground;
    const planting *wanted;
    lw_terrain_info shape;
    species *species;
    uint32_t species_count;
    lw_flora_stand *list;
    lw_mesh *mesh;
    buffer sightings;
    lw_error error;
} census;

/* Gives the greatest reach. */
static double read_species(census *c)
{
    double most = 1;
    for (uint32_t i = 0; i < c->species_count; i++) {
        species *s = &c->species[i];
        lw_flora_get_species(c->wanted->flora, i, &s->desc, sizeof s->desc);
        s->size = greater(s->desc.height, 1.5 * s->desc.crown_radius);

        s->reach = lesser(s->size * c->wanted->focal_length / c->wanted->least_pixels,
                          lesser(c->ground->distance, STRETCH * s->desc.visible_distance));
        most = greater(most, s->reach);
    }
    return most;
}

/* The library leaves species out by their visible distance: this is the greatest that leaves out
 * none that we would draw. Gives too the size of the largest of those. */
static double query_distance(const census *c, double nearest, double *largest)
{
    double least = INFINITY;
    *largest = 0;
    for (uint32_t i = 0; i < c->species_count; i++) {
        const species *s = &c->species[i];
        if (s->reach >= nearest) {
            least = lesser(least, s->desc.visible_distance);
            *largest = greater(*largest, s->size * s->desc.scale[1]);
        }
    }
    return least;
}

static void sight(census *c, const lw_flora_plant *plant)
{
    const survey *ground = c->ground;
    const species *s = &c->species[plant->species];
    vec at = {plant->position[0], plant->position[1], plant->position[2]};
    double distance = vec_length(vec_sub(at, ground->eye)), size = s->size * plant->scale;
    vec middle = vec_step(at, compass_at(c->shape.radius, at).up, size / 2);
    bool is_beyond = c->shape.radius == 0 &&
                     (at.x < 0 || at.z < 0 || at.x > c->shape.width || at.z > c->shape.depth);
    if (distance > s->reach * (1 - FADE * plant->phase) || (ground->bounded && is_beyond) ||
        (ground->camera && !shot_sees(ground->camera, middle, size) &&
         !shot_sees(ground->camera, vec_step(middle, ground->camera->sun, -1.5 * size), size)))
        return;
    sighting seen = {.plant = {.position = at,
                               .scale = plant->scale,
                               .tint = (float)(2 * fmod(37.0 * plant->phase, 1) - 1)},
                     .pixels = (float)(size * c->wanted->focal_length / greater(distance, 1)),
                     .order = (uint32_t)(c->sightings.size / sizeof seen),
                     .species = plant->species,
                     .variant = plant->variant[LW_TREE_TRUNK] % VARIANTS};
    memcpy(seen.plant.rotation, plant->rotation, sizeof plant->rotation);
    buffer_append(&c->sightings, &seen, sizeof seen);
}

static lw_status search_chunk(census *c, const lw_chunk *chunk)
{
    const survey *ground = c->ground;
    double side = ldexp(BOX_VOXEL * LW_CHUNK_SIDE, chunk->level), largest;
    vec least = vec_scale((vec){chunk->index[0], chunk->index[1], chunk->index[2]}, side);
    vec centre = vec_step(least, (vec){1, 1, 1}, side / 2), to = vec_sub(ground->eye, centre);
    double nearest =
        vec_length((vec){greater(fabs(to.x) - side / 2, 0), greater(fabs(to.y) - side / 2, 0),
                         greater(fabs(to.z) - side / 2, 0)});
    lw_flora_query_desc query;
    lw_flora_query_desc_init(&query, sizeof query);
    /* Few are left by the end of the fade, and not worth a search. */
    query.distance = query_distance(c, nearest / (1 - FADE / 3), &largest);
    if (largest == 0 ||
        (ground->camera && !shot_sees(ground->camera, centre, 0.87 * side + largest)))
        return LW_OK;
    query.resolution = greater(nearest / (ground->split * LW_CHUNK_SIDE), ground->voxel_size);
    const lw_box box = {{least.x, least.y, least.z},
                        {least.x + side, least.y + side, least.z + side}};
    lw_status status = lw_flora_in_box(c->wanted->flora, &box, &query, c->list, &c->error);
    size_t count = 0;
    const lw_flora_plant *plants = lw_flora_stand_plants(c->list, &count);
    for (size_t i = 0; i < count; i++)
        sight(c, &plants[i]);
    return status;
}

/* A layout's chunks serve as the boxes, as it knows which of them the ground may cross. */
static bool search(census *c)
{
    const survey *ground = c->ground;
    lw_voxel_desc field = {
        .size = sizeof field, .voxel_size = BOX_VOXEL, .terrain = ground->terrain};
    lw_voxel_view_desc view;
    lw_voxel_view_desc_init(&view, sizeof view);
    memcpy(view.position, &ground->eye, sizeof view.position);
    view.distance = read_species(c);
    view.split = BOX_SPLIT;
    lw_voxel *voxel = NULL;
    lw_chunk_layout *layout = NULL;
    size_t count = 0;
    bool ok = !lw_voxel_create(ground->context, &field, &voxel, &c->error) &&
              !lw_chunk_layout_choose(voxel, &view, 1, &layout, &c->error) &&
              !lw_chunk_layout_list_chunks(layout, NULL, 0, &count);
    lw_chunk *chunks = calloc(count + 1, sizeof *chunks);
    ok = ok && chunks && !lw_chunk_layout_list_chunks(layout, chunks, count, NULL);
    for (size_t i = 0; i < count && ok; i++)
        if (chunks[i].content == LW_CHUNK_SURFACE || (ground->voxel && chunks[i].level < 2))
            ok = search_chunk(c, &chunks[i]) == LW_OK; /* A host's plant may stand on a roof. */
    free(chunks);
    lw_chunk_layout_destroy(layout);
    lw_voxel_destroy(voxel);
    return ok && !c->sightings.failed;
}

static bool add_plant(census *c, sighting *seen, scene *out)
{
    species *s = &c->species[seen->species];
    uint32_t level = c->wanted->finest_level;
    while (level < LW_TREE_LEVELS - 1 && seen->pixels < LEVEL_PIXELS[level])
        level++;
    uint32_t *model = &s->models[seen->variant][level];
    if (!*model) {
        lw_tree **tree = &s->trees[seen->variant];
        lw_tree_desc shape;
        lw_mesh_data data;
        lw_flora_get_shape(c->wanted->flora, seen->species, seen->variant, &shape, sizeof shape);
        if ((!*tree && lw_tree_create(c->ground->context, &shape, tree, &c->error)) ||
            lw_tree_mesh(*tree, level, c->mesh, &c->error) ||
            lw_mesh_get_data(c->mesh, &data, sizeof data))
            return false;
        if (data.index_count == 0) /* Grass with no foliage. */
            return true;
        double colours[LW_FLORA_PARTS * 3];
        memcpy(colours, s->desc.colours, sizeof colours);
        if (!scene_add_model(out, &data, colours))
            return false;
        *model = scene_part_count(out);
    }
    seen->plant.model = *model - 1;
    return scene_add_instance(out, &seen->plant);
}

static int larger_first(const void *first, const void *second)
{
    const sighting *a = first, *b = second;
    if (a->pixels != b->pixels)
        return a->pixels > b->pixels ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

bool gather_plants(const survey *ground, const planting *wanted, scene *out, report *why)
{
    lw_flora_info info;
    lw_flora_get_info(wanted->flora, &info, sizeof info);
    census c = {.ground = ground,
                .wanted = wanted,
                .species = calloc(info.species_count + 1, sizeof(species)),
                .species_count = info.species_count,
                .error.message = "out of memory"};
    lw_terrain_get_info(ground->terrain, &c.shape, sizeof c.shape);
    bool ok = c.species && !lw_flora_stand_create(ground->context, &c.list, &c.error) &&
              !lw_mesh_create(ground->context, NULL, &c.mesh, &c.error) && search(&c);
    sighting *seen = (sighting *)c.sightings.bytes;
    size_t count = c.sightings.size / sizeof *seen;
    if (ok && count > wanted->most_plants)
        qsort(seen, count, sizeof *seen, larger_first);
    for (size_t i = 0; i < count && i < wanted->most_plants && ok; i++)
        ok = add_plant(&c, &seen[i], out);
    for (uint32_t i = 0; c.species && i < c.species_count * VARIANTS; i++)
        lw_tree_destroy(c.species[i / VARIANTS].trees[i % VARIANTS]);
    free(c.species);
    buffer_free(&c.sightings);
    lw_flora_stand_destroy(c.list);
    lw_mesh_destroy(c.mesh);
    return ok || FAIL(why, "plants: %s", c.error.message);
}

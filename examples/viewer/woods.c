/* The stream's plants, drawn as copies of a few shapes of each species. */
#include "scenery.h"

#define VARIANTS 3            /* shapes that are grown of a species */
#define GROWING_SECONDS 0.004 /* of a frame */
#define COLLIDER_REACH 3.0    /* metres */
#define FADE_SHARE 0.25 /* of the distance from which it is seen, over which a plant shrinks */
/* A plant casts no shadow into a beam that is this many times as wide as the plant is high. */
#define SHADOW_REACH 180.0

/* A level is used while the plant's height over its distance is more than this. */
static const double LEVEL_SIZES[LW_TREE_LEVELS - 1] = {0.8, 0.2, 0.055};

typedef struct shape {
    model levels[LW_TREE_LEVELS];
    instances copies[LW_TREE_LEVELS];
    bool wanted, grown;
} shape;

typedef struct species {
    lw_flora_species_desc desc;
    shape shapes[VARIANTS];
} species;

/* The plants of one species in one chunk. They are the stream's own. */
typedef struct stand {
    uint64_t id;
    const lw_flora_plant *plants;
    size_t count;
    vec centre;
    double radius;
} stand;

struct woods {
    const realm *realm;
    species *species;
    uint32_t species_count;
    LIST(stand) stands;
    const program *program;
};

woods *woods_create(const realm *r)
{
    woods *w = zeros(1, sizeof *w);
    lw_flora_info info = {0};
    MUST(lw_flora_get_info(r->has.flora, &info, sizeof info));
    w->realm = r;
    w->species_count = info.species_count;
    w->species = zeros(info.species_count, sizeof *w->species);
    for (uint32_t i = 0; i < info.species_count; i++)
        MUST(lw_flora_get_species(r->has.flora, i, &w->species[i].desc, sizeof w->species->desc));
    w->program = program_load("plant", true);
    return w;
}

void woods_destroy(woods *w)
{
    for (uint32_t i = 0; i < w->species_count * VARIANTS; i++)
        for (int level = 0; level < LW_TREE_LEVELS; level++)
            free(w->species[i / VARIANTS].shapes[i % VARIANTS].copies[level].items);
    free(w->species);
    free(w->stands.items);
    free(w);
}

static shape *shape_of(const woods *w, const lw_flora_plant *plant)
{
    return &w->species[plant->species].shapes[plant->variant[LW_TREE_TRUNK] % VARIANTS];
}

static stand stand_of(woods *w, uint64_t id, const lw_flora_plant *plants, size_t count)
{
    const lw_flora_species_desc *desc = &w->species[plants->species].desc;
    stand s = {id, plants, count, {0, 0, 0}, 0};
    for (size_t i = 0; i < count; i++) {
        s.centre = vec_step(s.centre, vec_at(plants[i].position), 1.0 / (double)count);
        shape_of(w, &plants[i])->wanted = true;
    }
    for (size_t i = 0; i < count; i++)
        s.radius = greater(s.radius, vec_distance(s.centre, vec_at(plants[i].position)) +
                                         plants[i].scale * (desc->height + desc->crown_radius));
    return s;
}

void woods_add(woods *w, const lw_stream_item *item)
{
    for (size_t first = 0, end = 0; first < item->plant_count; first = end) {
        while (end < item->plant_count && item->plants[end].species == item->plants[first].species)
            end++;
        stand s = stand_of(w, item->id, item->plants + first, end - first);
        PUSH(w->stands) = s;
    }
}

void woods_remove(woods *w, uint64_t id)
{
    for (size_t i = w->stands.count; i-- > 0;)
        if (w->stands.items[i].id == id)
            w->stands.items[i] = w->stands.items[--w->stands.count];
}

static void grow(const realm *r, uint32_t index, uint32_t variant, shape *s)
{
    lw_tree_desc desc;
    lw_tree *tree = NULL;
    lw_mesh *mesh = NULL;
    MUST(lw_flora_get_shape(r->has.flora, index, variant, &desc, sizeof desc));
    MUST(lw_tree_create(r->context, &desc, &tree, &error));
    MUST(lw_mesh_create(r->context, NULL, &mesh, &error));
    for (uint32_t level = 0; level < LW_TREE_LEVELS; level++) {
        MUST(lw_tree_mesh(tree, level, mesh, &error));
        s->levels[level] = model_of_mesh(mesh);
    }
    lw_mesh_destroy(mesh);
    lw_tree_destroy(tree);
    s->grown = true;
}

void woods_update(woods *w, const moment *m)
{
    double until = m->thorough ? INFINITY : platform_seconds() + GROWING_SECONDS;
    for (uint32_t i = 0; i < w->species_count * VARIANTS; i++) {
        shape *s = &w->species[i / VARIANTS].shapes[i % VARIANTS];
        if (s->wanted && !s->grown && platform_seconds() < until)
            grow(w->realm, i / VARIANTS, i % VARIANTS, s);
    }
}

static int level_for(const sight *s, double height, double distance)
{
    /* A shadow needs no more than its beam can show. */
    double size = s->detail * height / (s->beam > 0 ? greater(distance, 3 * s->beam) : distance);
    int level = 0;
    while (level < LW_TREE_LEVELS - 1 && size < LEVEL_SIZES[level])
        level++;
    return level;
}

static void gather(woods *w, const stand *from, const sight *s)
{
    const lw_flora_species_desc *desc = &w->species[from->plants->species].desc;
    double reach = desc->visible_distance * lesser(1.5 * s->detail, 1.5);
    if (vec_distance(from->centre, s->eye) - from->radius > reach ||
        s->beam > SHADOW_REACH * s->detail * desc->height ||
        !sight_sees(s, from->centre, from->radius))
        return;
    for (const lw_flora_plant *p = from->plants; p < from->plants + from->count; p++) {
        vec position = vec_at(p->position), offset = vec_sub(position, s->eye);
        double distance = vec_length(offset), height = desc->height * p->scale;
        /* Each ends at a distance of its own, so that a wood thins out and has no edge. */
        double left = (1 - distance / (reach * (0.6 + 0.4 * p->phase))) / FADE_SHARE;
        if (left <= 0 || !sight_sees(s, position, height + desc->crown_radius))
            continue;
        instance copy = {.scale = p->scale * (float)lesser(left, 1),
                         .traits = {p->phase, p->scale}};
        vec_put_floats(copy.position, offset);
        memcpy(copy.rotation, p->rotation, sizeof copy.rotation);
        instances *copies = &shape_of(w, p)->copies[level_for(s, height, distance)];
        PUSH(*copies) = copy;
    }
}

static void describe(const woods *w, const lw_flora_species_desc *desc, bool shadow)
{
    bool sheets = desc->form <= LW_TREE_SHRUB && desc->height > 1;
    float object[4][4] = {[3] = {(float)desc->height, sheets}};
    for (int part = 0; part < LW_FLORA_PARTS; part++) {
        for (int k = 0; k < 3; k++)
            object[part][k] = (float)pow(desc->colours[part][k], 2.2);
        object[part][3] = (float)desc->stiffness[part];
    }
    program_set(w->program, shadow, object[0], 4);
}

void woods_draw(woods *w, const sight *s)
{
    for (size_t i = 0; i < w->stands.count; i++)
        gather(w, &w->stands.items[i], s);
    program_use(w->program, s->beam > 0);
    for (int level = 0; level < LW_TREE_LEVELS; level++) {
        for (uint32_t i = 0; i < w->species_count * VARIANTS; i++) {
            shape *each = &w->species[i / VARIANTS].shapes[i % VARIANTS];
            if (!each->copies[level].count)
                continue;
            describe(w, &w->species[i / VARIANTS].desc, s->beam > 0);
            model_draw_copies(&each->levels[level], GL_TRIANGLES, &each->copies[level]);
            each->copies[level].count = 0;
        }
    }
}

size_t woods_colliders(const woods *w, vec sole, lw_collider *colliders, size_t capacity)
{
    size_t total = 0, count;
    for (size_t i = 0; i < w->stands.count; i++) {
        const stand *s = &w->stands.items[i];
        if (vec_distance(s->centre, sole) < s->radius + COLLIDER_REACH &&
            lw_flora_list_colliders(w->realm->has.flora, s->plants, s->count, XYZ(sole),
                                    COLLIDER_REACH, colliders + total, NULL, capacity - total,
                                    &count, NULL) == LW_OK)
            total += count;
    }
    return total;
}

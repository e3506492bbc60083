/* Hotspots (Wilson 1963): a fixed plume builds one volcano after another, and the plate carries
 * each away while it wears down and sinks. */
#include "planet/land.h"

#include "core/random.h"

/* Radians: between volcanoes on a plate of speed 1, and from a large one's top to its foot. */
#define VOLCANO_SPACING 0.036
#define VOLCANO_RADIUS 0.03

static lwi_hotspot draw_chain(const lwi_plates *plates, const lwi_plate *plate, lwi_vec3 place,
                              uint64_t key)
{
    const lwi_land_space *space = plates->space;
    double scale = LWI_MAX(plates->breadth, 1), strength = 0.7 + 0.3 * lwi_uniform(key, 2);
    lwi_hotspot hotspot = {.reach = 0};
    for (int i = 0; i < LWI_CHAIN_LENGTH; i++) {
        uint64_t own = lwi_draw(key, 10 + (uint64_t)i);
        double left = strength * (1 - 0.045 * i) * (0.75 + 0.25 * lwi_uniform(own, 2));
        lwi_vec3 aside = lwi_scale(lwi_land_heading(space, place, own), 0.007 * scale);
        hotspot.chain[i] = (struct lwi_volcano){lwi_land_step(space, place, aside),
                                                VOLCANO_RADIUS * scale * (0.3 + 0.7 * left), left};
        double time = VOLCANO_SPACING * scale * (0.5 + lwi_uniform(own, 3));
        place = lwi_land_step(space, place, lwi_scale(lwi_plate_velocity(plate, place), time));
    }
    hotspot.middle = hotspot.chain[LWI_CHAIN_LENGTH / 2].place;
    for (int i = 0; i < LWI_CHAIN_LENGTH; i++) {
        double reach =
            lwi_length(lwi_sub(hotspot.chain[i].place, hotspot.middle)) + hotspot.chain[i].radius;
        hotspot.reach = LWI_MAX(hotspot.reach, reach);
    }
    return hotspot;
}

void lwi_lay_hotspots(const lwi_plates *plates, const lwi_land_fields *fields,
                      lwi_hotspot hotspots[LWI_HOTSPOTS])
{
    uint64_t keys[LWI_HOTSPOTS];
    lwi_land_batch batch;
    batch.count = LWI_HOTSPOTS;
    for (uint32_t i = 0; i < LWI_HOTSPOTS; i++) {
        keys[i] = lwi_draw(plates->key, LW_PLANET_MAX_PLATES + i);
        batch.place[i] =
            lwi_land_place(plates->space, lwi_uniform(keys[i], 0), lwi_uniform(keys[i], 1));
    }

    lwi_land_sample(fields, &batch);
    plates->kernels->find_tectonics(plates, &batch);
    for (uint32_t i = 0; i < LWI_HOTSPOTS; i++)
        hotspots[i] = draw_chain(plates, &plates->plate[batch.image[i]], batch.place[i], keys[i]);
}

static void add_chain(const lwi_hotspot *hotspot, lwi_vec3 offset, lwi_plume *plume)
{
    if (lwi_dot(offset, offset) >= hotspot->reach * hotspot->reach)
        return;
    for (int i = 0; i < LWI_CHAIN_LENGTH; i++) {
        const struct lwi_volcano *volcano = &hotspot->chain[i];
        lwi_vec3 from_top = lwi_sub(lwi_add(hotspot->middle, offset), volcano->place);
        if (lwi_dot(from_top, from_top) >= volcano->radius * volcano->radius)
            continue;
        double cone = lwi_bell(lwi_length(from_top), volcano->radius);
        plume->height += (1 - plume->height) * cone * volcano->height;
        plume->heat = LWI_MAX(plume->heat, cone / (1 + 0.5 * i));
    }
}

void lwi_find_plumes(const lwi_land_space *space, const lwi_hotspot hotspots[LWI_HOTSPOTS],
                     const lwi_land_batch *batch, lwi_plume *out)
{
    double spread = lwi_land_spread(batch->place, batch->count);
    memset(out, 0, batch->count * sizeof *out);
    for (const lwi_hotspot *hotspot = hotspots; hotspot < hotspots + LWI_HOTSPOTS; hotspot++) {
        lwi_vec3 offset = lwi_land_offset(space, hotspot->middle, batch->place[batch->count / 2]);
        if (lwi_length(offset) > hotspot->reach + spread)
            continue;
        for (uint32_t i = 0; i < batch->count; i++)
            add_chain(hotspot, lwi_land_offset(space, hotspot->middle, batch->place[i]), &out[i]);
    }
}

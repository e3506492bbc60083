/* Laying out the plates: their places, shapes, crust and motion.
 *
 * Centres are spread by Mitchell's best candidate. A plate is a few lobes about its centre, and
 * turns about an Euler pole. Those under the highest of the splat continents are continental. */
#include "planet/land.h"

#include "core/random.h"
#include "core/sort.h"

#define CANDIDATES 4

/* As shares of the plates' spacing: how far a lobe lies from the centre, and the most by which a
 * plate's squared distances are cut. */
#define LOBE_REACH 0.5
#define MOST_POWER 0.25

/* The plates for which belts are as broad as Earth's. More plates have narrower ones. */
#define EARTH_PLATES 14.0

/* Places at which the continents are sampled for each plate. */
#define SOUNDINGS 12

static lwi_vec3 roomiest_place(const lwi_plates *plates, uint32_t placed, uint64_t key)
{
    lwi_vec3 best = {0, 0, 0};
    double most_room = -1;
    for (uint64_t i = 0; i < CANDIDATES; i++) {
        lwi_vec3 place =
            lwi_land_place(plates->space, lwi_uniform(key, 2 * i), lwi_uniform(key, 2 * i + 1));
        double room = INFINITY;
        for (uint32_t other = 0; other < placed; other++) {
            lwi_vec3 offset = lwi_land_offset(plates->space, place, plates->plate[other].lobes[0]);
            room = LWI_MIN(room, lwi_dot(offset, offset));
        }
        if (room > most_room) {
            most_room = room;
            best = place;
        }
    }
    return best;
}

static lwi_plate draw_plate(const lwi_plates *plates, uint32_t index)
{
    const lwi_land_space *space = plates->space;
    uint64_t key = lwi_draw(plates->key, index);
    lwi_vec3 centre = roomiest_place(plates, index, lwi_draw(key, 0));
    double size = lwi_uniform(key, 1);
    lwi_plate plate = {
        .index = index,
        .lobes = {centre},
        .power = MOST_POWER * size * size * plates->spacing * plates->spacing,
    };
    for (uint32_t lobe = 1; lobe < LWI_PLATE_LOBES; lobe++) {
        lwi_vec3 heading = lwi_land_heading(space, centre, lwi_draw(key, 10 + lobe));
        double reach = LOBE_REACH * plates->spacing * (0.3 + 0.7 * size);
        plate.lobes[lobe] = lwi_land_step(space, centre, lwi_scale(heading, reach));
    }
    plate.drift = lwi_scale(lwi_land_heading(space, centre, lwi_draw(key, 2)),
                            0.55 + 0.6 * lwi_uniform(key, 3));
    /* On a sphere the drift is itself a turn, about a pole a quarter of the way round. */
    plate.spin = lwi_scale(lwi_land_up(space, centre), 1.2 * (lwi_uniform(key, 4) - 0.5));
    if (space->round)
        plate.spin = lwi_add(plate.spin, lwi_cross(centre, plate.drift));
    return plate;
}

static float mean_continent(const lwi_plates *plates, const lwi_land_fields *fields,
                            const lwi_plate *plate)
{
    lwi_land_batch batch;
    batch.count = SOUNDINGS;
    for (uint32_t i = 0; i < SOUNDINGS; i++) {
        lwi_vec3 lobe = plate->lobes[i % LWI_PLATE_LOBES];
        lwi_vec3 heading = lwi_land_heading(plates->space, lobe, lwi_draw(~plates->key, i));
        batch.place[i] =
            lwi_land_step(plates->space, lobe, lwi_scale(heading, 0.25 * plates->spacing));
    }
    lwi_land_sample(fields, &batch);
    float sum = 0;
    for (uint32_t i = 0; i < SOUNDINGS; i++)
        sum += batch.continent[i];
    return sum / SOUNDINGS;
}

/* Continental plates carry some ocean floor too, so they cover more than the land does. */
static void give_crust(lwi_plates *plates, const lwi_land_fields *fields, double ocean_fraction,
                       uint64_t *order)
{
    for (uint32_t i = 0; i < plates->count; i++)
        order[i] = lwi_sort_item(mean_continent(plates, fields, &plates->plate[i]), i);
    lwi_sort(order, order + plates->count, plates->count);
    double oceanic = ocean_fraction * ocean_fraction;
    for (uint32_t rank = 0; rank < plates->count; rank++) {
        double above = (rank + 0.5) / plates->count - oceanic;
        plates->plate[(uint32_t)order[rank]].buoyancy = (above > 0 ? 0.8 : -0.8) + 0.2 * above;
    }
}

static void repeat_plates(lwi_plates *plates, lwi_vec3 period)
{
    uint32_t count = plates->images;
    for (uint32_t i = 0; i < 2 * count; i++) {
        lwi_plate *image = &plates->plate[plates->images++];
        *image = plates->plate[i / 2];
        for (int lobe = 0; lobe < LWI_PLATE_LOBES; lobe++)
            image->lobes[lobe] = lwi_add(image->lobes[lobe], lwi_scale(period, i & 1 ? 1 : -1));
    }
}

lw_status lwi_lay_plates(lwi_plates *plates, lwi_stage *stage, const lwi_land_fields *fields,
                         uint32_t count)
{
    const lwi_land_space *space = fields->space;
    /* A small world's ranges would be walls if they were as narrow as Earth's. */
    double widening = 1.8 - 0.8 * lwi_smallness(space->radius);
    *plates = (lwi_plates){
        .kernels = LWI_PICK_KERNELS(lwi_plate_kernels, lwi_simd_level(stage->surface->context)),
        .space = space,
        .key = lwi_key(stage->desc->seed, LWI_PURPOSE_LAND + 1),
        .count = count,
        .images = count,
        .plate =
            lwi_scratch_alloc(&stage->scratch, (space->wrap ? 9 : 1) * count, sizeof(lwi_plate)),
        .spacing = sqrt(4 * LWI_PI / LWI_MAX(count, 4)),
        .breadth = widening * sqrt(LWI_MIN(EARTH_PLATES / count, 1)),
    };
    uint64_t *order = lwi_scratch_alloc(&stage->scratch, 2 * count, sizeof *order);
    if (stage->scratch.failed)
        return lwi_fail_memory(stage->error);
    for (uint32_t i = 0; i < count; i++)
        plates->plate[i] = draw_plate(plates, i);
    give_crust(plates, fields, stage->desc->ocean_fraction, order);
    if (count > 1 && (space->wrap & LW_WRAP_X))
        repeat_plates(plates, (lwi_vec3){space->width, 0, 0});
    if (count > 1 && (space->wrap & LW_WRAP_Z))
        repeat_plates(plates, (lwi_vec3){0, 0, space->depth});
    return LW_OK;
}

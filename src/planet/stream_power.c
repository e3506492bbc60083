/* Stream-power erosion, solved implicitly (Braun and Willett 2013).
 *
 * Cells are visited from the outlets upstream, so a cell's receiver already has its new height and
 * a step of any length is stable. A river drops sediment in proportion to its load over its flow
 * (Davy and Lague 2009). That term uses the load of the step before, and a last pass downstream
 * then moves the real load, so that none is made or lost. */
#include "planet/erosion.h"

#include "core/random.h"

/* Davy and Lague's G: the depth dropped, as a share of the mean depth eroded upstream. */
#define SETTLING 0.4f

/* Loose sediment is this much easier to cut than ordinary rock. */
#define SEDIMENT_SOFTNESS 1.3f

/* The steepest slope that ordinary rock holds before it slides, and the most for any rock. */
#define TALUS_SLOPE 0.85f
#define CLIFF_SLOPE 2.5f

/* A river's meanders plane a belt this far to each side, in m for each m of the square root of its
 * wet area, so long as it falls less than MEANDER_SLOPE; a steeper river cuts a gorge. Within the
 * belt the ground is cut PLANING times as fast. */
#define MEANDER_BELT 0.014f
#define MEANDER_SLOPE 0.02f
#define PLANING 5.0f

/* The share of a river's load that is coarse enough to settle at its mouth. Mud goes far out. */
#define DELTA_SHARE 0.05f

/* Waves carry off half of that from a river of this wet area in m^2, or of this many cells if that
 * is more, and nearly all from a smaller one. */
#define WAVE_AREA 6e6
#define WAVE_CELLS 150

/* A delta's top, in m above the sea, and how many cells one step may build it outward. */
#define DELTA_HEIGHT 0.5f
#define DELTA_REACH 4

/* Smaller changes are dropped, which keeps every value far from denormal. In m. */
#define LEAST_CHANGE 1e-6f

/* The flow to the power 27/64, within 5%, since a float's bits are nearly its logarithm. Real
 * rivers' concavity shows that the exponent lies between 0.35 and 0.5. */
static inline float vigour(float flow)
{
    const int32_t one = 0x3f800000;
    return lwi_bits_float((uint32_t)(((int32_t)lwi_float_bits(flow) - one) / 64 * 27 + one));
}

static void gather_streams(lwi_erosion *erosion)
{
    const lwi_drainage *drainage = &erosion->drainage;
    struct lwi_stream *stream = erosion->stream;
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++)
        stream[cell] = (struct lwi_stream){erosion->runoff[cell], erosion->lowering[cell]};
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i], next = drainage->receiver[cell];
        stream[next].flow += stream[cell].flow;
        stream[next].load += stream[cell].load;
    }
}

/* Leaves in `change` what each cell would gain, and in the drainage's `filled` the new level of
 * the water or ground, which is the base for the cells upstream. */
static void cut(lwi_erosion *erosion)
{
    const lwi_drainage *drainage = &erosion->drainage;
    float *base = drainage->filled, *plain = erosion->plain;
    float cutting = (float)LWI_CUTTING * erosion->share;
    float spacing = (float)erosion->surface->spacing, per_cell = 1 / (spacing * spacing);
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++) {
        base[cell] = drainage->outlet[cell] == LWI_OUTLET_SEA ? 0 : base[cell];
        plain[cell] = 0;
    }
    for (uint32_t i = drainage->order_count; i-- > 0;) {
        uint32_t cell = drainage->order[i], next = drainage->receiver[cell];
        struct lwi_stream stream = erosion->stream[cell];
        float height = erosion->height[cell], below = base[next];
        float reach = drainage->reach[cell], distance = 1 / reach;
        float softness = erosion->softness[cell];
        float ease = erosion->sediment[cell] > 1 ? LWI_MAX(softness, SEDIMENT_SOFTNESS) : softness;

        float belt = plain[next] - distance, own_belt = MEANDER_BELT * sqrtf(stream.flow);
        float power = cutting * ease * vigour(stream.flow * per_cell) * spacing * reach *
                      (belt > 2 * own_belt ? PLANING : 1);
        float dropped = SETTLING * LWI_MAX(stream.load, 0) / stream.flow;
        float rise = (height + dropped - below) / (1 + power);
        rise = LWI_MIN(rise, distance * LWI_MIN(TALUS_SLOPE / softness, CLIFF_SLOPE));

        /* What lies under a lake is left for the load to fill. */
        bool drowned = height < below;
        base[cell] = below + (drowned || rise < LEAST_CHANGE ? 0 : rise);
        erosion->change[cell] = base[cell] - height;
        bool meanders = rise * reach < MEANDER_SLOPE && !drowned;
        plain[cell] = LWI_MAX(belt, meanders ? own_belt : 0);
    }
}

/* Gives the volume by which the cell really changed, since its height is rounded. */
static inline float change_height(lwi_erosion *erosion, uint32_t cell, float change, float area)
{
    float old = erosion->height[cell];
    float height = lwi_tidy_height(old + (fabsf(change) < LEAST_CHANGE ? 0 : change));
    erosion->height[cell] = height;
    erosion->sediment[cell] = LWI_MAX(erosion->sediment[cell] + (height - old), 0);
    return (height - old) * area;
}

/* Moves the load downstream in `load`. */
static void carry(lwi_erosion *erosion, float *load)
{
    const lwi_drainage *drainage = &erosion->drainage;
    double eroded = 0, deposited = 0;
    memset(load, 0, erosion->surface->count * sizeof *load);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i];
        float area = (float)lwi_surface_area(erosion->surface, cell);
        float available = LWI_MAX(load[cell], 0) / area;
        float gained =
            change_height(erosion, cell, LWI_MIN(erosion->change[cell], available), area);
        erosion->lowering[cell] = -gained;
        load[drainage->receiver[cell]] += load[cell] - gained;
        eroded += LWI_MAX(-gained, 0);
        deposited += LWI_MAX(gained, 0);
    }
    erosion->moved.eroded += eroded;
    erosion->moved.deposited += deposited;
}

/* A neighbour in the sea, at random; the cell itself if the draw falls on land every time. */
static uint32_t further_out(const lwi_erosion *erosion, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(erosion->surface, cell);
    uint32_t start = lwi_below(erosion->key, cell, ring.count);
    for (uint32_t k = 0; k < ring.count; k++) {
        uint32_t next = cell + (uint32_t)ring.step[(start + k) % ring.count];
        if (erosion->drainage.outlet[next] == LWI_OUTLET_SEA)
            return next;
    }
    return cell;
}

/* Gives the volume laid down. A cell that is filled above the sea is land from the next step on. */
static double build_delta(lwi_erosion *erosion, uint32_t cell, float volume)
{
    double laid = 0;
    for (int hop = 0; hop < DELTA_REACH && !lwi_surface_on_border(erosion->surface, cell); hop++) {
        float area = (float)lwi_surface_area(erosion->surface, cell);
        float room = DELTA_HEIGHT - erosion->height[cell], depth = (volume - (float)laid) / area;
        laid += change_height(erosion, cell, LWI_MIN(LWI_MAX(room, 0), LWI_MAX(depth, 0)), area);
        if (depth <= room)
            break;
        cell = further_out(erosion, cell);
    }
    return laid;
}

static void leave_land(lwi_erosion *erosion, const float *load)
{
    const uint8_t *outlet = erosion->drainage.outlet;
    double spacing = erosion->surface->spacing,
           waves = LWI_MAX(WAVE_AREA, WAVE_CELLS * spacing * spacing);
    double arrived = 0, laid = 0;
    for (uint32_t cell = 0; cell < erosion->surface->count; cell++) {
        if (!outlet[cell] || load[cell] == 0)
            continue;
        arrived += load[cell];
        double weakness = waves / erosion->stream[cell].flow;
        if (outlet[cell] == LWI_OUTLET_SEA)
            laid += build_delta(erosion, cell,
                                lwi_tidy(DELTA_SHARE * load[cell] / (1 + weakness * weakness)));
    }
    erosion->moved.deposited += laid;
    erosion->moved.exported += arrived - laid;
}

void lwi_erode_rivers(lwi_erosion *erosion)
{
    gather_streams(erosion);
    cut(erosion);
    float *load = erosion->plain;
    carry(erosion, load);
    leave_land(erosion, load);
}

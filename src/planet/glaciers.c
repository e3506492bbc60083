/* What the ice ages leave: scoured rock, and valleys deepened and widened into troughs.
 *
 * Ice gathers above the snow line and follows the rivers' valleys until it has melted. A glacier
 * cuts in proportion to its thickness and needs no fall, so it leaves lakes where it was thickest
 * and fjords where it reached the sea. Its bed is a parabola (Svensson 1959), and a thinner
 * tributary is left hanging above it. */
#include "planet/erosion.h"

/* Today's mean temperature, in deg C, at the snow line of an ice age. */
#define SNOW_LINE (-1.0f)

/* Metres of ice a year: lost or gained for each degree from the snow line, and the most gained
 * under ordinary rain. */
#define BALANCE_GRADIENT 0.8f
#define SNOWFALL 0.6f

/* A glacier is as many metres thick as the cube root of its flow in m^3 a year, up to this. */
#define THICKEST 1200.0f

/* A trough's half width, and how far its floor is cut in ordinary rock, over that thickness. */
#define TROUGH_WIDTH 2.5f
#define TROUGH_DEPTH 0.35f

/* Any ice scours its whole bed by this share of its thickness. */
#define SCOURING 0.03f

typedef struct lwi_trough trough;

static bool gather_ice(const lwi_erosion *erosion, float *flow)
{
    const lwi_drainage *drainage = &erosion->drainage;
    bool any = false;
    memset(flow, 0, erosion->surface->count * sizeof *flow);
    for (uint32_t i = 0; i < drainage->order_count; i++) {
        uint32_t cell = drainage->order[i];
        float area = (float)lwi_surface_area(erosion->surface, cell);
        float balance = BALANCE_GRADIENT * (SNOW_LINE - erosion->temperature[cell]) * area;
        float gained = LWI_MIN(balance, SNOWFALL * LWI_MIN(erosion->runoff[cell], 2 * area));
        flow[cell] = flow[cell] + gained > 1 ? flow[cell] + gained : 0;
        flow[drainage->receiver[cell]] += flow[cell];
        any |= flow[cell] > 0;
    }
    return any;
}

/* Leaves in `cut` how far each cell is to be lowered. */
static void cut_troughs(const lwi_erosion *erosion, const float *flow, float strength, float *cut)
{
    const lwi_drainage *drainage = &erosion->drainage;
    trough *troughs = erosion->troughs;
    float spacing = (float)erosion->surface->spacing;
    memset(troughs, 0, erosion->surface->count * sizeof *troughs);
    memset(cut, 0, erosion->surface->count * sizeof *cut);
    for (uint32_t i = drainage->order_count; i-- > 0;) {
        uint32_t cell = drainage->order[i];
        trough beside = troughs[drainage->receiver[cell]];
        beside.distance += 1 / drainage->reach[cell];
        float height = erosion->height[cell], ease = strength * LWI_MIN(erosion->softness[cell], 2);
        float thickness = flow[cell] > 0 ? (float)lwi_pow(flow[cell], 1.0 / 3) : 0;
        thickness = LWI_MIN(thickness, THICKEST);

        /* A cell that is wider than the trough falls by the mean across it. */
        float half_width = TROUGH_WIDTH * thickness, depth = ease * TROUGH_DEPTH * thickness;
        cut[cell] =
            ease * SCOURING * thickness + depth * LWI_MIN(4 * half_width / (3 * spacing), 1);
        troughs[cell] = (trough){height - cut[cell], thickness + depth, half_width, 0};
        if (beside.distance < beside.half_width && beside.half_width > 1.3f * half_width) {
            float out = beside.distance / beside.half_width;
            float above = height - (beside.floor + beside.depth * out * out);
            cut[cell] = LWI_MAX(cut[cell], above * strength * (1 - out * out * out * out));
            troughs[cell] = beside;
        }
    }
}

/* Ice is too stiff to follow every step of a stream's path. */
static float smoothed(const lw_surface *surface, const float *cut, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(surface, cell);
    float sum = 2 * cut[cell];
    for (uint32_t k = 0; k < ring.count; k++)
        sum += cut[cell + (uint32_t)ring.step[k]];
    return sum / (float)(ring.count + 2);
}

void lwi_carve_ice(lwi_erosion *erosion, float strength)
{
    float *flow = erosion->plain, *cut = erosion->change;
    if (!gather_ice(erosion, flow))
        return;
    cut_troughs(erosion, flow, LWI_MIN(strength, 1), cut);
    double carved = 0;
    for (uint32_t i = 0; i < erosion->drainage.order_count; i++) {
        uint32_t cell = erosion->drainage.order[i];
        float old = erosion->height[cell];
        float height =
            lwi_tidy_height(old - lwi_tidy_height(smoothed(erosion->surface, cut, cell)));
        erosion->height[cell] = height;
        erosion->sediment[cell] = LWI_MAX(erosion->sediment[cell] + (height - old), 0);
        carved += (old - height) * lwi_surface_area(erosion->surface, cell);
    }
    erosion->moved.eroded += carved;
    erosion->moved.exported += carved;
}

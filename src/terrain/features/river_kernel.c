/* The ground and the water beside rivers, for a vector of points at a time. */
#include "core/simd.h"
#include "terrain/features/rivers.h"

/* The first sine's share of a meander's amplitude. */
#define MAIN_SHARE 0.5f

/* The water in mid-channel runs this much faster than the mean. */
#define MIDSTREAM 1.25f

/* A smaller weight counts as 0, which keeps its square far from denormal. */
#define TRACE 1e-5f

typedef struct place {
    vf high[3], low[3];
} place;

typedef struct sums {
    vf most_weight, shortfall, say, level, plain, rise, shore, bed, flow[3];
    vf datum; /* The first level met. Summing differences from it keeps still water level. */
} sums;

LWI_INLINE vf unit_clamp(vf x)
{
    return vf_min(vf_max(x, vf_set(0)), vf_set(1));
}

LWI_INLINE vf positive(vf x)
{
    return vf_max(x, vf_set(0));
}

LWI_INLINE vf dot(const vf v[3], const float w[3])
{
    return v[0] * w[0] + v[1] * w[1] + v[2] * w[2];
}

/* Nearly a sine of period 1 (Bernoulli's fifth polynomial), for a phase of 0 or more. */
LWI_INLINE vf wave(vf phase, vf *slope)
{
    vf z = 2 * (phase - vf_from_int(vf_to_int(phase))) - 1, square = z * z;
    *slope = (7 + square * (15 * square - 30)) * (2 / 2.35f);
    return z * (7 + square * (3 * square - 10)) * (1 / 2.35f);
}

/* The channel's offset from the axis at a share of the span. Both it and its slope end at 0. */
LWI_INLINE vf meander(const lwi_reach *reach, vf share, vf *slope)
{
    vf first_slope, second_slope;
    vf first = wave(share * reach->waves[0] + reach->phase[0], &first_slope);
    vf second = wave(share * reach->waves[1] + reach->phase[1], &second_slope);
    vf sum = MAIN_SHARE * first + (1 - MAIN_SHARE) * second;
    vf sum_slope = (MAIN_SHARE * reach->waves[0]) * first_slope +
                   ((1 - MAIN_SHARE) * reach->waves[1]) * second_slope;
    vf x = unit_clamp(vf_min(share, 1 - share) * reach->ramp);
    vf envelope = x * x * (3 - 2 * x);
    vf envelope_slope = vf_flip_sign((6 * reach->ramp) * x * (1 - x), (vu)vf_bits(0.5f - share));
    *slope = (reach->amplitude * reach->per_span) * (envelope * sum_slope + envelope_slope * sum);
    return reach->amplitude * envelope * sum;
}

/* Bays and spits, from -1 to 1, which differ between the two banks and end at the reach's ends. */
LWI_INLINE vf bays(const lwi_reach *reach, vf held, vf side)
{
    vf slope, widths = vf_min(held * (1 / reach->size), vf_set(1e5f));
    vf phase = widths + (2 + reach->phase[0]) + vf_min(vf_max(side, vf_set(-1)), vf_set(1));
    vf sum = 0.55f * wave(0.37f * phase, &slope);
    sum += 0.3f * wave(1.13f * phase, &slope);
    sum += 0.15f * wave(3.31f * phase, &slope);
    return sum * unit_clamp(vf_min(held, reach->length - held) * (4 / reach->size));
}

/* Cuts the bed and banks, and gives 1 in mid-channel and 0 from the water's edge. */
LWI_INLINE vf cut(const lwi_river_job *job, const lwi_near_reach *near, vi inside, vf distance,
                  vf half_width, sums *s)
{
    const lwi_reach *reach = near->reach;
    float bank_width = LWI_MAX(reach->bank_width, LWI_LEAST_BANK_WIDTH * job->resolution);
    vf fade = vf_select(inside, vf_set(near->channel_fade), vf_set(0));
    half_width = vf_max(half_width, vf_set(LWI_LEAST_HALF_WIDTH * job->resolution));
    vf out = distance / half_width, middle = positive(1 - out * out);
    vf banks = (distance - half_width) * (1 / bank_width);
    vf below = 1 - unit_clamp(banks), x = unit_clamp(banks * (1 / LWI_SHORE_WIDTHS));
    s->bed = vf_max(s->bed, fade * middle * (LWI_BED_SHAPE * reach->depth));
    s->rise = vf_min(s->rise, 1 - fade * below * below);
    s->shore = vf_min(s->shore, 1 - fade * (1 - x * x * (3 - 2 * x)));
    return middle;
}

LWI_INLINE void add_reach(const lwi_river_job *job, const lwi_near_reach *near, const place *at,
                          sums *s)
{
    const lwi_reach *reach = near->reach;
    vf offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (at->high[axis] - near->high[axis]) + (at->low[axis] - near->low[axis]);
    vf along = dot(offset, reach->along), across = dot(offset, reach->across);
    vf held = vf_min(positive(along), vf_set(reach->length));
    vf beyond = (along - held) * (along - held), square = across * across + beyond;
    vi inside = vf_less(square, vf_set(reach->valley * reach->valley));
    if (!vi_mask_bits(inside))
        return;
    inside &=
        vf_less(vf_abs(offset[0]) + vf_abs(offset[1]) + vf_abs(offset[2]), vf_set(job->horizon));
    across = vf_select(inside, across, vf_set(reach->valley));
    beyond = vf_select(inside, beyond, vf_set(0));

    vf from_axis = vf_sqrt(across * across + beyond), out = positive(from_axis - reach->plain);
    vf up_side = out * out / (out + reach->toe);
    vf x = 1 - unit_clamp(up_side * near->per_side);
    vf weight = x * x * (2 - x) * near->valley_fade;
    inside &= vf_less(vf_set(TRACE), weight);
    weight = vf_select(inside, weight, vf_set(0));
    vf share = unit_clamp((held - reach->start) * reach->per_span);
    vf half_width = reach->half_width[0] + (reach->half_width[1] - reach->half_width[0]) * share;

    /* Away from the flood plain, the distance is to the whole belt of meanders. */
    vf distance = from_axis - reach->amplitude, slope = vf_set(0), middle = vf_set(0);
    vi close = inside & vf_less(out, vf_set(reach->plain));
    if (vi_mask_bits(close)) {
        vf aside = across - meander(reach, share, &slope);
        vf exact = vf_sqrt(aside * aside / (1 + slope * slope) + beyond);
        vf nearness = vf_select(close, 1 - out * (1 / reach->plain), vf_set(0));
        distance += nearness * positive(exact - distance);
        half_width +=
            half_width * (LWI_BAYS * nearness) * bays(reach, held, aside * (2 / reach->size));
        middle = cut(job, near, close, distance, half_width, s);
    }

    vf gap = positive(distance - half_width);
    vf far = unit_clamp((gap - reach->bank_width) * (1 / reach->plain));
    weight *= 1 - lwi_roll(reach) * far * far * (3 - 2 * far);
    vf say = weight * (1 / (gap * gap + beyond + near->softness));
    say = vf_select(vf_less(vf_set(1e-17f), say), say, vf_set(0));
    say = say * say * (1e10f * reach->size);
    vf level = reach->level[0] + (reach->level[1] - reach->level[0]) * share;
    vf plain = reach->bank[0] + (reach->bank[1] - reach->bank[0]) * share + reach->side * up_side;
    vf lead =
        vf_min(positive(vf_abs(across) - lwi_belt(reach)), vf_set(LWI_MOST_LEAD * reach->length));
    lead = vf_min(vf_max(along - held, -lead), lead);
    plain += vf_select(inside, lead, vf_set(0)) * lwi_grade(reach);
    s->datum = vf_select(vf_less(vf_set(0), s->say), s->datum, level);
    s->most_weight = vf_max(s->most_weight, vf_select(vf_less(vf_set(0), say), weight, vf_set(0)));
    s->shortfall += say * (1 - weight);
    s->say += say;
    s->level += say * (level - s->datum);
    s->plain += say * plain;
    if (job->flows) {
        /* A current dies away as its banks sink under still water. */
        vf speed = reach->speed * (0.5f + (MIDSTREAM - 0.5f) * middle) *
                   unit_clamp(1 + plain * (1 / reach->depth));
        slope = vf_select(close, slope, vf_set(0));
        speed = say * vf_select(close, speed, vf_set(0)) / vf_sqrt(1 + slope * slope);
        for (int axis = 0; axis < 3; axis++)
            s->flow[axis] += speed * (reach->along[axis] + slope * reach->across[axis]);
    }
}

/* Spare lanes repeat the last point. */
LWI_INLINE place load_place(const lwi_vec3 *points, size_t count)
{
    lwi_vec3 padded[LWI_LANES];
    if (count < LWI_LANES) {
        for (size_t i = 0; i < LWI_LANES; i++)
            padded[i] = points[LWI_MIN(i, count - 1)];
        points = padded;
    }
    vd parts[3][LWI_DOUBLE_PARTS], rests[3][LWI_DOUBLE_PARTS];
    for (size_t part = 0; part < LWI_DOUBLE_PARTS; part++) {
        vd members[3];
        vd_load_triples((const double *)(points + part * LWI_DOUBLE_LANES), members);
        for (int axis = 0; axis < 3; axis++) {
            /* Veltkamp's split leaves 24 bits, which a float holds exactly. */
            vd scaled = members[axis] * (0x1p29 + 1);
            parts[axis][part] = scaled - (scaled - members[axis]);
            rests[axis][part] = members[axis] - parts[axis][part];
        }
    }
    place at;
    for (int axis = 0; axis < 3; axis++) {
        at.high[axis] = vf_from_doubles(parts[axis]);
        at.low[axis] = vf_from_doubles(rests[axis]);
    }
    return at;
}

/* Adding and taking away a small number rounds what is far smaller to 0. */
LWI_INLINE vf drop_trace(vf x)
{
    return (x + 1e-9f) - 1e-9f;
}

/* The greatest of the reaches' weights would leave a crease wherever two are equal, so their mean
 * is taken. It turns into the greatest toward a flood plain, where it must be 1. */
LWI_INLINE vf joint_weight(vf most, vf shortfall)
{
    vf mean = vf_min(positive(1 - shortfall), most),
       x = positive(1 - (1 - most) * (1 / LWI_PLAIN_MARGIN));
    return most + (mean - most) * (1 - x * x);
}

static bool sample(const lwi_river_job *job, const lwi_vec3 *points, size_t count,
                   lwi_river_samples *out)
{
    uint32_t any = 0;
    for (size_t i = 0; i < count; i += LWI_LANES) {
        place at = load_place(points + i, count - i);
        sums s = {.rise = vf_set(1), .shore = vf_set(1)};
        for (uint32_t k = 0; k < job->reach_count; k++)
            add_reach(job, &job->reaches[k], &at, &s);
        vi reached = vf_less(vf_set(0), s.most_weight);
        any |= vi_mask_bits(reached);
        vf scale = 1 / vf_select(reached, s.say, vf_set(1));
        vf level = drop_trace(s.datum + s.level * scale), plain = drop_trace(s.plain * scale);
        vf_store(out->weight + i, joint_weight(s.most_weight, s.shortfall * scale));
        vf_store(out->altitude + i, level + (vf_min(plain, plain * s.rise) - s.bed));
        vf_store(out->level + i, level);
        vf_store(out->plain + i, plain);
        vf_store(out->rise + i, s.rise);
        vf_store(out->shore + i, s.shore);
        for (int axis = 0; axis < 3 && job->flows; axis++)
            vf_store(out->flow[axis] + i, drop_trace(s.flow[axis] * scale));
    }
    return any != 0;
}

/* Four points are twelve doubles, in which each place keeps to one axis. */
static lwi_extent extent(const lwi_vec3 *points, size_t count)
{
    lwi_extent box = lwi_extent_of(points + count / 4 * 4, count % 4);
    double least[12], most[12];
    for (int k = 0; k < 12; k++) {
        least[k] = INFINITY;
        most[k] = -INFINITY;
    }
    for (size_t i = 0; i + 4 <= count; i += 4) {
        const double *values = (const double *)(points + i);
#pragma GCC unroll 1
        for (int k = 0; k < 12; k++) {
            least[k] = LWI_MIN(values[k], least[k]);
            most[k] = LWI_MAX(values[k], most[k]);
        }
    }
    for (int k = 0; k < 12; k += 3)
        lwi_extend(&box, lwi_vec3_at(least + k), lwi_vec3_at(most + k));
    return box;
}

const lwi_river_kernels LWI_KERNEL(lwi_river_kernel) = {sample, extent};

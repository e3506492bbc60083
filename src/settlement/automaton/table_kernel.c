/* A step by tables, with a byte for each cell and byte shuffles for the look-ups. */
#include "core/simd.h"
#include "settlement/automaton/internal.h"

#define PART 16 /* Entries that one shuffle can look up. */
#define SIGN 0x80

#if LWI_LANES == 1
#define BYTES 1
typedef uint8_t vb;
typedef int8_t signed_vb;
#define BYTE_MASK(test) ((vb) - (test))
#else
#define BYTES (4 * LWI_LANES)
typedef uint8_t vb __attribute__((vector_size(BYTES)));
typedef int8_t signed_vb __attribute__((vector_size(BYTES)));
#define BYTE_MASK(test) ((vb)(test))
#endif

LWI_INLINE vb vb_load(const uint8_t *from)
{
    vb x;
    memcpy(&x, from, sizeof x);
    return x;
}

LWI_INLINE vb vb_select(vb mask, vb yes, vb no)
{
    return (vb)((mask & yes) | (~mask & no));
}

/* Where `x` is beyond `first` + `span`, or before `first`. Processors compare bytes as signed. */
LWI_INLINE vb vb_outside(vb x, vb first, vb span)
{
    return BYTE_MASK((signed_vb)(vb)(x - (first ^ SIGN)) > (signed_vb)(vb)(span ^ SIGN));
}

LWI_INLINE uint64_t vb_mask_bits(vb mask)
{
#if LWI_X86_LANES == 16
    return _mm512_movepi8_mask((__m512i)mask);
#elif LWI_X86_LANES == 8
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
#elif LWI_X86_LANES == 4
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < BYTES; lane++)
        bits |= (uint64_t)(LWI_LANE(mask, lane) & 1) << lane;
    return bits;
#endif
}

/* table[index] in each lane, for indices below `parts` * PART. A shuffle gives 0 where its index
 * has the top bit, which the saturating sum sets for the indices of every other part. */
LWI_INLINE vb vb_lookup(const uint8_t *table, vb index, size_t parts)
{
    vb found = {0};
#if LWI_X86_LANES >= 8
    for (size_t part = 0; part < parts; part++, index -= PART) {
        __m128i entries = _mm_loadu_si128((const __m128i *)(table + part * PART));
#if LWI_X86_LANES == 16
        __m512i within = _mm512_adds_epu8((__m512i)index, _mm512_set1_epi8(SIGN - PART));
        found |= (vb)_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), within);
#else
        __m256i within = _mm256_adds_epu8((__m256i)index, _mm256_set1_epi8(SIGN - PART));
        found |= (vb)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), within);
#endif
    }
#else
    (void)parts;
    for (int lane = 0; lane < BYTES; lane++)
        LWI_LANE(found, lane) = table[LWI_LANE(index, lane)];
#endif
    return found;
}

LWI_INLINE vb count_run(const uint8_t *cell, size_t columns, vb first, vb span)
{
    const uint8_t *north = cell - columns, *south = cell + columns;
    /* Each cell outside the run adds -1. */
    return (
        vb)(vb_outside(vb_load(north - 1), first, span) + vb_outside(vb_load(north), first, span) +
            vb_outside(vb_load(north + 1), first, span) +
            vb_outside(vb_load(cell - 1), first, span) +
            vb_outside(vb_load(cell + 1), first, span) +
            vb_outside(vb_load(south - 1), first, span) + vb_outside(vb_load(south), first, span) +
            vb_outside(vb_load(south + 1), first, span) + 8);
}

/* As though no cell were on an edge. The last rule goes first, and earlier ones overwrite it. */
LWI_INLINE void decide_inside(const lw_automaton *automaton, size_t first, size_t end, size_t parts)
{
    const lwi_slot *slots = automaton->plan.slots;
    const uint8_t *states = automaton->states;
    uint8_t *after = automaton->after, *cause = automaton->cause[0];
    size_t columns = automaton->surface->columns, slot_count = automaton->plan.slot_count;
    for (size_t word = first; word < end; word++) {
        uint64_t changed = 0;
        for (size_t cell = word * 64; cell < word * 64 + 64; cell += BYTES) {
            vb own = vb_load(states + cell), to = own, rule = {0};
            for (const lwi_slot *slot = slots + slot_count; slot != slots;) {
                vb count = {0};
                slot--;
                for (uint32_t run = 0; run < slot->runs; run++)
                    count +=
                        count_run(states + cell, columns, vb_lookup(slot->first[run], own, parts),
                                  vb_lookup(slot->span[run], own, parts));
                vb idle = vb_outside(count, vb_lookup(slot->low, own, parts),
                                     vb_lookup(slot->range, own, parts));
                to = vb_select(idle, to, vb_lookup(slot->to, own, parts));
                rule = vb_select(idle, rule, vb_lookup(slot->rule, own, parts));
            }
            memcpy(after + cell, &to, sizeof to);
            memcpy(cause + cell, &rule, sizeof rule);
            changed |= vb_mask_bits(BYTE_MASK(to != own)) << cell % 64;
        }
        automaton->changed[word] = changed;
        /* What record_changes() needs can arrive while the next words are worked out. */
        size_t needed = 64 * (changed ? word : first);
        LWI_PREFETCH(automaton->before + needed);
        for (size_t cell = 0; cell < 64; cell += 16)
            LWI_PREFETCH(automaton->since + needed + cell);
    }
}

static void decide_cell(const lw_automaton *automaton, uint32_t cell)
{
    lwi_ring ring = lwi_surface_ring(automaton->surface, cell);
    uint8_t own = automaton->states[cell], to = own;
    for (size_t i = 0; i < automaton->plan.slot_count; i++) {
        const lwi_slot *slot = &automaton->plan.slots[i];
        uint32_t count = 0;
        for (uint32_t run = 0; run < slot->runs; run++) {
            for (uint32_t k = 0; k < ring.count; k++) {
                uint8_t other = automaton->states[cell + (uint32_t)ring.step[k]];
                count += (uint8_t)(other - slot->first[run][own]) <= slot->span[run][own];
            }
        }
        if (count - slot->low[own] <= slot->range[own]) {
            to = slot->to[own];
            automaton->cause[0][cell] = slot->rule[own];
            break;
        }
    }
    automaton->after[cell] = to;
    automaton->changed[cell / 64] &= ~((uint64_t)1 << cell % 64);
    automaton->changed[cell / 64] |= (uint64_t)(to != own) << cell % 64;
}

/* No table reads an age, so this need not wait until the block has left the cache. */
static void record_changes(const lw_automaton *automaton, size_t first, size_t end)
{
    vi next = vi_set((int32_t)automaton->steps + 1), lane_bits = vi_set(1) << vi_lanes();
    for (size_t word = first; word < end; word++) {
        uint64_t changed = automaton->changed[word];
        if (!changed)
            continue;
        memcpy(automaton->before + word * 64, automaton->states + word * 64, 64);
        uint32_t *since = automaton->since + word * 64;
        for (int lane = 0; lane < 64; lane += LWI_LANES) {
            vi mask = vi_equal(vi_set((int32_t)(changed >> lane & 0xffff)) & lane_bits, lane_bits);
            vf kept = vf_from_bits(vi_load(since + lane));
            vi_store(since + lane, vf_bits(vf_select(mask, vf_from_bits(next), kept)));
        }
    }
}

static void decide(const lw_automaton *automaton, size_t first, size_t end)
{
    size_t cells = automaton->surface->count, columns = automaton->surface->columns;
    size_t parts = (lwi_book_count(&automaton->book, LWI_SHELF_STATES) + PART - 1) / PART;
    /* The words that have a whole row and a cell before them and after them. */
    size_t inner = LWI_MIN(LWI_MAX(first, columns / 64 + 1), end);
    size_t outer = LWI_MAX(LWI_MIN(end, cells > columns ? (cells - columns - 1) / 64 : 0), inner);
    if (parts <= 1)
        decide_inside(automaton, inner, outer, 1);
    else if (parts == 2)
        decide_inside(automaton, inner, outer, 2);
    else
        decide_inside(automaton, inner, outer, parts);
    for (size_t west = inner * 64 / columns * columns; west < outer * 64; west += columns) {
        if (west >= inner * 64)
            decide_cell(automaton, (uint32_t)west);
        if (west + columns <= outer * 64)
            decide_cell(automaton, (uint32_t)(west + columns - 1));
    }
    for (size_t cell = first * 64; cell < LWI_MIN(inner * 64, cells); cell++)
        decide_cell(automaton, (uint32_t)cell);
    for (size_t cell = outer * 64; cell < LWI_MIN(end * 64, cells); cell++)
        decide_cell(automaton, (uint32_t)cell);
    record_changes(automaton, first, end);
}

static void apply(lw_automaton *automaton, size_t first, size_t end)
{
    for (size_t word = first; word < end; word++) {
        if (automaton->changed[word])
            memcpy(automaton->states + word * 64, automaton->after + word * 64, 64);
    }
}

const lwi_automaton_kernels LWI_KERNEL(lwi_automaton_table) = {.decide = decide, .apply = apply};

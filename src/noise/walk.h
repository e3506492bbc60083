/* Runs and tiles for a family whose work starts with a part that depends on one axis alone. A tile
 * does that part once a column, row or slice. For kernels alone.
 *
 * A family includes this after it has defined `span`, a struct of nothing but vectors, and
 *
 *     span find_span(const lwi_octave *, int axis, const double *positions, int dimensions);
 *     vf value_at(const lw_noise *, const span *x, const span *y, const span *z, int dimensions);
 *
 * and gets add_run2, add_run3, add_tile2 and add_tile3. */
#ifndef LWI_NOISE_WALK_H
#define LWI_NOISE_WALK_H

enum {
    SPAN_WORDS = sizeof(span) / sizeof(vi)
};

/* The span of each row or slice of a tile. */
typedef struct span_list {
    int32_t words[SPAN_WORDS][LWI_TILE_ROWS];
} span_list;

typedef union span_words {
    span whole;
    vi words[SPAN_WORDS];
} span_words;

LWI_INLINE void list_spans(const lwi_octave *octave, int axis, const double *positions,
                           uint32_t count, int dimensions, span_list *list)
{
    uint32_t i = 0;
    do {
        span_words s = {find_span(octave, axis, positions + i, dimensions)};
        for (int word = 0; word < SPAN_WORDS; word++)
            vi_store(&list->words[word][i], s.words[word]);
        i += LWI_LANES;
    } while (i < count);
}

LWI_INLINE span listed_span(const span_list *list, uint32_t i)
{
    span_words s;
    for (int word = 0; word < SPAN_WORDS; word++)
        s.words[word] = vi_set(list->words[word][i]);
    return s.whole;
}

LWI_INLINE void add_run(const lw_noise *noise, const lwi_octave *octave, const lwi_run *run,
                        int dimensions, lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    for (size_t i = 0; i < run->vectors; i++) {
        span x = find_span(octave, 0, run->axes[0] + i * LWI_LANES, dimensions);
        span y = find_span(octave, 1, run->axes[1] + i * LWI_LANES, dimensions);
        span z = dimensions == 3 ? find_span(octave, 2, run->axes[2] + i * LWI_LANES, 3) : y;
        lwi_fractal_add(fold, value_at(noise, &x, &y, &z, dimensions), &sums[i]);
    }
}

LWI_INLINE void add_tile(const lw_noise *noise, const lwi_octave *octave, const lwi_tile *tile,
                         int dimensions, lwi_sum *sums)
{
    lwi_fold fold = lwi_fractal_fold(noise, octave);
    uint32_t rows = tile->rows, slices = dimensions == 3 ? tile->slices : 1;
    span x = find_span(octave, 0, tile->x, dimensions);
    span_list ys, zs;
    list_spans(octave, 1, tile->y, rows, dimensions, &ys);
    if (dimensions == 3)
        list_spans(octave, 2, tile->z, slices, 3, &zs);
    for (uint32_t slice = 0; slice < slices; slice++) {
        span z = dimensions == 3 ? listed_span(&zs, slice) : x;
        for (uint32_t row = 0; row < rows; row++) {
            span y = listed_span(&ys, row);
            lwi_fractal_add(fold, value_at(noise, &x, &y, &z, dimensions), sums++);
        }
    }
}

LWI_DEFINE_RUN(add_run2, add_run, 2)
LWI_DEFINE_TILE(add_tile2, add_tile, 2)
LWI_DEFINE_RUN(add_run3, add_run, 3)
LWI_DEFINE_TILE(add_tile3, add_tile, 3)

#endif

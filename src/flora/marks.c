/* The marks' two hash tables. A mark lies in the one cell that holds its centre, on the finest of
 * several grids whose cells are as wide as its radius. */
#include "flora/marks.h"

#include "core/checksum.h"
#include "core/error.h"
#include "core/memory.h"
#include "core/random.h"

#define FINEST_CELL 32.0 /* Metres. Each level's are four times the last's. */
#define LEVELS 8
#define LEAST_BUCKETS 16

static double cell_side(uint32_t level)
{
    return FINEST_CELL * (1u << 2 * level);
}

static int64_t cell_index(double coordinate, uint32_t level)
{
    return (int64_t)floor(coordinate / cell_side(level));
}

static uint64_t cell_key(uint32_t level, int64_t x, int64_t y, int64_t z)
{
    return lwi_draw(lwi_draw(lwi_draw(level, (uint64_t)x), (uint64_t)y), (uint64_t)z);
}

static bool has_cell(const lwi_mark *mark)
{
    return mark->lives && lwi_mark_kind(mark->id) != LWI_ID_WILD_PLANT;
}

static uint32_t *cell_bucket(const lwi_marks *marks, uint64_t cell)
{
    return &marks->by_cell[cell & (marks->buckets - 1)];
}

/* Where an id is, or would be. */
static uint32_t *id_bucket(const lwi_marks *marks, uint64_t id)
{
    size_t mask = marks->buckets - 1, at = (size_t)(lwi_mix(id) & mask);
    while (marks->by_id[at] && marks->all.at[marks->by_id[at] - 1].id != id)
        at = (at + 1) & mask;
    return &marks->by_id[at];
}

static void find_ball(const lwi_datum *datum, lwi_mark *mark)
{
    if (lwi_mark_kind(mark->id) != LWI_ID_CLEARING) {
        mark->centre = lwi_datum_foot(datum, lwi_vec3_at(mark->as.plant.position));
        mark->radius = 0;
        return;
    }
    lwi_vec3 from = lwi_datum_foot(datum, lwi_vec3_at(mark->as.clearing.ends[0]));
    lwi_vec3 to = lwi_datum_foot(datum, lwi_vec3_at(mark->as.clearing.ends[1]));
    mark->centre = lwi_datum_foot(datum, lwi_scale(lwi_add(from, to), 0.5));
    mark->radius = lwi_length(lwi_sub(from, mark->centre)) + mark->as.clearing.half_width;
}

static void link_cell(lwi_marks *marks, uint32_t index)
{
    lwi_mark *mark = &marks->all.at[index];
    if (!has_cell(mark))
        return;
    lwi_vec3 centre = mark->centre;
    uint32_t level = 0;
    while (level + 1 < LEVELS && cell_side(level) < mark->radius)
        level++;
    marks->levels |= 1u << level;
    mark->cell = cell_key(level, cell_index(centre.x, level), cell_index(centre.y, level),
                          cell_index(centre.z, level));
    mark->next = *cell_bucket(marks, mark->cell);
    *cell_bucket(marks, mark->cell) = index + 1;
}

static void unlink_cell(lwi_marks *marks, uint32_t index)
{
    const lwi_mark *mark = &marks->all.at[index];
    if (!has_cell(mark))
        return;
    uint32_t *link = cell_bucket(marks, mark->cell);
    while (*link != index + 1)
        link = &marks->all.at[*link - 1].next;
    *link = mark->next;
}

static uint64_t hash_of(const lwi_mark *mark)
{
    const void *bytes;
    size_t size = lwi_mark_state(mark, &bytes);
    /* Where a felled plant stood is known only as closely as the host told it. */
    bool felled = lwi_mark_kind(mark->id) == LWI_ID_WILD_PLANT;
    return lwi_draw(mark->id, felled ? 0 : lwi_checksum_of(bytes, size));
}

size_t lwi_mark_state(const lwi_mark *mark, const void **bytes)
{
    uint32_t kind = lwi_mark_kind(mark->id);
    *bytes = kind == LWI_ID_WILD_PLANT ? (const void *)mark->as.plant.position : &mark->as;
    return kind == LWI_ID_WILD_PLANT     ? sizeof mark->as.plant.position
           : kind == LWI_ID_PLACED_PLANT ? sizeof mark->as.plant
                                         : sizeof mark->as.clearing;
}

void lwi_marks_free(lwi_marks *marks)
{
    lwi_free(marks->all.at);
    lwi_free(marks->by_id);
}

lw_status lwi_marks_reserve(lw_context *context, lwi_marks *marks, size_t extra, lw_error *error)
{
    lwi_mark_list *all = &marks->all;
    if (extra > LW_FLORA_MAX_PLANTS - all->count)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a flora keeps at most %d changes",
                        LW_FLORA_MAX_PLANTS);
    size_t needed = all->count + extra, buckets = LWI_MAX(marks->buckets, LEAST_BUCKETS);
    if (!lwi_grow(context, &all->at, &all->capacity, needed, sizeof *all->at))
        return lwi_fail_memory(error);
    while (buckets < 2 * needed)
        buckets *= 2;
    if (buckets == marks->buckets)
        return LW_OK;
    uint32_t *tables = lwi_alloc_zero(context, 2 * buckets, sizeof *tables);
    if (!tables)
        return lwi_fail_memory(error);
    lwi_free(marks->by_id);
    marks->by_id = tables;
    marks->by_cell = tables + buckets;
    marks->buckets = buckets;
    for (uint32_t i = 0; i < all->count; i++) {
        *id_bucket(marks, all->at[i].id) = i + 1;
        link_cell(marks, i);
    }
    return LW_OK;
}

const lwi_mark *lwi_marks_put(lwi_marks *marks, const lwi_mark *mark)
{
    uint32_t *bucket = id_bucket(marks, mark->id), kind = lwi_mark_kind(mark->id);
    uint32_t *living = &marks->living[kind - LWI_ID_WILD_PLANT];
    if (!*bucket) {
        *bucket = (uint32_t)++marks->all.count;
    } else if (marks->all.at[*bucket - 1].lives) {
        unlink_cell(marks, *bucket - 1);
        marks->hash -= hash_of(&marks->all.at[*bucket - 1]);
        --*living;
    }
    marks->all.at[*bucket - 1] = *mark;
    find_ball(&marks->datum, &marks->all.at[*bucket - 1]);
    link_cell(marks, *bucket - 1);
    marks->hash += mark->lives ? hash_of(mark) : 0;
    *living += mark->lives;
    if (kind == LWI_ID_PLACED_PLANT)
        marks->serial = LWI_MAX(marks->serial, mark->id & LWI_MARK_MASK);
    return &marks->all.at[*bucket - 1];
}

const lwi_mark *lwi_marks_find(const lwi_marks *marks, uint64_t id)
{
    uint32_t found = marks->buckets ? *id_bucket(marks, id) : 0;
    return found && marks->all.at[found - 1].lives ? &marks->all.at[found - 1] : NULL;
}

typedef struct gathering {
    lw_context *context;
    const lwi_marks *marks;
    uint32_t kind;
    lwi_vec3 centre;
    double radius;
    lwi_mark_list *out;
    bool failed;
} gathering;

static void consider(gathering *near, const lwi_mark *mark)
{
    lwi_mark_list *out = near->out;
    if (!mark->lives || lwi_mark_kind(mark->id) != near->kind)
        return;
    if (lwi_length(lwi_sub(mark->centre, near->centre)) > near->radius + mark->radius)
        return;
    if (lwi_grow(near->context, &out->at, &out->capacity, out->count + 1, sizeof *out->at))
        out->at[out->count++] = *mark;
    else
        near->failed = true;
}

static void gather_cell(gathering *near, uint64_t cell)
{
    const lwi_mark *all = near->marks->all.at;
    for (uint32_t at = *cell_bucket(near->marks, cell); at; at = all[at - 1].next) {
        if (all[at - 1].cell == cell)
            consider(near, &all[at - 1]);
    }
}

static void gather_level(gathering *near, uint32_t level)
{
    const double centre[3] = {near->centre.x, near->centre.y, near->centre.z};
    int64_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        double reach =
            axis == 1 && near->marks->datum.radius == 0 ? 0 : near->radius + cell_side(level);
        first[axis] = cell_index(centre[axis] - reach, level);
        last[axis] = cell_index(centre[axis] + reach, level);
    }
    for (int64_t z = first[2]; z <= last[2]; z++)
        for (int64_t y = first[1]; y <= last[1]; y++)
            for (int64_t x = first[0]; x <= last[0]; x++)
                gather_cell(near, cell_key(level, x, y, z));
}

bool lwi_marks_near(lw_context *context, const lwi_marks *marks, uint32_t kind, lwi_vec3 centre,
                    double radius, lwi_mark_list *out)
{
    gathering near = {context, marks, kind, centre, radius, out, false};
    out->count = 0;
    if (lwi_marks_living(marks, kind) == 0)
        return true;
    double across = 2 * radius / FINEST_CELL + 3;
    double cells = across * across * (marks->datum.radius > 0 ? across : 1);
    bool by_cells = cells < (double)marks->all.count;
    for (uint32_t level = 0; by_cells && level < LEVELS; level++) {
        if (marks->levels >> level & 1)
            gather_level(&near, level);
    }
    for (size_t i = 0; !by_cells && i < marks->all.count; i++)
        consider(&near, &marks->all.at[i]);
    return !near.failed;
}

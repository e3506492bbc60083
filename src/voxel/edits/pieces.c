/* Finding the solid that an edit has cut loose.
 *
 * Solid corners that a mesh would join are flooded, from each one beside what was removed, in
 * bricks that are sampled as they are reached. A flood heads down first, and stops as soon as it
 * has gone far from the edit or met a flood that did. Very large edits are searched on a coarser
 * lattice. */
#include "core/memory.h"
#include "core/random.h"
#include "voxel/edits/ledger.h"

#define SIDE 4
#define CORNERS (SIDE * SIDE * SIDE)

/* The most corners that are searched for seeds. */
#define MOST_SEEDS 5e5

/* Steps across a call's brushes up to which their reach is measured from all of them together. */
#define WIDEST_CALL 256

enum {
    AIR = 0,
    CLEARED, /* Air that was solid. */
    SOLID,
    FLOODED,
    HELD,
    LOOSE
};

typedef struct place {
    int32_t at[3]; /* Steps from the search's origin. */
} place;

typedef struct brick {
    place key; /* Of its lowest corner. */
    bool used;
    uint8_t state[CORNERS];
    uint8_t fullness[CORNERS];
} brick;

typedef struct search {
    const lw_voxel *fields[2];
    double origin[3], step; /* Metres. */
    lw_box reach;           /* Beyond it all is held. */
    int ways[6]; /* Each is an axis times 2, plus 1 for its high side. The steepest down is last. */
    brick *bricks;
    size_t brick_count, brick_places;
    place *flood, *stack;
    size_t flood_capacity, stack_capacity;
    lw_edit_report *report;
    lw_error *error;
} search;

static brick *find(const search *job, place key)
{
    uint64_t hash = 0;
    for (int axis = 0; axis < 3; axis++)
        hash = hash * 0x1000193u + (uint32_t)key.at[axis];
    for (size_t at = (size_t)lwi_mix(hash);; at++) {
        brick *entry = &job->bricks[at & (job->brick_places - 1)];
        if (!entry->used || !memcmp(&entry->key, &key, sizeof key))
            return entry;
    }
}

static bool make_room(search *job)
{
    if (2 * job->brick_count < job->brick_places)
        return true;
    search wider = {.brick_places = job->brick_places ? 4 * job->brick_places : 256};
    wider.bricks = lwi_alloc_zero(job->fields[0]->context, wider.brick_places, sizeof(brick));
    if (!wider.bricks)
        return false;
    for (size_t i = 0; i < job->brick_places; i++) {
        if (job->bricks[i].used)
            *find(&wider, job->bricks[i].key) = job->bricks[i];
    }
    lwi_free(job->bricks);
    job->bricks = wider.bricks;
    job->brick_places = wider.brick_places;
    return true;
}

static void position_of(const search *job, place corner, double position[3])
{
    for (int axis = 0; axis < 3; axis++)
        position[axis] = job->origin[axis] + corner.at[axis] * job->step;
}

static lw_status sample(search *job, brick *entry)
{
    double positions[3 * CORNERS];
    float densities[2][CORNERS];
    for (size_t i = 0; i < CORNERS; i++) {
        place corner = entry->key;
        for (size_t axis = 0, rest = i; axis < 3; axis++, rest /= SIDE)
            corner.at[axis] += (int32_t)(rest % SIDE);
        position_of(job, corner, positions + 3 * i);
    }
    LWI_TRY(lwi_source_densities(job->fields[0], positions, CORNERS, 0, densities[0], job->error));
    memcpy(densities[1], densities[0], sizeof densities[0]);
    for (int k = 0; k < 2; k++)
        LWI_TRY(lwi_edit_densities(job->fields[k], positions, CORNERS, densities[k], job->error));
    for (size_t i = 0; i < CORNERS; i++) {
        entry->state[i] = lwi_is_solid(densities[1][i])   ? SOLID
                          : lwi_is_solid(densities[0][i]) ? CLEARED
                                                          : AIR;
        entry->fullness[i] =
            (uint8_t)lwi_clamp(127.5 - 255 * (densities[1][i] / job->step), 0, 255);
    }
    return LW_OK;
}

/* Points at a corner's state, until the next call. Its fullness lies CORNERS further on. */
static lw_status state_of(search *job, place corner, uint8_t **state)
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        int32_t within = corner.at[axis] & (SIDE - 1);
        index = index * SIDE + (size_t)within;
        corner.at[axis] -= within;
    }
    if (!make_room(job))
        return lwi_fail_memory(job->error);
    brick *entry = find(job, corner);
    *state = (uint8_t *)entry + offsetof(brick, state) + index;
    if (entry->used)
        return LW_OK;
    *entry = (brick){corner, .used = true};
    job->brick_count++;
    return sample(job, entry);
}

static place beside(place corner, int way)
{
    corner.at[way / 2] += way % 2 ? 1 : -1;
    return corner;
}

static void list_piece(lw_edit_report *report, const lw_edit_piece *piece)
{
    size_t at = LWI_MIN(report->piece_count, LW_EDIT_MAX_PIECES);
    for (; at > 0 && report->pieces[at - 1].volume < piece->volume; at--) {
        if (at < LW_EDIT_MAX_PIECES)
            report->pieces[at] = report->pieces[at - 1];
    }
    if (at < LW_EDIT_MAX_PIECES)
        report->pieces[at] = *piece;
    report->piece_count++;
}

/* The air round a piece holds a part of its volume, which is counted once and then cleared. */
static lw_status measure(search *job, size_t count)
{
    lw_edit_piece piece = {.box = LWI_NOWHERE};
    double weight = 0, sum[3] = {0};
    for (size_t i = 0; i < 7 * count; i++) {
        place corner = i % 7 < 6 ? beside(job->flood[i / 7], (int)(i % 7)) : job->flood[i / 7];
        uint8_t *state;
        double position[3];
        LWI_TRY(state_of(job, corner, &state));
        position_of(job, corner, position);
        lwi_box_include(&piece.box, position, position);
        weight += state[CORNERS];
        for (int axis = 0; axis < 3; axis++)
            sum[axis] += (double)state[CORNERS] * corner.at[axis];
        state[CORNERS] = 0;
    }
    piece.volume = weight / 255 * job->step * job->step * job->step;
    for (int axis = 0; axis < 3; axis++)
        piece.centre[axis] = job->origin[axis] + sum[axis] / weight * job->step;
    list_piece(job->report, &piece);
    return LW_OK;
}

static lw_status flood(search *job, place seed)
{
    lw_context *context = job->fields[0]->context;
    size_t flooded = 0, waiting = 0;
    bool held = false;
    for (place next = seed; !held; next = job->stack[--waiting]) {
        uint8_t *state;
        double position[3];
        position_of(job, next, position);
        if (!lwi_grow(context, &job->flood, &job->flood_capacity, flooded + 1, sizeof next) ||
            !lwi_grow(context, &job->stack, &job->stack_capacity, waiting + 6, sizeof next))
            return lwi_fail_memory(job->error);
        LWI_TRY(state_of(job, next, &state));
        held = *state == HELD;
        if (*state == SOLID) {
            *state = FLOODED;
            job->flood[flooded++] = next;
            held = !lwi_box_holds(&job->reach, &(lw_box){{position[0], position[1], position[2]},
                                                         {position[0], position[1], position[2]}});
            for (int k = 0; k < 6; k++)
                job->stack[waiting++] = beside(next, job->ways[k]);
        }
        if (waiting == 0)
            break;
    }
    for (size_t i = 0; i < flooded; i++) {
        uint8_t *state;
        LWI_TRY(state_of(job, job->flood[i], &state));
        *state = held ? HELD : LOOSE;
    }
    return held || !flooded ? LW_OK : measure(job, flooded);
}

/* A flood takes the last way first. After straight down it tries the ways beside, where a flood
 * that is held has often been already. */
static void order_ways(search *job, lwi_vec3 up)
{
    double rise[6] = {-up.x, up.x, -up.y, up.y, -up.z, up.z};
    for (int way = 0; way < 6; way++) {
        int at = way;
        for (; at > 0 && rise[job->ways[at - 1]] < rise[way]; at--)
            job->ways[at] = job->ways[at - 1];
        job->ways[at] = way;
    }
}

/* Gives whether a flood beside a corner is held already, which saves going down again. */
static lw_status joins_held(search *job, place corner, bool *held)
{
    uint8_t *state;
    *held = false;
    for (int way = 0; way < 6 && !*held; way++) {
        LWI_TRY(state_of(job, beside(corner, way), &state));
        *held = *state == HELD;
    }
    LWI_TRY(state_of(job, corner, &state));
    *state = *held ? HELD : *state;
    return LW_OK;
}

static lw_status search_round(search *job, place corner)
{
    uint8_t *state;
    LWI_TRY(state_of(job, corner, &state));
    for (int way = 0, ways = *state == CLEARED ? 6 : 0; way < ways; way++) {
        bool held;
        LWI_TRY(state_of(job, beside(corner, way), &state));
        if (*state != SOLID)
            continue;
        LWI_TRY(joins_held(job, beside(corner, way), &held));
        if (!held)
            LWI_TRY(flood(job, beside(corner, way)));
    }
    return LW_OK;
}

static lw_status search_shape(search *job, const lwi_shape *shape)
{
    int32_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] =
            (int32_t)ceil((shape->box.least[axis] + shape->band - job->origin[axis]) / job->step);
        last[axis] =
            (int32_t)floor((shape->box.most[axis] - shape->band - job->origin[axis]) / job->step);
    }
    for (int32_t z = first[2]; z <= last[2]; z++) {
        for (int32_t y = first[1]; y <= last[1]; y++) {
            for (int32_t x = first[0]; x <= last[0]; x++)
                LWI_TRY(search_round(job, (place){{x, y, z}}));
        }
    }
    return LW_OK;
}

lw_status lwi_find_pieces(const lw_voxel *before, const lw_voxel *after, const lwi_shapes *shapes,
                          lw_edit_report *report, lw_error *error)
{
    search job = {
        {before, after}, .step = before->desc.voxel_size, .report = report, .error = error};
    double volume = 0, centre[3];
    for (size_t i = 0; i < shapes->count; i++) {
        const lw_box *box = &shapes->at[i]->box;
        if (shapes->at[i]->figure.action == LWI_REMOVES)
            volume += (box->most[0] - box->least[0]) * (box->most[1] - box->least[1]) *
                      (box->most[2] - box->least[2]);
    }
    while (volume > MOST_SEEDS * job.step * job.step * job.step ||
           lwi_box_longest(&report->box) > 1e9 * job.step)
        job.step *= 2;
    lwi_box_centre(&report->box, centre);
    for (int axis = 0; axis < 3; axis++)
        job.origin[axis] = floor(centre[axis] / job.step) * job.step;
    order_ways(&job, lwi_voxel_up(before, (lwi_vec3){centre[0], centre[1], centre[2]}));
    lw_status status = LW_OK;
    for (size_t i = 0; i < shapes->count && status == LW_OK; i++) {
        lw_box own = lwi_box_grown(shapes->at[i]->box, -shapes->at[i]->band);
        bool together = lwi_box_longest(&report->box) <= WIDEST_CALL * job.step;
        job.reach = lwi_box_grown(together ? report->box : own, LW_EDIT_PIECE_REACH * job.step);
        if (shapes->at[i]->figure.action == LWI_REMOVES)
            status = search_shape(&job, shapes->at[i]);
    }
    lwi_free(job.bricks);
    lwi_free(job.flood);
    lwi_free(job.stack);
    return status;
}

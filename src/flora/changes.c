/* The host's changes: placing and removing plants, and clearings. */
#include "flora/search.h"

#define LONGEST_CLEARING 1e5

/* Metres about a root in which a wild plant is looked for. */
#define ROOT_SLACK 0.05

/* Placed plants are sorted by the lower half of their ids. */
#define LAST_SERIAL UINT32_MAX

static lw_status check_clearing(const lw_flora *flora, const lw_flora_clearing *strip,
                                lw_error *error)
{
    if (strip->key > LWI_MARK_MASK)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a clearing's key must be below 2^56");
    LWI_TRY(lwi_flora_check_position("a clearing's end", strip->ends[0], error));
    LWI_TRY(lwi_flora_check_position("a clearing's end", strip->ends[1], error));
    LWI_TRY(lwi_check_range("half_width", strip->half_width, 0, LONGEST_CLEARING, error));
    LWI_TRY(lwi_check_range("spares", strip->spares, 0, 1e9, error));
    LWI_TRY(lwi_check_range("a clearing's flags", strip->flags, 0, LW_FLORA_SQUARE_ENDS, error));
    const lwi_datum *datum = &flora->datum;
    lwi_vec3 run = lwi_sub(lwi_datum_foot(datum, lwi_vec3_at(strip->ends[1])),
                           lwi_datum_foot(datum, lwi_vec3_at(strip->ends[0])));
    return lwi_check_range(
        "a clearing's length", lwi_length(run), strip->flags & LW_FLORA_SQUARE_ENDS ? 1e-3 : 0,
        datum->radius > 0 ? LWI_MIN(datum->radius, LONGEST_CLEARING) : LONGEST_CLEARING, error);
}

static double squared_length(const float rotation[4])
{
    double square = 0;
    for (int i = 0; i < 4; i++)
        square += (double)rotation[i] * rotation[i];
    return square;
}

static lw_status check_placed(const lw_flora *flora, const lw_flora_plant *plant, lw_error *error)
{
    LWI_TRY(lwi_flora_check_species(flora, plant->species, error));
    LWI_TRY(lwi_flora_check_position("a plant's position", plant->position, error));
    LWI_TRY(lwi_check_range("a plant's scale", plant->scale, 0.01f, 100, error));
    LWI_TRY(lwi_check_range("a plant's phase", plant->phase, 0, 1, error));
    LWI_TRY(lwi_check_range("the length of a plant's rotation", squared_length(plant->rotation),
                            0.999, 1.001, error));
    if ((plant->flags & ~LW_FLORA_FIXED) != LW_FLORA_PLACED || plant->reserved)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "a plant has unknown flags");
    return LW_OK;
}

lw_status lwi_check_mark(const lw_flora *flora, const lwi_mark *mark, lw_error *error)
{
    uint32_t kind = lwi_mark_kind(mark->id);
    uint64_t number = mark->id & LWI_MARK_MASK;
    if (kind == LWI_ID_WILD_PLANT && mark->lives == 1)
        return lwi_flora_check_position("a plant's root", mark->as.plant.position, error);
    if (kind == LWI_ID_PLACED_PLANT && number <= LAST_SERIAL && mark->lives <= 1 &&
        (!mark->lives || mark->as.plant.id == mark->id))
        return mark->lives ? check_placed(flora, &mark->as.plant, error) : LW_OK;
    if (kind == LWI_ID_CLEARING && mark->lives <= 1 &&
        (!mark->lives || mark->as.clearing.key == number))
        return mark->lives ? check_clearing(flora, &mark->as.clearing, error) : LW_OK;
    return lwi_fail(error, LW_ERROR_ARGUMENT, "an id is of no plant or clearing");
}

lw_status lwi_flora_put(lw_flora *flora, const lwi_mark *marks, size_t count, lw_error *error)
{
    lwi_mutex_lock(&flora->lock);
    lw_status status = lwi_marks_reserve(flora->context, &flora->marks, count, error);
    lwi_mutex_unlock(&flora->lock);
    bool one_box = count > LWI_FLORA_LOG;
    for (size_t i = 0; status == LW_OK && i < count; i++) {
        const lwi_mark *old = lwi_marks_find(&flora->marks, marks[i].id);
        if (old && !one_box)
            lwi_flora_log_mark(flora, old);
        lwi_mutex_lock(&flora->lock);
        const lwi_mark *put = lwi_marks_put(&flora->marks, &marks[i]);
        lwi_mutex_unlock(&flora->lock);
        if (put->lives && !one_box)
            lwi_flora_log_mark(flora, put);
    }
    if (status == LW_OK && one_box)
        lwi_flora_log(flora, LWI_EVERYWHERE);
    return status;
}

lw_status lwi_flora_commit(lw_flora *flora, lwi_mark *marks, size_t count, lw_error *error)
{
    if (count == 0)
        return LW_OK;
    for (size_t i = 0; i < count; i++) {
        marks[i].revision = flora->revision + 1;
        LWI_TRY(lwi_check_mark(flora, &marks[i], error));
    }
    LWI_TRY(lwi_flora_put(flora, marks, count, error));
    flora->revision++;
    return LW_OK;
}

/* One call's items, each of which becomes a mark. */
typedef struct change {
    lw_flora *flora;
    const void *items;
    lw_flora_stand *list; /* Made when it is needed. */
    lw_error *error;
} change;

typedef lw_status mark_fn(change *call, size_t index, lwi_mark *mark);

static lw_status make_change(lw_flora *flora, const void *items, size_t count, mark_fn *make,
                             lw_error *error)
{
    LWI_TRY(lwi_check_range("count", (double)count, 0, LW_FLORA_MAX_PLANTS, error));
    change call = {flora, items, NULL, error};
    lwi_mark *marks = lwi_alloc_zero(flora->context, count, sizeof *marks);
    lw_status status = marks ? LW_OK : lwi_fail_memory(error);
    for (size_t i = 0; status == LW_OK && i < count; i++)
        status = make(&call, i, &marks[i]);
    if (status == LW_OK)
        status = lwi_flora_commit(flora, marks, count, error);
    lw_flora_stand_destroy(call.list);
    lwi_free(marks);
    return status;
}

static lw_status mark_placed(change *call, size_t index, lwi_mark *mark)
{
    const lw_flora *flora = call->flora;
    const lw_flora_plant *given = (const lw_flora_plant *)call->items + index;
    double square = squared_length(given->rotation);
    LWI_TRY(lwi_flora_check_species(flora, given->species, call->error));
    LWI_TRY(lwi_flora_check_position("a plant's position", given->position, call->error));
    LWI_TRY(lwi_check_range("the square of a plant's rotation", square, 0, 1e30, call->error));
    lw_flora_plant *plant = &mark->as.plant;
    mark->lives = 1;
    mark->id = plant->id = lwi_mark_id(LWI_ID_PLACED_PLANT, flora->marks.serial + 1 + index);
    plant->key = given->key;
    plant->species = given->species;
    plant->flags = given->flags | LW_FLORA_PLACED;
    lwi_site site = {.root = lwi_vec3_at(given->position)};
    site.normal = lwi_datum_up(&flora->datum, site.root);
    lwi_pose_plant(flora, &site, (lwi_vec3){0, 0, 0}, plant);
    plant->scale = given->scale != 0 ? given->scale : plant->scale;
    for (int i = 0; square > 1e-60 && i < 4; i++)
        plant->rotation[i] = lwi_tidy(given->rotation[i] / sqrt(square));
    return LW_OK;
}

/* One that a clearing or an edit hides can be found too, and so removed for good. */
static lw_status find_wild(change *call, const lw_flora_plant *plant, lwi_mark *mark)
{
    const lw_flora *flora = call->flora;
    lwi_vec3 root = lwi_plant_root(plant);
    LWI_TRY(lwi_flora_check_species(flora, plant->species, call->error));
    LWI_TRY(lwi_flora_check_position("a plant's root", (const double *)&root, call->error));
    if (!call->list)
        LWI_TRY(lw_flora_stand_create(flora->context, &call->list, call->error));
    lwi_search search;
    lwi_search_begin(&search, flora, call->list, call->error);
    search.field = NULL;
    search.ignores_clearings = search.wanted[plant->species] = true;
    search.rect_count = lwi_rects_of_ball(&flora->datum, lwi_datum_foot(&flora->datum, root),
                                          ROOT_SLACK, search.rects);
    LWI_TRY(lwi_search_run(&search));
    for (size_t i = 0; i < call->list->plants.count && !mark->lives; i++) {
        root = lwi_plant_root(&call->list->plants.at[i]);
        memcpy(mark->as.plant.position, &root, sizeof root);
        mark->lives = call->list->plants.at[i].id == plant->id;
    }
    return LW_OK;
}

static lw_status mark_removed(change *call, size_t index, lwi_mark *mark)
{
    const lw_flora_plant *plant = (const lw_flora_plant *)call->items + index;
    uint32_t kind = lwi_mark_kind(plant->id);
    mark->id = plant->id;
    if (kind == LWI_ID_WILD_PLANT)
        LWI_TRY(find_wild(call, plant, mark));
    if (mark->lives ||
        (kind == LWI_ID_PLACED_PLANT && lwi_marks_find(&call->flora->marks, plant->id)))
        return LW_OK;
    return lwi_fail(call->error, LW_ERROR_NOT_FOUND, "plant %zu of those to remove is not there",
                    index);
}

static lw_status mark_clearing(change *call, size_t index, lwi_mark *mark)
{
    mark->as.clearing = ((const lw_flora_clearing *)call->items)[index];
    LWI_TRY(check_clearing(call->flora, &mark->as.clearing, call->error));
    mark->id = lwi_mark_id(LWI_ID_CLEARING, mark->as.clearing.key);
    mark->lives = 1;
    return LW_OK;
}

static lw_status mark_regrown(change *call, size_t index, lwi_mark *mark)
{
    uint64_t key = ((const uint64_t *)call->items)[index];
    mark->id = lwi_mark_id(LWI_ID_CLEARING, key);
    if (key > LWI_MARK_MASK || !lwi_marks_find(&call->flora->marks, mark->id))
        return lwi_fail(call->error, LW_ERROR_NOT_FOUND, "there is no clearing with the key %llu",
                        (unsigned long long)key);
    return LW_OK;
}

lw_status lw_flora_place(lw_flora *flora, const lw_flora_plant *plants, size_t count, uint64_t *ids,
                         lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (count)
        LWI_REQUIRE(plants, error);
    uint64_t serial = flora->marks.serial;
    LWI_TRY(make_change(flora, plants, count, mark_placed, error));
    for (size_t i = 0; ids && i < count; i++)
        ids[i] = lwi_mark_id(LWI_ID_PLACED_PLANT, serial + 1 + i);
    return LW_OK;
}

lw_status lw_flora_remove(lw_flora *flora, const lw_flora_plant *plants, size_t count,
                          lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (count)
        LWI_REQUIRE(plants, error);
    return make_change(flora, plants, count, mark_removed, error);
}

lw_status lw_flora_set_clearings(lw_flora *flora, const lw_flora_clearing *clearings, size_t count,
                                 lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (count)
        LWI_REQUIRE(clearings, error);
    return make_change(flora, clearings, count, mark_clearing, error);
}

lw_status lw_flora_remove_clearings(lw_flora *flora, const uint64_t *keys, size_t count,
                                    lw_error *error)
{
    LWI_REQUIRE(flora, error);
    if (count)
        LWI_REQUIRE(keys, error);
    return make_change(flora, keys, count, mark_regrown, error);
}

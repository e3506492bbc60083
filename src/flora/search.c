/* Cutting a place into blocks, and gathering what stands in them. */
#include "flora/search.h"

#include "core/desc.h"
#include "core/sort.h"
#include "voxel/tiles/tiling.h"

/* A block would hold so many seeds if every species thrived in it. Few do, so it fits the cache. */
#define BLOCK_SEEDS 100000
#define LEAST_BLOCK 32.0
#define MOST_BLOCK 1024.0

/* Beyond these a search is refused: seeds, reckoned likewise, and blocks. */
#define MOST_SEEDS (16.0 * LW_FLORA_MAX_PLANTS)
#define MOST_BLOCKS 65536

static const lw_flora_query_desc defaults = {.size = sizeof defaults};

/* Gives the seeds to a square metre. */
static double choose_sown(lwi_search *search)
{
    const lwi_flora_content *content = search->content;
    double nearest = INFINITY, seeds = 0;
    for (uint32_t i = 0; i < content->species_count; i++)
        nearest = search->wanted[i] ? LWI_MIN(nearest, content->species[i].visible) : nearest;
    for (uint32_t i = 0; i < content->species_count; i++) {
        search->sown[i] = content->species[i].visible >= nearest;
        seeds += search->sown[i] ? content->species[i].seeds : 0;
    }
    return seeds;
}

/* The terrain may have gained materials since the soils were set. */
static void find_fertility(lwi_search *search)
{
    const lwi_content *ground = &search->flora->terrain->content;
    for (uint32_t id = 0; id < LW_TERRAIN_MAX_MATERIALS; id++)
        search->fertility[id] = id < search->flora->materials ? search->flora->fertility[id]
                                : id < ground->material_count
                                    ? lwi_fertility_of(search->content, ground->materials[id].name)
                                    : 1;
}

static double blocks_along(const lwi_rect *rect, double side, int axis)
{
    return ceil((rect->most[axis] - rect->least[axis]) / side);
}

static lw_status check_size(const lwi_search *search, double seeds, double side)
{
    double area = 0, blocks = 0;
    for (const lwi_rect *rect = search->rects; rect < search->rects + search->rect_count; rect++) {
        area += (rect->most[0] - rect->least[0]) * (rect->most[1] - rect->least[1]);
        blocks += blocks_along(rect, side, 0) * blocks_along(rect, side, 1);
    }
    if (area * seeds > MOST_SEEDS || blocks > MOST_BLOCKS)
        return lwi_fail(
            search->error, LW_ERROR_ARGUMENT,
            "%g square kilometres are too many at once: ask for a smaller place, or for "
            "a greater distance",
            area / 1e6);
    return LW_OK;
}

static lw_status find_wild(lwi_search *search, const lwi_rect *rect, double side)
{
    const uint32_t counts[2] = {(uint32_t)blocks_along(rect, side, 0),
                                (uint32_t)blocks_along(rect, side, 1)};
    for (uint32_t i = 0; i < counts[0] * counts[1]; i++) {
        const uint32_t index[2] = {i % counts[0], i / counts[0]};
        lwi_rect block = *rect;
        for (int axis = 0; axis < 2; axis++) {
            double step = (rect->most[axis] - rect->least[axis]) / counts[axis];
            block.least[axis] = rect->least[axis] + index[axis] * step;
            if (index[axis] + 1 < counts[axis])
                block.most[axis] = rect->least[axis] + (index[axis] + 1) * step;
        }
        LWI_TRY(lwi_sow(search, &block));
        LWI_TRY(lwi_thin(search, &block));
        LWI_TRY(lwi_take_root(search, &block));
        if (search->list->found.count > LW_FLORA_MAX_PLANTS)
            return lwi_fail(search->error, LW_ERROR_ARGUMENT, "the place has over %d plants",
                            LW_FLORA_MAX_PLANTS);
    }
    return LW_OK;
}

/* In the order in which they were placed, which a replica's tables do not keep. */
static lw_status find_placed(lwi_search *search, const lwi_rect *rect)
{
    const lw_flora *flora = search->flora;
    lw_flora_stand *list = search->list;
    lwi_vec3 centre;
    double radius = lwi_rect_ball(&flora->datum, rect, &centre);
    lwi_mutex_lock(lwi_flora_lock(flora));
    bool fits = lwi_marks_near(list->context, &flora->marks, LWI_ID_PLACED_PLANT, centre, radius,
                               &list->marks);
    lwi_mutex_unlock(lwi_flora_lock(flora));
    size_t count = list->marks.count;
    if (!fits || !LWI_LIST_ROOM(list->context, list->order, 2 * count))
        return lwi_fail_memory(search->error);
    if (count == 0)
        return LW_OK;
    for (size_t i = 0; i < count; i++)
        list->order.at[i] = list->marks.at[i].id << 32 | i;
    lwi_sort(list->order.at, list->order.at + count, count);
    for (size_t i = 0; i < count; i++) {
        const lw_flora_plant *plant = &list->marks.at[(uint32_t)list->order.at[i]].as.plant;
        lwi_vec3 root = lwi_vec3_at(plant->position);
        bool stands = search->wanted[plant->species] && lwi_search_holds(search, root) &&
                      lwi_rect_holds(rect, lwi_spot_of(&flora->datum, root));
        if (stands && !(plant->flags & LW_FLORA_FIXED))
            LWI_TRY(lwi_is_borne(flora, search->field, root, &stands, search->error));
        if (stands && !lwi_list_add(flora, list, plant, 0))
            return lwi_fail_memory(search->error);
    }
    return LW_OK;
}

lw_status lwi_list_finish(lw_flora_stand *list, lw_error *error)
{
    size_t starts[LW_FLORA_MAX_SPECIES + 1] = {0};
    if (!LWI_LIST_ROOM(list->context, list->plants, list->found.count))
        return lwi_fail_memory(error);
    for (size_t i = 0; i < list->found.count; i++)
        starts[list->found.at[i].species + 1]++;
    for (size_t i = 0; i < LW_FLORA_MAX_SPECIES; i++)
        starts[i + 1] += starts[i];
    for (size_t i = 0; i < list->found.count; i++)
        list->plants.at[starts[list->found.at[i].species]++] = list->found.at[i];
    list->plants.count = list->found.count;
    return LW_OK;
}

void lwi_search_begin(lwi_search *search, const lw_flora *flora, lw_flora_stand *list,
                      lw_error *error)
{
    *search = (lwi_search){.flora = flora,
                           .content = flora->content,
                           .field = flora->voxel,
                           .list = list,
                           .error = error};
    list->plants.count = list->found.count = 0;
}

lw_status lwi_search_run(lwi_search *search)
{
    double seeds = choose_sown(search);
    double side = seeds > 0 ? lwi_clamp(sqrt(BLOCK_SEEDS / seeds), LEAST_BLOCK, MOST_BLOCK) : 0;
    if (seeds > 0) {
        LWI_TRY(check_size(search, seeds, side));
        find_fertility(search);
    }
    for (uint32_t i = 0; i < search->rect_count; i++) {
        if (seeds > 0)
            LWI_TRY(find_wild(search, &search->rects[i], side));
        LWI_TRY(find_placed(search, &search->rects[i]));
    }
    return lwi_list_finish(search->list, search->error);
}

static lw_status begin_query(lwi_search *search, const lw_flora *flora,
                             const lw_flora_query_desc *given, lw_flora_stand *list,
                             lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(list, error);
    lwi_search_begin(search, flora, list, error);
    lw_flora_query_desc query = defaults;
    LWI_TRY(lwi_desc_read(&query, sizeof query, given, "lw_flora_query_desc", error));
    LWI_TRY(lwi_check_range("flags", query.flags, 0, LW_FLORA_SOLID_ONLY, error));
    LWI_TRY(lwi_check_range("distance", query.distance, 0, INFINITY, error));
    LWI_TRY(lwi_check_range("resolution", query.resolution, 0, LW_TERRAIN_MAX_COORDINATE, error));
    search->resolution = query.resolution;
    for (uint32_t i = 0; i < flora->content->species_count; i++) {
        const lwi_species *species = &flora->content->species[i];
        search->wanted[i] =
            species->visible >= query.distance &&
            (!(query.flags & LW_FLORA_SOLID_ONLY) || species->desc.collision_radius > 0);
    }
    return LW_OK;
}

lw_status lwi_flora_in_box(const lw_flora *flora, const lw_voxel *field, const lw_box *box,
                           const lw_flora_query_desc *query, lw_flora_stand *list, lw_error *error)
{
    lwi_search search;
    LWI_TRY(begin_query(&search, flora, query, list, error));
    LWI_REQUIRE(box, error);
    if (!lwi_box_is_sound(box))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the box has a NaN, or its least is above its most");
    lw_box within = lwi_box_overlap(box, &LWI_EVERYWHERE);
    search.field = field;
    search.box = box;
    if (lwi_box_is_sound(&within))
        search.rect_count = lwi_rects_of_box(&flora->datum, &within, search.rects);
    return lwi_search_run(&search);
}

lw_status lw_flora_in_box(const lw_flora *flora, const lw_box *box,
                          const lw_flora_query_desc *query, lw_flora_stand *stand, lw_error *error)
{
    return lwi_flora_in_box(flora, flora ? flora->voxel : NULL, box, query, stand, error);
}

/* Tiles that touch share an edge exactly. */
static lwi_rect rect_of_tile(const lwi_datum *datum, const lw_tiling *tiling, const lw_tile *tile)
{
    lwi_rect rect = {.face = tile->face};
    int32_t cells = LW_TILE_SIDE << tile->level;
    lwi_grid_node first = lwi_tile_node(tiling, tile, 0, 0),
                  last = lwi_tile_node(tiling, tile, cells, cells);
    double half_face = (double)tiling->info.face_tiles * LW_TILE_SIDE / 2;
    for (int i = 0; i < 2; i++) {
        int axis = datum->radius > 0 ? (tile->face / 2 + 1 + i) % 3 : 2 * i;
        double from = (double)first.at[axis], to = (double)last.at[axis];
        rect.least[i] =
            datum->radius > 0 ? from / half_face * datum->radius : from * tiling->info.cell_size;
        rect.most[i] =
            datum->radius > 0 ? to / half_face * datum->radius : to * tiling->info.cell_size;
        rect.least[i] = lwi_clamp(rect.least[i], -LW_FLORA_MAX_COORDINATE, LW_FLORA_MAX_COORDINATE);
        rect.most[i] = lwi_clamp(rect.most[i], -LW_FLORA_MAX_COORDINATE, LW_FLORA_MAX_COORDINATE);
    }
    return rect;
}

lw_status lw_flora_in_tile(const lw_flora *flora, const lw_tiling *tiling, const lw_tile *tile,
                           const lw_flora_query_desc *query, lw_flora_stand *stand, lw_error *error)
{
    lwi_search search;
    LWI_TRY(begin_query(&search, flora, query, stand, error));
    LWI_TRY(lwi_tile_check(tiling, tile, error));
    if (tiling->terrain != flora->terrain)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "the tiling is not of the flora's terrain");
    search.rects[search.rect_count++] = rect_of_tile(&flora->datum, tiling, tile);
    return lwi_search_run(&search);
}

void lw_flora_query_desc_init(lw_flora_query_desc *desc, size_t size)
{
    lwi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* Reading a town's plan, and keeping it in an archive. */
#include "core/desc.h"
#include "core/memory.h"
#include "core/random.h"
#include "core/serial.h"
#include "structure/town.h"
#include "structure/town_save.h"

#define TAG "PLOT"
#define VERSION 1
#define HIPPED_SHARE 0.3

/* Metres, for what a save may hold: a position, a town's radius, and the sizes of its parts. */
#define FARTHEST 1e13
#define WIDEST_TOWN 1e5
#define SMALLEST 0.01
#define LARGEST 1000
#define USES                                                                                       \
    (LW_STRUCTURE_USE_MARKET | LW_STRUCTURE_USE_TEMPLE | LW_STRUCTURE_USE_MILL |                   \
     LW_STRUCTURE_USE_WALL | LW_STRUCTURE_USE_INN | LW_STRUCTURE_USE_WORKSHOP |                    \
     LW_STRUCTURE_USE_LAMP)

void lw_structure_plan_destroy(lw_structure_plan *plan)
{
    if (!plan)
        return;
    lwi_free(plan->streets);
    lwi_free(plan->plots);
    lwi_free(plan);
}

lw_status lw_structure_plan_get_info(const lw_structure_plan *plan, lw_structure_plan_info *info,
                                     size_t size)
{
    return plan ? lwi_record_write(info, size, &plan->info, sizeof plan->info) : LW_ERROR_ARGUMENT;
}

lw_status lw_structure_plan_list_streets(const lw_structure_plan *plan,
                                         lw_structure_street *streets, size_t capacity,
                                         size_t *count)
{
    if (!plan)
        return LW_ERROR_ARGUMENT;
    return lwi_list_write(streets, sizeof *streets, capacity, count, plan->streets, sizeof *streets,
                          plan->street_count);
}

lw_status lw_structure_plan_list_plots(const lw_structure_plan *plan, lw_structure_plot *plots,
                                       size_t size, size_t capacity, size_t *count)
{
    if (!plan)
        return LW_ERROR_ARGUMENT;
    return lwi_list_write(plots, size, capacity, count, plan->plots, sizeof *plots,
                          plan->plot_count);
}

lw_status lw_structure_plan_get_building(const lw_structure_plan *plan, uint32_t plot,
                                         lw_structure_desc *desc, size_t size)
{
    if (!plan || !desc || size < sizeof desc->size)
        return LW_ERROR_ARGUMENT;
    if (plot >= plan->plot_count)
        return LW_ERROR_NOT_FOUND;
    const lw_structure_plot *lot = &plan->plots[plot];
    lw_structure_desc building;
    lw_structure_desc_init(&building, sizeof building);
    building.kind = lot->use == LW_STRUCTURE_USE_TEMPLE ? LW_STRUCTURE_TEMPLE
                    : lot->use == LW_STRUCTURE_USE_WALL ? LW_STRUCTURE_WALL
                    : lot->use == LW_STRUCTURE_USE_LAMP ? LW_STRUCTURE_LAMP
                                                        : LW_STRUCTURE_HOUSE;
    building.seed = lwi_draw(plan->seed, plot);
    memcpy(building.position, lot->position, sizeof building.position);
    building.heading = lot->heading;
    building.width = lot->width;
    building.depth = lot->depth;
    building.height = lot->height;
    building.age = plan->age;
    building.flags = lot->flags;
    if (lot->use == LW_STRUCTURE_USE_MARKET ||
        (building.kind == LW_STRUCTURE_HOUSE && lwi_uniform(building.seed, 0) < HIPPED_SHARE))
        building.roof = LW_STRUCTURE_HIPPED;
    lwi_desc_init(desc, size, &building, sizeof building);
    return LW_OK;
}

void lwi_town_plan_write(lwi_writer *writer, const void *object)
{
    const lw_structure_plan *town = object;
    lwi_write(writer, &town->info, sizeof town->info);
    lwi_write_u64(writer, town->seed);
    lwi_write_f64(writer, town->age);
    lwi_write_u32(writer, (uint32_t)town->street_count);
    lwi_write_u32(writer, (uint32_t)town->plot_count);
    lwi_write(writer, town->streets, town->street_count * sizeof *town->streets);
    lwi_write(writer, town->plots, town->plot_count * sizeof *town->plots);
}

static bool is_near(const double *position)
{
    return fabs(position[0]) <= FARTHEST && fabs(position[1]) <= FARTHEST &&
           fabs(position[2]) <= FARTHEST;
}

static bool is_size(double metres)
{
    return metres >= SMALLEST && metres <= LARGEST;
}

static bool plot_is_sound(const lw_structure_plot *plot)
{
    return plot->fraction >= 0 && plot->fraction <= 1 && is_near(plot->position) &&
           is_near(plot->door) && fabs(plot->heading) <= 2 * LWI_PI && is_size(plot->width) &&
           is_size(plot->depth) && is_size(plot->height) && !(plot->use & ~(uint32_t)USES) &&
           !(plot->use & (plot->use - 1)) && plot->people <= LW_STRUCTURE_MAX_POPULATION &&
           plot->flags <= (LW_STRUCTURE_GATE | LW_STRUCTURE_THATCH);
}

static bool is_sound(const lw_structure_plan *town)
{
    const lw_structure_plan_info *info = &town->info;
    bool sound = town->age >= 0 && town->age <= LWI_MAX_STRUCTURE_AGE && is_near(info->centre) &&
                 info->radius >= 0 && info->radius <= WIDEST_TOWN &&
                 info->housed <= LW_STRUCTURE_MAX_POPULATION &&
                 info->corner_count <= town->street_count + 1;
    for (size_t i = 0; i < 2 * town->street_count; i++) {
        const lw_structure_street *street = &town->streets[i / 2];
        sound = sound && street->corners[i % 2] < info->corner_count &&
                is_near(street->ends[i % 2]) && is_size(street->width) &&
                street->road <= LW_STRUCTURE_MAX_ROADS;
    }
    for (size_t i = 0; i < town->plot_count; i++)
        sound =
            sound && town->plots[i].street < town->street_count && plot_is_sound(&town->plots[i]);
    return sound;
}

static lw_status read_town(lw_context *context, lwi_reader *reader, lw_structure_plan *town,
                           lw_error *error)
{
    lwi_read(reader, &town->info, sizeof town->info);
    town->seed = lwi_read_u64(reader);
    town->age = lwi_read_f64(reader);
    town->street_count = lwi_read_u32(reader);
    town->plot_count = lwi_read_u32(reader);
    if (!lwi_reader_has(reader, town->street_count, sizeof *town->streets) ||
        !lwi_reader_has(reader, town->plot_count, sizeof *town->plots))
        return lwi_fail_damaged(reader, "it is cut short", error);
    town->streets = lwi_alloc(context, town->street_count, sizeof *town->streets);
    town->plots = lwi_alloc(context, town->plot_count, sizeof *town->plots);
    if (!town->streets || !town->plots)
        return lwi_fail_memory(error);
    lwi_read(reader, town->streets, town->street_count * sizeof *town->streets);
    lwi_read(reader, town->plots, town->plot_count * sizeof *town->plots);
    return !reader->failed && is_sound(town)
               ? LW_OK
               : lwi_fail_damaged(reader, "a record is out of range", error);
}

lw_status lwi_town_plan_read(lw_context *context, lwi_reader *reader, lw_structure_plan **town,
                             lw_error *error)
{
    *town = lwi_alloc_zero(context, 1, sizeof **town);
    return *town ? read_town(context, reader, *town, error) : lwi_fail_memory(error);
}

lw_status lw_structure_plan_save(const lw_structure_plan *plan, lw_archive *archive,
                                 const char *name, lw_error *error)
{
    LWI_REQUIRE(plan, error);
    return lwi_archive_store(archive, name, TAG, VERSION, lwi_town_plan_write, plan, error);
}

lw_status lw_structure_plan_load(lw_context *context, const lw_archive *archive, const char *name,
                                 lw_structure_plan **plan, lw_error *error)
{
    LWI_REQUIRE_OUT(plan, error);
    lwi_reader reader;
    LWI_TRY(lwi_archive_open(archive, name, TAG, VERSION, &reader, error));
    lw_structure_plan *loaded = NULL;
    lw_status status = lwi_town_plan_read(context, &reader, &loaded, error);
    if (status == LW_OK)
        status = lwi_reader_finish(&reader, error);
    if (status == LW_OK)
        *plan = loaded;
    else
        lw_structure_plan_destroy(loaded);
    return status;
}

uint64_t lw_structure_plan_hash(const lw_structure_plan *plan)
{
    return plan ? lwi_hash_object(lwi_town_plan_write, plan) : 0;
}

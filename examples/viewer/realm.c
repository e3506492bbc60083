#include "realm.h"

#include <stdio.h>

#define SECTION "realm"

static int32_t name_task(void *user, const char *task, float fraction)
{
    char *last = user;
    (void)fraction;
    if (strncmp(last, task, LW_MAX_NAME) != 0)
        fprintf(stderr, "%s%s", *last ? ", " : "Making the world: ", task);
    snprintf(last, LW_MAX_NAME + 1, "%s", task);
    return 0;
}

static void create(realm *r, const settings *s)
{
    lw_planet_desc planet;
    lw_planet_desc_init(&planet, sizeof planet);
    planet.cells = s->cells;
    planet.radius = s->radius;
    lw_surface *grid = NULL;
    if (s->island.width) {
        lw_surface_desc flat;
        lw_surface_desc_init(&flat, sizeof flat);
        flat.kind = LW_SURFACE_GRID;
        flat.columns = s->island.width;
        flat.rows = s->island.height;
        flat.cell_size_x = s->cell_size;
        MUST(lw_surface_create(r->context, &flat, &grid, &error));
        planet.surface = grid;
        planet.shape = LW_PLANET_SHAPE_ISLAND;
        planet.ocean_fraction = 0.5;
    }
    char task[LW_MAX_NAME + 1] = "";
    lw_realm_desc desc;
    lw_realm_desc_init(&desc, sizeof desc);
    desc.seed = s->seed;
    desc.years = s->years;
    desc.planet_desc = &planet;
    desc.progress = name_task;
    desc.user = task;
    MUST(lw_realm_create(r->context, &desc, &r->handle, &error));
    fputc('\n', stderr);
    lw_surface_destroy(grid);
}

static void load(realm *r, const char *path)
{
    lw_archive *archive = NULL;
    lw_archive_section section;
    MUST(lw_archive_read_file(r->context, path, &archive, &error));
    if (lw_archive_find_section(archive, SECTION, &section, sizeof section) != LW_OK)
        give_up("%s holds no living world; make one without --until", path);
    MUST(lw_realm_load(r->context, archive, SECTION, &r->handle, &error));
    lw_archive_destroy(archive);
}

void realm_open(realm *r, const settings *s)
{
    lw_context_desc desc;
    lw_context_desc_init(&desc, sizeof desc);
    desc.threads = s->threads;
    MUST(lw_context_create(&desc, &r->context, &error));
    if (s->load)
        load(r, s->load);
    else
        create(r, s);
    MUST(lw_realm_get_modules(r->handle, &r->has, sizeof r->has));
    MUST(lw_realm_get_info(r->handle, &r->info, sizeof r->info));
    if (!r->has.voxel)
        give_up("this world has no ground to show");
    for (uint32_t day = 0; day < s->days; day++)
        realm_advance(r, r->info.day_length);
    RESERVE(r->towns, r->info.town_count);
    MUST(lw_realm_list_towns(r->handle, r->towns.items, sizeof *r->towns.items, r->towns.capacity,
                             &r->towns.count));
    MUST(lw_realm_set_timing(r->handle, 1));
}

void realm_save(const realm *r, const char *path)
{
    lw_archive *archive = NULL;
    MUST(lw_archive_create(r->context, &archive, &error));
    MUST(lw_realm_save(r->handle, archive, SECTION, &error));
    MUST(lw_archive_write_file(archive, path, &error));
    lw_archive_destroy(archive);
}

void realm_close(realm *r)
{
    free(r->towns.items);
    lw_realm_destroy(r->handle);
    lw_context_destroy(r->context);
}

void realm_advance(realm *r, int64_t span)
{
    MUST(lw_realm_advance(r->handle, r->info.time + span, NULL, NULL, &error));
    MUST(lw_realm_get_info(r->handle, &r->info, sizeof r->info));
}

compass realm_compass(const realm *r, vec position)
{
    if (r->info.radius == 0)
        return (compass){{1, 0, 0}, {0, 0, -1}, {0, 1, 0}};
    vec up = vec_unit(position), east = vec_unit((vec){up.z, 0, -up.x});
    east = vec_length(east) > 0 ? east : (vec){1, 0, 0};
    return (compass){east, vec_cross(up, east), up};
}

double realm_altitude(const realm *r, vec position)
{
    return r->info.radius > 0 ? vec_length(position) - r->info.radius : position.y;
}

vec realm_lift(const realm *r, vec position, double altitude)
{
    return r->info.radius > 0 ? vec_scale(vec_unit(position), r->info.radius + altitude)
                              : (vec){position.x, altitude, position.z};
}

vec realm_surface(const realm *r, vec position)
{
    double altitude = 0;
    lw_water_sample water = {0};
    MUST(lw_terrain_heights(r->has.terrain, XYZ(position), 1, 0, &altitude));
    MUST(lw_terrain_water(r->has.terrain, XYZ(position), 1, 0, &water));
    return realm_lift(r, position, greater(altitude, water.level));
}

double realm_hour(const realm *r, vec position)
{
    lw_sky_view_desc view = {0};
    MUST(lw_realm_get_sky_view(r->handle, XYZ(position), &view, sizeof view, &error));
    lw_planet_desc planet = {0};
    MUST(lw_planet_get_desc(r->has.planet, &planet, sizeof planet));
    double day = (double)(r->info.time % r->info.day_length) / (double)r->info.day_length +
                 planet.spin * view.longitude / (2 * HALF_TURN);
    return 24 * (day - floor(day));
}

void realm_advance_to_hour(realm *r, vec position, double hour)
{
    double days = (hour - realm_hour(r, position)) / 24;
    realm_advance(r, (int64_t)((days - floor(days)) * (double)r->info.day_length));
}

vec compass_direction(compass c, double heading, double pitch)
{
    vec level = vec_step(vec_scale(c.north, cos(heading)), c.east, sin(heading));
    return vec_step(vec_scale(level, cos(pitch)), c.up, sin(pitch));
}

#include "save.h"

#include <math.h>
#include <string.h>

#include "life.h"

#define PLANET_SECTION "planet"
#define PLACE_SECTION "worldgen.place"

/* The place is a byte for its units, four little-endian doubles, and the projection's text. */
enum {
    PLACE_VERSION = 1,
    PLACE_NUMBERS = 4,
    PLACE_HEAD = 1 + 8 * PLACE_NUMBERS
};

static size_t pack_place(const georeference *place, uint8_t *bytes)
{
    const double numbers[PLACE_NUMBERS] = {place->west, place->south, place->step_x, place->step_y};
    bytes[0] = (uint8_t)place->units;
    for (size_t i = 0; i < PLACE_NUMBERS; i++) {
        uint64_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        for (size_t k = 0; k < 8; k++)
            bytes[1 + 8 * i + k] = (uint8_t)(bits >> 8 * k);
    }
    size_t length = strlen(place->projection);
    memcpy(bytes + PLACE_HEAD, place->projection, length + 1);
    return PLACE_HEAD + length;
}

static bool unpack_place(const lw_archive_section *section, georeference *place)
{
    const uint8_t *bytes = section->bytes;
    if (section->version != PLACE_VERSION || section->size < PLACE_HEAD ||
        section->size - PLACE_HEAD >= sizeof place->projection || bytes[0] > MAP_UNITS_DEGREES)
        return false;
    double numbers[PLACE_NUMBERS];
    for (size_t i = 0; i < PLACE_NUMBERS; i++) {
        const uint8_t *at = bytes + 1 + 8 * i;
        uint64_t bits = (uint64_t)read_little_u32(at + 4) << 32 | read_little_u32(at);
        memcpy(&numbers[i], &bits, sizeof bits);
        if (!isfinite(numbers[i]))
            return false;
    }
    *place =
        (georeference){(map_units)bytes[0], numbers[0], numbers[1], numbers[2], numbers[3], ""};
    memcpy(place->projection, bytes + PLACE_HEAD, (size_t)section->size - PLACE_HEAD);
    return place->step_x > 0 && place->step_y > 0;
}

/* Another program may have saved its planet under any name, so each section is tried. */
static bool load_planet(world *w, report *why)
{
    lw_error error;
    lw_archive_section section;
    lw_status status =
        w->planet ? LW_OK
                  : lw_planet_load(w->context, w->archive, PLANET_SECTION, &w->planet, &error);
    for (uint32_t i = 0; status == LW_ERROR_NOT_FOUND &&
                         lw_archive_get_section(w->archive, i, &section, sizeof section) == LW_OK;
         i++)
        if (lw_planet_load(w->context, w->archive, section.name, &w->planet, NULL) == LW_OK)
            status = LW_OK;
    if (!succeeded(status, &error, why))
        return false;
    return lw_archive_find_section(w->archive, PLACE_SECTION, &section, sizeof section) != LW_OK ||
           unpack_place(&section, &w->place) ||
           FAIL(why, "its section \"%s\" is damaged, or from a newer worldgen", PLACE_SECTION);
}

bool save_load(world *w, const options *o, report *why)
{
    lw_error error;
    bool ok =
        succeeded(lw_archive_read_file(w->context, o->input, &w->archive, &error), &error, why) &&
        life_load(w, o, why) && load_planet(w, why);
    if (!ok) {
        if (!strstr(why->text, o->input))
            report_prefix(why, o->input);
        return false;
    }
    lw_planet_info info = {0};
    lw_planet_get_info(w->planet, &info, sizeof info);
    w->first_stage = info.last_stage + 1;
    if (!o->erosion_given)
        return true;

    lw_planet_desc desc;
    lw_planet_get_desc(w->planet, &desc, sizeof desc);
    desc.erosion = o->planet.erosion;
    if (w->first_stage > LW_STAGE_EROSION)
        w->first_stage = LW_STAGE_EROSION;
    return succeeded(lw_planet_set_desc(w->planet, &desc, &error), &error, why);
}

static int32_t write_bytes(void *user, const void *bytes, size_t size)
{
    return !output_bytes(user, bytes, size);
}

static bool belongs_to_realm(const lw_archive_section *section)
{
    return strcmp(section->name, REALM_SECTION) == 0 ||
           strncmp(section->name, REALM_SECTION ".", sizeof REALM_SECTION) == 0;
}

/* Puts a fresh archive in the place of the loaded one, with those of its sections that still hold.
 */
static lw_status renew_archive(world *w, lw_error *error)
{
    lw_archive *loaded = w->archive;
    lw_archive_section section;
    w->archive = NULL;
    lw_status status = lw_archive_create(w->context, &w->archive, error);
    for (uint32_t i = 0; status == LW_OK && i < lw_archive_section_count(loaded); i++) {
        status = lw_archive_get_section(loaded, i, &section, sizeof section);
        if (status == LW_OK && !settle_outdates(w, section.name) && !belongs_to_realm(&section) &&
            strcmp(section.name, PLANET_SECTION) != 0)
            status = lw_archive_put(w->archive, section.name, section.version, section.bytes,
                                    (size_t)section.size, error);
    }
    lw_archive_destroy(loaded);
    return status;
}

bool save_write(world *w, outputs *out, report *why)
{
    lw_error error;
    lw_status status = renew_archive(w, &error);
    if (status == LW_OK)
        status = w->realm ? lw_realm_save(w->realm, w->archive, REALM_SECTION, &error)
                          : lw_planet_save(w->planet, w->archive, PLANET_SECTION, &error);
    if (status == LW_OK && w->place.units != MAP_UNITS_NONE) {
        uint8_t bytes[PLACE_HEAD + sizeof w->place.projection];
        size_t size = pack_place(&w->place, bytes);
        status = lw_archive_put(w->archive, PLACE_SECTION, PLACE_VERSION, bytes, size, &error);
    }
    if (!succeeded(status, &error, why) || (!w->realm && !settle_save(w, w->archive, why)) ||
        !output_begin(out, "world", ".lw", why))
        return false;
    status = lw_archive_write_callback(w->archive, write_bytes, out, &error);
    lw_archive_destroy(w->archive);
    w->archive = NULL;
    /* The file knows best why a write failed. */
    return output_end(out, why) && succeeded(status, &error, why);
}

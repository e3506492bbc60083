#include "gltf.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* A vertex is a position and a normal in floats, and a colour in four 16-bit channels. */
enum {
    NORMAL_OFFSET = 12,
    COLOUR_OFFSET = 24,
    VERTEX_BYTES = 32,
    ACCESSORS = 4, /* for each part */
    HEADER_BYTES = 12 + 8 + 8
};

/* The specification's numbers. */
enum {
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963
};

/* By part_kind, which is also the material's index. */
static const char *const KIND_NAMES[] = {"ground", "water", "building", "plant"};
static const char MATERIALS[] =
    "{\"name\":\"ground\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.9}},"
    "{\"name\":\"water\",\"alphaMode\":\"BLEND\",\"doubleSided\":true,"
    "\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.1}},"
    "{\"name\":\"building\",\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.9}"
    "},"
    "{\"name\":\"plant\",\"doubleSided\":true,"
    "\"pbrMetallicRoughness\":{\"metallicFactor\":0,\"roughnessFactor\":0.8}}";
static const vec WATER_COLOUR = {0.02, 0.13, 0.25};
#define WATER_OPACITY 0.8

static void print(buffer *out, const char *format, ...) PRINTF_LIKE(2, 3);

static void print(buffer *out, const char *format, ...)
{
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    /* The analyser loses track of va_start when it is given several files. */
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.*)
    va_end(arguments);
    buffer_append(out, text, strlen(text));
}

static void put_little(buffer *out, uint32_t value, size_t size)
{
    const uint8_t bytes[4] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                              (uint8_t)(value >> 24)};
    buffer_append(out, bytes, size);
}

static void put_floats(buffer *out, const float values[3])
{
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    for (int i = 0; i < 3; i++)
        put_little(out, bits[i], 4);
}

static size_t index_size(const part *p)
{
    return p->vertex_count <= UINT16_MAX ? 2 : 4;
}

static size_t index_bytes(const part *p)
{
    return (p->index_count * index_size(p) + 3) / 4 * 4;
}

static void put_vertex(buffer *out, const scene *world, const part *p, const lw_vertex *v)
{
    part_kind kind = p->kind;
    const vec *colours = kind == PART_PLANT ? p->colours : world->colours;
    vec colour = kind == PART_WATER ? WATER_COLOUR : (vec){0, 0, 0};
    for (int i = 0; i < 4 && kind != PART_WATER; i++)
        colour = vec_step(colour, colours[v->material[i]], v->weight[i] / 255.0);
    const double channels[4] = {colour.x, colour.y, colour.z,
                                kind == PART_WATER ? WATER_OPACITY : 1};
    put_floats(out, v->position);
    put_floats(out, v->normal);
    for (int i = 0; i < 4; i++)
        put_little(out, (uint32_t)lround(within(channels[i], 0, 1) * UINT16_MAX), 2);
}

static void put_geometry(buffer *out, const scene *world)
{
    for (uint32_t i = 0; i < scene_part_count(world); i++) {
        const part *p = scene_part(world, i);
        for (uint32_t k = 0; k < p->vertex_count; k++)
            put_vertex(out, world, p, &part_vertices(world, p)[k]);
    }
    for (uint32_t i = 0; i < scene_part_count(world); i++) {
        const part *p = scene_part(world, i);
        for (uint32_t k = 0; k < p->index_count; k++)
            put_little(out, part_indices(world, p)[k], index_size(p));
        put_little(out, 0, index_bytes(p) - p->index_count * index_size(p));
    }
}

static void print_node(buffer *json, const scene *world, uint32_t thing)
{
    uint32_t parts = scene_part_count(world);
    pose where;
    const part *p = scene_thing(world, thing, &where);
    const instance *plant = thing < parts ? NULL : scene_instance(world, thing - parts);
    print(json, "\n{\"name\":\"%s_%u\",\"mesh\":%u,\"translation\":[%.17g,%.17g,%.17g]",
          KIND_NAMES[p->kind], thing, plant ? plant->model : thing, where.origin.x, where.origin.y,
          where.origin.z);
    if (plant)
        print(json, ",\"rotation\":[%.7g,%.7g,%.7g,%.7g],\"scale\":[%.4g,%.4g,%.4g]",
              plant->rotation[0], plant->rotation[1], plant->rotation[2], plant->rotation[3],
              plant->scale, plant->scale, plant->scale);
    print(json, "}");
}

static void print_nodes(buffer *json, const scene *world)
{
    uint32_t count = scene_part_count(world), nodes = 0;
    print(json, "\"scene\":0,\n\"nodes\":[");
    for (uint32_t i = 0; i < count + scene_instance_count(world); i++) {
        if (i < count && scene_part(world, i)->kind == PART_PLANT)
            continue;
        print(json, "%s", nodes++ ? "," : "");
        print_node(json, world, i);
    }
    print(json, "],\n\"scenes\":[{\"nodes\":[");
    for (uint32_t i = 0; i < nodes; i++)
        print(json, "%s%u", i ? "," : "", i);
    print(json, "]}");
    print(json, "],\n\"meshes\":[");
    for (uint32_t i = 0, first = 0; i < count; i++, first += ACCESSORS) {
        part_kind kind = scene_part(world, i)->kind;
        print(json,
              "%s\n{\"name\":\"%s_%u\",\"primitives\":[{\"attributes\":{\"POSITION\":%u,"
              "\"NORMAL\":%u,\"COLOR_0\":%u},\"indices\":%u,\"material\":%d}]}",
              i ? "," : "", KIND_NAMES[kind], i, first, first + 1, first + 2, first + 3, (int)kind);
    }
    print(json, "],\n");
}

/* Leaves the object open. */
static void begin_accessor(buffer *json, int view, size_t offset, int component, const char *type,
                           uint32_t count)
{
    print(
        json,
        "{\"bufferView\":%d,\"byteOffset\":%.0f,\"componentType\":%d,\"type\":\"%s\",\"count\":%u",
        view, (double)offset, component, type, count);
}

/* Gives the bytes that the indices take. */
static size_t print_accessors(buffer *json, const scene *world)
{
    size_t indices = 0;
    print(json, "\"accessors\":[");
    for (uint32_t i = 0; i < scene_part_count(world); i++) {
        const part *p = scene_part(world, i);
        size_t vertices = (size_t)p->first_vertex * VERTEX_BYTES;
        print(json, "%s\n", i ? "," : "");
        begin_accessor(json, 0, vertices, FLOAT, "VEC3", p->vertex_count);
        print(json, ",\"min\":[%.17g,%.17g,%.17g],\"max\":[%.17g,%.17g,%.17g]},", p->least[0],
              p->least[1], p->least[2], p->most[0], p->most[1], p->most[2]);
        begin_accessor(json, 0, vertices + NORMAL_OFFSET, FLOAT, "VEC3", p->vertex_count);
        print(json, "},");
        begin_accessor(json, 0, vertices + COLOUR_OFFSET, UNSIGNED_SHORT, "VEC4", p->vertex_count);
        print(json, ",\"normalized\":true},");
        begin_accessor(json, 1, indices, index_size(p) == 2 ? UNSIGNED_SHORT : UNSIGNED_INT,
                       "SCALAR", p->index_count);
        print(json, "}");
        indices += index_bytes(p);
    }
    print(json, "],\n");
    return indices;
}

/* Gives the bytes of geometry that it describes. */
static double print_json(buffer *json, const scene *world)
{
    print(json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"libworld %s\"},\n", lw_version());
    print_nodes(json, world);
    print(json, "\"materials\":[%s],\n", MATERIALS);
    size_t vertex_count = world->vertices.size / sizeof(lw_vertex);
    double vertices = (double)vertex_count * VERTEX_BYTES;
    double indices = (double)print_accessors(json, world);
    print(json,
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%.0f,\"byteStride\":%d,\"target\":%d},"
          "{\"buffer\":0,\"byteOffset\":%.0f,\"byteLength\":%.0f,\"target\":%d}],\n"
          "\"buffers\":[{\"byteLength\":%.0f}]}",
          vertices, VERTEX_BYTES, ARRAY_BUFFER, vertices, indices, ELEMENT_ARRAY_BUFFER,
          vertices + indices);
    buffer_append(json, "   ", (4 - json->size % 4) % 4);
    return vertices + indices;
}

bool gltf_encode(const scene *world, buffer *out, report *why)
{
    if (scene_part_count(world) == 0)
        return FAIL(why, "there is no ground to export");
    buffer json = {0};
    double geometry = print_json(&json, world), size = HEADER_BYTES + (double)json.size + geometry;
    bool ok = (size <= UINT32_MAX || FAIL(why, "the ground is beyond glTF's limit of 4 GB")) &&
              ((!json.failed && buffer_reserve(out, (size_t)size)) || FAIL(why, "out of memory"));
    if (ok) {
        buffer_append(out, "glTF\2\0\0\0", 8);
        put_little(out, (uint32_t)size, 4);
        put_little(out, (uint32_t)json.size, 4);
        buffer_append(out, "JSON", 4);
        buffer_append(out, json.bytes, json.size);
        put_little(out, (uint32_t)geometry, 4);
        buffer_append(out, "BIN\0", 4);
        put_geometry(out, world);
    }
    buffer_free(&json);
    return ok;
}

/* terrain.glb, read back. That it is valid glTF is for .ci/gltf to say. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "program.h"
#include "soup.h"

typedef struct shape {
    soup triangles; /* Their corners alone. */
    size_t meshes;
    double finest, coarsest; /* Metres: the widths of meshes. */
    bool many_colours;
} shape;

static const char *after(const char *text, const char *key)
{
    text = strstr(text, key);
    EXPECT(text, "no %s", key);
    return text + strlen(key);
}

static size_t count_after(const char *text, const char *key)
{
    return strtoul(after(text, key), NULL, 10);
}

static void add_triangles(shape *s, const double *translation, const uint8_t *vertices,
                          const uint8_t *indices, const char *index_accessor)
{
    bool narrow = count_after(index_accessor, "\"componentType\":") == 5123;
    size_t count = count_after(index_accessor, "\"count\":");
    for (size_t i = 0; i < count; i++) {
        size_t index = narrow ? read_little_u16(indices + 2 * i) : read_little_u32(indices + 4 * i);
        float position[3];
        memcpy(position, vertices + 32 * index, sizeof position);
        s->many_colours |= memcmp(vertices + 32 * index + 24, vertices + 24, 6) != 0;
        double at[3];
        for (int axis = 0; axis < 3; axis++) {
            at[axis] = translation[axis] + position[axis];
            EXPECT(at[axis] - translation[axis] == position[axis]);
        }
        s->triangles.corners[s->triangles.count++] = (lwi_vec3){at[0], at[1], at[2]};
    }
}

/* The meshes whose names start with `name`. It relies on the order in which worldgen writes. */
static shape read_shape(const char *path, const char *name)
{
    size_t size;
    const uint8_t *file = test_read_file(test_scratch_path(path), &size);
    EXPECT(memcmp(file, "glTF", 4) == 0 && read_little_u32(file + 8) == size);
    size_t length = read_little_u32(file + 12);
    const char *json = memcpy(test_alloc(length + 1, 1), file + 20, length);

    const uint8_t *vertices = file + 28 + length;
    const uint8_t *indices = vertices + count_after(after(json, "bufferViews"), "byteOffset\":");
    shape s = {
        .triangles = {.corners = test_alloc((size_t)(file + size - indices) / 2, sizeof(lwi_vec3))},
        .finest = INFINITY};
    const char *accessor = after(json, "\"accessors\"");
    for (const char *node = after(json, "\n\"nodes\":["); node[0] != ']';) {
        node = after(node, "\"name\":\"");
        if (strncmp(node, "plant", 5) == 0) /* They come last. */
            break;
        bool wanted = strncmp(node, name, strlen(name)) == 0;
        char *end = (char *)after(node, "\"translation\":");
        double translation[3];
        for (int axis = 0; axis < 3; axis++)
            translation[axis] = strtod(end + 1, &end);
        EXPECT(end[1] == '}', "a node has more than a translation");
        node = end + 2;
        accessor = after(accessor, "\n");
        const char *last = after(accessor, "\"bufferView\":1");
        if (!wanted)
            continue;
        double width =
            strtod(after(accessor, "max\":["), NULL) - strtod(after(accessor, "min\":["), NULL);
        s.finest = fmin(s.finest, width);
        s.coarsest = fmax(s.coarsest, width);
        s.meshes++;
        add_triangles(&s, translation, vertices + count_after(accessor, "byteOffset\":"),
                      indices + count_after(last, "byteOffset\":"), last);
    }
    return s;
}

static void expect_whole_planet(const char *options, double radius)
{
    run("%s --radius %g --map-size 32x16 --export gltf", options, radius);
    shape ground = read_shape("out/terrain.glb", "ground");
    double volume = soup_volume(&ground.triangles);
    double mean_height = cbrt(volume / (4 * acos(-1) / 3)) - radius;
    EXPECT(mean_height > summary_number("out", "lowest") &&
               mean_height < summary_number("out", "highest"),
           "%g", mean_height);
    size_t open = soup_bad_edges(&ground.triangles);
    EXPECT(open == 0, "%zu edges are open", open);
    EXPECT(ground.many_colours && ground.coarsest > radius / 8 && ground.finest < 40);
    EXPECT(read_shape("out/terrain.glb", "water").meshes > 0);
}

HEAVY_TEST(a_small_planet_is_exported_whole_and_closed)
{
    expect_whole_planet("--cells 1000 --until water", 250);
}

LONG_TEST(planets_up_to_ten_kilometres_are_exported_whole_and_closed)
{
    expect_whole_planet("--seed 1", 7700);
    test_clean_up();
    expect_whole_planet("--seed 2 --cells 20000", 10000);
}

TEST(an_island_is_exported_whole_and_the_same_from_its_save)
{
    run("--island 16x12 --cell-size 10 --until water --export gltf --threads 1");
    run("--load out/world.lw --until water --export gltf --threads 2 --out again");
    size_t size, size_again;
    void *first = test_read_file(test_scratch_path("out/terrain.glb"), &size);
    void *again = test_read_file(test_scratch_path("again/terrain.glb"), &size_again);
    EXPECT(size == size_again && memcmp(first, again, size) == 0);

    /* Seen from above it covers 160 by 120 metres, and the rest of the last chunks. */
    soup ground = read_shape("out/terrain.glb", "ground").triangles;
    double area = 0;
    for (const lwi_vec3 *at = ground.corners; at < ground.corners + ground.count; at += 3)
        area += lwi_cross(lwi_sub(at[1], at[0]), lwi_sub(at[2], at[0])).y / 2;
    EXPECT(area > 158 * 120 && area < 258 * 130, "%g", area);
}

/* The translations of the nodes of one kind. */
static size_t read_places(const char *name, lwi_vec3 *places, size_t capacity)
{
    const uint8_t *file = test_read_file(test_scratch_path("out/terrain.glb"), NULL);
    size_t length = read_little_u32(file + 12), count = 0;
    char *json = memcpy(test_alloc(length + 1, 1), file + 20, length);
    *strstr(json, "\"scenes\"") = 0;
    for (char *line = strtok(json, "\n"); line; line = strtok(NULL, "\n")) {
        if (!strstr(line, name))
            continue;
        EXPECT(count < capacity);
        char *end = (char *)after(line, "\"translation\":");
        places[count].x = strtod(end + 1, &end);
        places[count].y = strtod(end + 1, &end);
        places[count++].z = strtod(end + 1, &end);
    }
    return count;
}

/* Metres from a point to the nearest ground straight above or below it. */
static double gap_to_ground(const soup *ground, lwi_vec3 at)
{
    double least = INFINITY;
    for (const lwi_vec3 *c = ground->corners; c < ground->corners + ground->count; c += 3) {
        double shares[3], sum = 0, height = 0;
        for (int i = 0; i < 3; i++) {
            shares[i] = lwi_cross(lwi_sub(c[(i + 1) % 3], at), lwi_sub(c[(i + 2) % 3], at)).y;
            sum += shares[i];
            height += shares[i] * c[i].y;
        }
        if (shares[0] >= 0 && shares[1] >= 0 && shares[2] >= 0 && sum > 0)
            least = fmin(least, fabs(height / sum - at.y));
    }
    return least;
}

TEST(a_settled_island_has_plants_on_its_ground_and_a_town_in_view)
{
    enum {
        MOST = 20000,
        TRIED = 40
    };
    run(SMALL_ISLAND " --years 120 --export gltf");
    lwi_vec3 *plants = test_alloc(MOST, sizeof *plants),
             *buildings = test_alloc(MOST, sizeof *plants);
    size_t plant_count = read_places("\"plant_", plants, MOST);
    size_t building_count = read_places("\"building_", buildings, MOST);
    EXPECT(plant_count > 500 && building_count > 3, "%zu, %zu", plant_count, building_count);

    lwi_vec3 eye = {summary_number("out", "view_x"), buildings[0].y,
                    summary_number("out", "view_z")};
    lwi_vec3 to = lwi_sub(buildings[0], eye);
    double heading = summary_number("out", "view_heading") * acos(-1) / 180;
    EXPECT(lwi_length(to) < 300 &&
           to.x * sin(heading) - to.z * cos(heading) > 0.9 * lwi_length(to));

    soup ground = read_shape("out/terrain.glb", "ground").triangles;
    size_t rooted = 0;
    for (size_t i = 0; i < TRIED; i++) {
        lwi_vec3 at = plants[i * plant_count / TRIED];
        rooted += gap_to_ground(&ground, at) < 0.5 + 0.005 * lwi_length(lwi_sub(at, eye));
    }
    EXPECT(rooted >= 0.9 * TRIED, "%zu", rooted);
    for (size_t i = 0; i < plant_count; i++)
        for (size_t k = 0; k < building_count && k < 3; k++)
            EXPECT(hypot(plants[i].x - buildings[k].x, plants[i].z - buildings[k].z) > 2);
}

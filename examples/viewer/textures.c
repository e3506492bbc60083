/* What the shaders make their textures from: a cube of noise, and a table of materials. */
#include "scenery.h"

#define SIDE 64 /* texels */

/* As in materials.glsl. */
enum {
    ROCK,
    STRATA,
    GRASS,
    FOREST,
    GRIT,
    SAND,
    SNOW,
    FIELD,
    COBBLES,
    MASONRY,
    PLASTER,
    TIMBER,
    TILES,
    THATCH
};

/* A material whose name holds none of these words is rock. */
static const struct {
    const char *word;
    int pattern;
} PATTERNS[] = {
    {"sandstone", STRATA}, {"limestone", STRATA}, {"shale", STRATA},    {"grass", GRASS},
    {"pasture", GRASS},    {"moss", GRASS},       {"tundra", GRASS},    {"forest", FOREST},
    {"road", GRIT},        {"gravel", GRIT},      {"soil", GRIT},       {"scree", GRIT},
    {"rubble", GRIT},      {"mud", SAND},         {"sand", SAND},       {"silt", SAND},
    {"ash", SAND},         {"snow", SNOW},        {"ice", SNOW},        {"field", FIELD},
    {"paving", COBBLES},   {"masonry", MASONRY},  {"plaster", PLASTER}, {"timber", TIMBER},
    {"tile", TILES},       {"thatch", THATCH}};

static int pattern_of(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(PATTERNS); i++)
        if (strstr(name, PATTERNS[i].word))
            return PATTERNS[i].pattern;
    return ROCK;
}

static void make_materials(const realm *r)
{
    lw_material *materials = zeros(LW_TERRAIN_MAX_MATERIALS, sizeof *materials);
    float table[LW_TERRAIN_MAX_MATERIALS][4] = {{0}};
    size_t count = 0;
    MUST(lw_terrain_list_materials(r->has.terrain, materials, sizeof *materials,
                                   LW_TERRAIN_MAX_MATERIALS, &count));
    for (size_t i = 0; i < count; i++) {
        for (int k = 0; k < 3; k++)
            table[i][k] = powf(materials[i].colour[k], 2.2f);
        table[i][3] = (float)pattern_of(materials[i].name);
    }
    GLuint texture = 0;
    texture_fill(&texture, UNIT_MATERIALS, GL_RGBA32F, LW_TERRAIN_MAX_MATERIALS, 1, table);
    free(materials);
}

static int texel(int x, int y, int z)
{
    return (x & (SIDE - 1)) + SIDE * ((y & (SIDE - 1)) + SIDE * (z & (SIDE - 1)));
}

/* Adds round bumps and hollows at random, which unlike lattice noise favour no direction. */
static void add_bumps(float *values, int radius, float height)
{
    int count = 2 * SIDE * SIDE * SIDE / (radius * radius * radius);
    for (int i = 0; i < count; i++) {
        uint64_t bits = lw_random((uint64_t)radius, 0, (uint64_t)i);
        int at[3] = {(int)(bits & 255), (int)(bits >> 8 & 255), (int)(bits >> 16 & 255)};
        for (int z = 1 - radius; z < radius; z++)
            for (int y = 1 - radius; y < radius; y++)
                for (int x = 1 - radius; x < radius; x++) {
                    float inside = 1 - (float)(x * x + y * y + z * z) / (float)(radius * radius);
                    if (inside > 0)
                        values[texel(at[0] + x, at[1] + y, at[2] + z)] +=
                            (i & 1 ? height : -height) * inside * inside * inside;
                }
    }
}

static uint8_t byte_of(float value)
{
    return (uint8_t)within(128 + 127 * value, 0, 255);
}

/* Each texel holds the noise's slope along three axes, and then its value. */
static void make_grain(void)
{
    float *values = zeros(SIDE * SIDE * SIDE, sizeof *values);
    uint8_t(*texels)[4] = zeros(SIDE * SIDE * SIDE, sizeof *texels);
    add_bumps(values, 12, 0.33f);
    add_bumps(values, 6, 0.25f);
    add_bumps(values, 3, 0.17f);
    for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
        texels[i][0] = byte_of(2 * (values[texel(x + 1, y, z)] - values[texel(x - 1, y, z)]));
        texels[i][1] = byte_of(2 * (values[texel(x, y + 1, z)] - values[texel(x, y - 1, z)]));
        texels[i][2] = byte_of(2 * (values[texel(x, y, z + 1)] - values[texel(x, y, z - 1)]));
        texels[i][3] = byte_of(values[i]);
    }
    GLuint texture;
    gl.GenTextures(1, &texture);
    gl.ActiveTexture(GL_TEXTURE0 + UNIT_GRAIN);
    gl.BindTexture(GL_TEXTURE_3D, texture);
    gl.TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, SIDE, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  texels);
    gl.TexParameteri(GL_TEXTURE_3D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    free(texels);
    free(values);
}

void textures_create(const realm *r)
{
    make_materials(r);
    make_grain();
}

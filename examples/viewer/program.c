/* Reads and compiles shaders. A file holds both stages, and may #include others. */
#include <stdio.h>

#include "formats/file.h"
#include "gl.h"

#define LONGEST_SHADER (1 << 20) /* bytes */
#define LOG_SIZE 600             /* bytes */
#define DEEPEST_INCLUDE 4

static const char *const SAMPLERS[UNIT_COUNT] = {
    "grain_map",      "material_map",    "albedo_map", "normal_map", "depth_map",
    "source",         "shadow_map",      "dome_map",   "galaxy_map", "low_cloud_map",
    "high_cloud_map", "world_cloud_map", "vapour_map", "overlay_map"};

struct program {
    const char *name;
    bool solid;
    GLuint id[2]; /* The second casts its shadow. */
    GLint object[2];
};

/* The last that is in use is followed by one with no name. */
static program programs[32];

static bool append_file(buffer *text, const char *name, int depth, report *why)
{
    char path[4200], included[64];
    buffer file = {0};
    snprintf(path, sizeof path, "%s/%s.glsl", gl.shader_folder, name);
    bool good = depth <= DEEPEST_INCLUDE ? file_read_all(path, LONGEST_SHADER, &file, why)
                                         : FAIL(why, "it includes itself");
    if (!good)
        report_prefix(why, path);
    buffer_append(&file, "\n", 2);
    text->failed |= file.failed;
    for (const char *line = (const char *)file.bytes; good && !file.failed && *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] != 0;
        if (sscanf(line, "#include \"%63[a-z_]", included) == 1)
            good = append_file(text, included, depth + 1, why);
        else
            buffer_append(text, line, length);
        line += length;
    }
    buffer_free(&file);
    return good;
}

static bool add_stage(GLuint id, GLenum stage, const char *text, bool shadow, report *why)
{
    const char *parts[] = {"#version 330 core\n",
                           stage == GL_VERTEX_SHADER ? "#define VERTEX\n#define PASSED out\n"
                                                     : "#define FRAGMENT\n#define PASSED in\n",
                           shadow ? "#define SHADOW\n" : "",
                           gl.clip_control ? "#define CLIP_CONTROL\n" : "", text};
    GLuint shader = gl.CreateShader(stage);
    GLint compiled = 0;
    char log[LOG_SIZE] = "";
    gl.ShaderSource(shader, COUNT_OF(parts), parts, NULL);
    gl.CompileShader(shader);
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl.AttachShader(id, shader);
    gl.DeleteShader(shader);
    return compiled || FAIL(why, "%s", log);
}

static bool link_stages(GLuint id, const char *text, bool shadow, report *why)
{
    GLint linked = 0;
    char log[LOG_SIZE] = "";
    if (!add_stage(id, GL_VERTEX_SHADER, text, shadow, why) ||
        !add_stage(id, GL_FRAGMENT_SHADER, text, shadow, why))
        return false;
    gl.LinkProgram(id);
    gl.GetProgramiv(id, GL_LINK_STATUS, &linked);
    gl.GetProgramInfoLog(id, sizeof log, NULL, log);
    if (!linked)
        return FAIL(why, "%s", log);
    gl.UseProgram(id);
    for (int unit = 0; unit < UNIT_COUNT; unit++)
        gl.Uniform1i(gl.GetUniformLocation(id, SAMPLERS[unit]), unit);
    GLuint block = gl.GetUniformBlockIndex(id, "Frame");
    if (block != GL_INVALID_INDEX)
        gl.UniformBlockBinding(id, block, 0);
    return true;
}

/* What fails to compile stays as it was. */
static bool compile(program *p, report *why)
{
    buffer text = {0};
    bool good = append_file(&text, "frame", 0, why) && append_file(&text, p->name, 0, why);
    buffer_append(&text, "", 1);
    if (text.failed)
        give_up("out of memory");
    for (int shadow = 0; shadow <= p->solid && good; shadow++) {
        GLuint id = gl.CreateProgram();
        good = link_stages(id, (const char *)text.bytes, shadow, why);
        gl.DeleteProgram(good ? p->id[shadow] : id);
        if (good) {
            p->id[shadow] = id;
            p->object[shadow] = gl.GetUniformLocation(id, "object");
        }
    }
    if (!good)
        report_prefix(why, p->name);
    buffer_free(&text);
    return good;
}

const program *program_load(const char *name, bool solid)
{
    program *p = programs;
    while (p->name && strcmp(p->name, name) != 0)
        p++;
    if (p->name)
        return p;
    char why[LOG_SIZE];
    if (p == programs + COUNT_OF(programs) - 1)
        give_up("there are too many shaders");
    *p = (program){.name = name, .solid = solid};
    if (!compile(p, &(report){why, sizeof why}))
        give_up("shader %s", why);
    return p;
}

bool programs_reload(report *why)
{
    for (program *p = programs; p->name; p++)
        if (!compile(p, why))
            return false;
    return true;
}

void program_use(const program *p, bool shadow)
{
    gl.UseProgram(p->id[shadow]);
}

void program_set(const program *p, bool shadow, const float *values, int count)
{
    gl.Uniform4fv(p->object[shadow], count, values);
}

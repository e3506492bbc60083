/* OpenGL 3.3 core: its functions, and textures, targets and programs. */
#ifndef VIEWER_GL_H
#define VIEWER_GL_H

#define GL_GLEXT_PROTOTYPES
#include <SDL.h>
#include <SDL_opengl.h>

#include "basics.h"

/* clang-format off */
#define GL_FUNCTIONS(F)                                                                            \
    F(ActiveTexture) F(AttachShader) F(BindBuffer) F(BindBufferBase) F(BindFramebuffer)            \
    F(BindTexture) F(BindVertexArray) F(BlendFunc) F(BlitFramebuffer) F(BufferData)                \
    F(BufferSubData) F(CheckFramebufferStatus) F(Clear) F(ClearDepth) F(CompileShader)             \
    F(CreateProgram) F(CreateShader) F(DeleteBuffers) F(DeleteFramebuffers) F(DeleteProgram) F(DeleteShader)       \
    F(DeleteTextures) F(DeleteVertexArrays) F(DepthFunc) F(Disable) F(DrawArrays)     \
    F(DrawArraysInstanced) F(DrawBuffers) F(DrawElementsInstanced) F(Enable)                       \
    F(EnableVertexAttribArray) F(FramebufferTexture2D) F(GenBuffers) F(GenFramebuffers)            \
    F(GenTextures) F(GenVertexArrays) F(GetError) F(GetProgramInfoLog) F(GetProgramiv)             \
    F(GetShaderInfoLog) F(GetShaderiv) F(GetUniformBlockIndex) F(GetUniformLocation)               \
    F(LinkProgram) F(PixelStorei) F(ReadBuffer) F(ReadPixels) F(ShaderSource) F(TexImage2D)        \
    F(TexImage3D) F(TexParameteri) F(Uniform1i) F(Uniform4fv) F(UniformBlockBinding)               \
    F(UseProgram) F(VertexAttribDivisor) F(VertexAttribPointer) F(Viewport)
/* clang-format on */

/* The functions are looked up, so nothing is linked but SDL. */
typedef struct gl_functions {
#define GL_MEMBER(name) __typeof__(gl##name) *name; /* NOLINT(bugprone-macro-parentheses) */
    GL_FUNCTIONS(GL_MEMBER)
    /** Whether depth runs from 0 to 1 without the shaders' help, as ARB_clip_control lets it. */
    bool clip_control;
    const char *shader_folder;
} gl_functions;

extern gl_functions gl;

/** Needs a current context. */
void gl_start(const char *shader_folder);

/** Each sampler of the shaders has a unit of its own, in the order of program.c's names. */
typedef enum texture_unit {
    UNIT_GRAIN,
    UNIT_MATERIALS,
    UNIT_ALBEDO,
    UNIT_NORMAL,
    UNIT_DEPTH,
    UNIT_SOURCE, /**< Whatever the pass in hand works on. */
    UNIT_SHADOWS,
    UNIT_DOME,
    UNIT_GALAXY,
    UNIT_LOW_CLOUD,
    UNIT_HIGH_CLOUD,
    UNIT_WORLD_CLOUD,
    UNIT_VAPOUR,
    UNIT_OVERLAY,
    UNIT_COUNT
} texture_unit;

void texture_bind(texture_unit unit, GLuint texture);

/** Fills a texture, which is made if it is 0, and leaves it bound. It is filtered and clamped.
 * `pixels`, which may be NULL, are bytes for GL_RGBA8, and otherwise floats. */
void texture_fill(GLuint *texture, texture_unit unit, GLenum format, int width, int height,
                  const void *pixels);

/** Has the texture that was last filled repeat from side to side. */
void texture_wrap(void);

/** Textures to draw into. It starts as all zeros. */
typedef struct target {
    GLuint frame, colours[2], depth;
    int width, height;
} target;

/** Makes or resizes it. A format of 0 leaves that colour out. */
void target_fit(target *t, int width, int height, GLenum first, GLenum second, bool depth);
void target_use(const target *t);
void target_free(target *t);

/** Both stages from NAME.glsl, and for what is solid, another pair that casts its shadow. Programs
 * last as long as the context. */
typedef struct program program;

/** `name` must be static. */
const program *program_load(const char *name, bool solid);

/** Reads them all again. */
bool programs_reload(report *why);
void program_use(const program *p, bool shadow);

/** Sets the first `count` of the shader's `vec4 object[]`. */
void program_set(const program *p, bool shadow, const float *values, int count);

/** Draws that many vertices which have no attributes. */
void gl_draw_bare(GLenum mode, int count);

/** Runs a program over the whole target. */
void gl_cover(const program *p);

#endif

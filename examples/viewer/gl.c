#include "gl.h"

gl_functions gl;

static GLuint bare_array;

static void find(void *function, const char *name)
{
    void *found = SDL_GL_GetProcAddress(name);
    if (!found)
        give_up("this OpenGL lacks %s", name);
    memcpy(function, &found, sizeof found);
}

/* Depth is the near plane's distance over a point's, in floats. That keeps seven digits at any
 * distance, so one pass runs from a blade of grass to the far side of a planet. */
static void reverse_depth(void)
{
    gl.clip_control = SDL_GL_ExtensionSupported("GL_ARB_clip_control");
    if (gl.clip_control) {
        PFNGLCLIPCONTROLPROC clip_control;
        find(&clip_control, "glClipControl");
        clip_control(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    }
    gl.ClearDepth(0);
    gl.DepthFunc(GL_GEQUAL);
}

void gl_start(const char *shader_folder)
{
#define GL_FIND(name) find(&gl.name, "gl" #name);
    GL_FUNCTIONS(GL_FIND)
    gl.shader_folder = shader_folder;
    reverse_depth();
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.Enable(GL_PROGRAM_POINT_SIZE);
    gl.GenVertexArrays(1, &bare_array);
}

void texture_bind(texture_unit unit, GLuint texture)
{
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.BindTexture(GL_TEXTURE_2D, texture);
}

void texture_fill(GLuint *texture, texture_unit unit, GLenum format, int width, int height,
                  const void *pixels)
{
    bool depth = format == GL_DEPTH_COMPONENT32F;
    GLenum channels = depth                 ? GL_DEPTH_COMPONENT
                      : format == GL_R8     ? GL_RED
                      : format == GL_R16F   ? GL_RED
                      : format == GL_RGB32F ? GL_RGB
                                            : GL_RGBA;
    if (!*texture)
        gl.GenTextures(1, texture);
    texture_bind(unit, *texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, channels,
                  format == GL_RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT, pixels);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, depth ? GL_NEAREST : GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void texture_wrap(void)
{
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
}

static void attach(const target *t, GLuint *texture, GLenum format, GLenum attachment)
{
    texture_fill(texture, UNIT_SOURCE, format, t->width, t->height, NULL);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, *texture, 0);
}

void target_fit(target *t, int width, int height, GLenum first, GLenum second, bool depth)
{
    if (t->frame && t->width == width && t->height == height)
        return;
    if (!t->frame)
        gl.GenFramebuffers(1, &t->frame);
    t->width = width;
    t->height = height;
    gl.BindFramebuffer(GL_FRAMEBUFFER, t->frame);
    const GLenum formats[2] = {first, second};
    GLenum buffers[2] = {GL_NONE, GL_NONE};
    for (int i = 0; i < 2 && formats[i]; i++) {
        buffers[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(t, &t->colours[i], formats[i], buffers[i]);
    }
    if (depth)
        attach(t, &t->depth, GL_DEPTH_COMPONENT32F, GL_DEPTH_ATTACHMENT);
    gl.DrawBuffers(2, buffers);
    gl.ReadBuffer(buffers[0]);
    if (gl.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        give_up("this OpenGL cannot draw a picture of %d by %d pixels", width, height);
}

void target_use(const target *t)
{
    gl.BindFramebuffer(GL_FRAMEBUFFER, t->frame);
    gl.Viewport(0, 0, t->width, t->height);
}

void target_free(target *t)
{
    gl.DeleteFramebuffers(1, &t->frame);
    gl.DeleteTextures(2, t->colours);
    gl.DeleteTextures(1, &t->depth);
    *t = (target){0};
}

void gl_draw_bare(GLenum mode, int count)
{
    gl.BindVertexArray(bare_array);
    gl.DrawArrays(mode, 0, count);
}

void gl_cover(const program *p)
{
    program_use(p, false);
    gl_draw_bare(GL_TRIANGLES, 3);
}

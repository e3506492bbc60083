/* Triangles on the graphics card. */
#ifndef VIEWER_MODEL_H
#define VIEWER_MODEL_H

#include "gl.h"

/** It starts as all zeros, which draws nothing. */
typedef struct model {
    GLuint array, vertices, indices;
    GLenum index_type;
    int count;  /**< Of indices, or with none, of vertices. */
    vec origin; /**< In the world. */
    vec centre; /**< Likewise, of a sphere that holds it. */
    double radius;
} model;

/** Where one copy of a model stands, as instance.glsl reads it. */
typedef struct instance {
    float position[3]; /**< From the eye. */
    float scale;
    float rotation[4];
    float traits[4]; /**< For the model's own shader. */
} instance;

typedef LIST(instance) instances;

/** Loose triangles, as they are put together. */
typedef LIST(lw_vertex) soup;

/** `flow` may hold any three floats a vertex. With no indices, the vertices are taken in threes. */
model model_of_data(const lw_mesh_data *data);
model model_of_mesh(const lw_mesh *mesh);

/** Frees the soup. */
model model_of_soup(soup *s, vec origin);
void model_free(model *m);

void model_draw(const model *m);

/** A run of the vertices of a model that has no indices. */
void model_draw_part(const model *m, int first, int count);
void model_draw_copies(const model *m, GLenum mode, const instances *copies);

/** Corners run counter-clockwise, seen from outside. */
void soup_triangle(soup *s, vec a, vec b, vec c, int material);
void soup_quad(soup *s, vec a, vec b, vec c, vec d, int material);

/** Turns a model that has +y up and faces +z. */
void instance_face(instance *copy, vec forward, vec up);

#endif

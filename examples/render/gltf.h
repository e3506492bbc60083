/* A scene as binary glTF 2.0. */
#ifndef RENDER_GLTF_H
#define RENDER_GLTF_H

#include "formats/report.h"
#include "scene.h"

/** Appends the file to `out`. Each part is a mesh named for its kind, in a node that has only a
 * translation: its origin, printed so that it reads back exactly as a double. A plant's
 * model has instead a node for each instance, with a rotation and a scale too. */
bool gltf_encode(const scene *world, buffer *out, report *why);

#endif

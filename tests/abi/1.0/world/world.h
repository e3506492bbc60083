/* libworld: every module's header. */
#ifndef LW_WORLD_H
#define LW_WORLD_H

#include "ai.h"
#include "circuit.h"
#include "core.h"
#include "flora.h"
#include "news.h"
#include "noise.h"
#include "planet.h"
#include "realm.h"
#include "roads.h"
#include "settlement.h"
#include "sky.h"
#include "stream.h"
#include "structure.h"
#include "surface.h"
#include "terrain.h"
#include "voxel.h"

#endif

/* The end of the chronicle: the days of life, and what people say of them. */
#ifndef WORLDGEN_GOSSIP_H
#define WORLDGEN_GOSSIP_H

#include "page.h"

bool tell_life(page *p, lw_realm *realm, report *why);

#endif

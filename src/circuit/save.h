/* What saving and loading agree on. */
#ifndef LWI_CIRCUIT_SAVE_H
#define LWI_CIRCUIT_SAVE_H

#include "circuit/circuit.h"

#define LWI_CIRCUIT_TAG "CIRC"
#define LWI_CIRCUIT_VERSION 1

/* The bytes of each struct that are state: the first ones, or those after a `size`. */
#define LWI_SAVED_DESC (offsetof(lw_circuit_desc, spread) + sizeof(double) - sizeof(uint32_t))
#define LWI_SAVED_TYPE offsetof(lwi_block_type, ports)
#define LWI_SAVED_BLOCK offsetof(lwi_circuit_block, first)
#define LWI_SAVED_AFFAIRS offsetof(lwi_affairs, first_disc)
#define LWI_SAVED_LINK offsetof(lwi_link, edge)

#endif

/* The Boost Graph Library's Dijkstra, stopped at the goal, as a peer. */
#ifndef BOOST_PEER_H
#define BOOST_PEER_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct boost_peer boost_peer;

/* A two-way road. */
typedef struct boost_road {
    uint32_t from, to;
    int64_t time;
} boost_road;

boost_peer *boost_peer_create(uint32_t nodes, const boost_road *roads, size_t count);
void boost_peer_destroy(boost_peer *peer);

/* Finds the route's nodes and gives its time, or -1 if there is none. */
int64_t boost_peer_route(boost_peer *peer, uint32_t from, uint32_t to);

#ifdef __cplusplus
}
#endif

#endif

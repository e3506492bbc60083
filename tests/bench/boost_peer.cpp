// The graph is Boost's fastest, the compressed sparse row, and the maps are kept between routes.
#include "boost_peer.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <vector>

namespace
{

struct arc {
    int64_t time;
};

using graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, arc,
                                                 boost::no_property, uint32_t, uint32_t>;

struct arrived {
};

struct stop_at : boost::default_dijkstra_visitor {
    uint32_t goal;

    void examine_vertex(uint32_t node, const graph &) const
    {
        if (node == goal)
            throw arrived();
    }
};

} // namespace

struct boost_peer {
    graph roads;
    std::vector<int64_t> times;
    std::vector<uint32_t> previous, route;
};

boost_peer *boost_peer_create(uint32_t nodes, const boost_road *roads, size_t count)
{
    std::vector<std::pair<uint32_t, uint32_t>> ends;
    std::vector<arc> arcs;
    for (size_t i = 0; i < count; i++) {
        ends.emplace_back(roads[i].from, roads[i].to);
        ends.emplace_back(roads[i].to, roads[i].from);
        arcs.insert(arcs.end(), 2, arc{roads[i].time});
    }
    return new boost_peer{
        graph(boost::edges_are_unsorted_multi_pass, ends.begin(), ends.end(), arcs.begin(), nodes),
        std::vector<int64_t>(nodes),
        std::vector<uint32_t>(nodes),
        {}};
}

void boost_peer_destroy(boost_peer *peer)
{
    delete peer;
}

int64_t boost_peer_route(boost_peer *peer, uint32_t from, uint32_t to)
{
    stop_at visitor;
    visitor.goal = to;
    auto index = get(boost::vertex_index, peer->roads);
    try {
        boost::dijkstra_shortest_paths(
            peer->roads, from,
            boost::weight_map(get(&arc::time, peer->roads))
                .distance_map(boost::make_iterator_property_map(peer->times.begin(), index))
                .predecessor_map(boost::make_iterator_property_map(peer->previous.begin(), index))
                .visitor(visitor));
    } catch (const arrived &) {
        peer->route.clear();
        for (uint32_t node = to; node != from; node = peer->previous[node])
            peer->route.push_back(node);
        return peer->times[to];
    }
    return -1;
}

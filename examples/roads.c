/* Rides from a farm to the market, before and after the bridge falls. */
#include <stdio.h>
#include <world/roads.h>

enum {
    VILLAGE,
    FORD,
    MARKET,
    MOST_LEGS = 8
};

#define MINUTE 60000000

static lw_status ride(const lw_roads *roads, uint64_t market, lw_error *error)
{
    const double farm[3] = {500, 0, 700};
    lw_roads_hit gate;
    lw_roads_leg legs[MOST_LEGS];
    size_t count = 0;
    int64_t time = 0;
    lw_status status = lw_roads_nearest(roads, farm, 1, 1000, &gate);
    if (status == LW_OK)
        status = lw_roads_route(roads, &gate.place, &(lw_roads_place){market, 0}, legs, MOST_LEGS,
                                &count, &time, error);
    if (status != LW_OK || time == LW_ROADS_NO_ROUTE)
        return status;
    lw_roads_pose pose;
    status = lw_roads_pose_at_time(roads, legs, count, time / 2, &pose);
    if (status == LW_OK)
        printf("%.0f m in %d minutes; at half time the rider is at %.0f, %.0f\n",
               legs[count - 1].distance, (int)(time / MINUTE), pose.position[0], pose.position[2]);
    return status;
}

static lw_status play(lw_roads *roads, lw_error *error)
{
    const double positions[] = {0, 0, 0, 2000, 0, 3000, 4000, 0, 0};
    uint64_t nodes[3], lines[3];
    lw_status status = lw_roads_add_nodes(roads, positions, NULL, 3, nodes, error);
    if (status != LW_OK)
        return status;
    lw_roads_line_desc descs[3];
    for (int i = 0; i < 3; i++) {
        lw_roads_line_desc_init(&descs[i], sizeof descs[i]);
        descs[i].from = nodes[i];
        descs[i].to = nodes[(i + 1) % 3];
    }
    descs[2].speed = 4; /* The paved road over the bridge; the paths by the ford are a walk. */
    status = lw_roads_add_lines(roads, descs, 3, lines, error);
    if (status == LW_OK)
        status = ride(roads, nodes[MARKET], error);
    if (status == LW_OK)
        status = lw_roads_remove(roads, &lines[2], 1, error);
    if (status == LW_OK)
        status = ride(roads, nodes[MARKET], error);
    if (status == LW_OK)
        status = lw_roads_remove(roads, &nodes[FORD], 1, error);
    if (lw_roads_circuit(roads, nodes[VILLAGE]) != lw_roads_circuit(roads, nodes[MARKET]))
        puts("With the ford gone too, the village is cut off");
    return status;
}

int main(void)
{
    lw_error error = {0};
    lw_roads *roads;
    lw_status status = lw_roads_create(NULL, NULL, &roads, &error);
    if (status == LW_OK)
        status = play(roads, &error);
    if (status != LW_OK)
        fprintf(stderr, "%s: %s\n", lw_status_name(status), error.message);
    lw_roads_destroy(roads);
    return status != LW_OK;
}

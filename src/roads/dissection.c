/* Nested dissection by inertial flow (Schild and Sommer 2015): sort the nodes along a few
 * directions, find the least cut between the two ends of each, and keep the best. */
#include "core/sort.h"
#include "roads/cut.h"
#include "roads/hierarchy.h"

/* The share of the nodes at each end. Less finds smaller cuts, and makes a deeper tree. */
#define MARGIN 0.3

/* Below so many nodes, trying the diagonals costs more than it saves. */
#define FEW_NODES 128

/* A planar network has a cut within 3 square roots of its size. One that needs more than this many
 * is too tangled for a hierarchy to pay. */
#define MOST_CUT_ROOTS 5

/* The nodes are numbered from 0 here. */
typedef struct dissection {
    lwi_hierarchy *tree;
    uint32_t *nodes; /* Each one's index in the network. */
    lwi_vec3 *positions;
    uint32_t *first, *neighbours;
    uint32_t *order; /* Each part is a range of this. */
    uint32_t *rank;  /* In the latest sort; LWI_NO_INDEX once it has a district. */
    uint64_t *sorted, *spare;
    uint32_t *best; /* The part in the order of the best cut's sides. */
    uint32_t most_cut;
    lwi_cut cut;
} dissection;

typedef struct division {
    uint32_t sizes[3]; /* By side. */
    double cost;
    lwi_vec3 normal;
    double offset;
} division;

/* Gives the axes along which the part is longest and next longest. */
static void long_axes(const dissection *work, const uint32_t *part, uint32_t count,
                      lwi_vec3 axes[2])
{
    lwi_vec3 low = work->positions[part[0]], high = low;
    for (uint32_t i = 1; i < count; i++) {
        lwi_vec3 p = work->positions[part[i]];
        low = (lwi_vec3){LWI_MIN(low.x, p.x), LWI_MIN(low.y, p.y), LWI_MIN(low.z, p.z)};
        high = (lwi_vec3){LWI_MAX(high.x, p.x), LWI_MAX(high.y, p.y), LWI_MAX(high.z, p.z)};
    }
    double extent[3] = {high.x - low.x, high.y - low.y, high.z - low.z};
    for (int i = 0; i < 2; i++) {
        int axis = extent[1] > extent[0];
        axis = extent[2] > extent[axis] ? 2 : axis;
        axes[i] = (lwi_vec3){axis == 0, axis == 1, axis == 2};
        extent[axis] = -1;
    }
}

/* Sorts a part along a direction, and gives the cut its graph by rank. */
static void line_up(dissection *work, const uint32_t *part, uint32_t count, lwi_vec3 normal)
{
    double zero = lwi_dot(normal, work->positions[part[0]]);
    for (uint32_t i = 0; i < count; i++) {
        double along = lwi_dot(normal, work->positions[part[i]]) - zero;
        work->sorted[i] = lwi_sort_item((float)along, part[i]);
    }
    lwi_sort(work->sorted, work->spare, count);
    lwi_cut *cut = &work->cut;
    cut->count = count;
    cut->margin = (uint32_t)(MARGIN * count);
    for (uint32_t rank = 0, used = 0; rank < count; rank++) {
        uint32_t node = (uint32_t)work->sorted[rank];
        work->rank[node] = rank;
        cut->nodes[rank].first = cut->nodes[rank].last = used;
        used += work->first[node + 1] - work->first[node];
    }
    /* The cut never steps to a node in the low margin. */
    for (uint32_t rank = count; rank-- > cut->margin;) {
        uint32_t node = (uint32_t)work->sorted[rank];
        for (uint32_t i = work->first[node]; i < work->first[node + 1]; i++) {
            uint32_t other = work->rank[work->neighbours[i]];
            if (other != LWI_NO_INDEX)
                cut->neighbours[cut->nodes[other].last++] = rank;
        }
    }
}

/* Takes the cut that has just been found, if it is smaller for its balance than the best. */
static void weigh(dissection *work, lwi_vec3 normal, division *best)
{
    division found = {.normal = normal};
    uint32_t count = work->cut.count, *sizes = found.sizes;
    for (uint32_t rank = 0; rank < count; rank++)
        sizes[lwi_cut_side(&work->cut, rank)]++;
    found.cost = (sizes[LWI_IN_CUT] + 1.0) / ((sizes[0] + 1.0) * (sizes[1] + 1.0));
    if (found.cost >= best->cost)
        return;
    uint32_t middle = (uint32_t)work->sorted[sizes[0] + sizes[LWI_IN_CUT] / 2];
    found.offset = lwi_dot(normal, work->positions[middle]);
    uint32_t next[3] = {0, sizes[0], sizes[0] + sizes[1]};
    for (uint32_t rank = 0; rank < count; rank++)
        work->best[next[lwi_cut_side(&work->cut, rank)]++] = (uint32_t)work->sorted[rank];
    *best = found;
}

/* Puts a part in the order of its sides. False if it has no small cut. */
static bool divide(dissection *work, uint32_t *part, uint32_t count, division *best)
{
    lwi_vec3 normals[4];
    long_axes(work, part, count, normals);
    normals[2] = lwi_add(normals[0], normals[1]);
    normals[3] = lwi_sub(normals[0], normals[1]);
    *best = (division){.cost = LWI_NEVER};
    for (int i = 0; i < (count < FEW_NODES ? 2 : 4); i++) {
        /* A larger cut would lose even if its sides were equal. */
        double most = LWI_MIN(best->cost * count * count / 4, work->most_cut);
        line_up(work, part, count, normals[i]);
        if (lwi_cut_find(&work->cut, (uint32_t)most))
            weigh(work, normals[i], best);
    }
    if (best->cost == LWI_NEVER)
        return false;
    memcpy(part, work->best, count * sizeof *part);
    return true;
}

static lw_status dissect(dissection *work, uint32_t index, uint32_t *part, uint32_t count)
{
    lwi_hierarchy *tree = work->tree;
    division split = {.sizes = {0, 0, count}};
    if (count > LWI_LEAF_NODES && !divide(work, part, count, &split))
        return LW_ERROR_CAPACITY;
    lwi_district *district = &tree->districts[index];
    district->population = count;
    district->members_when_cut = split.sizes[LWI_IN_CUT];
    district->normal = split.normal;
    district->offset = split.offset;
    for (uint32_t i = count - split.sizes[LWI_IN_CUT]; i < count; i++) {
        lwi_district_enrol(tree, index, work->nodes[part[i]]);
        work->rank[part[i]] = LWI_NO_INDEX;
    }
    for (int side = 0; side < 2 && count > LWI_LEAF_NODES; side++) {
        uint32_t child = lwi_district_add(tree, index);
        if (child == LWI_NO_INDEX)
            return LW_ERROR_MEMORY;
        tree->districts[index].child[side] = child;
        LWI_TRY(dissect(work, child, part, split.sizes[side]));
        part += split.sizes[side];
    }
    return LW_OK;
}

/* Takes the members off a district's list, and copies the lines among them. */
static void copy_graph(dissection *work, lwi_district *district)
{
    const lw_roads *roads = work->tree->roads;
    lwi_member *members = work->tree->members;
    uint32_t count = 0, used = 0;
    for (uint32_t node = district->first_member; node != LWI_NO_INDEX; node = members[node].next) {
        work->nodes[count] = node;
        work->positions[count] = roads->nodes[node].position;
        work->order[count] = count;
        members[node].mark = count++;
    }
    for (uint32_t i = 0; i < count; i++) {
        work->first[i] = used;
        for (uint32_t end = roads->nodes[work->nodes[i]].first_end; end != LWI_NO_INDEX;
             end = lwi_next_end(roads, end)) {
            uint32_t other = members[lwi_far_node(roads, end)].mark;
            if (other != LWI_NO_INDEX && other != i)
                work->neighbours[used++] = other;
        }
    }
    work->first[count] = used;
    for (uint32_t i = 0; i < count; i++)
        members[work->nodes[i]].mark = LWI_NO_INDEX;
    district->first_member = LWI_NO_INDEX;
    district->members = 0;
}

lw_status lwi_district_dissect(lwi_hierarchy *tree, uint32_t district)
{
    const lw_roads *roads = tree->roads;
    lwi_district *whole = &tree->districts[district];
    size_t count = whole->members, ends = 0;
    for (uint32_t node = whole->first_member; node != LWI_NO_INDEX; node = tree->members[node].next)
        ends += roads->nodes[node].degree;

    lwi_scratch scratch = {.context = roads->context};
    dissection work = {.tree = tree};
    work.most_cut = (uint32_t)(MOST_CUT_ROOTS * sqrt(tree->districts[LWI_ROOT].population));
    work.nodes = lwi_scratch_alloc(&scratch, 5 * count + 1, sizeof *work.nodes);
    work.positions = lwi_scratch_alloc(&scratch, count, sizeof *work.positions);
    work.neighbours = lwi_scratch_alloc(&scratch, 2 * ends, sizeof *work.neighbours);
    work.sorted = lwi_scratch_alloc(&scratch, 2 * count, sizeof *work.sorted);
    work.cut.nodes = lwi_scratch_alloc(&scratch, count, sizeof *work.cut.nodes);
    work.cut.path = lwi_scratch_alloc(&scratch, count, sizeof *work.cut.path);
    lw_status status = LW_ERROR_MEMORY;
    if (!scratch.failed) {
        work.order = work.nodes + count;
        work.rank = work.order + count;
        work.best = work.rank + count;
        work.first = work.best + count;
        work.spare = work.sorted + count;
        work.cut.neighbours = work.neighbours + ends;
        copy_graph(&work, whole);
        status = dissect(&work, district, work.order, (uint32_t)count);
    }
    lwi_scratch_free(&scratch);
    return status;
}

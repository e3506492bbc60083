// A voxel server and two clients, each on a thread with its own field, joined by sockets. A client
// shows its own edits at once, the server decides, and all end with the same ground and water.
#include <sys/socket.h>
#include <unistd.h>
#include <world/world.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <future>
#include <memory>
#include <stdexcept>
#include <vector>

namespace
{

constexpr int TICKS = 40, LATE = 15; // The second client joins so many ticks in.
constexpr int64_t TICK = 50000;

using Bytes = std::vector<uint8_t>;
template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

// Calls a function whose last parameter is an lw_error, and throws if it fails.
template <typename Function, typename... Arguments>
void call(Function function, Arguments... arguments)
{
    lw_error error;
    if (function(arguments..., &error) != LW_OK)
        throw std::runtime_error(error.message);
}

// Every machine makes the same ground from its formula, so only changes are ever sent.
class Ground
{
    Owned<lw_formula> hills{nullptr, lw_formula_destroy};
    Owned<lw_voxel> field{nullptr, lw_voxel_destroy};

  public:
    Ground()
    {
        lw_formula_desc formula;
        lw_formula_desc_init(&formula, sizeof formula);
        formula.text = "y - 3 * fbm(scale=40, dimensions=2)";
        lw_formula *source;
        call(lw_formula_create, nullptr, &formula, &source);
        hills.reset(source);
        lw_voxel_desc desc;
        lw_voxel_desc_init(&desc, sizeof desc);
        desc.formula = source;
        lw_voxel *made;
        call(lw_voxel_create, nullptr, &desc, &made);
        field.reset(made);
    }

    lw_voxel *get() const
    {
        return field.get();
    }
};

// Whole messages over one end of a stream.
class Line
{
    int socket;

    template <typename Move, typename Byte> void move_all(Move move, Byte *at, size_t size) const
    {
        for (ssize_t moved = 0; size > 0; at += moved, size -= moved)
            if ((moved = move(socket, at, size, MSG_NOSIGNAL)) <= 0)
                throw std::runtime_error("the connection was lost");
    }

  public:
    explicit Line(int end) : socket(end)
    {
    }
    Line(const Line &) = delete;
    ~Line()
    {
        close(socket);
    }

    void put(const void *bytes, uint64_t size) const
    {
        move_all(send, reinterpret_cast<const uint8_t *>(&size), sizeof size);
        move_all(send, static_cast<const uint8_t *>(bytes), size);
    }

    Bytes take() const
    {
        uint64_t size = 0;
        move_all(recv, reinterpret_cast<uint8_t *>(&size), sizeof size);
        Bytes bytes(size);
        move_all(recv, bytes.data(), size);
        return bytes;
    }
};

using Place = std::array<double, 3>;

lw_edit_desc dig_at(const Place &place)
{
    lw_edit_desc edit;
    lw_edit_desc_init(&edit, sizeof edit);
    edit.action = LW_EDIT_REMOVE;
    edit.radius = 1.5;
    std::copy(place.begin(), place.end(), edit.position);
    return edit;
}

// No exception may pass through the library.
int32_t append(void *message, const void *bytes, size_t size) noexcept
try {
    auto *from = static_cast<const uint8_t *>(bytes);
    static_cast<Bytes *>(message)->insert(static_cast<Bytes *>(message)->end(), from, from + size);
    return 0;
} catch (const std::bad_alloc &) {
    return 1;
}

uint64_t serve(int first, int second)
{
    const Line lines[] = {Line(first), Line(second)};
    Ground ground;
    uint64_t sent[2] = {0, 0}; // The revision that each has; from 0 it gets a snapshot.
    size_t bytes = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        const int present = tick < LATE ? 1 : 2;
        const Place spring = {0, 4, 0};
        for (int i = 0; i < present; i++) {
            Bytes wish = lines[i].take();
            Place place{};
            std::copy_n(wish.begin(), std::min(wish.size(), sizeof place),
                        reinterpret_cast<uint8_t *>(place.data()));
            const lw_edit_desc edit = dig_at(place);
            call(lw_voxel_edit, ground.get(), &edit, 1, nullptr, 0);
        }
        call(lw_fluid_pour, ground.get(), LW_FLUID_WATER, spring.data(), LW_FLUID_FULL, nullptr);
        call(lw_fluid_advance, ground.get(), (tick + 1) * TICK);
        lw_voxel_info info;
        lw_voxel_get_info(ground.get(), &info, sizeof info);
        for (int i = 0; i < present; i++) {
            Bytes message;
            call(lw_voxel_write_differences, ground.get(), nullptr, sent[i], append, &message);
            lines[i].put(message.data(), message.size());
            sent[i] = info.revision;
            bytes += message.size();
        }
    }
    std::printf("The server sent %zu bytes.\n", bytes);
    return lw_voxel_hash(ground.get());
}

// It digs a trench, wherever its own copy says that the ground is.
uint64_t play(int end, int first_tick, double east, double south)
{
    const Line line(end);
    Ground ground;
    for (int tick = first_tick; tick < TICKS; tick++) {
        const Place above = {east * (tick - first_tick), 20, south * (tick - first_tick)};
        lw_voxel_hit hit;
        call(lw_voxel_ground_below, ground.get(), above.data(), 1, 60.0, 0, &hit);
        const Place place = {hit.position[0], hit.position[1], hit.position[2]};
        const lw_edit_desc edit = dig_at(place);
        uint64_t guess = 0;
        call(lw_voxel_predict, ground.get(), &edit, 1, &guess);
        line.put(place.data(), sizeof place);
        const Bytes message = line.take();
        call(lw_voxel_apply_differences, ground.get(), message.data(), message.size(), nullptr);
        call(lw_voxel_take_back, ground.get(), guess);
    }
    return lw_voxel_hash(ground.get());
}

} // namespace

int main()
try {
    int first[2], second[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, first) || socketpair(AF_UNIX, SOCK_STREAM, 0, second))
        throw std::runtime_error("no sockets are left");
    auto early = std::async(std::launch::async, play, first[1], 0, 1.0, 0.0);
    auto late = std::async(std::launch::async, play, second[1], LATE, 0.3, 1.0);
    const uint64_t hash = serve(first[0], second[0]);
    const bool agree = early.get() == hash && late.get() == hash;
    std::puts(agree ? "Both clients have the server's world." : "The worlds differ.");
    return !agree;
} catch (const std::exception &error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}

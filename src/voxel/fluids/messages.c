/* The fluids in differences and saves.
 *
 * A byte of flags; the books; and bricks, each with its whole contents. A cell is written only if
 * it differs from the one before it. */
#include "core/bits.h"
#include "voxel/fluids/bricks.h"

enum {
    HAS_BOOKS = 1, /* Without it nothing follows. */
    REPLACES = 2   /* The region holds no fluid but what follows. */
};

/* A brick's first byte. 0 ends the list. */
enum {
    IS_BRICK = 1,
    IS_WET = 2,
    FLOWS = 4
};

#define LAYER 64
#define ENTRIES 6 /* Of a balance, after `held`. */
/* Halving the boxes that were merged can take the list well past its usual limit. */
#define MOST_UNSURVEYED (1 << 24)

static bool is_whole(const lw_box *region)
{
    return lwi_box_holds(region, &LWI_EVERYWHERE);
}

/* ---- Writing ---- */

typedef struct writing {
    lwi_bytes *out;
    uint64_t since; /* 0 for all that is there. */
    lwi_brick_key last;
} writing;

static size_t pack_cells(const uint16_t *cells, unsigned char *out)
{
    size_t size = 1;
    uint16_t last = 0;
    out[0] = 0;
    for (int layer = 0; layer < LWI_BRICK_CELLS / LAYER; layer++, cells += LAYER) {
        uint64_t differs = cells[0] != last;
        for (int i = 0; i < LAYER; i += 4) {
            uint64_t four;
            memcpy(&four, cells + i, sizeof four);
            uint64_t changes = four ^ (four << 16 | last), low = 0x7fff7fff7fff7fffu;
            last = (uint16_t)(four >> 48);
            /* The top bit of each lane that is not 0, and then those four side by side. */
            changes = (((changes & low) + low) | changes) & ~low;
            differs |= (changes >> 15) * 0x1000200040008000u >> 60 << i;
        }
        if (!differs)
            continue;
        out[0] |= (unsigned char)(1 << layer);
        memcpy(out + size, &differs, sizeof differs);
        for (size += sizeof differs; differs; differs &= differs - 1, size += sizeof *cells)
            memcpy(out + size, cells + lwi_lowest_bit(differs), sizeof *cells);
    }
    return size;
}

static void write_brick(lwi_brick *brick, void *user)
{
    static const int8_t STILL[sizeof brick->contents.flow] = {0};
    writing *w = user;
    bool wet = lwi_is_wet(brick), flows = memcmp(brick->contents.flow, STILL, sizeof STILL) != 0;
    if (w->since ? brick->revision <= w->since : !wet && !brick->restless && !brick->drawn)
        return;
    lwi_add_whole(w->out, IS_BRICK | (wet ? IS_WET : 0) | (flows ? FLOWS : 0));
    for (int axis = 0; axis < 3; axis++) {
        int64_t step = (int64_t)brick->key.at[axis] - w->last.at[axis];
        lwi_add_whole(w->out, (uint64_t)(step < 0 ? -2 * step - 1 : 2 * step));
    }
    w->last = brick->key;
    lwi_add_whole(w->out, wet || !w->since ? brick->restless : 0);
    lwi_add_whole(w->out, brick->drawn);
    if (wet) {
        unsigned char packed[1 + LWI_BRICK_CELLS / 8 + sizeof brick->contents.cells];
        lwi_add_whole(w->out, brick->still_since);
        lwi_bytes_add(w->out, packed, pack_cells(brick->contents.cells, packed));
    }
    if (flows)
        lwi_bytes_add(w->out, brick->contents.flow, sizeof STILL);
}

static void write_books(const lwi_fluids *fluids, bool whole, lwi_bytes *out)
{
    const lw_fluid_desc *settings = &fluids->settings;
    const uint64_t numbers[] = {settings->rock_material,
                                (uint64_t)settings->cooling_time,
                                settings->refills,
                                settings->flood_limit,
                                fluids->step,
                                fluids->spare_time};
    for (size_t i = 0; i < LWI_COUNT(numbers); i++)
        lwi_add_whole(out, numbers[i]);
    for (int kind = 0; kind < 2; kind++) {
        uint64_t entries[1 + ENTRIES];
        memcpy(entries, &fluids->balances[kind], sizeof entries);
        for (int i = 1; i <= ENTRIES; i++)
            lwi_add_whole(out, entries[i]);
    }
    const lwi_agenda *agenda = &fluids->agenda;
    size_t vents = whole ? agenda->vent_count : 0, boxes = whole ? agenda->unsurveyed_count : 0;
    lwi_add_whole(out, vents);
    lwi_add_whole(out, boxes);
    lwi_bytes_add(out, agenda->vents, vents * sizeof *agenda->vents);
    lwi_bytes_add(out, agenda->unsurveyed, boxes * sizeof *agenda->unsurveyed);
}

void lwi_fluids_write(const lw_voxel *voxel, const lw_box *region, uint64_t since, lwi_bytes *out)
{
    const lwi_fluids *fluids = voxel->fluids;
    if (!fluids) {
        lwi_add_whole(out, REPLACES);
        return;
    }
    writing w = {out, since < fluids->forgotten_revision ? 0 : since, {{0}}};
    lwi_add_whole(out, HAS_BOOKS | (w.since ? 0 : REPLACES));
    write_books(fluids, is_whole(region) && since == 0, out);
    lwi_brick_range range = lwi_bricks_near(voxel, region, 0);
    lwi_visit_bricks(fluids, &range, write_brick, &w);
    lwi_add_whole(out, 0);
}

/* ---- Reading. All is checked and its memory made before a second reading applies it. ---- */

typedef struct books {
    lw_fluid_desc settings;
    lw_fluid_balance balances[2];
    uint64_t step, spare_time;
    size_t vent_count, box_count;
    lwi_reader agenda;
} books;

static uint64_t read_up_to(lwi_reader *reader, uint64_t most)
{
    uint64_t number = lwi_read_whole(reader);
    reader->failed |= number > most;
    return LWI_MIN(number, most);
}

static void check_agenda(lwi_reader *reader, const books *b)
{
    const int64_t edge = (int64_t)LWI_MOST_KEY * LWI_BRICK_SIDE;
    for (size_t i = 0; i < b->vent_count && !reader->failed; i++) {
        lwi_vent vent;
        lwi_read(reader, &vent, sizeof vent);
        reader->failed |= vent.rate > LWI_MOST_SPRING_RATE;
        for (int axis = 0; axis < 3; axis++)
            reader->failed |= vent.cell[axis] < -edge || vent.cell[axis] > edge;
    }
    for (size_t i = 0; i < b->box_count && !reader->failed; i++) {
        lwi_brick_range range;
        lwi_read(reader, &range, sizeof range);
        for (int axis = 0; axis < 3; axis++)
            reader->failed |= range.least[axis] < -LWI_MOST_KEY ||
                              range.most[axis] > LWI_MOST_KEY ||
                              range.least[axis] > range.most[axis];
    }
}

static void read_books(lwi_reader *reader, books *b)
{
    b->settings.rock_material = (uint32_t)read_up_to(reader, UINT32_MAX);
    b->settings.cooling_time = (int64_t)read_up_to(reader, INT64_MAX);
    b->settings.refills = (uint32_t)read_up_to(reader, UINT32_MAX);
    b->settings.flood_limit = (uint32_t)read_up_to(reader, UINT32_MAX);
    reader->failed |= lwi_check_fluid_settings(&b->settings, NULL) != LW_OK;
    b->step = read_up_to(reader, LWI_LAST_STEP);
    b->spare_time = read_up_to(reader, LW_FLUID_STEP - 1);
    for (int kind = 0; kind < 2; kind++) {
        uint64_t entries[1 + ENTRIES] = {0};
        for (int i = 1; i <= ENTRIES; i++)
            entries[i] = lwi_read_whole(reader);
        memcpy(&b->balances[kind], entries, sizeof entries);
    }
    b->vent_count = (size_t)read_up_to(reader, LWI_MOST_SPRINGS);
    b->box_count = (size_t)read_up_to(reader, MOST_UNSURVEYED);
    b->agenda = *reader;
    check_agenda(reader, b);
}

static void unpack_cells(lwi_reader *reader, uint16_t *cells)
{
    uint8_t layers;
    uint16_t last = 0, any = 0;
    lwi_read(reader, &layers, 1);
    for (int layer = 0; layer < LWI_BRICK_CELLS / LAYER; layer++) {
        uint64_t differs = layers >> layer & 1 ? lwi_read_u64(reader) : 0;
        uint16_t values[LAYER], *value = values;
        lwi_read(reader, values, lwi_count_bits(differs) * sizeof *values);
        for (int i = 0; i < LAYER; i++) {
            *cells++ = last = differs >> i & 1 ? *value++ : last;
            reader->failed |= last == LWI_LAVA;
            any |= last;
        }
    }
    reader->failed |= !any;
}

/* `brick` holds the last key. False at the end, or on a fault. */
static bool read_brick(lwi_reader *reader, const books *b, const lwi_brick_range *range,
                       lwi_brick *brick)
{
    uint64_t flags = read_up_to(reader, IS_BRICK | IS_WET | FLOWS);
    if (!flags)
        return false;
    for (int axis = 0; axis < 3; axis++) {
        int64_t coded = (int64_t)read_up_to(reader, (uint64_t)4 * LWI_MOST_KEY);
        int64_t at = brick->key.at[axis] + (coded & 1 ? -(coded + 1) / 2 : coded / 2);
        reader->failed |= at < range->least[axis] || at > range->most[axis];
        brick->key.at[axis] = reader->failed ? 0 : (int32_t)at;
    }
    brick->restless = (uint32_t)read_up_to(reader, LWI_RESTLESS);
    brick->drawn = (uint32_t)read_up_to(reader, INT32_MAX);
    brick->still_since = flags & IS_WET ? read_up_to(reader, b->step) : 0;
    memset(&brick->contents, 0, sizeof brick->contents);
    if (flags & IS_WET)
        unpack_cells(reader, brick->contents.cells);
    if (flags & FLOWS)
        lwi_read(reader, brick->contents.flow, sizeof brick->contents.flow);
    reader->failed |= flags & FLOWS && !(flags & IS_WET);
    return !reader->failed;
}

typedef struct applying {
    lwi_fluids *fluids;
    uint64_t revision;
} applying;

static void set_brick(const applying *a, lwi_brick *brick, const lwi_brick *given)
{
    if (memcmp(&brick->contents, &given->contents, sizeof brick->contents) != 0) {
        brick->contents = given->contents;
        lwi_publish_brick(a->fluids, brick, a->revision);
    }
    brick->restless = given->restless;
    brick->drawn = given->drawn;
    brick->still_since = given->still_since;
}

static void clear_unless_given(lwi_brick *brick, void *user)
{
    static const lwi_brick EMPTY = {0};
    if (!brick->entry)
        set_brick(user, brick, &EMPTY);
}

static void apply_books(lwi_fluids *fluids, books *b)
{
    fluids->settings = b->settings;
    fluids->step = b->step;
    fluids->spare_time = (uint32_t)b->spare_time;
    for (int kind = 0; kind < 2; kind++) {
        b->balances[kind].held = fluids->balances[kind].held;
        fluids->balances[kind] = b->balances[kind];
    }
    /* Only a whole snapshot has an agenda. Any other message leaves it stale, and so clears it. */
    fluids->agenda.vent_count = b->vent_count;
    fluids->agenda.unsurveyed_count = b->box_count;
    if (b->vent_count)
        lwi_read(&b->agenda, fluids->agenda.vents, b->vent_count * sizeof(lwi_vent));
    if (b->box_count)
        lwi_read(&b->agenda, fluids->agenda.unsurveyed, b->box_count * sizeof(lwi_brick_range));
}

/* The ground changes with the message, so no bed can be trusted. */
static void take_stock(lwi_fluids *fluids)
{
    fluids->awake_count = 0;
    fluids->oldest_lava = LWI_NEVER;
    for (size_t i = 0; i < fluids->brick_count; i++) {
        lwi_brick *brick = fluids->bricks[i];
        brick->entry = 0;
        brick->still_since = LWI_MIN(brick->still_since, fluids->step);
        if (brick->bed)
            lwi_drop_bed(fluids, brick);
        if (brick->restless)
            fluids->awake[fluids->awake_count++] = brick;
        if (brick->held[1])
            fluids->oldest_lava = LWI_MIN(fluids->oldest_lava, brick->still_since);
    }
    lwi_sweep_bricks(fluids);
}

lw_status lwi_fluids_read(lw_voxel *voxel, const lw_box *region, uint64_t since, uint64_t revision,
                          lwi_reader *reader, lw_error *error)
{
    uint64_t flags = read_up_to(reader, HAS_BOOKS | REPLACES);
    books b = {.settings = lwi_fluid_defaults};
    if (flags & HAS_BOOKS) {
        read_books(reader, &b);
        LWI_TRY(lwi_need_fluids(voxel, error));
    }
    lwi_fluids *fluids = voxel->fluids;
    lwi_brick_range range = lwi_bricks_near(voxel, region, 0);
    lwi_reader again = *reader;
    lwi_brick given = {0};
    while (flags & HAS_BOOKS && read_brick(reader, &b, &range, &given)) {
        if (!lwi_need_brick(fluids, given.key))
            return lwi_fail_memory(error);
    }
    if (reader->failed || (since == 0 && !(flags & REPLACES)))
        return lwi_fail_damaged(reader, "its fluids are malformed", error);
    LWI_TRY(lwi_reader_finish(reader, error));
    if (!fluids)
        return LW_OK;
    if (!lwi_agenda_reserve(voxel->context, &fluids->agenda, b.vent_count, b.box_count))
        return lwi_fail_memory(error);

    applying a = {fluids, revision};
    given.key = (lwi_brick_key){{0}};
    while (flags & HAS_BOOKS && read_brick(&again, &b, &range, &given)) {
        lwi_brick *brick = lwi_find_brick(fluids, given.key);
        set_brick(&a, brick, &given);
        brick->entry = 1;
    }
    if (flags & REPLACES) {
        lwi_visit_bricks(fluids, &range, clear_unless_given, &a);
        fluids->forgotten_revision = revision;
    }
    apply_books(fluids, &b);
    take_stock(fluids);
    return LW_OK;
}

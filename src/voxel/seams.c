/* The samples that finer chunks take on a chunk's boundary. The finest chunk that touches a point
 * gives its value, so all that touch it agree. */
#include "voxel/layout.h"
#include "voxel/mesher.h"

static uint32_t step_bits(const lwi_contact *contact)
{
    return LW_CHUNK_MAX_LEVEL_STEP - contact->depth;
}

static uint32_t samples_along(const lwi_contact *contact, int axis)
{
    return contact->least[axis] == contact->most[axis] ? 1 : LWI_CORNERS;
}

static bool note_contact(void *data, const int32_t offset[3], uint32_t depth)
{
    lwi_mesher *mesher = data;
    lwi_contact contact = {.depth = depth, .first = mesher->contact_samples.count};
    int32_t side = LWI_SPAN >> depth;
    size_t samples = 1;
    for (int axis = 0; axis < 3; axis++) {
        contact.least[axis] = LWI_MAX(offset[axis] * side, 0);
        contact.most[axis] = LWI_MIN((offset[axis] + 1) * side, LWI_SPAN);
        samples *= samples_along(&contact, axis);
    }
    if (!LWI_RESERVE(mesher, mesher->contacts, 1) ||
        !LWI_RESERVE(mesher, mesher->contact_samples, samples))
        return false;
    mesher->contacts.at[mesher->contacts.count++] = contact;
    mesher->contact_samples.count += samples;
    return true;
}

static lw_status sample_contact(lwi_mesher *mesher, const lwi_contact *contact)
{
    lwi_lattice lattice = {.level = mesher->chunk.level - contact->depth};
    for (int axis = 0; axis < 3; axis++) {
        lattice.first[axis] = mesher->lattice.first[axis] * ((int64_t)1 << contact->depth) +
                              (contact->least[axis] >> step_bits(contact));
        lattice.count[axis] = samples_along(contact, axis);
    }
    return lwi_sample_lattice(mesher->voxel, &lattice, &mesher->probes,
                              mesher->contact_samples.at + contact->first, mesher->error);
}

static float sample_at(const lwi_mesher *mesher, const lwi_contact *contact, const int32_t place[3])
{
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--)
        index = index * samples_along(contact, axis) +
                (size_t)((place[axis] - contact->least[axis]) >> step_bits(contact));
    return mesher->contact_samples.at[contact->first + index];
}

static void overrule(lwi_mesher *mesher, const lwi_contact *contact)
{
    int32_t least[3];
    for (int axis = 0; axis < 3; axis++)
        least[axis] = (contact->least[axis] + LWI_STEPS - 1) / LWI_STEPS;
    for (int32_t z = least[2]; z * LWI_STEPS <= contact->most[2]; z++) {
        for (int32_t y = least[1]; y * LWI_STEPS <= contact->most[1]; y++) {
            for (int32_t x = least[0]; x * LWI_STEPS <= contact->most[0]; x++)
                mesher->room[(z * LWI_CORNERS + y) * LWI_CORNERS + x] = sample_at(
                    mesher, contact, (int32_t[3]){x * LWI_STEPS, y * LWI_STEPS, z * LWI_STEPS});
        }
    }
}

/* Sets the bit of every cell that a box touches, if only at a corner. */
static void mark(uint32_t cells[LW_CHUNK_SIDE][LW_CHUNK_SIDE], const int32_t least[3],
                 const int32_t most[3])
{
    int32_t first[3], last[3];
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = LWI_MAX(least[axis] - 1, 0) / LWI_STEPS;
        last[axis] = LWI_MIN(most[axis], LWI_SPAN - 1) / LWI_STEPS;
    }
    uint32_t row = (UINT32_MAX << first[0]) & (UINT32_MAX >> (LW_CHUNK_SIDE - 1 - last[0]));
    for (int32_t z = first[2]; z <= last[2]; z++) {
        for (int32_t y = first[1]; y <= last[1]; y++)
            cells[z][y] |= row;
    }
}

/* The surface may enter a cell between its corners, where only the contact's samples see it. */
static void mark_hidden_surface(lwi_mesher *mesher, const lwi_contact *contact)
{
    const float *sample = mesher->contact_samples.at + contact->first;
    int32_t step = 1 << step_bits(contact);
    for (int32_t z = contact->least[2]; z <= contact->most[2]; z += step) {
        for (int32_t y = contact->least[1]; y <= contact->most[1]; y += step) {
            const float *own =
                mesher->room + (z / LWI_STEPS * LWI_CORNERS + y / LWI_STEPS) * LWI_CORNERS;
            for (int32_t x = contact->least[0]; x <= contact->most[0]; x += step) {
                if (lwi_is_solid(*sample++) != lwi_is_solid(own[x / LWI_STEPS]))
                    mark(mesher->rough, (int32_t[3]){x, y, z}, (int32_t[3]){x, y, z});
            }
        }
    }
}

lw_status lwi_sample_seams(lwi_mesher *mesher, const lw_chunk_layout *layout)
{
    memset(mesher->touched, 0, sizeof mesher->touched);
    memset(mesher->rough, 0, sizeof mesher->rough);
    if (layout && !lwi_layout_contacts(layout, &mesher->chunk, note_contact, mesher))
        return lwi_fail_memory(mesher->error);
    const lwi_contact *contacts = mesher->contacts.at;
    for (uint32_t depth = 1; depth <= LW_CHUNK_MAX_LEVEL_STEP; depth++) {
        for (size_t i = 0; i < mesher->contacts.count; i++) {
            if (contacts[i].depth != depth)
                continue;
            LWI_TRY(sample_contact(mesher, &contacts[i]));
            overrule(mesher, &contacts[i]);
        }
    }
    for (size_t i = 0; i < mesher->contacts.count; i++) {
        mark(mesher->touched, contacts[i].least, contacts[i].most);
        mark_hidden_surface(mesher, &contacts[i]);
    }
    return LW_OK;
}

static bool touches(const lwi_contact *contact, const int32_t least[3], int32_t side)
{
    bool meets = true;
    for (int axis = 0; axis < 3; axis++)
        meets &=
            (contact->least[axis] <= least[axis] + side) & (contact->most[axis] >= least[axis]);
    return meets;
}

bool lwi_find_nearby(lwi_mesher *mesher, const int32_t corner[3])
{
    mesher->nearby.count = 0;
    if (!LWI_RESERVE(mesher, mesher->nearby, mesher->contacts.count))
        return false;
    for (uint32_t i = 0; i < mesher->contacts.count; i++) {
        if (touches(&mesher->contacts.at[i], corner, LWI_STEPS))
            mesher->nearby.at[mesher->nearby.count++] = i;
    }
    return true;
}

bool lwi_fine_sample(const lwi_mesher *mesher, const int32_t place[3], float *density)
{
    const lwi_contact *finest = NULL;
    for (size_t i = 0; i < mesher->nearby.count; i++) {
        const lwi_contact *contact = &mesher->contacts.at[mesher->nearby.at[i]];
        if (touches(contact, place, 0) && (!finest || contact->depth > finest->depth))
            finest = contact;
    }
    if (!finest || ((place[0] | place[1] | place[2]) & ((1 << step_bits(finest)) - 1)))
        return false;
    *density = sample_at(mesher, finest, place);
    return true;
}

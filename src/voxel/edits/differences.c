/* Messages between copies of a field, and saves, which are much the same. */
#include "core/archive.h"
#include "core/memory.h"
#include "voxel/edits/codec.h"
#include "voxel/edits/ledger.h"

#define MESSAGE_TAG "LWVD"
#define SECTION_TAG "VOXL"

/* Regions that a copy remembers having been sent. */
#define MOST_HOLDINGS 4096

typedef struct heading {
    double voxel_size;
    lw_box region;
    uint64_t since, revision;
    uint64_t hash; /* Of the sender's whole tree. */
    lwi_line line;
} heading;

static bool is_everywhere(const lw_box *region)
{
    return lwi_box_holds(region, &LWI_EVERYWHERE);
}

static lw_status check_size(const lw_voxel *voxel, double size, const char *what, lw_error *error)
{
    if (size == voxel->desc.voxel_size)
        return LW_OK;
    return lwi_fail(error, LW_ERROR_ARGUMENT, "%s is of %g m voxels, and the field of %g m", what,
                    size, voxel->desc.voxel_size);
}

/* The newest revision up to which the copy has a region. */
static uint64_t held_revision(const lwi_ledger *ledger, const lw_box *region)
{
    uint64_t revision = ledger->whole_revision;
    for (size_t i = 0; i < ledger->holding_count; i++) {
        if (lwi_box_holds(&ledger->holdings[i].region, region))
            revision = LWI_MAX(revision, ledger->holdings[i].revision);
    }
    return revision;
}

lw_status lw_voxel_write_differences(const lw_voxel *voxel, const lw_box *region, uint64_t since,
                                     lw_write_fn write, void *user, lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(write, error);
    if (region && !lwi_box_is_sound(region))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the region has a NaN, or its least is above its most");
    if (since > voxel->revision)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "since is %llu, but the revision is only %llu",
                        (unsigned long long)since, (unsigned long long)voxel->revision);
    lwi_extract part = {region ? lwi_box_overlap(region, &LWI_EVERYWHERE) : LWI_EVERYWHERE, since,
                        LWI_ROOT_CUBE, false};
    const lwi_ledger *ledger = voxel->ledger;
    if (held_revision(ledger, &part.region) < voxel->revision)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "this copy has the region only up to revision %llu, and others up to %llu",
                        (unsigned long long)held_revision(ledger, &part.region),
                        (unsigned long long)voxel->revision);
    heading head = {voxel->desc.voxel_size,           part.region, since, voxel->revision,
                    lwi_node_hash(ledger->confirmed), ledger->line};
    lwi_bytes out = {.context = voxel->context};
    lwi_begin_envelope(&out, MESSAGE_TAG);
    lwi_bytes_add(&out, &head, sizeof head);
    lw_status status = lwi_encode(voxel, voxel->ledger->confirmed, &part, &out, error);
    lwi_fluids_write(voxel, &part.region, since, &out);
    lwi_seal_envelope(&out);
    if (status == LW_OK && out.failed)
        status = lwi_fail_memory(error);
    if (status == LW_OK && write(user, out.at, out.size))
        status =
            lwi_fail(error, LW_ERROR_CALLBACK, "the callback that takes the differences failed");
    lwi_free(out.at);
    return status;
}

/* Room has been made. */
static void hold(lwi_ledger *ledger, const heading *head)
{
    size_t kept = 0;
    for (size_t i = ledger->holding_count == MOST_HOLDINGS; i < ledger->holding_count; i++) {
        if (!lwi_box_holds(&head->region, &ledger->holdings[i].region))
            ledger->holdings[kept++] = ledger->holdings[i];
    }
    if (is_everywhere(&head->region))
        ledger->whole_revision = head->revision;
    else
        ledger->holdings[kept++] = (lwi_holding){head->region, head->revision};
    ledger->holding_count = kept;
}

/* Whether the sender and the copy mean the same by every revision that both have had. */
static bool shares_history(const lw_voxel *voxel, const heading *head)
{
    const lwi_ledger *ledger = voxel->ledger;
    if (head->line.id == ledger->line.id) {
        bool comparable =
            head->revision == voxel->revision && ledger->whole_revision == voxel->revision;
        return (!comparable || !is_everywhere(&head->region) ||
                head->hash == lwi_node_hash(ledger->confirmed)) &&
               (!ledger->leads || head->revision <= voxel->revision);
    }
    return voxel->revision == 0 ||
           (head->line.parent == ledger->line.id && voxel->revision <= head->line.fork) ||
           (ledger->follows && head->line.id == ledger->line.parent &&
            head->revision <= ledger->line.fork);
}

static lw_status check_order(const lw_voxel *voxel, const heading *head, lw_error *error)
{
    uint64_t held = held_revision(voxel->ledger, &head->region);
    if (head->since > held)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "there is a gap: the differences follow revision %llu, and this copy has "
                        "the region up to %llu",
                        (unsigned long long)head->since, (unsigned long long)held);
    if (head->revision < voxel->revision)
        return lwi_fail(
            error, LW_ERROR_NOT_FOUND,
            "the differences end at revision %llu, and this copy has had %llu for another region",
            (unsigned long long)head->revision, (unsigned long long)voxel->revision);
    return LW_OK;
}

static lw_status apply(lw_voxel *voxel, const heading *head, lwi_reader *reader, lw_error *error)
{
    lwi_ledger *ledger = voxel->ledger;
    if (!lwi_grow(voxel->context, &ledger->holdings, &ledger->holding_capacity,
                  ledger->holding_count + 1, sizeof *ledger->holdings))
        return lwi_fail_memory(error);
    lwi_change change = lwi_begin_change(voxel, head->revision, error);
    lwi_extract part = {head->region, head->since, LWI_ROOT_CUBE, false};
    bool whole = is_everywhere(&head->region);
    lwi_node *confirmed =
        lwi_decode(&change, whole && !head->since ? NULL : ledger->confirmed, &part, reader);
    if (change.status == LW_OK && whole && lwi_node_hash(confirmed) != head->hash)
        change.status = lwi_fail(error, LW_ERROR_NOT_FOUND,
                                 "the differences are of another world than this copy's");
    lwi_node *shown = lwi_with_predictions(&change, confirmed, 0);
    if (change.status == LW_OK)
        change.status =
            lwi_fluids_read(voxel, &head->region, head->since, head->revision, reader, error);
    if (change.status != LW_OK) {
        lwi_node_release(confirmed);
        lwi_node_release(shown);
        return change.status;
    }
    lwi_show(voxel, confirmed, shown);
    lwi_forget_undo(ledger);
    hold(ledger, head);
    ledger->line = head->line;
    ledger->leads = false;
    ledger->follows = true;
    ledger->stamp++;
    voxel->revision = head->revision;
    return LW_OK;
}

lw_status lw_voxel_apply_differences(lw_voxel *voxel, const void *bytes, size_t size, size_t *used,
                                     lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(bytes, error);
    lwi_reader reader;
    size_t length;
    heading head;
    LWI_TRY(lwi_open_envelope(bytes, size, MESSAGE_TAG, "the message", &reader, &length, error));
    lwi_read(&reader, &head, sizeof head);
    if (reader.failed || !lwi_box_is_sound(&head.region) ||
        !lwi_box_holds(&LWI_EVERYWHERE, &head.region) || head.since > head.revision ||
        head.revision > INT64_MAX)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the message's heading is malformed");
    LWI_TRY(check_size(voxel, head.voxel_size, "the message", error));
    bool related = shares_history(voxel, &head);
    if (!related && (head.since || !is_everywhere(&head.region)))
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "this copy has changes that the sender lacks, and takes only a snapshot of "
                        "the whole world");
    bool had = related && head.revision <= held_revision(voxel->ledger, &head.region);
    if (related && !had)
        LWI_TRY(check_order(voxel, &head, error));
    if (!had)
        LWI_TRY(apply(voxel, &head, &reader, error));
    if (used)
        *used = length;
    return LW_OK;
}

void lwi_write_state(const lw_voxel *voxel, lwi_bytes *out)
{
    const lwi_ledger *ledger = voxel->ledger;
    lwi_bytes_add(out, &ledger->line, sizeof ledger->line);
    lwi_add_whole(out, ledger->follows);
    lwi_add_whole(out, ledger->whole_revision);
    lwi_add_whole(out, ledger->holding_count);
    lwi_bytes_add(out, ledger->holdings, ledger->holding_count * sizeof *ledger->holdings);
    lwi_fluids_write(voxel, &LWI_EVERYWHERE, 0, out);
}

lw_status lwi_read_state(lw_voxel *voxel, lwi_reader *reader, lw_error *error)
{
    lwi_ledger *ledger = voxel->ledger;
    lwi_read(reader, &ledger->line, sizeof ledger->line);
    ledger->follows = lwi_read_whole(reader) != 0;
    ledger->whole_revision = lwi_read_whole(reader);
    uint64_t count = lwi_read_whole(reader);
    if (count > MOST_HOLDINGS || ledger->whole_revision > voxel->revision ||
        !lwi_reader_has(reader, count, sizeof(lwi_holding)))
        return lwi_fail_damaged(reader, "its list of regions is malformed", error);
    if (!lwi_grow(voxel->context, &ledger->holdings, &ledger->holding_capacity, (size_t)count,
                  sizeof(lwi_holding)))
        return lwi_fail_memory(error);
    ledger->holding_count = (size_t)count;
    lwi_read(reader, ledger->holdings, ledger->holding_count * sizeof(lwi_holding));
    return lwi_fluids_read(voxel, &LWI_EVERYWHERE, 0, voxel->revision, reader, error);
}

lw_status lwi_write_tree(const lw_voxel *voxel, const lwi_node *root, bool pages_by_name,
                         lwi_bytes *out, lw_error *error)
{
    lwi_bytes_add(out, &voxel->desc.voxel_size, sizeof voxel->desc.voxel_size);
    lwi_add_whole(out, voxel->revision);
    return lwi_encode(voxel, root, &(lwi_extract){LWI_EVERYWHERE, 0, LWI_ROOT_CUBE, pages_by_name},
                      out, error);
}

lw_status lwi_read_tree(lw_voxel *voxel, bool pages_by_name, lwi_reader *reader, lw_error *error)
{
    double size = lwi_read_f64(reader);
    voxel->revision = lwi_read_whole(reader);
    if (reader->failed || voxel->revision > INT64_MAX)
        return lwi_fail_damaged(reader, "its heading is malformed", error);
    LWI_TRY(check_size(voxel, size, "the save", error));
    lwi_change change = lwi_begin_change(voxel, voxel->revision, error);
    voxel->edits = lwi_decode(
        &change, NULL, &(lwi_extract){LWI_EVERYWHERE, 0, LWI_ROOT_CUBE, pages_by_name}, reader);
    voxel->ledger->confirmed = lwi_node_share(voxel->edits);
    return change.status;
}

lw_status lw_voxel_save(const lw_voxel *voxel, lw_archive *archive, const char *name,
                        lw_error *error)
{
    LWI_REQUIRE(voxel, error);
    LWI_REQUIRE(archive, error);
    LWI_TRY(lwi_check_name("the section's name", name, error));
    lwi_bytes out = {.context = archive->context};
    lw_status status = lwi_write_tree(voxel, voxel->ledger->confirmed, false, &out, error);
    lwi_write_state(voxel, &out);
    if (status == LW_OK && !out.failed)
        return lwi_archive_adopt(archive, name, SECTION_TAG, LWI_EDITS_VERSION, out.at, out.size,
                                 error);
    lwi_free(out.at);
    return status == LW_OK ? lwi_fail_memory(error) : status;
}

lw_status lw_voxel_load(lw_context *context, const lw_voxel_desc *desc, const lw_archive *archive,
                        const char *name, lw_voxel **voxel, lw_error *error)
{
    LWI_REQUIRE_OUT(voxel, error);
    lwi_reader reader;
    lw_voxel *made;
    LWI_TRY(lwi_archive_open(archive, name, SECTION_TAG, LWI_EDITS_VERSION, &reader, error));
    LWI_TRY(lw_voxel_create(context, desc, &made, error));
    lw_status status = lwi_read_tree(made, false, &reader, error);
    if (status == LW_OK)
        status = lwi_read_state(made, &reader, error);
    if (status == LW_OK)
        *voxel = made;
    else
        lw_voxel_destroy(made);
    return status;
}

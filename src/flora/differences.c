/* The marks as bytes, and the messages that carry them to a replica.
 *
 * A message is a heading, the marks, and a checksum of both. */
#include "flora/flora.h"

#include "core/checksum.h"

#define MAGIC 0x4446574cu /* "LWFD" */
#define VERSION 1

/* A mark's id, revision and whether it lives. */
#define LEAST_MARK_BYTES 17

typedef struct heading {
    uint32_t magic, version;
    uint64_t length; /* Bytes of the whole message. */
    uint64_t since, revision;
    uint64_t rules; /* A hash of the seed, the species and the soils. */
} heading;

void lwi_marks_write(const lwi_marks *marks, uint64_t since, lwi_bytes_fn *write, void *to)
{
    uint64_t count = 0;
    for (size_t i = 0; i < marks->all.count; i++)
        count += marks->all.at[i].revision > since;
    write(to, &count, sizeof count);
    for (size_t i = 0; count && i < marks->all.count; i++) {
        const lwi_mark *mark = &marks->all.at[i];
        if (mark->revision <= since)
            continue;
        const void *state;
        size_t size = lwi_mark_state(mark, &state);
        write(to, &mark->id, sizeof mark->id);
        write(to, &mark->revision, sizeof mark->revision);
        write(to, &(uint8_t){(uint8_t)mark->lives}, 1);
        if (mark->lives)
            write(to, state, size);
    }
}

static lw_status read_mark(const lw_flora *flora, lwi_reader *reader, lwi_mark *mark,
                           lw_error *error)
{
    uint8_t lives = 0;
    *mark = (lwi_mark){.id = lwi_read_u64(reader)};
    mark->revision = lwi_read_u64(reader);
    lwi_read(reader, &lives, 1);
    mark->lives = lives;
    const void *state;
    size_t size = lwi_mark_state(mark, &state);
    if (lives)
        lwi_read(reader, (void *)state, size);
    lw_error cause;
    if (lwi_check_mark(flora, mark, &cause) != LW_OK)
        return lwi_fail_damaged(reader, cause.message, error);
    return LW_OK;
}

lw_status lwi_marks_read(const lw_flora *flora, lwi_reader *reader, uint64_t since,
                         uint64_t revision, lwi_mark_list *out, lw_error *error)
{
    uint64_t count = lwi_read_u64(reader);
    if (count > LW_FLORA_MAX_PLANTS || !lwi_reader_has(reader, count, LEAST_MARK_BYTES))
        return lwi_fail_damaged(reader, "its changes are cut short", error);
    if (!lwi_grow(flora->context, &out->at, &out->capacity, (size_t)count, sizeof *out->at))
        return lwi_fail_memory(error);
    for (; out->count < count; out->count++) {
        lwi_mark *mark = &out->at[out->count];
        LWI_TRY(read_mark(flora, reader, mark, error));
        if (mark->revision <= since || mark->revision > revision)
            return lwi_fail_damaged(reader, "a change is of another revision", error);
    }
    return LW_OK;
}

static void add_bytes(void *to, const void *bytes, size_t size)
{
    lwi_bytes_add(to, bytes, size);
}

lw_status lw_flora_write_differences(const lw_flora *flora, uint64_t since, lw_write_fn write,
                                     void *user, lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(write, error);
    if (since > flora->revision)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "since is %llu, and the revision only %llu",
                        (unsigned long long)since, (unsigned long long)flora->revision);
    heading head = {MAGIC, VERSION, 0, since, flora->revision, lwi_flora_rules_hash(flora)};
    lwi_bytes message = {.context = flora->context};
    lwi_bytes_add(&message, &head, sizeof head);
    lwi_marks_write(since < flora->revision ? &flora->marks : &(lwi_marks){.levels = 0}, since,
                    add_bytes, &message);
    uint64_t checksum = 0;
    if (!message.failed) {
        head.length = message.size + sizeof checksum;
        memcpy(message.at, &head, sizeof head);
        checksum = lwi_checksum_of(message.at, message.size);
    }
    lwi_bytes_add(&message, &checksum, sizeof checksum);
    lw_status status = message.failed ? lwi_fail_memory(error) : LW_OK;
    if (status == LW_OK && write(user, message.at, message.size) != 0)
        status = lwi_fail(error, LW_ERROR_CALLBACK, "the callback could not take the differences");
    lwi_free(message.at);
    return status;
}

static lw_status open_message(const unsigned char *bytes, size_t size, heading *head,
                              lwi_reader *body, lw_error *error)
{
    uint64_t checksum;
    if (size < sizeof *head + sizeof checksum)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the message is cut short");
    memcpy(head, bytes, sizeof *head);
    if (head->magic != MAGIC)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the bytes are not a flora's differences");
    if (head->version != VERSION)
        return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                        "the message is of version %u, and libworld %s reads %d", head->version,
                        lw_version(), VERSION);
    if (head->length > size || head->length < sizeof *head + sizeof checksum)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the message is cut short");
    size_t summed = (size_t)head->length - sizeof checksum;
    memcpy(&checksum, bytes + summed, sizeof checksum);
    if (checksum != lwi_checksum_of(bytes, summed) || head->since > head->revision ||
        head->revision > LWI_LAST_REVISION)
        return lwi_fail(error, LW_ERROR_DAMAGED, "the message is corrupt");
    *body = (lwi_reader){.at = bytes + sizeof *head,
                         .left = summed - sizeof *head,
                         .name = "the flora's differences"};
    return LW_OK;
}

static lw_status take_snapshot(lw_flora *flora, const lwi_mark_list *read, lw_error *error)
{
    lwi_marks marks = {.datum = flora->datum};
    lw_status status = lwi_marks_reserve(flora->context, &marks, read->count, error);
    for (size_t i = 0; status == LW_OK && i < read->count; i++)
        lwi_marks_put(&marks, &read->at[i]);
    if (status == LW_OK) {
        if (marks.hash != flora->marks.hash)
            lwi_flora_log(flora, LWI_EVERYWHERE);
        lwi_mutex_lock(&flora->lock);
        lwi_marks old = flora->marks;
        flora->marks = marks;
        lwi_mutex_unlock(&flora->lock);
        marks = old;
    }
    lwi_marks_free(&marks);
    return status;
}

static lw_status apply(lw_flora *flora, const heading *head, lwi_reader *body, lw_error *error)
{
    lwi_mark_list read = {0};
    lw_status status = lwi_marks_read(flora, body, head->since, head->revision, &read, error);
    if (status == LW_OK)
        status = lwi_reader_finish(body, error);
    if (status == LW_OK)
        status = head->since == 0 ? take_snapshot(flora, &read, error)
                                  : lwi_flora_put(flora, read.at, read.count, error);
    if (status == LW_OK)
        flora->revision = head->revision;
    lwi_free(read.at);
    return status;
}

lw_status lw_flora_apply_differences(lw_flora *flora, const void *bytes, size_t size, size_t *used,
                                     lw_error *error)
{
    LWI_REQUIRE(flora, error);
    LWI_REQUIRE(bytes, error);
    heading head;
    lwi_reader body;
    LWI_TRY(open_message(bytes, size, &head, &body, error));
    if (head.rules != lwi_flora_rules_hash(flora))
        return lwi_fail(error, LW_ERROR_ARGUMENT,
                        "the message is from a flora with another seed, or other species or soils");
    if (head.since > flora->revision)
        return lwi_fail(error, LW_ERROR_NOT_FOUND,
                        "the message follows revision %llu, and this copy has only %llu",
                        (unsigned long long)head.since, (unsigned long long)flora->revision);
    if (head.revision > flora->revision || (head.since == 0 && head.revision == flora->revision))
        LWI_TRY(apply(flora, &head, &body, error));
    if (used)
        *used = (size_t)head.length;
    return LW_OK;
}

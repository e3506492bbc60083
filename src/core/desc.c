/* Reading and writing structs of the caller's size. */
#include "core/desc.h"

#include "core/error.h"
#include "core/maths.h"

/* No descriptor will grow so far; a larger size is memory that was never initialised. */
#define MAX_DESC_BYTES 4096

static void copy_padded(void *out, size_t size, const void *from, size_t from_size)
{
    size_t shared = LWI_MIN(size, from_size);
    memcpy(out, from, shared);
    memset((char *)out + shared, 0, size - shared);
}

void lwi_desc_init(void *desc, size_t size, const void *defaults, size_t defaults_size)
{
    uint32_t stated = (uint32_t)size;
    if (!desc || size < sizeof stated)
        return;
    copy_padded(desc, size, defaults, defaults_size);
    memcpy(desc, &stated, sizeof stated);
}

lw_status lwi_desc_read(void *out, size_t out_size, const void *desc, const char *type,
                        lw_error *error)
{
    if (!desc)
        return LW_OK;
    const unsigned char *bytes = desc;
    uint32_t size;
    memcpy(&size, bytes, sizeof size);
    if (size < sizeof size || size > MAX_DESC_BYTES || size % 4 != 0)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s.size is %u; call %s_init first", type, size,
                        type);
    for (size_t i = out_size; i < size; i++) {
        if (bytes[i] != 0)
            return lwi_fail(error, LW_ERROR_UNSUPPORTED,
                            "%s sets a field at byte %zu that libworld %s does not know", type, i,
                            lw_version());
    }
    memcpy((char *)out + sizeof size, bytes + sizeof size, LWI_MIN(size, out_size) - sizeof size);
    return LW_OK;
}

lw_status lwi_desc_read_nth(void *out, size_t out_size, const void *array, size_t index,
                            const char *type, lw_error *error)
{
    uint32_t stride, size;
    memcpy(&stride, array, sizeof stride);
    const char *desc = (const char *)array + index * stride;
    memcpy(&size, desc, sizeof size);
    if (size != stride)
        return lwi_fail(error, LW_ERROR_ARGUMENT, "%s %zu has size %u, but the first has %u", type,
                        index, size, stride);
    return lwi_desc_read(out, out_size, desc, type, error);
}

lw_status lwi_record_write(void *out, size_t size, const void *record, size_t record_size)
{
    if (!out || size == 0)
        return LW_ERROR_ARGUMENT;
    copy_padded(out, size, record, record_size);
    return LW_OK;
}

lw_status lwi_list_open(const void *out, size_t stride, size_t capacity, size_t *count,
                        size_t needed)
{
    if (out && stride == 0)
        return LW_ERROR_ARGUMENT;
    if (count)
        *count = needed;
    return out && capacity < needed ? LW_ERROR_CAPACITY : LW_OK;
}

lw_status lwi_list_write(void *out, size_t stride, size_t capacity, size_t *count,
                         const void *items, size_t item_size, size_t needed)
{
    LWI_TRY(lwi_list_open(out, stride, capacity, count, needed));
    if (!out || needed == 0)
        return LW_OK;
    if (stride == item_size) {
        memcpy(out, items, needed * item_size);
        return LW_OK;
    }
    for (size_t i = 0; i < needed; i++)
        copy_padded((char *)out + i * stride, stride, (const char *)items + i * item_size,
                    item_size);
    return LW_OK;
}

/* Backlogs: lists of indexes that are threaded through an array, so that adding cannot fail.
 *
 * A link is an index plus 2. Then 1 ends the list, and 0 is left to mean "not listed". */
#ifndef LWI_ROADS_BACKLOG_H
#define LWI_ROADS_BACKLOG_H

#include "roads/network.h"

static inline bool lwi_backlog_reserve(lw_context *context, lwi_backlog *backlog, size_t indexes)
{
    if (!lwi_grow(context, &backlog->next, &backlog->capacity, indexes, sizeof *backlog->next))
        return false;
    for (; backlog->known < indexes; backlog->known++)
        backlog->next[backlog->known] = 0;
    return true;
}

static inline void lwi_backlog_add(lwi_backlog *backlog, uint32_t index)
{
    if (backlog->next[index])
        return;
    backlog->next[index] = backlog->count++ ? backlog->first + 2 : 1;
    backlog->first = index;
}

/* These two give LWI_NO_INDEX at the end. */
static inline uint32_t lwi_backlog_first(const lwi_backlog *backlog)
{
    return backlog->count ? backlog->first : LWI_NO_INDEX;
}

static inline uint32_t lwi_backlog_next(const lwi_backlog *backlog, uint32_t index)
{
    return backlog->next[index] - 2;
}

static inline void lwi_backlog_clear(lwi_backlog *backlog)
{
    for (uint32_t at = lwi_backlog_first(backlog), next; at != LWI_NO_INDEX; at = next) {
        next = lwi_backlog_next(backlog, at);
        backlog->next[at] = 0;
    }
    backlog->count = 0;
}

#endif

/* Viewers. Each is a player in the news, and a mere target in the AI. */
#include "core/desc.h"
#include "realm/folk/folk.h"

static lw_status find_viewer(const lw_realm *realm, uint64_t id, lwi_viewer **viewer,
                             lw_error *error)
{
    LWI_REQUIRE(realm, error);
    uint32_t index = lwi_ids_find(&realm->folk->viewer_ids, id);
    if (index == LWI_NO_INDEX)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "there is no viewer with the id %llu",
                        (unsigned long long)id);
    *viewer = &realm->folk->viewers[index];
    return LW_OK;
}

static lw_status make_room(lw_realm *realm, const double *position, double reach, lw_error *error)
{
    LWI_REQUIRE(realm, error);
    lwi_folk *folk = realm->folk;
    LWI_TRY(lwi_realm_check_position("position", position, error));
    LWI_TRY(lwi_check_range("reach", reach, 0, LW_REALM_MAX_REACH, error));
    LWI_TRY(lwi_check_range("the number of viewers", folk->viewer_ids.living + 1.0, 0,
                            LW_REALM_MAX_VIEWERS, error));
    bool fits = lwi_ids_reserve(realm->context, &folk->viewer_ids, 1) &&
                lwi_grow(realm->context, &folk->viewers, &folk->viewer_capacity,
                         lwi_ids_room(&folk->viewer_ids, 1), sizeof *folk->viewers);
    return fits ? LW_OK : lwi_fail_memory(error);
}

static lw_status enter(lw_realm *realm, lwi_viewer viewer, uint64_t *id, lw_error *error)
{
    lwi_folk *folk = realm->folk;
    const double position[3] = {viewer.position.x, viewer.position.y, viewer.position.z};
    LWI_TRY(lw_news_set_positions(realm->news, &viewer.subject, position, 1, error));
    uint32_t index = lwi_ids_take(&folk->viewer_ids, 0);
    folk->viewers[index] = viewer;
    folk->facts.unsurveyed = 1;
    if (id)
        *id = lwi_id_at(&folk->viewer_ids, index);
    return LW_OK;
}

lw_status lw_realm_add_viewer(lw_realm *realm, const double *position, double reach,
                              uint64_t *viewer, lw_error *error)
{
    LWI_TRY(make_room(realm, position, reach, error));
    lwi_viewer made = {.position = lwi_folk_point(position), .reach = reach};
    lw_news_subject_desc player;
    lw_news_subject_desc_init(&player, sizeof player);
    player.role = LW_NEWS_PLAYER;
    player.flags = LW_NEWS_COMMON_NOUN;
    player.groups = LW_REALM_TOWNSFOLK;
    player.name = "stranger";
    LWI_TRY(lw_news_add_subjects(realm->news, &player, 1, &made.subject, error));
    return enter(realm, made, viewer, error);
}

lw_status lw_realm_add_viewer_as(lw_realm *realm, uint64_t player, const double *position,
                                 double reach, uint64_t *viewer, lw_error *error)
{
    LWI_TRY(make_room(realm, position, reach, error));
    const lwi_folk *folk = realm->folk;
    lw_news_subject subject;
    if (lw_news_get_subject(realm->news, player, &subject, sizeof subject) != LW_OK ||
        subject.flags & LW_NEWS_REMOVED || subject.role != LW_NEWS_PLAYER)
        return lwi_fail(error, LW_ERROR_NOT_FOUND, "player is no player in the realm's news");
    for (uint32_t i = 0; i < folk->viewer_ids.used; i++) {
        if (lwi_ids_lives(&folk->viewer_ids, i) && folk->viewers[i].subject == player)
            return lwi_fail(error, LW_ERROR_ARGUMENT, "player already has a viewer");
    }
    return enter(realm, (lwi_viewer){player, 0, lwi_folk_point(position), reach, 1}, viewer, error);
}

lw_status lw_realm_move_viewer(lw_realm *realm, uint64_t viewer, const double *position,
                               lw_error *error)
{
    lwi_viewer *moved;
    LWI_TRY(find_viewer(realm, viewer, &moved, error));
    LWI_TRY(lwi_realm_check_position("position", position, error));
    LWI_TRY(lw_news_set_positions(realm->news, &moved->subject, position, 1, error));
    if (moved->soul)
        LWI_TRY(lw_ai_set_positions(realm->ai, &moved->soul, position, 1, error));
    moved->position = lwi_folk_point(position);
    realm->folk->facts.unsurveyed = 1;
    return LW_OK;
}

lw_status lw_realm_remove_viewer(lw_realm *realm, uint64_t viewer, lw_error *error)
{
    lwi_viewer *gone;
    LWI_TRY(find_viewer(realm, viewer, &gone, error));
    if (gone->soul)
        LWI_TRY(lw_ai_remove_souls(realm->ai, &gone->soul, 1, error));
    /* Neither needs memory, and the host may have removed a player of its own already. */
    if (gone->is_hosts)
        lw_news_set_positions(realm->news, &gone->subject, NULL, 1, NULL);
    else
        lw_news_remove_subjects(realm->news, &gone->subject, 1, NULL);
    lwi_ids_release(&realm->folk->viewer_ids, (uint32_t)viewer);
    realm->folk->facts.unsurveyed = 1;
    return LW_OK;
}

static lw_realm_viewer describe(uint64_t id, const lwi_viewer *viewer)
{
    lwi_vec3 at = viewer->position;
    return (lw_realm_viewer){id, viewer->subject, viewer->soul, {at.x, at.y, at.z}, viewer->reach};
}

lw_status lw_realm_get_viewer(const lw_realm *realm, uint64_t id, lw_realm_viewer *viewer,
                              size_t size)
{
    lwi_viewer *found;
    LWI_TRY(find_viewer(realm, id, &found, NULL));
    lw_realm_viewer record = describe(id, found);
    return lwi_record_write(viewer, size, &record, sizeof record);
}

lw_status lw_realm_list_viewers(const lw_realm *realm, lw_realm_viewer *viewers, size_t size,
                                size_t capacity, size_t *count)
{
    LWI_REQUIRE(realm, NULL);
    const lwi_ids *ids = &realm->folk->viewer_ids;
    LWI_TRY(lwi_list_open(viewers, size, capacity, count, ids->living));
    for (uint32_t i = 0, listed = 0; viewers && i < ids->used; i++) {
        if (!lwi_ids_lives(ids, i))
            continue;
        lw_realm_viewer record = describe(lwi_id_at(ids, i), &realm->folk->viewers[i]);
        lwi_record_write((char *)viewers + size * listed++, size, &record, sizeof record);
    }
    return LW_OK;
}

lw_status lwi_folk_embody_viewers(lw_realm *realm, lw_error *error)
{
    const lwi_ids *ids = &realm->folk->viewer_ids;
    for (uint32_t i = 0; i < ids->used; i++) {
        lwi_viewer *viewer = &realm->folk->viewers[i];
        if (!lwi_ids_lives(ids, i) || viewer->soul)
            continue;
        lw_ai_soul_desc soul;
        lw_ai_soul_desc_init(&soul, sizeof soul);
        soul.key = lwi_id_at(ids, i);
        soul.speed = 0;
        memcpy(soul.position, &viewer->position, sizeof soul.position);
        LWI_TRY(lw_ai_add_souls(realm->ai, &soul, 1, &viewer->soul, error));
    }
    return LW_OK;
}

bool lwi_folk_next_viewer(const lw_realm *realm, uint32_t *cursor, lwi_vec3 *position,
                          double *reach)
{
    const lwi_folk *folk = realm->folk;
    while (*cursor < folk->viewer_ids.used) {
        uint32_t index = (*cursor)++;
        if (lwi_ids_lives(&folk->viewer_ids, index)) {
            *position = folk->viewers[index].position;
            *reach = folk->viewers[index].reach;
            return true;
        }
    }
    return false;
}

double lwi_folk_remoteness(const lw_realm *realm, lwi_vec3 position, double margin)
{
    double least = INFINITY, reach;
    lwi_vec3 eye;
    for (uint32_t cursor = 0;
         realm->folk->facts.wired && lwi_folk_next_viewer(realm, &cursor, &eye, &reach);) {
        double beyond = LWI_MAX(lwi_realm_distance(realm, eye, position) - margin, 0);
        if (reach > 0 && beyond < least * reach)
            least = beyond / reach;
    }
    return least;
}

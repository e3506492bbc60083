/* What takes away a plant that the ground itself would bear: clearings and the field's edits.
 *
 * Edits are judged by the field's values alone, so that a loaded world and a replica agree with the
 * original whichever way they store them. */
#include "flora/search.h"

#include "voxel/edits/edits.h"

/* Voxels below a root that must be solid, and above it at which the air is first probed. */
#define ROOT_DEPTH 0.15
#define STEM_START 0.3

/* A placed root may be this many voxels above the ground, as one from a coarse mesh is. */
#define PLACED_DEPTH 0.6

#define PROBES 17

static bool strip_holds(const lwi_datum *datum, const lw_flora_clearing *strip, lwi_vec3 foot,
                        double berth)
{
    lwi_vec3 from = lwi_datum_foot(datum, lwi_vec3_at(strip->ends[0]));
    lwi_vec3 run = lwi_sub(lwi_datum_foot(datum, lwi_vec3_at(strip->ends[1])), from);
    double length = lwi_length(run);
    lwi_vec3 way = lwi_unit(run);
    double along = lwi_dot(lwi_sub(foot, from), way), within = lwi_clamp(along, 0, length);
    bool square = strip->flags & LW_FLORA_SQUARE_ENDS;
    if (square && fabs(along - within) > berth)
        return false;
    lwi_vec3 nearest =
        lwi_datum_foot(datum, lwi_add(from, lwi_scale(way, square ? along : within)));
    return lwi_length(lwi_sub(foot, nearest)) < strip->half_width + berth;
}

bool lwi_is_cleared(const lwi_datum *datum, const lwi_mark_list *clearings,
                    const lwi_species *species, lwi_vec3 foot)
{
    for (size_t i = 0; i < clearings->count; i++) {
        const lwi_mark *mark = &clearings->at[i];
        lwi_vec3 gap = lwi_sub(foot, mark->centre);
        double reach = mark->radius + 2 * species->berth;
        if (lwi_dot(gap, gap) < reach * reach &&
            (float)species->desc.height > mark->as.clearing.spares &&
            strip_holds(datum, &mark->as.clearing, foot, species->berth))
            return true;
    }
    return false;
}

lw_status lwi_is_uprooted(const lw_voxel *field, const lwi_species *species, lwi_vec3 root,
                          bool *uprooted, lw_error *error)
{
    double voxel = field->desc.voxel_size, height = LWI_MIN(species->desc.height, LWI_HEADROOM);
    double step = LWI_MAX(voxel / 2, LWI_HEADROOM / (PROBES - 1));
    lwi_vec3 up = lwi_voxel_up(field, root), probes[PROBES];
    probes[0] = lwi_add(root, lwi_scale(up, -ROOT_DEPTH * voxel));
    size_t count = 1;
    for (; count < PROBES && (double)(count - 1) * step < height; count++)
        probes[count] =
            lwi_add(root, lwi_scale(up, STEM_START * voxel + (double)(count - 1) * step));
    lw_box stem = lwi_box_about(probes[0], 0);
    lwi_box_include(&stem, (const double *)&probes[count - 1], (const double *)&probes[count - 1]);
    *uprooted = false;
    if (!lwi_edits_in(field, &stem))
        return LW_OK;
    float bare[PROBES], edited[PROBES];
    uint16_t material;
    LWI_TRY(lwi_source_densities(field, (const double *)probes, count, 0, bare, error));
    memcpy(edited, bare, count * sizeof *bare);
    LWI_TRY(lwi_edit_densities(field, (const double *)probes, count, edited, error));
    LWI_TRY(lwi_edit_materials(field, (const double *)probes, 1, &material, error));
    *uprooted =
        material != LW_SOURCE_MATERIAL || (lwi_is_solid(bare[0]) && !lwi_is_solid(edited[0]));
    for (size_t i = 1; i < count; i++)
        *uprooted |= lwi_is_solid(edited[i]) && !lwi_is_solid(bare[i]);
    return LW_OK;
}

lw_status lwi_is_borne(const lw_flora *flora, const lw_voxel *field, lwi_vec3 root, bool *borne,
                       lw_error *error)
{
    lwi_vec3 down =
        lwi_scale(lwi_datum_up(&flora->datum, root), field ? -field->desc.voxel_size : -1);
    lwi_vec3 probes[2] = {lwi_add(root, lwi_scale(down, ROOT_DEPTH)),
                          lwi_add(root, lwi_scale(down, PLACED_DEPTH))};
    float densities[2];
    if (field)
        LWI_TRY(lwi_voxel_densities(field, (const double *)probes, 2, 0, densities, error));
    else
        flora->terrain->kernels->density(flora->terrain, (const double *)probes, 2, 0, densities);
    *borne = lwi_is_solid(densities[0]) || lwi_is_solid(densities[1]);
    return LW_OK;
}

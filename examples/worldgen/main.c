/* worldgen, libworld's reference host: options in; a world, its maps and its save out. */
#include <stdlib.h>

#include "bake.h"
#include "exports.h"
#include "ground.h"
#include "map.h"
#include "platform.h"
#include "save.h"
#include "settle.h"
#include "stages.h"
#include "viewpoint.h"

enum {
    EXIT_BAD_OPTIONS = 2
};

typedef struct run {
    options options;
    world world;
    outputs outputs;
    progress progress;
} run;

static bool write_cells(run *r, extent map_size, report *why)
{
    const options *o = &r->options;
    if (o->layers.count == 0 && !(o->exports & EXPORT_CELLS))
        return true;
    uint32_t added;
    bool ok = settle_add_layers(&r->world, &added, why);
    for (int i = 0; ok && i < o->layers.count; i++)
        ok = export_layer(&r->world, o->layers.items[i], map_size, &r->outputs, why);
    ok = ok && (!(o->exports & EXPORT_CELLS) || export_cells(&r->world, &r->outputs, why));
    settle_remove_layers(&r->world, added);
    return ok;
}

static bool write_history(run *r, report *why)
{
    if (!r->world.settlement)
        return true;
    people p;
    bool ok = people_read(r->world.settlement, &p, why) &&
              (!(r->options.exports & EXPORT_GEOJSON) ||
               export_people_geojson(&r->world, &p, &r->outputs, why)) &&
              export_chronicle(&p, r->world.realm, &r->outputs, why);
    people_free(&p);
    return ok;
}

static bool write_exports(run *r, extent map_size, height_code *code, report *why)
{
    const options *o = &r->options;
    if (o->layers.count > 0 || (o->exports & ~(uint32_t)EXPORT_GLTF) || r->world.settlement)
        progress_begin(&r->progress, "exports");
    return write_cells(r, map_size, why) &&
           (!(o->exports & EXPORT_HEIGHTMAP) ||
            export_heightmap(&r->world, map_size, &r->outputs, code, why)) &&
           (!(o->exports & EXPORT_GEOJSON) || export_geojson(&r->world, &r->outputs, why)) &&
           write_history(r, why);
}

static bool write_outputs(run *r, report *why)
{
    extent map_size = r->options.map_size.width ? r->options.map_size : map_usual_size(&r->world);
    height_code code = {0, 0};
    view_options seen_from = {.choice = VIEW_NONE};
    progress_begin(&r->progress, "maps");
    if (!map_write_all(&r->world, map_size, &r->outputs, why) ||
        !ground_write_all(&r->world, &r->options, &r->progress, &r->outputs, &seen_from, why) ||
        !write_exports(r, map_size, &code, why))
        return false;
    progress_begin(&r->progress, "save");
    if (!save_write(&r->world, &r->outputs, why))
        return false;
    progress_end(&r->progress);
    return export_summary(&r->world, &r->progress, code, &seen_from, &r->outputs, why) &&
           outputs_commit(&r->outputs, why);
}

static bool make_world(run *r, report *why)
{
    if (!outputs_open(&r->outputs, r->options.out, why))
        return false;
    progress_begin(&r->progress, r->options.source == SOURCE_SAVE ? "load" : "surface");
    if (!world_open(&r->world, &r->options, why) ||
        !viewpoint_check(&r->world, &r->options.view, why) ||
        !stages_rehearse(&r->world, &r->options, why))
        return false;
    progress_end(&r->progress);
    if (r->world.notes.size > 0)
        fwrite(r->world.notes.bytes, 1, r->world.notes.size, stderr);
    return stages_run(&r->world, &r->options, &r->progress, why) && write_outputs(r, why);
}

static bool bake_save(run *r, report *why)
{
    size_t count = 0;
    progress_begin(&r->progress, "load");
    if (!world_open(&r->world, &r->options, why) ||
        !bake(&r->world, &r->options, &r->progress, &count, why))
        return false;
    printf("Wrote bake.json and %zu tile%s to %s\n", count, count == 1 ? "" : "s", r->options.out);
    return true;
}

static void say_what_was_written(const run *r)
{
    const outputs *out = &r->outputs;
    if (r->world.lost_its_life)
        fputs("worldgen: the save's life was left behind, since its past has changed\n", stderr);
    printf("Wrote");
    for (int i = 0; i < out->count; i++)
        printf("%s %s", i == 0 ? "" : i + 1 < out->count ? "," : " and", out->names[i]);
    printf(" to %s\n", out->folder);
}

int main(int count, char **arguments)
{
    static run r;
    char message[1024] = "";
    report why = {message, sizeof message};
    int status = EXIT_SUCCESS;
    platform_catch_signals();
    arguments = platform_arguments(&count, arguments);

    if (!options_parse(count, arguments, &r.options, &why))
        status = EXIT_BAD_OPTIONS;
    else if (r.options.help)
        options_print_help();
    else if (r.options.version)
        printf("worldgen %s (generator revision %u)\n", lw_version(), lw_generator_revision());
    else if (r.options.print_rules)
        fputs(lw_settlement_built_in(0), stdout);
    else if (r.options.bake.wanted)
        status = bake_save(&r, &why) ? EXIT_SUCCESS : EXIT_FAILURE;
    else if (make_world(&r, &why))
        say_what_was_written(&r);
    else
        status = EXIT_FAILURE;

    progress_abandon(&r.progress);
    if (status != EXIT_SUCCESS)
        fprintf(stderr, "worldgen: %s\n", message);
    outputs_close(&r.outputs);
    world_close(&r.world);
    return status;
}

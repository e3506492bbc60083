// Tries each role of a parameter, and then prints the layouts and exports as C's layout.c does.
import assert from "assert";
import api from "../../build/bindings/js/interface.js";
import load from "../../build/bindings/js/libworld.js";

function tryCalls(lw) {
    const noise = lw.noise_create(null, {scale: 7, octaves: 2});
    const grid = lw.noise_grid(noise, {count: [4, 3, 2]});
    assert.deepStrictEqual([grid.length, ...lw.noise_points(noise, [[3, 2, 1]])], [24, grid[23]]);

    const roads = lw.roads_create(null);
    const [from, to] = lw.roads_add_nodes(roads, [[0, 0, 0], [140, 0, 0]]);
    lw.roads_add_lines(roads, [{from, to, bends: [[0, 0, 70], [140, 0, 70]]}]);
    const [legs, time] = lw.roads_route(roads, {id: from}, {id: to});
    assert.deepStrictEqual([legs.length, legs[0].distance, time], [1, 280, BigInt(200000000)]);
    assert.throws(() => lw.roads_add_nodes(roads, [[0, 0, 0]], [1, 2]), /differ in length/);
    assert.throws(() => lw.planet_create(null, {sead: 1}), /no field sead/);
    assert.throws(() => lw.formula_create(null, {text: "1 +\n fbn()"}), {line: 2, status: lw.ERROR_ARGUMENT});

    const planet = lw.planet_create(null, {cells: 200});
    assert.throws(() => lw.planet_run(planet, lw.STAGE_LAND, lw.STAGE_LAND, task => assert.fail(task)), /land/);
    lw.planet_destroy(planet);
    assert.throws(() => lw.planet_hash(planet), /destroyed/);

    const field = lw.voxel_create(null, {formula: lw.formula_create(null, {text: "y"})});
    assert(Math.abs(lw.voxel_edit(field, [{action: lw.EDIT_REMOVE, radius: 3}]).removed[0] - 56.5) < 3);
    const walkers = [{position: [20, 0.1, 20], walk: [2, 0, 0]}];
    lw.voxel_move(field, null, null, 0.5, walkers);
    assert(Math.abs(walkers[0].position[0] - 21) < 0.01);

    const news = lw.news_create(null);
    const [dead, witness] = lw.news_add_subjects(news, [{name: "Zoë"}, {name: "Al"}]);
    lw.news_report(news, {kind: "death", actors: [dead], witnesses: [witness]});
    const [heard] = lw.news_ask(news, witness, 0, null, 4);
    assert.match(lw.news_say(news, lw.news_phrases_create(null), heard, 0, 0), /Zoë/);
    const archive = lw.archive_create(null);
    lw.news_save(news, archive, "news");
    const again = lw.archive_read_memory(null, lw.archive_write_memory(archive));
    assert.strictEqual(lw.news_hash(lw.news_load(null, null, again, "news")), lw.news_hash(news));
}

load().then(lw => {
    tryCalls(lw);
    for (const [name, fields] of Object.entries(api.structs)) {
        console.log(name, String(api.offsets[name][fields.length]));
        fields.forEach((field, i) => console.log(`${name}.${field.name} ${api.offsets[name][i]}`));
        if (lw.wasm[`_${name}_init`])
            console.log(name + "_init");
    }
    Object.keys(api.functions).filter(name => lw.wasm["_" + name] && lw[name.slice(3)]).forEach(name => console.log(name));
});

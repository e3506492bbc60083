// Runs the library off the page's thread. It answers each request with maps of the whole globe.
import load from "../js/libworld.js";

const WIDTH = 1024, HEIGHT = 512, CELLS = 60000;
const STAGES = ["LAND", "EROSION", "CLIMATE", "WATER", "BIOMES"];

/** @type {any} */
let planet = null;

/** @param {any} lw @param {string} name @returns {ArrayLike<number>} */
function mapOf(lw, name) {
    const sphere = lw.planet_surface(planet);
    const isSmooth = lw.surface_find_layer(sphere, name).type === lw.LAYER_F32;
    const grid = lw.surface_create(null, {kind: lw.SURFACE_GRID, columns: WIDTH, rows: HEIGHT, wrap: lw.WRAP_X});
    lw.surface_resample(sphere, name, grid, null, isSmooth ? lw.RESAMPLE_SMOOTH : lw.RESAMPLE_NEAREST);
    const values = lw.layer_array(grid, name);
    lw.surface_destroy(grid);
    return values;
}

/** A whole number is a seed as it is, and any other text is hashed.
 * @param {any} lw @param {string} text */
function seedOf(lw, text) {
    return /^\d{1,19}$/.test(text) ? BigInt(text)
        : new TextEncoder().encode(text).reduce((seed, byte) => lw.random(seed, 0, byte), BigInt(0));
}

/** @param {any} lw @param {string} text */
function grow(lw, text) {
    lw.planet_destroy(planet);
    planet = lw.planet_create(null, {seed: seedOf(lw, text.trim()), cells: CELLS});
    STAGES.forEach((name, index) => {
        const stage = lw["STAGE_" + name];
        lw.planet_run(planet, stage, stage, (/** @type {string} */ task, /** @type {number} */ done) =>
            postMessage({task, progress: (index + done) / STAGES.length}));
        if (index < 2)
            postMessage({heights: mapOf(lw, index ? "elevation" : "relief"), width: WIDTH});
    });
    const sphere = lw.planet_surface(planet);
    const layers = Array.from({length: lw.surface_get_info(sphere).layer_count},
                              (_, index) => lw.surface_get_layer(sphere, index).name);
    const hash = lw.planet_hash(planet).toString(16).padStart(16, "0");
    postMessage({made: {seed: text, hash, layers, ...lw.planet_get_info(planet)}});
}

/** @param {any} lw @param {string} text */
function evaluate(lw, text) {
    const formula = lw.formula_create(null, {text}), positions = new Float64Array(3 * WIDTH * HEIGHT);
    for (let i = 0; i < WIDTH * HEIGHT; i++) {
        const latitude = Math.PI * (0.5 - (Math.floor(i / WIDTH) + 0.5) / HEIGHT);
        const longitude = 2 * Math.PI * ((i % WIDTH + 0.5) / WIDTH - 0.5), across = Math.cos(latitude);
        positions.set([across * Math.sin(longitude), Math.sin(latitude), across * Math.cos(longitude)], 3 * i);
    }
    postMessage({name: "formula", heights: lw.formula_points(formula, positions), width: WIDTH});
    lw.formula_destroy(formula);
}

const ready = load();

onmessage = async ({data}) => {
    const lw = await ready;
    try {
        if ("seed" in data)
            grow(lw, data.seed);
        else if ("formula" in data)
            evaluate(lw, data.formula);
        else
            postMessage({name: data.layer, values: mapOf(lw, data.layer), heights: mapOf(lw, "elevation"), width: WIDTH});
    } catch (error) {
        postMessage({fault: String(/** @type {Error} */ (error).message)});
    }
};

// The controls. Whatever a visitor types is only ever shown as text.
import {paint, project, rangeOf} from "./paint.js";

/** @param {string} id @returns {any} */
const element = id => document.getElementById(id);

const globe = element("globe"), pen = globe.getContext("2d");
const image = pen.createImageData(globe.width, globe.height);
const worker = new Worker("worker.js", {type: "module"});
const centre = {latitude: 0.3, longitude: 0};
let colours = new Uint8ClampedArray(0), width = 0, isDrawDue = false;

function redraw() {
    if (isDrawDue || !width)
        return;
    isDrawDue = true;
    requestAnimationFrame(() => {
        isDrawDue = false;
        project(image, colours, width, centre);
        pen.putImageData(image, 0, 0);
    });
}

/** @param {number} east @param {number} north */
function turn(east, north) {
    centre.longitude += east;
    centre.latitude = Math.min(Math.max(centre.latitude + north, -Math.PI / 2), Math.PI / 2);
    redraw();
}

/** @param {object} request */
function ask(request) {
    element("fault").textContent = "";
    worker.postMessage(request);
}

/** @param {import("./paint.js").Chart} chart */
function show(chart) {
    const values = chart.values || chart.heights;
    const range = values instanceof Float32Array ? rangeOf(values).map(end => Number(end.toPrecision(3))) : [];
    element("legend").textContent = !chart.name ? "" : chart.name + (range.length ? `: mostly ${range.join(" to ")}` : "");
    colours = paint(chart);
    width = chart.width;
    redraw();
}

/** @param {any} made */
function finish({seed, hash, layers, land_fraction, river_count}) {
    const list = element("layer"), chosen = list.value || "biome";
    list.replaceChildren(...layers.map((/** @type {string} */ name) => new Option(name)));
    list.value = chosen;
    element("progress").value = 1;
    element("status").textContent =
        `Seed ${seed}: ${Math.round(100 * land_fraction)}% land and ${river_count} rivers. Hash ${hash}.`;
    ask({layer: chosen});
}

/** @param {MessageEvent} event */
worker.onmessage = ({data}) => {
    if (data.task) {
        element("status").textContent = `Making the ${data.task}`;
        element("progress").value = data.progress;
    } else if (data.made) {
        finish(data.made);
    } else if (data.fault) {
        element("fault").textContent = data.fault;
    } else {
        show(data);
    }
};
worker.onerror = () => element("fault").textContent = "The library did not load. Serve this page over HTTP.";

for (const name of ["seed", "formula"]) {
    element(name + "-form").onsubmit = (/** @type {Event} */ event) => {
        event.preventDefault();
        ask({[name]: element(name).value});
    };
}
element("layer").onchange = () => ask({layer: element("layer").value});
globe.onpointerdown = (/** @type {PointerEvent} */ event) => globe.setPointerCapture(event.pointerId);
globe.onpointermove = (/** @type {PointerEvent} */ {buttons, movementX, movementY}) =>
    buttons && turn(-2 * movementX / globe.clientWidth, 2 * movementY / globe.clientWidth);
globe.onkeydown = (/** @type {KeyboardEvent} */ {key}) =>
    turn(0.2 * (Number(key === "ArrowRight") - Number(key === "ArrowLeft")),
         0.2 * (Number(key === "ArrowUp") - Number(key === "ArrowDown")));
ask({seed: element("seed").value});

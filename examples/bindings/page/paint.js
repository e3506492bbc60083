// Colours a map of the globe, and draws it as a ball.

/** @typedef {{name?: string, values?: any, heights: Float32Array, width: number}} Chart */

const SEA = [[8, 30, 70], [24, 74, 128], [70, 140, 178]];
const LAND = [[84, 132, 76], [176, 166, 108], [132, 104, 80], [244, 244, 244]];
const SCALE = [[40, 20, 90], [40, 110, 150], [70, 180, 120], [250, 230, 90]];
// In the order of the LW_BIOME_ values, from sea ice on.
const BIOMES = [0xdde8ee, 0x3f7fae, 0xf4f6f8, 0x9a9a80, 0x8d8578, 0x3d6044, 0x4f7d3c, 0x2f6b45, 0x9a9a58,
                0xa7b060, 0xb8a888, 0xdcc48a, 0xb5a850, 0x6e8a38, 0x24602c, 0x4d7a66];

/** @param {number[][]} stops @param {number} share */
function ramp(stops, share) {
    const at = Math.min(Math.max(share || 0, 0), 0.9999) * (stops.length - 1), first = Math.floor(at);
    return stops[first].map((from, k) => from + (stops[first + 1][k] - from) * (at - first));
}

/** @param {number} code */
const unpack = code => [code >> 16 & 255, code >> 8 & 255, code & 255];

/** Without the most extreme hundredth at each end. @param {Float32Array} values */
export function rangeOf(values) {
    const some = values.filter((_, i) => i % 37 === 0).sort();
    return [some[Math.floor(some.length * 0.01)], some[Math.floor(some.length * 0.99)]];
}

/** Three numbers a pixel, shaded by the relief. @param {Chart} chart */
export function paint({name, values, heights, width}) {
    const [deepest, highest] = rangeOf(heights), isSmooth = values instanceof Float32Array;
    const [least, most] = isSmooth ? rangeOf(values) : [0, 0];
    const colours = new Uint8ClampedArray(3 * heights.length);
    heights.forEach((height, i) => {
        const isRelief = !values || name === "elevation" || name === "biome" && values[i] === 0;
        const colour = isRelief ? height < 0 ? ramp(SEA, 1 - height / deepest) : ramp(LAND, height / highest)
            : isSmooth ? ramp(SCALE, (values[i] - least) / (most - least))
            : unpack(name === "biome" ? BIOMES[values[i] - 1] : Math.imul(values[i] + 1, 0x9e3779b1) >>> 8 | 0x404040);
        const rise = height > 0 ? (height - Math.max(heights[Math.max(i - width - 1, 0)], 0)) / highest : 0;
        const light = (height < 0 && !isRelief && name !== "biome" ? 0.75 : 1) + Math.min(Math.max(2 * rise, -0.3), 0.3);
        colours.set(colour.map(part => part * light), 3 * i);
    });
    return colours;
}

/** @param {ImageData} image @param {Uint8ClampedArray} colours @param {number} width
 * @param {{latitude: number, longitude: number}} centre */
export function project(image, colours, width, centre) {
    const side = image.width, sin = Math.sin(centre.latitude), cos = Math.cos(centre.latitude);
    for (let i = 0; i < side * side; i++) {
        const x = 2.04 * ((i % side + 0.5) / side - 0.5), y = 2.04 * (0.5 - (Math.floor(i / side) + 0.5) / side);
        const rim = 1 - Math.hypot(x, y), z = Math.sqrt(Math.max(1 - x * x - y * y, 0));
        image.data[4 * i + 3] = 255 * rim * side / 2;
        if (rim <= 0)
            continue;
        const turns = (Math.atan2(x, z * cos - y * sin) + centre.longitude) / (2 * Math.PI) + 0.5;
        const row = Math.min(Math.floor(Math.acos(y * cos + z * sin) / Math.PI * width / 2), width / 2 - 1);
        const at = 3 * (row * width + Math.floor((turns - Math.floor(turns)) * width));
        for (let k = 0; k < 3; k++)
            image.data[4 * i + k] = colours[at + k] * (0.55 + 0.5 * z);
    }
}

// libworld over WebAssembly. Names are C's without `lw_`. A call takes its inputs, returns its
// outputs, and throws a WorldError. Structs are plain objects, and 64-bit numbers are BigInts.
import api from "./interface.js";
import {Arena, Handle, asNumber, flatten, sizeOf} from "./memory.js";
import createModule from "./native.js";

/** @typedef {{name: string, type: string, kind: string, width: number, of: any[]}} Role */

const INPUTS = ["value", "text", "bytes", "handle", "struct", "callback", "array", "room"];
const OUTPUTS = ["new", "out", "fill", "list"];

export class WorldError extends Error {
    /** @param {{message: string, status: number, line: number, column: number}} error */
    constructor({message, status, line, column}) {
        super(message);
        this.status = status;
        this.line = line;
        this.column = column;
    }
}

/** One call, made by the roles of its parameters, which generator/roles.py describes. */
class Call {
    /** @param {any} wasm @param {string} name @param {any[]} inputs */
    constructor(wasm, name, inputs) {
        this.wasm = wasm;
        this.name = name;
        this.arena = new Arena(wasm);
        /** @type {Role[]} */
        this.roles = api.functions[name].roles;
        /** @type {Record<string, any>} */
        this.given = Object.fromEntries(this.having(INPUTS).map((role, i) => [role.name, inputs[i]]));
        /** @type {Record<string, any>} */
        this.values = {};
        /** @type {Record<string, number>} */
        this.counts = {};
    }

    /** @param {string[]} kinds */
    having(kinds) {
        return this.roles.filter(role => kinds.includes(role.kind));
    }

    /** @param {Role} role @param {any} value */
    take(role, value) {
        const {kind, type, name, width} = role;
        if (kind === "value")
            return asNumber(type, value);
        if (value === null || value === undefined || !["bytes", "array", "room"].includes(kind))
            return this.arena.pointer({...role, shape: []}, value);
        if (kind === "bytes") {
            const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
            this.counts[name] = bytes.byteLength;
            return this.arena.array("void", bytes);
        }
        const items = type.startsWith("lw_") ? [value].flat() : flatten(value);
        this.counts[name] = items.length / (width || (value[0] || []).length || 3);
        if (!Number.isInteger(this.counts[name]))
            throw new RangeError(`${name} has ${items.length} numbers`);
        // Only the library knows if it will read two numbers for each position, or three.
        return this.arena.array(type, items, width ? 1 : 2);
    }

    /** @param {Role} role @param {number} count */
    room(role, count) {
        this.counts[role.name] = count * role.width;
        return this.arena.allocate(count * role.width * (role.kind === "new" ? 4 : sizeOf(role.type)));
    }

    /** @param {Role} role */
    make(role) {
        const {kind, of} = role;
        if (kind === "length") {
            const counts = new Set(of.map(name => this.counts[name]).filter(count => count !== undefined));
            if (counts.size > 1)
                throw new RangeError(`${of.join(" and ")} differ in length`);
            return [...counts, 0][0];
        }
        if (kind === "fill") {
            const factors = of.flatMap(each => each === "grid"
                ? Array.from(this.arena.read("lw_noise_grid_desc", this.values.grid, 1)[0].count)
                : typeof each === "string" ? this.values[each] : each);
            return this.room(role, factors.reduce((product, factor) => product * factor, 1));
        }
        if (kind === "list")
            return "capacity" in this.given ? this.room(role, this.given.capacity) : 0;
        return kind === "sizeof" ? sizeOf(of[0]) : ["capacity", "null"].includes(kind) ? 0 : this.room(role, 1);
    }

    total() {
        return this.arena.view("size_t", this.values.count, 1)[0];
    }

    invoke() {
        const result = this.wasm["_" + this.name](...this.roles.map(role => this.values[role.name]));
        const {fault} = this.wasm;
        this.wasm.fault = undefined;
        if (fault)
            throw fault;
        if (api.functions[this.name].result.type === "lw_status" && result) {
            const [error] = this.arena.read("lw_error", this.values.error || this.arena.allocate(sizeOf("lw_error")), 1);
            const message = error.message || this.wasm.UTF8ToString(this.wasm._lw_status_name(result));
            throw new WorldError({...error, message, status: result});
        }
        return result;
    }

    /** @param {Role} role */
    output({kind, type, name, width}) {
        const address = this.values[name];
        if (kind === "new")
            return new Handle(type, this.arena.view("size_t", address, 1)[0]);
        if (type === "char")
            return this.wasm.UTF8ToString(address);
        const items = this.arena.read(type, address, kind === "list" ? this.total() * width : this.counts[name]);
        return kind === "out" ? items[0] : items;
    }

    run() {
        for (const role of this.having(INPUTS))
            this.values[role.name] = this.take(role, this.given[role.name]);
        for (const role of this.roles.filter(role => !INPUTS.includes(role.kind)))
            this.values[role.name] = this.make(role);
        const result = this.invoke(), returned = api.functions[this.name].result;
        for (const role of "capacity" in this.given ? [] : this.having(["list"])) {
            this.values[role.name] = this.room(role, this.values.capacity = this.total());
            this.invoke();
        }
        for (const {type, name} of this.having(["room"]).filter(role => this.given[role.name])) {
            this.arena.read(type, this.values[name], this.counts[name]).forEach(
                (/** @type {any} */ item, /** @type {number} */ i) => this.given[name][i] = item);
        }
        const outputs = this.having(OUTPUTS).map(role => this.output(role));
        if (!["void", "lw_status"].includes(returned.type))
            outputs.unshift(this.arena.lend(returned, result));
        return outputs;
    }
}

/** @param {any} wasm @param {string} name @param {any[]} inputs */
function call(wasm, name, inputs) {
    const attempt = new Call(wasm, name, inputs);
    let keeper;
    try {
        const outputs = attempt.run();
        // A handle may borrow the arrays and the callbacks that it was made with.
        keeper = name.endsWith("_bind") ? inputs[0] : attempt.having(["new"]).length ? outputs[0] : null;
        if (name.endsWith("_destroy") && inputs[0]) {
            inputs[0].arenas.forEach((/** @type {Arena} */ arena) => arena.free());
            inputs[0].address = 0;
        }
        return outputs.length > 1 ? outputs : outputs[0];
    } finally {
        if (keeper)
            keeper.arenas.push(attempt.arena);
        else
            attempt.arena.free();
    }
}

/** Starts a copy of the library, with memory of its own. @returns {Promise<Record<string, any>>} */
export default async function load() {
    const wasm = await createModule(), memory = new Arena(wasm);
    /** @type {Record<string, any>} */
    const lw = {wasm, read: memory.read.bind(memory)};
    for (const [name, value] of Object.entries(api.constants))
        lw[name.slice(3)] = typeof value === "string" ? BigInt(value) : value;
    for (const name of Object.keys(api.functions))
        lw[name.slice(3)] = (/** @type {any[]} */ ...inputs) => call(wasm, name, inputs);
    lw.layer_array = (/** @type {Handle} */ surface, /** @type {string} */ name) => {
        const {type, values, count} = lw.surface_find_layer(surface, name);
        return memory.read(["float", "uint32_t", "uint8_t"][type - 1], values, count);
    };
    return lw;
}

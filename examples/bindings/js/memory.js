// Numbers, texts, structs and callbacks, between JavaScript and the WebAssembly module's memory.
import api from "./interface.js";

/** @type {Record<string, any>} */
export const ARRAYS = {
    char: Uint8Array, void: Uint8Array, uint8_t: Uint8Array, uint16_t: Uint16Array,
    int32_t: Int32Array, lw_status: Int32Array, uint32_t: Uint32Array, size_t: Uint32Array,
    int64_t: BigInt64Array, uint64_t: BigUint64Array, float: Float32Array, double: Float64Array,
};

/** @typedef {{name: string, type: string, kind: string, shape: number[]}} Variable */

/** @param {string} type */
export const sizeOf = type => api.offsets[type] ? api.offsets[type].slice(-1)[0]
                                                : ARRAYS[type].BYTES_PER_ELEMENT;

/** @param {string} type @param {any} value */
export const asNumber = (type, value) => type.endsWith("64_t") ? BigInt(value) : Number(value);

/** @param {any} list @returns {any[]} */
export const flatten = list => ArrayBuffer.isView(list) ? /** @type {any} */ (list)
    : Array.isArray(list) ? list.flatMap(item => typeof item === "object" ? Array.from(flatten(item)) : item)
    : [list];

export class Handle {
    /** @param {string} type @param {number} address @param {Arena[]} arenas */
    constructor(type, address, arenas = []) {
        this.type = type;
        this.address = address;
        this.arenas = arenas;
    }
}

/** The memory and the callbacks of one call, which are given back together. */
export class Arena {
    /** @param {any} wasm */
    constructor(wasm) {
        this.wasm = wasm;
        /** @type {number[]} */
        this.blocks = [];
        /** @type {number[]} */
        this.callbacks = [];
    }

    free() {
        this.blocks.splice(0).forEach(block => this.wasm._free(block));
        this.callbacks.splice(0).forEach(callback => this.wasm.removeFunction(callback));
    }

    /** A view, which lasts until the memory next grows.
     * @param {string} type @param {number} address @param {number} count */
    view(type, address, count) {
        return new ARRAYS[type](this.wasm.HEAPU8.buffer, address >>> 0, count);
    }

    /** @param {number} size */
    allocate(size) {
        const block = size < 2 ** 31 ? this.wasm._malloc(size + 8) : 0;
        if (!block)
            throw new RangeError("out of memory");
        this.blocks.push(block);
        this.view("char", block, size + 8).fill(0);
        return block;
    }

    /** @param {string} text */
    text(text) {
        return this.array("void", new TextEncoder().encode(text));
    }

    /** With `spare` times the room, zeroed.
     * @param {string} type @param {any} items @returns {number} */
    array(type, items, spare = 1) {
        const isStruct = type in api.structs, isPointer = type === "char" || !isStruct && !ARRAYS[type];
        const size = isPointer ? 4 : sizeOf(type), block = this.allocate(size * items.length * spare);
        if (isStruct) {
            items.forEach((/** @type {any} */ item, /** @type {number} */ i) => this.write(type, block + i * size, item));
        } else if (isPointer) {
            const addresses = items.map((/** @type {any} */ item) => type === "char" ? this.text(item) : item.address);
            this.view("size_t", block, items.length).set(addresses);
        } else if (type === "void" && ArrayBuffer.isView(items)) {
            const bytes = this.allocate(items.byteLength);
            this.view(type, bytes, items.byteLength).set(new Uint8Array(items.buffer, items.byteOffset, items.byteLength));
            return bytes;
        } else {
            this.view(type, block, items.length).set(type.endsWith("64_t") ? Array.from(items, BigInt) : items);
        }
        return block;
    }

    /** The function gets C's arguments without `user`. Throwing counts as failing.
     * @param {string} type @param {Function} body */
    callback(type, body) {
        const {result, parameters} = api.callbacks[type];
        const run = (/** @type {any[]} */ ...values) => {
            try {
                return Number(body(...values.map((value, i) => this.lend(parameters[i], value)).slice(1)) || 0);
            } catch (error) {
                this.wasm.fault = error;
                return 1;
            }
        };
        const letter = (/** @type {Variable} */ {kind, type}) => kind !== "value" ? "i"
            : {void: "v", float: "f", double: "d", int64_t: "j", uint64_t: "j"}[type] || "i";
        const pointer = this.wasm.addFunction(run, [result, ...parameters].map(letter).join(""));
        this.callbacks.push(pointer);
        return pointer;
    }

    /** A value as C gave it. A pointer to anything but a text or a handle stays an address.
     * @param {Variable} variable @param {any} value */
    lend({kind, type}, value) {
        if (kind === "text")
            return value ? this.wasm.UTF8ToString(value) : null;
        if (kind === "handle")
            return value ? new Handle(type, value) : null;
        return type === "uint64_t" && kind === "value" ? BigInt.asUintN(64, value)
            : type === "uint32_t" ? value >>> 0 : value;
    }

    /** @param {Variable} variable @param {any} value */
    pointer({kind, type, name}, value) {
        if (value === null || value === undefined || typeof value === "number")
            return value || 0;
        if (kind === "handle" && (value.type !== type || !value.address))
            throw new TypeError(`${name} must be a ${type} that has not been destroyed`);
        return kind === "handle" ? value.address : kind === "text" ? this.text(value)
            : kind === "callback" ? this.callback(type, value)
            : this.array(type, type in api.structs ? [value].flat() : flatten(value));
    }

    /** Fields that are left out get a descriptor's defaults, or else zeros.
     * @param {string} struct @param {number} address @param {Record<string, any>} given */
    write(struct, address, given) {
        /** @type {(Variable & {counter: string, width: number})[]} */
        const fields = api.structs[struct];
        if (struct.endsWith("_desc"))
            this.wasm[`_${struct}_init`](address, sizeOf(struct));
        for (const [name, value] of Object.entries(given)) {
            const index = fields.findIndex(field => field.name === name), field = fields[index];
            if (!field)
                throw new TypeError(`${struct} has no field ${name}`);
            const at = address + api.offsets[struct][index];
            const room = api.offsets[struct][index + 1] - api.offsets[struct][index];
            const counter = fields.findIndex(other => other.name === field.counter);
            if (counter >= 0 && value && typeof value === "object") {
                const length = (field.type in api.structs ? [value].flat() : flatten(value)).length;
                this.view("uint32_t", address + api.offsets[struct][counter], 1)[0] = length / field.width;
            }
            if (field.kind !== "value") {
                const pointer = this.pointer(field, value);
                this.view("size_t", at, 1)[0] = pointer;
            } else if (field.type in api.structs) {
                [value].flat().slice(0, room / sizeOf(field.type))
                    .forEach((item, i) => this.write(field.type, at + i * sizeOf(field.type), item));
            } else {
                const items = field.type === "char" ? new TextEncoder().encode(value) : flatten(value);
                this.view(field.type, at, room / sizeOf(field.type)).set(Array.from(items, item => asNumber(field.type, item)));
            }
        }
    }

    /** Copies out numbers as a typed array, or structs as objects.
     * @param {string} type @param {number} address @param {number} count @returns {any} */
    read(type, address, count) {
        if (!(type in api.structs))
            return this.view(type, address, count).slice();
        return Array.from({length: count}, (_, i) => Object.fromEntries(api.structs[type].map(
            (/** @type {Variable} */ field, /** @type {number} */ index) =>
                [field.name, this.field(field, address + i * sizeOf(type) + api.offsets[type][index])])));
    }

    /** @param {Variable} field @param {number} at */
    field(field, at) {
        const length = field.shape.reduce((product, side) => product * side, 1);
        if (field.kind !== "value")
            return this.lend(field, this.view("size_t", at, 1)[0]);
        if (field.type === "char")
            return this.wasm.UTF8ToString(at, length);
        const items = this.read(field.type, at, length);
        return field.shape.length ? items : items[0];
    }
}

--- libworld for LuaJIT. Names are C's without `lw_`. A call takes its inputs, returns its outputs,
-- and raises an error with the library's message. `lw.C` has the exports as they are.
local ffi = require("ffi")
local interface = require("libworld.interface")
local values = require("libworld.values")

local C = values.C
local lw = {C = C}

local INPUTS = {value = true, text = true, bytes = true, handle = true, struct = true,
                callback = true, array = true, room = true}

---@param role table
---@param call table
local function take(role, value, call)
    if value == nil or role.kind == "value" or role.kind == "text" then
        return value
    end
    table.insert(call.kept, value)
    if role.kind == "bytes" then
        call.counts[role.name] = #value
    elseif role.kind == "callback" then
        value = values.callback(role.type, value)
        table.insert(call.callbacks, value)
    elseif role.kind == "array" or role.kind == "room" then
        local length
        value, length = values.array(role, value)
        call.counts[role.name] = length / (role.width > 0 and role.width or values.width(call.kept[#call.kept]))
    end
    return value
end

---@return integer
local function agreed_count(role, call)
    local count
    for _, name in ipairs(role.of) do
        assert(not (count and call.counts[name]) or call.counts[name] == count,
               table.concat(role.of, " and ") .. " differ in length")
        count = count or call.counts[name]
    end
    return count or 0
end

local function room_for(role, count, call)
    call.counts[role.name] = count * role.width
    return ffi.new((role.type == "void" and "char" or role.type) .. "[?]", count * role.width + 1)
end

local function make(role, call)
    local kind = role.kind
    if kind == "length" then
        return agreed_count(role, call)
    elseif kind == "sizeof" then
        return ffi.sizeof(role.of[1])
    elseif kind == "fill" then
        local count = 1
        for _, factor in ipairs(role.of) do
            local sides = factor == "grid" and call.values.grid.count
            count = count * (sides and sides[0] * sides[1] * sides[2] or call.values[factor] or factor)
        end
        return room_for(role, count, call)
    elseif kind == "list" then
        return call.values.capacity and room_for(role, call.values.capacity, call)
    elseif kind == "capacity" then
        return 0
    elseif kind ~= "null" then
        return ffi.new(role.type .. (kind == "new" and "*[1]" or "[1]"))
    end
end

local function invoke(name, entry, call)
    local arguments = {}
    for i, role in ipairs(entry.roles) do
        arguments[i] = call.values[role.name]
    end
    local result = C[name](unpack(arguments, 1, #entry.roles))
    call.fault = values.take_fault()
    if not call.fault and entry.result.type == "lw_status" and result ~= 0 then
        local message = call.values.error and ffi.string(call.values.error[0].message) or ""
        call.fault = message ~= "" and message or ffi.string(C.lw_status_name(result))
    end
    return result
end
jit.off(invoke) -- Compiled code may not call a function that calls back.

local function output(name, role, call)
    local room = call.values[role.name]
    if role.kind == "new" then
        local destroy = name ~= "lw_planet_add_region" and C[role.type .. "_destroy"] or nil
        return values.handle(room[0], destroy, call.kept)
    elseif role.kind == "out" then
        return values.copy(role.type, room[0])
    end
    local count = role.kind == "list" and tonumber(call.values.count[0]) * role.width
        or call.counts[role.name]
    if role.type == "char" or role.type == "void" then
        return ffi.string(room, role.type == "char" and count - 1 or count)
    end
    local list = {}
    for i = 1, count do
        list[i] = values.copy(role.type, room[i - 1])
    end
    return list
end

local function prepare(entry, ...)
    local call, at = {values = {}, counts = {}, kept = {}, callbacks = {}}, 0
    for _, role in ipairs(entry.roles) do
        if INPUTS[role.kind] then
            at = at + 1
            call.values[role.name] = take(role, (select(at, ...)), call)
        end
    end
    for _, role in ipairs(entry.roles) do
        if not INPUTS[role.kind] then
            call.values[role.name] = make(role, call)
        end
    end
    return call
end

local function settle(name, call)
    if name:find("_bind$") or name:find("_set_roads$") then
        values.keep(call.kept[1], call.kept[2])
    else
        for _, callback in ipairs(call.callbacks) do
            callback:free()
        end
    end
    if name == "lw_realm_create" and not call.fault then
        values.disown(call.values.desc)
    end
end

local function run(name, entry, ...)
    local call = prepare(entry, ...)
    local result, outputs, count = invoke(name, entry, call), {}, 0
    for _, role in ipairs(entry.roles) do
        if role.kind == "list" and not call.values[role.name] and not call.fault then
            call.values.capacity = tonumber(call.values.count[0])
            call.values[role.name] = room_for(role, call.values.capacity, call)
            invoke(name, entry, call)
        end
    end
    settle(name, call)
    if call.fault then
        error(call.fault, 2)
    end
    if entry.result.type ~= "void" and entry.result.type ~= "lw_status" then
        outputs[1], count = values.result(entry.result, result, call.kept), 1
    end
    for _, role in ipairs(entry.roles) do
        if role.kind == "new" or role.kind == "out" or role.kind == "fill" or role.kind == "list" then
            count = count + 1
            outputs[count] = output(name, role, call)
        end
    end
    return unpack(outputs, 1, count)
end

for name, entry in pairs(interface.functions) do
    lw[name:sub(4)] = name:find("_destroy$") and function(handle)
        C[name](handle and ffi.gc(handle, nil))
    end or function(...)
        return run(name, entry, ...)
    end
end
for name in pairs(interface.structs) do
    lw[name:sub(4)] = lw[name:sub(4)] or function(fields)
        return values.struct(name, fields)
    end
end
for name, value in pairs(interface.constants) do
    lw[name:sub(4)] = value
end

--- A text in a record, or nil.
---@return string|nil
function lw.text(pointer)
    return pointer ~= nil and ffi.string(pointer) or nil
end

--- A layer's values, from cell 0, for as long as the surface keeps them.
---@param name string
function lw.layer_values(surface, name)
    local layer = lw.surface_find_layer(surface, name)
    return ffi.cast(({"const float *", "const uint32_t *", "const uint8_t *"})[layer.type], layer.values)
end

return lw

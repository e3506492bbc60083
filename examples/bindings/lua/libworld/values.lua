--- Structs, arrays, handles and callbacks, between Lua and C.
local ffi = require("ffi")
local interface = require("libworld.interface")

local C = ffi.load(os.getenv("LIBWORLD") or (ffi.os == "Windows" and "libworld-1" or "world"))
local values = {C = C}

-- What each struct or handle points to, which must last as long as it does.
local kept = setmetatable({}, {__mode = "k"})
local fault

function values.keep(owner, value)
    kept[owner] = kept[owner] or {}
    kept[owner][#kept[owner] + 1] = value
end

--- How many numbers each of a list's positions has.
---@return integer
function values.width(list)
    return type(list) == "table" and type(list[1]) == "table" and #list[1] or 3
end

local function flatten(list, flat)
    for _, item in ipairs(list) do
        if type(item) == "table" then
            flatten(item, flat)
        else
            flat[#flat + 1] = item
        end
    end
    return flat
end

--- A list, a list of lists, one struct, or an FFI array, as an FFI array and its length.
---@param variable table
function values.array(variable, value)
    local element = variable.type == "char" and "const char *" or variable.type == "lw_structure"
        and "lw_structure *" or variable.type == "void" and "uint8_t" or variable.type
    if type(value) == "cdata" then
        return value, ffi.sizeof(value) / ffi.sizeof(element)
    end
    local flat = flatten(value, {})
    -- With room for a third number in each position, or a point that has only two.
    local array = ffi.new(element .. "[?]", 2 * #flat + 3)
    for i, item in ipairs(flat) do
        array[i - 1] = item
    end
    values.keep(array, flat)
    return array, #flat
end

--- The function gets C's arguments without `user`. nil counts as 0, and an error as failing.
---@param name string
---@param body function
function values.callback(name, body)
    return ffi.cast(name, function(_, ...)
        local ok, result = pcall(body, ...)
        fault = not ok and result or fault
        return ok and (result or 0) or 1
    end)
end

--- What a callback has raised since the last call.
function values.take_fault()
    local raised = fault
    fault = nil
    return raised
end

--- A descriptor with its defaults, or any other struct with zeros; and then these fields.
---@param name string
---@param fields table|nil
function values.struct(name, fields)
    local struct, known = ffi.new(name), {}
    if name:find("_desc$") then
        C[name .. "_init"](struct, ffi.sizeof(struct))
    end
    for _, field in ipairs(interface.structs[name]) do
        known[field.name] = field
    end
    for key, value in pairs(fields or {}) do
        local field = known[key] or error(name .. " has no field " .. key, 2)
        if field.kind == "pointer" and type(value) == "table" then
            local length
            value, length = values.array(field, value)
            if field.counter ~= "" then
                struct[field.counter] = length / field.width
            end
        elseif field.kind == "callback" then
            value = values.callback(field.type, value)
        end
        struct[key] = value
        values.keep(struct, value)
    end
    return struct
end

--- An id or a time stays a 64-bit cdata.
---@param name string
function values.copy(name, value)
    if interface.structs[name] then
        return ffi.new(name, value)
    end
    return name == "size_t" and tonumber(value) or value
end

--- The finaliser holds what the handle borrows, so that it is destroyed first.
function values.handle(pointer, destroy, borrowed)
    values.keep(pointer, borrowed)
    return destroy and ffi.gc(pointer, function(handle)
        destroy(handle)
        return borrowed
    end) or pointer
end

function values.result(variable, value, owners)
    if variable.kind == "value" then
        return values.copy(variable.type, value)
    elseif value == nil then
        return nil
    end
    return variable.kind == "text" and ffi.string(value) or values.handle(value, nil, owners)
end

--- A realm takes over the planet and the settlement in its descriptor.
function values.disown(desc)
    for _, value in ipairs(desc and kept[desc] or {}) do
        if ffi.istype("lw_planet *", value) or ffi.istype("lw_settlement *", value) then
            ffi.gc(value, nil)
        end
    end
end

return values

-- Tries each role of a parameter, and then prints the layouts and exports as C's layout.c does.
local ffi = require("ffi")
local interface = require("libworld.interface")
local lw = require("libworld")

local function refuses(words, ...)
    local ok, message = pcall(...)
    assert(not ok and tostring(message):find(words, 1, true), message)
end

local noise = lw.noise_create(nil, lw.noise_desc{scale = 7, octaves = 2})
local grid = lw.noise_grid(noise, lw.noise_grid_desc{count = {4, 3, 2}})
assert(#grid == 24 and lw.noise_points(noise, {{3, 2, 1}})[1] == grid[24])

local roads = lw.roads_create(nil)
local nodes = lw.roads_add_nodes(roads, {{0, 0, 0}, {140, 0, 0}})
lw.roads_add_lines(roads, {lw.roads_line_desc{from = nodes[1], to = nodes[2], bends = {{0, 0, 70}, {140, 0, 70}}}})
local legs, time = lw.roads_route(roads, lw.roads_place{id = nodes[1]}, lw.roads_place{id = nodes[2]})
assert(time == 200000000 and #legs == 1 and legs[1].distance == 280)
refuses("differ in length", lw.roads_add_nodes, roads, {{0, 0, 0}}, {1, 2})
refuses("no field sead", lw.planet_desc, {sead = 1})
refuses("fbn", lw.formula_create, nil, lw.formula_desc{text = "fbn()"})

local planet = lw.planet_create(nil, lw.planet_desc{cells = 200})
refuses("land", lw.planet_run, planet, lw.STAGE_LAND, lw.STAGE_LAND, function(task)
    error(lw.text(task))
end)

local field = lw.voxel_create(nil, lw.voxel_desc{formula = lw.formula_create(nil, lw.formula_desc{text = "y"})})
collectgarbage()
collectgarbage()
local report = lw.voxel_edit(field, {lw.edit_desc{action = lw.EDIT_REMOVE, radius = 3}})
assert(math.abs(report.removed[0] - 56.5) < 3)
local walkers = ffi.new("lw_character[1]", {{position = {20, 0.1, 20}, walk = {2, 0, 0}}})
lw.voxel_move(field, nil, nil, 0.5, walkers)
assert(math.abs(walkers[0].position[0] - 21) < 0.01)

local archive = lw.archive_create(nil)
lw.roads_save(roads, archive, "roads")
local again = lw.archive_read_memory(nil, lw.archive_write_memory(archive))
assert(lw.roads_hash(lw.roads_load(nil, again, "roads")) == lw.roads_hash(roads))

for name, fields in pairs(interface.structs) do
    print(name .. " " .. ffi.sizeof(name))
    for _, each in ipairs(fields) do
        print(name .. "." .. each.name .. " " .. ffi.offsetof(name, each.name))
    end
    if name:find("_desc$") and lw[name:sub(4)]().size == ffi.sizeof(name) then
        print(name .. "_init")
    end
end
for name in pairs(interface.functions) do
    print(lw.C[name] and lw[name:sub(4)] and name)
end

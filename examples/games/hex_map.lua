-- A strategy game's map: hexagons that wrap east to west, a start for each player, and where a
-- scout can get to in a turn.   luajit hex_map.lua [SEED]
local lw = require("libworld")

local COLUMNS, ROWS, PLAYERS, MOVES = 48, 24, 4, 5

-- Its sign, the moves that it costs, and the food that it gives.
local TERRAIN = {
    [lw.BIOME_SEA] = {" "}, [lw.BIOME_SEA_ICE] = {"-"}, [lw.BIOME_LAKE] = {"o"},
    [lw.BIOME_ICE_CAP] = {"#", 3, 0}, [lw.BIOME_TUNDRA] = {"_", 1, 1}, [lw.BIOME_ALPINE] = {"^", 3, 0},
    [lw.BIOME_COLD_DESERT] = {".", 1, 0}, [lw.BIOME_HOT_DESERT] = {".", 1, 0},
    [lw.BIOME_GRASSLAND] = {",", 1, 3}, [lw.BIOME_SAVANNA] = {",", 1, 2},
    [lw.BIOME_SHRUBLAND] = {";", 1, 2}, [lw.BIOME_MARSH] = {"w", 3, 1},
}
local FOREST = {"T", 2, 2}

local hexagons = lw.surface_create(nil, lw.surface_desc{
    kind = lw.SURFACE_HEX_POINTY, columns = COLUMNS, rows = ROWS, wrap = lw.WRAP_X,
    cell_size_x = 300000})
local planet = lw.planet_create(nil, lw.planet_desc{
    seed = tonumber(arg[1] or 3), surface = hexagons, ocean_fraction = 0.6,
    north_latitude = 1.35, south_latitude = -1.35})
lw.planet_run(planet, lw.STAGE_LAND, lw.STAGE_BIOMES)
local map = lw.planet_surface(planet)
local biomes, waters = lw.layer_values(map, "biome"), lw.layer_values(map, "water")

---@param cell integer
local function terrain(cell)
    return TERRAIN[biomes[cell]] or FOREST
end

--- The six cells round one, or fewer at a pole.
---@param cell integer
---@return integer[]
local function neighbours(cell)
    local q, r = unpack(lw.surface_to_axial(map, {cell}))
    local ring = {{q + 1, r}, {q, r + 1}, {q - 1, r + 1}, {q - 1, r}, {q, r - 1}, {q + 1, r - 1}}
    local found = {}
    for _, other in ipairs(lw.surface_from_axial(map, ring)) do
        found[#found + 1] = other ~= lw.NO_CELL and other or nil
    end
    return found
end

--- The moves that are left at each cell within reach.
---@param start integer
---@return table<integer, integer>
local function reach(start, moves)
    local left, queue = {[start] = moves}, {start}
    for _, cell in ipairs(queue) do
        for _, other in ipairs(neighbours(cell)) do
            local after = left[cell] - (terrain(other)[2] or math.huge)
            if after > (left[other] or -1) then
                left[other], queue[#queue + 1] = after, other
            end
        end
    end
    return left
end

--- The best site that is not near one already taken.
---@param claimed table<integer, boolean>
local function best_site(claimed)
    local best, most = nil, 0
    for cell = 0, COLUMNS * ROWS - 1 do
        local food = waters[cell] == lw.WATER_RIVER and 4 or 0
        for _, other in ipairs(terrain(cell)[2] and not claimed[cell] and neighbours(cell) or {}) do
            food = food + (terrain(other)[3] or 1)
            best, most = food > most and cell or best, math.max(food, most)
        end
    end
    return assert(best, "the world has too little land"), most
end

local signs, claimed = {}, {}
for player = 1, PLAYERS do
    local site, food = best_site(claimed)
    local scouted = 0
    for cell, left in pairs(reach(site, 2 * MOVES)) do
        claimed[cell], scouted = true, scouted + (left >= MOVES and 1 or 0)
    end
    signs[site] = tostring(player)
    print(("Player %d starts with %d food, and can scout %d cells"):format(player, food, scouted))
end
for row = 0, ROWS - 1 do
    local line = {}
    for cell = row * COLUMNS, (row + 1) * COLUMNS - 1 do
        line[#line + 1] = signs[cell] or waters[cell] == lw.WATER_RIVER and "~" or terrain(cell)[1]
    end
    print((" "):rep(row % 2) .. table.concat(line, " "))
end

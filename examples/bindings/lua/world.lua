-- Makes a small world, lets it live a day, and prints its hash.
local lw = require("libworld")

local planet = lw.planet_desc{cells = 300, radius = 2500, ocean_fraction = 0.4, erosion_steps = 6,
                              wetness = 2}
local realm = lw.realm_create(nil, lw.realm_desc{seed = 10, years = 150, planet_desc = planet})
local info = lw.realm_get_info(realm)
lw.realm_advance(realm, info.time + info.day_length)
local largest
for _, town in ipairs(lw.realm_list_towns(realm)) do
    largest = (not largest or town.population > largest.population) and town or largest
end
print(("%s has %d people"):format(lw.text(largest.name), largest.population))
print(bit.tohex(lw.realm_hash(realm)))
lw.realm_destroy(realm)

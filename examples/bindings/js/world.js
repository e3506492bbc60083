// Makes a small world, lets it live a day, and prints its hash.
import load from "./libworld.js";

load().then(lw => {
    const planet_desc = {cells: 300, radius: 2500, ocean_fraction: 0.4, erosion_steps: 6, wetness: 2};
    const realm = lw.realm_create(null, {seed: 10, years: 150, planet_desc});
    const info = lw.realm_get_info(realm);
    lw.realm_advance(realm, info.time + info.day_length);
    /** @type {{name: string, population: number}[]} */
    const towns = lw.realm_list_towns(realm);
    const [town] = towns.sort((a, b) => b.population - a.population);
    console.log(`${town.name} has ${town.population} people`);
    console.log(lw.realm_hash(realm).toString(16).padStart(16, "0"));
    lw.realm_destroy(realm);
});

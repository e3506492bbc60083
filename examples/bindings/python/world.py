"""Makes a small world, lets it live a day, and prints its hash."""
import libworld as lw

planet = lw.PlanetDesc(cells=300, radius=2500, ocean_fraction=0.4, erosion_steps=6, wetness=2)
with lw.realm_create(None, lw.RealmDesc(seed=10, years=150, planet_desc=planet)) as realm:
    info = lw.realm_get_info(realm)
    lw.realm_advance(realm, info.time + info.day_length)
    town = max(lw.realm_list_towns(realm), key=lambda town: town.population)
    print(f"{town.name} has {town.population} people")
    print(f"{lw.realm_hash(realm):016x}")

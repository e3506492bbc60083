// Makes a small world, lets it live a day, and prints its hash.
using System;
using System.Linq;
using LibWorld;

static class World {
    static unsafe void Main() {
        var planet = PlanetDesc.Default;
        planet.Cells = 300;
        planet.Radius = 2500;
        planet.OceanFraction = 0.4;
        planet.ErosionSteps = 6;
        planet.Wetness = 2;
        var desc = RealmDesc.Default;
        desc.Seed = 10;
        desc.Years = 150;
        desc.PlanetDesc = &planet;

        Realm realm = Lw.RealmCreate(default(Context), desc);
        RealmInfo info = Lw.RealmGetInfo(realm);
        Lw.RealmAdvance(realm, info.Time + info.DayLength, null);
        RealmTown town = Lw.RealmListTowns(realm).OrderByDescending(each => each.Population).First();
        Console.WriteLine("{0} has {1} people", town.Name, town.Population);
        Console.WriteLine(Lw.RealmHash(realm).ToString("x16"));
        Lw.RealmDestroy(realm);
    }
}

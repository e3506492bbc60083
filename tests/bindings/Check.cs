// Tries each role of a parameter, and then prints the layouts and exports as C's layout.c does.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using LibWorld;

static unsafe class Check {
    static void Expect(bool holds, string what) {
        if (!holds)
            throw new Exception("not so: " + what);
    }

    static T Thrown<T>(Action action) where T : Exception {
        try {
            action();
        } catch (T error) {
            return error;
        }
        throw new Exception("no " + typeof(T).Name);
    }

    static void TryCalls() {
        var none = default(Context);
        Noise noise = Lw.NoiseCreate(none, null);
        var box = NoiseGridDesc.Default;
        box.Count[0] = 4;
        box.Step = new Vector(0.3, 1, 1);
        Expect(Lw.NoiseGrid(noise, box)[1] == Lw.NoisePoints(noise, new[] {0.3, 0, 0}, 3)[0], "a grid");

        Roads roads = Lw.RoadsCreate(none, null);
        ulong[] nodes = Lw.RoadsAddNodes(roads, new[] {new Vector(), new Vector(140, 0, 0)}, null);
        var line = RoadsLineDesc.Default;
        line.From = nodes[0];
        line.To = nodes[1];
        Lw.RoadsAddLines(roads, new[] {line});
        long time;
        RoadsLeg[] legs = Lw.RoadsRoute(roads, new RoadsPlace {Id = nodes[0]}, new RoadsPlace {Id = nodes[1]}, out time);
        Expect(time == 100000000 && legs.Single().Distance == 140, "a route");
        Thrown<ArgumentException>(() => Lw.RoadsAddNodes(roads, new Vector[1], new ulong[2]));

        var formula = FormulaDesc.Default;
        formula.Text = "1 +\n fbn()";
        FormulaDesc? faulty = formula;
        Expect(Thrown<WorldException>(() => Lw.FormulaCreate(none, faulty)).Line == 2, "a fault's line");

        var desc = PlanetDesc.Default;
        desc.Cells = 200;
        Planet planet = Lw.PlanetCreate(none, desc);
        var stopped = Thrown<WorldException>(() => Lw.PlanetRun(planet, Lw.STAGE_LAND, Lw.STAGE_LAND, (user, task, done) => 1));
        Expect(stopped.Status == Lw.ERROR_CANCELLED, "a callback");

        Archive archive = Lw.ArchiveCreate(none);
        Lw.RoadsSave(roads, archive, "Zoë");
        Archive again = Lw.ArchiveReadMemory(none, Lw.ArchiveWriteMemory(archive));
        Expect(Lw.ArchiveGetSection(again, 0).Name == "Zoë", "a name");
        Expect(Lw.RoadsHash(Lw.RoadsLoad(none, again, "Zoë")) == Lw.RoadsHash(roads), "a save");
    }

    static string Snake(string name) {
        return Regex.Replace(name.TrimStart('_'), "(?<=.)[A-Z]", "_$0").ToLowerInvariant();
    }

    static void PrintLayout(Type type) {
        string name = "lw_" + Snake(type.Name);
        Console.WriteLine("{0} {1}", name, Marshal.SizeOf(type));
        // An array of structs is a field for each, numbered from the second on.
        foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic)) {
            string own = field.Name == type.Name + "Value" ? type.Name : field.Name;
            if (!char.IsDigit(own.Last()))
                Console.WriteLine("{0}.{1} {2}", name, Snake(own), Marshal.OffsetOf(type, field.Name));
        }
    }

    static void Main() {
        TryCalls();
        foreach (Type type in typeof(Lw).Assembly.GetTypes())
            if (type.IsValueType && type.IsPublic && type != typeof(Vector) && type.GetField("Pointer") == null)
                PrintLayout(type);
        foreach (MethodInfo method in typeof(Native).GetMethods(BindingFlags.Static | BindingFlags.Public)) {
            Marshal.Prelink(method);
            Console.WriteLine(method.Name);
        }
    }
}

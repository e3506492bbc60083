// A role-playing game with a map of its own, which wants only news, people and an economy.
// The player buys bread, kills a man, and finds that the story has reached the next town.
using System;
using System.Linq;
using LibWorld;

sealed class Rpg : IDisposable {
    const long Second = 1000000, Hour = 3600 * Second, Day = 24 * Hour;

    readonly Realm realm;
    readonly RealmModules modules;
    readonly ulong player, purse;
    long now;

    Rpg() {
        var desc = RealmDesc.Default;
        desc.Flags = Lw.REALM_EMPTY;
        realm = Lw.RealmCreate(default(Context), desc);
        modules = Lw.RealmGetModules(realm);

        var hero = NewsSubjectDesc.Default;
        hero.Role = Lw.NEWS_PLAYER;
        hero.Name = "Ælfric the Red";
        hero.Gender = Lw.NEWS_MASCULINE;
        hero.Significance = 30;
        player = Lw.NewsAddSubjects(modules.News, new[] {hero})[0];

        var account = CircuitBlockDesc.Default;
        account.Type = "account";
        account.Money = 100L * Lw.CIRCUIT_UNIT;
        purse = Lw.CircuitAddBlocks(modules.Circuit, new[] {account})[0];
    }

    public void Dispose() {
        Lw.RealmDestroy(realm);
    }

    RealmTown Found(string name, uint people, double x, double z) {
        var desc = RealmTownDesc.Default;
        desc.Name = name;
        desc.Population = people;
        desc.Position = new Vector(x, 0, z);
        return Lw.RealmGetTown(realm, Lw.RealmAddTown(realm, desc));
    }

    void Join(RealmTown from, RealmTown to) {
        var road = RoadsLineDesc.Default;
        road.From = from.Node;
        road.To = to.Node;
        Lw.RoadsAddLines(modules.Roads, new[] {road});
    }

    void Wait(long span) {
        Lw.RealmAdvance(realm, now += span, null);
    }

    void BuyBread(RealmTown town) {
        var order = CircuitOrderDesc.Default;
        order.Place = town.City;
        order.Account = purse;
        order.Fluid = "food";
        order.Amount = 3L * Lw.CIRCUIT_UNIT;
        CircuitDeal deal = Lw.CircuitTrade(modules.Circuit, order);
        Console.WriteLine("You buy {0} loaves in {1} for {2:F1} coins.", deal.Amount / Lw.CIRCUIT_UNIT,
                          town.Name, (double)deal.Money / Lw.CIRCUIT_UNIT);
    }

    void Brawl(RealmTown town) {
        ulong eye = Lw.RealmAddViewerAs(realm, player, town.Position, 200);
        Wait(10 * Second);
        RealmPerson[] people = Lw.RealmListPeople(realm);
        RealmPerson victim = people.First(person => person.Gender == Lw.NEWS_MASCULINE);
        Console.WriteLine("You meet {0}, one of {1} people nearby. His mind:", victim.Name, people.Length);
        Console.WriteLine(Lw.AiExplain(modules.Ai, victim.Soul).Split('\n')[0]);
        ulong deed = Lw.RealmKill(realm, victim.Id, player, 300);
        Lw.NewsWitness(modules.News, deed, new[] {Lw.RealmGetFortune(realm, town.Id).Innkeeper});
        Console.WriteLine("You kill him in front of the inn, and flee.");
        Lw.RealmRemoveViewer(realm, eye);
    }

    // Gives the days until the innkeeper has heard of the player.
    int LieLow(RealmTown town) {
        ulong innkeeper = Lw.RealmGetFortune(realm, town.Id).Innkeeper;
        var about = NewsQueryDesc.Default;
        about.Subject = player;
        for (int days = 0; days < 90; days++, Wait(Day)) {
            NewsAccount[] heard = Lw.NewsAsk(modules.News, innkeeper, player, about, 1);
            if (heard.Length == 0)
                continue;
            NewsPhrases english = Lw.NewsPhrasesCreate(default(Context), null);
            Console.WriteLine("After {0} days the innkeeper of {1} says: \"{2}\"", days, town.Name,
                              Lw.NewsSay(modules.News, english, heard[0], player, 0));
            Lw.NewsPhrasesDestroy(english);
            Console.WriteLine("Their opinion of you is now {0:F2}.",
                              Lw.NewsAttitudes(modules.News, new[] {innkeeper}, player)[0]);
            return days;
        }
        return -1;
    }

    static int Main() {
        using (var game = new Rpg()) {
            RealmTown ashford = game.Found("Ashford", 600, 0, 0);
            RealmTown brook = game.Found("Brook", 900, 45000, 8000);
            game.Join(ashford, brook);
            game.Wait(3 * Day + 11 * Hour);
            game.BuyBread(ashford);
            game.Brawl(ashford);
            return game.LieLow(brook) > 0 ? 0 : 1;
        }
    }
}

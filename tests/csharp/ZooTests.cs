// Tests the bindings of zoo.sbl. It prints the name of each test that passes, and the reason for each that fails.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Gfc.Zoo;

static class ZooTests
{
    static readonly byte[] zoo = File.ReadAllBytes("out/zoo.sbc"), mod = File.ReadAllBytes("out/mod.sbc");
    static readonly Vec[] route = { new(1, 2), new(3, 4) };

    static int Main()
    {
        int failures = 0;
        foreach (var test in typeof(ZooTests).GetMethods().Where(method => method.IsStatic))
        {
            try
            {
                var keeper = new Keeper();
                using var world = new World(zoo, keeper);
                world.Reported += keeper.Hear;
                test.Invoke(null, new object[] { world, keeper });
                Console.WriteLine($"passed {test.Name}");
            }
            catch (Exception exception)
            {
                Console.Error.WriteLine($"{test.Name}: {exception.InnerException ?? exception}");
                ++failures;
            }
        }
        return failures;
    }

    static void Same<T>(T actual, T expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"expected <{expected}>, and got <{actual}>");
    }

    static T Throws<T>(Action action, string words = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception) when (exception.Message.Contains(words))
        {
            return exception;
        }
        throw new Exception($"expected a {typeof(T)}");
    }

    static string All<T>(Items<T> items) => string.Join(" ", items);

    static void Run(World world, int ticks)
    {
        for (int i = 0; i < ticks; ++i) world.Tick();
    }

    static void Feed(World world, Entity animal) =>
        world.PostFed(animal, new Loot("ring", true, 2), Mood.Angry, new Vec3(1, 2, 3), "zoo", new[] { 8, 9 }, true);

    public static void EveryTypeCrossesAnExternBothWays(World world, Keeper keeper)
    {
        world.SpawnProber();
        Run(world, 4);
        Same(keeper.Take(), string.Join("|",
            "True -5 1.5 entity 4000000000 Angry", "-7.5 true false angry gem",
            "[1.0, 2.0, 3.0]",
            "Plan(mood = calm, flags = [false, true, false], stops = [[3.0, 4.0], [1.0, 2.0]], loot = [Loot(name = gem, is_rare = false, count = 3)])",
            "[[1, 4], [2, 5], [3, 6]]",
            "naïve ☃",
            "Loot(name = ring, is_rare = true, count = 30) Loot(name = , is_rare = false, count = 0)"));
    }

    public static void ASpawnGivesParametersAndVariables(World world, Keeper keeper)
    {
        Animal plain = world.SpawnAnimal(route);
        Same((All(plain.Route), plain.Pace, plain.Twice, plain.Coat, plain.Title), ("[1, 2] [3, 4]", 3, 6, Coat.Striped, ""));
        Animal fancy = world.SpawnAnimal(new List<Vec>(), pace: 5, health: 9, title: "gem", coat: Coat.Spotted,
            tag: new Tag("ring", 1), teeth: new[] { 6, 7 }, doomed: false, spawnAs: new Entity(70));
        Same((fancy.Route.Count, fancy.Twice, fancy.Health, fancy.Title, fancy.Coat), (0, 10, 9, "gem", Coat.Spotted));
        Same((fancy.Tag.Owner, All(fancy.Teeth), fancy.Doomed, fancy.Entity.Number, fancy.Id), ("ring", "6 7", false, 70u, 1u));
        Run(world, 2);
        Same((fancy.State, fancy.StateName, fancy.HuntPrey), (AnimalState.Hunt, "hunt", Keeper.ThePlayer));
        Same((world.Ticks, world.TickRate, world.Count), (2u, 25, 2));
    }

    public static void WhatDoesNotFitIsRefusedAndChangesNothing(World world, Keeper keeper)
    {
        Throws<SblException>(() => world.SpawnAnimal(new Vec[5]), "`Animal.route` holds up to 4 elements, and not 5");
        Throws<SblException>(() => world.SpawnAnimal(route, teeth: new[] { 1 }), "holds 2 elements, and not 1");
        Throws<SblException>(() => world.SpawnAnimal(route, coat: (Coat)3), "`Animal.coat` cannot be 3");
        Throws<SblException>(() => world.Spawn("Animal"), "`route` has no default");
        Throws<SblException>(() => world.Spawn("Yeti"), "no such monster");
        Throws<SblException>(() => world.Spawn("Meddler", ("health", 1.5)), "needs a bool");
        Throws<SblException>(() => world.Spawn("Meddler", ("health", 1), ("health", 2)), "given twice");
        Same(world.Count, 0);
        Monster animal = world.SpawnAnimal(route, bag: new[] { new Loot("gem", true, 1) });
        Throws<SblException>(() => world.SpawnMeddler(spawnAs: animal), "already");
        Throws<SblException>(() => animal.Bag = new[] { new Loot("ring", true, 5), new Loot("tin", true, 1) }, "`Animal.bag[].name` cannot be \"tin\"");
        animal.Bag = animal.Bag;
        Same((animal.Bag.Count, animal.Bag[0].Name, keeper.Take()), (1, "gem", ""));
        Throws<ArgumentOutOfRangeException>(() => _ = animal.Bag[1]);
        Throws<ArgumentOutOfRangeException>(() => _ = animal.Bag[-1]);
    }

    public static void AnHeirIsAlsoItsAncestor(World world, Keeper keeper)
    {
        Animal lion = world.SpawnLion(route, age: 30);
        world.SpawnMeddler();
        world.Tick();
        var monsters = new List<Monster> { default };
        world.List(monsters);
        Same(string.Join(", ", monsters), "Lion 0, Meddler 1");
        Same((monsters[0].Is(out Animal _), monsters[1].Is(out Animal _), world[Entity.None].Is(out Animal _)), (true, false, false));
        Same((monsters[0].Is(out Lion same), same.Roars, same.State), (true, 4, LionState.Roar));
        Same((lion == same, same == monsters[0], same != monsters[1], lion == default(Animal)), (true, true, true, false));
        Same((lion.Age, lion.StateName, Enum.IsDefined(typeof(AnimalState), lion.State)), (30, "roar", false));
    }

    public static void EventsGoBothWays(World world, Keeper keeper)
    {
        Feed(world, world.SpawnAnimal(route));
        Run(world, 2);
        Same(keeper.Take(), "Loot(name = ring, is_rare = true, count = 2) angry [1.0, 2.0, 3.0] zoo [8, 9] true|Animal 0 thanks entity 4000000000: ring Striped");
    }

    public static void AnActionIsSuspendedResumedAndCancelled(World world, Keeper keeper)
    {
        Actor actor = world.SpawnActor(health: 3);
        Run(world, 2);
        world.PostStartled(actor);
        Run(world, 5);
        world.Remove(actor);
        Same(keeper.Take(), "dance 0 0|dance 1 1|dance 2 2|suspend 3|resume 103|dance 3 103|dance 4 104|cancel 105 act 3");
    }

    public static void SpawnsAndTrapsAreReported(World world, Keeper keeper)
    {
        Breeder breeder = world.SpawnBreeder();
        world.Tick();
        Same(keeper.Take(), "entity 1 spawns Meddler 1|Breeder 0 trapped at zoo.sbl:74:56: division by zero");
        Same(breeder.Status, MonsterStatus.Trapped);
    }

    public static void WithoutAListenerReportsGoToStandardError(World world, Keeper keeper)
    {
        world.Reported -= keeper.Hear;
        TextWriter usual = Console.Error;
        var written = new StringWriter { NewLine = "|" };
        Console.SetError(written);
        world.SpawnBreeder(health: 1);
        world.PostStartled(Keeper.ThePlayer);
        world.PostStartled(Keeper.ThePlayer);
        world.Tick();
        Console.SetError(usual);
        Same(written.ToString(), "gfc: the event `startled` from the game to entity 4000000000 is lost: that is not a running monster|");
    }

    public static void ValuesFollowTheirNamesThroughAReload(World world, Keeper keeper)
    {
        Animal animal = world.SpawnAnimal(route, age: 11, coat: Coat.Plain, title: "ring", tag: new Tag("zoo", 5));
        Run(world, 2);
        Same(world.Reload(mod).Outcome, LoadOutcome.Migrated);
        Same((animal.Age, animal.Coat, animal.Title, animal.State), (11, Coat.Plain, "ring", AnimalState.Hunt));
        Same((animal.Tag.Owner, animal.Tag.Number, animal.Teeth.Count, All(animal.Route)), ("zoo", 5, 3, "[1, 2] [3, 4]"));
        Throws<SblException>(() => _ = animal.Weight, "`Animal.weight` has another type in the running program: float");
        Throws<SblException>(() => _ = animal.Doomed, "the running program has no `Animal.doomed`");
        Throws<SblException>(() => world.SpawnAnimal(route, coat: Coat.Spotted), "cannot be Spotted");
        Throws<SblException>(() => world.SpawnLion(route), "no such monster");

        Feed(world, world.SpawnAnimal(new Vec[6], coat: Coat.Plain, tag: new Tag("ring", 4)));
        Run(world, 2);
        Same(keeper.Take(), "Loot(name = ring, is_rare = true, count = 2) Tag(serial = 99, number = 4, owner = ring)|Animal 1 thanks entity 4000000000: ring Plain");
        world.Reload(zoo);
        Same((animal.Age, animal.Doomed), (11, true));
    }

    public static void AModsOwnMonstersCanBeUsed(World world, Keeper keeper)
    {
        world.Reload(mod);
        Monster unicorn = world.Spawn("Unicorn", ("horn", 2), ("tint", "shiny"), ("age", 500), ("title", "texts"));
        world.Tick();
        Same((unicorn.Is(out Animal animal), animal.KindName, animal.Age, animal.Title), (true, "Unicorn", 500, "texts"));
        Same((keeper.Take(), (int)animal.Coat, (int)animal.State, animal.StateName), ("2.0 shiny", 3, 2, "doze"));
    }

    public static void OldCodeCleansUpWithItsOwnTextsAndVariables(World world, Keeper keeper)
    {
        Actor actor = world.SpawnActor(health: 3, title: "ring");
        world.Tick();
        keeper.OnMeddle = (self, _) =>
        {
            Same(self.Title, "ring");
            self.Title = "zoo";
            return 0;
        };
        Same(world.Reload(mod).Outcome, LoadOutcome.Restarted);
        world.Tick();
        Same((keeper.Take(), actor.Title), ("dance 0 0|cancel 1 act 3|restart|sulks", "zoo"));
    }

    public static void ARefusedReloadChangesNothing(World world, Keeper keeper)
    {
        Lion lion = world.SpawnLion(route, title: "gem");
        Same(world.Reload(mod).ToString(), "Refused: there is no monster `Lion` any more");
        Same(world.Reload(zoo.AsSpan(0, 100)).Outcome, LoadOutcome.Refused);
        Same(world.Reload(default).Outcome, LoadOutcome.Refused);
        byte[] otherTypes = File.ReadAllBytes("out/other_types.sbc");
        Same(world.Reload(otherTypes).Why.Contains("sbl_say"), true);
        Throws<SblException>(() => new World(otherTypes, keeper), "sbl_say");
        world.SpawnActor();
        world.Tick();
        Same((lion.Title, lion.Roars, keeper.Take()), ("gem", 4, "dance 0 0"));
    }

    public static void ALoadCanGiveAnEntityToAnotherKind(World world, Keeper keeper)
    {
        byte[] empty = world.Save();
        Meddler meddler = world.SpawnMeddler(answers: 5);
        byte[] save = world.Save();
        Same(world.Save(new byte[3]), save.Length);
        Same(world.Load(empty).Outcome, LoadOutcome.Exact);
        Same(world.SpawnActor().Entity, meddler.Entity);
        Same(meddler.Exists, false);
        Throws<SblException>(() => _ = meddler.Answers, "another kind, `Actor`");
        Same(world.Load(save.AsSpan(0, save.Length - 1)).Outcome, LoadOutcome.Refused);
        world.Load(save);
        Same(meddler.Answers, 5);
    }

    public static void NothingOutlivesWhatItRefersTo(World world, Keeper keeper)
    {
        Animal animal = world.SpawnAnimal(route), removed = world.SpawnAnimal(route);
        world.Remove(removed);
        world.Remove(removed);
        Same((animal.Exists, removed.Exists, default(Animal).Exists), (true, false, false));
        Throws<SblException>(() => removed.Health = 1, "entity 2 is not a monster");
        Throws<SblException>(() => _ = default(Animal).Age, "none is not a monster");
        foreach (Action change in new Action[] { world.Tick, () => world.Load(world.Save()), () => world.Reload(zoo), world.Dispose })
        {
            Items<Vec> view = animal.Route;
            Vec[] copy = view.ToArray();
            change();
            Throws<InvalidOperationException>(() => _ = view[0], "expired");
            Same(copy[1], new Vec(3, 4));
        }
        Same(animal.Exists, false);
        foreach (Action use in new Action[] { world.Tick, () => _ = animal.Age, () => world.SpawnActor(), () => world.PostStartled(animal), () => world.Remove(animal), () => _ = world.Count })
            Throws<ObjectDisposedException>(use);
    }

    public static void AnArgumentLastsUntilItsOwnExternReturns(World world, Keeper keeper)
    {
        Actor actor = world.SpawnActor();
        world.SpawnWorker();
        Items<Vec> kept = default;
        keeper.OnRevise = plan =>
        {
            world.Remove(actor);
            Same((kept = plan.Stops)[0], new Vec(5, 6));
        };
        world.Tick();
        Throws<InvalidOperationException>(() => _ = kept[0], "expired");
    }

    public static void AnExternCanRemoveItsOwnMonsterAndSpawnOthers(World world, Keeper keeper)
    {
        world.SpawnMeddler(health: 8);
        keeper.OnMeddle = (self, _) =>
        {
            world.Remove(self);
            for (int i = 0; i < 100; ++i) world.SpawnAnimal(route);
            Same((self.Exists, self.Health), (false, 8));
            foreach (Action use in new Action[] { world.Tick, () => world.Save(), () => world.Load(zoo), () => world.Reload(zoo), world.Dispose })
                Throws<InvalidOperationException>(use, "an extern or a listener cannot");
            return 0;
        };
        world.Tick();
        Same((world.Count, keeper.Take()), (100, ""));
    }

    public static void AWorldIsRecordedForTheDebugger(World world, Keeper keeper)
    {
        Throws<SblException>(() => world.Record(mostBytes: 100), "cannot record");
        Same(world.Recording().Length, 0);
        world.Record("zo\u00EB.nird");
        Meddler meddler = world.SpawnMeddler(health: 8);
        keeper.OnMeddle = (self, _) => self.Health += 10;
        world.Tick();
        meddler.Health += 100;
        world.Tick();
        Same(world.Recording().SequenceEqual(File.ReadAllBytes("zo\u00EB.nird")), true);
        world.StopRecording();
        Same((world.Recording().Length, meddler.Health), (0, 128));
    }

    public static void AnExternCanChargeItsMonster(World world, Keeper keeper)
    {
        Meddler thrifty = world.SpawnMeddler(), lavish = world.SpawnMeddler();
        keeper.OnMeddle = (self, id) =>
        {
            self.Charge(id == 0 ? 1000 : 1L << 40);
            return 1;
        };
        world.Tick();
        Same((thrifty.Status, lavish.Status), (MonsterStatus.Running, MonsterStatus.Trapped));
        Throws<InvalidOperationException>(() => world[thrifty].Charge(1));
    }

    static int FailInTheGame(Monster self, int n) => n == 1 || n == -1 ? throw new IOException("disk on fire") : 1;

    public static void AnExceptionTrapsOneMonsterAndComesOutOfTick(World world, Keeper keeper)
    {
        Meddler first = world.SpawnMeddler(), second = world.SpawnMeddler(), third = world.SpawnMeddler();
        keeper.OnMeddle = FailInTheGame;
        Same(Throws<IOException>(world.Tick).StackTrace.Contains(nameof(FailInTheGame)), true);
        Same(keeper.Take(), "Meddler 1 trapped at zoo.sbl:69:33: an extern threw an exception: disk on fire");
        world.Tick();
        Same((first.Answers, second.Status, third.Answers, world.Ticks), (2, MonsterStatus.Trapped, 2, 2u));
        keeper.OnMeddle = (_, _) => 1;
        world.Load(world.Save());
        world.Reload(zoo);
        world.Tick();
        Same(second.Answers, 1);
        keeper.OnMeddle = (_, n) => throw new IOException($"{n}");
        Same(string.Concat(Throws<AggregateException>(world.Tick).InnerExceptions.Select(each => each.Message)), "012");
    }

    public static void AnExceptionDuringATrapDoesNotHideItsCause(World world, Keeper keeper)
    {
        world.SpawnBungler();
        keeper.OnMeddle = FailInTheGame;
        Throws<IOException>(world.Tick);
        Same(keeper.Take().EndsWith(": division by zero"), true);
    }

    public static void AnActionGivesItsResultAfterOtherMonstersHaveRunInsideIt(World world, Keeper keeper)
    {
        var actors = new Queue<Actor>(new[] { world.SpawnActor(), world.SpawnActor() });
        world.SpawnWorker();
        keeper.OnSearch = () => world.Remove(actors.TryDequeue(out Actor actor) ? actor : Entity.None);
        Run(world, 2);
        Same(keeper.Take(), "dance 0 0|dance 0 0|gem|cancel 1 act 0|dance 1 1|cancel 2 act 0|Loot(name = ring, is_rare = true, count = 20)|gem");
    }

    public static void AResultThatDoesNotFitIsAnException(World world, Keeper keeper)
    {
        Worker worker = world.SpawnWorker();
        keeper.ThePassword = "swordfish";
        Throws<SblException>(world.Tick, "`password.result` cannot be \"swordfish\"");
        Same(worker.Status, MonsterStatus.Trapped);
    }

    public static void AnExceptionComesOutOfTheCallThatCausedIt(World world, Keeper keeper)
    {
        Actor removed = world.SpawnActor(), removedByAnother = world.SpawnActor(), reloaded = world.SpawnActor();
        world.Tick();
        keeper.OnMeddle = FailInTheGame;
        Throws<IOException>(() => world.Remove(removed));
        Meddler meddler = world.SpawnMeddler();
        keeper.OnMeddle = (self, n) => n < 0 ? FailInTheGame(self, n) : Throws<IOException>(() => world.Remove(removedByAnother)).Message.Length;
        world.Tick();
        Same((removed.Exists, removedByAnother.Exists, meddler.Answers), (false, false, "disk on fire".Length));
        world.Remove(meddler);
        Throws<IOException>(() => world.Reload(mod));
        keeper.Take();
        world.Tick();
        Same((keeper.Take(), reloaded.Status), ("sulks", MonsterStatus.Running));
    }

    public static void AnExceptionInAHookOrAListenerTrapsNothing(World world, Keeper keeper)
    {
        Actor actor = world.SpawnActor();
        keeper.OnSuspend = () => throw new IOException();
        world.PostStartled(actor);
        Throws<IOException>(() => Run(world, 2));
        Run(world, 5);
        Breeder breeder = world.SpawnBreeder(health: -1);
        world.Reported += _ => throw new FormatException();
        Throws<FormatException>(world.Tick);
        Same((actor.Status, breeder.Share, world.Count), (MonsterStatus.Running, -1, 3));
    }

    public static void ATickMakesNoGarbage(World world, Keeper keeper)
    {
        keeper.IsQuiet = true;
        for (int i = 0; i < 10; ++i) world.SpawnWorker(title: "gem");
        var monsters = new List<Monster>();
        int[] amounts = { 2 };
        long letters = 0;
        long AllocatedIn(int frames)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < frames; ++i)
            {
                Actor actor = world.SpawnActor(title: "ring");
                world.Tick();
                world.Remove(actor);
                world.List(monsters);
                foreach (Monster monster in monsters)
                {
                    monster.Is(out Worker worker);
                    worker.Bag = worker.Plan.Loot;
                    foreach (Loot loot in worker.Bag) letters += loot.Name.Length + worker.StateName.Length + (int)worker.State;
                    world.PostFed(worker, worker.Bag[0], Mood.Calm, default, worker.Title, amounts, false);
                }
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        // The first frames fill the lists that are used again, which also shows that this runtime counts.
        Same(AllocatedIn(10) > 0, true);
        Same(AllocatedIn(1000), 0L);
        Same((letters, monsters[0].Health), (1010L * 10 * ("ring".Length + "work".Length), 1009 * 2));
    }

    public static void CallbacksSurviveCollectionsAndWorldsStayApart(World world, Keeper keeper)
    {
        var otherKeeper = new Keeper();
        using var other = new World(mod, otherKeeper);
        other.SpawnActor();
        Meddler meddler = world.SpawnMeddler(health: 4);
        keeper.OnMeddle = (self, _) =>
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            other.Tick();
            return self.Health;
        };
        Run(world, 2);
        Same((meddler.Answers, keeper.Take(), otherKeeper.Take()), (8, "", "sulks"));
    }
}

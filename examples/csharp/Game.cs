// The game of examples/tower/game.c, in C#. It is played by typing `crab`, `wisp`, `sweep`, `run SECONDS`, `save` and
// `load`. It runs the bytecode that its argument names, and takes up any change to that file before each command.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Gfc.Tower;

sealed class Game : IExterns, IDisposable
{
    const int StairCount = 31, FullHealth = 10, BroomDamage = 4;
    const string SaveFile = "tower.sav";

    readonly string bytecodeFile;
    readonly World world;
    readonly List<Monster> pests = new();
    byte[] bytecode;
    int oilDrunk;
    /// <summary>Time that has passed and that no tick has used yet, in thousandths of a tick.</summary>
    long unusedTime;

    Game(string bytecodeFile)
    {
        this.bytecodeFile = bytecodeFile;
        bytecode = File.ReadAllBytes(bytecodeFile);
        world = new World(bytecode, this, seed: 1);
    }

    public void Dispose() => world.Dispose();

    static int Main(string[] arguments)
    {
        try
        {
            using var game = new Game(arguments.Length > 0 ? arguments[0] : "tower.sbc");
            while (Console.ReadLine() is { } line)
            {
                game.TakeUpNewCode();
                game.Obey(line.Split(' '));
            }
            return 0;
        }
        catch (Exception problem) when (problem is SblException or IOException)
        {
            Console.Error.WriteLine(problem.Message);
            return 1;
        }
    }

    // The externs.

    public Entity Leader(Monster self)
    {
        Monster before = world[new Entity(self.Entity.Number - 1)];
        return before.Exists ? before : Entity.None;
    }

    public ActionStatus GoTo(Monster self, ref ActionCall call, float goal, float speed)
    {
        float way = goal - self.Place;
        self.Place = way > speed ? self.Place + speed : way < -speed ? self.Place - speed : goal;
        return self.Place == goal ? ActionStatus.Done : ActionStatus.Running;
    }

    public void Drink(Monster self, int amount) => oilDrunk += amount;
    public void Hatch(Monster self) => world.SpawnWisp(health: FullHealth, place: self.Place - 10);
    public void Vanish(Monster self) => world.Remove(self);

    // Playing.

    void Obey(string[] words)
    {
        switch (words[0])
        {
            case "crab": world.SpawnCrab(health: FullHealth); break;
            case "wisp": world.SpawnWisp(health: FullHealth); break;
            case "sweep": Sweep(); break;
            case "run": Run(words[^1]); break;
            case "save": Save(); break;
            case "load": Load(); break;
            default: Console.WriteLine("say crab, wisp, sweep, run SECONDS, save or load"); break;
        }
    }

    /// <summary>Hits the pest that has climbed highest.</summary>
    void Sweep()
    {
        world.List(pests);
        if (pests.Count > 0) world.PostSwept(pests.OrderByDescending(pest => pest.Place).First(), BroomDamage);
    }

    void Run(string time)
    {
        if (float.TryParse(time, NumberStyles.Float, CultureInfo.InvariantCulture, out float seconds) && seconds is > 0 and < 10000)
            unusedTime += (long)(seconds * 1000) * world.TickRate;
        for (; unusedTime >= 1000; unusedTime -= 1000) world.Tick();

        var stairs = new StringBuilder().Append('_', StairCount);
        world.List(pests);
        foreach (Monster pest in pests)
        {
            if (pest.Place is >= 0 and < StairCount) stairs[(int)pest.Place] = pest.KindName[0];
        }
        Console.WriteLine($"{stairs}* {oilDrunk} drunk");
    }

    // Saves and reloads. The file is a line for the game's own state, and then the world's save.

    void Save()
    {
        // The old save is replaced only by a whole new one.
        const string draft = SaveFile + ".new";
        File.WriteAllBytes(draft, Encoding.ASCII.GetBytes($"{oilDrunk}\n").Concat(world.Save()).ToArray());
        if (File.Exists(SaveFile)) File.Replace(draft, SaveFile, null);
        else File.Move(draft, SaveFile);
        Console.WriteLine("saved");
    }

    void Load()
    {
        byte[] bytes = File.Exists(SaveFile) ? File.ReadAllBytes(SaveFile) : Array.Empty<byte>();
        int start = Array.IndexOf(bytes, (byte)'\n') + 1;
        if (!int.TryParse(Encoding.ASCII.GetString(bytes, 0, start), out int savedOil))
        {
            Console.WriteLine("load: refused\nthere is no save");
            return;
        }
        LoadResult result = world.Load(bytes.AsSpan(start));
        if (result.Outcome != LoadOutcome.Refused) oilDrunk = savedOil;
        Show("load", result);
    }

    void TakeUpNewCode()
    {
        byte[] latest = File.ReadAllBytes(bytecodeFile);
        if (!latest.SequenceEqual(bytecode)) Show("reload", world.Reload(bytecode = latest));
    }

    static void Show(string what, LoadResult result)
    {
        Console.WriteLine($"{what}: {result.Outcome.ToString().ToLowerInvariant()}");
        if (result.Why != "") Console.WriteLine(result.Why);
    }
}

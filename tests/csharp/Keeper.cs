using System;
using System.Collections.Generic;
using Gfc.Zoo;

/// <summary>The game's side of zoo.sbl. It logs what it is told, and while it is quiet it allocates nothing.</summary>
sealed class Keeper : IExterns
{
    public static readonly Entity ThePlayer = new(4_000_000_000);

    public bool IsQuiet;
    public string ThePassword = "gem";
    public Func<Monster, int, int> OnMeddle = (_, _) => 0;
    public Action<Plan> OnRevise = _ => { };
    public Action OnSuspend = () => { }, OnSearch = () => { };

    readonly List<string> log = new();
    readonly bool[] flags = new bool[3];
    readonly List<Vec> stops = new();
    readonly Loot[] loot = new Loot[3];

    /// <summary>All that has been logged since it was last asked.</summary>
    public string Take()
    {
        string all = string.Join("|", log);
        log.Clear();
        return all;
    }

    public void Hear(Report report)
    {
        if (IsQuiet) return;
        log.Add(report.News switch
        {
            News.Print => report.Text,
            News.Restart => "restart",
            News.Spawn => $"{report.Target} spawns {report.Monster}",
            News.NoTarget when report.IsThanked(out string words, out Coat coat) => $"{report.Monster} thanks {report.Target}: {words} {coat}",
            _ => report.Message,
        });
    }

    public Entity Player(Monster self) => ThePlayer;
    public int Meddle(Monster self, int n) => OnMeddle(self, n);
    public bool IsEven(Monster self, int n) => n % 2 == 0;
    public Mood Opposite(Monster self, Mood mood) => mood == Mood.Calm ? Mood.Angry : Mood.Calm;
    public string Password(Monster self) => ThePassword;
    public Vec3 LiftAt(Monster self, Vec spot, float height) => new(spot.X, spot.Y, height);

    public void Say(Monster self, string words)
    {
        if (!IsQuiet) log.Add(words);
    }

    public float Scalars(Monster self, bool truth, int n, float x, Entity who, Mood mood)
    {
        log.Add(FormattableString.Invariant($"{truth} {n} {x} {who} {mood}"));
        return n * x;
    }

    public Plan Revise(Monster self, Plan plan)
    {
        OnRevise(plan);
        for (int i = 0; i < flags.Length; ++i) flags[i] = !plan.Flags[i];
        stops.Clear();
        foreach (Vec stop in plan.Stops) stops.Insert(0, stop);
        Loot first = plan.Loot[0];
        loot[1] = new(first.Name, !first.IsRare, first.Count + 1);
        return new(Opposite(self, plan.Mood), flags, stops, new ArraySegment<Loot>(loot, 1, 1));
    }

    public Items<Items<int>> Transposed(Monster self, Items<Items<int>> grid)
    {
        var columns = new List<Items<int>>();
        for (int i = 0; i < grid[0].Count; ++i) columns.Add(new[] { grid[0][i], grid[1][i] });
        return columns;
    }

    public ActionStatus Search(Monster self, ref ActionCall call, int range, out Loot result)
    {
        OnSearch();
        call.User += 10;
        result = new("ring", true, (int)call.User);
        return range == 0 ? ActionStatus.Failed : call.Elapsed < range ? ActionStatus.Running : ActionStatus.Done;
    }

    public ActionStatus Play(Monster self, ref ActionCall call, string clip)
    {
        if (!IsQuiet) log.Add($"{clip} {call.Elapsed} {call.User}");
        ++call.User;
        return ActionStatus.Running;
    }

    public void PlaySuspend(Monster self, ref ActionCall call)
    {
        OnSuspend();
        log.Add($"suspend {call.User}");
        call.User += 100;
    }

    public void PlayResume(Monster self, ref ActionCall call) => log.Add($"resume {call.User}");

    public void PlayCancel(Monster self, ref ActionCall call)
    {
        if (!IsQuiet) log.Add($"cancel {call.User} {self.StateName} {self.Health}");
    }
}

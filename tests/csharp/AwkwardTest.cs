// Uses the bindings of awkward.sbl by the names that docs/csharp.md promises, and prints what it reads.

using System;
using System.IO;
using Gfc.Awkward;

sealed class AwkwardTest : IExterns
{
    static void Main()
    {
        using var world = new World(File.ReadAllBytes("out/awkward.sbc"), new AwkwardTest());
        world.Reported += report => Console.WriteLine(report.Text);
        Thing thing = world.SpawnThing(@base: 1, settings_: 20, spawnAs_: 30, @checked: 40, world: 50);
        world.PostObject_(thing);
        world.Tick();
        world.Tick();
        Console.WriteLine($"{thing.Base} {thing.Settings} {thing.SpawnAs} {thing.Checked} {thing.World_} {thing.State_} {thing.Thing_2}");
        Console.WriteLine($"{thing.State} {thing.NamespaceRef} {world.SpawnMonster_().KindName}");
    }

    public Holder ToString(Monster self, string @string, int @params, int self_, int call_, int result_, int game, int action) =>
        new() { Holder_2 = @string == "\"\\\n" ? @params + self_ + call_ + result_ + game + action : 0 };

    public void IExterns_(Monster self) => throw new NotSupportedException();
    public void IExterns_2(Monster self) => throw new NotSupportedException();
    public ActionStatus Lock(Monster self, ref ActionCall call, Holder call_, int status, int value, out Mood result) => throw new NotSupportedException();
    public void LockCancel(Monster self, ref ActionCall call) => throw new NotSupportedException();
    public void LockCancel_(Monster self) => throw new NotSupportedException();
}

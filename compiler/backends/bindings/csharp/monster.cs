// What every monster has.
namespace Gfc.Game
{
    using global::System;

    public enum MonsterStatus { Running = 0, Stopped = 3, Trapped = 4 }

    /// <summary>
    /// A monster of any kind, with the extern vars. It holds only a world and an entity, so it is safe to keep. Reading
    /// one that is not in the world throws SblException.
    /// </summary>
    public readonly partial struct Monster : IEquatable<Monster>
    {
        internal Monster(World world, Entity entity) => (World, Entity) = (world, entity);

        public World World { get; }
        public Entity Entity { get; }
        /// <summary>False once it is removed, or its world is disposed of.</summary>
        public bool Exists => World != null && World.Has(Entity);
        public uint Id => SblNative.ReadWord(SblFind().Bytes + SblNative.MonsterId);
        public MonsterStatus Status => (MonsterStatus)SblNative.ReadWord(SblFind().Bytes + SblNative.MonsterStatus);
        /// <summary>As the source spells it.</summary>
        public string KindName => SblFind().Kind.Record.Path;

        /// <summary>As the source spells it.</summary>
        public string StateName
        {
            get
            {
                SblFound found = SblFind();
                return found.Kind.StateName.Read(found.Bytes, null);
            }
        }

        /// <summary>Counts an extern's own work against the monster that has called it.</summary>
        public void Charge(long steps)
        {
            if (steps < 0) throw new ArgumentOutOfRangeException(nameof(steps));
            SblScope call = World?.CallBy(Entity) ?? throw new InvalidOperationException("only a monster that is calling an extern can be charged");
            SblNative.Charge(call.Self, steps);
        }

        public static implicit operator Entity(Monster monster) => monster.Entity;
        public bool Equals(Monster other) => World == other.World && Entity == other.Entity;
        public override bool Equals(object other) => other is Monster monster && Equals(monster);
        public override int GetHashCode() => Entity.GetHashCode();
        public override string ToString() => Exists ? $"{KindName} {Id}" : Entity.ToString();
        public static bool operator ==(Monster left, Monster right) => left.Equals(right);
        public static bool operator !=(Monster left, Monster right) => !left.Equals(right);

        internal T SblRead<T>(uint view, int slot)
        {
            SblFound found = SblFind();
            return SblSlotOf<T>(found.Kind, view, slot).Read(found.Bytes, World.Scope);
        }

        internal void SblWrite<T>(uint view, int slot, T value)
        {
            SblFound found = SblFind();
            found.Program.Settings.Assign(SblSlotOf<T>(found.Kind, view, slot), found.Bytes, value);
        }

        bool SblIs(uint view) => World != null && World.Find(Entity).Kind?.Views.ContainsKey(view) == true;

        SblSlot<T> SblSlotOf<T>(SblKind kind, uint view, int slot) => kind.Views.TryGetValue(view, out object[] slots)
            ? (SblSlot<T>)slots[slot]
            : throw new SblException($"{Entity} is now a monster of another kind, `{kind.Record.Path}`");

        SblFound SblFind()
        {
            World?.RequireOpen();
            SblFound found = World?.Find(Entity) ?? default;
            return found.Kind != null ? found : throw new SblException($"{Entity} is not a monster of the world");
        }
    }

    /// <summary>Where a monster is at present. Kind is null if there is none.</summary>
    readonly struct SblFound
    {
        public readonly IntPtr Bytes;
        public readonly SblKind Kind;
        public readonly SblProgram Program;

        public SblFound(IntPtr bytes, SblKind kind, SblProgram program) => (Bytes, Kind, Program) = (bytes, kind, program);
    }
}


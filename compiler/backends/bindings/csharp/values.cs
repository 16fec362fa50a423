// The values that cross between SBL and C#, apart from arrays and lists.
namespace Gfc.Game
{
    using global::System;

    /// <summary>The number by which a game and its monsters refer to a monster, or to anything else.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        public static readonly Entity None = default;

        public Entity(uint number) => Number = number;

        public uint Number { get; }

        public bool Equals(Entity other) => Number == other.Number;
        public override bool Equals(object other) => other is Entity entity && Equals(entity);
        public override int GetHashCode() => Number.GetHashCode();
        public override string ToString() => Number == 0 ? "none" : $"entity {Number}";
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);
    }

    public struct Vec : IEquatable<Vec>
    {
        public float X, Y;

        public Vec(float x, float y) => (X, Y) = (x, y);

        public bool Equals(Vec other) => X.Equals(other.X) && Y.Equals(other.Y);
        public override bool Equals(object other) => other is Vec vec && Equals(vec);
        public override int GetHashCode() => HashCode.Combine(X, Y);
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}]");
#if UNITY_2021_2_OR_NEWER
        public static implicit operator global::UnityEngine.Vector2(Vec v) => new(v.X, v.Y);
        public static implicit operator Vec(global::UnityEngine.Vector2 v) => new(v.x, v.y);
#elif GODOT4_OR_GREATER
        public static implicit operator global::Godot.Vector2(Vec v) => new(v.X, v.Y);
        public static implicit operator Vec(global::Godot.Vector2 v) => new((float)v.X, (float)v.Y);
#endif
    }

    public struct Vec3 : IEquatable<Vec3>
    {
        public float X, Y, Z;

        public Vec3(float x, float y, float z) => (X, Y, Z) = (x, y, z);

        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object other) => other is Vec3 vec && Equals(vec);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");
#if UNITY_2021_2_OR_NEWER
        public static implicit operator global::UnityEngine.Vector3(Vec3 v) => new(v.X, v.Y, v.Z);
        public static implicit operator Vec3(global::UnityEngine.Vector3 v) => new(v.x, v.y, v.z);
#elif GODOT4_OR_GREATER
        public static implicit operator global::Godot.Vector3(Vec3 v) => new(v.X, v.Y, v.Z);
        public static implicit operator Vec3(global::Godot.Vector3 v) => new((float)v.X, (float)v.Y, (float)v.Z);
#endif
    }

    /// <summary>What an extern action answers each time that it is called.</summary>
    public enum ActionStatus { Running, Done, Failed }

    /// <summary>One call of an extern action. It is saved with its monster.</summary>
    public struct ActionCall
    {
        /// <summary>The game's own. It starts at 0.</summary>
        public uint User;

        public ActionCall(uint elapsed, uint user) => (Elapsed, User) = (elapsed, user);

        /// <summary>How many times the action has been called before this.</summary>
        public uint Elapsed { get; }
    }

    /// <summary>The bytecode is refused, or the program that is running cannot do what the game has asked.</summary>
    public sealed class SblException : Exception
    {
        public SblException(string message) : base(message) { }
    }
}


// Stands in for the vectors of Unity and of Godot, so that the bindings' conversions are at least compiled.

#pragma warning disable CS1591

namespace UnityEngine
{
    public struct Vector2 { public float x, y; public Vector2(float x, float y) => (this.x, this.y) = (x, y); }
    public struct Vector3 { public float x, y, z; public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z); }
}

// Godot can be built with doubles.
namespace Godot
{
    public struct Vector2 { public double X, Y; public Vector2(double x, double y) => (X, Y) = (x, y); }
    public struct Vector3 { public double X, Y, Z; public Vector3(double x, double y, double z) => (X, Y, Z) = (x, y, z); }
}

static class Engines
{
#if GODOT4_OR_GREATER
    public static Gfc.Zoo.Vec Flat(Gfc.Zoo.Vec vec) => (Godot.Vector2)vec;
    public static Gfc.Zoo.Vec3 Deep(Gfc.Zoo.Vec3 vec) => (Godot.Vector3)vec;
#else
    public static Gfc.Zoo.Vec Flat(Gfc.Zoo.Vec vec) => (UnityEngine.Vector2)vec;
    public static Gfc.Zoo.Vec3 Deep(Gfc.Zoo.Vec3 vec) => (UnityEngine.Vector3)vec;
#endif
}

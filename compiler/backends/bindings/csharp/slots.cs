// Reads and writes typed values, wherever the running program keeps them.
namespace Gfc.Game
{
    using global::System;
    using global::System.Runtime.InteropServices;

    /// <summary>A part, bound to a type of C#. It is made when a program is loaded, and using it allocates nothing.</summary>
    sealed class SblSlot<T>
    {
        public readonly SblPart Part;
        readonly Func<IntPtr, SblScope, T> read;
        readonly Action<IntPtr, T> write;

        public SblSlot(SblPart part, Func<IntPtr, SblScope, T> read, Action<IntPtr, T> write) =>
            (Part, this.read, this.write) = (part, read, write);

        /// <summary>Arrays and lists are views that expire with the scope, or copies if it is null.</summary>
        public T Read(IntPtr owner, SblScope scope) => read(owner + Part.Offset, scope);
        public void Write(IntPtr owner, T value) => write(owner + Part.Offset, value);
    }

    /// <summary>Each binds a part. If the program has changed its type or dropped it, the slot throws when it is used.</summary>
    static partial class SblSlots
    {
        public static SblSlot<bool> Bool(SblPart part) => Of<bool>(part, SblNative.Kind.Bool,
            (at, _) => Marshal.ReadByte(at) != 0, (at, value) => Marshal.WriteByte(at, value ? (byte)1 : (byte)0));

        public static SblSlot<int> Int(SblPart part) =>
            Of<int>(part, SblNative.Kind.Int, (at, _) => Marshal.ReadInt32(at), Marshal.WriteInt32);

        public static SblSlot<float> Float(SblPart part) =>
            Of<float>(part, SblNative.Kind.Float, (at, _) => SblNative.ReadFloat(at), SblNative.WriteFloat);

        public static SblSlot<Entity> Entity(SblPart part) => Of<Entity>(part, SblNative.Kind.Entity,
            (at, _) => new(SblNative.ReadWord(at)), (at, value) => SblNative.WriteWord(at, value.Number));

        public static SblSlot<Vec> Vec(SblPart part) => Of<Vec>(part, SblNative.Kind.Vec,
            (at, _) => new(SblNative.ReadFloat(at), SblNative.ReadFloat(at + 4)),
            (at, value) =>
            {
                SblNative.WriteFloat(at, value.X);
                SblNative.WriteFloat(at + 4, value.Y);
            });

        public static SblSlot<Vec3> Vec3(SblPart part) => Of<Vec3>(part, SblNative.Kind.Vec3,
            (at, _) => new(SblNative.ReadFloat(at), SblNative.ReadFloat(at + 4), SblNative.ReadFloat(at + 8)),
            (at, value) =>
            {
                SblNative.WriteFloat(at, value.X);
                SblNative.WriteFloat(at + 4, value.Y);
                SblNative.WriteFloat(at + 8, value.Z);
            });

        public static SblSlot<string> Text(SblPart part) =>
            Of<string>(part, SblNative.Kind.Text, (at, _) => NameAt(part, at), (at, text) => WriteName(part, at, text));

        /// <summary>An enum, by the names of its members.</summary>
        public static SblSlot<string> Member(SblPart part) =>
            Of<string>(part, SblNative.Kind.Enum, (at, _) => NameAt(part, at), (at, name) => WriteName(part, at, name));

        static SblSlot<T> Enum<T>(SblPart part, string[] members, Func<int, T> fromNumber, Func<T, int> toNumber)
        {
            if (part.Type.Kind != SblNative.Kind.Enum) return Mismatch<T>(part);
            if (part.Type.Names == null)
                return new(part, (at, _) => fromNumber(Marshal.ReadInt32(at)), (at, value) => Marshal.WriteInt32(at, toNumber(value)));

            if (!part.Type.Names.Numberings.TryGetValue(typeof(T), out SblNumbering numbering))
                part.Type.Names.Numberings[typeof(T)] = numbering = new(members, part.Type.Names);
            var (toGame, toProgram) = (numbering.ToGame, numbering.ToProgram);
            return new(part,
                // A variable for an ancestor's states may hold one that only an heir has.
                (at, _) => fromNumber(SblNative.ReadWord(at) < toGame.Length ? toGame[Marshal.ReadInt32(at)] : -1),
                (at, value) => Marshal.WriteInt32(at, toProgram.TryGetValue(toNumber(value), out int index)
                    ? index
                    : throw new SblException($"`{part.Path}` cannot be {value}, which the running program does not have")));
        }

        /// <summary>Fields that the bindings lack get their defaults.</summary>
        static SblSlot<T> Struct<T>(SblPart part, Func<IntPtr, SblScope, T> read, Action<IntPtr, T> write) =>
            new(part, read, (at, value) =>
            {
                if (part.Type.Defaults == IntPtr.Zero) SblNative.Clear(at, part.Type.Size);
                else SblNative.Copy(part.Type.Defaults, at, part.Type.Size);
                write(at, value);
            });

        /// <summary>An array or a list, of any length.</summary>
        public static SblSlot<Items<T>> Items<T>(SblPart part, Func<SblPart, SblSlot<T>> bindElement)
        {
            SblLayout type = part.Type;
            if (type.Element == null) return Mismatch<Items<T>>(part);
            SblSlot<T> element = bindElement(new(part.Path + "[]", type.Element));
            bool isList = type.Kind == SblNative.Kind.List;
            int first = isList ? sizeof(int) : 0;
            return new(part,
                (at, scope) =>
                {
                    int count = isList ? Marshal.ReadInt32(at) : type.Capacity;
                    if (count < 0 || count > type.Capacity) throw OutOfRange(part);
                    var view = new Items<T>(element, at + first, count, scope);
                    return scope != null ? view : view.ToArray();
                },
                (at, items) =>
                {
                    if (isList ? items.Count > type.Capacity : items.Count != type.Capacity && !items.IsDefault)
                        throw new SblException($"`{part.Path}` holds {(isList ? "up to " : "")}{type.Capacity} elements, and not {items.Count}");
                    SblNative.Clear(at, type.Size);
                    if (isList) Marshal.WriteInt32(at, items.Count);
                    for (int i = 0; i < items.Count; ++i) element.Write(at + first + i * type.Element.Size, items[i]);
                });
        }

        static SblSlot<T> Of<T>(SblPart part, SblNative.Kind kind, Func<IntPtr, SblScope, T> read, Action<IntPtr, T> write) =>
            part.Type.Kind == kind ? new(part, read, write) : Mismatch<T>(part);

        static SblSlot<T> Mismatch<T>(SblPart part)
        {
            string problem = part.Type == SblLayout.Missing
                ? $"the running program has no `{part.Path}`"
                : $"`{part.Path}` has another type in the running program: {part.Type.Kind.ToString().ToLowerInvariant()}";
            return new(part, (_, _) => throw new SblException(problem), (_, _) => throw new SblException(problem));
        }

        static SblException OutOfRange(SblPart part) => new($"`{part.Path}` holds a value that is out of range");

        static string NameAt(SblPart part, IntPtr at) => SblNative.ReadWord(at) < part.Type.Names.All.Length
            ? part.Type.Names.All[Marshal.ReadInt32(at)]
            : throw OutOfRange(part);

        static void WriteName(SblPart part, IntPtr at, string name) =>
            Marshal.WriteInt32(at, part.Type.Names.Indices.TryGetValue(name ?? "", out int index)
                ? index
                : throw new SblException($"`{part.Path}` cannot be \"{name}\", which the running program does not have"));
    }
}


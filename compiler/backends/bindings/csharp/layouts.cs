// Where the running program keeps its values. A reload can change any of this.
namespace Gfc.Game
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.InteropServices;

    /// <summary>
    /// An sbl_value_type. The runtime has none for the arguments and results of externs, so the bindings build those,
    /// and the loader has checked them against their signatures.
    /// </summary>
    sealed class SblLayout
    {
        public static readonly SblLayout Missing = new(SblNative.Kind.Nothing, 0);

        public readonly SblNative.Kind Kind;
        public readonly int Size;
        public int Capacity;
        public SblLayout Element;
        public SblParts Fields;
        /// <summary>A struct's, or zero.</summary>
        public IntPtr Defaults;
        /// <summary>An enum's members, or every text. Null for an extern's enum, whose numbers cannot change.</summary>
        public SblNames Names;

        public SblLayout(SblNative.Kind kind, int size) => (Kind, Size) = (kind, size);
    }

    sealed class SblNames
    {
        public readonly string[] All;
        public readonly IntPtr Pointers;
        public readonly Dictionary<string, int> Indices = new();
        public readonly Dictionary<long, string> ByAddress = new();
        /// <summary>By the enum of C# that stands for these.</summary>
        public readonly Dictionary<Type, SblNumbering> Numberings = new();

        public SblNames(IntPtr pointers, int count)
        {
            (All, Pointers) = (new string[count], pointers);
            for (int i = 0; i < count; ++i)
            {
                IntPtr name = SblNative.PointerAt(pointers, i);
                All[i] = ByAddress[name.ToInt64()] = Marshal.PtrToStringUTF8(name);
                Indices[All[i]] = i;
            }
        }
    }

    /// <summary>Matches an enum's members by name. Those that the bindings lack come after the last that they have.</summary>
    sealed class SblNumbering
    {
        public readonly Dictionary<int, int> ToProgram = new();
        public readonly int[] ToGame;

        public SblNumbering(string[] ofTheGame, SblNames ofTheProgram)
        {
            for (int i = 0; i < ofTheGame.Length; ++i)
            {
                if (ofTheProgram.Indices.TryGetValue(ofTheGame[i], out int index)) ToProgram[i] = index;
            }
            var matched = new HashSet<int>(ToProgram.Values);
            ToGame = new int[ofTheProgram.All.Length];
            for (int index = 0, next = ofTheGame.Length; index < ToGame.Length; ++index)
            {
                if (!matched.Contains(index)) ToProgram[next++] = index;
            }
            foreach (var pair in ToProgram) ToGame[pair.Value] = pair.Key;
        }
    }

    /// <summary>A variable, a field, an element or an argument.</summary>
    readonly struct SblPart
    {
        /// <summary>For messages, such as "Crab.loot.count".</summary>
        public readonly string Path;
        public readonly SblLayout Type;
        public readonly int Offset;
        /// <summary>As the runtime spells it, for a setting.</summary>
        public readonly IntPtr Name;

        public SblPart(string path, SblLayout type, int offset = 0, IntPtr name = default) =>
            (Path, Type, Offset, Name) = (path, type, offset, name);

        public SblPart this[string field] => Type.Fields.Find(Path, field);
    }

    /// <summary>The parts of a monster, a struct or an event, by name.</summary>
    sealed class SblParts : Dictionary<string, SblPart>
    {
        public void Add(string name, SblLayout type, int offset) => this[name] = new(name, type, offset);

        public SblPart Find(string owner, string name) => TryGetValue(name, out SblPart part)
            ? new($"{owner}.{name}", part.Type, part.Offset, part.Name)
            : new($"{owner}.{name}", SblLayout.Missing);
    }

    /// <summary>Reads a program's descriptors, each only once.</summary>
    sealed class SblLayouts
    {
        readonly Dictionary<long, SblLayout> known = new();

        public SblLayout Of(IntPtr valueType)
        {
            if (known.TryGetValue(valueType.ToInt64(), out SblLayout layout)) return layout;
            var type = SblNative.At<SblNative.ValueType>(valueType);
            layout = new(type.Kind, type.Size) { Capacity = type.Count };
            if (type.Kind is SblNative.Kind.Enum or SblNative.Kind.Text) layout.Names = new(type.Names, type.Count);
            if (type.Kind is SblNative.Kind.Array or SblNative.Kind.List) layout.Element = Of(type.Element);
            if (type.Kind is SblNative.Kind.Struct) (layout.Fields, layout.Defaults) = (PartsOf(type.Fields, type.Count), type.Defaults);
            return known[valueType.ToInt64()] = layout;
        }

        /// <summary>A monster or an event, as a struct of its variables.</summary>
        public SblPart RecordOf(IntPtr name, int size, IntPtr variables, int count) =>
            new(Marshal.PtrToStringUTF8(name), new(SblNative.Kind.Struct, size) { Fields = PartsOf(variables, count) }, 0, name);

        SblParts PartsOf(IntPtr variables, int count)
        {
            var parts = new SblParts();
            for (int i = 0; i < count; ++i)
            {
                var variable = SblNative.At<SblNative.Variable>(variables, i);
                string name = Marshal.PtrToStringUTF8(variable.Name);
                parts[name] = new(name, Of(variable.Type), variable.Offset, variable.Name);
            }
            return parts;
        }
    }
}


// Gathers the settings of a spawn, and the arguments of an event.
namespace Gfc.Game
{
    using global::System;
    using global::System.Runtime.InteropServices;

    /// <summary>One is enough for a program, since the runtime copies the values before it calls the game.</summary>
    sealed class SblSettings
    {
        // An sbl_setting is a name, a kind, and a union whose largest member is a vec3, or a pointer and a size.
        static readonly int ValueOffset = 2 * IntPtr.Size;
        static readonly int SettingSize = ValueOffset + Math.Max(3 * sizeof(float), 2 * IntPtr.Size);

        /// <summary>Room for any monster or event. Each value is written at its own offset.</summary>
        readonly IntPtr values;
        object[] slots;

        public SblSettings(int mostBytes, int mostSettings)
        {
            Entries = Marshal.AllocHGlobal(mostSettings * SettingSize + mostBytes + 1);
            values = Entries + mostSettings * SettingSize;
        }

        public IntPtr Entries { get; }
        public int Count { get; private set; }
        /// <summary>Of the kind or the event.</summary>
        public IntPtr Name { get; private set; }

        public void Free() => Marshal.FreeHGlobal(Entries);

        public SblSettings Begin(SblPart record, object[] itsSlots)
        {
            (Name, slots, Count) = (record.Name, itsSlots, 0);
            return this;
        }

        /// <summary>Writes a variable by way of a copy, so that a value which is refused, or is a view of it, does no harm.</summary>
        public void Assign<T>(SblSlot<T> slot, IntPtr monster, T value)
        {
            slot.Write(values, value);
            SblNative.Copy(values + slot.Part.Offset, monster + slot.Part.Offset, slot.Part.Type.Size);
        }

        public void Give<T>(int slot, T value) => Give((SblSlot<T>)slots[slot], value);

        public void GiveIfAny<T>(int slot, T? value) where T : struct
        {
            if (value.HasValue) Give(slot, value.Value);
        }

        public void GiveIfAny(int slot, string text)
        {
            if (text != null) Give(slot, text);
        }

        public void GiveAny(SblPart part, object value)
        {
            switch (value)
            {
                case bool truth: Give(SblSlots.Bool(part), truth); break;
                case int number when part.Type.Kind == SblNative.Kind.Float: Give(SblSlots.Float(part), number); break;
                case int number: Give(SblSlots.Int(part), number); break;
                case float number: Give(SblSlots.Float(part), number); break;
                case Vec vec: Give(SblSlots.Vec(part), vec); break;
                case Vec3 vec: Give(SblSlots.Vec3(part), vec); break;
                case Entity entity: Give(SblSlots.Entity(part), entity); break;
                case string name when part.Type.Kind == SblNative.Kind.Enum: Give(SblSlots.Member(part), name); break;
                case string text: Give(SblSlots.Text(part), text); break;
                default: throw new SblException($"`{part.Path}` needs a bool, an int, a float, a Vec, a Vec3, an Entity or a string");
            }
        }

        void Give<T>(SblSlot<T> slot, T value)
        {
            slot.Write(values, value);
            SblLayout type = slot.Part.Type;
            IntPtr written = values + slot.Part.Offset, setting = Entries + Count++ * SettingSize;
            Marshal.WriteIntPtr(setting, slot.Part.Name);
            Marshal.WriteInt32(setting, IntPtr.Size, (int)(type.Kind == SblNative.Kind.List ? SblNative.Kind.Struct : type.Kind));
            if (type.Kind is SblNative.Kind.Array or SblNative.Kind.List or SblNative.Kind.Struct)
            {
                Marshal.WriteIntPtr(setting, ValueOffset, written);
                Marshal.WriteIntPtr(setting, ValueOffset + IntPtr.Size, new IntPtr(type.Size));
            }
            else if (type.Kind == SblNative.Kind.Text)
            {
                Marshal.WriteIntPtr(setting, ValueOffset, SblNative.PointerAt(type.Names.Pointers, Marshal.ReadInt32(written)));
            }
            else
            {
                SblNative.Copy(written, setting + ValueOffset, type.Size);
            }
        }
    }
}


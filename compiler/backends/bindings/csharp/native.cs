// The runtime library, as gfc/monsters.h declares it. Memory is reached through Marshal, which needs no unsafe code.
namespace Gfc.Game
{
    using global::System;
    using global::System.Runtime.InteropServices;

    static partial class SblNative
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "gfc_runtime";
#endif
        const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sbl_program_load(ref byte bytes, nint size, ref ExternTable externs, ref byte why, nint whySize);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_program_free(IntPtr program);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sbl_world_create(IntPtr program, uint seed, IntPtr host);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_world_destroy(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_world_listen(IntPtr world, IntPtr listener);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint sbl_world_spawn_as(IntPtr world, uint entity, IntPtr kind, IntPtr settings, nint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_world_remove(IntPtr world, uint monster);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_world_tick(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte sbl_world_post(IntPtr world, uint target, IntPtr name, IntPtr arguments, nint count);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sbl_world_edit(IntPtr world, uint monster);
        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr sbl_world_type(IntPtr world, uint monster);
        [DllImport(Library, CallingConvention = C)]
        public static extern nint sbl_world_list(IntPtr world, ref uint monsters, nint capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern uint sbl_world_ticks(IntPtr world);
        [DllImport(Library, CallingConvention = C)]
        public static extern nint sbl_world_save(IntPtr world, ref byte buffer, nint capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern LoadOutcome sbl_world_load(IntPtr world, ref byte save, nint size, ref byte why, nint whySize);
        [DllImport(Library, CallingConvention = C)]
        public static extern LoadOutcome sbl_world_reload(IntPtr world, IntPtr program, ref byte why, nint whySize);
        [DllImport(Library, CallingConvention = C)]
        public static extern byte sbl_world_record(IntPtr world, byte[] path, nint mostBytes);
        [DllImport(Library, CallingConvention = C)]
        public static extern nint sbl_world_recording(IntPtr world, ref byte buffer, nint capacity);
        [DllImport(Library, CallingConvention = C)]
        public static extern void sbl_world_stop_recording(IntPtr world);

        [UnmanagedFunctionPointer(C)]
        public delegate void ExternCallback(IntPtr context, IntPtr host, IntPtr self, IntPtr arguments, IntPtr result);
        [UnmanagedFunctionPointer(C)]
        public delegate void ListenerCallback(IntPtr host, ref WorldReport report);

        /// <summary>IL2CPP and Mono's AOT compiler know this attribute by its name alone.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        public sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type callback) { }
        }

        public enum Kind { Nothing, Bool, Int, Float, Vec, Entity, Text, Enum, Array, Vec3, Struct, List }

        // The offsets of the members of sbl_monster and of sbl_call.
        public const int MonsterId = 0, MonsterEntity = 4, MonsterState = 8, MonsterStatus = 12, MonsterTrap = 16;
        public const int CallElapsed = 0, CallUser = 4;

#pragma warning disable CS0649 // The runtime fills these in.
        public struct Extern { public IntPtr Name, Signature, Function, Call, Context; }
        public struct ExternTable { public int Version, Count; public IntPtr Entries; }
        public struct Program { public int Version, TickRate; public IntPtr Types, Events; public int TypeCount, EventCount; }
        public struct ValueType { public Kind Kind; public int Size, Count; public IntPtr Element, Names, Name, Fields, Defaults; }
        public struct Variable { public IntPtr Name, Type; public int Offset; }
        public struct Event { public IntPtr Name, Parameters; public int ParameterCount, Size, Index; }
        public struct WorldReport { public News News; public uint Monster; public IntPtr Message; public uint Target; public IntPtr Event, Arguments, Text; }

        public struct MonsterType
        {
            public int Version, Size;
            public IntPtr Name, Init, Tick, TickAll, States, Texts, Variables, Traps;
            public int VariableCount, TrapCount;
            public ulong LayoutHash;
            public IntPtr Deliver, Stop, Events;
            public int EventCount, SchemaSize;
            public IntPtr Schema, Start, Parameters, Keys;
            public int ParameterCount, KindCount;
        }
#pragma warning restore CS0649

        public static T At<T>(IntPtr array, int index = 0) where T : struct =>
            Marshal.PtrToStructure<T>(array + index * Marshal.SizeOf<T>());

        public static IntPtr PointerAt(IntPtr array, int index) => Marshal.ReadIntPtr(array, index * IntPtr.Size);

        public static uint ReadWord(IntPtr at) => unchecked((uint)Marshal.ReadInt32(at));
        public static void WriteWord(IntPtr at, uint word) => Marshal.WriteInt32(at, unchecked((int)word));
        public static float ReadFloat(IntPtr at) => BitConverter.Int32BitsToSingle(Marshal.ReadInt32(at));
        public static void WriteFloat(IntPtr at, float value) => Marshal.WriteInt32(at, BitConverter.SingleToInt32Bits(value));

        public static void Copy(IntPtr from, IntPtr to, int size)
        {
            int done = 0;
            for (; done + sizeof(int) <= size; done += sizeof(int)) Marshal.WriteInt32(to, done, Marshal.ReadInt32(from, done));
            for (; done < size; ++done) Marshal.WriteByte(to, done, Marshal.ReadByte(from, done));
        }

        public static void Clear(IntPtr at, int size)
        {
            for (int done = 0; done < size; ++done) Marshal.WriteByte(at, done, 0);
        }

        /// <summary>Does what SBL_CHARGE does. Gives false if the monster is past paying.</summary>
        public static bool Charge(IntPtr monster, long steps)
        {
            int charged = Marshal.ReadInt32(monster, MonsterTrap);
            if (Marshal.ReadInt32(monster, MonsterStatus) != 0 || charged > WorkLimit) return false;
            Marshal.WriteInt32(monster, MonsterTrap, unchecked(charged + (int)Math.Min(steps, WorkLimit + 1)));
            return true;
        }
    }

    /// <summary>The buffer in which a function that loads explains its result.</summary>
    sealed class SblWhy
    {
        public const int Size = 16384;
        readonly byte[] bytes = new byte[Size];

        public ref byte Start => ref bytes[0];

        public override string ToString() =>
            global::System.Text.Encoding.UTF8.GetString(bytes, 0, bytes.AsSpan().IndexOf((byte)0));
    }
}


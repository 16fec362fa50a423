// One loaded file of bytecode, with everything that the bindings have looked up in it.
namespace Gfc.Game
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.InteropServices;

    /// <summary>A kind of monster in the running program.</summary>
    sealed class SblKind
    {
        public SblPart Record;
        public SblPart State;
        public SblSlot<string> StateName;
        /// <summary>By the key of each kind that it is or extends, the slots of that kind's variables. 0 is any kind.</summary>
        public readonly Dictionary<uint, object[]> Views = new();

        public SblPart this[string variable] => Record[variable];
    }

    sealed class SblEvent
    {
        public SblPart Record;
        /// <summary>Null for an event that the bindings lack.</summary>
        public object[] Slots;
        public bool HasStrayed;
    }

    sealed partial class SblProgram
    {
        public readonly IntPtr Handle;
        /// <summary>
        /// 0 or 1. During a reload the old code still calls externs, with its own numbers for texts, so the context of
        /// each extern says which of the two programs has called it.
        /// </summary>
        public readonly int Side;
        public readonly int TickRate;
        public readonly SblLayout Texts;
        public readonly Dictionary<string, SblKind> KindsByName = new();
        public readonly Dictionary<long, SblKind> KindsByAddress = new();
        public readonly Dictionary<string, SblEvent> EventsByName = new();
        public readonly Dictionary<long, SblEvent> EventsByAddress = new();
        /// <summary>By address, the monsters that the world no longer has, but that may yet call externs as they clean up.</summary>
        public readonly Dictionary<long, SblKind> Leaving = new();
        public readonly Action<IExterns, SblCall>[] Externs;
        public readonly SblSettings Settings;

        /// <summary>Gives null if the bytes are refused.</summary>
        public static SblProgram Load(ReadOnlySpan<byte> bytes, int side, SblWhy why)
        {
            var entries = new SblNative.Extern[Interface.Length];
            for (int i = 0; i < entries.Length; ++i)
            {
                entries[i].Name = Marshal.StringToCoTaskMemUTF8(Interface[i].Name);
                entries[i].Signature = Marshal.StringToCoTaskMemUTF8(Interface[i].Signature);
                if (i < FunctionCount) (entries[i].Call, entries[i].Context) = (SblCallbacks.Extern, new IntPtr(2 * i + side));
            }
            GCHandle pinned = GCHandle.Alloc(entries, GCHandleType.Pinned);
            try
            {
                var table = new SblNative.ExternTable { Version = SblNative.ProgramVersion, Count = entries.Length, Entries = pinned.AddrOfPinnedObject() };
                IntPtr handle = SblNative.sbl_program_load(ref MemoryMarshal.GetReference(bytes), bytes.Length, ref table, ref why.Start, SblWhy.Size);
                return handle == IntPtr.Zero ? null : new(handle, side);
            }
            finally
            {
                pinned.Free();
                foreach (SblNative.Extern entry in entries)
                {
                    Marshal.FreeCoTaskMem(entry.Name);
                    Marshal.FreeCoTaskMem(entry.Signature);
                }
            }
        }

        SblProgram(IntPtr handle, int side)
        {
            var program = SblNative.At<SblNative.Program>(handle);
            var layouts = new SblLayouts();
            (Handle, Side, TickRate, Texts) = (handle, side, program.TickRate, SblLayout.Missing);
            int mostBytes = 0, mostSettings = 0;
            for (int i = 0; i < program.TypeCount; ++i)
            {
                IntPtr address = SblNative.PointerAt(program.Types, i);
                var type = SblNative.At<SblNative.MonsterType>(address);
                SblKind kind = KindOf(type, layouts);
                KindsByAddress[address.ToInt64()] = kind;
                KindsByName.TryAdd(kind.Record.Path, kind);
                Texts = layouts.Of(type.Texts);
                (mostBytes, mostSettings) = (Math.Max(mostBytes, type.Size), Math.Max(mostSettings, type.VariableCount));
            }
            for (int i = 0; i < program.EventCount; ++i)
            {
                IntPtr address = program.Events + i * Marshal.SizeOf<SblNative.Event>();
                var native = SblNative.At<SblNative.Event>(address);
                SblPart record = layouts.RecordOf(native.Name, native.Size, native.Parameters, native.ParameterCount);
                var known = new SblEvent { Record = record, Slots = BindEvent(record) };
                EventsByAddress[address.ToInt64()] = known;
                EventsByName.TryAdd(record.Path, known);
                (mostBytes, mostSettings) = (Math.Max(mostBytes, native.Size), Math.Max(mostSettings, native.ParameterCount));
            }
            Externs = BindExterns();
            Settings = new(mostBytes, mostSettings);
        }

        public void Free()
        {
            Settings.Free();
            SblNative.sbl_program_free(Handle);
        }

        static SblKind KindOf(SblNative.MonsterType type, SblLayouts layouts)
        {
            var kind = new SblKind { Record = layouts.RecordOf(type.Name, type.Size, type.Variables, type.VariableCount) };
            kind.State = new(kind.Record.Path + ".state", layouts.Of(type.States), SblNative.MonsterState);
            kind.StateName = SblSlots.Member(kind.State);
            kind.Views[0] = BindView(0, kind);
            for (int i = 0; i < type.KindCount; ++i)
            {
                uint key = SblNative.ReadWord(type.Keys + i * sizeof(uint));
                if (!kind.Views.ContainsKey(key) && BindView(key, kind) is { } slots) kind.Views[key] = slots;
            }
            return kind;
        }
    }
}


// The world, as the game uses it.
namespace Gfc.Game
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.InteropServices;

    /// <summary>
    /// Runs a file of bytecode, and keeps its monsters. It is for one thread at a time, and lives until it is disposed
    /// of. An extern or a listener may do anything but tick, save, load, reload, record or dispose of it.
    /// </summary>
    public sealed partial class World : IDisposable
    {
        readonly IExterns externs;
        readonly GCHandle host;
        IntPtr handle;
        SblProgram program;
        /// <summary>The program that a reload is replacing. Otherwise null.</summary>
        SblProgram formerProgram;
        uint[] entities = new uint[1];

        /// <exception cref="SblException">The bytecode is damaged, or does not agree with these bindings.</exception>
        public World(ReadOnlySpan<byte> bytecode, IExterns externs, uint seed = 0)
        {
            this.externs = externs ?? throw new ArgumentNullException(nameof(externs));
            var why = new SblWhy();
            program = SblProgram.Load(bytecode, 0, why) ?? throw new SblException(why.ToString());
            host = GCHandle.Alloc(this);
            handle = SblNative.sbl_world_create(program.Handle, seed, GCHandle.ToIntPtr(host));
            if (handle == IntPtr.Zero)
            {
                program.Free();
                host.Free();
                throw new SblException("a world cannot run this program");
            }
            SblNative.sbl_world_listen(handle, SblCallbacks.Listener);
        }

        /// <summary>Without a listener, prints, traps and lost events go to standard error.</summary>
        public event ReportListener Reported;

        /// <summary>How many times a second to call Tick.</summary>
        public int TickRate => program.TickRate;
        public uint Ticks => SblNative.sbl_world_ticks(RequireOpen());
        public int Count => (int)SblNative.sbl_world_list(RequireOpen(), ref entities[0], 0);

        /// <summary>The monster need not exist.</summary>
        public Monster this[Entity entity] => new(this, entity);

        /// <summary>Replaces what the list holds with the monsters, in the order in which they run.</summary>
        public void List(List<Monster> monsters)
        {
            int count = Count;
            if (count > entities.Length) entities = new uint[2 * count];
            SblNative.sbl_world_list(handle, ref entities[0], count);
            monsters.Clear();
            for (int i = 0; i < count; ++i) monsters.Add(this[new(entities[i])]);
        }

        /// <summary>Runs each monster once, and then delivers the events that are waiting.</summary>
        public void Tick()
        {
            RequireIdle();
            ++Scope.Stamp;
            SblNative.sbl_world_tick(handle);
            FinishCall(0);
        }

        /// <summary>Spawns by name, for a level's data or a mod's monsters. An enum is set by the name of its member.</summary>
        public Monster Spawn(string kind, params (string Name, object Value)[] settings) => Spawn(default, kind, settings);

        /// <summary>The same, for a game that numbers its own entities. It must not give a number to a second monster.</summary>
        public Monster Spawn(Entity entity, string kind, params (string Name, object Value)[] settings)
        {
            SblKind known = KindNamed(kind);
            SblSettings given = program.Settings.Begin(known.Record, null);
            var names = new HashSet<string>();
            foreach ((string name, object value) in settings)
            {
                if (!names.Add(name)) throw new SblException($"`{known[name].Path}` is given twice");
                given.GiveAny(known[name], value);
            }
            return FinishSpawn(given, entity);
        }

        /// <summary>Cancels the monster's actions, runs its defer blocks and removes it, if it is in the world.</summary>
        public void Remove(Entity monster)
        {
            RequireOpen();
            int mark = exceptions.Count;
            NoteLeaving(monster);
            SblNative.sbl_world_remove(handle, monster.Number);
            FinishCall(mark);
        }

        /// <summary>The monsters and the events that are waiting, in a form that a later build can load.</summary>
        public byte[] Save()
        {
            var save = new byte[Save(default)];
            Save(save);
            return save;
        }

        /// <summary>Gives the size of the save, and writes it only if it fits.</summary>
        public int Save(Span<byte> buffer)
        {
            RequireIdle();
            return checked((int)SblNative.sbl_world_save(handle, ref MemoryMarshal.GetReference(buffer), buffer.Length));
        }

        /// <summary>Replaces all that the world holds, unless the save is refused.</summary>
        public LoadResult Load(ReadOnlySpan<byte> save)
        {
            RequireIdle();
            ++Scope.Stamp;
            var why = new SblWhy();
            LoadOutcome outcome = SblNative.sbl_world_load(handle, ref MemoryMarshal.GetReference(save), save.Length, ref why.Start, SblWhy.Size);
            FinishCall(0);
            return new(outcome, why.ToString());
        }

        /// <summary>Moves the monsters to other bytecode. If that is refused, the old code keeps running.</summary>
        public LoadResult Reload(ReadOnlySpan<byte> bytecode)
        {
            RequireIdle();
            ++Scope.Stamp;
            var why = new SblWhy();
            SblProgram next = SblProgram.Load(bytecode, 1 - program.Side, why);
            if (next == null) return new(LoadOutcome.Refused, why.ToString());

            var monsters = new List<Monster>();
            List(monsters);
            foreach (Monster monster in monsters) NoteLeaving(monster);
            // The runtime calls the game only after the monsters have moved.
            (formerProgram, program) = (program, next);
            LoadOutcome outcome = SblNative.sbl_world_reload(handle, next.Handle, ref why.Start, SblWhy.Size);
            if (outcome == LoadOutcome.Refused) (formerProgram, program) = (program, formerProgram);
            formerProgram.Free();
            formerProgram = null;
            FinishCall(0);
            return new(outcome, why.ToString());
        }

        /// <summary>Starts to record the world for gfc's debugger.</summary>
        /// <param name="path">The .nird file to write, or null to keep the recording in memory.</param>
        /// <param name="mostBytes">The oldest ticks are dropped to stay within this.</param>
        /// <exception cref="SblException">The file cannot be written, or the bytecode was built without --record.</exception>
        public void Record(string path = null, int mostBytes = 16 << 20)
        {
            RequireIdle();
            // What is written through an older view would not be recorded.
            ++Scope.Stamp;
            byte[] name = path == null ? null : global::System.Text.Encoding.UTF8.GetBytes(path + '\0');
            SblRequest request = BeginRequest();
            FinishRequest(request, SblNative.sbl_world_record(handle, name, Math.Max(mostBytes, 0)) != 0);
        }

        /// <summary>The bytes of a .nird file, with all that has been recorded so far. None unless Record has been called.</summary>
        public byte[] Recording()
        {
            byte nothing = 0;
            var bytes = new byte[SblNative.sbl_world_recording(RequireOpen(), ref nothing, 0)];
            int mark = exceptions.Count;
            if (bytes.Length != 0) SblNative.sbl_world_recording(handle, ref bytes[0], bytes.Length);
            FinishCall(mark);
            return bytes;
        }

        /// <summary>Closes the recording's file, or frees its memory.</summary>
        public void StopRecording()
        {
            RequireIdle();
            int mark = exceptions.Count;
            SblNative.sbl_world_stop_recording(handle);
            FinishCall(mark);
        }

        /// <summary>It calls no extern. To hear of the actions that are under way, remove the monsters first.</summary>
        public void Dispose()
        {
            if (handle == IntPtr.Zero) return;
            RequireIdle();
            ++Scope.Stamp;
            SblNative.sbl_world_destroy(handle);
            handle = IntPtr.Zero;
            program.Free();
            host.Free();
        }

        internal IntPtr RequireOpen() => handle != IntPtr.Zero ? handle : throw new ObjectDisposedException(nameof(World));

        void RequireIdle()
        {
            RequireOpen();
            if (depth > 0) throw new InvalidOperationException("an extern or a listener cannot tick, save, load, reload, record or dispose of its world");
        }

        internal bool Has(Entity entity) => handle != IntPtr.Zero && SblNative.sbl_world_edit(handle, entity.Number) != IntPtr.Zero;

        /// <summary>A monster that is calling an extern is found even while it is being removed or replaced.</summary>
        internal SblFound Find(Entity entity)
        {
            if (CallBy(entity) is not { } call) return FindInWorld(entity);
            if (call.Kind == null && !call.Program.Leaving.TryGetValue(call.Self.ToInt64(), out call.Kind))
            {
                SblFound found = FindInWorld(entity);
                if (found.Bytes == call.Self) call.Kind = found.Kind;
            }
            return new(call.Self, call.Kind, call.Program);
        }

        SblFound FindInWorld(Entity entity)
        {
            IntPtr bytes = handle == IntPtr.Zero ? IntPtr.Zero : SblNative.sbl_world_edit(handle, entity.Number);
            if (bytes == IntPtr.Zero) return default;
            return new(bytes, program.KindsByAddress[SblNative.sbl_world_type(handle, entity.Number).ToInt64()], program);
        }

        void NoteLeaving(Entity entity)
        {
            SblFound found = FindInWorld(entity);
            if (found.Kind != null) program.Leaving[found.Bytes.ToInt64()] = found.Kind;
        }

        SblKind KindNamed(string name)
        {
            RequireOpen();
            return program.KindsByName.TryGetValue(name, out SblKind kind)
                ? kind
                : throw new SblException($"cannot spawn `{name}`: the running program has no such monster");
        }

        SblSettings BeginSpawn(string name, uint view)
        {
            SblKind kind = KindNamed(name);
            return program.Settings.Begin(kind.Record, kind.Views[view]);
        }

        Monster FinishSpawn(SblSettings settings, Entity entity)
        {
            SblRequest request = BeginRequest();
            uint spawned = SblNative.sbl_world_spawn_as(handle, entity.Number, settings.Name, settings.Entries, settings.Count);
            FinishRequest(request, spawned != 0);
            return this[new(spawned)];
        }

        SblSettings BeginPost(string name)
        {
            RequireOpen();
            return program.EventsByName.TryGetValue(name, out SblEvent known)
                ? program.Settings.Begin(known.Record, known.Slots)
                : throw new SblException($"cannot post `{name}`: the running program has no such event");
        }

        void FinishPost(SblSettings arguments, Entity target)
        {
            SblRequest request = BeginRequest();
            FinishRequest(request, SblNative.sbl_world_post(handle, target.Number, arguments.Name, arguments.Entries, arguments.Count) != 0);
        }
    }
}


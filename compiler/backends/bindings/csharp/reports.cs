// What a world tells the game.
namespace Gfc.Game
{
    using global::System;
    using global::System.Runtime.InteropServices;

    public enum LoadOutcome
    {
        /// <summary>Nothing has changed.</summary>
        Refused,
        /// <summary>The code is the same, and so are the monsters.</summary>
        Exact,
        /// <summary>The code has changed, and every monster goes on from the same wait.</summary>
        Migrated,
        /// <summary>At least one monster starts a state again.</summary>
        Restarted,
    }

    public readonly struct LoadResult
    {
        internal LoadResult(LoadOutcome outcome, string why) => (Outcome, Why) = (outcome, why);

        public LoadOutcome Outcome { get; }
        /// <summary>A line for each thing that was refused, restarted or lost.</summary>
        public string Why { get; }

        public override string ToString() => Why is null or "" ? $"{Outcome}" : $"{Outcome}: {Why}";
    }

    /// <summary>The same as sbl_world_news in gfc/monsters.h.</summary>
    public enum News { Print, Trap, Restart, Mistake, NoTarget, DifferentTypes, UnknownName, Storm, Spawn }

    public delegate void ReportListener(Report report);

    /// <summary>It is good until the listener returns. Its strings are made only when they are read.</summary>
    public readonly ref partial struct Report
    {
        readonly World world;
        readonly SblNative.WorldReport native;
        readonly SblEvent itsEvent;
        readonly SblScope scope;

        internal Report(World world, SblNative.WorldReport native, SblEvent itsEvent, Exception exception) =>
            (this.world, this.native, this.itsEvent, scope, Exception) = (world, native, itsEvent, world.Scope, exception);

        public News News => native.News;
        /// <summary>The one that has printed, trapped, restarted or been spawned, or the sender of an event.</summary>
        public Monster Monster => new(world, new(native.Monster));
        /// <summary>The receiver of an event, or the monster that has spawned another.</summary>
        public Entity Target => new(native.Target);
        /// <summary>What a print says, without the monster's name. Otherwise null.</summary>
        public string Text => Marshal.PtrToStringUTF8(native.Text);
        /// <summary>Null unless the report is about an event.</summary>
        public string EventName => itsEvent?.Record.Path;
        /// <summary>What an extern threw, if that is why the monster has trapped. Otherwise null.</summary>
        public Exception Exception { get; }

        /// <summary>A line for a log, which names the monster.</summary>
        public string Message
        {
            get
            {
                string message = Marshal.PtrToStringUTF8(native.Message);
                if (Exception == null) return message;
                // The runtime knows only that the monster was charged too much.
                return $"{message.Substring(0, message.IndexOf(": ", StringComparison.Ordinal))}: an extern threw an exception: {Exception.Message}";
            }
        }

        T SblArgument<T>(int slot) => ((SblSlot<T>)itsEvent.Slots[slot]).Read(native.Arguments, scope);
    }
}


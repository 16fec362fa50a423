// The world, as the runtime calls it. An exception waits here until the runtime has returned.
namespace Gfc.Game
{
    using global::System;
    using global::System.Collections.Generic;
    using global::System.Runtime.ExceptionServices;
    using global::System.Runtime.InteropServices;

    public sealed partial class World
    {
        readonly List<SblScope> scopes = new() { new() };
        /// <summary>How many externs and listeners are running.</summary>
        int depth;
        readonly List<Exception> exceptions = new();
        /// <summary>For the reports of the monsters that those have made trap.</summary>
        readonly Dictionary<uint, Exception> exceptionsByEntity = new();
        /// <summary>The depth of the spawn or the post that is under way, whose mistake is thrown and not reported.</summary>
        int requestDepth = -1;
        string mistake;

        internal SblScope Scope => scopes[depth];

        /// <summary>The innermost extern that the monster is calling, or null.</summary>
        internal SblScope CallBy(Entity entity)
        {
            for (int i = depth; i > 0; --i)
            {
                if (scopes[i].Entity == entity && scopes[i].Self != IntPtr.Zero) return scopes[i];
            }
            return null;
        }

        internal void RunExtern(int index, int side, IntPtr self, IntPtr arguments, IntPtr result)
        {
            var entity = new Entity(SblNative.ReadWord(self + SblNative.MonsterEntity));
            SblProgram caller = side == program.Side ? program : formerProgram;
            EnterScope(self, entity, caller);
            try
            {
                caller.Externs[index](externs, new(this, Scope, arguments, result));
            }
            catch (Exception exception)
            {
                exceptions.Add(exception);
                // The monster must not go on with a result that the game never gave. A hook has none to give.
                if (!SblProgram.Interface[index].IsHook && SblNative.Charge(self, long.MaxValue))
                    exceptionsByEntity.TryAdd(entity.Number, exception);
            }
            LeaveScope();
        }

        internal void RunListener(SblNative.WorldReport native)
        {
            if (native.News == News.Mistake && requestDepth == depth)
            {
                mistake = Marshal.PtrToStringUTF8(native.Message);
                return;
            }
            EnterScope(IntPtr.Zero, default, null);
            try
            {
                Exception cause = null;
                if (native.News == News.Trap) exceptionsByEntity.Remove(native.Monster, out cause);
                if (!program.EventsByAddress.TryGetValue(native.Event.ToInt64(), out SblEvent itsEvent))
                    formerProgram?.EventsByAddress.TryGetValue(native.Event.ToInt64(), out itsEvent);
                var report = new Report(this, native, itsEvent, cause);
                if (Reported != null) Reported(report);
                else WriteToStandardError(report, itsEvent);
            }
            catch (Exception exception)
            {
                exceptions.Add(exception);
            }
            LeaveScope();
        }

        /// <summary>As the runtime does for a game in C.</summary>
        static void WriteToStandardError(Report report, SblEvent itsEvent)
        {
            if (report.News is News.Spawn or News.Restart) return;
            if (report.News == News.NoTarget)
            {
                if (itsEvent.HasStrayed) return;
                itsEvent.HasStrayed = true;
            }
            Console.Error.WriteLine(report.News == News.Print ? report.Message : "gfc: " + report.Message);
        }

        void EnterScope(IntPtr self, Entity entity, SblProgram caller)
        {
            if (++depth == scopes.Count) scopes.Add(new());
            SblScope scope = Scope;
            (scope.Self, scope.Entity, scope.Program, scope.Kind) = (self, entity, caller, null);
        }

        void LeaveScope() => ++scopes[depth--].Stamp;

        /// <summary>Throws what the game's code has thrown since there were `mark` exceptions.</summary>
        void FinishCall(int mark)
        {
            if (depth == 0)
            {
                program.Leaving.Clear();
                exceptionsByEntity.Clear();
            }
            if (exceptions.Count == mark) return;
            List<Exception> thrown = exceptions.GetRange(mark, exceptions.Count - mark);
            exceptions.RemoveRange(mark, thrown.Count);
            if (thrown.Count > 1) throw new AggregateException(thrown);
            ExceptionDispatchInfo.Capture(thrown[0]).Throw();
        }

        struct SblRequest { public int Mark, OuterDepth; }

        SblRequest BeginRequest()
        {
            var request = new SblRequest { Mark = exceptions.Count, OuterDepth = requestDepth };
            // The runtime reports no mistake from inside the report of another.
            (requestDepth, mistake) = (depth, "the world has refused a spawn or an event");
            return request;
        }

        void FinishRequest(SblRequest request, bool hasSucceeded)
        {
            requestDepth = request.OuterDepth;
            FinishCall(request.Mark);
            if (!hasSucceeded) throw new SblException(mistake);
        }
    }
}


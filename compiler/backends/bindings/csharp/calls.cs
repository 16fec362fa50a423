// The way from the runtime back into the game. No exception may take it in the other direction.
namespace Gfc.Game
{
    using global::System;
    using global::System.Runtime.InteropServices;

    static class SblCallbacks
    {
        // The delegates must live for as long as the runtime may call them.
        static readonly SblNative.ExternCallback externDelegate = OnExtern;
        static readonly SblNative.ListenerCallback listenerDelegate = OnReport;
        public static readonly IntPtr Extern = Marshal.GetFunctionPointerForDelegate(externDelegate);
        public static readonly IntPtr Listener = Marshal.GetFunctionPointerForDelegate(listenerDelegate);

        [SblNative.MonoPInvokeCallback(typeof(SblNative.ExternCallback))]
        static void OnExtern(IntPtr context, IntPtr host, IntPtr self, IntPtr arguments, IntPtr result) =>
            WorldOf(host).RunExtern(context.ToInt32() / 2, context.ToInt32() % 2, self, arguments, result);

        [SblNative.MonoPInvokeCallback(typeof(SblNative.ListenerCallback))]
        static void OnReport(IntPtr host, ref SblNative.WorldReport report) => WorldOf(host).RunListener(report);

        static World WorldOf(IntPtr host) => (World)GCHandle.FromIntPtr(host).Target;
    }

    /// <summary>A call of an extern or a listener, or the time between two ticks. A world has one for each depth.</summary>
    sealed class SblScope
    {
        /// <summary>It changes when the scope ends, which makes its views expire.</summary>
        public long Stamp;
        /// <summary>The monster that has called the extern. Zero for any other scope.</summary>
        public IntPtr Self;
        public Entity Entity;
        public SblProgram Program;
        /// <summary>Null until it is needed.</summary>
        public SblKind Kind;
    }

    /// <summary>The arguments of one call of an extern, numbered as in sbl_extern.call.</summary>
    readonly struct SblCall
    {
        public readonly Monster Self;
        public readonly IntPtr Result;
        readonly SblScope scope;
        readonly IntPtr arguments;

        public SblCall(World world, SblScope scope, IntPtr arguments, IntPtr result) =>
            (Self, Result, this.scope, this.arguments) = (world[scope.Entity], result, scope, arguments);

        public IntPtr Pointer(int index) => SblNative.PointerAt(arguments, index);
        public T Scalar<T>(int index, SblSlot<T> slot) => slot.Read(arguments + index * IntPtr.Size, scope);
        public T Aggregate<T>(int index, SblSlot<T> slot) => slot.Read(Pointer(index), scope);
        public string Text(int index) => scope.Program.Texts.Names.ByAddress[Pointer(index).ToInt64()];

        public ActionCall BeginAction() =>
            new(SblNative.ReadWord(Pointer(0) + SblNative.CallElapsed), SblNative.ReadWord(Pointer(0) + SblNative.CallUser));

        /// <summary>Gives whether the action is done.</summary>
        public bool EndAction(ActionCall action, ActionStatus status = default)
        {
            SblNative.WriteWord(Pointer(0) + SblNative.CallUser, action.User);
            Marshal.WriteInt32(Result, (int)status);
            return status == ActionStatus.Done;
        }
    }
}


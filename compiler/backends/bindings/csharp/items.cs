// Arrays and lists, which cross without being copied.
namespace Gfc.Game
{
    using global::System;
    using global::System.Collections;
    using global::System.Collections.Generic;

    /// <summary>
    /// The elements of an SBL array or list. One that the world gives is a view of the world's memory. It can be used
    /// until the extern or the listener that got it returns, or outside those until the next tick, load or reload.
    /// One that the game gives is converted from an array, a segment of one, or a list.
    /// </summary>
    public readonly struct Items<T> : IReadOnlyList<T>
    {
        readonly IReadOnlyList<T> ofTheGame;
        readonly int first;

        readonly SblSlot<T> element;
        readonly IntPtr start;
        readonly SblScope scope;
        readonly long stamp;

        Items(IReadOnlyList<T> items, int first, int count) : this() =>
            (ofTheGame, this.first, Count) = (items, first, count);

        internal Items(SblSlot<T> element, IntPtr start, int count, SblScope scope) : this() =>
            (this.element, this.start, Count, this.scope, stamp) = (element, start, count, scope, scope?.Stamp ?? 0);

        public static implicit operator Items<T>(T[] items) => new(items, 0, items?.Length ?? 0);
        public static implicit operator Items<T>(List<T> items) => new(items, 0, items?.Count ?? 0);
        public static implicit operator Items<T>(ArraySegment<T> items) => new(items.Array, items.Offset, items.Count);

        public int Count { get; }

        public T this[int index] => At(index, scope);

        /// <summary>A copy to keep. The arrays and lists inside its elements are copied too.</summary>
        public T[] ToArray()
        {
            var copy = new T[Count];
            for (int i = 0; i < copy.Length; ++i) copy[i] = At(i, null);
            return copy;
        }

        public Enumerator GetEnumerator() => new(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        internal bool IsDefault => ofTheGame == null && element == null;

        T At(int index, SblScope scopeOfParts)
        {
            if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
            if (ofTheGame != null) return ofTheGame[first + index];
            if (scope != null && scope.Stamp != stamp)
                throw new InvalidOperationException("these items are a view that has expired; keep their ToArray()");
            return element.Read(start + index * element.Part.Type.Size, scopeOfParts);
        }

        public struct Enumerator : IEnumerator<T>
        {
            readonly Items<T> items;
            int index;

            internal Enumerator(Items<T> items) => (this.items, index) = (items, -1);

            public T Current => items[index];
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < items.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }
}


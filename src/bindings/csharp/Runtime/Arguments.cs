using System;
using Deem.Native;

namespace Deem
{
    /// <summary>The arguments of a call or an event, read in place.</summary>
    public readonly unsafe ref struct Arguments
    {
        readonly deem_value* items;
        readonly TickStamp stamp;

        internal Arguments(deem_value* items, uint count, TickStamp stamp = default(TickStamp))
        {
            this.items = items;
            this.stamp = stamp;
            Count = (int)count;
        }

        /// <summary>How many there are.</summary>
        public int Count { get; }

        /// <summary>One of them, from 0.</summary>
        public Value this[int index]
        {
            get
            {
                if ((uint)index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                stamp.Check();
                return Value.FromNative(items + index);
            }
        }

        /// <summary>A copy, to keep.</summary>
        public Value[] ToArray()
        {
            var values = new Value[Count];
            for (int i = 0; i < Count; i++) values[i] = this[i];
            return values;
        }
    }
}

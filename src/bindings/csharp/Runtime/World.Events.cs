using System;
using System.Collections;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    // What happened, for the game to read after a tick.
    public sealed partial class World
    {
        /// <summary>The events of the last tick, led by those that the game caused before it, in the
        /// order in which they happened. <c>foreach</c> over them makes no garbage.</summary>
        public EventList Events => new EventList(this);

        internal long Ticks { get; private set; }

        /// <summary>Ends the call of a polled handler.</summary>
        /// <returns>False if the call is over already, as when it was cancelled.</returns>
        public bool Complete(ulong ticket, Progress outcome = Progress.Succeeded)
        {
            using (Visit visit = Enter())
            {
                Status status = Api.deem_world_complete(Handle, ticket, outcome);
                if (status != Status.Stale) visit.Check(status);
                return status == Status.Ok;
            }
        }
    }

    /// <summary>Guards memory that lasts until a world's next tick. The default guards none.</summary>
    readonly struct TickStamp
    {
        readonly World world;
        readonly long tick;

        public TickStamp(World world)
        {
            this.world = world;
            tick = world.Ticks;
        }

        /// <summary>Gives the world's handle while the memory lasts.</summary>
        public IntPtr Check()
        {
            if (world == null) return IntPtr.Zero;
            if (world.Ticks == tick) return world.Handle;
            throw new InvalidOperationException("The details of an event last only until the next tick.");
        }
    }

    /// <summary>A world's events, read in place.</summary>
    public readonly struct EventList : IReadOnlyList<WorldEvent>
    {
        readonly World world;

        internal EventList(World world) => this.world = world;

        /// <inheritdoc/>
        public int Count => (int)Api.deem_world_event_count(world.Handle);

        /// <inheritdoc/>
        public WorldEvent this[int index] =>
            (uint)index < Count
                ? new WorldEvent(world, (uint)index)
                : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>For <c>foreach</c>.</summary>
        public Enumerator GetEnumerator() => new Enumerator(world);

        IEnumerator<WorldEvent> IEnumerable<WorldEvent>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Goes through the events of one tick.</summary>
        public struct Enumerator : IEnumerator<WorldEvent>
        {
            readonly World world;
            readonly TickStamp stamp;
            uint next;

            internal Enumerator(World world) : this()
            {
                this.world = world;
                stamp = new TickStamp(world);
            }

            /// <inheritdoc/>
            public WorldEvent Current { get; private set; }

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext()
            {
                if (next >= Api.deem_world_event_count(stamp.Check())) return false;
                Current = new WorldEvent(world, next++);
                return true;
            }

            /// <inheritdoc/>
            public void Reset() => next = 0;

            /// <inheritdoc/>
            public void Dispose()
            {
            }
        }
    }
}

using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>The bytes that one part of a world holds now.</summary>
    public sealed class MemoryUse
    {
        internal unsafe MemoryUse(deem_memory_use* raw)
        {
            Kind = raw->kind;
            Name = Utf8.Decode(raw->name);
            Bytes = (long)raw->bytes;
        }

        /// <summary>What it is of. The parts add up to all; the other kinds are shares of them.</summary>
        public MemoryKind Kind { get; }

        /// <summary>The part, agent type, variable, sensor or map.</summary>
        public string Name { get; }

        /// <summary>How much it holds.</summary>
        public long Bytes { get; }
    }

    /// <summary>A profiler's zones. Both methods are called on whichever thread does the work, and
    /// must not call the world.</summary>
    public interface IProfiler
    {
        /// <summary>Opens a zone, and returns a token for <see cref="End"/>.</summary>
        /// <param name="name">"tick", a phase, or "rates".</param>
        /// <param name="detail">An agent type, a goal, or empty.</param>
        IntPtr Begin(string name, string detail);

        /// <summary>Closes this thread's innermost zone. The token is zero if Begin threw.</summary>
        void End(IntPtr token);
    }

    // Where memory and time go.
    public sealed unsafe partial class World
    {
        void* profilerUser;

        internal IProfiler Profiler { get; private set; }

        /// <summary>Where the world's memory is, without the model's. This visits every agent, so it
        /// is not for every frame.</summary>
        public IReadOnlyList<MemoryUse> MeasureMemory()
        {
            var uses = new List<MemoryUse>();
            using (var anchor = new Anchor(uses))
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_measure_memory(Handle, MeterCallbacks.Tell, anchor.User));
            }
            return uses;
        }

        /// <summary>Has each tick open and close zones, or no longer if given null.</summary>
        public void SetProfiler(IProfiler profiler)
        {
            using (Visit visit = Enter())
            {
                if (profilerUser == null) profilerUser = Keep(this);
                deem_profiler hooks = MeterCallbacks.ProfilerFor(profilerUser);
                visit.Check(Api.deem_world_set_profiler(Handle, profiler == null ? null : &hooks));
                Profiler = profiler;
            }
        }
    }
}

using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>A world's counters: totals since it began, and what holds now.</summary>
    public readonly struct Stats
    {
        readonly deem_stats raw;

        internal Stats(deem_stats raw) => this.raw = raw;

        /// <summary>The entities living now.</summary>
        public int Entities => (int)raw.entities;

        /// <summary>The agents living now.</summary>
        public int Agents => (int)raw.agents;

        /// <summary>The agents that wait for a search now.</summary>
        public int Planning => (int)raw.planning;

        /// <summary>Ticks run.</summary>
        public long Ticks => (long)raw.ticks;

        /// <summary>Looks by one sensor of one agent.</summary>
        public long Looks => (long)raw.looks;

        /// <summary>Decisions made.</summary>
        public long Decisions => (long)raw.decisions;

        /// <summary>Decisions put off by a tick, for the budget.</summary>
        public long Deferred => (long)raw.deferred;

        /// <summary>Searches for a plan.</summary>
        public long Searches => (long)raw.searches;

        /// <summary>Nodes of the planning budget.</summary>
        public long Nodes => (long)raw.nodes;

        /// <summary>Actions started.</summary>
        public long Actions => (long)raw.actions;
    }

    /// <summary>The time that one part of the work has taken since timing started.</summary>
    public sealed class Timing
    {
        internal unsafe Timing(IntPtr world, uint index)
        {
            var raw = new deem_timing { size = (uint)sizeof(deem_timing) };
            DeemException.Check(Api.deem_world_get_timing(world, index, &raw));
            Kind = raw.kind;
            Name = Utf8.Decode(raw.name);
            Count = (long)raw.count;
            Seconds = raw.seconds;
            Worst = raw.worst;
        }

        /// <summary>What it measures.</summary>
        public TimingKind Kind { get; }

        /// <summary>The phase, agent type or definition.</summary>
        public string Name { get; }

        /// <summary>Ticks, decisions, searches, calls, turns, looks or updates.</summary>
        public long Count { get; }

        /// <summary>By the clock for a phase; summed over threads otherwise.</summary>
        public double Seconds { get; }

        /// <summary>Of a phase: the most seconds that it took in one tick; else 0.</summary>
        public double Worst { get; }
    }

    // What ticks have cost.
    public sealed unsafe partial class World
    {
        /// <summary>The counters, which are always kept.</summary>
        public Stats GetStats()
        {
            var raw = new deem_stats { size = (uint)sizeof(deem_stats) };
            DeemException.Check(Api.deem_world_get_stats(Handle, &raw));
            return new Stats(raw);
        }

        /// <summary>Starts timing from zero, or stops it. A reload starts it from zero too.</summary>
        public void SetTiming(bool isEnabled)
        {
            using (Visit visit = Enter()) visit.Check(Api.deem_world_set_timing(Handle, isEnabled ? 1u : 0u));
        }

        /// <summary>A copy of the timings; none while timing is off.</summary>
        public IReadOnlyList<Timing> GetTimings()
        {
            var timings = new Timing[Api.deem_world_timing_count(Handle)];
            for (uint i = 0; i < timings.Length; i++) timings[i] = new Timing(Handle, i);
            return timings;
        }
    }
}

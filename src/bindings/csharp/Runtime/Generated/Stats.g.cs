// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>deem_timing_kind</c>: What a timing measures. Later releases may add kinds:
    /// skip those you do not know.</summary>
    public enum TimingKind : uint
    {
        /// <summary><c>DEEM_TIMING_PHASE</c>: <c>name</c> is "sense", "decide", "plan", "act" or
        /// "upkeep"</summary>
        Phase = 1,

        /// <summary><c>DEEM_TIMING_DECIDE</c>: the decisions of the agent type
        /// <c>name</c></summary>
        Decide = 2,

        /// <summary><c>DEEM_TIMING_PLAN</c>: the searches of the agent type <c>name</c></summary>
        Plan = 3,

        /// <summary><c>DEEM_TIMING_METHOD</c>: the calls of the method <c>name</c></summary>
        Method = 4,

        /// <summary><c>DEEM_TIMING_HANDLER</c>: the calls of the handler <c>name</c></summary>
        Handler = 5,

        /// <summary><c>DEEM_TIMING_ACT</c>: the turns of the agent type <c>name</c></summary>
        Act = 6,

        /// <summary><c>DEEM_TIMING_SCORE</c>: the scoring of the action or goal
        /// <c>name</c></summary>
        Score = 7,

        /// <summary><c>DEEM_TIMING_RUN</c>: the turns of agents that carry out the action
        /// <c>name</c></summary>
        Run = 8,

        /// <summary><c>DEEM_TIMING_SEARCH</c>: the searches for the goal or lookahead
        /// <c>name</c></summary>
        Search = 9,

        /// <summary><c>DEEM_TIMING_SENSOR</c>: the looks of the sensor <c>name</c></summary>
        Sensor = 10,

        /// <summary><c>DEEM_TIMING_RATE</c>: the <c>rate</c> of the variable <c>name</c></summary>
        Rate = 11,

        /// <summary><c>DEEM_TIMING_MAP</c>: the updates of the influence map <c>name</c></summary>
        Map = 12,
    }

    /// <summary><c>deem_memory_kind</c>: What a use of memory is of. Later releases may add
    /// kinds: skip those you do not know.</summary>
    public enum MemoryKind : uint
    {
        /// <summary><c>DEEM_MEMORY_PART</c>: These add up to what the world holds. <c>name</c> is
        /// "entities", "variables", "agents", "space", "maps", "planner", "events", "scratch" or
        /// "spare". The other kinds are shares of these.</summary>
        Part = 1,

        /// <summary><c>DEEM_MEMORY_AGENT</c>: the agents of the type <c>name</c>, without their
        /// variables</summary>
        Agent = 2,

        /// <summary><c>DEEM_MEMORY_VARIABLE</c>: the values of the variable <c>name</c></summary>
        Variable = 3,

        /// <summary><c>DEEM_MEMORY_SENSOR</c>: what the sensor <c>name</c> holds, for all
        /// agents</summary>
        Sensor = 4,

        /// <summary><c>DEEM_MEMORY_MAP</c>: the cells of the influence map <c>name</c></summary>
        Map = 5,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_stats
    {
        public uint size;
        public uint entities;
        public uint agents;
        public uint planning;
        public ulong ticks;
        public ulong looks;
        public ulong decisions;
        public ulong deferred;
        public ulong searches;
        public ulong nodes;
        public ulong actions;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_timing
    {
        public uint size;
        public TimingKind kind;
        public byte* name;
        public ulong count;
        public double seconds;
        public double worst;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_memory_use
    {
        public uint size;
        public MemoryKind kind;
        public byte* name;
        public ulong bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_profiler
    {
        public uint size;
        public IntPtr begin;
        public IntPtr end;
        public void* user;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_memory_fn(void* user, deem_memory_use* use);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void* deem_profiler_begin_fn(void* user, byte* name, byte* detail);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_profiler_end_fn(void* user, void* token);

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_stats(IntPtr world, deem_stats* stats);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_timing(IntPtr world, uint enabled);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_world_timing_count(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_timing(
            IntPtr world, uint index, deem_timing* timing);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_measure_memory(
            IntPtr world, IntPtr tell, void* user);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_profiler(IntPtr world, deem_profiler* profiler);
    }
}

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
    }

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
    }
}

// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>deem_direction</c>: Whether a search sets out from the present state or from
    /// the goal.</summary>
    public enum Direction : uint
    {
        /// <summary><c>DEEM_DIRECTION_AUTO</c></summary>
        Auto = 1,

        /// <summary><c>DEEM_DIRECTION_FORWARD</c></summary>
        Forward = 2,

        /// <summary><c>DEEM_DIRECTION_BACKWARD</c></summary>
        Backward = 3,
    }

    /// <summary><c>deem_quality</c>: What a plan must be: a cheapest one, or a good one that is
    /// found soon.</summary>
    public enum Quality : uint
    {
        /// <summary><c>DEEM_QUALITY_CHEAPEST</c></summary>
        Cheapest = 1,

        /// <summary><c>DEEM_QUALITY_GOOD</c></summary>
        Good = 2,
    }

    /// <summary><c>deem_plan_outcome</c>: How a search stands.</summary>
    public enum PlanOutcome : uint
    {
        /// <summary><c>DEEM_PLAN_IDLE</c>: not started, or cancelled</summary>
        Idle = 0,

        /// <summary><c>DEEM_PLAN_SEARCHING</c>: it needs to be advanced</summary>
        Searching = 1,

        /// <summary><c>DEEM_PLAN_FOUND</c></summary>
        Found = 2,

        /// <summary><c>DEEM_PLAN_IMPOSSIBLE</c>: proved</summary>
        Impossible = 3,

        /// <summary><c>DEEM_PLAN_LIMIT</c>: it gave up; there may be a plan</summary>
        Limit = 4,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_search_desc
    {
        public uint size;
        public Direction direction;
        public ulong agent;
        public ulong goal;
        public deem_value* args;
        public uint arg_count;
        public float weight;
        public byte* heuristic;
        public uint max_steps;
        public uint max_nodes;
        public Quality quality;
        public uint reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_plan
    {
        public uint size;
        public PlanOutcome outcome;
        public Direction direction;
        public uint is_cheapest;
        public double cost;
        public uint step_count;
        public uint why_count;
        public ulong expanded;
        public deem_value* args;
        public uint arg_count;
        public double bound;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_plan_step
    {
        public uint size;
        public float cost;
        public ulong name;
        public byte* text;
        public deem_value* args;
        public uint arg_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_why
    {
        public uint size;
        public uint depth;
        public byte* text;
        public byte* file;
        public uint line;
        public uint column;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_create(IntPtr world, IntPtr* search);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_search_destroy(IntPtr search);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_start(IntPtr search, deem_search_desc* desc);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_advance(
            IntPtr search, uint nodes, PlanOutcome* outcome);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_cancel(IntPtr search);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_get_plan(IntPtr search, deem_plan* plan);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_get_step(
            IntPtr search, uint index, deem_plan_step* step);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_search_get_why(IntPtr search, uint index, deem_why* why);
    }
}

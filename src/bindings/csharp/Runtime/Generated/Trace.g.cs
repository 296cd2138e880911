// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>DEEM_RECORD_*</c>: The <c>flags</c> of a deem_recorder_desc.</summary>
    [Flags]
    public enum RecordFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_RECORD_ALL_AGENTS</c>: Chooses every agent, present and
        /// future.</summary>
        AllAgents = 1,

        /// <summary><c>DEEM_RECORD_ALL_DECISIONS</c>: A decision that changes an agent's mind is
        /// always recorded. Without this flag, one that changes nothing is recorded only if it is
        /// the agent's first since the last map.</summary>
        AllDecisions = 2,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_recorder_desc
    {
        public uint size;
        public uint flags;
        public uint memory;
        public uint map_entities;
        public double map_every;
        public byte* path;
        public IntPtr write;
        public void* user;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_recorder_create(
            IntPtr world, deem_recorder_desc* desc, IntPtr* recorder);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_recorder_destroy(IntPtr recorder);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_recorder_choose(
            IntPtr recorder, ulong agent, uint is_chosen);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_recorder_choose_name(
            IntPtr recorder, ulong name, uint is_chosen);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_recorder_save(IntPtr recorder, IntPtr write, void* user);
    }
}

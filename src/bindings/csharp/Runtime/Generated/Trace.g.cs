// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_recorder_desc
    {
        public uint size;
        public uint all_agents;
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

// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_studio_desc
    {
        public uint size;
        public uint port;
        public uint load_flags;
        public uint timeline_memory;
        public byte* path;
        public IntPtr registry;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Studio, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_studio_create(deem_studio_desc* desc, IntPtr* studio);

        [DllImport(Library.Studio, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_studio_destroy(IntPtr studio);

        [DllImport(Library.Studio, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* deem_studio_address(IntPtr studio);

        [DllImport(Library.Studio, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_studio_poll(IntPtr studio, IntPtr world);

        [DllImport(Library.Studio, CallingConvention = CallingConvention.Cdecl)]
        public static extern double deem_studio_pace(IntPtr studio, double dt);
    }
}

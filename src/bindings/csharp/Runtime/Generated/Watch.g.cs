// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_watcher_desc
    {
        public uint size;
        public uint files_per_second;
        public byte* path;
        public double settle;
        public IntPtr allocate;
        public void* allocate_user;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_watcher_create(deem_watcher_desc* desc, IntPtr* watcher);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_watcher_destroy(IntPtr watcher);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_watcher_poll(
            IntPtr watcher, double elapsed, uint* changed);
    }
}

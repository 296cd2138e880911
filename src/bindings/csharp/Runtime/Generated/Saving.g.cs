// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Status deem_write_fn(void* user, void* bytes, UIntPtr length);

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_save(IntPtr world, IntPtr write, void* user);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_restore(IntPtr world, void* bytes, UIntPtr length);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_save_file(IntPtr world, byte* path);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_restore_file(IntPtr world, byte* path);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_save_agent(
            IntPtr world, ulong agent, IntPtr write, void* user);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_restore_agent(
            IntPtr world, void* bytes, UIntPtr length, ulong* agent);
    }
}

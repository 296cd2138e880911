// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>DEEM_LOAD_*</c>: The <c>flags</c> of a deem_load_desc.</summary>
    [Flags]
    public enum LoadFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_LOAD_ALLOW_UNBOUND</c>: A declared method that is not registered
        /// returns its <c>default</c>, and such a handler succeeds after <c>takes</c> seconds.
        /// Without this flag, using one is an error.</summary>
        AllowUnbound = 1,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_source
    {
        public byte* path;
        public byte* text;
        public UIntPtr length;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_file_system
    {
        public uint size;
        public IntPtr list;
        public IntPtr read;
        public void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_load_desc
    {
        public uint size;
        public uint flags;
        public byte* path;
        public deem_source* sources;
        public uint source_count;
        public deem_file_system* file_system;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_diagnostic
    {
        public uint size;
        public Severity severity;
        public byte* rule;
        public byte* file;
        public uint line;
        public uint column;
        public byte* message;
        public byte* help;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_file_system_list_found_fn(void* sink, byte* path);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Status deem_file_system_list_fn(
        void* user, byte* path, IntPtr found, void* sink);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_file_system_read_bytes_fn(void* sink, void* data, UIntPtr length);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Status deem_file_system_read_fn(
        void* user, byte* path, IntPtr bytes, void* sink);

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_model_load(
            IntPtr registry, deem_load_desc* desc, IntPtr* model, IntPtr* diagnostics);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_model_release(IntPtr model);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_diagnostics_count(IntPtr diagnostics);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_diagnostics_get(
            IntPtr diagnostics, uint index, deem_diagnostic* diagnostic);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern UIntPtr deem_diagnostics_format(
            IntPtr diagnostics, byte* buffer, UIntPtr capacity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_diagnostics_destroy(IntPtr diagnostics);
    }
}

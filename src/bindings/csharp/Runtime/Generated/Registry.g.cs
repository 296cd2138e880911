// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>DEEM_METHOD_*</c>: The <c>flags</c> of a deem_method_desc.</summary>
    [Flags]
    public enum MethodFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_METHOD_THREAD_SAFE</c>: may run on several threads, unless it gives a
        /// string</summary>
        ThreadSafe = 1,

        /// <summary><c>DEEM_METHOD_IGNORES_TARGET</c>: is given no target, so one call serves every
        /// target</summary>
        IgnoresTarget = 2,
    }

    /// <summary><c>deem_progress</c>: How something that takes time stands.</summary>
    public enum Progress : uint
    {
        /// <summary><c>DEEM_RUNNING</c></summary>
        Running = 0,

        /// <summary><c>DEEM_SUCCEEDED</c></summary>
        Succeeded = 1,

        /// <summary><c>DEEM_FAILED</c></summary>
        Failed = 2,
    }

    /// <summary><c>deem_reason</c>: Why an action, a goal or a handler stopped. Later releases
    /// may add reasons.</summary>
    public enum Reason : uint
    {
        /// <summary><c>DEEM_REASON_SUCCEEDED</c></summary>
        Succeeded = 1,

        /// <summary><c>DEEM_REASON_FAILED</c></summary>
        Failed = 2,

        /// <summary><c>DEEM_REASON_INTERRUPTED</c></summary>
        Interrupted = 3,

        /// <summary><c>DEEM_REASON_TARGET_LOST</c></summary>
        TargetLost = 4,

        /// <summary><c>DEEM_REASON_RELOADED</c></summary>
        Reloaded = 5,

        /// <summary><c>DEEM_REASON_DESPAWNED</c></summary>
        Despawned = 6,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_registry_desc
    {
        public uint size;
        public IntPtr allocate;
        public void* allocate_user;
        public IntPtr log;
        public void* log_user;
        public IntPtr levels;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_call
    {
        public IntPtr world;
        public void* user;
        public ulong agent;
        public ulong target;
        public ulong agent_id;
        public ulong target_id;
        public deem_value* args;
        public uint arg_count;
        public void* state;
        public double dt;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_batch
    {
        public IntPtr world;
        public void* user;
        public uint count;
        public ulong* agents;
        public ulong* targets;
        public ulong* agent_ids;
        public ulong* target_ids;
        public deem_value* args;
        public uint arg_count;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_method_desc
    {
        public uint size;
        public uint flags;
        public byte* name;
        public byte* doc;
        public DataType returns;
        public uint param_count;
        public DataType* @params;
        public byte** reads;
        public uint read_count;
        public IntPtr call;
        public IntPtr call_batch;
        public void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_handler_desc
    {
        public uint size;
        public uint state_size;
        public byte* name;
        public byte* doc;
        public DataType* @params;
        public uint param_count;
        public IntPtr start;
        public IntPtr update;
        public IntPtr stop;
        public void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_heuristic_desc
    {
        public uint size;
        public uint flags;
        public byte* name;
        public IntPtr estimate;
        public void* user;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_method_fn(deem_call* call, deem_value* result);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_batch_fn(deem_batch* batch, void* results);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Progress deem_handler_fn(deem_call* call);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_handler_stop_fn(deem_call* call, Reason reason);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate float deem_heuristic_fn(deem_call* call, ulong goal);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Status deem_plugin_fn(IntPtr registry);

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_registry_create(
            deem_registry_desc* desc, IntPtr* registry);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_registry_destroy(IntPtr registry);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_call_get(
            deem_call* call, ulong entity, ulong variable, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_call_get_keyed(
            deem_call* call, ulong entity, ulong variable, deem_value* key, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_call_list_keys(
            deem_call* call, ulong entity, ulong variable, deem_value* keys, uint capacity, uint* count);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_registry_add_method(
            IntPtr registry, deem_method_desc* desc);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* deem_reason_text(Reason reason);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_registry_add_handler(
            IntPtr registry, deem_handler_desc* desc);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_registry_add_heuristic(
            IntPtr registry, deem_heuristic_desc* desc);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern UIntPtr deem_registry_format(
            IntPtr registry, byte* buffer, UIntPtr capacity);
    }
}

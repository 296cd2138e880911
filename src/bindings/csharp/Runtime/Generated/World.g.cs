// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>DEEM_NAVIGATION_*</c>: The <c>flags</c> of a deem_navigation.</summary>
    [Flags]
    public enum NavigationFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_NAVIGATION_THREAD_SAFE</c>: <c>visible</c>, <c>path_length</c> and
        /// <c>can_stand</c> may be called on several threads at once.</summary>
        ThreadSafe = 1,
    }

    /// <summary><c>DEEM_SPAWN_*</c>: The <c>flags</c> of a deem_spawn_desc.</summary>
    [Flags]
    public enum SpawnFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_SPAWN_PASSIVE</c>: the agent senses, but decides and plans only when
        /// the game asks</summary>
        Passive = 1,

        /// <summary><c>DEEM_SPAWN_AWAIT_TYPE</c>: if the model lacks the type, the entity waits for
        /// a reload</summary>
        AwaitType = 2,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_move
    {
        public ulong agent;
        public ulong agent_id;
        public ulong target;
        public Vec3 destination;
        public float within;
        public float speed;
        public uint is_new;
        public double dt;
        public Vec3 position;
        public Vec3 forward;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_span
    {
        public ulong agent;
        public ulong agent_id;
        public ulong target;
        public ulong target_id;
        public Vec3 from;
        public Vec3 to;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_navigation
    {
        public uint size;
        public IntPtr move;
        public IntPtr cancel;
        public IntPtr place;
        public void* user;
        public IntPtr visible;
        public IntPtr path_length;
        public IntPtr can_stand;
        public ulong flags;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_jobs
    {
        public uint size;
        public IntPtr enqueue;
        public IntPtr finish;
        public void* user;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_world_desc
    {
        public uint size;
        public uint capacity;
        public ulong seed;
        public uint planning_budget;
        public uint decision_budget;
        public uint threads;
        public deem_jobs* jobs;
        public deem_navigation* navigation;
        public ulong profile;
        public ulong thinking_budget;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_spawn_desc
    {
        public uint size;
        public uint flags;
        public byte* agent;
        public byte* name;
        public byte** tags;
        public uint tag_count;
        public Vec3 position;
        public ulong id;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_column
    {
        public uint size;
        public DataType type;
        public ulong variable;
        public ulong* entities;
        public uint count;
        public void* data;
        public UIntPtr stride;
    }

    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_activity
    {
        public uint size;
        public uint is_planning;
        public ulong action;
        public byte* action_text;
        public ulong goal;
        public byte* goal_text;
        public ulong target;
        public uint step;
        public uint step_count;
        public uint is_paused;
        public uint reserved;
    }

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate Progress deem_navigation_move_fn(void* user, deem_move* move);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_navigation_cancel_fn(void* user, ulong agent);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_navigation_place_fn(void* user, ulong agent, Vec3* point);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate uint deem_navigation_visible_fn(void* user, deem_span* span);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate float deem_navigation_path_length_fn(void* user, deem_span* span);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate uint deem_navigation_can_stand_fn(void* user, ulong agent, Vec3* point);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_job_fn(void* job);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void* deem_jobs_enqueue_fn(void* user, IntPtr run, void* job);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    unsafe delegate void deem_jobs_finish_fn(void* user, void* token);

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_create(
            IntPtr model, deem_world_desc* desc, IntPtr* world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern void deem_world_destroy(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* deem_world_error(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr deem_world_model(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_start_scenario(IntPtr world, ulong scenario);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_level(IntPtr world, ulong level);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_tick(IntPtr world, double dt);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern double deem_world_time(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong deem_world_hash(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_spawn(
            IntPtr world, deem_spawn_desc* desc, ulong* entity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_despawn(IntPtr world, ulong entity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_world_has(IntPtr world, ulong entity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern ulong deem_world_find(IntPtr world, ulong name);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_world_list(
            IntPtr world, ulong tag, ulong* entities, uint capacity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern UIntPtr deem_world_label(
            IntPtr world, ulong entity, byte* buffer, UIntPtr capacity);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_id(IntPtr world, ulong entity, ulong id);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_id(IntPtr world, ulong entity, ulong* id);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_tag(
            IntPtr world, ulong entity, byte* tag, uint present);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get(
            IntPtr world, ulong entity, ulong variable, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set(
            IntPtr world, ulong entity, ulong variable, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_keyed(
            IntPtr world, ulong entity, ulong variable, deem_value* key, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_keyed(
            IntPtr world, ulong entity, ulong variable, deem_value* key, deem_value* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_list_keys(
            IntPtr world, ulong entity, ulong variable, deem_value* keys, uint capacity, uint* count);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_read(IntPtr world, deem_column* column);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_write(IntPtr world, deem_column* column);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_sense(
            IntPtr world, ulong agent, ulong sensor, ulong target);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_wake(IntPtr world, ulong agent);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_detail(IntPtr world, ulong agent, float detail);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_set_profile(
            IntPtr world, ulong entity, ulong profile);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_sample_map(
            IntPtr world, ulong map, Vec3* position, float* value);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_activity(
            IntPtr world, ulong agent, deem_activity* activity);
    }
}

// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>deem_event_kind</c>: What an event tells of. Later releases may add kinds:
    /// skip those you do not know.</summary>
    public enum EventKind : uint
    {
        /// <summary><c>DEEM_EVENT_START</c>: the action <c>name</c> began, with
        /// <c>args</c></summary>
        Start = 1,

        /// <summary><c>DEEM_EVENT_STOP</c>: it ended, for <c>reason</c></summary>
        Stop = 2,

        /// <summary><c>DEEM_EVENT_PLAN</c>: a plan of <c>step_count</c> steps was adopted for the
        /// goal <c>name</c></summary>
        Plan = 3,

        /// <summary><c>DEEM_EVENT_NO_PLAN</c>: none was found for the goal <c>name</c></summary>
        NoPlan = 4,

        /// <summary><c>DEEM_EVENT_GOAL_END</c>: the goal <c>name</c> is no longer pursued, for
        /// <c>reason</c></summary>
        GoalEnd = 5,

        /// <summary><c>DEEM_EVENT_EMIT</c>: an <c>emit:</c> step told of <c>name</c>, with
        /// <c>args</c></summary>
        Emit = 6,

        /// <summary><c>DEEM_EVENT_SPAWN</c>: <c>entity</c> came into the world</summary>
        Spawn = 7,

        /// <summary><c>DEEM_EVENT_DESPAWN</c>: <c>entity</c> left it</summary>
        Despawn = 8,

        /// <summary><c>DEEM_EVENT_CALL</c>: the polled handler <c>name</c> was called, with
        /// <c>args</c> and <c>ticket</c></summary>
        Call = 9,

        /// <summary><c>DEEM_EVENT_CANCEL</c>: that call was given up, for <c>reason</c></summary>
        Cancel = 10,

        /// <summary><c>DEEM_EVENT_ASK</c>: <c>target</c> was asked for <c>name</c>; <c>detail</c>
        /// is the role, in a squad</summary>
        Ask = 11,

        /// <summary><c>DEEM_EVENT_ACCEPT</c>: <c>entity</c> took up what <c>target</c> had
        /// asked</summary>
        Accept = 12,

        /// <summary><c>DEEM_EVENT_ASK_END</c>: what <c>target</c> was asked for is over, for
        /// <c>reason</c></summary>
        AskEnd = 13,

        /// <summary><c>DEEM_EVENT_LEARN</c>: the factor on the action <c>name</c> became
        /// <c>cost</c></summary>
        Learn = 14,

        /// <summary><c>DEEM_EVENT_PROFILE</c>: <c>entity</c>, or the world for DEEM_NONE, took the
        /// profile <c>name</c></summary>
        Profile = 15,

        /// <summary><c>DEEM_EVENT_BECOME</c>: <c>entity</c> took the agent type
        /// <c>name</c></summary>
        Become = 16,
    }
}

namespace Deem.Native
{
    [StructLayout(LayoutKind.Sequential)]
    unsafe struct deem_event
    {
        public uint size;
        public EventKind kind;
        public double time;
        public ulong entity;
        public ulong target;
        public ulong entity_id;
        public ulong target_id;
        public ulong name;
        public byte* text;
        public deem_value* args;
        public uint arg_count;
        public Reason reason;
        public ulong ticket;
        public uint step_count;
        public float cost;
        public byte* detail;
        public ulong parent;
        public byte* parent_text;
        public ulong type;
        public byte* type_text;
        public Vec3 position;
        public Vec3 target_position;
        public ulong action;
        public byte* action_text;
        public byte* channels;
        public ulong* arg_ids;
        public byte* entity_name;
        public byte** tags;
        public uint tag_count;
        public Vec3 forward;
        public ulong spawner;
        public ulong spawner_id;
    }

    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint deem_world_event_count(IntPtr world);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_event(
            IntPtr world, uint index, deem_event* @event);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_get_event_step(
            IntPtr world, uint event_index, uint index, deem_plan_step* step);

        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_world_complete(
            IntPtr world, ulong ticket, Progress outcome);
    }
}

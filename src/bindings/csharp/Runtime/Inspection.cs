using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>What one agent was doing and sensing at one moment.</summary>
    public sealed class Inspection
    {
        internal unsafe Inspection(IntPtr raw)
        {
            var frames = new ActionFrame[Api.deem_inspection_frame_count(raw)];
            for (uint i = 0; i < frames.Length; i++) frames[i] = new ActionFrame(raw, i);
            Stack = frames;

            var percepts = new Percept[Api.deem_inspection_percept_count(raw)];
            for (uint i = 0; i < percepts.Length; i++) percepts[i] = new Percept(raw, i);
            Percepts = percepts;
        }

        /// <summary>Its running goals and actions. Each is followed by those that run inside it.</summary>
        public IReadOnlyList<ActionFrame> Stack { get; }

        /// <summary>What its sensors hold, in their order, oldest entity first.</summary>
        public IReadOnlyList<Percept> Percepts { get; }
    }

    /// <summary>A running goal or action.</summary>
    public sealed class ActionFrame
    {
        internal unsafe ActionFrame(IntPtr inspection, uint index)
        {
            var raw = new deem_frame { size = (uint)sizeof(deem_frame) };
            DeemException.Check(Api.deem_inspection_get_frame(inspection, index, &raw));
            Name = Utf8.Intern(raw.name, raw.text);
            IsGoal = raw.is_goal != 0;
            Args = Value.FromNative(raw.args, raw.arg_count);
            Depth = (int)raw.depth;
            Channels = Utf8.Decode(raw.channels);
            Step = (int)raw.step;
            IsLeaving = raw.is_leaving != 0;

            var steps = new PlanStep[raw.step_count];
            for (uint i = 0; i < steps.Length; i++)
            {
                var step = new deem_plan_step { size = (uint)sizeof(deem_plan_step) };
                DeemException.Check(Api.deem_inspection_get_step(inspection, index, i, &step));
                steps[i] = new PlanStep(step);
            }
            Steps = steps;
        }

        /// <summary>The goal or the action.</summary>
        public string Name { get; }

        /// <summary>Whether it is a goal.</summary>
        public bool IsGoal { get; }

        /// <summary>Its arguments.</summary>
        public IReadOnlyList<Value> Args { get; }

        /// <summary>It runs inside the last frame of smaller depth.</summary>
        public int Depth { get; }

        /// <summary>Those that it was picked for, such as "main, arms"; or empty.</summary>
        public string Channels { get; }

        /// <summary>A goal's plan. The steps that are done come first.</summary>
        public IReadOnlyList<PlanStep> Steps { get; }

        /// <summary>The place of the running action in that plan, from 0.</summary>
        public int Step { get; }

        /// <summary>Whether it has ended, and waits for the steps of an <c>on_exit</c>.</summary>
        public bool IsLeaving { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Name;
    }

    /// <summary>An entity that a sensor holds.</summary>
    public readonly struct Percept
    {
        readonly deem_percept raw;

        internal unsafe Percept(IntPtr inspection, uint index)
        {
            var read = new deem_percept { size = (uint)sizeof(deem_percept) };
            DeemException.Check(Api.deem_inspection_get_percept(inspection, index, &read));
            raw = read;
            Sensor = Utf8.Intern(read.sensor, read.sensor_text);
        }

        /// <summary>The sensor that holds it.</summary>
        public string Sensor { get; }

        /// <summary>What is held.</summary>
        public Entity Entity => new Entity(raw.entity);

        /// <summary>The game's own id of that.</summary>
        public ulong EntityId => raw.entity_id;

        /// <summary>False if it is only remembered.</summary>
        public bool IsSensed => raw.is_sensed != 0;

        /// <summary>Seconds since it was lost.</summary>
        public double Age => raw.age;

        /// <summary>Where it was last sensed.</summary>
        public Vec3 Position => raw.position;
    }
}

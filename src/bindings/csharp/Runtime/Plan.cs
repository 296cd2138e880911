using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>The result of a search.</summary>
    public sealed class Plan
    {
        internal unsafe Plan(IntPtr search, Visit visit)
        {
            var raw = new deem_plan { size = (uint)sizeof(deem_plan) };
            visit.Check(Api.deem_search_get_plan(search, &raw));
            Outcome = raw.outcome;
            Direction = raw.direction;
            IsCheapest = raw.is_cheapest != 0;
            Cost = raw.cost;
            Bound = raw.bound;
            Expanded = (long)raw.expanded;
            Args = Value.FromNative(raw.args, raw.arg_count);

            var steps = new PlanStep[raw.step_count];
            for (uint i = 0; i < steps.Length; i++)
            {
                var step = new deem_plan_step { size = (uint)sizeof(deem_plan_step) };
                visit.Check(Api.deem_search_get_step(search, i, &step));
                steps[i] = new PlanStep(step);
            }
            Steps = steps;

            var lines = new WhyLine[raw.why_count];
            for (uint i = 0; i < lines.Length; i++)
            {
                var line = new deem_why { size = (uint)sizeof(deem_why) };
                visit.Check(Api.deem_search_get_why(search, i, &line));
                lines[i] = new WhyLine(line);
            }
            Why = lines;
        }

        /// <summary>How the search stands.</summary>
        public PlanOutcome Outcome { get; }

        /// <summary>The direction that ran.</summary>
        public Direction Direction { get; }

        /// <summary>Whether no plan costs less.</summary>
        public bool IsCheapest { get; }

        /// <summary>The sum over its steps.</summary>
        public double Cost { get; }

        /// <summary>Proved: no plan within the limit on steps costs less. It equals
        /// <see cref="Cost"/> for a cheapest plan, and is infinite if there is no plan.</summary>
        public double Bound { get; }

        /// <summary>Nodes so far.</summary>
        public long Expanded { get; }

        /// <summary>The goal's; none if some parameter has no value to take.</summary>
        public IReadOnlyList<Value> Args { get; }

        /// <summary>The steps of a found plan.</summary>
        public IReadOnlyList<PlanStep> Steps { get; }

        /// <summary>The explanation of a missing plan.</summary>
        public IReadOnlyList<WhyLine> Why { get; }
    }

    /// <summary>One step of a plan.</summary>
    public sealed class PlanStep
    {
        internal unsafe PlanStep(deem_plan_step raw)
        {
            Name = Utf8.Intern(raw.name, raw.text);
            Args = Value.FromNative(raw.args, raw.arg_count);
            Cost = raw.cost;
        }

        /// <summary>The action's.</summary>
        public string Name { get; }

        /// <summary>The action's arguments.</summary>
        public IReadOnlyList<Value> Args { get; }

        /// <summary>What it adds to the plan's cost.</summary>
        public float Cost { get; }

        /// <summary>The action with its arguments.</summary>
        public override string ToString() => Args.Count == 0 ? Name : $"{Name}({string.Join(", ", Args)})";
    }

    /// <summary>One line of the explanation of a missing plan.</summary>
    public sealed class WhyLine
    {
        internal unsafe WhyLine(deem_why raw)
        {
            Depth = (int)raw.depth;
            Text = Utf8.Decode(raw.text);
            File = Utf8.Decode(raw.file);
            Line = (int)raw.line;
            Column = (int)raw.column;
        }

        /// <summary>A line explains the last one of smaller depth.</summary>
        public int Depth { get; }

        /// <summary>What it says.</summary>
        public string Text { get; }

        /// <summary>The file of the definition that it is about; empty if there is none.</summary>
        public string File { get; }

        /// <summary>From 1.</summary>
        public int Line { get; }

        /// <summary>From 1, in code points.</summary>
        public int Column { get; }

        /// <summary>Its text, indented by its depth.</summary>
        public override string ToString() => new string(' ', 2 * Depth) + Text;
    }
}

using System;
using Deem.Native;

namespace Deem
{
    /// <summary>A difference between two models.</summary>
    public sealed class Change
    {
        internal unsafe Change(IntPtr world, uint index)
        {
            var raw = new deem_change { size = (uint)sizeof(deem_change) };
            DeemException.Check(Api.deem_world_get_change(world, index, &raw));
            Kind = raw.kind;
            Severity = raw.severity;
            Count = (int)raw.count;
            Section = Utf8.Decode(raw.section);
            Name = Utf8.Decode(raw.name);
            Message = Utf8.Decode(raw.message);
        }

        /// <summary>What it tells of.</summary>
        public ChangeKind Kind { get; }

        /// <summary>Warnings also go to the log.</summary>
        public Severity Severity { get; }

        /// <summary>How many values or entities it touched, for the kinds that count.</summary>
        public int Count { get; }

        /// <summary>As definition files spell it, such as "actions".</summary>
        public string Section { get; }

        /// <summary>The definition's.</summary>
        public string Name { get; }

        /// <summary>A sentence for people.</summary>
        public string Message { get; }

        /// <summary>The message.</summary>
        public override string ToString() => Message;
    }
}

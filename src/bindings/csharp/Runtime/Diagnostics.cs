using System;
using System.Collections.ObjectModel;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>One finding of a load.</summary>
    public sealed class Diagnostic
    {
        internal unsafe Diagnostic(IntPtr diagnostics, uint index)
        {
            var raw = new deem_diagnostic { size = (uint)sizeof(deem_diagnostic) };
            DeemException.Check(Api.deem_diagnostics_get(diagnostics, index, &raw));
            Severity = raw.severity;
            Rule = Utf8.Decode(raw.rule);
            File = Utf8.Decode(raw.file);
            Line = (int)raw.line;
            Column = (int)raw.column;
            Message = Utf8.Decode(raw.message);
            Help = Utf8.Decode(raw.help);
        }

        /// <summary>How much it matters.</summary>
        public Severity Severity { get; }

        /// <summary>A stable name, such as "unknown-key".</summary>
        public string Rule { get; }

        /// <summary>The definition file.</summary>
        public string File { get; }

        /// <summary>From 1.</summary>
        public int Line { get; }

        /// <summary>From 1, in code points.</summary>
        public int Column { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>How to fix it; may be empty.</summary>
        public string Help { get; }

        /// <summary>Its place and message, in one line.</summary>
        public override string ToString() => $"{File}:{Line}:{Column}: {Message}";
    }

    /// <summary>The findings of a load, sorted by file and place.</summary>
    public sealed class Diagnostics : ReadOnlyCollection<Diagnostic>
    {
        readonly string text;

        internal unsafe Diagnostics(IntPtr raw) : base(new List<Diagnostic>())
        {
            for (uint i = 0; i < Api.deem_diagnostics_count(raw); i++) Items.Add(new Diagnostic(raw, i));
            text = Utf8.Format((buffer, capacity) => Api.deem_diagnostics_format(raw, buffer, capacity));
        }

        /// <summary>All of them as people read them, with source lines.</summary>
        public override string ToString() => text;
    }
}

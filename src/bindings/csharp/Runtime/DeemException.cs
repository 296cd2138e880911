using System;
using Deem.Native;

namespace Deem
{
    /// <summary>The library refused a call, and left its objects as they were.</summary>
    public class DeemException : Exception
    {
        internal DeemException(Status status, string details = null, Name subject = default(Name))
            : base(Describe(status, details, subject)) => Status = status;

        /// <summary>The kind of failure.</summary>
        public Status Status { get; }

        internal static void Check(Status status, Name subject = default(Name))
        {
            if (status != Status.Ok) throw new DeemException(status, null, subject);
        }

        static unsafe string Describe(Status status, string details, Name subject)
        {
            if (string.IsNullOrEmpty(details)) details = Utf8.Decode(Api.deem_status_text(status));
            return subject.IsNone ? details : $"`{subject}`: {details}";
        }
    }

    /// <summary>A project did not load. The message shows each finding with its source line.</summary>
    public sealed class LoadException : DeemException
    {
        internal LoadException(Status status, Diagnostics diagnostics)
            : base(status, diagnostics.ToString()) => Diagnostics = diagnostics;

        /// <summary>The errors and warnings.</summary>
        public Diagnostics Diagnostics { get; }
    }
}

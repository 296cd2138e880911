using System;
using Deem.Native;

namespace Deem
{
    /// <summary>Whatever the definitions call by some name: a variable, an action, a tag, an enum
    /// value. It depends on the text alone. A string converts to it without garbage, but one that is
    /// kept in a <c>static readonly</c> field saves hashing the text each time.</summary>
    public readonly struct Name : IEquatable<Name>
    {
        /// <summary>Null or empty text gives no name.</summary>
        public unsafe Name(string text)
        {
            using (Scratch scratch = Scratch.Open())
            {
                byte* bytes = scratch.Text(text);
                Handle = Api.deem_name_of(bytes);
                Utf8.Intern(Handle, bytes);
            }
        }

        internal Name(ulong handle) => Handle = handle;

        /// <summary>The <c>deem_name</c> of the C API.</summary>
        public ulong Handle { get; }

        /// <summary>Whether this is the default, which names nothing.</summary>
        public bool IsNone => Handle == 0;

        /// <summary>The name with this text.</summary>
        public static implicit operator Name(string text) => new Name(text);

        /// <summary>Whether the two have the same text.</summary>
        public static bool operator ==(Name left, Name right) => left.Equals(right);

        /// <summary>Whether the two have different texts.</summary>
        public static bool operator !=(Name left, Name right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Name other) => Handle == other.Handle;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Name name && Equals(name);

        /// <inheritdoc/>
        public override int GetHashCode() => Handle.GetHashCode();

        /// <summary>Its text if the binding has met it lately, or else its handle.</summary>
        public override string ToString() => IsNone ? "" : Utf8.Spell(Handle) ?? $"#{Handle:x16}";
    }
}

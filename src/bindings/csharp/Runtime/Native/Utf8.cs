using System;
using System.Collections.Concurrent;
using System.Text;
using System.Threading;

namespace Deem.Native
{
    /// <summary>Turns strings into the library's text, and back.</summary>
    static unsafe class Utf8
    {
        /// <summary>A function that writes text as snprintf does.</summary>
        public delegate UIntPtr Formatter(byte* buffer, UIntPtr capacity);

        sealed class Known
        {
            public byte[] Bytes;
            public string Text;
        }

        // A game may make up texts without end, so the table starts afresh at this size.
        const int MostKnown = 1 << 16;

        static readonly Encoding strict = new UTF8Encoding(false, true);
        static readonly ConcurrentDictionary<ulong, Known> known =
            new ConcurrentDictionary<ulong, Known>();
        static int knownCount;

        /// <summary>The bytes that a text needs, with its NUL.</summary>
        public static int SizeOf(string text)
        {
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("Text cannot hold a NUL.");
            return strict.GetByteCount(text) + 1;
        }

        public static byte* Encode(string text, byte* buffer, int capacity)
        {
            fixed (char* characters = text)
            {
                buffer[strict.GetBytes(characters, text.Length, buffer, capacity)] = 0;
            }
            return buffer;
        }

        public static string Decode(byte* text) =>
            text == null ? "" : Encoding.UTF8.GetString(text, LengthOf(text));

        /// <summary>Decodes text that recurs, and makes a string only the first time.</summary>
        public static string Intern(byte* text) => Intern(Api.deem_name_of(text), text);

        public static string Intern(ulong name, byte* text)
        {
            if (name == 0) return "";
            var bytes = new ReadOnlySpan<byte>(text, LengthOf(text));
            if (known.TryGetValue(name, out Known entry) && bytes.SequenceEqual(entry.Bytes))
            {
                return entry.Text;
            }
            if (Interlocked.Increment(ref knownCount) % MostKnown == 0) known.Clear();
            known[name] = entry = new Known { Bytes = bytes.ToArray(), Text = Decode(text) };
            return entry.Text;
        }

        /// <summary>The interned text that has this handle, or null.</summary>
        public static string Spell(ulong name) =>
            known.TryGetValue(name, out Known entry) ? entry.Text : null;

        public static string Format(Formatter format)
        {
            int size = checked((int)format(null, UIntPtr.Zero) + 1);
            using (Scratch scratch = Scratch.Open())
            {
                var buffer = (byte*)scratch.Allocate(size, 1);
                buffer[0] = 0;
                format(buffer, (UIntPtr)size);
                return Decode(buffer);
            }
        }

        static int LengthOf(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return length;
        }
    }
}

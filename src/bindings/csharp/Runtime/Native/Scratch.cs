using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    /// <summary>Native memory for the arguments of one call, so that they make no garbage.</summary>
    readonly unsafe struct Scratch : IDisposable
    {
        const int LinkSize = 16; // each block begins with the address of the one before

        [ThreadStatic] static IntPtr newest;

        readonly IntPtr mark;

        Scratch(IntPtr mark) => this.mark = mark;

        public static Scratch Open() => new Scratch(newest);

        public void Dispose()
        {
            while (newest != mark)
            {
                IntPtr block = newest;
                newest = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
        }

        public void* Allocate(int count, int size)
        {
            IntPtr block = Marshal.AllocHGlobal(checked(LinkSize + count * size));
            *(IntPtr*)block = newest;
            newest = block;
            return (byte*)block + LinkSize;
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            int size = Utf8.SizeOf(text);
            return Utf8.Encode(text, (byte*)Allocate(size, 1), size);
        }

        public byte** Texts(string[] texts, out uint count)
        {
            count = (uint)(texts?.Length ?? 0);
            if (count == 0) return null;
            var items = (byte**)Allocate(texts.Length, sizeof(byte*));
            for (int i = 0; i < count; i++) items[i] = Text(texts[i]);
            return items;
        }

        public DataType* Types(DataType[] types, out uint count)
        {
            count = (uint)(types?.Length ?? 0);
            var items = (DataType*)Allocate((int)count, sizeof(DataType));
            for (int i = 0; i < count; i++) items[i] = types[i];
            return items;
        }

        public deem_value* Values(Value[] values, out uint count)
        {
            count = (uint)(values?.Length ?? 0);
            var items = (deem_value*)Allocate((int)count, sizeof(deem_value));
            for (int i = 0; i < count; i++) items[i] = values[i].ToNative(Text(values[i].Text));
            return items;
        }
    }
}

using System;
using System.IO;

namespace Deem.Native
{
    /// <summary>What C calls to read an <see cref="IFileSystem"/> and to write to a stream.</summary>
    static unsafe class StorageCallbacks
    {
        public static readonly IntPtr Write = Pointers.To<deem_write_fn>(OnWrite);

        static readonly IntPtr list = Pointers.To<deem_file_system_list_fn>(OnList);
        static readonly IntPtr read = Pointers.To<deem_file_system_read_fn>(OnRead);

        public static deem_file_system FileSystem(Anchor files) => new deem_file_system
        {
            size = (uint)sizeof(deem_file_system),
            list = list,
            read = read,
            user = files.User,
        };

        [MonoPInvokeCallback(typeof(deem_write_fn))]
        static Status OnWrite(void* user, void* bytes, UIntPtr length)
        {
            try
            {
                Anchor.TargetOf<Stream>(user).Write(new ReadOnlySpan<byte>(bytes, checked((int)length)));
                return Status.Ok;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return Status.File;
            }
        }

        [MonoPInvokeCallback(typeof(deem_file_system_list_fn))]
        static Status OnList(void* user, byte* path, IntPtr found, void* sink)
        {
            try
            {
                var tell = Pointers.From<deem_file_system_list_found_fn>(found);
                foreach (string file in Anchor.TargetOf<IFileSystem>(user).List(Utf8.Decode(path)))
                {
                    using (Scratch scratch = Scratch.Open()) tell(sink, scratch.Text(file));
                }
                return Status.Ok;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return Status.File;
            }
        }

        [MonoPInvokeCallback(typeof(deem_file_system_read_fn))]
        static Status OnRead(void* user, byte* path, IntPtr bytes, void* sink)
        {
            try
            {
                byte[] contents = Anchor.TargetOf<IFileSystem>(user).Read(Utf8.Decode(path));
                if (contents == null) return Status.File;
                var tell = Pointers.From<deem_file_system_read_bytes_fn>(bytes);
                fixed (byte* data = contents) tell(sink, data, (UIntPtr)contents.Length);
                return Status.Ok;
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
                return Status.File;
            }
        }
    }
}

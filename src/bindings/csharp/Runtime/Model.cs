using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using Deem.Native;

namespace Deem
{
    /// <summary>A definition file in memory, such as the text of a Unity TextAsset.</summary>
    public readonly struct Source
    {
        /// <summary>The ending of <paramref name="path"/> tells JSON from YAML, and both from a
        /// spreadsheet, which is read only if a table names it.</summary>
        public Source(string path, string text)
        {
            Path = NativeObject.Required(path, nameof(path));
            Text = NativeObject.Required(text, nameof(text));
        }

        /// <summary>What diagnostics call it.</summary>
        public string Path { get; }

        /// <summary>Its contents.</summary>
        public string Text { get; }
    }

    /// <summary>A game's own storage, such as a pack file. It is called on the loading thread.</summary>
    public interface IFileSystem
    {
        /// <summary>The path of every file below <paramref name="path"/>, or that one file.</summary>
        IEnumerable<string> List(string path);

        /// <summary>The contents of a file.</summary>
        byte[] Read(string path);
    }

    /// <summary>Loaded definitions, which never change. Worlds hold their own reference, so it may
    /// be disposed as soon as they have it. Any thread may load one.</summary>
    public sealed unsafe class Model : NativeObject
    {
        Model(Registry registry) => Registry = registry;

        /// <summary>The warnings of its load.</summary>
        public Diagnostics Diagnostics { get; private set; }

        /// <summary>What is in it.</summary>
        public Definitions Definitions => new Definitions(this);

        /// <summary>Even when disposed, it anchors the callbacks that the model has bound.</summary>
        internal Registry Registry { get; }

        /// <summary>Loads a file, a packed file or a folder, and binds it to a registry, which may be
        /// null.</summary>
        /// <exception cref="LoadException">It cannot be read, or has errors.</exception>
        public static Model Load(
            Registry registry, string path, LoadFlags flags = LoadFlags.None, IFileSystem files = null)
        {
            using (Scratch scratch = Scratch.Open())
            using (var anchor = new Anchor(files))
            {
                deem_file_system system = StorageCallbacks.FileSystem(anchor);
                return Load(registry, flags, new deem_load_desc
                {
                    path = scratch.Text(Required(path, nameof(path))),
                    file_system = files == null ? null : &system,
                });
            }
        }

        /// <summary>Loads files from memory. None at all give an empty model.</summary>
        /// <exception cref="LoadException">They have errors.</exception>
        public static Model Load(
            Registry registry, IEnumerable<Source> sources, LoadFlags flags = LoadFlags.None)
        {
            Source[] given = Required(sources, nameof(sources)).ToArray();
            using (Scratch scratch = Scratch.Open())
            {
                var items = (deem_source*)scratch.Allocate(given.Length, sizeof(deem_source));
                for (int i = 0; i < given.Length; i++) items[i] = ToNative(given[i], scratch);
                var desc = new deem_load_desc { sources = items, source_count = (uint)given.Length };
                return Load(registry, flags, desc);
            }
        }

        /// <summary>Loads what <see cref="Pack"/> or <c>deem pack</c> has written. Messages about the
        /// file as a whole call it <paramref name="name"/>.</summary>
        /// <exception cref="LoadException">It is damaged, or does not fit the registry.</exception>
        public static Model LoadPacked(
            Registry registry, ReadOnlySpan<byte> packed, LoadFlags flags = LoadFlags.None, string name = "packed")
        {
            using (Scratch scratch = Scratch.Open())
            {
                fixed (byte* bytes = &MemoryMarshal.GetReference(packed))
                {
                    var source = new deem_source
                    {
                        path = scratch.Text(Required(name, nameof(name)) + ".deem"),
                        text = packed.IsEmpty ? scratch.Text("") : bytes,
                        length = (UIntPtr)packed.Length,
                    };
                    return Load(registry, flags, new deem_load_desc { sources = &source, source_count = 1 });
                }
            }
        }

        /// <summary>Checks a project as a load does, and gives it as one file, which loads without a
        /// parser. The file holds nothing of the registry, and is bound anew by each load.</summary>
        /// <exception cref="LoadException">It cannot be read, or has errors.</exception>
        public static byte[] Pack(
            Registry registry,
            string path,
            out Diagnostics warnings,
            PackFlags packFlags = PackFlags.None,
            LoadFlags flags = LoadFlags.None,
            IFileSystem files = null)
        {
            var stream = new MemoryStream();
            IntPtr findings = IntPtr.Zero;
            using (Scratch scratch = Scratch.Open())
            using (var storage = new Anchor(files))
            using (var output = new Anchor(stream))
            using (var loan = new Loan(registry))
            using (var visit = new Visit(new Model(registry)))
            {
                deem_file_system system = StorageCallbacks.FileSystem(storage);
                var desc = new deem_load_desc
                {
                    size = (uint)sizeof(deem_load_desc),
                    flags = (uint)flags,
                    path = scratch.Text(Required(path, nameof(path))),
                    file_system = files == null ? null : &system,
                };
                try
                {
                    Status status = Api.deem_project_pack(
                        loan.Handle, &desc, (uint)packFlags, StorageCallbacks.Write, output.User, &findings);
                    visit.Rethrow();
                    warnings = new Diagnostics(findings);
                    return status == Status.Ok ? stream.ToArray() : throw new LoadException(status, warnings);
                }
                finally
                {
                    Api.deem_diagnostics_destroy(findings);
                }
            }
        }

        /// <summary>One of its tables.</summary>
        public Table GetTable(Name table) => new Table(this, table);

        internal override void Free() => Api.deem_model_release(Pointer);

        // Unlike other text it may hold a NUL, which the loader reports with its place.
        static deem_source ToNative(Source source, Scratch scratch)
        {
            int length = Encoding.UTF8.GetByteCount(source.Text);
            return new deem_source
            {
                path = scratch.Text(source.Path),
                text = Utf8.Encode(source.Text, (byte*)scratch.Allocate(length + 1, 1), length + 1),
                length = (UIntPtr)length,
            };
        }

        static Model Load(Registry registry, LoadFlags flags, deem_load_desc desc)
        {
            desc.size = (uint)sizeof(deem_load_desc);
            desc.flags = (uint)flags;
            var model = new Model(registry);
            IntPtr loaded = IntPtr.Zero, findings = IntPtr.Zero;
            try
            {
                using (var loan = new Loan(registry))
                using (var visit = new Visit(model))
                {
                    Status status = Api.deem_model_load(loan.Handle, &desc, &loaded, &findings);
                    visit.Rethrow();
                    model.Diagnostics = new Diagnostics(findings);
                    if (status != Status.Ok) throw new LoadException(status, model.Diagnostics);
                }
                model.Pointer = loaded;
                return model;
            }
            finally
            {
                Api.deem_diagnostics_destroy(findings);
                if (model.Pointer == IntPtr.Zero) Api.deem_model_release(loaded);
            }
        }
    }
}

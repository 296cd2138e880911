using System;
using System.IO;
using Deem.Native;

namespace Deem
{
    /// <summary>What to record, and where to. Zero or null selects each default.</summary>
    public sealed class RecorderOptions
    {
        /// <summary>Chooses every agent, present and future.</summary>
        public bool AllAgents { get; set; }

        /// <summary>Also records every decision that changes nothing, not only an agent's first
        /// since the last map.</summary>
        public bool AllDecisions { get; set; }

        /// <summary>Bytes for the latest records; default 16 MiB, at least 64 KiB.</summary>
        public int Memory { get; set; }

        /// <summary>The most bystanders on a map, the nearest first; default 100.</summary>
        public int MapEntities { get; set; }

        /// <summary>Seconds between two maps; default 0.2.</summary>
        public double MapEvery { get; set; }

        /// <summary>A file that gets the whole recording, at the end of each tick.</summary>
        public string Path { get; set; }

        /// <summary>A stream that gets it, in place of a file.</summary>
        public Stream Stream { get; set; }
    }

    /// <summary>Records what agents decide and why, for <c>deem trace</c> and the studio to open.
    /// Disposing it ends the stream, and throws the recording's first failure, such as a full
    /// disk.</summary>
    public sealed unsafe class Recorder : NativeObject
    {
        readonly World world;

        /// <summary>Starts recording a world, between two ticks.</summary>
        public Recorder(World world, RecorderOptions options = null)
        {
            this.world = Required(world, nameof(world));
            options = options ?? new RecorderOptions();
            using (Scratch scratch = Scratch.Open())
            using (Visit visit = world.Enter())
            {
                var desc = new deem_recorder_desc
                {
                    size = (uint)sizeof(deem_recorder_desc),
                    flags = (options.AllAgents ? (uint)RecordFlags.AllAgents : 0u) |
                            (options.AllDecisions ? (uint)RecordFlags.AllDecisions : 0u),
                    memory = Unsigned(options.Memory, nameof(options.Memory)),
                    map_entities = Unsigned(options.MapEntities, nameof(options.MapEntities)),
                    map_every = options.MapEvery,
                    path = scratch.Text(options.Path),
                };
                if (options.Stream != null)
                {
                    desc.write = StorageCallbacks.Write;
                    desc.user = world.Keep(options.Stream); // ticks write even if this is dropped
                }
                IntPtr recorder;
                Status status = Api.deem_recorder_create(world.Handle, &desc, &recorder);
                Pointer = recorder;
                try
                {
                    visit.Rethrow();
                }
                catch
                {
                    Api.deem_recorder_destroy(recorder);
                    throw;
                }
                DeemException.Check(status);
            }
        }

        internal override bool IsInUse => base.IsInUse || world.IsInUse;

        /// <summary>Starts or stops recording one agent's decisions.</summary>
        public void Choose(Entity agent, bool isChosen = true) =>
            DeemException.Check(Api.deem_recorder_choose(Handle, agent.Handle, isChosen ? 1u : 0u));

        /// <summary>The same for every agent of this label or type, present and future.</summary>
        public void Choose(Name name, bool isChosen = true) =>
            DeemException.Check(Api.deem_recorder_choose_name(Handle, name.Handle, isChosen ? 1u : 0u));

        /// <summary>Writes the records that are in memory as a trace file.</summary>
        public void Save(Stream stream)
        {
            using (var anchor = new Anchor(Required(stream, nameof(stream))))
            using (var visit = new Visit(this))
            {
                visit.Check(Api.deem_recorder_save(Handle, StorageCallbacks.Write, anchor.User));
            }
        }

        internal override void Free()
        {
            using (var visit = new Visit(this)) visit.Check(Api.deem_recorder_destroy(Pointer));
        }
    }
}

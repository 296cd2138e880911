using System;
using Deem.Native;

namespace Deem
{
    /// <summary>How a studio runs. Zero or null selects each default.</summary>
    public sealed class StudioOptions
    {
        /// <summary>Default: any that is free.</summary>
        public int Port { get; set; }

        /// <summary>The file or folder of the world's definitions. With it, the page can edit them,
        /// and the studio reloads the world whenever they change.</summary>
        public string Path { get; set; }

        /// <summary>What they bind to. Polling throws once it is disposed.</summary>
        public Registry Registry { get; set; }

        /// <summary>As the game loads with.</summary>
        public LoadFlags LoadFlags { get; set; }

        /// <summary>In bytes; default 16 MiB, at least 64 KiB.</summary>
        public int TimelineMemory { get; set; }
    }

    /// <summary>A page in the browser that shows why agents do what they do, and tunes them as they
    /// run. It listens to this machine alone, starts no thread, and needs the deem-studio library.</summary>
    public sealed unsafe class Studio : NativeObject
    {
        readonly Registry registry;
        World polled;

        /// <summary>Starts listening.</summary>
        public Studio(StudioOptions options = null)
        {
            options = options ?? new StudioOptions();
            registry = options.Registry;
            using (Scratch scratch = Scratch.Open())
            using (var loan = new Loan(registry))
            {
                var desc = new deem_studio_desc
                {
                    size = (uint)sizeof(deem_studio_desc),
                    port = Unsigned(options.Port, nameof(options.Port)),
                    load_flags = (uint)options.LoadFlags,
                    timeline_memory = Unsigned(options.TimelineMemory, nameof(options.TimelineMemory)),
                    path = scratch.Text(options.Path),
                    registry = loan.Handle,
                };
                IntPtr studio;
                DeemException.Check(Api.deem_studio_create(&desc, &studio));
                Pointer = studio;
            }
        }

        /// <summary>What to open in a browser. It holds a secret that every request needs.</summary>
        public string Address => Utf8.Intern(Api.deem_studio_address(Handle));

        internal override bool IsInUse => base.IsInUse || (polled?.IsInUse ?? false);

        /// <summary>Answers the requests that have arrived. Call it every frame between two ticks,
        /// also while the game is paused. The world may be null, or another than last time.</summary>
        public void Poll(World world)
        {
            if (IsInUse) throw new DeemException(Status.Busy);
            IntPtr handle = world?.Handle ?? IntPtr.Zero;
            using (new Loan(registry))
            using (new Visit(this))
            using (var visit = new Visit((NativeObject)world ?? this))
            {
                polled = world;
                world?.Retain(registry);
                Status status = Api.deem_studio_poll(Handle, handle);
                visit.Rethrow();
                DeemException.Check(status);
            }
        }

        /// <summary>Lets the page pause, step and hasten the game. Call it once a frame, and advance
        /// by what it gives in place of <paramref name="seconds"/>: 0 while paused.</summary>
        public double Pace(double seconds) => Api.deem_studio_pace(Handle, seconds);

        internal override void Free() => Api.deem_studio_destroy(Pointer);
    }
}

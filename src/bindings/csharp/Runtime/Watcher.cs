using System;
using Deem.Native;

namespace Deem
{
    /// <summary>Notices that a project's files were saved. It starts no thread. Make it before the
    /// first load, so that no save falls between the two.</summary>
    public sealed unsafe class Watcher : NativeObject
    {
        /// <summary>Watches a file or a folder, which need not exist yet.</summary>
        /// <param name="path">Where the project is.</param>
        /// <param name="settle">Seconds that files must rest before a change is told; default 0.1.</param>
        /// <param name="filesPerSecond">The most it looks at while nothing changes; default 3000.</param>
        public Watcher(string path, double settle = 0, int filesPerSecond = 0)
        {
            using (Scratch scratch = Scratch.Open())
            {
                var desc = new deem_watcher_desc
                {
                    size = (uint)sizeof(deem_watcher_desc),
                    path = scratch.Text(Required(path, nameof(path))),
                    settle = settle,
                    files_per_second = Unsigned(filesPerSecond, nameof(filesPerSecond)),
                };
                IntPtr watcher;
                DeemException.Check(Api.deem_watcher_create(&desc, &watcher));
                Pointer = watcher;
            }
        }

        /// <summary>Call it every frame, with the real seconds since the last call. True once after
        /// files were saved, added, removed or renamed, and have come to rest.</summary>
        public bool Poll(double elapsed)
        {
            uint changed;
            DeemException.Check(Api.deem_watcher_poll(Handle, elapsed, &changed));
            return changed != 0;
        }

        internal override void Free() => Api.deem_watcher_destroy(Pointer);
    }
}

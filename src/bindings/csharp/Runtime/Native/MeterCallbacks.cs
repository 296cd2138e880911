using System;
using System.Collections.Generic;

namespace Deem.Native
{
    /// <summary>What C calls to tell of memory, and to open and close zones.</summary>
    static unsafe class MeterCallbacks
    {
        /// <summary>Its <c>user</c> leads to a list of <see cref="MemoryUse"/>.</summary>
        public static readonly IntPtr Tell = Pointers.To<deem_memory_fn>(OnUse);

        static readonly IntPtr begin = Pointers.To<deem_profiler_begin_fn>(OnBegin);
        static readonly IntPtr end = Pointers.To<deem_profiler_end_fn>(OnEnd);

        /// <summary><paramref name="user"/> leads to the world.</summary>
        public static deem_profiler ProfilerFor(void* user) =>
            new deem_profiler { size = (uint)sizeof(deem_profiler), begin = begin, end = end, user = user };

        [MonoPInvokeCallback(typeof(deem_memory_fn))]
        static void OnUse(void* user, deem_memory_use* use)
        {
            try
            {
                Anchor.TargetOf<List<MemoryUse>>(user).Add(new MemoryUse(use));
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
        }

        [MonoPInvokeCallback(typeof(deem_profiler_begin_fn))]
        static void* OnBegin(void* user, byte* name, byte* detail)
        {
            World world = Anchor.TargetOf<World>(user);
            try
            {
                return (void*)world.Profiler.Begin(Utf8.Intern(name), Utf8.Intern(detail));
            }
            catch (Exception failure)
            {
                Visit.Report(world, failure);
                return null;
            }
        }

        [MonoPInvokeCallback(typeof(deem_profiler_end_fn))]
        static void OnEnd(void* user, void* token)
        {
            World world = Anchor.TargetOf<World>(user);
            try
            {
                world.Profiler.End((IntPtr)token);
            }
            catch (Exception failure)
            {
                Visit.Report(world, failure);
            }
        }
    }
}

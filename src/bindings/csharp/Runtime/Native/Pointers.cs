using System;
using System.Collections.Concurrent;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    /// <summary>Turns static methods into function pointers for C, and C's into delegates.</summary>
    static class Pointers
    {
        // A pointer dies with its delegate.
        static readonly ConcurrentQueue<object> given = new ConcurrentQueue<object>();
        static readonly ConcurrentDictionary<long, object> taken =
            new ConcurrentDictionary<long, object>();

        public static IntPtr To<T>(T callback) where T : class
        {
            given.Enqueue(callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }

        public static T From<T>(IntPtr function) where T : class
        {
            if (taken.TryGetValue((long)function, out object known) && known is T fitting) return fitting;
            T made = Marshal.GetDelegateForFunctionPointer<T>(function);
            taken[(long)function] = made;
            return made;
        }
    }
}

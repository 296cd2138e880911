using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    /// <summary>A <c>user</c> pointer that leads a static callback to an object. It holds for as
    /// long as the anchor is reachable, so whoever may cause the callback keeps it.</summary>
    sealed unsafe class Anchor : IDisposable
    {
        readonly object target;
        GCHandle handle;

        public Anchor(object target)
        {
            this.target = target;
            // IL2CPP refuses the kind of weak handle that outlasts a finalizer.
            handle = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        ~Anchor() => Dispose();

        public void* User => (void*)GCHandle.ToIntPtr(handle);

        public static T TargetOf<T>(void* user) where T : class =>
            (T)((Anchor)GCHandle.FromIntPtr((IntPtr)user).Target).target;

        public void Dispose()
        {
            if (handle.IsAllocated) handle.Free();
            GC.SuppressFinalize(this);
        }
    }
}

using System;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>Owns memory of the C library, which only <see cref="Dispose"/> frees. Any later use
    /// throws <see cref="ObjectDisposedException"/>. Objects may be disposed in any order.</summary>
    public abstract class NativeObject : IDisposable
    {
        internal IntPtr Pointer;
        internal int Users; // the visits and loans in progress
        internal int Visitor; // the thread of those visits
        internal Exception Failure;

        readonly List<Anchor> anchors = new List<Anchor>();
        bool isDisposed;

        internal NativeObject()
        {
        }

        /// <summary>Whether it has been disposed.</summary>
        public bool IsDisposed => isDisposed;

        internal IntPtr Handle =>
            isDisposed ? throw new ObjectDisposedException(GetType().Name) : Pointer;

        internal virtual bool IsInUse => Users > 0;

        /// <summary>Frees it; a second call does nothing.</summary>
        /// <exception cref="InvalidOperationException">A call that uses it has not returned.</exception>
        public void Dispose()
        {
            if (isDisposed) return;
            if (IsInUse)
            {
                throw new InvalidOperationException($"This {GetType().Name} is in use by a call.");
            }
            try
            {
                Free();
            }
            finally
            {
                isDisposed = true;
            }
        }

        internal abstract void Free();

        internal virtual string Explain(Status status) => null;

        /// <summary>Gives a <c>user</c> pointer that holds while this object is reachable.</summary>
        internal unsafe void* Keep(object target)
        {
            var anchor = new Anchor(target);
            anchors.Add(anchor);
            return anchor.User;
        }

        internal static T Required<T>(T argument, string name) where T : class =>
            argument ?? throw new ArgumentNullException(name);

        internal static uint Unsigned(int number, string name) =>
            number >= 0 ? (uint)number : throw new ArgumentOutOfRangeException(name);
    }
}

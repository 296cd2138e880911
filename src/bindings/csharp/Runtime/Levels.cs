using System;
using Deem.Native;

namespace Deem
{
    /// <summary>The code that builds levels and answers questions about them.</summary>
    public sealed class Levels
    {
        Levels(IntPtr handle) => Handle = handle;

        /// <summary>That of the deem-navigation library, which must be beside deem.</summary>
        public static Levels Navigation => new Levels(Api.deem_navigation_levels());

        internal IntPtr Handle { get; }
    }
}

// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem
{
    /// <summary><c>DEEM_PACK_*</c>: The <c>flags</c> of deem_project_pack.</summary>
    [Flags]
    public enum PackFlags : uint
    {
        /// <summary>No flag.</summary>
        None = 0,

        /// <summary><c>DEEM_PACK_STRIP</c>: Leaves out paths, lines, columns, each <c>doc</c>,
        /// tests and the linter's settings.</summary>
        Strip = 1,
    }
}

namespace Deem.Native
{
    static unsafe partial class Api
    {
        [DllImport(Library.Core, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status deem_project_pack(
            IntPtr registry, deem_load_desc* desc, uint flags, IntPtr write, void* user, IntPtr* diagnostics);
    }
}

// Written by src/bindings/generate.py from the C headers. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace Deem.Native
{
    static unsafe partial class Api
    {
        [DllImport(Library.Navigation, CallingConvention = CallingConvention.Cdecl)]
        public static extern IntPtr deem_navigation_levels();
    }
}

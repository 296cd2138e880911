using System;

namespace Deem.Native
{
    /// <summary>The names under which the runtime finds the C libraries.</summary>
    static class Library
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These players have the library linked in.
        public const string Core = "__Internal";
#else
        public const string Core = "deem";
#endif

        // Never linked in, or no game could be built without them.
        public const string Navigation = "deem-navigation";
        public const string Studio = "deem-studio";
    }

    /// <summary>Marks what C calls. IL2CPP and Mono know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }
}

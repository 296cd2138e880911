using System;

namespace Deem
{
    /// <summary>Marks a function for <see cref="Registry.AddAll(object)"/>, and keeps Unity from
    /// stripping it.</summary>
    [AttributeUsage(AttributeTargets.Method, Inherited = false)]
    public abstract class DeemAttribute :
#if UNITY_5_3_OR_NEWER
        UnityEngine.Scripting.PreserveAttribute
#else
        Attribute
#endif
    {
        internal DeemAttribute(string name) => Name = name;

        /// <summary>Its name in definitions; by default, the function's in snake_case.</summary>
        public string Name { get; }
    }

    /// <summary>A method: a <see cref="Callback{TResult}"/> with up to two more parameters, or a
    /// <see cref="BatchCallback{TResult}"/>.</summary>
    public sealed class DeemMethodAttribute : DeemAttribute
    {
        /// <summary>Takes the name in definitions.</summary>
        public DeemMethodAttribute(string name = null) : base(name)
        {
        }

        /// <inheritdoc cref="MethodOptions.Doc"/>
        public string Doc { get; set; }

        /// <inheritdoc cref="MethodOptions.Flags"/>
        public MethodFlags Flags { get; set; }

        /// <inheritdoc cref="MethodOptions.Reads"/>
        public string[] Reads { get; set; }

        /// <inheritdoc cref="MethodOptions.Params"/>
        public DataType[] Params { get; set; }
    }

    /// <summary>A handler: it takes a <see cref="Call"/> and up to two more parameters, and returns
    /// a <see cref="Progress"/>.</summary>
    public sealed class DeemHandlerAttribute : DeemAttribute
    {
        /// <summary>Takes the name in definitions.</summary>
        public DeemHandlerAttribute(string name = null) : base(name)
        {
        }

        /// <inheritdoc cref="HandlerOptions.Doc"/>
        public string Doc { get; set; }

        /// <inheritdoc cref="HandlerOptions.Params"/>
        public DataType[] Params { get; set; }

        /// <inheritdoc cref="HandlerOptions.State"/>
        public Type State { get; set; }
    }

    /// <summary>Runs in the first tick of a call, in place of the handler of the same object. It
    /// takes the handler's parameters, or only the <see cref="Call"/>.</summary>
    public sealed class DeemStartAttribute : DeemAttribute
    {
        /// <summary>Takes the handler's name.</summary>
        public DeemStartAttribute(string handler) : base(handler)
        {
        }
    }

    /// <summary>The <see cref="StopCallback"/> of a handler of the same object.</summary>
    public sealed class DeemStopAttribute : DeemAttribute
    {
        /// <summary>Takes the handler's name.</summary>
        public DeemStopAttribute(string handler) : base(handler)
        {
        }
    }

    /// <summary>A <see cref="Heuristic"/>.</summary>
    public sealed class DeemHeuristicAttribute : DeemAttribute
    {
        /// <summary>Takes the name in definitions.</summary>
        public DeemHeuristicAttribute(string name = null) : base(name)
        {
        }

        /// <summary>Whether it may run on any thread, several at once.</summary>
        public bool IsThreadSafe { get; set; }
    }
}

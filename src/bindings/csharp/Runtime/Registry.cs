using System;
using System.Runtime.InteropServices;
using Deem.Native;

namespace Deem
{
    /// <summary>The details of a method, all optional.</summary>
    public sealed class MethodOptions
    {
        /// <summary>What it tells, for the tools to show.</summary>
        public string Doc { get; set; }

        /// <summary>Whether it is thread-safe, and whether it ignores the target.</summary>
        public MethodFlags Flags { get; set; }

        /// <summary>The variables whose imagined values it sees while an agent plans. A batch can have none.</summary>
        public string[] Reads { get; set; }

        /// <summary>For a callback that reads <see cref="Call.Args"/>: their types.</summary>
        public DataType[] Params { get; set; }
    }

    /// <summary>The details of a handler, all optional.</summary>
    public sealed class HandlerOptions
    {
        /// <summary>What it does, for the tools to show.</summary>
        public string Doc { get; set; }

        /// <summary>For a callback that reads <see cref="Call.Args"/>: their types.</summary>
        public DataType[] Params { get; set; }

        /// <summary>A number or a struct without references, for <see cref="Call.State{T}"/>.</summary>
        public Type State { get; set; }

        /// <summary>Runs in a call's first tick, in place of the handler itself.</summary>
        public Callback<Progress> Start { get; set; }

        /// <summary>Runs exactly once, however a call ends.</summary>
        public StopCallback Stop { get; set; }
    }

    /// <summary>The game's functions, by the names that definitions use. Parameters and results are
    /// bool, int, float, <see cref="Vec3"/>, <see cref="Entity"/> or string. Models keep what they
    /// bound, so it may be disposed after the last load.</summary>
    public sealed unsafe partial class Registry : NativeObject
    {
        /// <summary>Makes an empty one. <paramref name="log"/> is told what goes wrong in the worlds
        /// made from it, on the thread that ticks them.</summary>
        public Registry(Action<Severity, string> log = null) : this(log, IntPtr.Zero)
        {
        }

        /// <summary>Makes an empty one whose worlds can use <c>levels</c>. It needs the native library
        /// deem-navigation.</summary>
        public static Registry WithLevels(Action<Severity, string> log = null) =>
            new Registry(log, Api.deem_navigation_levels());

        Registry(Action<Severity, string> log, IntPtr levels)
        {
            var desc = new deem_registry_desc { size = (uint)sizeof(deem_registry_desc), levels = levels };
            if (log != null)
            {
                desc.log = RegistryCallbacks.Log;
                desc.log_user = Keep(log);
            }
            IntPtr registry;
            DeemException.Check(Api.deem_registry_create(&desc, &registry));
            Pointer = registry;
        }

        /// <summary>The C library's version, such as "1.2.0".</summary>
        public static string LibraryVersion => Utf8.Decode(Api.deem_version());

        /// <summary>Registers an input for expressions and considerations. A method must not change
        /// the world, and may be skipped or called again for the same arguments.</summary>
        public void AddMethod<TResult>(
            string name, Callback<TResult> method, MethodOptions options = null) =>
            AddMethod(name, Routine.Of(method), options);

        /// <summary>Registers a method with one parameter.</summary>
        public void AddMethod<T1, TResult>(
            string name, Callback<T1, TResult> method, MethodOptions options = null) =>
            AddMethod(name, Routine.Of(method), options);

        /// <summary>Registers a method with two parameters.</summary>
        public void AddMethod<T1, T2, TResult>(
            string name, Callback<T1, T2, TResult> method, MethodOptions options = null) =>
            AddMethod(name, Routine.Of(method), options);

        /// <summary>Registers a method of bool, int or float that answers a crowd at once.</summary>
        public void AddBatchMethod<TResult>(
            string name, BatchCallback<TResult> method, MethodOptions options = null)
            where TResult : struct
        {
            Required(method, nameof(method));
            DataType returns = Conversion<TResult>.Find().Type;
            if (returns != DataType.Bool && returns != DataType.Int && returns != DataType.Float)
            {
                throw new ArgumentException("A batch gives bools, ints or floats.");
            }
            RegistryCallbacks.BatchBody body = (batch, results) =>
            {
                method(batch, new Span<TResult>(results, batch.Count));
                if (returns != DataType.Bool) return;
                // C's bools are four bytes wide, so they are spread from the end.
                for (int i = batch.Count - 1; i >= 0; i--) ((int*)results)[i] = ((byte*)results)[i];
            };
            var desc = new deem_method_desc { returns = returns, call_batch = RegistryCallbacks.Batch };
            AddMethod(name, desc, body, options?.Params, options);
        }

        /// <summary>Registers something the game does over time, for a <c>call:</c> step. It runs in
        /// each tick until it succeeds or fails, and may write variables, spawn and despawn.</summary>
        public void AddHandler(string name, Callback<Progress> handler, HandlerOptions options = null) =>
            AddHandler(name, Routine.Of(handler), options);

        /// <summary>Registers a handler with one parameter.</summary>
        public void AddHandler<T1>(
            string name, Callback<T1, Progress> handler, HandlerOptions options = null) =>
            AddHandler(name, Routine.Of(handler), options);

        /// <summary>Registers a handler with two parameters.</summary>
        public void AddHandler<T1, T2>(
            string name, Callback<T1, T2, Progress> handler, HandlerOptions options = null) =>
            AddHandler(name, Routine.Of(handler), options);

        /// <summary>Registers a handler without a callback: each call raises
        /// <see cref="EventKind.Call"/>, and lasts until <see cref="World.Complete"/>.</summary>
        public void AddPolledHandler(string name, HandlerOptions options = null)
        {
            if (options?.Start != null) throw new ArgumentException("A polled handler has no Start.");
            AddHandler(name, (Routine)null, options);
        }

        /// <summary>Registers a function that <c>planner: {heuristic: NAME}</c> can name.</summary>
        public void AddHeuristic(string name, Heuristic heuristic, bool isThreadSafe = false)
        {
            using (Scratch scratch = Scratch.Open())
            {
                var desc = new deem_heuristic_desc
                {
                    size = (uint)sizeof(deem_heuristic_desc),
                    flags = (uint)(isThreadSafe ? MethodFlags.ThreadSafe : MethodFlags.None),
                    name = scratch.Text(Required(name, nameof(name))),
                    estimate = RegistryCallbacks.Estimate,
                    user = Keep(Required(heuristic, nameof(heuristic))),
                };
                DeemException.Check(Api.deem_registry_add_heuristic(IdleHandle, &desc), name);
            }
        }

        /// <summary>A definition file that declares the methods and handlers, with which the tools
        /// check a project without the game.</summary>
        public string ToYaml() =>
            Utf8.Format((buffer, capacity) => Api.deem_registry_format(Handle, buffer, capacity));

        internal override void Free() => Api.deem_registry_destroy(Pointer);

        IntPtr IdleHandle =>
            IsInUse ? throw new DeemException(Status.Busy, "a load is using the registry") : Handle;

        internal void AddMethod(string name, Routine routine, MethodOptions options)
        {
            if (routine.Returns == Conversion.OfProgress) throw Conversion.Unknown(typeof(Progress));
            var desc = new deem_method_desc { returns = routine.Returns, call = RegistryCallbacks.Method };
            AddMethod(name, desc, routine, routine.Parameters(options?.Params), options);
        }

        void AddMethod(
            string name, deem_method_desc desc, object body, DataType[] parameters, MethodOptions options)
        {
            using (Scratch scratch = Scratch.Open())
            {
                desc.size = (uint)sizeof(deem_method_desc);
                desc.flags = (uint)(options?.Flags ?? MethodFlags.None);
                desc.name = scratch.Text(Required(name, nameof(name)));
                desc.doc = scratch.Text(options?.Doc);
                desc.@params = scratch.Types(parameters, out desc.param_count);
                desc.reads = scratch.Texts(options?.Reads, out desc.read_count);
                desc.user = Keep(body);
                DeemException.Check(Api.deem_registry_add_method(IdleHandle, &desc), name);
            }
        }

        void AddHandler(string name, Routine update, HandlerOptions options)
        {
            var handler = new RegistryCallbacks.Handler { Update = update, Stop = options?.Stop };
            if (options?.Start != null) handler.Start = Routine.Of(options.Start);
            AddHandler(name, handler, options);
        }

        internal void AddHandler(string name, RegistryCallbacks.Handler handler, HandlerOptions options)
        {
            handler.StateSize = options?.State == null ? 0 : SizeOfState(options.State);
            DataType[] parameters = handler.Update?.Parameters(options?.Params) ?? options?.Params;
            if (handler.Start != null && !handler.Start.Accepts(parameters))
            {
                throw new ArgumentException("A start takes its handler's parameters, or none.");
            }
            using (Scratch scratch = Scratch.Open())
            {
                var desc = new deem_handler_desc
                {
                    size = (uint)sizeof(deem_handler_desc),
                    state_size = (uint)handler.StateSize,
                    name = scratch.Text(Required(name, nameof(name))),
                    doc = scratch.Text(options?.Doc),
                    start = handler.Start == null ? IntPtr.Zero : RegistryCallbacks.Start,
                    update = handler.Update == null ? IntPtr.Zero : RegistryCallbacks.Update,
                    stop = handler.Stop == null ? IntPtr.Zero : RegistryCallbacks.Stop,
                    user = Keep(handler),
                };
                desc.@params = scratch.Types(parameters, out desc.param_count);
                DeemException.Check(Api.deem_registry_add_handler(IdleHandle, &desc), name);
            }
        }

        internal static int SizeOfState(Type state)
        {
            if (HoldsReferences(state))
            {
                throw new ArgumentException($"State is saved as bytes, which {state.Name} cannot be.");
            }
            return Marshal.SizeOf(state.IsEnum ? Enum.GetUnderlyingType(state) : state);
        }

        static bool HoldsReferences(Type type) =>
            !type.IsPrimitive && (!type.IsValueType || Array.Exists(
                type.GetFields(InstanceMembers), field => HoldsReferences(field.FieldType)));
    }
}

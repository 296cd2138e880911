using System;
using System.Linq;
using System.Reflection;
using Deem.Native;

namespace Deem.Hosting
{
    /// <summary>One method, handler or heuristic of the definitions, which several scripts may have.</summary>
    sealed class ScriptFunction
    {
        public readonly string Name, Place;
        public readonly int Index;

        readonly DeemAttribute mark;
        readonly Type results; // of a batch
        readonly DataType returns;
        readonly DataType[] parameters = { };
        string[] reads;
        MethodFlags flags;
        Type state;

        /// <exception cref="ArgumentException">The function does not fit its mark.</exception>
        public ScriptFunction(Registry.Marked marked, int index)
        {
            Name = marked.Name;
            Place = PlaceOf(marked);
            Index = index;
            mark = marked.Mark;
            MethodInfo method = marked.Member.Method;
            if (mark is DeemHandlerAttribute handler)
            {
                if (method.ReturnType != typeof(Progress)) throw new ArgumentException("A handler returns a Progress.");
                parameters = ParametersOf(method, handler.Params);
                state = handler.State;
                SizeOf(state); // which refuses one that holds references
            }
            else if (mark is DeemMethodAttribute input)
            {
                if (marked.Member.ParameterType(0) == typeof(Batch)) results = marked.Member.ParameterType(1);
                returns = results == null ? TypeOf(method.ReturnType) : BatchTypeOf(results);
                parameters = results == null ? ParametersOf(method, input.Params) : input.Params ?? parameters;
                reads = input.Reads;
                // A script is looked for on its object, which only the main thread may do.
                flags = input.Flags & ~MethodFlags.ThreadSafe;
            }
            else if (!Fits(marked.Member, typeof(Name), typeof(float)))
            {
                throw new ArgumentException("A heuristic takes a Call and a Name, and returns a float.");
            }
        }

        public static string PlaceOf(Registry.Marked marked) =>
            $"{marked.Member.Method.DeclaringType.Name}.{marked.Member.Method.Name}";

        /// <summary>Throws unless a start or a stop fits its handler.</summary>
        public static void CheckPart(Registry.Marked part, Registry.Marked handler)
        {
            MethodInfo method = part.Member.Method;
            if (handler == null) throw new ArgumentException($"The script has no handler `{part.Name}`.");
            if (part.Mark is DeemStopAttribute)
            {
                if (Fits(part.Member, typeof(Reason), typeof(void))) return;
                throw new ArgumentException("A stop takes a Call and a Reason.");
            }
            DataType[] own = ParametersOf(method, null);
            bool fits = own.Length == 0 || own.SequenceEqual(new ScriptFunction(handler, 0).parameters);
            if (!fits || method.ReturnType != typeof(Progress))
            {
                throw new ArgumentException("A start takes its handler's parameters, or none, and returns a Progress.");
            }
        }

        public bool Is(Registry.Marked marked) => marked.Name == Name && marked.Mark.GetType() == mark.GetType();

        /// <summary>Makes room for another script's function of the same name.</summary>
        public void Merge(ScriptFunction other)
        {
            CheckAlike(other);
            if (other.reads != null) reads = other.reads.Union(reads ?? other.reads).ToArray();
            flags &= other.flags;
            if (SizeOf(other.state) > SizeOf(state)) state = other.state;
        }

        public void AddTo(Registry registry, Dispatcher dispatcher)
        {
            if (mark is DeemHandlerAttribute handler) AddHandler(registry, dispatcher, handler.Doc);
            else if (mark is DeemMethodAttribute method) AddMethod(registry, dispatcher, method.Doc);
            else registry.AddHeuristic(Name, (call, goal) => dispatcher.Estimate(this, call, goal));
        }

        /// <summary>What to call for one script: a routine, a heuristic or a batch.</summary>
        /// <exception cref="ArgumentException">It is one that could not be merged.</exception>
        public object Bind(Registry.Marked marked, object script)
        {
            CheckAlike(new ScriptFunction(marked, Index));
            var member = new Member { Method = marked.Member.Method, Target = script };
            if (mark is DeemHeuristicAttribute) return member.As<Heuristic>();
            if (results == null) return Routine.Of(member);
            if (returns == DataType.Bool) return member.As<BatchCallback<bool>>();
            if (returns == DataType.Int) return member.As<BatchCallback<int>>();
            return member.As<BatchCallback<float>>();
        }

        void CheckAlike(ScriptFunction other)
        {
            if (other.returns != returns || other.results != results || !other.parameters.SequenceEqual(parameters))
            {
                throw new ArgumentException($"{Place} is `{Name}` too, and takes or returns other types.");
            }
        }

        void AddHandler(Registry registry, Dispatcher dispatcher, string doc)
        {
            var parts = new RegistryCallbacks.Handler
            {
                Start = new Routine(call => (int)dispatcher.Start(this, call), Conversion.OfProgress),
                Update = new Routine(call => (int)dispatcher.Update(this, call), Conversion.OfProgress),
                Stop = (call, reason) => dispatcher.Stop(this, call, reason),
            };
            registry.AddHandler(Name, parts, new HandlerOptions { Doc = doc, Params = parameters, State = state });
        }

        void AddMethod(Registry registry, Dispatcher dispatcher, string doc)
        {
            var options = new MethodOptions { Doc = doc, Params = parameters, Reads = reads, Flags = flags };
            Value zero = ZeroOf(returns);
            var single = new Routine(call => dispatcher.Ask(this, call, zero), returns);
            if (results == null) registry.AddMethod(Name, single, options);
            else if (returns == DataType.Bool) AddBatch<bool>(registry, dispatcher, options);
            else if (returns == DataType.Int) AddBatch<int>(registry, dispatcher, options);
            else AddBatch<float>(registry, dispatcher, options);
        }

        void AddBatch<T>(Registry registry, Dispatcher dispatcher, MethodOptions options) where T : struct =>
            registry.AddBatchMethod<T>(
                Name, (batch, items) => ((BatchCallback<T>)dispatcher.BatchOf(this))?.Invoke(batch, items), options);

        static DataType[] ParametersOf(MethodInfo method, DataType[] declared)
        {
            ParameterInfo[] all = method.GetParameters();
            if (all.Length == 0 || all[0].ParameterType != typeof(Call))
            {
                throw new ArgumentException("It must take a Call first.");
            }
            if (all.Length > 3) throw new ArgumentException("For over two parameters, use Params and Call.Args.");
            if (all.Length > 1 && declared != null) throw new ArgumentException("Give parameters or Params, not both.");
            var types = new DataType[all.Length - 1];
            for (int i = 0; i < types.Length; i++) types[i] = TypeOf(all[i + 1].ParameterType);
            return declared ?? types;
        }

        static int SizeOf(Type state) => state == null ? 0 : Registry.SizeOfState(state);

        static bool Fits(Member member, Type second, Type returns) =>
            member.ParameterType(0) == typeof(Call) && member.ParameterType(1) == second
            && member.ParameterType(2) == null && member.Method.ReturnType == returns;

        static DataType TypeOf(Type type)
        {
            if (type == typeof(bool)) return DataType.Bool;
            if (type == typeof(int)) return DataType.Int;
            if (type == typeof(float)) return DataType.Float;
            if (type == typeof(Vec3)) return DataType.Vec3;
            if (type == typeof(Entity)) return DataType.Entity;
            return type == typeof(string) ? DataType.String : throw Conversion.Unknown(type);
        }

        static DataType BatchTypeOf(Type results)
        {
            if (results == typeof(Span<bool>)) return DataType.Bool;
            if (results == typeof(Span<int>)) return DataType.Int;
            if (results == typeof(Span<float>)) return DataType.Float;
            throw new ArgumentException("A batch gives bools, ints or floats.");
        }

        static unsafe Value ZeroOf(DataType type)
        {
            var raw = new deem_value { type = type };
            return Value.FromNative(&raw);
        }
    }
}

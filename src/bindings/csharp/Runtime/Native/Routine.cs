using System;
using System.Linq;
using System.Reflection;

namespace Deem.Native
{
    /// <summary>A game's function, with its types erased so that one static callback runs any.</summary>
    sealed class Routine
    {
        public readonly Callback<Value> Run;
        public readonly DataType Returns;
        readonly DataType[] parameters;

        public Routine(Callback<Value> run, DataType returns, params DataType[] parameters)
        {
            Run = run;
            Returns = returns;
            this.parameters = parameters;
        }

        public bool Accepts(DataType[] given) =>
            parameters.Length == 0 || parameters.SequenceEqual(given);

        /// <summary>The types of its parameters, which are either its own or declared.</summary>
        public DataType[] Parameters(DataType[] declared)
        {
            if (declared == null) return parameters;
            if (parameters.Length > 0) throw new ArgumentException("Give parameters or Params, not both.");
            return declared;
        }

        public static Routine Of<R>(Callback<R> body)
        {
            NativeObject.Required(body, nameof(body));
            Conversion<R> result = Conversion<R>.Find();
            return new Routine(call => result.Wrap(body(call)), result.Type);
        }

        public static Routine Of<A, R>(Callback<A, R> body)
        {
            NativeObject.Required(body, nameof(body));
            Conversion<R> result = Conversion<R>.Find();
            Conversion<A> first = Conversion<A>.Find();
            return new Routine(
                call => result.Wrap(body(call, first.Unwrap(call.Args[0]))), result.Type, first.Type);
        }

        public static Routine Of<A, B, R>(Callback<A, B, R> body)
        {
            NativeObject.Required(body, nameof(body));
            Conversion<R> result = Conversion<R>.Find();
            Conversion<A> first = Conversion<A>.Find();
            Conversion<B> second = Conversion<B>.Find();
            return new Routine(
                call => result.Wrap(
                    body(call, first.Unwrap(call.Args[0]), second.Unwrap(call.Args[1]))),
                result.Type, first.Type, second.Type);
        }

        // A compiler that works ahead of time must see every instance of a generic method, so these
        // spell each choice of types out where MakeGenericMethod would do.

        public static Routine Of(Member member)
        {
            Type type = member.Method.ReturnType;
            if (type == typeof(Progress)) return Of<Progress>(member);
            if (type == typeof(bool)) return Of<bool>(member);
            if (type == typeof(int)) return Of<int>(member);
            if (type == typeof(float)) return Of<float>(member);
            if (type == typeof(Vec3)) return Of<Vec3>(member);
            if (type == typeof(Entity)) return Of<Entity>(member);
            if (type == typeof(string)) return Of<string>(member);
            throw Conversion.Unknown(type);
        }

        static Routine Of<R>(Member member)
        {
            Type type = member.ParameterType(1);
            if (type == null) return Of(member.As<Callback<R>>());
            if (type == typeof(bool)) return Of<bool, R>(member);
            if (type == typeof(int)) return Of<int, R>(member);
            if (type == typeof(float)) return Of<float, R>(member);
            if (type == typeof(Vec3)) return Of<Vec3, R>(member);
            if (type == typeof(Entity)) return Of<Entity, R>(member);
            if (type == typeof(string)) return Of<string, R>(member);
            throw Conversion.Unknown(type);
        }

        static Routine Of<A, R>(Member member)
        {
            Type type = member.ParameterType(2);
            if (type == null) return Of(member.As<Callback<A, R>>());
            if (member.ParameterType(3) != null)
            {
                throw new ArgumentException("For over two parameters, use Params and Call.Args.");
            }
            if (type == typeof(bool)) return Of(member.As<Callback<A, bool, R>>());
            if (type == typeof(int)) return Of(member.As<Callback<A, int, R>>());
            if (type == typeof(float)) return Of(member.As<Callback<A, float, R>>());
            if (type == typeof(Vec3)) return Of(member.As<Callback<A, Vec3, R>>());
            if (type == typeof(Entity)) return Of(member.As<Callback<A, Entity, R>>());
            if (type == typeof(string)) return Of(member.As<Callback<A, string, R>>());
            throw Conversion.Unknown(type);
        }
    }

    /// <summary>A method that an attribute marks, with the object to call it on.</summary>
    sealed class Member
    {
        public MethodInfo Method;
        public object Target;

        public Type ParameterType(int index)
        {
            ParameterInfo[] parameters = Method.GetParameters();
            return index < parameters.Length ? parameters[index].ParameterType : null;
        }

        public T As<T>() where T : class =>
            Delegate.CreateDelegate(typeof(T), Method.IsStatic ? null : Target, Method, false) as T
            ?? throw new ArgumentException($"It must fit {typeof(T).Name.Split('`')[0]}, which "
                + $"takes a {typeof(T).GetMethod("Invoke").GetParameters()[0].ParameterType.Name}.");
    }
}

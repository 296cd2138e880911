using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Deem.Native;

namespace Deem
{
    // Registering by attribute.
    public sealed partial class Registry
    {
        const BindingFlags InstanceMembers =
            BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

        internal sealed class Marked
        {
            public Member Member;
            public DeemAttribute Mark;
            public string Name;
        }

        /// <summary>Registers every function of an object that has a <see cref="DeemAttribute"/>,
        /// be it private, static or inherited.</summary>
        /// <exception cref="ArgumentException">There is none, or one that does not fit.</exception>
        public void AddAll(object target) => AddAll(Required(target, nameof(target)).GetType(), target);

        /// <summary>Registers the marked functions of a class, which must all be static.</summary>
        public void AddAll(Type type) => AddAll(Required(type, nameof(type)), null);

        void AddAll(Type type, object target)
        {
            List<Marked> all = FindMarked(type, target);
            if (all.Count == 0) throw new ArgumentException($"{type.Name} has no marked function.");
            // A handler's parts come first, so that a mistake in one is laid at its own door.
            var handlers = new Dictionary<string, RegistryCallbacks.Handler>();
            foreach (Marked each in all)
            {
                if (each.Mark is DeemHandlerAttribute) handlers[each.Name] = new RegistryCallbacks.Handler();
            }
            foreach (Marked each in all.OrderBy(each => each.Mark is DeemHandlerAttribute))
            {
                try
                {
                    Add(each, handlers);
                }
                catch (ArgumentException mistake)
                {
                    MethodInfo method = each.Member.Method;
                    throw new ArgumentException(
                        $"{method.DeclaringType.Name}.{method.Name}: {mistake.Message}", mistake);
                }
            }
        }

        internal static List<Marked> FindMarked(Type type, object target)
        {
            const BindingFlags declared = InstanceMembers | BindingFlags.Static | BindingFlags.DeclaredOnly;
            var found = new List<Marked>();
            for (; type != null; type = type.BaseType)
            {
                foreach (MethodInfo method in type.GetMethods(declared))
                {
                    foreach (DeemAttribute mark in method.GetCustomAttributes(typeof(DeemAttribute), false))
                    {
                        var member = new Member { Method = method, Target = target };
                        string name = mark.Name ?? SnakeCase(method.Name);
                        found.Add(new Marked { Member = member, Mark = mark, Name = name });
                    }
                }
            }
            found.Sort((left, right) => string.CompareOrdinal(left.Name, right.Name));
            return found;
        }

        static string SnakeCase(string name) =>
            Regex.Replace(name, @"(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})", "_")
                .ToLowerInvariant();

        void Add(Marked marked, Dictionary<string, RegistryCallbacks.Handler> handlers)
        {
            Member member = marked.Member;
            if (member.Target == null && !member.Method.IsStatic)
            {
                throw new ArgumentException("It is not static, so pass an object in place of the type.");
            }
            if (marked.Mark is DeemMethodAttribute method)
            {
                AddMethod(marked.Name, member, method);
            }
            else if (marked.Mark is DeemHeuristicAttribute heuristic)
            {
                AddHeuristic(marked.Name, member.As<Heuristic>(), heuristic.IsThreadSafe);
            }
            else if (handlers.TryGetValue(marked.Name, out RegistryCallbacks.Handler handler))
            {
                AddPart(marked, handler);
            }
            else
            {
                throw new ArgumentException($"The object has no handler `{marked.Name}`.");
            }
        }

        void AddMethod(string name, Member member, DeemMethodAttribute mark)
        {
            var options = new MethodOptions
            {
                Doc = mark.Doc,
                Flags = mark.Flags,
                Reads = mark.Reads,
                Params = mark.Params,
            };
            Type results = member.ParameterType(1);
            if (results == typeof(Span<bool>)) AddBatchMethod(name, member.As<BatchCallback<bool>>(), options);
            else if (results == typeof(Span<int>)) AddBatchMethod(name, member.As<BatchCallback<int>>(), options);
            else if (results == typeof(Span<float>)) AddBatchMethod(name, member.As<BatchCallback<float>>(), options);
            else AddMethod(name, Routine.Of(member), options);
        }

        void AddPart(Marked marked, RegistryCallbacks.Handler handler)
        {
            if (marked.Mark is DeemStopAttribute)
            {
                if (handler.Stop != null) throw new ArgumentException("The handler has two stops.");
                handler.Stop = marked.Member.As<StopCallback>();
                return;
            }
            if (marked.Member.Method.ReturnType != typeof(Progress))
            {
                throw new ArgumentException("A handler returns a Progress.");
            }
            Routine routine = Routine.Of(marked.Member);
            if (marked.Mark is DeemHandlerAttribute mark)
            {
                handler.Update = routine;
                var options = new HandlerOptions { Doc = mark.Doc, Params = mark.Params, State = mark.State };
                AddHandler(marked.Name, handler, options);
                return;
            }
            if (handler.Start != null) throw new ArgumentException("The handler has two starts.");
            handler.Start = routine;
        }
    }
}

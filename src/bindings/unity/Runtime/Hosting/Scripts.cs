using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>The marked functions of all the game's scripts. A project is bound as it loads, before
    /// any agent is there to ask, so they are found by type.</summary>
    static class Scripts
    {
        static readonly Dictionary<Type, List<Registry.Marked>> marks = new Dictionary<Type, List<Registry.Marked>>();
        static List<ScriptFunction> functions;

        public static List<ScriptFunction> Functions => functions ?? (functions = FindFunctions());

        public static List<Registry.Marked> MarksOf(Type type)
        {
            if (marks.TryGetValue(type, out List<Registry.Marked> found)) return found;
            return marks[type] = Registry.FindMarked(type, null);
        }

        /// <summary>One that can use levels, where the platform has their library.</summary>
        public static Registry NewRegistry(Action<Severity, string> log = null)
        {
            try
            {
                return Registry.WithLevels(log);
            }
            catch (DllNotFoundException)
            {
                return new Registry(log);
            }
        }

        /// <summary>The dispatcher may be null if no world is to be made.</summary>
        public static void AddTo(Registry registry, Dispatcher dispatcher)
        {
            foreach (ScriptFunction function in Functions)
            {
                try
                {
                    function.AddTo(registry, dispatcher);
                }
                catch (DeemException refusal) when (refusal.Status == Status.Duplicate)
                {
                    // What the game has registered by hand goes first.
                }
                catch (Exception refusal) when (refusal is DeemException || refusal is ArgumentException)
                {
                    Debug.LogError($"{function.Place}: {refusal.Message}");
                }
            }
        }

        static List<ScriptFunction> FindFunctions()
        {
            var found = new List<ScriptFunction>();
            var mistakes = new HashSet<string>();
            foreach (Type type in ScriptTypes().OrderBy(each => each.FullName, StringComparer.Ordinal))
            {
                foreach (Registry.Marked marked in MarksOf(type))
                {
                    try
                    {
                        Note(found, marked, type);
                    }
                    catch (ArgumentException mistake)
                    {
                        // Each class that inherits the function has the same.
                        string text = $"{ScriptFunction.PlaceOf(marked)}: {mistake.Message}";
                        if (mistakes.Add(text)) Debug.LogError(text);
                    }
                }
            }
            return found;
        }

        static void Note(List<ScriptFunction> found, Registry.Marked marked, Type type)
        {
            if (marked.Mark is DeemStartAttribute || marked.Mark is DeemStopAttribute)
            {
                if (type.IsAbstract) return;
                Registry.Marked handler =
                    MarksOf(type).Find(each => each.Mark is DeemHandlerAttribute && each.Name == marked.Name);
                ScriptFunction.CheckPart(marked, handler);
                return;
            }
            var function = new ScriptFunction(marked, found.Count);
            ScriptFunction known = found.Find(each => each.Is(marked));
            if (known == null) found.Add(function);
            else known.Merge(function);
        }

        static IEnumerable<Type> ScriptTypes()
        {
            string own = typeof(Scripts).Assembly.GetName().Name;
            return AppDomain.CurrentDomain.GetAssemblies()
                .Where(each => !each.IsDynamic && each.GetReferencedAssemblies().Any(used => used.Name == own))
                .SelectMany(TypesOf)
                .Where(type => type != null && !type.ContainsGenericParameters)
                .Where(type => type.IsSubclassOf(typeof(MonoBehaviour)));
        }

        static Type[] TypesOf(Assembly assembly)
        {
            try
            {
                return assembly.GetTypes();
            }
            catch (ReflectionTypeLoadException partly)
            {
                return partly.Types;
            }
        }
    }
}

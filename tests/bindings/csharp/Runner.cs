// Runs every public method of every class whose name ends in Tests, but for those named after
// --without. It is this small so that one program serves Mono, with and without a JIT, and .NET.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Deem;

static class Runner
{
    static int Main(string[] arguments)
    {
        int passed = 0, failed = 0;
        foreach (Type type in typeof(Runner).Assembly.GetTypes())
        {
            if (!type.Name.EndsWith("Tests") || arguments.Contains(type.Name)) continue;
            foreach (MethodInfo test in type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            {
                try
                {
                    test.Invoke(null, null);
                    passed++;
                }
                catch (TargetInvocationException failure)
                {
                    Console.WriteLine($"FAILED {type.Name}.{test.Name}: {failure.InnerException}");
                    failed++;
                }
            }
        }
        Console.WriteLine($"{passed} passed, {failed} failed");
        return failed == 0 && passed > 0 ? 0 : 1;
    }
}

static class Assert
{
    public static void True(bool holds, string what = "it is false")
    {
        if (!holds) throw new Exception(what);
    }

    public static void Equal<T>(T expected, T actual) =>
        True(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, but got {actual}");

    public static void Items<T>(string expected, IEnumerable<T> actual) => Equal(expected, string.Join(" ", actual));

    public static void Contains(string part, string text) => True(text.Contains(part), $"no `{part}` in: {text}");

    public static T Throws<T>(Action action, string part = "") where T : Exception
    {
        try
        {
            action();
        }
        catch (T thrown)
        {
            Contains(part, thrown.Message);
            return thrown;
        }
        throw new Exception($"no {typeof(T).Name} was thrown");
    }

    public static void Refuses(Status status, Action action, string part = "") =>
        Equal(status, Throws<DeemException>(action, part).Status);
}

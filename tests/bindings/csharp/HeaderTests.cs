// Holds the compiled binding against the C headers as a C++ compiler reads them, so that a mistake
// of the generator cannot hide.
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using Deem;

static class HeaderTests
{
    const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
    const string Runtime = "src/bindings/csharp/Runtime";

    // Abi<T> is T with every pointer made void *.
    const string Prelude = @"
#include <type_traits>
template <class T> struct Plain { using type = T; };
template <class T> struct Plain<T *> { using type = void *; };
template <class T> using Abi = typename Plain<T>::type;
template <class R, class... A> struct Plain<R(A...)> { using type = Abi<R>(Abi<A>...); };
#define SAME(T, ...) static_assert(std::is_same<Abi<T>, __VA_ARGS__>::value, #T);
";

    static readonly string[] headers = Directory.GetFiles("src/include/deem", "*.h");
    static readonly string declarations =
        Regex.Replace(string.Concat(headers.Select(File.ReadAllText)), @"(?s)/\*.*?\*/", "");
    static readonly Type[] types = typeof(World).Assembly.GetTypes();
    static readonly MethodInfo[] functions = types.Single(type => type.Name == "Api").GetMethods(Statics)
        .Where(method => method.Name.StartsWith("deem_")).ToArray();
    static readonly Type[] structs = types.Where(type => type.IsValueType && type.Name.StartsWith("deem_")).ToArray();

    public static void FunctionsHaveTheirSignatures()
    {
        SameNames(@"DEEM_API [^(#]*\b(deem_\w+)\(", functions.Select(function => function.Name));
        Compile(functions.Select(function => $"SAME(decltype({function.Name}), {Spell(function)})"));
    }

    public static void CallbacksHaveTheirSignatures()
    {
        var checks = new List<string>();
        foreach (Type callback in types.Where(type => type.Name.EndsWith("_fn")))
        {
            string signature = Spell(callback.GetMethod("Invoke"));
            if (declarations.Contains(callback.Name + "(")) checks.Add($"SAME({callback.Name}, {signature})");
            checks.AddRange(
                from type in structs
                from field in type.GetFields()
                where callback.Name == $"{type.Name}_{field.Name}_fn"
                select $"SAME(std::remove_pointer_t<decltype({type.Name}::{field.Name})>, {signature})");
        }
        Assert.True(checks.Count > 10);
        Compile(checks);
    }

    public static void StructsHaveTheirSizesOffsetsAndTypes()
    {
        SameNames(@"typedef struct (\w+) \{", structs.Select(type => type.Name));
        Compile(structs.Select(type => $"static_assert(sizeof({type.Name}) == {Marshal.SizeOf(type)});"));
        Compile(
            from type in structs
            from field in type.GetFields()
            select $"static_assert(offsetof({type.Name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)});"
                + $"SAME(decltype({type.Name}::{field.Name}), {Spell(field.FieldType)})");
    }

    public static void ConstantsHaveTheirValues()
    {
        var constants = Regex.Matches(Sources("Generated"), @"(?s)<summary><c>(DEEM_\w+)</c>.*?\n +\w+ = (\d+),")
            .Cast<Match>().ToDictionary(match => match.Groups[1].Value, match => match.Groups[2].Value);
        SameNames(@"\b(DEEM_\w+) =", constants.Keys);
        Compile(constants.Select(constant => $"static_assert({constant.Key} == {constant.Value});"));
    }

    public static void AWrongBindingWouldBeNoticed() =>
        Assert.Throws<Exception>(
            () => Compile(new[] { "SAME(decltype(deem_world_tick), int32_t(void *, float))" }), "static assertion");

    public static void TheIdiomaticLayerUsesEveryFunctionAndField()
    {
        string source = Sources(".") + Sources("Native");
        // The library's memory comes from malloc, as a managed allocator would only be slower.
        // A reserved field only fills padding.
        string[] leftOut = { "allocate", "allocate_user", "reserved" };
        IEnumerable<string> uses = functions.Select(function => "Api." + function.Name)
            .Concat(structs.SelectMany(type => type.GetFields()).Select(field => field.Name).Except(leftOut));
        Assert.Items("", uses.Where(use => !Regex.IsMatch(source, $@"[.>@]{use}\b|\b{use}( =|\()")));
    }

    public static void OnlyMarkedStaticMethodsAreGivenToC()
    {
        IEnumerable<Type> givers = types.Where(type => type.Name.EndsWith("Callbacks") || type.Name == "Jobs");
        foreach (Type giver in givers) RuntimeHelpers.RunClassConstructor(giver.TypeHandle);
        FieldInfo kept = types.Single(type => type.Name == "Pointers").GetField("given", Statics);
        Delegate[] given = ((IEnumerable<object>)kept.GetValue(null)).Cast<Delegate>().ToArray();
        Assert.Equal(Regex.Matches(Sources(".") + Sources("Native"), @"Pointers\.To<").Count, given.Length);
        foreach (Delegate callback in given)
        {
            CustomAttributeData mark = callback.Method.CustomAttributes.Single();
            Assert.True(callback.Target == null && callback.Method.IsStatic, callback.Method.Name);
            Assert.Equal("MonoPInvokeCallbackAttribute", mark.AttributeType.Name);
            Assert.Equal(callback.GetType(), (Type)mark.ConstructorArguments[0].Value);
        }
    }

    public static void TheUnityPackageHasTheLibrarysVersion() =>
        Assert.Contains($"\"version\": \"{Registry.LibraryVersion}\"", File.ReadAllText(Runtime + "/../package.json"));

    static string Sources(string folder) =>
        string.Concat(Directory.GetFiles(Path.Combine(Runtime, folder), "*.cs").Select(File.ReadAllText));

    static void SameNames(string pattern, IEnumerable<string> bound)
    {
        var names = new HashSet<string>(
            Regex.Matches(declarations, pattern).Cast<Match>().Select(match => match.Groups[1].Value));
        Assert.True(names.Count > 10);
        names.SymmetricExceptWith(bound);
        Assert.Items("", names);
    }

    static string Spell(MethodInfo method)
    {
        IEnumerable<string> parameters = method.GetParameters().Select(each => Spell(each.ParameterType));
        return $"{Spell(method.ReturnType)}({string.Join(", ", parameters)})";
    }

    static string Spell(Type type)
    {
        if (type.IsPointer || type == typeof(IntPtr)) return "void *";
        switch ((type.IsEnum ? Enum.GetUnderlyingType(type) : type).Name)
        {
            case "Void": return "void";
            case "Int32": return "int32_t";
            case "UInt32": return "uint32_t";
            case "Int64": return "int64_t";
            case "UInt64": return "uint64_t";
            case "UIntPtr": return "size_t";
            case "Single": return "float";
            case "Double": return "double";
            case "Vec3": return "float[3]";
            default: return type.Name;
        }
    }

    static void Compile(IEnumerable<string> checks)
    {
        var start = new ProcessStartInfo("c++", "-std=c++17 -fsyntax-only -fmax-errors=3 -Isrc/include -x c++ -")
        {
            UseShellExecute = false,
            RedirectStandardInput = true,
            RedirectStandardError = true,
        };
        using (Process compiler = Process.Start(start))
        {
            foreach (string header in headers) compiler.StandardInput.WriteLine($"#include \"{header}\"");
            compiler.StandardInput.WriteLine(Prelude + string.Join("\n", checks));
            compiler.StandardInput.Close();
            string errors = compiler.StandardError.ReadToEnd();
            compiler.WaitForExit();
            Assert.True(compiler.ExitCode == 0, errors);
        }
    }
}

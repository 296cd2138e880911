using System;
using System.Collections;
using System.IO;
using System.Linq;
using System.Reflection;
using Deem;
using StandIn;
using UnityEngine;
using UnityEngine.AI;
using Object = UnityEngine.Object;
#if UNITY_EDITOR
using UnityEditor;
#endif

/// <summary>What the tests share. They run as in the editor, and as in a built game.</summary>
static class Stage
{
    const BindingFlags Hidden =
        BindingFlags.NonPublic | BindingFlags.Public | BindingFlags.Static | BindingFlags.Instance;

    /// <summary>The unpacked tarball.</summary>
    public static readonly string Package = Environment.GetEnvironmentVariable("DEEM_UNITY_PACKAGE");

    /// <summary>Runs a test in a Unity project of its own. It must leave no message unread, and nothing
    /// may be left of it once its scenes are gone.</summary>
    public static void Play(Action test)
    {
        string before = Environment.CurrentDirectory,
            folder = Path.Combine(Path.GetTempPath(), "deem-é-" + Path.GetRandomFileName());
        Directory.CreateDirectory(folder + "/Assets");
        Environment.CurrentDirectory = folder;
        try
        {
#if UNITY_EDITOR
            Desk.Open();
#endif
            test();
            Clear();
            Assert.Items("", Engine.Console);
            Assert.Equal("0 0 0", $"{Count("Session", "all")} {Count("Lobby", "worlds")} {Count("Lobby", "waiting")}");
        }
        finally
        {
            Clear();
            Engine.Console.Clear();
            Environment.CurrentDirectory = before;
            Directory.Delete(folder, true);
        }
    }

    /// <summary>Takes the console's messages, which must be one for each part.</summary>
    public static void Logged(params string[] parts)
    {
        string[] messages = Engine.Console.ToArray();
        Engine.Console.Clear();
        Assert.True(messages.Length == parts.Length, "the console has: " + string.Join("\n", messages));
        for (int i = 0; i < parts.Length; i++) Assert.Contains(parts[i], messages[i]);
    }

    public static void Write(string path, string text)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(path));
        File.WriteAllText(path, text);
    }

    public static DeemProject ProjectOf(string yaml, string folder = "Assets/AI")
    {
        Write(folder + "/ai.yaml", yaml);
        Write(folder + "/AI.deemproject", "");
#if UNITY_EDITOR
        AssetDatabase.Refresh();
        return AssetDatabase.LoadAssetAtPath<DeemProject>(folder + "/AI.deemproject");
#else
        // What the importer would have left in the build.
        var project = ScriptableObject.CreateInstance<DeemProject>();
        using (var registry = (Registry)Internal("Scripts").GetMethod("NewRegistry").Invoke(null, new object[1]))
        {
            Internal("Scripts").GetMethod("AddTo").Invoke(null, new object[] { registry, null });
            byte[] packed = Model.Pack(registry, folder, out Diagnostics _, flags: LoadFlags.AllowUnbound);
            typeof(DeemProject).GetField("packed", Hidden).SetValue(project, packed);
        }
        Directory.Delete(folder, true);
        return project;
#endif
    }

    /// <summary>An object that is enabled once it has been set up.</summary>
    public static T Make<T>(string name, Action<T> setUp = null, Vector3 at = default(Vector3),
        bool isActive = true) where T : Component
    {
        var made = new GameObject(name);
        made.SetActive(false);
        made.transform.position = at;
        T component = made.AddComponent<T>();
        setUp?.Invoke(component);
        made.SetActive(isActive);
        return component;
    }

    public static DeemWorld WorldOf(string yaml, Action<DeemWorld> setUp = null) => WorldOf(ProjectOf(yaml), setUp);

    public static DeemWorld WorldOf(DeemProject project, Action<DeemWorld> setUp = null) => Make<DeemWorld>("World", world =>
    {
        world.project = project;
        world.attachStudio = false;
        setUp?.Invoke(world);
    });

    public static DeemAgent Agent(string type = "a", Vector3 at = default(Vector3), Action<DeemAgent> setUp = null, bool isActive = true) =>
        Make<DeemAgent>("Ann", agent =>
        {
            agent.agentType = type;
            setUp?.Invoke(agent);
        }, at, isActive);

    public static DeemEntity Thing(string tag, Vector3 at) =>
        Make<DeemEntity>(tag, thing => thing.tags = new[] { tag }, at);

    public static T Add<T>(this Component beside) where T : Component => beside.gameObject.AddComponent<T>();

    public static GameObject Block(Vector3 at, Vector3 size)
    {
        GameObject block = GameObject.CreatePrimitive(PrimitiveType.Cube);
        block.transform.position = at;
        block.transform.localScale = size;
        return block;
    }

    public static Vector3 At(float x, float z) => new Vector3(x, 0, z);

    public static void Near(Vector3 expected, Component actual, float within = 0.01f) =>
        Assert.True(Vector3.Distance(expected, actual.transform.position) <= within,
            $"it is at {actual.transform.position}, not {expected}");

    /// <summary>Each frame is a twentieth of a second.</summary>
    public static void Frames(int count)
    {
        for (int i = 0; i < count; i++) Engine.Frame();
    }

    public static void Until(Func<bool> isDone, int rest = 0)
    {
        for (int frame = 0; !isDone(); frame++)
        {
            Assert.True(frame < 3000, "it never happened. " + string.Join("\n", Engine.Console));
            Engine.Frame();
            if (rest > 0) System.Threading.Thread.Sleep(rest);
        }
    }

    static void Clear()
    {
        while (Engine.Objects.Count > 0) Object.DestroyImmediate(Engine.Objects[0]);
        NavMesh.RemoveAllNavMeshData();
        Engine.ActiveScene.name = "Level";
        Engine.Pressed = Engine.OpenedUrl = null;
        Time.timeScale = 1;
    }

    static Type Internal(string name) => typeof(DeemWorld).Assembly.GetType("Deem.Hosting." + name);

    static int Count(string type, string list) =>
        ((ICollection)Internal(type).GetField(list, Hidden).GetValue(null)).Count;
}

using System;
using System.IO;
using Deem;

/// <summary>What the tests share.</summary>
static class Stage
{
    /// <summary>An agent type `a` that calls the handler `work` while the method `wants` is true.</summary>
    public const string Worker = @"
variables: {count: int}
actions: {job: {requires: [wants()], do: [{call: work()}]}}
agents: {a: {actions: [job]}}";

    public static Model ModelOf(string yaml, Registry registry = null) =>
        Model.Load(registry, new[] { new Source("test.yaml", yaml) });

    /// <summary>The world is all that is left of its model and its registry.</summary>
    public static World WorldOf(string yaml, Action<Registry> register = null, WorldOptions options = null)
    {
        using (var registry = new Registry())
        {
            register?.Invoke(registry);
            using (Model model = ModelOf(yaml, registry)) return new World(model, options);
        }
    }

    public static World WorkerWorld(
        Callback<Progress> work, StopCallback stop = null, Callback<bool> wants = null, int agents = 1)
    {
        World world = WorldOf(Worker, registry =>
        {
            registry.AddMethod("wants", wants ?? (call => true));
            registry.AddHandler("work", work, new HandlerOptions { Stop = stop });
        });
        for (int i = 0; i < agents; i++) world.Spawn("a");
        return world;
    }

    public static void Run(this World world, int ticks, double seconds = 0.25)
    {
        for (int i = 0; i < ticks; i++) world.Tick(seconds);
    }

    public static void CollectGarbage()
    {
        for (int i = 0; i < 3; i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
    }

    public static void InFolder(Action<string> test)
    {
        string folder = Path.Combine(Path.GetTempPath(), "deem-é森-" + Path.GetRandomFileName());
        Directory.CreateDirectory(folder);
        try
        {
            test(folder);
        }
        finally
        {
            Directory.Delete(folder, true);
        }
    }
}

/// <summary>What a game's callback throws.</summary>
sealed class Mishap : Exception
{
    public Mishap(string message = "mishap") : base(message)
    {
    }
}

#if UNITY_EDITOR
using System;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Reflection;
using System.Text;
using Deem;
using StandIn;
using UnityEditor;
using UnityEditor.Build;
using UnityEngine;
using UnityEngine.AI;
using static Stage;

static class EditorTests
{
    const string Slip = "actions: {job: {do: [{wiat: 1}]}}\nagents: {a: {actions: [job]}}";

    static byte[] BytesOf(DeemProject project) =>
        (byte[])typeof(DeemProject).GetField("packed", BindingFlags.NonPublic | BindingFlags.Instance)
            .GetValue(project);

    static string NamesIn(DeemProject project, DefinitionKind kind)
    {
        using (Model model = Model.LoadPacked(null, BytesOf(project)))
        {
            return string.Join(" ", model.Definitions.List(kind).Select(each => $"{each.Name}@{each.File}"));
        }
    }

    // These are the steps of the manual.
    public static void ANewProjectHasAnAgentMoving() => Play(() =>
    {
        Desk.Choose("Assets/Create/deem Project");
        Assert.Equal("Assets/AI/AI.deemproject", AssetDatabase.GetAssetPath(Selection.activeObject));
        Assert.Contains(File.ReadAllText("Assets/AI/walker.yaml"), File.ReadAllText(Manual));
        Make<DeemWorld>("World", world => world.project = (DeemProject)Selection.activeObject);
        DeemAgent agent = Agent("walker");
        Until(() => agent.transform.position.magnitude > 1);
    });

    public static void AnErrorIsShownWithItsPlaceAndStopsABuild() => Play(() =>
    {
        DeemProject project = ProjectOf(Slip);
        Assert.Contains("\n<a href=\"Assets/AI/ai.yaml\" line=\"1\">", Engine.Console[0]);
        Assert.Contains("\nhelp: ", Engine.Console[0]);
        Logged("error: Assets/AI/ai.yaml(1,23): ");
        DeemWorld world = Make<DeemWorld>("World", each => each.project = project, isActive: false);
        Assert.Contains("has errors", Desk.Inspect(world));
        Desk.ProcessScene(isBuild: false);
        Assert.Throws<BuildFailedException>(() => Desk.ProcessScene(isBuild: true), "ai.yaml(1,23)");
        Assert.True(ProjectOf(Slip.Replace("wiat", "wait")) == project);
        Desk.ProcessScene(isBuild: true);
    });

    public static void WhatAnErrorQuotesIsNoRichText() => Play(() =>
    {
        ProjectOf("'<size=99>': 1");
        Logged("`<\u200Bsize=99>`");
    });

    public static void AProjectIsCheckedAgainstTheScripts() => Play(() =>
    {
        ProjectOf(Worker.Yaml.Replace("work()", "work(3)"));
        Logged("ai.yaml(3,");
        Assert.Contains("greeting:", Desk.CustomDependenciesOf("Assets/AI/AI.deemproject").Single());
    });

    public static void AProjectFollowsTheFilesInItsFolder() => Play(() =>
    {
        DeemProject project = ProjectOf("variables: {count: int}");
        Write("Assets/AI/more/tables.yaml", "tables: {items: {columns: {weight: float}, from: ../items.csv}}");
        AssetDatabase.Refresh();
        Logged("items.csv");
        Write("Assets/AI/items.csv", "name,weight\nlog,5\n");
        AssetDatabase.Refresh();
        Assert.Equal("items@packed.deem/more/tables.yaml", NamesIn(project, DefinitionKind.Table));
        File.Delete("Assets/AI/more/tables.yaml");
        AssetDatabase.Refresh();
        Assert.Equal("", NamesIn(project, DefinitionKind.Table));
    });

    public static void AProjectMayBeStripped() => Play(() =>
    {
        Desk.Configure = importer => importer.GetType().GetField("strip").SetValue(importer, true);
        Assert.Equal("job@", NamesIn(ProjectOf("actions: {job: {}}"), DefinitionKind.Action));
    });

    public static void AProjectMayBeInAPackage() => Play(() =>
    {
        ProjectOf("actions: {job: {}}", "Library/PackageCache/com.game.ai");
        var project = AssetDatabase.LoadAssetAtPath<DeemProject>("Packages/com.game.ai/AI.deemproject");
        Assert.Equal("job@packed.deem/ai.yaml", NamesIn(project, DefinitionKind.Action));
        Assert.True(WorldOf(project).World != null);
    });

    public static void APackedFileIsImportedUnlessItIsDamaged() => Play(() =>
    {
        byte[] packed = BytesOf(ProjectOf(Worker.Yaml));
        File.WriteAllBytes("Assets/whole.deem", packed);
        File.WriteAllBytes("Assets/cut.deem", packed.Take(packed.Length - 1).ToArray());
        AssetDatabase.Refresh();
        Logged("Assets/cut.deem");
        WorldOf(AssetDatabase.LoadAssetAtPath<DeemProject>("Assets/whole.deem"), world => world.attachStudio = true);
        Assert.True(Agent().IsSpawned);
    });

    public static void ASavedFileReachesTheRunningWorldWithoutAnImport() => Play(() =>
    {
        foreach (bool hasStudio in new[] { false, true })
        {
            WorldOf(Worker.Yaml, each => each.attachStudio = hasStudio);
            Worker worker = Agent().Add<Worker>();
            DeemAgent stranger = Agent("b", setUp: each => each.Add<Idler>());
            Logged("`b`");
            Until(() => worker.Ticks > 0);

            Write("Assets/AI/ai.yaml", Slip);
            Until(() => Engine.Console.Count > 0, rest: 5);
            Logged("error: Assets/AI/ai.yaml(1,23): ");

            Write("Assets/AI/ai.yaml", Worker.Yaml.Replace("{a: ", "{b: {actions: [job]}, a: "));
            Until(() => stranger.IsSpawned, rest: 5);
            Assert.Items("start", worker.Notes);
            Engine.Unload(Engine.ActiveScene);
        }
    });

    public static void AWorldStartsOnceItsProjectIsMended() => Play(() =>
    {
        WorldOf(Slip, each => each.attachStudio = true);
        DeemAgent agent = Agent();
        Frames(3);
        Logged("ai.yaml(1,23)", "ai.yaml(1,23)");
        Write("Assets/AI/ai.yaml", Slip.Replace("wiat", "wait"));
        Until(() => agent.IsSpawned && agent.Activity.Action == "job", rest: 5);
    });

    public static void TheWorldGoesOnThroughADomainReload() => Play(() =>
    {
        foreach (bool isBackwards in new[] { false, true })
        {
            World before = WorldOf(Worker.Yaml, each => each.attachStudio = true).World;
            Agent().Add<Worker>();
            DeemAgent agent = Agent(at: At(1, 2));
            agent.Set("count", 7);
            Worker worker = agent.Add<Worker>();
            Until(() => worker.Ticks == 3);
            ulong hash = before.GetHash();

            Desk.ReloadDomain(isBackwards);
            Assert.True(before.IsDisposed);
            Assert.Equal(hash, Engine.All<DeemWorld>().Single().World.GetHash());
            Frames(1);
            agent = Engine.All<DeemAgent>()[1];
            Assert.Equal("7 4", $"{agent.Get("count")} {agent.GetComponent<Worker>().Ticks}");
            Engine.Unload(Engine.ActiveScene);
        }
    });

    public static void TheInspectorShowsAnAgentAndChangesItsVariables() => Play(() =>
    {
        DeemAgent agent = Agent();
        Worker worker = agent.Add<Worker>();
        Assert.Equal("", Desk.Inspect(agent));
        WorldOf(Worker.Yaml);
        Until(() => worker.Ticks > 0);
        Desk.Typed["count"] = "5";
        Assert.True(Desk.Inspect(agent).StartsWith("job\n"));
        Assert.Contains("count = 5", Desk.Inspect(agent));
        Assert.Contains("position = [1, 0, 2]", Desk.Inspect(Thing("t", At(1, 2))));
    });

    public static void TheStudioOpensFromTheInspectorAndPausesTheWalkers() => Play(() =>
    {
        Make<DeemSamples.Yard>("Yard", yard =>
            yard.project = ProjectOf(File.ReadAllText(Package + "/Samples~/Guard/AI/yard.yaml")));
        Frames(10);
        DeemWorld world = Engine.All<DeemWorld>().Single();
        Engine.Pressed = "Open the studio";
        Desk.Inspect(world);
        var address = new Uri(Engine.OpenedUrl);
        NavMeshAgent guard = Engine.All<NavMeshAgent>()[0];

        Post(address, "{\"command\": \"pause\"}");
        Frames(1);
        Vector3 held = guard.transform.position;
        double time = world.World.Time;
        Frames(5);
        Near(held, guard);
        Assert.True(guard.hasPath && world.World.Time == time);
        Post(address, "{\"command\": \"play\"}");
        Until(() => Vector3.Distance(guard.transform.position, held) > 0.5f);

        world.enabled = false;
        Assert.Throws<SocketException>(() => Post(address, "{}"));
    });

    static string Manual => Environment.GetEnvironmentVariable("DEEM_UNITY_MANUAL");

    static void Post(Uri address, string command)
    {
        using (var browser = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp))
        {
            browser.Connect(IPAddress.Loopback, address.Port);
            browser.Send(
                Encoding.ASCII.GetBytes($"POST /api/world{address.Query} HTTP/1.1\r\nHost: {address.Authority}\r\n"
                + $"Content-Type: application/json\r\nContent-Length: {command.Length}\r\n\r\n{command}"));
            Until(() => browser.Available >= 12, rest: 1);
            var reply = new byte[999];
            Assert.Contains("HTTP/1.1 200", Encoding.ASCII.GetString(reply, 0, browser.Receive(reply)));
        }
    }
}
#endif

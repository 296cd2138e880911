using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using Deem;
using static Stage;

static class LoadingTests
{
    public static void ErrorsComeWithTheirPlaces()
    {
        LoadException thrown = Assert.Throws<LoadException>(
            () => ModelOf("variables:\n  größe: {type: int, defualt: 1}"), "größe: {type: int, defualt: 1}");
        Diagnostic finding = thrown.Diagnostics.Single();
        Assert.True(thrown.Status == Status.Definitions && finding.Severity == Severity.Error);
        Assert.Equal("unknown-key test.yaml 2 22", $"{finding.Rule} {finding.File} {finding.Line} {finding.Column}");
        Assert.Contains("default", finding.Help);
        Assert.Refuses(Status.File, () => Model.Load(null, "nowhere"), "nowhere");
        Assert.Throws<LoadException>(() => ModelOf("variables: {}\n\0"), "test.yaml:2");
    }

    public static void WhatIsNotRegisteredIsAnErrorUnlessAllowed()
    {
        Assert.Throws<LoadException>(() => Model.Load(null, "defs/shooter"), "line_of_sight");
        using (Model model = Model.Load(null, "defs/shooter", LoadFlags.AllowUnbound))
        {
            Assert.Equal(0, model.Diagnostics.Count);
        }
    }

    public static void AnEmptyModelWaitsForAReload()
    {
        using (Model empty = Model.Load(null, new Source[0]))
        using (Model full = ModelOf("actions: {idle: {do: [{wait: 9}]}}\nagents: {a: {actions: [idle]}}"))
        using (var world = new World(empty))
        {
            Entity agent = world.Spawn("a", flags: SpawnFlags.AwaitType);
            world.Reload(full);
            Assert.Equal(1, world.GetChanges().Single(change => change.Kind == ChangeKind.Revived).Count);
            world.Run(1);
            Assert.Equal("idle", world.GetActivity(agent).Action);
        }
    }

    sealed class Pack : Dictionary<string, string>, IFileSystem
    {
        public IEnumerable<string> List(string path) => Keys.Where(key => key.StartsWith(path + "/"));

        public byte[] Read(string path) => this[path] == null ? null : Encoding.UTF8.GetBytes(this[path]);
    }

    public static void FilesComeFromAPack()
    {
        var pack = new Pack
        {
            ["äi/a.yaml"] = "constants: {full: 7}",
            ["äi/b.json"] = @"{""variables"": {""ammo"": {""type"": ""int"", ""default"": ""full""}}}",
            ["äi/empty.yaml"] = "",
            ["lost/c.yaml"] = null,
        };
        using (Model model = Model.Load(null, "äi", files: pack))
        using (var world = new World(model))
        {
            Assert.Equal(7, world.Get(world.Spawn(), "ammo").AsInt);
        }
        Assert.Refuses(Status.File, () => Model.Load(null, "lost", files: pack), "lost/c.yaml");
    }

    public static void ASavedFileIsNoticedLoadedAsideAndSwappedIn() => InFolder(folder =>
    {
        string path = Path.Combine(folder, "ai.yaml");
        File.WriteAllText(path, Worker);
        var stops = new List<Reason>();
        using (var registry = new Registry())
        using (var watcher = new Watcher(folder))
        {
            registry.AddMethod("wants", call => true);
            var options = new HandlerOptions { Stop = (call, reason) => stops.Add(reason) };
            registry.AddHandler("work", call => Progress.Running, options);
            Model model = Model.Load(registry, folder);
            using (var world = new World(model))
            {
                model.Dispose();
                Entity agent = world.Spawn("a");
                world.Set(agent, "count", 3);
                world.Run(2);
                Assert.True(!watcher.Poll(1));

                File.WriteAllText(path, Worker.Replace("{call: work()}", "{emit: rested}, {wait: 9}"));
                Assert.Equal(1, Enumerable.Range(0, 20).Count(_ => watcher.Poll(1)));
                var loader = new Thread(() => model = Model.Load(registry, folder));
                loader.Start();
                loader.Join();
                using (model) world.Reload(model);

                Change change = world.GetChanges().Single(each => each.Section == "actions");
                Assert.True(change.Kind == ChangeKind.Edited && change.Name == "job");
                Assert.Items("Reloaded", stops);
                world.Run(1);
                Assert.Items("Stop job (reloaded) Start job Emit rested", world.Events);
                Assert.Equal(3, world.Get(agent, "count").AsInt);
            }
        }
    });
}

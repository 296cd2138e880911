using System;
using System.IO;
using System.Linq;
using Deem;
using static Stage;

static class InspectionTests
{
    const string Yaml = @"tables:
  items:
    columns: {weight: {type: float, default: 2}}
    rows: {log: {weight: 5}, bread: {}}
variables:
  ammo: {type: int, default: 4, min: 0, max: 9, doc: Bullets left.}
  mood: {type: enum, values: [calm, cross], default: cross}
  held: items
  stock: {type: int, per: items}
  alarm: {type: bool, shared: true}
  heat: {type: float, step: 0.5}
sensors:
  sight: {tags: [foe], radius: 10, remember: 5}
goals:
  armed: {conditions: [ammo >= 6]}
actions:
  load: {effects: [ammo += 1], do: [{call: work(0.5)}]}
  fetch: {params: {what: items}, do: [{wait: 9}]}
  breed:
    cooldown: 99
    do: [{spawn: {agent: base, name: cub, tags: [young], position: [1, 2, 3]}}]
agents:
  base: {actions: [fetch]}
  guard: {extends: base, doc: Stands watch., tags: [awake], sensors: [sight], goals: [armed], actions: [load]}
  mother: {actions: [breed]}";

    static void Register(Registry registry) => registry.AddHandler<float>("work", (call, seconds) => Progress.Running);

    public static void AModelTellsWhatIsInIt()
    {
        using (World world = WorldOf(Yaml, Register))
        {
            Definitions all = world.Definitions;
            Assert.Items("base guard mother", all.List(DefinitionKind.Agent).OrderBy(each => each.Name));
            Definition guard = all.Find(DefinitionKind.Agent, "guard");
            Assert.Equal("Agent base Stands watch. test.yaml:24:3",
                $"{guard.Kind} {guard.Base} {guard.Doc} {guard.File}:{guard.Line}:{guard.Column}");
            Assert.Equal(null, all.Find(DefinitionKind.Agent, "load"));
            Assert.Items("armed", all.List(DefinitionKind.Goal, "guard"));
            Assert.Items("breed", all.List(DefinitionKind.Action, "mother"));
            Assert.Refuses(Status.UnknownName, () => all.List(DefinitionKind.Goal, "gaurd"), "`gaurd`");

            Parameter what = all.Find(DefinitionKind.Action, "fetch").Parameters.Single();
            Assert.Equal("what Enum items", $"{what.Name} {what.Type} {what.Table}");
            Assert.Items("none log bread", what.Values);
            Definition work = all.Find(DefinitionKind.Handler, "work");
            Assert.True(work.IsBound && work.Parameters.Single().Type == DataType.Float);
            Variable weight = all.Find(DefinitionKind.Table, "items").Columns.Single();
            Assert.Equal("weight Float 2", $"{weight.Name} {weight.Type} {weight.Default}");
        }
    }

    public static void AVariableTellsWhatItCanHold()
    {
        using (World world = WorldOf(Yaml, Register))
        {
            Definitions all = world.Definitions;
            Variable ammo = all.FindVariable("ammo"), mood = all.FindVariable("mood"), stock = all.FindVariable("stock");
            Assert.Equal("Int 4 0 9 Bullets left.", $"{ammo.Type} {ammo.Default} {ammo.Min} {ammo.Max} {ammo.Doc}");
            Assert.Items("calm cross", mood.Values);
            Assert.Equal("cross", mood.Default.AsString);
            Assert.Equal("items", all.FindVariable("held").Table);
            Assert.True(stock.IsKeyed && !ammo.IsKeyed && double.IsInfinity(stock.Max));
            Assert.Equal("Enum items", $"{stock.KeyType} {stock.KeyTable}");
            Assert.Equal(VariableFlags.Shared, all.FindVariable("alarm").Flags);
            Assert.Equal(0.5, all.FindVariable("heat").Step);
            Assert.Equal(null, all.FindVariable("ammmo"));
            Assert.True(all.ListVariables().Any(each => each.Name == "position" && each.Type == DataType.Vec3));
        }
    }

    public static void DefinitionsFollowAReloadAndEndWithTheirOwner()
    {
        World world = WorldOf("variables: {old: int}");
        Definitions ofWorld = world.Definitions, ofModel;
        using (Model model = ModelOf("variables: {fresh: int}"))
        {
            ofModel = model.Definitions;
            Assert.True(ofModel.FindVariable("fresh") != null && ofWorld.FindVariable("fresh") == null);
            world.Reload(model);
        }
        Variable copy = ofWorld.FindVariable("fresh");
        world.Dispose();
        Assert.Equal("fresh", copy.Name);
        Assert.Throws<ObjectDisposedException>(() => ofWorld.ListVariables(), "World");
        Assert.Throws<ObjectDisposedException>(() => ofModel.ListVariables(), "Model");
    }

    public static void AnAgentShowsItsStackItsPlanAndItsSenses()
    {
        using (World world = WorldOf(Yaml, Register))
        {
            Entity guard = world.Spawn("guard", "gil"), foe = world.Spawn(position: new Vec3(3, 0, 0), tags: new[] { "foe" }, id: 7);
            world.Run(4);
            EntityInfo info = world.GetInfo(guard);
            Assert.Equal("True guard gil awake", $"{info.IsAgent} {info.AgentType} {info.Name} {info.Tags.Single()}");
            Assert.True(!world.GetInfo(foe).IsAgent && world.GetInfo(foe).AgentType == "");

            Inspection seen = world.Inspect(guard);
            Assert.Items("armed/True/0 load/False/1", seen.Stack.Select(frame => $"{frame.Name}/{frame.IsGoal}/{frame.Depth}"));
            Assert.Items("load load", seen.Stack[0].Steps);
            Assert.True(seen.Stack[0].Step == 0 && seen.Stack[0].Channels == "main" && !seen.Stack[1].IsLeaving);

            world.Set(foe, "position", new Vec3(50, 0, 0));
            world.Run(8);
            Percept before = seen.Percepts.Single(), after = world.Inspect(guard).Percepts.Single();
            Assert.Equal("sight 7 True [3, 0, 0]", $"{before.Sensor} {before.EntityId} {before.IsSensed} {before.Position}");
            Assert.True(after.Entity == foe && !after.IsSensed && after.Age > 1);

            world.Command(guard, "fetch", Value.Enum("log"));
            world.Run(1);
            Assert.Items("log", world.Inspect(guard).Stack.Single().Args);
            world.Despawn(guard);
            Assert.Refuses(Status.Stale, () => world.Inspect(guard));
            Assert.Refuses(Status.Stale, () => world.GetInfo(guard));
        }
    }

    public static void ASpawnTellsWhatCameAndWhere()
    {
        using (World world = WorldOf(Yaml, Register))
        {
            Entity mother = world.Spawn("mother");
            for (int i = 0; i < 9 && world.Find("cub").IsNone; i++) world.Run(1);
            WorldEvent told = world.Events.Last(each => each.Kind == EventKind.Spawn);
            Assert.Equal("base cub young [1, 2, 3]", $"{told.AgentType} {told.GetEntityName()} {told.GetTags().Single()} {told.Position}");
            Assert.Equal(mother, told.Spawner);
            world.Run(1);
            Assert.Throws<InvalidOperationException>(() => told.GetTags(), "next tick");
            Assert.Throws<InvalidOperationException>(() => told.GetEntityName(), "next tick");
        }
    }

    public static void AnEmitTellsWhereItsTargetStood()
    {
        using (World world = WorldOf("actions: {wave: {target: {tag: t}, do: [{emit: hello}]}}\nagents: {a: {actions: [wave]}}"))
        {
            world.Spawn(position: new Vec3(4, 0, 0), tags: new[] { "t" });
            world.Spawn("a");
            world.Run(1);
            Assert.Equal(new Vec3(4, 0, 0), world.Events.First(each => each.Kind == EventKind.Emit).TargetPosition);
        }
    }

    public static void APackedProjectLoadsFromMemoryAndRunsAlike() => InFolder(folder =>
    {
        File.WriteAllText(Path.Combine(folder, "ai.yaml"), Yaml);
        using (var registry = new Registry())
        {
            Assert.Throws<LoadException>(() => Model.Pack(registry, folder, out Diagnostics _), "ai.yaml:17");
            Register(registry);
            byte[] packed = Model.Pack(registry, folder, out Diagnostics warnings);
            byte[] stripped = Model.Pack(registry, folder, out warnings, PackFlags.Strip);
            Assert.True(warnings.Count == 0 && stripped.Length < packed.Length);
            ulong hash = HashAfterARun(Model.Load(registry, folder));
            Assert.Equal(hash, HashAfterARun(Model.LoadPacked(registry, packed)));
            Assert.Equal(hash, HashAfterARun(Model.LoadPacked(registry, stripped)));
            Assert.Throws<LoadException>(() => Model.LoadPacked(null, packed), "`work`");
            foreach (int length in new[] { 0, 3, packed.Length - 1 })
            {
                Assert.Throws<LoadException>(
                    () => Model.LoadPacked(registry, new ReadOnlySpan<byte>(packed, 0, length), name: "cut"), "cut.deem");
            }
        }
    });

    static ulong HashAfterARun(Model model)
    {
        using (model)
        using (var world = new World(model))
        {
            world.Spawn("guard");
            world.Spawn("mother");
            world.Run(8);
            return world.GetHash();
        }
    }
}

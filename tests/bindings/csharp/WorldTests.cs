using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Deem;
using static Stage;

static class WorldTests
{
    const string Camp = @"
variables:
  armed: bool
  ammo: {type: int, default: 2, min: 0, max: 30}
  größe: float
  mood: {type: enum, values: [good, müde]}
  word: string
  pal: entity
  alarm: {type: bool, shared: true}
sensors: {hearing: {manual: true, remember: 5}}
actions:
  look: {target: {sensor: hearing}, do: [{wait: 9}]}
  go: {requires: [armed], do: [{move_to: well}]}
agents: {guard: {speed: 2, sensors: [hearing], actions: [look, go]}}
entities: {well: {tags: [place], position: [10, 0, 0]}}
scenarios: {night: {spawn: [{name: owl}]}}";

    public static void VariablesOfEveryTypeComeBack()
    {
        using (World world = WorldOf(Camp))
        {
            Entity ana = world.Spawn("guard");
            world.Set(ana, "armed", true);
            world.Set(ana, "ammo", 99);
            world.Set(ana, "größe", 1.5f);
            world.Set(ana, "mood", Value.Enum("müde"));
            world.Set(ana, "word", "森😀" + new string('é', 5000));
            world.Set(ana, "pal", ana);
            world.Set(ana, "position", new System.Numerics.Vector3(1, 2, 3));
            world.Set("alarm", true);
            Assert.True(world.Get(ana, "armed").AsBool && world.Get("alarm").AsBool);
            Assert.Equal(30, world.Get(ana, "ammo").AsInt);
            Assert.Equal(1.5f, world.Get(ana, "größe").AsFloat);
            Assert.True(world.Get(ana, "mood").AsEnum == "müde" && world.Get(ana, "mood").AsString == "müde");
            Assert.Equal("森😀" + new string('é', 5000), world.Get(ana, "word").AsString);
            Assert.Equal(ana, world.Get(ana, "pal").AsEntity);
            Assert.Equal(new Vec3(1, 2, 3), world.Get(ana, "position").AsVec3);
        }
    }

    public static void MistakesSayWhatIsWrong()
    {
        using (World world = WorldOf(Camp))
        {
            Entity ana = world.Spawn("guard", "ana");
            Assert.Refuses(Status.UnknownName, () => world.Get(ana, "amo"), "`amo`");
            Assert.Refuses(Status.UnknownName, () => world.Set(ana, "amo", 1), "`amo`: the model has no such variable");
            Assert.Refuses(Status.Type, () => world.Set(ana, "ammo", "many"), "ammo");
            Assert.Refuses(Status.Refused, () => world.Set(ana, "größe", float.NaN), "größe");
            Assert.Refuses(Status.Duplicate, () => world.Spawn(name: "ana"), "ana");
            Assert.Refuses(Status.NotAgent, () => world.Wake(world.Find("well")), "well");
            Assert.Refuses(Status.Argument, () => world.Tick(-1));
            Assert.Refuses(Status.Argument, () => world.Spawn(tags: new string[] { null }));
            Assert.Refuses(Status.Snapshot, () => world.Restore(new byte[3]));
            Assert.Throws<InvalidCastException>(() => world.Get(ana, "ammo").AsBool.ToString(), "Int, not Bool");
            Assert.Throws<ArgumentException>(() => world.Set(ana, "word", "a\0b"), "NUL");
            Assert.Throws<ArgumentException>(() => world.Set(ana, "word", "\ud800"));
            Assert.Throws<ArgumentOutOfRangeException>(() => WorldOf(Camp, null, new WorldOptions { Threads = -1 }));
            world.Despawn(ana);
            Assert.Refuses(Status.Stale, () => world.Get(ana, "ammo"));
        }
    }

    public static void EntitiesAreFoundListedAndSensed()
    {
        using (World world = WorldOf(Camp))
        {
            Entity guard = world.Spawn("guard", id: 1);
            Entity thief = world.Spawn(name: "zoë", tags: new[] { "foe" });
            world.SetId(thief, 2);
            world.SetTag(guard, "foe");
            world.StartScenario("night");
            Assert.Items("well zoë owl", world.List().Where(each => each != guard).Select(world.GetLabel));
            Assert.Equal(2, world.List(new Entity[1], "foe"));
            world.SetTag(guard, "foe", false);
            Assert.Equal(thief, world.List("foe").Single());

            world.SetDetail(guard, 0);
            world.Sense(guard, "hearing", thief);
            world.Run(1);
            Assert.Equal("", world.GetActivity(guard).Action);
            world.SetDetail(guard, 1);
            world.Wake(guard);
            world.Run(1);
            WorldEvent start = world.Events.Single();
            Assert.True(start.Kind == EventKind.Start && start.EntityId == 1 && start.TargetId == 2);
            Assert.True(start.Target == thief && world.GetActivity(guard).Target == thief && start.Time == 0.25);
            world.Despawn(thief);
            Assert.True(!world.Has(thief) && world.Has(guard) && world.Find("zoë").IsNone);
        }
    }

    struct Body
    {
        public bool Armed;
        public System.Numerics.Vector3 Position;
        public Name Mood;
    }

    public static void ManyEntitiesAreReadAndWrittenAtOnce()
    {
        using (World world = WorldOf(Camp))
        {
            Entity[] all = { world.Spawn(), world.Spawn(), world.Spawn() };
            Assert.True(world.Write("ammo", all, new[] { 4, 5, 6 }));
            Assert.True(world.Write("armed", all, new[] { true, false, true }));
            var bodies = new Body[3];
            bodies[1] = new Body { Position = new System.Numerics.Vector3(1, 2, 3) };
            Assert.True(world.Write("position", all, bodies, ref bodies[0].Position));
            Assert.True(world.Read("armed", all, bodies, ref bodies[0].Armed));
            Assert.True(world.Read("mood", all, bodies, ref bodies[0].Mood));
            Assert.Items("True False True", bodies.Select(body => body.Armed));
            Assert.True(bodies[2].Mood == "good" && bodies[1].Position.Z == 3);
            Assert.Equal(new Vec3(1, 2, 3), world.Get(all[1], "position").AsVec3);

            world.Despawn(all[1]);
            int[] ammo = { -1, -1, -1, -1 };
            Assert.True(!world.Read("ammo", all, ammo));
            Assert.Items("4 -1 6 -1", ammo);
            Assert.True(world.Read("ammo", new Entity[0], new int[0]));
            Assert.Refuses(Status.Type, () => world.Read("ammo", all, new float[3]), "ammo");
            Assert.Throws<ArgumentException>(() => world.Read("ammo", all, new int[2]), "Each entity");
            Assert.Throws<ArgumentException>(() => world.Read("ammo", all, new long[3]), "Int64");
            Assert.Throws<ArgumentException>(() => world.Read("armed", all, bodies, ref bodies[1].Armed), "first item");
            Assert.Throws<ArgumentException>(() => world.Read("ammo", all, bodies, ref ammo[0]), "first item");
        }
    }

    public static void TheGameMovesAgents()
    {
        var log = new List<string>();
        var options = new WorldOptions
        {
            Move = move =>
            {
                log.Add($"{move.AgentId}:{move.IsNew}:{move.Destination.X}");
                move.Position = new Vec3(0, 0, move.Position.Z + move.Speed * (float)move.DeltaTime);
                move.Forward = new Vec3(1, 0, 0);
                return Progress.Running;
            },
            CancelMove = agent => log.Add("cancel"),
        };
        using (World world = WorldOf(Camp, null, options))
        {
            Entity guard = world.Spawn("guard", id: 4);
            world.Set(guard, "armed", true);
            world.Run(2);
            Assert.Equal("[0, 0, 1] [1, 0, 0]", $"{world.Get(guard, "position")} {world.Get(guard, "forward")}");
            world.Despawn(guard);
        }
        Assert.Items("4:True:10 4:False:10 cancel", log);

        options = new WorldOptions { PlaceWander = (agent, point) => new Vec3(0, 0, -1) };
        const string roamer = "actions: {roam: {do: [{wander: 50}, {wait: 99}]}}\nagents: {a: {actions: [roam]}}";
        using (World world = WorldOf(roamer, null, options))
        {
            Entity agent = world.Spawn("a");
            world.Run(20);
            Assert.True(world.Get(agent, "position").AsVec3.Z < 0 && world.Get(agent, "position").AsVec3.X == 0);
        }
    }

    static ulong HashOfCrowd(int threads, Action<Action> schedule = null)
    {
        using (World world = WorldOf(Worker, registry =>
        {
            var anywhere = new MethodOptions { Flags = MethodFlags.ThreadSafe };
            registry.AddMethod("wants", call => call.AgentId % 2 == 0, anywhere);
            registry.AddHandler("work", call => Progress.Succeeded);
        }, new WorldOptions { Threads = threads, Schedule = schedule }))
        {
            for (ulong id = 0; id < 3000; id++) world.Spawn("a", id: id);
            world.Run(10);
            return world.GetHash();
        }
    }

    public static void AnySchedulerGivesTheSameWorld()
    {
        ulong alone = HashOfCrowd(1);
        var late = new List<Action>();
        Assert.Equal(alone, HashOfCrowd(3));
        Assert.Equal(alone, HashOfCrowd(3, job => ThreadPool.QueueUserWorkItem(_ => job())));
        Assert.Equal(alone, HashOfCrowd(3, job => job()));
        Assert.Equal(alone, HashOfCrowd(3, late.Add));
        Assert.True(late.Count > 0);
        foreach (Action job in late) job(); // the world is gone
        Assert.Throws<Mishap>(() => HashOfCrowd(3, job => throw new Mishap()));
    }

    public static void SnapshotsRestoreAWorldOrAnAgent() => InFolder(folder =>
    {
        using (World world = WorldOf(Camp, null, new WorldOptions { Seed = 5 }))
        using (World other = WorldOf(Camp))
        {
            Entity guard = world.Spawn("guard");
            world.Set(guard, "armed", true);
            world.Run(3);
            Assert.True(other.Get(other.RestoreAgent(world.SaveAgent(guard)), "armed").AsBool);
            string path = Path.Combine(folder, "spiel-ä.save");
            world.SaveFile(path);
            Assert.True(File.ReadAllBytes(path).SequenceEqual(world.Save()));
            other.RestoreFile(path);
            Assert.Equal(world.GetHash(), other.GetHash());
            Assert.Refuses(Status.File, () => other.RestoreFile(path + "x"), "spiel-ä.savex");
        }
    });

    public static void ProfilesAreSwitched()
    {
        const string yaml = @"
constants: {zeal: 0.25}
actions: {act: {priority: zeal}}
agents: {a: {actions: [act]}}
profiles: {hard: {constants: {zeal: 0.75}}, meek: {constants: {zeal: 0.5}}}";
        using (World world = WorldOf(yaml, null, new WorldOptions { Profile = "hard" }))
        {
            Entity[] agents = { world.Spawn("a"), world.Spawn("a") };
            IEnumerable<Value> priorities = agents.Select(agent => (Value)world.Decide(agent).Pick.Priority);
            Assert.Items("0.75 0.75", priorities);
            world.Run(1);
            world.SetProfile(agents[1], "meek");
            world.SetProfile(default(Name));
            Assert.Items("0.25 0.5", priorities);
            world.Run(1);
            Assert.Items("Profile meek Profile", world.Events.Where(each => each.Kind == EventKind.Profile));
            Assert.Refuses(Status.UnknownName, () => world.SetProfile("easy"), "`easy`");
        }
    }

    public static void AMapIsSampled()
    {
        using (World world = WorldOf("maps: {threat: {size: [40, 40], sources: [{tag: foe, radius: 8}]}}"))
        {
            world.Spawn(position: new Vec3(10, 0, -5), tags: new[] { "foe" });
            world.Run(2);
            Assert.True(world.SampleMap("threat", new Vec3(10, 0, -5)) > 0.8f);
            Assert.Equal(0f, world.SampleMap("threat", new Vec3(-5, 0, 10)));
            Assert.Refuses(Status.UnknownName, () => world.SampleMap("treat", new Vec3()), "`treat`");
        }
    }

    public static void CostsAreCounted()
    {
        using (World world = WorkerWorld(call => Progress.Running, agents: 2))
        {
            Assert.Equal(0, world.GetTimings().Count);
            world.SetTiming(true);
            world.Run(3);
            Stats stats = world.GetStats();
            Assert.True(stats.Agents == 2 && stats.Ticks == 3 && stats.Actions == 2);
            Timing work = world.GetTimings().Single(each => each.Kind == TimingKind.Handler);
            Assert.True(work.Name == "work" && work.Count == 6);
        }
    }

    public static void ARecorderStreamsAndSaves() => InFolder(folder =>
    {
        MemoryStream streamed = new MemoryStream(), saved = new MemoryStream(), nobody = new MemoryStream();
        string path = Path.Combine(folder, "a.trace");
        using (World world = WorkerWorld(call => Progress.Running))
        using (var toStream = new Recorder(world, new RecorderOptions { Stream = streamed }))
        using (var toFile = new Recorder(world, new RecorderOptions { Path = path }))
        using (var ofAll = new Recorder(world, new RecorderOptions { AllAgents = true }))
        using (var ofNobody = new Recorder(world))
        {
            toStream.Choose(world.List()[0]);
            toFile.Choose("a");
            world.Run(3);
            ofAll.Save(saved);
            ofNobody.Save(nobody);
        }
        Assert.True(streamed.ToArray().SequenceEqual(File.ReadAllBytes(path)));
        Assert.True(streamed.Length > nobody.Length && saved.Length > nobody.Length);
    });
}

using System;
using System.Collections.Generic;
using System.Linq;
using Deem;
using static Stage;

static class RegistryTests
{
    // One agent, which runs these effects at once.
    static string Doing(string effects) => @"
variables: {flag: bool, count: int, amount: float, spot: vec3, pal: entity, word: string}
entities: {bo: {}}
actions: {act: {cooldown: 99, effects: [" + effects + @"]}}
agents: {a: {actions: [act]}}";

    static string Calling(string call) => "actions: {act: {cooldown: 99, do: [{call: '" + call + @"'}]}}
agents: {a: {actions: [act]}}";

    const string EveryType = @"'flag = is_odd(3)', 'count = sum(2, 5)', 'amount = half(3)',
        'spot = raised(vec3(1, 2, 3), 2)', 'pal = same(bo)', 'word = greeting(""森😀"")'";

    class Base
    {
        [DeemMethod] static bool IsOdd(Call call, int number) => number % 2 == 1;

        [DeemMethod("half")] protected virtual float Divide(Call call, float number) => 0;
    }

    sealed class Marked : Base
    {
        readonly string hello = "héllo ";

        [DeemMethod(Doc = "Adds.")] public int Sum(Call call, int left, int right) => left + right;

        [DeemMethod] Vec3 Raised(Call call, Vec3 point, float by) => new Vec3(point.X, point.Y + by, point.Z);

        [DeemMethod(Params = new[] { DataType.Entity })] Entity Same(Call call) => call.Args[0].AsEntity;

        [DeemMethod] string Greeting(Call call, string whom) => hello + whom;

        protected override float Divide(Call call, float number) => number / 2;
    }

    static void CheckEveryType(Action<Registry> register)
    {
        using (World world = WorldOf(Doing(EveryType), register))
        {
            Entity agent = world.Spawn("a");
            world.Run(2);
            string[] variables = { "flag", "count", "amount", "spot", "word" };
            Assert.Items("true 7 1.5 [1, 4, 3] héllo 森😀", variables.Select(name => world.Get(agent, name)));
            Assert.Equal(world.Find("bo"), world.Get(agent, "pal").AsEntity);
        }
    }

    public static void AttributesPassEveryType() => CheckEveryType(registry => registry.AddAll(new Marked()));

    public static void DelegatesPassEveryType() => CheckEveryType(registry =>
    {
        registry.AddMethod("is_odd", (Call call, int number) => number % 2 == 1);
        registry.AddMethod("sum", call => call.Args.ToArray().Sum(arg => arg.AsInt),
            new MethodOptions { Params = new[] { DataType.Int, DataType.Int } });
        registry.AddMethod("half", (Call call, float number) => number / 2);
        registry.AddMethod("raised", (Call call, Vec3 point, float by) => new Vec3(point.X, point.Y + by, point.Z));
        registry.AddMethod("same", (Call call, Entity entity) => entity);
        registry.AddMethod("greeting", (Call call, string whom) => "héllo " + whom);
    });

    struct Tally
    {
        public double Seconds;
        public int Ticks;
    }

    sealed class Player
    {
        public readonly List<string> Log = new List<string>();

        [DeemStart("play")]
        Progress Begin(Call call, string tune)
        {
            Log.Add($"start:{tune}:{call.AgentId}:{call.State<Tally>().Ticks}");
            return Progress.Running;
        }

        [DeemHandler(State = typeof(Tally))]
        Progress Play(Call call, string tune)
        {
            ref Tally tally = ref call.State<Tally>();
            tally.Seconds += call.DeltaTime;
            Log.Add($"update:{++tally.Ticks}");
            return tally.Seconds < 0.5 ? Progress.Running : Progress.Succeeded;
        }

        [DeemStop("play")]
        void End(Call call, Reason reason) => Log.Add($"stop:{reason}:{call.State<Tally>().Ticks}");
    }

    public static void AHandlerStartsUpdatesAndStopsWithStateThatIsSaved()
    {
        var player = new Player();
        using (World world = WorldOf(Calling("play(\"reel\")"), registry => registry.AddAll(player)))
        {
            world.Spawn("a", id: 7);
            world.Run(2);
            world.Restore(world.Save());
            world.Run(3);
        }
        Assert.Items("start:reel:7:0 update:1 stop:Reloaded:1 update:2 stop:Succeeded:2", player.Log);
    }

    public static void StateMustBeDeclared()
    {
        using (World world = WorkerWorld(call => (Progress)call.State<int>()))
        {
            Assert.Throws<InvalidOperationException>(() => world.Run(1), "no State of Int32");
        }
    }

    public static void APolledHandlerLastsUntilItIsCompleted()
    {
        var options = new HandlerOptions { Params = new[] { DataType.Int } };
        using (World world = WorldOf(Calling("open(4)"), registry => registry.AddPolledHandler("open", options)))
        {
            Entity agent = world.Spawn("a");
            world.Run(1);
            WorldEvent request = world.Events.Single(each => each.Kind == EventKind.Call);
            Assert.Equal(4, request.Args[0].AsInt);
            world.Run(5);
            Assert.Equal("act", world.GetActivity(agent).Action);
            Assert.True(world.Complete(request.Ticket, Progress.Failed));
            Assert.True(!world.Complete(request.Ticket));
            world.Run(1);
            WorldEvent stop = world.Events.Single();
            Assert.Equal("Stop act (failed)", stop.ToString());
            Assert.Contains("open", stop.GetDetail());
        }
    }

    static class Crowd
    {
        public static int Largest;

        [DeemMethod]
        static void IsChosen(Batch batch, Span<bool> results)
        {
            Largest = Math.Max(Largest, batch.Count);
            for (int i = 0; i < batch.Count; i++) results[i] = batch.AgentIds[i] % 3 == 0;
        }
    }

    public static void ABatchAnswersACrowd()
    {
        const string yaml = @"
actions: {act: {considerations: [{input: is_chosen()}, {input: scaled(2)}], do: [{wait: 9}]}}
agents: {a: {actions: [act]}}";
        using (World world = WorldOf(yaml, registry =>
        {
            registry.AddAll(typeof(Crowd));
            registry.AddBatchMethod<float>("scaled", (batch, results) =>
            {
                for (int i = 0; i < batch.Count; i++)
                {
                    results[i] = batch.ArgsOf(i)[0].AsFloat * (batch.World.GetId(batch.Agents[i]) % 2);
                }
            }, new MethodOptions { Params = new[] { DataType.Float } });
        }))
        {
            for (ulong id = 0; id < 30; id++) world.Spawn("a", id: id);
            world.Run(1);
            IEnumerable<WorldEvent> starts = world.Events.Where(each => each.Kind == EventKind.Start);
            Assert.Items("3 9 15 21 27", starts.Select(start => start.EntityId));
            Assert.True(Crowd.Largest > 1);
        }
    }

    sealed class Spelled
    {
        [DeemMethod] bool HasLOSToTarget2D(Call call) => true;

        [DeemMethod(Reads = new[] { "ammo" }, Doc = "Güte")] int Über(Call call) => 0;
    }

    public static void NamesDefaultToSnakeCase()
    {
        using (var registry = new Registry())
        {
            registry.AddAll(new Spelled());
            foreach (string part in new[] { "has_los_to_target2_d:", "über:", "Güte", "ammo" })
            {
                Assert.Contains(part, registry.ToYaml());
            }
        }
    }

    sealed class WrongType { [DeemMethod] double Far(Call call) => 0; }
    sealed class NoCall { [DeemMethod] bool Far() => true; }
    sealed class TooMany { [DeemMethod] bool Far(Call call, int a, int b, int c) => true; }
    sealed class NoProgress { [DeemHandler] bool Far(Call call) => true; }
    sealed class Orphan { [DeemStop("near")] void Far(Call call, Reason reason) { } }
    sealed class Pointing { [DeemHandler(State = typeof(KeyValuePair<int, string>))] Progress Far(Call call) => 0; }

    sealed class Unlike
    {
        [DeemHandler] Progress Far(Call call, int a) => 0;

        [DeemStart("far")] Progress Begin(Call call, float a) => 0;
    }

    public static void MistakesNameTheirFunction()
    {
        using (var registry = new Registry())
        {
            Action<object, string> refused = (target, message) =>
                Assert.Throws<ArgumentException>(() => registry.AddAll(target), message);

            refused(new WrongType(), "WrongType.Far: Definitions have no Double");
            refused(new NoCall(), "NoCall.Far: It must fit Callback, which takes a Call");
            refused(new TooMany(), "TooMany.Far: For over two parameters");
            refused(new NoProgress(), "NoProgress.Far: A handler returns a Progress");
            refused(new Orphan(), "Orphan.Far: The object has no handler `near`");
            refused(new Pointing(), "Pointing.Far: State is saved as bytes");
            refused(new Unlike(), "Unlike.Far: A start takes its handler's parameters");
            refused(new object(), "no marked function");
            Assert.Throws<ArgumentException>(() => registry.AddAll(typeof(Spelled)), "not static");
            Assert.Throws<ArgumentException>(() => registry.AddMethod("far", call => Progress.Failed), "Progress");
            Assert.Throws<ArgumentException>(() => registry.AddBatchMethod<Vec3>("far", (batch, results) => { }));
            Assert.Throws<ArgumentNullException>(() => registry.AddMethod("far", (Callback<bool>)null));
            registry.AddMethod("far", call => true);
            Assert.Refuses(Status.Duplicate, () => registry.AddMethod("far", call => true), "`far`");
        }
    }
}

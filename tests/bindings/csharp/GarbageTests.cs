using System;
using Deem;
using static Stage;

static class GarbageTests
{
    const int Agents = 600;

    const string Yaml = @"
variables: {ammo: int, word: string, mood: {type: enum, values: [good, bad]}, armed: bool}
sensors: {hearing: {manual: true, remember: 5}}
entities: {well: {tags: [place], position: [9, 0, 0]}}
actions:
  act:
    target: {tag: place}
    considerations: [{input: 'rating(target, ""far"")'}, {input: crowded()}]
    do:
      - call: play(""tune"")
      - call: knock(3)
      - move_to: target
      - emit: done
  boast: {effects: [word = motto()]}
agents: {a: {sensors: [hearing], actions: [act]}, b: {actions: [boast]}}";

    /// <summary>Uses all that a game would in a frame, and counts that each part has run.</summary>
    sealed class Game
    {
        static readonly Name Ammo = "ammo";

        public int Methods, Mottos, Batches, Handlers, Stops, Moves, Requests, Signals, Jobs;

        readonly Entity[] agents = new Entity[Agents];
        readonly Vec3[] positions = new Vec3[Agents];
        readonly bool[] armed = new bool[Agents];
        readonly string[] tags = { "place" };

        public int[] Counts => new[] { Methods, Mottos, Batches, Handlers, Stops, Moves, Requests, Signals, Jobs };

        public void Frame(World world, Search search)
        {
            world.List(agents);
            world.Read("position", agents, positions);
            world.Write("armed", agents, armed);
            Entity agent = agents[1];
            world.Set(agent, "mood", Value.Enum(world.Get(agent, "mood").AsString == "good" ? "bad" : "good"));
            world.Set(agent, "word", world.GetActivity(agent).Action);
            world.Set(agent, "position", positions[2]);
            world.Sense(agent, "hearing", agents[2]);
            world.Despawn(world.Spawn(name: "spark", tags: tags));
            search.Advance(10);
            world.Tick(0.25);
            foreach (WorldEvent told in world.Events)
            {
                if (told.Kind == EventKind.Emit && told.Text == "done") Signals++;
                if (told.Kind != EventKind.Call || told.Args[0].AsInt != 3) continue;
                if (world.Complete(told.Ticket)) Requests++;
            }
            world.GetStats();
        }

        [DeemMethod(Flags = MethodFlags.ThreadSafe)]
        float Rating(Call call, Entity place, string how)
        {
            Methods++;
            return how == "far" && call.Get(place, "position").AsVec3.X == 9 ? 1 : 0;
        }

        [DeemMethod(Flags = MethodFlags.ThreadSafe)]
        void Crowded(Batch batch, Span<bool> results)
        {
            Batches++;
            results.Fill(true);
        }

        [DeemMethod]
        string Motto(Call call) => ++Mottos % 2 == 0 ? "onward" : "upward";

        [DeemHandler(State = typeof(int))]
        Progress Play(Call call, string tune)
        {
            Handlers++;
            call.World.Set(call.Agent, Ammo, call.Get(call.Agent, Ammo).AsInt + tune.Length);
            call.State<int>() += 1;
            return call.State<int>() < 2 ? Progress.Running : Progress.Succeeded;
        }

        [DeemStop("play")]
        void Stop(Call call, Reason reason) => Stops++;
    }

    static long BytesMadeBy(Action action)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        action();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    public static void TheMeterSeesOneObject() => Assert.True(BytesMadeBy(() => GC.KeepAlive(new object())) > 0);

    public static void AFrameMakesNoGarbage()
    {
        var game = new Game();
        var options = new WorldOptions
        {
            Threads = 2, // but no other thread runs, which the meter would miss
            Schedule = job => game.Jobs++,
            Move = move => ++game.Moves > 0 ? Progress.Succeeded : Progress.Failed,
        };
        using (World world = WorldOf(Yaml, registry =>
        {
            registry.AddAll(game);
            registry.AddPolledHandler("knock", new HandlerOptions { Params = new[] { DataType.Int } });
        }, options))
        using (var search = new Search(world))
        {
            for (int i = 0; i < Agents; i++) world.Spawn("a");
            world.Spawn("b");
            Action play = () =>
            {
                for (int frame = 0; frame < 50; frame++) game.Frame(world, search);
            };
            play();
            int[] before = game.Counts;
            Assert.Equal(0, BytesMadeBy(play));
            for (int i = 0; i < before.Length; i++) Assert.True(game.Counts[i] > before[i], $"count {i} stood still");
        }
    }
}

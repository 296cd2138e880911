// Exceptions and lifetimes.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Threading;
using Deem;
using static Stage;

static class SafetyTests
{
    static Progress Stumble(Call call) => throw new Mishap($"agent {call.AgentId}");

    public static void TheTickFinishesAndThrowsTheFirstExceptionWithItsStack()
    {
        var reasons = new List<Reason>();
        using (World world = WorkerWorld(Stumble, (call, reason) => reasons.Add(reason), agents: 0))
        {
            world.Spawn("a", id: 1);
            world.Spawn("a", id: 2);
            Mishap thrown = Assert.Throws<Mishap>(() => world.Tick(0.25), "agent 1");
            Assert.Contains(nameof(Stumble), thrown.StackTrace);
            Assert.Items("Failed Failed", reasons);
            Assert.Equal(0.25, world.Time);
            world.Set(world.List()[0], "count", 1); // nothing is left to throw
        }
    }

    public static void AMethodThatThrowsGivesZero()
    {
        using (World world = WorkerWorld(call => Progress.Running, wants: call => throw new Mishap()))
        {
            Assert.Throws<Mishap>(() => world.Run(1));
            Assert.Equal("", world.GetActivity(world.List()[0]).Action);
            Assert.Throws<Mishap>(() => world.Decide(world.List()[0]));
        }
    }

    public static void AnExceptionComesOutOfTheCallThatLedToIt()
    {
        bool isDeciding = false;
        int caught = 0;
        Callback<Progress> work = call =>
        {
            World inner = call.World;
            Entity agent = call.Agent;
            if (agent == inner.List()[0]) throw new Mishap("outer");
            inner.Set(agent, "count", 5);
            isDeciding = true;
            Assert.Throws<Mishap>(() => inner.Decide(inner.List()[0]), "inner");
            isDeciding = false;
            caught++;
            return Progress.Running;
        };
        const string yaml = @"
variables: {count: int}
actions: {job: {do: [{call: work()}]}, other: {requires: [wants()]}}
agents: {a: {actions: [job, other]}}";
        using (World world = WorldOf(yaml, registry =>
        {
            registry.AddHandler("work", work);
            registry.AddMethod("wants", call => isDeciding ? throw new Mishap("inner") : false);
        }))
        {
            world.Spawn("a");
            Entity second = world.Spawn("a");
            Assert.Throws<Mishap>(() => world.Run(1), "outer");
            Assert.True(caught == 1 && world.Get(second, "count").AsInt == 5);
        }
    }

    public static void AnExceptionOnAnotherThreadComesOutOfTheTick()
    {
        int ticker = Environment.CurrentManagedThreadId;
        var hasThrown = new ManualResetEventSlim();
        Callback<bool> wants = call =>
        {
            if (Environment.CurrentManagedThreadId == ticker) return hasThrown.Wait(60_000);
            hasThrown.Set();
            throw new Mishap();
        };
        using (World world = WorldOf(Worker, registry =>
        {
            registry.AddMethod("wants", wants, new MethodOptions { Flags = MethodFlags.ThreadSafe });
            registry.AddPolledHandler("work");
        }, new WorldOptions { Threads = 3 }))
        {
            for (int i = 0; i < 3000; i++) world.Spawn("a");
            Assert.Throws<Mishap>(() => world.Run(1));
        }
    }

    public static void AStopThrowsFromWhateverStoppedIt()
    {
        World world = WorkerWorld(call => Progress.Running, (call, reason) =>
            throw new Mishap($"{reason} at {call.World.Get(call.Agent, "count")}"), agents: 2);
        world.Run(1);
        Assert.Throws<Mishap>(() => world.Despawn(world.List()[0]), "Despawned at 0");
        Assert.Equal(1, world.List().Length);
        Assert.Throws<Mishap>(world.Dispose, "Despawned at 0");
        Assert.True(world.IsDisposed);
    }

    sealed class FullStream : MemoryStream
    {
        public override void Write(ReadOnlySpan<byte> bytes) => throw new Mishap();
    }

    sealed class BrokenPack : IFileSystem
    {
        public IEnumerable<string> List(string path) => path == "ai" ? new[] { "ai/a.yaml" } : throw new Mishap("list");

        public byte[] Read(string path) => throw new Mishap("read");
    }

    public static void EveryOtherCallbackMayThrow()
    {
        Assert.Throws<Mishap>(() => Model.Load(null, "ai", files: new BrokenPack()), "read");
        Assert.Throws<Mishap>(() => Model.Load(null, "other", files: new BrokenPack()), "list");

        const string roamer = "actions: {roam: {do: [{wander: 50}]}}\nagents: {a: {actions: [roam]}}";
        foreach (WorldOptions options in new[]
        {
            new WorldOptions { Move = move => throw new Mishap() },
            new WorldOptions { PlaceWander = (agent, point) => throw new Mishap() },
            new WorldOptions { Move = move => Progress.Running, CancelMove = agent => throw new Mishap() },
        })
        {
            using (World world = WorldOf(roamer, null, options))
            {
                Entity agent = world.Spawn("a");
                Assert.Throws<Mishap>(() =>
                {
                    world.Run(1);
                    world.Despawn(agent);
                });
                Assert.Throws<Mishap>(() => world.Save(new FullStream()));
            }
        }

        using (var registry = new Registry((severity, message) => throw new Mishap($"{severity}: {message}")))
        {
            registry.AddMethod("odd", call => float.NaN);
            registry.AddBatchMethod<int>("broken", (batch, results) => throw new Mishap("batch"));
            const string yaml = @"
actions: {x: {considerations: [{input: odd()}]}, y: {considerations: [{input: broken()}]}}
agents: {a: {actions: [x]}, b: {actions: [y]}}";
            using (Model model = ModelOf(yaml, registry))
            using (var world = new World(model))
            {
                world.Spawn("a");
                Assert.Throws<Mishap>(() => world.Run(1), "Warning: test.yaml:2");
                world.Spawn("b");
                Assert.Throws<Mishap>(() => world.Run(1), "batch");
            }
        }
    }

    public static void AWorldThatThrowsWhileItIsMadeIsFreed()
    {
        World seen = null;
        const string yaml = @"
variables: {count: int}
actions: {idle: {}}
agents: {a: {actions: [idle], state: {count: luck()}}}
entities: {ana: {agent: a}}";
        Assert.Throws<Mishap>(() => WorldOf(yaml, registry => registry.AddMethod<int>("luck", call =>
        {
            seen = call.World;
            throw new Mishap($"time {seen.Time}");
        })), "time 0");
        Assert.True(seen.IsDisposed);
    }

    public static void ACallbackCannotPullTheWorldFromUnderItself()
    {
        int refusals = 0;
        Callback<bool> wants = call =>
        {
            World inner = call.World;
            Entity agent = call.Agent;
            Assert.Refuses(Status.Busy, () => inner.Set(agent, "count", 1), "inside this callback");
            return true;
        };
        using (World world = WorkerWorld(call =>
        {
            World inner = call.World;
            Assert.Throws<InvalidOperationException>(inner.Dispose, "in use");
            Assert.Refuses(Status.Busy, () => inner.Tick(1));
            var other = new Thread(() =>
            {
                Assert.Refuses(Status.Busy, () => inner.Spawn(), "another thread");
                refusals++;
            });
            other.Start();
            other.Join();
            return Progress.Running;
        }, wants: wants))
        {
            world.Run(2);
            Assert.Equal(2, refusals);
        }
    }

    public static void EveryUseAfterDisposeThrows()
    {
        var registry = new Registry();
        Model model = ModelOf("{}", registry);
        var world = new World(model);
        var living = new World(model);
        var search = new Search(living);
        var orphan = new Search(world);
        var recorder = new Recorder(living);
        var watcher = new Watcher("nowhere");
        EventList events = world.Events;
        foreach (NativeObject each in new NativeObject[] { registry, model, world, search, recorder, watcher })
        {
            each.Dispose();
            each.Dispose();
        }
        foreach (Action use in new Action[]
        {
            () => registry.AddMethod("a", call => 1), () => registry.ToYaml(), () => ModelOf("{}", registry),
            () => new World(model), () => living.Reload(model), () => world.Tick(1), () => world.Spawn(),
            () => world.Get("a"), () => world.Set("a", 1), () => world.Save(), () => world.List(),
            () => events.ToList(), () => new Search(world), () => search.Advance(), () => orphan.Advance(),
            () => new Recorder(world), () => recorder.Choose("a"), () => watcher.Poll(0),
        })
        {
            Assert.Throws<ObjectDisposedException>(use);
        }
        orphan.Dispose();
        living.Dispose();
    }

    public static void AnEventMayBeKeptButItsDetailsExpire()
    {
        using (World world = WorldOf(
            "actions: {act: {params: {n: {values: [3]}}, do: [{wait: 9}]}}\nagents: {a: {actions: [act]}}"))
        {
            Entity agent = world.Spawn("a");
            world.Run(1);
            WorldEvent start = world.Events[1];
            using (Model empty = ModelOf("{}")) world.Reload(empty);
            world.Restore(world.Save());
            Assert.Equal(3, start.Args[0].AsInt);
            Assert.Throws<ArgumentOutOfRangeException>(() => start.Args[1].ToString());
            world.Run(1);
            Assert.True(start.Entity == agent && start.Name == "act" && start.Text == "act");
            Assert.Throws<InvalidOperationException>(() => start.Args[0].ToString(), "next tick");
            Assert.Throws<InvalidOperationException>(() => start.GetDetail());
        }
    }

    // A thread of its own leaves no stale reference on this stack.
    static T Apart<T>(Func<T> make)
    {
        T made = default(T);
        var thread = new Thread(() => made = make());
        thread.Start();
        thread.Join();
        return made;
    }

    static WeakReference Reload(World target, int step)
    {
        int[] box = { step };
        using (var registry = new Registry())
        {
            registry.AddMethod("wants", call => true);
            registry.AddHandler("work", call =>
            {
                call.World.Set(call.Agent, "count", box[0]);
                return Progress.Running;
            });
            using (Model model = ModelOf(Worker, registry)) target.Reload(model);
        }
        return new WeakReference(box);
    }

    public static void CallbacksLiveAsLongAsAWorldMayCallThem()
    {
        using (World world = Apart(() => WorkerWorld(call => Progress.Running)))
        {
            CollectGarbage();
            world.Run(1);
            WeakReference second = Apart(() => Reload(world, 2));
            WeakReference third = Apart(() => Reload(world, 3));
            CollectGarbage();
            world.Run(1);
            Assert.Equal(3, world.Get(world.List()[0], "count").AsInt);
            Assert.True(!second.IsAlive && third.IsAlive);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using Deem;
using static Stage;

static class MeterTests
{
    const string Idlers = @"
variables: {count: int}
actions: {rest: {use: option, effects: [count += 1]}}
agents: {a: {think_every: 0, actions: [rest]}}";

    sealed class Zones : IProfiler
    {
        public readonly List<string> Begun = new List<string>();
        public int Depth;
        public bool Throws;

        public IntPtr Begin(string name, string detail)
        {
            Begun.Add($"{name}:{detail}");
            return (IntPtr)(++Depth);
        }

        public void End(IntPtr token)
        {
            Assert.Equal(Depth--, (int)token);
            if (Throws) throw new Mishap();
        }
    }

    static World Crowd(WorldOptions options = null)
    {
        World world = WorldOf(Idlers, options: options);
        for (int i = 0; i < 10; i++) world.Spawn("a");
        return world;
    }

    public static void MemoryIsMeasuredAndTheWorstTickKept()
    {
        using (World world = Crowd())
        {
            world.SetTiming(true);
            world.Run(3);
            IReadOnlyList<MemoryUse> uses = world.MeasureMemory();
            long ofType = uses.Single(use => use.Kind == MemoryKind.Agent && use.Name == "a").Bytes;
            Assert.True(ofType > 0 && ofType <= uses.Single(use => use.Name == "agents").Bytes);
            Timing act = world.GetTimings().Single(each => each.Kind == TimingKind.Phase && each.Name == "act");
            Assert.True(act.Worst > 0 && act.Worst <= act.Seconds);
        }
    }

    public static void AProfilerSeesZonesUntilItIsTakenAway()
    {
        using (World world = Crowd())
        {
            var zones = new Zones();
            world.SetProfiler(zones);
            CollectGarbage();
            world.Run(1);
            Assert.True(zones.Begun[0] == "tick:" && zones.Begun.Contains("decide:a"));
            zones.Throws = true;
            Assert.Throws<Mishap>(() => world.Run(1), "mishap");
            Assert.Equal(0, zones.Depth);
            world.SetProfiler(null);
            world.Run(1);
            Assert.Equal(2, zones.Begun.Count(zone => zone == "tick:"));
        }
    }

    public static void AThinkingBudgetDefersDecisions()
    {
        using (World world = Crowd(new WorldOptions { ThinkingBudget = 4 }))
        {
            world.Run(1);
            Assert.True(world.GetStats().Decisions == 4 && world.GetStats().Deferred == 6);
        }
        Assert.Throws<ArgumentOutOfRangeException>(
            () => Crowd(new WorldOptions { ThinkingBudget = -1 }), "ThinkingBudget");
    }

    public static void TheNavigationLibraryIsFound() => Assert.True(Levels.Navigation != null);
}

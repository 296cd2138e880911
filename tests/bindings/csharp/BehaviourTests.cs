// Actions within each other, and the game's say over an agent.
using System.Collections.Generic;
using System.Linq;
using Deem;
using static Stage;

static class BehaviourTests
{
    const string Dog = @"
variables: {barks: int, tricks: int, leashed: bool}
actions:
  bark: {priority: 0.8, effects: [barks += 1], do: {wait: 1}}
  growl: {priority: 0.4, do: {wait: 1}}
  threaten: {options: [growl, bark]}
  watch: {options: [threaten], on_exit: [{wait: 0.5}, {emit: yawn}]}
  heel: {requires: [leashed]}
  walk: {options: [heel]}
  wag: {channels: [tail], priority: 0.1, do: {wait: 60}}
  roll: {params: {times: int}, cooldown: 60, effects: [tricks += times], do: {wait: 1}}
  howl: {do: {wait: 60}}
  show: {lookahead: true, do: {first_of: [{run: heel}, {run: growl}]}}
agents:
  dog: {actions: [watch, walk, roll]}
  puppy: {actions: [watch, walk, wag]}
  wolf: {actions: [howl]}
  poodle: {actions: [show]}";

    static List<WorldEvent> EventsOf(World world, int ticks)
    {
        var events = new List<WorldEvent>();
        for (int i = 0; i < ticks; i++)
        {
            world.Run(1);
            events.AddRange(world.Events);
        }
        return events;
    }

    public static void ADecisionIsATree()
    {
        using (World world = WorldOf(Dog))
        {
            Decision decision = world.Decide(world.Spawn("puppy"));
            Assert.Items(
                "0:/watch 1:watch/threaten 2:threaten/growl 2:threaten/bark 0:/walk 1:walk/heel 0:/wag",
                decision.Options.Select(each => $"{each.Depth}:{each.Group?.Name}/{each.Name}"));
            Assert.Items(
                "watch threaten bark wag", decision.Options.Where(each => each.IsPicked).Select(each => each.Name));
            Assert.Equal("watch", decision.Pick.Name);
            Assert.Equal(DropReason.NoOptions, decision.Options.Single(each => each.Name == "walk").Dropped);
        }
    }

    public static void AnEventNamesWhatItRunsInside()
    {
        using (World world = WorldOf(Dog))
        {
            Entity dog = world.Spawn("dog");
            WorldEvent[] starts = EventsOf(world, 1).Where(each => each.Kind == EventKind.Start).ToArray();
            Assert.Items("/watch watch/threaten threaten/bark", starts.Select(each => $"{each.ParentText}/{each.Text}"));
            Assert.True(starts[0].Parent == default(Name) && starts[2].Parent == "threaten");
            Assert.True(starts[2].GetChannels() == "main" && starts[2].ActionText == "");
            Assert.Equal("bark", world.GetActivity(dog).Action);
        }
    }

    public static void APausedAgentsWaitStandsStill()
    {
        using (World world = WorldOf(Dog))
        {
            Entity dog = world.Spawn("dog");
            world.Run(2);
            world.SetPaused(dog);
            world.Run(20);
            Assert.True(world.GetActivity(dog).IsPaused);
            world.SetPaused(dog, false);
            world.Run(1);
            Assert.True(!world.GetActivity(dog).IsPaused && world.Get(dog, "barks").AsInt == 0);
            world.Run(2);
            Assert.Equal(1, world.Get(dog, "barks").AsInt);
        }
    }

    public static void AnInterruptionEndsTheInnermostFirst()
    {
        using (World world = WorldOf(Dog))
        {
            Entity dog = world.Spawn("dog");
            world.Run(1);
            world.Interrupt(dog);
            Assert.Items(
                "Stop bark (interrupted) Stop threaten (interrupted) Emit yawn Stop watch (interrupted)",
                EventsOf(world, 3).Where(each => each.Kind != EventKind.Start));
            Assert.Refuses(Status.Stale, () => { world.Despawn(dog); world.Interrupt(dog); });
        }
    }

    public static void ATypeChangesAfterItsExits()
    {
        using (World world = WorldOf(Dog))
        {
            Entity dog = world.Spawn("dog");
            world.Run(1);
            world.SetAgentType(dog, "wolf");
            Assert.Items(
                "Emit yawn Become wolf Start howl", EventsOf(world, 5).Where(each => each.Kind != EventKind.Stop));
            Assert.Refuses(Status.UnknownName, () => world.SetAgentType(dog, "cat"), "`cat`");
        }
    }

    public static void ACommandGoesAheadOfTheAgentsOptions()
    {
        using (World world = WorldOf(Dog))
        {
            Entity dog = world.Spawn("dog");
            world.Command(dog, "roll", 3);
            world.Run(5);
            Assert.Equal(3, world.Get(dog, "tricks").AsInt);
            Assert.Refuses(Status.Refused, () => world.Command(dog, "heel"), "`leashed`");
            Assert.True(!world.TryCommand(dog, "roll", 1) && world.TryCommand(dog, "growl"));
            world.Run(4);
            Assert.Equal("growl", world.GetActivity(dog).Action);
            Assert.Refuses(Status.UnknownName, () => world.TryCommand(dog, "howl"), "`howl`");
        }
    }

    public static void ASearchRehearsesAnAction()
    {
        using (World world = WorldOf(Dog))
        using (var search = new Search(world))
        {
            search.Start(world.Spawn("poodle"), "show");
            Assert.Equal(PlanOutcome.Found, search.Advance());
            Assert.Items("growl", search.GetPlan().Steps.Select(step => step.Name));
        }
    }
}

// Deciding and planning when the game asks.
using System.Linq;
using Deem;
using static Stage;

static class RequestTests
{
    const string Hero = @"
variables: {ammo: int, health: {type: int, default: 3}, flying: bool}
actions:
  hit: {target: {tag: foe}, cost: price(), effects: [target.health -= 1], do: [{wait: 1}]}
  shoot: {use: option, requires: [ammo > 0]}
  rest: {considerations: [{input: health, bookends: [0, 12], curve: inverse}]}
goals:
  slay: {target: {tag: foe}, priority: 0.9, conditions: [target.health <= 0]}
  fly: {priority: 0.1, conditions: [flying]}
agents: {hero: {actions: [hit, shoot, rest], goals: [slay, fly]}}
entities: {orc: {tags: [foe]}}";

    sealed class Game
    {
        public int Estimates;

        [DeemMethod(Reads = new[] { "health" })]
        float Price(Call call) => call.Get(call.Target, "health").AsInt;

        [DeemHeuristic]
        float Wounds(Call call, Name goal)
        {
            if (goal == "slay") Estimates++;
            return call.Get(call.World.Find("orc"), "health").AsInt;
        }
    }

    public static void ADecisionExplainsEveryOption()
    {
        Decision decision;
        using (World world = WorldOf(Hero, registry => registry.AddAll(new Game())))
        {
            decision = world.Decide(world.Spawn("hero", flags: SpawnFlags.Passive));
            Assert.Equal(world.Find("orc"), decision.Pick.Args.Single().AsEntity);
        }
        Assert.True(decision.Pick.IsGoal && decision.Pick.Name == "slay" && decision.Pick.Priority == 0.9f);
        Option shoot = decision.Options.Single(option => option.Name == "shoot");
        Assert.True(shoot.Dropped == DropReason.Requires && shoot.Detail == "ammo > 0");
        Consideration tired = decision.Options.Single(option => option.Name == "rest").Considerations.Single();
        Assert.True(tired.Name == "health" && tired.Input == 3 && tired.Normalized == 0.25f && tired.Score == 0.75f);
    }

    public static void ASearchIsAdvancedInSlicesOnImaginedValues()
    {
        var game = new Game();
        using (World world = WorldOf(Hero, registry => registry.AddAll(game)))
        using (var search = new Search(world))
        {
            Entity hero = world.Spawn("hero", flags: SpawnFlags.Passive);
            search.Start(hero, "slay", new Value[] { world.Find("orc") }, new SearchOptions { Heuristic = "wounds" });
            while (search.Advance(1) == PlanOutcome.Searching) world.Run(1);
            Plan plan = search.GetPlan();
            Assert.True(plan.Outcome == PlanOutcome.Found && plan.Cost == 6 && game.Estimates > 0);
            Assert.Items("hit:3 hit:2 hit:1", plan.Steps.Select(step => $"{step.Name}:{step.Cost}"));

            search.Start(hero, "fly");
            Assert.Equal(PlanOutcome.Impossible, search.Advance());
            Assert.True(search.GetPlan().Why.Any(line => line.Text.Contains("flying") && line.File == "test.yaml"));
            search.Cancel();
            Assert.Equal(PlanOutcome.Idle, search.GetPlan().Outcome);
            Assert.Refuses(Status.UnknownName, () => search.Start(hero, "swim"), "`swim`");
        }
    }

    public static void APlanComesWithABound()
    {
        using (World world = WorldOf(Hero, registry => registry.AddAll(new Game())))
        using (var search = new Search(world))
        {
            Entity hero = world.Spawn("hero", flags: SpawnFlags.Passive);
            System.Func<string, Quality, Plan> planFor = (goal, quality) =>
            {
                search.Start(hero, goal, options: new SearchOptions { Quality = quality });
                search.Advance();
                return search.GetPlan();
            };
            Assert.Equal(6.0, planFor("slay", Quality.Cheapest).Bound);
            Plan good = planFor("slay", Quality.Good);
            Assert.True(good.Cost == 6 && good.Bound >= 0 && good.Bound <= 6);
            Assert.Equal(double.PositiveInfinity, planFor("fly", Quality.Good).Bound);
            Assert.Refuses(Status.Argument, () => planFor("slay", (Quality)3), "quality");
        }
    }

    public static void AHeuristicMayThrow()
    {
        using (World world = WorldOf(Hero, registry =>
        {
            registry.AddMethod("price", call => 1f);
            registry.AddHeuristic("broken", (call, goal) => throw new Mishap());
        }))
        using (var search = new Search(world))
        {
            Assert.Throws<Mishap>(() =>
            {
                search.Start(world.Spawn("hero"), "slay", options: new SearchOptions { Heuristic = "broken" });
                search.Advance();
            });
        }
    }

    public static void AnEventTellsOfAnAdoptedPlan()
    {
        using (World world = WorldOf(Hero, registry => registry.AddAll(new Game())))
        {
            Entity hero = world.Spawn("hero");
            world.Run(1);
            WorldEvent adopted = world.Events.Single(each => each.Kind == EventKind.Plan);
            Assert.True(adopted.Text == "slay" && adopted.Cost == 6);
            Assert.Items("hit hit hit", adopted.GetSteps().Select(step => step.Name));
            Activity activity = world.GetActivity(hero);
            Assert.True(activity.Goal == "slay" && activity.Step == 0 && activity.StepCount == 3);
        }
    }
}

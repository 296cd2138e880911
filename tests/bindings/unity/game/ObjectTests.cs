using System;
using System.Collections.Generic;
using System.Linq;
using Deem;
using StandIn;
using UnityEngine;
using static Stage;
using Object = UnityEngine.Object;

static class ObjectTests
{
    const string Walker = @"
actions: {go: {target: {tag: post}, cooldown: 99, do: [{move_to: {to: target, within: 1}}, {emit: there}]}}
agents: {a: {speed: 2, actions: [go]}}";

    const string Values = @"
variables: {ammo: int, heat: float, armed: bool, home: vec3, word: string, foe: entity, mood: {type: enum, values: [calm, cross]}}
actions: {rest: {do: [{wait: 9}]}}
agents: {a: {actions: [rest]}}";

    public static void AnAgentWalksToAnEntityAndTellsOfIt() => Play(() =>
    {
        foreach (bool useNavMesh in new[] { true, false })
        {
            DeemAgent agent = Agent();
            var told = new List<string>();
            agent.actionStarted.AddListener(name => told.Add("start " + name));
            agent.emitted.AddListener(name => told.Add("emit " + name));
            agent.actionEnded.AddListener(name => told.Add("stop " + name));
            Assert.True(!agent.IsSpawned);
            Assert.Throws<InvalidOperationException>(() => agent.Get("position"), "`Ann` is not in a world");

            DeemWorld world = WorldOf(Walker, each => each.useNavMesh = useNavMesh);
            DeemEntity post = Thing("post", At(5, 0));
            int spawns = 0;
            world.EventRaised += each => spawns += each.Kind == EventKind.Spawn ? 1 : 0;
            Frames(20);
            Near(At(2, 0), agent, 0.11f);
            Assert.Equal("go (1.0, 0.0, 0.0)", $"{agent.Activity.Action} {agent.transform.forward}");
            Assert.True(world.ObjectOf(agent.Activity.Target) == post);

            post.transform.position = At(2, -3);
            Frames(40);
            Near(At(2, -2), agent, 0.11f);
            Assert.Items("start go emit there stop go", told);
            Assert.Equal(2, spawns);
            Engine.Unload(Engine.ActiveScene);
        }
    });

    public static void TheWorldTicksWhenItIsToldTo() => Play(() =>
    {
        DeemWorld world = WorldOf(Walker);
        foreach (TickMode mode in new[] { TickMode.Update, TickMode.FixedUpdate, TickMode.Manual })
        {
            world.tickMode = mode;
            Frames(10);
        }
        world.Tick(0.5);
        world.tickMode = TickMode.Update;
        Time.timeScale = 0;
        Frames(10);
        Assert.Equal(1.5, Math.Round(world.World.Time, 4));
        Assert.Throws<ArgumentOutOfRangeException>(() => world.Tick(double.NaN));
    });

    public static void AnObjectThatDoesNotTurnKeepsItsRotation() => Play(() =>
    {
        WorldOf(Walker);
        Thing("post", At(5, 0));
        DeemAgent agent = Agent(setUp: each => each.turns = false);
        Frames(5);
        Assert.Equal("(0.0, 0.0, 1.0) [1, 0, 0]", $"{agent.transform.forward} {agent.Get("forward")}");
    });

    public static void StartingValuesAreReadByTheirVariablesTypes() => Play(() =>
    {
        WorldOf(Values);
        DeemAgent agent = Agent(setUp: each =>
            each.startingValues = ValuesOf("ammo=4;heat=0.5;armed=true;home=[1, 2, 3];word=7;mood=cross"));
        Assert.Items("4 0.5 true [1, 2, 3] 7 cross",
            "ammo heat armed home word mood".Split().Select(name => agent.Get(name)));
    });

    public static void AWrongStartingValueIsNamedAndSkipped() => Play(() =>
    {
        WorldOf(Values);
        DeemAgent agent = Agent(setUp: each =>
            each.startingValues = ValuesOf("ammo=4.5;heat=0,5;armed=1;home=1, 2;mood=glum;foe=x;amo=1;=;ammo=2"));
        Logged(
            "`ammo` of `Ann` cannot be set: `4.5` is not a whole number",
            "`0,5` is not a number",
            "true or false",
            "three numbers",
            "one of calm, cross",
            "holds an entity",
            "`amo` of `Ann` cannot be set: the project has no such variable",
            "no such variable");
        Assert.Equal(2, agent.Get("ammo").AsInt);
    });

    public static void AnObjectThatCannotEnterSaysWhyOnceAndTriesTheNextProject() => Play(() =>
    {
        DeemWorld world = WorldOf(Walker);
        DeemAgent stranger = Agent("b");
        Agent("");
        Agent(setUp: each => each.entityName = "ann");
        Object.DestroyImmediate(Agent(setUp: each => each.entityName = "ann").gameObject);
        Frames(3);
        Logged("`b`", "has no agent type", "`Ann` has its name");
        world.project = ProjectOf(Walker.Replace("{a: ", "{b: {actions: [go]}, a: "), "Assets/Next");
        Assert.True(world.Reload() && stranger.IsSpawned);
        Logged("has no agent type");
    });

    public static void AWorldWithoutAProjectSaysSo() => Play(() =>
    {
        DeemWorld world = WorldOf((DeemProject)null);
        DeemAgent agent = Agent();
        Frames(2);
        Logged("`World` has no project");
        Assert.Throws<InvalidOperationException>(() => world.Save(), "no running world");
        world.project = ProjectOf(Walker);
        Assert.True(world.Reload() && agent.IsSpawned);
    });

    public static void AnObjectTakesOverTheProjectsEntityOfItsName() => Play(() =>
    {
        DeemWorld world = WorldOf(Walker + "\nentities: {well: {tags: [post], position: [9, 0, 9]}}");
        DeemEntity well = Make<DeemEntity>("Well", each =>
        {
            each.entityName = "well";
            each.tags = new[] { "wet", "" };
        }, At(3, 0));
        Assert.Items(well.Entity.ToString(), world.World.List());
        Assert.Items("post wet", world.World.GetInfo(well.Entity).Tags.OrderBy(tag => tag));
        Assert.Equal(new Vec3(3, 0, 0), well.Get("position").AsVec3);
    });

    public static void WhatTheDefinitionsSpawnGetsAnObjectFromAPrefab() => Play(() =>
    {
        DeemAgent cub = Agent(setUp: each => each.Add<Worker>(), isActive: false);
        Engine.MakePrefab(cub.gameObject);
        DeemEntity template = Make<DeemEntity>("Stone", each => each.tags = new[] { "stone" }, isActive: false);
        DeemWorld world = WorldOf(Worker.Yaml + @"
entities: {rock: {tags: [big, stone], position: [0, 0, 4]}, air: {}}
scenarios: {birth: {events: [{at: 0.2, spawn: [{agent: a, name: cub, position: [1, 0, 2]}]}]}}",
            each => each.prefabs = new[] { null, template, cub });
        world.World.StartScenario("birth");
        Frames(20);
        Assert.Equal(3, world.World.List().Length);
        Near(At(0, 4), world.ObjectOf(world.World.Find("rock")));
        Assert.True(world.ObjectOf(world.World.Find("air")) == null);
        DeemEntity made = world.ObjectOf(world.World.Find("cub"));
        Near(At(1, 2), made);
        Assert.Items("start", made.GetComponent<Worker>().Notes);
    });

    public static void WhatTheDefinitionsDespawnEndsAsItsObjectSays() => Play(() =>
    {
        DeemWorld world = WorldOf("actions: {die: {do: [{despawn: self}]}}\nagents: {a: {actions: [die]}}");
        DeemAgent[] agents = new[] { AfterDespawn.Destroy, AfterDespawn.Deactivate, AfterDespawn.Stay }
            .Select(fate => Agent(setUp: each => each.afterDespawn = fate)).ToArray();
        int told = 0;
        foreach (DeemAgent agent in agents) agent.EventRaised += each => told += each.Kind == EventKind.Despawn ? 1 : 0;
        Frames(10);
        Assert.True(told == 3 && agents[0] == null && !agents[1].gameObject.activeSelf);
        Assert.True(agents[2].gameObject.activeSelf && !agents[2].enabled && !agents[2].IsSpawned);
        agents[1].gameObject.SetActive(true);
        Assert.Items(agents[1].Entity.ToString(), world.World.List());

        world.World.Despawn(agents[1].Entity);
        agents[1].transform.position = At(1, 1);
        Frames(1);
        Assert.True(!agents[1].gameObject.activeSelf);
    });

    public static void AFrameMakesNoGarbage() => Play(() =>
    {
        DeemWorld world = WorldOf(@"
actions: {go: {target: {tag: post}, requires: [wants(), 'visible(self, target)'], do: [{wander: 1}, {call: work()}, {emit: done}]}}
agents: {a: {speed: 9, actions: [go]}}");
        DeemEntity post = Thing("post", At(5, 0));
        Idler[] idlers = Enumerable.Range(0, 20).Select(i => Agent().Add<Idler>()).ToArray();
        Action play = () =>
        {
            for (int frame = 0; frame < 100; frame++)
            {
                post.transform.position = At(5, frame);
                world.Tick(0.05);
            }
        };
        play();
        int calls = idlers[0].Calls;
        long before = GC.GetAllocatedBytesForCurrentThread();
        play();
        Assert.Equal(before, GC.GetAllocatedBytesForCurrentThread());
        Assert.True(idlers[0].Calls > calls);
    });

    static StartingValue[] ValuesOf(string list) => Array.ConvertAll(
        list.Split(';'), each => new StartingValue { variable = each.Split('=')[0], value = each.Split('=')[1] });
}

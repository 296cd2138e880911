using System;
using Deem;
using UnityEngine;
using static Stage;

static class ScriptTests
{
    public static void EachAgentIsServedByItsOwnScriptOrElseByTheWorlds() => Play(() =>
    {
        Idler shared = WorldOf(Worker.Yaml).Add<Idler>();
        Worker worker = Agent().Add<Worker>(), apprentice = Agent().Add<Apprentice>();
        Idler own = Agent().Add<Idler>();
        Agent();
        Agent();
        Frames(20);
        Assert.Items("start", worker.Notes);
        Assert.True(worker.Ticks > 5 && apprentice.Ticks > 5);
        Assert.Equal("1 2", $"{own.Calls} {shared.Calls}");
    });

    public static void FunctionsTakeArgumentsAndFindTheObjectsOfEntities() => Play(() =>
    {
        WorldOf("actions: {talk: {target: {tag: Bob}, do: [{call: 'say(greeting(target), 2)'}]}}\nagents: {a: {actions: [talk]}}");
        Thing("Bob", At(1, 0));
        Talker talker = Agent().Add<Talker>();
        Frames(10);
        Assert.Equal("hello Bob x2 to Bob", talker.Said);
    });

    public static void TheWorldsScriptsAnswerBatchesAndGuideThePlanner() => Play(() =>
    {
        Oracle oracle = WorldOf(@"
variables: {count: int}
goals: {many: {considerations: [{input: luck()}], conditions: [count >= 2]}}
actions: {add: {effects: [count += 1]}}
agents: {a: {goals: [many], actions: [add], planner: {heuristic: hunch}}}").Add<Oracle>();
        DeemAgent agent = Agent();
        Until(() => agent.Get("count").AsInt >= 2);
        Assert.True(oracle.Batches > 0 && oracle.Estimates > 0);
    });

    public static void AFunctionThatNoScriptThereHasIsNamed() => Play(() =>
    {
        WorldOf(Worker.Yaml);
        Agent();
        Frames(1);
        Logged("exception on Ann: InvalidOperationException: No script on `Ann` or on `World` has `wants`, as ");
    });

    public static void WhatASetupRegistersGoesFirst() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml, each =>
        {
            each.Add<Setup>().Act = (registry, options) => throw new Mishap();
            each.Add<Setup>().Act = (registry, options) => registry.AddPolledHandler("work");
        });
        Logged("exception on World: Mishap");
        DeemAgent agent = Agent();
        Worker worker = agent.Add<Worker>();
        bool isCompleted = false;
        agent.EventRaised += told => isCompleted |= told.Kind == EventKind.Call && world.World.Complete(told.Ticket);
        Until(() => isCompleted);
        Assert.Items("", worker.Notes);
    });

    public static void ADeclaredFunctionNeedsAScriptUnlessTheWorldAllowsNone() => Play(() =>
    {
        DeemProject project = ProjectOf(
            "handlers: {dance: {takes: 1}}\nactions: {go: {do: [{call: dance()}]}}\nagents: {a: {actions: [go]}}");
        Assert.True(WorldOf(project).World == null);
        Logged("/ai.yaml(2,");
        Assert.True(WorldOf(project, each => each.allowUnbound = true).World != null);
    });

    public static void EveryExceptionIsLoggedAndTheOthersGoOn() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        Worker[] workers = { Agent().Add<Worker>(), Agent().Add<Worker>(), Agent().Add<Worker>() };
        Until(() => workers[2].Ticks > 0 && workers[1].Ticks > 0 && workers[0].Ticks > 0);
        workers[0].OnWork = workers[1].OnWork = workers[1].OnStop = () => throw new Mishap();
        int stops = 0;
        workers[0].GetComponent<DeemAgent>().EventRaised += told => throw new Mishap();
        world.EventRaised += told => stops += told.Kind == EventKind.Stop ? 1 : 0;
        int ticks = workers[2].Ticks;
        Frames(2);
        const string mishap = "exception on Ann: Mishap";
        Logged(mishap, mishap, mishap, mishap);
        Assert.Items("start Failed", workers[1].Notes);
        Assert.True(stops == 2 && workers[2].Ticks == ticks + 2);
    });

    public static void AMethodThatThrowsGivesZero() => Play(() =>
    {
        WorldOf(Worker.Yaml);
        Worker worker = Agent().Add<Worker>();
        worker.OnWants = () => throw new Mishap();
        Frames(1);
        Logged("exception on Ann: Mishap");
        Assert.Items("", worker.Notes);
    });

    public static void AHandlerCannotTickOrRestoreItsOwnWorld() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        Worker worker = Agent().Add<Worker>();
        byte[] save = world.Save();
        worker.OnWork = () =>
        {
            Assert.Throws<InvalidOperationException>(() => world.Tick(1), "inside its own tick");
            Assert.Refuses(Status.Busy, () => world.Restore(save));
        };
        Until(() => worker.Ticks > 1);
    });
}

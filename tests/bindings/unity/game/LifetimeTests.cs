using System;
using Deem;
using StandIn;
using UnityEngine;
using static Stage;
using Object = UnityEngine.Object;

static class LifetimeTests
{
    static readonly Action<GameObject>[] endings =
        { Object.Destroy, Object.DestroyImmediate, each => each.SetActive(false) };

    static Worker AtWork()
    {
        Worker worker = Agent().Add<Worker>();
        Until(() => worker.Ticks > 0);
        return worker;
    }

    public static void AnAgentThatGoesBetweenTicksHasItsHandlerStopped() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        foreach (Action<GameObject> end in endings)
        {
            Worker worker = AtWork();
            end(worker.gameObject);
            Frames(2);
            Assert.Items("start Despawned", worker.Notes);
            Assert.Items("", world.World.List());
        }
    });

    public static void AnAgentMayGoInsideAnyCallback() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        foreach (Action<GameObject> end in endings)
        {
            Worker killer = AtWork(), victim = AtWork(), mourner = AtWork(), doubter = Agent().Add<Worker>(),
                listener = Agent().Add<Worker>();
            GameObject victimObject = victim.gameObject, mournerObject = mourner.gameObject;
            killer.OnWork = () =>
            {
                end(victimObject);
                end(killer.gameObject);
            };
            victim.OnStop = () => end(mournerObject);
            doubter.OnWants = () => end(doubter.gameObject);
            listener.GetComponent<DeemAgent>().EventRaised += told => end(listener.gameObject);
            Frames(10);
            // A script that is destroyed at once is not there to be told.
            bool isAtOnce = end == endings[1];
            Assert.Items(isAtOnce ? "start" : "start Despawned", victim.Notes);
            Assert.Equal(isAtOnce ? 1 : 0, world.World.List().Length);
            Object.DestroyImmediate(mournerObject);
        }
    });

    public static void AHandlerFailsWhenItsScriptAloneIsDestroyed() => Play(() =>
    {
        Idler shared = WorldOf(Worker.Yaml).Add<Idler>();
        Worker worker = AtWork();
        Reason reason = 0;
        worker.GetComponent<DeemAgent>().EventRaised += told => reason = told.Reason;
        Object.Destroy(worker);
        Frames(2);
        Assert.True(reason == Reason.Failed && shared.Calls == 0);
    });

    public static void AnObjectMayComeInsideAnyCallback() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        Worker worker = Agent().Add<Worker>();
        DeemEntity fromMethod = null, fromHandler = null;
        worker.OnWants = () => fromMethod = fromMethod ?? Thing("t", At(1, 0));
        worker.OnWork = () => Assert.True((fromHandler = fromHandler ?? Thing("t", At(2, 0))).IsSpawned);
        Until(() => fromHandler != null);
        Assert.True(fromMethod.IsSpawned && world.World.List("t").Length == 2);
    });

    public static void APoolMayReuseAnObjectWithinOneTick() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        DeemAgent agent = Agent(setUp: each => each.entityName = "ann");
        Worker worker = agent.Add<Worker>();
        Entity first = agent.Entity;
        worker.OnWork = () =>
        {
            worker.OnWork = null;
            agent.gameObject.SetActive(false);
            agent.gameObject.SetActive(true);
        };
        Frames(20);
        Assert.Items("start Despawned start", worker.Notes);
        Assert.True(agent.Entity != first);
        Assert.Items(agent.Entity.ToString(), world.World.List());
    });

    public static void TheWorldMayGoInsideAnyCallback() => Play(() =>
    {
        foreach (Action<GameObject> end in endings)
        {
            for (int place = 0; place < 4; place++)
            {
                DeemWorld host = WorldOf(Worker.Yaml);
                World world = host.World;
                GameObject hostObject = host.gameObject;
                Worker bystander = AtWork(), worker = Agent().Add<Worker>();
                if (place == 0) worker.OnWants = () => end(hostObject);
                if (place == 1) worker.OnWork = () => end(hostObject);
                if (place == 2) host.EventRaised += told => end(hostObject);
                if (place == 3) worker.OnStop = () => end(hostObject);
                Frames(10);
                worker.gameObject.SetActive(false);
                Frames(place == 3 && end == endings[0] ? 1 : 0);
                Assert.True(world.IsDisposed && !bystander.GetComponent<DeemAgent>().IsSpawned);
                Assert.Items("start Despawned", bystander.Notes);
                Engine.Unload(Engine.ActiveScene);
            }
        }
    });

    public static void ASceneMayBeUnloadedInEitherOrder() => Play(() =>
    {
        foreach (bool isBackwards in new[] { false, true })
        {
            World world = WorldOf(Worker.Yaml).World;
            Worker worker = AtWork();
            Engine.Unload(Engine.ActiveScene, isBackwards);
            Assert.True(world.IsDisposed);
            Assert.Items("start Despawned", worker.Notes);
        }
    });

    public static void AnObjectThatOutlivesItsSceneEntersTheNextWorld() => Play(() =>
    {
        WorldOf(Worker.Yaml);
        Worker worker = AtWork();
        Engine.MoveTo(worker.gameObject, "DontDestroyOnLoad");
        Engine.Unload(Engine.ActiveScene);
        Frames(2);
        DeemWorld next = WorldOf(Worker.Yaml);
        Assert.True(worker.GetComponent<DeemAgent>().World == next.World);
        Frames(10);
        Assert.Items("start Despawned start", worker.Notes);
    });

    public static void AWorldThatOutlivesASceneLosesOnlyItsObjects() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        Engine.MoveTo(world.gameObject, "DontDestroyOnLoad");
        AtWork();
        Engine.Unload(Engine.ActiveScene);
        Assert.Items(AtWork().GetComponent<DeemAgent>().Entity.ToString(), world.World.List());
    });

    public static void AnObjectEntersTheWorldAboveItOrElseTheOneInItsScene() => Play(() =>
    {
        DeemWorld first = WorldOf(Worker.Yaml), second = WorldOf(first.project);
        Engine.ActiveScene.name = "Other";
        DeemWorld third = WorldOf(first.project);
        Engine.ActiveScene.name = "Level";
        Assert.True(Agent(setUp: each => each.transform.SetParent(first.transform)).World == first.World);
        Assert.True(Agent().World == second.World);
        Engine.ActiveScene.name = "Empty";
        Assert.True(Agent().World == third.World);
    });
}

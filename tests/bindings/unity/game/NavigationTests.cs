using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Deem;
using DeemSamples;
using StandIn;
using UnityEngine;
using UnityEngine.AI;
using static Stage;

static class NavigationTests
{
    const string Yaml = @"
variables: {seen: bool, length: float, spots: int}
actions:
  go: {target: {tag: post}, cooldown: 99, retry_after: 99, do: [{move_to: {to: target, within: 1}}]}
  roam: {do: [{wander: 30}]}
  look: {target: {tag: post}, do: [{set: ['seen = visible(self, target)', 'length = min(path_length(self, target), 999)']}]}
  hide:
    params: {spot: {around: self, radius: 4, spacing: 1}}
    considerations: [{input: 'spot.z / 20'}]
    cooldown: 99
    do: [{set: [position = spot]}]
agents: {a: {speed: 4, actions: [go]}, rover: {speed: 9, actions: [roam]}, watcher: {actions: [look]}, hider: {actions: [hide]}}";

    /// <summary>A floor of 20 by 20, with a wall of that width along z = 0.</summary>
    static DeemWorld Yard(float wall = 8, Action<DeemWorld> setUp = null)
    {
        Transform root = new GameObject("Ground").transform;
        Block(new Vector3(0, -0.5f, 0), new Vector3(20, 1, 20)).transform.SetParent(root);
        Block(new Vector3(0, 1.5f, 0), new Vector3(wall, 3, 1)).transform.SetParent(root);
        var sources = new List<NavMeshBuildSource>();
        NavMeshBuilder.CollectSources(root, ~0, NavMeshCollectGeometry.PhysicsColliders, 0, null, sources);
        NavMesh.AddNavMeshData(NavMeshBuilder.BuildNavMeshData(NavMesh.GetSettingsByID(0), sources, new Bounds(),
            Vector3.zero, Quaternion.identity));
        return WorldOf(Yaml, setUp);
    }

    static DeemAgent OnFoot(Vector3 at, string type = "a") => Agent(type, at, each => each.Add<NavMeshAgent>());

    static Reason Outcome(DeemAgent agent, Action eachFrame = null)
    {
        Reason reason = 0;
        agent.EventRaised += told => reason = told.Kind == EventKind.Stop ? told.Reason : reason;
        Until(() =>
        {
            eachFrame?.Invoke();
            return reason != 0;
        });
        Assert.True(!agent.GetComponent<NavMeshAgent>().hasPath, "it walks on");
        return reason;
    }

    public static void AnAgentGoesRoundAWallAtItsOwnSpeed() => Play(() =>
    {
        DeemWorld world = Yard();
        DeemAgent agent = OnFoot(At(0, -4));
        agent.GetComponent<NavMeshAgent>().stoppingDistance = 3;
        agent.GetComponent<NavMeshAgent>().isStopped = true;
        Thing("post", At(0, 4));
        Assert.Equal(Reason.Succeeded, Outcome(agent));
        Near(At(0, 4), agent, 1);
        Assert.True(world.World.Time > 2.9 && world.World.Time < 3.3, $"it took {world.World.Time}");
        Assert.Equal((Vec3)agent.transform.position, agent.Get("position").AsVec3);
    });

    public static void AnAgentWhosePivotIsHighStillArrives() => Play(() =>
    {
        Yard();
        DeemAgent agent = OnFoot(new Vector3(0, 1.5f, -8));
        agent.GetComponent<NavMeshAgent>().baseOffset = 1.5f;
        Thing("post", At(0, -3));
        Assert.Equal(Reason.Succeeded, Outcome(agent));
    });

    public static void AnAgentFollowsATargetThatMoves() => Play(() =>
    {
        Yard();
        DeemAgent agent = OnFoot(At(-8, -8));
        DeemEntity post = Thing("post", At(-8, 0));
        Assert.Equal(Reason.Succeeded, Outcome(agent, () => post.transform.position += At(0, 0.1f)));
        Near(post.transform.position, agent, 1.2f);
    });

    public static void AMoveFailsWhereThereIsNoWay() => Play(() =>
    {
        Yard(wall: 30);
        DeemEntity post = Thing("post", At(0, 4));
        Assert.Equal(Reason.Failed, Outcome(OnFoot(At(0, -4))));
        post.transform.position = At(15, 4);
        Assert.Equal(Reason.Failed, Outcome(OnFoot(At(0, 4))));
        post.transform.position = At(11.5f, 4);
        Assert.Equal(Reason.Succeeded, Outcome(OnFoot(At(0, 4))));
        Assert.Equal(Reason.Failed, Outcome(OnFoot(At(50, 4))));
        Logged("warning: `Ann` cannot move, as it is not on a NavMesh");
    });

    public static void AnAgentThatIsHeldUpGivesUp() => Play(() =>
    {
        DeemWorld world = Yard();
        Thing("post", At(8, -4));
        DeemAgent agent = OnFoot(At(0, -4));
        Assert.Equal(Reason.Failed, Outcome(agent, () => agent.transform.position = At(0, -4)));
        Assert.Equal(10, Math.Round(world.World.Time));
    });

    public static void TheNavMeshAgentStopsWhenItsMoveIsGivenUp() => Play(() =>
    {
        DeemWorld world = Yard();
        Thing("post", At(8, -4));
        Action<DeemAgent>[] ways =
        {
            each => world.World.Interrupt(each.Entity), each => world.World.SetPaused(each.Entity),
            each => each.enabled = false, each => world.enabled = false,
        };
        foreach (Action<DeemAgent> giveUp in ways)
        {
            DeemAgent agent = OnFoot(At(-8, -4));
            Until(() => agent.GetComponent<NavMeshAgent>().hasPath);
            giveUp(agent);
            Assert.True(!agent.GetComponent<NavMeshAgent>().hasPath);
        }
    });

    public static void AMoveGoesOnAfterARestoreOrAWarp() => Play(() =>
    {
        DeemWorld world = Yard();
        Thing("post", At(8, -4));
        DeemAgent agent = OnFoot(At(-8, -4));
        Frames(20);
        Vector3 saved = agent.transform.position;
        byte[] save = world.Save();
        Frames(20);
        world.Restore(save);
        Near(saved, agent);
        Frames(2);
        agent.Set("position", At(0, 5));
        Frames(1);
        Near(At(0, 5), agent, 0.21f); // it has walked on for a frame
        Assert.Equal(Reason.Succeeded, Outcome(agent));
    });

    public static void AWandererKeepsToWhatItCanReach() => Play(() =>
    {
        Yard(wall: 30);
        DeemAgent agent = OnFoot(At(0, -4), "rover");
        var reasons = new List<Reason>();
        agent.EventRaised += told =>
            reasons.AddRange(told.Kind == EventKind.Stop ? new[] { told.Reason } : new Reason[0]);
        Until(() => reasons.Count == 10);
        Assert.Items("Succeeded", reasons.Distinct());
    });

    public static void PlacesAroundAnAgentAreOnTheMesh() => Play(() =>
    {
        Yard();
        DeemAgent walker = OnFoot(At(0, 8), "hider"), flier = Agent("hider", At(0, 8));
        Frames(10);
        Assert.Equal("10 12", $"{walker.transform.position.z} {flier.transform.position.z}");
    });

    public static void WaysAreMeasuredOnTheMesh() => Play(() =>
    {
        Yard();
        DeemEntity post = Thing("post", At(0, 4));
        DeemAgent walker = OnFoot(At(0, -4), "watcher"), flier = Agent("watcher", At(0, -4));
        Frames(10);
        Assert.Equal("13 8", $"{walker.Get("length").AsFloat:F0} {flier.Get("length")}");
        post.transform.position = At(13, 4);
        Frames(10);
        Assert.Equal(999, walker.Get("length").AsFloat);
    });

    public static void OnlyWhatIsSolidAndNoPartOfEitherBlocksTheView() => Play(() =>
    {
        Yard(setUp: world => world.sightBlockers = 1);
        DeemAgent agent = Agent("watcher", At(-8, 5));
        DeemEntity post = Thing("post", At(8, 5));
        Func<bool> sees = () =>
        {
            Frames(10);
            return agent.Get("seen").AsBool;
        };
        var size = new Vector3(0.1f, 3, 1);
        for (int i = 0; i < 20; i++)
        {
            Block(At(-7, 5), size).transform.SetParent(i % 2 == 0 ? agent.transform : post.transform);
        }
        Block(At(0, 5), size).GetComponent<Collider>().isTrigger = true;
        Block(At(1, 5), size).layer = 3;
        Assert.True(sees());
        Block(At(2, 5), size);
        Assert.True(!sees());
        agent.eyeHeight = post.eyeHeight = 1.7f;
        Assert.True(sees());
    });

    public static void AWorldCanUseItsOwnLevelsInstead() => Play(() =>
    {
        DeemWorld world =
            WorldOf(Yaml + "\nlevels: {room: {size: [20, 20], walls: [{from: [-4, 0, 0], to: [4, 0, 0]}]}}",
            each => each.useNavMesh = each.usePhysicsSight = false);
        world.World.SetLevel("room");
        Thing("post", At(0, 4));
        DeemAgent agent = Agent(at: At(0, -4));
        Until(() => Math.Abs(agent.transform.position.x) > 4);
        Until(() => Vector3.Distance(agent.transform.position, At(0, 4)) <= 1.01f);
    });

    public static void TheSamplesGuardCatchesOneIntruderAfterAnother() => Play(() =>
    {
        Make<Camera>("Main Camera");
        Make<Yard>("Yard", yard =>
            yard.project = ProjectOf(File.ReadAllText(Package + "/Samples~/Guard/AI/yard.yaml")));
        Until(() => Engine.Console.Count == 2);
        Logged("log: guard arrests intruder", "log: guard arrests intruder");
    });
}

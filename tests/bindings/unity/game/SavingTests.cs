using System.Linq;
using Deem;
using StandIn;
using UnityEngine;
using static Stage;

static class SavingTests
{
    static DeemAgent[] Twins() =>
        new[] { Agent(setUp: each => each.Add<Worker>()), Agent(setUp: each => each.Add<Worker>()) };

    public static void ObjectsGoBackToWhatWasSaved() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        DeemAgent[] twins = Twins();
        Worker worker = twins[1].GetComponent<Worker>();
        Until(() => worker.Ticks == 3);
        twins[1].Set("count", 7);
        twins[1].transform.position = At(1, 2);
        byte[] save = world.Save();

        twins[1].Set("count", 9);
        twins[1].transform.position = At(8, 8);
        DeemEntity latecomer = Thing("t", At(0, 0));
        Frames(5);
        world.Restore(save);
        Near(At(1, 2), twins[1]);
        Frames(1);
        Assert.Equal("0 7 4", $"{twins[0].Get("count")} {twins[1].Get("count")} {worker.Ticks}");
        Assert.True(latecomer == null && world.World.List().Length == 2);
    });

    public static void ASceneThatIsLoadedAgainFindsItsEntities() => Play(() =>
    {
        DeemProject project = ProjectOf(Worker.Yaml);
        foreach (bool isWorldKept in new[] { false, true })
        {
            DeemWorld world = WorldOf(project);
            if (isWorldKept) Engine.MoveTo(world.gameObject, "DontDestroyOnLoad");
            DeemAgent[] twins = Twins();
            Frames(10);
            twins[1].Set("count", 7);
            Object.DestroyImmediate(twins[0].gameObject);
            byte[] save = world.Save();
            Engine.Unload(Engine.ActiveScene);

            if (!isWorldKept) world = WorldOf(project);
            twins = Twins();
            world.Restore(save);
            Frames(1);
            Assert.True(twins[0] == null && twins[1].Get("count").AsInt == 7);
            Assert.True(twins[1].GetComponent<Worker>().Ticks > 1, "its handler goes on");
            Engine.Unload(Engine.ActiveScene);
        }
    });

    public static void ASavedEntityGetsAPrefabOrWaitsForItsObject() => Play(() =>
    {
        DeemAgent prefab = Agent(setUp: each => each.Add<Worker>(), isActive: false);
        Engine.MakePrefab(prefab.gameObject);
        DeemWorld world = WorldOf(Worker.Yaml, each => each.prefabs = new DeemEntity[] { prefab });
        DeemAgent clone = Object.Instantiate(prefab, At(3, 0), Quaternion.identity);
        clone.Set("count", 7);
        DeemEntity door = Thing("door", At(0, 5));
        byte[] save = world.Save();
        Object.DestroyImmediate(clone.gameObject);
        Object.DestroyImmediate(door.gameObject);

        for (int round = 0; round < 2; round++)
        {
            world.Restore(save);
            Frames(1);
            clone = Engine.All<DeemAgent>().Single();
            Near(At(3, 0), clone);
            Assert.Equal(7, clone.Get("count").AsInt);
        }
        Near(At(0, 5), Thing("door", At(0, 0)));
        Assert.Equal(2, world.World.List().Length);
    });

    public static void ADamagedSaveChangesNothing() => Play(() =>
    {
        DeemWorld world = WorldOf(Worker.Yaml);
        DeemAgent agent = Twins()[0];
        Frames(10);
        byte[] save = world.Save();
        ulong hash = world.World.GetHash();
        save[save.Length / 2] ^= 1;
        Assert.Throws<DeemException>(() => world.Restore(save));
        Assert.True(agent.IsSpawned && world.World.GetHash() == hash);
        Frames(1);
        Assert.Items("start", agent.GetComponent<Worker>().Notes);
    });

    public static void ARestoreFromAnEventEndsThatTicksEvents() => Play(() =>
    {
        DeemWorld world = WorldOf(
            "actions: {die: {do: [{wait: 0.5}, {emit: lost}, {despawn: self}]}}\nagents: {a: {actions: [die]}}");
        DeemAgent agent = Agent();
        byte[] save = world.Save();
        int losses = 0;
        agent.emitted.AddListener(name =>
        {
            losses++;
            world.Restore(save);
        });
        Until(() => losses == 2);
        Assert.True(agent.IsSpawned && world.World.Time == 0);
    });
}

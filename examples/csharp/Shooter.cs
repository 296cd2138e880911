// The smallest game: it gives defs/shooter one method and one handler, runs four seconds, and takes
// an edit on the way.
using System;
using System.IO;
using System.Linq;
using Deem;

sealed class Shooter
{
    static readonly Name Position = "position";

    // A method answers a question. This level has one wall, along z = 10.
    [DeemMethod]
    bool LineOfSight(Call call)
    {
        Vec3 from = call.Get(call.Agent, Position).AsVec3;
        Vec3 to = call.Get(call.Target, Position).AsVec3;
        return (from.Z < 10) == (to.Z < 10);
    }

    // A handler does something over time. The world keeps its state, zeroed at the start.
    [DeemHandler(State = typeof(double))]
    Progress Fire(Call call)
    {
        ref double elapsed = ref call.State<double>();
        elapsed += call.DeltaTime;
        if (elapsed < 0.25) return Progress.Running;
        Console.WriteLine($"       bang! {call.World.GetLabel(call.Target)} is hit");
        return Progress.Succeeded;
    }

    static void Play(World world, int frames)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            world.Tick(1.0 / 60);
            foreach (WorldEvent told in world.Events)
            {
                if (told.Kind == EventKind.Start) Print($"{told.Time,5:F2}  {told.Text}");
            }
        }
    }

    static void Print(FormattableString line) => Console.WriteLine(FormattableString.Invariant(line));

    // A designer would save the file, and a Watcher would notice.
    static Source[] Edited(string folder, string before, string after) =>
        Directory.GetFiles(folder)
            .Select(path => new Source(path, File.ReadAllText(path).Replace(before, after)))
            .ToArray();

    static void Main()
    {
        using (var registry = new Registry())
        {
            registry.AddAll(new Shooter());
            using (Model model = Model.Load(registry, "defs/shooter"))
            using (var world = new World(model))
            {
                world.Spawn("shooter");
                world.Spawn(name: "orc", position: new Vec3(15, 0, 0), tags: new[] { "enemy" });
                world.Spawn(name: "goblin", position: new Vec3(0, 0, 12), tags: new[] { "enemy" });
                Play(world, 60);

                using (Model edited = Model.Load(registry, Edited("defs/shooter", "wait: 1.5", "wait: 0.5")))
                {
                    world.Reload(edited);
                }
                foreach (Change change in world.GetChanges()) Print($"       {change}");
                Play(world, 180);
            }
        }
    }
}

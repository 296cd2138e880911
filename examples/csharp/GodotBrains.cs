using System.Collections.Generic;
using System.Linq;
using Deem;
using Godot;

// An exported game has its files in a pack, which only Godot can read.
sealed class Resources : IFileSystem
{
    public IEnumerable<string> List(string path) =>
        DirAccess.GetFilesAt(path).Select(file => path + "/" + file);

    public byte[] Read(string path) => Godot.FileAccess.GetFileAsBytes(path);
}

public partial class Guard : Node3D
{
    World world;
    Entity agent;

    public override void _EnterTree()
    {
        using (var registry = new Registry((severity, message) => GD.PushWarning(message)))
        {
            registry.AddMethod("line_of_sight", call => true);
            registry.AddHandler("fire", call => Progress.Succeeded);
            using (Model model = Model.Load(registry, "res://ai", files: new Resources()))
            {
                world = new World(model);
            }
        }
        agent = world.Spawn("shooter", position: Position);
    }

    public override void _PhysicsProcess(double delta)
    {
        world.Tick(delta);
        Position = world.Get(agent, "position").AsVec3;
    }

    public override void _ExitTree() => world?.Dispose();
}

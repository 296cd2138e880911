// The few names of Godot's that the binding and its example use, so that they can be compiled.
namespace Godot
{
    public struct Vector3
    {
        public float X, Y, Z;

        public Vector3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    public class Node3D
    {
        // These two share their names with types of the binding.
        public string Name { get; set; }

        public object Call(string method) => null;

        public Vector3 Position { get; set; }

        public virtual void _EnterTree()
        {
        }

        public virtual void _PhysicsProcess(double delta)
        {
        }

        public virtual void _ExitTree()
        {
        }
    }

    public static class DirAccess
    {
        public static string[] GetFilesAt(string path) => null;
    }

    public static class FileAccess
    {
        public static byte[] GetFileAsBytes(string path) => null;
    }

    public static class GD
    {
        public static void PushWarning(string message)
        {
        }
    }
}

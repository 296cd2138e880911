// The few names of Unity's that the binding and its example use, so that they can be compiled.
namespace UnityEngine
{
    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public class Component
    {
        public T GetComponent<T>() => default(T);
    }

    public class MonoBehaviour : Component
    {
    }

    public class Transform : Component
    {
        public Vector3 position { get; set; }
    }

    public class Animator : Component
    {
        public void SetTrigger(string name)
        {
        }
    }

    public static class Application
    {
        public static string streamingAssetsPath => "";
    }

    public static class Physics
    {
        public static bool Linecast(Vector3 start, Vector3 end) => false;
    }

    public static class Time
    {
        public static float deltaTime => 0;

        public static float unscaledDeltaTime => 0;
    }

    public static class Debug
    {
        public static void LogWarning(object message)
        {
        }

        public static void LogError(object message)
        {
        }
    }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : System.Attribute
    {
    }
}

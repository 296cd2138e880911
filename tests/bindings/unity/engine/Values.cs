// Stand-ins for the parts of Unity that the package uses. Names and signatures are those of Unity's
// reference source. What they do is the least that the manual describes.
using System;
using System.Collections.Generic;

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

        public static Vector3 zero => new Vector3();
        public static Vector3 up => new Vector3(0, 1, 0);
        public float sqrMagnitude => x * x + y * y + z * z;
        public float magnitude => (float)Math.Sqrt(sqrMagnitude);
        public float this[int axis] => axis == 0 ? x : axis == 1 ? y : z;

        public static Vector3 operator +(Vector3 a, Vector3 b) => new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => a + b * -1;
        public static Vector3 operator *(Vector3 a, float d) => new Vector3(a.x * d, a.y * d, a.z * d);
        public static Vector3 operator /(Vector3 a, float d) => new Vector3(a.x / d, a.y / d, a.z / d);
        public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
        public override string ToString() => FormattableString.Invariant($"({x:F1}, {y:F1}, {z:F1})");
    }

    public struct Quaternion
    {
        internal Vector3 Forward;

        public static Quaternion identity => LookRotation(new Vector3(0, 0, 1));

        public static Quaternion LookRotation(Vector3 forward) =>
            forward.magnitude > 0
                ? new Quaternion { Forward = forward / forward.magnitude }
                : throw new ArgumentException("Look rotation viewing vector is zero");
    }

    public struct Mathf
    {
        public static float Abs(float f) => Math.Abs(f);
        public static float Max(float a, float b) => Math.Max(a, b);
        public static float Min(float a, float b) => Math.Min(a, b);
    }

    public struct Bounds
    {
        public Bounds(Vector3 center, Vector3 size)
        {
            min = center - size / 2;
            max = center + size / 2;
        }

        public Vector3 min { get; }
        public Vector3 max { get; }
    }

    public struct Color
    {
        public static Color red => new Color();
        public static Color blue => new Color();
    }

    public struct LayerMask
    {
        int mask;

        public static implicit operator int(LayerMask mask) => mask.mask;
        public static implicit operator LayerMask(int intVal) => new LayerMask { mask = intVal };
    }

    public struct Hash128
    {
        string data;

        public static Hash128 Compute(string data) => new Hash128 { data = data };
        public override string ToString() => data;
    }

    public static class Time
    {
        public static float timeScale { get; set; } = 1;
        public static float unscaledDeltaTime => 0.05f;
        public static float deltaTime => unscaledDeltaTime * timeScale;
        public static float fixedDeltaTime => 0.025f;
    }

    public static class Application
    {
        public static void OpenURL(string url) => StandIn.Engine.OpenedUrl = url;
    }

    public static class GUILayout
    {
        public static bool Button(string text) => StandIn.Engine.Pressed == text;
    }

    public static class Debug
    {
        public static void Log(object message) => StandIn.Engine.Console.Add($"log: {message}");
        public static void LogWarning(object message, Object context) =>
            StandIn.Engine.Console.Add($"warning: {message}");
        public static void LogError(object message) => LogError(message, null);
        public static void LogError(object message, Object context) => StandIn.Engine.Console.Add($"error: {message}");

        public static void LogException(Exception exception, Object context) =>
            StandIn.Engine.Console.Add(
                $"exception on {context?.Name}: {exception.GetType().Name}: {exception.Message}");
    }

    public class MissingReferenceException : SystemException
    {
    }

    public sealed class SerializeField : Attribute { }

    public sealed class HideInInspector : Attribute { }

    public sealed class DisallowMultipleComponent : Attribute { }

    public class TooltipAttribute : Attribute
    {
        public TooltipAttribute(string tooltip) { }
    }

    public sealed class AddComponentMenu : Attribute
    {
        public AddComponentMenu(string menuName) { }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) => this.order = order;

        public int order { get; }
    }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction<T0>(T0 arg0);

    [Serializable]
    public class UnityEvent<T0>
    {
        readonly List<UnityAction<T0>> listeners = new List<UnityAction<T0>>();

        public void AddListener(UnityAction<T0> call) => listeners.Add(call);

        public void Invoke(T0 arg0)
        {
            foreach (UnityAction<T0> listener in listeners) listener(arg0);
        }
    }
}

namespace UnityEngine.Scripting
{
    public class PreserveAttribute : Attribute { }
}

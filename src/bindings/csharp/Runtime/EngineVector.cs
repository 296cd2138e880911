// Conversions for the vector of the engine that compiles these files.
#if UNITY_5_3_OR_NEWER
using Vector3 = UnityEngine.Vector3;
#elif GODOT
using Vector3 = Godot.Vector3;
#else
using Vector3 = System.Numerics.Vector3;
#endif

namespace Deem
{
    public readonly partial struct Vec3
    {
        /// <summary>From the engine's vector.</summary>
        public static implicit operator Vec3(Vector3 vector) =>
#if UNITY_5_3_OR_NEWER
            new Vec3(vector.x, vector.y, vector.z);
#else
            new Vec3((float)vector.X, (float)vector.Y, (float)vector.Z); // Godot's may be doubles
#endif

        /// <summary>To the engine's vector.</summary>
        public static implicit operator Vector3(Vec3 vector) =>
            new Vector3(vector.X, vector.Y, vector.Z);

        internal static unsafe bool IsLaidOutLike(System.Type type) =>
            type == typeof(Vector3) && sizeof(Vector3) == sizeof(Vec3);
    }

    public readonly partial struct Value
    {
        /// <summary>From the engine's vector.</summary>
        public static implicit operator Value(Vector3 vector) => (Vec3)vector;
    }
}

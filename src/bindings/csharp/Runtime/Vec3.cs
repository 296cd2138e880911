using System;

namespace Deem
{
    /// <summary>A point or a direction, with Y up. It converts to and from the engine's own vector,
    /// which has the arithmetic.</summary>
    public readonly partial struct Vec3 : IEquatable<Vec3>
    {
        /// <summary>Across.</summary>
        public readonly float X;

        /// <summary>Up.</summary>
        public readonly float Y;

        /// <summary>Ahead.</summary>
        public readonly float Z;

        /// <summary>Makes one from its coordinates.</summary>
        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        /// <inheritdoc/>
        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Vec3 vector && Equals(vector);

        /// <inheritdoc/>
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);

        /// <summary>As definitions write it.</summary>
        public override string ToString() => FormattableString.Invariant($"[{X}, {Y}, {Z}]");
    }
}

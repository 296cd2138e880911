using System;

namespace Deem
{
    /// <summary>An entity of one world. It carries a generation, so a despawned one is detected.</summary>
    public readonly struct Entity : IEquatable<Entity>
    {
        /// <summary>Makes one from a <see cref="Handle"/> that the game has saved.</summary>
        public Entity(ulong handle) => Handle = handle;

        /// <summary>No entity; the default.</summary>
        public static Entity None => default(Entity);

        /// <summary>The <c>deem_entity</c> of the C API. It holds across reloads and snapshots.</summary>
        public ulong Handle { get; }

        /// <summary>Whether this is <see cref="None"/>.</summary>
        public bool IsNone => Handle == 0;

        /// <summary>Whether the two are the same entity.</summary>
        public static bool operator ==(Entity left, Entity right) => left.Equals(right);

        /// <summary>Whether the two are different entities.</summary>
        public static bool operator !=(Entity left, Entity right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Entity other) => Handle == other.Handle;

        /// <inheritdoc/>
        public override bool Equals(object other) => other is Entity entity && Equals(entity);

        /// <inheritdoc/>
        public override int GetHashCode() => Handle.GetHashCode();

        /// <summary>Its handle. <see cref="World.GetLabel"/> gives its name.</summary>
        public override string ToString() => IsNone ? "none" : $"entity {Handle:x}";
    }
}

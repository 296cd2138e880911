using System;
using Deem.Hosting;
using UnityEngine;

namespace Deem
{
    /// <summary>What becomes of an object whose entity the world has despawned.</summary>
    public enum AfterDespawn
    {
        /// <summary>It is destroyed.</summary>
        Destroy,

        /// <summary>It is made inactive, as for a pool.</summary>
        Deactivate,

        /// <summary>It stays, with its <see cref="DeemEntity"/> disabled.</summary>
        Stay,
    }

    /// <summary>An object that agents can sense and act on. It is in the world while it is enabled,
    /// and its name, tags and values are read as it enters.</summary>
    [AddComponentMenu("deem/Deem Entity")]
    [DefaultExecutionOrder(-100)]
    [DisallowMultipleComponent]
    public class DeemEntity : MonoBehaviour
    {
        /// <summary>Optional, and unique. It takes over the project's entity of that name.</summary>
        [Tooltip("Optional, and unique. If the project has an entity of this name, this is its object.")]
        public string entityName = "";

        /// <summary>Its tags in the definitions, which are not Unity's.</summary>
        public string[] tags = { };

        /// <summary>The variables that start at other values than their defaults.</summary>
        public StartingValue[] startingValues = { };

        /// <summary>How far above its pivot it looks from, and is looked at.</summary>
        [Tooltip("How far above its pivot it looks from, and is looked at.")]
        public float eyeHeight = 1;

        /// <summary>Whether the object turns about the Y axis as its <c>forward</c> does.</summary>
        [Tooltip("Turn the object about the Y axis when the definitions turn the entity.")]
        public bool turns = true;

        /// <summary>What becomes of the object when the world despawns its entity.</summary>
        public AfterDespawn afterDespawn;

        [NonSerialized] internal Body Body;

        /// <summary>Stands for the model that would not have it, so that it tries the next.</summary>
        [NonSerialized] internal object RefusedBy;

        // It finds its entity by this after a restore or a domain reload.
        internal ulong Id;

        /// <summary>Raised after each tick, for each event about this entity.</summary>
        public event Action<WorldEvent> EventRaised;

        /// <summary>Whether it is in a world. It is from <c>Start</c> on, if there is one.</summary>
        public bool IsSpawned => Body != null;

        /// <summary>Its entity, or none. A restore may change it.</summary>
        public Entity Entity => Body?.Entity ?? Entity.None;

        /// <summary>The world that it is in, or null.</summary>
        public World World => Body?.World;

        internal virtual string AgentType => null;

        /// <summary>Reads one of its variables.</summary>
        public Value Get(Name variable) => SpawnedIn.Get(Entity, variable);

        /// <summary>Writes one of its variables.</summary>
        public void Set(Name variable, Value value) => SpawnedIn.Set(Entity, variable, value);

        internal World SpawnedIn =>
            World ?? throw new InvalidOperationException($"`{name}` is not in a world.");

        internal virtual void Raise(WorldEvent told) => EventRaised?.Invoke(told);

        /// <summary>Enters the world. An override must call this one.</summary>
        protected virtual void OnEnable() => Lobby.Enter(this);

        /// <summary>Leaves the world. An override must call this one.</summary>
        protected virtual void OnDisable() => Lobby.Leave(this);
    }
}

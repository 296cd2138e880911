using System;
using Deem.Hosting;
using UnityEngine;

namespace Deem
{
    /// <summary>When a <see cref="DeemWorld"/> ticks.</summary>
    public enum TickMode
    {
        /// <summary>In each frame.</summary>
        Update,

        /// <summary>In each step of the physics.</summary>
        FixedUpdate,

        /// <summary>When the game calls <see cref="DeemWorld.Tick"/>.</summary>
        Manual,
    }

    /// <summary>Runs a project for the scene's <see cref="DeemAgent"/>s. The world is made when this
    /// is enabled and freed when it is disabled, and its settings are read as it is made.</summary>
    [AddComponentMenu("deem/Deem World")]
    [DefaultExecutionOrder(-200)]
    [DisallowMultipleComponent]
    public sealed class DeemWorld : MonoBehaviour
    {
        /// <summary>The definitions. After changing it, call <see cref="Reload"/>.</summary>
        public DeemProject project;

        /// <summary>When it ticks, which may be changed at any time.</summary>
        public TickMode tickMode;

        /// <summary>The seed of every random choice.</summary>
        public int seed;

        /// <summary>What to instantiate for an entity that has no object.</summary>
        [Tooltip("Instantiated for what the definitions spawn: an agent by its type, or an entity by its tags.")]
        public DeemEntity[] prefabs = { };

        /// <summary>Whether an agent that has a NavMeshAgent moves and finds ways with it.</summary>
        [Tooltip("An agent that has a NavMeshAgent moves and finds its ways with it. Others walk straight.")]
        public bool useNavMesh = true;

        /// <summary>Whether ray casts tell what is visible.</summary>
        [Tooltip("Ray casts answer for `visible`, and for sensors that are `occluded`.")]
        public bool usePhysicsSight = true;

        /// <summary>The layers whose colliders block the view.</summary>
        public LayerMask sightBlockers = Physics.DefaultRaycastLayers;

        /// <summary>Whether declared functions that no script has take their defaults.</summary>
        [Tooltip("A declared method or handler that no script has takes its default, and is no error.")]
        public bool allowUnbound;

        /// <summary>Whether the studio records the world in the editor. A build never has it.</summary>
        [Tooltip("In the editor, serve the studio to this machine's browser. A build never has it.")]
        public bool attachStudio = true;

        [NonSerialized] internal Session Session;

        // Unity keeps private fields through a domain reload, but writes none to the scene.
        byte[] suspended = { };

        /// <summary>Raised after each tick, for each event of every entity.</summary>
        public event Action<WorldEvent> EventRaised;

        /// <summary>The whole API. It is null while this is disabled or the project has not loaded.
        /// Leave ticking, restoring, disposing and the entities' ids to this component.</summary>
        public World World => Session?.World;

        /// <summary>Where the studio's page is, or null if it is not attached.</summary>
        public string StudioAddress => Session?.StudioAddress;

        /// <summary>The object of an entity, or null if it has none.</summary>
        public DeemEntity ObjectOf(Entity entity) => Session?.Roster.ComponentOf(entity);

        /// <summary>Advances the world, moves the objects and raises the events.</summary>
        public void Tick(double seconds) => Session?.Tick(seconds);

        /// <summary>Loads <see cref="project"/> into the running world. The editor does so by itself
        /// when a file is saved.</summary>
        /// <returns>False if it has errors. They go to the console, and the world runs on.</returns>
        public bool Reload() => Session != null && Session.Reload();

        /// <summary>The whole world as bytes.</summary>
        public byte[] Save() => Running.Save();

        /// <summary>Goes back to a save. Each object takes the place of its saved entity, and one
        /// that the save lacks is despawned.</summary>
        /// <exception cref="DeemException">The save is damaged, and nothing has changed.</exception>
        public void Restore(byte[] save) => Running.Restore(NativeObject.Required(save, nameof(save)));

        Session Running =>
            World != null ? Session : throw new InvalidOperationException($"`{name}` has no running world.");

        internal void Raise(WorldEvent told) => EventRaised?.Invoke(told);

        /// <summary>What the world held before a domain reload, once; or nothing.</summary>
        internal byte[] TakeSuspended()
        {
            byte[] save = suspended;
            suspended = Array.Empty<byte>();
            return save;
        }

        void OnEnable()
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload += Suspend;
#endif
            Lobby.Add(this);
            Session = new Session(this);
            Session.Open();
        }

        void OnDisable()
        {
#if UNITY_EDITOR
            UnityEditor.AssemblyReloadEvents.beforeAssemblyReload -= Suspend;
#endif
            Lobby.Remove(this);
            Close();
        }

        void Update()
        {
            Session?.Poll();
            if (tickMode == TickMode.Update) Tick(Time.deltaTime);
        }

        void FixedUpdate()
        {
            if (tickMode == TickMode.FixedUpdate) Tick(Time.fixedDeltaTime);
        }

        void Close()
        {
            Session closing = Session;
            Session = null;
            closing?.Close();
        }

#if UNITY_EDITOR
        // This comes before any OnDisable, each of which would despawn an entity.
        void Suspend()
        {
            if (World != null) suspended = Save();
            Close();
        }
#endif
    }
}

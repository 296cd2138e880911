using System;
using Deem.Native;

namespace Deem
{
    /// <summary>How a world runs. Zero or null selects each default.</summary>
    public sealed class WorldOptions
    {
        /// <summary>Entities to make room for at once; the world grows past it.</summary>
        public int Capacity { get; set; }

        /// <summary>The seed of every random choice.</summary>
        public ulong Seed { get; set; }

        /// <summary>The world's profile from the start.</summary>
        public Name Profile { get; set; }

        /// <summary>Search nodes a tick, for all agents together; default 20,000.</summary>
        public int PlanningBudget { get; set; }

        /// <summary>Decisions a tick; default no limit.</summary>
        public int DecisionBudget { get; set; }

        /// <summary>How many share a tick's work, the caller included; default 1. Only methods with
        /// <see cref="MethodFlags.ThreadSafe"/> leave the calling thread.</summary>
        public int Threads { get; set; }

        /// <summary>Has an action run on any thread, in place of threads of the world's own. The
        /// tick does the work itself if the action comes too late.</summary>
        public Action<Action> Schedule { get; set; }

        /// <summary>The game's path-finding. The default walks straight.</summary>
        public MoveCallback Move { get; set; }

        /// <summary>Told when an agent gives up a move before it ends.</summary>
        public Action<Entity> CancelMove { get; set; }

        /// <summary>May move the random point of an agent's <c>wander</c> somewhere walkable.</summary>
        public Func<Entity, Vec3, Vec3> PlaceWander { get; set; }

        /// <summary>Whether nothing blocks a view, for <c>visible</c> and for sensors that are
        /// <c>occluded</c>. Like the next two, it goes before the level and may only read the world.</summary>
        public Func<SpaceQuery, bool> Visible { get; set; }

        /// <summary>The length of the way on foot, or infinity if there is none.</summary>
        public Func<SpaceQuery, float> PathLength { get; set; }

        /// <summary>A point of an <c>around</c> domain at the ground's height, or null if the agent
        /// cannot stand there.</summary>
        public Func<Entity, Vec3, Vec3?> Stand { get; set; }

        /// <summary>Whether those three may be called on several threads at once.</summary>
        public bool IsNavigationThreadSafe { get; set; }

        internal WorldOptions Copy() => (WorldOptions)MemberwiseClone();
    }

    /// <summary>A question about the space between two points, each at an entity's own position.</summary>
    public readonly struct SpaceQuery
    {
        readonly deem_span raw;

        internal SpaceQuery(deem_span raw) => this.raw = raw;

        /// <summary>Who asks.</summary>
        public Entity Agent => new Entity(raw.agent);

        /// <summary>The game's own id of the agent.</summary>
        public ulong AgentId => raw.agent_id;

        /// <summary>What stands at <see cref="To"/>, or none for a point or an imagined place.</summary>
        public Entity Target => new Entity(raw.target);

        /// <summary>The game's own id of the target.</summary>
        public ulong TargetId => raw.target_id;

        /// <summary>Where the view or the way begins.</summary>
        public Vec3 From => raw.from;

        /// <summary>Where it ends.</summary>
        public Vec3 To => raw.to;
    }

    /// <summary>Moves an agent for one tick. It may change the world as a handler may.</summary>
    public delegate Progress MoveCallback(Move move);

    /// <summary>One tick of a <c>move_to</c> or <c>wander</c> step.</summary>
    public unsafe ref struct Move
    {
        readonly deem_move* raw;

        internal Move(deem_move* raw) => this.raw = raw;

        /// <summary>Who moves.</summary>
        public Entity Agent => new Entity(raw->agent);

        /// <summary>The game's own id of the agent.</summary>
        public ulong AgentId => raw->agent_id;

        /// <summary>What is followed, or none when going to a point.</summary>
        public Entity Target => new Entity(raw->target);

        /// <summary>Where that is now.</summary>
        public Vec3 Destination => raw->destination;

        /// <summary>How near counts as there.</summary>
        public float Within => raw->within;

        /// <summary>Units a second.</summary>
        public float Speed => raw->speed;

        /// <summary>Whether this is the step's first tick.</summary>
        public bool IsNew => raw->is_new != 0;

        /// <summary>The length of this tick, in seconds.</summary>
        public double DeltaTime => raw->dt;

        /// <summary>Where the agent is. Set it to move the agent.</summary>
        public Vec3 Position
        {
            get => raw->position;
            set => raw->position = value;
        }

        /// <summary>Where the agent faces. Set it to turn the agent.</summary>
        public Vec3 Forward
        {
            get => raw->forward;
            set => raw->forward = value;
        }
    }
}

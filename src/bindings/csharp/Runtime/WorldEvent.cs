using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>Something that happened. What its kind does not use is 0 or empty. It may be kept,
    /// but <see cref="Args"/> and its functions that begin with Get throw after the next tick.</summary>
    public readonly unsafe struct WorldEvent
    {
        readonly deem_event raw;
        readonly TickStamp stamp;
        readonly uint index;

        internal WorldEvent(World world, uint index)
        {
            var read = new deem_event { size = (uint)sizeof(deem_event) };
            DeemException.Check(Api.deem_world_get_event(world.Handle, index, &read));
            raw = read;
            stamp = new TickStamp(world);
            this.index = index;
            Text = Utf8.Intern(read.name, read.text);
            ParentText = Utf8.Intern(read.parent, read.parent_text);
            AgentType = Utf8.Intern(read.type, read.type_text);
            ActionText = Utf8.Intern(read.action, read.action_text);
        }

        /// <summary>What it tells of. Skip the kinds that you do not know.</summary>
        public EventKind Kind => raw.kind;

        /// <summary>The world's time, in seconds.</summary>
        public double Time => raw.time;

        /// <summary>The agent that it is about.</summary>
        public Entity Entity => new Entity(raw.entity);

        /// <summary>The other party, or none.</summary>
        public Entity Target => new Entity(raw.target);

        /// <summary>The game's own id of <see cref="Entity"/>.</summary>
        public ulong EntityId => raw.entity_id;

        /// <summary>The game's own id of <see cref="Target"/>.</summary>
        public ulong TargetId => raw.target_id;

        /// <summary>The agent type of <see cref="Entity"/>, or empty.</summary>
        public string AgentType { get; }

        /// <summary>Where <see cref="Entity"/> stood; for a spawn, where it was put.</summary>
        public Vec3 Position => raw.position;

        /// <summary>Where <see cref="Target"/> stood.</summary>
        public Vec3 TargetPosition => raw.target_position;

        /// <summary>The agent whose <c>spawn:</c> step made the entity, or none.</summary>
        public Entity Spawner => new Entity(raw.spawner);

        /// <summary>The game's own id of <see cref="Spawner"/>.</summary>
        public ulong SpawnerId => raw.spawner_id;

        /// <summary>Which way the entity of a spawn or a despawn faced.</summary>
        public Vec3 Forward => raw.forward;

        /// <summary>The action, goal, signal, handler, profile or agent type.</summary>
        public Name Name => new Name(raw.name);

        /// <summary><see cref="Name"/>, spelled out.</summary>
        public string Text { get; }

        /// <summary>What the action or goal runs inside.</summary>
        public Name Parent => new Name(raw.parent);

        /// <summary><see cref="Parent"/>, spelled out.</summary>
        public string ParentText { get; }

        /// <summary>The action whose step made an emit, a call or a cancel.</summary>
        public Name Action => new Name(raw.action);

        /// <summary><see cref="Action"/>, spelled out.</summary>
        public string ActionText { get; }

        /// <summary>The arguments of what it names.</summary>
        public Arguments Args => new Arguments(raw.args, raw.arg_count, stamp);

        /// <summary>Why something stopped.</summary>
        public Reason Reason => raw.reason;

        /// <summary>A polled handler's call, for <see cref="World.Complete"/>.</summary>
        public ulong Ticket => raw.ticket;

        /// <summary>The length of an adopted plan.</summary>
        public int StepCount => (int)raw.step_count;

        /// <summary>The cost of an adopted plan, or a learned factor.</summary>
        public float Cost => raw.cost;

        /// <summary>What went wrong, for people, such as "`ammo > 0` is false"; a role in
        /// a squad; or empty.</summary>
        public string GetDetail()
        {
            stamp.Check();
            return Utf8.Intern(raw.detail);
        }

        /// <summary>The channels that the action or goal runs on, such as "main, arms".</summary>
        public string GetChannels()
        {
            stamp.Check();
            return Utf8.Intern(raw.channels);
        }

        /// <summary>The game's own id of an argument that is an entity; otherwise 0.</summary>
        public ulong GetArgId(int argument)
        {
            stamp.Check();
            if ((uint)argument >= raw.arg_count) throw new System.ArgumentOutOfRangeException(nameof(argument));
            return raw.arg_ids[argument];
        }

        /// <summary>The own name of an entity that was spawned or despawned, or empty.</summary>
        public string GetEntityName()
        {
            stamp.Check();
            return Utf8.Decode(raw.entity_name);
        }

        /// <summary>A copy of the tags of an entity that was spawned or despawned.</summary>
        public IReadOnlyList<string> GetTags()
        {
            stamp.Check();
            var tags = new string[raw.tag_count];
            for (int i = 0; i < tags.Length; i++) tags[i] = Utf8.Intern(raw.tags[i]);
            return tags;
        }

        /// <summary>A copy of an adopted plan.</summary>
        public IReadOnlyList<PlanStep> GetSteps()
        {
            var steps = new PlanStep[StepCount];
            for (uint i = 0; i < steps.Length; i++)
            {
                var step = new deem_plan_step { size = (uint)sizeof(deem_plan_step) };
                DeemException.Check(Api.deem_world_get_event_step(stamp.Check(), index, i, &step));
                steps[i] = new PlanStep(step);
            }
            return steps;
        }

        /// <summary>Its kind, name and reason, such as "Stop shoot (target_lost)".</summary>
        public override string ToString() =>
            Reason == 0
                ? $"{Kind} {Text}".TrimEnd()
                : $"{Kind} {Text} ({Utf8.Decode(Api.deem_reason_text(Reason))})";
    }
}

using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using Deem.Native;

namespace Deem
{
    /// <summary>Entities, their variables, and time. A world belongs to one thread at a time. A call
    /// that the library refuses throws <see cref="DeemException"/>. If callbacks throw, the call that
    /// led to them finishes its work and then throws the first of their exceptions.</summary>
    public sealed unsafe partial class World : NativeObject
    {
        static readonly ConcurrentDictionary<long, World> living =
            new ConcurrentDictionary<long, World>();

        // These anchor the callbacks that C may call. The first stays, for its log.
        readonly List<Registry> registries = new List<Registry>();

        /// <summary>Makes a world holding the model's <c>entities</c>.</summary>
        public World(Model model, WorldOptions options = null)
        {
            options = options?.Copy() ?? new WorldOptions();
            Retain(Required(model, nameof(model)).Registry);
            deem_navigation navigation = NavigationCallbacks.For(this, options);
            deem_jobs jobs = Jobs.For(this, options.Schedule);
            var desc = new deem_world_desc
            {
                size = (uint)sizeof(deem_world_desc),
                capacity = Unsigned(options.Capacity, nameof(options.Capacity)),
                seed = options.Seed,
                planning_budget = Unsigned(options.PlanningBudget, nameof(options.PlanningBudget)),
                decision_budget = Unsigned(options.DecisionBudget, nameof(options.DecisionBudget)),
                threads = Unsigned(options.Threads, nameof(options.Threads)),
                jobs = options.Schedule == null ? null : &jobs,
                navigation = &navigation,
                profile = options.Profile.Handle,
            };
            IntPtr made = IntPtr.Zero;
            try
            {
                using (var loan = new Loan(model))
                using (Visit visit = Enter())
                {
                    Status status = Api.deem_world_create(loan.Handle, &desc, &made);
                    visit.Rethrow();
                    DeemException.Check(status);
                }
            }
            catch
            {
                Pointer = made;
                Dispose();
                throw;
            }
            Pointer = made;
            living[(long)made] = this;
        }

        /// <summary>Seconds that the world has run.</summary>
        public double Time => Api.deem_world_time(Handle);

        /// <summary>Advances by <paramref name="seconds"/>: agents sense, decide, plan and act.</summary>
        public void Tick(double seconds)
        {
            if (!IsInUse) Ticks++;
            using (Visit visit = Enter()) visit.Check(Api.deem_world_tick(Handle, seconds));
        }

        /// <summary>Applies a scenario's state and spawns, and schedules its events from now.</summary>
        public void StartScenario(Name scenario)
        {
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_start_scenario(Handle, scenario.Handle), scenario);
            }
        }

        /// <summary>Puts the world into one of the model's levels; the default name is no level. The
        /// model must come from <see cref="Registry.WithLevels"/>, unless the game moves the agents.</summary>
        public void SetLevel(Name level)
        {
            using (Visit visit = Enter()) visit.Check(Api.deem_world_set_level(Handle, level.Handle), level);
        }

        /// <summary>Switches the world's profile; the default name is no profile.</summary>
        public void SetProfile(Name profile) => SetProfile(Entity.None, profile);

        /// <summary>Switches an entity's own profile, which goes before the world's.</summary>
        public void SetProfile(Entity entity, Name profile)
        {
            using (Visit visit = Enter())
            {
                visit.Check(Api.deem_world_set_profile(Handle, entity.Handle, profile.Handle), profile);
            }
        }

        /// <summary>Reads an influence map at a position, as of its last update.</summary>
        public float SampleMap(Name map, Vec3 position)
        {
            float value;
            DeemException.Check(Api.deem_world_sample_map(Handle, map.Handle, &position, &value), map);
            return value;
        }

        /// <summary>Swaps in a model. Entities and their variables stay; an action ends only if it
        /// was removed or its parameters or steps changed. <see cref="GetChanges"/> tells more.</summary>
        public void Reload(Model model)
        {
            using (var loan = new Loan(Required(model, nameof(model))))
            using (Visit visit = Enter())
            {
                Status status = Api.deem_world_reload(Handle, loan.Handle);
                // After a failure, the world may have either model.
                if (status == Status.Ok) registries.RemoveRange(1, registries.Count - 1);
                Retain(model.Registry);
                visit.Check(status);
            }
        }

        /// <summary>The differences that the last reload or restore met.</summary>
        public IReadOnlyList<Change> GetChanges()
        {
            var changes = new Change[Api.deem_world_change_count(Handle)];
            for (uint i = 0; i < changes.Length; i++) changes[i] = new Change(Handle, i);
            return changes;
        }

        /// <summary>A digest of the whole state: equal inputs give equal hashes everywhere.</summary>
        public ulong GetHash() => Api.deem_world_hash(Handle);

        /// <summary>A world that is being made or freed is known only to the thread at work.</summary>
        internal static World Of(IntPtr pointer)
        {
            if (living.TryGetValue((long)pointer, out World world)) return world;
            world = Visit.Current as World;
            if (world != null) world.Pointer = pointer;
            return world;
        }

        internal void Retain(Registry registry)
        {
            if (!registries.Contains(registry)) registries.Add(registry);
        }

        internal Visit Enter() => new Visit(this);

        internal override string Explain(Status status) =>
            status == Status.Busy ? null : Utf8.Decode(Api.deem_world_error(Pointer));

        internal override void Free()
        {
            // Once C has freed the address, another thread's new world may have it.
            living.TryRemove((long)Pointer, out World _);
            using (Visit visit = Enter())
            {
                Api.deem_world_destroy(Pointer);
                visit.Rethrow();
            }
        }
    }
}

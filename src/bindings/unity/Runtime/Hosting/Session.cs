using System;
using System.Collections.Generic;
using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>The native objects of a <see cref="DeemWorld"/>, from its enabling to its disabling.
    /// That may come inside a callback, so they are freed once the world has returned.</summary>
    sealed partial class Session
    {
        static readonly List<Session> all = new List<Session>();

        public readonly Roster Roster;

        readonly DeemWorld host;
        readonly Surroundings surroundings;
        Registry registry;
        WorldOptions options;
        bool isTicking;
        int restores;

        public Session(DeemWorld host)
        {
            this.host = host;
            Roster = new Roster(host);
            surroundings = new Surroundings(Roster, host.sightBlockers);
        }

        /// <summary>Null until the project has loaded.</summary>
        public World World => Roster.World;

        public string StudioAddress { get; private set; }

        LoadFlags LoadFlags => host.allowUnbound ? LoadFlags.AllowUnbound : LoadFlags.None;

        bool IsBusy => isTicking || (World != null && World.IsInUse);

        public static Session Of(World world)
        {
            foreach (Session session in all)
            {
                if (session.World == world) return session;
            }
            return null;
        }

        public void Open()
        {
            FreeClosed();
            all.Add(this);
            options = new WorldOptions { Seed = unchecked((uint)host.seed) };
            if (host.useNavMesh) surroundings.AnswerForWays(options);
            if (host.usePhysicsSight) surroundings.AnswerForSight(options);
            registry = Scripts.NewRegistry(Log);
            foreach (IDeemSetup setup in host.GetComponents<IDeemSetup>())
            {
                try
                {
                    setup.Configure(registry, options);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, host);
                }
                if (Roster.IsClosed) return;
            }
            Scripts.AddTo(registry, new Dispatcher(host, Roster));
            Reload();
        }

        public void Close()
        {
            Roster.Close();
            FreeClosed();
        }

        public bool Reload()
        {
            if (registry == null) return false;
            FollowProject();
            return TryLoad(swapsIn: true);
        }

        /// <summary>What is due in each frame, whether or not the world ticks.</summary>
        public void Poll()
        {
            PollEditor();
            if (World != null) Roster.Settle();
            FreeClosed();
        }

        public void Tick(double seconds)
        {
            if (IsBusy) throw new InvalidOperationException("A world cannot tick inside its own tick.");
            if (!(seconds >= 0) || double.IsInfinity(seconds)) throw new ArgumentOutOfRangeException(nameof(seconds));
            if (World == null || seconds == 0) return;
            double paced = seconds;
            Pace(ref paced);
            surroundings.Pace = (float)(paced / seconds);
            isTicking = true;
            try
            {
                if (paced > 0) Advance(paced);
                else Roster.Hold();
            }
            finally
            {
                isTicking = false;
                FreeClosed();
            }
        }

        public byte[] Save()
        {
            Roster.Settle();
            Roster.Sync();
            return World.Save();
        }

        public void Restore(byte[] save)
        {
            if (World.IsInUse) throw new DeemException(Status.Busy);
            Roster.Settle();
            Roster.Sync();
            restores++;
            try
            {
                World.Restore(save);
            }
            finally
            {
                // An exception may be a callback's, after which the restore has still happened.
                if (!Roster.IsClosed) Roster.NoteRestore();
                if (!Roster.IsClosed) Roster.Populate();
                FreeClosed();
            }
        }

        // Each step runs the game's code, which may close the world.
        void Advance(double seconds)
        {
            Roster.Settle();
            Roster.Populate();
            if (Roster.IsClosed) return;
            Roster.Sync();
            try
            {
                World.Tick(seconds);
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, host);
            }
            Roster.Settle();
            if (Roster.IsClosed) return;
            Roster.Pull();
            RaiseEvents();
            Roster.Settle();
        }

        void RaiseEvents()
        {
            int before = restores;
            foreach (WorldEvent told in World.Events)
            {
                Body body = told.Kind == EventKind.Spawn ? Roster.FindOrMake(told.Entity) : Roster.Find(told.Entity);
                try
                {
                    if (body != null && !body.IsLeaving) body.Component.Raise(told);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, body.Component);
                }
                try
                {
                    host.Raise(told);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, host);
                }
                // The rest would tell of a world that is no more.
                if (Roster.IsClosed || restores != before) return;
                if (told.Kind == EventKind.Despawn) Roster.Lose(told.Entity);
            }
        }

        bool TryLoad(bool swapsIn)
        {
            using (Model model = Load())
            {
                if (model == null) return false;
                if (World == null) Create(model);
                else if (swapsIn) World.Reload(model);
                else return true;
            }
            Roster.NoteReload();
            Roster.Settle();
            return true;
        }

        Model Load()
        {
            DeemProject project = host.project;
            try
            {
                string path = null;
                FindSource(ref path);
                if (path != null) return Model.Load(registry, path, LoadFlags);
                if (project != null && project.errors == "")
                {
                    return Model.LoadPacked(registry, project.packed, LoadFlags, project.name);
                }
                Debug.LogError(project == null ? $"`{host.name}` has no project." : project.errors, host);
            }
            catch (LoadException failure)
            {
                foreach (string error in Findings.ErrorsOf(failure)) Debug.LogError(error, project);
            }
            return null;
        }

        void Create(Model model)
        {
            Roster.World = new World(model, options);
            byte[] suspended = host.TakeSuspended();
            if (suspended.Length == 0) return;
            try
            {
                World.Restore(suspended);
                Roster.NoteRestore();
            }
            catch (DeemException refusal)
            {
                Debug.LogWarning($"`{host.name}` starts afresh after the domain reload: {refusal.Message}", host);
            }
        }

        void Log(Severity severity, string message)
        {
            if (severity == Severity.Error) Debug.LogError(message, host);
            else Debug.LogWarning(message, host);
        }

        public static void FreeClosed()
        {
            for (int i = all.Count - 1; i >= 0; i--)
            {
                if (!all[i].Roster.IsClosed || all[i].IsBusy) continue;
                all[i].Free();
                i = all.Count; // its handlers may have closed others
            }
        }

        void Free()
        {
            try
            {
                World?.Dispose();
            }
            catch (Exception failure)
            {
                Debug.LogException(failure, host);
            }
            all.Remove(this);
            CloseEditor();
            registry?.Dispose();
        }

        // A build has none of these.

        partial void FollowProject();

        partial void FindSource(ref string path);

        partial void PollEditor();

        partial void Pace(ref double seconds);

        partial void CloseEditor();
    }
}

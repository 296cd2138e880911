using System;
using System.Collections.Generic;
using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>Which object each entity has. Objects come and go at any moment, also inside a
    /// callback, so what the world cannot do at once waits for <see cref="Settle"/>.</summary>
    sealed partial class Roster
    {
        readonly DeemWorld host;
        readonly Ids ids = new Ids();
        readonly List<Body> bodies = new List<Body>();
        readonly Dictionary<ulong, Body> byEntity = new Dictionary<ulong, Body>();
        readonly Queue<Body> leaving = new Queue<Body>();

        Entity[] entities = { };
        Vec3[] positions = { }, forwards = { };

        public Roster(DeemWorld host) => this.host = host;

        public World World { get; set; }

        public bool IsClosed { get; private set; }

        /// <summary>The entity's body, or null.</summary>
        public Body Find(Entity entity) => byEntity.TryGetValue(entity.Handle, out Body body) ? body : null;

        public DeemEntity ComponentOf(Entity entity)
        {
            Body body = FindOrMake(entity);
            return body == null || body.Component == null ? null : body.Component;
        }

        /// <summary>The object was disabled or destroyed.</summary>
        public void Leave(Body body)
        {
            body.Component.Body = null;
            body.IsLeaving = true;
            leaving.Enqueue(body);
            DespawnLeavers();
        }

        /// <summary>The world no longer has the entity.</summary>
        public void Lose(Entity entity)
        {
            bodiless.Remove(entity.Handle);
            Body body = Find(entity);
            if (body == null || body.IsLeaving) return;
            Remove(body);
            Dismiss(body.Component);
        }

        /// <summary>Does what had to wait for the world.</summary>
        public void Settle()
        {
            DespawnLeavers();
            if (IsClosed || World.IsInUse) return;
            while (unnumbered.Count > 0)
            {
                Body body = unnumbered.Dequeue();
                if (Find(body.Entity) == body && World.Has(body.Entity)) World.SetId(body.Entity, body.Id);
            }
            Lobby.AdmitAll();
        }

        /// <summary>Where both an entity and its object were moved between ticks, the entity leads.</summary>
        public void Sync()
        {
            Pull();
            foreach (Body body in bodies)
            {
                if (!body.IsLeaving) body.Push();
            }
        }

        public void Pull()
        {
            int count = bodies.Count;
            if (entities.Length < count)
            {
                entities = new Entity[2 * count];
                positions = new Vec3[2 * count];
                forwards = new Vec3[2 * count];
            }
            for (int i = 0; i < count; i++) entities[i] = bodies[i].Entity;
            var listed = new ReadOnlySpan<Entity>(entities, 0, count);
            bool allLive = World.Read(Body.Position, listed, positions) & World.Read(Body.Forward, listed, forwards);
            for (int i = 0; i < count; i++)
            {
                if (bodies[i].IsLeaving) continue;
                if (allLive || World.Has(entities[i])) bodies[i].Pull(positions[i], forwards[i]);
            }
        }

        /// <summary>Keeps NavMeshAgents from walking on while the world stands still.</summary>
        public void Hold()
        {
            Sync();
            foreach (Body body in bodies) body.Walker.Hold();
        }

        /// <summary>Sends the objects off to wait for another world. Their bodies stay, for the
        /// handlers that are yet to be stopped.</summary>
        public void Close()
        {
            IsClosed = true;
            foreach (Body body in bodies)
            {
                if (body.IsLeaving) continue;
                body.IsLeaving = true;
                body.Walker.Stop();
                body.Component.Body = null;
                Lobby.Wait(body.Component);
            }
        }

        void DespawnLeavers()
        {
            while (leaving.Count > 0 && !IsClosed && !World.IsInUse)
            {
                Body body = leaving.Dequeue();
                if (Find(body.Entity) != body) continue;
                body.Walker.Stop();
                try
                {
                    if (World.Has(body.Entity)) World.Despawn(body.Entity);
                }
                catch (Exception failure)
                {
                    Debug.LogException(failure, host);
                }
                Remove(body);
            }
        }

        Body Add(DeemEntity component, Entity entity)
        {
            var body = new Body(this, component, entity) { Index = bodies.Count };
            bodies.Add(body);
            byEntity[entity.Handle] = component.Body = body;
            ids.Take(body.Id);
            bodiless.Remove(entity.Handle);
            return body;
        }

        void Remove(Body body)
        {
            Body last = bodies[bodies.Count - 1];
            bodies[last.Index = body.Index] = last;
            bodies.RemoveAt(bodies.Count - 1);
            byEntity.Remove(body.Entity.Handle);
            ids.Release(body.Id);
            if (body.IsLeaving) return;
            body.Walker.Stop();
            body.Component.Body = null;
        }

        static void Dismiss(DeemEntity component)
        {
            if (component == null) return;
            if (component.afterDespawn == AfterDespawn.Stay)
            {
                component.enabled = false;
                return;
            }
            // Destroy waits for the end of the frame, and until then its scripts would run on.
            if (component.afterDespawn == AfterDespawn.Destroy) UnityEngine.Object.Destroy(component.gameObject);
            component.gameObject.SetActive(false);
        }
    }
}

using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Deem.Hosting
{
    // How an object gets an entity, and an entity an object.
    sealed partial class Roster
    {
        /// <summary>The entities of a save that no object has claimed, by their ids.</summary>
        readonly Dictionary<ulong, Entity> unclaimed = new Dictionary<ulong, Entity>();

        /// <summary>The entities for which there is no prefab.</summary>
        readonly HashSet<ulong> bodiless = new HashSet<ulong>();

        readonly Queue<Body> unnumbered = new Queue<Body>();
        object model = new object();
        bool isInstantiating, needsObjects = true;

        /// <summary>False if the object must wait: for the world, or for other definitions.</summary>
        public bool TryJoin(DeemEntity component)
        {
            if (isInstantiating || component.RefusedBy == model) return false;
            Body namesake = Find(World.Find(component.entityName));
            if ((namesake != null && namesake.IsLeaving) || IsLeaving(component)) return false;
            try
            {
                if (namesake != null) throw new ArgumentException($"`{namesake.Component.name}` has its name.");
                component.Id = ids.Choose(component);
                if (!TryClaim(component)) Spawn(component);
                return true;
            }
            catch (DeemException refusal) when (refusal.Status == Status.Busy)
            {
                return false;
            }
            catch (Exception refusal) when (refusal is DeemException || refusal is ArgumentException)
            {
                Debug.LogError($"`{component.name}` cannot enter the world: {refusal.Message}", component);
                component.RefusedBy = model;
                return false;
            }
        }

        /// <summary>The entity's body, which is made from a prefab if need be; or null.</summary>
        public Body FindOrMake(Entity entity)
        {
            Body body = Find(entity);
            if (body != null || IsClosed || World == null || !World.Has(entity)) return body;
            if (host.prefabs == null || host.prefabs.Length == 0 || !bodiless.Add(entity.Handle)) return null;
            DeemEntity prefab = PrefabFor(World.GetInfo(entity));
            return prefab == null ? null : Instantiate(prefab, entity);
        }

        /// <summary>Makes objects for the entities that came with the definitions or with a save.</summary>
        public void Populate()
        {
            if (!needsObjects) return;
            needsObjects = false;
            foreach (Entity entity in World.List()) FindOrMake(entity);
        }

        public void NoteReload()
        {
            model = new object();
            bodiless.Clear();
            needsObjects = true;
        }

        /// <summary>Every handle may now mean another entity, so the objects claim theirs anew.</summary>
        public void NoteRestore()
        {
            Body[] before = bodies.ToArray();
            foreach (Body body in before) Remove(body);
            bodiless.Clear();
            unclaimed.Clear();
            needsObjects = true;
            foreach (Entity entity in World.List()) unclaimed[World.GetId(entity)] = entity;
            var lost = new List<DeemEntity>();
            foreach (Body body in before)
            {
                if (!body.IsLeaving && !TryClaim(body.Component)) lost.Add(body.Component);
            }
            foreach (DeemEntity component in lost) Dismiss(component);
        }

        bool IsLeaving(DeemEntity component)
        {
            foreach (Body body in leaving)
            {
                if (ReferenceEquals(body.Component, component)) return true;
            }
            return false;
        }

        bool TryClaim(DeemEntity component)
        {
            Entity entity = World.Find(component.entityName);
            if (entity.IsNone) unclaimed.TryGetValue(component.Id, out entity);
            if (!World.Has(entity) || Find(entity) != null) return false;
            // One that has never had an object is the project's, and the scene says where it is.
            bool isSaved = World.GetId(entity) != 0;
            World.SetId(entity, component.Id);
            if (isSaved)
            {
                Add(component, entity).Pull();
                return true;
            }
            string type = World.GetInfo(entity).AgentType;
            if (component.AgentType != null && component.AgentType != type)
            {
                Debug.LogWarning($"`{component.name}` is no `{component.AgentType}`, since the project's "
                    + $"entity `{component.entityName}` is not.", component);
            }
            foreach (string tag in TagsOf(component)) World.SetTag(entity, tag);
            World.Set(entity, Body.Position, component.transform.position);
            Begin(component, entity);
            return true;
        }

        void Spawn(DeemEntity component)
        {
            if (component.AgentType == "") throw new ArgumentException("It has no agent type.");
            string name = string.IsNullOrEmpty(component.entityName) ? null : component.entityName;
            Vec3 position = component.transform.position;
            Begin(component, World.Spawn(component.AgentType, name, position, TagsOf(component), component.Id));
        }

        void Begin(DeemEntity component, Entity entity)
        {
            World.Set(entity, Body.Forward, component.transform.forward);
            Add(component, entity);
            foreach (StartingValue each in component.startingValues ?? Array.Empty<StartingValue>())
            {
                each.ApplyTo(component);
            }
        }

        static string[] TagsOf(DeemEntity component) =>
            Array.FindAll(component.tags ?? Array.Empty<string>(), tag => !string.IsNullOrEmpty(tag));

        DeemEntity PrefabFor(EntityInfo info)
        {
            foreach (DeemEntity prefab in host.prefabs)
            {
                if (prefab == null || (prefab.AgentType ?? "") != info.AgentType) continue;
                string[] tags = TagsOf(prefab);
                if (prefab.AgentType != null || (tags.Length > 0 && tags.All(info.Tags.Contains))) return prefab;
            }
            return null;
        }

        // The new object is enabled inside this call, and must not spawn an entity of its own.
        Body Instantiate(DeemEntity prefab, Entity entity)
        {
            Vec3 position = World.Get(entity, Body.Position).AsVec3;
            bool wasInstantiating = isInstantiating;
            isInstantiating = true;
            DeemEntity made;
            try
            {
                made = UnityEngine.Object.Instantiate(prefab, position, Quaternion.identity);
                // A template in the scene is kept inactive, and so is its copy.
                if (made != null) made.gameObject.SetActive(true);
            }
            finally
            {
                isInstantiating = wasInstantiating;
            }
            if (made == null || !made.isActiveAndEnabled || made.IsSpawned) return null;
            if (IsClosed || !World.Has(entity)) return null;
            Lobby.Leave(made);
            made.entityName = World.GetInfo(entity).Name;
            made.Id = World.GetId(entity);
            made.Id = ids.Choose(made);
            Body body = Add(made, entity);
            body.Pull();
            unnumbered.Enqueue(body);
            return body;
        }
    }
}

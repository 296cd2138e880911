using UnityEngine;

namespace Deem.Hosting
{
    /// <summary>One stay of an object in a world. It keeps the transform and the entity's
    /// <c>position</c> and <c>forward</c> in step: whichever has changed leads.</summary>
    sealed class Body
    {
        public static readonly Name Position = "position", Forward = "forward";

        public readonly Roster Roster;
        public readonly DeemEntity Component;
        public readonly Transform Transform;
        public readonly Entity Entity;
        public readonly ulong Id;
        public readonly Walker Walker;

        /// <summary>Its place in the roster's list.</summary>
        public int Index;

        /// <summary>The object is gone, and the entity follows once the world is not busy.</summary>
        public bool IsLeaving;

        /// <summary>What serves each of the scripts' functions, once it has been called.</summary>
        public Binding[] Bindings;

        // As the world and the transform last had them, which rounding may set apart.
        Vec3 position, forward, shownPosition, shownForward;

        public Body(Roster roster, DeemEntity component, Entity entity)
        {
            Roster = roster;
            Component = component;
            Transform = component.transform;
            Entity = entity;
            Id = component.Id;
            Walker = new Walker(component);
            position = shownPosition = Transform.position;
            forward = shownForward = Transform.forward;
        }

        public World World => Roster.World;

        /// <summary>Tells the world where the game has moved the object.</summary>
        public void Push()
        {
            Vec3 here = Transform.position, ahead = Transform.forward;
            bool hasMoved = !here.Equals(shownPosition), hasTurned = !ahead.Equals(shownForward);
            if ((!hasMoved && !hasTurned) || !World.Has(Entity)) return;
            if (hasMoved) World.Set(Entity, Position, position = shownPosition = here);
            if (hasTurned) World.Set(Entity, Forward, forward = shownForward = ahead);
        }

        /// <summary>Puts the object where the world has moved the entity.</summary>
        public void Pull(Vec3 here, Vec3 ahead)
        {
            if (!here.Equals(position))
            {
                position = here;
                if (!Walker.TryWarp(here)) Transform.position = here;
                shownPosition = Transform.position;
            }
            if (ahead.Equals(forward)) return;
            forward = ahead;
            var level = new Vector3(ahead.X, 0, ahead.Z);
            if (Component.turns && level.sqrMagnitude > 1e-8f) Transform.rotation = Quaternion.LookRotation(level);
            shownForward = Transform.forward;
        }

        public void Pull() => Pull(World.Get(Entity, Position).AsVec3, World.Get(Entity, Forward).AsVec3);
    }
}

using System.Collections.Generic;

namespace Deem.Hosting
{
    /// <summary>Brings objects and worlds together, whichever is enabled first. Each takes itself off
    /// these lists, so they need no reset where play mode skips the domain reload.</summary>
    static class Lobby
    {
        static readonly List<DeemWorld> worlds = new List<DeemWorld>();
        static readonly List<DeemEntity> waiting = new List<DeemEntity>();

        public static void Add(DeemWorld world) => worlds.Add(world);

        public static void Remove(DeemWorld world) => worlds.Remove(world);

        public static void Enter(DeemEntity component)
        {
            component.RefusedBy = null;
            if (!TryJoin(component)) Wait(component);
        }

        public static void Wait(DeemEntity component) => waiting.Add(component);

        public static void Leave(DeemEntity component)
        {
            if (component.Body == null) waiting.Remove(component);
            else component.Body.Roster.Leave(component.Body);
            Session.FreeClosed();
        }

        public static void AdmitAll()
        {
            int kept = 0;
            for (int i = 0; i < waiting.Count; i++)
            {
                if (!TryJoin(waiting[i])) waiting[kept++] = waiting[i];
            }
            waiting.RemoveRange(kept, waiting.Count - kept);
        }

        static bool TryJoin(DeemEntity component)
        {
            DeemWorld world = WorldFor(component);
            return world != null && world.World != null && world.Session.Roster.TryJoin(component);
        }

        // The one above it, or else the one in its scene, or else the newest.
        static DeemWorld WorldFor(DeemEntity component)
        {
            if (worlds.Count < 2) return worlds.Count == 0 ? null : worlds[0];
            DeemWorld above = component.GetComponentInParent<DeemWorld>();
            if (above != null && worlds.Contains(above)) return above;
            for (int i = worlds.Count - 1; i >= 0; i--)
            {
                if (worlds[i].gameObject.scene == component.gameObject.scene) return worlds[i];
            }
            return worlds[worlds.Count - 1];
        }
    }
}

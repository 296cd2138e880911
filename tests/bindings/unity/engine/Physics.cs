using System;
using StandIn;

namespace UnityEngine
{
    public enum QueryTriggerInteraction { UseGlobal, Ignore }

    // Every collider here is a box along the axes.
    public class Collider : Component
    {
        internal float Height = 1;

        public bool isTrigger { get; set; }

        public Bounds bounds
        {
            get
            {
                Vector3 scale = transform.localScale;
                return new Bounds(transform.position, new Vector3(scale.x, scale.y * Height, scale.z));
            }
        }
    }

    public struct RaycastHit
    {
        public Collider collider { get; internal set; }
    }

    public class Physics
    {
        public const int DefaultRaycastLayers = ~4;

        // The hits are in no order, end when the buffer is full, and leave out what the ray starts in.
        public static int RaycastNonAlloc(
            Vector3 origin, Vector3 direction, RaycastHit[] results, float maxDistance, int layerMask,
            QueryTriggerInteraction queryTriggerInteraction)
        {
            int count = 0;
            foreach (GameObject each in Engine.Objects)
            {
                var collider = each.GetComponent<Collider>();
                if (collider == null || !each.activeInHierarchy || (layerMask >> each.layer & 1) == 0) continue;
                if (collider.isTrigger && queryTriggerInteraction == QueryTriggerInteraction.Ignore) continue;
                float share = Entry(collider.bounds, origin, origin + direction * maxDistance);
                if (share > 0 && share <= 1 && count < results.Length) results[count++].collider = collider;
            }
            return count;
        }

        /// <summary>How far along a line it enters a box: 0 from inside, and infinity if it misses.</summary>
        internal static float Entry(Bounds box, Vector3 from, Vector3 to)
        {
            float enter = 0, leave = 1;
            for (int axis = 0; axis < 3; axis++)
            {
                float low = box.min[axis] - from[axis], high = box.max[axis] - from[axis], span = to[axis] - from[axis];
                if (span == 0 && (low >= 0 || high <= 0)) return float.PositiveInfinity;
                if (span == 0) continue;
                enter = Math.Max(enter, Math.Min(low / span, high / span));
                leave = Math.Min(leave, Math.Max(low / span, high / span));
            }
            return enter < leave ? enter : float.PositiveInfinity;
        }
    }
}

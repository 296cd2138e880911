using System;
using System.Collections.Generic;
using System.Linq;

namespace UnityEngine.AI
{
    public enum NavMeshPathStatus { PathComplete, PathPartial, PathInvalid }

    public enum NavMeshCollectGeometry { RenderMeshes, PhysicsColliders }

    public struct NavMeshBuildSettings { }

    public struct NavMeshBuildMarkup { }

    public struct NavMeshBuildSource
    {
        internal Bounds Box;
    }

    public struct NavMeshHit
    {
        public Vector3 position { get; set; }
    }

    public struct NavMeshQueryFilter
    {
        public int areaMask { get; set; }
        public int agentTypeID { get; set; }
    }

    public struct NavMeshDataInstance
    {
        public void Remove() => NavMesh.RemoveAllNavMeshData();
    }

    // A floor at height 0, less the boxes that stand on it, each widened by an agent's radius.
    public sealed class NavMeshData : Object
    {
        internal Bounds Floor;
        internal Bounds[] Walls;
    }

    public static class NavMeshBuilder
    {
        public static void CollectSources(
            Transform root, int includedLayerMask, NavMeshCollectGeometry geometry, int defaultArea,
            List<NavMeshBuildMarkup> markups, List<NavMeshBuildSource> results) =>
            results.AddRange(root.gameObject.GetComponentsInChildren<Collider>(false)
                .Select(each => new NavMeshBuildSource { Box = each.bounds }));

        public static NavMeshData BuildNavMeshData(
            NavMeshBuildSettings buildSettings, List<NavMeshBuildSource> sources, Bounds localBounds,
            Vector3 position, Quaternion rotation) => new NavMeshData
            {
                Floor = sources.Single(each => each.Box.max.y <= 0).Box,
                Walls = sources.Select(each => each.Box).Where(box => box.max.y > 0)
                    .Select(box => new Bounds((box.min + box.max) / 2, box.max - box.min + new Vector3(1, 1, 1)))
                        .ToArray(),
            };
    }

    public sealed class NavMeshPath
    {
        internal List<Vector3> Corners = new List<Vector3>();

        public NavMeshPathStatus status { get; internal set; }

        public int GetCornersNonAlloc(Vector3[] results)
        {
            int count = Math.Min(Corners.Count, results.Length);
            Corners.CopyTo(0, results, 0, count);
            return count;
        }
    }

    public static class NavMesh
    {
        const float Margin = 0.01f;

        static NavMeshData data;

        public static NavMeshBuildSettings GetSettingsByID(int agentTypeID) => new NavMeshBuildSettings();
        public static void RemoveAllNavMeshData() => data = null;

        public static NavMeshDataInstance AddNavMeshData(NavMeshData navMeshData)
        {
            data = navMeshData;
            return new NavMeshDataInstance();
        }

        public static bool SamplePosition(Vector3 sourcePosition, out NavMeshHit hit, float maxDistance,
            NavMeshQueryFilter filter)
        {
            hit = new NavMeshHit { position = data == null ? sourcePosition : Nearest(sourcePosition) };
            return data != null && Vector3.Distance(hit.position, sourcePosition) <= maxDistance;
        }

        // The shortest way by the walls' corners, or else as far as a straight line goes.
        public static bool CalculatePath(Vector3 sourcePosition, Vector3 targetPosition, NavMeshQueryFilter filter,
            NavMeshPath path)
        {
            Vector3 from = Nearest(sourcePosition), to = Nearest(targetPosition);
            List<Vector3> left = data.Walls.SelectMany(CornersOf).Where(IsOn).Append(to).ToList();
            var ways = new List<List<Vector3>> { new List<Vector3> { from } };
            while (left.Contains(to))
            {
                List<Vector3> best = ways
                    .SelectMany(way =>
                        left.Where(next => Reach(way.Last(), next) >= 1).Select(next => way.Append(next).ToList()))
                    .OrderBy(LengthOf).FirstOrDefault();
                if (best == null) break;
                ways.Add(best);
                left.Remove(best.Last());
            }
            path.status = left.Contains(to) ? NavMeshPathStatus.PathPartial : NavMeshPathStatus.PathComplete;
            path.Corners = left.Contains(to) ? new List<Vector3> { from, Trace(from, to) } : ways.Last();
            return true;
        }

        internal static bool Holds(Vector3 point) =>
            data != null && Vector3.Distance(Nearest(point), Flat(point)) < 0.5f;

        internal static Vector3 Flat(Vector3 point) => new Vector3(point.x, 0, point.z);

        internal static Vector3 Trace(Vector3 from, Vector3 to) =>
            Nearest(from + (to - from) * Math.Min(Reach(Flat(from), Flat(to)), 1));

        static float Reach(Vector3 from, Vector3 to) =>
            data.Walls.Select(wall => Physics.Entry(wall, from, to)).Append(float.PositiveInfinity).Min();

        static float LengthOf(List<Vector3> way) =>
            Enumerable.Range(1, way.Count - 1).Sum(i => Vector3.Distance(way[i - 1], way[i]));

        static bool IsOn(Vector3 point) => Nearest(point).Equals(point);

        static Vector3 Nearest(Vector3 point)
        {
            Bounds floor = data.Floor;
            var at = new Vector3(Math.Clamp(point.x, floor.min.x, floor.max.x), 0,
                Math.Clamp(point.z, floor.min.z, floor.max.z));
            foreach (Bounds wall in data.Walls)
            {
                if (at.x < wall.min.x || at.x > wall.max.x || at.z < wall.min.z || at.z > wall.max.z) continue;
                Vector3 inside = at;
                at = CornersOf(wall).SelectMany(corner =>
                    new[] { new Vector3(corner.x, 0, inside.z), new Vector3(inside.x, 0, corner.z) })
                    .OrderBy(edge => Vector3.Distance(edge, inside)).First();
            }
            return at;
        }

        static IEnumerable<Vector3> CornersOf(Bounds wall) =>
            new[] { wall.min.x - Margin, wall.max.x + Margin }.SelectMany(
                x => new[] { new Vector3(x, 0, wall.min.z - Margin), new Vector3(x, 0, wall.max.z + Margin) });
    }

    // As in Unity, a path takes a frame, the distance along it is unknown while corners lie ahead, and
    // most members are errors off the mesh.
    public sealed class NavMeshAgent : Behaviour
    {
        readonly NavMeshPath route = new NavMeshPath();
        Vector3 goal;
        bool stopped;

        public float speed { get; set; } = 3.5f;
        public float radius { get; set; } = 0.5f;
        public float height { get; set; } = 2;
        public float baseOffset { get; set; }
        public float stoppingDistance { get; set; }
        public int agentTypeID { get; set; }
        public int areaMask { get; set; } = -1;
        public bool pathPending { get; private set; }
        public bool hasPath => route.Corners.Count > 0;
        public bool isOnOffMeshLink => false;
        public bool isOnNavMesh => isActiveAndEnabled && NavMesh.Holds(transform.position);
        public NavMeshPathStatus pathStatus => route.status;

        public bool isStopped
        {
            get => OnMesh(stopped);
            set => stopped = OnMesh(value);
        }

        public float remainingDistance =>
            OnMesh(!hasPath ? 0
                : route.Corners.Count > 1 ? float.PositiveInfinity
                : Vector3.Distance(Feet, route.Corners[0]));

        Vector3 Feet => NavMesh.Flat(transform.position);

        public bool SetDestination(Vector3 target)
        {
            goal = OnMesh(target);
            return pathPending = true;
        }

        public void ResetPath()
        {
            pathPending = OnMesh(false);
            route.Corners.Clear();
        }

        public bool Warp(Vector3 newPosition)
        {
            if (!NavMesh.Holds(newPosition)) return false;
            transform.position = NavMesh.Flat(newPosition) + Vector3.up * baseOffset;
            return true;
        }

        public bool Raycast(Vector3 targetPosition, out NavMeshHit hit)
        {
            hit = new NavMeshHit { position = NavMesh.Trace(OnMesh(Feet), targetPosition) };
            return Vector3.Distance(hit.position, NavMesh.Flat(targetPosition)) > 1e-3f;
        }

        internal void Advance(float seconds)
        {
            if (!isOnNavMesh) return;
            if (pathPending) NavMesh.CalculatePath(Feet, goal, new NavMeshQueryFilter(), route);
            pathPending = false;
            for (float stride = speed * seconds; hasPath && !stopped && remainingDistance >= stoppingDistance;)
            {
                Vector3 offset = route.Corners[0] - Feet;
                if (offset.magnitude > 1e-4f) transform.rotation = Quaternion.LookRotation(offset);
                if (offset.magnitude > stride)
                {
                    transform.position += offset * (stride / offset.magnitude);
                    return;
                }
                stride -= offset.magnitude;
                transform.position = route.Corners[0] + Vector3.up * baseOffset;
                route.Corners.RemoveAt(0);
            }
        }

        T OnMesh<T>(T value) =>
            isOnNavMesh
                ? value
                : throw new InvalidOperationException("It can only be called on an active agent on a NavMesh.");
    }
}

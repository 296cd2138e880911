using System;
using UnityEngine;
using UnityEngine.AI;

namespace Deem.Hosting
{
    /// <summary>Answers for sight with the physics, and for ways with the NavMesh. An agent without a
    /// NavMeshAgent goes straight, and can stand anywhere.</summary>
    sealed class Surroundings
    {
        // How far to the side the mesh may be of a point that counts as on it.
        const float Tolerance = 0.1f;

        readonly Roster roster;
        readonly int sightBlockers;
        RaycastHit[] hits = new RaycastHit[16];
        Vector3[] corners = new Vector3[32];
        NavMeshPath path;

        public Surroundings(Roster roster, int sightBlockers)
        {
            this.roster = roster;
            this.sightBlockers = sightBlockers;
        }

        /// <summary>The world's seconds in each of Unity's, which the studio can change.</summary>
        public float Pace { get; set; }

        public void AnswerForSight(WorldOptions options) => options.Visible = IsVisible;

        public void AnswerForWays(WorldOptions options)
        {
            options.Move = Walk;
            options.CancelMove = agent => roster.Find(agent)?.Walker.Stop();
            options.PlaceWander = PlaceWander;
            options.PathLength = PathLength;
            options.Stand = Stand;
        }

        Body BodyOf(Entity entity)
        {
            Body body = roster.FindOrMake(entity);
            return body == null || body.IsLeaving ? null : body;
        }

        NavMeshAgent NavOf(Entity entity) => BodyOf(entity)?.Walker.Nav;

        bool IsVisible(SpaceQuery query)
        {
            Body viewer = BodyOf(query.Agent), target = BodyOf(query.Target);
            float eyes = viewer?.Component.eyeHeight ?? 1;
            Vector3 from = (Vector3)query.From + Vector3.up * eyes;
            Vector3 line = (Vector3)query.To + Vector3.up * (target?.Component.eyeHeight ?? eyes) - from;
            float length = line.magnitude;
            if (length < Tolerance) return true;
            while (true)
            {
                int count = Physics.RaycastNonAlloc(
                    from, line / length, hits, length, sightBlockers, QueryTriggerInteraction.Ignore);
                for (int i = 0; i < count; i++)
                {
                    Transform hit = hits[i].collider.transform;
                    if (!IsPartOf(hit, viewer) && !IsPartOf(hit, target)) return false;
                }
                if (count < hits.Length) return true;
                hits = new RaycastHit[2 * hits.Length];
            }
        }

        static bool IsPartOf(Transform part, Body body) => body != null && part.IsChildOf(body.Transform);

        Progress Walk(Move move)
        {
            Body body = roster.FindOrMake(move.Agent);
            if (body != null && body.IsLeaving) return Progress.Running;
            if (body == null || body.Walker.Nav == null) return WalkStraight(move);
            NavMeshAgent followed = NavOf(move.Target);
            return body.Walker.Step(move, Pace, followed == null ? 0 : followed.radius);
        }

        static Progress WalkStraight(Move move)
        {
            Vector3 offset = (Vector3)move.Destination - move.Position;
            float distance = offset.magnitude, stride = move.Speed * (float)move.DeltaTime;
            if (distance <= move.Within) return Progress.Succeeded;
            if (stride <= 0) return Progress.Running;
            Vector3 direction = offset / distance;
            bool arrives = stride >= distance - move.Within;
            move.Forward = direction;
            // It stops a little inside, so that rounding cannot leave it short.
            move.Position = arrives
                ? move.Destination - direction * (move.Within * 0.999f)
                : move.Position + direction * stride;
            return arrives ? Progress.Succeeded : Progress.Running;
        }

        Vec3 PlaceWander(Entity agent, Vec3 point)
        {
            NavMeshAgent nav = NavOf(agent);
            if (nav == null || !nav.isOnNavMesh) return point;
            if (!nav.Raycast(point, out NavMeshHit edge)) return point;
            return edge.position + Vector3.up * nav.baseOffset;
        }

        float PathLength(SpaceQuery query)
        {
            NavMeshAgent nav = NavOf(query.Agent);
            if (nav == null) return Vector3.Distance(query.From, query.To);
            path = path ?? new NavMeshPath();
            bool hasWay = Snap(nav, query.From, 2 * nav.radius, out Vector3 from)
                & Snap(nav, query.To, 2 * nav.radius, out Vector3 to)
                && NavMesh.CalculatePath(from, to, FilterOf(nav), path)
                && path.status == NavMeshPathStatus.PathComplete;
            if (!hasWay) return float.PositiveInfinity;
            int count;
            while ((count = path.GetCornersNonAlloc(corners)) == corners.Length) Array.Resize(ref corners, 2 * count);
            float length = 0;
            for (int i = 1; i < count; i++) length += Vector3.Distance(corners[i - 1], corners[i]);
            return length;
        }

        Vec3? Stand(Entity agent, Vec3 point)
        {
            NavMeshAgent nav = NavOf(agent);
            if (nav == null) return point;
            if (!Snap(nav, point, Tolerance, out Vector3 ground)) return null;
            return new Vec3(point.X, ground.y + nav.baseOffset, point.Z);
        }

        // Unity advises looking no farther than twice an agent's height.
        static bool Snap(NavMeshAgent nav, Vector3 point, float sideways, out Vector3 ground)
        {
            bool isNear = NavMesh.SamplePosition(point, out NavMeshHit hit, 2 * nav.height, FilterOf(nav));
            ground = hit.position;
            return isNear && new Vector3(ground.x - point.x, 0, ground.z - point.z).magnitude <= sideways;
        }

        static NavMeshQueryFilter FilterOf(NavMeshAgent nav) =>
            new NavMeshQueryFilter { agentTypeID = nav.agentTypeID, areaMask = nav.areaMask };
    }
}

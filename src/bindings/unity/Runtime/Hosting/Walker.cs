using UnityEngine;
using UnityEngine.AI;

namespace Deem.Hosting
{
    /// <summary>Carries out an object's moves with its NavMeshAgent, which walks between the ticks.</summary>
    sealed class Walker
    {
        // A NavMeshAgent comes to no exact point.
        const float Slack = 0.1f;

        // A target that has moved this far gets a new path.
        const float RepathDistance = 0.25f;

        // In seconds, for one who is blocked by other agents.
        const float LongestWait = 10;

        readonly DeemEntity component;
        NavMeshAgent nav;
        bool isWalking, hasWarned;
        Vector3 asked, lastProgress;
        float waited;

        public Walker(DeemEntity component) => this.component = component;

        /// <summary>Its NavMeshAgent if it has one that is enabled, or null.</summary>
        public NavMeshAgent Nav
        {
            get
            {
                if (nav == null && (component == null || !component.TryGetComponent(out nav))) return null;
                return nav.isActiveAndEnabled ? nav : null;
            }
        }

        /// <param name="move">The step.</param>
        /// <param name="pace">The world's seconds in each of Unity's.</param>
        /// <param name="targetRadius">How near others can get to what is followed.</param>
        public Progress Step(Move move, float pace, float targetRadius)
        {
            if (!nav.isOnNavMesh) return FailOffMesh();
            Vector3 destination = move.Destination, here = move.Position;
            float reach = Mathf.Max(move.Within, targetRadius > 0 ? targetRadius + nav.radius + Slack : Slack);
            float gap = Gap(here, destination);
            nav.speed = Mathf.Max(move.Speed, 0) * pace;
            if (move.IsNew || !isWalking)
            {
                if (gap <= reach && !nav.Raycast(destination, out NavMeshHit _)) return End(Progress.Succeeded);
                nav.stoppingDistance = 0;
                nav.isStopped = false;
                lastProgress = here;
                waited = 0;
                return Ask(destination);
            }
            if (IsBlocked(here, move)) return End(Progress.Failed);
            if (nav.pathPending || nav.isOnOffMeshLink) return Progress.Running;
            if (nav.pathStatus == NavMeshPathStatus.PathInvalid) return End(Progress.Failed);
            float left = nav.remainingDistance, drift = Vector3.Distance(asked, destination);
            if (left <= reach && gap <= reach) return End(Progress.Succeeded);
            if (drift > (left <= Slack ? Slack / 2 : RepathDistance)) return Ask(destination);
            if (left > Slack) return Progress.Running;
            // The path has run out. As in a level, a place just off the mesh counts as reached.
            return End(gap <= reach + 2 * nav.radius ? Progress.Succeeded : Progress.Failed);
        }

        public void Stop()
        {
            if (isWalking && Nav != null && nav.isOnNavMesh) nav.ResetPath();
            isWalking = false;
        }

        public void Hold()
        {
            if (isWalking && Nav != null) nav.speed = 0;
        }

        public bool TryWarp(Vector3 position)
        {
            if (Nav == null) return false;
            Stop();
            return nav.Warp(position);
        }

        // Pivots lie at any height within a body, so only a greater difference counts.
        float Gap(Vector3 here, Vector3 there)
        {
            Vector3 offset = there - here;
            offset.y = Mathf.Max(Mathf.Abs(offset.y) - nav.height, 0);
            return offset.magnitude;
        }

        bool IsBlocked(Vector3 here, Move move)
        {
            if (move.Speed > 0) waited += (float)move.DeltaTime;
            if (Vector3.Distance(here, lastProgress) > Mathf.Min(nav.radius, move.Speed))
            {
                lastProgress = here;
                waited = 0;
            }
            return waited > LongestWait;
        }

        Progress Ask(Vector3 destination)
        {
            asked = destination;
            isWalking = true;
            return nav.SetDestination(destination) ? Progress.Running : End(Progress.Failed);
        }

        Progress End(Progress outcome)
        {
            Stop();
            return outcome;
        }

        Progress FailOffMesh()
        {
            if (!hasWarned) Debug.LogWarning($"`{component.name}` cannot move, as it is not on a NavMesh.", component);
            hasWarned = true;
            return End(Progress.Failed);
        }
    }
}

using UnityEngine;
using UnityEngine.Events;

namespace Deem
{
    /// <summary>An object that thinks. The marked methods and handlers of its scripts serve it.</summary>
    [AddComponentMenu("deem/Deem Agent")]
    [DefaultExecutionOrder(-100)]
    public sealed class DeemAgent : DeemEntity
    {
        /// <summary>A type from the project's <c>agents</c>.</summary>
        [Tooltip("A type from the project's `agents`.")]
        public string agentType = "";

        /// <summary>Given the name of each action that starts.</summary>
        public UnityEvent<string> actionStarted = new UnityEvent<string>();

        /// <summary>Given the name of each action that stops.</summary>
        public UnityEvent<string> actionEnded = new UnityEvent<string>();

        /// <summary>Given the name of each <c>emit:</c> step.</summary>
        public UnityEvent<string> emitted = new UnityEvent<string>();

        /// <summary>What it is doing.</summary>
        public Activity Activity => SpawnedIn.GetActivity(Entity);

        internal override string AgentType => agentType ?? "";

        internal override void Raise(WorldEvent told)
        {
            if (told.Kind == EventKind.Start) actionStarted.Invoke(told.Text);
            if (told.Kind == EventKind.Stop) actionEnded.Invoke(told.Text);
            if (told.Kind == EventKind.Emit) emitted.Invoke(told.Text);
            base.Raise(told);
        }
    }
}

using UnityEngine;

namespace Deem
{
    /// <summary>Packed definitions. Unity imports one from a <c>.deemproject</c> file, which stands
    /// for the folder that it is in, or from a <c>.deem</c> file that <c>deem pack</c> wrote.</summary>
    public sealed class DeemProject : ScriptableObject
    {
        internal const string FolderEnding = "deemproject", PackedEnding = "deem";

        [SerializeField, HideInInspector] internal byte[] packed = { };

        // A broken project is still an asset, so that scenes keep their references to it.
        [SerializeField, HideInInspector] internal string errors = "";
    }
}

using UnityEditor;
using UnityEngine;

namespace Deem.Editing
{
    /// <summary>Shows a world's settings, the errors of its project, and the way to its studio.</summary>
    [CustomEditor(typeof(DeemWorld))]
    sealed class WorldInspector : Editor
    {
        public override void OnInspectorGUI()
        {
            DrawDefaultInspector();
            var world = (DeemWorld)target;
            if (world.project != null && world.project.errors != "")
            {
                EditorGUILayout.HelpBox("The project has errors, which the console shows.", MessageType.Error);
            }
            if (world.StudioAddress != null && GUILayout.Button("Open the studio"))
            {
                Application.OpenURL(world.StudioAddress);
            }
        }
    }
}

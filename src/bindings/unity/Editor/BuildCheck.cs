using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace Deem.Editing
{
    /// <summary>Stops the build of a game in which a world would not start.</summary>
    sealed class BuildCheck : IProcessSceneWithReport
    {
        public int callbackOrder => 0;

        public void OnProcessScene(Scene scene, BuildReport report)
        {
            if (report == null) return; // in play mode, where a saved file can still mend it
            foreach (GameObject root in scene.GetRootGameObjects())
            {
                foreach (DeemWorld world in root.GetComponentsInChildren<DeemWorld>(true))
                {
                    if (world.project == null || world.project.errors == "") continue;
                    throw new BuildFailedException(
                        $"The project of `{world.name}` in the scene {scene.name} has errors:\n{world.project.errors}");
                }
            }
        }
    }
}

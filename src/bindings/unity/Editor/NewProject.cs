using System.IO;
using UnityEditor;

namespace Deem.Editing
{
    /// <summary>Makes a folder with a project that runs as it is.</summary>
    static class NewProject
    {
        const string Marker = "This file stands for the definitions in its folder.\n";

        const string Definitions = @"agents:
  walker:
    speed: 3
    actions: [stroll]

actions:
  stroll:
    do:
      - wander: 5
      - wait: 1
";

        [MenuItem("Assets/Create/deem Project")]
        static void Create()
        {
            string selected = Selection.activeObject == null ? "" : AssetDatabase.GetAssetPath(Selection.activeObject);
            string parent = AssetDatabase.IsValidFolder(selected) ? selected : ProjectImporter.FolderOf(selected);
            string folder = AssetDatabase.GenerateUniqueAssetPath((parent == "" ? "Assets" : parent) + "/AI");
            string project = $"{folder}/{Path.GetFileName(folder)}.{DeemProject.FolderEnding}";
            Directory.CreateDirectory(FileUtil.GetPhysicalPath(folder));
            File.WriteAllText(FileUtil.GetPhysicalPath(folder + "/walker.yaml"), Definitions);
            File.WriteAllText(FileUtil.GetPhysicalPath(project), Marker);
            AssetDatabase.Refresh();
            Selection.activeObject = AssetDatabase.LoadAssetAtPath<DeemProject>(project);
        }
    }
}

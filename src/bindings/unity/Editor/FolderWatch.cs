using System;
using System.Linq;
using UnityEditor;

namespace Deem.Editing
{
    /// <summary>Imports a project again when a file comes into its folder, as an import can depend only
    /// on the files that it has read.</summary>
    sealed class FolderWatch : AssetPostprocessor
    {
        static readonly string[] Endings = { ".yaml", ".yml", ".json" };

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            string[] changed = imported.Concat(deleted).Concat(moved).Concat(movedFrom).ToArray();
            string[] definitions = Array.FindAll(
                changed, path => Endings.Any(ending => path.EndsWith(ending, StringComparison.OrdinalIgnoreCase)));
            if (definitions.Length == 0 && !moved.Any(ProjectImporter.StandsForFolder)) return;
            foreach (string project in AssetDatabase.GetAllAssetPaths().Where(ProjectImporter.StandsForFolder))
            {
                string folder = ProjectImporter.FolderOf(project) + "/";
                bool isStale = moved.Contains(project)
                    || definitions.Any(path => path.StartsWith(folder, StringComparison.Ordinal));
                if (isStale && !imported.Contains(project))
                {
                    AssetDatabase.ImportAsset(project, ImportAssetOptions.ForceUpdate);
                }
            }
        }
    }
}

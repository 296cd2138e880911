using System;
using System.Collections.Generic;
using System.IO;
using Deem.Hosting;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Deem.Editing
{
    /// <summary>Checks a project against the game's scripts, and makes a <see cref="DeemProject"/> of it.</summary>
    [ScriptedImporter(1, new[] { DeemProject.FolderEnding, DeemProject.PackedEnding })]
    sealed class ProjectImporter : ScriptedImporter
    {
        const string ScriptsDependency = "com.deem.engine/scripts";

        // What the game registers by hand is not known here, and need only be declared.
        const LoadFlags Flags = LoadFlags.AllowUnbound;

        [Tooltip("Leave file names, line numbers, docs and tests out of the built game.")]
        public bool strip = false;

        public override void OnImportAsset(AssetImportContext context)
        {
            var project = ScriptableObject.CreateInstance<DeemProject>();
            context.DependsOnCustomDependency(ScriptsDependency);
            List<string> errors = Import(context, project);
            foreach (string error in errors) context.LogImportError(error, project);
            project.errors = string.Join("\n", errors);
            context.AddObjectToAsset("project", project);
            context.SetMainObject(project);
        }

        public static bool StandsForFolder(string asset) =>
            asset.EndsWith("." + DeemProject.FolderEnding, StringComparison.OrdinalIgnoreCase);

        public static string FolderOf(string asset) => asset.Substring(0, Math.Max(asset.LastIndexOf('/'), 0));

        // Projects are imported again whenever the scripts' functions or the library have changed.
        [InitializeOnLoadMethod]
        static void DescribeScripts()
        {
            if (AssetDatabase.IsAssetImportWorkerProcess()) return;
            string description;
            try
            {
                using (Registry registry = RegistryOfScripts())
                {
                    description = Registry.LibraryVersion + registry.ToYaml();
                }
            }
            catch (DllNotFoundException)
            {
                description = ""; // each import says so
            }
            AssetDatabase.RegisterCustomDependency(ScriptsDependency, Hash128.Compute(description));
        }

        static Registry RegistryOfScripts()
        {
            Registry registry = Scripts.NewRegistry();
            Scripts.AddTo(registry, null);
            return registry;
        }

        List<string> Import(AssetImportContext context, DeemProject project)
        {
            try
            {
                Diagnostics warnings;
                using (Registry registry = RegistryOfScripts()) project.packed = Pack(context, registry, out warnings);
                foreach (Diagnostic warning in warnings) context.LogImportWarning(Findings.Describe(warning), project);
                return new List<string>();
            }
            catch (LoadException failure)
            {
                return Findings.ErrorsOf(failure);
            }
            catch (DllNotFoundException)
            {
                return new List<string>
                {
                    $"{context.assetPath}: the editor cannot load deem's native library. " +
                    "If the package is new to this project, restart the editor.",
                };
            }
            catch (Exception failure) when (failure is IOException || failure is UnauthorizedAccessException)
            {
                return new List<string> { $"{context.assetPath}: {failure.Message}" };
            }
        }

        byte[] Pack(AssetImportContext context, Registry registry, out Diagnostics warnings)
        {
            var files = new AssetFiles(context);
            if (StandsForFolder(context.assetPath))
            {
                PackFlags flags = strip ? PackFlags.Strip : PackFlags.None;
                return Model.Pack(registry, FolderOf(context.assetPath), out warnings, flags, Flags, files);
            }
            using (Model model = Model.Load(registry, context.assetPath, Flags, files)) warnings = model.Diagnostics;
            return files.Read(context.assetPath);
        }
    }
}

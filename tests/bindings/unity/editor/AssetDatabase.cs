using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEditor.AssetImporters;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public enum ImportAssetOptions { Default, ForceUpdate }

    // It imports what has changed below the working folder, and what depends on that.
    public sealed class AssetDatabase
    {
        internal static readonly Dictionary<string, AssetImportContext> Imports =
            new Dictionary<string, AssetImportContext>();
        internal static readonly Dictionary<string, Object> Assets = new Dictionary<string, Object>();
        internal static readonly Dictionary<string, string> Custom = new Dictionary<string, string>();
        internal static readonly HashSet<string> ChangedCustom = new HashSet<string>();
        internal static Dictionary<string, string> Files = new Dictionary<string, string>();

        public static bool IsAssetImportWorkerProcess() => false;
        public static bool IsValidFolder(string path) => Directory.Exists(path);
        public static string[] GetAllAssetPaths() => Files.Keys.ToArray();
        public static string GetAssetPath(Object assetObject) =>
            Assets.FirstOrDefault(each => each.Value == assetObject).Key ?? "";
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object =>
            Assets.TryGetValue(assetPath, out Object asset) ? (T)asset : null;
        public static string GenerateUniqueAssetPath(string path) =>
            Directory.Exists(path) ? GenerateUniqueAssetPath(path + " 1") : path;

        public static void RegisterCustomDependency(string dependency, UnityEngine.Hash128 hashOfValue)
        {
            if (!Custom.TryGetValue(dependency, out string old) || old != hashOfValue.ToString())
            {
                ChangedCustom.Add(dependency);
            }
            Custom[dependency] = hashOfValue.ToString();
        }

        public static void ImportAsset(string path, ImportAssetOptions options)
        {
            Import(path);
            Postprocess(new[] { path }, new string[0]);
        }

        public static void Refresh()
        {
            Dictionary<string, string> old = Files;
            Files = Directory.GetFiles(".", "*", SearchOption.AllDirectories).ToDictionary(
                file => file.Substring(2).Replace("Library/PackageCache/", "Packages/"), File.ReadAllText);
            string[] deleted = old.Keys.Except(Files.Keys).ToArray();
            string[] changed = Files.Keys.Where(path => !old.ContainsKey(path) || old[path] != Files[path]).ToArray();
            string[] causes = changed.Concat(deleted).Concat(ChangedCustom).ToArray();
            ChangedCustom.Clear();
            string[] imported = changed.Union(Imports.Keys.Where(path => Imports[path].Dependencies.Overlaps(causes)))
                .Except(deleted).ToArray();
            foreach (string path in imported) Import(path);
            Postprocess(imported, deleted);
        }

        static void Import(string path)
        {
            Type type = Desk.Types.SingleOrDefault(each =>
                each.GetCustomAttribute<ScriptedImporterAttribute>()?.fileExtensions.Any(ending =>
                    path.EndsWith("." + ending)) ?? false);
            if (type == null) return;
            var importer = (ScriptedImporter)Activator.CreateInstance(type);
            Desk.Configure?.Invoke(importer);
            AssetImportContext context = Imports[path] = new AssetImportContext { assetPath = path };
            importer.OnImportAsset(context);
            // What refers to the asset goes on doing so, and only serialized fields last.
            if (!Assets.ContainsKey(path))
            {
                Assets[path] = (Object)Activator.CreateInstance(context.mainObject.GetType());
            }
            Assets[path].name = Path.GetFileNameWithoutExtension(path);
            Engine.CopyFields(context.mainObject, Assets[path]);
        }

        static void Postprocess(string[] imported, string[] deleted)
        {
            foreach (MethodInfo method in Desk.Methods.Where(each => each.Name == "OnPostprocessAllAssets"))
            {
                if (method.DeclaringType.IsSubclassOf(typeof(AssetPostprocessor)))
                {
                    method.Invoke(null, new object[] { imported, deleted, new string[0], new string[0] });
                }
            }
        }
    }
}

using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEditor.AssetImporters;

namespace Deem.Editing
{
    /// <summary>Reads files by the paths that Unity shows, and makes an import depend on each.</summary>
    sealed class AssetFiles : IFileSystem
    {
        readonly AssetImportContext context;

        public AssetFiles(AssetImportContext context) => this.context = context;

        public IEnumerable<string> List(string path)
        {
            string physical = FileUtil.GetPhysicalPath(path);
            if (File.Exists(physical)) return new[] { path };
            return Directory.GetFiles(physical, "*", SearchOption.AllDirectories)
                .Select(file => path + file.Substring(physical.Length).Replace('\\', '/'));
        }

        public byte[] Read(string path)
        {
            // Also on a spreadsheet that is missing, so that its coming mends the project.
            if (path != context.assetPath) context.DependsOnSourceAsset(path);
            string physical = FileUtil.GetPhysicalPath(path);
            return File.Exists(physical) ? File.ReadAllBytes(physical) : null;
        }
    }
}

#if UNITY_EDITOR
using System;
using System.IO;
using Deem.Native;
using UnityEditor;
using UnityEngine;

namespace Deem.Hosting
{
    // In the editor a world loads the project's own files and watches them, since Unity imports a
    // saved file only when its window has the focus.
    sealed partial class Session
    {
        string source;
        Watcher watcher;
        Studio studio;
        bool studioReloads;

        partial void FollowProject()
        {
            string asset = host.project == null ? "" : AssetDatabase.GetAssetPath(host.project);
            bool isFolder = asset.EndsWith("." + DeemProject.FolderEnding, StringComparison.OrdinalIgnoreCase);
            string path = asset == "" ? null : FileUtil.GetPhysicalPath(asset);
            if (isFolder) path = Path.GetDirectoryName(path).Replace('\\', '/');
            if (path == source && (studio != null || !host.attachStudio)) return;
            CloseEditor();
            source = path;
            if (path != null) watcher = new Watcher(path);
            if (host.attachStudio) AttachStudio(isFolder ? path : null);
        }

        partial void FindSource(ref string path) => path = source;

        partial void PollEditor()
        {
            // The studio keeps its unsaved edits over a reload, so that is left to it.
            if (watcher != null && watcher.Poll(Time.unscaledDeltaTime)) TryLoad(swapsIn: !studioReloads);
            if (studio == null || Roster.IsClosed) return;
            IntPtr before = ModelOf(World);
            studio.Poll(World);
            if (ModelOf(World) != before) Roster.NoteReload();
        }

        partial void Pace(ref double seconds)
        {
            if (studio != null) seconds = studio.Pace(seconds);
        }

        partial void CloseEditor()
        {
            studio?.Dispose();
            watcher?.Dispose();
            studio = null;
            watcher = null;
            studioReloads = false;
            StudioAddress = null;
        }

        static IntPtr ModelOf(World world) => world == null ? IntPtr.Zero : Api.deem_world_model(world.Handle);

        void AttachStudio(string folder)
        {
            try
            {
                studio = new Studio(new StudioOptions { Path = folder, Registry = registry, LoadFlags = LoadFlags });
                studioReloads = folder != null;
                StudioAddress = studio.Address;
            }
            catch (Exception failure) when (failure is DeemException || failure is DllNotFoundException)
            {
                Debug.LogWarning($"`{host.name}` runs without the studio: {failure.Message}", host);
            }
        }
    }
}
#endif

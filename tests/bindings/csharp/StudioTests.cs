using System;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Threading;
using Deem;
using static Stage;

static class StudioTests
{
    static void PollUntil(Studio studio, World world, Func<bool> isDone)
    {
        for (int frame = 0; !isDone(); frame++)
        {
            Assert.True(frame < 6000, "it never happened");
            studio.Poll(world);
            Thread.Sleep(10);
        }
    }

    public static void RequestsAreAnsweredWhileTheGamePolls()
    {
        using (var studio = new Studio())
        using (var browser = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp))
        {
            var address = new Uri(studio.Address);
            browser.Connect(IPAddress.Loopback, address.Port);
            string request = $"GET /api/project{address.Query} HTTP/1.1\r\nHost: {address.Authority}\r\n\r\n";
            browser.Send(Encoding.ASCII.GetBytes(request));
            PollUntil(studio, null, () => browser.Available >= 12);
            var reply = new byte[12];
            browser.Receive(reply);
            Assert.Equal("HTTP/1.1 200", Encoding.ASCII.GetString(reply));
            Assert.Equal(0.25, studio.Pace(0.25));
            Assert.Refuses(Status.Refused, () => new Studio(new StudioOptions { Port = address.Port }));
        }
    }

    public static void ASavedFileReloadsTheWorldWithTheStudiosRegistry() => InFolder(folder =>
    {
        string path = Path.Combine(folder, "ai.yaml");
        File.WriteAllText(path, Worker);
        using (World world = WorkerWorld(call => Progress.Running))
        {
            var registry = new Registry();
            var studio = new Studio(new StudioOptions { Path = folder, Registry = registry });
            registry.AddMethod("wants", call => true);
            registry.AddHandler("work", call =>
            {
                Assert.Throws<InvalidOperationException>(studio.Dispose, "in use");
                throw new Mishap();
            });
            File.WriteAllText(path, Worker.Replace("{count: int}", "{count: int, fresh: bool}"));
            PollUntil(studio, world, () => world.GetChanges().Count > 0);
            Assert.Throws<Mishap>(() => world.Run(1));

            registry.Dispose();
            Assert.Throws<ObjectDisposedException>(() => studio.Poll(world), "Registry");
            studio.Dispose();
            Assert.Throws<ObjectDisposedException>(() => studio.Pace(1), "Studio");
        }
    });
}

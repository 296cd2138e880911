using System;
using System.Threading;

namespace Deem.Native
{
    /// <summary>Hands shares of a tick to <see cref="WorldOptions.Schedule"/>. Whoever comes first
    /// runs a share, so a scheduler that is late, throws or runs an action twice does no harm.</summary>
    sealed unsafe class Jobs
    {
        sealed class Share
        {
            const int Done = 0, Offered = 1, Running = 2;

            public readonly Action TryRun;
            public bool IsAwaited;

            deem_job_fn run;
            void* job;
            int state;

            public Share() => TryRun = RunIfOffered;

            public void Offer(deem_job_fn function, void* argument)
            {
                run = function;
                job = argument;
                IsAwaited = true;
                Volatile.Write(ref state, Offered);
            }

            public void Finish()
            {
                RunIfOffered();
                while (Volatile.Read(ref state) != Done) Thread.Yield();
                IsAwaited = false;
            }

            void RunIfOffered()
            {
                if (Interlocked.CompareExchange(ref state, Running, Offered) != Offered) return;
                run(job);
                Volatile.Write(ref state, Done);
            }
        }

        static readonly IntPtr enqueue = Pointers.To<deem_jobs_enqueue_fn>(OnEnqueue);
        static readonly IntPtr finish = Pointers.To<deem_jobs_finish_fn>(OnFinish);

        readonly Action<Action> schedule;
        Share[] shares = new Share[0];

        Jobs(Action<Action> schedule) => this.schedule = schedule;

        public static deem_jobs For(World world, Action<Action> schedule) => new deem_jobs
        {
            size = (uint)sizeof(deem_jobs),
            enqueue = enqueue,
            finish = finish,
            user = world.Keep(new Jobs(schedule)),
        };

        // A token is a share's index plus one.
        [MonoPInvokeCallback(typeof(deem_jobs_enqueue_fn))]
        static void* OnEnqueue(void* user, IntPtr run, void* job)
        {
            int token = 0;
            try
            {
                Jobs jobs = Anchor.TargetOf<Jobs>(user);
                int index = jobs.FindFreeShare();
                jobs.shares[index].Offer(Pointers.From<deem_job_fn>(run), job);
                token = index + 1;
                jobs.schedule(jobs.shares[index].TryRun);
            }
            catch (Exception failure)
            {
                Visit.Report(failure);
            }
            return (void*)token;
        }

        [MonoPInvokeCallback(typeof(deem_jobs_finish_fn))]
        static void OnFinish(void* user, void* token) =>
            Anchor.TargetOf<Jobs>(user).shares[(int)token - 1].Finish();

        int FindFreeShare()
        {
            int index = 0;
            while (index < shares.Length && shares[index].IsAwaited) index++;
            if (index == shares.Length) Array.Resize(ref shares, index + 1);
            if (shares[index] == null) shares[index] = new Share();
            return index;
        }
    }
}

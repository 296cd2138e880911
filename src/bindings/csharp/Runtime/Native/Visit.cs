using System;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Deem.Native
{
    /// <summary>A call into C that may call back. A callback reports what it catches, and the call
    /// throws the first such exception again once C has returned. Visits nest.</summary>
    readonly struct Visit : IDisposable
    {
        [ThreadStatic] static NativeObject current;

        readonly NativeObject host;
        readonly NativeObject outerHost;
        readonly Exception outerFailure;

        public Visit(NativeObject host)
        {
            int thread = Environment.CurrentManagedThreadId;
            if (host.Users > 0 && host.Visitor != thread)
            {
                throw new DeemException(Status.Busy, "another thread is using this object");
            }
            this.host = host;
            host.Visitor = thread;
            host.Users++;
            outerFailure = Interlocked.Exchange(ref host.Failure, null);
            outerHost = current;
            current = host;
        }

        /// <summary>What this thread is visiting.</summary>
        public static NativeObject Current => current;

        /// <summary>For a callback that runs on the visiting thread.</summary>
        public static void Report(Exception failure) => Report(current, failure);

        public static void Report(NativeObject host, Exception failure)
        {
            if (host != null) Interlocked.CompareExchange(ref host.Failure, failure, null);
        }

        /// <summary>Throws what a callback threw, if one did.</summary>
        public void Rethrow()
        {
            Exception failure = Interlocked.Exchange(ref host.Failure, null);
            if (failure != null) ExceptionDispatchInfo.Capture(failure).Throw();
        }

        /// <summary>Throws what a callback threw, or else for a status that is an error.</summary>
        public void Check(Status status, Name subject = default(Name))
        {
            Rethrow();
            if (status != Status.Ok) throw new DeemException(status, host.Explain(status), subject);
        }

        public void Dispose()
        {
            current = outerHost;
            if (outerFailure != null) host.Failure = outerFailure;
            host.Users--;
        }
    }

    /// <summary>Keeps an object that several threads may share from being disposed.</summary>
    readonly struct Loan : IDisposable
    {
        readonly NativeObject lender;

        /// <summary>A null lender gives a null handle.</summary>
        public Loan(NativeObject lender)
        {
            Handle = lender?.Handle ?? IntPtr.Zero;
            this.lender = lender;
            if (lender != null) Interlocked.Increment(ref lender.Users);
        }

        public IntPtr Handle { get; }

        /// <summary>Borrows a model, or the one that a world runs.</summary>
        public static Loan OfModel(NativeObject owner, out IntPtr model)
        {
            var loan = new Loan(owner as Model);
            model = owner is World ? Api.deem_world_model(owner.Handle) : loan.Handle;
            return loan;
        }

        public void Dispose()
        {
            if (lender != null) Interlocked.Decrement(ref lender.Users);
        }
    }
}

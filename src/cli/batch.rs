//! Runs jobs in parallel and hands their results over in order.

use std::{
    collections::BTreeMap,
    num::NonZero,
    panic::{self, AssertUnwindSafe},
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
};

use crate::{
    plan::Job,
    report::{Failure, terminal::Progress},
};

/// With this much, the library makes a stack of its own only for a large file.
const WORKER_STACK_BYTES: usize = tailloop::internal::STACK_BYTES + (1 << 20);

/// Calls `work` on every job, and `receive` on the results in the order of `jobs`.
pub fn run<T: Send>(
    jobs: &[Job],
    quiet: bool,
    work: impl Fn(&Job) -> Result<T, Failure> + Sync,
    receive: impl FnMut(&Job, Result<T, Failure>) + Send,
) {
    // A panic is reported as the failure of its file.
    panic::set_hook(Box::new(|_| {}));
    let progress = Progress::new(jobs.len(), quiet);
    let next = AtomicUsize::new(0);
    let queue = Mutex::new((0, BTreeMap::new(), receive));

    let drain = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(job) = jobs.get(index) else { return };
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(job)))
                .unwrap_or_else(|panic| Err(Failure::panic(&job.name, &*panic)));
            progress.advance();

            let (due, early, receive) = &mut *queue.lock().expect("reporting does not panic");
            early.insert(index, result);
            while let Some(result) = early.remove(due) {
                receive(&jobs[*due], result);
                *due += 1;
            }
        }
    };

    // Under a memory cap fewer threads start, or none, and this one does what is left.
    thread::scope(|scope| {
        for _ in 0..worker_count(jobs.len()) {
            let worker = thread::Builder::new().stack_size(WORKER_STACK_BYTES);
            if worker.spawn_scoped(scope, drain).is_err() {
                break;
            }
        }
    });
    drain();
    drop(panic::take_hook());
}

fn worker_count(jobs: usize) -> usize {
    if jobs < 2 {
        return 0;
    }
    // Stacks are mostly address space, which `ulimit -v` counts. Leave most of it to the heap.
    let affordable = address_space_limit().unwrap_or(usize::MAX) / 4 / WORKER_STACK_BYTES;
    thread::available_parallelism().map_or(1, NonZero::get).min(jobs).min(affordable)
}

fn address_space_limit() -> Option<usize> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current?.try_into().ok();
    #[cfg(not(target_os = "linux"))]
    None
}

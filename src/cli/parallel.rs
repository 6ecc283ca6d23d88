//! Many games at once, with a progress bar.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;

use super::failure::{Done, Failure};

/// What Lua needs for its deepest recursion, with room to spare in a debug build.
const STACK_BYTES: usize = 8 << 20;

/// The results in order, or the failure of the first job that fails, however many threads there are.
/// `None` is one thread for each core.
pub fn in_parallel<T: Send>(
    jobs: usize,
    threads: Option<usize>,
    work: impl Fn(usize) -> Done<T> + Sync,
) -> Done<Vec<T>> {
    let threads = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get));
    let next = AtomicUsize::new(0);
    let progress = ProgressBar::new(jobs as u64);
    let worker = || {
        let take_job = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|job| *job < jobs);
        let run_job = |job| {
            // Every earlier job has been taken by now, and later ones no longer matter.
            let result = work(job).inspect_err(|_| next.store(jobs, Ordering::Relaxed));
            progress.inc(1);
            (job, result)
        };
        std::iter::from_fn(take_job).map(run_job).collect::<Vec<_>>()
    };
    let mut results = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker).ok();
        let helpers: Vec<_> = (1..threads.min(jobs)).filter_map(spawn).collect();
        let own = worker();
        let theirs = helpers
            .into_iter()
            .flat_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        theirs.chain(own).collect::<Vec<_>>()
    });
    progress.finish_and_clear();
    results.sort_by_key(|(job, _)| *job);
    results.into_iter().map(|(_, result)| result).collect::<Result<_, Failure>>()
}

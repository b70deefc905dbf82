//! Threads when they are asked for and compiled in, and plain loops otherwise.

use perfectplay_core::Exhausted;
use perfectplay_support::memory;
#[cfg(feature = "parallel")]
use rayon::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    threads: usize,
}

impl Workers {
    pub const ONE: Self = Self { threads: 1 };

    /// Runs a job with up to `threads` threads, or on this one if none can be started.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn run<R: Send>(threads: usize, job: impl FnOnce(Self) -> R + Send) -> R {
        #[cfg(feature = "parallel")]
        if threads > 1 {
            let cores = std::thread::available_parallelism().map_or(threads, usize::from);
            let threads = threads.min(cores.max(2));
            if let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
                return pool.install(|| job(Self { threads }));
            }
        }
        job(Self::ONE)
    }

    /// Runs `work` once for each thread.
    pub fn try_each<E: Send + From<Exhausted>>(
        self,
        work: impl Fn() -> Result<(), E> + Send + Sync,
    ) -> Result<(), E> {
        self.try_map(vec![(); self.threads], |()| work()).map(drop)
    }

    /// Maps the items, and keeps their order.
    #[cfg_attr(not(feature = "parallel"), expect(clippy::unused_self))]
    pub fn try_map<T: Send, R: Send, E: Send + From<Exhausted>>(
        self,
        items: Vec<T>,
        map: impl Fn(T) -> Result<R, E> + Send + Sync,
    ) -> Result<Vec<R>, E> {
        #[cfg(feature = "parallel")]
        if self.threads > 1 {
            return items.into_par_iter().with_max_len(1).map(map).collect();
        }
        let mut results = memory::with_capacity(items.len())?;
        for item in items {
            results.push(map(item)?);
        }
        Ok(results)
    }
}

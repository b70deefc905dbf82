//! Many positions side by side, answered in order.
//!
//! Every thread does the same: it takes the next item, works on it, and puts the result in a queue
//! at the item's place. Whoever fills the queue's first place delivers all that is ready. So there
//! is no reading or writing thread to wake for each item, and a thread that waits for input holds
//! up no output.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex};
use std::thread;

use perfectplay_support::lock;

use crate::Solver;

/// How far each thread may run ahead of a slow item. It bounds the results that are held.
const RESULTS_PER_THREAD: usize = 1024;

impl Solver {
    /// Runs `job` on the items side by side, on this solver's threads and table, and passes the
    /// results to `deliver` in the order of the items.
    ///
    /// Items are taken as they are needed and results are delivered as they come, so the input
    /// may be endless or slow. An item that is the only one at work gets every thread.
    ///
    /// ```
    /// use perfectplay_connect4::{Budget, Connect4, Error, Solver};
    ///
    /// let solver = Solver::new(Connect4::STANDARD)?.with_threads(4);
    /// let mut labels = Vec::new();
    /// solver.batch(
    ///     ["4455", "nonsense", "274552224131661"],
    ///     |solver, moves| solver.score(&moves.parse()?, &Budget::new()),
    ///     |score| Ok::<_, Error>(labels.push(score.ok().map(|score| score.get()))),
    /// )?;
    /// assert_eq!(labels, [Some(18), None, Some(0)]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// The first error from `deliver`. The jobs under way finish, and no more start.
    pub fn batch<T, R: Send, E: Send>(
        &self,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        job: impl Fn(&mut Self, T) -> R + Sync,
        deliver: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let items = Mutex::new((0..).zip(items.into_iter().fuse()));
        let output = Output::new(deliver, RESULTS_PER_THREAD * self.threads);
        let busy = AtomicUsize::new(0);
        let next_item = || {
            let mut items = items.lock().ok().filter(|_| !output.has_stopped())?;
            items.next().filter(|_| !output.has_stopped())
        };
        let work = || {
            let _guard = OnPanic(|| output.stop(&lock(&output.queue)));
            let mut solver = self.clone();
            while let Some((place, item)) = next_item() {
                solver.threads = (self.threads / (busy.fetch_add(1, Relaxed) + 1)).max(1);
                output.put(place, job(&mut solver, item));
                busy.fetch_sub(1, Relaxed);
            }
        };
        thread::scope(|scope| {
            for _ in 1..self.threads {
                // A thread that the system refuses only costs speed.
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        lock(&output.queue).error.take().map_or(Ok(()), Err)
    }
}

/// Puts results back in order.
struct Output<R, E, F> {
    queue: Mutex<Queue<R, E, F>>,
    capacity: usize,
    has_room: Condvar,
    stopped: AtomicBool,
}

struct Queue<R, E, F> {
    /// The results from place `delivered` on, with a gap for each item still at work.
    results: VecDeque<Option<R>>,
    delivered: u64,
    deliver: F,
    error: Option<E>,
}

impl<R, E, F: FnMut(R) -> Result<(), E>> Output<R, E, F> {
    fn new(deliver: F, capacity: usize) -> Self {
        let queue = Queue {
            results: VecDeque::new(),
            delivered: 0,
            deliver,
            error: None,
        };
        Self {
            queue: Mutex::new(queue),
            capacity,
            has_room: Condvar::new(),
            stopped: AtomicBool::new(false),
        }
    }

    /// Adds a result, delivers those that are ready, and then waits while the queue is full.
    fn put(&self, place: u64, result: R) {
        let mut queue = lock(&self.queue);
        let index = (place - queue.delivered) as usize;
        let length = queue.results.len().max(index + 1);
        queue.results.resize_with(length, || None);
        queue.results[index] = Some(result);
        while !self.has_stopped()
            && let Some(Some(ready)) = queue.results.pop_front_if(|first| first.is_some())
        {
            queue.delivered += 1;
            if let Err(error) = (queue.deliver)(ready) {
                queue.error = Some(error);
                self.stop(&queue);
            }
        }
        if length >= self.capacity {
            self.has_room.notify_all();
        }
        let is_full = |queue: &mut Queue<R, E, F>| {
            queue.results.len() >= self.capacity && !self.has_stopped()
        };
        drop(self.has_room.wait_while(queue, is_full));
    }

    /// It takes the locked queue so that no thread can be between its test and its wait.
    fn stop(&self, _locked: &Queue<R, E, F>) {
        self.stopped.store(true, Relaxed);
        self.has_room.notify_all();
    }

    fn has_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

/// Runs if its thread panics, whose result the other threads would otherwise wait for for ever.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;
    use std::sync::mpsc;

    use super::*;
    use crate::{Budget, Connect4};

    /// Four threads, however few cores the machine has.
    fn solver() -> Solver {
        let solver = Solver::new(Connect4::new(5, 4, 4).unwrap()).unwrap();
        Solver {
            threads: 4,
            ..solver.with_table_bytes(1 << 16)
        }
    }

    #[test]
    fn scores_come_in_order_and_as_one_thread_finds_them() {
        let rules = solver().rules();
        let games = (1111..=2555).filter_map(|moves| rules.parse(&moves.to_string()).ok());
        let label = |solver: &mut Solver, board| solver.column_scores(&board, &Budget::new());
        let mut alone = solver().with_threads(1);
        let mut expected = games.clone().map(|board| label(&mut alone, board));
        let compare = |scores| (Some(scores) == expected.next()).then_some(()).ok_or(());
        assert_eq!(solver().batch(games, label, compare), Ok(()));
        assert_eq!(expected.next(), None);
    }

    #[test]
    fn a_result_is_delivered_before_the_next_item_arrives() {
        let (send, items) = mpsc::channel();
        send.send(0).unwrap();
        let (mut send, mut delivered) = (Some(send), 0);
        let reply = |item| {
            delivered += 1;
            send.take_if(|send| item == 9 || send.send(item + 1).is_err());
            Ok::<_, Infallible>(())
        };
        let Ok(()) = solver().batch(items, |_, item| item, reply);
        assert_eq!(delivered, 10);
    }

    #[test]
    fn a_lone_item_gets_every_thread() {
        assert_eq!(
            solver().batch([()], |solver, ()| solver.threads, Err),
            Err(4)
        );
    }

    /// Holds the first item until the others have filled the queue, and returns how many ran.
    fn run_ahead(finish_first: fn()) -> usize {
        let started = AtomicUsize::new(0);
        let job = |_: &mut Solver, item: u64| {
            started.fetch_add(1, Relaxed);
            if item == 0 {
                while started.load(Relaxed) < 4 * RESULTS_PER_THREAD {
                    thread::yield_now();
                }
                finish_first();
            }
        };
        assert_eq!(solver().batch(0.., job, Err), Err(()));
        started.into_inner()
    }

    #[test]
    fn endless_input_waits_for_a_slow_item_and_stops_at_an_error() {
        assert!(run_ahead(|| ()) <= 4 * (RESULTS_PER_THREAD + 1));
    }

    #[test]
    #[should_panic(expected = "panicked")]
    fn a_panic_in_a_job_reaches_the_caller() {
        run_ahead(|| panic!("the job panicked"));
    }
}

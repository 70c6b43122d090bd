//! Limits how many slow questions are worked on at once, without holding up the quick ones.
//!
//! Every question starts at once. One that proves slow needs a slot to go on, and if none is free
//! it is stopped, to start again when one is.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use lastpeg::base::lock;
use lastpeg::coach::{Listener, Mark, Watch};
use lastpeg::{Error, ErrorKind, Reporter, Result};

const SLOTS: usize = 4;

/// How long a question may run without a slot.
const QUICK: Duration = Duration::from_secs(1);

/// How often one that waits looks for a free slot.
const POLL: Duration = Duration::from_millis(10);

pub struct Slots {
    taken: AtomicUsize,
    quick: Duration,
}

impl Default for Slots {
    fn default() -> Self {
        Self { taken: AtomicUsize::new(0), quick: QUICK }
    }
}

impl Slots {
    /// Runs `work` until it ends by itself, or `watch` stops it.
    pub fn run<T>(
        self: &Arc<Self>,
        watch: &Arc<Watch>,
        work: impl Fn(Arc<dyn Listener>) -> Result<T>,
    ) -> Result<T> {
        let claim = Arc::new(Claim {
            slots: self.clone(),
            watch: watch.clone(),
            slow_from: Instant::now() + self.quick,
            has_slot: Mutex::new(false),
            was_refused: AtomicBool::new(false),
        });
        let result = work(claim.clone());
        if !claim.was_refused.load(SeqCst) || !result.as_ref().is_err_and(is_interrupted) {
            return result;
        }
        while !watch.should_stop() {
            if claim.take_slot() {
                return work(watch.clone());
            }
            thread::sleep(POLL);
        }
        result
    }
}

fn is_interrupted(error: &Error) -> bool {
    error.kind() == ErrorKind::Interrupted
}

/// One question's claim to a slot, which is given back when this is dropped.
struct Claim {
    slots: Arc<Slots>,
    watch: Arc<Watch>,
    slow_from: Instant,
    has_slot: Mutex<bool>,
    was_refused: AtomicBool,
}

impl Claim {
    fn take_slot(&self) -> bool {
        let one_more = |taken| (taken < SLOTS).then_some(taken + 1);
        let mut has_slot = lock(&self.has_slot);
        *has_slot = *has_slot || self.slots.taken.fetch_update(SeqCst, SeqCst, one_more).is_ok();
        *has_slot
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.slots.taken.fetch_sub(usize::from(*lock(&self.has_slot)), SeqCst);
    }
}

impl Reporter for Claim {
    fn note(&self, message: &str) {
        self.watch.note(message);
    }

    fn warning(&self, error: &Error) {
        self.watch.warning(error);
    }

    fn progress(&self, task: &str, done: f64) {
        self.watch.progress(task, done);
    }

    fn finished(&self) {
        self.watch.finished();
    }

    fn should_stop(&self) -> bool {
        if Instant::now() >= self.slow_from && !self.take_slot() {
            self.was_refused.store(true, SeqCst);
        }
        self.was_refused.load(SeqCst) || self.watch.should_stop()
    }
}

impl Listener for Claim {
    fn mark(&self, mark: &Mark) {
        self.watch.mark(mark);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use super::*;

    #[test]
    fn a_warning_reaches_the_watcher_with_its_remedy() {
        let (slots, watch) = (Arc::<Slots>::default(), Arc::<Watch>::default());
        let warning = Error::input("kept in memory")
            .advise("`lastpeg explore --board english` would store it");
        let warn = |listener: Arc<dyn Listener>| {
            listener.warning(&warning);
            Ok(())
        };
        slots.run(&watch, warn).unwrap();
        let note = watch.latest().note.unwrap();
        assert!(note.contains("in memory") && note.contains("`lastpeg explore --board english"));
    }

    #[test]
    fn with_every_slot_taken_a_quick_question_ends_and_a_slow_one_waits() {
        let slots = Arc::new(Slots { taken: SLOTS.into(), quick: Duration::ZERO });
        assert_eq!(slots.run(&Arc::default(), |_| Ok(7)).unwrap(), 7);

        let (sender, tries) = channel();
        let slow = |listener: Arc<dyn Listener>| {
            let is_stopped = listener.should_stop();
            sender.send((is_stopped, slots.taken.load(SeqCst))).unwrap();
            if is_stopped {
                Err(Error::new(lastpeg::ErrorKind::Interrupted, "interrupted"))
            } else {
                Ok(())
            }
        };
        thread::scope(|scope| {
            let waiting = scope.spawn(|| slots.run(&Arc::default(), slow));
            assert_eq!(tries.recv().unwrap(), (true, SLOTS));
            slots.taken.fetch_sub(1, SeqCst);
            assert_eq!(tries.recv().unwrap(), (false, SLOTS));
            waiting.join().unwrap().unwrap();
        });
        assert_eq!(slots.taken.load(SeqCst), SLOTS - 1);
    }
}

//! The coach at work on a thread of its own, so that play need not wait for it.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::advice::{Advice, Level};
use lastpeg::Result;
use lastpeg::coach::{Game, Progress, Watch};

/// Works out the advice on one state. Dropping it calls the work off.
pub struct Adviser {
    watch: Arc<Watch>,
    /// Each is fuller than the one before.
    drafts: Receiver<Result<Advice>>,
}

impl Adviser {
    pub fn start(game: Game, level: Level) -> Self {
        let (watch, (sender, drafts)) = (Arc::<Watch>::default(), channel());
        let listener = watch.clone();
        thread::spawn(move || {
            // Nobody receives once the game has moved on.
            let send = |draft| drop(sender.send(draft));
            send(Advice::on(&game, level, listener, |draft| send(Ok(draft))));
        });
        Self { watch, drafts }
    }

    /// Brings `advice` up to date, waiting at most `patience`. True once it is complete.
    pub fn update(&self, advice: &mut Advice, patience: Duration) -> Result<bool> {
        let deadline = Instant::now() + patience;
        loop {
            match self.drafts.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(draft) => *advice = draft?,
                Err(RecvTimeoutError::Disconnected) => return Ok(true),
                Err(RecvTimeoutError::Timeout) => {
                    advice.mark(&self.progress().hints);
                    return Ok(false);
                }
            }
        }
    }

    pub fn progress(&self) -> Progress {
        self.watch.latest()
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        self.watch.stop_at(Instant::now());
    }
}

//! The readers' notes, as the programs give them.

use std::collections::HashSet;
use std::sync::{PoisonError, RwLock};

use lastpeg::Reporter;
use lastpeg::base::{Doubt, Note};

/// Notes quote their lines, so a long batch could make new ones without end.
const MOST: usize = 100;

/// Gives each note once, with the flag for the other reading.
#[derive(Debug, Default)]
pub struct Notes(RwLock<HashSet<Given>>);

/// One slight note stands for all of its kind.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Given {
    Slight(Doubt),
    Weighty(Note),
}

impl Notes {
    pub fn give(&self, notes: impl IntoIterator<Item = Note>, reporter: &dyn Reporter) {
        for note in notes {
            let key = if note.is_slight() {
                Given::Slight(note.doubt())
            } else {
                Given::Weighty(note.clone())
            };
            let is_due = |given: &HashSet<_>| given.len() <= MOST && !given.contains(&key);
            if !is_due(&self.0.read().unwrap_or_else(PoisonError::into_inner)) {
                continue;
            }
            let mut given = self.0.write().unwrap_or_else(PoisonError::into_inner);
            if is_due(&given) {
                let is_last = given.len() == MOST;
                reporter.note(&if is_last {
                    "further notes are left out".to_owned()
                } else {
                    note.advising("--")
                });
                given.insert(key);
            }
        }
    }
}

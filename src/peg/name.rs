//! The names of the holes of boards of lines.
//!
//! A [`Hole`](super::Hole) is a small value that prints by itself, so it carries a number that stands for
//! its name. The names are kept for as long as the program runs, each once.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::{PoisonError, RwLock};

/// The most different names in one run of a program. It bounds the memory of a server.
pub const MOST_NAMES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(NonZeroU32);

struct Names {
    texts: Vec<&'static str>,
    by_text: BTreeMap<&'static str, Name>,
}

static NAMES: RwLock<Names> = RwLock::new(Names { texts: Vec::new(), by_text: BTreeMap::new() });

impl Name {
    /// `None` if it would be one too many.
    pub fn of(text: &str) -> Option<Self> {
        let names = &mut *NAMES.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = names.by_text.get(text) {
            return Some(known);
        }
        let number = NonZeroU32::new(names.texts.len() as u32 + 1);
        let name = Self(number.filter(|_| names.texts.len() < MOST_NAMES)?);
        let text = &*String::leak(text.to_owned());
        names.texts.push(text);
        names.by_text.insert(text, name);
        Some(name)
    }

    pub fn text(self) -> &'static str {
        NAMES.read().unwrap_or_else(PoisonError::into_inner).texts[self.0.get() as usize - 1]
    }
}

//! What the coach says unasked.

use std::sync::Arc;

use super::drawing::{Ink, Marks, Patch, draw, wrapped};
use crate::common::console::{counted, grouped};
use lastpeg::coach::{Game, Listener, Mark, Reason, ReasonKind, in_play, is_unknown};
use lastpeg::formats::one_line;
use lastpeg::{Error, Result};

pub const WINNABLE: &str = "The game can still be won.";
pub const LOST: &str = "The game can no longer be won.";
const HOPELESS: &str = "The game cannot be won.";

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Level {
    /// The coach speaks only when asked
    Off,
    /// The coach says whether the game can still be won
    Verdict,
    /// The coach marks every legal move as winning or losing
    Moves,
}

#[derive(Clone, Default)]
pub struct Advice {
    verdict: Option<(String, Ink)>,
    hints: Vec<(String, Ink)>,
    /// Why the game is lost, if the verdict says.
    pub reason: Option<Reason>,
}

impl Advice {
    /// `draft` is given the verdict, where more is to follow.
    pub fn on(
        game: &Game,
        level: Level,
        listener: Arc<dyn Listener>,
        draft: impl Fn(Self),
    ) -> Result<Self> {
        if level == Level::Off || game.state().won || game.state().legal.is_empty() {
            return Ok(Self::default());
        }
        let saying = |words: String, ink| Self { verdict: Some((words, ink)), ..Self::default() };
        match game.prospect(listener.clone()) {
            Err(error) => return Ok(Self::unknown(cannot_tell(error)?)),
            Ok(prospect) if !prospect.solvable => {
                draft(saying(format!("✗ {HOPELESS}"), Ink::Red));
                let (words, reason) = why_lost(game, listener)?;
                return Ok(Self { reason, ..saying(format!("✗ {words}"), Ink::Red) });
            }
            Ok(_) => {}
        }
        let mut advice = saying(format!("✓ {WINNABLE}"), Ink::Green);
        if level == Level::Moves {
            draft(advice.clone());
            match game.marks(listener) {
                Ok(marks) => advice.mark(&marks),
                Err(error) if is_unknown(&error) => {
                    let cause = one_line(&in_play(&error));
                    advice = saying(format!("✓ {WINNABLE} As for the moves, {cause}."), Ink::Green);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(advice)
    }

    pub fn mark(&mut self, marks: &[Mark]) {
        self.hints = marks.iter().map(marked).collect();
    }

    pub fn unknown(words: String) -> Self {
        Self { verdict: Some((format!("? {words}"), Ink::Plain)), ..Self::default() }
    }

    /// The verdict, then the hints in as many columns as fit. Where they would pass `height` lines,
    /// those that win give way first, since most moves do in a game that has so many.
    pub fn lines(&self, width: usize, height: usize, colour: bool) -> Vec<String> {
        let mut spots = Vec::new();
        if let Some((words, ink)) = &self.verdict {
            let lines = wrapped(words, width).into_iter().enumerate();
            spots.extend(lines.map(|(line, text)| Patch { column: 0, line, text, ink: *ink }));
        }
        let mut hints = self.hints.clone();
        let pitch = hints.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(0) + 2;
        let (top, across) = (spots.len(), (width / pitch).max(1));
        let room = height.saturating_sub(top).max(1).saturating_mul(across);
        if hints.len() > room {
            hints.sort_by_key(|&(_, ink)| ink == Ink::Green);
            let rest = hints.split_off(room - 1);
            let all_win = rest.iter().all(|&(_, ink)| ink == Ink::Green);
            hints.push(match all_win {
                true => (format!("✓ {} more win", rest.len()), Ink::Green),
                false => (format!("… {} more", rest.len()), Ink::Plain),
            });
        }
        let down = hints.len().div_ceil(across);
        spots.extend(hints.into_iter().enumerate().map(|(index, (text, ink))| Patch {
            column: 2 + index / down * pitch,
            line: top + index % down,
            text,
            ink,
        }));
        draw(&spots, &Marks::default(), colour)
    }
}

/// A lost game's verdict, with its reason if that is short, and the way back if there is one; and
/// that reason.
fn why_lost(game: &Game, listener: Arc<dyn Listener>) -> Result<(String, Option<Reason>)> {
    let mut start = game.clone();
    while start.undo().is_some() {}
    let was_winnable = known(start.prospect(listener.clone()))?.is_some_and(|then| then.solvable);
    let mut words = vec![if was_winnable { LOST } else { HOPELESS }.to_owned()];
    let reason = known(game.reason(listener))?.flatten().filter(|r| r.kind != ReasonKind::Search);
    words.extend(reason.as_ref().map(|reason| format!("Why: {}.", reason.words)));
    words.extend(was_winnable.then(|| "Type back to see where it was lost.".to_owned()));
    Ok((words.join(" "), reason))
}

/// The answer, or `None` if the coach can't tell.
fn known<T>(answer: Result<T>) -> Result<Option<T>> {
    answer.map(Some).or_else(|error| if is_unknown(&error) { Ok(None) } else { Err(error) })
}

fn marked(hint: &Mark) -> (String, Ink) {
    let played = &hint.name;
    match (hint.solvable, hint.solutions) {
        (Some(true), Some(ways)) => {
            (format!("✓ {played} {}", counted(grouped(ways), "way")), Ink::Green)
        }
        (Some(true), None) => (format!("✓ {played} wins"), Ink::Green),
        (Some(false), _) => (format!("✗ {played} loses"), Ink::Red),
        (None, _) => (format!("? {played} unknown"), Ink::Plain),
    }
}

/// The words for an error that play can go on after. Any other is handed back.
pub fn cannot_tell(error: Error) -> Result<String> {
    if is_unknown(&error) {
        Ok(format!("The coach cannot tell: {}.", one_line(&in_play(&error))))
    } else {
        Err(error)
    }
}

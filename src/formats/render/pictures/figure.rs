//! What a picture of a peg board is to show.

use std::collections::BTreeMap;

use crate::base::words::counted;
use crate::base::{Error, Result};
use crate::peg::{Board, Goal, Jump, Move, Position};

/// A position, a line of play, a proof or a game's turning point, to be drawn as a [sheet](Self::sheet) or as an
/// [animation](Self::animation).
///
/// ```
/// use lastpeg::render::Figure;
///
/// let puzzle = lastpeg::peg::Puzzle::default();
/// let jumps = [puzzle.board().jump("d2-d4")?, puzzle.board().jump("f3-d3")?];
/// let figure = Figure::line(puzzle.board(), puzzle.start(), &jumps)?.mono(true);
/// assert!(figure.sheet().svg().contains("2. f3-d3"));
/// assert!(figure.animation(&lastpeg::Silent)?.starts_with(b"GIF89a"));
/// # Ok::<(), lastpeg::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Figure<'a> {
    pub(super) board: &'a Board,
    pub(super) jumps: Vec<Jump>,
    /// The start, and the position after each jump.
    pub(super) positions: Vec<Position>,
    /// What a sheet has in place of the line.
    frames: Vec<Panel>,
    pub(super) title: Option<String>,
    pub(super) words: String,
    pub(super) rings: Position,
    is_by_move: bool,
    pub(super) is_mono: bool,
}

/// One board of a sheet.
#[derive(Clone, Debug, Default)]
pub(super) struct Panel {
    pub position: Position,
    /// The jumps of one peg that are about to be made.
    pub run: Vec<Jump>,
    /// The jump that has just been made.
    pub landed: Option<Jump>,
    /// By the holes' names.
    pub labels: BTreeMap<String, String>,
    pub caption: String,
}

impl<'a> Figure<'a> {
    /// The position before each jump with that jump marked, and then the end. Fails if a jump is not legal.
    pub fn line(board: &'a Board, start: Position, jumps: &[Jump]) -> Result<Self> {
        let mut positions = vec![board.position(start.wide_number())?];
        for (done, &jump) in jumps.iter().enumerate() {
            let next = positions[done].after(jump).filter(|_| board.jumps().contains(&jump));
            let illegal =
                || Error::input(format_args!("jump {}, {jump}, is not legal there", done + 1));
            positions.push(next.ok_or_else(illegal)?);
        }
        let (frames, title, words, rings, is_by_move, is_mono) = Default::default();
        let jumps = jumps.to_vec();
        Ok(Self { board, jumps, positions, frames, title, words, rings, is_by_move, is_mono })
    }

    /// One position, with any [labels](crate::coach::Reason::labels) of a proof on its holes. Letters are colours, and
    /// each three of the alphabet are a colouring, which gets a board of its own.
    pub fn position(
        board: &'a Board,
        position: Position,
        labels: &BTreeMap<String, String>,
    ) -> Result<Self> {
        let caption = counted(position.pegs(), "peg");
        let plain = Panel { position, labels: labels.clone(), caption, ..Panel::default() };
        let mut colourings = BTreeMap::<u8, Panel>::new();
        for (hole, label) in labels {
            for letter in label.bytes().filter(u8::is_ascii_uppercase) {
                let new = || Panel { labels: BTreeMap::new(), ..plain.clone() };
                let panel = colourings.entry((letter - b'A') / 3).or_insert_with(new);
                panel.labels.insert(hole.clone(), char::from(letter).into());
            }
        }
        let frames =
            if colourings.is_empty() { vec![plain] } else { colourings.into_values().collect() };
        Ok(Self { frames, ..Self::line(board, position, &[])? })
    }

    /// Has a sheet show only the line's last jump, which loses, beside the jumps that would have won `instead`.
    pub fn turning_point(mut self, instead: &[Jump]) -> Self {
        if let (Some(&last), [.., position, _]) = (self.jumps.last(), &self.positions[..]) {
            let panel = |jump: Jump, verdict: &str| Panel {
                position: *position,
                run: vec![jump],
                caption: format!("{jump} {verdict}"),
                ..Panel::default()
            };
            let winning = instead.iter().map(|&jump| panel(jump, "wins"));
            self.frames = [panel(last, "loses")].into_iter().chain(winning).collect();
        }
        self
    }

    /// A sheet's `title`, in place of the count of jumps, and `words` to stand under its boards.
    pub fn captioned(self, title: &str, words: &str) -> Self {
        Self { title: Some(title.to_owned()), words: words.to_owned(), ..self }
    }

    /// Has a sheet ring the holes in which `goal` needs a peg.
    pub fn goal(self, goal: Goal) -> Self {
        Self { rings: goal.required(), ..self }
    }

    /// Whether one peg's run of jumps is one step.
    pub fn by_move(self, is_by_move: bool) -> Self {
        Self { is_by_move, ..self }
    }

    /// Whether to draw in black on white, for print.
    pub fn mono(self, is_mono: bool) -> Self {
        Self { is_mono, ..self }
    }

    /// Each step of the line, and then its end.
    pub(super) fn steps(&self) -> Vec<Panel> {
        let length = if self.is_by_move { self.jumps.len().max(1) } else { 1 };
        let (mut panels, mut done) = (Vec::new(), 0);
        for run in self.jumps.chunks(length).flat_map(Move::group) {
            let (position, caption) =
                (self.positions[done], format!("{}. {run}", panels.len() + 1));
            panels.push(Panel { position, run: run.jumps().to_vec(), caption, ..Panel::default() });
            done += run.jumps().len();
        }
        let position = self.positions[done];
        let caption = match self.board.pegs(position).next() {
            Some(hole) if position.pegs() == 1 => format!("last peg {hole}"),
            _ => format!("{} left", counted(position.pegs(), "peg")),
        };
        let landed = self.jumps.last().copied();
        panels.push(Panel { position, landed, caption, ..Panel::default() });
        panels
    }

    pub(super) fn panels(&self) -> Vec<Panel> {
        if self.frames.is_empty() { self.steps() } else { self.frames.clone() }
    }
}

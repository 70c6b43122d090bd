//! Playing a one-player game in the terminal. A game has a [`Notation`] and calls [`play`].
//!
//! On a terminal the game fills the screen and takes keys, clicks and typed commands. Anywhere
//! else it reads a command a line, so that a script can play.

mod advice;
mod adviser;
mod drawing;
mod screen;
mod session;
mod taken;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use advice::Advice;
pub use advice::Level;
use drawing::{Marks, draw};
use session::{Flow, Session};

use crate::common::console::Console;
use crate::common::exit::BadInput;
use lastpeg::base::Lines;
use lastpeg::coach::{Game, Listener, State};
use lastpeg::solver::Weights;

/// How one kind of game is drawn and typed.
pub trait Notation: Sync {
    /// The rules, and how to type a move, in lines of under 80 columns.
    fn help(&self) -> String;

    /// A few words on the state, such as "12 piles".
    fn summary(&self, state: &State) -> String;

    /// What there is to see, to fit `width` columns if it can.
    fn spots(&self, state: &State, width: usize) -> Vec<Patch>;

    /// Where a hole or a pile is among the [`spots`](Self::spots).
    fn spot(&self, state: &State, name: &str) -> Option<usize>;

    /// The moves that some typed text stands for, in order. They need not be legal.
    fn read(&self, state: &State, text: &str) -> anyhow::Result<Vec<String>>;

    /// The lines that show the weights of a proof, in a game that has such proofs.
    fn weighed(&self, _state: &State, _weights: &Weights) -> Vec<String> {
        Vec::new()
    }
}

/// Some text at a place of the drawing: a pile, a hole or a label. Spots must not overlap.
pub struct Patch {
    pub column: usize,
    pub line: usize,
    /// Of characters that are one column wide. With a space at either end, it can be marked as
    /// chosen even without colour.
    pub text: String,
    pub ink: Ink,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Red,
    Green,
    Yellow,
    Faint,
}

/// The longest command, in bytes.
const MAX_LINE: usize = 1 << 12;

/// Plays from `start` until the user quits or the input ends.
pub fn play(title: &str, game: Game, notation: &dyn Notation, level: Level) -> anyhow::Result<()> {
    let capable = io::stdout().is_terminal() && env::var_os("TERM").is_none_or(|t| t != "dumb");
    let colour = capable && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut session = Session::new(game, notation, level);
    if capable && io::stdin().is_terminal() {
        screen::play(title, &mut session, colour)
    } else {
        play_by_lines(title, &mut session, colour)
    }
}

fn play_by_lines(title: &str, session: &mut Session, colour: bool) -> anyhow::Result<()> {
    let mut input = Lines::new("standard input", io::stdin()).with_limit(MAX_LINE);
    let mut out = io::stdout().lock();
    writeln!(out, "{title}. Type a move, or help.")?;
    let (mut flow, console): (_, Arc<dyn Listener>) = (Flow::Changed, Arc::new(Console::default()));
    loop {
        if !session.message.is_empty() {
            writeln!(out, "{}", session.message)?;
        }
        if flow == Flow::Changed {
            let lines =
                draw(&session.notation.spots(session.state(), 80), &Marks::default(), colour);
            writeln!(out, "\n{}\n{}", lines.join("\n"), session.status())?;
            let advice = Advice::on(&session.game, session.level, console.clone(), drop)?;
            let weights = session.weighed(advice.weights.as_ref());
            for line in [advice.lines(80, usize::MAX, colour), weights].concat() {
                writeln!(out, "{line}")?;
            }
        }
        let Some(line) = input.read()? else { return Ok(()) };
        let too_long = |_| BadInput(format!("a command is longer than {MAX_LINE} bytes"));
        flow = session.obey(line.text.map_err(too_long)?, &console)?;
        if flow == Flow::Quit {
            return Ok(());
        }
    }
}

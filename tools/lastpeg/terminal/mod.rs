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

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;

use advice::Advice;
pub use advice::Level;
pub use drawing::{Ink, Patch};
use drawing::{Marks, draw};
pub use session::Notation;
use session::{Flow, MAX_LINE, Session};

use crate::common::console::{Console, colour, is_capable_terminal};
use lastpeg::Error;
use lastpeg::base::Lines;
use lastpeg::coach::{Game, Listener};
use lastpeg::formats::one_line;

/// Plays from `start` until the user quits or the input ends.
pub fn play(title: &str, game: Game, notation: &dyn Notation, level: Level) -> anyhow::Result<()> {
    // The title has the name of the board's file.
    let (title, colour) = (&one_line(title), colour());
    let mut session = Session::new(game, notation, level);
    if is_capable_terminal() && io::stdin().is_terminal() {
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
            let labels = session.labelled(advice.reason.as_ref());
            for line in [advice.lines(80, usize::MAX, colour), labels].concat() {
                writeln!(out, "{line}")?;
            }
        }
        let Some(line) = input.read()? else { return Ok(()) };
        let too_long = |_| Error::input(format_args!("a command is longer than {MAX_LINE} bytes"));
        flow = session.obey(line.text.map_err(too_long)?, &console)?;
        if flow == Flow::Quit {
            return Ok(());
        }
    }
}

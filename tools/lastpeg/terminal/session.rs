//! A game's history, and the commands that work on it.

use std::sync::Arc;

use clap::ValueEnum;

use super::advice::{Advice, LOST, Level, WINNABLE, cannot_tell};
use super::drawing::Patch;
use crate::common::exit::worded;
use crate::common::run::seed_or_drawn;
use lastpeg::coach::Reason;
use lastpeg::coach::{Continuation, Game, Listener, State};
use lastpeg::{Result, Silent};

const COMMANDS: &str = "\
hint (h)    a move that still wins       undo (u)    take a move back
check (c)   can the game still be won?   redo (r)    play it again
moves (m)   the legal moves              back (b)    undo until it can be won
coach off, coach verdict, coach moves    restart     back to the start
finish (f)  let the program play on      why (w)     why it cannot be won
quit (q)";

/// The longest command, in bytes.
pub const MAX_LINE: usize = 1 << 12;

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

    /// The lines that show the weights or the colours of a proof, in a game that has such proofs.
    fn labelled(&self, _state: &State, _reason: &Reason) -> Vec<String> {
        Vec::new()
    }
}

/// What a command did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Unchanged,
    Changed,
    Quit,
}

pub struct Session<'a> {
    pub game: Game,
    pub notation: &'a dyn Notation,
    /// The moves that can be played again, the next one last.
    undone: Vec<String>,
    pub level: Level,
    /// What the coach has said of this state at this level, once it has been asked.
    pub advice: Option<Advice>,
    /// The reply to the last command.
    pub message: String,
    /// The move that the last command suggested.
    pub hint: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(game: Game, notation: &'a dyn Notation, level: Level) -> Self {
        let (undone, message) = (Vec::new(), String::new());
        Self { game, notation, undone, level, advice: None, message, hint: None }
    }

    pub fn state(&self) -> &State {
        self.game.state()
    }

    pub fn played(&self) -> &[String] {
        self.game.moves()
    }

    pub fn summary(&self) -> String {
        self.notation.summary(self.state())
    }

    /// The drawing of a proof's weights or colours, if it has any.
    pub fn labelled(&self, reason: Option<&Reason>) -> Vec<String> {
        let drawn = reason.filter(|reason| !reason.labels().is_empty());
        drawn.map_or(Vec::new(), |reason| self.notation.labelled(self.state(), reason))
    }

    pub fn status(&self) -> String {
        let prospect = match self.state().legal.len() {
            _ if self.state().won => "The game is won!".to_owned(),
            0 => "No move is left: undo, restart or quit.".to_owned(),
            1 => "1 move is open.".to_owned(),
            open => format!("{open} moves are open."),
        };
        format!("{}. {prospect}", self.summary())
    }

    /// Carries out a command or plays a typed move. The user's mistakes are replies, not errors.
    pub fn obey(&mut self, line: &str, listener: &Arc<dyn Listener>) -> Result<Flow> {
        let before = (self.played().len(), self.level);
        self.hint = None;
        let lowercase = line.to_lowercase();
        let reply = match lowercase.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Ok(String::new()),
            ["q" | "quit" | "exit"] => return Ok(Flow::Quit),
            ["?" | "help"] => {
                Ok(format!("{}\n\n{COMMANDS}\n{}", self.notation.help(), self.ways_to_finish()))
            }
            ["m" | "moves"] => Ok(self.legal()),
            ["u" | "undo"] => Ok(self.undo()),
            ["r" | "redo"] => Ok(self.redo()?),
            ["restart"] => {
                self.rewind(0);
                Ok("Back at the start.".to_owned())
            }
            ["coach", ref level @ ..] => Ok(self.set_level(&level.join(" "))),
            ["h" | "hint" | "c" | "check" | "w" | "why" | "f" | "finish" | "solve", ..]
                if self.state().won =>
            {
                Ok("The game is already won.".to_owned())
            }
            ["h" | "hint"] => self.suggest(listener),
            ["c" | "check"] => (self.game.prospect(listener.clone()))
                .map(|prospect| if prospect.solvable { WINNABLE } else { LOST }.to_owned()),
            ["w" | "why"] => self.explain(listener),
            ["b" | "back"] => self.go_back(listener),
            ["f" | "finish" | "solve"] => self.finish(None, listener),
            ["f" | "finish" | "solve", name] if self.game.strategies().contains(&name) => {
                self.finish(Some(name), listener)
            }
            ["f" | "finish" | "solve", ..] => Ok(self.ways_to_finish()),
            _ => Ok(self.play_typed(line.trim())),
        };
        self.message = reply.or_else(cannot_tell)?;
        if (self.played().len(), self.level) == before {
            return Ok(Flow::Unchanged);
        }
        self.advice = None;
        Ok(Flow::Changed)
    }

    /// Plays all of the moves or, if one is not legal, none. Gives the reply.
    pub fn play(&mut self, moves: &[String]) -> Result<String> {
        let mut game = self.game.clone();
        moves.iter().try_for_each(|played| game.play(played))?;
        (self.game, self.undone, self.hint, self.advice) = (game, Vec::new(), None, None);
        Ok(format!("Played {}.", moves.join(" ")))
    }

    fn play_typed(&mut self, text: &str) -> String {
        let moves = self.notation.read(self.state(), text);
        (moves.and_then(|moves| Ok(self.play(&moves)?)))
            .unwrap_or_else(|error| format!("Not played: {}. Type help for help.", worded(&error)))
    }

    fn legal(&self) -> String {
        let names: Vec<_> = self.state().legal.iter().map(|open| &open.name[..]).collect();
        match names.is_empty() {
            true => "No move is left.".to_owned(),
            false => format!("Moves: {}", names.join(" ")),
        }
    }

    /// Takes back all but so many moves.
    fn rewind(&mut self, kept: usize) {
        while self.played().len() > kept {
            self.undone.extend(self.game.undo());
        }
    }

    fn undo(&mut self) -> String {
        let Some(last) = self.game.undo() else { return "There is nothing to undo.".to_owned() };
        self.undone.push(last.clone());
        format!("Took back {last}.")
    }

    fn redo(&mut self) -> Result<String> {
        let Some(next) = self.undone.pop() else {
            return Ok("There is nothing to redo.".to_owned());
        };
        self.game.play(&next)?;
        Ok(format!("Played {next} again."))
    }

    fn set_level(&mut self, name: &str) -> String {
        let Ok(level) = Level::from_str(name, true) else {
            return "Type coach off, coach verdict or coach moves.".to_owned();
        };
        self.level = level;
        level
            .to_possible_value()
            .and_then(|v| Some(format!("{}.", v.get_help()?)))
            .unwrap_or_default()
    }

    fn suggest(&mut self, listener: &Arc<dyn Listener>) -> Result<String> {
        let Continuation { moves, solvable, .. } = self.game.solution(None, 0, listener.clone())?;
        self.hint = moves.first().cloned();
        Ok(match (solvable, &self.hint) {
            (Some(true), Some(hint)) => format!("{WINNABLE} Try {hint}."),
            (_, Some(hint)) => format!("{LOST} Try {hint} for the best finish."),
            (_, None) => LOST.to_owned(),
        })
    }

    fn explain(&self, listener: &Arc<dyn Listener>) -> Result<String> {
        let Some(reason) = self.game.reason(listener.clone())? else {
            return Ok(WINNABLE.to_owned());
        };
        let words = vec![format!("Why it cannot be won: {}.", reason.words)];
        Ok([words, reason.counts.clone(), self.labelled(Some(&reason))].concat().join("\n"))
    }

    fn go_back(&mut self, listener: &Arc<dyn Listener>) -> Result<String> {
        Ok(match self.game.last_winnable(listener.clone())? {
            None => "The game could not be won from the start.".to_owned(),
            Some(last) if last == self.played().len() => {
                "There is no need: no move has lost.".to_owned()
            }
            Some(last) => {
                let losing = self.played()[last].clone();
                self.rewind(last);
                format!("Went back to before {losing}, the move that lost.")
            }
        })
    }

    fn finish(&mut self, strategy: Option<&str>, listener: &Arc<dyn Listener>) -> Result<String> {
        let seed = seed_or_drawn(None, &Silent);
        let Continuation { moves, solvable, optimal, uniform, .. } =
            self.game.solution(strategy, seed, listener.clone())?;
        Ok(match (solvable, moves.is_empty()) {
            (Some(true), _) if uniform == Some(false) => {
                let words = "The solutions are too many to draw from, so this is the first found.";
                format!("{words} {}", self.play(&moves)?)
            }
            (Some(true), _) => self.play(&moves)?,
            (Some(false), true) => LOST.to_owned(),
            (Some(false), false) => {
                let found = if optimal { "" } else { " found" };
                format!("{LOST} This is the best finish{found}. {}", self.play(&moves)?)
            }
            (None, true) => "That strategy has no move.".to_owned(),
            (None, false) => format!("That strategy does not win. {}", self.play(&moves)?),
        })
    }

    fn ways_to_finish(&self) -> String {
        format!("finish can take: {}", self.game.strategies().join(", "))
    }
}

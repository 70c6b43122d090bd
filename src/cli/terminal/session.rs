//! A game's history, and the commands that work on it.

use clap::ValueEnum;

use super::Shown;
use super::advice::{Advice, LOST, Level, WINNABLE, cannot_tell};
use crate::Silent;
use crate::cli::coach::{Asker, Solution, is_interrupted, last_winnable};
use crate::cli::shared::run::seed_or_drawn;

const COMMANDS: &str = "\
hint (h)    a move that still wins       undo (u)    take a move back
check (c)   can the game still be won?   redo (r)    play it again
moves (m)   the legal moves              back (b)    undo until it can be won
coach off, coach verdict, coach moves    restart     back to the start
finish (f)  let the program play on      quit (q)";

/// What a command did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Unchanged,
    Changed,
    Quit,
}

pub struct Session<G: Shown> {
    /// One more than the moves. Those past `played` were undone.
    states: Vec<G>,
    moves: Vec<G::Move>,
    played: usize,
    level: Level,
    /// What the coach said of this state at this level, once it has been asked.
    advice: Option<Advice>,
    /// The reply to the last command.
    pub message: String,
    /// The move that the last command suggested.
    pub hint: Option<G::Move>,
}

pub fn listed<M: ToString>(moves: &[M]) -> String {
    moves.iter().map(M::to_string).collect::<Vec<_>>().join(" ")
}

impl<G: Shown> Session<G> {
    pub fn new(start: G, level: Level) -> Self {
        let (states, message) = (vec![start], String::new());
        Self { states, moves: Vec::new(), played: 0, level, advice: None, message, hint: None }
    }

    pub fn game(&self) -> &G {
        &self.states[self.played]
    }

    /// The state after this many of the moves played.
    pub fn game_after(&self, moves: usize) -> &G {
        &self.states[moves]
    }

    pub fn played(&self) -> &[G::Move] {
        &self.moves[..self.played]
    }

    pub fn status(&self) -> String {
        let game = self.game();
        let prospect = match game.moves().len() {
            _ if game.is_won() => "The game is won!".to_owned(),
            0 => "No move is left: undo, restart or quit.".to_owned(),
            1 => "1 move is open.".to_owned(),
            open => format!("{open} moves are open."),
        };
        format!("{}. {prospect}", game.summary())
    }

    /// Whether the coach has yet to be [consulted](Self::consult) about this state.
    pub fn lacks_advice(&self) -> bool {
        self.advice.is_none()
    }

    pub fn advice(&self) -> Advice {
        self.advice.clone().unwrap_or_default()
    }

    /// Has the coach look at the game. One that is called off stays off.
    pub fn consult(&mut self, asker: &Asker) -> anyhow::Result<()> {
        self.advice = Some(match Advice::on(self.game(), self.level, asker) {
            Ok(advice) => advice,
            Err(error) if is_interrupted(&error) => {
                self.level = Level::Off;
                Advice::unknown("The coach is off. Type coach verdict to call it back.".to_owned())
            }
            Err(error) => Advice::unknown(cannot_tell(error)?),
        });
        Ok(())
    }

    /// Carries out a command or plays a typed move. The user's mistakes are replies, not errors.
    pub fn obey(&mut self, line: &str, asker: &Asker) -> anyhow::Result<Flow> {
        let before = (self.played, self.level);
        self.hint = None;
        let lowercase = line.to_lowercase();
        let reply = match lowercase.split_whitespace().collect::<Vec<_>>()[..] {
            [] => Ok(String::new()),
            ["q" | "quit" | "exit"] => return Ok(Flow::Quit),
            ["?" | "help"] => Ok(format!("{}\n\n{COMMANDS}\n{}", G::HELP, Self::ways_to_finish())),
            ["m" | "moves"] => Ok(match &self.game().moves()[..] {
                [] => "No move is left.".to_owned(),
                moves => format!("Moves: {}", listed(moves)),
            }),
            ["u" | "undo"] => Ok(self.undo()),
            ["r" | "redo"] => Ok(self.redo()),
            ["restart"] => {
                self.played = 0;
                Ok("Back at the start.".to_owned())
            }
            ["coach", ref level @ ..] => Ok(self.set_level(&level.join(" "))),
            ["h" | "hint" | "c" | "check" | "f" | "finish" | "solve", ..]
                if self.game().is_won() =>
            {
                Ok("The game is already won.".to_owned())
            }
            ["h" | "hint"] => self.suggest(asker),
            ["c" | "check"] => self
                .game()
                .solvable(asker)
                .map(|wins| if wins { WINNABLE } else { LOST }.to_owned()),
            ["b" | "back"] => self.go_back(asker),
            ["f" | "finish" | "solve"] => self.finish(None, asker),
            ["f" | "finish" | "solve", name] if G::strategies().contains(&name) => {
                self.finish(Some(name), asker)
            }
            ["f" | "finish" | "solve", ..] => Ok(Self::ways_to_finish()),
            _ => Ok((self.game().read(line.trim()).and_then(|moves| self.play(&moves)))
                .unwrap_or_else(|error| format!("Not played: {error:#}. Type help for help."))),
        };
        self.message = reply.or_else(cannot_tell)?;
        if (self.played, self.level) == before {
            return Ok(Flow::Unchanged);
        }
        self.advice = None;
        Ok(Flow::Changed)
    }

    /// Plays all of the moves or, if one is not legal, none. Gives the reply.
    pub fn play(&mut self, moves: &[G::Move]) -> anyhow::Result<String> {
        let mut states: Vec<G> = Vec::new();
        for &played in moves {
            states.push(states.last().unwrap_or(self.game()).play(played)?);
        }
        self.states.splice(self.played + 1.., states);
        self.moves.splice(self.played.., moves.iter().copied());
        self.played = self.moves.len();
        (self.hint, self.advice) = (None, None);
        Ok(format!("Played {}.", listed(moves)))
    }

    fn undo(&mut self) -> String {
        let Some(last) = self.played().last().copied() else {
            return "There is nothing to undo.".to_owned();
        };
        self.played -= 1;
        format!("Took back {last}.")
    }

    fn redo(&mut self) -> String {
        let Some(next) = self.moves.get(self.played) else {
            return "There is nothing to redo.".to_owned();
        };
        self.played += 1;
        format!("Played {next} again.")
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

    fn suggest(&mut self, asker: &Asker) -> anyhow::Result<String> {
        let Solution { moves, solvable } = self.game().solution(None, 0, asker)?;
        self.hint = moves.first().copied();
        Ok(match (solvable, self.hint) {
            (Some(true), Some(hint)) => format!("{WINNABLE} Try {hint}."),
            (_, Some(hint)) => format!("{LOST} Try {hint} for the best finish."),
            (_, None) => LOST.to_owned(),
        })
    }

    fn go_back(&mut self, asker: &Asker) -> anyhow::Result<String> {
        Ok(match last_winnable(&self.states[..=self.played], asker)? {
            None => "The game could not be won from the start.".to_owned(),
            Some(last) if last == self.played => "There is no need: no move has lost.".to_owned(),
            Some(last) => {
                self.played = last;
                format!("Went back to before {}, the move that lost.", self.moves[last])
            }
        })
    }

    fn finish(&mut self, strategy: Option<&str>, asker: &Asker) -> anyhow::Result<String> {
        let seed = seed_or_drawn(None, &Silent);
        let Solution { moves, solvable } = self.game().solution(strategy, seed, asker)?;
        Ok(match (solvable, moves.is_empty()) {
            (Some(true), _) => self.play(&moves)?,
            (Some(false), true) => LOST.to_owned(),
            (Some(false), false) => {
                format!("{LOST} This is the best finish. {}", self.play(&moves)?)
            }
            (None, true) => "That strategy has no move.".to_owned(),
            (None, false) => format!("That strategy does not win. {}", self.play(&moves)?),
        })
    }

    fn ways_to_finish() -> String {
        format!("finish can take: {}", G::strategies().join(", "))
    }
}

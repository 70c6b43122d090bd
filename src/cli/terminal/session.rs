//! A game's history, and the commands that work on it.

use super::{Game, Outlook};

const COMMANDS: &str = "\
hint (h)    a move that still wins       undo (u)    take a move back
check (c)   can the game still be won?   redo (r)    play it again
finish (f)  let the program play on      restart     back to the start
moves (m)   the legal moves              quit (q)";

/// What a command did.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Unchanged,
    Changed,
    Quit,
}

pub struct Session<G: Game> {
    /// One more than the moves. Those past `played` were undone.
    states: Vec<G>,
    moves: Vec<G::Move>,
    played: usize,
    /// The reply to the last command.
    pub message: String,
    /// The move that the last command suggested.
    pub hint: Option<G::Move>,
}

pub fn listed<M: ToString>(moves: &[M]) -> String {
    moves.iter().map(M::to_string).collect::<Vec<_>>().join(" ")
}

impl<G: Game> Session<G> {
    pub fn new(start: G) -> Self {
        let (states, message) = (vec![start], String::new());
        Self { states, moves: Vec::new(), played: 0, message, hint: None }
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

    /// Carries out a command or plays a typed move. The user's mistakes are replies, not errors.
    pub fn obey(&mut self, line: &str) -> anyhow::Result<Flow> {
        let before = self.played;
        self.hint = None;
        let line = line.trim();
        self.message = match line.to_lowercase().as_str() {
            "" => String::new(),
            "q" | "quit" | "exit" => return Ok(Flow::Quit),
            "?" | "help" => format!("{}\n\n{COMMANDS}", G::HELP),
            "m" | "moves" => match &self.game().moves()[..] {
                [] => "No move is left.".to_owned(),
                moves => format!("Moves: {}", listed(moves)),
            },
            "u" | "undo" if self.played == 0 => "There is nothing to undo.".to_owned(),
            "u" | "undo" => {
                self.played -= 1;
                format!("Took back {}.", self.moves[self.played])
            }
            "r" | "redo" if self.played == self.moves.len() => {
                "There is nothing to redo.".to_owned()
            }
            "r" | "redo" => {
                self.played += 1;
                format!("Played {} again.", self.moves[before])
            }
            "restart" => {
                self.played = 0;
                "Back at the start.".to_owned()
            }
            "h" | "hint" => self.advise(true)?,
            "c" | "check" => self.advise(false)?,
            "f" | "finish" | "solve" => self.finish()?,
            _ => (self.game().read(line).and_then(|moves| self.play(&moves)))
                .unwrap_or_else(|error| format!("Not played: {error:#}. Type help for help.")),
        };
        Ok(if self.played == before { Flow::Unchanged } else { Flow::Changed })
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
        self.hint = None;
        Ok(format!("Played {}.", listed(moves)))
    }

    fn advise(&mut self, with_move: bool) -> anyhow::Result<String> {
        let (verdict, line) = self.outlook()?;
        self.hint = line.first().copied().filter(|_| with_move);
        Ok(self.hint.map_or(verdict.to_owned(), |hint| format!("{verdict} Try {hint}.")))
    }

    fn finish(&mut self) -> anyhow::Result<String> {
        match self.game().outlook()? {
            Outlook::Winnable(line) if !line.is_empty() => self.play(&line),
            Outlook::Lost(line) if !line.is_empty() => {
                Ok(format!("{LOST} This is the best finish. {}", self.play(&line)?))
            }
            outlook => Ok(self.in_words(&outlook).to_owned()),
        }
    }

    fn outlook(&self) -> anyhow::Result<(&'static str, Vec<G::Move>)> {
        let outlook = self.game().outlook()?;
        let words = self.in_words(&outlook);
        Ok(match outlook {
            Outlook::Winnable(line) | Outlook::Lost(line) => (words, line),
            Outlook::Unknown => (words, Vec::new()),
        })
    }

    fn in_words(&self, outlook: &Outlook<G::Move>) -> &'static str {
        match outlook {
            _ if self.game().is_won() => "The game is already won.",
            Outlook::Winnable(_) => "The game can still be won.",
            Outlook::Lost(_) => LOST,
            Outlook::Unknown => {
                "The search gave up before it could tell whether the game can be won."
            }
        }
    }
}

const LOST: &str = "The game can no longer be won.";

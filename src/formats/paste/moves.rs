//! A game of peg solitaire as people write it down. Each naming of holes and each form of a move is tried, and the
//! reading is taken under which the game is legal furthest.

use super::namings::Naming;
use super::strict::is_number;
use crate::base::text::{Names, Phrase};
use crate::base::{Doubt, Error, Note, Result};
use crate::peg::{Board, Jump, Lattice, Position, Symmetry};

/// A longer text is no game in another notation, so it is not read again for each.
const LONGEST_GAME: usize = 1 << 16;

/// What the holes of a move are.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Where it starts and lands, and perhaps the peg that it takes.
    Ends,
    /// Where it starts, and the peg that it takes.
    Over,
    /// Where it starts, since that peg has one jump.
    Origin,
}

struct ReadGame {
    /// Each move as its jumps.
    moves: Vec<Vec<String>>,
    /// What each of those is on the board.
    jumps: Vec<Option<Jump>>,
    notes: Vec<Note>,
    /// The error for the first move, should it be unreadable and not just illegal.
    misfit: Option<Error>,
    /// So many of its jumps must be legal for it to be believed.
    least_legal: usize,
}

impl ReadGame {
    /// The positions after each jump from `start`, for as long as they are legal.
    fn played(&self, start: Position) -> Vec<Position> {
        let after =
            |at: &mut Position, jump: &Option<Jump>| at.after((*jump)?).inspect(|&next| *at = next);
        self.jumps.iter().scan(start, after).collect()
    }

    fn is_all_jumps(&self) -> bool {
        self.jumps.iter().all(Option::is_some)
    }
}

impl Board {
    /// Each move of `text`, a game from `start`, as its jumps. Whether those are legal is for the game to say.
    pub(crate) fn read_moves(
        &self,
        start: Position,
        text: &str,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Vec<String>>> {
        let own = self.reading(start, text, Naming::Own, Form::Ends);
        let (legal, mut others) = (|it: &ReadGame| it.played(start).len(), Vec::new());
        if !own.as_ref().is_ok_and(ReadGame::is_all_jumps) && text.len() <= LONGEST_GAME {
            let ways = Naming::all(self)
                .into_iter()
                .flat_map(|it| [Form::Ends, Form::Over, Form::Origin].map(|form| (it, form)));
            others.extend(
                ways.skip(1).flat_map(|(naming, form)| self.reading(start, text, naming, form)),
            );
        }
        let least = own.as_ref().ok().filter(|it| it.misfit.is_none()).map(legal);
        others.retain(|it| {
            legal(it) >= it.least_legal
                && (it.is_all_jumps() || legal(it) > 1)
                && Some(legal(it)) > least
        });
        let best = others.iter().map(legal).max();
        others.retain(|it| Some(legal(it)) == best);
        // Readings that are mirror images of each other are one game.
        let end = |it: &ReadGame| it.played(start).last().copied().unwrap_or(start);
        let differs = |it: &&ReadGame| {
            end(it) != end(&others[0])
                && !Symmetry::group(self, &[start])
                    .iter()
                    .any(|by| by.position(end(it)) == end(&others[0]))
        };
        if let Some(other) = others.iter().find(differs) {
            let [one, other] = [&others[0], other]
                .map(|it| it.moves.concat().into_iter().take(4).collect::<Vec<_>>().join(" "));
            return Err(Error::input(format_args!(
                "the moves can be read as {one}, or as {other}; write them in that way"
            )));
        }
        let taken = others
            .into_iter()
            .next()
            .map_or_else(|| own.and_then(|it| it.misfit.clone().map_or(Ok(it), Err)), Ok)?;
        notes.extend(taken.notes.iter().cloned());
        if let Some(Some(first)) = taken
            .jumps
            .first()
            .filter(|_| legal(&taken) == 0 && start.pegs() + 1 == self.full().pegs())
            && taken.played(self.full().toggled(first.to())).len() >= taken.jumps.len().min(3)
        {
            let taken = Note::new(
                Doubt::Line,
                format!("the game does not begin with hole {} empty", first.to()),
            );
            notes.push(taken.or("if it should", "vacate", first.to()));
        }
        Ok(taken.moves)
    }

    fn reading(&self, start: Position, text: &str, naming: Naming, form: Form) -> Result<ReadGame> {
        let is_of_lines = self.lattice() == Lattice::Lines;
        let own: Vec<_> = self.numbered(None).holes().iter().map(ToString::to_string).collect();
        let example = self
            .jumps()
            .first()
            .filter(|_| self.jump("d2-d4").is_err() || self.first_number().is_some());
        let names = Names {
            length: &|text| if is_of_lines { own_name(&own, text) } else { lettered(text) },
            rename: &|tokens| naming.renamed(self, tokens),
            has_numbers: is_of_lines,
            example: &example.map_or("d2-d4".to_owned(), ToString::to_string),
        };
        let (mut notes, mut moves, mut at) = (Vec::new(), Vec::new(), Some(start));
        let phrases = names.phrases(text, &mut notes)?;
        let misfit = |phrase: &Phrase| {
            names.unexpected(
                &phrase.names.join(if phrase.joint.is_some() { "-" } else { " " }),
                phrase.line,
            )
        };
        for phrase in &phrases {
            let joint = phrase.joint.as_deref();
            let takes = form == Form::Over || matches!(joint, Some("over" | "x" | "×"));
            let holes = match form {
                Form::Origin => joint.is_none().then_some(1),
                // `d2-d3` by itself is more likely a slip than another notation.
                Form::Over => Some(2).filter(|_| {
                    phrase.names.len() % 2 == 0
                        && joint.is_none_or(|it| it != "to" && phrases.len() > 1)
                }),
                Form::Ends => self.holes_a_move(phrase, phrases.len() > 1, &mut notes),
            };
            for holes in phrase.names.chunks(holes.ok_or_else(|| misfit(phrase))?) {
                let jumps = match holes {
                    [origin] => {
                        vec![self.only_jump(origin, &mut at).ok_or_else(|| misfit(phrase))?]
                    }
                    _ => self.jumps_through(holes, takes),
                };
                // Among words, what is no jump may be no move at all.
                let is_unnamed = |name: &String| {
                    is_number(name) && self.first_number().is_none() && !is_of_lines
                };
                if holes.iter().any(is_unnamed)
                    || phrase.word.is_some() && jumps.iter().any(|it| self.jump(it).is_err())
                {
                    return Err(misfit(phrase));
                }
                moves.push(jumps);
            }
        }
        let jumps: Vec<_> = moves.iter().flatten().map(|jump| self.jump(jump).ok()).collect();
        let how = [
            naming.words().map(|it| format!("holes were read as {it}")),
            (form == Form::Over)
                .then(|| "the second hole of a move was read as the peg that is taken".to_owned()),
        ];
        let first = moves.first().map(|it| it[0].clone()).unwrap_or_default();
        notes.extend(
            how.into_iter()
                .flatten()
                .map(|it| Note::new(Doubt::Number, format!("{it}, so the first jump is {first}"))),
        );
        // Holes that are plainly joined make a move, be it illegal, unless no move of the game is a jump.
        let is_plain = |it: &&Phrase| {
            it.joint.is_some()
                && it.names.iter().all(|it| lettered(it).is_some() || self.hole(it).is_ok())
                && (phrases.len() == 1 || jumps.iter().any(Option::is_some))
        };
        let misfit = phrases.first().filter(|it| jumps[0].is_none() && !is_plain(it)).map(misfit);
        let least_legal = if form == Form::Origin {
            jumps.len().clamp(1, 3)
        } else {
            usize::from(jumps.len() < 2)
        };
        Ok(ReadGame { moves, jumps, notes, misfit, least_legal })
    }

    /// How many of the holes of `phrase` make one move. It may be `among_others`.
    fn holes_a_move(
        &self,
        phrase: &Phrase,
        among_others: bool,
        notes: &mut Vec<Note>,
    ) -> Option<usize> {
        let (holes, all) = (&phrase.names, phrase.names.len());
        let is_run = holes.windows(2).all(|two| self.jump(&two.join("-")).is_ok());
        if phrase.joint.is_some() || all <= 3 || is_run && all % 2 == 1 {
            Some(all).filter(|&all| all > 1)
        } else if holes.chunks(3).all(|three| self.jump_of(three, false).is_some()) {
            Some(3)
        } else if is_run {
            let (line, taken) =
                (phrase.line.unwrap_or(1), if among_others { "one run" } else { "pairs" });
            notes.push(Note::new(
                Doubt::Line,
                format!("line {line}: holes with no dashes between them were read as {taken}"),
            ));
            Some(if among_others { all } else { 2 })
        } else {
            (all % 2 == 0).then_some(2)
        }
    }

    /// The jumps of a run through `holes`, unless they are those of one jump.
    fn jumps_through(&self, holes: &[String], takes: bool) -> Vec<String> {
        // In `a-c/b-e`, the second jump is from `c`.
        let from = |name: &'_ String| {
            name.rsplit_once('/')
                .filter(|_| self.hole(name).is_err())
                .map_or(&name[..], |it| it.0)
                .to_owned()
        };
        let run: Vec<_> =
            holes.windows(2).map(|two| format!("{}-{}", from(&two[0]), two[1])).collect();
        let jump =
            self.jump_of(holes, takes).filter(|_| run.iter().any(|jump| self.jump(jump).is_err()));
        jump.map_or(run, |jump| vec![jump.to_string()])
    }

    /// The jump that is written with all three of its holes, or with its first two if it `takes` the second.
    fn jump_of(&self, holes: &[String], takes: bool) -> Option<Jump> {
        let holes: Vec<_> =
            holes.iter().take(4).map(|name| self.hole(name).ok()).collect::<Option<_>>()?;
        let (spelt, turned) = (
            |it: &Jump| [it.from(), it.over(), it.to()],
            |it: &Jump| [it.from(), it.to(), it.over()],
        );
        let found = |is_it: &dyn Fn(&&Jump) -> bool| self.jumps().iter().find(is_it).copied();
        found(&|it| holes == spelt(it) || takes && holes == spelt(it)[..2])
            .or_else(|| found(&|it| holes == turned(it)))
    }

    /// Makes the jump of the peg in `origin`, and names it. If it has none, this names one that is not legal. `None` if it has several.
    fn only_jump(&self, origin: &str, at: &mut Option<Position>) -> Option<String> {
        let origin = self.hole(origin).ok()?;
        let steps = Vec::from_iter(
            at.iter().flat_map(|&at| self.successors(at)).filter(|it| it.0.from() == origin),
        );
        *at = steps.first().map(|it| it.1);
        let any = self.jumps().iter().find(|it| it.from() == origin);
        steps
            .first()
            .map(|it| it.0)
            .or(any.copied())
            .filter(|_| steps.len() < 2)
            .map(|it| it.to_string())
    }
}

/// The length of a name such as `d4` at the start of `text`.
fn lettered(text: &str) -> Option<usize> {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let digits = text.bytes().skip(letters).take_while(u8::is_ascii_digit).count();
    ((1..=2).contains(&letters) && (1..=3).contains(&digits)).then_some(letters + digits)
}

/// The length of the longest of `names` at the start of `text`, with any that a slash adds.
fn own_name(names: &[String], text: &str) -> Option<usize> {
    let longest = |text: &str| {
        let fits = |name: &&String| {
            text.split_at_checked(name.len()).is_some_and(|(start, rest)| {
                start.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphanumeric)
            })
        };
        names.iter().filter(fits).map(String::len).max()
    };
    let length = longest(text)?;
    Some(length + text[length..].strip_prefix('/').and_then(longest).map_or(0, |over| over + 1))
}

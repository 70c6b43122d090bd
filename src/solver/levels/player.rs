//! The chance that a careful player wins, which is what levels are graded by.
//!
//! This player keeps the pegs together and brings them in, and does not plan. A jump is half as likely for each step that
//! it leaves a peg from the goal, and a quarter as likely for each group of pegs that it leaves apart. Only the last few
//! jumps are thought through. So a level is hard if its winning jumps look wrong, however many it has.

use super::rules::Unwinding;
use crate::base::{Limits, Result};
use crate::engine::layered::{self, Search};
use crate::engine::pagoda::pegs;
use crate::peg::Position;

/// The player makes no mistake in so many last jumps.
const FORESIGHT: u32 = 3;

/// About the most winning positions of one depth that are followed. A sample stands for more.
const WIDTH: usize = 512;

/// `wins` tells which of the positions that `start` leads to can be won.
pub fn careful_win(
    rules: &Unwinding,
    start: Position,
    wins: &(dyn Fn(Position) -> Result<bool> + Sync),
    limits: &Limits,
) -> Result<f64> {
    let jumps = rules.jumps_from(start.pegs()).saturating_sub(FORESIGHT);
    let last =
        layered::run(&mut Careful { rules, wins }, vec![(start, 1.0)], jumps, limits)?.frontier;
    Ok(last.iter().map(|node| node.1).sum::<f64>().min(1.0))
}

/// Follows the chance of each winning position from one depth to the next.
struct Careful<'a> {
    rules: &'a Unwinding,
    wins: &'a (dyn Fn(Position) -> Result<bool> + Sync),
}

impl Careful<'_> {
    /// By place, the steps to where the pegs are to be brought: the goal, or else the peg in their midst.
    fn steps_home(&self, at: Position) -> &[u8] {
        let Unwinding { distances, steps_to_goal, .. } = self.rules;
        let apart = |steps: &&Vec<u8>| pegs(at.0).map(|peg| u32::from(steps[peg])).sum::<u32>();
        let midst = || pegs(at.0).map(|peg| &distances[peg]).min_by_key(apart);
        steps_to_goal.as_ref().or_else(midst).map_or(&[], |steps| steps)
    }

    fn groups(&self, at: Position) -> i32 {
        let (mut rest, mut groups) = (at.0, 0);
        while rest != 0 {
            let mut found = rest & rest.wrapping_neg();
            while found != 0 {
                rest &= !found;
                found = pegs(found).fold(0, |all, place| all | self.rules.neighbours[place]) & rest;
            }
            groups += 1;
        }
        groups
    }
}

impl Search for Careful<'_> {
    type State = Position;
    type Value = f64;
    type Past = ();

    fn successors(&self, parents: &[(Position, f64)], _: usize) -> Result<Vec<(Position, f64)>> {
        let (mut found, mut choices) = (Vec::new(), Vec::new());
        for &(at, chance) in parents {
            let (home, jumps) = (self.steps_home(at), self.rules.puzzle.board().jumps());
            let faults = |(jump, next): (usize, Position)| {
                let holes = [jumps[jump].from(), jumps[jump].over(), jumps[jump].to()];
                let [from, over, to] = holes.map(|hole| i32::from(home[hole.place()]));
                (next, to - from - over + 2 * self.groups(next))
            };
            choices.clear();
            choices.extend(self.rules.onward.at(at).map(faults));
            let least = choices.iter().map(|choice| choice.1).min().unwrap_or(0);
            // Powers of two are exact on every machine. No jump is ruled out altogether.
            let weight = |faults: i32| 1.0 / f64::from(1 << (faults - least).min(6));
            let all = choices.iter().map(|choice| weight(choice.1)).sum::<f64>();
            for &(next, faults) in &choices {
                found.extend((self.wins)(next)?.then(|| (next, chance * weight(faults) / all)));
            }
        }
        Ok(found)
    }

    fn merge(&self, kept: &mut f64, other: &f64) -> Result<()> {
        *kept += other;
        Ok(())
    }

    /// Systematic resampling: the unlikely positions take turns to stand for one another, with the same chance in all.
    fn keep(&mut self, mut layer: Vec<(Position, f64)>) -> Result<Vec<(Position, f64)>> {
        if layer.len() > WIDTH {
            let share = layer.iter().map(|node| node.1).sum::<f64>() / WIDTH as f64;
            let mut owed = share / 2.0;
            layer.retain_mut(|(_, chance)| {
                if *chance >= share {
                    return true;
                }
                owed += std::mem::replace(chance, share);
                let is_due = owed >= share;
                owed -= share * f64::from(is_due);
                is_due
            });
        }
        Ok(layer)
    }

    fn past(_: (Position, f64)) {}
}

//! Drawing a position by taking random jumps back from the goal.

use super::rules::{Room, Wanted};
use super::unique::QuickTest;
use crate::base::Result;
use crate::base::random::Random;
use crate::peg::Position;

/// A walk that is stuck backs out. It is given up after so many positions for each of its jumps, or once the
/// test for a second solution has expanded so many.
const TRIES_A_JUMP: u32 = 40;
const MOST_WORK: usize = 1_000_000;

/// The draw with that index, unless its walk is given up.
pub fn drawn(wanted: &Wanted, index: u64, room: Room) -> Result<Option<Position>> {
    let (rules, mut random) = (&*wanted.rules, Random::new(wanted.seed, index));
    let mut test = wanted.unique.then(|| QuickTest::new(rules, room));
    let mut waiting = vec![rules.goals[random.below(rules.goals.len() as u64) as usize]];
    for _ in 0..=TRIES_A_JUMP * rules.jumps_from(wanted.pegs) {
        let Some(position) = waiting.pop() else { break };
        if let Some(test) = &mut test {
            if test.work() > MOST_WORK {
                return test.give_up();
            } else if test.passes(position)? != Some(true) {
                continue;
            }
        }
        if position.pegs() == wanted.pegs {
            return Ok(Some(position));
        }
        let older = waiting.len();
        waiting.extend(rules.predecessors(position));
        random.shuffle(&mut waiting[older..]);
    }
    Ok(None)
}

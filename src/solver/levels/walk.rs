//! Drawing a position by taking random jumps back from the goal.

use super::Levels;
use super::unique::Screen;
use crate::base::random::Random;
use crate::peg::Position;

/// A walk that is stuck backs out. It is given up after so many positions for each of its jumps, or once the
/// screen has looked at so many.
const TRIES_A_JUMP: u32 = 40;
const SCREENING: usize = 1_000_000;

/// The draw with that index, unless its walk is given up.
pub fn drawn(levels: &Levels, index: u64) -> Option<Position> {
    let (rules, mut random) = (&*levels.rules, Random::new(levels.seed, index));
    let mut screen = levels.unique.then(|| Screen::new(rules));
    let mut waiting = vec![rules.goals[random.below(rules.goals.len() as u64) as usize]];
    for _ in 0..=TRIES_A_JUMP * rules.jumps_from(levels.pegs) {
        let position = waiting.pop()?;
        match &mut screen {
            Some(screen) if screen.work > SCREENING => break,
            Some(screen) => match screen.passes(position) {
                Some(true) => {}
                _ => continue,
            },
            None => {}
        }
        if position.pegs() == levels.pegs {
            return Some(position);
        }
        let older = waiting.len();
        waiting.extend(rules.predecessors(position));
        random.shuffle(&mut waiting[older..]);
    }
    None
}

//! Learning a puzzle's [`Value`] by playing it.
//!
//! A jump is drawn with a chance that falls off with the moves that it seems to cost, and each position
//! learns the *soft* minimum over its jumps. That is lower where many continuations are good, which is
//! what a beam needs: it keeps the positions that leave the most ways open. Learning goes by temporal
//! differences along the game that was played, since estimates that are learnt from jumps that were
//! not played drift without bound.

use super::value::{Choice, Value, Windows};
use crate::base::random::Random;
use crate::engine::layered::AT_REST;
use crate::peg::Position;

/// How far an estimate moves towards what it should have been.
const RATE: f32 = 0.15;

/// How much of an error passes to the position before.
const TRACE: f32 = 0.7;

/// A lost game counts as having so many pegs too many besides its own.
const LOSS: f32 = 3.0;

/// How games are played and learnt from.
#[derive(Clone, Copy)]
pub struct Training {
    /// In moves: a jump that seems to cost this much more is e times less likely.
    pub temperature: f32,
    /// What each peg too many costs a lost game, in moves.
    pub penalty: f32,
}

/// One player of a puzzle.
pub struct Player {
    pub value: Value,
    random: Random,
    /// For each position of the game: the mover, its soft minimum, and the estimate after its jump.
    turns: Vec<(u8, f32, f32)>,
    indexes: Vec<u16>,
    choices: Vec<(Choice, f32)>,
}

impl Player {
    pub fn new(number: u64) -> Self {
        let (turns, indexes, choices) = Default::default();
        Self { value: Value::new(), random: Random::new(0, number), turns, indexes, choices }
    }

    /// Plays one game from `start`, and learns from it.
    #[inline(always)]
    pub fn play(
        &mut self,
        windows: &Windows,
        start: Position,
        goals: &[Position],
        training: Training,
    ) {
        let Self { value, random, turns, indexes: seen, choices } = self;
        let (mut position, mut mover, mut indexes) = (start, AT_REST, windows.indexes(start));
        turns.clear();
        seen.clear();
        for left in (1..=start.pegs() - goals[0].pegs()).rev() {
            seen.extend_from_slice(&indexes[..windows.holes]);
            choices.clear();
            windows.each_choice(
                value,
                (position, &indexes),
                #[inline(always)]
                |mut choice| {
                    let leap = &windows.leaps[choice.leap];
                    if left == 1 {
                        let is_won = goals.contains(&Position(position.0 ^ leap.holes));
                        choice.estimate = if is_won { 0.0 } else { training.penalty * LOSS };
                    }
                    choices.push((choice, choice.estimate + f32::from(leap.from != mover)));
                },
            );
            let Some(least) = choices.iter().map(|choice| choice.1).reduce(f32::min) else {
                turns.push((mover, training.penalty * (LOSS + left as f32), 0.0));
                break;
            };
            // Each cost becomes the sum of the chances so far.
            let mut all = 0.0;
            for (_, cost) in choices.iter_mut() {
                all += falling((*cost - least) / training.temperature);
                *cost = all;
            }
            let drawn = all * (random.word() >> 40) as f32 / (1 << 24) as f32;
            let passed = choices.iter().filter(|choice| choice.1 <= drawn).count();
            let choice = choices[passed.min(choices.len() - 1)].0;
            turns.push((mover, least - training.temperature * all.ln(), choice.estimate));
            let leap = &windows.leaps[choice.leap];
            leap.flips.iter().for_each(|&(window, flip)| indexes[usize::from(window)] ^= flip);
            (position, mover) = (Position(position.0 ^ leap.holes), choice.mover);
        }
        let mut target = turns.last().map_or(0.0, |turn| turn.2);
        for (depth, &(mover, soft, estimate)) in turns.iter().enumerate().rev() {
            target = soft + TRACE * (target - estimate);
            let indexes = &seen[depth * windows.holes..][..windows.holes];
            value.learn((start.pegs() - depth as u32, mover), indexes, target, RATE);
        }
    }
}

/// Near e to the power of minus `x`, by six squarings.
#[inline(always)]
fn falling(x: f32) -> f32 {
    // Held above what would give a subnormal number, which is slow.
    (0..6).fold((1.0 - x / 64.0).max(0.5), |power, _| power * power)
}

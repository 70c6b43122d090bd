//! A narrow search for short solutions, on a board of any size.
//!
//! Several players each learn the puzzle, ever more greedily. Now and then each tries a narrow beam with
//! what it has learnt, and the estimates that did best are then given the whole width.

use super::regions::Regions;
use super::train::{Player, Training};
use super::value::{Value, Windows};
use crate::base::kernel::Kernel;
use crate::base::{Error, Limits, Result, Size, Tick};
use crate::engine::bitset::compiled_for;
use crate::engine::layered::{self, AT_REST, Search, State};

use crate::explore::Meter;
use crate::peg::{Board, Jump, Lattice, Move, Position};
use rayon::prelude::*;

/// How many steps are kept for each position, since several may lead to one.
const STEPS_KEPT: usize = 4;

/// How many learn the puzzle, and in how many stages; and how many estimates get the whole width.
const PLAYERS: u64 = 2;
const STAGES: usize = 8;
const FINALISTS: usize = 2;

/// The temperatures of the first stage and the last. A colder player learns one line and forgets the rest.
const TEMPERATURES: [f32; 2] = [0.35, 0.17];

/// The games of one player: twice the width, within these.
const GAMES: [usize; 2] = [16_000, 400_000];

/// How a position of a beam was reached.
#[derive(Clone, Copy, Default)]
struct Reached {
    /// The moves so far, and the estimate of those left.
    score: f32,
    parent: u32,
    leap: u16,
    moves: u8,
}

/// A position and the peg that may go on from it, and how that came about.
type Step = ((Position, u8), Reached);

/// How a pass ended: with how many pegs too many, in how many moves, and by which jumps.
type Outcome = (u32, usize, Vec<Jump>);

/// The search from one start.
pub struct Beam<'a> {
    board: &'a Board,
    start: Position,
    goals: &'a [Position],
    width: usize,
    kernel: Kernel,
    windows: Windows,
    regions: Regions,
    best: Option<Vec<Jump>>,
}

impl<'a> Beam<'a> {
    /// The `goals` have equally many pegs, fewer than `start`, and there is at least one.
    pub fn new(
        board: &'a Board,
        start: Position,
        goals: &'a [Position],
        width: u64,
        limits: &Limits,
    ) -> Result<Self> {
        // Every depth keeps its parents and jumps, and the newest has its steps twice over.
        let each = 8 * u64::from(start.pegs()) + ((2 * STEPS_KEPT + 1) * size_of::<Step>()) as u64;
        limits.fit("a search of that width", Size(width.saturating_mul(each)))?;
        // A window is a hole and its neighbours.
        let size = if board.lattice() == Lattice::Triangular { 7 } else { 9 };
        let (windows, regions) = (Windows::new(board, size), Regions::new(board, start, goals));
        let (width, kernel) = (width.min(u32::MAX.into()) as usize, Kernel::selected()?);
        Ok(Self { board, start, goals, width, kernel, windows, regions, best: None })
    }

    /// Takes note of a solution, once it has been replayed.
    pub fn offer(&mut self, line: Vec<Jump>) -> Result<()> {
        let end = self.start.after_line(&line);
        if !end.is_some_and(|end| self.goals.contains(&end)) {
            return Err(Error::internal("a line did not replay"));
        }
        if Move::group(&line).len() < self.fewest() {
            self.best = Some(line);
        }
        Ok(())
    }

    /// The solution with the fewest moves so far.
    pub fn best(&self) -> Option<Vec<Jump>> {
        self.best.clone()
    }

    /// No solution has fewer moves.
    pub fn lower_bound(&self) -> u32 {
        self.regions.bound(self.start, self.goals)
    }

    fn fewest(&self) -> usize {
        self.best.as_ref().map_or(usize::MAX, |line| Move::group(line).len())
    }

    /// Seeks shorter solutions. What it finds is the same for any number of threads.
    pub fn search(&mut self, limits: &Limits) -> Result<()> {
        let (games, narrow) = ((2 * self.width).clamp(GAMES[0], GAMES[1]), self.width.div_ceil(32));
        // A game takes about as long as a pass does for two positions of its width.
        let stage_work = (2 * games / STAGES + narrow) as f64;
        let all = stage_work * STAGES as f64 * PLAYERS as f64 + (FINALISTS * self.width) as f64;
        let meter = Meter::new(limits, all);
        let mut players: Vec<_> = (0..PLAYERS).map(Player::new).collect();
        let (mut tried, mut penalty, mut has_won) = (Vec::new(), 1.0, false);
        for stage in 0..STAGES {
            let [hot, cold] = TEMPERATURES;
            let temperature = hot + (cold - hot) * stage as f32 / (STAGES - 1) as f32;
            let train = |player: &mut Player| {
                let tick = meter.stage("learning the board".to_owned(), stage_work);
                let training = Training { temperature, penalty };
                for _ in 0..games / STAGES {
                    compiled_for(
                        self.kernel,
                        #[inline(always)]
                        || player.play(&self.windows, self.start, self.goals, training),
                    );
                    tick(2.0 / stage_work)?;
                }
                let tick = |share| tick(share * narrow as f64 / stage_work);
                Ok((
                    self.pass(&player.value, narrow, usize::MAX, &tick, limits)?,
                    player.value.clone(),
                ))
            };
            let outcomes: Result<Vec<_>> = players.par_iter_mut().map(train).collect();
            for (outcome @ (left, moves, _), value) in outcomes? {
                has_won |= left <= 1;
                tried.push((2 * left as usize + moves, value));
                self.consider(outcome)?;
            }
            if self.fewest() <= self.lower_bound() as usize {
                return Ok(());
            }
            // Where a win is hard to come by, losing in few moves must not pay.
            penalty *= if has_won { 1.0 } else { 1.4 };
        }
        // Of equals, the later has learnt more.
        tried.reverse();
        tried.sort_by_key(|tried| tried.0);
        for (_, value) in &tried[..FINALISTS] {
            let tick = meter.stage(format!("width {}", self.width), self.width as f64);
            self.consider(self.pass(value, self.width, self.fewest(), &tick, limits)?)?;
        }
        Ok(())
    }

    fn consider(&mut self, (left, _, line): Outcome) -> Result<()> {
        if left == 0 { self.offer(line) } else { Ok(()) }
    }

    /// One beam, which drops what can't be won in fewer moves than `too_many`.
    fn pass(
        &self,
        value: &Value,
        width: usize,
        too_many: usize,
        tick: Tick,
        limits: &Limits,
    ) -> Result<Outcome> {
        let jumps = self.start.pegs() - self.goals[0].pegs();
        let mut pass = Pass { beam: self, value, width, too_many, tick, jumps, frontier: 1 };
        let first = vec![((self.start, AT_REST), Reached::default())];
        let layered::Layers { mut past, frontier } = layered::run(&mut pass, first, jumps, limits)?;
        let left = |position| jumps - past.len() as u32 + u32::from(!self.goals.contains(position));
        let ends = frontier
            .iter()
            .zip(0..)
            .map(|(((position, _), step), index)| (left(position), step.moves, index));
        let (left, moves, mut index) = ends.min().expect("no layer is empty");
        past.push(frontier.into_iter().map(Pass::past).collect());
        let mut line = Vec::new();
        for steps in past[1..].iter().rev() {
            let (parent, leap) = steps[index as usize];
            line.insert(0, self.board.jumps()[usize::from(leap)]);
            index = parent;
        }
        Ok((left, moves.into(), line))
    }
}

/// One beam that is under way.
struct Pass<'a> {
    beam: &'a Beam<'a>,
    value: &'a Value,
    width: usize,
    too_many: usize,
    tick: Tick<'a>,
    jumps: u32,
    /// The size of the layer that is being expanded.
    frontier: usize,
}

impl Search for Pass<'_> {
    type State = (Position, u8);
    type Value = Reached;
    type Past = (u32, u16);

    fn successors(&self, parents: &[Step], first: usize) -> Result<Vec<Step>> {
        (self.tick)(parents.len() as f64 / (self.frontier as f64 * f64::from(self.jumps)))?;
        Ok(compiled_for(
            self.beam.kernel,
            #[inline(always)]
            || self.best_steps(parents, first),
        ))
    }

    fn merge(&self, kept: &mut Reached, other: &Reached) -> Result<()> {
        *kept = std::cmp::min_by_key(*kept, *other, |step| (step.moves, step.parent, step.leap));
        Ok(())
    }

    /// A layer lies in the order of its hashes, so each piece of it is a fair sample, and can drop its own
    /// worst steps.
    fn keep(&mut self, mut layer: Vec<Step>) -> Result<Vec<Step>> {
        if layer.len() > self.width {
            let mut scores: Vec<_> = layer.iter().map(|step| step.1.score).collect();
            let worst = *scores.select_nth_unstable_by(self.width - 1, f32::total_cmp).1;
            layer.retain(|step| step.1.score <= worst);
        }
        layer.par_sort_unstable_by_key(|(state, step)| {
            (state.spread() >> 32, step.moves, step.parent, step.leap)
        });
        layer.truncate(self.width);
        self.frontier = layer.len();
        Ok(layer)
    }

    fn past((_, step): Step) -> (u32, u16) {
        (step.parent, step.leap)
    }
}

impl Pass<'_> {
    /// The best steps from `parents`, the first of which has that index.
    #[inline(always)]
    fn best_steps(&self, parents: &[Step], first: usize) -> Vec<Step> {
        let Beam { goals, regions, windows, .. } = self.beam;
        let kept = (STEPS_KEPT * self.width).div_ceil(self.frontier) * parents.len();
        let (mut steps, mut cut) = (Vec::<Step>::new(), f32::INFINITY);
        let most_full = goals.iter().map(|&goal| regions.full_in(goal)).max().unwrap_or(0);
        let is_last = parents[0].0.0.pegs() == goals[0].pegs() + 1;
        let trim = |steps: &mut Vec<Step>| {
            let cut = steps
                .select_nth_unstable_by(kept, |a, b| a.1.score.total_cmp(&b.1.score))
                .1
                .1
                .score;
            steps.truncate(kept);
            cut
        };
        for (parent, &((before, moving), reached)) in (first as u32..).zip(parents) {
            windows.each_choice(
                self.value,
                (before, &windows.indexes(before)),
                #[inline(always)]
                |choice| {
                    let leap = &windows.leaps[choice.leap];
                    let position = Position(before.0 ^ leap.holes);
                    let moves = reached.moves + u8::from(leap.from != moving);
                    let left = if is_last {
                        256.0 * f32::from(!goals.contains(&position))
                    } else {
                        choice.estimate
                    };
                    let (score, mover) = (f32::from(moves) + left, choice.mover);
                    if score >= cut {
                        return;
                    }
                    // A peg that goes on leaves its region without a move of its own.
                    let resting = Position(position.0 & !1u128.unbounded_shl(mover.into()));
                    let owed = regions.full_in(resting).saturating_sub(most_full);
                    if usize::from(moves) + (owed as usize) < self.too_many {
                        steps.push((
                            (position, mover),
                            Reached { score, parent, leap: choice.leap as u16, moves },
                        ));
                    }
                },
            );
            if 2 * steps.len() > 3 * kept {
                cut = trim(&mut steps);
            }
        }
        if steps.len() > kept {
            trim(&mut steps);
        }
        steps
    }
}

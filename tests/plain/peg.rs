//! Peg solitaire on plain numbers, with a bit for each hole.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use lastpeg::peg::{Board, Goal, Position, Puzzle};

/// A position, or its number.
pub trait Pegs: Copy {
    fn bits(self) -> u128;
}

impl Pegs for Position {
    fn bits(self) -> u128 {
        self.wide_number()
    }
}

impl Pegs for u64 {
    fn bits(self) -> u128 {
        self.into()
    }
}

/// What all the games from a position come to.
#[derive(Clone, Copy)]
struct Outcome {
    ways: u128,
    fewest_pegs: u32,
    random_win: f64,
}

/// What the solutions from a position come to, when some peg has just landed.
#[derive(Clone, Copy, Debug)]
pub struct Moves {
    pub fewest_moves: u32,
    pub shortest_solutions: u128,
    /// The most jumps that that peg can go on for, and the most in any later move.
    run: u32,
    pub longest_sweep: u32,
}

/// The solver of one board and goal.
#[derive(Default)]
pub struct Plain {
    /// The holes that each jump leaves, passes over and lands in.
    jumps: Vec<[u128; 3]>,
    /// `None` is one peg anywhere.
    goal: Option<u128>,
    /// The holes that make no difference to the goal.
    free: u128,
    board: Option<Board>,
    outcomes: HashMap<u128, Outcome>,
    moves: HashMap<(u128, u128), Option<Moves>>,
    jump_sets: HashMap<u128, BTreeSet<Vec<usize>>>,
}

impl Plain {
    pub fn new(puzzle: &Puzzle) -> Self {
        let bit = |hole| Position::default().toggled(hole).bits();
        let jumps =
            puzzle.board().jumps().iter().map(|j| [j.from(), j.over(), j.to()].map(bit)).collect();
        let (goal, board) = (puzzle.goal(), Some(puzzle.board().clone()));
        let (free, goal) =
            (goal.free().bits(), (goal != Goal::Any).then(|| goal.required().bits()));
        Self { jumps, goal, free, board, ..Self::default() }
    }

    /// Of a board that the library has never seen, on which hole `n` is bit `n`.
    pub fn of_lines<'a>(
        lines: impl IntoIterator<Item = &'a [usize; 3]>,
        goal: Option<u64>,
    ) -> Self {
        let jumps = lines.into_iter().flat_map(|&[a, b, c]| [[a, b, c], [c, b, a]]);
        let jumps = jumps.map(|jump| jump.map(|hole| 1 << hole)).collect();
        Self { jumps, goal: goal.map(Pegs::bits), ..Self::default() }
    }

    /// The ways to win, and the fewest pegs that can be left.
    pub fn outcome(&mut self, at: impl Pegs) -> (u128, u32) {
        let Outcome { ways, fewest_pegs, .. } = self.search(at.bits());
        (ways, fewest_pegs)
    }

    pub fn wins(&mut self, at: impl Pegs) -> bool {
        self.outcome(at).0 > 0
    }

    /// The chance of winning when each jump is drawn evenly from the legal ones.
    pub fn random_win(&mut self, at: impl Pegs) -> f64 {
        self.search(at.bits()).random_win
    }

    /// `None` if the position is lost.
    pub fn moves(&mut self, at: impl Pegs) -> Option<Moves> {
        self.moves_after(at.bits(), 0)
    }

    /// How many sets of jumps win, in some order: 0, 1, or 2 for more.
    pub fn jump_sets(&mut self, at: impl Pegs) -> usize {
        self.two_jump_sets(at.bits()).len()
    }

    /// The number of each position whose outcome has been needed, with its ways to win.
    pub fn numbers(&self) -> BTreeMap<u128, u128> {
        self.outcomes.iter().map(|(&at, outcome)| (at, outcome.ways)).collect()
    }

    /// The same as positions, in order.
    pub fn seen(&self) -> Vec<(Position, u128)> {
        let board = self.board.as_ref().unwrap();
        self.numbers().into_iter().map(|(at, ways)| (board.position(at).unwrap(), ways)).collect()
    }

    fn is_goal(&self, at: u128) -> bool {
        self.goal.map_or(at.count_ones() == 1, |goal| goal == at & !self.free)
    }

    /// Each legal jump's index, with where it leads. A partial goal ends the game.
    fn steps(&self, at: u128) -> Vec<(usize, u128)> {
        if self.free != 0 && self.is_goal(at) {
            return Vec::new();
        }
        let legal =
            |&(_, &[from, over, to]): &(usize, &[u128; 3])| at & (from | over | to) == from | over;
        self.jumps
            .iter()
            .enumerate()
            .filter(legal)
            .map(|(index, [a, b, c])| (index, at ^ a ^ b ^ c))
            .collect()
    }

    fn search(&mut self, at: u128) -> Outcome {
        if let Some(&known) = self.outcomes.get(&at) {
            return known;
        }
        let (steps, is_goal) = (self.steps(at), self.is_goal(at));
        let mut all = Outcome {
            ways: is_goal.into(),
            fewest_pegs: at.count_ones(),
            random_win: is_goal.into(),
        };
        for &(_, next) in &steps {
            let after = self.search(next);
            all.ways += after.ways;
            all.fewest_pegs = all.fewest_pegs.min(after.fewest_pegs);
            all.random_win += after.random_win / steps.len() as f64;
        }
        *self.outcomes.entry(at).or_insert(all)
    }

    fn moves_after(&mut self, at: u128, mover: u128) -> Option<Moves> {
        if let Some(&known) = self.moves.get(&(at, mover)) {
            return known;
        }
        let mut each = Vec::new();
        each.extend(self.is_goal(at).then_some(Moves {
            fewest_moves: 0,
            shortest_solutions: 1,
            run: 0,
            longest_sweep: 0,
        }));
        for (jump, next) in self.steps(at) {
            let [from, _, to] = self.jumps[jump];
            each.extend(self.moves_after(next, to).map(|after| Moves {
                fewest_moves: after.fewest_moves + u32::from(from != mover),
                run: if from == mover { after.run + 1 } else { 0 },
                longest_sweep: after.longest_sweep.max(after.run + 1),
                ..after
            }));
        }
        let most = |of: fn(&Moves) -> u32| each.iter().map(of).max().unwrap();
        let all = each.iter().map(|one| one.fewest_moves).min().map(|fewest_moves| {
            let shortest = each.iter().filter(|one| one.fewest_moves == fewest_moves);
            let shortest_solutions = shortest.map(|one| one.shortest_solutions).sum();
            Moves {
                fewest_moves,
                shortest_solutions,
                run: most(|one| one.run),
                longest_sweep: most(|one| one.longest_sweep),
            }
        });
        *self.moves.entry((at, mover)).or_insert(all)
    }

    fn two_jump_sets(&mut self, at: u128) -> BTreeSet<Vec<usize>> {
        if let Some(known) = self.jump_sets.get(&at) {
            return known.clone();
        }
        let mut all = BTreeSet::from_iter(self.is_goal(at).then(Vec::new));
        for (jump, next) in self.steps(at) {
            for mut set in self.two_jump_sets(next) {
                set.push(jump);
                set.sort();
                all.extend((all.len() < 2).then_some(set));
            }
        }
        self.jump_sets.entry(at).or_insert(all).clone()
    }
}

/// Positions, each with the number of steps into it.
pub type Layer = BTreeMap<Position, u64>;

/// The positions one jump on from `layer`, or one jump back.
pub fn step<'a>(
    board: &Board,
    layer: impl IntoIterator<Item = &'a Position>,
    backward: bool,
) -> Layer {
    let mut next = Layer::new();
    for (from, &jump) in
        layer.into_iter().flat_map(|from| board.jumps().iter().map(move |jump| (from, jump)))
    {
        if let Some(to) = if backward { from.before(jump) } else { from.after(jump) } {
            *next.entry(to).or_default() += 1;
        }
    }
    next
}

/// Every layer from the start, or from the goal. Of each, only what `keep` gives goes on.
pub fn layers(
    puzzle: &Puzzle,
    backward: bool,
    keep: impl Fn(Layer) -> Layer,
) -> impl Iterator<Item = Layer> {
    let board = puzzle.board().clone();
    let origins = match (backward, puzzle.goal().position()) {
        (false, _) => vec![puzzle.start()],
        (true, Some(goal)) => vec![goal],
        (true, None) => {
            board.holes().iter().map(|&hole| Position::default().toggled(hole)).collect()
        }
    };
    let first = keep(origins.into_iter().map(|origin| (origin, 0)).collect());
    let next = move |layer: &Layer| {
        Some(step(&board, layer.keys(), backward)).filter(|next| !next.is_empty()).map(&keep)
    };
    std::iter::successors(Some(first), next)
}

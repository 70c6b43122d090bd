//! Boards and positions for tests.

use std::collections::HashMap;

use super::{Board, Goal, Lattice, Position, Puzzle};
use crate::random::Random;

/// A full board of that many columns and rows.
pub fn rectangle(lattice: Lattice, columns: usize, rows: usize) -> Board {
    let cells = (0..columns * rows).map(|cell| (cell / rows, cell % rows));
    Board::new("rectangle", lattice, cells).unwrap()
}

/// The named boards, and others of 64 to 128 holes.
pub fn boards() -> impl Iterator<Item = Board> {
    let named = Puzzle::names().map(|name| Puzzle::named(name).unwrap().board().clone());
    let large =
        [(8, 8), (13, 5), (9, 9), (16, 8), (1, 128)].into_iter().flat_map(|(columns, rows)| {
            [Lattice::Square, Lattice::Triangular].map(|lattice| rectangle(lattice, columns, rows))
        });
    named.chain(large)
}

/// The same `count` random positions at each call.
pub fn positions(board: &Board, count: usize) -> Vec<Position> {
    let mut random = Random::new(0, 0);
    let mut number = || u128::from(random.word()) << 64 | u128::from(random.word());
    (0..count).map(|_| Position(number() & board.full().0)).collect()
}

/// A game of random jumps, to its end.
pub fn random_game(board: &Board, from: Position, random: &mut Random) -> Vec<Position> {
    let step = |&at: &Position| {
        let next: Vec<_> = board.successors(at).map(|(_, next)| next).collect();
        (!next.is_empty()).then(|| next[random.below(next.len() as u64) as usize])
    };
    std::iter::successors(Some(from), step).collect()
}

/// A puzzle on a random board of up to `side` by 4, with any kind of goal, and positions to ask about.
/// Most are of the goal's class, and so need a search.
pub fn small_puzzle(seed: u64, side: usize) -> (Puzzle, Vec<Position>) {
    let random = &mut Random::new(seed, 0);
    let lattice = [Lattice::Square, Lattice::Triangular][random.below(2) as usize];
    let cells = (0..side * 4).filter(|&cell| cell < 4 || random.below(7) > 0);
    let board = Board::new("random", lattice, cells.map(|cell| (cell / 4, cell % 4))).unwrap();
    let vacancy = board.holes()[random.below(board.holes().len() as u64) as usize];
    let start = board.full().toggled(vacancy);
    let games: Vec<_> = (0..30).map(|_| random_game(&board, start, random)).collect();
    let longest = games.iter().max_by_key(|game| game.len()).unwrap();
    let goal = match random.below(3) {
        0 => Goal::Any,
        back => Goal::Position(longest[longest.len().saturating_sub(back as usize)]),
    };
    let asked = [&longest[..], &games[0], &games[1], &positions(&board, 4)].concat();
    (Puzzle::new(board, start).unwrap().with_goal(goal).unwrap(), asked)
}

/// The rules, and nothing cleverer than a memory.
pub struct Plain(Puzzle, HashMap<Position, (u128, u32)>);

impl Plain {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self(puzzle.clone(), HashMap::new())
    }

    /// The ways to win, and the fewest pegs that can be left.
    pub fn outcome(&mut self, position: Position) -> (u128, u32) {
        if let Some(&known) = self.1.get(&position) {
            return known;
        }
        let mut outcome = (u128::from(self.0.goal().is_met_by(position)), position.pegs());
        for (_, next) in self.0.board().clone().successors(position) {
            let (ways, pegs) = self.outcome(next);
            outcome = (outcome.0 + ways, outcome.1.min(pegs));
        }
        self.1.insert(position, outcome);
        outcome
    }

    pub fn wins(&mut self, position: Position) -> bool {
        self.outcome(position).0 > 0
    }

    /// Each position met so far, with its ways to win, in order.
    pub fn seen(&self) -> Vec<(Position, u128)> {
        let mut seen: Vec<_> =
            self.1.iter().map(|(&position, &(ways, _))| (position, ways)).collect();
        seen.sort_by_key(|(position, _)| position.0);
        seen
    }
}

//! Boards and positions for tests.

use serde_json::json;

use super::{Board, Goal, Hole, Jump, Lattice, Move, Position, Puzzle};
use crate::base::random::Random;

/// A full board of that many columns and rows.
pub fn rectangle(lattice: Lattice, columns: usize, rows: usize) -> Board {
    let cells = (0..columns * rows).map(|cell| (cell / rows, cell % rows));
    Board::new("rectangle", lattice, cells).unwrap()
}

/// `board` as a board of lines, with its holes in the same order and by the same names.
pub fn as_lines(board: &Board) -> Board {
    let line = |jump: &Jump| [jump.from(), jump.over(), jump.to()].map(|hole| hole.to_string());
    let (holes, lines): (Vec<_>, Vec<_>) = (
        board.holes().iter().map(Hole::to_string).collect(),
        board.jumps().iter().map(line).collect(),
    );
    Board::from_lines(Some(board.name()), &json!({"holes": holes, "lines": lines}).to_string())
        .unwrap()
        .0
}

/// A board with about `density` random lines for each two holes. Every other one is made symmetric.
pub fn random_lines(seed: u64, holes: usize, density: usize) -> Board {
    let mut random = Random::new(seed, 1);
    let mut lines = Vec::new();
    let turns = [1, 2, 1, 3, 1, 4][seed as usize % 6];
    let turned = |hole: usize, by| {
        if hole < holes / turns * turns { hole / turns * turns + (hole + by) % turns } else { hole }
    };
    for _ in 0..(holes * density).div_ceil(2 * turns) {
        let [a, b, c] = [(); 3].map(|()| random.below(holes as u64) as usize);
        lines.extend(
            (0..turns)
                .filter(|_| a != b && b != c && a != c)
                .map(|by| [a, b, c].map(|hole| turned(hole, by))),
        );
    }
    of_lines(holes, &lines)
}

/// The board of these lines, whose holes are named by their indexes.
pub fn of_lines(holes: usize, lines: &[[usize; 3]]) -> Board {
    Board::from_lines(None, &json!({"holes": Vec::from_iter(0..holes), "lines": lines}).to_string())
        .unwrap()
        .0
}

/// The classic boards and a few of each other kind, and others of 64 to 128 holes.
pub fn boards() -> impl Iterator<Item = Board> {
    let named = |name| Puzzle::named(name).unwrap().board().clone();
    let others = [
        as_lines(&named("english")),
        random_lines(1, 20, 3),
        random_lines(3, 70, 4),
        rectangle(Lattice::Diagonal, 9, 8),
    ];
    let named =
        Puzzle::classic_names().chain(["hoppers", "diamond25", "star13"]).map(named).chain(others);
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
    let cells: Vec<_> = cells.map(|cell| (cell / 4, cell % 4)).collect();
    // These two have many more positions for their holes.
    let board = match seed % 5 {
        3 => Board::new("random", Lattice::Diagonal, cells.into_iter().take(13)).unwrap(),
        4 => random_lines(seed, 9 + seed as usize % 4, 2 + seed as usize % 3),
        _ => Board::new("random", lattice, cells).unwrap(),
    };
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

/// A [`small_puzzle`] with a partial goal: a hole to reach, or a late position with a few free holes or with many.
pub fn partial_puzzle(seed: u64, side: usize) -> (Puzzle, Vec<Position>) {
    let ((puzzle, asked), random) = (small_puzzle(seed, side), &mut Random::new(seed, 1));
    let (board, late) =
        (puzzle.board(), asked.iter().min_by_key(|at| at.pegs().abs_diff(3)).unwrap());
    let mut holes = board.holes().to_vec();
    random.shuffle(&mut holes);
    let free = [1, 3, holes.len() / 2, holes.len() - 3, holes.len() - 1][(seed / 5 % 5) as usize];
    let is_reach = free + 1 == holes.len();
    let free = holes[..free].iter().fold(Position(0), |all, &hole| all.toggled(hole));
    let pegs = Position(if is_reach { board.full().0 } else { late.0 } & !free.0);
    (puzzle.with_goal(Goal::Partial { pegs, free }).unwrap(), asked)
}

/// Small puzzles whose starts have symmetries.
pub fn symmetric_puzzles() -> Vec<Puzzle> {
    let english = Puzzle::default();
    let patterns = english.board().patterns().into_iter().filter(|(_, start)| start.pegs() <= 11);
    let mut all: Vec<_> = patterns.map(|(_, start)| english.with_start(start)).collect();
    for (lattice, grid) in [
        (Lattice::Triangular, "x/xx/xxx/xxxx/xx.xx"),
        (Lattice::Triangular, "./xx/xxx/xxxx/xxxxx"),
        (Lattice::Triangular, "xxx/xxxx/xx.xx/_xxxx/__xxx"),
        (Lattice::Triangular, "x.x/xxxx/xxxxx/_xxxx/__xxx"),
        (Lattice::Square, "xxxx/xxxx/x.xx/xxxx/xxxx"),
        (Lattice::Square, "xxxxx/xxxxx/xxxxx/xx.xx"),
    ] {
        let (board, start) = Board::from_grid("drawn", lattice, grid).unwrap();
        all.push(Puzzle::new(board, start).unwrap());
    }
    all
}

/// Where `moves` lead from `start`. Each must be a whole move.
pub fn replayed(start: Position, moves: &[Move]) -> Position {
    let jumps: Vec<_> = Move::joined(moves);
    assert_eq!(Move::group(&jumps), moves);
    jumps.iter().fold(start, |at, &jump| at.after(jump).unwrap())
}

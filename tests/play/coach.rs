//! The peg coach through the library, on boards that have no table.

use std::sync::{Arc, Mutex};

use lastpeg::coach::{Game, Listener, Mark, ReasonKind};
use lastpeg::peg::{Puzzle, Setup};
use lastpeg::solver::Method;
use lastpeg::{Cache, Reporter, Silent, Solver};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};

#[derive(Default)]
struct Heard(Mutex<Vec<Mark>>);

impl Reporter for Heard {}

impl Listener for Heard {
    fn mark(&self, mark: &Mark) {
        self.0.lock().unwrap().push(mark.clone());
    }
}

fn start(setup: &Value) -> (Puzzle, Game, TempDir) {
    let setup: Setup = serde_json::from_value(setup.clone()).unwrap();
    let (puzzle, home) = (setup.resolve(&mut Vec::new()).unwrap(), tempdir().unwrap());
    (puzzle.clone(), Game::peg(puzzle, Cache::at(home.path())), home)
}

/// A full square with its centre empty.
fn square(side: usize) -> String {
    let mut rows = vec!["x".repeat(side); side];
    rows[side / 2].replace_range(side / 2..=side / 2, ".");
    rows.join("/")
}

fn after(game: &Game, moves: &[String]) -> Game {
    let mut game = game.clone();
    moves.iter().for_each(|jump| game.play(jump).unwrap());
    game
}

fn is_empty(home: &TempDir) -> bool {
    std::fs::read_dir(home.path()).unwrap().next().is_none()
}

#[test]
fn large_boards_are_coached_from_the_first_move_to_the_last() {
    for board in ["european", "wiegleb", &square(9)] {
        let (puzzle, game, home) = start(&json!({"board": board}));
        assert!(game.prospect(Arc::new(Silent)).unwrap().solvable, "{board}");
        let line = game.solution(None, 0, Arc::new(Silent)).unwrap().moves;
        assert!(after(&game, &line).state().won, "{board}");

        let played = &line[..line.len() - 9];
        let jump = |name: &str| puzzle.board().jump(name).unwrap();
        let at = played.iter().fold(puzzle.start(), |at, name| at.after(jump(name)).unwrap());
        let (late, heard) = (after(&game, played), Arc::<Heard>::default());
        let (marks, heard) = (late.marks(heard.clone()).unwrap(), heard.0.lock().unwrap());
        assert_eq!((marks.len(), heard.len()), (late.state().legal.len(), marks.len()));
        for mark in marks {
            let next = at.after(jump(&mark.name)).unwrap();
            let ways = crate::plain::peg::Plain::new(&puzzle).outcome(next).0;
            assert_eq!((mark.solvable, mark.solutions), (Some(ways > 0), Some(ways.into())));
            assert!(heard.iter().any(|h| h.name == mark.name && h.solvable == mark.solvable));
        }
        assert!(is_empty(&home), "{board}");
    }
}

#[test]
fn jumps_are_marked_where_their_solutions_are_too_many_to_count() {
    let (_, game, home) = start(&json!({"board": "wiegleb"}));
    let marks = game.marks(Arc::new(Silent)).unwrap();
    let marks: Vec<_> = marks.iter().map(|mark| (mark.solvable, mark.solutions)).collect();
    assert_eq!(marks, [(Some(true), None); 4]);
    assert!(is_empty(&home));
}

#[test]
fn a_lost_game_is_played_out_with_no_table() {
    for game in [json!({"board": "european", "vacate": "d4"}), json!({"board": square(11)})] {
        let (_, game, home) = start(&game);
        let marks = game.marks(Arc::new(Silent)).unwrap();
        assert!(marks.len() == 4 && marks.iter().all(|mark| mark.solvable == Some(false)));
        let line = game.solution(Some("random"), 1, Arc::new(Silent)).unwrap();
        assert_eq!((line.solvable, line.optimal, line.uniform), (Some(false), true, None));
        assert!(after(&game, &line.moves).state().legal.is_empty() && is_empty(&home));
    }
}

#[test]
fn a_random_solution_says_whether_it_is_uniform() {
    for (board, uniform) in [("triangle15", true), ("wiegleb", false)] {
        let (_, game, home) = start(&json!({"board": board}));
        let line = game.solution(Some("random"), 1, Arc::new(Silent)).unwrap();
        assert_eq!((line.solvable, line.uniform), (Some(true), Some(uniform)));
        assert!(after(&game, &line.moves).state().won && is_empty(&home));
    }
}

#[test]
fn a_seed_gives_the_first_sample_of_that_seed() {
    let (puzzle, game, home) = start(&json!({"board": "triangle21"}));
    let solver = Solver::read_only(puzzle.clone(), Cache::at(home.path()));
    for seed in 0..3 {
        let sampler = solver.sampler(puzzle.start(), Method::Uniform, seed).unwrap().unwrap();
        let sample: Vec<_> = sampler.path(0).unwrap().iter().map(ToString::to_string).collect();
        assert_eq!(game.solution(Some("random"), seed, Arc::new(Silent)).unwrap().moves, sample);
    }
}

#[test]
fn the_weights_of_a_reason_prove_the_loss() {
    let grid =
        "___xxx___/___x.x___/___x.x___/xxx....xx/x..x.x..x/.x..x.xxx/___x.x___/___xx.___/___x..___";
    let (puzzle, game, _home) = start(&json!({"board": "wiegleb", "start": grid, "goal": "e5"}));
    let reason = game.reason(Arc::new(Silent)).unwrap().unwrap();
    assert_eq!(reason.kind, ReasonKind::Weights);
    let weight = |hole: &str| reason.weights.get(hole).copied().unwrap_or(0);
    for jump in puzzle.board().jumps() {
        let [from, over, to] =
            [jump.from(), jump.over(), jump.to()].map(|h| weight(&h.to_string()));
        assert!(from + over >= to, "{jump}");
    }
    let (total, needed) =
        (game.state().pieces.iter().map(|h| weight(h)).sum::<i64>(), weight("e5"));
    assert!(total < needed);
    assert!(reason.words.ends_with(&format!("is {total}, but the goal needs {needed}")));
}

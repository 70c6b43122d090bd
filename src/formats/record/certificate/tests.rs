//! The checker accepts every true certificate, and none whose claim has been made false.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json, to_value};

use crate::accordion::{self, Dealer, Row, RuleSet};
use crate::base::Silent;
use crate::base::random::Random;
use crate::base::words::names;
use crate::peg::{Goal, Move, Position, Puzzle, testing};
use crate::plain::accordion::search as plain_search;
use crate::plain::peg::Plain;
use crate::solver::Solver;
use crate::store::Cache;

/// For each of `files`, why the checker refuses it, if it does.
fn refusals<'a>(files: impl IntoIterator<Item = &'a Value>) -> Vec<Option<String>> {
    let folder = tempfile::tempdir().unwrap();
    let write = |(index, file): (usize, &Value)| {
        std::fs::write(folder.path().join(index.to_string()), file.to_string()).unwrap();
        index.to_string()
    };
    let paths: Vec<_> = files.into_iter().enumerate().map(write).collect();
    let checker = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/check/check.py");
    let run = Command::new("python3").arg(checker).args(&paths).current_dir(&folder).output();
    let run = run.expect("the checker needs python3");
    let [said, refused] = [run.stdout, run.stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!(run.status.code(), Some(i32::from(!refused.is_empty())));
    let cause = |path: &String| {
        let mut lines = refused.lines();
        let cause = lines.find_map(|line| line.strip_prefix(&format!("'{path}': NOT PROVED: ")));
        assert_ne!(cause.is_some(), said.contains(&format!("'{path}': proved: ")), "{refused}");
        cause.map(str::to_owned)
    };
    paths.iter().map(cause).collect()
}

fn all_are_accepted(files: &[Value]) {
    for (file, refusal) in files.iter().zip(refusals(files)) {
        assert_eq!(refusal, None, "{:.2000}", file.to_string());
    }
}

/// Each of `causes` must be among those that are given, so that each of those checks has been what stood in the way.
fn none_is_accepted(files: &[Value], causes: &[&str]) {
    let given = files.iter().zip(refusals(files));
    let given =
        given.map(|(file, cause)| cause.unwrap_or_else(|| panic!("{:.2000}", file.to_string())));
    let given: BTreeSet<_> = given.collect();
    for cause in causes {
        assert!(given.iter().any(|it| it.contains(cause)), "{cause} is not among {given:#?}");
    }
}

fn solver(puzzle: &Puzzle) -> Solver {
    Solver::read_only(puzzle.clone(), Cache::at(tempfile::tempdir().unwrap().path()))
}

fn with(file: &Value, changes: Value) -> Value {
    let mut file = file.clone();
    file.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    file
}

fn pick<'a, T>(items: &'a [T], random: &mut Random) -> &'a T {
    &items[random.below(items.len() as u64) as usize]
}

/// Random puzzles of every lattice, and some whose starts have symmetries.
fn puzzles() -> impl Iterator<Item = (Puzzle, Vec<Position>)> {
    let symmetric =
        testing::symmetric_puzzles().into_iter().map(|it| (it.clone(), vec![it.start()]));
    (0..30).map(|seed| testing::small_puzzle(seed, 3 + seed as usize % 2)).chain(symmetric)
}

#[test]
fn verdicts_and_fewest_moves_are_proved() {
    let mut files = Vec::new();
    for (puzzle, asked) in puzzles() {
        let (solver, mut plain) = (
            solver(&puzzle.numbered(Some(1).filter(|_| asked.len() % 2 == 0))),
            Plain::new(&puzzle),
        );
        for &position in asked.iter().step_by(3) {
            let file = to_value(solver.certificate(position).unwrap()).unwrap();
            assert_eq!(file["solvable"], plain.wins(position));
            files.push(file);
            if let Some(moves) = solver.shortest(position).unwrap() {
                let file =
                    to_value(solver.certificate_of_shortest(position, &moves).unwrap()).unwrap();
                assert_eq!(file["fewest_moves"], plain.moves(position).unwrap().fewest_moves);
                files.push(file);
            }
        }
    }
    for part in ["potentials", "symmetries", "regions", "bounds"] {
        let lemmas = files.iter().filter_map(|file| file["lemmas"].as_array()).flatten();
        assert!(lemmas.filter(|lemma| !lemma[part][0].is_null()).count() > 3, "{part}");
    }
    all_are_accepted(&files);
}

#[test]
fn a_partial_goal_has_proofs_which_hold_for_no_wider_one() {
    let (mut files, mut forged) = (Vec::new(), Vec::new());
    for (puzzle, asked) in (0..50).map(|seed| testing::partial_puzzle(seed, 4)) {
        let (solver, goal) = (solver(&puzzle), puzzle.goal());
        let wider = |&hole: &_| {
            let (pegs, free) =
                (Position(goal.required().0 & !Position::from(hole).0), goal.free().toggled(hole));
            puzzle
                .clone()
                .with_goal(Goal::Partial { pegs, free })
                .ok()
                .filter(|_| free.has_peg(hole))
        };
        let wider = puzzle.board().holes().iter().filter_map(wider).take(3);
        let mut wider = Vec::from_iter(wider.map(|it| (Plain::new(&it), it.goal_name())));
        for &position in asked.iter().step_by(3) {
            let moves = solver.shortest(position).unwrap();
            let file = match &moves {
                Some(moves) => solver.certificate_of_shortest(position, moves),
                None => solver.certificate(position),
            };
            let file = to_value(file.unwrap()).unwrap();
            for (plain, name) in &mut wider {
                let fewest = plain.moves(position).map(|it| it.fewest_moves as usize);
                forged.extend(
                    (fewest != moves.as_ref().map(Vec::len))
                        .then(|| with(&file, json!({"goal": name}))),
                );
            }
            files.push(file);
        }
    }
    all_are_accepted(&files);
    none_is_accepted(
        &forged,
        &[
            "a goal is a member",
            "a parity has a free hole",
            "goes on from the goal",
            "is not ruled out",
        ],
    );
}

/// These take learnt potentials, searches from the goal, forced jumps and words of 128 bits.
#[test]
fn hard_losses_are_proved() {
    let (wiegleb, english) = (Puzzle::named("wiegleb").unwrap(), Puzzle::default());
    let edge = wiegleb.board().hole("e1").unwrap();
    let problem = wiegleb.with_start(wiegleb.board().full().toggled(edge));
    let mut asked =
        vec![(problem.clone().with_goal(Goal::Position(edge.into())).unwrap(), problem.start())];
    let jumps = ["d2-d4", "d5-d3", "b4-d4", "d3-d5"].map(|it| english.board().jump(it).unwrap());
    asked.push((
        english.clone(),
        jumps.iter().fold(english.start(), |at, &it| at.after(it).unwrap()),
    ));
    let nine = Puzzle::named("square9").unwrap();
    let game = testing::random_game(nine.board(), nine.start(), &mut Random::new(1, 0));
    asked.extend(game.iter().rev().take(12).map(|&position| (nine.clone(), position)));
    let proved = |(puzzle, position): &(Puzzle, _)| {
        to_value(solver(puzzle).certificate(*position).unwrap()).unwrap()
    };
    let files: Vec<_> = asked.iter().map(proved).collect();
    assert!(files.iter().all(|file| file["solvable"] == false));
    all_are_accepted(&files);

    let lemma = &files[1]["lemmas"][0];
    let (mut raised, mut fewer) = (lemma.clone(), lemma.clone());
    raised["potentials"][0][1][7] = json!(30_000);
    fewer["members"].as_array_mut().unwrap().truncate(1);
    let forged = [raised, fewer].map(|lemma| with(&files[1], json!({"lemmas": [lemma]})));
    none_is_accepted(&forged, &["may raise a potential", "a successor of"]);
}

/// Each forgery says that a won position is lost, and all but one part of its proof holds.
#[test]
fn no_won_position_passes_for_lost() {
    let (mut forged, random) = (Vec::new(), &mut Random::new(30, 0));
    for (puzzle, asked) in puzzles() {
        let (board, solver, mut plain) = (puzzle.board(), solver(&puzzle), Plain::new(&puzzle));
        let (won, lost): (Vec<Position>, Vec<_>) = asked.iter().partition(|&&at| plain.wins(at));
        let goals = puzzle.goal().positions(board);
        let Some(&won) = won.iter().find(|at| (2..9).contains(&(at.pegs() - goals[0].pegs())))
        else {
            continue;
        };
        let (from, to, holes) = (names([won]), names(&goals), names(board.holes()));
        let honest = to_value(solver.certificate(won).unwrap()).unwrap();
        let claim = with(&honest, json!({"solvable": false}));
        let resting_on = |parts: Value| {
            with(
                &claim,
                json!({"lemmas": [with(&json!({"from": from, "to": to, "members": []}), parts)]}),
            )
        };
        forged.push(claim.clone());

        // The proof of another position, as it is and with this one put in.
        for &other in lost.iter().take(4) {
            let mut file = with(
                &to_value(solver.certificate(other).unwrap()).unwrap(),
                json!({"position": from[0]}),
            );
            forged.push(file.clone());
            for lemma in file["lemmas"].as_array_mut().unwrap() {
                ["from", "members"]
                    .iter()
                    .for_each(|it| lemma[it].as_array_mut().unwrap().push(json!(from[0])));
            }
            forged.extend([file, with(&honest, json!({"position": other.to_string()}))]);
        }

        // All that it leads to: with the goals, without them, and without the members that lead to them.
        let mut own = Plain::new(&puzzle);
        own.outcome(won);
        for pegs in 0..3 {
            let members = own
                .seen()
                .into_iter()
                .filter(|(at, ways)| *ways == 0 || at.pegs() >= goals[0].pegs() + pegs);
            forged.push(resting_on(json!({"members": names(members.map(|it| it.0))})));
        }

        // A weight of -1 in every hole, a parity of one hole, and a Merson region that no goal fills.
        let windows = Vec::from_iter(holes.iter().map(|hole| [hole]));
        forged.push(resting_on(
            json!({"windows": windows, "potentials": [vec![[0, -1]; holes.len()]]}),
        ));
        forged.push(with(&claim, json!({"parities": windows})));

        // A permutation that takes it to a lost position.
        for _ in 0..20 {
            let mut images = board.holes().to_vec();
            let [a, b] = [(); 2].map(|()| random.below(images.len() as u64) as usize);
            images.swap(a, b);
            let image = [a, b].into_iter().fold(won, |at, index| at.toggled(images[index]));
            if image.pegs() == won.pegs() && !plain.wins(image) {
                let mut own = Plain::new(&puzzle);
                own.outcome(image);
                let members = names(own.seen().into_iter().map(|it| it.0));
                forged.push(resting_on(json!({"members": members, "symmetries": [names(images)]})));
            }
        }

        // A board without its jumps, and a goal that it can't reach in place of the one that is claimed.
        if honest["lattice"] != "lines" {
            forged.push(with(&resting_on(json!({"members": from})), json!({"jumps": []})));
        }
        forged.push(resting_on(json!({"to": names([board.full()])})));
    }
    let causes = [
        "the goal",
        "a successor of",
        "a goal is a member",
        "may raise a potential",
        "changes a parity",
        "jumps are not kept",
        "not those of the lattice",
        "is not legal",
    ];
    none_is_accepted(&forged, &causes);
}

/// `xx..` reaches c1, but its mirror image does not.
#[test]
fn a_symmetry_must_keep_the_goal() {
    let puzzle: Puzzle = "xx..".parse().unwrap();
    let puzzle = puzzle
        .clone()
        .with_goal(Goal::Position(puzzle.board().hole("c1").unwrap().into()))
        .unwrap();
    let honest = to_value(solver(&puzzle).certificate(puzzle.start()).unwrap()).unwrap();
    let lemma = json!({"from": ["12"], "to": ["2"], "members": ["3", "4"], "symmetries": [["d1", "c1", "b1", "a1"]]});
    none_is_accepted(
        &[with(&honest, json!({"solvable": false, "lemmas": [lemma]}))],
        &["moves a goal"],
    );
}

#[test]
fn no_longer_solution_passes_for_the_shortest() {
    let (mut forged, random) = (Vec::new(), &mut Random::new(30, 1));
    for (puzzle, asked) in puzzles() {
        let (board, solver, mut plain) = (puzzle.board(), solver(&puzzle), Plain::new(&puzzle));
        let Some(&start) = asked.iter().find(|&&at| plain.wins(at)) else { continue };
        let (shortest, mut at, mut line) =
            (solver.shortest(start).unwrap().unwrap(), start, Vec::new());
        while !puzzle.goal().is_met_by(at) {
            let step =
                *pick(&Vec::from_iter(board.successors(at).filter(|it| plain.wins(it.1))), random);
            at = step.1;
            line.push(step.0);
        }
        let honest = to_value(solver.certificate_of_shortest(start, &shortest).unwrap()).unwrap();
        let (moves, least) = (Move::group(&line).len(), shortest.len());
        forged.extend(
            [least + 1, least.wrapping_sub(1)].map(|it| with(&honest, json!({"fewest_moves": it}))),
        );
        if moves == least {
            continue;
        }
        assert!(solver.certificate_of_shortest(start, &Move::group(&line)).is_err());
        let longer = with(&honest, json!({"fewest_moves": moves, "line": super::holes_of(&line)}));
        let (singles, all) =
            (Vec::from_iter(board.holes().iter().map(|it| names([it]))), names(board.holes()));
        for change in 0..5 {
            let mut file = longer.clone();
            for lemma in file["lemmas"].as_array_mut().unwrap().iter_mut().filter(|_| change > 0) {
                lemma["moves"] = json!(moves);
                let raised = lemma["bounds"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| it.as_u64().unwrap() as usize + moves - least);
                match change {
                    2 => lemma["bounds"] = json!(Vec::from_iter(raised)),
                    3 => lemma["regions"] = json!(singles),
                    4 => lemma["regions"] = json!(vec![&all; 20]),
                    _ => {}
                }
            }
            forged.push(file);
        }
    }
    none_is_accepted(
        &forged,
        &["the line has", "the goal", "a successor of", "from a full region", "overlap"],
    );
}

#[test]
fn rows_of_every_game_are_proved_and_no_won_one_passes_for_lost() {
    let certificate = |row: &Row| {
        let solution = accordion::Solver::new().solve(row, &Silent).unwrap();
        to_value(accordion::Certificate::new(row, &solution, &Silent).unwrap()).unwrap()
    };
    let (mut files, mut forged, random) = (Vec::new(), Vec::new(), &mut Random::new(30, 2));
    for (index, &rules) in (0..700).zip(RuleSet::ALL.iter().cycle()) {
        let row =
            Dealer::new().rules(rules).cards(1 + index as usize % 11).seeded(30, index).unwrap();
        let file = certificate(&row);
        assert_eq!(file["verdict"] == "won", plain_search(&row).0 > 0, "{row}");
        if file["verdict"] == "won" {
            // Each row that is asked for is added in turn, until a won one is reached.
            let deal = &"abcdefghijk"[..row.piles()];
            let (mut at, mut members) = (row, vec![deal.to_owned()]);
            forged.push(with(&file, json!({"verdict": "lost"})));
            for played in accordion::Solver::new().solve(&row, &Silent).unwrap().moves {
                forged.push(with(&file, json!({"verdict": "lost", "members": members})));
                at = at.play(played).unwrap();
                members.push(
                    at.cards().iter().map(|&card| &deal[row.place(card).unwrap()..][..1]).collect(),
                );
            }
            forged.push(with(&file, json!({"verdict": "lost", "members": members})));
            let pairs = Vec::from_iter((2..=deal.len()).map(|end| &deal[end - 2..end]));
            forged.push(with(&file, json!({"verdict": "lost", "members": pairs})));
        } else {
            forged.push(with(&file, json!({"verdict": "won", "line": []})));
            let mut cards = row.cards().to_vec();
            cards.swap(0, random.below(row.piles() as u64) as usize);
            let other = Row::new(&cards).unwrap().under(row.variant());
            forged.extend(
                (plain_search(&other).0 > 0).then(|| with(&file, json!({"row": names(cards)}))),
            );
        }
        files.push(file);
    }
    files.extend((0..4).map(|index| {
        certificate(&Dealer::new().rules(RuleSet::PushPin).seeded(30, index).unwrap())
    }));
    all_are_accepted(&files);
    none_is_accepted(
        &forged,
        &["the deal is not", "a successor of", "is won", "does not win", "a span that"],
    );
}

//! Files that are altered, cut, missing or swapped.

use std::fs;
use std::path::Path;

use lastpeg::peg::Puzzle;
use lastpeg::solver::Method;
use lastpeg::store::{Export, Format};
use lastpeg::{Cache, ErrorKind, Explore, Result, Silent, Solver, Store};

use super::{read, write};
use crate::common::Home;

/// Every kind of query, each answered or refused on its own.
fn answers(folder: &Path, cache: &Path, export: Export) -> Result<Vec<Result<String>>> {
    let store = Store::open(folder, &Silent)?;
    let start = store.puzzle().start();
    let solver = Solver::new(store.puzzle().clone(), Cache::at(cache)).with_store(store.clone())?;
    let sample =
        |method| Ok(format!("{:?}", solver.sampler(start, method, 1)?.unwrap().paths(0..5)?));
    let mut answers = vec![
        store.summary().map(|summary| format!("{summary:?}")),
        solver.solve(start).map(|finish| format!("{finish:?}")),
        solver.hints(start).map(|hints| format!("{hints:?}")),
        solver.shortest(start).map(|moves| format!("{moves:?}")),
        sample(Method::Uniform),
        sample(Method::Stepwise),
    ];
    for holes in (1..10).filter(|_| export == Export::Transitions) {
        let position = store.puzzle().board().position((1 << holes) - 1).unwrap();
        answers.push(solver.solvable(position).map(|yes| yes.to_string()));
    }
    for depth in 0..9 {
        let mut csv = Vec::new();
        let written = store.export(export, depth, Format::Csv, &mut csv).map(drop);
        answers.push(written.map(|()| String::from_utf8(csv).unwrap()));
    }
    Ok(answers)
}

#[test]
fn each_flipped_byte_and_each_cut_is_caught_and_changes_no_answer() {
    let explore = Explore::new(Puzzle::named("triangle10").unwrap());
    damage_each_byte(&[explore.clone(), explore.backward()], Export::Transitions);
}

#[test]
fn so_is_each_in_a_store_of_the_winning_set() {
    let explore = Explore::new(Puzzle::named("triangle10").unwrap());
    damage_each_byte(&[explore.winning_only(true)], Export::Winning);
}

fn damage_each_byte(searches: &[Explore], export: Export) {
    let home = Home::new();
    let (folder, cache) = (home.path("s"), home.path("cache"));
    searches.iter().for_each(|search| drop(search.clone().store(&folder).run(&Silent).unwrap()));
    let right = answers(&folder, &cache, export).unwrap();
    let mut answered = 0;
    for (name, bytes) in read(&folder) {
        let flipped = (0..bytes.len()).map(|at| {
            let mut bytes = bytes.clone();
            bytes[at] ^= 1 << (at % 8);
            bytes
        });
        let cut = (0..bytes.len()).map(|len| bytes[..len].to_vec());
        for damaged in flipped.chain(cut).chain([[&bytes[..], b"\n"].concat()]) {
            fs::remove_file(folder.join(&name)).unwrap();
            fs::write(folder.join(&name), damaged).unwrap();
            let mut errors =
                vec![Store::open(&folder, &Silent).and_then(|s| s.verify(&Silent)).unwrap_err()];
            for (found, right) in answers(&folder, &cache, export).into_iter().flatten().zip(&right)
            {
                match found {
                    Ok(found) => assert_eq!(&found, right.as_ref().unwrap(), "{name}"),
                    Err(error) => errors.push(error),
                }
                answered += 1;
            }
            for error in errors {
                assert!(
                    error.kind() == ErrorKind::Damaged && error.to_string().contains(&name),
                    "{error}"
                );
            }
        }
        fs::write(folder.join(&name), bytes).unwrap();
    }
    assert!(answered > 10_000 && !cache.exists());
}

#[test]
fn explore_rebuilds_any_file_that_is_missing_altered_or_swapped() {
    rebuilds("lastpeg explore --board triangle10 --store s");
    rebuilds("lastpeg explore --board triangle10 --winning-only --store s");
    // This game has a mirror.
    rebuilds("lastpeg explore --board triangle15 --goal a1 --winning-only --store s");
}

fn rebuilds(explore: &str) {
    let home = Home::new();
    home.text(explore);
    let (folder, whole) = (home.path("s"), read(&home.path("s")));
    for (index, (name, bytes)) in whole.iter().enumerate() {
        let other = whole.values().cycle().skip(index).find(|&other| other != bytes).unwrap();
        for damaged in [None, Some(bytes.iter().rev().copied().collect()), Some(other.clone())] {
            match damaged {
                Some(bytes) => fs::write(folder.join(name), bytes).unwrap(),
                None => fs::remove_file(folder.join(name)).unwrap(),
            }
            home.fails("lastpeg-query verify --store s", 1, name);
            home.text(explore);
            assert!(read(&folder) == whole, "{name}");
        }
    }
}

#[test]
fn a_damaged_table_in_the_cache_is_a_failure_too() {
    let home = Home::new();
    let summary = home.json("lastpeg explore --board triangle15");
    assert_eq!(summary["solutions"], "29760");
    let folder = fs::read_dir(home.path("cache")).unwrap().next().unwrap().unwrap().path();
    let whole = read(&folder);
    for name in ["winning-07", "manifest"] {
        fs::remove_file(folder.join(name)).unwrap();
        home.fails("lastpeg-query solve --board triangle15", 1, name);
        write(&folder, &whole);
    }
}

#[test]
fn damage_is_neither_overlooked_nor_spread() {
    let home = Home::new();
    home.text("lastpeg explore --board triangle15 --store s");
    home.fails(
        "lastpeg-query export states --depth 3 --store s --out s/layer-03",
        2,
        "part of a store",
    );
    let mut files = read(&home.path("s"));
    files.get_mut("layer-05").unwrap()[20] ^= 1;
    write(&home.path("s"), &files);
    for flags in ["", "--backward", "--goal a1"] {
        home.fails(&format!("lastpeg-query verify --store s {flags}"), 1, "layer-05");
    }
    fs::create_dir(home.path("out")).unwrap();
    fs::write(home.path("out/old.csv"), "precious").unwrap();
    home.fails("lastpeg-query export states --depth 5 --store s --out out/old.csv", 1, "layer-05");
    assert!(read(&home.path("out")).into_values().eq([b"precious"]));
}

use std::fs;

use super::Verdicts;
use crate::base::{ErrorKind, Limits};
use crate::explore::Explore;
use crate::peg::testing::{positions, small_puzzle, symmetric_puzzles};
use crate::peg::{Goal, Position, Puzzle};
use crate::plain::peg::Plain;
use crate::store::{FileKind, Table};

fn looked_up(verdicts: &Verdicts, positions: &[Position]) -> crate::Result<Vec<i8>> {
    let mut found = vec![7; positions.len()];
    verdicts.look_up(positions, &mut found).map(|()| found)
}

#[test]
fn lookups_and_the_bitset_agree_with_the_plain_solver_on_every_position() {
    let random = (0..25).map(|seed| small_puzzle(seed, 4).0);
    let symmetric = symmetric_puzzles().into_iter().filter(|it| it.board().holes().len() <= 19);
    let tiny = ["xx.", "x.", "xx.x/_x"].map(|grid| grid.parse::<Puzzle>().unwrap());
    for puzzle in random.chain(symmetric).chain(tiny) {
        let table = Explore::new(puzzle.clone()).table().in_memory().build(&Limits::default());
        let verdicts = Verdicts::of(&table.unwrap()).unwrap().unwrap();
        let (all, mut plain) =
            (Vec::from_iter((0..=puzzle.board().full().0).map(Position)), Plain::new(&puzzle));
        let expected: Vec<_> = all.iter().map(|&position| i8::from(plain.wins(position))).collect();
        assert!(looked_up(&verdicts, &all).unwrap() == expected, "{puzzle:?}");

        let mut bitset = Vec::new();
        let holes = puzzle.board().holes().len() as u32;
        verdicts.write_bitset(holes, &mut bitset, &Limits::default()).unwrap().unwrap();
        let byte = |bits: &[i8]| bits.iter().rfold(0, |byte, &bit| 2 * byte + bit as u8);
        assert!(bitset == expected.chunks(8).map(byte).collect::<Vec<_>>(), "{puzzle:?}");
    }
}

#[test]
fn large_tables_agree_with_their_layers() {
    let any = |name| Puzzle::named(name).unwrap().with_goal(Goal::Any).unwrap();
    // Each class that can win has a bit for each of its positions, and no more.
    for (puzzle, bits) in
        [(Puzzle::default(), 1 << 29), (any("triangle28"), 3 << 26), (any("triangle21"), 3 << 19)]
    {
        let table =
            Explore::new(puzzle.clone()).backward().in_memory().build(&Limits::default()).unwrap();
        let verdicts = Verdicts::in_memory(&table, &|_| Ok(())).unwrap();
        assert_eq!(verdicts.layout.len(), bits);
        let (asked, view) = (positions(puzzle.board(), 200_000), table.view());
        let in_layers = |&position| i8::from(view.contains(FileKind::Layer, position).unwrap());
        let expected: Vec<_> = asked.iter().map(in_layers).collect();
        assert!(expected.contains(&1) && looked_up(&verdicts, &asked).unwrap() == expected);
        assert_eq!(
            verdicts.count().unwrap(),
            table.info.depths.iter().map(|it| it.positions).sum::<u64>()
        );
    }
}

fn stored(folder: &std::path::Path) -> (Table, Vec<Position>) {
    let puzzle = Puzzle::named("triangle21").unwrap();
    let explore = Explore::new(puzzle.clone()).table().store(folder);
    (explore.build(&Limits::default()).unwrap(), positions(puzzle.board(), 5000))
}

#[cfg(unix)]
#[test]
fn a_file_that_changes_under_its_map_gives_the_right_answers_or_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let ((table, asked), path) = (stored(folder.path()), folder.path().join("verdicts"));
    let (whole, verdicts) = (fs::read(&path).unwrap(), Verdicts::of(&table).unwrap().unwrap());
    let expected = looked_up(&verdicts, &asked).unwrap();
    let mut flipped = whole.clone();
    flipped[4096..][..whole.len() / 2].iter_mut().for_each(|byte| *byte ^= 0x55);
    for damaged in [&[], &whole[..whole.len() / 2], &whole[..whole.len() - 1], &flipped] {
        fs::write(&path, damaged).unwrap();
        // The clock of a file system may be too coarse to tell this write from the last.
        fs::File::open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        let error = looked_up(&verdicts, &asked).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Damaged && error.to_string().contains("verdicts"),
            "{error}"
        );
        fs::write(&path, &whole).unwrap();
        assert!(looked_up(&verdicts, &asked).unwrap() == expected);
    }
    fs::remove_file(&path).unwrap();
    assert!(looked_up(&verdicts, &asked).unwrap() == expected);
    assert!(Verdicts::of(&table).err().unwrap().to_string().contains("verdicts is missing"));
}

#[cfg(unix)]
#[test]
fn a_file_that_is_cut_again_and_again_while_it_is_read_ends_no_thread() {
    let folder = tempfile::tempdir().unwrap();
    let ((table, asked), path) = (stored(folder.path()), folder.path().join("verdicts"));
    let (whole, verdicts) = (fs::read(&path).unwrap(), Verdicts::of(&table).unwrap().unwrap());
    let expected = looked_up(&verdicts, &asked).unwrap();
    std::thread::scope(|scope| {
        let writer = scope.spawn(|| (0..300).for_each(|_| fs::write(&path, &whole).unwrap()));
        while !writer.is_finished() {
            match looked_up(&verdicts, &asked) {
                Ok(found) => assert!(found == expected),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Damaged),
            }
        }
    });
    assert!(looked_up(&verdicts, &asked).unwrap() == expected);
}

//! Exported depths, against the plain rules.

use std::collections::BTreeSet;

use lastpeg::peg::Puzzle;

use crate::common::Home;

#[test]
fn exports_list_every_plain_position_and_jump() {
    let (home, puzzle) = (Home::new(), Puzzle::default());
    let (mut layer, mut jumps) = (BTreeSet::from([puzzle.start()]), BTreeSet::new());
    for _ in 0..6 {
        let from = |&from| puzzle.board().successors(from).map(move |(_, to)| (from, to));
        jumps = layer.iter().flat_map(from).collect();
        layer = jumps.iter().map(|jump| jump.1).collect();
    }
    let states: Vec<_> = layer.iter().map(|position| vec![position.number()]).collect();
    let transitions: Vec<_> =
        jumps.iter().map(|(from, to)| vec![from.number(), to.number()]).collect();

    home.text("lastpeg explore --max-depth 6 --store s");
    for (what, header, expected) in
        [("states", "position", states), ("transitions", "from,to", transitions)]
    {
        // The cache's table has no transition files.
        for store in ["--store s", ""] {
            let line = format!("lastpeg-query export {what} --depth 6 {store}");
            let csv = home.text(&format!("{line} --format csv"));
            let row = |row: &str| row.split(',').map(|n| n.parse().unwrap()).collect::<Vec<u64>>();
            let mut rows: Vec<_> = csv.lines().skip(1).map(row).collect();
            assert_eq!(csv.lines().next(), Some(header));

            home.text(&format!("{line} --format npy --out out.npy"));
            let array =
                npyz::NpyFile::new(std::fs::File::open(home.path("out.npy")).unwrap()).unwrap();
            assert_eq!(array.shape(), &[rows.len() as u64, 2][..rows[0].len()]);
            assert!(array.into_vec::<u64>().unwrap() == rows.concat());
            rows.sort();
            assert!(rows == expected, "{line}");
        }
    }
    home.fails(
        "lastpeg-query export states --depth 7 --format csv --store s",
        2,
        "stops at depth 6",
    );
}

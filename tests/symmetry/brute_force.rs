//! Boards of up to eight holes, on which every permutation is tried. This shares nothing with the library.

use std::collections::BTreeSet;

use super::{Lines, Random, by_depth, labelled_rows, records};
use crate::common::Home;
use crate::plain::peg::Plain;

/// A board with a start and a goal, in a folder of its own.
struct Case {
    board: Lines,
    symmetries: Vec<Vec<usize>>,
    start: u64,
    goal: Option<u64>,
    home: Home,
    flags: String,
}

fn cases() -> impl Iterator<Item = Case> {
    let families = [
        Lines::rings(1, 7),
        Lines::rings(1, 8),
        Lines::rings(2, 4),
        Lines::complete(6),
        Lines { holes: 8, ..Lines::complete(4) },
        Lines::of_graph(8, |a, b| (a ^ b).is_power_of_two()),
        Lines::of_graph(7, |a, b| (a < 3) != (b < 3)),
        Lines::of_graph(8, |a, b| a / 2 != b / 2),
    ];
    let random = (0..24).map(|seed| Lines::random(5 + seed % 4, 60, &mut Random::new(seed as u64)));
    families.into_iter().chain(random).zip(100..).map(|(board, seed)| {
        let (mut random, holes) = (Random::new(seed), board.holes);
        let start = ((1 << holes) - 1) & !(1 << random.below(holes) | 1 << random.below(2 * holes));
        let goal = (seed % 2 == 0).then(|| random.below(holes));
        let named = goal.map_or("any".to_owned(), |hole| format!("h{hole}"));
        let flags = format!("--board b.json --start {start} --goal {named}");
        let (home, symmetries, goal) =
            (board.saved(), symmetries(&board), goal.map(|hole| 1 << hole));
        Case { board, symmetries, start, goal, home, flags }
    })
}

fn symmetries(board: &Lines) -> Vec<Vec<usize>> {
    let mut all = (0..board.holes).fold(vec![Vec::new()], |shorter, hole| {
        let longer =
            |map: Vec<usize>| (0..=hole).map(move |at| [&map[..at], &[hole], &map[at..]].concat());
        shorter.into_iter().flat_map(longer).collect()
    });
    all.retain(|map| {
        let mut images = board.lines.iter().map(|line| line.map(|hole| map[hole]));
        images.all(|[a, b, c]| board.lines.contains(&[a.min(c), b, a.max(c)]))
    });
    all
}

fn image(map: &[usize], pegs: u64) -> u64 {
    map.iter().enumerate().map(|(hole, to)| (pegs >> hole & 1) << to).sum()
}

impl Case {
    /// The least image of each of `positions`, under the symmetries that keep `fixed`.
    fn least(
        &self,
        fixed: &[Option<u64>],
        positions: impl IntoIterator<Item = u64>,
    ) -> BTreeSet<u64> {
        let keeps =
            |map: &&Vec<usize>| fixed.iter().flatten().all(|&pegs| image(map, pegs) == pegs);
        let group: Vec<_> = self.symmetries.iter().filter(keeps).collect();
        positions
            .into_iter()
            .filter_map(|pegs| group.iter().map(|map| image(map, pegs)).min())
            .collect()
    }

    fn layers(&self, start: u64) -> Vec<BTreeSet<u64>> {
        let mut plain = Plain::of_lines(&self.board.lines, self.goal);
        let fewest = plain.outcome(start).1;
        let with = |pegs| {
            plain
                .numbers()
                .into_keys()
                .map(|at| at as u64)
                .filter(move |at| at.count_ones() == pegs)
        };
        (fewest..=start.count_ones()).rev().map(|pegs| with(pegs).collect()).collect()
    }

    /// The ways to win from each position, by its number.
    fn solutions(&self) -> Vec<u64> {
        let mut plain = Plain::of_lines(&self.board.lines, self.goal);
        (0..1u64 << self.board.holes).map(|pegs| plain.outcome(pegs).0 as u64).collect()
    }

    /// The positions with so many pegs that can be won, up to the symmetries that keep the goal.
    fn winnable(&self, pegs: u32) -> BTreeSet<u64> {
        let all = (0u64..).zip(self.solutions());
        let won = all.filter(|&(at, ways)| at.count_ones() == pegs && ways > 0);
        self.least(&[self.goal], won.map(|(at, _)| at))
    }

    fn distinct(&self) -> Vec<usize> {
        let layers = self.layers(self.start).into_iter();
        layers.map(|layer| self.least(&[Some(self.start)], layer).len()).collect()
    }

    fn name(&self) -> String {
        format!("{} of {:?}", self.flags, self.board)
    }
}

#[test]
fn most_boards_have_more_symmetries_than_a_search_folds_by() {
    let orders: Vec<_> = cases().map(|case| case.symmetries.len()).collect();
    let large = orders.iter().filter(|&&order| order > 12).count();
    assert!(large >= 12 && orders.len() - large >= 6, "{orders:?}");
}

#[test]
fn distinct_positions_agree() {
    for case in cases() {
        let explore =
            |more| case.home.json(&format!("lastpeg explore --distinct {} {more}", case.flags));
        let (ways, fixed) = (case.solutions(), [Some(case.start), case.goal]);
        let won = |layer: BTreeSet<u64>| {
            case.least(&fixed, layer.into_iter().filter(|&at| ways[at as usize] > 0)).len()
        };
        let winning: Vec<_> = case.layers(case.start).into_iter().map(won).collect();

        assert_eq!(
            by_depth(&explore("--count-only"), "distinct"),
            case.distinct(),
            "{}",
            case.name()
        );
        let only = explore("--winning-only");
        assert_eq!(
            [&only["distinct"], &only["winning_distinct"]],
            [winning.iter().sum::<usize>(); 2],
            "{}",
            case.name()
        );
        explore("--store s --max-depth 1");
        let resumed = explore("--store s");
        assert_eq!(by_depth(&resumed, "distinct"), case.distinct(), "{}", case.name());
        assert_eq!(by_depth(&resumed, "winning_distinct"), winning, "{}", case.name());
        let backward: Vec<_> =
            (1..).map(|pegs| case.winnable(pegs).len()).take_while(|&n| n > 0).collect();
        assert_eq!(by_depth(&explore("--backward"), "distinct"), backward, "{}", case.name());
    }
}

#[test]
fn the_census_agrees() {
    for case in cases() {
        let census = case.home.json(&format!("lastpeg census {}", case.flags));
        assert_eq!(by_depth(&census, "distinct"), case.distinct(), "{}", case.name());
    }
}

#[test]
fn problems_agree() {
    for case in cases() {
        let (holes, full) = (case.board.holes, (1u64 << case.board.holes) - 1);
        let least = |[from, to]: [usize; 2]| {
            case.symmetries.iter().map(|map| [map[from], map[to]]).min().unwrap()
        };
        // Position class allows a problem if some jumps, legal or not, flip the start into the finish.
        let flips = case.board.lines.iter().fold(BTreeSet::from([0u64]), |flips, [a, b, c]| {
            flips.iter().flat_map(|&flip| [flip, flip ^ 1 << a ^ 1 << b ^ 1 << c]).collect()
        });
        let pairs: BTreeSet<_> =
            (0..holes * holes).map(|n| least([n / holes, n % holes])).collect();
        let allowed =
            pairs.into_iter().filter(|[from, to]| flips.contains(&(full ^ 1 << from ^ 1 << to)));
        let is_solvable = |[from, to]: [usize; 2]| {
            case.layers(full ^ 1 << from).iter().any(|layer| layer.contains(&(1 << to)))
        };
        let expected: Vec<_> = allowed.map(|pair| (pair, is_solvable(pair))).collect();

        let problem = |record: &serde_json::Value| {
            let hole = |field| record[field].as_str().unwrap()[1..].parse().unwrap();
            (least(["vacate", "finish"].map(hole)), record["solvable"].as_bool().unwrap())
        };
        let mut found: Vec<_> =
            records(&case.home, "lastpeg problems --board b.json").iter().map(problem).collect();
        found.sort();
        assert_eq!(found, expected, "{}", case.name());
    }
}

#[test]
fn levels_agree() {
    for (case, pegs) in cases().zip([3, 4, 5].into_iter().cycle()) {
        let levels = records(
            &case.home,
            &format!("lastpeg levels {} --pegs {pegs} -n 99 --seed 1", case.flags),
        );
        let starts = levels.iter().map(|level| level["start"].as_str().unwrap().parse().unwrap());
        let expected = case.winnable(pegs);
        assert_eq!(
            (levels.len(), case.least(&[case.goal], starts)),
            (expected.len(), expected),
            "{}",
            case.name()
        );
    }
}

#[test]
fn labelled_samples_agree() {
    for case in cases() {
        let ways = case.solutions();
        for (depth, layer) in case.layers(case.start).into_iter().enumerate().skip(1).take(3) {
            let rows = labelled_rows(
                &case.home,
                &format!("{} --depth {depth} -n 99 --seed 1", case.flags),
            );
            for &[at, is_won, solutions] in &rows {
                assert!(layer.contains(&at), "{}", case.name());
                assert_eq!([is_won, solutions], [ways[at as usize].min(1), ways[at as usize]]);
            }
            let (drawn, sets) = (rows.iter().map(|row| row[0]), case.least(&[case.goal], layer));
            assert_eq!(
                (rows.len(), case.least(&[case.goal], drawn)),
                (sets.len(), sets),
                "{}",
                case.name()
            );
        }
    }
}

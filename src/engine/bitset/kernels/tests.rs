//! Every kernel's loops over a tile, against the same work done a position at a time.

use std::collections::BTreeSet;

use super::*;
use crate::base::random::Random;
use crate::engine::bitset::bound::Bound;
use crate::engine::bitset::testing::{self, neighbours, stepped, sum_of, tile_of};
use crate::engine::bitset::{
    Bounds, PackedRows, Routes, Slicing, Step, Sum, Tile, TileSymmetry, WholeTile,
};
use crate::peg::{Direction, Position, places};

/// One tile of random positions, and a kernel to work on it.
struct Case<'a> {
    slicing: &'a Slicing,
    loops: &'a dyn Loops,
    positions: BTreeSet<Position>,
    tile: Tile<'a>,
}

/// With AVX2 in both of its forms.
fn every_kernel() -> Vec<(Kernel, Box<dyn Loops>)> {
    let all = Kernel::available().into_iter().map(|kernel| (kernel, loops(kernel)));
    #[cfg(target_arch = "x86_64")]
    let all = {
        let other = match avx2::has_slow_deposit() {
            true => avx2::Avx2::new().map(|loops| Box::new(loops) as _),
            false => avx2::Avx2With::<true>::new().map(|loops| Box::new(loops) as _),
        };
        all.chain(other.map(|loops| (Kernel::Avx2, loops)))
    };
    all.collect()
}

/// Checks tiles of every sample board on every kernel, with whole blocks and with packed rows.
fn each_case(check: impl Fn(&Case)) {
    let all = every_kernel();
    for (slicing, (kernel, loops)) in
        testing::slicings().iter().flat_map(|slicing| all.iter().map(move |one| (slicing, one)))
    {
        let loops = &**loops;
        for position in testing::positions(slicing.board(), 3) {
            println!("{kernel} on {}, about {position}", slicing.board().name());
            let positions = neighbours(slicing, position, 0);
            let (mut room, mut packed) = (WholeTile::new(slicing.words()), PackedRows::default());
            let count = loops.collect(&mut sum_of(slicing, &positions), &mut room);
            assert_eq!(count, positions.len() as u64);
            let (key, remainder) = tile_of(slicing, position);
            let whole = room.tile(key, remainder);
            loops.pack(slicing, &whole, &mut packed);
            for tile in [whole, Tile { rows: packed.rows(), ..whole }] {
                check(&Case { slicing, loops, positions: positions.clone(), tile });
            }
        }
    }
}

impl Case<'_> {
    /// Checks that `sum` has just `positions`, and that collecting finds them all and empties it.
    #[track_caller]
    fn assert_holds(&self, mut sum: Sum, positions: &BTreeSet<Position>) {
        assert!(sum.blocks == sum_of(self.slicing, positions).blocks);
        let count = self.loops.collect(&mut sum, &mut WholeTile::new(self.slicing.words()));
        assert_eq!(count, positions.len() as u64);
        assert!(sum.blocks == self.empty().blocks);
    }

    fn empty(&self) -> Sum {
        Sum::new(self.slicing.words())
    }
}

#[test]
fn a_tile_unpacks_to_the_positions_that_it_was_made_of() {
    each_case(|Case { slicing, loops, positions, tile }| {
        let mut room = WholeTile::new(slicing.words());
        loops.unpack(slicing, tile, &mut room);
        let blocks = tile.middles().zip(&room.blocks[..room.len]);
        let found =
            blocks.flat_map(|(m, &block)| slicing.positions(tile.key, tile.remainder, m, block));
        assert_eq!(&found.collect::<BTreeSet<_>>(), positions);
    });
}

#[test]
fn a_pull_makes_its_jump_from_every_position() {
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        for direction in Direction::BOTH {
            let steps = Step::all(slicing, direction).into_iter().zip(slicing.board().jumps());
            for (step, &jump) in steps.filter(|(step, _)| step.leaves(tile.key)) {
                let reached: BTreeSet<_> =
                    positions.iter().filter_map(|&from| stepped(from, jump, direction)).collect();
                let (mut sum, mut counted) = (case.empty(), case.empty());
                loops.pull(slicing, tile, &step, &mut sum);
                let made = loops.pull_counted(slicing, tile, &step, &mut counted);
                assert_eq!(made, reached.len() as u64);
                assert_eq!(loops.can_step(slicing, tile, &step), made > 0);
                case.assert_holds(sum, &reached);
                case.assert_holds(counted, &reached);
            }
        }
    });
}

#[test]
fn rows_that_are_summed_as_they_lie_unpack_to_what_their_jumps_reach() {
    let pulled = std::cell::Cell::new(0);
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        for direction in Direction::BOTH {
            let (steps, jumps) = (Step::all(slicing, direction), slicing.board().jumps());
            for route in Routes::new(slicing, &steps).jumps {
                let (mut rows, mut reached) = (case.empty(), BTreeSet::new());
                for jump in route.into_iter().filter(|&jump| steps[jump].leaves(tile.key)) {
                    if loops.pull_rows(slicing, tile, &steps[jump], &mut rows) {
                        let step = |&from| stepped(from, jumps[jump], direction);
                        reached.extend(positions.iter().filter_map(step));
                    }
                }
                let mut sum = case.empty();
                if let Some(&first) = reached.first() {
                    loops.add_rows(slicing, tile_of(slicing, first).1, &mut rows, &mut sum);
                }
                assert!(rows.blocks == case.empty().blocks);
                pulled.set(pulled.get() + reached.len());
                case.assert_holds(sum, &reached);
            }
        }
    });
    assert!(pulled.get() > 0);
}

#[test]
fn an_image_has_the_image_of_every_position() {
    each_case(|case @ Case { slicing, loops, positions, .. }| {
        for (tables, symmetry) in
            TileSymmetry::all(slicing, slicing.group()).iter().zip(slicing.group())
        {
            let (mut from, mut into) = (sum_of(slicing, positions), case.empty());
            loops.add_image(tables, &mut from, &mut into);
            case.assert_holds(from, &BTreeSet::new());
            case.assert_holds(into, &positions.iter().map(|&p| symmetry.position(p)).collect());
        }
    });
}

#[test]
fn restricting_leaves_what_both_have() {
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        let mut others = neighbours(slicing, *positions.first().unwrap(), 1);
        others.extend(positions.iter().step_by(2));
        let mut sum = sum_of(slicing, &others);
        loops.restrict(slicing, tile, &mut sum);
        case.assert_holds(sum, &(positions & &others));
    });
}

#[test]
fn the_fans_make_every_jump_that_stays_in_the_tile() {
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        for direction in Direction::BOTH {
            let steps = Step::all(slicing, direction);
            let staying = steps.iter().zip(slicing.board().jumps()).filter(|(s, _)| s.stays());
            let reached: Vec<_> = staying
                .flat_map(|(_, &jump)| positions.iter().map(move |&from| (from, jump)))
                .filter_map(|(from, jump)| stepped(from, jump, direction))
                .collect();
            for count in [false, true] {
                let (fans, mut sum) = (Routes::new(slicing, &steps).fans, case.empty());
                let made = fans
                    .iter()
                    .map(|fan| loops.fan_out(slicing, tile, (fan, u64::MAX), count, &mut sum));
                assert_eq!(made.sum::<u64>(), if count { reached.len() as u64 } else { 0 });
                case.assert_holds(sum, &reached.iter().copied().collect());
            }
        }
    });
}

#[test]
fn a_tile_is_spread_as_it_is_or_with_pegs_and_empty_holes_exchanged() {
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        let complements = positions.iter().map(|&p| slicing.board().complement(p)).collect();
        for (exchanged, expected) in [(false, positions), (true, &complements)] {
            let mut sum = case.empty();
            loops.spread(slicing, tile, exchanged, &mut sum);
            case.assert_holds(sum, expected);
        }
    });
}

#[test]
fn pruning_leaves_what_weighs_enough_by_every_bound_of_some_list() {
    each_case(|case @ Case { slicing, loops, positions, tile }| {
        let mut random = Random::new(tile.key, 0);
        let weight = |weights: &[i32], at: Position| places(at.number()).map(|p| weights[p]).sum();
        for slack in [-99, -4, 0, 4, 99] {
            let mut plain = || {
                let holes = slicing.board().holes().iter();
                let weights: Vec<_> = holes.map(|_| random.below(9) as i32 - 4).collect();
                let least: i32 = weight(&weights, *positions.first().unwrap());
                (weights, least + slack)
            };
            let lists = [[plain(), plain()], [plain(), plain()]];
            let bound = |(weights, least): &(Vec<_>, _)| Bound::new(slicing, weights, *least);
            let bounds =
                Bounds(lists.iter().map(|list| list.iter().map(bound).collect()).collect());
            let mut sum = sum_of(slicing, positions);
            if let Some(cuts) = bounds.cuts(tile.key, tile.remainder) {
                loops.prune(slicing, tile.remainder.signature, &cuts, &mut sum);
            }
            let keeps = |&at: &Position| {
                lists.iter().any(|list| list.iter().all(|(by, least)| weight(by, at) >= *least))
            };
            case.assert_holds(sum, &positions.iter().copied().filter(keeps).collect());
        }
    });
}

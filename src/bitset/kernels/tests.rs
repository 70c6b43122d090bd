//! Every kernel's loops over a tile, against the same work done a position at a time.

use std::collections::BTreeSet;

use super::*;
use crate::bitset::samples::{self, neighbours, stepped, sum_of, tile_of};
use crate::bitset::{PackedRows, Slicing, Step, Sum, Tile, TileSymmetry, WholeTile};
use crate::peg::{Direction, Position};

/// One tile of random positions, and a kernel to work on it.
struct Case<'a> {
    slicing: &'a Slicing,
    loops: &'a dyn Loops,
    positions: BTreeSet<Position>,
    tile: Tile<'a>,
}

/// Checks tiles of every sample board on every kernel, with whole blocks and with packed rows.
fn each_case(check: impl Fn(&Case)) {
    for (slicing, kernel) in (samples::slicings().iter())
        .flat_map(|slicing| Kernel::available().into_iter().map(move |kernel| (slicing, kernel)))
    {
        let loops = &*loops(kernel);
        for position in samples::positions(slicing.board(), 3) {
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
fn an_image_has_the_image_of_every_position() {
    each_case(|case @ Case { slicing, loops, positions, .. }| {
        for (tables, symmetry) in TileSymmetry::all(slicing).iter().zip(slicing.group()) {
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

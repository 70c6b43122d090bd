//! Slots against the positions that they stand for.

use std::collections::BTreeSet;

use super::*;
use crate::engine::bitset::testing::{self, slot, tile_of};

#[test]
fn the_example_of_the_module_s_comment_holds() {
    let (board, position) = Board::from_grid("", crate::peg::Lattice::Square, "x.xx.xx").unwrap();
    let layout = Layout { middle: 0b001_1000, free: 0b000_0110, dependent: 0b000_0001 };
    let slicing = Slicing::new(&board, &Symmetry::group(&board, &[])[..1], layout).unwrap();
    let slot = slot(&slicing, position);
    assert_eq!((slot.key, slot.middle(), slot.address()), (37, 3, 1));
}

#[test]
fn a_slot_gives_its_position_back() {
    for slicing in testing::slicings() {
        for position in testing::positions(slicing.board(), 300) {
            let (slot, (key, remainder)) = (slot(&slicing, position), tile_of(&slicing, position));
            let block = Block::of(|address| address == slot.address());
            let found = slicing.positions(key, remainder, slot.middle(), block);
            assert_eq!(found.collect::<Vec<_>>(), [position]);
            let mask = slicing.shape(remainder, slot.middle()).unwrap().mask;
            assert!(mask.has(slot.address()));
            assert_eq!(slicing.place_in_row(slot), mask.rank(slot.address()) as usize);
        }
    }
}

#[test]
fn a_position_is_kept_where_its_image_with_the_least_key_lies() {
    for slicing in testing::slicings() {
        for position in testing::positions(slicing.board(), 300) {
            let images = slicing.group().iter().map(|s| slot(&slicing, s.position(position)));
            let slots: Vec<_> = images.collect();
            let least = slots.iter().copied().enumerate().min_by_key(|(_, slot)| slot.key);
            assert_eq!(Some(slicing.locate(position)), least);

            let (key, keys) = (slots[0].key, slots.iter().map(|slot| slot.key));
            assert!(keys.clone().eq(slicing.key_images(key).keys.into_iter().take(slots.len())));
            let mut unfolded: Vec<_> = slicing.unfoldings(key).map(|i| slots[i].key).collect();
            unfolded.sort_unstable();
            assert!(unfolded.iter().eq(&keys.collect::<BTreeSet<_>>()));
        }
    }
}

#[test]
fn unsound_layouts_are_refused() {
    let slicing = testing::slicings().swap_remove(2);
    let sound = slicing.layout();
    let made = |layout| Slicing::new(slicing.board(), slicing.group(), layout).is_some();
    assert!(made(sound));
    for unsound in [
        Layout { middle: sound.free, ..sound },
        Layout { free: sound.free & (sound.free - 1), ..sound },
        Layout { free: sound.inner(), dependent: 0, ..sound },
        Layout { free: 0, dependent: sound.inner(), ..sound },
        Layout { middle: sound.middle | 1 << 40, ..sound },
    ] {
        assert!(!made(unsound), "{unsound:?}");
    }
}

#[test]
fn gathering_and_scattering_undo_each_other() {
    assert_eq!(gather(0b1011_0110, 0b1100_1100), 0b1001);
    assert_eq!(scatter(0b11_1001, 0b1100_1100), 0b1000_0100);
    assert_eq!(gather(scatter(0b101, 7 << 61), 7 << 61), 0b101);
}

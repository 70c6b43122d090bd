//! What makes a move look good to a [playout](super::games).
//!
//! The weights affect only speed. They were tuned by simultaneous perturbation, to raise the mean
//! over random deals of the logarithm of the share of playouts that win.

use crate::accordion::rules::row::DECK;

/// The distances at which two matching cards make a move now, or will after one move between them.
pub(crate) const REACHES: [usize; 5] = [1, 2, 3, 4, 6];

/// The piles at the right end, where open moves have weights of their own.
pub(crate) const RIGHT_END: usize = 4;

/// The most piles of the late game.
const LATE: usize = 24;

#[repr(C)]
pub(crate) struct Weights {
    /// For covering a card, gained each time that another of its rank goes.
    pub rank_removed: i8,
    /// For covering a card, gained when its suit falls to one card, to two, and so on.
    pub suit_removed: [i8; 5],
    /// Against covering a card of the same rank as the last pile, the one before, and so on.
    pub rank_at_end: [i8; 6],
    /// For each open move, by its cards' reach before this move: elsewhere, and at the right end.
    /// All are positive.
    pub open_move: [[i8; REACHES.len()]; 2],
    /// In the early and in the late game, for a move over one place and over three.
    pub kinds: [[MoveWeights; 2]; 2],
}

/// The weights for one kind of move.
#[repr(C)]
pub(crate) struct MoveWeights {
    /// For moving a card of the same rank as the last pile.
    pub last_rank: i8,
    /// For any such move.
    base: i8,
    /// For each eight piles to the right of the source.
    slope: i8,
    /// For moving the last pile, the one before, and so on.
    from_right: [i8; 6],
    /// For covering the first pile and the second.
    onto_left: [i8; 2],
}

impl Weights {
    pub const fn kinds(&self, piles: usize) -> &[MoveWeights; 2] {
        &self.kinds[(piles <= LATE) as usize]
    }

    /// The weight of a move's place, by the row's piles, the target and the kind of move.
    pub const fn places(&self) -> Places {
        let mut table = [[[0; 2]; DECK]; DECK + 1];
        let mut entry = 0;
        while entry < (DECK + 1) * DECK * 2 {
            let (piles, target, far) = (entry / (2 * DECK), entry / 2 % DECK, entry % 2);
            if let Some(to_right) = piles.checked_sub(target + 2 + 2 * far) {
                table[piles][target][far] = self.kinds(piles)[far].place(target, to_right);
            }
            entry += 1;
        }
        table
    }
}

pub(crate) type Places = [[[i8; 2]; DECK]; DECK + 1];

impl MoveWeights {
    const fn place(&self, target: usize, to_right: usize) -> i8 {
        let mut weight = self.base as i32 + self.slope as i32 * to_right as i32 / 8;
        if to_right < self.from_right.len() {
            weight += self.from_right[to_right] as i32;
        }
        if target < self.onto_left.len() {
            weight += self.onto_left[target] as i32;
        }
        if weight < i8::MIN as i32 { i8::MIN } else { weight as i8 }
    }
}

pub(crate) const WEIGHTS: Weights = Weights {
    rank_removed: 14,
    suit_removed: [38, 24, 8, 4, 6],
    rank_at_end: [50, 26, 25, 20, 8, 8],
    open_move: [[12, 12, 20, 18, 20], [16, 10, 13, 13, 20]],
    kinds: [
        [
            MoveWeights {
                last_rank: -21,
                base: 0,
                slope: -12,
                from_right: [-37, -6, 20, -3, 22, 18],
                onto_left: [-7, -3],
            },
            MoveWeights {
                last_rank: -31,
                base: 35,
                slope: -26,
                from_right: [21, -6, -8, -3, -4, 6],
                onto_left: [28, 11],
            },
        ],
        [
            MoveWeights {
                last_rank: -19,
                base: 0,
                slope: -35,
                from_right: [-2, -5, -2, 11, 14, 18],
                onto_left: [-17, -4],
            },
            MoveWeights {
                last_rank: -23,
                base: 20,
                slope: -44,
                from_right: [2, -13, -6, 1, 0, 3],
                onto_left: [-18, -11],
            },
        ],
    ],
};

pub(crate) static PLACES: Places = WEIGHTS.places();

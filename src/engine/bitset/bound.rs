//! A least weight, as a test of whole tiles, of blocks and of bits.

use super::block::Block;
use super::slicing::{SIGNATURES, Slicing, Tally, scatter};
use crate::peg::{COLOUR_BITS, places};

/// The positions whose pegs weigh at least so much. Weights add over the top, middle and inner
/// holes, so a tile and a block each leave a least weight for what lies within them.
pub struct Bound {
    least: i32,
    /// The weight of each top hole.
    top: Vec<i32>,
    /// By their number, the least and the most that pegs below the top can weigh.
    below: Vec<(i32, i32)>,
    /// The weight of each middle pattern, and the least that the inner holes can add.
    middles: Vec<i32>,
    /// By how far above that they must weigh, and by signature, the addresses at which they do. The
    /// last are empty.
    masks: Vec<[Block; SIGNATURES]>,
}

/// What a [`Bound`] asks of a tile that it cuts through.
#[derive(Clone, Copy)]
pub struct Cut<'a> {
    need: i32,
    middles: &'a [i32],
    masks: &'a [[Block; SIGNATURES]],
}

/// The positions that keep all the bounds of at least one list: there is a list for each goal.
#[derive(Default)]
pub struct Bounds(pub Vec<Vec<Bound>>);

impl Bound {
    /// `weights` are by place. The tables grow with their range, so they should be small.
    pub fn new(slicing: &Slicing, weights: &[i32], least: i32) -> Self {
        let layout = slicing.layout();
        let of = |holes: u64| places(holes).map(|place| weights[place]);
        let patterns = |holes: u64, len: usize| -> Vec<i32> {
            (0..len as u64).map(|pattern| of(scatter(pattern, holes)).sum()).collect()
        };
        let lightest: i32 = of(layout.inner()).filter(|&weight| weight < 0).sum();
        let range: i32 = of(layout.inner()).map(i32::abs).sum();
        let mut masks = vec![[Block::EMPTY; SIGNATURES]; range as usize + 2];
        let (free, dependent) =
            (patterns(layout.free, 256), patterns(layout.dependent, SIGNATURES));
        for (address, free) in (0..=u8::MAX).zip(free) {
            for (pegs, dependent) in dependent.iter().enumerate() {
                let signature = pegs ^ usize::from(slicing.address_signature(address));
                masks[(free + dependent - lightest) as usize][signature].set(address);
            }
        }
        for lighter in (0..masks.len() - 1).rev() {
            let heavier = masks[lighter + 1];
            masks[lighter].iter_mut().zip(heavier).for_each(|(mask, more)| *mask = mask.or(more));
        }
        let mut sorted: Vec<_> = of(layout.below_top()).collect();
        sorted.sort_unstable();
        let extremes =
            |pegs: usize| (sorted[..pegs].iter().sum(), sorted[sorted.len() - pegs..].iter().sum());
        let middles = patterns(layout.middle, slicing.middles().len());
        Self {
            least,
            top: of(slicing.top()).collect(),
            below: (0..=sorted.len()).map(extremes).collect(),
            middles: middles.into_iter().map(|weight| weight + lightest).collect(),
            masks,
        }
    }
}

impl Cut<'_> {
    /// The addresses that keep the bound in one block.
    #[inline(always)]
    pub fn mask(&self, middle: usize, signature: u8) -> &Block {
        let need = (self.need - self.middles[middle]).max(0) as usize;
        &self.masks[need.min(self.masks.len() - 1)][usize::from(signature) % SIGNATURES]
    }
}

/// For each end of a search, the weights of its bounds, and the least that they must come to.
pub type BoundLists = Vec<Vec<(Vec<i32>, i32)>>;

impl Bounds {
    pub fn of(slicing: &Slicing, lists: &[Vec<(Vec<i32>, i32)>]) -> Self {
        let list = |all: &Vec<(Vec<_>, _)>| {
            all.iter().map(|it| Bound::new(slicing, &it.0, it.1)).collect()
        };
        Self(lists.iter().map(list).collect())
    }

    /// The lists that part of a tile may keep, each with just the bounds that cut through the tile.
    /// `None` if all of it keeps some list, or there are no lists.
    pub fn cuts(&self, key: u64, remainder: Tally) -> Option<Vec<Vec<Cut<'_>>>> {
        let mut lists = Vec::new();
        'lists: for bounds in &self.0 {
            let mut cuts = Vec::new();
            for Bound { least, top, below, middles, masks } in bounds {
                let need = least - places(key >> COLOUR_BITS).map(|bit| top[bit]).sum::<i32>();
                match below.get(usize::from(remainder.pegs)) {
                    Some(&(lightest, _)) if lightest >= need => {}
                    Some(&(_, most)) if most >= need => cuts.push(Cut { need, middles, masks }),
                    _ => continue 'lists,
                }
            }
            lists.push((!cuts.is_empty()).then_some(cuts)?);
        }
        (!self.0.is_empty()).then_some(lists)
    }
}
